//! The five moves, their forgiveness, and how they combine.

use super::*;
use crate::sim::Move;

const ALL: &str = "[moves]\nwall_jump = true\ndash = true\ndouble_jump = true\nglide = true\npound = true";

fn with(moves: &str, tiles: &str) -> Game {
    game_with(tiles, &moves.split(' ').fold("[moves]\n".to_owned(), |table, name| table + name + " = true\n"))
}

fn wall_jumps(game: &Game) -> usize {
    game.count(|event| matches!(event, Event::UsedMove { which: Move::WallJump, .. }))
}

fn dashes(game: &Game) -> usize {
    game.count(|event| matches!(event, Event::UsedMove { which: Move::Dash, .. }))
}

/// The hero starts in the air beside a wall made of `wall`, sixteen tiles high.
fn beside(wall: char) -> String {
    let row = format!("..........{wall}\n");
    format!("\n{row}.........@{wall}\n{}###########", row.repeat(14))
}

#[test]
fn no_move_works_until_it_is_switched_on() {
    let pressed = game(&beside('#')).play("10 right, 1 right jump, 5 right, 1 right dash, 1 right down, 20 right jump");
    assert_eq!(pressed.hitbox(), game(&beside('#')).play("38 right").hitbox());
}

#[test]
fn holding_into_a_wall_slows_the_fall() {
    let sliding = with("wall_jump", &beside('#')).play("40 right");
    assert_eq!((sliding.velocity().y, sliding.world.hero().figure().pose), (3.5, "wall"));
    assert!(sliding.play("20").velocity().y > 10.0);
}

#[test]
fn a_wall_jump_goes_up_and_away_whatever_is_held() {
    let sliding = with("wall_jump", &beside('#')).play("60 right");
    let from = sliding.feet();
    let kicked = sliding.play("9 right jump");
    assert!(kicked.feet().x < from.x - 1.0);
    assert_near(from.y - kicked.until("jump", |game| game.velocity().y >= 0.0).feet().y, 3.25, 1e-6);
}

#[test]
fn a_wall_jump_forgives_a_press_that_is_late_or_early() {
    let sliding = || with("wall_jump", &beside('#')).play("30 right");
    assert_eq!(wall_jumps(&sliding().play("15 left, 1 left jump")), 1);
    assert_eq!(wall_jumps(&sliding().play("25 left, 1 left jump")), 0);
    let falling = with("wall_jump", &beside('#').replace(".@", "@.")).play("14 right, 1 right jump");
    assert_eq!(wall_jumps(&falling), 0);
    assert_eq!(wall_jumps(&falling.play("6 right")), 1);
}

#[test]
fn ice_and_the_levels_side_give_no_grip() {
    for wall in ['_', '.'] {
        assert_eq!(wall_jumps(&with("wall_jump", &beside(wall)).play("45 right, 1 right jump")), 0, "{wall}");
    }
}

#[test]
fn a_shaft_can_be_climbed_but_one_wall_cannot() {
    let shaft = format!("\n{}#.@.#\n#####", "#...#\n".repeat(20));
    let kicks = "24 left jump, 1 left, 24 right jump, 1 right, ".repeat(3);
    assert!(with("wall_jump", &shaft).play(&format!("24 right jump, 1 right, {kicks}1")).height_over(21.0) > 15.0);
    let again = |game: Game| game.play("25 right jump").until("right", |game| game.world.hero().is_sliding_on_wall());
    let first = with("wall_jump", &beside('#')).play("30 right");
    let height = first.feet().y;
    assert!(again(first).feet().y > height);
}

#[test]
fn a_dash_from_rest_covers_its_distance_and_stops() {
    for distance in [2.0, 4.0, 6.5] {
        let dashed = game_with(FLAT, &format!("{ALL}\n[physics]\ndash_distance = {distance}")).play("1 dash, 60");
        assert_near(dashed.feet().x - 20.5, distance, 1e-9);
    }
}

#[test]
fn a_dash_goes_the_way_held_and_ignores_gravity() {
    assert_near(with("dash", FLAT).play("1 up dash, 60").height_over(1.0), 4.0, 1e-9);
    let diagonal = with("dash", FLAT).play("1 up left dash, 8").feet();
    assert_near(20.5 - diagonal.x, 1.0 - diagonal.y, 1e-9);
    let risen = with("dash", FLAT).play("10 jump");
    let height = risen.feet().y;
    assert_eq!(risen.play("9 right dash").feet().y, height);
}

#[test]
fn there_is_one_dash_between_landings_and_an_early_press_counts() {
    let spent = with("dash", FLAT).play("20 jump, 1 up dash, 35, 1 dash, 8");
    assert_eq!(dashes(&spent), 1);
    assert_eq!(dashes(&spent.until("", |game| game.feet().y > 0.5).play("1 dash, 6")), 2);
}

