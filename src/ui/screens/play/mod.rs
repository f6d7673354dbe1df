//! The play screen: a [`Match`], at sixty ticks a second.
//!
//! Every game is played on it. Its [`Feed`] says where the ticks come from, and its [`GameMode`] what they count for.

mod assisted;
mod commands;
mod doors;
mod ending;
mod live;
mod mode;
mod others;
mod pacing;
mod panels;
mod prizes;
mod results;
mod rival;
mod scenes;
mod view;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use assisted::held_keys;
pub use doors::DoorTrail;
use doors::Doors;
pub use mode::{CampaignLevel, GameMode, ModeOptions, Summary, Trial};
use mode::{Replay, Test};
pub use others::{emote, switch_watchers, watchers_label};
use results::Results;
pub use results::medal_style;
pub use rival::Rival;
pub use view::{HeroLabel, MatchView};

use super::help::explain_keys;
use super::tuning::Tuning;
use crate::game::content::PackContent;
use crate::game::level::LoadedLevel;
use crate::game::library::Watch;
use crate::game::matches::{Irregularity, Match, MatchTick, Timestep};
use crate::game::run::Run;
use crate::game::sound::{Cue, music_of};
use crate::game::store::{Assistance, Track};
use crate::online::database::{Pending, Standing};
use crate::online::{LiveGameSender, Mirror, SharedKeys, Stops};
use crate::platform::keyboard::{Action, KeyMode};
use crate::render::Phase;
use crate::sim::{BitSet, Death, Entry, Heroes, Input, Scene, TICKS_PER_SECOND, Vec2};
use crate::ui::prelude::*;
use crate::ui::widgets::next_clock_check;

/// How many ticks an ending plays for, before the picture stands still.
const ENDING_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// How many ticks a split shows for.
const SPLIT_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Where a match's ticks come from.
enum Feed {
    /// The player's keys step it.
    Keys,
    /// A run's inputs step it: those of every hero, for each tick.
    Recording(Vec<[Input; Heroes::MOST]>),
    /// A room steps its own match with everybody's keys, and this one is a copy.
    Room(Mirror),
}

enum State {
    Running,
    Paused(Menu<commands::Choice>),
    /// Paused with the picture in full view, to go through it a tick or a phase at a time.
    Inspecting(Option<Phase>),
}

pub struct Play {
    game: Match,
    feed: Feed,
    timestep: Timestep,
    /// Of this attempt.
    stops: Stops,
    /// When it last advanced.
    now: Duration,
    /// The level's file, if it has one.
    path: Option<PathBuf>,
    mode: Box<dyn GameMode>,
    options: ModeOptions,
    view: MatchView,
    /// What a time would be filed under, if it counts. It is worked out when it is first needed.
    track: Option<Track>,
    rival: Option<Rival>,
    /// The server's record, if that is to be the rival and is still being read.
    record: Option<Pending<Option<Standing>>>,
    /// Whether the rival set out when the hero did.
    is_racing: bool,
    /// The ticks behind the rival at the last checkpoint, and the time on the clock there.
    split: Option<(i64, u32)>,
    results: Results,
    /// Those that had been found when the level was opened, or last cleared. A checkpoint saves the others early.
    earlier_gems: BitSet,
    death: Option<Death>,
    state: State,
    keys: SharedKeys,
    assistance: Assistance,
    /// How others see this game, if they can.
    sender: Option<LiveGameSender>,
    /// A command that waits for its second press, and when it stops waiting.
    asked: Option<(Action, Duration)>,
    tuning: Tuning,
    watch: Option<Watch>,
    /// What is wrong with a file that was saved during play.
    broken_file: Option<String>,
    /// When a scene last took a key.
    scene_key_at: Option<Duration>,
    doors: Doors,
}

impl Play {
    /// A level by itself.
    pub fn level(level: LoadedLevel, path: Option<PathBuf>, context: &mut Context) -> Self {
        Self::trial(level, path, Trial::default(), context)
    }

    pub fn trial(level: LoadedLevel, path: Option<PathBuf>, trial: Trial, context: &mut Context) -> Self {
        Self::new(Self::fresh_match(level, Entry::default(), context), path, trial, context)
    }

    /// An author's test, which closes at one press of Esc or the quit key. `draft` is its file, if the editor has that open.
    pub fn test(level: LoadedLevel, draft: Option<PathBuf>, context: &mut Context) -> Self {
        Self::new(Self::fresh_match(level, Entry::default(), context), None, Test::new(draft), context)
    }

