//! Tells a leap that a person can aim from one that they must guess at, in a window of 80x24.
//!
//! A leap goes from one support to the next. Besides a floor, a ladder and water, a support is whatever gives a flight a
//! fresh start: an enemy or a spring to bounce on, a wall to slide down, a dash given back, or rising air.

use std::rc::Rc;

use super::state::has_footing;
use crate::game::camera::{Camera, Gaze};
use crate::sim::{Death, Event, Facing, HeroId, Input, Landmark, Move, Outcome, Rect, TilePos, Vec2, World};

/// How far a person goes along a floor to look over its edge, in tiles.
const WALK_TO_EDGE: f64 = 12.0;
/// A landing is seen if its floor shows within this many tiles of it.
const SAME_FLOOR: f64 = 30.0;
/// How much of a floor must show, in tiles.
const FLOOR_SHOWN: f64 = 0.2;
/// A floor is followed with a box of this size, in steps of this length.
const PROBE: Vec2 = Vec2::new(0.1, 0.5);
const PROBE_STEP: f64 = 0.25;
/// How far past the edge of a floor a standing hero's middle can be.
const OVERHANG: f64 = 0.35;

/// Misses are tried from moments of a flight that are this many ticks apart.
const TICKS_BETWEEN_MOMENTS: u32 = 16;
const MOST_MOMENTS: usize = 24;
/// In ticks.
const LONGEST_MISS: u32 = 600;
/// How long a miss holds a direction, in ticks.
const HOLDS: [u32; 3] = [15, 40, LONGEST_MISS];

/// A leap whose landing was out of sight, and could have been missed with fatal results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlindLeap {
    /// The last place from which the hero could have looked.
    pub from: TilePos,
    pub to: TilePos,
    /// The tick in which the hero left their support.
    pub tick: u32,
    /// The share of the other ways to steer that kill. It is more than 0, and only
    /// [`LeapWatcher::leaps_along`] counts them all.
    pub fatal_share: f64,
}

/// Where a hero has, or last had, a support.
#[derive(Clone, Copy)]
struct Support {
    hitbox: Rect,
    is_floor: bool,
}

impl Support {
    fn of(world: &World) -> Self {
        Self { hitbox: world.hero().hitbox(), is_floor: world.hero().grounded() }
    }
}

/// A point of a flight, with the buttons that were down.
struct Moment {
    world: World,
    held: Input,
}

/// Follows a hero from tick to tick, and judges each leap as it ends.
#[derive(Clone)]
pub struct LeapWatcher {
    updrafts: Rc<[Rect]>,
    support: Support,
    dashes: u32,
    /// It stops trying misses after this many have killed. One is enough to tell that a leap is blind.
    most_fatal: usize,
    /// The flight under way, from its first tick.
    flight: Vec<Rc<Moment>>,
}

impl LeapWatcher {
    pub fn new(world: &World) -> Self {
        let updrafts = world.landmarks().into_iter().filter_map(|landmark| match landmark {
            Landmark::Updraft(area, _) => Some(area),
            _ => None,
        });
        Self {
            updrafts: updrafts.collect(),
            support: Support::of(world),
            dashes: dashes(world),
            most_fatal: 1,
            flight: Vec::new(),
        }
    }

    /// The blind leaps that `inputs` make from `start`.
    pub fn leaps_along(start: &World, inputs: &[Input]) -> Vec<BlindLeap> {
        let (mut world, mut watcher) = (start.clone(), Self { most_fatal: usize::MAX, ..Self::new(start) });
        let step = |&input: &Input| {
            let events = world.step(input).events;
            watcher.watch(&world, input, &events)
        };
        inputs.iter().filter_map(step).collect()
    }

    /// Takes in the tick that `world` has just made. Gives the leap that it ended, if that was blind.
    pub fn watch(&mut self, world: &World, input: Input, events: &[Event]) -> Option<BlindLeap> {
        let has_dash_back = std::mem::replace(&mut self.dashes, dashes(world)) < self.dashes;
        if events.iter().any(|event| matches!(event, Event::Warped { .. } | Event::Died(_))) {
            (self.support, self.flight) = (Support::of(world), Vec::new());
            return None;
        }
        if !(has_dash_back || self.is_supported(world, events)) {
            let is_due =
                self.flight.last().is_none_or(|last| world.elapsed() >= last.world.elapsed() + TICKS_BETWEEN_MOMENTS);
            if is_due && self.flight.len() < MOST_MOMENTS {
                self.flight.push(Rc::new(Moment { world: world.clone(), held: input }));
            }
            return None;
        }
        let from = std::mem::replace(&mut self.support, Support::of(world));
        judge(from, &std::mem::take(&mut self.flight), world, self.most_fatal)
    }

    fn is_supported(&self, world: &World, events: &[Event]) -> bool {
        let hero = world.hero();
        let renews_flight = |event: &Event| {
            matches!(
                event,
                Event::Stomped { .. }
                    | Event::Sprang { .. }
                    | Event::Scraped { .. }
                    | Event::UsedMove { which: Move::WallJump, .. }
            )
        };
        let rides_the_air = hero.is_gliding() || hero.velocity().y < 0.0;
        has_footing(world)
            || world.outcome() == Outcome::Won
            || events.iter().any(renews_flight)
            || rides_the_air && self.updrafts.iter().any(|area| area.overlaps(hero.hitbox()))
    }
}

