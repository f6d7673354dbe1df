//! The collision overlay: what the mover looked at and what it did, for one tick or one phase of it.
//!
//! A tile may be only four dots wide. So the overlay's picture has no backdrop, the tiles are marked
//! under the figures, and a phase is shown close up.

mod phase;
mod readout;
mod trail;

use phase::Moment;
pub use phase::Phase;
pub use readout::READOUT_ROWS;
pub use trail::Trail;

use super::color::Shade;
use super::picture::Picture;
use super::viewport::{Dot, DotRect, FULL_ART, Scale, Viewport};
use crate::game::config::{Display, Painter};
use crate::sim::{HeroId, Motion, Rect, Rgb, Scene, Sides, Vec2, World};

const PREVIOUS: Rgb = Rgb(150, 150, 170);
const TOUCHED: Rgb = Rgb(255, 255, 255);
const DANGER: Rgb = Rgb(255, 90, 220);
const TRAIL: Rgb = Rgb(110, 240, 130);
const ZONE: Rgb = Rgb(130, 125, 160);
const AT_ONCE: Rgb = Rgb(255, 150, 40);

/// How far over a thing the name of its state is, in tiles.
const STATE_ABOVE: f64 = 0.5;

/// A close-up is as large as leaves this many tiles in view from top to bottom.
const CLOSE_UP_TILES: u16 = 4;

pub struct Overlay<'a> {
    pub world: &'a World,
    pub hero: HeroId,
    pub motion: &'a Motion,
    pub phase: Option<Phase>,
    pub trail: &'a Trail,
    /// Where the hero's feet can go without the camera following.
    pub zone: DotRect,
    pub colors: &'a Display,
}

impl Overlay<'_> {
    fn moment(&self) -> Moment {
        Moment::new(self.world.heroes()[self.hero].hitbox(), self.motion, self.phase)
    }

    /// The viewport to draw in. A phase moves the hero by less than a dot of the usual view, and gets a close-up.
    pub fn viewport(&self, usual: Viewport) -> Viewport {
        if self.phase.is_none() || usual.scale == Scale::Chars {
            return usual;
        }
        let zoom = (2 * usual.area.height / CLOSE_UP_TILES / u16::from(FULL_ART)).clamp(1, 8);
        let scale = match usual.scale {
            Scale::Pixels(pixels) => Scale::Pixels(pixels.showing(Vec2::new(1.0, CLOSE_UP_TILES.into()), usual.area)),
            _ => Scale::new(Painter::Blocks, FULL_ART, zoom as u8),
        };
        let close = Viewport::new(usual.area, scale, Vec2::ZERO);
        let (size, middle) = (close.size(), close.scale.round(self.motion.y.resolved.center()));
        Viewport { origin: middle - Dot::new(size.x / 2, size.y / 2), ..close }
    }

    /// What goes under the figures.
    pub fn draw_ground(&self, picture: &mut Picture) {
        if self.phase.is_none() {
            self.draw_zone(picture);
        }
        let [first, second] = self.moment().checked;
        for pos in first.iter().chain(second.iter().filter(|&pos| !first.contains(pos))) {
            let (color, strength) = match self.world.tile(pos).is_floor() {
                true => (self.colors.overlay_solid, 0.75),
                false => (self.colors.overlay_checked, 0.35),
            };
            picture.tint(pos.rect(), color, strength);
        }
        for &point in self.trail.points.iter().step_by(2) {
            picture.point(point - Vec2::new(0.0, 0.01), TRAIL, b'.');
        }
    }

    /// Its corners are enough, and leave the picture clear.
    fn draw_zone(&self, picture: &mut Picture) {
        let DotRect { left, top, right, bottom } = self.zone;
        let arm = picture.viewport.scale.tile_dots().y / 2;
        for (x, across) in [(left, 1), (right, -1)] {
            for (y, down) in [(top, 1), (bottom - 1, -1)] {
                for step in 0..=arm {
                    picture.canvas.plot(Dot::new(x + across * step, y), ZONE.into(), b'+');
                    picture.canvas.plot(Dot::new(x, y + down * step), ZONE.into(), b'+');
                }
            }
        }
    }

    /// What goes over the figures.
    pub fn draw_boxes(&self, picture: &mut Picture) {
        let moment = self.moment();
        for danger in self.world.dangers(picture.viewport.visible()) {
            draw_box(picture, danger, DANGER);
        }
        let visible = picture.viewport.visible();
        for (hitbox, state) in self.world.states().filter(|(hitbox, _)| hitbox.overlaps(visible)) {
            picture.label(Vec2::new(hitbox.center().x, hitbox.y - STATE_ABOVE), state, DANGER);
        }
        if let Some(previous) = moment.previous {
            draw_brackets(picture, previous, PREVIOUS, *b"[]");
        }
        if self.phase == Some(Phase::Compared) {
            draw_brackets(picture, self.world.with_both_axes_at_once(self.motion), AT_ONCE, *b"{}");
        }
        draw_box(picture, moment.hitbox, self.colors.overlay_hitbox);
        if picture.is_text() {
            return;
        }
        let edges = picture.viewport.scale.rect(moment.hitbox).edges();
        for (side, edge) in [Sides::LEFT, Sides::RIGHT, Sides::TOP, Sides::BOTTOM].into_iter().zip(edges) {
            if moment.touched.contains(side) {
                picture.moving(moment.hitbox.corner(), |picture| picture.canvas.fill(edge, Shade::from(TOUCHED)));
            }
        }
    }
}

/// An outline with a dark inside, which reads as a box even when it is three dots wide.
fn draw_box(picture: &mut Picture, area: Rect, color: Rgb) {
    if !picture.is_text() {
        let (rect, inside) = (picture.viewport.scale.rect(area), Shade::BLACK.mixed(color, 0.25).with_lit(false));
        picture.moving(area.corner(), |picture| picture.canvas.fill(rect, inside));
    }
    picture.outline(area, color);
}

/// An outline, or a pair of characters on either side.
fn draw_brackets(picture: &mut Picture, area: Rect, color: Rgb, [open, close]: [u8; 2]) {
    if !picture.is_text() {
        return picture.outline(area, color);
    }
    let around = picture.viewport.scale.rect(area);
    for y in around.top..around.bottom {
        picture.canvas.plot(Dot::new(around.left - 1, y), color.into(), open);
        picture.canvas.plot(Dot::new(around.right, y), color.into(), close);
    }
}
