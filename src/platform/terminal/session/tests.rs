//! A session with a scripted application, and the test in the terminal's place.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use crate::platform::terminal::{Dialect, KeyReports, Surface, modes};

use super::*;

const PATIENCE: Duration = Duration::from_secs(30);
/// A key that takes long to deal with.
const SLOW: char = 's';

struct Pipe {
    writes: Sender<Vec<u8>>,
    busy: Arc<AtomicBool>,
    /// Whether the next write makes it busy.
    jams: Arc<AtomicBool>,
}

impl Transport for Pipe {
    fn send(&mut self, bytes: Vec<u8>) {
        self.busy.fetch_or(self.jams.swap(false, Ordering::Relaxed), Ordering::Relaxed);
        self.writes.send(bytes).ok();
    }

    fn is_busy(&self) -> bool {
        self.busy.load(Ordering::Relaxed)
    }
}

#[derive(Debug, PartialEq)]
enum Heard {
    Key(char),
    Release(char),
    Link(Link),
    Advance,
}

/// Shows the last key, which also chooses what it asks of the terminal.
struct Echo {
    heard: Sender<Heard>,
    key: char,
    changed: bool,
}

impl Application for Echo {
    fn handle(&mut self, event: Event, _at: Duration) {
        if let Some(key) = event.as_key_release_event().and_then(|key| key.code.as_char()) {
            self.heard.send(Heard::Release(key)).unwrap();
        } else if let Some(key) = event.as_key_event().and_then(|key| key.code.as_char()) {
            (self.key, self.changed) = (key, true);
            self.heard.send(Heard::Key(key)).unwrap();
            if key == SLOW {
                thread::sleep(Duration::from_millis(20));
            }
        }
    }

    fn advance(&mut self, _now: Duration) {
        self.heard.send(Heard::Advance).unwrap();
    }

    fn next_wake(&self) -> Option<Duration> {
        None
    }

    fn needs_redraw(&self) -> bool {
        self.changed
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        surface.buffer()[(0, 0)].set_char(self.key);
        self.changed = false;
    }

    fn is_finished(&self) -> bool {
        self.key == 'q'
    }

    fn link_changed(&mut self, link: Link) {
        self.heard.send(Heard::Link(link)).unwrap();
    }

    fn wants_mouse(&self) -> bool {
        self.key == 'm'
    }

    fn key_reports(&self) -> KeyReports {
        match self.key {
            't' => KeyReports::Text,
            'g' | 'd' => KeyReports::Releases,
            _ => KeyReports::Plain,
        }
    }

    fn take_bell(&mut self) -> bool {
        self.key == 'b'
    }
}

struct Rig {
    inbox: Inbox,
    written: Receiver<Vec<u8>>,
    heard: Receiver<Heard>,
    busy: Arc<AtomicBool>,
    jams: Arc<AtomicBool>,
    thread: JoinHandle<Stop>,
}

/// What comes until patience runs out, however much keeps coming.
fn within_patience<T>(receiver: &mpsc::Receiver<T>) -> impl Iterator<Item = T> {
    let deadline = Instant::now() + PATIENCE;
    std::iter::from_fn(move || receiver.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok())
}

impl Rig {
    /// A session that has sent its first frame.
    fn start(remote: bool) -> Self {
        let ((writes, written), (hears, heard)) = (mpsc::channel(), mpsc::channel());
        let (inbox, messages) = Inbox::new();
        let (busy, jams) = (Arc::default(), Arc::default());
        let (transport, size) = (Pipe { writes, busy: Arc::clone(&busy), jams: Arc::clone(&jams) }, Size::new(10, 2));
        let capabilities = Capabilities { remote, ..Capabilities::default() };
        inbox.send(Message::Bytes(b"\x1b[?11u\x1b[1;1R\x1b[?62c".into(), Instant::now()));
        let mut session = Session::new(transport, (inbox.clone(), messages), capabilities, size, size);
        let thread = thread::spawn(move || {
            session.open();
            let stop = session.drive(&mut Echo { heard: hears, key: '-', changed: false });
            session.close();
            stop
        });
        let rig = Self { inbox, written, heard, busy, jams, thread };
        assert!(rig.next_write().starts_with(&modes::enter(Dialect::Xterm)));
        assert!(rig.next_write().contains(&b'-'));
        rig
    }

    fn send(&self, bytes: &str) {
        self.inbox.send(Message::Bytes(bytes.into(), Instant::now()));
    }

    fn next_write(&self) -> Vec<u8> {
        self.written.recv_timeout(PATIENCE).unwrap()
    }

    fn wait_to_hear(&self, wanted: Heard) {
        assert!(within_patience(&self.heard).any(|heard| heard == wanted), "waited for {wanted:?}");
    }

    fn finish(self) {
        self.send("q");
        assert!(within_patience(&self.written).any(|bytes| bytes.starts_with(&modes::leave(Dialect::Xterm))));
        assert_eq!(self.thread.join().unwrap(), Stop::Finished);
    }
}

#[test]
fn a_blocked_terminal_pauses_the_game_and_then_gets_only_the_newest_frame() {
    let rig = Rig::start(false);
    rig.busy.store(true, Ordering::Relaxed);
    for key in ['x', 'y'] {
        rig.send(&key.to_string());
        rig.wait_to_hear(Heard::Key(key));
    }
    rig.wait_to_hear(Heard::Link(Link::Stalled));
    rig.busy.store(false, Ordering::Relaxed);
    assert!(rig.next_write().contains(&b'y'));
    rig.wait_to_hear(Heard::Link(Link::Clear));
    rig.finish();
}

