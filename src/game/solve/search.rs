//! The search's loop: choose a state, play on from it, and file what turns up.

use std::sync::atomic::{AtomicBool, Ordering};

use super::archive::Label;
use super::bot::Bot;
use super::controller::Controller;
use super::guide::{Advice, Guide, tile_of};
use super::map::{Cost, TILE};
use super::pass::Pass;
use super::rng::Rng;
use super::state::{State, has_footing};
use super::trail::Trail;
use super::{Options, Reached, Report, Solution, Stuck, Verdict};
use crate::sim::{Death, Event, Form, Outcome, World};

/// A try lasts this many ticks, and then until the hero lands.
pub const SHORTEST_TRY: u32 = 45;
pub const LONGEST_TRY: u32 = 180;
pub const TICKS_BETWEEN_LOOKS: u32 = 4;

const EMPTY_HANDED: Cost = 5 * TILE;
const SMALL: Cost = 5 * TILE;
/// For each hit point lost.
const DAMAGED: Cost = 3 * TILE;
const STANDING_START: Cost = 2 * TILE;
/// A try from the ground has more choices than one from the air.
const AIRBORNE: Cost = 3 * TILE;

struct Search<'a, H> {
    options: &'a Options,
    start: State<H>,
    pass: Pass<State<H>>,
    rng: Rng,
    guide: Guide<'a>,
    states: u64,
    reached: Reached,
    stuck: Stuck,
    /// From [`Self::stuck`] to the goal.
    least_distance: Cost,
    best: Option<Solution>,
}

pub fn run<H: Controller>(start: &World, controller: H, options: &Options, cancel: &AtomicBool) -> Report {
    let mut search = Search::new(State::new(start.clone(), controller), options, cancel);
    search.look(&search.start.clone());
    let verdict = loop {
        if cancel.load(Ordering::Relaxed) {
            break Verdict::Cancelled;
        }
        let is_done = search.best.is_some() && !options.fastest;
        let Some(state) = search.choose().filter(|_| !is_done) else {
            break search.best.map_or(Verdict::Unsolved(search.stuck), Verdict::Solved);
        };
        let before = search.states;
        if let Some(solution) = search.try_from(state).and_then(|trail| Solution::replayed(start, trail.inputs())) {
            (search.best, search.pass.has_won) = (Some(solution), true);
        }
        search.pass.count(search.states - before);
    };
    Report { verdict, states: search.states, reached: search.reached }
}

impl<'a, H: Controller> Search<'a, H> {
    fn new(start: State<H>, options: &'a Options, cancel: &'a AtomicBool) -> Self {
        let level = start.world.level();
        Self {
            options,
            pass: Pass::first(options.budget),
            rng: Rng::default(),
            guide: Guide::new(&start.world, options.extra_goal, cancel),
            states: 0,
            reached: Reached::new(level.size),
            stuck: Stuck { at: level.start.tile(), bosses_left: 0, ran_out_of_time: false },
            least_distance: Cost::MAX,
            best: None,
            start,
        }
    }

    /// Once there is a win, wider passes seek a faster one. The last one's archive has what they leave of the budget.
    fn choose(&mut self) -> Option<State<H>> {
        let states_left = self.options.budget.checked_sub(self.states).filter(|&left| left > 0)?;
        if let Some(state) = self.pass.choose_from_beam() {
            return Some(state);
        }
        let is_over = self.best.as_ref().is_some_and(|best| self.pass.is_over(best.inputs.len() as u32));
        if is_over && let Some(next) = self.pass.next(states_left) {
            self.pass = next;
            self.look(&self.start.clone());
            return self.pass.choose_from_beam();
        }
        self.pass.choose_from_archive(self.stuck.ran_out_of_time || is_over, &mut self.rng)
    }

    /// Plays on from `state` for a while. Gives the trail if that wins, and sooner than any try before.
    fn try_from(&mut self, mut state: State<H>) -> Option<Trail> {
        let mut bot = Bot::new(&state.world, &mut self.rng);
        let (_, mut advice) = self.guide.judge(&state.world, &state.world.situation());
        let length = SHORTEST_TRY + self.rng.roll(SHORTEST_TRY);
        for tick in 1..=LONGEST_TRY {
            let had_footing = has_footing(&state.world);
            if self.states == self.options.budget || (tick > length && had_footing) {
                break;
            }
            self.states = self.options.budget.min(self.states + state.world.bulk() as u64);
            bot.steer(&state.world, advice, &mut state.controller, &mut self.rng);
            let events = state.advance();
            if self.best.as_ref().is_some_and(|best| state.world.elapsed() as usize >= best.inputs.len()) {
                break;
            }
            match state.world.outcome() {
                Outcome::Won => return self.options.extra_goal.is_met_by(&state.world).then_some(state.trail),
                Outcome::Dead => {
                    self.stuck.ran_out_of_time |= events.contains(&Event::Died(Death::TimeUp));
                    break;
                }
                Outcome::Playing => {}
            }
            let has_landed = has_footing(&state.world) && !had_footing;
            if has_landed || state.world.elapsed().is_multiple_of(TICKS_BETWEEN_LOOKS) {
                advice = self.look(&state);
            }
        }
        None
    }

    /// Files a state, and says where to go from it.
    fn look(&mut self, state: &State<H>) -> Advice {
        let (world, situation) = (&state.world, state.world.situation());
        let (distance, advice) = self.guide.judge(world, &situation);
        let (hero, at) = (world.hero(), tile_of(world));
        self.reached.insert(at);
        if distance < self.least_distance && hero.grounded() && advice.over_floor && at.y >= 0 {
            (self.least_distance, self.stuck.at, self.stuck.bosses_left) = (distance, at, situation.bosses_left);
        }
        let handicap = SMALL * Cost::from(hero.form() == Form::Small)
            + DAMAGED * hero.damage() as Cost
            + EMPTY_HANDED * Cost::from(situation.boss.is_some() && !situation.carrying)
            + AIRBORNE * Cost::from(!has_footing(world));
        let distance = distance.saturating_add(handicap);
        let bucket = self.guide.bucket(state, situation);
        let label = Label { bucket, distance, tick: world.elapsed(), bulk: world.bulk() };
        // A dash or a slope may give twice the speed of a run.
        let pace = hero.velocity().x * advice.way.sign() / world.rules_on(hero.hitbox()).physics.run_speed;
        let dawdling = ((2.0 - pace) * f64::from(STANDING_START)) as Cost;
        self.pass.visit(state, label, dawdling, has_footing(world), &mut self.rng);
        advice
    }
}
