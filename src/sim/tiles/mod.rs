//! What one cell of the grid holds, and the table of what each such tile does.
//!
//! Each family of tiles has a file here, with its kinds for the catalog and its rows for [`Tile::traits`].

pub(super) mod blocks;
pub(super) mod coin;
pub(super) mod conveyor;
pub(super) mod hazards;
pub(super) mod lock;
pub(super) mod plain;
pub(super) mod scenery;
pub(super) mod slope;
pub(super) mod spring;
pub(super) mod switches;

use super::{Channel, HeroId, KindId, Rect, Slope, TilePos, World};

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
    DeadlySpikes,
    Lava,
    Brick(Content),
    Question(Content),
    /// Not there at all, until the hero's head finds it from below.
    Hidden(Content),
    Spent,
    Coin,
    Pipe,
    Cannon,
    /// With its own height, if it has one.
    Spring(Hundredths),
    /// Becomes air when the last boss falls.
    Gate,
    Scenery(Scenery),
    Slope(Slope),
    Ladder,
    Vine,
    Water,
    Conveyor(conveyor::BeltSpeed),
    /// It stands still. In play it is a plain conveyor while its channel is on.
    WiredConveyor(Channel, conveyor::BeltSpeed),
    /// With the number of the lock that it is a part of.
    Lock(u8),
    /// With the seconds that it stays on for, if it is timed.
    Switch(Channel, Hundredths),
    /// What a switch is in play while its channel is on.
    SwitchOn(Channel),
    SwitchBlock(Wire),
    /// In play it is a plain gate, or air.
    WiredGate(Wire),
}

/// A block that answers a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wire {
    pub channel: Channel,
    pub solid: bool,
}

/// A setting that is small enough to keep in a tile. Zero stands for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hundredths(u16);

impl Hundredths {
    pub(super) fn of(number: f64) -> Self {
        Self((number * 100.0).round() as u16)
    }

    pub fn get(self) -> Option<f64> {
        (self.0 > 0).then(|| f64::from(self.0) / 100.0)
    }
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
    /// Whatever its level's looks say.
    Other,
}

/// What a tile does: one row of the table in [`Tile::traits`].
pub(super) struct Traits {
    pub sprite: Option<&'static str>,
    pub solidity: Solidity,
    pub hazard: bool,
    pub slippery: bool,
    pub climbable: bool,
    /// Whether play can replace it.
    pub changes: bool,
    /// A hero's path, the last argument, has crossed its cell.
    pub crossed: Option<fn(&mut World, HeroId, TilePos, Rect)>,
    /// A head or a shell has hit it.
    pub bumped: Option<fn(&mut World, Bump)>,
    /// A hero has come down on it, or stands on it.
    pub trodden: Option<fn(&mut World, HeroId, TilePos)>,
}

/// From where a tile stops a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solidity {
    Open,
    Solid,
    FromAbove,
    /// Stops only a hero's head, from below.
    FromBelow,
    /// From above, where it is the highest of a stack.
    Topped,
    /// Solid below a slanted line.
    Sloped,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bump {
    pub pos: TilePos,
    /// The hero who did it, or was nearest.
    pub hero: HeroId,
    /// By a big hero or a shell.
    pub strong: bool,
}

impl Traits {
    /// A tile that is only a picture.
    pub const fn open(sprite: &'static str) -> Self {
        Self {
            sprite: Some(sprite),
            solidity: Solidity::Open,
            hazard: false,
            slippery: false,
            climbable: false,
            changes: false,
            crossed: None,
            bumped: None,
            trodden: None,
        }
    }

    pub const fn solid(sprite: &'static str) -> Self {
        Self { solidity: Solidity::Solid, ..Self::open(sprite) }
    }
}

