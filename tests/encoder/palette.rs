//! With the terminal's palette borrowed, the screen must still equal the buffer.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::layout::Size;
use ratatui::style::{Color, Style};

use super::encoder::borrowed_entries;
use super::{Dialect, Encoder, Rig, paint_ground};

const SIZE: Size = Size::new(24, 10);
const RESET_ALL: &[u8] = b"\x1b]104\x1b\\";

fn borrowing() -> Rig {
    Rig { encoder: Encoder::new(SIZE, Dialect::Xterm).borrowing_palette(RESET_ALL.into()), ..Rig::new(SIZE) }
}

fn colors(first: u8, count: u8) -> Vec<Color> {
    (0..count).map(|index| Color::Rgb(200, 100 + first, 100 + index)).collect()
}

/// Scrolls over ground of these colours, and gives each frame's bytes.
fn scroll(rig: &mut Rig, colors: &[Color], frames: i32) -> Vec<Vec<u8>> {
    (0..frames).map(|left| rig.show(|buffer| paint_ground(buffer, buffer.area, (left, 0), colors))).collect()
}

fn changed_entries(rig: &Rig) -> Vec<u8> {
    (0..=u8::MAX).filter(|&entry| rig.emulator.colors()[usize::from(entry)].is_some()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 12,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The colours of one scene stay on the screen while those of the next compete for their entries.
    #[test]
    fn the_screen_equals_the_buffer_as_colours_come_and_go(scenes in prop::collection::vec((1..60u8, 20..200), 2..6)) {
        let mut rig = borrowing();
        let mut leftovers = Vec::new();
        for (first, (count, frames)) in (0..).zip(scenes) {
            let colors = colors(first, count);
            for left in 0..frames {
                rig.show(|buffer| {
                    paint_ground(buffer, buffer.area, (left, 0), &colors);
                    buffer.content.iter_mut().zip(&leftovers).for_each(|(cell, &color)| _ = cell.set_bg(color));
                });
            }
            leftovers.splice(..0, colors);
        }
        prop_assert!(changed_entries(&rig).iter().all(|&entry| borrowed_entries().any(|it| it == entry)));
    }
}

#[test]
fn the_colours_of_each_new_scene_earn_short_names() {
    let mut rig = borrowing();
    for first in 0..8 {
        let last = scroll(&mut rig, &colors(first, 12), 300).pop().unwrap();
        assert!(!String::from_utf8(last).unwrap().contains("8;"), "in scene {first}");
    }
}

#[test]
fn bold_text_never_takes_an_entry_that_bold_would_brighten() {
    let (mut rig, colors) = (borrowing(), colors(0, 4));
    scroll(&mut rig, &colors, 100);
    rig.show(|buffer| buffer.set_string(0, 0, "a", Style::new().fg(colors[0]).bg(colors[1]).bold()));
    let cell = &rig.emulator.grid()[super::Line(0)][super::Column(0)];
    assert!(!matches!(cell.fg, super::Shown::Named(_)), "{:?}", cell.fg);
}

#[test]
fn the_palette_is_given_back_when_a_frame_needs_the_terminals_own_colours() {
    let mut rig = borrowing();
    scroll(&mut rig, &colors(0, 8), 100);
    assert!(!changed_entries(&rig).is_empty());
    scroll(&mut rig, &[colors(0, 8), vec![Color::Red, Color::Indexed(32)]].concat(), 100);
    assert!(changed_entries(&rig).is_empty());
}
