//! The place that a hero comes back to.

use super::markers::{CELL, column};
use crate::sim::Entry;
use crate::sim::course::{Course, PlacementId};
use crate::sim::prelude::*;

pub static CHECKPOINT: Kind =
    Kind::actor("checkpoint", Category::Markers, "Once passed, the hero comes back here", |_| Box::new(Checkpoint))
        .symbol('!')
        .needing(Needs::SafeGround);

/// How far from a checkpoint over lava or a drop to look for safe ground, in tiles.
const SEARCH: i32 = 12;

/// Tall, so that jumping over it still counts. `Acting` while it is the one to come back to.
struct Checkpoint;

impl Behavior for Checkpoint {
    fn hitbox(&self, cell: Vec2, tiles: Surroundings) -> Rect {
        column(cell, Vec2::new(1.0, 7.0), tiles)
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let is_last = world.checkpoint.is_some() && world.checkpoint == actor.placement;
        actor.activity = if is_last { Activity::Acting } else { Activity::Idle };
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, _: Meeting) -> Touch {
        if actor.activity == Activity::Idle {
            world.events.push(Event::Checkpoint { at: actor.home.feet() - Vec2::new(0.0, 1.0) });
        }
        // Only once, or it would be a place where nothing can do harm.
        if world.checkpoint != actor.placement {
            world.heal_heroes();
        }
        let course = &world.terrain.course;
        let checkpoint = match actor.placement {
            same if same == world.checkpoint => world.respawn.checkpoint,
            other => other.map(|id| return_cell(course, id)),
        };
        let entry = Entry { checkpoint, progress: world.lasting_progress(), ..world.respawn };
        world.respawn = world.with_logic_kept(entry, &course.circuit);
        world.checkpoint = actor.placement;
        Touch::Nothing
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let pose = if actor.activity == Activity::Acting { "active" } else { "idle" };
        out.push(Figure::new(sprite, pose, Rect::standing(actor.home.feet(), CELL)).in_layer(Layer::Props));
    }
}

/// The checkpoint that sends a hero back to `cell`.
pub(in crate::sim) fn returning_to(course: &Course, cell: Vec2) -> Option<PlacementId> {
    let reach = f64::from(SEARCH + 1);
    let near = course.sleepers.overlapping(Rect::in_cell(cell, CELL).grown(reach, reach)).map(|(_, id)| id);
    let mut checkpoints = near.filter(|&id| *course.spec(course.placed_spec(id)).kind == CHECKPOINT);
    checkpoints.find(|&id| course.level.placements[id as usize].cell == cell || return_cell(course, id) == cell)
}

/// Its own cell, unless a hero put there would fall to their death. Then it is the nearest safe ground.
fn return_cell(course: &Course, id: PlacementId) -> Vec2 {
    let cell = course.level.placements[id as usize].cell;
    let pos = (cell + Vec2::new(0.5, 0.5)).tile();
    let tile = |pos| course.tile_or_barrier(pos);
    let below = (pos.y..course.level.size.height).map(|y| tile(TilePos::new(pos.x, y)));
    if below.take_while(|tile| !tile.is_hazard()).any(Tile::is_floor) {
        return cell;
    }
    let is_safe =
        |spot: &TilePos| !tile(*spot).is_solid() && !tile(*spot).is_hazard() && tile(spot.offset(0, 1)).is_floor();
    let distance = |spot: &TilePos| (spot.x - pos.x).abs() + (spot.y - pos.y).abs();
    let around = pos.rect().grown(SEARCH.into(), SEARCH.into()).tiles();
    around.iter().filter(is_safe).min_by_key(distance).map_or(cell, TilePos::corner)
}
