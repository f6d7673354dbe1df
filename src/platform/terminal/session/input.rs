//! From messages to the application's events.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::Size;

use super::Session;
use crate::platform::keyboard::Keycap;
use crate::platform::terminal::reader::{Answer, Report};
use crate::platform::terminal::{Application, Message, Transport};

/// After so long on one turn's events, keys are coming faster than they can be dealt with.
const LONGEST_TURN: Duration = Duration::from_secs(1);
/// How many of them are then kept. They are the newest, so that a Ctrl-C after a flood is heard.
const EVENTS_KEPT_IN_FLOOD: usize = 16;

impl<T: Transport> Session<T> {
    pub(super) fn time_of(&self, message: &Message) -> Duration {
        match message {
            Message::Bytes(_, at) | Message::Event(_, at) => at.duration_since(self.start),
            _ => self.clock,
        }
    }

    /// Queues the events in a message and returns the answers in it.
    pub(super) fn receive(&mut self, message: Message) -> Vec<Answer> {
        let at = self.time_of(&message);
        let reports = match message {
            Message::Bytes(bytes, _) => self.reader.feed(&bytes, at),
            Message::Event(event, _) => vec![Report::Event(event)],
            Message::Wake => Vec::new(),
            #[cfg(unix)]
            Message::Suspend => {
                self.suspend = true;
                Vec::new()
            }
        };
        let mut answers = Vec::new();
        for report in reports {
            match report {
                Report::Event(Event::Key(key)) => self.queue_key(key, None, at),
                Report::Event(event) => {
                    if let Event::Resize(width, height) = event {
                        self.size = Size::new(width, height);
                    }
                    self.events.push_back((event, None, at));
                }
                Report::PlacedKey(key, cap) => self.queue_key(key, Some(cap), at),
                Report::Answer(answer) => {
                    if answer == Answer::DeviceAttributes {
                        self.key_protocol.confirm(at);
                    } else if answer.promises_releases() {
                        // It may have been too slow for the start.
                        self.key_protocol.adopt_kitty();
                    }
                    answers.push(answer);
                }
            }
        }
        self.has_answered |= !answers.is_empty();
        answers
    }

    fn queue_key(&mut self, key: KeyEvent, cap: Option<Keycap>, at: Duration) {
        self.capabilities.key_releases |= key.is_release();
        self.events.push_back((Event::Key(key), cap, at));
    }

    /// Hands over the queued events, and says whether the window was resized.
    pub(super) fn deliver_events(&mut self, application: &mut impl Application) -> bool {
        let mut resized = false;
        let deadline = self.now() + LONGEST_TURN;
        while self.inbox.ending().is_none()
            && let Some((event, cap, at)) = self.events.pop_front()
        {
            self.clock = self.clock.max(at);
            if matches!(event, Event::Key(_) | Event::Mouse(_)) {
                self.last_input = at;
            }
            if let Event::Key(key) = event {
                // The key before this one may have started a game.
                self.update_key_reports(application);
                if self.capabilities.key_releases {
                    self.key_protocol.note(key, cap, at);
                }
            }
            match event {
                Event::Resize(..) => resized = true,
                _ if is_ctrl_z(&event) && !application.wants_ctrl_z() => {
                    self.suspend |= self.can_suspend;
                }
                _ if application.is_finished() => {}
                Event::Key(key) if let Some(cap) = cap => application.handle_placed_key(key, cap, self.clock),
                _ => application.handle(event, self.clock),
            }
            if self.events.len() > EVENTS_KEPT_IN_FLOOD && self.now() > deadline {
                let dropped = self.events.drain(..self.events.len() - EVENTS_KEPT_IN_FLOOD);
                resized |= dropped.into_iter().any(|(event, ..)| event.is_resize());
                // A release may have been among them.
                application.handle(Event::FocusLost, self.clock);
            }
        }
        resized
    }
}

fn is_ctrl_z(event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.kind != KeyEventKind::Release
        && key.modifiers == KeyModifiers::CONTROL
        && key.code == KeyCode::Char('z'))
}
