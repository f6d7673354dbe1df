//! The places where a person lets go of the keys: the start, checkpoints and signs.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Unfairness, UnfairnessKind};
use crate::sim::{CHECKPOINT, Death, Entry, Event, HeroId, Input, Rect, SIGN, TICKS_PER_SECOND, Vec2, World};

const REST_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Bounds the time that a level takes. Any more checkpoints and signs are not judged.
const MOST_RESTS: usize = 500;
/// The run passes a rest when it comes this near, in tiles.
const NEAR: f64 = 4.0;
/// A sign that is higher than this above safe ground is read in passing, in tiles.
const SIGN_HEIGHT: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Start,
    Checkpoint,
    Sign,
}

impl Rest {
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Checkpoint => "checkpoint",
            Self::Sign => "sign",
        }
    }
}

/// A hero who has stood for so many ticks is hurt, or dies.
type Harm = (u32, Option<Death>);

/// `run` tells what a hero has done by the time that they come to each rest. It may be empty.
pub fn unsafe_rests(start: &World, run: &[Input], cancel: &AtomicBool) -> Vec<Unfairness> {
    let placed = start.level().placed().filter_map(|(thing, cell)| match thing.kind {
        kind if *kind == CHECKPOINT => Some((Rest::Checkpoint, cell)),
        kind if *kind == SIGN => Some((Rest::Sign, cell)),
        _ => None,
    });
    let rests = Vec::from_iter([(Rest::Start, start.level().start)].into_iter().chain(placed.take(MOST_RESTS)));
    let entries = entries_on_passing(start, run, &rests);
    let judge = |(&(rest, cell), entry): (&(Rest, Vec2), Option<Entry>)| {
        let (ticks, death) = harm_at(rest, cell, start)?;
        // A boss may have fallen, or a bridge been switched on, before anyone comes here.
        if let Some(entry) = entry {
            harm_at(rest, cell, &start.restarted(entry))?;
        }
        let at = (cell + Vec2::new(0.5, 0.5)).tile();
        Some(Unfairness { at, kind: UnfairnessKind::UnsafeRest { rest, ticks, death } })
    };
    rests.iter().zip(entries).take_while(|_| !cancel.load(Ordering::Relaxed)).filter_map(judge).collect()
}

/// For each rest, an entry at the level's start with all that the run has done when it first comes near.
fn entries_on_passing(start: &World, run: &[Input], rests: &[(Rest, Vec2)]) -> Vec<Option<Entry>> {
    let (mut world, mut entries) = (start.clone(), vec![None; rests.len()]);
    for &input in run {
        world.step(input);
        let around = world.hero().hitbox().grown(NEAR, NEAR);
        for (entry, _) in entries.iter_mut().zip(rests).filter(|(_, (_, cell))| around.contains(*cell)) {
            entry.get_or_insert(Entry { checkpoint: None, progress: world.progress(), ..world.respawn() });
        }
    }
    entries
}

fn harm_at(rest: Rest, cell: Vec2, start: &World) -> Option<Harm> {
    let feet = |cell: Vec2| Rect::in_cell(cell, Vec2::new(1.0, 1.0)).feet();
    let put_at = |cell: Vec2| start.with_hero_at(HeroId::FIRST, feet(cell));
    // One tick wakes what is there.
    let mut arrived = put_at(cell);
    arrived.step(Input::empty());
    match rest {
        Rest::Start => stand(start.clone(), rest),
        Rest::Sign => {
            arrived.ground_below(arrived.hero().hitbox(), SIGN_HEIGHT).filter(|ground| ground.is_safe)?;
            stand(put_at(cell), rest)
        }
        // Both for a hero who comes back after dying, and for one who has just got there.
        Rest::Checkpoint => {
            arrived.step(Input::empty());
            let entry = arrived.respawn();
            let ground = entry.checkpoint?;
            stand(start.restarted(entry), rest).or_else(|| stand(put_at(ground), rest))
        }
    }
}

/// Nobody expects to rest in a chase. But one that begins at the start was not set off by the player.
fn stand(mut world: World, rest: Rest) -> Option<Harm> {
    for tick in 1..=REST_TICKS {
        let before = world.view_bounds(HeroId::FIRST);
        let events = world.step(Input::empty()).events;
        let after = world.view_bounds(HeroId::FIRST);
        let is_scrolling =
            after != before && after.overlaps(before) && (after.w - before.w).abs() + (after.h - before.h).abs() < 0.01;
        let is_chased = is_scrolling || events.contains(&Event::Rumbled) && world.boss_bar().is_none();
        if is_chased && rest != Rest::Start {
            return None;
        }
        for event in events {
            match event {
                Event::Died(Death::TimeUp | Death::Crowded) | Event::Won => return None,
                Event::Died(death) => return Some((tick, Some(death))),
                Event::Hurt => return Some((tick, None)),
                _ => {}
            }
        }
    }
    None
}
