//! The game's own kinds that are tables. Each is a file in `assets/things`, which a maker can copy.

use std::sync::LazyLock;

use toml::Table;

use super::StateTable;
use super::hits::Weakness;
use crate::sim::Category::Enemies;
use crate::sim::Kind;
use crate::sim::reader::Choice;

/// A kind whose behaviour is the table of the file called `$file`, as `$change` leaves it.
macro_rules! kind {
    ($name:literal, $summary:literal) => {
        kind!($name, $summary, $name, |_| {})
    };
    ($name:literal, $summary:literal, $file:literal, $change:expr) => {
        Kind::actor($name, Enemies, $summary, |reader| {
            static TABLE: LazyLock<StateTable> = LazyLock::new(|| {
                load($file, include_str!(concat!("../../../assets/things/", $file, ".toml")), $change)
            });
            TABLE.behavior(reader)
        })
        .drawn_as($file)
    };
}

pub static WALKER: Kind = kind!("walker", "Walks on until stomped").symbol('e').spawnable();
pub static WINGED_WALKER: Kind =
    kind!("winged-walker", "A walker that hops", "walker", |table| give_wings(table, 200)).symbol('w').spawnable();
pub static SPIKED: Kind = kind!("spiked", "Cannot be stomped").symbol('y').spawnable();
pub static WINGED_SPIKED: Kind =
    kind!("winged-spiked", "A spiked one that hops", "spiked", |table| give_wings(table, 400)).symbol('Y').spawnable();
pub static IRONBACK: Kind = kind!("ironback", "A stomp only bounces off; a pound cracks it").symbol('A').spawnable();

pub static BRAMBLE: Kind = kind!("bramble", "A boss who rolls, and covers the floor with thorns");
pub static SCORPION: Kind = kind!("scorpion", "A boss who burrows, and bursts up under the hero");
pub static CRAB: Kind = kind!("crab", "A boss on a rope, who sends waves and rests high up");
pub static GOLEM: Kind = kind!("golem", "A boss whose leaps shake the floor and the roof");
pub static KING: Kind = kind!("king", "A boss who vanishes, burns the floor, and changes his weakness");

/// A test holds each file to the parser, which must find nothing to change in it.
fn load(name: &str, file: &str, change: fn(&mut Table)) -> StateTable {
    let file: Table = file.parse().expect("the game's own tables are TOML");
    let mut table = file["things"][name].as_table().expect("a thing is a table").clone();
    change(&mut table);
    StateTable::checked(table)
}

fn give_wings(table: &mut Table, points: u32) {
    table["settings"]["winged"]["default"] = true.into();
    table["points"] = points.into();
}

impl StateTable {
    /// The moves that a boss's `weakness` may name.
    pub fn weaknesses() -> Vec<&'static str> {
        Weakness::names()
    }
}
