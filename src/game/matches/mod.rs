//! Playing a level, with no screen.
//!
//! A [`Match`] is one visit to a level: [`Attempt`]s, one after another, under one clock. Like the
//! world it is a function of its inputs, and its time is in ticks.

mod attempt;
mod collected;
mod ghost;
mod recorder;
mod scenes;
#[cfg(test)]
mod tests;
mod timestep;

use std::sync::Arc;

pub use attempt::{Attempt, Irregularity};
pub use collected::{Collected, SavedCollected};
pub use ghost::Ghost;
pub use recorder::Recorder;
pub use scenes::Scenes;
use scenes::Showing;
pub use timestep::{TICK, Timestep};

use crate::game::level::LoadedLevel;
use crate::game::run::Run;
use crate::sim::{Entry, HeroId, Heroes, Input, Outcome, Pins, Rules, TickReport, World};

/// How long a death is seen, in ticks, unless a press of jump cuts it short.
pub const RETURN_DELAY: u32 = 42;

#[derive(Clone)]
pub struct Match {
    level: LoadedLevel,
    attempt: Attempt,
    clock: u32,
    deaths: u32,
    collected: Collected,
    /// Whether fallen heroes come back by themselves.
    pub returns: bool,
    buttons: [Buttons; Heroes::MOST],
    showing: Showing,
}

/// What a match remembers of one hero's buttons.
#[derive(Clone, Copy, Default)]
struct Buttons {
    held: Input,
    /// Held since before this attempt, and ignored until they are let go.
    stale: Input,
}

/// What one tick of a match did.
#[derive(Clone, Debug, Default)]
pub struct MatchTick {
    pub step: TickReport,
    /// How the attempt ended, if it did in this tick.
    pub ended: Option<Outcome>,
    /// Whether the heroes came back. The world is then a fresh one, and has made no step.
    pub returned: bool,
    /// Whether it was a tick of a scene that is being watched. The world has then made no step.
    pub is_in_scene: bool,
    /// Those that the scene has named.
    pub sounds: Vec<&'static str>,
}

/// All that is shown of a match at one tick. It is cheap to make, since it leaves out the inputs so far.
pub struct Snapshot {
    pub world: World,
    clock: u32,
    deaths: u32,
    coins: u32,
    showing: Showing,
}

impl Match {
    /// A match for one hero. It shares all that never changes with `world`, which is any world of the level.
    pub fn new(level: LoadedLevel, world: &World, entry: Entry) -> Self {
        let attempt = Attempt::new(world, entry, 1);
        let (clock, deaths, collected, buttons) = Default::default();
        Self { level, attempt, clock, deaths, collected, returns: true, buttons, showing: Showing::default() }
    }

    /// Begins the attempt again with room for this many heroes, up to [`Heroes::MOST`].
    pub fn with_heroes(self, heroes: usize) -> Self {
        Self { attempt: Attempt::new(self.world(), self.attempt.entry(), heroes), ..self }
    }

    /// Takes up a match that had already lasted a while.
    pub fn resumed(mut self, clock: u32, deaths: u32, collected: &SavedCollected) -> Self {
        if clock > 0 {
            self.pass_opening();
        }
        Self { clock, deaths, collected: collected.into(), ..self }
    }

    /// Advances a tick, with an input for each hero.
    pub fn step(&mut self, inputs: impl AsRef<[Input]>) -> MatchTick {
        let mut fresh = [Input::empty(); Heroes::MOST];
        let mut jump_pressed = false;
        for (hero, buttons) in self.buttons.iter_mut().enumerate() {
            let input = inputs.as_ref().get(hero).copied().unwrap_or_default();
            jump_pressed |= (input - buttons.held).contains(Input::JUMP);
            *buttons = Buttons { held: input, stale: buttons.stale & input };
            fresh[hero] = input - buttons.stale;
        }
        if let Some(tick) = self.step_scene() {
            // A press that was meant for the scene must not make a hero jump after it.
            for buttons in &mut self.buttons {
                buttons.stale = buttons.held & (Input::JUMP | Input::UP);
            }
            return tick;
        }
        let before = self.world().outcome();
        if before == Outcome::Playing || self.is_returning() {
            self.clock = self.clock.saturating_add(1);
        }
        if self.is_returning() && (jump_pressed || self.attempt.ended_for() >= Some(RETURN_DELAY)) {
            self.begin(self.world().respawn());
            return MatchTick { returned: true, ..MatchTick::default() };
        }
        let step = self.attempt.step(&fresh);
        self.collected.gather(&step);
        let ended = Some(self.world().outcome()).filter(|&now| now != before);
        self.deaths = self.deaths.saturating_add((ended == Some(Outcome::Dead)).into());
        self.watch_new_scene();
        MatchTick { step, ended, ..MatchTick::default() }
    }

