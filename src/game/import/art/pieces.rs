//! Cuts what a map draws along the level's grid, into pieces of one tile.
//!
//! So whatever is larger than a tile, lies between tiles or is turned needs nothing more of the game.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::bitmap::{Animation, CLEAR, Rgba, over};
use super::stamp::{Stamp, TileArt};
use crate::game::import::shapes::clip;
use crate::sim::{GridSize, TilePos, Vec2};

const MOST_CUTS: usize = 16 << 20;
const MOST_PIXELS: usize = 64 << 20;
/// What is fainter than this adds nothing to a pixel.
const FAINTEST: u8 = 8;
/// Stamps that lie alike to within this share of a tile are cut alike.
const FINEST_STEP: f64 = 1.0 / 1024.0;

/// The work that one import has caused so far.
#[derive(Default)]
pub struct Budget {
    cuts: usize,
    pixels: usize,
}

impl Budget {
    pub fn paid(&mut self, drawn: Animation) -> Result<Animation> {
        self.pixels += drawn.area();
        ensure!(self.pixels <= MOST_PIXELS, "its art takes more than the limit of {MOST_PIXELS} pixels to draw");
        Ok(drawn)
    }
}

/// What one layer shows in one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Counted from the farthest.
    pub layer: u8,
    /// An index into [`Pieces::drawings`], or into a [`Cutter`]'s own.
    pub drawing: u32,
}

pub struct Pieces {
    /// No two are alike, and none is blank.
    pub drawings: Vec<Rc<Animation>>,
    /// The cells that are drawn in, each with its pieces from the farthest. A clear tile leaves none.
    pub cells: HashMap<TilePos, Rc<[Piece]>>,
}

/// A stamp's art, its tint, the ways in which it repeats, and how it lies over a cell.
type DrawingKey = (*const TileArt, Rgba, [bool; 2], [[i64; 2]; 3]);

pub struct Cutter<'a> {
    size: GridSize,
    /// Pixels to a tile.
    side: u32,
    budget: &'a mut Budget,
    /// What one stamp draws in one cell.
    drawings: Vec<Animation>,
    known: HashMap<DrawingKey, u32>,
    /// In the order of drawing.
    cuts: Vec<(TilePos, Piece)>,
}

impl<'a> Cutter<'a> {
    pub fn new(size: GridSize, side: u32, budget: &'a mut Budget) -> Self {
        Self { size, side, budget, drawings: Vec::new(), known: HashMap::new(), cuts: Vec::new() }
    }

    /// Draws over all that came before, none of which is in a nearer layer. `shift` leads from the map to the level.
    pub fn add(&mut self, stamp: &Stamp, shift: Vec2, layer: u8) -> Result<()> {
        let (mut area, level) = (stamp.bounds().moved(shift), self.size.span().rect());
        if stamp.repeats[0] {
            (area.x, area.w) = (level.x, level.w);
        }
        if stamp.repeats[1] {
            (area.y, area.h) = (level.y, level.h);
        }
        if !area.overlaps(level) {
            return Ok(());
        }
        for pos in clip(area.tiles(), self.size.span()).iter() {
            self.budget.cuts += 1;
            ensure!(self.budget.cuts <= MOST_CUTS, "its art covers more than the limit of {MOST_CUTS} tiles in all");
            let corner = pos.corner() - shift;
            let steps = |point: Vec2| [point.x, point.y].map(|along| (along / FINEST_STEP).round() as i64);
            let place = [stamp.offset_from(corner), stamp.across, stamp.down].map(steps);
            let count = self.drawings.len() as u32;
            let drawing =
                *self.known.entry((Rc::as_ptr(&stamp.art), stamp.tint, stamp.repeats, place)).or_insert(count);
            if drawing == count {
                self.drawings.push(self.budget.paid(stamp.cut(corner, (1, 1), self.side))?);
            }
            self.cuts.push((pos, Piece { layer, drawing }));
        }
        Ok(())
    }

    /// The layers from `first_in_front` on are in front of the play.
    pub fn finish(mut self, first_in_front: u8, sky: Rgba) -> Result<Pieces> {
        let mut cuts = std::mem::take(&mut self.cuts);
        cuts.sort_by_key(|&(pos, _)| (pos.y, pos.x));
        let mut pieces = Pieces { drawings: Vec::new(), cells: HashMap::new() };
        let (mut stacks, mut numbers) = (HashMap::<Vec<Piece>, Rc<[Piece]>>::new(), HashMap::new());
        for cell in cuts.chunk_by(|a, b| a.0 == b.0) {
            let stack = Vec::from_iter(cell.iter().map(|&(_, cut)| cut));
            if !stacks.contains_key(&stack) {
                let numbered = self.flatten(&stack, first_in_front, sky)?.into_iter().map(|(layer, drawing)| {
                    let number = numbers.entry(Rc::new(drawing)).or_insert_with_key(|drawing| {
                        pieces.drawings.push(drawing.clone());
                        pieces.drawings.len() as u32 - 1
                    });
                    Piece { layer, drawing: *number }
                });
                stacks.insert(stack.clone(), numbered.collect());
            }
            pieces.cells.insert(cell[0].0, stacks[&stack].clone());
        }
        Ok(pieces)
    }

    /// One drawing for each layer that shows in a cell.
    ///
    /// A sprite's pixel is opaque or clear, so one that is neither takes on what is behind it. In front of the play
    /// that would hide whoever passes, so there it is only rounded.
    fn flatten(&mut self, stack: &[Piece], first_in_front: u8, sky: Rgba) -> Result<Vec<(u8, Animation)>> {
        let (mut shown, mut done) = (Vec::new(), 0);
        for cuts in stack.chunk_by(|a, b| a.layer == b.layer) {
            let (layer, mut drawing) = (cuts[0].layer, self.piled(cuts)?);
            done += cuts.len();
            if layer < first_in_front && drawing.pixels().any(|pixel| (FAINTEST..255).contains(&pixel[3])) {
                let blend = |own: Rgba, all| if own[3] < FAINTEST { CLEAR } else { over(all, sky) };
                drawing = drawing.merged(&self.piled(&stack[..done])?, blend);
            }
            let drawing = drawing.hardened();
            if drawing.pixels().any(|pixel| pixel != CLEAR) {
                shown.push((layer, drawing));
            }
        }
        Ok(shown)
    }

    /// There is at least one.
    fn piled(&mut self, cuts: &[Piece]) -> Result<Animation> {
        let mut pile = self.budget.paid(self.drawings[cuts[0].drawing as usize].clone())?;
        for cut in &cuts[1..] {
            pile = self.budget.paid(self.drawings[cut.drawing as usize].merged(&pile, over))?;
        }
        Ok(pile)
    }
}
