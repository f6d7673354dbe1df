//! The camera, following the real hero through small levels and released campaigns.

use super::*;
use crate::game::level::{LoadedLevel, Pack};
use crate::game::run::{Inputs, Run};
use crate::sim::{Entry, HeroState, Input, LARGEST_VIEW, Rules};
use crate::support::Source;

const SIZES: [Vec2; 4] = [STANDARD_VIEW, Vec2::new(20.0, 12.25), Vec2::new(26.67, 14.67), LARGEST_VIEW];

/// What the camera showed after one tick.
#[derive(Clone, Copy, Debug)]
struct Shot {
    view: Rect,
    hero: Rect,
    velocity: Vec2,
    state: HeroState,
    grounded: bool,
    is_cut: bool,
    /// Whether a scroller has set the view's pace.
    is_scrolled: bool,
}

impl Shot {
    fn shows_floor(&self, y: f64) -> bool {
        self.view.y < y && y + 0.25 <= self.view.bottom()
    }

    /// Whether the hero and the floor at `y` would fit in the view, with `spare` to spare.
    fn has_room_for(&self, y: f64, spare: f64) -> bool {
        y >= self.hero.bottom() && y - self.hero.y + 1.0 + spare <= self.view.h
    }
}

fn world(level: &str) -> World {
    let loaded = LoadedLevel::parse(Source::new("test.toml", level)).unwrap();
    World::new(loaded.level, &Rules::default(), Entry::default())
}

/// Every film checks what must always hold.
fn film_inputs(mut world: World, size: Vec2, settings: &Settings, inputs: impl Iterator<Item = Input>) -> Vec<Shot> {
    let mut camera = Camera::new(&world, HeroId::FIRST, size, settings);
    let shoot = |input| {
        let before = world.view_bounds(HeroId::FIRST);
        world.step(input);
        let after = world.view_bounds(HeroId::FIRST);
        let is_scrolled = after != before && (after.w, after.h) == (before.w, before.h);
        let is_cut = camera.has_lost_hero(&world);
        camera.tick(&world, false);
        let (view, hero) = (camera.view(), world.hero());
        let holds = |outer: Rect, inner: Rect| {
            outer.grown(1e-6, 1e-6).union(inner).h < outer.h + 1e-5
                && outer.grown(1e-6, 1e-6).union(inner).w < outer.w + 1e-5
        };
        let place = (&world.level().name, world.elapsed(), view, hero.hitbox());
        if hero.is_alive() && hero.hitbox().bottom() <= world.level().size.height.into() {
            assert!(holds(view, hero.hitbox()), "the hero is out of view: {place:?}");
            assert!(holds(world.sight(), view), "the view reaches where actors sleep: {place:?}");
        }
        let (velocity, state, grounded) = (hero.velocity(), hero.state(), hero.grounded());
        Shot { view, hero: hero.hitbox(), velocity, state, grounded, is_cut, is_scrolled }
    };
    inputs.map(shoot).collect()
}

/// `run` is stretches of input, like `30 right run, 5`.
fn film_with(level: &str, size: Vec2, settings: &Settings, run: &str) -> Vec<Shot> {
    let mut inputs = Inputs::default();
    run.split(',').for_each(|stretch| inputs.push_entry(stretch).unwrap());
    film_inputs(world(level), size, settings, inputs.iter())
}

fn film(level: &str, size: Vec2, run: &str) -> Vec<Shot> {
    film_with(level, size, &Settings::default(), run)
}

/// A floor 200 tiles wide at y = 31, with the hero in the middle and 30 rows above and below.
fn plain() -> String {
    let (air, ground) = (".\n".repeat(30), format!("{}\n", "#".repeat(200)).repeat(30));
    format!("tiles = '''\n{air}{}@{}F\n{ground}'''\n", ".".repeat(100), ".".repeat(98))
}

