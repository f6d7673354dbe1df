//! The play screen: attempts at one level, at sixty ticks a second.

mod attempt;
mod commands;
mod live;
mod panels;
mod race;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use attempt::Attempt;
use crossterm::event::Event;
use race::{Ghost, Verdict};
use ratatui::buffer::Buffer;

use super::help::key_mode_summary;
use super::tour::Tour;
use super::tuning::Tuning;
use crate::input::{Action, HeldKeys, KeyMode};
use crate::level::{LoadedLevel, Pack};
use crate::run::Run;
use crate::sim::{Entry, Input, Outcome, Scene, TICKS_PER_SECOND, Vec2};
use crate::sound::Cue;
use crate::store::Watch;
use crate::term::Link;
use crate::ui::widgets::Menu;
use crate::ui::{Context, Screen, TICK, Transition};
use crate::view::Phase;

/// After a longer hitch the lost time is forgotten, since nobody could react to it played at once.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// How many ticks an ending plays for, before the picture stands still.
const ENDING_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Why the level is being played.
enum Purpose {
    /// By itself, for as long as the player likes. A win marks it as cleared in its pack, if it has one.
    Practice(Option<(Arc<Pack>, usize)>),
    /// As part of a game through a pack.
    Tour(Tour),
    /// For its author. Nothing is saved.
    Test {
        trail: Vec<Vec2>,
    },
    Replay {
        run: Box<Run>,
        inputs: Vec<Input>,
    },
}

enum State {
    Running,
    Paused(Menu<commands::Choice>),
    /// Paused with the picture in full view, to go through it a tick or a phase at a time.
    Inspecting(Option<Phase>),
}

pub struct Play {
    level: LoadedLevel,
    /// The level's file, if it has one.
    pub path: Option<PathBuf>,
    purpose: Purpose,
    /// How a restart begins.
    entry: Entry,
    attempt: Attempt,
    ghost: Option<Ghost>,
    verdict: Verdict,
    state: State,
    keys: HeldKeys,
    /// `None` until the clock is started, so that time spent loading or paused is not caught up.
    next_tick: Option<Duration>,
    /// A command that waits for its second press, and when it stops waiting.
    asked: Option<(Action, Duration)>,
    tuning: Tuning,
    watch: Option<Watch>,
    /// What is wrong with a file that was saved during play.
    broken_file: Option<String>,
}

impl Play {
    /// A level by itself.
    pub fn level(level: LoadedLevel, path: Option<PathBuf>, context: &mut Context) -> Self {
        Self::new(level, path, Purpose::Practice(None), Entry::default(), context)
    }

    pub fn pack_level(level: LoadedLevel, pack: Arc<Pack>, index: usize, context: &mut Context) -> Self {
        let path = pack.path(&pack.levels[index]);
        Self::new(level, path, Purpose::Practice(Some((pack, index))), Entry::default(), context)
    }

    pub(super) fn tour(level: LoadedLevel, tour: Tour, context: &mut Context) -> Self {
        let (path, entry) = (tour.path(), tour.entry());
        Self::new(level, path, Purpose::Tour(tour), entry, context)
    }

    /// An author's test, which closes at one press of Esc or the quit key.
    pub fn test(level: LoadedLevel, entry: Entry, context: &mut Context) -> Self {
        Self::new(level, None, Purpose::Test { trail: Vec::new() }, entry, context)
    }

    pub fn replay(run: Run, level: LoadedLevel, context: &mut Context) -> Self {
        let (entry, inputs) = (run.entry, run.inputs.iter().collect());
        if let Some(what) = &run.changed_midway {
            context.notices.warn(format!("This run was changed midway ({what})."));
        }
        Self::new(level, None, Purpose::Replay { run: Box::new(run), inputs }, entry, context)
    }

    /// Where the middle of the hero was on each tick of a test's last attempt.
    pub fn trail(&self) -> &[Vec2] {
        if let Purpose::Test { trail } = &self.purpose { trail } else { &[] }
    }

