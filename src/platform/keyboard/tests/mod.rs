//! Keys as terminals really send them, and the buttons that must come out.

mod hero;
mod layouts;
mod move_table;
mod moves;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::sim::{Footing, Input};

const X11: RepeatRate = rate(660, 40);
const GNOME: RepeatRate = rate(500, 30);
const MACOS: RepeatRate = rate(450, 85);

const fn rate(delay_ms: u16, interval_ms: u16) -> RepeatRate {
    RepeatRate { delay_ms, interval_ms }
}

fn event(key: char, kind: KeyEventKind) -> KeyEvent {
    KeyEvent::new_with_kind(KeyCode::Char(key), KeyModifiers::NONE, kind)
}

fn open_ground() -> Footing {
    Footing { grounded: true, ledge_left: f64::INFINITY, ledge_right: f64::INFINITY, ..Footing::default() }
}

/// Takes ticks of events such as `"+d -d"` and gives each tick's buttons.
fn with_releases(ticks: &[&str]) -> Vec<Input> {
    let mut keys = HeldKeys::new(KeyMode::Release, RepeatRate::default());
    let tick = |events: &&str| {
        for word in events.split_whitespace() {
            let kind = match &word[..1] {
                "+" => KeyEventKind::Press,
                "=" => KeyEventKind::Repeat,
                _ => KeyEventKind::Release,
            };
            keys.key(&event(word[1..].parse().unwrap(), kind), &Bindings::default());
        }
        keys.tick(&open_ground())
    };
    ticks.iter().map(tick).collect()
}

const NONE: Input = Input::empty();
const UP_AND_JUMP: Input = Input::UP.union(Input::JUMP);

#[test]
fn a_press_and_release_inside_one_tick_counts() {
    assert_eq!(with_releases(&["+w -w", "+j -j", "+i -i", ""]), [UP_AND_JUMP, Input::DASH, Input::UP, NONE]);
}

#[test]
fn a_release_and_press_inside_one_tick_shows_a_gap() {
    let expected = [UP_AND_JUMP, NONE, UP_AND_JUMP, NONE];
    assert_eq!(with_releases(&["+w", "-w +w", "", "-w"]), expected);
    assert_eq!(with_releases(&["+w -w", "+w -w", "", ""]), expected);
}

#[test]
fn the_newer_direction_wins_until_it_is_let_go() {
    assert_eq!(
        with_releases(&["+d", "+a", "=d", "-a", "-D"]),
        [Input::RIGHT, Input::LEFT, Input::LEFT, Input::RIGHT, NONE]
    );
}

#[test]
fn two_keys_hold_one_action() {
    let expected = [Input::FIRE, Input::FIRE, Input::FIRE, NONE];
    assert_eq!(with_releases(&["+f", "+z", "-f", "-z"]), expected);
}

#[test]
fn repeats_sent_as_presses_do_not_jump_again() {
    assert_eq!(with_releases(&["+w", "+w", "+w"]), [UP_AND_JUMP; 3]);
}

#[test]
fn losing_focus_lets_go_in_every_mode() {
    for mode in [KeyMode::Release, KeyMode::Hold, KeyMode::Latch] {
        let mut keys = HeldKeys::new(mode, X11);
        keys.key(&event('d', KeyEventKind::Press), &Bindings::default());
        assert_eq!(keys.tick(&open_ground()), Input::RIGHT);
        keys.release_all();
        assert_eq!(keys.tick(&open_ground()), NONE);
    }
}

/// When, in milliseconds, a key held from `from` to `to` arrives.
fn held(key: char, from: u32, to: u32, rate: RepeatRate) -> Vec<(u32, char)> {
    let repeats = (from + u32::from(rate.delay_ms)..to).step_by(rate.interval_ms.into());
    let times = std::iter::once(from).chain(repeats);
    times.map(|time| (time, key)).collect()
}

/// The buttons of each tick, for a hero on open ground.
struct Played {
    inputs: Vec<Input>,
    keys: HeldKeys,
}

/// A jump lasts this many ticks, and rises for half of them.
const FLIGHT: u32 = 50;

/// Five seconds.
const TICKS: u32 = 300;

/// Held keys, and the keys that are still to arrive.
struct Script<'a> {
    keys: HeldKeys,
    bindings: Bindings,
    arrivals: &'a [(u32, char)],
}

impl<'a> Script<'a> {
    fn new(mode: KeyMode, known: RepeatRate, arrivals: &'a [(u32, char)]) -> Self {
        Self { keys: HeldKeys::new(mode, known), bindings: Bindings::default(), arrivals }
    }

    fn input(&mut self, tick: u32, footing: &Footing) -> Input {
        let due = self.arrivals.partition_point(|(time, _)| time * 60 <= tick * 1000);
        for &(_, key) in self.arrivals.split_off(..due).unwrap() {
            self.keys.key(&event(key, KeyEventKind::Press), &self.bindings);
        }
        self.keys.tick(footing)
    }
}

fn play(mode: KeyMode, known: RepeatRate, arrivals: &[(u32, char)]) -> Played {
    let mut script = Script::new(mode, known, arrivals);
    let mut inputs: Vec<Input> = Vec::new();
    let mut flight = 0;
    for tick in 0..TICKS {
        let input =
            script.input(tick, &Footing { grounded: flight == 0, rising: flight > FLIGHT / 2, ..open_ground() });
        let pressed = input - inputs.last().copied().unwrap_or_default();
        flight = match flight {
            0 if pressed.contains(Input::JUMP) => FLIGHT,
            _ => flight.saturating_sub(1),
        };
        inputs.push(input);
    }
    Played { inputs, keys: script.keys }
}

