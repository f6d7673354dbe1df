//! Works out from two frames how the picture has moved, so that the terminal can move it too.
//!
//! These are guesses, made on digests. Whatever they get wrong is painted afterwards.

use std::ops::Range;

use super::grid::Grid;

/// The furthest a row is looked for sideways. Skipped frames make for long moves.
const MAX_SHIFT: isize = 40;
const MAX_SCROLL: isize = 12;
/// How many speeds a frame can have: still, the level's, and those of two backdrops.
const MAX_LAYERS: usize = 4;
/// How many rows are searched for a frame's speeds.
const SEARCHES: usize = 5;
/// Fewer wrong cells than this in a row are not worth a search.
const FEW: usize = 4;

// Rough costs, in bytes.
const LONE_CELL: u32 = 9;
const NEXT_CELL: u32 = 2;
/// One that a shift uncovers at the side of the screen, under another such.
const CELL_AT_MARGIN: u32 = 3;
const EDIT: u32 = 10;
const EDIT_AT_MARGIN: u32 = 4;

/// How many cells of `wanted` differ from those `shift` to their right in `shown`.
fn differences(wanted: &[u16], shown: &[u16], shift: isize) -> usize {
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
    shifts: Vec<isize>,
    /// For each row, its differences under the shift that suits it best.
    leftovers: Vec<usize>,
}

impl Layers {
    /// Searches the rows that the shifts found so far explain worst.
    pub fn find(wanted: &Grid, shown: &Grid) -> Self {
        let under = |shift, y| differences(wanted.digests(y), shown.digests(y), shift);
        let mut shifts = vec![0];
        let mut leftovers: Vec<usize> = (0..wanted.height).map(|y| under(0, y)).collect();
        let mut searched = Vec::new();
        while searched.len() < SEARCHES && shifts.len() < MAX_LAYERS {
            let worst = (0..wanted.height)
                .filter(|y| leftovers[*y] >= FEW && !searched.contains(y))
                .max_by_key(|&y| leftovers[y]);
            let Some(y) = worst else { break };
            searched.push(y);
            let (shift, count) = best_shift(wanted.digests(y), shown.digests(y), MAX_SHIFT);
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

    /// Whether nothing seems to have changed.
    pub fn is_still(&self) -> bool {
        self.shifts.len() == 1 && self.leftovers.iter().all(|&leftover| leftover == 0)
    }

    /// Rows that have moved up (or down, if negative) together, and by how many lines.
    pub fn find_scroll(&self, wanted: &Grid, shown: &Grid) -> Option<(Range<usize>, isize)> {
        let mut worst: Vec<usize> = (0..wanted.height).filter(|&y| self.leftovers[y] > wanted.width / 8).collect();
        // Fewer are a few figures that have moved, and the search is costly.
        if worst.len() < (wanted.height / 5).max(2) {
            return None;
        }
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

    /// The deletions (positive) and insertions that best turn `shown` into `wanted`, each after
    /// its column, from left to right.
    ///
    /// Each stretch of the row follows one layer, so the hero can stay put while the ground moves.
    /// This is the Viterbi algorithm: for each layer, keep the cheapest way to arrive on it.
    pub fn edits(&self, wanted: &[u16], shown: &[u16]) -> Vec<(usize, isize)> {
        let shifts = &self.shifts;
        let if_left_alone = differences(wanted, shown, 0);
        if shifts.len() == 1 || if_left_alone < 2 {
            return Vec::new();
        }
        // Most rows have moved whole, and need no search.
        let explains_all = |shift: &&isize| differences(wanted, shown, **shift) == shift.unsigned_abs();
        if let Some(&shift) =
            shifts.iter().find(explains_all).filter(|shift| if_left_alone > FEW * shift.unsigned_abs())
        {
            return vec![(0, shift)];
        }
        let wrong = self.wrong_layers(wanted, shown);
        let switch = |from: usize, to: usize, base: u32| match shifts[to] - shifts[from] {
            0 => 0,
            1.. => base,
            inserted => base + LONE_CELL + NEXT_CELL * (inserted.unsigned_abs() as u32 - 1),
        };
        let layers = 0..shifts.len();
        let mut costs = [0; MAX_LAYERS];
        for layer in layers.clone().filter(|&layer| shifts[layer] != 0) {
            // What an insertion at the margin uncovers is already counted in `wrong`.
            costs[layer] = EDIT_AT_MARGIN;
        }
        let mut trail: Vec<(usize, [u8; MAX_LAYERS])> = Vec::with_capacity(wrong.len());
        let all_wrong = (1 << shifts.len()) - 1;
        for (x, &mask) in wrong.iter().enumerate() {
            if mask == 0 || mask == all_wrong {
                continue;
            }
            let continues = x > 0 && wanted[x] == wanted[x - 1];
            let (before, mut came_from) = (costs, [0; MAX_LAYERS]);
            let leader = layers.clone().min_by_key(|&it| before[it]).unwrap_or(0);
            for layer in layers.clone() {
                let switched = before[leader] + switch(leader, layer, EDIT);
                let from = if switched < before[layer] { leader } else { layer };
                came_from[layer] = from as u8;
                costs[layer] = switched.min(before[layer]);
                if mask >> layer & 1 == 1 {
                    let in_run = continues && wrong[x - 1] >> layer & 1 == 1;
                    costs[layer] += match x.checked_add_signed(shifts[layer]) {
                        _ if in_run => NEXT_CELL,
                        Some(source) if source < wanted.len() => LONE_CELL,
                        _ => CELL_AT_MARGIN,
                    };
                }
            }
            trail.push((x, came_from));
        }
        let mut layer = layers.min_by_key(|&it| costs[it]).unwrap_or(0);
        let mut edits = Vec::new();
        for (x, came_from) in trail.into_iter().rev() {
            let from = usize::from(came_from[layer]);
            let cells = shifts[layer] - shifts[from];
            if cells != 0 {
                // Blanks go in just before the stretch that they push into place.
                edits.push((x.saturating_add_signed(cells.min(0)), cells));
            }
            layer = from;
        }
        if shifts[layer] != 0 {
            edits.push((0, shifts[layer]));
        }
        edits.reverse();
        edits
    }

    /// For each cell, one bit for each layer under which it would be wrong.
    fn wrong_layers(&self, wanted: &[u16], shown: &[u16]) -> Vec<u8> {
        let mut wrong = vec![(1 << self.shifts.len()) - 1; wanted.len()];
        for (layer, &shift) in self.shifts.iter().enumerate() {
            let distance = shift.unsigned_abs().min(wanted.len());
            let (to, from) = if shift < 0 { (distance, 0) } else { (0, distance) };
            let pairs = wanted[to..].iter().zip(&shown[from..]);
            for (mask, (a, b)) in wrong[to..].iter_mut().zip(pairs) {
                *mask ^= u8::from(a == b) << layer;
            }
        }
        wrong
    }
}
