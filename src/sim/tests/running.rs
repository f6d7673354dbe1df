use super::*;
use crate::sim::hero::HeroState;

#[test]
fn speed_nears_its_target_at_acceleration_and_zero_at_deceleration() {
    assert_near(game(FLAT).play("6 right").velocity().x, 2.1, 1e-9);
    assert_eq!(game(FLAT).play("30 right").velocity().x, 4.7);
    assert_eq!(game(FLAT).play("30 left run").velocity().x, -9.0);
    assert_near(game(FLAT).play("30 right, 6").velocity().x, 4.7 - 1.4, 1e-9);
    assert_eq!(game(FLAT).play("30 right, 21").velocity().x, 0.0);
}

#[test]
fn a_press_acts_in_the_tick_that_reads_it() {
    let game = game(FLAT).play("1 right jump");
    assert!(game.feet().x > 20.5 && game.feet().y < 1.0);
}

#[test]
fn turning_round_skids_and_is_quicker_than_coasting() {
    let game = game(FLAT).play("40 right run, 6 left run");
    assert_eq!(game.world.hero().state(), HeroState::Skid);
    assert_near(game.velocity().x, 9.0 - 21.0 * 1.8 * 0.1, 1e-9);
}

#[test]
fn left_and_right_together_cancel() {
    assert_eq!(game(FLAT).play("30 left right").feet().x, 20.5);
}

#[test]
fn without_air_control_a_jump_is_committed() {
    assert_eq!(game_with(FLAT, "physics.air_control = 0").play("30 right, 20 left jump").velocity().x, 4.7);
}

#[test]
fn ice_is_slippery() {
    let slide = |floor: &str| {
        let running = game(&FLAT.replace('#', floor)).play("120 right");
        let from = running.feet().x;
        running.play("200").feet().x - from
    };
    assert_near(slide("_") / slide("#"), 4.0, 0.05);
}

#[test]
fn each_state_comes_in_its_turn() {
    let game = game(FLAT).play("2, 20 right, 20 right run, 70 jump, 2 down");
    let mut states: Vec<_> = game.path.iter().map(|hero| hero.state().name()).collect();
    states.dedup();
    assert_eq!(states, ["idle", "walk", "run", "jump", "fall", "idle", "crouch"]);
}

#[test]
fn a_walk_drops_into_a_one_tile_gap_that_a_run_skims() {
    let gap = "
        @...........
        ######.#####";
    assert_eq!(game(gap).play("200 right").death(), Some(Death::Fall));
    assert_eq!(game(gap).play("200 right run").hitbox().right(), 12.0);
}

#[test]
fn footing_tells_how_far_the_floor_goes() {
    let footing = game(
        "
        #...@..^.
        #########",
    )
    .world
    .footing();
    assert_eq!((footing.ledge_left, footing.ledge_right), (f64::INFINITY, 2.5 - 0.375));
    assert_eq!(game("\n...@...\n..####.").world.footing().ledge_left, 1.5);
}
