//! What a level adds to its picture: sprites of its own, layers of scenery, and backdrops.
//!
//! The simulation only carries this. No tick reads it, and a world's clones share it. `docs/scenery.md` is the manual.

use std::sync::Arc;

use super::tiles::scenery::{self, SCENERY};
use super::{
    Backdrop, Content, GridSize, Kind, KindSettings, Own, Rect, Role, Scenery, Setting, Shape, Thing, Tile, TilePos,
    TileSpan, Value, Vec2,
};

/// The setting that every kind has. Its value is a sprite's name, or `SPRITE:POSE` for just one pose.
pub const SPRITE: Setting = Setting {
    name: "sprite",
    summary: "what it is drawn as",
    shape: Shape::Choice { default: USUAL_SPRITE, options: || vec![USUAL_SPRITE], own: Some(Own::Sprite) },
    role: Role::Plain,
};
pub const USUAL_SPRITE: &str = "usual";

/// One of a level's grids, in the order of drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Plane {
    Back(u8),
    /// The one that is played.
    #[default]
    Tiles,
    Front(u8),
}

impl Plane {
    /// A layer's place among those of its side.
    pub fn index(self) -> Option<usize> {
        if let Self::Back(index) | Self::Front(index) = self { Some(index.into()) } else { None }
    }
}

/// How one thing is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Its kind's name.
    pub kind: &'static str,
    /// The one that it asks for, which the art may lack.
    pub sprite: Option<&'static str>,
    pub usual: &'static str,
    /// Set if it joins its neighbours as this tile does. Otherwise it is a picture that stands on its cell.
    pub tile: Option<Tile>,
    pub mirrored: bool,
    pub upside_down: bool,
    /// Whether its colours are toned down, to tell it from what can be touched.
    pub dim: bool,
    /// For an object.
    pub in_front: bool,
}

impl Piece {
    /// `None` for air.
    pub fn of(thing: &Thing) -> Option<Self> {
        let thing = thing.resolved();
        let (kind, tile) = (thing.kind, thing.tile());
        let plain = Self {
            kind: kind.name,
            sprite: thing.chosen_sprite(),
            usual: tile.map_or(Some(kind.sprite), Tile::sprite)?,
            tile: tile.filter(|tile| !tile.is_picture()),
            mirrored: false,
            upside_down: false,
            // The game's own scenery is drawn soft already.
            dim: !matches!(tile, Some(Tile::Scenery(_))),
            in_front: false,
        };
        Some(if kind.is_scenery() { scenery::with_settings(plain, &thing.settings) } else { plain })
    }

    /// Whether its tile alone does not say how it is drawn.
    pub fn adds_to_tile(&self) -> bool {
        self.sprite.is_some() || self.kind == SCENERY.name
    }
}

impl Kind {
    /// What `[kinds]` may set. A tile keeps its settings in the grid, so a whole kind of them takes only a sprite.
    pub fn settings_for_all(&self) -> &[Setting] {
        let all = self.settings();
        if self.is_actor() { all } else { &all[all.len().saturating_sub(1)..] }
    }

    /// Whether it is `scenery`, which takes a cell in a grid, and as an object takes none.
    pub fn is_scenery(&self) -> bool {
        *self == SCENERY
    }
}

impl Thing {
    /// The `sprite` of a [resolved](Self::resolved) thing.
    pub(super) fn chosen_sprite(&self) -> Option<&'static str> {
        if let Some(&Value::Choice(sprite)) = self.settings.get(SPRITE.name) { Some(sprite) } else { None }
    }
}

/// The `sprite` that `[kinds]` gives to all of a kind.
pub fn sprite_of_kind(kinds: &KindSettings, kind: &str) -> Option<&'static str> {
    if let Some(&Value::Choice(sprite)) = kinds.get(kind)?.get(SPRITE.name) { Some(sprite) } else { None }
}

impl Tile {
    /// Scenery that stands on its cell, and may be far larger.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Scenery(scenery) if scenery != Scenery::Backwall)
    }

    /// The name of the kind that makes it. Most tiles are drawn with a sprite of that name.
    pub fn kind_name(self) -> &'static str {
        match self {
            Self::Question(Content::Item(item)) if item == super::kinds::power_up::MUSHROOM.id() => "power-block",
            Self::DeadlySpikes => "spikes",
            Self::Switch(..) | Self::SwitchOn(_) => "switch",
            Self::SwitchBlock(_) => "switch-block",
            Self::Scenery(Scenery::Other) => SCENERY.name,
            _ => self.sprite().unwrap_or("air"),
        }
    }
}

