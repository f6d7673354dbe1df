//! The block character for each mask.

use std::sync::OnceLock;

use ratatui::symbols::pixel::{OCTANTS, QUADRANTS, SEXTANTS};

use super::block_cell::{Mask, dot_masks};
use crate::render::dot_grid::DotGrid;

/// Unicode keeps the characters for one corner of a cell apart from the other octants, and kitty 0.41 does not draw them.
/// In colour, the rest of the cell is drawn instead. Without, the dot is lost.
pub const LONE_CORNERS: [Mask; 4] = [0x01, 0x02, 0x40, 0x80];

pub fn table(dot_grid: DotGrid) -> &'static [char; 256] {
    static TABLES: [OnceLock<[char; 256]>; DotGrid::ALL.len()] = [const { OnceLock::new() }; _];
    TABLES[dot_grid as usize].get_or_init(|| std::array::from_fn(|mask| glyph(dot_grid, mask as Mask)))
}

fn glyph(dot_grid: DotGrid, mask: Mask) -> char {
    let bits =
        |dot_grid| (0..).zip(dot_masks(dot_grid)).map(|(bit, dot)| usize::from(mask & dot != 0) << bit).sum::<usize>();
    let is_made_of = |dot_grid| dot_masks(dot_grid).all(|dot| mask & dot == 0 || mask & dot == dot);
    match dot_grid {
        DotGrid::Octants if LONE_CORNERS.contains(&mask) => ' ',
        DotGrid::Octants => OCTANTS[usize::from(mask)],
        // Lines and boxes are half a cell thick, which no sextant is.
        DotGrid::Sextants if !is_made_of(DotGrid::Quadrants) => SEXTANTS[bits(dot_grid)],
        _ => QUADRANTS[bits(DotGrid::Quadrants)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_and_last_dots_of_the_coarser_grains_are_the_characters_that_unicode_names() {
        for (dot_grid, first, last) in [
            (DotGrid::Halves, '\u{2580}', '\u{2584}'),
            (DotGrid::Quadrants, '\u{2598}', '\u{2597}'),
            (DotGrid::Sextants, '\u{1fb00}', '\u{1fb1e}'),
        ] {
            let glyphs: Vec<_> = dot_masks(dot_grid).map(|dot| glyph(dot_grid, dot)).collect();
            assert_eq!((glyphs[0], glyphs[glyphs.len() - 1]), (first, last));
        }
    }

    #[test]
    fn no_octant_is_from_among_the_characters_that_kitty_lacks() {
        let glyphs = table(DotGrid::Octants);
        assert!(glyphs.iter().all(|glyph| !('\u{1cea0}'..='\u{1ceaf}').contains(glyph)));
        assert_eq!((glyphs[0x04], glyphs[0xfe]), ('\u{1cd00}', '\u{1cde5}'));
    }
}
