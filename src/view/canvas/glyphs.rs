//! The block character for each mask.

use std::sync::OnceLock;

use ratatui::symbols::pixel::{OCTANTS, QUADRANTS, SEXTANTS};

use super::patch::{Mask, dot_masks};
use crate::view::grain::Grain;

pub fn table(grain: Grain) -> &'static [char; 256] {
    static TABLES: [OnceLock<[char; 256]>; Grain::ALL.len()] = [const { OnceLock::new() }; _];
    TABLES[grain as usize].get_or_init(|| std::array::from_fn(|mask| glyph(grain, mask as Mask)))
}

fn glyph(grain: Grain, mask: Mask) -> char {
    let bits = |grain| (0..).zip(dot_masks(grain)).map(|(bit, dot)| usize::from(mask & dot != 0) << bit).sum::<usize>();
    let is_made_of = |grain| dot_masks(grain).all(|dot| mask & dot == 0 || mask & dot == dot);
    match grain {
        Grain::Octants => OCTANTS[usize::from(mask)],
        // Lines and boxes are half a cell thick, which no sextant is.
        Grain::Sextants if !is_made_of(Grain::Quadrants) => SEXTANTS[bits(grain)],
        _ => QUADRANTS[bits(Grain::Quadrants)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_and_last_dots_of_each_grain_are_the_characters_that_unicode_names() {
        for (grain, first, last) in [
            (Grain::Halves, '\u{2580}', '\u{2584}'),
            (Grain::Quadrants, '\u{2598}', '\u{2597}'),
            (Grain::Sextants, '\u{1fb00}', '\u{1fb1e}'),
            (Grain::Octants, '\u{1cea8}', '\u{1cea0}'),
        ] {
            let glyphs: Vec<_> = dot_masks(grain).map(|dot| glyph(grain, dot)).collect();
            assert_eq!((glyphs[0], glyphs[glyphs.len() - 1]), (first, last));
        }
    }
}
