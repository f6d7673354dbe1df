//! The Windows console, which reports key releases unasked and takes no key flags.

use std::io;
use std::thread;
use std::time::Instant;

use crossterm::event;
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use ratatui::layout::Size;

use super::output::Output;
use crate::platform::terminal::{Ending, Inbox, Message, Session, Transport};
use crate::support::ColorDepth;

/// The alternate screen, no cursor and no line wrap.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &[u8] = b"\x1b[m\x1b[?7h\x1b[?25h\x1b[?1049l";

pub fn output() -> io::Result<io::Stdout> {
    // Asking is also what turns escape sequences on.
    if crossterm::ansi_support::supports_ansi() {
        Ok(io::stdout())
    } else {
        Err(io::Error::other("this console is too old: use Windows Terminal"))
    }
}

pub fn size() -> Size {
    crossterm::terminal::size().map_or(Size::ZERO, Size::from)
}

pub fn exit(_ending: Option<&Ending>) -> ! {
    std::process::exit(1)
}

pub struct Tty;

impl Tty {
    pub fn new(inbox: Inbox) -> io::Result<Self> {
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                inbox.send(Message::Event(event, Instant::now()));
            }
            inbox.end(Ending::HangUp);
        });
        Ok(Self)
    }

    pub fn enter(&mut self, session: &mut Session<Output>) -> io::Result<()> {
        enable_raw_mode()?;
        session.transport.send(ENTER.into());
        let capabilities = &mut session.capabilities;
        capabilities.key_releases = !capabilities.remote;
        if capabilities.term.is_empty() && !capabilities.no_color {
            capabilities.color = ColorDepth::TrueColor;
        }
        Ok(())
    }

    pub fn leave(&mut self, session: &mut Session<Output>) {
        session.release_mouse();
        session.transport.send(LEAVE.into());
        session.transport.drain();
        disable_raw_mode().ok();
    }

    /// Windows has no job control, so the game only pauses.
    pub fn suspend(&mut self, _session: &mut Session<Output>) -> io::Result<()> {
        Ok(())
    }
}
