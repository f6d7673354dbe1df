//! Anything awake that is not the hero, and the trait that gives each kind of it a mind.

use super::course::PlacementId;
use super::kind::{Spec, SpecId};
use super::mover::Body;
use super::{Effect, Facing, Figure, Rect, Tile, TilePos, Vec2, World};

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
    pub mode: Mode,
    /// Ticks spent in this mode.
    pub age: u32,
    /// Ticks left in which it neither harms nor is harmed.
    pub grace: u32,
    pub health: u32,
    /// For the kind's own use: the enemies a shell has hit, a boss's next skill.
    pub count: u32,
    pub winged: bool,
}

/// What the world does with an actor, whatever its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Status {
    Active,
    /// A solid block for this many ticks more.
    Frozen(u32),
    /// Flat on the ground for this many ticks more.
    Squashed(u32),
    /// Falling off the screen.
    Knocked,
    Gone,
}

/// What an actor is doing. Each kind uses the few that suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mode {
    Idle,
    Moving,
    Emerging,
    WindingUp,
    Acting,
    Resting,
    Carried,
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Nature {
    Ordinary,
    /// Moves before the hero does, so that it can carry them.
    Platform,
    /// Solid and still, awake or not.
    Barrier,
    /// Never sleeps once woken, and keeps the exit shut.
    Boss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Solid,
    OneWay,
}

/// How the hero met an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contact {
    FromAbove,
    Otherwise,
}

/// What a touch does to the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Touch {
    Nothing,
    Bounce,
    Harm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attack {
    Fire,
    Ice,
    /// A sliding shell, with the number of enemies it has already hit.
    Shell(u32),
    /// From the block underneath.
    Bump,
    /// A rock or a torch, worth this many hits.
    Thrown(u32),
}

/// The tiles around a placement.
pub(super) type Surroundings<'a> = &'a dyn Fn(TilePos) -> Tile;

pub(super) trait Behavior: Sync {
    fn nature(&self) -> Nature {
        Nature::Ordinary
    }

    /// Its first hitbox, when placed at `cell`.
    fn hitbox(&self, _spec: &Spec, cell: Vec2, _tiles: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.8, 0.8))
    }

    fn set_up(&self, _actor: &mut Actor, _spec: &Spec) {}

    /// The area that wakes it by coming near the hero.
    fn range(&self, actor: &Actor, _spec: &Spec) -> Rect {
        actor.body.hitbox
    }

    /// One tick of its life.
    fn think(&self, _actor: &mut Actor, _spec: &Spec, _world: &mut World) {}

    /// The hero overlaps it.
    fn touch(&self, _actor: &mut Actor, _spec: &Spec, _world: &mut World, _contact: Contact) -> Touch {
        Touch::Nothing
    }

    /// What it does to other actors that it overlaps.
    fn attack(&self, _actor: &Actor, _spec: &Spec) -> Option<Attack> {
        None
    }

    /// Its attack struck something.
    fn struck(&self, _actor: &mut Actor, _world: &mut World) {}

    /// It is attacked. Gives `false` if the attack passes through.
    fn suffer(&self, _actor: &mut Actor, _spec: &Spec, _world: &mut World, _attack: Attack) -> bool {
        false
    }

    /// Whether a platform or barrier can be stood on just now, and how.
    fn surface(&self, _actor: &Actor, _spec: &Spec) -> Option<Surface> {
        None
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        out.push(actor.figure(spec.kind.name, "idle"));
    }

    /// How the editor shows it.
    fn preview(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        self.figures(actor, spec, out);
    }
}

impl Actor {
    pub fn new(id: SpecId, spec: &Spec, cell: Vec2, tiles: Surroundings) -> Self {
        let home = spec.behavior().hitbox(spec, cell, tiles);
        let mut actor = Self {
            spec: id,
            placement: None,
            body: Body::at(home),
            home,
            facing: Facing::Left,
            status: Status::Active,
            mode: Mode::Idle,
            age: 0,
            grace: 0,
            health: 1,
            count: 0,
            winged: false,
        };
        spec.behavior().set_up(&mut actor, spec);
        actor
    }

    pub fn center(&self) -> Vec2 {
        self.body.hitbox.center()
    }

    pub fn begin(&mut self, mode: Mode) {
        (self.mode, self.age) = (mode, 0);
    }

    pub fn figure(&self, sprite: &'static str, pose: &'static str) -> Figure {
        let (pose, effect) = match self.status {
            Status::Frozen(_) => (pose, Some(Effect::Frozen)),
            Status::Knocked => (pose, Some(Effect::Knocked)),
            Status::Squashed(_) => ("squashed", None),
            Status::Active | Status::Gone => (pose, (self.grace > 0).then_some(Effect::Flashing)),
        };
        Figure { facing: self.facing, effect, winged: self.winged, ..Figure::new(sprite, pose, self.body.hitbox) }
    }
}
