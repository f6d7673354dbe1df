//! Areas with physics and moves of their own, and several dashes.

use super::*;

/// From column `x` of [`FLAT`], in which the hero starts at 20.
fn area(x: u32, width: u32, rules: &str) -> String {
    format!("[[objects]]\nkind = 'area'\nx = {x}\ny = 0\nwidth = {width}\nheight = 2\n{rules}\n")
}

fn dashes(game: &Game) -> usize {
    game.count(|event| matches!(event, Event::UsedMove { which: Move::Dash, .. }))
}

#[test]
fn an_areas_physics_lie_over_the_levels_and_hold_only_inside() {
    let level = "[physics]\nwalk_speed = 3\njump_height = 2\n".to_owned() + &area(22, 10, "physics.jump_height = 6");
    assert_near(game_with(FLAT, &level).play("90 jump").height_over(1.0), 2.0, 1e-6);
    let inside = game_with(FLAT, &level).until("right", |game| game.feet().x > 25.0);
    assert_eq!(inside.velocity().x, 3.0);
    assert_near(inside.play("30, 90 jump").height_over(1.0), 6.0, 1e-6);
}

#[test]
fn a_jump_keeps_its_speed_across_a_border() {
    let level = "[physics]\ngravity = 40\njump_velocity = 16\n".to_owned() + &area(21, 30, "physics.gravity = 10");
    let crossed = game_with(FLAT, &level).until("right jump", |game| game.feet().x >= 21.0);
    let (height, speed) = (1.0 - crossed.feet().y, crossed.velocity().y);
    assert!(speed < 0.0);
    assert_near(crossed.play("120 jump").height_over(1.0), height + speed * speed / 20.0, 1e-6);
}

#[test]
fn a_dash_ends_as_it_began_and_a_glide_stops_at_the_border() {
    let level =
        "[moves]\ndash = true\nglide = true\n".to_owned() + &area(22, 30, "moves = { dash = false, glide = false }");
    let dashed = game_with(FLAT, &level).play("1 dash, 60, 1 dash, 20");
    assert_near(dashed.feet().x, 24.5, 1e-6);
    let gliding = game_with(FLAT, &level).play("30 jump, 1, 5 jump");
    assert!(gliding.world.hero().is_gliding() && gliding.world.footing().can_glide);
    let inside = gliding.until("right jump", |game| game.feet().x > 22.2);
    assert!(!inside.world.hero().grounded() && !inside.world.hero().is_gliding() && !inside.world.footing().can_glide);
}

#[test]
fn an_area_inside_another_adds_to_it_and_of_two_that_overlap_the_smaller_holds() {
    let speeds = |areas: &[String]| {
        let physics = game_with(FLAT, &areas.concat()).world.rules_of(HeroId::FIRST).physics;
        (physics.walk_speed, physics.run_speed)
    };
    let outer = area(10, 20, "physics = { walk_speed = 1, run_speed = 2 }");
    assert_eq!(speeds(&[area(18, 5, "physics.run_speed = 3"), outer.clone()]), (1.0, 3.0));
    assert_eq!(speeds(&[outer.clone(), area(18, 5, "theme = 'cave'")]), (1.0, 2.0));
    assert_eq!(speeds(&[area(18, 15, "physics.run_speed = 3"), outer]), (4.7, 3.0));
}

#[test]
fn a_jars_gift_works_in_an_area_unless_that_switches_it_off() {
    let mut entry = Entry::default();
    entry.progress.gifts.set(Move::Dash.gift_bit(), true);
    let count = |rules| dashes(&game_with(FLAT, &area(0, 60, rules)).entering(entry).play("1 dash"));
    assert_eq!((count("moves.glide = true"), count("moves.dash = false")), (1, 0));
}

#[test]
fn each_hero_has_the_rules_of_where_they_are() {
    let mut world = game_with(FLAT, &area(22, 30, "physics.walk_speed = 2\nmoves.dash = true")).world;
    let second = world.add_hero().unwrap();
    (0..90).for_each(|_| drop(world.step([Input::LEFT, Input::RIGHT])));
    assert_eq!((world.hero().velocity().x, world.heroes()[second].velocity().x), (-4.7, 2.0));
    assert_eq!((world.footing().can_dash, world.footing_of(second).can_dash), (false, true));
}

#[test]
fn enemies_fall_by_the_object_gravity_of_where_they_are() {
    let tiles = "\n......e\n.......\n.......\n@......\n#######";
    let speed =
        |x| game_with(tiles, &area(x, 3, "physics.object_gravity = 4")).play("10").actor("walker").body.velocity.y;
    assert_near(speed(0), 10.0 * speed(4), 1e-9);
}

#[test]
fn an_area_without_its_own_view_leaves_the_camera_alone() {
    let world = game_with(FLAT, &area(15, 10, "own_view = false\nmoves.dash = true")).play("2").world;
    assert_eq!((world.area_of(HeroId::FIRST), world.moves_of(HeroId::FIRST).dash), (None, true));
}

#[test]
fn an_areas_physics_count_as_pinned() {
    let pins = |rules| game_with(FLAT, &area(0, 5, rules)).world.level().pins_physics();
    assert_eq!((pins("physics.skid = 2"), pins("moves.dash = true")), (true, false));
}

#[test]
fn several_dashes_follow_at_once_in_the_air_and_come_back_on_landing() {
    let script = format!("20 jump{}", ", 1 up dash, 9".repeat(4));
    for count in 1..=3 {
        let flown = game_with(FLAT, &format!("[moves]\ndash = true\ndashes = {count}")).play(&script);
        assert_eq!((dashes(&flown), flown.world.available_moves(HeroId::FIRST).dashes), (count, 0));
        assert_eq!(flown.play("200").world.available_moves(HeroId::FIRST).dashes as usize, count);
    }
    let on_ground = game_with(FLAT, "[moves]\ndash = true\ndashes = 3").play("1 dash, 9, 1 dash, 9");
    assert_eq!(dashes(&on_ground), 1);
}

#[test]
fn the_plot_counts_every_dash() {
    let wall = |dashes| {
        let rules = Rules { moves: Moves { dash: true, dashes, ..Moves::default() }, ..Rules::default() };
        JumpArc::highest_wall(&rules, Pace::Walking)
    };
    assert!(wall(2) >= wall(1) + 4 && wall(3) >= wall(2) + 4);
}