/// A floor at y = 21 that ends at x = 30, then `far` for a row of what follows, and ground `depth` tiles lower.
fn cliff(depth: usize, far: &str) -> String {
    let (air, rock) = (".\n".repeat(20), format!("{}{far}\n", "#".repeat(30)).repeat(depth));
    format!("tiles = '''\n{air}..@{}F\n{rock}{}'''\n", ".".repeat(76), format!("{}\n", "#".repeat(80)).repeat(20))
}

fn is_steady(shots: &[Shot]) -> bool {
    shots.iter().all(|shot| (shot.view.y - shots[0].view.y).abs() < 1e-9)
}

/// The greatest change in the view's speed from one tick to the next, in tiles a tick.
fn jerks(shots: &[Shot]) -> impl Iterator<Item = f64> {
    shots
        .windows(4)
        .filter(|four| four.iter().all(|shot| !shot.is_cut && !shot.is_scrolled && shot.state != HeroState::Dead))
        .map(|four| {
            let [a, b, c] = [1, 2, 3].map(|index| four[index].view.corner());
            let change = (c - b) - (b - a);
            change.x.abs().max(change.y.abs())
        })
}

#[test]
fn an_ordinary_jump_does_not_move_the_view_in_any_form() {
    for form in ["small", "big", "fire"] {
        let level = format!("legend.'@' = {{ kind = 'start', form = '{form}' }}\n{}", plain());
        for size in SIZES {
            let shots = film(&level, size, "70 jump, 60 right run, 70 right run jump, 5, 9 jump, 60");
            assert!(shots.iter().any(|shot| shot.hero.bottom() < 26.1));
            assert!(is_steady(&shots), "{form} {size:?}");
        }
    }
}

#[test]
fn a_tall_view_opens_on_more_sky_and_not_on_more_earth() {
    for (height, earth) in [(11.5, 5.0), (13.0, 5.0), (16.0, 6.0), (24.0, 9.0)] {
        let shot = film(&plain(), Vec2::new(26.0, height), "1")[0];
        assert_eq!(shot.view.bottom() - shot.hero.bottom(), earth, "{height}");
    }
}

#[test]
fn a_jump_over_a_gap_does_not_move_the_view() {
    let shots =
        film(&cliff(8, &format!("....{}", "#".repeat(40))), STANDARD_VIEW, "185 right run, 60 right run jump, 30");
    assert!(shots[274].hero.x > 34.0 && shots[274].hero.bottom() == 21.0);
    assert!(is_steady(&shots));
}

#[test]
fn a_double_jump_keeps_the_floor_in_view() {
    for form in ["small", "big"] {
        let level =
            format!("moves.double_jump = true\nlegend.'@' = {{ kind = 'start', form = '{form}' }}\n{}", plain());
        let shots = film(&level, STANDARD_VIEW, "60 right run, 29 right run jump, 1 right run, 90 right run jump");
        assert!(shots.iter().any(|shot| shot.hero.bottom() < 23.2));
        assert!(shots.iter().all(|shot| shot.shows_floor(31.0)), "{form}");
        assert!(jerks(&shots).all(|jerk| jerk < 0.11));
    }
}

#[test]
fn a_hero_who_jumps_out_of_the_top_of_the_level_is_seen() {
    let level = format!("moves.double_jump = true\ntiles = '''\n.\n@.F\n{}'''", "###\n".repeat(30));
    assert!(is_steady(&film(&level, STANDARD_VIEW, "70 jump")));
    assert!(film(&level, STANDARD_VIEW, "26 jump, 1, 60 jump").iter().any(|shot| shot.hero.y < -5.0));
}

