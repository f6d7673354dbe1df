//! Chooses where to delete and insert cells in a row, so that each stretch of it follows the layer that it shows.
//!
//! The hero can then stay put while the ground moves. This is the Viterbi algorithm: going along the row, keep the
//! cheapest way to arrive on each layer.

use super::buffer_pool::{BufferPool, Pooled};
use super::motion::{FEW, LONE_CELL, MAX_LAYERS, differences};

// Rough costs, in bytes.
const NEXT_CELL: u32 = 2;
/// A cell that a shift uncovers at the side of the screen. It is cheap, since the row above has one too.
const CELL_AT_MARGIN: u32 = 3;
const EDIT: u32 = 10;
const EDIT_AT_MARGIN: u32 = 4;

/// A column, and how many cells to delete there, or to insert if that is negative.
pub type Edit = (usize, isize);

#[derive(Default)]
pub struct ShiftPlanner {
    /// For each cell, one bit for each layer under which it would be wrong.
    wrong: Vec<u8>,
    /// For each cell at which layers differ, its column and the layer before it on the cheapest way to each.
    backpointers: Vec<(usize, [u8; MAX_LAYERS])>,
    edits: Vec<Edit>,
}

impl ShiftPlanner {
    pub fn lend() -> Pooled<Self> {
        static POOL: BufferPool<ShiftPlanner> = BufferPool::empty();
        POOL.lend()
    }

    /// The edits that best turn `shown` into `wanted`, from left to right, given each layer's shift.
    pub fn edits(&mut self, shifts: &[isize], wanted: &[u16], shown: &[u16]) -> &[Edit] {
        self.edits.clear();
        let if_left_alone = if shifts.len() == 1 { 0 } else { differences(wanted, shown, 0) };
        if if_left_alone < 2 {
            return &self.edits;
        }
        // Most rows have moved whole, and need no search.
        let explains_all = |shift: &&isize| differences(wanted, shown, **shift) == shift.unsigned_abs();
        match shifts[1..].iter().find(explains_all).filter(|shift| if_left_alone > FEW * shift.unsigned_abs()) {
            Some(&shift) => self.edits.push((0, shift)),
            None => {
                self.mark_wrong(shifts, wanted, shown);
                let last_layer = self.search(shifts, wanted);
                self.backtrack(shifts, last_layer);
            }
        }
        &self.edits
    }

    fn mark_wrong(&mut self, shifts: &[isize], wanted: &[u16], shown: &[u16]) {
        self.wrong.clear();
        self.wrong.resize(wanted.len(), (1 << shifts.len()) - 1);
        for (layer, &shift) in shifts.iter().enumerate() {
            let distance = shift.unsigned_abs().min(wanted.len());
            let (to, from) = if shift < 0 { (distance, 0) } else { (0, distance) };
            let pairs = wanted[to..].iter().zip(&shown[from..]);
            for (mask, (a, b)) in self.wrong[to..].iter_mut().zip(pairs) {
                *mask ^= u8::from(a == b) << layer;
            }
        }
    }

    /// Fills `backpointers`, and returns the layer that the cheapest way ends on.
    fn search(&mut self, shifts: &[isize], wanted: &[u16]) -> usize {
        let Self { wrong, backpointers, .. } = self;
        let layers = 0..shifts.len();
        let switch = |from: usize, to: usize| match shifts[to] - shifts[from] {
            0 => 0,
            1.. => EDIT,
            inserted => EDIT + LONE_CELL + NEXT_CELL * (inserted.unsigned_abs() as u32 - 1),
        };
        // What an insertion at the margin uncovers is already counted as wrong.
        let mut costs = [EDIT_AT_MARGIN; MAX_LAYERS];
        costs[0] = 0;
        backpointers.clear();
        let all_wrong = (1 << shifts.len()) - 1;
        for (x, &mask) in wrong.iter().enumerate().filter(|&(_, &mask)| mask != 0 && mask != all_wrong) {
            let run = if x > 0 && wanted[x] == wanted[x - 1] { wrong[x - 1] } else { 0 };
            let (before, mut came_from) = (costs, [0; MAX_LAYERS]);
            let leader = layers.clone().min_by_key(|&it| before[it]).unwrap_or(0);
            for layer in layers.clone() {
                let switched = before[leader] + switch(leader, layer);
                came_from[layer] = if switched < before[layer] { leader } else { layer } as u8;
                let painting = match x.checked_add_signed(shifts[layer]) {
                    _ if mask >> layer & 1 == 0 => 0,
                    _ if run >> layer & 1 == 1 => NEXT_CELL,
                    Some(source) if source < wanted.len() => LONE_CELL,
                    _ => CELL_AT_MARGIN,
                };
                costs[layer] = switched.min(before[layer]) + painting;
            }
            backpointers.push((x, came_from));
        }
        layers.min_by_key(|&it| costs[it]).unwrap_or(0)
    }

    fn backtrack(&mut self, shifts: &[isize], mut layer: usize) {
        for &(x, came_from) in self.backpointers.iter().rev() {
            let from = usize::from(came_from[layer]);
            let cells = shifts[layer] - shifts[from];
            if cells != 0 {
                // Blanks go in just before the stretch that they push into place.
                self.edits.push((x.saturating_add_signed(cells.min(0)), cells));
            }
            layer = from;
        }
        if shifts[layer] != 0 {
            self.edits.push((0, shifts[layer]));
        }
        self.edits.reverse();
    }
}
