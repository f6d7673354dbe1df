//! Writes to the terminal from a thread of its own, so that a slow write never slows the game.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::platform::terminal::{Ending, Inbox, Transport};

pub struct Output {
    queue: mpsc::Sender<Vec<u8>>,
    unwritten: Arc<AtomicUsize>,
}

impl Output {
    pub fn new(mut terminal: impl Write + Send + 'static, inbox: Inbox) -> Self {
        let (queue, queued) = mpsc::channel::<Vec<u8>>();
        let unwritten = Arc::new(AtomicUsize::new(0));
        let remaining = Arc::clone(&unwritten);
        thread::spawn(move || {
            for bytes in queued {
                if terminal.write_all(&bytes).and_then(|()| terminal.flush()).is_err() {
                    inbox.end(Ending::HangUp);
                }
                remaining.fetch_sub(1, Ordering::Relaxed);
            }
        });
        Self { queue, unwritten }
    }

    /// Gives a terminal that is slow to read a last moment to do so.
    pub fn drain(&self) {
        let deadline = Instant::now() + Duration::from_millis(500);
        while self.is_busy() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Transport for Output {
    fn send(&mut self, bytes: Vec<u8>) {
        self.unwritten.fetch_add(1, Ordering::Relaxed);
        self.queue.send(bytes).ok();
    }

    fn is_busy(&self) -> bool {
        self.unwritten.load(Ordering::Relaxed) > 0
    }

    /// The console reports the mouse by a mode of its own, which crossterm sets.
    #[cfg(windows)]
    fn report_mouse(&mut self, on: bool) {
        use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
        if on {
            crossterm::execute!(std::io::stdout(), EnableMouseCapture).ok();
        } else {
            crossterm::execute!(std::io::stdout(), DisableMouseCapture).ok();
        }
    }
}
