//! Reads a Unix terminal on a thread of its own.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::stdio::stdin;

use super::platform::check_connected;
use crate::platform::terminal::{Ending, Inbox, Message};

/// A reading thread. Dropping this stops it.
pub struct Listener {
    stop: Option<PipeWriter>,
    stopped: mpsc::Receiver<()>,
}

impl Listener {
    pub fn start(inbox: Inbox) -> io::Result<Self> {
        let ((stopping, stop), (done, stopped)) = (io::pipe()?, mpsc::channel());
        thread::spawn(move || {
            if listen(&inbox, &stopping).is_err() {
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
        // The thread may be waiting for room in the inbox, so it is not simply joined.
        self.stopped.recv_timeout(Duration::from_millis(250)).ok();
    }
}

/// Passes input on until `stopping` is closed. If it fails, the terminal is gone.
fn listen(inbox: &Inbox, stopping: &PipeReader) -> io::Result<()> {
    let mut bytes = [0; 1024];
    loop {
        let mut sources = [stopping.as_fd(), stdin()].map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN));
        retry_on_intr(|| poll(&mut sources, None))?;
        if !sources[0].revents().is_empty() {
            return Ok(());
        }
        check_connected()?;
        match rustix::io::read(stdin(), &mut bytes) {
            Ok(count) => inbox.send(Message::Bytes(bytes[..count].into(), Instant::now())),
            Err(Errno::INTR | Errno::AGAIN) => {}
            Err(error) => return Err(error.into()),
        }
    }
}
