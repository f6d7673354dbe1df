//! Why a level is being played. All that differs between one reason and another is behind [`GameMode`].

mod campaign_level;
mod replay;
mod test;
mod trial;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

pub use campaign_level::CampaignLevel;
pub use replay::Replay;
pub use test::Test;
pub use trial::Trial;

use super::HeroLabel;
use crate::game::matches::{Match, MatchTick, Scenes};
use crate::online::{SceneVote, SharedKeys};
use crate::render::Hud;
use crate::sim::{Entry, HeroId, Vec2};
use crate::ui::prelude::*;
use crate::ui::screens::PackPosition;

/// How the play screen behaves.
#[derive(Clone, Copy)]
pub struct ModeOptions {
    /// Whether a win sets records, and a ghost is raced.
    pub counts: bool,
    /// Whether a clock runs that is not the match's own. A win then sets records, though no ghost is raced.
    pub is_race: bool,
    /// Whether the level and the rules follow saved files and the tuning panel.
    pub is_live: bool,
    /// Whether it may be gone through a tick at a time.
    pub allows_steps: bool,
    /// A second press guards against a slip, where a slip could lose something.
    pub guards_quit: bool,
    pub guards_restart: bool,
    pub esc_quits: bool,
    /// Whether a panel comes up at the end, and waits for Enter.
    pub has_summary: bool,
    pub scenes: Scenes,
    /// Whether a restart lets the scenes be watched again.
    pub repeats_scenes: bool,
    /// The player's own.
    pub hero: HeroId,
    /// With a time, there is a countdown to it.
    pub starts_at: Option<Duration>,
    pub pause_note: Option<&'static str>,
    pub badge: Option<&'static str>,
    pub restart_label: &'static str,
    pub restart_hint: &'static str,
    pub quit_label: &'static str,
    pub quit_hint: &'static str,
}

impl ModeOptions {
    pub const TIME_TRIAL: Self = Self {
        counts: true,
        is_race: false,
        is_live: true,
        allows_steps: true,
        guards_quit: true,
        guards_restart: false,
        esc_quits: false,
        has_summary: true,
        scenes: Scenes::LeftOut,
        repeats_scenes: false,
        hero: HeroId::FIRST,
        starts_at: None,
        pause_note: None,
        badge: None,
        restart_label: "Restart the level",
        restart_hint: "restart",
        quit_label: "Quit",
        quit_hint: "quit",
    };

    /// A room keeps the rules, the clock and the results.
    pub const IN_A_ROOM: Self = Self {
        counts: false,
        is_live: false,
        allows_steps: false,
        guards_restart: true,
        has_summary: false,
        ..Self::TIME_TRIAL
    };
}

/// The panel that comes up when a match is over.
pub struct Summary {
    pub title: &'static str,
    pub text: Text<'static>,
    /// What Enter does.
    pub enter: &'static str,
}

pub trait GameMode {
    fn options(&self) -> ModeOptions;

    /// Hears of every tick. Whatever is to be saved is saved here, so that no way of leaving loses it.
    fn follow(&mut self, _game: &Match, _tick: &MatchTick, _context: &mut Context) {}

    /// Hears when the tick that is about to be made was due.
    fn tick_is_due(&mut self, _at: Duration) {}

    /// Is called before the ticks that are due, paused or not. To break closes the screen.
    fn advance(&mut self, _context: &mut Context) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// When to [`advance`](Self::advance) next, while the screen makes no ticks of its own.
    fn next_wake(&self, _now: Duration) -> Option<Duration> {
        None
    }

    /// Is given the player's keys when play begins or resumes, and `None` at a pause.
    fn set_keys(&mut self, _keys: Option<&SharedKeys>) {}

    /// Hears what the player asks of a scene that a room is showing.
    fn vote(&mut self, _vote: SceneVote) {}

    /// Who each hero is, if there are several.
    fn labels(&self, _now: Duration) -> Vec<HeroLabel> {
        Vec::new()
    }

    /// Draws a line under the game.
    fn draw_strip(&mut self, _game: &Match, _context: &Context, _surface: &mut dyn Surface) {}

    /// Whether a fallen hero comes back.
    fn allows_return(&self) -> bool {
        true
    }

    /// How the level begins again, if it may.
    fn restart(&mut self, _game: &Match, _context: &mut Context) -> Option<Entry> {
        Some(Entry::default())
    }

    /// Where Enter leads once the match is over, if not to a restart.
    fn go_on(&mut self, _game: &Match, _context: &mut Context) -> Option<Transition> {
        None
    }

    /// The player is leaving, and is taken to what this gives.
    fn quit(&mut self, _game: &Match, _context: &mut Context) -> Transition {
        Transition::Close
    }

    fn can_skip(&self) -> bool {
        false
    }

    /// Passes the level by, as an assist.
    fn skip(&mut self, _game: &Match, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Changes what the status line would say of the match alone.
    fn amend_hud(&self, _game: &Match, _hud: &mut Hud) {}

    /// `results` has the match's time, score and the like.
    fn summary(&self, _game: &Match, results: Text<'static>, _context: &Context) -> Summary {
        Summary { title: "Level clear!", text: results, enter: "play again" }
    }

    /// The level's place in its pack.
    fn position(&self) -> Option<&PackPosition> {
        None
    }

    /// The level's file, if the editor has that open.
    fn draft(&self) -> Option<&Path> {
        None
    }

    /// Where the middle of the hero was on each tick of the last attempt, if that is kept.
    fn trail(&self) -> &[Vec2] {
        &[]
    }
}
