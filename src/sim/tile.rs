//! What one cell of the grid holds.

use super::KindId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tile {
    #[default]
    Air,
    Ground,
    Stone,
    /// Solid from above only.
    Platform,
    Ice,
    Spikes,
    Lava,
    Brick(Content),
    Question(Content),
    /// Not there at all, until the hero's head finds it from below.
    Hidden(Content),
    Spent,
    Coin,
    Pipe,
    Cannon,
    Spring,
    /// Becomes air when the last boss falls.
    Gate,
    Scenery(Scenery),
}

/// What a bump knocks out of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    Nothing,
    Coins(u8),
    Item(KindId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scenery {
    Bush,
    Flower,
    Tree,
    House,
    Cloud,
    Lamp,
    Backwall,
}

impl Tile {
    /// Whether it stops a body from every side.
    pub fn is_solid(self) -> bool {
        !matches!(
            self,
            Self::Air | Self::Platform | Self::Spikes | Self::Lava | Self::Hidden(_) | Self::Coin | Self::Scenery(_)
        )
    }

    /// Whether it can be stood on.
    pub fn is_floor(self) -> bool {
        self.is_solid() || self == Self::Platform
    }

    pub fn is_hazard(self) -> bool {
        matches!(self, Self::Spikes | Self::Lava)
    }
}
