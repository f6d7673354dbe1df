//! Asks for releases only while they are needed.
//!
//! With them every key is an escape code, Enter included, so a link that dropped then leaves a shell that cannot be typed in.

use std::time::Duration;

use crossterm::event::{Event, KeyEvent, KeyEventKind};

use super::Session;
use crate::platform::keyboard::Keycap;
use crate::platform::terminal::{Application, KeyReports, Transport, modes};

/// More keys than are typed in a round trip.
const MOST_UNCONFIRMED: usize = 32;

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
    /// The keys that have come since releases were asked for, until the terminal shows that it has heard.
    unconfirmed: Option<Vec<KeyEvent>>,
}

impl KeyProtocol {
    pub fn adopt_kitty(&mut self) {
        if self.protocol != Protocol::Kitty {
            *self = Self { protocol: Protocol::Kitty, ..Self::default() };
        }
    }

    pub fn note(&mut self, key: KeyEvent, cap: Option<Keycap>) {
        if let Some(keys) = &mut self.unconfirmed {
            keys.retain(|earlier| earlier.code != key.code);
            // A key that comes with its place is already in the new encoding.
            if key.is_press() && cap.is_none() && keys.len() < MOST_UNCONFIRMED {
                keys.push(key);
            }
        }
    }
}

impl<T: Transport> Session<T> {
    /// Asks the terminal for what the application now wants of its keys.
    pub(super) fn update_key_reports(&mut self, application: &mut impl Application) {
        let (keys, wanted) = (&mut self.key_protocol, application.key_reports());
        let request = keys.protocol.request(wanted);
        if request == keys.protocol.request(keys.asked) {
            return;
        }
        keys.asked = wanted;
        self.reader.escape_is_encoded = keys.protocol == Protocol::Kitty && wanted != KeyReports::Plain;
        let needs_answer = wanted == KeyReports::Releases && self.capabilities.key_releases;
        keys.unconfirmed = needs_answer.then(Vec::new);
        self.transport.send([request, if needs_answer { modes::ASK_ATTRIBUTES } else { b"" }].concat());
        if needs_answer {
            // Whatever was down has been let go unheard, or will show itself by repeating.
            application.handle(Event::FocusLost, self.clock);
        }
    }

    /// Lets go of the keys that were typed before the terminal heard the request, since no release may follow them.
    pub(super) fn confirm_releases(&mut self, at: Duration) {
        for key in self.key_protocol.unconfirmed.take().into_iter().flatten() {
            self.events.push_back((Event::Key(KeyEvent { kind: KeyEventKind::Release, ..key }), None, at));
        }
    }
}
