use super::*;
use crate::game::import::import;
use crate::game::level::LoadedLevel;
use crate::sim::{Entry, Input, Rules, World};
use crate::support::Source;

const OURS: &[&str] = &[
    "name = 'A'\ntime = 90\ntiles = '''\n..?B..\n@.e.oF\n######\n'''\n",
    "tiles = '''\n@.1..F\n######\n'''\n[legend]\n1 = { kind = 'walker', speed = 2.5 }\n[physics]\njump_height = 4\n",
    "tiles = '@...F'\n[[objects]]\nkind = 'lift'\nx = 0\ny = 1\nwidth = 3\npath = [[4, 0]]\n",
    "tiles = '@.ab.F'\n[things.a]\nlike = 'b'\nsymbol = 'a'\n[things.b]\nlike = 'brick'\nsymbol = 'b'\ncontains = 'c'\n[things.c]\nlike = 'walker'\n",
];
const OUR_SYMBOLS: &[&str] = &["@", "F", "#", ".", "e", "k", "p", "W", "C", "S", "G", "~", "^", "=", "|", "/", "\\"];

const WIRED: &[&str] = &[
    "tiles = '@%x.F'\n[[logic]]\nchannel = 2\nall = [1]\nnot = 3\ncounter = 2\nreset = 3\ndelay = 0.5\n[[logic]]\nchannel = 3\nclock = 1\n",
    "tiles = '@1LeF'\nlegend.1 = { kind = 'sensor', channel = 1 }\nkinds.lift.channel = 3\nkinds.walker.channel = 2\nlogic = [{ channel = 3, any = [1, 2], linger = 2 }]\n",
];
const WIRING_WORDS: &[&str] =
    &["1", "2", "3", "63", "64", "[2, 3]", "all", "any", "not", "clock", "counter", "[[logic]]"];

const THEIRS: &[&str] = &["--?Q--\n-E-<>-\nXXX[]X\n", "M--TT-F\nXC1TTXX\n", "  -----\n  -b-o-\n  XBX%X\n"];
const THEIR_SYMBOLS: &[&str] =
    &["-", "X", "M", "F", "T", "t", "<>", "E", "K", "B", "*", "C", "U", "L", "@", "|", "XXXX"];

fn import_text(text: &str) -> anyhow::Result<String> {
    let file = tempfile::NamedTempFile::with_suffix(".txt").unwrap();
    std::fs::write(&file, text).unwrap();
    Ok(import(file.path(), &Default::default())?.levels[0].level.to_toml())
}

fn play_a_moment(loaded: LoadedLevel) {
    let mut world = World::new(loaded.level, &Rules::default(), Entry::default());
    for _ in 0..3 {
        world.step(Input::RIGHT);
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_level_is_explained_or_plays(text in mistyped(OURS, OUR_SYMBOLS)) {
        match LoadedLevel::parse(Source::new("level.toml", &text)) {
            Err(error) => assert_explained(&error),
            Ok(loaded) => play_a_moment(loaded),
        }
    }

    #[test]
    fn wiring_is_explained_or_plays(text in mistyped(WIRED, WIRING_WORDS)) {
        match LoadedLevel::parse(Source::new("level.toml", &text)) {
            Err(error) => assert_explained(&error),
            Ok(loaded) => play_a_moment(loaded),
        }
    }

    #[test]
    fn a_text_level_is_explained_or_becomes_one_that_plays(text in mistyped(THEIRS, THEIR_SYMBOLS)) {
        match import_text(&text) {
            Err(error) => assert_plain(&format!("{error:#}")),
            Ok(level) => play_a_moment(LoadedLevel::parse(Source::new("level.toml", &level)).unwrap()),
        }
    }
}
