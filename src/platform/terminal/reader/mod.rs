//! Turns the bytes that a terminal sends into events and answers.
//!
//! crossterm's parser is private, reads only this process's terminal, keeps answers to itself and
//! drops a key's place. So local and remote players share this one. Whatever it is fed, its memory is bounded.

mod sequences;
#[cfg(test)]
mod tests;
mod win32;

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Position;

use super::CellSize;
use crate::platform::keyboard::Keycap;
use sequences::{key, plain_key};
use win32::{Record, Win32Keys};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const MAX_SEQUENCE: usize = 128;
/// The rest of a longer paste is dropped.
const MAX_PASTE: usize = 64 * 1024;

/// How long after an ESC the rest of a sequence may come before it counts as the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(60);
/// How long a string or paste may stay open. Alt-] looks like the start of one.
const STRING_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Event(Event),
    PlacedKey(KeyEvent, Keycap),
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
    /// Its name and version.
    Identity(String),
    /// It has kitty's graphics protocol.
    ShowsImages,
    CellSize(CellSize),
}

impl Answer {
    /// zellij answers about key flags too, but without this one.
    pub fn promises_releases(&self) -> bool {
        const REPORTS_RELEASES: u32 = 2;
        matches!(self, Self::KeyFlags(flags) if flags & REPORTS_RELEASES != 0)
    }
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
    /// After `ESC [ M`, the mouse report of terminals that lack the one we ask for.
    OldMouse,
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
    win32: Win32Keys,
    /// Reads the text that win32-input-mode wraps up as keys, such as answers and mouse reports.
    unwrapped: Option<Box<Reader>>,
    is_unwrapping: bool,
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
            self.take(byte, at, &mut reports);
        }
        reports
    }

    /// When to give up on the rest of a sequence.
    pub fn deadline(&self) -> Option<Duration> {
        let wait = match self.state {
            State::Escape if !self.escape_is_encoded => ESCAPE_WAIT,
            State::Escape | State::SingleShift | State::OldMouse => STRING_WAIT,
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

    fn take(&mut self, byte: u8, at: Duration, reports: &mut Vec<Report>) {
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
            (State::OldMouse, b' '..) => {
                self.pending.push(byte);
                match self.pending[..] {
                    [buttons, column, row] => reports.extend(sequences::old_mouse(buttons, column, row)),
                    _ => self.state = State::OldMouse,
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
            (State::Control, b'M') if self.pending.is_empty() => self.state = State::OldMouse,
            (State::Control, b'_') if self.pending.len() < MAX_SEQUENCE => self.take_win32(at, reports),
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

    fn take_win32(&mut self, at: Duration, reports: &mut Vec<Report>) {
        match self.win32.read(&self.pending, at) {
            Some(Record::Key(report)) => reports.push(report),
            Some(Record::Text(character)) if !self.is_unwrapping => {
                let reader =
                    self.unwrapped.get_or_insert_with(|| Box::new(Self { is_unwrapping: true, ..Self::default() }));
                reports.extend(reader.feed(character.to_string().as_bytes(), at));
            }
            _ => {}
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