#[test]
fn a_dash_is_slid_round_a_corner() {
    let step = |height: f64| {
        let barrier =
            format!("[[objects]]\nkind = 'barrier'\nx = 22\ny = {}\nwidth = 5\nheight = {height}", 1.0 - height);
        game_with(FLAT, &format!("{ALL}\n{barrier}")).play("1 dash, 20").feet().x
    };
    assert_near(step(0.45), 24.5, 1e-9);
    assert!(step(0.6) < 22.0);
}

#[test]
fn a_jump_out_of_a_dash_beats_a_run() {
    let run = with("dash", FLAT).play("80 right run").feet().x;
    let skilled = with("dash", FLAT).play("7 right run dash, 73 right run jump").feet().x;
    assert!(skilled - 20.5 > 1.6 * (run - 20.5), "{skilled} against {run}");
}

#[test]
fn a_double_jump_adds_its_height_once() {
    let top = || with("double_jump", FLAT).play("1 jump").until("jump", |game| game.velocity().y >= 0.0).play("1");
    assert_near(top().play("60 jump").height_over(1.0), 7.0, 0.01);
    assert_near(top().play("24 jump, 1, 60 jump").height_over(1.0), 7.0, 0.01);
}

#[test]
fn a_press_just_before_landing_is_kept_for_the_ground() {
    let falling = game_with(FLAT, ALL).play("30 jump").until("", |game| game.feet().y > 0.5);
    let landed = falling.play("6 jump");
    assert_eq!((landed.jumps(), landed.world.available_moves(HeroId::FIRST).double_jump), (2, true));
}

#[test]
fn a_double_jump_adds_to_a_springs_throw() {
    let thrown = with("double_jump", "\n.@.\n...\n#S#").until("", |game| game.velocity().y < 0.0);
    assert_near(thrown.play("5, 70 jump").height_over(2.0), 10.5, 1e-6);
}

#[test]
fn a_fresh_press_glides_and_an_ordinary_held_jump_does_not() {
    assert_eq!(with("glide", FLAT).play("50 right jump").hitbox(), game(FLAT).play("50 right jump").hitbox());
    let gliding = with("glide", FLAT).play("27 jump, 8, 20 jump");
    assert_eq!((gliding.velocity().y, gliding.world.hero().is_gliding()), (2.5, true));
    assert!(gliding.play("10").velocity().y > 8.0);
}

#[test]
fn a_jump_held_past_its_take_off_or_through_a_double_jump_glides() {
    let cliff = format!("\n.@..................\n##..................{}", "\n....................".repeat(9));
    assert!(with("glide", &cliff).play("80 right jump").world.hero().is_gliding());
    assert!(game_with(FLAT, ALL).play("20 jump, 1, 50 jump").world.hero().is_gliding());
}

#[test]
fn a_pound_goes_through_bricks_and_topples_what_stands_near() {
    let pounded = game_with(
        "
        ..@...
        ##B###
        ##B###
        ......
        ...1..
        ######",
        "[moves]\npound = true\n[legend]\n1 = { kind = 'spiked', speed = 0 }",
    )
    .play("10 jump, 1 down, 60");
    assert_eq!((pounded.tile(2, 1), pounded.tile(2, 2), pounded.feet().y), (Tile::Air, Tile::Air, 5.0));
    assert!(pounded.actors("spiked").is_empty());
}

#[test]
fn a_jump_straight_out_of_a_pound_is_higher() {
    let landed = with("pound", FLAT).play("5 jump, 1 down").until("", |game| game.world.hero().grounded());
    assert_near(landed.play("3, 60 jump").height_over(1.0), 6.0, 1e-6);
}

#[test]
fn a_jump_keeps_a_lifts_speed_as_set_or_else_with_any_move() {
    let lift = "[[objects]]\nkind = 'lift'\nx = 19\ny = 1\npath = [[30, 0]]\nspeed = 6";
    let speed = |moves: &str| {
        let tiles = FLAT.replace('#', ".") + &"\n    .".repeat(4);
        game_with(&tiles, &format!("{moves}\n{lift}")).play("90, 1 right jump").velocity().x
    };
    assert_near(speed(ALL), 6.0, 0.2);
    assert!(speed("") < 0.5);
    assert_near(speed("physics.lift_momentum = true"), 6.0, 0.2);
    assert!(speed(&format!("physics.lift_momentum = false\n{ALL}")) < 0.5);
}

#[test]
fn assists_give_more_dashes_and_undo_a_fall() {
    let assisted = |tiles| {
        let mut game = with("dash", tiles);
        game.world.retune(
            game.world.level().clone(),
            &Rules { assists: Assists { invincible: true, extra_dashes: 1 }, ..Rules::default() },
        );
        game
    };
    assert_eq!(dashes(&assisted(FLAT).play("20 jump, 1 up dash, 31, 1 up dash, 31, 1 dash")), 2);
    assert!(assisted("\n.@e^~...\n#####...").play("600 right").world.is_playing());
}
