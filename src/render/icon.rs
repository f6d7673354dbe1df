//! Small pictures of single things, for the editor's palette and minimap.

use std::sync::Arc;

use ratatui::layout::Rect as Area;

use super::art::Art;
use super::picture::Picture;
use super::sprite::{Dots, Sheet};
use super::theme::{Palette, ThemeFile};
use super::viewport::{Dot, Scale, Viewport};
use crate::platform::terminal::Surface;
use crate::sim::{Figure, Look, Rgb, Tile, TilePos, Vec2};
use crate::support::ColorDepth;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Tile(Tile),
    /// With a sprite of its own.
    OwnTile(Tile, &'static str),
    /// Its position does not matter.
    Figure(Figure),
}

impl Icon {
    /// Draws it standing at the bottom of `area`. Most things fit in 6x3 cells at the smallest
    /// half-block scale, and in 2x1 as characters; of anything taller, the top shows.
    pub fn draw(self, art: &Art, look: Look, scale: Scale, depth: ColorDepth, area: Area, surface: &mut dyn Surface) {
        let (name, pose, hitbox) = match self {
            Self::Tile(tile) => (tile.sprite(), "cap", TilePos::default().rect()),
            Self::OwnTile(_, sprite) => (Some(sprite), "cap", TilePos::default().rect()),
            Self::Figure(figure) => (Some(figure.sprite), figure.pose, figure.hitbox),
        };
        let animation = name.and_then(|name| {
            art.sprite(art.theme(look.theme), name)?.for_scale(scale).pose_or_first(scale.into(), pose)
        });
        let height = animation.map_or(0, |animation| scale.frame_dots(animation.frame(0, 0).size).y);
        let mut viewport = Viewport::new(area, scale, Vec2::ZERO);
        let size = viewport.size();
        viewport.origin = scale.feet(hitbox) - Dot::new(size.x / 2, scale.snapped(size.y.max(height)));

        let mut picture = Picture::blank(art, look, viewport, depth);
        match self {
            Self::Tile(tile) => picture.tile(TilePos::default(), tile, None),
            Self::OwnTile(tile, sprite) => picture.tile(TilePos::default(), tile, Some(sprite)),
            Self::Figure(figure) => picture.figure(&figure),
        }
        picture.show(surface);
    }
}

/// One colour for each tile, as a map would show it.
#[derive(Debug)]
pub struct MapColors<'a> {
    art: &'a Art,
    theme: &'a ThemeFile,
    palette: Arc<Palette>,
}

impl<'a> MapColors<'a> {
    pub fn new(art: &'a Art, look: Look) -> Self {
        let theme = art.theme(look.theme);
        Self { art, theme, palette: theme.palette(look) }
    }

    /// Air and scenery are the background.
    pub fn of(&self, tile: Tile) -> Rgb {
        let name = tile.sprite().filter(|_| !matches!(tile, Tile::Scenery(_)));
        let text = name.and_then(|name| self.art.sprite(self.theme, name)?.pose_or_first(Sheet::Text, "fill"));
        match text.map(|text| &text.frame(0, 0).dots) {
            Some(&Dots::Text { ink, .. }) => self.palette.shade(ink).rgb,
            _ => self.palette.night.rgb,
        }
    }
}
