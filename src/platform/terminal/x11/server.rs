//! Talks to the X server on a thread of its own, which may hang with it.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::MOST_KEYS;
use crate::platform::terminal::{Inbox, Message};

const POLL: Duration = Duration::from_millis(4);
/// How often the session hears that nothing has changed, which shows that the server is alive.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// Each key that is sent is reported to `inbox` until it is up. The connection is made for the first.
pub fn watch(display: String, inbox: Inbox) -> SyncSender<KeyCode> {
    let (questions, asked) = mpsc::sync_channel(MOST_KEYS);
    // After an error the questions go unanswered, which the session takes as it does a hang.
    thread::spawn(move || answer(&display, &asked, &inbox).ok());
    questions
}

fn answer(display: &str, asked: &Receiver<KeyCode>, inbox: &Inbox) -> anyhow::Result<()> {
    let mut watched = vec![asked.recv()?];
    let (connection, _) = RustConnection::connect(Some(display))?;
    let mut keys = keyboard_mapping(&connection)?;
    let mut next_report = Instant::now();
    loop {
        let bits = connection.query_keymap()?.reply()?.keys;
        while let Some(event) = connection.poll_for_event()? {
            if let Event::MappingNotify(_) = event {
                keys = keyboard_mapping(&connection)?;
            }
        }
        let is_pressed = |keycode: u8| bits[usize::from(keycode / 8)] & (1 << (keycode % 8)) != 0;
        let is_down = |code: KeyCode| keys.iter().any(|&(keycode, key)| key == lowercase(code) && is_pressed(keycode));
        let states = Vec::from_iter(watched.iter().map(|&code| (code, is_down(code))));
        watched.retain(|&code| is_down(code));
        if watched.len() < states.len() || Instant::now() >= next_report {
            inbox.send(Message::KeysDown(states, Instant::now()));
            next_report = Instant::now() + HEARTBEAT;
        }
        let new = if watched.is_empty() { Some(asked.recv()?) } else { asked.recv_timeout(POLL).ok() };
        for code in new.into_iter().chain(asked.try_iter()) {
            watched.retain(|&other| other != code);
            watched.push(code);
            next_report = Instant::now();
        }
    }
}

/// Everything that each of the server's keys can type, in any of its layouts.
fn keyboard_mapping(connection: &RustConnection) -> anyhow::Result<Vec<(u8, KeyCode)>> {
    let keycodes = connection.setup().min_keycode..=connection.setup().max_keycode;
    let mapping = connection.get_keyboard_mapping(*keycodes.start(), keycodes.len().try_into()?)?.reply()?;
    let rows = keycodes.zip(mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into()));
    let keys = rows.flat_map(|(keycode, row)| row.iter().filter_map(move |&it| Some((keycode, key_of(it.into())?))));
    Ok(keys.collect())
}

fn lowercase(code: KeyCode) -> KeyCode {
    code.as_char().and_then(|it| it.to_lowercase().next()).map_or(code, KeyCode::Char)
}

fn key_of(keysym: Keysym) -> Option<KeyCode> {
    Some(match keysym {
        Keysym::Left | Keysym::KP_Left => KeyCode::Left,
        Keysym::Right | Keysym::KP_Right => KeyCode::Right,
        Keysym::Up | Keysym::KP_Up => KeyCode::Up,
        Keysym::Down | Keysym::KP_Down => KeyCode::Down,
        Keysym::Home | Keysym::KP_Home => KeyCode::Home,
        Keysym::End | Keysym::KP_End => KeyCode::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => KeyCode::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => KeyCode::PageDown,
        Keysym::Insert | Keysym::KP_Insert => KeyCode::Insert,
        Keysym::Delete | Keysym::KP_Delete => KeyCode::Delete,
        Keysym::Return | Keysym::KP_Enter => KeyCode::Enter,
        Keysym::Escape => KeyCode::Esc,
        Keysym::Tab => KeyCode::Tab,
        Keysym::ISO_Left_Tab => KeyCode::BackTab,
        Keysym::BackSpace => KeyCode::Backspace,
        _ if keysym.is_function_key() => KeyCode::F((keysym.raw() - Keysym::F1.raw() + 1) as u8),
        _ => lowercase(KeyCode::Char(keysym.key_char()?)),
    })
}