#[test]
fn a_run_shows_a_second_and_a_half_of_the_way() {
    for form in ["small", "fire"] {
        let level = format!("legend.'@' = {{ kind = 'start', form = '{form}' }}\n{}", plain());
        for size in SIZES {
            let shots = film(&level, size, "200 right run, 300 left run");
            for shot in &shots[70..200] {
                assert!(shot.view.right() - shot.hero.right() >= 1.5 * shot.velocity.x, "{form} {shot:?}");
            }
            for shot in &shots[335..] {
                assert!(shot.hero.x - shot.view.x >= -1.5 * shot.velocity.x, "{form} {shot:?}");
            }
            let is_going_left = |shot: &&Shot| shot.velocity.x < 0.0;
            assert!(shots.iter().filter(is_going_left).all(|shot| shot.hero.x - shot.view.x > 2.5), "{form}");
            assert!(jerks(&shots).all(|jerk| jerk < 0.04));
        }
    }
}

#[test]
fn the_view_holds_still_inside_the_dead_zone_and_when_the_hero_stops() {
    let settings = Settings { dead_zone: 4.0, ..Settings::default() };
    let shots = film_with(&plain(), STANDARD_VIEW, &settings, "15 right, 25 left, 30, 70 right, 120");
    assert!(shots[..70].iter().all(|shot| shot.view == shots[0].view));
    assert!(shots[170..].iter().all(|shot| (shot.view.x - shots[170].view.x).abs() < 1e-9));
    assert!(shots[170].view.x > shots[0].view.x);
}

#[test]
fn with_no_dead_zone_or_look_ahead_it_centres() {
    let settings = Settings { dead_zone: 0.0, dead_zone_height: 0.0, look_ahead: 0.0, ..Settings::default() };
    for size in SIZES {
        for shot in film_with(&plain(), size, &settings, "40 right run, 50 right jump, 80 left") {
            assert!((shot.view.center() - shot.hero.center()).length() < 1e-9, "{shot:?}");
        }
    }
}

#[test]
fn a_level_may_pin_the_settings() {
    let shots =
        film(&format!("camera = {{ dead_zone = 0, look_ahead = 0 }}\n{}", plain()), STANDARD_VIEW, "90 right run");
    assert!((shots[89].view.center().x - shots[89].hero.center().x).abs() < 1e-9);
}

#[test]
fn the_ground_below_a_drop_shows_before_the_hero_leaves_the_ledge() {
    for depth in 2..=9 {
        for run in ["500 right", "300 right run"] {
            let shots = film(&cliff(depth, ""), STANDARD_VIEW, run);
            let leaves = shots.iter().position(|shot| !shot.grounded).unwrap();
            assert!(shots[leaves - 15..].iter().all(|shot| shot.shows_floor(21.0 + depth as f64)), "{depth} {run}");
        }
    }
}

#[test]
fn a_hero_who_stops_at_a_gap_is_shown_its_bottom() {
    let shots = film(&cliff(8, &format!("....{}", "#".repeat(40))), STANDARD_VIEW, "338 right, 90, 60 left, 60");
    assert!(!shots[337].shows_floor(29.0) && shots[427].shows_floor(29.0) && shots[427].hero.bottom() == 21.0);
    assert!((shots[547].view.y - shots[0].view.y).abs() < 1e-9);
}

#[test]
fn a_long_fall_shows_its_end_as_soon_as_that_fits_and_does_not_bounce() {
    let shots = film(&cliff(40, ""), STANDARD_VIEW, "365 right, 240");
    assert!(shots[604].grounded && shots[604].hero.bottom() == 61.0);
    assert!(shots.iter().filter(|shot| shot.has_room_for(61.0, 0.5)).all(|shot| shot.shows_floor(61.0)));
    assert!(shots.windows(2).all(|pair| pair[1].view.y >= pair[0].view.y - 1e-9));
    assert!(jerks(&shots).all(|jerk| jerk < 0.04));
}