fn dashes(world: &World) -> u32 {
    world.available_moves(HeroId::FIRST).dashes
}

fn judge(from: Support, flight: &[Rc<Moment>], landed: &World, most_fatal: usize) -> Option<BlindLeap> {
    let (takeoff, to) = (&flight.first()?.world, Support::of(landed));
    let (start, end) = (from.hitbox.feet(), to.hitbox.feet());
    let (way, across) = (Facing::of(end.x - start.x), (end.x - start.x).abs());
    let below = Vec2::new(0.0, FLOOR_SHOWN);
    // Most leaps are settled by a glance.
    if Camera::standard_view_from(takeoff, start, way, None).contains(end + below) {
        return None;
    }

    let back = Vec2::new(-way.sign() * OVERHANG, 0.0);
    let edge = from.is_floor.then(|| floor_from(takeoff, start + back, way, across.min(WALK_TO_EDGE)).last()).flatten();
    let gazes = [None, Some(Gaze::Ahead), Some(Gaze::Down), Some(Gaze::Up)];
    // Only a hero who stands can look up or down.
    let gazes = if from.is_floor { &gazes[..] } else { &gazes[..2] };
    let landing = match to.is_floor {
        true => Vec::from_iter(floor_from(landed, end, way.reversed(), across.min(SAME_FLOOR)).chain([end])),
        false => vec![end, end - Vec2::new(0.0, to.hitbox.h)],
    };
    let shows_landing = |feet: Vec2, facing: Facing| {
        let mut views = gazes.iter().map(|&gaze| Camera::standard_view_from(takeoff, feet, facing, gaze));
        views.any(|view| landing.iter().any(|&spot| view.contains(spot + below)))
    };
    let mut viewpoints = edge.map(|edge| edge - back).into_iter().chain([start]);
    if viewpoints.any(|feet| shows_landing(feet, way) || shows_landing(feet, way.reversed())) {
        return None;
    }

    let tile = |feet: Vec2| (feet - below).tile();
    // They may also just step off the edge.
    let stepping_off = edge.map(|edge| {
        let past_edge = edge + Vec2::new(way.sign() * (from.hitbox.w / 2.0 + PROBE_STEP), 0.0);
        Rc::new(Moment { world: takeoff.with_hero_at(HeroId::FIRST, past_edge), held: Input::empty() })
    });
    let moments = Vec::from_iter(stepping_off.into_iter().chain(flight.iter().cloned()));
    // The way off the ledge need not be the way to the landing.
    let turns_back = flight.iter().any(|moment| (moment.world.hero().hitbox().feet().x - start.x) * way.sign() < 0.0);
    let ways = [way, way.reversed()];
    let fatal_share = fatal_share(&moments, if turns_back { &ways } else { &ways[..1] }, most_fatal);
    let leap = BlindLeap { from: tile(edge.unwrap_or(start)), to: tile(end), tick: takeoff.elapsed(), fatal_share };
    (fatal_share > 0.0).then_some(leap)
}

/// Places on the floor that is under `feet`, for `length` tiles or to its end.
fn floor_from(world: &World, feet: Vec2, way: Facing, length: f64) -> impl Iterator<Item = Vec2> {
    let settled = |probe: Rect| {
        let ground = world.ground_below(probe, PROBE.y).filter(|ground| ground.is_safe)?;
        Some(Rect { y: ground.y - probe.h, ..probe })
    };
    let next = move |&probe: &Rect| settled(world.slide(probe, way.sign() * PROBE_STEP, true)?);
    let probes = std::iter::successors(settled(Rect::standing(feet, PROBE)), next);
    probes.take(1 + (length / PROBE_STEP) as usize).map(Rect::feet)
}

/// Someone who cannot see the landing may, from any of `moments`, steer one of `ways` for any length of time.
fn fatal_share(moments: &[Rc<Moment>], ways: &[Facing], most_fatal: usize) -> f64 {
    let holds = ways.iter().flat_map(|&way| HOLDS.map(|ticks| (way, ticks)));
    let steerings = Vec::from_iter(holds.chain([(ways[0], 0)]));
    let misses = moments.iter().flat_map(|moment| steerings.iter().map(move |&(way, ticks)| (moment, way, ticks)));
    let fatal = misses.filter(|&(moment, way, ticks)| is_fatal(moment, way, ticks)).take(most_fatal).count();
    fatal as f64 / (moments.len() * steerings.len()) as f64
}

/// Whether holding `way` for `ticks` ends in a pit, lava or spikes. An enemy in the way is bad luck, and not a miss.
fn is_fatal(moment: &Moment, way: Facing, ticks: u32) -> bool {
    let (mut world, steering) = (moment.world.clone(), if way == Facing::Left { Input::LEFT } else { Input::RIGHT });
    for tick in 0..LONGEST_MISS {
        let mut input = moment.held & (Input::RUN | Input::JUMP);
        input.set(steering, tick < ticks);
        if world.hero().velocity().y >= 0.0 {
            input.remove(Input::JUMP);
        }
        let events = world.step(input).events;
        if has_footing(&world) || !world.is_playing() {
            return events.iter().any(|event| matches!(event, Event::Died(Death::Fall | Death::Lava | Death::Spikes)));
        }
    }
    false
}