impl Tile {
    /// The table of tiles. A row with more to it than a line is in its family's file.
    #[inline]
    pub(super) fn traits(self) -> &'static Traits {
        match self {
            Self::Air => &const { Traits { sprite: None, ..Traits::open("") } },
            Self::Ground => &const { Traits::solid("ground") },
            Self::Stone => &const { Traits::solid("stone") },
            Self::Platform => &const { Traits { solidity: Solidity::FromAbove, ..Traits::open("platform") } },
            Self::Ice => &const { Traits { slippery: true, ..Traits::solid("ice") } },
            Self::Spikes => &hazards::SPIKES_TRAITS,
            Self::DeadlySpikes => &hazards::DEADLY_SPIKES_TRAITS,
            Self::Lava => &hazards::LAVA_TRAITS,
            Self::Brick(_) => &blocks::BRICK_TRAITS,
            Self::Question(_) => &blocks::QUESTION_TRAITS,
            Self::Hidden(_) => &blocks::HIDDEN_TRAITS,
            Self::Spent => &const { Traits::solid("spent") },
            Self::Coin => &coin::TRAITS,
            Self::Pipe => &const { Traits::solid("pipe") },
            Self::Cannon => &const { Traits::solid("cannon") },
            Self::Spring(_) => &spring::TRAITS,
            Self::Gate => &const { Traits::solid("gate") },
            Self::Slope(slope) => slope.traits(),
            Self::Ladder => &const { Traits { solidity: Solidity::Topped, climbable: true, ..Traits::open("ladder") } },
            Self::Vine => &const { Traits { climbable: true, ..Traits::open("vine") } },
            Self::Water => &const { Traits::open("water") },
            Self::Conveyor(_) => &const { Traits::solid("conveyor") },
            Self::WiredConveyor(..) => &const { Traits { changes: true, ..Traits::solid("conveyor") } },
            Self::Lock(_) => &lock::TRAITS,
            Self::Switch(channel, _) | Self::SwitchOn(channel) => &switches::SWITCH_TRAITS[channel.color()],
            Self::SwitchBlock(Wire { channel, solid: true }) => &switches::SOLID_BLOCK_TRAITS[channel.color()],
            Self::SwitchBlock(Wire { channel, solid: false }) => &switches::OPEN_BLOCK_TRAITS[channel.color()],
            Self::WiredGate(Wire { solid: true, .. }) => &switches::SHUT_GATE_TRAITS,
            Self::WiredGate(Wire { solid: false, .. }) => &switches::OPEN_GATE_TRAITS,
            Self::Scenery(Scenery::Bush | Scenery::Other) => &const { Traits::open("bush") },
            Self::Scenery(Scenery::Flower) => &const { Traits::open("flower") },
            Self::Scenery(Scenery::Tree) => &const { Traits::open("tree") },
            Self::Scenery(Scenery::House) => &const { Traits::open("house") },
            Self::Scenery(Scenery::Cloud) => &const { Traits::open("cloud") },
            Self::Scenery(Scenery::Lamp) => &const { Traits::open("lamp") },
            Self::Scenery(Scenery::Backwall) => &const { Traits::open("backwall") },
        }
    }

    /// What it is drawn as. Air is not drawn.
    #[inline]
    pub fn sprite(self) -> Option<&'static str> {
        self.traits().sprite
    }

    /// The pose that its state calls for, whatever its neighbours.
    pub fn pose(self) -> Option<&'static str> {
        match self {
            Self::SwitchOn(_) => Some("on"),
            Self::Conveyor(speed) | Self::WiredConveyor(_, speed) => {
                Some(if speed.tiles_per_second() < 0.0 { "left" } else { "right" })
            }
            Self::Switch(_, time) => time.get().map(|_| "timed"),
            _ => self.wiring().filter(|wire| !wire.solid).map(|_| "open"),
        }
    }

    /// Whether it is drawn as one piece with its `neighbour`.
    #[inline]
    pub fn joins(self, neighbour: Self) -> bool {
        self == neighbour || matches!((self, neighbour), (Self::Conveyor(_), Self::Conveyor(_)))
    }

    /// How fast it carries what stands on it to the right, in tiles/s.
    pub(super) fn belt_speed(self) -> f64 {
        if let Self::Conveyor(speed) = self { speed.tiles_per_second() } else { 0.0 }
    }

    pub fn wiring(self) -> Option<Wire> {
        match self {
            Self::SwitchBlock(wire) | Self::WiredGate(wire) => Some(wire),
            _ => None,
        }
    }

    /// Whether it waits for its channel, and so is drawn dim and still.
    pub fn is_off(self) -> bool {
        matches!(self, Self::WiredConveyor(..))
    }

    pub fn is_spring(self) -> bool {
        matches!(self, Self::Spring(_))
    }

    /// Whether it stops a body from every side.
    #[inline]
    pub fn is_solid(self) -> bool {
        self.traits().solidity == Solidity::Solid
    }

    /// Whether it can be stood on.
    pub fn is_floor(self) -> bool {
        matches!(self.traits().solidity, Solidity::Solid | Solidity::FromAbove)
    }

    pub fn is_climbable(self) -> bool {
        self.traits().climbable
    }

    pub fn is_hazard(self) -> bool {
        self.traits().hazard
    }
}
