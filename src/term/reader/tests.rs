use crossterm::event::{KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn read(bytes: &[u8]) -> Vec<Report> {
    Reader::default().feed(bytes, Duration::ZERO)
}

fn plain(code: KeyCode) -> Report {
    key(code, KeyModifiers::NONE)
}

fn examples() -> Vec<(&'static str, Report)> {
    use KeyCode::{Char, Enter, Esc, F, Left, Right, Up};
    use KeyEventKind::{Release, Repeat};
    let kind = |code, modifiers, kind| Report::Event(Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)));
    let mouse = |kind| {
        let modifiers = KeyModifiers::NONE;
        Report::Event(Event::Mouse(MouseEvent { kind, column: 4, row: 0, modifiers }))
    };
    vec![
        ("d", plain(Char('d'))),
        ("D", key(Char('D'), KeyModifiers::SHIFT)),
        ("é", plain(Char('é'))),
        ("🍄", plain(Char('🍄'))),
        ("\r", plain(Enter)),
        ("\x03", key(Char('c'), KeyModifiers::CONTROL)),
        ("\x1bd", key(Char('d'), KeyModifiers::ALT)),
        ("\x1b[C", plain(Right)),
        ("\x1bOA", plain(Up)),
        ("\x1b[1;5D", key(Left, KeyModifiers::CONTROL)),
        ("\x1b[15~", plain(F(5))),
        ("\x1b[[A", plain(F(1))),
        ("\x1b[27u", plain(Esc)),
        ("\x1b[57417u", plain(Left)),
        ("\x1b[100;1:2u", kind(Char('d'), KeyModifiers::NONE, Repeat)),
        ("\x1b[97;2:3u", kind(Char('a'), KeyModifiers::SHIFT, Release)),
        ("\x1b[1;1:3C", kind(Right, KeyModifiers::NONE, Release)),
        ("\x1b[99;5u", key(Char('c'), KeyModifiers::CONTROL)),
        ("\x1b[O", Report::Event(Event::FocusLost)),
        ("\x1b[<0;5;1M", mouse(MouseEventKind::Down(MouseButton::Left))),
        ("\x1b[<34;5;1M", mouse(MouseEventKind::Drag(MouseButton::Right))),
        ("\x1b[<2;5;1m", mouse(MouseEventKind::Up(MouseButton::Right))),
        ("\x1b[200~q\x1b[2\x1b\x1b[201~", Report::Event(Event::Paste("q\x1b[2\x1b".into()))),
        ("\x1b[?11u", Report::Answer(Answer::KeyFlags(11))),
        ("\x1b[?62;4c", Report::Answer(Answer::DeviceAttributes)),
        ("\x1b[3;80R", Report::Answer(Answer::Cursor(Position::new(79, 2)))),
        ("\x1bP1$r48:2:1:2:3m\x1b\\", Report::Answer(Answer::Style("48:2:1:2:3".into()))),
    ]
}

#[test]
fn sequences_mean_the_same_wherever_they_are_split() {
    for (text, meaning) in examples() {
        for split in 0..text.len() {
            let (head, tail) = text.as_bytes().split_at(split);
            let mut reader = Reader::default();
            assert_eq!(reader.feed(head, Duration::ZERO), []);
            let reports = reader.feed(tail, ESCAPE_WAIT / 2);
            assert_eq!(reports, std::slice::from_ref(&meaning), "{text:?} at {split}");
        }
    }
}

#[test]
fn a_lone_escape_is_the_key_once_nothing_follows() {
    let mut reader = Reader::default();
    reader.feed(b"\x1b", Duration::ZERO);
    assert_eq!(reader.deadline(), Some(ESCAPE_WAIT));
    assert_eq!(reader.expire(ESCAPE_WAIT / 2), None);
    assert_eq!(reader.expire(ESCAPE_WAIT), Some(plain(KeyCode::Esc)));
    assert_eq!(read(b"\x1b\x1b[C"), [plain(KeyCode::Esc), plain(KeyCode::Right)]);
}

#[test]
fn nonsense_is_dropped_and_the_next_key_is_read() {
    let nonsense = ["\x1b[<0;0;0M", "\x1b[99999999999u", "\x1b[55296u", "\x1b[>1;2c", "\x1b]11;?\x07"];
    for text in nonsense {
        assert_eq!(read(format!("{text}d").as_bytes()), [plain(KeyCode::Char('d'))], "{text:?}");
    }
    assert_eq!(read(b"\xff\xc3d\x80"), [plain(KeyCode::Char('d'))]);
}

#[test]
fn what_never_ends_takes_bounded_memory_and_time() {
    for opening in ["\x1b]", "\x1bP", "\x1b[", "\x1b[200~"] {
        let mut reader = Reader::default();
        reader.feed(opening.as_bytes(), Duration::ZERO);
        assert_eq!(reader.feed(&vec![b'1'; 3 * MAX_PASTE], Duration::ZERO), []);
        assert!(reader.pending.len() <= MAX_PASTE);
        let reports = reader.feed(b"\x03", STRING_WAIT);
        assert_eq!(reports.last(), read(b"\x03").last(), "{opening:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_key_is_read_after_any_garbage(
        garbage in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b[[OP<?;:0129uMR~"[..])],
            0..200,
        ),
    ) {
        let mut reader = Reader::default();
        reader.feed(&garbage, Duration::ZERO);
        let reports = reader.feed(b"\x1b[C", STRING_WAIT);
        prop_assert_eq!(reports.last(), Some(&plain(KeyCode::Right)));
    }
}
