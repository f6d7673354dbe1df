//! Reads a Unix terminal on a thread of its own, as bytes or through crossterm.

use std::io::{self, PipeWriter};
use std::os::fd::AsFd;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::stdio::stdin;

use super::platform::check_connected;
use crate::term::reader::{ESCAPE_WAIT, Reader, Report};
use crate::term::{Ending, Inbox, Message};

/// crossterm's wait cannot be broken off, spins for its last millisecond and never notices a
/// hang-up. So the waiting is done here, and crossterm is only given a moment to look.
const GLANCE: Duration = Duration::from_micros(200);
/// On a busy machine the moment can pass before crossterm has looked, so it looks again.
const SECOND_LOOK: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

/// A reading thread. Dropping this stops it.
pub struct Listener {
    stop: Option<PipeWriter>,
    stopped: mpsc::Receiver<()>,
}

impl Listener {
    pub fn bytes(inbox: &Inbox) -> io::Result<Self> {
        Self::spawn(inbox, |inbox, readable| {
            let mut bytes = [0; 1024];
            match readable.then(|| rustix::io::read(stdin(), &mut bytes)) {
                Some(Ok(count)) => inbox.send(Message::Bytes(bytes[..count].into(), Instant::now())),
                None | Some(Err(Errno::INTR | Errno::AGAIN)) => {}
                Some(Err(error)) => return Err(error.into()),
            }
            Ok(false)
        })
    }

    pub fn crossterm(inbox: &Inbox) -> io::Result<Self> {
        Self::spawn(inbox, |inbox, readable| {
            let mut active = readable;
            while event::poll(GLANCE)? {
                active = true;
                // The signal thread has reported a resize already.
                for event in read_whole()?.into_iter().filter(|event| !event.is_resize()) {
                    inbox.send(Message::Event(event, Instant::now()));
                }
            }
            Ok(active)
        })
    }

    /// Calls `read` whenever there is input, and again soon if it asks. If it fails, the terminal is gone.
    fn spawn(inbox: &Inbox, read: fn(&Inbox, bool) -> io::Result<bool>) -> io::Result<Self> {
        let ((stopping, stop), (done, stopped)) = (io::pipe()?, mpsc::channel());
        let listen = move |inbox: &Inbox| -> io::Result<()> {
            let mut again = false;
            loop {
                let mut sources = [stopping.as_fd(), stdin()].map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN));
                retry_on_intr(|| poll(&mut sources, again.then_some(&SECOND_LOOK)))?;
                let [stop, readable] = sources.map(|source| !source.revents().is_empty());
                if stop {
                    return Ok(());
                }
                check_connected()?;
                again = read(inbox, readable)?;
            }
        };
        let inbox = inbox.clone();
        thread::spawn(move || {
            if listen(&inbox).is_err() {
                inbox.end(Ending::HangUp);
            }
            drop(done);
        });
        Ok(Self { stop: Some(stop), stopped })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.stop = None;
        // crossterm blocks for good on half a sequence, so the thread is not simply joined.
        self.stopped.recv_timeout(Duration::from_millis(250)).ok();
    }
}

/// crossterm takes a sequence that is split after its ESC for the Esc key and some typing.
/// This joins them up again.
fn read_whole() -> io::Result<Vec<Event>> {
    let next = || event::poll(ESCAPE_WAIT)?.then(event::read).transpose();
    let first = event::read()?;
    if first != Event::Key(KeyCode::Esc.into()) {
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
