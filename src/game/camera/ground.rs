//! The ground that a player needs to see: where a fall will end, and what lies below a ledge.

use super::subject::Subject;
use crate::sim::{Ground, HeroState, Rect, Vec2};

/// How far ahead a fall is worked out, and in steps of what length, in seconds.
const FORESIGHT: f64 = 1.5;
const STEP: f64 = 0.1;
/// A floor that is no farther down than this is a step, and not a drop.
const STEP_DOWN: f64 = 1.5;
/// How many columns past a ledge are searched for somewhere to land.
const JUMP_COLUMNS: u32 = 8;
/// How far down they are searched.
const DEPTH: f64 = 32.0;
/// A box this small finds a hole of one tile.
const PROBE: Vec2 = Vec2::new(0.1, 0.5);

/// The height at which a falling hero would land if they kept their speed, unless that is in a pit or far off.
pub(super) fn landing(subject: &Subject) -> Option<f64> {
    let (world, hero) = (subject.world, &subject.world.heroes()[subject.hero]);
    let physics = &world.rules_of(subject.hero).physics;
    let (mut hitbox, mut velocity) = (subject.hitbox, hero.velocity());
    // A glide, a wall slide and a pound each keep to a speed of their own.
    let fastest = if matches!(hero.state(), HeroState::Move(_)) { velocity.y } else { physics.max_fall_speed };
    for _ in 0..(FORESIGHT / STEP) as u32 {
        let dx = (velocity.x * STEP).clamp(-subject.size.x, subject.size.x);
        hitbox = world.slide(hitbox, dx, false).unwrap_or(hitbox);
        let before = velocity.y;
        velocity.y = (before + physics.gravity() * physics.fall_gravity * STEP).min(fastest.max(before));
        let drop = (before.midpoint(velocity.y) * STEP).clamp(0.0, DEPTH);
        if let Some(ground) = world.ground_below(hitbox, drop) {
            return Some(ground.y);
        }
        hitbox.y += drop;
    }
    None
}

/// What lies past the end of a floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ledge {
    /// The height of whatever is straight below the edge.
    pub below: Option<f64>,
    /// The height of the highest safe floor that a jump might reach.
    pub landing: Option<f64>,
}

/// The ledge that the hero faces, if it is within `reach`.
pub(super) fn ledge(subject: &Subject, reach: f64) -> Option<Ledge> {
    let (world, way, feet) = (subject.world, subject.facing.sign(), subject.hitbox.feet());
    let mut probe = Rect::standing(feet, PROBE);
    // It goes from the middle of one column to the next, so that the answer does not flicker as the hero moves.
    let mut x = feet.x.floor() + 0.5;
    while (x - feet.x) * way <= reach {
        probe = world.slide(probe, x - probe.center().x, true)?;
        match world.ground_below(probe, STEP_DOWN) {
            Some(ground) => probe.y = ground.y - probe.h,
            None => return Some(past_the_edge(subject, probe)),
        }
        x += way;
    }
    None
}

fn past_the_edge(subject: &Subject, edge: Rect) -> Ledge {
    let world = subject.world;
    let column = |number: u32| {
        let level = edge.moved(Vec2::new(f64::from(number) * subject.facing.sign(), 0.0));
        let raised = level.moved(Vec2::new(0.0, -subject.jump_height().min(DEPTH).floor()));
        [raised, level].into_iter().find(|&probe| world.is_open(probe))
    };
    let grounds = (0..JUMP_COLUMNS).map_while(column).filter_map(|probe| world.ground_below(probe, DEPTH));
    let floors = grounds.filter(|ground| ground.is_safe).map(|Ground { y, .. }| y);
    Ledge { below: world.ground_below(edge, DEPTH).map(|ground| ground.y), landing: floors.min_by(f64::total_cmp) }
}
