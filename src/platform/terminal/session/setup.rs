//! Setting a terminal up, and putting it back.

use std::time::Duration;

use ratatui::layout::Size;

use super::Session;
use super::key_protocol::{KeyProtocol, Protocol};
use crate::platform::terminal::pacer::Pacer;
use crate::platform::terminal::reader::Answer;
use crate::platform::terminal::{Dialect, Ending, Transport, graphics, modes};

/// How long a terminal gets to answer.
const LOCAL_TIMEOUT: Duration = Duration::from_millis(600);
const REMOTE_TIMEOUT: Duration = Duration::from_secs(2);
/// How long to wait on leaving, for a terminal that has never answered.
const SILENT_TIMEOUT: Duration = Duration::from_millis(100);
/// How many events are kept from before the application starts.
const MAX_EARLY_EVENTS: usize = 256;

impl<T: Transport> Session<T> {
    /// Sets the terminal up and asks what it can do. False if it does not answer.
    pub fn open(&mut self) -> bool {
        let mut setup = modes::enter(self.capabilities.dialect());
        if self.capabilities.may_have_truecolor() {
            setup.extend(modes::ASK_TRUECOLOR);
        }
        if self.capabilities.may_have_images() {
            setup.extend([graphics::ASK_SUPPORT, graphics::ASK_CELL_SIZE].concat());
        }
        let size_unknown = self.size.area() == 0;
        if size_unknown {
            setup.extend(modes::TO_FAR_CORNER);
        }
        setup.extend(modes::ASK_CURSOR);
        let asked = self.now();
        let answers = self.ask(setup, self.answer_timeout());
        self.pacer = None;
        for answer in &answers {
            self.capabilities.learn(answer);
            if let Answer::Cursor(corner) = answer {
                if size_unknown && self.size.area() == 0 && corner.x > 0 {
                    self.size = Size::new(corner.x.saturating_add(1), corner.y.saturating_add(1));
                }
                let round_trip = self.now() - asked;
                self.pacer = self.capabilities.remote.then(|| Pacer::new(round_trip));
            }
        }
        self.reader.escape_is_encoded = false;
        self.key_protocol = KeyProtocol::default();
        self.key_protocol.protocol = match self.capabilities.dialect() {
            Dialect::Xterm if answers.iter().any(Answer::promises_releases) => Protocol::Kitty,
            Dialect::Xterm => Protocol::Win32,
            Dialect::Linux | Dialect::Vt100 => Protocol::None,
        };
        answers.contains(&Answer::DeviceAttributes)
    }

    /// Restores the terminal, and discards input that was already on its way, such as the release of the key that quit.
    pub fn close(&mut self) {
        if self.inbox.ending() != Some(&Ending::HangUp) {
            self.release_mouse();
            let timeout = if self.has_answered { self.answer_timeout() } else { SILENT_TIMEOUT };
            let bytes = [self.images.free(), modes::leave(self.capabilities.dialect())].concat();
            self.ask(bytes, timeout);
            self.events.clear();
        }
    }

    pub fn release_mouse(&mut self) {
        if std::mem::take(&mut self.mouse) {
            self.transport.report_mouse(false);
        }
    }

    pub(super) fn answer_timeout(&self) -> Duration {
        if self.capabilities.remote { REMOTE_TIMEOUT } else { LOCAL_TIMEOUT }
    }

    /// Sends `bytes` and collects the answers, until the terminal has dealt with them all.
    fn ask(&mut self, mut bytes: Vec<u8>, timeout: Duration) -> Vec<Answer> {
        bytes.extend(modes::ASK_ATTRIBUTES);
        self.transport.send(bytes);
        let deadline = self.now() + timeout;
        let mut answers = Vec::new();
        while !answers.contains(&Answer::DeviceAttributes)
            && self.inbox.ending() != Some(&Ending::HangUp)
            && let Some(wait) = deadline.checked_sub(self.now())
            && let Ok(message) = self.messages.recv_timeout(wait)
        {
            answers.extend(self.receive(message));
            self.events.truncate(MAX_EARLY_EVENTS);
        }
        answers
    }
}
