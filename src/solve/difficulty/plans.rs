//! Ways from one landing to a later one.

use super::landings::{Landing, is_safe};
use super::timing;
use crate::sim::{Event, Input, World};
use crate::solve::dice::Dice;
use crate::solve::guide::Guide;
use crate::solve::hands::{Gamepad, Hands};
use crate::solve::pilot::Pilot;

/// How many tries are made for one leg: by varying the run's own presses, and by a pilot.
const VARIATIONS: usize = 12;
const FRESH_TRIES: usize = 120;
const LONGEST_TRY: usize = 240;

/// A plan may pass over this many landings.
const HORIZON: usize = 5;

#[derive(Clone)]
pub struct Plan {
    pub inputs: Vec<Input>,
    /// The landing that it ends at.
    pub to: usize,
}

impl Plan {
    /// What `run` itself does from landing `from` to the next.
    pub fn as_run(landings: &[Landing], from: usize, run: &[Input]) -> Self {
        let tick = |landing: usize| (landings[landing].world.elapsed() as usize).min(run.len());
        Self { inputs: run[tick(from)..tick(from + 1)].to_vec(), to: from + 1 }
    }
}

/// Other plans that work from landing `from`, if played exactly.
pub fn instead_of(own: &Plan, landings: &[Landing], from: usize, guide: &mut Guide, dice: &mut Dice) -> Vec<Plan> {
    let mut plans = Vec::new();
    for _ in 0..VARIATIONS {
        let varied = timing::mistimed(&own.inputs, dice);
        let (last, ticks) = (varied.last().copied().unwrap_or_default(), varied.len() + LONGEST_TRY / 8);
        let mut inputs = varied.into_iter();
        plans.extend(follow(landings, from, ticks, |_| inputs.next().unwrap_or(last)));
    }
    for _ in 0..FRESH_TRIES {
        let (mut pilot, mut hands) = (Pilot::new(&landings[from].world, dice), Gamepad::default());
        plans.extend(follow(landings, from, LONGEST_TRY, |world| {
            let (_, advice) = guide.judge(world, &world.situation());
            pilot.steer(world, advice, &mut hands, dice);
            hands.input(world)
        }));
    }
    plans
}

/// Plays until it comes safely to a later landing, and gives that as a plan.
fn follow(landings: &[Landing], from: usize, ticks: usize, mut next: impl FnMut(&World) -> Input) -> Option<Plan> {
    let (mut world, mut inputs) = (landings[from].world.clone(), Vec::new());
    let ahead = from + 1..landings.len().min(from + 2 + HORIZON);
    while inputs.len() < ticks && world.is_playing() {
        let input = next(&world);
        inputs.push(input);
        if world.step(input).events.contains(&Event::Hurt) {
            return None;
        }
        let reached = ahead.clone().rfind(|&to| landings[to].is_reached_by(&world));
        if let Some(to) = reached.filter(|_| !world.is_playing() || is_safe(&world)) {
            return Some(Plan { inputs, to });
        }
    }
    None
}