/// The looks of a level in play, or of one being edited.
pub trait Looks {
    /// How many layers there are behind the play, and in front of it.
    fn layer_counts(&self) -> (u8, u8);
    /// In [`Plane::Tiles`], only a piece that [adds to its tile](Piece::adds_to_tile).
    fn piece(&self, plane: Plane, pos: TilePos) -> Option<&Piece>;
    /// The cells of `span` that have a piece in `plane`, row by row.
    fn occupied(&self, plane: Plane, span: TileSpan) -> Vec<TilePos> {
        span.iter().filter(|&pos| self.piece(plane, pos).is_some()).collect()
    }
    /// The scenery among the objects, each with the corner of its cell.
    fn objects(&self) -> &[(Vec2, Piece)];
    /// The backdrop of an area, or of the level, with the row that it stands on.
    fn backdrop(&self, area: Option<Rect>) -> Option<(&Backdrop, i32)>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct LevelLooks {
    pub size: GridSize,
    pub pieces: Vec<Piece>,
    /// Empty if no tile has a look of its own.
    pub tiles: PieceGrid,
    pub back: Vec<PieceGrid>,
    pub front: Vec<PieceGrid>,
    pub objects: Vec<(Vec2, Piece)>,
    pub backdrop: Option<Arc<Backdrop>>,
    /// The areas that do not take the level's backdrop. One without a backdrop has that of its own theme.
    pub areas: Vec<(Rect, Option<Arc<Backdrop>>)>,
}

/// Row by row, which of the pieces each cell has, counting from 1. Zero is none.
pub type PieceGrid = Vec<u16>;

impl Looks for LevelLooks {
    fn layer_counts(&self) -> (u8, u8) {
        (self.back.len() as u8, self.front.len() as u8)
    }

    fn piece(&self, plane: Plane, pos: TilePos) -> Option<&Piece> {
        self.pieces.get(usize::from(self.grid(plane).get(self.size.index(pos)?)?.checked_sub(1)?))
    }

    /// A layer is mostly empty, and running along its rows is much quicker than asking for each cell.
    fn occupied(&self, plane: Plane, span: TileSpan) -> Vec<TilePos> {
        let (left, right) = (span.left.max(0), span.right.min(self.size.width - 1));
        let mut cells = Vec::new();
        for y in span.top..=span.bottom {
            let [first, last] = [left, right].map(|x| self.size.index(TilePos::new(x, y)));
            let row = first.zip(last).and_then(|(first, last)| self.grid(plane).get(first..=last)).unwrap_or_default();
            cells.extend((left..).zip(row).filter(|(_, piece)| **piece != 0).map(|(x, _)| TilePos::new(x, y)));
        }
        cells
    }

    fn objects(&self) -> &[(Vec2, Piece)] {
        &self.objects
    }

    fn backdrop(&self, area: Option<Rect>) -> Option<(&Backdrop, i32)> {
        match self.areas.iter().find(|(known, _)| Some(*known) == area) {
            Some((area, backdrop)) => Some((backdrop.as_deref()?, area.tiles().bottom + 1)),
            None => Some((self.backdrop.as_deref()?, self.size.height)),
        }
    }
}

impl LevelLooks {
    /// Empty for a layer that it does not have.
    fn grid(&self, plane: Plane) -> &[u16] {
        let grid = match plane {
            Plane::Back(index) => self.back.get(usize::from(index)),
            Plane::Tiles => Some(&self.tiles),
            Plane::Front(index) => self.front.get(usize::from(index)),
        };
        grid.map_or(&[], Vec::as_slice)
    }

    /// The cell of everything that is drawn and is not played.
    pub(super) fn scenery_cells(&self) -> impl Iterator<Item = TilePos> {
        let layers = self.back.iter().chain(&self.front).flat_map(|grid| self.size.span().iter().zip(grid));
        layers.filter(|(_, piece)| **piece != 0).map(|(pos, _)| pos).chain(self.objects.iter().map(|(at, _)| at.tile()))
    }
}
