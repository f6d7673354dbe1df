//! Every move in every key mode, with all the moves switched on, at a quick person's pace and a slow one's.

use super::*;
use crate::game::level::LoadedLevel;
use crate::sim::{Entry, Hero, HeroState, Move, Rules, World};
use crate::support::Source;

const MODES: [KeyMode; 3] = [KeyMode::Release, KeyMode::Hold, KeyMode::Latch];
/// Milliseconds from one key to the next.
const PACES: [u32; 3] = [90, 150, 220];
const TAP_MS: u32 = 70;

const FIELD: &str = "
    ..............@..........................F
    ##########################################";

/// When each key goes down and up, in milliseconds.
type Fingers = Vec<(u32, u32, char)>;

/// One key after another. A capital is held to the end, a small letter or a space is tapped, `_` is a held space, and
/// `-` is a rest.
fn fingers(keys: &str, pace: u32) -> Fingers {
    let finger = |(from, key): (u32, char)| match key {
        '-' => None,
        '_' => Some((from, 5000, ' ')),
        _ => Some((from, if key.is_uppercase() { 5000 } else { from + TAP_MS }, key.to_ascii_lowercase())),
    };
    (100..).step_by(pace as usize).zip(keys.chars()).filter_map(finger).collect()
}

/// What a terminal sends for them. Only the latest key repeats.
fn events(fingers: &Fingers, mode: KeyMode) -> Vec<(u32, KeyEvent)> {
    let mut events = Vec::new();
    for (index, &(from, to, key)) in fingers.iter().enumerate() {
        let silenced = fingers.get(index + 1).map_or(to, |next| next.0.min(to));
        for (time, _) in held(key, from, silenced, X11) {
            let is_marked = time > from && mode == KeyMode::Release;
            events.push((time, event(key, if is_marked { KeyEventKind::Repeat } else { KeyEventKind::Press })));
        }
        events.extend((mode == KeyMode::Release).then(|| (to, event(key, KeyEventKind::Release))));
    }
    events.sort_by_key(|&(time, _)| time);
    events
}

/// The hero after each tick of two and a half seconds.
fn heroes(mode: KeyMode, tiles: &str, fingers: &Fingers) -> Vec<Hero> {
    let moves = "wall_jump = true\ndash = true\ndouble_jump = true\nglide = true\npound = true";
    let text = format!("tiles = '''{tiles}'''\n[moves]\n{moves}");
    let level = LoadedLevel::parse(Source::new("test", &text)).unwrap().level;
    let mut world = World::new(level, &Rules::default(), Entry::default());
    let (mut keys, bindings) = (HeldKeys::new(mode, X11), Bindings::default());
    let mut events = events(fingers, mode).into_iter().peekable();
    let step = |tick: u32| {
        while let Some((_, key)) = events.next_if(|(time, _)| time * 60 <= tick * 1000) {
            keys.key(&key, &bindings);
        }
        world.step(keys.tick(&world.footing()));
        *world.hero()
    };
    (0..150).map(step).collect()
}

/// Checks the keys for a terminal with releases, and those for one without, in each mode and at each pace.
#[track_caller]
fn check(tiles: &str, [with_releases, without]: [&str; 2], is_right: impl Fn(&[Hero]) -> bool) {
    for (mode, pace) in MODES.into_iter().flat_map(|mode| PACES.map(|pace| (mode, pace))) {
        let keys = if mode == KeyMode::Release { with_releases } else { without };
        assert!(is_right(&heroes(mode, tiles, &fingers(keys, pace))), "{keys:?} in {mode:?}, {pace} ms apart");
    }
}

fn pounds(heroes: &[Hero]) -> bool {
    heroes.iter().any(|hero| hero.state() == HeroState::Move(Move::Pound))
}

fn height(heroes: &[Hero]) -> f64 {
    heroes.iter().map(|hero| heroes[0].hitbox().y - hero.hitbox().y).fold(0.0, f64::max)
}

fn dash_aim(heroes: &[Hero]) -> Option<(i32, i32)> {
    let velocity = heroes.iter().find(|hero| hero.is_dashing())?.velocity();
    let sign = |speed: f64| speed.clamp(-1.0, 1.0) as i32;
    Some((sign(velocity.x), sign(velocity.y)))
}

