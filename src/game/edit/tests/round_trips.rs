//! Every kind in the catalog, the shipped levels and random levels, through each edit that moves things.
//!
//! An edit is judged by the world that the saved file makes, and never by what the kinds declare.

use std::sync::Arc;

use proptest::prelude::Rng as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::game::content::Vocabulary;
use crate::game::edit::{Axis, between};
use crate::game::level::{Grid, LevelFile, Object, Pack};
use crate::sim::{Entry, GridSize, Input, Landmark, Level, Pins, Rect, Rules, Scene, Shape, Tile, Vec2, World};
use crate::support::Source;

const ROOM: GridSize = GridSize { width: 30, height: 14 };

/// A level's text, with what its pack gives it.
#[derive(Default)]
struct Sample {
    name: String,
    text: String,
    vocabulary: Vocabulary,
    pins: Pins,
}

impl Sample {
    fn draft(&self) -> Draft {
        let mut draft = Draft::parse_with(&self.name, &self.text, &self.vocabulary).unwrap();
        draft.set_pack_pins(self.pins.clone());
        draft
    }

    /// The level that is read back from the file after `edit`.
    fn after(&self, edit: impl FnOnce(&mut Draft)) -> Level {
        let mut draft = self.draft();
        edit(&mut draft);
        let (file, _) = LevelFile::parse_with(&Source::new(&self.name, &text(&draft)), &self.vocabulary).unwrap();
        let level = file.build_anyway().0;
        Level { pins: self.pins.overlaid(&level.pins), ..level }
    }
}

struct Dice(TestRng);

impl Dice {
    fn new() -> Self {
        Self(TestRng::deterministic_rng(RngAlgorithm::ChaCha))
    }

    fn below(&mut self, limit: i32) -> i32 {
        (self.0.next_u32() % limit as u32) as i32
    }

    fn cell(&mut self, size: GridSize) -> TilePos {
        at(self.below(size.width), self.below(size.height))
    }

    fn offset(&mut self) -> Vec2 {
        at(self.below(13) - 6, self.below(7) - 3).corner()
    }

    /// About half of its settings are given, and every place.
    fn thing(&mut self, kind: &'static Kind) -> Thing {
        let mut thing = Thing::plain(kind);
        for setting in kind.settings() {
            let value = match setting.shape {
                Shape::Place => Value::Place(self.cell(ROOM).corner()),
                _ if self.below(2) == 0 => continue,
                Shape::Number { min, max, whole, .. } => {
                    let (least, most) = (min.max(-12.0), max.min(12.0));
                    let number = least + (most - least) * f64::from(self.below(17)) / 16.0;
                    // At a round speed, a step can end exactly on a limit, and rounding decides which side that is.
                    let hair = if setting.name.ends_with("speed") { 0.0013 } else { 0.0 };
                    Value::Number(
                        if whole { number.round() } else { (number * 4.0).round() / 4.0 + hair }.clamp(min, max),
                    )
                }
                Shape::Flag { default } => Value::Flag(!default),
                Shape::Choice { options, .. } => Value::Choice(options()[self.below(options().len() as i32) as usize]),
                Shape::Pair { .. } => Value::Pair(self.offset()),
                Shape::Path { .. } => Value::Path(vec![self.offset(), self.offset()]),
                Shape::Rules { settings } => {
                    let rule = &settings[self.below(settings.len() as i32) as usize];
                    Value::Rules([(rule.name, rule.default_value())].into())
                }
                Shape::Text { .. } | Shape::Lines | Shape::Phases { .. } => continue,
            };
            thing.settings.insert(setting.name, value);
        }
        thing
    }

