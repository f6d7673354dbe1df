//! Turns the bytes that a terminal sends into events and answers.
//!
//! crossterm's parser is private, reads only this process's terminal and keeps answers to itself,
//! so remote players need this one. Whatever it is fed, its memory is bounded.

mod sequences;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::layout::Position;

use sequences::{key, plain_key};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const MAX_SEQUENCE: usize = 128;
/// The rest of a longer paste is dropped.
const MAX_PASTE: usize = 64 * 1024;

/// How long after an ESC the rest of a sequence may come before it counts as the Esc key.
pub const ESCAPE_WAIT: Duration = Duration::from_millis(60);
/// How long a string or paste may stay open. Alt-] looks like the start of one.
const STRING_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Event(Event),
    Answer(Answer),
}

/// What a terminal says when it is asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    KeyFlags(u32),
    DeviceAttributes,
    Cursor(Position),
    /// The parameters of the current text style.
    Style(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    Character,
    Escape,
    /// After `ESC O`.
    SingleShift,
    /// After `ESC [`.
    Control,
    /// After `ESC P`, `ESC ]` and their like.
    String,
    /// At an ESC inside a string.
    StringEnd,
    /// With how many bytes of [`PASTE_END`] have come.
    Paste(usize),
}

#[derive(Default)]
pub struct Reader {
    state: State,
    pending: Vec<u8>,
    waiting_since: Duration,
    /// Set when the terminal sends the Esc key as a sequence, so a lone ESC is never a key.
    pub escape_is_encoded: bool,
}

impl Reader {
    pub fn feed(&mut self, bytes: &[u8], at: Duration) -> Vec<Report> {
        let mut reports = Vec::from_iter(self.expire(at));
        for &byte in bytes {
            if self.state != State::String {
                self.waiting_since = at;
            }
            self.take(byte, &mut reports);
        }
        reports
    }

    /// When to give up on the rest of a sequence.
    pub fn deadline(&self) -> Option<Duration> {
        let wait = match self.state {
            State::Escape if !self.escape_is_encoded => ESCAPE_WAIT,
            State::Escape | State::SingleShift => STRING_WAIT,
            State::String | State::StringEnd | State::Paste(_) => STRING_WAIT,
            State::Ground | State::Character | State::Control => return None,
        };
        Some(self.waiting_since + wait)
    }

    /// Makes what it can of an unfinished sequence whose deadline has passed.
    pub fn expire(&mut self, now: Duration) -> Option<Report> {
        self.deadline().filter(|&deadline| deadline <= now)?;
        match std::mem::take(&mut self.state) {
            State::Escape => Some(key(KeyCode::Esc, KeyModifiers::NONE)),
            State::Paste(_) => Some(self.finish_paste()),
            _ => None,
        }
    }

    fn take(&mut self, byte: u8, reports: &mut Vec<Report>) {
        match (std::mem::take(&mut self.state), byte) {
            (State::Paste(matched), _) => reports.extend(self.paste(matched, byte)),
            (State::String, ESC) => self.state = State::StringEnd,
            (State::String, 0x07) | (State::StringEnd, b'\\') => {
                reports.extend(sequences::string(&self.pending));
            }
            (State::String, b' '..) => self.keep(State::String, byte),
            (State::Character, 0x80..0xc0) => {
                self.pending.push(byte);
                match str::from_utf8(&self.pending) {
                    Ok(text) => reports.extend(text.chars().map(|it| plain_key(it, false))),
                    Err(error) if error.error_len().is_none() => self.state = State::Character,
                    Err(_) => {}
                }
            }
            (State::Escape, ESC) => {
                reports.push(key(KeyCode::Esc, KeyModifiers::NONE));
                self.state = State::Escape;
            }
            (_, ESC) => self.state = State::Escape,
            (State::Escape | State::StringEnd, ..0x80) => {
                self.pending.clear();
                match byte {
                    b'[' => self.state = State::Control,
                    b'O' => self.state = State::SingleShift,
                    b'P' | b']' | b'_' => self.keep(State::String, byte),
                    _ => reports.push(plain_key(byte.into(), true)),
                }
            }
            (State::SingleShift, b'@'..=b'~') => reports.extend(sequences::single_shift(byte)),
            // The Linux console starts its function keys with two brackets.
            (State::Control, b'[') if self.pending.is_empty() => self.keep(State::Control, byte),
            (State::Control, b' '..=b'?') => self.keep(State::Control, byte),
            (State::Control, b'@'..=b'~') if self.pending.len() < MAX_SEQUENCE => {
                self.pending.push(byte);
                if self.pending == PASTE_START {
                    self.pending.clear();
                    self.state = State::Paste(0);
                } else {
                    reports.extend(sequences::control(&self.pending));
                }
            }
            (State::Control, b'@'..=b'~') => {}
            // Anything else breaks off a sequence, so Ctrl-C always gets through.
            (_, ..0x80) => reports.push(plain_key(byte.into(), false)),
            (_, 0xc0..) => {
                self.pending.clear();
                self.keep(State::Character, byte);
            }
            (_, 0x80..0xc0) => {}
        }
    }

    fn keep(&mut self, state: State, byte: u8) {
        self.state = state;
        if self.pending.len() < MAX_SEQUENCE {
            self.pending.push(byte);
        }
    }

    fn paste(&mut self, mut matched: usize, byte: u8) -> Option<Report> {
        if byte != PASTE_END[matched] {
            self.pending.extend(&PASTE_END[..matched]);
            matched = 0;
        }
        if byte == PASTE_END[matched] {
            matched += 1;
        } else {
            self.pending.push(byte);
        }
        self.pending.truncate(MAX_PASTE);
        if matched == PASTE_END.len() {
            return Some(self.finish_paste());
        }
        self.state = State::Paste(matched);
        None
    }

    fn finish_paste(&mut self) -> Report {
        let bytes = std::mem::take(&mut self.pending);
        Report::Event(Event::Paste(String::from_utf8_lossy(&bytes).into_owned()))
    }
}
