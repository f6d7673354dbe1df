//! The camera, following the real hero through real levels.

use ratatui::layout::Rect as Area;

use super::{inputs, world};
use crate::game::config::{Camera as Settings, Config, Painter};
use crate::render::Viewport;
use crate::render::camera::{Camera, Subject};
use crate::render::viewport::Dot;
use crate::sim::{HeroId, Rect, World};

const WINDOWS: [(u16, u16, Painter); 4] =
    [(80, 23, Painter::Blocks), (120, 29, Painter::Blocks), (200, 49, Painter::Blocks), (80, 23, Painter::Chars)];

/// What the camera showed after one tick.
struct Shot {
    viewport: Viewport,
    /// The hero's feet, from the view's top left corner.
    feet: Dot,
    hitbox: Rect,
    grounded: bool,
}

fn film(mut world: World, settings: &Settings, (width, height, painter): (u16, u16, Painter), run: &str) -> Vec<Shot> {
    let viewport = Viewport::for_play(Area::new(0, 0, width, height), painter);
    let mut camera = Camera::new(&viewport, &Subject::of(&world, HeroId::FIRST), settings);
    let shoot = |input| {
        world.step(input);
        let subject = Subject::of(&world, HeroId::FIRST);
        camera.follow(&subject, settings);
        let viewport = Viewport { origin: camera.origin(), ..viewport };
        let (seen, sight) = (viewport.visible(), world.sight().grown(0.5, 0.5));
        assert_eq!(sight.union(seen).tiles(), sight.tiles(), "the view reaches where enemies sleep");
        let feet = viewport.scale.feet(subject.hitbox.moved(camera.nudge())) - viewport.origin;
        Shot { viewport, feet, hitbox: subject.hitbox, grounded: subject.grounded }
    };
    inputs(run).map(shoot).collect()
}

fn usual() -> Settings {
    Config::default().camera
}

/// A level 200 tiles wide, with the hero in the middle of a floor that has 30 rows above and below.
fn plain() -> World {
    let (air, ground) = (".\n".repeat(30), format!("{}\n", "#".repeat(200)).repeat(30));
    let start = format!("{}@{}F\n", ".".repeat(100), ".".repeat(98));
    world(&format!("tiles = '''\n{air}{start}{ground}'''"))
}

/// How often a sequence turns from rising to falling, or back.
fn reversals(values: impl Iterator<Item = i32>) -> usize {
    let mut values: Vec<_> = values.collect();
    values.dedup();
    values.windows(3).filter(|three| (three[0] < three[1]) != (three[1] < three[2])).count()
}

#[test]
fn the_hero_does_not_shimmer_at_any_speed() {
    for window in WINDOWS {
        for run in ["400 right", "400 left", "300 right run", "300 left run"] {
            let shots = film(plain(), &usual(), window, run);
            // Across the dead zone, and then back as the view looks ahead.
            assert!(reversals(shots.iter().map(|shot| shot.feet.x)) <= 1, "{window:?} {run}");
            assert_eq!(reversals(shots.iter().map(|shot| shot.viewport.origin.x)), 0);
            let cruising = &shots[shots.len() - 60..];
            assert!(cruising.iter().all(|shot| shot.feet == cruising[0].feet), "{window:?} {run}");
        }
    }
}

#[test]
fn the_hero_does_not_shimmer_on_a_slow_lift() {
    let air = ".\n".repeat(40);
    let lift = "[[objects]]\nkind = 'lift'\nx = 1\ny = 41\nspeed = 1.3\npath = [[0, -25]]";
    let level = format!("tiles = '''\n{air}.@\n.\n{air}.....F\n######\n'''\n{lift}");
    for window in WINDOWS {
        let shots = film(world(&level), &usual(), window, "700");
        assert!(shots[699].hitbox.y < 30.0);
        assert_eq!(reversals(shots.iter().map(|shot| shot.feet.y)), 0, "{window:?}");
    }
}

#[test]
fn the_view_does_not_bob_with_jumps() {
    for window in WINDOWS {
        let shots = film(plain(), &usual(), window, "70 jump, 60 right run, 70 right run jump, 5, 9 jump, 60");
        assert!(shots.iter().any(|shot| shot.hitbox.y < 25.5));
        assert!(shots.iter().all(|shot| shot.viewport.origin.y == shots[0].viewport.origin.y), "{window:?}");
    }
}

#[test]
fn the_view_holds_still_inside_the_dead_zone_and_when_the_hero_stops() {
    let settings = Settings { dead_zone: 4.0, ..usual() };
    let shots = film(plain(), &settings, WINDOWS[0], "15 right, 25 left, 30, 70 right, 120");
    assert!(shots[..70].iter().all(|shot| shot.viewport == shots[0].viewport));
    assert!(shots[170..].iter().all(|shot| shot.viewport == shots[170].viewport));
    assert_ne!(shots[0].viewport, shots[170].viewport);
}

#[test]
fn the_view_looks_the_way_the_hero_runs() {
    for (run, side) in [("300 right run", 1.0), ("300 left run", -1.0)] {
        let shot = film(plain(), &usual(), WINDOWS[0], run).pop().unwrap();
        assert!((shot.viewport.visible().center().x - shot.hitbox.center().x) * side >= 1.0);
    }
}

