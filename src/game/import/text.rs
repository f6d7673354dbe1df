//! Text levels of the Video Game Level Corpus and of the Mario AI Framework, whose legend includes the corpus's.

use anyhow::{Result, ensure};

use super::draft::{Draft, symbol};
use crate::sim::{FLAG, Kind, START, Thing, TilePos};

/// Their characters, and our kind.
const PLAIN: &[(&str, &str)] = &[
    ("- ", "air"),
    ("X", "ground"),
    ("#", "stone"),
    ("D", "spent"),
    ("%", "platform"),
    ("|", "backwall"),
    ("S", "brick"),
    ("?@", "power-block"),
    ("Q!", "question"),
    ("2", "hidden"),
    ("o", "coin"),
    ("<>[]tT", "pipe"),
    ("Bb*", "cannon"),
    ("Eg", "walker"),
    ("k", "shelled"),
    ("r", "sentry"),
    ("y", "spiked"),
    ("G", "winged-walker"),
    ("K", "winged-shelled"),
    ("R", "winged-sentry"),
    ("Y", "winged-spiked"),
];

/// Their character, ours, the block and what it holds.
const FILLED: &[(char, char, &str, &str)] = &[
    ('C', '1', "brick", "coin"),
    ('U', '2', "brick", "mushroom"),
    ('L', '3', "brick", "life"),
    ('1', '4', "hidden", "life"),
];

pub fn read(text: &str) -> Result<Draft> {
    let lines = || text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(str::trim_end);
    let indent = lines().map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);
    let width = lines().map(|line| line[indent..].chars().count()).max().unwrap_or(0);
    ensure!(width > 0, "it is empty");
    let mut draft = Draft::new(width as u64, lines().count() as u64)?;
    let rows: Vec<Vec<char>> = lines().map(|line| line[indent..].chars().collect()).collect();

    let (mut known, mut unknown) = (0, 0);
    for (row, y) in rows.iter().zip(0..) {
        for (&theirs, x) in row.iter().zip(0..) {
            let is_known = convert(&mut draft, TilePos::new(x, y), theirs);
            *if is_known { &mut known } else { &mut unknown } += 1;
        }
    }
    ensure!(
        unknown * 5 <= known,
        "it is neither a Tiled map, an LDtk project nor a text level: {unknown} of its {} characters are not in the legend",
        known + unknown
    );
    ensure!(draft.has_floor(), "it has no ground");
    add_plants(&mut draft, &rows);
    Ok(draft)
}

/// Gives `false` if the character is not in the legend.
fn convert(draft: &mut Draft, pos: TilePos, theirs: char) -> bool {
    if let Some((_, kind)) = PLAIN.iter().find(|(characters, _)| characters.contains(theirs)) {
        draft.set(pos, symbol(kind));
    } else if let Some(&(_, ours, block, contents)) = FILLED.iter().find(|entry| entry.0 == theirs) {
        draft.set_holding(pos, ours, block, contents);
    } else if let 'M' | 'F' = theirs {
        draft.place(pos, &Thing::plain(if theirs == 'M' { &START } else { &FLAG }));
    } else {
        draft.notes.add(format!("dropped the unknown character `{}`", theirs.escape_debug())).at(pos);
        return false;
    }
    true
}

/// One for each mouth of a `T` pipe, which is two tiles wide unless it stands alone.
fn add_plants(draft: &mut Draft, rows: &[Vec<char>]) {
    let plant = Thing::plain(Kind::named("plant").expect("the catalog has a plant"));
    for (y, row) in rows.iter().enumerate() {
        let is_covered = |x: usize| y > 0 && rows[y - 1].get(x) == Some(&'T');
        let mut mouths = (0..row.len()).filter(|&x| row[x] == 'T' && !is_covered(x)).peekable();
        while let Some(x) = mouths.next() {
            let above = |x: usize| TilePos::new(x as i32, y as i32 - 1);
            let other_half = mouths.next_if_eq(&(x + 1)).filter(|_| !draft.is_vacant(above(x)));
            draft.place(above(other_half.unwrap_or(x)), &plant);
        }
    }
}
