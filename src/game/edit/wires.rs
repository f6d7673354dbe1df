//! The wires from what turns a channel on, through any logic, to what obeys it, for the editor to draw.

use crate::game::level::logic_entries;
use crate::sim::{BitSet, Level, Links, Logic, TilePos, Vec2};

/// More would hide the level.
const MOST_ENDS: usize = 200;
const MOST_WIRES: usize = 400;

/// How far above the straight way between its ends logic is shown, and above other logic, in tiles.
const RAISE: Vec2 = Vec2::new(0.0, -1.0);
/// About how wide a label is, in tiles.
const LABEL_WIDTH: f64 = 4.0;

/// Every place is the top left corner of a cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wires {
    pub lines: Vec<(Vec2, Vec2)>,
    /// Logic has no place in a level, so each is shown half way between its inputs and what it controls.
    pub labels: Vec<(Vec2, String)>,
}

/// Where some channels are set, or obeyed.
type End = (BitSet, Vec2);

impl Wires {
    pub fn of(level: &Level) -> Self {
        let parts = parts(level);
        let ends = |channels: fn(Links) -> BitSet| {
            let ends = parts.iter().map(|&(links, cell)| (channels(links), cell));
            Vec::from_iter(ends.filter(|(channels, _)| !channels.is_empty()).take(MOST_ENDS))
        };
        let (mut sources, mut targets, mut labels) = (ends(Links::outputs), ends(Links::inputs), Vec::new());
        let things = targets.len();
        for logic in Logic::in_working_order(&level.logic) {
            let output = BitSet::default().with(logic.channel.number());
            let from = middle(&sources, logic.inputs());
            let to = middle(&targets[..things], Logic::fed_by(&level.logic, output));
            let Some((from, to)) = from.or(to).zip(to.or(from)) else { continue };
            let mut cell = ((from + to) * 0.5 + RAISE).tile().corner();
            while labels
                .iter()
                .any(|&(other, _): &(Vec2, _)| other.y == cell.y && (other.x - cell.x).abs() < LABEL_WIDTH)
            {
                cell = cell + RAISE;
            }
            sources.push((output, cell));
            targets.push((logic.inputs(), cell));
            labels.push((cell, label(&logic)));
        }
        let from = |&(channels, from): &End| {
            targets.iter().filter(move |target| target.0.meets(channels)).map(move |target| (from, target.1))
        };
        Self { lines: sources.iter().flat_map(from).take(MOST_WIRES).collect(), labels }
    }
}

/// Each wired thing and scene, and the first tile of each group of wired blocks.
fn parts(level: &Level) -> Vec<(Links, Vec2)> {
    let begins_group =
        |pos: TilePos| [(-1, 0), (0, -1)].iter().all(|&(x, y)| level.tile(pos.offset(x, y)) != level.tile(pos));
    let tiles = level.size.span().iter().zip(&level.tiles).map(|(pos, tile)| (tile.links(), pos));
    let tiles = tiles.filter(|&(links, pos)| links.sets.is_some() || links.obeys.is_some() && begins_group(pos));
    let links = Vec::from_iter(level.things.iter().map(|thing| thing.links(&level.pins.kinds)));
    let placed = level.placements.iter().map(|placement| (links[placement.thing as usize], placement.cell));
    let scenes = level.scenes.iter().map(|scene| (scene.links(), scene.place(level)));
    tiles.map(|(links, pos)| (links, pos.corner())).chain(placed).chain(scenes).collect()
}

/// Of the ends that have any of `channels`.
fn middle(ends: &[End], channels: BitSet) -> Option<Vec2> {
    let cells = Vec::from_iter(ends.iter().filter(|end| end.0.meets(channels)).map(|end| end.1));
    cells.iter().copied().reduce(|a, b| a + b).map(|sum| sum * (1.0 / cells.len() as f64))
}

/// Such as `3:all,delay`.
fn label(logic: &Logic) -> String {
    let keys = logic_entries(logic).into_iter().skip(1).filter_map(|(key, value)| value.map(|_| key));
    format!("{}:{}", logic.channel.number(), Vec::from_iter(keys).join(","))
}
