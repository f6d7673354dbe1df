//! Asks for releases only while they are needed.
//!
//! With them every key is an escape code, Enter included, so a link that dropped then leaves a shell that cannot be typed in.

use std::time::Duration;

use crossterm::event::{KeyEvent, KeyEventKind};

use super::Session;
use crate::platform::keyboard::Keycap;
use crate::platform::terminal::{Application, KeyReports, Transport, modes};

/// A key that is really held has repeated by then, on any keyboard with its usual settings.
const FIRST_REPEAT: Duration = Duration::from_millis(750);
/// More keys than are typed in a round trip.
const MOST_DOUBTFUL: usize = 32;

/// How a terminal is asked for releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    None,
    Kitty,
    /// It cannot be asked about, so it is tried wherever kitty's is missing.
    Win32,
}

impl Protocol {
    fn request(self, reports: KeyReports) -> &'static [u8] {
        match (self, reports) {
            (Self::None, _) => b"",
            (Self::Kitty, KeyReports::Plain) => modes::PLAIN_KEYS,
            (Self::Kitty, KeyReports::Text) => modes::TEXT_KEYS,
            (Self::Kitty, KeyReports::Releases) => modes::GAME_KEYS,
            (Self::Win32, KeyReports::Plain | KeyReports::Text) => modes::WIN32_KEYS_OFF,
            (Self::Win32, KeyReports::Releases) => modes::WIN32_KEYS_ON,
        }
    }
}

#[derive(Default)]
pub struct KeyProtocol {
    pub protocol: Protocol,
    asked: KeyReports,
    /// When the terminal showed that it had heard the request for releases.
    heard: Option<Duration>,
    /// Keys that were pressed before that, with when to give up on them. They may have been let go before it too.
    doubtful: Vec<(KeyEvent, Duration)>,
}

impl KeyProtocol {
    pub fn adopt_kitty(&mut self) {
        if self.protocol != Protocol::Kitty {
            *self = Self { protocol: Protocol::Kitty, ..Self::default() };
        }
    }

    pub fn confirm(&mut self, at: Duration) {
        self.heard.get_or_insert(at);
    }

    /// Takes each key of a terminal that has releases.
    pub fn note(&mut self, key: KeyEvent, cap: Option<Keycap>, at: Duration) {
        self.doubtful.retain(|(earlier, _)| earlier.code != key.code);
        // A key that comes with its place is already in the new encoding.
        let is_early = self.asked == KeyReports::Releases && cap.is_none() && self.heard.is_none_or(|heard| at < heard);
        if is_early && key.is_press() && self.doubtful.len() < MOST_DOUBTFUL {
            self.doubtful.push((key, at + FIRST_REPEAT));
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.doubtful.first().map(|&(_, deadline)| deadline)
    }

    /// The releases of the doubtful keys that have shown no sign of being held.
    pub fn expire(&mut self, now: Duration) -> impl Iterator<Item = KeyEvent> {
        let expired = self.doubtful.extract_if(.., move |(_, deadline)| *deadline <= now);
        expired.map(|(key, _)| KeyEvent { kind: KeyEventKind::Release, ..key })
    }
}

impl<T: Transport> Session<T> {
    /// Asks the terminal for what the application now wants of its keys.
    pub(super) fn update_key_reports(&mut self, application: &impl Application) {
        let (keys, wanted) = (&mut self.key_protocol, application.key_reports());
        let request = keys.protocol.request(wanted);
        if request == keys.protocol.request(keys.asked) {
            return;
        }
        keys.asked = wanted;
        self.reader.escape_is_encoded = keys.protocol == Protocol::Kitty && wanted != KeyReports::Plain;
        let needs_answer = wanted == KeyReports::Releases && self.capabilities.key_releases;
        keys.heard = None;
        keys.doubtful.clear();
        self.transport.send([request, if needs_answer { modes::ASK_ATTRIBUTES } else { b"" }].concat());
    }
}
