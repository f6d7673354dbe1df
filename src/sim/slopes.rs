//! How a box meets sloping ground.
//!
//! It rests on its uphill corner, so it is never inside the slope, and is already level with the flat ground at a crest
//! when it gets there. No join needs a special case. Only the picture is lowered, to put the feet on the ground.

use super::mover::{Heading, Mover};
use super::terrain::Terrain;
use super::{EPSILON, Rect, Slope, Sweep, Tile, TilePos, Vec2};

/// The longest step taken along a slope, in tiles. A longer move is made in several steps.
const STRIDE: f64 = 0.25;

/// A box this near the ground is on it.
const CONTACT: f64 = 1e-4;

impl Terrain {
    pub(super) fn slopes_in(&self, area: Rect) -> impl Iterator<Item = (TilePos, Slope)> {
        area.tiles().iter().filter_map(|pos| match self.course.level.tile(pos) {
            Tile::Slope(slope) => Some((pos, slope)),
            _ => None,
        })
    }

    /// Cuts a straight sweep short at the first slope in its way.
    pub(super) fn stop_at_slopes(&self, sweep: &mut Sweep, heading: Heading) {
        let from = sweep.from;
        for (pos, slope) in self.slopes_in(from.union(sweep.resolved)) {
            let block = match heading {
                Heading::Up | Heading::Down => slope.as_floor(pos, from),
                Heading::Left | Heading::Right => slope.as_wall(pos, from),
            };
            let is_ahead = heading.is_ahead(from, block) && !from.overlaps(slope.as_floor(pos, from));
            if is_ahead && from.union(sweep.resolved).overlaps(block) {
                (sweep.resolved, sweep.blocked) = (heading.stop_at(from, block), true);
            }
        }
    }

    /// Moves along x, going up any slope on the way, and down any too if the box is to `keep_to_ground`.
    pub(super) fn follow_slopes(&self, from: Rect, dx: f64, keep_to_ground: bool) -> Sweep {
        let heading = Heading::along_x(dx);
        let mut whole = self.sweep(from, heading, dx.abs(), Mover::Plain);
        if self.slopes_in(from.union(whole.wanted).grown(0.0, STRIDE)).next().is_none() {
            return whole;
        }
        let strides = (dx.abs() / STRIDE).ceil();
        let stride = dx.abs() / strides;
        (whole.resolved, whole.blocked) = (from, false);
        for _ in 0..strides as u32 {
            let rise = self.rise_ahead(whole.resolved, heading, stride);
            let raised = self.sweep(whole.resolved, Heading::Up, rise, Mover::Plain).resolved;
            let across = self.sweep(raised, heading, stride, Mover::Plain);
            let drop = if keep_to_ground { rise + stride } else { rise };
            let settled = self.sweep(across.resolved, Heading::Down, drop + CONTACT, Mover::Plain);
            whole.resolved = if settled.blocked { settled.resolved } else { across.resolved };
            if across.blocked {
                whole.blocked = true;
                break;
            }
        }
        whole
    }

    /// How far a box must be lifted to go a `stride` along the surface. What is higher than that is a wall.
    fn rise_ahead(&self, hitbox: Rect, heading: Heading, stride: f64) -> f64 {
        let path = hitbox.union(hitbox.moved(heading.unit() * stride));
        let reach = Rect { y: hitbox.bottom() - 2.0 * STRIDE, h: 2.0 * STRIDE + CONTACT, ..path };
        let rises = self.slopes_in(reach).map(|(pos, slope)| hitbox.bottom() - slope.as_floor(pos, path).y);
        rises.filter(|&rise| rise <= stride + CONTACT).fold(0.0, f64::max)
    }

    /// How far the ground that a box stands on falls for each tile to the right.
    pub(super) fn gradient_under(&self, hitbox: Rect) -> f64 {
        if !self.course.has_slopes {
            return 0.0;
        }
        let soles = Rect { y: hitbox.bottom() - CONTACT, h: 2.0 * CONTACT, ..hitbox };
        let bears = |&(pos, slope): &(TilePos, Slope)| {
            let along = slope.uphill_corner(hitbox) - pos.corner().x;
            (-EPSILON..=1.0 + EPSILON).contains(&along)
                && (slope.as_floor(pos, hitbox).y - hitbox.bottom()).abs() < CONTACT
        };
        self.slopes_in(soles).find(bears).map_or(0.0, |(_, slope)| slope.gradient())
    }

    /// Whether there is sloping ground at `point`, or less than a tile under it, or at the foot of such ground.
    pub(super) fn is_sloping_at(&self, point: Vec2) -> bool {
        let probe = Rect::new(point.x - 0.001, point.y - 0.01, 0.002, 0.01);
        self.course.has_slopes
            && self.slopes_in(probe.grown(1.0, 0.5)).next().is_some()
            && (!self.is_free(probe) || self.sweep(probe, Heading::Down, 0.95, Mover::Plain).blocked)
    }

    /// Where to draw a box: if it stands on a slope, with the middle of its feet on the ground.
    pub(super) fn seated(&self, hitbox: Rect) -> Rect {
        if !self.course.has_slopes || !self.sweep(hitbox, Heading::Down, CONTACT, Mover::Plain).blocked {
            return hitbox;
        }
        let middle = Rect::standing(hitbox.feet(), Vec2::new(0.002, hitbox.h));
        let lowered = self.sweep(middle, Heading::Down, hitbox.w / 2.0 + CONTACT, Mover::Plain);
        if lowered.blocked { Rect { y: lowered.resolved.y, ..hitbox } } else { hitbox }
    }
}
