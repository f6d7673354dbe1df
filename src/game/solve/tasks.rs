//! The triggers that take work: enemies to defeat, a crate to bring to a plate, a count to reach, lines to hear.
//!
//! The map takes each for one step. These say how much of it is left, and where to go meanwhile.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::map::{Cost, TILE};
use crate::sim::{BitSet, Channel, Facing, Landmark, Logic, Rect, Situation, TilePos, Vec2, World};

/// A place in [`Tasks`].
pub type TaskId = u8;

/// A route has a bit for each.
const MOST_TASKS: usize = u32::BITS as usize;
/// In one task.
const MOST_THINGS: usize = 64;

/// A crate is taken to be meant for a plate that is at most this far away, in tiles.
const FARTHEST_CRATE: f64 = 40.0;
/// For each tile that a crate has still to go.
const PUSHING: Cost = 6 * TILE;
/// For each time that a counter has still to count.
const COUNTING: Cost = 20 * TILE;
/// For each line that might still be said, of so many.
const HEARING: Cost = 10 * TILE;
const MOST_LINES: usize = 32;

/// A placement's number, and where it begins.
type Placed = (u32, Rect);

enum Work {
    Defeat(Vec<Placed>),
    Weigh { plate: Rect, crates: Vec<Placed> },
    Count(u8),
    Talk,
}

pub struct Task {
    pub channel: Channel,
    work: Work,
    /// All that it takes place in.
    pub area: Rect,
    /// The first and the last of the tiles where the map has it done.
    pub ends: [TilePos; 2],
}

/// Where a hero should be to get on with a task.
pub struct Target {
    pub at: Vec2,
    /// The way to push, for a hero who is there.
    pub push: Option<Facing>,
}

#[derive(Default)]
pub struct Tasks {
    list: Vec<Task>,
    /// By a landmark's place among the landmarks.
    of_landmarks: HashMap<usize, TaskId>,
}

