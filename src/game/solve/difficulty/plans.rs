//! Ways from one landing to whichever comes next.

use std::sync::atomic::{AtomicBool, Ordering};

use super::landings::{STRIDE, is_safe};
use super::timing;
use crate::game::solve::bot::Bot;
use crate::game::solve::controller::{Controller, Gamepad};
use crate::game::solve::guide::Guide;
use crate::game::solve::rng::Rng;
use crate::game::solve::state::has_footing;
use crate::sim::{Event, Input, Outcome, World};

/// How many tries are made from one landing: by varying the run's own presses, and by a bot.
const VARIATIONS: usize = 12;
const FRESH_TRIES: usize = 80;
const LONGEST_TRY: usize = 300;

/// It works if it is played exactly.
pub struct Plan {
    pub inputs: Vec<Input>,
    /// A safe landing, or a win.
    pub end: World,
}

impl Plan {
    /// Each press is a chance to go wrong.
    pub fn presses(&self) -> usize {
        self.inputs.windows(2).map(|pair| (pair[0] ^ pair[1]).iter().count()).sum()
    }
}

/// `own` is what the run does from `start`, if it comes by there.
pub fn from(start: &World, own: Option<&[Input]>, guide: &mut Guide, rng: &mut Rng, cancel: &AtomicBool) -> Vec<Plan> {
    let mut plans = Vec::new();
    for own in own.into_iter().cycle().take(VARIATIONS) {
        let varied = timing::mistimed(own, rng);
        let (last, ticks) = (varied.last().copied().unwrap_or_default(), varied.len() + STRIDE as usize);
        let mut inputs = varied.into_iter();
        plans.extend(follow(start, ticks, cancel, |_| inputs.next().unwrap_or(last)));
    }
    for _ in 0..FRESH_TRIES {
        let (mut bot, mut controller) = (Bot::new(start, rng), Gamepad::default());
        plans.extend(follow(start, LONGEST_TRY, cancel, |world| {
            let (_, advice) = guide.judge(world, &world.situation());
            bot.steer(world, advice, &mut controller, rng);
            controller.input(world)
        }));
    }
    plans
}

/// Plays until it has come safely to another place.
fn follow(start: &World, ticks: usize, cancel: &AtomicBool, mut next: impl FnMut(&World) -> Input) -> Option<Plan> {
    let (mut world, mut inputs) = (start.clone(), Vec::new());
    while inputs.len() < ticks && world.is_playing() && !cancel.load(Ordering::Relaxed) {
        let (input, had_footing) = (next(&world), has_footing(&world));
        inputs.push(input);
        if world.step(input).events.contains(&Event::Hurt) {
            return None;
        }
        let is_due = !had_footing || inputs.len().is_multiple_of(STRIDE as usize / 2);
        let has_moved = (world.hero().hitbox().feet() - start.hero().hitbox().feet()).length() > 2.0;
        if world.outcome() == Outcome::Won || is_due && has_moved && world.is_playing() && is_safe(&world) {
            return Some(Plan { inputs, end: world });
        }
    }
    None
}
