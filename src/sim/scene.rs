//! What the simulation gives the renderer: tiles and figures, named by sprite and pose.

use super::{Facing, GridSize, KindSettings, Look, Looks, Rect, Tile, TilePos, TileSpan};

/// Something the painters can draw: a world in play, or a level being edited.
pub trait Scene {
    fn size(&self) -> GridSize;
    fn look(&self) -> Look;
    /// Air outside the level.
    fn tile(&self, pos: TilePos) -> Tile;
    /// Row by row, in place of what `out` held.
    fn tiles(&self, span: TileSpan, out: &mut Vec<Tile>) {
        out.clear();
        for y in span.top..=span.bottom {
            out.extend((span.left..span.right + 1).map(|x| self.tile(TilePos::new(x, y))));
        }
    }
    /// Whether water may lie behind another tile anywhere.
    fn has_pools(&self) -> bool {
        false
    }
    /// Whether there is water at `pos`, be it the tile there or behind it.
    fn is_wet(&self, pos: TilePos) -> bool {
        self.tile(pos) == Tile::Water
    }
    /// The tile that was at `pos` before play changed it.
    fn first_tile(&self, pos: TilePos) -> Tile {
        self.tile(pos)
    }
    /// Whether a hero, an enemy or an item took up the cell in the level's text.
    fn is_starting_place(&self, _pos: TilePos) -> bool {
        false
    }
    /// Its layers, backdrops and tiles' own sprites, if it has any.
    fn looks(&self) -> Option<&dyn Looks> {
        None
    }
    /// What is set for whole kinds, which may be their sprites.
    fn kind_settings(&self) -> Option<&KindSettings> {
        None
    }
    /// Where what is in front thins out: at each hero.
    fn clearings(&self) -> Vec<Rect> {
        Vec::new()
    }
    /// The clock that animations follow.
    fn tick(&self) -> u32;
    /// Adds, back to front, at least those figures that overlap `area`.
    fn figures(&self, area: Rect, out: &mut Vec<Figure>);
}

/// Anything drawn that is not a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub sprite: &'static str,
    /// What is drawn if the art has no such sprite.
    pub usual: Option<&'static str>,
    pub pose: &'static str,
    /// The sprite is centred on this box and stands on its bottom edge.
    pub hitbox: Rect,
    pub facing: Facing,
    pub effect: Option<Effect>,
    pub winged: bool,
    pub layer: Layer,
}

/// The order of drawing, from back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// A plant in its pipe, or an item on its way out of a block.
    BehindTiles,
    /// Signs and poles: whatever moves passes in front of them.
    Props,
    Actors,
    Heroes,
}

impl Figure {
    pub fn new(sprite: &'static str, pose: &'static str, hitbox: Rect) -> Self {
        Self {
            sprite,
            usual: None,
            pose,
            hitbox,
            facing: Facing::Right,
            effect: None,
            winged: false,
            layer: Layer::Actors,
        }
    }

    pub fn in_layer(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Safe after a hit, or about to change.
    Blinking,
    /// Under a star.
    Shining,
    Frozen,
    /// Defeated, and falling off the screen upside down.
    Knocked,
    /// Just hurt, or winding up.
    Flashing,
    /// Its channel is off, so it is dim and still.
    Off,
}

/// The health bar of a boss that is fighting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossBar<'a> {
    pub name: &'a str,
    /// In hits. Weak attacks take a part of one.
    pub health: f64,
    pub full_health: f64,
}
