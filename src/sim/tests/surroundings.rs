//! Ladders, water, belts and wind.

use super::*;

const TOWER: &str = "
    .......
    .......
    ###E###
    ...E...
    ...E...
    ...@...
    #######";

fn tower(rungs: &str) -> Game {
    game_with(
        &TOWER.replace('E', rungs),
        &format!("[[objects]]\nkind = '{}'\nx = 3\ny = 5", if rungs == "E" { "ladder" } else { "vine" }),
    )
}

#[test]
fn a_ladder_is_climbed_to_its_top_and_down_again() {
    for form in [Form::Small, Form::Big] {
        let up = tower("E").form(form).play("3 right, 10, 90 up");
        assert_eq!((up.feet(), up.world.hero().grounded()), (Vec2::new(3.5, 2.0), true));
        assert_eq!(up.play("30, 90 down").feet().y, 6.0);
    }
}

#[test]
fn up_with_jump_climbs_at_a_ladder_and_jumps_elsewhere() {
    let climbing = tower("E").play("10 up jump, 20, 5 up jump, 20");
    assert_eq!((climbing.jumps(), climbing.velocity().y), (0, 0.0));
    assert_eq!(climbing.play("1 jump").jumps(), 1);
    assert_eq!(tower("E").play("30 left, 1 up jump").jumps(), 1);
}

#[test]
fn a_vine_has_no_top_to_stand_on() {
    assert!(tower("V").play("120 up").world.hero().is_climbing());
    assert_eq!(game("\n.@.\n.V.\n.V.\n###").play("60").feet().y, 3.0);
}

const POOL: &str = "
    ..........
    ..........
    ##;;;;;;##
    ##;;;;;;##
    ##;o;;;;##
    ##;;;@;;##
    ##;;;;;;##
    ##;;;;;;##
    ##########";

#[test]
fn a_swimmer_sinks_slowly_and_rises_by_strokes() {
    let idle = game(POOL).play("30");
    assert_eq!((idle.velocity().y, idle.world.hero().is_swimming()), (2.0, true));
    let depth = idle.feet().y;
    assert!(idle.play("1 jump, 20").feet().y < depth - 1.0);
}

#[test]
fn a_press_at_the_surface_leaps_out_onto_the_bank() {
    let out = game(POOL).until("up", |game| game.feet().y < 3.2).play("70 right jump");
    assert_eq!(out.feet().y, 2.0);
}

#[test]
fn water_runs_on_round_a_coin_but_not_into_the_air() {
    let world = game(POOL).world;
    assert!(world.is_wet(TilePos::new(3, 4)) && world.is_wet(TilePos::new(5, 5)));
    assert!(!game("\n.;;.\n....\n.@..\n####").world.is_wet(TilePos::new(1, 1)));
}

#[test]
fn a_belt_carries_the_hero_and_enemies_and_adds_to_a_jump() {
    let tiles = "\n..@.......1...................\n>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>";
    let belt = game_with(tiles, "[legend]\n1 = { kind = 'walker', speed = 0 }").play("60");
    assert_near(belt.feet().x, 6.5, 1e-6);
    assert_near(belt.actor("walker").center().x, 14.5, 0.1);
    assert!(belt.play("40 right run, 1 right run jump").velocity().x > 12.5);
}

fn blowing(push: &str, more: &str) -> Game {
    let wind = format!("[[objects]]\nkind = 'wind'\nx = 0\ny = 0\nwidth = 30\nheight = 13\npush = {push}");
    game_with(
        &format!("\n{}#....@{}\n{}", "#\n".repeat(12), ".".repeat(24), "#".repeat(30)),
        &format!("{more}\n{wind}"),
    )
}

#[test]
fn wind_shifts_the_hero_who_can_still_pull_away_from_a_wall() {
    assert_near(blowing("[3, 0]", "").play("61").feet().x, 8.5, 1e-6);
    assert!(blowing("[-4, 0]", "").play("120, 90 right run").feet().x > 5.0);
}

#[test]
fn an_updraft_lifts_a_glider_but_leaves_a_standing_hero() {
    let updraft = || blowing("[0, -7]", "[moves]\nglide = true");
    assert!(updraft().play("60").path.iter().all(Hero::grounded));
    assert!(updraft().play("5 jump, 5, 240 jump").feet().y < 1.0);
}
