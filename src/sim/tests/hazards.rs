//! Fire bars, crushers, floods, the chaser, and enemies that come out of things.

use super::*;

#[test]
fn a_fire_bar_hurts_within_its_length_once_its_arm_comes_round() {
    let waiting = |row: &str| game(&format!("{row}\n##########"));
    assert_eq!(waiting("Q.@").play("40").death(), None);
    assert_eq!(waiting("Q.@").play("70").death(), Some(Death::Enemy));
    assert_eq!(waiting("Q...@").play("300").death(), None);
    let backwards = game_with("Q.@\n###", "kinds.fire-bar.clockwise = false");
    assert_eq!(backwards.play("150").death(), None);
}

const PRESS: &str = "
    .....Z......
    ............
    ............
    ............
    @...........
    ############";

#[test]
fn a_crusher_waits_for_a_hero_slams_and_creeps_back() {
    let game = game(PRESS).play("100");
    assert_eq!(game.actor("crusher").body.hitbox.y, 0.0);
    let slammed = |game: &Game| game.count(|event| matches!(event, Event::Slammed { .. })) > 0;
    let game = game.until("right", |game| game.hitbox().x > 3.0).until("", slammed);
    assert_eq!((game.actor("crusher").body.hitbox.bottom(), game.death()), (5.0, None));
    assert_eq!(game.play("30 left, 120").actor("crusher").body.hitbox.y, 0.0);
}

#[test]
fn a_crusher_kills_a_big_hero_and_an_enemy_under_it() {
    assert_eq!(game(&PRESS.replace("@......", "......@")).form(Form::Big).play("90").death(), Some(Death::Crushed));
    let timed = game_with(&PRESS.replace("@......", "@.....e"), "kinds.crusher.interval = 1\nkinds.walker.speed = 0");
    assert_eq!(timed.play("130").actors("walker").len(), 0);
}

const SHAFT: &str = "
    .@..
    .=..
    ....
    ....
    ....
    1...";

fn flooding(settings: &str) -> Game {
    game_with(SHAFT, &format!("legend.1 = {{ kind = 'flood', height = 1, wait = 1, speed = 2, {settings} }}"))
}

#[test]
fn lava_waits_then_rises_as_far_as_it_is_told_and_kills_outright() {
    assert_eq!(flooding("rise = 9").play("60").actor("flood").body.hitbox.y, 5.0);
    assert_near(flooding("rise = 9").play("121").actor("flood").body.hitbox.y, 3.0, 0.05);
    assert_eq!(flooding("rise = 9").form(Form::Big).play("300").death(), Some(Death::Lava));
    assert_eq!(flooding("rise = 4.2").play("600").death(), None);
}

#[test]
fn a_tide_falls_again_and_a_flood_on_a_channel_waits_for_it() {
    let level = |game: Game| game.actor("flood").body.hitbox.y;
    assert_near(level(flooding("rise = 2, tide = true").play("150")), 3.0, 1e-9);
    assert_near(level(flooding("rise = 2, tide = true").play("240")), 5.0, 1e-9);
    assert_eq!(level(flooding("rise = 9, channel = 1").play("300")), 5.0);
}

#[test]
fn the_chaser_wakes_once_passed_catches_a_walker_and_not_a_runner() {
    let chase = || game_with(&format!("\n@.1{}F\n{}", ".".repeat(90), "#".repeat(95)), "legend.1 = 'chaser'");
    assert_eq!(chase().play("400").death(), None);
    assert_eq!(chase().play("130 right, 400").death(), Some(Death::Enemy));
    assert_eq!(chase().play("900 right run").world.outcome, Outcome::Won);
}

#[test]
fn a_pipe_lets_out_enemies_up_to_its_limit_and_not_at_a_hero_on_it() {
    let pen = "
        .@#.....#
        .##.....#
        .##..P..#
        #########";
    let game = game_with(pen, "kinds.spawner = { interval = 1, most = 2, enemy = 'spiked' }").play("600");
    assert_eq!(game.actors("spiked").len(), 2);
    let sat_on = game_with("@\nP", "kinds.spawner.interval = 1").play("600");
    assert_eq!((sat_on.actors("walker").len(), sat_on.death()), (0, None));
}

#[test]
fn an_enemy_comes_out_on_top_of_a_bumped_block() {
    let game = game_with("...\n.1.\n...\n.@.\n###", "legend.1 = { kind = 'question', contains = 'shelled' }");
    let game = game.play("10 jump").until("", |game| !game.actors("shelled").is_empty());
    assert_near(game.actor("shelled").body.hitbox.bottom(), 1.0, 1e-9);
}

#[test]
fn deadly_spikes_kill_a_big_hero() {
    let fate = |deadly: bool| {
        game_with("@.1\n###", &format!("legend.1 = {{ kind = 'spikes', deadly = {deadly} }}"))
            .form(Form::Big)
            .play("60 right")
            .death()
    };
    assert_eq!([fate(false), fate(true)], [None, Some(Death::Spikes)]);
}

#[test]
fn an_enemy_sets_off_the_way_that_it_is_told() {
    let way = |facing: &str| {
        let game = game_with("@.....k......\n#############", &format!("kinds.shelled.facing = '{facing}'"));
        Facing::of(game.play("30").actor("shelled").center().x - 6.5)
    };
    assert_eq!(["hero", "left", "right"].map(way), [Facing::Left, Facing::Left, Facing::Right]);
}

#[test]
fn a_cannon_fires_the_way_that_it_is_told() {
    for (direction, way) in [("hero", (-1.0, 0.0)), ("right", (1.0, 0.0)), ("up", (0.0, -1.0)), ("down", (0.0, 1.0))] {
        let game =
            game_with(".....C...\n\n@\n#########", &format!("kinds.cannon.direction = '{direction}'")).play("185");
        assert_eq!(game.actor("shot").body.velocity, Vec2::new(way.0, way.1) * 5.5, "{direction}");
    }
}

#[test]
fn one_spring_has_a_height_of_its_own() {
    let game = game_with("@\n1", "legend.1 = { kind = 'spring', height = 12 }").play("100");
    assert_near(game.height_over(1.0), 12.0, 1e-6);
}

#[test]
fn the_start_gives_its_form_to_a_small_hero_only() {
    let level = || game_with("\n@\n#", "legend.'@' = { kind = 'start', form = 'fire' }");
    assert_eq!([level(), level().form(Form::Ice)].map(|game| game.world.hero().form()), [Form::Fire, Form::Ice]);
}
