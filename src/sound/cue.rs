//! Which event makes which sound.

use crate::sim::Event;

/// A sound effect. A user's config may name a file for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Jump,
    Coin,
    Stomp,
    Bump,
    Smash,
    Throw,
    Spring,
    PowerUp,
    ExtraLife,
    Checkpoint,
    Hurt,
    Death,
    Victory,
}

impl Cue {
    pub const ALL: &[Self] = &[
        Self::Jump,
        Self::Coin,
        Self::Stomp,
        Self::Bump,
        Self::Smash,
        Self::Throw,
        Self::Spring,
        Self::PowerUp,
        Self::ExtraLife,
        Self::Checkpoint,
        Self::Hurt,
        Self::Death,
        Self::Victory,
    ];

    /// Its name in the config's `[sound.files]` table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Coin => "coin",
            Self::Stomp => "stomp",
            Self::Bump => "bump",
            Self::Smash => "smash",
            Self::Throw => "throw",
            Self::Spring => "spring",
            Self::PowerUp => "power_up",
            Self::ExtraLife => "extra_life",
            Self::Checkpoint => "checkpoint",
            Self::Hurt => "hurt",
            Self::Death => "death",
            Self::Victory => "victory",
        }
    }

    pub fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Jumped { .. } => Self::Jump,
            Event::Coin { .. } => Self::Coin,
            Event::Stomped { .. } | Event::Kicked { .. } | Event::Defeated { .. } | Event::BossHit { .. } => {
                Self::Stomp
            }
            Event::Bumped { .. } | Event::PickedUp | Event::Froze { .. } => Self::Bump,
            Event::BrickBroke { .. } | Event::CannonFired { .. } | Event::BossFell { .. } => Self::Smash,
            Event::Threw { .. } => Self::Throw,
            Event::Sprang { .. } | Event::Warped { .. } => Self::Spring,
            Event::PoweredUp { .. } | Event::StarTaken => Self::PowerUp,
            Event::ExtraLife { .. } => Self::ExtraLife,
            Event::Checkpoint { .. } | Event::ExitOpened => Self::Checkpoint,
            Event::Hurt => Self::Hurt,
            Event::Died(_) => Self::Death,
            Event::Won => Self::Victory,
            _ => return None,
        })
    }

    /// The bell has one note, so it is kept for news: on every jump it would say nothing.
    pub(super) fn rings_bell(self) -> bool {
        matches!(self, Self::PowerUp | Self::ExtraLife | Self::Checkpoint | Self::Hurt | Self::Death | Self::Victory)
    }
}
