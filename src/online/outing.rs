//! One level in co-op: a single world, and the keys of everybody who steers a hero in it.

use std::sync::Arc;
use std::time::Duration;

use super::{Broadcast, Fixture, Member, Sitter};
use crate::game::matches::Match;
use crate::game::run::Run;
use crate::platform::keyboard::HeldKeys;
use crate::render::Tint;
use crate::sim::{Entry, Event, HeroId, Heroes, Input, Outcome, Step, TICKS_PER_SECOND};

const TICK: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND as u64));
/// After a longer hitch the lost time is forgotten, since nobody could react to it played at once.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);
/// How many ticks of a win are played.
const WIN_TICKS: u32 = 100;

pub struct Outing {
    pub fixture: Arc<Fixture>,
    pub starts_at: Duration,
    pub broadcast: Arc<Broadcast>,
    pub pilots: Vec<Pilot>,
    /// It has all the heroes that a world can. Those without a pilot are away.
    game: Match,
    next_tick: Duration,
    falls: u32,
    /// The latest attempt that has ended, until the room takes it.
    pub(super) recording: Option<Arc<Run>>,
}

#[derive(Clone)]
pub struct Pilot {
    pub member: Arc<Member>,
    pub tint: Tint,
    pub hero: HeroId,
    /// `None` while they are paused, or their link is. Their hero is then away.
    keys: Option<HeldKeys>,
    pub wants_restart: bool,
}

/// A level that was won.
pub struct Clear {
    pub fixture: Arc<Fixture>,
    pub ticks: u32,
    pub falls: u32,
    pub coins: u32,
    /// The winning attempt.
    pub run: Run,
}

impl Pilot {
    pub fn is_paused(&self) -> bool {
        self.keys.is_none()
    }
}

impl Outing {
    pub(super) fn new(fixture: Arc<Fixture>, party: &[Sitter], starts_at: Duration) -> Self {
        let mut outing = Self {
            game: Match::new(fixture.level.clone(), &fixture.start, Entry::default()).with_heroes(Heroes::MOST),
            fixture,
            starts_at,
            broadcast: Arc::default(),
            pilots: Vec::new(),
            next_tick: starts_at,
            falls: 0,
            recording: None,
        };
        party.iter().for_each(|sitter| outing.drop_in(sitter));
        outing.broadcast.send(&outing.game, &Step::default());
        outing
    }

    pub fn pilot(&self, member: &Member) -> Option<&Pilot> {
        self.pilots.iter().find(|pilot| *pilot.member == *member)
    }

    fn pilot_mut(&mut self, member: &Member) -> Option<&mut Pilot> {
        self.pilots.iter_mut().find(|pilot| *pilot.member == *member)
    }

    /// Their hero comes in once they [`resume`](Self::resume).
    pub(super) fn drop_in(&mut self, sitter: &Sitter) {
        let free = self.game.world().heroes().ids().find(|&hero| self.pilots.iter().all(|pilot| pilot.hero != hero));
        if let Some(hero) = free.filter(|_| self.pilot(&sitter.member).is_none()) {
            let (member, tint) = (sitter.member.clone(), sitter.tint);
            self.pilots.push(Pilot { member, tint, hero, keys: None, wants_restart: false });
        }
    }

    pub(super) fn drop_out(&mut self, member: &Member) {
        self.pilots.retain(|pilot| *pilot.member != *member);
        if self.pilots.is_empty() {
            self.record();
        }
    }

    pub fn resume(&mut self, member: &Member, keys: HeldKeys) {
        if let Some(pilot) = self.pilot_mut(member) {
            pilot.keys = Some(keys);
        }
    }

    /// Gives back their keys.
    pub fn pause(&mut self, member: &Member) -> Option<HeldKeys> {
        self.pilot_mut(member)?.keys.take()
    }

    pub fn keys(&mut self, member: &Member) -> Option<&mut HeldKeys> {
        self.pilot_mut(member)?.keys.as_mut()
    }

    /// The level begins again when all who are playing want it to. Asking twice takes it back.
    pub fn ask_to_restart(&mut self, member: &Member) {
        if let Some(pilot) = self.pilot_mut(member) {
            pilot.wants_restart = !pilot.wants_restart;
        }
    }

    /// `None` while everybody is paused, when the world and its clock stand still.
    pub fn next_tick(&self) -> Option<Duration> {
        (self.playing().next().is_some() || self.is_won()).then_some(self.next_tick)
    }

    fn playing(&self) -> impl Iterator<Item = &Pilot> {
        self.pilots.iter().filter(|pilot| !pilot.is_paused())
    }

    fn is_won(&self) -> bool {
        self.game.world().outcome() == Outcome::Won
    }

    /// Makes the ticks that are due.
    pub(super) fn advance(&mut self, now: Duration) -> Option<Clear> {
        if self.next_tick().is_none() {
            self.next_tick = self.next_tick.max(now + TICK);
        }
        self.next_tick = self.next_tick.max(now.saturating_sub(LONGEST_CATCH_UP));
        while self.next_tick().is_some_and(|due| due <= now) {
            self.next_tick += TICK;
            if self.is_won() && self.game.attempt().ended_for() >= Some(WIN_TICKS) {
                return Some(self.clear());
            }
            if !self.is_won() && self.playing().all(|pilot| pilot.wants_restart) {
                self.restart();
            }
            self.tick();
        }
        None
    }

    fn restart(&mut self) {
        self.record();
        self.game.restart(Entry::default());
        self.falls = 0;
        self.pilots.iter_mut().for_each(|pilot| pilot.wants_restart = false);
    }

    fn tick(&mut self) {
        let mut inputs = [Input::AWAY; Heroes::MOST];
        for Pilot { hero, keys, .. } in &mut self.pilots {
            if let Some(keys) = keys {
                inputs[hero.index()] = keys.tick(&self.game.world().footing_of(*hero));
            }
        }
        let turn = self.game.step(inputs);
        self.falls += turn.step.events.iter().filter(|event| matches!(event, Event::Died(_))).count() as u32;
        if turn.ended.is_some() {
            self.record();
        }
        self.broadcast.send(&self.game, &turn.step);
    }

    fn record(&mut self) {
        self.recording = Some(Arc::new(self.game.run()));
    }

    fn clear(&self) -> Clear {
        let Self { fixture, game, falls, .. } = self;
        Clear {
            fixture: fixture.clone(),
            ticks: game.clock(),
            falls: *falls,
            coins: game.haul().coins(),
            run: game.run(),
        }
    }
}
