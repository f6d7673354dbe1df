//! What every screen is.

use std::time::Duration;

use crossterm::event::Event;
use ratatui::layout::Rect;

use super::Context;
use crate::game::content::PackContent;
use crate::platform::terminal::Surface;

/// One layer of the [`App`](super::App)'s stack. Only the top one hears events and advances.
///
/// The window is redrawn after each event, timer and wake, so a screen never asks for that.
/// A screen that wants another's result holds it as a field and forwards to it.
pub trait Screen {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition;

    /// Does whatever is due by `context.now`, and takes news from background threads.
    fn advance(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// When `advance` next has work to do. `None` costs no CPU time.
    fn next_wake(&self) -> Option<Duration> {
        None
    }

    /// The window is at least [`SMALLEST_WINDOW`](crate::render::SMALLEST_WINDOW).
    fn draw(&mut self, context: &Context, surface: &mut dyn Surface);

    /// The cells of the last frame that notices must not cover.
    fn busy_cells(&self) -> Option<Rect> {
        None
    }

    /// The screen above this one has closed.
    fn uncovered(&mut self, _context: &mut Context) {}

    /// The player cannot see the screen: the link has stalled, or the window is too small.
    fn pause(&mut self, _context: &mut Context) {}

    /// Hears Ctrl-C. A screen with unsaved work asks about it, and returns false.
    fn may_quit(&mut self, _context: &mut Context) -> bool {
        true
    }

    /// The last call if the game ends with this screen open, whether by Ctrl-C or a lost terminal.
    fn interrupt(&mut self, _context: &mut Context) {}

    /// The pack whose art and sound are `context.art` and `context.sound`, for this screen and those that open over it.
    fn content(&self) -> Option<&PackContent> {
        None
    }

    /// The name of the music to loop while this screen is on top.
    fn music(&self) -> Option<&str> {
        None
    }

    /// Whether the player is watching or waiting for others, and so is not idle though they press nothing.
    fn is_waiting(&self) -> bool {
        false
    }

    fn wants_mouse(&self) -> bool {
        false
    }

    /// Whether a text field has the keyboard.
    fn wants_text(&self) -> bool {
        false
    }

    /// Whether it needs to know which keys are down, and where they are. A link that drops meanwhile leaves the
    /// player's shell unusable, so a screen that waits for the player says no.
    fn wants_releases(&self) -> bool {
        false
    }

    fn wants_ctrl_z(&self) -> bool {
        false
    }
}

impl<S: Screen + 'static> From<S> for Box<dyn Screen> {
    fn from(screen: S) -> Self {
        Box::new(screen)
    }
}

#[must_use]
pub enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Goes back to the screen beneath. Closing the last one ends the game.
    Close,
}

impl Transition {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}
