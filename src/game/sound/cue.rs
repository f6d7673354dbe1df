//! Which event makes which sound.

use crate::sim::{Event, Move};

macro_rules! cues {
    ($($cue:ident = $name:literal,)*) => {
        /// A sound effect. Each has a file of its name in `assets/sounds`, which a pack or a config may replace.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Cue {
            $($cue,)*
            Move(Move),
        }

        impl Cue {
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                [$(Self::$cue,)*].into_iter().chain(Move::ALL.iter().copied().map(Self::Move))
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$cue => $name,)*
                    Self::Move(which) => which.name(),
                }
            }
        }
    };
}

cues! {
    Jump = "jump",
    Coin = "coin",
    Stomp = "stomp",
    Bump = "bump",
    Smash = "smash",
    Throw = "throw",
    Spring = "spring",
    PowerUp = "power_up",
    ExtraLife = "extra_life",
    Checkpoint = "checkpoint",
    Hurt = "hurt",
    Death = "death",
    Victory = "victory",
    WallSlide = "wall_slide",
    Splash = "splash",
    Stroke = "stroke",
    Climb = "climb",
    Key = "key",
    Lock = "lock",
    Switch = "switch",
    Tick = "tick",
    Door = "door",
    Gem = "gem",
    Jar = "jar",
    Crusher = "crusher",
    Secret = "secret",
    Go = "go",
    Medal = "medal",
}

impl Cue {
    pub fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Jumped { .. } => Self::Jump,
            Event::Scraped { .. } => Self::WallSlide,
            Event::UsedMove { which, .. } => Self::Move(*which),
            Event::Climbed => Self::Climb,
            Event::Splashed { .. } => Self::Splash,
            Event::Stroked { .. } => Self::Stroke,
            Event::Coin { .. } => Self::Coin,
            Event::Stomped { .. } | Event::Kicked { .. } | Event::Defeated { .. } | Event::BossHit { .. } => {
                Self::Stomp
            }
            Event::Bumped { .. } | Event::PickedUp | Event::Froze { .. } => Self::Bump,
            Event::BrickBroke { .. } | Event::CannonFired { .. } | Event::BossFell { .. } => Self::Smash,
            Event::Threw { .. } => Self::Throw,
            Event::Sprang { .. } => Self::Spring,
            Event::Warped { .. } | Event::EnteredLevelDoor { .. } => Self::Door,
            Event::GemTaken { .. } => Self::Gem,
            Event::KeyTaken { .. } => Self::Key,
            Event::Unlocked { .. } => Self::Lock,
            Event::Switched { .. } => Self::Switch,
            Event::Ticked => Self::Tick,
            Event::Slammed { .. } | Event::Rumbled => Self::Crusher,
            Event::JarBurst { .. } => Self::Jar,
            Event::SecretFound => Self::Secret,
            Event::PoweredUp { .. } | Event::StarTaken => Self::PowerUp,
            Event::ExtraLife { .. } => Self::ExtraLife,
            Event::Checkpoint { .. } | Event::ExitOpened => Self::Checkpoint,
            Event::Hurt => Self::Hurt,
            Event::Died(_) => Self::Death,
            Event::Won => Self::Victory,
            _ => return None,
        })
    }

    /// Such a cue may come on every tick of what it stands for, so it plays to its end before it starts again.
    pub(super) fn is_continuous(self) -> bool {
        match self {
            Self::Move(which) => which.traits().long_sound,
            _ => matches!(self, Self::WallSlide | Self::Climb),
        }
    }

    /// The bell has one note, so it is kept for news: on every jump it would say nothing.
    pub(super) fn rings_bell(self) -> bool {
        use Cue::*;
        matches!(self, PowerUp | ExtraLife | Checkpoint | Hurt | Death | Victory | Gem | Secret | Go)
    }
}
