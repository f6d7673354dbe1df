//! What a terminal drives. A local terminal and an SSH connection drive it alike.

use std::time::Duration;

use crossterm::event::{Event, KeyEvent};

use super::{CellSize, Surface, X11Releases};
use crate::platform::keyboard::Keycap;

/// A program that takes events and draws on a surface, with no terminal or clock of its own.
///
/// Times count from the start of the session and never go back. On each turn the driver passes
/// the events that have come, calls [`advance`](Self::advance), draws if that is needed and the
/// link has room, and sleeps until an event, a [`Waker`] or [`next_wake`](Self::next_wake).
/// An application is made and used on one thread, so it need not be `Send`.
pub trait Application {
    /// Takes an event that arrived at `at`. The first is always `Event::Resize`.
    /// Ctrl-C arrives as a key.
    fn handle(&mut self, event: Event, at: Duration);

    /// Takes a key of which the terminal has also said where it is on the keyboard.
    fn handle_placed_key(&mut self, key: KeyEvent, _cap: Keycap, at: Duration) {
        self.handle(Event::Key(key), at);
    }

    /// Does whatever is due by `now`: ticks, timers and news from background threads.
    fn advance(&mut self, now: Duration);

    /// When `advance` next has work to do. `None` sleeps until an event, as a menu does.
    fn next_wake(&self) -> Option<Duration>;

    /// Whether the picture may have changed since the last `draw`. A slow link skips frames, so
    /// only `draw` should reset this.
    fn needs_redraw(&self) -> bool;

    /// Paints the whole window on a blank surface, which is never 0 cells wide or high.
    /// Colours are sent as they stand.
    fn draw(&mut self, surface: &mut dyn Surface);

    /// Whether the player has quit.
    fn is_finished(&self) -> bool;

    /// Hears that the link has changed. It starts as [`Link::Clear`].
    fn link_changed(&mut self, _link: Link) {}

    /// Hears that the X server has begun or ceased to stand in for the terminal.
    fn x11_releases_changed(&mut self, _state: X11Releases) {}

    /// Hears how large a cell is, before each `Event::Resize` of a terminal that says. A change of font changes it.
    fn set_cell_size(&mut self, _cell: CellSize) {}

    /// Whether the terminal should report the mouse, motion included.
    fn wants_mouse(&self) -> bool {
        false
    }

    /// What the terminal should say about keys.
    fn key_reports(&self) -> KeyReports {
        KeyReports::Plain
    }

    /// Whether the player has no reason to press anything, so that the time does not count as idle.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Whether Ctrl-Z is a key for the application, as undo is, and so does not suspend it.
    fn wants_ctrl_z(&self) -> bool {
        false
    }

    /// Whether to ring the terminal's bell. Asking resets it.
    fn take_bell(&mut self) -> bool {
        false
    }

    /// The last call when the session ends before the application has finished: a signal, a
    /// hang-up, a dropped connection or a panic. It keeps unsaved work, quickly.
    fn interrupt(&mut self) {}
}

/// What a terminal is asked to say about keys. It does what it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyReports {
    /// What it tells a shell. The repeats of a held key look like presses.
    #[default]
    Plain,
    /// Characters as the layout, dead keys and input method make them, and Ctrl keys told apart.
    Text,
    /// Each key's press, repeats, release and place.
    Releases,
}

/// How well the player's screen is keeping up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Link {
    /// Frames get through.
    #[default]
    Clear,
    /// Many frames are being skipped: leave out decoration, such as the backdrop.
    Behind,
    /// A whole new picture is on its way. The simulation waits, and does not catch up afterwards.
    /// Draw what was drawn before, decoration or none.
    Repainting,
    /// Nothing is getting through, or the process was suspended: pause the game.
    Stalled,
}
