//! Doors, and what bounds, locks and scrolls the camera.

use super::*;

const HERO: HeroId = HeroId::FIRST;
const ROOMS: &str = "
    ..........#1.........
    ..........#..........
    .@........#..........
    #####################";
const DOORS: &str = "
    legend.1 = { kind = 'area', width = 10, height = 4, theme = 'cave' }
    objects = [{ kind = 'door', x = 1, y = 2, to = [15, 2] }, { kind = 'door', x = 15, y = 2, to = [1, 2] }]";

fn rooms(doors: &str) -> Game {
    game_with(&ROOMS.replacen("...#", "..F#", 1), doors)
}

#[test]
fn a_door_leads_to_an_area_with_its_own_theme_and_bounds() {
    let outside = rooms(DOORS).play("5");
    assert_eq!((outside.world.area_of(HERO), outside.world.look_of(HERO).theme), (None, Theme::Fields));
    let inside = outside.play("1 up jump, 20 jump");
    assert_eq!((inside.feet(), inside.jumps()), (Vec2::new(15.5, 3.0), 0));
    assert_eq!(inside.world.view_bounds(HERO), Rect::new(11.0, 0.0, 10.0, 4.0));
    assert_eq!(inside.world.look_of(HERO).theme, Theme::Cave);
}

#[test]
fn a_key_that_repeats_does_not_take_the_hero_straight_back() {
    let through = rooms(DOORS).play("5, 1 up, 2, 1 up, 2, 1 up");
    assert_eq!(through.feet().x, 15.5);
    assert_eq!(through.play("40, 1 up").feet().x, 1.5);
}

#[test]
fn a_door_waits_for_its_channel() {
    let shut = rooms(&DOORS.replace("[15, 2]", "[15, 2], channel = 1"));
    assert_eq!(shut.play("5, 1 up").feet().x, 1.5);
}

#[test]
fn each_hero_has_the_view_of_their_own_area() {
    let mut world = rooms(DOORS).world;
    let second = world.add_hero().unwrap();
    world.step([Input::empty(), Input::UP]);
    assert_eq!([HERO, second].map(|hero| world.look_of(hero).theme), [Theme::Fields, Theme::Cave]);
}

const ARENA: &str = "
    .....1..................
    ........................
    @.........q...W.........
    ########################";
const LOCKED_IN: &str = "
    kinds.boss = { speed = 0, windup = 10, health = 1 }
    legend.1 = { kind = 'arena', width = 12, height = 4 }";

#[test]
fn an_arena_holds_the_camera_and_the_hero_until_its_boss_falls() {
    let game = game_with(ARENA, LOCKED_IN).play("5");
    assert_eq!(game.world.view_bounds(HERO).w, 24.0);
    let game = game.play("110 right, 120 left");
    assert_eq!(game.world.view_bounds(HERO), Rect::new(5.0, 0.0, 12.0, 4.0));
    assert_near(game.hitbox().x, 5.0, 1e-9);
    let game = game.until("right", |game| game.hitbox().x > 9.0).play("20, 1 fire, 5, 1 fire, 60, 200 left");
    assert_eq!((game.hitbox().x, game.world.view_bounds(HERO).w), (0.0, 24.0));
}

#[test]
fn a_fight_brings_in_the_hero_who_lagged() {
    let mut world = game_with(ARENA, LOCKED_IN).world;
    let second = world.add_hero().unwrap();
    (0..110).for_each(|_| drop(world.step([Input::RIGHT, Input::empty()])));
    assert!(world.heroes()[second].hitbox().x > 5.0);
}

fn scrolling(floor: &str) -> Game {
    game_with(&format!("1\n\n{floor}\n{}", "#".repeat(60)), "legend.1 = { kind = 'scroller', height = 4 }")
}

#[test]
fn a_scroller_moves_the_view_and_pushes_an_idle_hero_to_its_end() {
    let game = scrolling(".@").play("120");
    assert_near(game.world.view_bounds(HERO).x, 6.0, 1e-6);
    assert_near(game.hitbox().x, 6.0, 1e-6);
    let game = game.play("900");
    assert_near(game.hitbox().x, 40.0, 0.1);
    assert_eq!(game.world.view_bounds(HERO).w, 60.0);
}

#[test]
fn a_scroller_crushes_a_hero_against_a_wall_and_hurries_for_one_who_runs() {
    assert_eq!(scrolling(".@...#").play("200").death(), Some(Death::Crushed));
    assert!(scrolling(".@").play("240 right run").world.view_bounds(HERO).x > 18.0);
}
