//! The places along a run where a player could stop, look and plan afresh.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::game::solve::state::has_footing;
use crate::sim::{Event, Input, LevelProgress, Outcome, World};

/// A landing is safe if letting go of everything for this many ticks does no harm.
const BREATHER: u32 = 24;

/// On a long stretch of ground there is one this often, in ticks.
pub const STRIDE: u32 = 30;

/// Bounds the time that a very long run takes. Its landings are spread further apart.
const MOST: usize = 400;

/// This near a landing is as good as on it, in tiles.
const NEAR: f64 = 1.5;

/// The first is the start, and the last is the win.
pub fn along(start: &World, inputs: &[Input], cancel: &AtomicBool) -> Vec<World> {
    let least_apart = (inputs.len() / MOST) as u32;
    let mut landings = vec![start.clone()];
    let (mut world, mut since, mut has_flown) = (start.clone(), 0, false);
    for &input in inputs.iter().take_while(|_| !cancel.load(Ordering::Relaxed)) {
        world.step(input);
        since += 1;
        has_flown |= !has_footing(&world);
        let is_due = (has_flown || since >= STRIDE) && since >= least_apart;
        if is_due && world.is_playing() && is_safe(&world) {
            landings.push(world.clone());
            (since, has_flown) = (0, false);
        }
    }
    landings.push(world);
    landings
}

pub fn is_safe(world: &World) -> bool {
    if !has_footing(world) {
        return false;
    }
    let mut world = world.clone();
    let is_unhurt = (0..BREATHER).all(|_| !world.step(Input::empty()).events.contains(&Event::Hurt));
    is_unhurt && world.outcome() != Outcome::Dead && has_footing(&world)
}

/// Whether `world` is at the same place as `landing`, and has got as much done.
pub fn is_reached(landing: &World, world: &World) -> bool {
    if !(landing.is_playing() && world.is_playing()) {
        return landing.outcome() == world.outcome();
    }
    let apart = landing.hero().hitbox().feet() - world.hero().hitbox().feet();
    apart.x.abs() < NEAR && apart.y.abs() < 0.5 && has_done_as_much(world, landing)
}

fn has_done_as_much(one: &World, other: &World) -> bool {
    let puzzle = |world: &World| LevelProgress { gems: Default::default(), ..world.progress() };
    let fight = |world: &World| {
        let situation = world.situation();
        (std::cmp::Reverse(situation.bosses_left), situation.boss_damage)
    };
    puzzle(one) == puzzle(other) && fight(one) >= fight(other)
}
