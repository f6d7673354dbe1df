use crossterm::event::{KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::platform::keyboard::Layout;

fn read(bytes: &[u8]) -> Vec<Report> {
    Reader::default().feed(bytes, Duration::ZERO)
}

fn plain(code: KeyCode) -> Report {
    key(code, KeyModifiers::NONE)
}

fn examples() -> Vec<(&'static str, Report)> {
    use KeyCode::{Char, Enter, Esc, F, Left, Right, Up};
    use KeyEventKind::{Press, Release, Repeat};
    let kind = |code, modifiers, kind| Report::Event(Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)));
    let placed = |typed, modifiers, kind, place, label| {
        Report::PlacedKey(KeyEvent::new_with_kind(Char(typed), modifiers, kind), Keycap { place, label: Some(label) })
    };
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
        ("\x1b[100;1:2u", placed('d', KeyModifiers::NONE, Repeat, 'd', 'd')),
        ("\x1b[97;2:3u", placed('a', KeyModifiers::SHIFT, Release, 'a', 'a')),
        ("\x1b[1;1:3C", kind(Right, KeyModifiers::NONE, Release)),
        ("\x1b[99;5u", placed('c', KeyModifiers::CONTROL, Press, 'c', 'c')),
        // As kitty sends Russian Ctrl-C, French ? and German /.
        ("\x1b[1089::99;5u", placed('c', KeyModifiers::CONTROL, Press, 'c', 'с')),
        ("\x1b[44:63:109;2u", placed('?', KeyModifiers::NONE, Press, 'm', ',')),
        ("\x1b[55:47;2u", placed('/', KeyModifiers::NONE, Press, '7', '7')),
        ("\x1b[57376u", plain(F(13))),
        ("\x1b[57400u", plain(Char('1'))),
        ("\x1b[M %!", mouse(MouseEventKind::Down(MouseButton::Left))),
        ("\x1b[M#%!", mouse(MouseEventKind::Up(MouseButton::Left))),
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

/// The keys in win32-input-mode records that arrive `gap` milliseconds apart.
fn win32(records: &str, gap: u64) -> Vec<String> {
    let mut reader = Reader::default();
    let feed = |(record, index)| reader.feed(format!("\x1b[{record}_").as_bytes(), Duration::from_millis(index * gap));
    let describe = |report| match report {
        Report::Event(Event::Key(key)) | Report::PlacedKey(key, _) => {
            format!("{:?} {} {:?}", key.kind, key.modifiers, key.code).replace("  ", " ")
        }
        other => format!("{other:?}"),
    };
    records.split(' ').zip(0..).flat_map(feed).map(describe).collect()
}

#[test]
fn the_examples_of_win32_input_mode_are_read_in_full_and_in_short() {
    for records in
        ["17;29;0;1;8;1 112;59;0;1;8;1 112;59;0;0;8;1 17;29;0;0;0;1", "17;29;;1;8 112;59;;1;8 112;59;;;8 17;29"]
    {
        assert_eq!(win32(records, 50), ["Press Control F(1)", "Release Control F(1)"]);
    }
    let ctrl_alt_a = "17;29;;1;8 18;56;;1;10 65;30;;1;10 65;30;;;10 18;56;;;8 17;29;;";
    assert_eq!(win32(ctrl_alt_a, 50), ["Press Control+Alt Char('a')", "Release Control+Alt Char('a')"]);
    let capital = win32("16;42;;1;16 65;30;65;1;16 16;42 65;30;97", 50);
    assert_eq!(capital, ["Press Shift Modifier(LeftShift)", "Press Shift Char('A')", "Release Char('a')"]);
    assert_eq!(
        win32("65;30;97;1 65;30;97;1 65;30;97", 50),
        ["Press Char('a')", "Repeat Char('a')", "Release Char('a')"]
    );
}

#[test]
fn win32_input_mode_gives_places_and_text_on_any_layout() {
    let cap = Keycap { place: 'd', label: Some('в') };
    assert_eq!(read(b"\x1b[68;32;1074;1_"), [Report::PlacedKey(KeyCode::Char('в').into(), cap)]);
    assert_eq!(win32("67;46;3;1;8", 50), ["Press Control Char('c')"]);
    assert_eq!(win32("81;16;64;1;9", 50), ["Press Char('@')"]);
    assert_eq!(win32("221;26;0;1 69;18;234;1", 50), ["Press Char('ê')"]);
    assert_eq!(win32("0;0;55356;1 0;0;55356;0 0;0;57156;1", 0), ["Press Char('🍄')"]);
    assert_eq!(win32("0;0;27;1 0;0;91;1 0;0;79;1", 0), ["Event(FocusLost)"]);
}

#[test]
fn releases_that_a_console_makes_up_are_left_out() {
    assert_eq!(win32("68;32;100;1 68;32;100;0 68;32;100;1 68;32;100;0", 0), ["Press Char('d')"; 2]);
}

/// Bytes, pieces of sequences, and whole sequences with any numbers in them.
fn garbage() -> impl Strategy<Value = Vec<u8>> {
    let number = prop_oneof![0..260u32, 55_290..57_500u32, any::<u32>()];
    let parameters = prop::collection::vec((number, prop::sample::select(&[";", ";", ":", "::"][..])), 0..7);
    let sequence = (prop::sample::select(&["", "", "<", "?"][..]), parameters, prop::sample::select(&b"u_~MmRcA"[..]));
    let piece = prop_oneof![
        any::<u8>().prop_map(|byte| vec![byte]),
        prop::sample::select(&b"\x1b\x1b[[OP<?;:0129uMR~_"[..]).prop_map(|byte| vec![byte]),
        prop::sample::select(examples()).prop_map(|(text, _)| text.into()),
        sequence.prop_map(|(start, parameters, last)| {
            let body = String::from_iter(parameters.iter().map(|(number, joint)| format!("{number}{joint}")));
            format!("\x1b[{start}{body}{}", char::from(last)).into()
        }),
    ];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    // `PROPTEST_CASES=1000000` makes a long run of it.
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn garbage_reads_alike_however_it_is_split_and_the_next_key_is_heard(garbage in garbage(), size in 1..9usize) {
        let mut reader = Reader::default();
        let reports = Vec::from_iter(garbage.chunks(size).flat_map(|chunk| reader.feed(chunk, Duration::ZERO)));
        prop_assert_eq!(&reports, &read(&garbage));
        let mut layout = Layout::default();
        for report in reports {
            let key = match report {
                Report::PlacedKey(key, cap) => layout.hear(key, Some(cap)),
                Report::Event(Event::Key(key)) => layout.hear(key, None),
                _ => continue,
            };
            prop_assert!(!key.code.as_char().is_some_and(char::is_control), "{key:?}");
        }
        let reports = reader.feed(b"\x1b[C", STRING_WAIT);
        prop_assert_eq!(reports.last(), Some(&plain(KeyCode::Right)));
    }
}