    pub fn replay(run: Run, level: LoadedLevel, context: &mut Context) -> Self {
        if let Some(what) = &run.changed_midway {
            context.notices.warn(format!("This run was changed midway ({what})."));
        }
        let world = run.start(level.level.clone());
        let game = Match::new(level, &world, run.entry).with_heroes(1 + run.partners.len());
        let feed = Feed::Recording(run.turns().collect());
        Self::open(game, feed, None, Box::new(Replay::new(run, &world)), context)
    }

    /// A room's match, which `mode` sends the player's keys to.
    pub fn mirrored(game: Match, mirror: Mirror, mode: impl GameMode + 'static, context: &mut Context) -> Self {
        Self::open(game, Feed::Room(mirror), None, Box::new(mode), context)
    }

    /// A match under this player's rules.
    pub fn fresh_match(level: LoadedLevel, entry: Entry, context: &Context) -> Match {
        let world = context.library.shared.world(&level, &context.config.rules);
        Match::new(level, &world, entry)
    }

    /// `path` is the level's file, which is watched.
    pub fn new(game: Match, path: Option<PathBuf>, mode: impl GameMode + 'static, context: &mut Context) -> Self {
        Self::open(game, Feed::Keys, path, Box::new(mode), context)
    }

    fn open(
        mut game: Match,
        feed: Feed,
        path: Option<PathBuf>,
        mode: Box<dyn GameMode>,
        context: &mut Context,
    ) -> Self {
        let options = mode.options();
        game.show_scenes(options.scenes);
        let mut play = Self {
            view: MatchView::new(&game, options.hero, context),
            broken_file: None,
            game,
            feed,
            timestep: options.starts_at.map_or_else(Timestep::default, Timestep::starting_at),
            stops: Stops::default(),
            now: context.now,
            path,
            mode,
            options,
            track: None,
            rival: None,
            record: None,
            is_racing: false,
            split: None,
            results: Results::default(),
            earlier_gems: BitSet::default(),
            death: None,
            state: State::Running,
            keys: SharedKeys::new(held_keys(Assistance::default(), context).into()),
            assistance: Assistance::default(),
            sender: None,
            asked: None,
            tuning: Tuning::default(),
            watch: None,
            scene_key_at: None,
            doors: Doors::default(),
        };
        play.earlier_gems = play.gems_found(context);
        play.follow_assists(context);
        play.watch_files(context);
        play.join_nearby(context);
        context.notices.dismiss();
        if play.has_keys() {
            explain_keys(context);
        }
        let pinned = Vec::from_iter(play.game.level().level.pins.physics.keys().copied());
        if !pinned.is_empty() {
            context.notices.tell(format!("This level or its pack pins the physics: {}.", pinned.join(", ")));
        }
        if play.game.level().heroes > 1 && matches!(play.feed, Feed::Keys) {
            context.notices.warn(format!("This level takes {} heroes. Play it in co-op.", play.game.level().heroes));
        }
        play.start_rival(context);
        play.set_state(State::Running);
        play
    }

    /// Where the middle of the hero was on each tick of a test's last attempt.
    pub fn trail(&self) -> &[Vec2] {
        self.mode.trail()
    }

    /// On earlier visits.
    fn gems_found(&self, context: &Context) -> BitSet {
        self.mode.position().map_or(BitSet::default(), |position| position.gems_found(context))
    }

    fn has_keys(&self) -> bool {
        !matches!(self.feed, Feed::Recording(_))
    }

    fn follow_key_mode(&mut self, context: &mut Context) {
        if self.keys.lock().mode() != context.key_mode() {
            *self.keys.lock() = held_keys(self.assistance, context);
            context.notices.dismiss();
            if self.has_keys() {
                explain_keys(context);
            }
        }
    }

    /// With no releases, there is no knowing what has been let go while the game stood still.
    fn forget_unreported_keys(&self) {
        let mut keys = self.keys.lock();
        if keys.mode() != KeyMode::Release {
            keys.release_all();
        }
    }

    fn set_state(&mut self, state: State) {
        self.mode.set_keys(matches!(state, State::Running).then_some(&self.keys));
        if !matches!(state, State::Running) {
            self.stops.pause();
        }
        self.state = state;
    }

    fn resume(&mut self) {
        self.forget_unreported_keys();
        self.set_state(State::Running);
        self.timestep.stop();
    }

