//! A terminal, with a program in a pty or a session on a server behind it.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use alacritty_terminal::term::TermMode;
use portable_pty::{CommandBuilder, ExitStatus};
use rustix::process::{Pid, Signal, kill_process};

use super::client::{Input, Session};
use super::process::Process;
use super::{Client, Emulator, Kind, Link, eventually};

/// Dropping it kills the program, or closes the socket.
pub struct Terminal {
    peer: Peer,
    emulator: Arc<Mutex<Emulator>>,
}

enum Peer {
    Local(Process),
    Remote(Session),
}

impl Terminal {
    /// `size` is columns, then rows. A pty of no size gets a screen of 100 x 30.
    pub fn start(kind: Kind, size: (u16, u16), mut command: CommandBuilder) -> Self {
        if command.get_env("TERM").is_none() {
            command.env("TERM", kind.term());
        }
        let screen_size = if size == (0, 0) { (100, 30) } else { size };
        let emulator = Arc::new(Mutex::new(Emulator::new(kind, screen_size)));
        Self { peer: Peer::Local(Process::start(command, size, Arc::clone(&emulator))), emulator }
    }

    /// Logs in to a server, as `ssh -t` does. If it asks for a name, the client's user name is accepted.
    #[track_caller]
    pub fn connect(kind: Kind, size: (u16, u16), client: Client) -> Self {
        let emulator = Arc::new(Mutex::new(Emulator::new(kind, size)));
        let terminal = Self { peer: Peer::Remote(client.start(Arc::clone(&emulator))), emulator };
        if client.accepts_name {
            terminal.accept_name();
        }
        terminal
    }

    /// Waits for a server's first screen and, if that is "Your name", gets past it. Call it after starting a real `ssh`.
    #[track_caller]
    pub fn accept_name(&self) {
        const HEADING: &str = " Your name ";
        let has_ended = || matches!(&self.peer, Peer::Remote(session) if session.has_ended());
        // Not every terminal is told where a frame ends, so a pause in the output counts too.
        let mut last_output = (0, Instant::now());
        let has_drawn = eventually(|| {
            let screen = self.screen();
            if screen.received.len() != last_output.0 {
                last_output = (screen.received.len(), Instant::now());
            }
            let is_whole = screen.frames() > 0 || last_output.1.elapsed() > Duration::from_millis(300);
            (has_ended() || is_whole && !screen.text().trim().is_empty()).then_some(())
        });
        assert!(has_drawn.is_some(), "the server drew nothing");
        if self.text().contains(HEADING) {
            self.tap("\r");
            self.wait_until("the name to be accepted", |screen| !screen.text().contains(HEADING));
        }
    }

    pub fn screen(&self) -> MutexGuard<'_, Emulator> {
        self.emulator.lock().unwrap()
    }

    pub fn text(&self) -> String {
        self.screen().text()
    }

    /// Sends bytes as they stand: `"\r"` is Enter, `"\x03"` Ctrl-C and `"\x1b[C"` Right.
    pub fn send(&self, bytes: &str) {
        match &self.peer {
            Peer::Local(process) => process.send(bytes),
            Peer::Remote(session) => session.send(Input::Text(bytes.into())),
        }
    }

    fn reports_releases(&self) -> bool {
        self.screen().mode().contains(TermMode::REPORT_EVENT_TYPES)
    }

    /// Holds a key down. A kitty encodes it even before it is asked to, in place of the repeats that would follow.
    pub fn press(&self, key: char) {
        let is_kitty = self.screen().kind.has_releases();
        self.send(&if is_kitty { format!("\x1b[{}u", u32::from(key)) } else { key.to_string() });
    }

    /// Lets go of a key, which only some terminals report.
    pub fn release(&self, key: char) {
        if self.reports_releases() {
            self.send(&format!("\x1b[{};1:3u", u32::from(key)));
        }
    }

    /// Presses and lets go of each key in turn, in whichever encoding the program has asked for.
    pub fn tap(&self, keys: &str) {
        for key in keys.chars() {
            // No finger follows Esc as quickly as a test does, which would make Alt of it.
            if self.reports_releases() || key == '\x1b' {
                self.press(key);
                self.release(key);
            } else {
                self.send(&key.to_string());
            }
        }
    }

    pub fn resize(&self, size: (u16, u16)) {
        self.screen().resize(size);
        match &self.peer {
            Peer::Local(process) => process.resize(size),
            Peer::Remote(session) => session.send(Input::Resize(size)),
        }
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, condition: impl Fn(&Emulator) -> bool) {
        let met = eventually(|| condition(&self.screen()).then_some(()));
        assert!(met.is_some(), "waited for {what}, and saw:\n{}", self.text());
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(&format!("{text:?}"), |screen| screen.text().contains(text));
    }

    /// Waits until something is drawn on the alternate screen.
    #[track_caller]
    pub fn wait_for_picture(&self) {
        self.wait_until("a picture", |screen| {
            screen.mode().contains(TermMode::ALT_SCREEN) && !screen.text().trim().is_empty()
        });
    }

    /// Waits until the program has ended and all its output is on the screen.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let status = eventually(|| match &mut self.peer {
            Peer::Local(process) => process.try_wait(),
            Peer::Remote(session) => session.try_wait().map(ExitStatus::with_exit_code),
        });
        assert!(status.is_some(), "still running:\n{}", self.text());
        status.unwrap()
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        let mode = self.screen().mode();
        assert!(self.screen().is_restored(), "left in {mode:?}");
        if let Peer::Local(process) = &self.peer {
            process.assert_pty_restored();
        }
    }

    pub fn link(&self) -> &Link {
        let Peer::Remote(session) = &self.peer else { panic!("a local program has no link") };
        &session.connection.link
    }

    pub fn pid(&self) -> Pid {
        let Peer::Local(process) = &self.peer else { panic!("a remote session has no process") };
        process.pid()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    /// Closes the terminal under the program.
    pub fn hang_up(&mut self) {
        match &mut self.peer {
            Peer::Local(process) => process.hang_up(),
            Peer::Remote(session) => session.connection.link.cut(),
        }
    }
}