    fn new(level: LoadedLevel, path: Option<PathBuf>, purpose: Purpose, entry: Entry, context: &mut Context) -> Self {
        let mut play = Self {
            attempt: purpose.attempt(&level, entry, context),
            level,
            path,
            purpose,
            entry,
            ghost: None,
            verdict: Verdict::default(),
            state: State::Running,
            keys: HeldKeys::new(context.key_mode(), context.settings().repeat_rate.unwrap_or_default()),
            next_tick: None,
            asked: None,
            tuning: Tuning::default(),
            watch: None,
            broken_file: None,
        };
        play.watch_files(context);
        context.notices.dismiss();
        play.explain_keys(context);
        let pinned = Vec::from_iter(play.level.level.pins.physics.keys().copied());
        if !pinned.is_empty() {
            context.notices.tell(format!("This level or its pack pins the physics: {}.", pinned.join(", ")));
        }
        play.summon_ghost(context);
        play
    }

    fn follow_key_mode(&mut self, context: &mut Context) {
        if self.keys.mode() != context.key_mode() {
            self.keys = HeldKeys::new(context.key_mode(), self.keys.rate());
            context.notices.dismiss();
            self.explain_keys(context);
        }
    }

    fn explain_keys(&self, context: &mut Context) {
        let mode = self.keys.mode();
        if !matches!(self.purpose, Purpose::Replay { .. })
            && context.settings().explained != Some(mode)
            && let Some(summary) = key_mode_summary(mode, &context.bindings())
        {
            context.notices.tell(summary);
            context.change_settings(move |settings| settings.explained = Some(mode));
        }
    }

    fn summon_ghost(&mut self, context: &mut Context) {
        let races = self.purpose.is_for_real() && self.attempt.head_start().is_none();
        let before = self.ghost.take();
        self.ghost = races.then(|| Ghost::chosen(&self.attempt, context)).flatten();
        if let Some(ghost) = &self.ghost
            && before.is_none_or(|before| before.label != ghost.label)
        {
            context.notices.tell(format!("Racing {}", ghost.label));
        }
    }

    /// Gives up the attempt, if it is still going, and begins another.
    fn begin(&mut self, entry: Entry, context: &mut Context) {
        self.abandon(context);
        self.attempt = self.purpose.attempt(&self.level, entry, context);
        if let Purpose::Test { trail } = &mut self.purpose {
            trail.clear();
        }
        self.summon_ghost(context);
        self.asked = None;
        self.resume();
    }

    fn resume(&mut self) {
        // With no releases, there is no knowing what has been let go meanwhile.
        if self.keys.mode() != KeyMode::Release {
            self.keys.release_all();
        }
        self.state = State::Running;
        self.next_tick = None;
    }

    fn tick(&mut self, context: &mut Context) {
        let was_playing = self.attempt.world.is_playing();
        let input = match &self.purpose {
            Purpose::Replay { inputs, .. } => {
                inputs.get(self.attempt.world.tick() as usize).copied().unwrap_or_default()
            }
            _ => self.keys.tick(&self.attempt.world.footing()),
        };
        let lives = self.lives();
        let mut cues = BTreeSet::from_iter(self.attempt.step(input).events.iter().filter_map(Cue::of));
        cues.extend((self.lives() > lives).then_some(Cue::ExtraLife));
        cues.into_iter().for_each(|cue| context.play(cue));
        // Under changed rules the ghost's world is no longer this one.
        self.ghost.take_if(|_| self.attempt.changed_midway.is_some());
        if let Some(ghost) = &mut self.ghost {
            ghost.step();
        }
        if was_playing {
            if let Purpose::Test { trail } = &mut self.purpose {
                trail.push(self.attempt.world.hero().hitbox().center());
            }
            if !self.attempt.world.is_playing() {
                self.conclude(context);
            }
        }
    }

