//! Drives an application on one terminal, local or remote.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::layout::Size;

use super::inbox::{Ending, Inbox, Message};
use super::pacer::{Pacer, STALL};
use super::reader::{Answer, Reader, Report};
use super::window::Window;
use super::{Application, Capabilities, Dialect, Link, SharedClock, modes};
use crate::platform::keyboard::Keycap;
use crate::support::Waker;

/// How long a terminal gets to answer.
const LOCAL_TIMEOUT: Duration = Duration::from_millis(600);
const REMOTE_TIMEOUT: Duration = Duration::from_secs(2);
/// How long to wait on leaving, for a terminal that has never answered.
const SILENT_TIMEOUT: Duration = Duration::from_millis(100);
/// Input is timestamped and waits for a tick in any case, so it need not break a sleep this short.
const SHORT_SLEEP: Duration = Duration::from_millis(17);
/// How soon a busy transport is looked at again while a frame waits for it.
const BUSY_POLL: Duration = Duration::from_millis(4);
/// A flood of events is drawn no faster than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(5);
/// How many messages are taken in one turn, so that a flood cannot keep the screen from updating.
const MESSAGES_PER_TURN: usize = 256;
/// How many events are kept from before the application starts.
const MAX_EARLY_EVENTS: usize = 256;
/// After so long on one turn's events, keys are coming faster than they can be dealt with.
const LONGEST_TURN: Duration = Duration::from_secs(1);
/// How many of them are then kept. They are the newest, so that a Ctrl-C after a flood is heard.
const EVENTS_KEPT_IN_FLOOD: usize = 16;

/// Carries bytes to the terminal.
pub trait Transport {
    /// Never blocks: the bytes wait their turn and go in one write.
    fn send(&mut self, bytes: Vec<u8>);

    /// Whether bytes are still waiting.
    fn is_busy(&self) -> bool;

    /// How many bytes have gone out so far, compressed and encrypted, if that is known.
    fn bytes_on_wire(&self) -> Option<usize> {
        None
    }

    fn report_mouse(&mut self, on: bool) {
        self.send(if on { modes::MOUSE_ON } else { modes::MOUSE_OFF }.into());
    }
}

/// Why [`Session::drive`] returned.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    Finished,
    Suspended,
    Ended(Ending),
}

pub struct Session<T> {
    pub transport: T,
    pub capabilities: Capabilities,
    /// Whether Ctrl-Z suspends.
    pub can_suspend: bool,
    /// How long the player may go without touching a key or the mouse.
    pub idle_limit: Option<Duration>,
    shared_clock: Option<SharedClock>,
    last_input: Duration,
    inbox: Inbox,
    messages: Receiver<Message>,
    start: Instant,
    reader: Reader,
    has_answered: bool,
    events: VecDeque<(Event, Option<Keycap>, Duration)>,
    /// The latest time that the application has been told.
    clock: Duration,
    size: Size,
    size_limit: Size,
    pacer: Option<Pacer>,
    link: Link,
    last_frame: Duration,
    mouse: bool,
    text_keys: bool,
    suspend: bool,
}

impl<T: Transport> Session<T> {
    pub fn new(
        transport: T,
        (inbox, messages): (Inbox, Receiver<Message>),
        capabilities: Capabilities,
        size: Size,
        size_limit: Size,
    ) -> Self {
        Self {
            transport,
            capabilities,
            can_suspend: false,
            idle_limit: None,
            shared_clock: None,
            last_input: Duration::ZERO,
            inbox,
            messages,
            start: Instant::now(),
            reader: Reader::default(),
            has_answered: false,
            events: VecDeque::new(),
            clock: Duration::ZERO,
            size,
            size_limit,
            pacer: None,
            link: Link::Clear,
            last_frame: Duration::ZERO,
            mouse: false,
            text_keys: false,
            suspend: false,
        }
    }

    /// Takes its time from a server's clock, so that the players in one room agree on what time it is.
    pub fn use_clock(&mut self, shared_clock: SharedClock) {
        (self.shared_clock, self.start) = (Some(shared_clock), shared_clock.start);
        self.clock = self.now();
        (self.last_input, self.last_frame) = (self.clock, self.clock);
    }

