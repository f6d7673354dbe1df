//! Places that mean something: the start, checkpoints, signs and warps.

use super::enemy::centred_on_pipe;
use super::prelude::*;
use crate::sim::Category::Markers;
use crate::sim::mover::Body;
use crate::sim::{Entry, Form, Level};

pub static START: Kind = Kind::actor("start", Markers, "Where the hero begins", &Start).symbol('@');
pub static CHECKPOINT: Kind =
    Kind::actor("checkpoint", Markers, "Once passed, the hero comes back here", &Checkpoint).symbol('!');
pub static SIGN: Kind = Kind::actor("sign", Markers, "Shows its text while the hero is near", &Sign)
    .settings(&[Setting::new("text", Shape::Text { default: "", longest: 240 }, "what it says")]);
pub static WARP: Kind =
    Kind::actor("warp", Markers, "Pressing down here, as on top of a pipe, takes the hero elsewhere", &Warp)
        .settings(&[Setting::new("to", Shape::Place, "the [column, row] where the hero comes out")]);

const CELL: Vec2 = Vec2::new(1.0, 1.0);

/// A box of `size` that stands in `cell`, cut short by the first solid tile above it.
pub(super) fn column(cell: Vec2, size: Vec2, tiles: Surroundings) -> Rect {
    let full = Rect::in_cell(cell, size);
    let base = (cell + Vec2::new(0.5, 0.5)).tile();
    let ceiling = (full.tiles().top.max(0)..base.y).rev().find(|&y| tiles(base.offset(0, y - base.y)).is_solid());
    ceiling.map_or(full, |y| Rect::standing(full.feet(), Vec2::new(size.x, full.bottom() - f64::from(y + 1))))
}

/// Only ever previewed: a level keeps its start as a place, not as an actor.
struct Start;

impl Behavior for Start {
    fn hitbox(&self, _: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, CELL)
    }

    fn set_up(&self, actor: &mut Actor, _: &Spec) {
        actor.facing = Facing::Right;
    }
}

/// Tall, so that jumping over it still counts.
struct Checkpoint;

impl Behavior for Checkpoint {
    fn hitbox(&self, _: &Spec, cell: Vec2, tiles: Surroundings) -> Rect {
        column(cell, Vec2::new(1.0, 7.0), tiles)
    }

    fn think(&self, actor: &mut Actor, _: &Spec, world: &mut World) {
        actor.mode = if world.respawn.checkpoint == cell(actor, world) { Mode::Acting } else { Mode::Idle };
    }

    fn touch(&self, actor: &mut Actor, _: &Spec, world: &mut World, _: Contact) -> Touch {
        if actor.mode == Mode::Idle {
            world.events.push(Event::Checkpoint { at: actor.home.feet() - Vec2::new(0.0, 1.0) });
        }
        let bosses_beaten = world.bosses_left == 0 && !world.terrain.course.bosses.is_empty();
        world.respawn = Entry { form: Form::Small, checkpoint: cell(actor, world), bosses_beaten };
        Touch::Nothing
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        let pose = if actor.mode == Mode::Acting { "active" } else { "idle" };
        out.push(Figure::new(spec.kind.name, pose, Rect::standing(actor.home.feet(), CELL)));
    }
}

fn cell(actor: &Actor, world: &World) -> Option<Vec2> {
    actor.placement.map(|id| world.level().placements[id as usize].cell)
}

pub(in crate::sim) fn has_checkpoint(level: &Level, cell: Vec2) -> bool {
    level.placed().any(|(thing, place)| *thing.kind == CHECKPOINT && place == cell)
}

/// Wide, so that it can be read in passing.
struct Sign;

impl Behavior for Sign {
    fn hitbox(&self, _: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(4.0, 2.5))
    }

    fn touch(&self, actor: &mut Actor, spec: &Spec, world: &mut World, _: Contact) -> Touch {
        if !spec.text("text").is_empty() {
            world.reading = Some(actor.spec);
        }
        Touch::Nothing
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        out.push(Figure::new(spec.kind.name, "idle", Rect::standing(actor.home.feet(), CELL)));
    }
}

struct Warp;

impl Behavior for Warp {
    fn hitbox(&self, _: &Spec, cell: Vec2, tiles: Surroundings) -> Rect {
        centred_on_pipe(Rect::in_cell(cell, CELL), tiles)
    }

    fn touch(&self, _: &mut Actor, spec: &Spec, world: &mut World, _: Contact) -> Touch {
        if world.pressed.contains(Input::DOWN) && world.hero.grounded() {
            world.pressed.remove(Input::DOWN);
            let player = world.rules().player;
            world.hero.body = Body::at(Rect::in_cell(spec.place("to"), Vec2::new(player.width, player.height)));
            world.hero.settle(&world.terrain, &player);
            world.events.push(Event::Warped { to: world.hero.hitbox().center() });
        }
        Touch::Nothing
    }

    /// A secret in play.
    fn figures(&self, _: &Actor, _: &Spec, _: &mut Vec<Figure>) {}

    fn preview(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        out.push(Figure::new(spec.kind.name, "idle", actor.home));
    }
}