    /// Saves all that follows from an ending in the tick that it comes, so that no way of leaving loses it.
    fn conclude(&mut self, context: &mut Context) {
        self.asked = None;
        self.keep(context);
        context.notices.dismiss();
        let won = self.attempt.world.outcome() == Outcome::Won;
        if won && self.purpose.is_for_real() {
            self.verdict = Verdict::pass(&self.attempt, context);
        }
        match &mut self.purpose {
            Purpose::Practice(Some((pack, index))) if won => Tour::mark_cleared(pack, *index, context),
            Purpose::Tour(tour) => {
                tour.bank(&self.attempt.world, self.attempt.extra_lives, context);
                self.entry = tour.entry();
            }
            _ => {}
        }
    }

    fn abandon(&mut self, context: &mut Context) {
        let none_kept = context.recorder.as_ref().is_some_and(|recorder| recorder.result.is_none());
        if self.attempt.world.is_playing() && (self.attempt.inputs.ticks() > 0 || none_kept) {
            self.keep(context);
        }
    }

    /// Writes the recording, and remembers the keyboard's repeat rate.
    fn keep(&self, context: &mut Context) {
        if let Some(recorder) = &mut context.recorder
            && let Err(error) = recorder.keep(&self.attempt.run(&self.level))
        {
            context.notices.warn(format!("{error:#}"));
        }
        let rate = self.keys.rate();
        if rate != context.settings().repeat_rate.unwrap_or_default() {
            context.change_settings(move |settings| settings.repeat_rate = Some(rate));
        }
    }

    /// The tour with this attempt's gains, if the level is part of one.
    fn standing(&self) -> Option<Tour> {
        let Purpose::Tour(tour) = &self.purpose else { return None };
        let world = &self.attempt.world;
        Some(if world.is_playing() { tour.gaining(world, self.attempt.extra_lives) } else { tour.clone() })
    }

    fn lives(&self) -> Option<u32> {
        self.standing().map(|tour| tour.lives)
    }

    /// How many ticks ago the attempt ended, if it has. A replay also ends when its inputs do.
    fn ended_for(&self) -> Option<u32> {
        let world = &self.attempt.world;
        match &self.purpose {
            _ if !world.is_playing() => Some(world.tick() - world.elapsed()),
            Purpose::Replay { inputs, .. } if world.tick() as usize >= inputs.len() => Some(ENDING_TICKS),
            _ => None,
        }
    }

    fn is_moving(&self) -> bool {
        matches!(self.state, State::Running) && self.ended_for().is_none_or(|ticks| ticks < ENDING_TICKS)
    }
}

impl Purpose {
    fn attempt(&self, level: &LoadedLevel, entry: Entry, context: &Context) -> Attempt {
        let rules = if let Self::Replay { run, .. } = self { &run.rules } else { &context.config.rules };
        Attempt::new(level, rules, entry, &context.art, &context.config)
    }

    fn is_for_real(&self) -> bool {
        matches!(self, Self::Practice(_) | Self::Tour(_))
    }
}

impl Screen for Play {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        self.hear(event, context)
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.reload(context);
        self.tuning.advance(context);
        let due = self.next_tick.filter(|_| context.link != Link::Repainting).unwrap_or(context.now + TICK);
        let mut due = due.max(context.now.saturating_sub(LONGEST_CATCH_UP));
        while self.is_moving() && due <= context.now {
            due += TICK;
            self.asked.take_if(|(_, until)| *until <= context.now);
            self.tick(context);
        }
        self.next_tick = Some(due);
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        self.is_moving().then_some(self.next_tick.unwrap_or_default())
    }

    fn draw(&mut self, context: &Context, buffer: &mut Buffer) {
        self.paint(context, buffer);
    }

    fn wants_mouse(&self) -> bool {
        self.tuning.is_open
    }

    fn wants_text(&self) -> bool {
        self.tuning.is_typing()
    }

    fn uncovered(&mut self, context: &mut Context) {
        // Releases went to the other screen, which may also have changed the key mode.
        self.keys.release_all();
        self.follow_key_mode(context);
        self.next_tick = None;
    }

    fn pause(&mut self, _context: &mut Context) {
        self.keys.release_all();
        if matches!(self.state, State::Running) && self.ended_for().is_none() {
            self.open_menu();
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.abandon(context);
    }
}
