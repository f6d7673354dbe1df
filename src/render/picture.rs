//! A picture of a scene, which can be marked up before it is shown.

use std::cell::RefCell;
use std::ptr;
use std::sync::Arc;

use ratatui::style::Style;
use smallvec::SmallVec;

use super::art::Art;
use super::canvas::{Brush, Canvas};
use super::color::Shade;
use super::layers::Stage;
use super::sprite::{Animation, SpriteFrame};
use super::squash::Squash;
use super::theme::{Palette, ThemeFile};
use super::viewport::{Dot, DotRect, Scale, Viewport};
use crate::game::config::Effects;
use crate::platform::terminal::{BufferPool, PackedCell, Surface};
use crate::sim::{Backdrop, Figure, Layer, Look, Rect, Rgb, Scene, TilePos, Vec2};
use crate::support::ColorDepth;

/// What a picture includes beyond the plain scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail<'a> {
    /// Whether the backdrop slides behind the tiles, or moves with them.
    pub parallax: bool,
    /// Whether coins spin and lava rolls.
    pub animated_tiles: bool,
    /// Whether hidden blocks show, as they do in the editor.
    pub secrets: bool,
    /// Tiles that have just been hit, each with how far it has risen.
    pub bumps: &'a [(TilePos, f64)],
    /// Whether to leave the heroes out, because the caller draws them last.
    pub without_heroes: bool,
    /// Whether to leave the backdrop and the scenery out, but for the sky and back walls.
    pub sparse: bool,
    /// Whether to leave out the sky and back walls too.
    pub bare: bool,
    pub effects: Effects,
    /// A look to use in place of the scene's own.
    pub look: Option<Look>,
    /// The area whose backdrop shows, in place of the level's.
    pub area: Option<Rect>,
}

/// Everything is placed in tiles, and drawn over what came before.
#[derive(Debug)]
pub struct Picture<'a> {
    art: &'a Art,
    theme: &'a ThemeFile,
    pub(super) viewport: Viewport,
    pub(super) depth: ColorDepth,
    pub(super) palette: Arc<Palette>,
    pub(super) canvas: Canvas,
    /// The scene's clock.
    pub(super) tick: u32,
    pub(super) effects: Effects,
    /// Of the figures that are drawn next.
    pub(super) squash: Option<Squash>,
    labels: Vec<(Vec2, String, Shade)>,
    /// A picture draws a few poses many times, and they are slow to find by name.
    poses: RefCell<SmallVec<[Pose<'a>; 16]>>,
}

#[derive(Clone, Copy, Debug)]
struct Pose<'a> {
    sprite: &'static str,
    name: &'static str,
    drawn: Option<&'a Animation>,
    /// The same, or the sprite's first if this one is not drawn.
    nearest: Option<&'a Animation>,
}

impl<'a> Picture<'a> {
    /// A picture of nothing, in the theme's darkest colour.
    pub fn blank(art: &'a Art, look: Look, viewport: Viewport, depth: ColorDepth) -> Self {
        Self::empty(art, look, None, viewport, depth, false)
    }

    fn empty(
        art: &'a Art,
        look: Look,
        backdrop: Option<&Backdrop>,
        viewport: Viewport,
        depth: ColorDepth,
        has_sky: bool,
    ) -> Self {
        let theme = art.theme(look.theme);
        let palette = theme.palette_with(look, backdrop);
        let canvas = Canvas::new(viewport, depth, &palette, has_sky);
        let viewport = Viewport { has_surroundings: viewport.scale.is_pixels(), ..viewport };
        Self {
            art,
            theme,
            viewport,
            depth,
            palette,
            canvas,
            tick: 0,
            effects: Effects::default(),
            squash: None,
            labels: Vec::new(),
            poses: RefCell::default(),
        }
    }