    pub fn snapshot(&self) -> Snapshot {
        let (world, showing) = (self.world().clone(), self.showing.clone());
        Snapshot { world, clock: self.clock, deaths: self.deaths, coins: self.collected.coins(), showing }
    }

    /// Makes this a copy, to look at, of a match that is stepped elsewhere.
    pub fn mirror(&mut self, snapshot: &Snapshot) {
        self.attempt.world = snapshot.world.clone();
        self.showing = snapshot.showing.clone();
        (self.clock, self.deaths, self.collected.coins) = (snapshot.clock, snapshot.deaths, snapshot.coins);
    }

    /// Whether every hero has fallen, and they are about to come back.
    pub fn is_returning(&self) -> bool {
        self.returns && self.world().outcome() == Outcome::Dead
    }

    /// Starts from nothing. It is as quick in the largest level as in the smallest.
    pub fn restart(&mut self, entry: Entry) {
        (self.clock, self.deaths, self.collected, self.buttons) = Default::default();
        self.begin(entry);
    }

    fn begin(&mut self, entry: Entry) {
        self.attempt = Attempt::new(self.world(), entry, self.world().heroes().ids().count());
        self.collected.begin_attempt();
        self.showing.stage = None;
        // The press that brought a hero back must not make them jump.
        for buttons in &mut self.buttons {
            buttons.stale = buttons.held & Input::JUMP;
        }
    }

    /// Goes on in another version of the level. If the attempt had ended, the next begins at the start.
    pub fn reload(&mut self, level: LoadedLevel, rules: &Rules) {
        if level.level.scenes != self.level.level.scenes {
            self.forget_scenes();
        }
        self.level = level;
        if self.world().level() != &self.level.level {
            self.showing.stage = None;
            self.attempt.reload(self.level.level.clone(), rules);
        }
    }

    /// Goes on under other rules.
    pub fn retune(&mut self, rules: &Rules) {
        self.attempt.retune(self.level.level.clone(), rules);
    }

    /// Goes on with other pins than the level's file has.
    pub fn repin(&mut self, pins: Pins, rules: &Rules) {
        Arc::make_mut(&mut self.level.level).pins = pins;
        self.retune(rules);
    }

    /// Notes that this attempt cannot be compared with others.
    pub fn mark(&mut self, irregularity: Irregularity) {
        self.attempt.mark(irregularity);
    }

    pub fn level(&self) -> &LoadedLevel {
        &self.level
    }

    pub fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    pub fn world(&self) -> &World {
        self.attempt.world()
    }

    /// The ticks since the start, with every death and return. It stops at a win.
    pub fn clock(&self) -> u32 {
        self.clock
    }

    /// How many attempts have ended with every hero fallen.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    pub fn collected(&self) -> &Collected {
        &self.collected
    }

    /// This attempt's points, and those of the coins that only earlier ones found.
    pub fn score(&self) -> u32 {
        let earlier_coins = self.collected.coins().saturating_sub(self.world().coins());
        self.world().score().saturating_add(earlier_coins.saturating_mul(self.world().rules().score.coin))
    }

    /// The recording of this attempt.
    pub fn run(&self) -> Run {
        let inputs = self.attempt.inputs(HeroId::FIRST).clone();
        let run = Run::record(&self.level, self.attempt.entry(), inputs, self.world());
        let partners = self.world().heroes().ids().skip(1).map(|hero| self.attempt.inputs(hero).clone()).collect();
        Run { partners, changed_midway: self.attempt.changed_midway().map(str::to_owned), ..run }
    }
}