    /// Sets the terminal up and asks what it can do. False if it does not answer.
    pub fn open(&mut self) -> bool {
        let mut setup = modes::enter(self.capabilities.dialect());
        if self.capabilities.may_have_truecolor() {
            setup.extend(modes::ASK_TRUECOLOR);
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
        let has_kitty_keys = self.capabilities.key_releases;
        self.reader.escape_is_encoded = has_kitty_keys;
        if !has_kitty_keys && self.capabilities.dialect() == Dialect::Xterm {
            self.transport.send(modes::WIN32_KEYS.into());
        }
        answers.contains(&Answer::DeviceAttributes)
    }

    /// Restores the terminal, and discards input that was already on its way, such as the release of the key that quit.
    pub fn close(&mut self) {
        if self.inbox.ending() != Some(&Ending::HangUp) {
            self.release_mouse();
            self.text_keys = false;
            let timeout = if self.has_answered { self.answer_timeout() } else { SILENT_TIMEOUT };
            self.ask(modes::leave(self.capabilities.dialect()), timeout);
            self.events.clear();
        }
    }

    pub fn release_mouse(&mut self) {
        if std::mem::take(&mut self.mouse) {
            self.transport.report_mouse(false);
        }
    }

    fn answer_timeout(&self) -> Duration {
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

    /// Runs the application until it finishes or something else needs the terminal.
    pub fn drive(&mut self, application: &mut impl Application) -> Stop {
        let mut window = self.new_window(application);
        loop {
            if let Some(ending) = self.inbox.ending() {
                return Stop::Ended(ending.clone());
            }
            let now = self.now();
            if let Some(Report::Event(event)) = self.reader.expire(now) {
                self.events.push_back((event, None, now));
            }
            if self.deliver_events(application) {
                window = self.new_window(application);
            }
            self.count_wire();
            self.update_link(application, &window, now);
            self.clock = self.clock.max(now);
            application.advance(self.clock);
            if application.is_finished() {
                return Stop::Finished;
            }
            if std::mem::take(&mut self.suspend) {
                application.handle(Event::FocusLost, self.clock);
                self.set_link(application, Link::Stalled);
                return Stop::Suspended;
            }
            let idle = self.idle_limit.map(|limit| self.last_input + limit);
            if idle.is_some_and(|idle| idle <= now) {
                return Stop::Ended(Ending::Dismissed("idle for too long"));
            }
            let frame_due = self.draw(application, &mut window, now);
            self.update_link(application, &window, now);
            let stall = self.pacer.as_ref().and_then(Pacer::stalls_at);
            let stall = stall.filter(|&stall| stall > now);
            let tick = application.next_wake();
            let deadline = [tick, frame_due, stall, idle, self.reader.deadline()].into_iter().flatten().min();
            self.wait(deadline, tick.is_some_and(|tick| tick <= now + SHORT_SLEEP));
        }
    }

    pub fn waker(&self) -> Waker {
        self.inbox.waker()
    }

    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn new_window(&mut self, application: &mut impl Application) -> Window {
        let window = Window::new(self.size, self.size_limit, self.capabilities.dialect());
        let Size { width, height } = window.size();
        application.handle(Event::Resize(width, height), self.clock);
        window
    }

    /// Sleeps until `deadline`, and then takes the messages. One ends the sleep early, unless a tick is due soon.
    fn wait(&mut self, deadline: Option<Duration>, tick_is_soon: bool) {
        let mut next = match deadline.map(|deadline| deadline.saturating_sub(self.now())) {
            Some(time) if tick_is_soon => {
                thread::sleep(self.shared_clock.map_or(time, |clock| clock.round_up(time, Instant::now())));
                self.messages.try_recv().ok()
            }
            Some(time) => self.messages.recv_timeout(time).ok(),
            None => self.messages.recv().ok(),
        };
        for taken in 1.. {
            let Some(message) = next else { break };
            self.count_wire();
            let at = self.time_of(&message);
            for answer in self.receive(message) {
                match (&mut self.pacer, answer) {
                    (Some(pacer), Answer::Cursor(_)) => pacer.answered(at),
                    (Some(pacer), Answer::DeviceAttributes) if pacer.link(at) == Link::Stalled => {
                        pacer.forget();
                    }
                    _ => {}
                }
            }
            next = (taken < MESSAGES_PER_TURN).then(|| self.messages.try_recv().ok()).flatten();
        }
    }

    fn time_of(&self, message: &Message) -> Duration {
        match message {
            Message::Bytes(_, at) | Message::Event(_, at) => at.duration_since(self.start),
            _ => self.clock,
        }
    }

    /// Queues the events in a message and returns the answers in it.
    fn receive(&mut self, message: Message) -> Vec<Answer> {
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
                Report::Event(event) => {
                    if let Event::Resize(width, height) = event {
                        self.size = Size::new(width, height);
                    }
                    self.events.push_back((event, None, at));
                }
                Report::PlacedKey(key, cap) => self.events.push_back((Event::Key(key), Some(cap), at)),
                Report::Answer(answer) => answers.push(answer),
            }
        }
        self.has_answered |= !answers.is_empty();
        answers
    }

