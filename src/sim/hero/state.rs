//! What a hero is seen to be doing. Their mode decides it, and no rule depends on it.

use super::Move;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HeroState {
    #[default]
    Idle,
    Walk,
    Run,
    Skid,
    Crouch,
    Jump,
    Fall,
    Climb,
    Clamber,
    Move(Move),
    Slide,
    Swim,
    Wave,
    Dead,
}

impl HeroState {
    /// Also the pose that it is drawn in.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Walk => "walk",
            Self::Run => "run",
            Self::Skid => "skid",
            Self::Crouch => "crouch",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Climb => "climb",
            Self::Clamber => "clamber",
            Self::Move(which) => which.traits().pose,
            Self::Slide => "slide",
            Self::Swim => "swim",
            Self::Wave => "wave",
            Self::Dead => "dead",
        }
    }
}