    pub fn of(art: &'a Art, scene: &dyn Scene, viewport: Viewport, depth: ColorDepth, detail: Detail) -> Self {
        let look = detail.look.unwrap_or_else(|| scene.look());
        let (backdrop, floor) = scene.looks().and_then(|looks| looks.backdrop(detail.area)).unzip();
        let mut picture = Self {
            tick: scene.tick(),
            effects: detail.effects,
            ..Self::empty(art, look, backdrop, viewport, depth, !detail.bare)
        };
        static FIGURES: BufferPool<Vec<Figure>> = BufferPool::empty();
        let mut figures = FIGURES.lend_empty();
        // A sprite may be larger than its hitbox.
        scene.figures(viewport.visible().grown(2.0, 2.0), &mut figures);

        let nearby_tiles = picture.nearby_tiles(scene);
        if !detail.bare {
            picture.backdrop(floor.unwrap_or(scene.size().height), detail);
            picture.scenery(&nearby_tiles, detail);
        }
        let draw = |picture: &mut Self, layers: &[Layer]| {
            figures.iter().filter(|figure| layers.contains(&figure.layer)).for_each(|figure| picture.figure(figure));
        };
        picture.front(scene, detail, Stage::BehindTiles);
        draw(&mut picture, &[Layer::BehindTiles]);
        picture.terrain(&nearby_tiles, detail);
        draw(&mut picture, &[Layer::Props, Layer::Actors]);
        // What is in front changes as the hero passes, and an editor's marks with every key.
        picture.canvas.keep_apart();
        picture.front(scene, detail, Stage::BehindHeroes);
        if !detail.without_heroes {
            draw(&mut picture, &[Layer::Heroes]);
            picture.front(scene, detail, Stage::OverHeroes);
        }
        picture
    }

    /// `floor` is the row that it stands on.
    fn backdrop(&mut self, floor: i32, detail: Detail) {
        if self.is_text() || self.depth == ColorDepth::None || detail.sparse {
            return;
        }
        let palette = self.palette.clone();
        for pane in palette.panes() {
            for (layer, shade) in &pane.layers {
                self.landmark(layer, *shade, floor, detail.parallax);
                if let Canvas::Blocks(canvas) = &mut self.canvas {
                    layer.paint(canvas, *shade, floor, detail.parallax);
                }
            }
            if let Canvas::Pixels(canvas) = &mut self.canvas {
                pane.paint(canvas, floor, detail.parallax);
            }
        }
    }

    /// Lays `color` over `area`, with a `strength` from 0 to 1. From 0.5 it stands out clearly at
    /// every colour depth; below that it is a light shading.
    pub fn tint(&mut self, area: Rect, color: Rgb, strength: f32) {
        self.canvas.tint(self.viewport.scale.rect(area), color, strength);
    }

    /// A line just inside `area`. Characters have no room for one, so they are highlighted.
    pub fn outline(&mut self, area: Rect, color: Rgb) {
        if self.is_text() {
            return self.tint(area, color, 0.8);
        }
        self.moving(area.corner(), |picture| {
            for edge in picture.viewport.scale.rect(area).edges() {
                picture.canvas.fill(edge, Shade::from(color).with_lit(true));
            }
        });
    }

    /// One pixel, or the ASCII character `glyph`.
    pub fn point(&mut self, at: Vec2, color: Rgb, glyph: u8) {
        self.canvas.plot(self.viewport.scale.floor(at), color.into(), glyph);
    }

    /// A few ASCII characters centred on `at`, in the terminal's own font under any painter.
    pub fn label(&mut self, at: Vec2, text: impl Into<String>, color: Rgb) {
        self.labels.push((at, text.into(), color.into()));
    }

