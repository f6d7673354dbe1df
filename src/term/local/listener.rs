//! Reads the terminal through crossterm, on a thread of its own.

use std::io;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent};

use crate::term::reader::{ESCAPE_WAIT, Reader, Report};
use crate::term::{Ending, Inbox, Message};

/// crossterm's wait cannot be broken off, so it is kept short.
const POLL: Duration = Duration::from_millis(50);

/// A reading thread. Dropping this stops it.
pub struct Listener {
    stop: Option<Box<dyn Send>>,
    stopped: mpsc::Receiver<()>,
}

impl Listener {
    /// Runs `listen`, which returns once `stop` is dropped. If it fails, the terminal is gone.
    pub fn spawn(
        inbox: &Inbox,
        stop: impl Send + 'static,
        listen: impl FnOnce(&Inbox) -> io::Result<()> + Send + 'static,
    ) -> Self {
        let (done, stopped) = mpsc::channel();
        let inbox = inbox.clone();
        thread::spawn(move || {
            if listen(&inbox).is_err() {
                inbox.end(Ending::HangUp);
            }
            drop(done);
        });
        let stop = Some(Box::new(stop) as _);
        Self { stop, stopped }
    }

    pub fn crossterm(inbox: &Inbox) -> Self {
        let (stop, running) = mpsc::channel::<()>();
        Self::spawn(inbox, stop, move |inbox| {
            while running.try_recv() == Err(TryRecvError::Empty) {
                if event::poll(POLL)? {
                    for event in read_whole()? {
                        inbox.send(Message::Event(event, Instant::now()));
                    }
                } else {
                    super::platform::check_connected()?;
                }
            }
            Ok(())
        })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.stop = None;
        // crossterm blocks for good on half a sequence, so the thread is not simply joined.
        self.stopped.recv_timeout(3 * POLL).ok();
    }
}

/// crossterm takes a sequence that is split after its ESC for the Esc key and some typing.
/// This joins them up again.
fn read_whole() -> io::Result<Vec<Event>> {
    let next = || event::poll(ESCAPE_WAIT)?.then(event::read).transpose();
    let first = event::read()?;
    if cfg!(windows) || first != Event::Key(KeyCode::Esc.into()) {
        return Ok(vec![first]);
    }
    let mut sequence = String::from('\x1b');
    while let Some(event) = next()? {
        match event {
            Event::Key(KeyEvent { code: KeyCode::Char(character), .. })
                if sequence.len() > 1 || matches!(character, '[' | 'O') =>
            {
                sequence.push(character);
            }
            other => return Ok(vec![first, other]),
        }
        if sequence.len() > 2 && !sequence.ends_with(|last| matches!(last, ' '..='?')) {
            let reports = Reader::default().feed(sequence.as_bytes(), Duration::ZERO);
            let events = reports.into_iter().filter_map(|report| match report {
                Report::Event(event) => Some(event),
                Report::Answer(_) => None,
            });
            return Ok(events.collect());
        }
    }
    Ok(vec![first])
}
