//! From messages to the application's events.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::Size;

use super::console_repeats::ConsoleRepeats;
use super::{Session, Stop};
use crate::platform::keyboard::Keycap;
use crate::platform::terminal::reader::{Answer, Report};
use crate::platform::terminal::x11::X11Keys;
use crate::platform::terminal::{Application, Message, Transport};

/// After so long on one turn's events, keys are coming faster than they can be dealt with.
const LONGEST_TURN: Duration = Duration::from_secs(1);
/// How many of them are then kept. They are the newest, so that a Ctrl-C after a flood is heard.
const EVENTS_KEPT_IN_FLOOD: usize = 16;
/// How long a release waits for the repeat that would undo it. OpenSSH sends keys on a beat of 20 ms.
const LOCAL_REPEAT_WAIT: Duration = Duration::from_millis(12);
const REMOTE_REPEAT_WAIT: Duration = Duration::from_millis(30);

impl<T: Transport> Session<T> {
    pub(super) fn time_of(&self, message: &Message) -> Duration {
        match message {
            Message::Bytes(_, at) | Message::Event(_, at) | Message::KeysDown(_, at) => at.duration_since(self.start),
            _ => self.clock,
        }
    }

    /// Queues the events in a message and returns the answers in it.
    pub(super) fn receive(&mut self, message: Message) -> Vec<Answer> {
        let at = self.time_of(&message);
        let reports = match message {
            Message::Bytes(bytes, _) => self.reader.feed(&bytes, at),
            // Behind an SSH server the Windows console makes up a release straight after each press.
            Message::Event(Event::Key(key), _) if !self.capabilities.key_releases => {
                Vec::from_iter(key.is_press().then_some(Report::Event(Event::Key(key))))
            }
            Message::Event(Event::Key(key), _) => vec![Report::Event(Event::Key(self.console_repeats.mark(key)))],
            Message::Event(event, _) => vec![Report::Event(event)],
            Message::KeysDown(states, _) => {
                let keys = self.x11_keys.iter_mut().flat_map(|x11_keys| x11_keys.answered(&states, at));
                self.events.extend(keys.map(|key| (Event::Key(key), None, at)));
                Vec::new()
            }
            Message::Wake => Vec::new(),
            #[cfg(unix)]
            Message::Suspend => {
                self.interruption = Some(Stop::Suspended);
                Vec::new()
            }
            #[cfg(unix)]
            Message::Continued => {
                self.interruption = Some(Stop::Continued);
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
                    } else if event == Event::FocusLost {
                        self.console_repeats = ConsoleRepeats::default();
                    }
                    self.events.push_back((event, None, at));
                }
                Report::PlacedKey(key, cap) => self.queue_key(key, (!self.misplaces_keys).then_some(cap), at),
                Report::Answer(answer) => {
                    if answer == Answer::DeviceAttributes {
                        self.key_protocol.confirm(at);
                    } else if answer.promises_releases() {
                        // It may have been too slow for the start.
                        self.key_protocol.adopt_kitty();
                    } else if let Answer::CellSize(cell) = answer {
                        self.hear_cell_size(cell, at);
                    }
                    if matches!(&answer, Answer::Identity(name) if name.starts_with("Konsole")) {
                        (self.releases_before_repeats, self.misplaces_keys) = (true, true);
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
        if let Some(x11_keys) = self.x11_keys.as_mut().filter(|_| !self.capabilities.key_releases) {
            return self.events.extend(x11_keys.arrived(key, at).into_iter().map(|key| (Event::Key(key), cap, at)));
        }
        let is_its_release = |event: &Event| event.as_key_release_event().is_some_and(|it| it.code == key.code);
        if key.is_repeat() && self.events.pop_back_if(|(event, ..)| is_its_release(event)).is_some() {
            self.releases_before_repeats = true;
        }
        self.events.push_back((Event::Key(key), cap, at));
    }

    /// Until when the only event in the queue is kept back, if it is a release that may be the start of a repeat.
    fn release_deadline(&self) -> Option<Duration> {
        let (event, _, at) = self.events.back().filter(|_| self.releases_before_repeats && self.events.len() == 1)?;
        let wait = if self.capabilities.remote { REMOTE_REPEAT_WAIT } else { LOCAL_REPEAT_WAIT };
        event.is_key_release().then_some(*at + wait)
    }

    /// When some input will have been waited for long enough.
    pub(super) fn input_deadline(&self) -> Option<Duration> {
        let x11 = self.x11_keys.as_ref().and_then(X11Keys::deadline);
        [self.reader.deadline(), self.key_protocol.deadline(), self.release_deadline(), x11].into_iter().flatten().min()
    }

    pub(super) fn expire_input(&mut self, now: Duration) {
        match self.reader.expire(now) {
            Some(Report::Event(Event::Key(key))) => self.queue_key(key, None, now),
            Some(Report::Event(event)) => self.events.push_back((event, None, now)),
            _ => {}
        }
        let unanswered = self.x11_keys.iter_mut().flat_map(|x11_keys| x11_keys.expire(now));
        self.events.extend(self.key_protocol.expire(now).chain(unanswered).map(|key| (Event::Key(key), None, now)));
    }

    /// Lets the X server stand in for a terminal that reports no releases.
    pub(in crate::platform::terminal) fn use_x11(&mut self, x11_keys: X11Keys) {
        self.capabilities.x11_releases = x11_keys.state();
        self.x11_keys = Some(x11_keys);
    }

    pub(super) fn report_x11(&mut self, application: &mut impl Application) {
        if let Some(state) = self.x11_keys.as_ref().map(X11Keys::state)
            && !self.capabilities.key_releases
            && std::mem::replace(&mut self.capabilities.x11_releases, state) != state
        {
            application.x11_releases_changed(state);
        }
    }

    /// Hands over the queued events, and says whether the window was resized.
    pub(super) fn deliver_events(&mut self, application: &mut impl Application) -> bool {
        let mut resized = false;
        let now = self.now();
        let deadline = now + LONGEST_TURN;
        while self.inbox.ending().is_none()
            && self.release_deadline().is_none_or(|deadline| deadline <= now)
            && let Some((event, cap, at)) = self.events.pop_front()
        {
            self.clock = self.clock.max(at);
            if matches!(event, Event::Key(_) | Event::Mouse(_)) {
                self.last_input = at;
            }
            let key = event.as_key_event();
            match event {
                Event::Resize(..) => resized = true,
                _ if is_ctrl_z(&event) && !application.wants_ctrl_z() => {
                    if self.can_suspend {
                        self.interruption = Some(Stop::Suspended);
                    }
                }
                _ if application.is_finished() => {}
                Event::Key(key) if let Some(cap) = cap => application.handle_placed_key(key, cap, self.clock),
                _ => application.handle(event, self.clock),
            }
            if let Some(key) = key {
                // This key, or one that was kept back before it, may have started a game.
                self.update_key_reports(application);
                if self.capabilities.key_releases {
                    self.key_protocol.note(key, cap, at);
                }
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
