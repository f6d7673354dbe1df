//! The play screen: a [`Match`], at sixty ticks a second.

mod assisted;
mod commands;
mod company;
mod live;
mod mode;
mod panels;
mod results;
mod rival;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use assisted::held_keys;
pub use company::emote;
use crossterm::event::Event;
pub use mode::{CampaignLevel, GameMode, ModeOptions, Summary, Trial};
use mode::{Replay, Test};
use results::Results;
pub use results::medal_style;
pub use rival::Rival;

use super::help::explain_keys;
use super::tuning::Tuning;
use crate::game::content::PackContent;
use crate::game::level::LoadedLevel;
use crate::game::library::Watch;
use crate::game::matches::{Irregularity, Match, MatchTick};
use crate::game::run::Run;
use crate::game::sound::{Cue, music_of};
use crate::game::store::{Assistance, Track};
use crate::online::LiveGameSender;
use crate::platform::keyboard::{Action, HeldKeys, KeyMode};
use crate::platform::terminal::{Link, Surface};
use crate::render::{GameView, Phase};
use crate::sim::{self, BitSet, Death, Entry, Outcome, Scene, TICKS_PER_SECOND, Vec2};
use crate::ui::widgets::Menu;
use crate::ui::{Context, Screen, TICK, Transition};

/// After a longer hitch the lost time is forgotten, since nobody could react to it played at once.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// How many ticks an ending plays for, before the picture stands still.
const ENDING_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// How many ticks a split shows for.
const SPLIT_TICKS: u32 = 3 * TICKS_PER_SECOND;

enum State {
    Running,
    Paused(Menu<commands::Choice>),
    /// Paused with the picture in full view, to go through it a tick or a phase at a time.
    Inspecting(Option<Phase>),
}