impl Tasks {
    pub fn new(landmarks: &[Landmark], logic: &[Logic]) -> Self {
        let (mut groups, mut plates, mut crates) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Vec::new());
        for (place, landmark) in landmarks.iter().enumerate() {
            match *landmark {
                Landmark::Guard { id, channel, home } => groups.entry(channel).or_default().push((place, (id, home))),
                Landmark::Plate { channel, at } if plates.len() < MOST_THINGS => plates.push((place, channel, at)),
                Landmark::Crate { id, home } if crates.len() < MOST_THINGS => crates.push((id, home)),
                _ => {}
            }
        }
        let mut tasks = Self::default();
        for (channel, group) in groups.into_iter().filter(|(_, group)| group.len() <= MOST_THINGS) {
            let (places, guards): (Vec<_>, Vec<Placed>) = group.into_iter().unzip();
            let homes = Vec::from_iter(guards.iter().map(|guard| guard.1));
            tasks.add(channel, Work::Defeat(guards), &homes, &places);
        }
        // Each crate is meant for one plate, the nearest pairs first. Other plates are for the hero.
        let mut pairs = Vec::from_iter(plates.iter().flat_map(|plate| crates.iter().map(move |&load| (*plate, load))));
        pairs.retain(|(plate, load)| gap(plate.2, load.1) <= FARTHEST_CRATE);
        pairs.sort_by(|(a, a_load), (b, b_load)| gap(a.2, a_load.1).total_cmp(&gap(b.2, b_load.1)));
        while let Some(&((place, channel, plate), (id, _))) = pairs.first() {
            let near = crates.iter().copied().filter(|load| gap(plate, load.1) <= FARTHEST_CRATE);
            tasks.add(channel, Work::Weigh { plate, crates: near.collect() }, &[plate], &[place]);
            pairs.retain(|(plate, load)| plate.0 != place && load.0 != id);
        }
        for (place, landmark) in landmarks.iter().enumerate() {
            if let Landmark::Talk { at, channel, .. } = *landmark {
                tasks.add(channel, Work::Talk, &[at], &[place]);
            }
        }
        for logic in logic.iter().filter(|logic| logic.counter > 1) {
            tasks.add(logic.channel, Work::Count(logic.counter), &[], &[]);
        }
        tasks
    }

    /// The map has it done in any of `triggers`, which are the landmarks at `places`.
    fn add(&mut self, channel: Channel, work: Work, triggers: &[Rect], places: &[usize]) {
        if self.list.len() == MOST_TASKS {
            return;
        }
        let crates = if let Work::Weigh { crates, .. } = &work { &crates[..] } else { &[] };
        let area = triggers.iter().copied().chain(crates.iter().map(|load| load.1)).reduce(Rect::union);
        let tiles = triggers.iter().map(|trigger| trigger.center().tile());
        let ends = [tiles.clone().min(), tiles.max()].map(Option::unwrap_or_default);
        self.of_landmarks.extend(places.iter().map(|&place| (place, self.list.len() as TaskId)));
        self.list.push(Task { channel, work, area: area.map_or_else(Rect::default, |it| it.grown(10.0, 6.0)), ends });
    }

    pub fn at_landmark(&self, place: usize) -> Option<TaskId> {
        self.of_landmarks.get(&place).copied()
    }

    pub fn of_counter(&self, logic: &Logic) -> Option<TaskId> {
        self.iter()
            .find(|(_, task)| task.channel == logic.channel && matches!(task.work, Work::Count(_)))
            .map(|(id, _)| id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (TaskId, &Task)> {
        (0..).zip(&self.list)
    }

    /// The channels that are on only because a hero stands where a crate should.
    pub fn held_by_hero(&self, world: &World) -> BitSet {
        let (mut timed, mut weighed) = (BitSet::default(), BitSet::default());
        for task in &self.list {
            if let Work::Weigh { plate, crates } = &task.work
                && world.ticks_left(task.channel).is_some()
            {
                timed.set(task.channel.number(), true);
                if crates.iter().any(|&load| place_of(load, world).overlaps(*plate)) {
                    weighed.set(task.channel.number(), true);
                }
            }
        }
        timed.without(weighed)
    }

    /// The work that is left of `task`, and where it lies.
    pub fn progress(&self, task: &Task, world: &World, situation: &Situation) -> (Cost, Option<Target>) {
        let hero = world.hero().hitbox();
        match &task.work {
            Work::Defeat(guards) => {
                let standing = guards.iter().filter(|guard| !world.has_fallen(guard.0));
                let nearest = nearest_to(hero, standing.clone().map(|&guard| place_of(guard, world)));
                (standing.count() as Cost * task.span(), nearest.map(|it| Target { at: it.center(), push: None }))
            }
            Work::Weigh { plate, crates } => {
                let places = crates.iter().map(|&load| place_of(load, world));
                let spare = places.clone().filter(|&load| !self.holds_another_plate(load, *plate));
                let Some(load) = nearest_to(*plate, spare).or_else(|| nearest_to(*plate, places)) else {
                    return (0, None);
                };
                let way = Facing::of(plate.center().x - load.center().x);
                let behind = load.feet() - Vec2::new(way.sign() * (load.w / 2.0 + 0.5), 0.5);
                let is_behind = (behind.x - hero.center().x).abs() < 0.75 && hero.overlaps_y(load);
                let at = if situation.carrying && load.overlaps_x(hero) { plate.center() } else { behind };
                ((gap(load, *plate) * f64::from(PUSHING)) as Cost, Some(Target { at, push: is_behind.then_some(way) }))
            }
            Work::Talk => {
                let heard = if task.area.overlaps(hero) { situation.line } else { 0 };
                (MOST_LINES.saturating_sub(heard) as Cost * HEARING, None)
            }
            Work::Count(counter) => {
                let count = world.logic().find(|(logic, _)| logic.channel == task.channel).map_or(0, |it| it.1.count);
                (Cost::from(counter.saturating_sub(count)) * COUNTING, None)
            }
        }
    }

    fn holds_another_plate(&self, load: Rect, own: Rect) -> bool {
        let is_held =
            |task: &Task| matches!(task.work, Work::Weigh { plate, .. } if plate != own && plate.overlaps(load));
        self.list.iter().any(is_held)
    }
}

impl Task {
    /// More than any walk inside its area.
    pub fn span(&self) -> Cost {
        (2.0 * (self.area.w + self.area.h)) as Cost * TILE
    }

    /// Which of its enemies have fallen.
    pub fn fallen(&self, world: &World) -> BitSet {
        let Work::Defeat(guards) = &self.work else { return BitSet::default() };
        guards.iter().enumerate().filter(|(_, guard)| world.has_fallen(guard.0)).map(|(place, _)| place).collect()
    }
}

fn place_of((id, home): Placed, world: &World) -> Rect {
    world.awake_at(id).unwrap_or(home)
}

/// Along and up, in tiles.
pub fn gap(a: Rect, b: Rect) -> f64 {
    let way = a.feet() - b.feet();
    way.x.abs() + way.y.abs()
}

fn nearest_to(place: Rect, others: impl Iterator<Item = Rect>) -> Option<Rect> {
    others.min_by(|&a, &b| gap(a, place).total_cmp(&gap(b, place)))
}
