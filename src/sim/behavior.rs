//! What a kind of actor does. A behaviour holds its thing's settings, and an [`Actor`] what changes.

use super::actor::Actor;
use super::talk::Talk;
use super::{Figure, HeroId, Landmark, Links, Rect, Situation, SolidKind, Theme, Tile, TilePos, Vec2, World};

/// When the world moves an actor, and whether it counts while asleep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ActorClass {
    Ordinary,
    /// Moves before the heroes do, so that it can carry them.
    Platform,
    /// A platform that may fall or be pushed, and so says itself how far it has come.
    Body,
    /// Solid and still, awake or not.
    Barrier,
    /// Never sleeps once woken, and keeps the exit shut.
    Boss,
    /// Bounds the view of a hero who is in it, awake or not.
    Area(Option<Theme>),
}

/// A hero overlaps an actor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub hero: HeroId,
    pub contact: Contact,
}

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

pub(super) trait Behavior: Send + Sync {
    fn class(&self) -> ActorClass {
        ActorClass::Ordinary
    }

    /// Its first hitbox, when placed at `cell`.
    fn hitbox(&self, cell: Vec2, _tiles: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(0.8, 0.8))
    }

    fn set_up(&self, _actor: &mut Actor) {}

    /// The area that wakes it by coming near a hero.
    fn range(&self, actor: &Actor) -> Rect {
        actor.body.hitbox
    }

    /// A hero has come near its placement.
    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.facing = world.towards_hero(actor);
    }

    /// Whether it must not go back to its placement, however far the heroes are.
    fn stays_awake(&self, _actor: &Actor) -> bool {
        false
    }

    /// Whether its home is the arena of the boss who sends it.
    fn keeps_to_arena(&self) -> bool {
        false
    }

    /// One tick of its life.
    fn think(&self, _actor: &mut Actor, _world: &mut World) {}

    fn touch(&self, _actor: &mut Actor, _world: &mut World, _meeting: Meeting) -> Touch {
        Touch::Nothing
    }

    /// What it does to other actors that it overlaps.
    fn attack(&self, _actor: &Actor) -> Option<Attack> {
        None
    }

    /// Its attack struck something.
    fn struck(&self, _actor: &mut Actor, _world: &mut World) {}

    /// It is attacked. Gives `false` if the attack passes through.
    fn take_damage(&self, _actor: &mut Actor, _world: &mut World, _attack: Attack) -> bool {
        false
    }

    /// Whether a platform or barrier can be stood on just now, and how.
    fn solid_kind(&self, _actor: &Actor) -> Option<SolidKind> {
        None
    }

    fn links(&self) -> Links {
        Links::default()
    }

    /// The words on a sign, or over a boss's health bar.
    fn caption(&self) -> &str {
        ""
    }

    /// What it says to a hero who asks. Its name is its [`caption`](Self::caption).
    fn talk(&self) -> Option<&Talk> {
        None
    }

    /// The file of the level that it is a door to.
    fn leads_to_level(&self) -> Option<&str> {
        None
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(actor.figure(sprite, "idle"));
    }

    /// Whether its last figure has a sprite that its settings pick, in place of the one that it is given.
    fn picks_its_sprite(&self) -> bool {
        false
    }

    /// For the overlay, if it follows a table of states.
    fn state_name(&self, _actor: &Actor) -> Option<&str> {
        None
    }

    /// For the overlay: whether it hurts just now, if its kind's category does not tell.
    fn is_harmful(&self, _actor: &Actor) -> Option<bool> {
        None
    }

    /// What it costs a server beyond moving and being drawn.
    fn extra_weight(&self) -> u32 {
        0
    }

    /// How the editor shows it.
    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        self.figures(actor, sprite, out);
    }

    /// Tells the solver, before play, how it shapes the way through the level.
    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.extend(self.solid_kind(actor).map(|_| Landmark::Foothold(actor.home)));
    }

    /// Adds to `situation` what the solver should know of it, for a hero whose hitbox is `hero`.
    fn report(&self, _actor: &Actor, _world: &World, _hero: Rect, _situation: &mut Situation) {}
}