#[test]
fn a_write_after_a_long_still_is_no_stall() {
    let rig = Rig::start(false);
    thread::sleep(crate::platform::terminal::pacer::STALL + Duration::from_millis(100));
    rig.jams.store(true, Ordering::Relaxed);
    // As on resuming a game, the terminal is asked for releases before the next frame.
    rig.send("g");
    rig.wait_to_hear(Heard::Key('g'));
    assert_eq!(Vec::from_iter(within_patience(&rig.heard).take(2)), [Heard::Advance, Heard::Advance]);
    assert!(rig.busy.swap(false, Ordering::Relaxed));
    rig.finish();
}

#[test]
fn a_remote_game_waits_until_its_first_frame_is_answered() {
    let rig = Rig::start(true);
    rig.wait_to_hear(Heard::Link(Link::Repainting));
    rig.send("x");
    rig.wait_to_hear(Heard::Key('x'));
    rig.send("y\x1b[1;1R");
    assert!(rig.next_write().contains(&b'y'));
    rig.send("q\x1b[?62c");
    rig.inbox.end(Ending::HangUp);
    rig.thread.join().unwrap();
}

#[test]
fn a_lost_answer_does_not_stall_the_link_for_good() {
    let rig = Rig::start(true);
    rig.wait_to_hear(Heard::Link(Link::Stalled));
    assert_eq!(rig.next_write(), modes::ASK_ATTRIBUTES);
    rig.send("\x1b[?62c");
    rig.wait_to_hear(Heard::Link(Link::Clear));
    rig.inbox.end(Ending::HangUp);
    assert_eq!(rig.thread.join().unwrap(), Stop::Ended(Ending::HangUp));
}

#[test]
fn a_still_screen_sleeps_and_writes_nothing_until_it_is_woken() {
    let rig = Rig::start(false);
    rig.wait_to_hear(Heard::Advance);
    assert!(rig.heard.recv_timeout(Duration::from_millis(100)).is_err());
    rig.inbox.waker().wake();
    rig.wait_to_hear(Heard::Advance);
    rig.send("q");
    assert!(rig.next_write().starts_with(&modes::leave(Dialect::Xterm)));
}

#[test]
fn the_mouse_text_keys_and_bell_follow_the_application() {
    let rig = Rig::start(false);
    let writes_after = |key, count| {
        rig.send(key);
        Vec::from_iter((0..count).map(|_| rig.next_write()))
    };
    assert_eq!(writes_after("m", 2)[0], modes::MOUSE_ON);
    assert_eq!(writes_after("t", 3)[..2], [modes::TEXT_KEYS, modes::MOUSE_OFF]);
    assert_eq!(writes_after("m", 3)[..2], [modes::PLAIN_KEYS, modes::MOUSE_ON]);
    assert!(writes_after("b", 2)[1].ends_with(modes::BELL));
    writes_after("m", 2);
    rig.send("q");
    assert_eq!(rig.next_write(), modes::MOUSE_OFF);
}

#[test]
fn keys_still_waiting_at_a_hang_up_are_not_dealt_with() {
    let rig = Rig::start(false);
    rig.send(&SLOW.to_string().repeat(30_000));
    rig.wait_to_hear(Heard::Key(SLOW));
    rig.inbox.end(Ending::HangUp);
    rig.heard.try_iter().for_each(drop);
    assert_eq!(rig.thread.join().unwrap(), Stop::Ended(Ending::HangUp));
    let keys = rig.heard.try_iter().filter(|heard| matches!(heard, Heard::Key(_)));
    assert!(keys.count() <= 1);
}

#[test]
fn of_a_flood_of_slow_keys_only_the_first_and_the_last_are_dealt_with() {
    let rig = Rig::start(false);
    rig.send(&(SLOW.to_string().repeat(1000) + "x"));
    let heard = within_patience(&rig.heard).take_while(|heard| *heard != Heard::Key('x'));
    assert!(heard.filter(|heard| *heard == Heard::Key(SLOW)).count() < 100);
    rig.finish();
}

#[test]
fn a_key_typed_before_the_terminal_heard_the_request_for_releases_is_let_go() {
    let rig = Rig::start(false);
    rig.send("g");
    assert_eq!(rig.next_write(), [modes::GAME_KEYS, modes::ASK_ATTRIBUTES].concat());
    ["d", "\x1b[?62c", "\x1b[103u"].into_iter().for_each(|bytes| rig.send(bytes));
    let keys = within_patience(&rig.heard).filter(|heard| *heard != Heard::Advance);
    let expected = [Heard::Key('g'), Heard::Key('d'), Heard::Key('g'), Heard::Release('d')];
    assert_eq!(Vec::from_iter(keys.take(4)), expected);
    rig.finish();
}

/// The keys that are heard before an `x`.
fn keys_heard(rig: &Rig) -> Vec<Heard> {
    let heard = within_patience(&rig.heard).take_while(|heard| *heard != Heard::Key('x'));
    heard.filter(|heard| *heard != Heard::Advance).collect()
}

#[test]
fn a_release_with_a_repeat_straight_after_it_is_no_release() {
    let rig = Rig::start(false);
    rig.send("\x1b[119u\x1b[119;1:3u\x1b[119;1:2ux");
    assert_eq!(keys_heard(&rig), [Heard::Key('w'), Heard::Key('w')]);
    // Now that the terminal is known to do this, a release waits for a repeat that comes in a read of its own.
    let later = Instant::now() + PATIENCE;
    rig.inbox.send(Message::Bytes(b"\x1b[119;1:3u".into(), later));
    rig.wait_to_hear(Heard::Advance);
    rig.send("\x1b[119;1:2ux");
    assert_eq!(keys_heard(&rig), [Heard::Key('w')]);
    rig.send("\x1b[119;1:3u");
    rig.wait_to_hear(Heard::Release('w'));
    rig.finish();
}