impl Played {
    /// From when to when, in milliseconds, `button` was down.
    fn spans(&self, button: Input) -> Vec<(u32, u32)> {
        let mut spans = Vec::new();
        let mut tick = 0;
        for run in self.inputs.chunk_by(|a, b| *a & button == *b & button) {
            let end = tick + run.len() as u32;
            if run[0].contains(button) {
                spans.push((tick * 1000 / 60, end * 1000 / 60));
            }
            tick = end;
        }
        spans
    }
}

fn delayed(mut arrivals: Vec<(u32, char)>, jitter: &[u32]) -> Vec<(u32, char)> {
    let mut latest = 0;
    for ((time, _), late) in arrivals.iter_mut().zip(jitter.iter().cycle()) {
        latest = latest.max(*time + late);
        *time = latest;
    }
    arrivals
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_held_direction_never_stalls_and_stops_soon(
        rate in prop::sample::select(vec![X11, GNOME, MACOS]),
        learnt: bool,
        release in 1200..3000u32,
        jitter in prop::collection::vec(0..40u32, 50),
    ) {
        let arrivals = delayed(held('d', 0, release, rate), &jitter);
        let known = if learnt { rate } else { RepeatRate::default() };
        let played = play(KeyMode::Hold, known, &arrivals);
        let spans = played.spans(Input::RIGHT);
        prop_assert_eq!(spans.len(), 1);
        prop_assert!(spans[0].0 <= arrivals[0].0 + 17);
        prop_assert!(spans[0].1 <= arrivals[arrivals.len() - 1].0 + 150);
        let measured = played.keys.rate();
        prop_assert!(measured.delay_ms.abs_diff(rate.delay_ms) < 60, "{measured:?}");
        prop_assert!(measured.interval_ms.abs_diff(rate.interval_ms) < 12, "{measured:?}");
    }

    #[test]
    fn holding_jump_or_run_acts_once(
        rate in prop::sample::select(vec![X11, GNOME, MACOS]),
        jitter in prop::collection::vec(0..30u32, 50),
    ) {
        let hold = |key| play(KeyMode::Hold, rate, &delayed(held(key, 0, 3000, rate), &jitter));
        prop_assert_eq!(hold('w').spans(Input::JUMP).len(), 1);
        let running = hold('x').spans(Input::RUN);
        prop_assert!(matches!(running[..], [(_, 5000)]), "{running:?}");
    }
}

#[test]
fn a_learnt_delay_shortens_a_tap() {
    let tap = |known| play(KeyMode::Hold, known, &[(0, 'd')]).spans(Input::RIGHT);
    assert_eq!(tap(RepeatRate::default()), [(0, 716)]);
    assert_eq!(tap(MACOS), [(0, 500)]);
}

#[test]
fn tapping_teaches_nothing() {
    let taps = [0, 300, 430, 555, 690, 820, 945, 1075].map(|time| (time, 'd'));
    let played = play(KeyMode::Hold, RepeatRate::default(), &taps);
    assert_eq!(played.keys.rate(), RepeatRate::default());
}

#[test]
fn a_tap_and_then_a_hold_does_not_stall() {
    let arrivals = [vec![(0, 'd')], held('d', 250, 2000, X11)].concat();
    assert_eq!(play(KeyMode::Hold, X11, &arrivals).spans(Input::RIGHT).len(), 1);
}

#[test]
fn a_jump_keeps_the_direction_until_landing() {
    // As xterm sent them, with D down throughout.
    let mut arrivals = Vec::from([0, 658, 716, 756, 787, 843, 877].map(|time| (time, 'd')));
    arrivals.push((917, ' '));
    let played = play(KeyMode::Hold, X11, &arrivals);
    assert_eq!(played.spans(Input::JUMP), [(933, 1783)]);
    assert_eq!(played.spans(Input::RIGHT), [(0, 1783)]);
}

#[test]
fn a_quickly_chained_jump_goes_the_same_way_and_a_late_one_goes_up() {
    let second = |time| {
        let played = play(KeyMode::Hold, X11, &[(0, 'd'), (100, ' '), (time, ' ')]);
        played.spans(Input::RIGHT)
    };
    assert_eq!(second(1100), [(0, 950), (1100, 1950)]);
    assert_eq!(second(1500), [(0, 950)]);
}

#[test]
fn down_or_the_opposite_key_stops_a_direction_at_once() {
    for mode in [KeyMode::Hold, KeyMode::Latch] {
        for key in ['s', 'a'] {
            let played = play(mode, X11, &[(0, 'd'), (100, ' '), (300, key)]);
            assert_eq!(played.spans(Input::RIGHT), [(0, 300)]);
        }
    }
}

#[test]
fn a_jump_after_stopping_does_not_drop_through() {
    let drops = |arrivals: &[(u32, char)]| {
        let inputs = play(KeyMode::Hold, X11, arrivals).inputs;
        inputs.iter().any(|i| i.contains(Input::DOWN | Input::JUMP))
    };
    assert!(!drops(&[(0, 'd'), (200, 's'), (400, ' ')]));
    assert!(drops(&[(200, 's'), (400, ' ')]));
    assert!(drops(&[(0, 'c')]));
}

#[test]
fn firing_leaves_time_to_press_the_direction_again() {
    let arrivals = [held('d', 0, 1000, GNOME), vec![(1000, 'f')]].concat();
    let played = play(KeyMode::Hold, GNOME, &arrivals);
    assert_eq!(played.spans(Input::FIRE), [(1000, 1016)]);
    assert_eq!(played.spans(Input::RIGHT), [(0, 1600)]);
}

#[test]
fn a_latched_direction_outlasts_jumps_and_silence() {
    let played = play(KeyMode::Latch, X11, &[(0, 'd'), (500, ' '), (2000, 'f')]);
    assert_eq!(played.spans(Input::RIGHT), [(0, 5000)]);
}