pub struct Play {
    game: Match,
    /// The level's file, if it has one.
    path: Option<PathBuf>,
    mode: Box<dyn GameMode>,
    options: ModeOptions,
    game_view: GameView,
    /// What a time would be filed under, if it counts. It is worked out when it is first needed.
    track: Option<Track>,
    rival: Option<Rival>,
    /// Whether the rival set out when the hero did.
    is_racing: bool,
    /// The ticks behind the rival at the last checkpoint, and the time on the clock there.
    split: Option<(i64, u32)>,
    results: Results,
    death: Option<Death>,
    state: State,
    keys: HeldKeys,
    assistance: Assistance,
    /// How others see this game, if they can.
    sender: Option<LiveGameSender>,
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
        Self::new(Match::new(level, &world, run.entry), None, Replay::new(run), context)
    }

    /// A match under this player's rules.
    pub fn fresh_match(level: LoadedLevel, entry: Entry, context: &Context) -> Match {
        let world = context.library.shared.world(&level, &context.config.rules);
        Match::new(level, &world, entry)
    }

    /// `path` is the level's file, which is watched.
    pub fn new(game: Match, path: Option<PathBuf>, mode: impl GameMode + 'static, context: &mut Context) -> Self {
        let mut play = Self {
            game_view: GameView::new(game.level().content.art.clone(), &context.config.camera),
            broken_file: game.level().content.complaint(),
            game,
            path,
            options: mode.options(),
            mode: Box::new(mode),
            track: None,
            rival: None,
            is_racing: false,
            split: None,
            results: Results::default(),
            death: None,
            state: State::Running,
            keys: held_keys(Assistance::default(), context),
            assistance: Assistance::default(),
            sender: None,
            next_tick: None,
            asked: None,
            tuning: Tuning::default(),
            watch: None,
        };
        play.follow_assists(context);
        play.watch_files(context);
        play.join_nearby(context);
        context.notices.dismiss();
        play.explain_keys(context);
        let pinned = Vec::from_iter(play.game.level().level.pins.physics.keys().copied());
        if !pinned.is_empty() {
            context.notices.tell(format!("This level or its pack pins the physics: {}.", pinned.join(", ")));
        }
        if play.game.level().heroes > 1 && play.mode.script().is_none() {
            context.notices.warn(format!("This level takes {} heroes. Play it in co-op.", play.game.level().heroes));
        }
        play.line_up(context);
        play
    }

    /// Races `rival` in place of the player's usual ghost.
    pub fn racing(mut self, rival: Rival, context: &mut Context) -> Self {
        if let Some(usual) = self.rival.take() {
            context.notices.withdraw(&format!("Racing {}", usual.label));
        }
        context.notices.tell(format!("Racing {}", rival.label));
        if rival.ghost.rules() != self.game.world().rules() {
            context.notices.warn("That run was made under other physics than yours, and its ghost keeps to them.");
        }
        Self { rival: Some(rival), ..self }
    }

    /// Where the middle of the hero was on each tick of a test's last attempt.
    pub fn trail(&self) -> &[Vec2] {
        self.mode.trail()
    }

    fn follow_key_mode(&mut self, context: &mut Context) {
        if self.keys.mode() != context.key_mode() {
            self.keys = held_keys(self.assistance, context);
            context.notices.dismiss();
            self.explain_keys(context);
        }
    }

    fn explain_keys(&self, context: &mut Context) {
        if self.mode.script().is_none() {
            explain_keys(context);
        }
    }

    fn set_game_view(&mut self, context: &Context) {
        self.game_view = GameView::new(self.game.level().content.art.clone(), &context.config.camera);
    }

    /// Readies the picture and the rival for an attempt that has just begun.
    fn line_up(&mut self, context: &mut Context) {
        self.set_game_view(context);
        // With no releases, there is no knowing what has been let go meanwhile.
        if self.keys.mode() != KeyMode::Release {
            self.keys.release_all();
        }
        // After a return to a checkpoint the race goes on.
        if self.game.attempt().entry().checkpoint.is_some() {
            return;
        }
        (self.is_racing, self.split) = (self.options.counts && self.game.attempt().head_start().is_none(), None);
        if self.is_racing && self.track.is_none() {
            self.summon_rival(context);
        }
        if let Some(rival) = &mut self.rival {
            rival.ghost.rewind();
        }
    }

    /// It costs time in proportion to the level, so it is not done at every restart.
    fn summon_rival(&mut self, context: &mut Context) {
        let track = self.track(context);
        if self.rival.as_ref().is_some_and(|rival| rival.is_guest) {
            return;
        }
        let before = std::mem::replace(&mut self.rival, Rival::chosen(&track, self.game.world(), context));
        if let Some(rival) = &self.rival
            && before.is_none_or(|before| before.label != rival.label)
        {
            context.notices.tell(format!("Racing {}", rival.label));
        }
    }

    fn track(&mut self, context: &mut Context) -> Track {
        let track = self.track.get_or_insert_with(|| Track::new(self.game.level(), &context.config.rules));
        context.saves.refile(track);
        track.clone()
    }

    /// On earlier visits.
    fn gems_found(&self, context: &Context) -> BitSet {
        self.mode.position().map_or(BitSet::default(), |position| position.gems_found(context))
    }

    fn resume(&mut self) {
        if self.keys.mode() != KeyMode::Release {
            self.keys.release_all();
        }
        self.state = State::Running;
        self.next_tick = None;
    }

    fn tick(&mut self, context: &mut Context) {
        let input = match self.mode.script() {
            Some(script) => script.get(self.game.world().tick() as usize).copied().unwrap_or_default(),
            None => self.keys.tick(&self.game.world().footing()),
        };
        if self.is_assisted() {
            self.game.mark(Irregularity::Assisted);
        }
        if self.tuning.pinning.saved.is_some() {
            self.game.mark(Irregularity::Retuned);
        }
        let turn = self.game.step(input);
        self.sender.iter().for_each(|sender| sender.show(&self.game, &turn.step));
        self.race(&turn);
        if turn.returned {
            self.line_up(context);
        } else {
            self.game_view.tick(self.game.world(), &turn.step);
        }
        for cue in BTreeSet::from_iter(turn.step.events.iter().filter_map(Cue::of)) {
            context.play(cue);
        }
        if let Some(outcome) = turn.ended {
            self.conclude(outcome, &turn, context);
        }
        self.mode.follow(&self.game, &turn, context);
        self.game.returns = self.mode.allows_return();
    }

    fn race(&mut self, turn: &MatchTick) {
        let Some(rival) = self.rival.as_mut().filter(|_| self.is_racing) else { return };
        rival.ghost.step();
        if let Some(ticks) = turn.step.events.iter().find_map(|event| rival.ghost.split(event)) {
            self.split = Some((ticks, self.game.clock()));
        }
    }

    /// Saves all that follows from an ending in the tick that it comes, so that no way of leaving loses it.
    fn conclude(&mut self, outcome: Outcome, turn: &MatchTick, context: &mut Context) {
        self.keep(context);
        let cause = |event: &sim::Event| if let sim::Event::Died(cause) = event { Some(*cause) } else { None };
        self.death = turn.step.events.iter().find_map(cause);
        // The picture shows every other cause.
        if self.death == Some(Death::TimeUp) {
            context.notices.tell("Time ran out.");
        }
        if outcome != Outcome::Won {
            return;
        }
        self.asked = None;
        context.notices.dismiss();
        if self.options.counts {
            let track = self.track(context);
            self.results = Results::keep(&self.game, &track, context);
            // There may be a new best to race.
            self.track = None;
        }
        self.results.gems = self.gems_found(context).union(self.game.world().gems().taken);
        let is_guest = self.rival.as_ref().is_some_and(|rival| rival.is_guest);
        self.results.split = self.split.filter(|&(_, at)| is_guest && at == self.game.clock()).map(|(ticks, _)| ticks);
    }

    /// An attempt in which nothing was pressed does not replace the recording of the one before.
    fn abandon(&mut self, context: &mut Context) {
        let none_kept = context.recorder.as_ref().is_some_and(|recorder| recorder.result.is_none());
        if self.game.world().is_playing() && (none_kept || !self.game.attempt().is_untouched()) {
            self.keep(context);
        }
    }

    /// Writes the recording, and remembers the keyboard's repeat rate.
    fn keep(&self, context: &mut Context) {
        if let Some(recorder) = &mut context.recorder
            && let Err(error) = recorder.keep(&self.game.run())
        {
            context.notices.warn(format!("{error:#}"));
        }
        let rate = self.keys.rate();
        if !self.assistance.is_slowed() && rate != context.settings().repeat_rate.unwrap_or_default() {
            context.change_settings(move |settings| settings.repeat_rate = Some(rate));
        }
    }

    /// How many ticks ago the match came to its end, if it has. A script also ends when its inputs do.
    fn over_for(&self) -> Option<u32> {
        let has_run_out = self.mode.script().is_some_and(|script| self.game.world().tick() as usize >= script.len());
        let ended_for = self.game.attempt().ended_for().filter(|_| !self.game.is_returning());
        ended_for.or(has_run_out.then_some(ENDING_TICKS))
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
        self.hear(event, context)
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.reload(context);
        self.tuning.advance(context);
        let due = self.next_tick.filter(|_| context.link != Link::Repainting).unwrap_or(context.now + TICK);
        let mut due = due.max(context.now.saturating_sub(LONGEST_CATCH_UP));
        while self.is_moving() && due <= context.now {
            due += self.tick_length();
            self.asked.take_if(|(_, until)| *until <= context.now);
            self.tick(context);
        }
        self.next_tick = Some(due);
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        self.is_moving().then_some(self.next_tick.unwrap_or_default())
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        self.paint(context, surface);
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

    fn uncovered(&mut self, context: &mut Context) {
        // Releases went to the other screen, which may also have changed the key mode or the ghost.
        self.keys.release_all();
        self.follow_key_mode(context);
        self.follow_assists(context);
        self.refresh_menu();
        (self.next_tick, self.track) = (None, None);
    }

    fn pause(&mut self, _context: &mut Context) {
        self.keys.release_all();
        if matches!(self.state, State::Running) && !self.is_over() {
            self.open_menu();
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        let _ = self.quit(context);
    }
}
