//! Why a level is being played. All that differs between one reason and another is behind [`GameMode`].

mod campaign_level;
mod replay;
mod test;
mod trial;

use std::path::Path;

pub use campaign_level::CampaignLevel;
use ratatui::text::Text;
pub use replay::Replay;
pub use test::Test;
pub use trial::Trial;

use crate::game::matches::{Match, MatchTick};
use crate::render::Hud;
use crate::sim::{Entry, Input, Vec2};
use crate::ui::screens::PackPosition;
use crate::ui::{Context, Transition};

/// How the play screen behaves.
#[derive(Clone, Copy)]
pub struct ModeOptions {
    /// Whether a win sets records, and a ghost is raced.
    pub counts: bool,
    /// Whether the level and the rules follow saved files and the tuning panel.
    pub is_live: bool,
    /// Whether it may be gone through a tick at a time.
    pub allows_steps: bool,
    /// A second press guards against a slip, where a slip could lose something.
    pub guards_quit: bool,
    pub guards_restart: bool,
    pub esc_quits: bool,
    pub badge: Option<&'static str>,
    pub restart_label: &'static str,
    pub quit_label: &'static str,
    pub quit_hint: &'static str,
}

impl ModeOptions {
    pub const TIME_TRIAL: Self = Self {
        counts: true,
        is_live: true,
        allows_steps: true,
        guards_quit: true,
        guards_restart: false,
        esc_quits: false,
        badge: None,
        restart_label: "Restart the level",
        quit_label: "Quit",
        quit_hint: "quit",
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
    fn follow(&mut self, _game: &Match, _turn: &MatchTick, _context: &mut Context) {}

    /// The inputs to play in place of the keyboard's.
    fn script(&self) -> Option<&[Input]> {
        None
    }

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
