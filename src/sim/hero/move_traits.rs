//! How a move describes itself to the rest of the game. The list of moves is in [`modes`](super::modes).

use super::{Move, Moves};
use crate::sim::{Input, Physics, World};

/// All that jars, help, sound, the view and the solver know of a move. Its sound effect has its name.
pub struct MoveTraits {
    /// The button that makes it in the air.
    pub button: Input,
    /// What the help says that button does. `{held}` becomes how long a hold lasts in the player's key mode.
    pub help: Option<&'static str>,
    /// What a jar says when it gives the move. A key's name in braces becomes the player's key.
    pub jar_text: &'static str,
    /// The hero's pose in [`HeroState::Move`](super::HeroState::Move).
    pub pose: &'static str,
    /// Shown at each [`Event::UsedMove`](crate::sim::Event::UsedMove).
    pub particles: Option<MoveParticles>,
    /// Whether its sound plays to the end before it can start again.
    pub long_sound: bool,
    /// How keen the solver's bot is to press the button, in the air: 0 if the move cannot be made, 100 if it is urgent.
    pub bot_weight: fn(&World) -> u32,
    pub reach: fn(&Physics) -> Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveParticles {
    Dust,
    Sparks,
    Shockwave,
}

/// Where the solver's map may assume that a move takes the hero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// One more jump in the air, of this height.
    Jump(f64),
    /// This far in a straight line, in any direction.
    Line(f64),
    /// A fall no faster than this.
    SlowFall(f64),
    /// Up between two walls, by jumps of this height.
    Shaft(f64),
    /// Down through bricks.
    Bricks,
}

impl Move {
    /// Its bit in [`LevelProgress::gifts`](crate::sim::LevelProgress::gifts), which is its number. An empty jar has bit 0.
    pub(in crate::sim) fn gift_bit(self) -> usize {
        self as usize
    }
}

impl Moves {
    pub fn any(self) -> bool {
        self.iter().next().is_some()
    }

    pub fn iter(self) -> impl Iterator<Item = Move> {
        Move::ALL.iter().copied().filter(move |&which| self.has(which))
    }

    /// These, with those switched on that `more` has.
    pub fn union(self, more: Self) -> Self {
        Self { dashes: self.dashes, ..Self::from_fn(|which| self.has(which) || more.has(which)) }
    }
}

/// Declares [`Move`] and the `[moves]` table from one list: summary, flag, variant, number and traits.
macro_rules! moves {
    ($(#[doc = $summary:literal] $flag:ident: $variant:ident = $number:literal, $traits:path;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Move {
            $($variant = $number,)*
        }

        impl Move {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($flag),)* }
            }

            pub fn traits(self) -> &'static $crate::sim::MoveTraits {
                match self { $(Self::$variant => &$traits,)* }
            }
        }

        $crate::sim::setting_table! {
            /// Which moves the hero has, beyond running and jumping.
            pub struct Moves in "moves" {
                $(#[doc = $summary] $flag: bool = false;)*
                /// How many dashes a hero with the dash has between landings
                dashes: u32 = 1, 1..=9 by 1;
            }
        }

        impl Moves {
            #[inline]
            pub fn from_fn(has: impl Fn(Move) -> bool) -> Self {
                Self { $($flag: has(Move::$variant),)* ..Self::default() }
            }

            #[inline]
            pub fn has(self, which: Move) -> bool {
                match which { $(Move::$variant => self.$flag,)* }
            }
        }
    };
}
pub(super) use moves;
