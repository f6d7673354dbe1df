//! Each parser is given good files with random slips in them. None may panic, and what one accepts must work.
//!
//! For a long run: `PROPTEST_CASES=1000000 cargo test --release --lib fuzz`.

mod art;
mod levels;
mod looks;
mod runs;
mod scenes;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::FileError;

/// What trips parsers up, whatever their format.
const AWKWARD: &[&str] = &[
    "", " ", "\t", "\n", "\n\n", "\r", "\r\n", "\0", "\x1b[2J", "\u{a0}", "\u{feff}", "\u{301}", "é", "世", "'", "\"",
    "#", ",", "-", "+", ".", "[", "]", "=",
];
const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "0.001",
    "255",
    "256",
    "4097",
    "65535",
    "65536",
    "2147483648",
    "4294967295",
    "99999999999999999999",
    "1e300",
    "-1e300",
    "nan",
    "inf",
];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[derive(Clone, Debug)]
enum Slip {
    /// So many characters are typed over.
    Type(usize, &'static str),
    /// The next number becomes another.
    Number(&'static str),
    RepeatLine,
    DropLine,
}

impl Slip {
    fn make(&self, text: &mut String, place: Index) {
        let at = text.floor_char_boundary(place.index(text.len() + 1));
        let next = |from: usize, wanted: fn(char) -> bool| text[from..].find(wanted).map_or(text.len(), |it| from + it);
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line = line_start..text.len().min(next(at, |c| c == '\n') + 1);
        match *self {
            Self::Type(over, typed) => text.replace_range(at..text.floor_char_boundary(at + over), typed),
            Self::Number(number) => {
                let start = next(at, |c| c.is_ascii_digit());
                text.replace_range(start..next(start, |c| !c.is_ascii_digit() && c != '.'), number);
            }
            Self::RepeatLine => text.insert_str(line_start, &text.clone()[line]),
            Self::DropLine => text.replace_range(line, ""),
        }
    }
}

/// One of the `good` texts after a few slips. `words` are those that mean something in its format.
fn mistyped(good: &'static [&'static str], words: &'static [&'static str]) -> impl Strategy<Value = String> {
    let slip = prop_oneof![
        3 => (0..4_usize, select(words)).prop_map(|(over, word)| Slip::Type(over, word)),
        2 => (0..4_usize, select(AWKWARD)).prop_map(|(over, typed)| Slip::Type(over, typed)),
        3 => select(NUMBERS).prop_map(Slip::Number),
        1 => Just(Slip::RepeatLine),
        1 => Just(Slip::DropLine),
    ];
    (select(good), prop::collection::vec((slip, any::<Index>()), 1..4)).prop_map(|(good, slips)| {
        let mut text = good.to_owned();
        slips.iter().for_each(|(slip, place)| slip.make(&mut text, *place));
        text
    })
}

/// A message may quote a file, but must not let it steer the terminal.
#[track_caller]
fn assert_plain(message: &str) {
    assert!(!message.is_empty() && !message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

#[track_caller]
fn assert_explained(error: &FileError) {
    assert_plain(&error.one_line());
    assert_plain(&error.to_string());
}