    pub fn show(&self, surface: &mut dyn Surface) {
        self.canvas.show(surface);
        let column = 1.0 / self.viewport.scale.tile_span().x;
        for (center, text, shade) in &self.labels {
            for (index, letter) in text.bytes().enumerate().filter(|(_, letter)| letter.is_ascii_graphic()) {
                let at = *center + Vec2::new((index as f64 + 0.5 - text.len() as f64 / 2.0) * column, 0.0);
                let Some(place) = self.viewport.cell_at(at) else { continue };
                let Some(paper) = self.canvas.shade_at(self.viewport.scale.floor(at)) else { continue };
                let ink = if paper.contrasting() == shade.contrasting() { paper.contrasting() } else { *shade };
                let style = Style::new().fg(ink.color(self.depth)).bg(paper.color(self.depth)).bold();
                surface.put(place, &[PackedCell::letter(letter, style)]);
            }
        }
    }

    /// Draws something that may be elsewhere in the next frame, and that is placed by rounding `point` to a dot.
    /// Real pixels keep it out of their chunks, and show it where it truly is.
    pub(super) fn moving(&mut self, point: Vec2, draw: impl FnOnce(&mut Self)) {
        self.moving_by(|scale| scale.round(point), draw);
    }

    /// The same for something that is rounded in another way.
    pub(super) fn moving_by(&mut self, place: impl Fn(Scale) -> Dot, draw: impl FnOnce(&mut Self)) {
        let Canvas::Pixels(canvas) = &mut self.canvas else { return draw(self) };
        let (scale, steps) = (self.viewport.scale, self.viewport.scale.steps());
        let (exact, dot) = (place(scale.finest()), place(scale));
        // Far outside any level the two no longer agree.
        let off = |exact: i32, dot: i32| exact.saturating_sub(dot.saturating_mul(steps)).clamp(-steps, steps);
        let before = canvas.motion.replace(Dot::new(off(exact.x, dot.x), off(exact.y, dot.y)));
        draw(self);
        if let Canvas::Pixels(canvas) = &mut self.canvas {
            canvas.motion = before;
        }
    }

    pub(super) fn is_text(&self) -> bool {
        self.viewport.scale == Scale::Chars
    }

    /// A sprite's pose at this picture's scale, or its first pose if that one is not drawn.
    pub(super) fn animation(&self, sprite: &'static str, pose: &'static str) -> Option<&'a Animation> {
        self.pose(sprite, pose).nearest
    }

    /// A pose that a sprite need not have, such as an edge.
    pub(super) fn trim(&self, sprite: &'static str, pose: &'static str) -> Option<&'a Animation> {
        self.pose(sprite, pose).drawn
    }

    fn pose(&self, sprite: &'static str, name: &'static str) -> Pose<'a> {
        let mut poses = self.poses.borrow_mut();
        if let Some(known) = poses.iter().rfind(|known| ptr::eq(known.sprite, sprite) && ptr::eq(known.name, name)) {
            return *known;
        }
        // `SPRITE:POSE` stands for that pose whatever is asked for, and has no edges.
        let (file, only) = sprite.split_once(':').map_or((sprite, None), |(file, only)| (file, Some(only)));
        let found = self.art.sprite(self.theme, file).map(|found| found.for_scale(self.viewport.scale));
        let sheet = self.viewport.scale.into();
        let drawn = found.filter(|_| only.is_none()).and_then(|found| found.pose(sheet, name));
        let nearest = drawn.or_else(|| found?.pose_or_first(sheet, only.unwrap_or(name)));
        let pose = Pose { sprite, name, drawn, nearest };
        poses.push(pose);
        pose
    }

    /// Draws `frame` with the middle of its bottom edge at `feet`.
    pub(super) fn stand(&mut self, frame: &SpriteFrame, feet: Dot, brush: Brush) {
        self.canvas.stand(frame, feet, &self.palette, brush);
    }

    /// Repeats `frame` over `area`, from its top left corner.
    pub(super) fn repeat(&mut self, frame: &SpriteFrame, area: DotRect, brush: Brush) {
        self.canvas.repeat(frame, area, &self.palette, brush);
    }
}
