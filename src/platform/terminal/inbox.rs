//! How other threads reach a session.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use crossterm::event::{Event, KeyCode};

use crate::support::Waker;

const CAPACITY: usize = 512;

pub enum Message {
    Bytes(Vec<u8>, Instant),
    Event(Event, Instant),
    /// Whether each key that the X server was asked about is down.
    KeysDown(Vec<(KeyCode, bool)>, Instant),
    Wake,
    /// The process has been asked to stop for a while.
    #[cfg(unix)]
    Suspend,
    /// It goes on after a stop that it was not warned of.
    #[cfg(unix)]
    Continued,
}

/// Why a session ends before its application has finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The terminal is gone, so nothing can be restored.
    HangUp,
    #[cfg(unix)]
    Signal(i32),
    /// The server ends it, with a reason for the player.
    Dismissed(&'static str),
}

/// The sending side.
#[derive(Clone)]
pub struct Inbox {
    messages: SyncSender<Message>,
    /// Kept apart from the messages, so that a full queue cannot lose it.
    ending: Arc<OnceLock<Ending>>,
}

impl Inbox {
    pub fn new() -> (Self, Receiver<Message>) {
        let (messages, receiver) = mpsc::sync_channel(CAPACITY);
        let ending = Arc::default();
        (Self { messages, ending }, receiver)
    }

    /// Waits for room.
    pub fn send(&self, message: Message) {
        self.messages.send(message).ok();
    }

    /// Drops the message if there is no room for it.
    pub fn offer(&self, message: Message) {
        self.messages.try_send(message).ok();
    }

    /// The first reason given is the one that counts.
    pub fn end(&self, ending: Ending) {
        self.ending.get_or_init(|| ending);
        self.offer(Message::Wake);
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.get()
    }

    pub fn waker(&self) -> Waker {
        let inbox = self.clone();
        Waker::new(move || inbox.offer(Message::Wake))
    }
}
