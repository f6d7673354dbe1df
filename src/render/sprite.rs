//! Sprites: named poses of a few frames each, drawn once for every tile size and once in characters.

use std::sync::Arc;

use super::canvas::{Brush, CellSprites, Fused, Rasters};
use super::color::Shade;
use super::dot_grid::DotGrid;
use super::pixel_art::Resized;
use super::shared_cache::SharedCache;
use super::squash::Squash;
use super::theme::Material;
use super::viewport::{Dot, FULL_ART, Scale};

/// How much of the largest art a cell shows in quadrants, sextants and octants.
pub const CELL_PIXELS: Dot = Dot::new(2, 4);

/// A colour in a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    Fixed(Shade),
    /// One of the theme's materials, up to two steps lighter or darker.
    Themed(Material, i8),
}

/// Which of a sprite's drawings is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Pixels(u8),
    /// For quadrants, sextants or octants. A pose that has no such drawing is cut from the largest art.
    Fine(DotGrid),
    Text,
}

impl From<Scale> for Sheet {
    fn from(scale: Scale) -> Self {
        match scale {
            Scale::Blocks(blocks) if scale.is_fine() => Self::Fine(blocks.dot_grid),
            Scale::Blocks(blocks) => Self::Pixels(blocks.size),
            Scale::Pixels(pixels) => Self::Pixels(pixels.size as u8),
            Scale::Chars => Self::Text,
        }
    }
}

/// One picture, facing right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteFrame {
    pub size: Dot,
    pub dots: Dots,
    /// Whether its pixels take any colour from the theme.
    pub is_themed: bool,
    /// Only frames that are outlined or drawn for a finer painter have one.
    pub bare: Option<Bare>,
    pub cell_sprites: CellSprites,
    pub squashes: SharedCache<Squash, Self>,
    pub rasters: Rasters,
    pub fused: Fused,
    /// For real pixels: how many ticks it lasts, or 0 if it is not animated.
    pub cycle: u32,
}

/// A figure as the finer painters take it: with no outline, which would use up one of a cell's two colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bare {
    pub frame: Arc<SpriteFrame>,
    /// The first frame of the same pose.
    pub first: Arc<SpriteFrame>,
}

impl SpriteFrame {
    pub fn new(size: Dot, dots: Dots) -> Self {
        let is_themed =
            matches!(&dots, Dots::Pixels(pixels) if pixels.iter().any(|ink| matches!(ink, Some(Ink::Themed(..)))));
        let (cell_sprites, squashes, rasters, fused) = Default::default();
        Self { size, dots, is_themed, bare: None, cell_sprites, squashes, rasters, fused, cycle: 0 }
    }

    /// Which of its dots shows at `dot` under `brush`.
    pub fn index(&self, dot: Dot, brush: Brush) -> usize {
        let column = if brush.mirrored { self.size.x - 1 - dot.x } else { dot.x };
        let row = if brush.upside_down { self.size.y - 1 - dot.y } else { dot.y };
        (row * self.size.x + column) as usize
    }
}

/// A frame's dots, row by row. `None` is transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dots {
    Pixels(Vec<Option<Ink>>),
    Text { glyphs: Vec<Option<u8>>, ink: Ink, paper: Option<Ink> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    pub sheet: Sheet,
    pub poses: Vec<String>,
    /// Never empty.
    pub frames: Vec<SpriteFrame>,
    /// How many ticks a frame lasts. Without it the frames are variants, picked by position.
    pub interval: Option<u32>,
}

impl Animation {
    pub fn frame(&self, tick: u32, variant: u32) -> &SpriteFrame {
        let step = self.interval.map_or(variant, |interval| tick / interval);
        &self.frames[step as usize % self.frames.len()]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    /// Of two that could show a pose, the earlier does.
    pub animations: Vec<Animation>,
    pub resized: Resized,
}

impl Sprite {
    fn on(&self, sheet: Sheet) -> impl Iterator<Item = &Animation> {
        let stand_in = if matches!(sheet, Sheet::Fine(_)) { Sheet::Pixels(FULL_ART) } else { sheet };
        self.animations.iter().filter(move |animation| animation.sheet == sheet || animation.sheet == stand_in)
    }

    /// The pose, if it has been drawn.
    pub fn pose(&self, sheet: Sheet, pose: &str) -> Option<&Animation> {
        self.on(sheet).find(|animation| animation.poses.iter().any(|name| name == pose))
    }

    /// The pose, or else the sheet's first.
    pub fn pose_or_first(&self, sheet: Sheet, pose: &str) -> Option<&Animation> {
        self.pose(sheet, pose).or_else(|| {
            let first = self.on(sheet).find(|animation| !matches!(animation.sheet, Sheet::Fine(_)))?;
            self.pose(sheet, first.poses.first()?)
        })
    }
}
