//! A tick's movement, taken apart.

use crate::sim::{Motion, Rect, Sides, Sweep, TileSpan};

/// A quarter of a tick's movement, or the whole of it beside another way to make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    MoveX,
    ResolveX,
    MoveY,
    ResolveY,
    /// Beside where resolving both axes at once would have led.
    Compared,
}

impl Phase {
    pub const FIRST: Self = Self::MoveX;

    /// `None` when the tick is over.
    pub fn next(self) -> Option<Self> {
        match self {
            Self::MoveX => Some(Self::ResolveX),
            Self::ResolveX => Some(Self::MoveY),
            Self::MoveY => Some(Self::ResolveY),
            Self::ResolveY | Self::Compared => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::MoveX => "move x",
            Self::ResolveX => "resolve x",
            Self::MoveY => "move y",
            Self::ResolveY => "resolve y",
            Self::Compared => "compared",
        }
    }
}

/// What is known at the end of a phase, or of the whole tick.
pub struct Moment {
    pub hitbox: Rect,
    pub previous: Option<Rect>,
    pub checked: [TileSpan; 2],
    pub touched: Sides,
}

impl Moment {
    /// `hitbox` is where the hero is now.
    pub fn new(hitbox: Rect, motion: &Motion, phase: Option<Phase>) -> Self {
        let moved = |sweep: Sweep, touched| Self {
            hitbox: sweep.wanted,
            previous: Some(sweep.from),
            checked: [sweep.checked, TileSpan::EMPTY],
            touched,
        };
        let resolved = |sweep: Sweep, touched| Self {
            hitbox: sweep.resolved,
            previous: Some(sweep.wanted),
            ..moved(sweep, touched)
        };
        let walls = motion.touched & (Sides::LEFT | Sides::RIGHT);
        let whole =
            Self { hitbox, previous: None, checked: [motion.x.checked, motion.y.checked], touched: motion.touched };
        match phase {
            Some(Phase::MoveX) => moved(motion.x, Sides::empty()),
            Some(Phase::ResolveX) => resolved(motion.x, walls),
            Some(Phase::MoveY) => moved(motion.y, walls),
            Some(Phase::ResolveY) => resolved(motion.y, motion.touched),
            Some(Phase::Compared) => Self { hitbox: motion.y.resolved, previous: Some(motion.x.from), ..whole },
            None => whole,
        }
    }
}
