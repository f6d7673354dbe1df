//! Puts the colours that are sent most often into the terminal's palette.
//!
//! Spelt out, a colour takes up to 19 bytes. One of the palette's first sixteen takes 5, and one with two digits 10.
//! Changing an entry also changes the cells that were painted with it, so those must then be painted again.

use std::ops::Range;

use super::grid::Grid;
use super::packed_cell::{Ink, InkKind, PackedCell};

/// The entries that are borrowed, each range with the bytes that one of them saves over the next choice.
/// Those in between are left alone, since colour schemes set them by script.
const SHELVES: [(Range<u8>, u32); 2] = [(0..16, 5), (32..100, 7)];
const FRAMES_PER_REVIEW: u32 = 16;
/// The share of its uses that a colour forgets at each review.
const FORGETTING: u32 = 8;
/// Any more colours wait until some have gone out of use.
const MOST_COUNTED: usize = 160;

// Rough costs, in bytes. An entry goes on paying for longer than uses are remembered, so its definition counts for half.
const DEFINITION: u32 = 12;
const REPAINTED_CELL: u32 = 4;

/// The numbers of the entries that are borrowed.
pub fn borrowed_entries() -> impl Iterator<Item = u8> {
    SHELVES.into_iter().flat_map(|(entries, _)| entries)
}

/// The sequence that gives an entry of the palette a colour.
pub fn definition(entry: u8, [red, green, blue]: [u8; 3]) -> String {
    format!("\x1b]4;{entry};rgb:{red:02x}/{green:02x}/{blue:02x}\x1b\\")
}

struct Swatch {
    ink: Ink,
    /// How often it has been sent lately.
    uses: u32,
    /// Its entry on each shelf.
    entries: [Option<u8>; SHELVES.len()],
}

#[derive(Default)]
pub struct Swatches {
    /// The most used come first.
    all: Vec<Swatch>,
    frames: u32,
}

impl Swatches {
    /// The shortest name for `ink`, which counts as a use if it `is_new` to the pen. Bold makes the first entries
    /// brighter in some terminals, so they are only for what `is_plain`.
    pub fn name(&mut self, ink: Ink, is_plain: bool, is_new: bool) -> Ink {
        if let Some(swatch) = self.all.iter_mut().find(|swatch| swatch.ink == ink) {
            swatch.uses += u32::from(is_new);
            let [first, second] = swatch.entries;
            return first.filter(|_| is_plain).or(second).map_or(ink, Ink::numbered);
        }
        if self.all.len() < MOST_COUNTED && matches!(ink.kind(), InkKind::Rgb(_)) {
            self.all.push(Swatch { ink, uses: 1, entries: Default::default() });
        }
        ink
    }

    /// Counts a frame, and now and then gives entries to the colours that have earned them. It returns the sequences
    /// that do so, and forgets the cells of `shown` that they spoil.
    pub fn review(&mut self, shown: &mut Grid) -> String {
        self.frames = (self.frames + 1) % FRAMES_PER_REVIEW;
        if self.frames != 0 {
            return String::new();
        }
        self.all.sort_by_key(|swatch| std::cmp::Reverse(swatch.uses));
        let mut definitions = String::new();
        for shelf in 0..SHELVES.len() {
            while let Some(definition) = self.promote(shelf, shown) {
                definitions += &definition;
            }
        }
        self.all.iter_mut().for_each(|swatch| swatch.uses -= swatch.uses.div_ceil(FORGETTING));
        self.all.retain(|swatch| swatch.uses > 0 || swatch.entries.iter().any(Option::is_some));
        definitions
    }

    /// Gives an entry on a shelf to the most used colour that has none as good, if that pays.
    fn promote(&mut self, shelf: usize, shown: &mut Grid) -> Option<String> {
        let (mut entries, saving) = SHELVES[shelf].clone();
        let heir = self.all.iter().position(|swatch| swatch.entries[..=shelf].iter().all(Option::is_none))?;
        let (ink, uses) = (self.all[heir].ink, self.all[heir].uses);
        let InkKind::Rgb(rgb) = ink.kind() else { return None };
        let spare_bytes = |lost_uses: u32| (uses.saturating_sub(lost_uses) * saving).checked_sub(DEFINITION);
        spare_bytes(0)?;

        let taken = self.all.iter().filter(|swatch| swatch.entries[shelf].is_some()).count();
        let entry = entries.nth(taken).or_else(|| {
            let holders = self.all.iter_mut().rev().filter(|swatch| swatch.entries[shelf].is_some());
            let mut weak = holders.map_while(|holder| Some((spare_bytes(holder.uses * 3 / 2)?, holder)));
            let (_, holder) = weak.find(|(spare, holder)| cells_in(holder.ink, shown) * REPAINTED_CELL <= *spare)?;
            forget_cells_in(holder.ink, shown);
            holder.entries[shelf].take()
        })?;
        self.all[heir].entries[shelf] = Some(entry);
        Some(definition(entry, rgb))
    }
}

fn cells_in(ink: Ink, grid: &Grid) -> u32 {
    grid.cells().iter().map(|packed_cell| u32::from((packed_cell.fg == ink) | (packed_cell.bg == ink))).sum()
}

fn forget_cells_in(ink: Ink, grid: &mut Grid) {
    for y in 0..grid.height {
        grid.change_row(y, |_, packed_cell| {
            if packed_cell.fg == ink || packed_cell.bg == ink { PackedCell::UNKNOWN } else { packed_cell }
        });
    }
}
