//! One player's game, on its own thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::mpsc;

use super::Start;
use crate::online::{PlayerData, Suggestion, Visit};
use crate::platform::terminal::{Application, Capabilities, Ending, Session, Stop, Transport};
use crate::support::Waker;

/// Who has come to play, and what for.
pub struct Entrance {
    pub visit: Arc<Visit>,
    /// What the server has of them or, on a first visit, a name to suggest.
    pub arrival: Result<Box<PlayerData>, Suggestion>,
    pub start: Start,
}

/// Frames on their way from a game's thread to its connection.
pub struct Outbox {
    queue: mpsc::UnboundedSender<Vec<u8>>,
    /// The connection counts this down. A session sends no frame until it is zero.
    unsent: Arc<AtomicUsize>,
    /// The bytes that the connection has put on its socket.
    written: Arc<AtomicUsize>,
}

impl Outbox {
    pub fn new(written: Arc<AtomicUsize>) -> (Self, mpsc::UnboundedReceiver<Vec<u8>>, Arc<AtomicUsize>) {
        let (queue, queued) = mpsc::unbounded_channel();
        let unsent = Arc::default();
        (Self { queue, unsent: Arc::clone(&unsent), written }, queued, unsent)
    }
}

impl Transport for Outbox {
    fn send(&mut self, bytes: Vec<u8>) {
        self.unsent.fetch_add(1, Ordering::Relaxed);
        self.queue.send(bytes).ok();
    }

    fn is_busy(&self) -> bool {
        self.unsent.load(Ordering::Relaxed) > 0
    }

    fn bytes_on_wire(&self) -> Option<usize> {
        Some(self.written.load(Ordering::Relaxed))
    }
}

/// Plays a session to its end, and says why it ended unless the player quit.
pub type Runner<E = Entrance> = Box<dyn Fn(&mut Session<Outbox>, E) -> Option<&'static str> + Send + Sync>;

pub fn runner<E, A: Application>(start: impl Fn(E, Capabilities, Waker) -> A + Send + Sync + 'static) -> Runner<E> {
    Box::new(move |session, entrance| {
        session.open();
        let mut application = None;
        let stop = catch_unwind(AssertUnwindSafe(|| {
            let started = start(entrance, session.capabilities.clone(), session.waker());
            session.drive(application.insert(started))
        }));
        let reason = match stop {
            Ok(Stop::Finished) => None,
            Ok(Stop::Ended(Ending::Dismissed(reason))) => Some(reason),
            Ok(_) => Some("the connection was lost"),
            Err(_) => Some("the game crashed, sorry"),
        };
        catch_unwind(AssertUnwindSafe(|| {
            if let Some(mut application) = application.filter(|_| reason.is_some()) {
                application.interrupt();
            }
        }))
        .ok();
        session.close();
        reason
    })
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Size;

    use super::*;
    use crate::platform::terminal::Inbox;
    use crate::ui::screens::Doctor;

    #[test]
    fn a_panic_ends_one_game_and_restores_its_terminal() {
        let game = runner(|(), _, _| -> Doctor { panic!("on purpose") });
        let (outbox, mut written, _) = Outbox::new(Arc::default());
        let size = Size::new(80, 24);
        let mut session = Session::new(outbox, Inbox::new(), Capabilities::default(), size, size);
        assert_eq!(game(&mut session, ()), Some("the game crashed, sorry"));
        let last = std::iter::from_fn(|| written.try_recv().ok()).last().unwrap();
        assert!(String::from_utf8(last).unwrap().contains("\x1b[<u\x1b[?1049l"));
    }
}