#[test]
fn the_player_can_look_up_down_and_ahead() {
    for size in SIZES {
        for (key, way) in [("down", 1.0), ("up", -1.0)] {
            let shots = film(&plain(), size, &format!("90 {key}, 90"));
            assert!(is_steady(&shots[..15]), "a short crouch moves the view");
            assert!((shots[89].view.y - shots[0].view.y) * way >= 1.5, "{size:?} {key}");
            assert!(is_steady(&[shots[0], shots[179]]));
        }
    }
    let world = world(&plain());
    let mut camera = Camera::standard(&world);
    let before = camera.view();
    (0..40).for_each(|_| camera.tick(&world, true));
    assert!(camera.view().right() - world.hero().hitbox().right() > 18.0);
    (0..40).for_each(|_| camera.tick(&world, false));
    assert!((camera.view().x - before.x).abs() < 1e-9);
}

#[test]
fn the_view_from_a_place_is_that_of_a_hero_who_stands_there() {
    let (world, edge) = (world(&cliff(8, "")), Vec2::new(29.5, 21.0));
    let view = |facing, gaze| Camera::standard_view_from(&world, edge, facing, gaze);
    assert_eq!(view(Facing::Right, None), Rect::new(22.0, 18.5, 20.0, 11.5));
    assert_eq!(view(Facing::Left, None), Rect::new(17.0, 14.5, 20.0, 11.5));
    assert_eq!(view(Facing::Right, Some(Gaze::Ahead)).right(), 48.0);
}

#[test]
fn a_focus_keeps_its_place_in_view_and_changes_nothing_in_play() {
    let run = "90 right, 60, 50 jump, 200 right";
    for (x, y) in [(120.0, 30.0), (92.0, 23.0), (110.0, 37.0)] {
        let focus = format!("[[objects]]\nkind = 'focus'\nx = 103\ny = 24\nwidth = 8\nheight = 7\nshow = [{x}, {y}]");
        let (marked, unmarked) = (film(&(plain() + &focus), STANDARD_VIEW, run), film(&plain(), STANDARD_VIEW, run));
        let shows =
            |shot: &Shot| shot.view.contains(Vec2::new(x, y)) && shot.view.contains(Vec2::new(x + 1.0, y + 1.0));
        assert!(shows(&marked[149]) && !shows(&unmarked[149]), "{x} {y}");
        assert!(marked.iter().zip(&unmarked).all(|(a, b)| a.hero == b.hero));
        assert!(jerks(&marked).all(|jerk| jerk < 0.1), "{x} {y}");
    }
}

#[test]
fn the_view_stops_at_the_sides_and_the_bottom_of_the_level() {
    let level = format!("tiles = '''\nF\n#\n{}...@\n{}\n'''", ".\n".repeat(26), "#".repeat(60));
    for size in SIZES {
        let shots = film(&level, size, "60 left, 500 right run");
        assert!(shots[59].view.x.abs() < 1e-9 && (shots[559].view.right() - 60.0).abs() < 1e-9);
        assert!(shots.iter().all(|shot| shot.view.x > -1e-9 && shot.view.right() < 60.0 + 1e-9));
        assert!(shots.iter().all(|shot| (shot.view.bottom() - 30.0).abs() < 1e-9));
    }
}

#[test]
fn the_view_pans_to_an_arena_and_is_centred_on_a_narrow_one() {
    let arena = "[[objects]]\nkind = 'arena'\nx = 99\ny = 20\nwidth = 18\nheight = 14";
    let shots = film(&(plain() + arena), STANDARD_VIEW, "30 right, 60");
    assert!(shots[0].view.x < 95.0 && (shots[89].view.x - 98.0).abs() < 1e-9);
    assert!(jerks(&shots).all(|jerk| jerk < 0.04));
}

#[test]
fn a_scroller_carries_the_view_exactly() {
    let scroller = "[[objects]]\nkind = 'scroller'\nx = 95\ny = 22\nwidth = 100\nspeed = 3";
    let shots = film(&(plain() + scroller), STANDARD_VIEW, "240");
    // The hero is pushed along by its rear edge.
    assert!(shots[180..].iter().all(|shot| shot.is_scrolled && (shot.view.x - shot.hero.x).abs() < 1e-6));
}

