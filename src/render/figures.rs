//! Draws the hero, enemies, items and everything else that is off the grid.

use super::canvas::Brush;
use super::picture::Picture;
use super::sprite::SpriteFrame;
use super::viewport::{Dot, DotRect, FULL_ART, Scale};
use crate::game::config::Painter;
use crate::sim::{Effect, Facing, Figure, Layer, Rgb};
use crate::support::ColorDepth;

const ICE: Rgb = Rgb(150, 225, 255);
const DEEP_ICE: Rgb = Rgb(80, 170, 250);
const FLASH: Rgb = Rgb(255, 255, 255);
const GHOST: Rgb = Rgb(190, 205, 255);
const OFF: Rgb = Rgb(58, 58, 72);
const SHINE: [Rgb; 4] = [Rgb(255, 216, 61), Rgb(255, 110, 180), Rgb(90, 240, 255), Rgb(140, 255, 110)];

/// How many ticks each half of a blink or a flash lasts.
const FLICKER_TICKS: u32 = 5;
/// The poses whose frames are a trembling.
const TREMBLING: [&str; 2] = ["windup", "rattle"];

impl Picture<'_> {
    pub fn figure(&mut self, figure: &Figure) {
        self.affected(figure, Brush::default());
    }

    /// A figure in somebody's colour.
    pub(super) fn tinted(&mut self, figure: &Figure, color: Rgb, faint: bool) {
        let wash = Some((color, if faint { 0.7 } else { 0.45 }));
        self.affected(figure, Brush { wash, faint: faint && self.is_text(), ..Brush::default() });
    }

    /// A figure's shape, in one colour.
    pub(super) fn silhouette(&mut self, figure: &Figure, color: Rgb) {
        let faint = self.is_text() || self.depth == ColorDepth::None;
        self.affected(figure, Brush { wash: Some((color, 1.0)), faint, ..Brush::default() });
    }

    fn affected(&mut self, figure: &Figure, brush: Brush) {
        // Without flashing, each effect stays in its first phase.
        let phase = if self.effects.flash { (self.tick / FLICKER_TICKS) as usize } else { 0 };
        let flicker = phase.is_multiple_of(2);
        let mut brush = Brush { mirrored: figure.facing == Facing::Left, ..brush };
        match figure.effect {
            Some(Effect::Blinking) if flicker && self.is_text() && self.effects.flash => return,
            Some(Effect::Blinking) => brush.faint = flicker,
            Some(Effect::Shining) => brush.wash = Some((SHINE[phase % SHINE.len()], 0.55)),
            Some(Effect::Flashing) => brush.wash = flicker.then_some((FLASH, 0.7)),
            Some(Effect::Knocked) => brush.upside_down = true,
            Some(Effect::Frozen) => {
                return self.moving(figure.hitbox.corner(), |picture| picture.frozen(figure, brush));
            }
            Some(Effect::Off) => return self.draw(figure, 0, self.switched_off(brush)),
            None => {}
        }
        let is_held_still = !self.effects.shake && TREMBLING.contains(&figure.pose);
        self.draw(figure, if is_held_still { 0 } else { self.tick }, brush);
    }

    /// For what waits for its channel.
    pub(super) fn switched_off(&self, brush: Brush) -> Brush {
        Brush { wash: Some((OFF, 0.55)), faint: self.depth == ColorDepth::None, ..brush }
    }

    /// A figure that is not really there.
    pub fn ghost(&mut self, figure: &Figure) {
        let mirrored = figure.facing == Facing::Left;
        // Characters lose their background. Pixels are too few to thin out, and go pale instead.
        let brush = Brush { mirrored, wash: Some((GHOST, 0.7)), faint: self.is_text(), ..Brush::default() };
        self.draw(figure, self.tick, brush);
    }

    fn frozen(&mut self, figure: &Figure, brush: Brush) {
        if self.is_text() {
            self.draw(figure, 0, brush);
            return self.tint(figure.hitbox, ICE, 0.9);
        }
        let block = self.viewport.scale.body(figure.hitbox);
        self.canvas.fill(block, ICE.into());
        self.draw(figure, 0, Brush { wash: Some((DEEP_ICE, 0.6)), ..brush });
        let [_, _, top, _] = block.edges();
        self.canvas.fill(top, FLASH.into());
    }

    fn draw(&mut self, figure: &Figure, tick: u32, brush: Brush) {
        if let Some(sprite) = figure.usual.filter(|_| self.if_drawn(Some(figure.sprite)).is_none()) {
            return self.draw(&Figure { sprite, usual: None, ..*figure }, tick, brush);
        }
        if let Some(middle) = self.trim(figure.sprite, "middle") {
            let (middle, mark) = (middle.frame(tick, 0), self.canvas.pixels().map(|canvas| canvas.mark()));
            self.moving(figure.hitbox.corner(), |picture| picture.stretched(figure, middle, brush));
            if let Some((canvas, mark)) = self.canvas.pixels().zip(mark) {
                canvas.fuse(mark, &middle.fused);
            }
            return;
        }
        self.moving_by(|scale| scale.feet(figure.hitbox), |picture| picture.standing(figure, tick, brush));
    }

    fn standing(&mut self, figure: &Figure, tick: u32, brush: Brush) {
        let Some(frame) = self.animation(figure.sprite, figure.pose).map(|pose| pose.frame(tick, 0)) else { return };
        let squashed = self.squash.and_then(|squash| frame.squashed(squash));
        let frame = squashed.as_deref().unwrap_or(frame);
        let (mut feet, size) = (self.viewport.scale.feet(figure.hitbox), self.viewport.scale.frame_dots(frame.size));
        // Every step up or down sends a whole figure again, and in the largest art two dots are still a small step.
        if figure.layer != Layer::Heroes && self.viewport.scale == Scale::new(Painter::Blocks, FULL_ART, 1) {
            feet.y += feet.y & 1;
        }
        if figure.winged
            && let Some(wings) = self.animation("wings", "flap").map(|pose| pose.frame(tick, 0))
        {
            // They sprout from the middle of its back.
            let (behind, up) = if self.is_text() { (1, 0) } else { (size.x / 2, size.y / 2) };
            let behind = if brush.mirrored { behind } else { -behind - i32::from(self.is_text()) };
            self.stand(wings, feet + Dot::new(behind, -up), brush);
        }
        self.stand(frame, feet, brush);

        let emblem = match figure.pose {
            "windup" => "alert",
            "stunned" => "daze",
            _ => return,
        };
        if let Some(emblem) = self.animation(emblem, "idle") {
            self.stand(emblem.frame(tick, 0), feet - Dot::new(0, size.y), Brush::default());
        }
    }

    /// Lifts, barriers and poles come in any size: `middle` fills it, and optional poses edge it.
    fn stretched(&mut self, figure: &Figure, middle: &SpriteFrame, brush: Brush) {
        let (scale, brush) = (self.viewport.scale, Brush { mirrored: false, ..brush });
        let mut area = scale.body(figure.hitbox);
        if let Some(knob) = self.trim(figure.sprite, "knob") {
            let x = scale.feet(figure.hitbox).x;
            let width = scale.frame_dots(middle.size).x;
            area.left = x - width / 2;
            area.right = area.left + width;
            self.stand(knob.frame(self.tick, 0), Dot::new(x, area.top), brush);
        }
        self.repeat(middle, area, brush);
        for pose in ["end", "top", "under"] {
            let Some(frame) = self.trim(figure.sprite, pose).map(|edge| edge.frame(self.tick, 0)) else { continue };
            let size = scale.frame_dots(frame.size);
            match pose {
                "top" => self.repeat(frame, DotRect { bottom: area.top + size.y, ..area }, brush),
                "under" => self.repeat(frame, DotRect { top: area.bottom - size.y, ..area }, brush),
                _ => {
                    self.repeat(frame, DotRect { right: area.left + size.x, ..area }, brush);
                    let right = DotRect { left: area.right - size.x, ..area };
                    self.repeat(frame, right, Brush { mirrored: true, ..brush });
                }
            }
        }
    }
}
