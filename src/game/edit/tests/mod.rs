mod arranging;
mod edits;
mod files;
mod properties;
mod round_trips;
mod saving;

use super::{Document, Draft};
use crate::sim::{Kind, Thing, TilePos, Value};

/// A level with every habit that a person's file may have.
const UNTIDY: &str = "\u{feff}# My level\r
Name   = 'Untidy'   # for now\r
THEME = \"Cave\"\r
\r
Tiles = '''\r
\r
      o o  \r
\r
    @     e   F\r
    ###  ######\r
    '''\r
\r
[Legend]\r
# a rich block\r
\"%\" = { kind = \"Question\", count = 5.0 }\r
\r
# The lift over the pit\r
[[Objects]]\r
Kind = \"lift\"\r
X = 3.50  # half a tile in\r
Y = 1\r
\r
[physics]\r
jump_height = 5\r
\r
# A secret\r
[[Objects]]\r
kind = \"warp\"\r
x = 1\r
y = 2\r
to = [ 9, 2 ]\r
# The end";

fn draft(text: &str) -> Draft {
    Draft::parse("level.toml", text).unwrap()
}

fn level(rows: &[&str]) -> Draft {
    draft(&format!("tiles = '''\n{}\n'''\n", rows.join("\n")))
}

fn rows(draft: &Draft) -> Vec<String> {
    draft.file().grid.rows().map(String::from_iter).collect()
}

fn text(document: &impl Document) -> String {
    document.snapshot()()
}

fn thing(name: &str) -> Thing {
    Thing::plain(Kind::named(name).unwrap())
}

fn with(name: &str, setting: &'static str, value: Value) -> Thing {
    Thing { settings: [(setting, value)].into(), ..thing(name) }
}

fn at(x: i32, y: i32) -> TilePos {
    TilePos::new(x, y)
}

/// The lines of `after` that differ from those of `before`, which has as many.
fn changed_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    let (before, after): (Vec<_>, Vec<_>) =
        (before.split_inclusive('\n').collect(), after.split_inclusive('\n').collect());
    assert_eq!(before.len(), after.len(), "{after:#?}");
    after.into_iter().zip(before).filter(|(after, before)| after != before).map(|(after, _)| after).collect()
}