    /// A floor with these kinds over it, some in the grid and some among the objects. Some are set for their whole kind.
    fn level(&mut self, kinds: &[&'static Kind]) -> Sample {
        let mut file = LevelFile::new(Grid::filled(ROOM, '.'));
        (0..ROOM.width).for_each(|x| file.grid.set(at(x, ROOM.height - 1), '#'));
        for (&kind, symbol) in kinds.iter().zip('α'..) {
            let (mut thing, pos) = (self.thing(kind), self.cell(GridSize { height: ROOM.height - 1, ..ROOM }));
            let has_place = thing.settings.values().any(|value| matches!(value, Value::Place(_)));
            if kind.is_actor() && !has_place && !thing.settings.is_empty() && self.below(4) == 0 {
                file.pins.kinds.insert(kind.name, std::mem::take(&mut thing.settings));
            }
            if self.below(2) == 0 {
                file.grid.set(pos, symbol);
                file.legend.insert(symbol, thing);
            } else {
                let between_cells = if kind.is_tile() { 0.0 } else { f64::from(self.below(2)) / 4.0 };
                file.objects.push(Object { thing, at: pos.corner() + Vec2::new(between_cells, 0.0) });
            }
        }
        Sample { name: format!("{kinds:?}"), text: file.to_toml(), ..Sample::default() }
    }
}

fn samples() -> Vec<Sample> {
    let (mut dice, kinds) = (Dice::new(), Vec::from_iter(Kind::placeable()));
    let mut samples = Vec::new();
    for &kind in &kinds {
        let count = 1 + kind.settings().len().min(4);
        samples.extend((0..count).map(|_| dice.level(&[kind])));
    }
    for _ in 0..25 {
        let chosen = Vec::from_iter((0..12).map(|_| kinds[dice.below(kinds.len() as i32) as usize]));
        samples.push(dice.level(&chosen));
    }
    let examples = Pack::load(concat!(env!("CARGO_MANIFEST_DIR"), "/packs/examples").as_ref());
    for pack in [Pack::built_in().unwrap(), Pack::two_by_two().unwrap(), examples.unwrap()] {
        samples.extend(pack.levels.iter().map(|level| Sample {
            name: level.file.clone(),
            text: pack.source(&level.file).unwrap().text().into(),
            vocabulary: pack.content().vocabulary,
            pins: pack.pins.clone(),
        }));
    }
    samples
}

/// Boxes by name, in thousandths of a tile and in order.
type Boxes = Vec<(String, [i64; 4])>;

fn sorted(boxes: impl IntoIterator<Item = (String, Rect)>, seen_as: &dyn Fn(Rect) -> Rect) -> Boxes {
    // The odd fraction keeps round numbers from lying just where rounding could go either way.
    let numbers = |Rect { x, y, w, h }| [x, y, w, h].map(|tiles| (tiles * 1000.0 + 0.0137).round() as i64);
    let mut boxes = Vec::from_iter(boxes.into_iter().map(|(name, rect)| (name, numbers(seen_as(rect)))));
    boxes.sort();
    boxes
}

/// Each tile, where a slope is the heights of its two ends, and a belt is where it takes something in a second.
fn tile_boxes(level: &Level) -> Vec<(String, Rect)> {
    let mut boxes = Vec::new();
    for (cell, tile) in level.size.span().iter().map(|pos| (pos.rect(), level.tile(pos))) {
        match tile {
            Tile::Air => {}
            Tile::Slope(slope) => {
                let ends = [(cell.x, slope.ends().0), (cell.right(), slope.ends().1)];
                boxes.extend(ends.map(|(x, depth)| ("slope".into(), Rect::new(x, cell.y + depth, 0.0, 0.0))));
            }
            Tile::Conveyor(belt) => boxes.push(("belt".into(), cell.moved(Vec2::new(belt.tiles_per_second(), 0.0)))),
            Tile::WiredConveyor(channel, belt) => {
                boxes.push((format!("belt on {channel:?}"), cell.moved(Vec2::new(belt.tiles_per_second(), 0.0))));
            }
            Tile::Lock(_) => boxes.push(("lock".into(), cell)),
            tile => boxes.push((format!("{tile:?}"), cell)),
        }
    }
    boxes
}

/// Where each door and warp is, and where it leads.
fn links(world: &World) -> Vec<(Rect, Rect)> {
    let link = |landmark| match landmark {
        Landmark::Door { from, to, .. } | Landmark::Warp { from, to } => Some((from, Rect::new(to.x, to.y, 1.0, 1.0))),
        _ => None,
    };
    world.landmarks().into_iter().filter_map(link).collect()
}

fn world(level: &Level) -> World {
    World::new(Arc::new(level.clone()), &Rules::default(), Entry::default())
}

/// The level at rest, and then all that is in it from time to time, as a hero who starts at `start` holds `input`.
fn history(level: &Level, start: Vec2, input: Input, seen_as: &dyn Fn(Rect) -> Rect) -> Vec<Boxes> {
    let mut level = Level { start, ..level.clone() };
    // A foot that is exactly on the line between two tiles is on the right one, so enemies start a hair off the grid.
    for placement in level.placements.iter_mut().filter(|it| level.things[it.thing as usize].kind.is_spawnable()) {
        placement.cell.x += if input == Input::RIGHT { 0.0013 } else { -0.0013 };
    }
    let (level, mut world) = (&level, world(&level));
    let ends = links(&world).into_iter().flat_map(|(from, to)| [("to".into(), to), ("link".into(), from.union(to))]);
    let mut history = vec![sorted(tile_boxes(level).into_iter().chain(ends), seen_as)];
    for tick in 1..=200 {
        world.step(if tick < 30 { input } else { Input::default() });
        if tick % 40 == 0 {
            let mut figures = Vec::new();
            world.figures(level.size.span().rect(), &mut figures);
            // A flag's cloth always hangs to the right.
            let drawn =
                figures.iter().filter(|figure| !figure.sprite.ends_with("flag")).map(|figure| ("drawn", figure.hitbox));
            let boxes = world.actor_boxes().into_iter().chain(drawn);
            history.push(sorted(boxes.map(|(name, rect)| (name.into(), rect)), seen_as));
        }
    }
    history
}

#[track_caller]
fn assert_same(sample: &Sample, expected: &[Boxes], found: &[Boxes]) {
    for (moment, (expected, found)) in expected.iter().zip(found).enumerate() {
        let only_in =
            |one: &Boxes, other: &Boxes| Vec::from_iter(one.iter().filter(|it| !other.contains(it)).take(4).cloned());
        let differences = || format!("{:?} and not {:?}", only_in(found, expected), only_in(expected, found));
        let text = if sample.name.ends_with(".toml") { "" } else { &sample.text };
        assert!(expected == found, "{} at moment {moment} has {}\n{text}", sample.name, differences());
    }
}

/// Off the grid, so that nothing is exactly as near to the hero's left as to their right.
fn some_start(level: &Level, dice: &mut Dice) -> Vec2 {
    let mut cells = std::iter::repeat_with(|| dice.cell(level.size).corner() + Vec2::new(0.0731, 0.0)).take(1000);
    cells.find(|&cell| !level.is_walled(Rect::in_cell(cell, Vec2::new(1.0, 2.0)))).unwrap()
}

#[test]
fn a_flipped_level_plays_as_the_mirror_image_of_the_first() {
    let mut dice = Dice::new();
    for sample in samples() {
        let level = sample.after(|_| {});
        let flipped = sample.after(|draft| draft.flip(draft.size().span(), Axis::Across).unwrap());
        let mirror = |rect: Rect| Rect { x: f64::from(level.size.width) - rect.right(), ..rect };
        let start = some_start(&level, &mut dice);
        let image = mirror(Rect::new(start.x, start.y, 1.0, 1.0)).corner();
        let mut expected = history(&level, start, Input::RIGHT, &mirror);
        // What a spawner lets out sideways slides exactly one tile, so rounding decides the tick at which it is out.
        let is_sideways =
            |thing: &Thing| matches!(thing.settings.get("direction"), Some(Value::Choice("left" | "right")));
        if level.things.iter().any(|thing| thing.kind.name == "spawner" && is_sideways(thing)) {
            expected.truncate(2);
        }
        assert_same(&sample, &expected, &history(&flipped, image, Input::LEFT, &|rect| rect));
        if level.start != Vec2::ZERO {
            assert_eq!(flipped.start, mirror(Rect::new(level.start.x, level.start.y, 1.0, 1.0)).corner());
        }
    }
}

/// The tiles, the links, and where each thing is and can go, which takes no play to see.
fn layout(level: &Level, seen_as: &dyn Fn(Rect) -> Rect) -> [Boxes; 1] {
    let world = world(level);
    let ends = links(&world).into_iter().map(|(from, to)| ("link".into(), from.union(to)));
    let placed =
        world.actor_boxes().into_iter().rev().take(level.placements.len()).map(|(name, rect)| (name.into(), rect));
    [sorted(tile_boxes(level).into_iter().chain(ends).chain(placed), seen_as)]
}

#[test]
fn flipping_any_part_twice_gives_the_level_back() {
    let mut dice = Dice::new();
    for sample in samples() {
        let level = sample.after(|_| {});
        let start = some_start(&level, &mut dice);
        let twice = sample.after(|draft| {
            let part = between(dice.cell(level.size), dice.cell(level.size));
            for (span, axis) in
                [level.size.span(), part].into_iter().flat_map(|span| [(span, Axis::Across), (span, Axis::Down)])
            {
                (0..2).for_each(|_| draft.flip(span, axis).unwrap());
            }
        });
        let history = |level| history(level, start, Input::RIGHT, &|rect| rect);
        assert_same(&sample, &history(&level), &history(&twice));
    }
}

#[test]
fn deleting_what_was_inserted_gives_the_level_back() {
    let mut dice = Dice::new();
    for sample in samples() {
        let level = sample.after(|_| {});
        let back = sample.after(|draft| {
            for axis in [Axis::Across, Axis::Down] {
                let first = dice.cell(level.size);
                let span = between(first, first.offset(dice.below(3), dice.below(3)));
                draft.insert(span, axis).unwrap();
                draft.delete(span, axis).unwrap();
            }
        });
        assert_same(&sample, &layout(&level, &|rect| rect), &layout(&back, &|rect| rect));
    }
}

/// What is drawn of each thing that has both a width and a height.
fn regions(level: &Level) -> Vec<(String, Rect)> {
    let preview = |thing: &Thing, cell| {
        let mut figures = Vec::new();
        thing.preview(cell, &|_| Tile::Air, &mut figures);
        figures.into_iter().map(|figure| figure.hitbox).reduce(Rect::union)
    };
    let is_region = |thing: &Thing| ["width", "height"].iter().all(|name| thing.setting(name).is_some());
    let whole = |thing: &Thing| {
        let for_kind = level.pins.kinds.get(thing.kind.name).cloned().unwrap_or_default();
        Thing { settings: for_kind.into_iter().chain(thing.settings.clone()).collect(), ..thing.clone() }
    };
    let regions = level.placed().filter(|(thing, _)| is_region(thing));
    regions.filter_map(|(thing, cell)| Some((thing.kind.name.into(), preview(&whole(thing), cell)?))).collect()
}

#[test]
fn inserted_columns_move_links_and_stretch_regions() {
    let mut dice = Dice::new();
    for sample in samples() {
        let level = sample.after(|_| {});
        let seam = 1 + dice.below(level.size.width - 1);
        let wider = sample.after(|draft| draft.insert(between(at(seam, 0), at(seam + 2, 0)), Axis::Across).unwrap());
        let seam = f64::from(seam);
        let stretched = |rect: Rect| match rect {
            _ if rect.x >= seam => Rect { x: rect.x + 3.0, ..rect },
            _ if rect.right() > seam => Rect { w: rect.w + 3.0, ..rect },
            _ => rect,
        };
        let boxes = |level: &Level| {
            let ends = links(&world(level)).into_iter().map(|(_, to)| ("to".into(), to));
            ends.chain(regions(level))
        };
        assert_same(&sample, &[sorted(boxes(&level), &stretched)], &[sorted(boxes(&wider), &|rect| rect)]);
    }
}

#[test]
fn resizing_moving_and_pasting_take_links_along() {
    let by = at(5, 2);
    for sample in samples() {
        let level = sample.after(|_| {});
        let (all, larger) =
            (level.size.span(), GridSize { width: level.size.width + 7, height: level.size.height + 3 });
        let boxes = |level: &Level| {
            let ends = links(&world(level)).into_iter().map(|(from, to)| ("link".into(), from.union(to)));
            ends.chain(tile_boxes(level))
        };
        let edits: [&dyn Fn(&mut Draft); 3] = [
            &|draft| draft.resize(larger, by).unwrap(),
            &|draft| {
                draft.resize(larger, at(0, 0)).unwrap();
                draft.shift_span(all, by);
            },
            &|draft| {
                let clip = draft.copy(all);
                draft.erase(all);
                draft.resize(larger, at(0, 0)).unwrap();
                draft.paste(&clip, by).unwrap();
            },
        ];
        for edit in edits {
            let expected = sorted(boxes(&level), &|rect| rect.moved(by.corner()));
            assert_same(&sample, &[expected], &[sorted(boxes(&sample.after(edit)), &|rect| rect)]);
        }
    }
}
