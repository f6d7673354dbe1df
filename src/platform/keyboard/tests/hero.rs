//! Keys without releases, moving the real hero.

use super::*;
use crate::game::level::LoadedLevel;
use crate::sim::{Entry, Outcome, Rect, Rules, World};
use crate::support::Source;

/// The world after five seconds, and the hero's hitbox after each tick.
fn typed(tiles: &str, arrivals: &[(u32, char)]) -> (World, Vec<Rect>) {
    let level = LoadedLevel::parse(Source::new("test", &format!("tiles = '''{tiles}'''"))).unwrap().level;
    let mut world = World::new(level, &Rules::default(), Entry::default());
    let mut keyboard = Script::new(KeyMode::Hold, X11, arrivals);
    let step = |tick| {
        world.step(keyboard.input(tick, &world.footing()));
        world.hero().hitbox()
    };
    let path = (0..TICKS).map(step).collect();
    (world, path)
}

const CLIFF: &str = "
    .@...............................F
    ####.............................#";

const FIELD: &str = "
    .@...............................F
    ##################################";

#[test]
fn a_tap_stops_at_a_ledge_walking_or_running_and_on_ice() {
    for tiles in [CLIFF.to_owned(), CLIFF.replace('#', "_")] {
        for arrivals in [&[(0, 'd')][..], &[(0, 'x'), (100, 'd')], &[(0, 'd'), (2000, 'd'), (4000, 'd')]] {
            let (world, _) = typed(&tiles, arrivals);
            assert_eq!(world.outcome(), Outcome::Playing);
            let middle = world.hero().hitbox().center().x;
            assert!((3.3..4.0).contains(&middle), "{middle} after {arrivals:?} on {tiles}");
        }
    }
}

#[test]
fn a_tap_goes_no_further_with_running_on_but_a_hold_or_a_second_tap_runs() {
    let distance = |arrivals: &[(u32, char)]| typed(FIELD, arrivals).0.hero().hitbox().x - 1.125;
    let tap = distance(&[(100, 'd')]);
    assert!((3.0..3.7).contains(&tap), "{tap}");
    assert_eq!(distance(&[(0, 'x'), (100, 'd')]), tap);
    for arrivals in [held('d', 100, 1500, X11), vec![(100, 'd'), (300, 'd')]] {
        assert!(distance(&[&[(0, 'x')], &arrivals[..]].concat()) > distance(&arrivals) + 3.0);
    }
}

#[test]
fn a_tap_stops_before_spikes() {
    let (world, _) = typed(&FIELD.replace("@...", "@..^"), &[(0, 'd')]);
    assert_eq!(world.outcome(), Outcome::Playing);
}

#[test]
fn a_hold_or_a_second_tap_goes_over_the_ledge() {
    for arrivals in [held('d', 0, 1500, X11), vec![(0, 'd'), (2000, 'd'), (2250, 'd')]] {
        assert_eq!(typed(CLIFF, &arrivals).0.outcome(), Outcome::Dead);
    }
}

#[test]
fn a_running_jump_does_not_slide_off_what_it_lands_on() {
    let tiles = "
        .@...............................F
        #######....####..................#";
    let (world, _) = typed(tiles, &[(0, 'x'), (100, 'd'), (250, 'd'), (600, ' ')]);
    assert_eq!(world.outcome(), Outcome::Playing);
    assert!(world.hero().hitbox().x > 11.0);
}

#[test]
fn a_jump_is_full_height_and_a_hop_clears_about_half_of_that() {
    let height = |key| -typed(FIELD, &[(0, key)]).1.iter().map(|hitbox| hitbox.y).fold(0.0, f64::min);
    assert!((height(' ') - 4.0).abs() < 0.04, "{}", height(' '));
    assert!((1.5..2.5).contains(&height('e')), "{}", height('e'));
}

#[test]
fn a_jump_pressed_just_before_landing_happens_in_full() {
    let (_, path) = typed(FIELD, &[(0, ' '), (820, ' ')]);
    assert!(path[60..].iter().any(|hitbox| hitbox.y < -3.95));
}

#[test]
fn a_step_is_less_than_half_a_tile_even_when_running() {
    let moved = typed(FIELD, &[(0, 'x'), (200, '.')]).0.hero().hitbox().x - 1.125;
    assert!((0.2..0.5).contains(&moved), "{moved}");
}

#[test]
fn the_drop_key_goes_through_one_platform() {
    let tiles = "
        .@.F
        ====
        ....
        ====
        ....
        ####";
    assert_eq!(typed(tiles, &[(0, 'c')]).0.hero().hitbox().y, 2.0);
}