    /// Hands over the queued events, and says whether the window was resized.
    fn deliver_events(&mut self, application: &mut impl Application) -> bool {
        let mut resized = false;
        let deadline = self.now() + LONGEST_TURN;
        while self.inbox.ending().is_none()
            && let Some((event, cap, at)) = self.events.pop_front()
        {
            self.clock = self.clock.max(at);
            if matches!(event, Event::Key(_) | Event::Mouse(_)) {
                self.last_input = at;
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

    fn count_wire(&mut self) {
        if let (Some(pacer), Some(total)) = (&mut self.pacer, self.transport.bytes_on_wire()) {
            pacer.count_wire(total);
        }
    }

    fn update_link(&mut self, application: &mut impl Application, window: &Window, now: Duration) {
        let blocked = self.transport.is_busy() && now > self.last_frame + STALL;
        let link = match &self.pacer {
            _ if window.is_too_large() => Link::Stalled,
            Some(pacer) => pacer.link(now),
            None if blocked && !window.is_blank() => Link::Stalled,
            None => Link::Clear,
        };
        if link == Link::Stalled && self.link != link && self.pacer.is_some() {
            tracing::info!("the link has stalled");
            // If this is answered and the frames before it are not, their answers were lost.
            self.transport.send(modes::ASK_ATTRIBUTES.into());
        }
        self.set_link(application, link);
    }

    fn set_link(&mut self, application: &mut impl Application, link: Link) {
        if std::mem::replace(&mut self.link, link) != link {
            application.link_changed(link);
        }
    }

    fn update_modes(&mut self, application: &impl Application) {
        if self.mouse != application.wants_mouse() && self.capabilities.dialect() == Dialect::Xterm {
            self.mouse = !self.mouse;
            self.transport.report_mouse(self.mouse);
        }
        if self.reader.escape_is_encoded && self.text_keys != application.wants_text() {
            self.text_keys = !self.text_keys;
            let flags = if self.text_keys { modes::TEXT_KEYS } else { modes::GAME_KEYS };
            self.transport.send(flags.into());
        }
    }

    /// Sends a frame if one is needed and the link has room. Otherwise says when to try again.
    fn draw(&mut self, application: &mut impl Application, window: &mut Window, now: Duration) -> Option<Duration> {
        let whole = window.is_blank();
        if !whole && (window.is_too_large() || !application.needs_redraw()) {
            return None;
        }
        let mut due = self.pacer.as_ref().map_or(Some(now), |it| it.ready_at(now))?;
        if self.transport.is_busy() {
            due = now + BUSY_POLL.max(now - self.last_frame).min(STALL / 8);
        } else if !whole {
            due = due.max(self.last_frame + SHORTEST_FRAME);
        }
        if due > now {
            return Some(due.max(now + Duration::from_millis(1)));
        }
        self.update_modes(application);
        let mut bytes = window.draw(application);
        if application.take_bell() {
            bytes.extend(modes::BELL);
        }
        if !bytes.is_empty() {
            if let Some(pacer) = &mut self.pacer
                && pacer.sending(bytes.len(), whole, self.start.elapsed())
            {
                bytes.extend(modes::ASK_CURSOR);
            }
            self.transport.send(bytes);
        }
        self.last_frame = now;
        None
    }
}

fn is_ctrl_z(event: &Event) -> bool {
    matches!(event, Event::Key(key) if key.kind != KeyEventKind::Release
        && key.modifiers == KeyModifiers::CONTROL
        && key.code == KeyCode::Char('z'))
}

#[cfg(test)]
#[path = "session_tests.rs"]
mod tests;