#[test]
fn with_no_dead_zone_or_look_ahead_it_centres() {
    let settings = Settings { dead_zone: 0.0, dead_zone_height: 0.0, look_ahead: 0.0, ..usual() };
    for window in WINDOWS {
        for shot in film(plain(), &settings, window, "40 right run, 50 right jump, 80 left") {
            let (size, tile) = (shot.viewport.size(), shot.viewport.scale.tile_dots());
            assert_eq!(shot.feet, Dot::new(size.x / 2, size.y / 2 + (tile.y + 1) / 2));
        }
    }
}

#[test]
fn the_view_stops_at_the_edges_of_the_level() {
    let level = format!("tiles = '''\nF\n#\n{}...@\n{}\n'''", ".\n".repeat(26), "#".repeat(60));
    for window in WINDOWS {
        let seen: Vec<_> = film(world(&level), &usual(), window, "60 left, 500 right run")
            .iter()
            .map(|shot| shot.viewport.visible())
            .collect();
        assert_eq!((seen[59].x, seen[559].right()), (0.0, 60.0));
        assert!(seen.iter().all(|seen| seen.x >= 0.0 && seen.right() <= 60.0 && (seen.bottom() - 30.0).abs() < 1e-9));
    }
}

#[test]
fn a_long_fall_shows_what_is_below_and_does_not_bounce_at_the_end() {
    let (air, ground) = (".\n".repeat(20), "########\n".repeat(20));
    let level = format!("tiles = '''\n{air}@\n#\n{air}{air}.......F\n{ground}'''");
    let shots = film(world(&level), &usual(), WINDOWS[0], "20 right, 300");
    for shot in shots.iter().filter(|shot| (30.0..55.0).contains(&shot.hitbox.y)) {
        let seen = shot.viewport.visible();
        assert!(seen.bottom() - shot.hitbox.bottom() >= 5.0 && seen.y < shot.hitbox.y);
    }
    let falling = shots.iter().filter(|shot| (30.0..55.0).contains(&shot.hitbox.y));
    assert_eq!(reversals(falling.map(|shot| shot.feet.y)), 0, "the hero shimmers");
    assert!(shots.iter().all(|shot| shot.viewport.origin.y % 2 == 0), "the view moves by half rows");
    assert!(shots[319].grounded && shots[319].hitbox.y > 60.0);
    assert_eq!(reversals(shots.iter().map(|shot| shot.viewport.origin.y)), 0);
}

#[test]
fn the_view_follows_a_climb() {
    let ledges = "===\n.\n.\n".repeat(12);
    let level = format!("tiles = '''\n.......F\n{ledges}@\n########\n'''");
    for window in WINDOWS {
        let shots = film(world(&level), &usual(), window, &["45 jump, 15"; 10].join(", "));
        assert!(shots[599].hitbox.y < 10.0);
        assert!(shots.iter().all(|shot| (1..=shot.viewport.size().y).contains(&shot.feet.y)), "{window:?}");
        assert_eq!(reversals(shots.iter().map(|shot| shot.viewport.origin.y)), 0, "{window:?}");
    }
}

#[test]
fn holding_up_or_down_looks_that_way_and_keeps_the_hero_in_view() {
    for window in WINDOWS {
        for (key, way) in [("down", 1.0), ("up", -1.0)] {
            let shots = film(plain(), &usual(), window, &format!("90 {key}, 90"));
            let top = |tick: usize| shots[tick].viewport.visible().y;
            assert_eq!(top(15), top(0), "a short crouch moves the view");
            assert!((top(89) - top(0)) * way >= 2.0, "{window:?} {key}");
            assert_eq!(top(179), top(0));
            assert!(shots.iter().all(|shot| shot.viewport.visible().overlaps(shot.hitbox)));
        }
    }
}

#[test]
fn the_view_pans_to_new_bounds_and_is_centred_on_narrow_ones() {
    let viewport = Viewport::for_play(Area::new(0, 0, 80, 23), Painter::Blocks);
    let free = Subject::of(&plain(), HeroId::FIRST);
    let mut camera = Camera::new(&viewport, &free, &usual());
    let held = Subject { bounds: Rect::new(99.0, 20.0, 18.0, 14.0), ..free };
    let lefts = Vec::from_iter((0..60).map(|_| {
        camera.follow(&held, &usual());
        Viewport { origin: camera.origin(), ..viewport }.visible().x
    }));
    assert!(lefts[0] < 95.0 && lefts.windows(2).all(|pair| (0.0..=1.0).contains(&(pair[1] - pair[0]))), "{lefts:?}");
    assert_eq!(lefts[59], 98.0);
}

#[test]
fn a_hero_on_a_ladder_sees_what_is_above() {
    let ladder = "..L...F\n".to_owned() + &"..L\n".repeat(40);
    let level = format!("legend.L = 'ladder'\ntiles = '''\n{}{ladder}.@L\n#######\n'''", ".\n".repeat(10));
    let shots = film(world(&level), &usual(), WINDOWS[0], "14 right, 10, 200 up");
    assert!(shots[223].hitbox.y < 40.0);
    assert!(shots.iter().all(|shot| shot.hitbox.y - shot.viewport.visible().y > 4.0));
}
