//! Works out from two frames how the picture has moved, so that the terminal can move it too.
//!
//! These are guesses, made on digests. Whatever they get wrong is painted afterwards.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::buffer_pool::{BufferPool, Pooled};
use super::grid::Grid;

/// The furthest a row is looked for sideways. Skipped frames make for long moves.
const MAX_SHIFT: isize = 40;
const MAX_SCROLL: isize = 12;
/// How many speeds a frame can have: still, the level's, and those of two backdrops.
pub const MAX_LAYERS: usize = 4;
/// How many rows are searched for a frame's speeds.
const SEARCHES: usize = 5;
/// Fewer wrong cells than this in a row are not worth a search.
pub const FEW: usize = 4;

/// Roughly the bytes for a cell with no wrong one beside it.
pub const LONE_CELL: u32 = 9;

/// How many cells of `wanted` differ from those `shift` to their right in `shown`.
#[inline]
pub fn differences(wanted: &[u16], shown: &[u16], shift: isize) -> usize {
    let distance = shift.unsigned_abs().min(wanted.len());
    let (wanted, shown) = if shift < 0 { (&wanted[distance..], shown) } else { (wanted, &shown[distance..]) };
    let differing: u16 = wanted.iter().zip(shown).map(|(a, b)| u16::from(a != b)).sum();
    distance + usize::from(differing)
}

/// The shift that leaves the fewest differences, and their number.
fn best_shift(wanted: &[u16], shown: &[u16], limit: isize) -> (isize, usize) {
    let mut best = (0, differences(wanted, shown, 0));
    for distance in 1..=limit {
        // The cells that a shift uncovers count against it, so no longer one can win.
        if distance.unsigned_abs() >= best.1 {
            break;
        }
        for shift in [distance, -distance] {
            let count = differences(wanted, shown, shift);
            if count < best.1 {
                best = (shift, count);
            }
        }
    }
    best
}

/// The sideways speeds in a frame.
pub struct Layers {
    shifts: SmallVec<[isize; MAX_LAYERS]>,
    /// For each row, its differences under the shift that suits it best.
    leftovers: Pooled<Vec<usize>>,
}

impl Layers {
    /// Searches the rows that the shifts found so far explain worst.
    pub fn find(wanted: &Grid, shown: &Grid) -> Self {
        let under = |shift, y| differences(wanted.digests(y), shown.digests(y), shift);
        static LEFTOVERS: BufferPool<Vec<usize>> = BufferPool::empty();
        let mut leftovers = LEFTOVERS.lend_empty();
        leftovers.extend((0..wanted.height).map(|y| under(0, y)));
        let mut shifts: SmallVec<_> = smallvec![0];
        let mut searched = SmallVec::<[usize; SEARCHES]>::new();
        while searched.len() < SEARCHES && shifts.len() < MAX_LAYERS {
            let worst = (0..wanted.height)
                .filter(|y| leftovers[*y] >= FEW && !searched.contains(y))
                .max_by_key(|&y| leftovers[y]);
            let Some(y) = worst else { break };
            searched.push(y);
            // The other layers are never far from the first that is found to move.
            let reach = shifts.get(1).map_or(MAX_SHIFT, |first: &isize| MAX_SHIFT.min(4 * first.abs() + 2));
            let (shift, count) = best_shift(wanted.digests(y), shown.digests(y), reach);
            if count < leftovers[y] {
                shifts.push(shift);
                for (y, leftover) in leftovers.iter_mut().enumerate() {
                    if *leftover > 0 {
                        *leftover = under(shift, y).min(*leftover);
                    }
                }
            }
        }
        Self { shifts, leftovers }
    }

    /// How far left each layer has moved. The first is the one that stands still.
    pub fn shifts(&self) -> &[isize] {
        &self.shifts
    }

    /// Whether nothing seems to have changed.
    pub fn is_still(&self) -> bool {
        self.shifts.len() == 1 && self.leftovers.iter().all(|&leftover| leftover == 0)
    }

    /// Rows that have moved up (or down, if negative) together, and by how many lines.
    pub fn find_scroll(&self, wanted: &Grid, shown: &Grid) -> Option<(Range<usize>, isize)> {
        let worst = (0..wanted.height).filter(|&y| self.leftovers[y] > wanted.width / 8);
        // Fewer differences than this are only sprites that have moved, and not worth the search.
        if worst.clone().count() < (wanted.height / 4).max(2) {
            return None;
        }
        let mut worst = Vec::from_iter(worst);
        worst.sort_by_key(|&y| std::cmp::Reverse(self.leftovers[y]));
        let moves = worst.iter().take(3).filter_map(|&y| {
            let sources = (1..=MAX_SCROLL).flat_map(|lines| [lines, -lines]);
            let matches = sources.filter_map(|lines| {
                let source = y.checked_add_signed(lines).filter(|&it| it < shown.height)?;
                let reach = MAX_SHIFT.min(8 * lines.abs()).min(self.leftovers[y] as isize / 2);
                let (shift, count) = best_shift(wanted.digests(y), shown.digests(source), reach);
                Some((count, lines, shift))
            });
            matches.min_by_key(|&(count, ..)| count)
        });
        moves
            .map(|(_, lines, shift)| self.best_band(wanted, shown, lines, shift))
            .max_by_key(|(saved, ..)| *saved)
            .filter(|(saved, ..)| *saved > 2 * FEW as isize)
            .map(|(_, rows, lines)| (rows, lines))
    }

    /// The band of rows that gains most from a scroll, after the number of cells that it saves.
    fn best_band(&self, wanted: &Grid, shown: &Grid, lines: isize, shift: isize) -> (isize, Range<usize>, isize) {
        let distance = lines.unsigned_abs();
        let (above, below) = if lines < 0 { (distance, 0) } else { (0, distance) };
        // An uncovered row is painted whole, which is cheap where it is plain.
        let uncovering = |rows: Range<usize>| -> isize {
            let cost = |y| {
                let row = wanted.digests(y);
                let cells = differences(row, row, 1) + row.len() / LONE_CELL as usize;
                cells.saturating_sub(self.leftovers[y]) as isize
            };
            rows.map(cost).sum()
        };
        let mut best = (0, 0..0, lines);
        let (mut saved, mut first) = (isize::MIN, 0);
        for y in above..wanted.height - below {
            let fresh = -uncovering(y - above..y);
            if fresh > saved {
                (saved, first) = (fresh, y - above);
            }
            let (row, source) = (wanted.digests(y), shown.digests(y + below - above));
            let after = differences(row, source, shift).min(differences(row, source, 0));
            saved += self.leftovers[y] as isize - after as isize;
            let total = saved - uncovering(y + 1..y + 1 + below);
            if total > best.0 {
                best = (total, first..y + 1 + below, lines);
            }
        }
        best
    }
}