#[test]
fn a_hero_on_a_ladder_sees_the_way_that_they_climb() {
    let ladder = "..L...F\n".to_owned() + &"..L\n".repeat(40);
    let level = format!("legend.L = 'ladder'\ntiles = '''\n{}{ladder}.@L\n#######\n'''", ".\n".repeat(10));
    let shots = film(&level, STANDARD_VIEW, "14 right, 10, 300 up, 100 down");
    assert!(shots[323].hero.y < 30.0);
    assert!(shots[..324].iter().all(|shot| shot.hero.y - shot.view.y > 4.0));
    assert!(shots[423].view.bottom() - shots[423].hero.bottom() > 4.0);
}

/// The films of a release's stored runs in one folder, by level. No redrawing of today's levels changes them.
fn campaign((release, folder): (&str, &str), size: Vec2) -> Vec<(String, Vec<Shot>)> {
    let frozen = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(release);
    let (pack, runs) = (Pack::load(&frozen.join("levels")).unwrap(), frozen.join(folder));
    let films = pack.levels.iter().map(|listing| {
        let run = Run::load(&runs.join(&listing.file).with_extension("run.toml"), &Rules::default()).unwrap();
        let start = run.start(pack.level(listing).unwrap().level);
        (listing.file.clone(), film_inputs(start, size, &Settings::default(), run.inputs.iter()))
    });
    films.collect()
}

#[test]
fn the_largest_view_stays_where_actors_are_awake_throughout_the_campaign() {
    assert!(campaign(("7d01540", "runs"), LARGEST_VIEW).len() >= 30);
}

/// For each flight, in how many ticks neither the floor left nor the one landed on showed, though one of them fitted.
fn blind_spells(shots: &[Shot]) -> Vec<usize> {
    let is_footing = |shot: &Shot| {
        shot.grounded || shot.is_cut || matches!(shot.state, HeroState::Climb | HeroState::Clamber | HeroState::Swim)
    };
    let footings = Vec::from_iter((0..shots.len()).filter(|&tick| is_footing(&shots[tick])));
    let flights = footings.windows(2).filter(|pair| pair[1] > pair[0] + 1 && !shots[pair[1]].is_cut);
    let spell = |pair: &[usize]| {
        let floors = [pair[0], pair[1]].map(|tick| shots[tick].hero.bottom());
        let is_blind = |shot: &&Shot| {
            // Nothing says, on the way up, where a flight will end.
            let known = if shot.velocity.y < 0.0 { &floors[..1] } else { &floors };
            known.iter().any(|&y| shot.has_room_for(y, 1.0)) && !floors.iter().any(|&y| shot.shows_floor(y))
        };
        shots[pair[0] + 1..pair[1]].iter().filter(is_blind).count()
    };
    flights.map(spell).collect()
}

/// A hero who changes course in the air can get ahead of a view that does not jerk, but seldom and not for long.
#[test]
fn throughout_the_campaign_a_flight_shows_a_floor_that_fits_and_the_view_is_calm() {
    let (mut spells, mut changes) = (Vec::new(), Vec::new());
    let folders = [("7d01540", "runs"), ("66fa0e0", "runs/hold")];
    for (level, shots) in folders.into_iter().flat_map(|folder| campaign(folder, STANDARD_VIEW)) {
        spells.extend(blind_spells(&shots));
        changes.extend(jerks(&shots));
        assert!(spells.iter().all(|&ticks| ticks <= 20), "{level}");
    }
    let blind = spells.iter().filter(|&&ticks| ticks > 0).count();
    let jerky = changes.iter().filter(|&&jerk| jerk > 0.11).count();
    println!("{blind} of {} flights are blind, and {jerky} of {} ticks jerk", spells.len(), changes.len());
    assert!(blind * 100 < spells.len() && jerky * 2000 < changes.len());
}
