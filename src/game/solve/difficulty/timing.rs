//! Presses made a little early or late, and what comes of them.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::game::solve::guide::tile_of;
use crate::game::solve::rng::Rng;
use crate::game::solve::state::has_footing;
use crate::sim::{Event, HeroId, Input, Outcome, TilePos, World};

/// After a plan's last press, the hero has this many ticks to land.
const LONGEST_FLIGHT: usize = 150;

/// However badly a leg goes, it is taken to work one time in ten: practice does that much.
const WORST_ODDS: f64 = 0.9;

pub struct Risk {
    /// The deaths to expect before the plan works.
    pub deaths: f64,
    /// Where the hero last stood before a mishap.
    pub hardest: Option<TilePos>,
}

/// In ticks. The sum of three rolls is bell-shaped, and these give a standard deviation of 53 ms.
fn error(rng: &mut Rng) -> isize {
    [3, 3, 2].into_iter().map(|most| rng.roll(2 * most + 1) as isize - most as isize).sum()
}

/// Each press and each release is moved by an error of its own. None is lost, and none changes places.
pub fn mistimed(inputs: &[Input], rng: &mut Rng) -> Vec<Input> {
    let mut played = vec![Input::empty(); inputs.len()];
    for button in Input::all() {
        // A direction may have been held all along, but a jump made on landing can be late.
        let may_be_held = Input::LEFT | Input::RIGHT | Input::RUN;
        let mut is_down = inputs.first().is_some_and(|&input| (input & may_be_held).contains(button));
        let (mut earliest, mut filled) = (0, 0);
        for (tick, input) in inputs.iter().enumerate() {
            if input.contains(button) != is_down {
                let moved = tick.saturating_add_signed(error(rng)).max(earliest);
                played.iter_mut().take(moved).skip(filled).for_each(|input| input.set(button, is_down));
                (is_down, filled, earliest) = (!is_down, moved, moved + 1);
            }
        }
        played.iter_mut().skip(filled).for_each(|input| input.set(button, is_down));
    }
    played
}

pub fn risk(start: &World, inputs: &[Input], plays: u32, rng: &mut Rng, cancel: &AtomicBool) -> Risk {
    let (mut harm, mut hardest) = (0.0, None);
    for _ in (0..plays).take_while(|_| !cancel.load(Ordering::Relaxed)) {
        let (more, place) = play(start.clone(), &mistimed(inputs, rng), cancel);
        harm += more;
        hardest = hardest.or((more > 0.0).then_some(place));
    }
    let odds = (harm / f64::from(plays)).min(WORST_ODDS);
    Risk { deaths: odds / (1.0 - odds), hardest }
}

/// Gives 1 for a death, its share of one for a hit and otherwise 0, with the place where the hero last stood.
fn play(mut world: World, inputs: &[Input], cancel: &AtomicBool) -> (f64, TilePos) {
    let mut place = tile_of(&world);
    let last = inputs.last().copied().unwrap_or_default();
    for tick in (0..inputs.len() + LONGEST_FLIGHT).take_while(|_| !cancel.load(Ordering::Relaxed)) {
        if has_footing(&world) {
            place = tile_of(&world);
            if tick >= inputs.len() {
                break;
            }
        }
        let is_hurt = world.step(inputs.get(tick).copied().unwrap_or(last)).events.contains(&Event::Hurt);
        match world.outcome() {
            Outcome::Dead => return (1.0, place),
            _ if is_hurt => return (1.0 / f64::from(world.hit_points_of(HeroId::FIRST) + 1), place),
            Outcome::Won => break,
            Outcome::Playing => {}
        }
    }
    (0.0, place)
}