    fn step_match(&mut self) -> MatchTick {
        if self.is_assisted() {
            self.game.mark(Irregularity::Assisted);
        }
        if self.tuning.pin_changes.saved.is_some() {
            self.game.mark(Irregularity::Retuned);
        }
        let world = self.game.world();
        if let Feed::Recording(inputs) = &self.feed {
            return self.game.step(inputs.get(world.tick() as usize).copied().unwrap_or_default());
        }
        let input = self.keys.lock().tick(&world.footing());
        self.game.step(if std::mem::take(&mut self.doors.turns_back) { input | Input::DOWN } else { input })
    }

    /// All that follows from a tick, wherever it came from.
    fn follow_tick(&mut self, tick: &MatchTick, context: &mut Context) {
        self.sender.iter().for_each(|sender| sender.show(&self.game, tick));
        if !tick.is_in_scene {
            self.step_rival(tick);
        } else if self.game.scene().is_none() {
            self.forget_unreported_keys();
        }
        self.view.tick(&self.game, tick, context);
        if tick.returned {
            self.stops = Stops::default();
            self.forget_unreported_keys();
            self.start_rival(context);
        }
        let named = tick.sounds.iter().filter_map(|&name| Cue::all().find(|cue| cue.name() == name));
        for cue in BTreeSet::from_iter(tick.step.events.iter().filter_map(Cue::of).chain(named)) {
            context.play(cue);
        }
        if let Some(outcome) = tick.ended {
            self.conclude(outcome, tick, context);
        }
        if let Some(cue) = self.summary_age().and_then(|age| self.results.prizes.cue(age)) {
            context.play(cue);
        }
        self.mode.follow(&self.game, tick, context);
        self.game.returns = self.mode.allows_return();
    }

    /// How many ticks ago the match came to its end, if it has. A recording also ends when its inputs do.
    fn over_for(&self) -> Option<u32> {
        let played = self.game.world().tick() as usize;
        let has_run_out = matches!(&self.feed, Feed::Recording(inputs) if played >= inputs.len());
        let ended_for = self.game.attempt().ended_for().filter(|_| !self.game.is_returning());
        ended_for.or(has_run_out.then_some(ENDING_TICKS)).filter(|_| !self.game.has_more_to_show())
    }

    fn is_over(&self) -> bool {
        self.over_for().is_some()
    }

    fn is_moving(&self) -> bool {
        matches!(self.state, State::Running) && self.over_for().is_none_or(|ticks| ticks < ENDING_TICKS)
    }
}

impl Screen for Play {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        self.handle_event(event, context)
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if !self.come_back(context) {
            return self.quit(context);
        }
        self.reload(context);
        self.tuning.advance(context);
        if self.options.starts_at.is_some_and(|start| self.now < start && start <= context.now) {
            context.play(Cue::Go);
        }
        self.now = context.now;
        if self.mode.advance(context).is_break() {
            return Transition::Close;
        }
        self.wait_for_picture(context);
        self.take_record(context);
        while let Some(tick) = self.next_tick(context) {
            self.asked.take_if(|(_, until)| *until <= context.now);
            self.follow_tick(&tick, context);
            if let Some(transition) = self.follow_door(&tick, context) {
                return transition;
            }
        }
        self.results.take_place();
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        match self.options.starts_at {
            Some(start) if self.now < start => Some(next_clock_check(self.now).min(start)),
            _ if self.is_moving() && !matches!(self.feed, Feed::Room(_)) => Some(self.timestep.next_tick()),
            _ => self.mode.next_wake(self.now),
        }
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        self.paint(context, surface);
    }

    fn busy_cells(&self) -> Option<Rect> {
        self.view.game_view.busy_cells(self.game.shown()).filter(|_| self.is_moving() && !self.tuning.is_open)
    }

    fn content(&self) -> Option<&PackContent> {
        Some(&self.game.level().content)
    }

    fn music(&self) -> Option<&str> {
        music_of(self.game.world()).filter(|_| self.is_moving())
    }

    fn wants_mouse(&self) -> bool {
        self.tuning.is_open
    }

    fn wants_text(&self) -> bool {
        self.tuning.is_typing()
    }

    fn wants_releases(&self) -> bool {
        self.has_keys() && (self.is_moving() || matches!(self.state, State::Inspecting(_)))
    }

    fn uncovered(&mut self, context: &mut Context) {
        // Releases went to the other screen, which may also have changed the key mode or the ghost.
        self.keys.lock().release_all();
        self.view.stop_looking();
        self.follow_key_mode(context);
        self.follow_assists(context);
        self.refresh_menu(context);
        self.timestep.stop();
        self.track = None;
    }

    fn pause(&mut self, context: &mut Context) {
        self.keys.lock().release_all();
        if matches!(self.state, State::Running) && !self.is_over() {
            self.open_menu(context);
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        let _ = self.quit(context);
    }
}
