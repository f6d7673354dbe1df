//! A world of more than one.

use super::*;

fn pair(tiles: &str) -> (World, HeroId) {
    let mut world = game(tiles).world;
    let second = world.add_hero().unwrap();
    (world, second)
}

fn hold(world: &mut World, ticks: u32, inputs: [Input; 2]) {
    (0..ticks).for_each(|_| drop(world.step(inputs)));
}

#[test]
fn each_hero_follows_their_own_input() {
    let (mut world, second) = pair(FLAT);
    hold(&mut world, 60, [Input::LEFT, Input::RIGHT]);
    let alone = game(FLAT).play("60 right");
    assert_eq!(world.heroes()[second].hitbox(), alone.hitbox());
    assert!(world.hero().hitbox().x < 17.0);
}

#[test]
fn the_attempt_goes_on_while_one_lives_and_one_wins_for_all() {
    let (mut world, second) = pair(
        "
        ...@.........F
        ..############",
    );
    hold(&mut world, 90, [Input::LEFT, Input::empty()]);
    assert!(!world.hero().is_alive() && world.heroes()[second].is_alive() && world.is_playing());
    hold(&mut world, 200, [Input::empty(), Input::RIGHT]);
    assert_eq!(world.outcome(), Outcome::Won);
}

#[test]
fn an_item_goes_to_the_hero_who_touches_it() {
    let (mut world, second) = pair(
        "
        ..........
        ..@..i....
        ##########",
    );
    hold(&mut world, 60, [Input::empty(), Input::RIGHT]);
    assert_eq!(world.hero().form(), Form::Small);
    assert_ne!(world.heroes()[second].form(), Form::Small);
}

#[test]
fn actors_wake_around_every_hero() {
    let row = format!("@{}e", ".".repeat(99));
    let (mut world, _) = pair(&format!("\n{row}\n{}", "#".repeat(101)));
    assert!(world.actors.is_empty());
    hold(&mut world, 540, [Input::empty(), Input::RIGHT | Input::RUN]);
    assert_eq!(world.actors.len(), 1);
}

#[test]
fn there_is_room_for_four() {
    let mut world = game(FLAT).world;
    assert_eq!(std::iter::from_fn(|| world.add_hero()).count() + 1, Heroes::MOST);
}
