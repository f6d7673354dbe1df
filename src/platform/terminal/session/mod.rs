//! Drives an application on one terminal, local or remote.

mod console_repeats;
mod images;
mod input;
mod key_protocol;
mod output;
mod setup;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui::layout::Size;

use self::console_repeats::ConsoleRepeats;
use self::images::Images;
use self::key_protocol::KeyProtocol;
use super::inbox::{Ending, Inbox, Message};
use super::pacer::Pacer;
use super::reader::{Answer, Reader};
use super::window::Window;
use super::x11::X11Keys;
use super::{Application, Capabilities, Link, SharedClock, Transport};
use crate::platform::keyboard::Keycap;
use crate::support::Waker;

/// Input is timestamped and waits for a tick in any case, so it need not break a sleep this short.
const SHORT_SLEEP: Duration = Duration::from_millis(17);
/// How many messages are taken in one turn, so that a flood cannot keep the screen from updating.
const MESSAGES_PER_TURN: usize = 256;

/// Why [`Session::drive`] returned.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    Finished,
    Suspended,
    /// The process was stopped without warning, and a shell may have had the terminal since.
    #[cfg(unix)]
    Continued,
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
    /// When the transport was last seen with nothing left to write.
    last_drained: Duration,
    images: Images,
    mouse: bool,
    key_protocol: KeyProtocol,
    console_repeats: ConsoleRepeats,
    /// Whether the terminal sends a release before each repeat, as Konsole does.
    releases_before_repeats: bool,
    /// Whether the places that it gives for keys are wrong. Konsole says that O is where a US keyboard has D.
    misplaces_keys: bool,
    x11_keys: Option<X11Keys>,
    /// Why the application must pause and `drive` return.
    interruption: Option<Stop>,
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
            last_drained: Duration::ZERO,
            images: Images::default(),
            mouse: false,
            key_protocol: KeyProtocol::default(),
            console_repeats: ConsoleRepeats::default(),
            releases_before_repeats: false,
            misplaces_keys: false,
            x11_keys: None,
            interruption: None,
        }
    }

    /// Takes its time from a server's clock, so that the players in one room agree on what time it is.
    pub fn use_clock(&mut self, shared_clock: SharedClock) {
        (self.shared_clock, self.start) = (Some(shared_clock), shared_clock.start);
        self.clock = self.now();
        (self.last_input, self.last_frame) = (self.clock, self.clock);
    }

    /// Runs the application until it finishes or something else needs the terminal.
    pub fn drive(&mut self, application: &mut impl Application) -> Stop {
        let mut window = self.new_window(application);
        loop {
            if let Some(ending) = self.inbox.ending() {
                return Stop::Ended(ending.clone());
            }
            let now = self.now();
            if !self.transport.is_busy() {
                self.last_drained = now;
            }
            self.expire_input(now);
            if self.deliver_events(application) {
                window = self.new_window(application);
                self.ask_cell_size(now);
            }
            self.report_x11(application);
            self.count_wire();
            self.update_link(application, &window, now);
            self.clock = self.clock.max(now);
            if application.is_waiting() {
                self.last_input = self.last_input.max(now);
            }
            application.advance(self.clock);
            if application.is_finished() {
                return Stop::Finished;
            }
            if let Some(stop) = self.interruption.take() {
                application.handle(Event::FocusLost, self.clock);
                self.set_link(application, Link::Stalled);
                return stop;
            }
            let idle = self.idle_limit.map(|limit| self.last_input + limit);
            if idle.is_some_and(|idle| idle <= now) {
                return Stop::Ended(Ending::Dismissed("idle for too long"));
            }
            self.update_key_reports(application);
            let frame_due = self.draw(application, &mut window, now);
            self.update_link(application, &window, now);
            let stall = self.pacer.as_ref().and_then(Pacer::stalls_at);
            let stall = stall.filter(|&stall| stall > now);
            let tick = application.next_wake();
            let deadline = [tick, frame_due, stall, idle, self.input_deadline()].into_iter().flatten().min();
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
        if let Some(cell) = self.capabilities.images.cell {
            application.set_cell_size(cell);
        }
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
}
