//! What heroes do with one another.

use super::*;

const STILL: Input = Input::empty();

const LEDGE: &str = "
    ..............
    ...@..........
    ..############";

fn pair(tiles: &str) -> (World, HeroId) {
    let mut world = game(tiles).world;
    let second = world.add_hero().unwrap();
    (world, second)
}

fn hold(world: &mut World, ticks: u32, inputs: [Input; 2]) {
    (0..ticks).for_each(|_| drop(world.step(inputs)));
}

fn gap(world: &World, second: HeroId) -> f64 {
    (world.hero().hitbox().feet() - world.heroes()[second].hitbox().feet()).length()
}

/// How high the first hero gets, who jumps where the second stands and then holds `held`.
fn height_over_a_friend(held: Input) -> f64 {
    let (mut world, _) = pair(LEDGE);
    let floor = world.hero().hitbox().bottom();
    hold(&mut world, 30, [Input::JUMP, STILL]);
    let height = |_| {
        world.step([held, STILL]);
        floor - world.hero().hitbox().bottom()
    };
    (0..90).map(height).fold(0.0, f64::max)
}

#[test]
fn a_head_throws_a_hero_higher_than_any_jump_whatever_they_hold() {
    for held in [STILL, Input::JUMP] {
        let height = height_over_a_friend(held);
        assert!((6.7..=7.01).contains(&height), "{height}");
    }
}

#[test]
fn holding_down_passes_through_a_friend() {
    assert!(height_over_a_friend(Input::DOWN) <= 4.0);
}

#[test]
fn a_fallen_hero_comes_back_beside_a_friend() {
    let (mut world, second) = pair(LEDGE);
    hold(&mut world, 70, [Input::LEFT, Input::RIGHT]);
    assert!(!world.hero().is_alive());
    hold(&mut world, 130, [STILL, STILL]);
    assert!(world.hero().is_alive() && world.hero().grounded() && gap(&world, second) <= 1.01);
}

#[test]
fn stepping_out_is_no_quicker_way_back_from_a_fall() {
    let (mut world, _) = pair(LEDGE);
    hold(&mut world, 70, [Input::LEFT, STILL]);
    hold(&mut world, 1, [Input::AWAY, STILL]);
    hold(&mut world, 20, [STILL, STILL]);
    assert!(!world.hero().is_alive());
}

#[test]
fn one_who_is_away_is_unseen_and_unharmed_and_comes_back_as_they_were() {
    let (mut world, second) = pair(
        "
        ..............
        .@.i..........
        ##############",
    );
    hold(&mut world, 40, [Input::RIGHT, STILL]);
    hold(&mut world, 100, [Input::AWAY, Input::RIGHT]);
    assert_eq!(Vec::from_iter(world.heroes().present()), [second]);
    hold(&mut world, 1, [STILL, STILL]);
    assert!(world.hero().is_alive() && gap(&world, second) < 1.2);
    assert_eq!(world.hero().form(), Form::Ice);
}

#[test]
fn the_last_to_leave_hands_their_place_to_one_who_arrives() {
    let (mut world, second) = pair(LEDGE);
    hold(&mut world, 60, [Input::RIGHT, Input::AWAY]);
    hold(&mut world, 1, [Input::AWAY, STILL]);
    assert!(world.is_playing() && world.heroes()[second].is_alive() && gap(&world, second) < 0.2);
}

#[test]
fn the_attempt_is_lost_when_all_who_are_there_have_fallen() {
    let (mut world, _) = pair(LEDGE);
    hold(&mut world, 90, [Input::LEFT, Input::AWAY]);
    assert_eq!(world.outcome(), Outcome::Dead);
}

const LADDER: &str = "
    ...E......
    ...E......
    ...E......
    ...E......
    ..@E......
    .#########
    .#########";

#[test]
fn a_fallen_hero_comes_back_to_a_friend_on_a_ladder_and_holds_on() {
    let (mut world, second) = pair(LADDER);
    hold(&mut world, 17, [Input::LEFT, Input::RIGHT]);
    hold(&mut world, 25, [Input::LEFT, Input::UP]);
    hold(&mut world, 130, [STILL, STILL]);
    assert!(!world.hero().is_alive() && world.heroes()[second].is_climbing());
    hold(&mut world, 60, [STILL, STILL]);
    assert!(world.hero().is_alive() && gap(&world, second) < 0.01);
    hold(&mut world, 10, [Input::UP, STILL]);
    hold(&mut world, 60, [STILL, STILL]);
    assert!(world.hero().is_climbing() && gap(&world, second) > 0.5);
}

#[test]
fn one_who_comes_back_over_a_pit_is_carried_across_whatever_they_press() {
    let (mut world, second) = pair(
        "
        ...............
        ...............
        ...............
        ...............
        ...............
        .@.............
        ####...########",
    );
    hold(&mut world, 32, [Input::AWAY, Input::RIGHT]);
    let leap = Input::RIGHT | Input::JUMP;
    hold(&mut world, 28, [Input::AWAY, leap]);
    for _ in 0..10 {
        hold(&mut world, 1, [Input::JUMP, leap]);
        hold(&mut world, 1, [STILL, leap]);
        assert!(world.hero().is_alive() && !world.hero().grounded() && gap(&world, second) < 0.01);
    }
    hold(&mut world, 20, [STILL, leap]);
    hold(&mut world, 100, [STILL, STILL]);
    assert!(world.hero().grounded() && world.hero().hitbox().x > 6.0 && !world.hero().is_carried());
}

#[test]
fn a_friend_who_never_lands_is_come_back_to_all_the_same() {
    let shaft = format!(".@..\n{}####", "....\n".repeat(90));
    let (mut world, second) = pair(&shaft);
    hold(&mut world, 20, [Input::AWAY, STILL]);
    hold(&mut world, 60, [STILL, STILL]);
    assert!(world.hero().is_alive() && gap(&world, second) < 0.01);
    hold(&mut world, 30, [Input::RIGHT, STILL]);
    assert!(!world.heroes()[second].grounded() && gap(&world, second) > 0.5);
}

#[test]
fn under_the_rule_of_earlier_recordings_a_hero_waits_for_a_friend_s_footing() {
    let mut world = game_with(LADDER, "player.waits_for_footing = true").world;
    world.add_hero();
    hold(&mut world, 17, [Input::LEFT, Input::RIGHT]);
    hold(&mut world, 25, [Input::LEFT, Input::UP]);
    hold(&mut world, 400, [STILL, STILL]);
    assert!(world.is_playing() && !world.hero().is_alive());
}
