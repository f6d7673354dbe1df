//! Going over one leg again and again, as a player does: needless presses go, and the rest drift to where there is room.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{landings, timing};
use crate::game::solve::rng::Rng;
use crate::sim::{Event, Input, World};

/// How many rounds are played in one level, which bounds the time that a long one takes.
pub const PATIENCE: usize = 800;
/// In ticks. Tidying takes time in proportion to the square of a leg's length.
const LONGEST_LEG: usize = 900;

const PLAYS: u32 = 24;
const ROUNDS: usize = 40;
/// A leg that costs no more deaths than this is left as it is.
const GOOD_ENOUGH: f64 = 0.05;
/// How many ticks longer a changed plan may take.
const EXTRA_TICKS: usize = 20;

/// A plan from `start` that ends where `inputs` does, and is no riskier.
pub fn practised(
    start: &World,
    inputs: Vec<Input>,
    patience: &mut usize,
    rng: &mut Rng,
    cancel: &AtomicBool,
) -> Vec<Input> {
    let mut end = start.clone();
    inputs.iter().take_while(|_| !cancel.load(Ordering::Relaxed)).for_each(|&input| _ = end.step(input));
    let risk = |inputs: &[Input], rng: &mut Rng| timing::risk(start, inputs, PLAYS, rng, cancel).deaths;
    let (mut least, mut best) = (risk(&inputs, rng), inputs);
    for round in 0..ROUNDS {
        if least <= GOOD_ENOUGH || best.len() > LONGEST_LEG || *patience == 0 || cancel.load(Ordering::Relaxed) {
            break;
        }
        *patience -= 1;
        let changed = if round == 0 { Some(best.clone()) } else { arriving(start, &end, timing::mistimed(&best, rng)) };
        let Some(changed) = changed.map(|inputs| tidied(start, &end, inputs, cancel)) else { continue };
        let deaths = risk(&changed, rng);
        if deaths <= least {
            (least, best) = (deaths, changed);
        }
    }
    best
}

/// Without each press or release that it can do without.
fn tidied(start: &World, end: &World, mut inputs: Vec<Input>, cancel: &AtomicBool) -> Vec<Input> {
    let mut tick = 1;
    while tick < inputs.len() && !cancel.load(Ordering::Relaxed) {
        for button in inputs[tick] ^ inputs[tick - 1] {
            let (mut plainer, was_down) = (inputs.clone(), inputs[tick - 1].contains(button));
            let stretch = plainer.iter_mut().skip(tick).take_while(|input| input.contains(button) != was_down);
            stretch.for_each(|input| input.set(button, was_down));
            inputs = arriving(start, end, plainer).filter(|plainer| plainer.len() > tick).unwrap_or(inputs);
        }
        tick += 1;
    }
    inputs
}

/// As much of `inputs` as it takes to come to `end` unhurt, if they do.
fn arriving(start: &World, end: &World, mut inputs: Vec<Input>) -> Option<Vec<Input>> {
    let (mut world, last) = (start.clone(), *inputs.last()?);
    inputs.resize((end.elapsed() - start.elapsed()) as usize + EXTRA_TICKS, last);
    for (tick, &input) in inputs.iter().enumerate() {
        if !world.is_playing() || world.step(input).events.contains(&Event::Hurt) {
            return None;
        }
        if landings::is_reached(end, &world) && (!world.is_playing() || landings::is_safe(&world)) {
            return Some(inputs[..=tick].to_vec());
        }
    }
    None
}
