//! The places where a hero can change a fact of the puzzle: a switch, a sensor, a key, a lock.

use super::circuit::{Circuit, condition, has_memory};
use super::map::Vertical;
use super::puzzle::Fact;
use super::tasks::{TaskId, Tasks};
use crate::sim::{BitSet, Channel, Landmark, Logic, Rect, Tile, World};

/// Logic copies the triggers of its inputs, so a long chain of it would double them again and again.
const MOST_COPIES: usize = 256;

#[derive(Clone, Copy)]
pub struct Trigger {
    pub fact: Fact,
    pub at: Rect,
    pub change: Change,
    pub needs: Needs,
    /// What there is to do first, if being there is not enough.
    pub task: Option<TaskId>,
    pub vertical: Option<Vertical>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Set,
    /// The same, whether the hero likes it or not.
    Force,
    Clear,
    Flip,
}

#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    Channel(Channel),
    /// That its condition holds.
    Logic(Logic),
    Key,
}

impl Trigger {
    fn new(fact: Fact, at: Rect, change: Change) -> Self {
        Self { fact, at, change, needs: Needs::Nothing, task: None, vertical: None }
    }

    pub fn is_for(&self, channels: BitSet) -> bool {
        matches!(self.fact, Fact::ChannelOn(number) if channels.contains(number))
    }

    pub fn all(world: &World, landmarks: &[Landmark], circuit: &Circuit, tasks: &Tasks) -> Vec<Self> {
        let placed = landmarks.iter().enumerate().filter_map(|(place, it)| Self::of_landmark(place, it, tasks));
        let mut triggers = Vec::from_iter(placed);
        for (pos, &tile) in world.level().size.span().iter().zip(&world.level().tiles) {
            match tile {
                Tile::Switch(channel, _) => triggers.push(Self {
                    vertical: Some(Vertical::Up),
                    ..Self::new(Fact::channel(channel), pos.offset(0, 1).rect(), Change::Flip)
                }),
                Tile::Lock(number) => {
                    let sides = [pos.rect().grown(1.0, 0.0), pos.rect().grown(0.0, 1.0)];
                    let opening = |at| Self::new(Fact::LockOpen(number.into()), at, Change::Set);
                    triggers.extend(sides.map(|at| Self { needs: Needs::Key, ..opening(at) }));
                }
                _ => {}
            }
        }
        for logic in circuit.logic.iter().filter(|logic| has_memory(logic)) {
            let copies = Vec::from_iter(Self::of_logic(logic, &triggers, circuit, tasks).take(MOST_COPIES));
            triggers.extend(copies);
        }
        triggers
    }

    /// `place` is where `landmark` is among the landmarks.
    fn of_landmark(place: usize, landmark: &Landmark, tasks: &Tasks) -> Option<Self> {
        let task = tasks.at_landmark(place);
        let turning = |channel, at, change| Self { task, ..Self::new(Fact::channel(channel), at, change) };
        Some(match *landmark {
            Landmark::Sensor { channel, at, once: true } => turning(channel, at, Change::Force),
            Landmark::Plate { channel, at } if task.is_some() => turning(channel, at, Change::Set),
            Landmark::Sensor { channel, at, .. } | Landmark::Plate { channel, at } => {
                turning(channel, at, Change::Flip)
            }
            Landmark::Guard { channel, home, .. } => turning(channel, home, Change::Set),
            Landmark::Talk { at, channel, needs } => Self {
                needs: needs.map_or(Needs::Nothing, Needs::Channel),
                vertical: Some(Vertical::Up),
                ..turning(channel, at, Change::Set)
            },
            Landmark::Jar { at, channel, .. } => Self {
                needs: channel.map_or(Needs::Nothing, Needs::Channel),
                ..Self::new(Fact::JarBurst(place), at, Change::Set)
            },
            Landmark::Key { number, at } => Self::new(Fact::KeyTaken(number), at, Change::Set),
            Landmark::Gem { number, at } => Self::new(Fact::GemTaken(number), at, Change::Set),
            _ => return None,
        })
    }

    /// Logic that has memory is set off, or reset, wherever what feeds it can be changed.
    fn of_logic(logic: &Logic, triggers: &[Self], circuit: &Circuit, tasks: &Tasks) -> impl Iterator<Item = Self> {
        let (fact, is_simple) = (Fact::channel(logic.channel), circuit.is_simple(logic));
        let count = tasks.of_counter(logic);
        let (inputs, resets) = (circuit.feeding(condition(logic)), circuit.feeding(logic.reset));
        let setting = triggers.iter().filter(move |source| source.is_for(inputs)).map(move |&source| {
            let is_at_a_touch = source.task.is_none() && source.vertical.is_none();
            let change = match logic.counter {
                0 => Change::Flip,
                1 if is_simple && is_at_a_touch => Change::Force,
                _ => Change::Set,
            };
            let needs = if is_simple { source.needs } else { Needs::Logic(*logic) };
            Self { fact, change, needs, task: source.task.or(count), ..source }
        });
        let resetting = triggers.iter().filter(move |source| source.is_for(resets));
        setting.chain(resetting.map(move |&source| Self { fact, change: Change::Clear, ..source }))
    }
}