#[test]
fn a_dash_goes_in_each_of_eight_directions_and_never_pounds() {
    for (keys, aim) in [
        (["_Dj", " dj"], (1, 0)),
        (["_Aj", " aj"], (-1, 0)),
        (["_Ij", " ij"], (0, -1)),
        (["_Sj", " sj"], (0, 1)),
        (["_IDj", " idj"], (1, -1)),
        (["_AIj", " aij"], (-1, -1)),
        (["_SDj", " sdj"], (1, 1)),
        (["_SAj", " saj"], (-1, 1)),
        (["D_S-j", "D sdj"], (1, 1)),
        (["_S-j", "D s-j"], (0, 1)),
        (["_I-j", "D sij"], (0, -1)),
    ] {
        check(FIELD, keys, |heroes| dash_aim(heroes) == Some(aim) && !pounds(heroes));
    }
}

#[test]
fn down_and_a_direction_pressed_together_aim_between_them_whichever_comes_first() {
    for (mode, [first, second]) in MODES.into_iter().flat_map(|mode| [(mode, ['a', 's']), (mode, ['s', 'a'])]) {
        let fingers = vec![(100, 900, ' '), (300, 900, first), (330, 900, second), (500, 570, 'j')];
        let heroes = heroes(mode, FIELD, &fingers);
        assert!(dash_aim(&heroes) == Some((-1, 1)) && !pounds(&heroes), "{first} first in {mode:?}");
    }
}

#[test]
fn aiming_down_with_the_dash_spent_does_not_pound() {
    check(FIELD, ["_DjSj", " djsj"], |heroes| !pounds(heroes));
}

#[test]
fn the_drop_key_pounds_and_with_releases_so_does_a_tap_of_down() {
    for keys in [["_c", " c"], ["_s", " sc"], ["D_-s", "D -c"], ["_Sc", "s c"], ["_Ijc", " ijc"]] {
        check(FIELD, keys, pounds);
    }
}

#[test]
fn the_brake_stops_a_jump_short_and_does_not_pound() {
    let landing = |heroes: &[Hero]| heroes.iter().skip(40).find(|hero| hero.grounded()).unwrap().hitbox().x;
    for mode in [KeyMode::Hold, KeyMode::Latch] {
        let [free, braked] = ["d ", "d s"].map(|keys| heroes(mode, FIELD, &fingers(keys, 200)));
        assert!(!pounds(&braked) && landing(&braked) < landing(&free) - 1.0, "{mode:?}");
        assert!(height(&braked) > 3.9);
    }
}

#[test]
fn a_second_press_jumps_again_and_a_third_glides() {
    for (mode, gap) in MODES.into_iter().flat_map(|mode| [(mode, 250), (mode, 400)]) {
        // Each jump is held until just before the next, as for its full height.
        let jumps = vec![(100, gap + 20, ' '), (gap + 100, 2 * gap + 20, ' '), (2 * gap + 100, 5000, ' ')];
        let heroes = heroes(mode, FIELD, &jumps);
        let gliding = heroes.iter().filter(|hero| hero.is_gliding()).count();
        assert!(height(&heroes) > 4.3 && gliding > 15, "{mode:?}, {gap} ms apart: {gliding} ticks of gliding");
    }
}

#[test]
fn a_jump_beside_a_wall_kicks_off_it() {
    let tiles = format!("\n{}........@#F\n###########", ".........#.\n".repeat(12));
    let kicks = |heroes: &[Hero]| heroes.iter().any(|hero| hero.velocity().x < -3.0 && hero.velocity().y < 0.0);
    check(&tiles, ["D - ", "D - "], kicks);
}

#[test]
fn down_in_the_air_still_catches_a_ladder() {
    let tiles = format!("\n{}@EEEEEEEEEEEEEEEEEEEF\n{}", ".EEEEEEEEEEEEEEEEEEE.\n".repeat(8), "#".repeat(21));
    check(&tiles, ["D_-S", "D -s"], |heroes| heroes.iter().any(Hero::is_climbing) && !pounds(heroes));
}
