//! Anything awake that is not a hero.

use super::behavior::Surroundings;
use super::course::PlacementId;
use super::kind::{Spec, SpecId};
use super::mover::Body;
use super::things::Cursor;
use super::{Effect, Facing, Figure, HeroId, Layer, Rect, TICK, Vec2};

/// One plain struct serves every kind, so that a world's actors clone as one block of memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Actor {
    pub spec: SpecId,
    /// `None` for what was made during play.
    pub placement: Option<PlacementId>,
    pub body: Body,
    /// The hitbox it was placed with.
    pub home: Rect,
    pub facing: Facing,
    pub status: Status,
    pub activity: Activity,
    /// Ticks spent in this activity.
    pub age: u32,
    /// Ticks left in which it neither harms nor is harmed.
    pub grace: u32,
    pub health: u32,
    /// For the kind's own use: the enemies a shell has hit, a boss's next skill.
    pub count: u32,
    pub winged: bool,
    /// The hero who carries it, or threw it.
    pub owner: HeroId,
    /// For a thing that follows a table of states.
    pub cursor: Cursor,
}

/// What the world does with an actor, whatever its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Status {
    Active,
    /// Sliding out of a pipe or a block, towards its home.
    Emerging,
    /// A solid block for this many ticks more.
    Frozen(u16),
    /// Flat on the ground for this many ticks more.
    Squashed(u16),
    /// Falling off the screen.
    Knocked,
    Gone,
}

impl Status {
    pub fn frozen(ticks: u32) -> Self {
        Self::Frozen(ticks.try_into().unwrap_or(u16::MAX))
    }

    pub fn squashed(ticks: u32) -> Self {
        Self::Squashed(ticks.try_into().unwrap_or(u16::MAX))
    }
}

/// What an actor is doing. Each kind uses the few that suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Activity {
    Idle,
    Moving,
    Emerging,
    WindingUp,
    Acting,
    Resting,
    Carried,
    Away,
}

impl Actor {
    pub fn new(id: SpecId, spec: &Spec, cell: Vec2, tiles: Surroundings) -> Self {
        let home = spec.behavior.hitbox(cell, tiles);
        let mut actor = Self {
            spec: id,
            placement: None,
            body: Body::at(home),
            home,
            facing: Facing::Left,
            status: Status::Active,
            activity: Activity::Idle,
            age: 0,
            grace: 0,
            health: 1,
            count: 0,
            winged: false,
            owner: HeroId::FIRST,
            cursor: Cursor::default(),
        };
        spec.behavior.set_up(&mut actor);
        actor
    }

    pub fn center(&self) -> Vec2 {
        self.body.hitbox.center()
    }

    pub fn begin(&mut self, activity: Activity) {
        self.activity = activity;
        self.age = 0;
    }

    /// Goes straight towards `goal` for a tick, through anything. Gives `true` once it is there.
    pub fn head_for(&mut self, goal: Rect, speed: f64) -> bool {
        let way = goal.corner() - self.body.hitbox.corner();
        let has_arrived = way.length() <= speed * TICK;
        self.body.hitbox = if has_arrived { goal } else { self.body.hitbox.moved(way * (speed * TICK / way.length())) };
        has_arrived
    }

    pub fn head_home(&mut self, speed: f64) -> bool {
        self.head_for(self.home, speed)
    }

    pub fn figure(&self, sprite: &'static str, pose: &'static str) -> Figure {
        let (pose, effect) = match self.status {
            Status::Frozen(_) => (pose, Some(Effect::Frozen)),
            Status::Knocked => (pose, Some(Effect::Knocked)),
            Status::Squashed(_) => ("squashed", None),
            Status::Active | Status::Emerging | Status::Gone => (pose, (self.grace > 0).then_some(Effect::Flashing)),
        };
        let layer = if self.status == Status::Emerging { Layer::BehindTiles } else { Layer::Actors };
        Figure {
            facing: self.facing,
            effect,
            layer,
            winged: self.winged,
            ..Figure::new(sprite, pose, self.body.hitbox)
        }
    }
}
