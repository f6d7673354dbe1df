//! What a tick reports. Sound, particles and messages hang on these.

use super::{Form, HeroId, Move, Rect, Sides, TilePos, TileSpan, Vec2};

/// The result of one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TickReport {
    pub events: Vec<Event>,
    /// One for each hero.
    pub motions: Vec<Motion>,
}

impl TickReport {
    pub fn motion(&self, hero: HeroId) -> Motion {
        self.motions.get(hero.index()).copied().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Jumped {
        at: Vec2,
    },
    Landed {
        at: Vec2,
        speed: f64,
    },
    Skidded {
        at: Vec2,
    },
    /// On every tick of a slide down a wall.
    Scraped {
        at: Vec2,
    },
    /// A move began or, for a pound, met the ground.
    UsedMove {
        which: Move,
        at: Vec2,
    },
    /// On every tick of moving on a ladder or a vine.
    Climbed,
    /// Into water, or out of it.
    Splashed {
        at: Vec2,
    },
    Stroked {
        at: Vec2,
    },
    Sprang {
        tile: TilePos,
    },
    Warped {
        to: Vec2,
    },
    /// A hero went into a door to another level. [`World::level_behind`](super::World::level_behind) names that.
    EnteredLevelDoor {
        door: u32,
    },
    /// A coin was picked up, or knocked out of a block.
    Coin {
        at: Vec2,
        from_block: bool,
    },
    Scored {
        at: Vec2,
        points: u32,
    },
    Bumped {
        tile: TilePos,
    },
    BrickBroke {
        tile: TilePos,
    },
    ItemAppeared {
        at: Vec2,
    },
    PoweredUp {
        form: Form,
    },
    StarTaken,
    ExtraLife {
        at: Vec2,
    },
    Stomped {
        at: Vec2,
    },
    Kicked {
        at: Vec2,
    },
    /// An enemy fell to anything but a stomp.
    Defeated {
        at: Vec2,
    },
    Froze {
        at: Vec2,
    },
    PickedUp,
    /// The hero threw a ball, a rock or a torch.
    Threw {
        at: Vec2,
    },
    /// A missile burst, or something came or went in a puff.
    Puff {
        at: Vec2,
    },
    CannonFired {
        at: Vec2,
    },
    BossHit {
        at: Vec2,
    },
    BossFell {
        at: Vec2,
    },
    ExitOpened,
    GemTaken {
        at: Vec2,
    },
    KeyTaken {
        at: Vec2,
    },
    Unlocked {
        at: Vec2,
    },
    /// A channel turned on or off.
    Switched {
        on: bool,
    },
    /// A beat of a channel's countdown.
    Ticked,
    /// A crusher or a boss hit the ground or a wall.
    Slammed {
        at: Vec2,
    },
    /// Something large is on its way.
    Rumbled,
    JarBurst {
        at: Vec2,
    },
    /// Comes with the win, if that is by a secret exit.
    SecretFound,
    Checkpoint {
        at: Vec2,
    },
    Hurt,
    Died(Death),
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    Fall,
    Spikes,
    Lava,
    Enemy,
    Crushed,
    TimeUp,
    /// More is awake than a server allows.
    Crowded,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outcome {
    #[default]
    Playing,
    Won,
    Dead,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Dead => "dead",
        }
    }
}

/// How a body moved during a tick: along x, then along y. The collision overlay draws this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub x: Sweep,
    pub y: Sweep,
    pub touched: Sides,
}

impl Motion {
    pub fn at_rest(hitbox: Rect, touched: Sides) -> Self {
        Self { x: Sweep::at_rest(hitbox), y: Sweep::at_rest(hitbox), touched }
    }
}

/// A move along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    pub from: Rect,
    /// Where the box would be with nothing in its way.
    pub wanted: Rect,
    pub resolved: Rect,
    pub blocked: bool,
    /// The tiles looked at.
    pub checked: TileSpan,
}

impl Sweep {
    pub fn at_rest(hitbox: Rect) -> Self {
        Self { from: hitbox, wanted: hitbox, resolved: hitbox, blocked: false, checked: TileSpan::EMPTY }
    }
}

impl Default for Sweep {
    fn default() -> Self {
        Self::at_rest(Rect::default())
    }
}
