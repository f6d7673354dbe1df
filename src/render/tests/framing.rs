//! The camera's view, rounded to dots.

use ratatui::layout::Rect as Area;

use super::{inputs, world};
use crate::game::config::{Camera as Settings, Painter};
use crate::render::viewport::Dot;
use crate::render::{Framing, Viewport};
use crate::sim::{HeroId, Rect, World};

const WINDOWS: [(u16, u16, Painter); 5] = [
    (80, 23, Painter::Blocks),
    (120, 29, Painter::Blocks),
    (200, 49, Painter::Blocks),
    (80, 23, Painter::Chars),
    (80, 23, Painter::Octants),
];

/// What showed after one tick.
struct Shot {
    viewport: Viewport,
    /// The hero's feet, from the view's top left corner.
    feet: Dot,
    hitbox: Rect,
    grounded: bool,
}

fn film(mut world: World, settings: &Settings, (width, height, painter): (u16, u16, Painter), run: &str) -> Vec<Shot> {
    let viewport = Viewport::for_play(Area::new(0, 0, width, height), painter);
    let mut framing = Framing::new(viewport, &world, HeroId::FIRST, settings);
    let shoot = |input| {
        world.step(input);
        framing.tick(&world, false);
        let (viewport, hitbox) = (framing.viewport(), world.hero().hitbox());
        let error = viewport.visible().corner() - framing.camera.view().corner();
        let most = viewport.scale.tiles(Dot::new(2, 3));
        assert!(error.x.abs() <= most.x && error.y.abs() <= most.y, "the picture is {error:?} from the view");
        let feet = viewport.scale.feet(hitbox.moved(framing.nudge())) - viewport.origin;
        Shot { viewport, feet, hitbox, grounded: world.hero().grounded() }
    };
    inputs(run).map(shoot).collect()
}

fn usual() -> Settings {
    Settings::default()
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
fn with_no_dead_zone_or_look_ahead_it_centres() {
    let settings = Settings { dead_zone: 0.0, dead_zone_height: 0.0, look_ahead: 0.0, ..usual() };
    for window in WINDOWS {
        for shot in film(plain(), &settings, window, "40 right run, 50 right jump, 80 left") {
            let (size, tile) = (shot.viewport.size(), shot.viewport.scale.tile_dots());
            assert_eq!(shot.feet.x, size.x / 2);
            assert!((shot.feet.y - size.y / 2 - tile.y / 2).abs() <= 1, "{window:?}");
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
    let falling = shots.iter().filter(|shot| (30.0..50.0).contains(&shot.hitbox.y));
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
