//! A platform that follows a path. Its place depends on a clock alone, so it is in the right place after any sleep.
//!
//! The clock of a lift with a channel runs only while that is on.

use super::barrier::read_surface;
use crate::sim::prelude::*;
use crate::sim::waking::SLEEP_MARGIN;

pub static LIFT: Kind =
    Kind::actor("lift", Category::Terrain, "A moving platform", |reader| Lift::new(reader)).symbol('L');

pub(super) const THICKNESS: f64 = 0.5;

/// Landmarks only guide a search, so past this many the paths of lifts are left out rather than fill the memory.
const MOST_LANDMARKS: usize = 250_000;

struct Lift {
    segments: Vec<Segment>,
    /// Of all the segments together.
    length: f64,
    speed: f64,
    width: f64,
    loops: bool,
    wait: f64,
    phase: f64,
    solid_kind: SolidKind,
    channel: Option<Channel>,
}

/// A straight part of the path, between two offsets from the lift's place.
struct Segment {
    from: Vec2,
    to: Vec2,
    length: f64,
}

impl Segment {
    fn at(&self, share: f64) -> Vec2 {
        self.from + (self.to - self.from) * share
    }
}

impl Lift {
    fn new(reader: &mut SettingsReader) -> Box<Self> {
        let stops = reader.path("path", const { &[Vec2::new(4.0, 0.0)] }, "stops, as [right, down] from its place");
        let speed = reader.speed(2.5);
        let width = reader.width(3.0, 0.5..=32.0);
        let loops = reader.flag("loop", false, "go on from the last stop to the first, instead of turning back");
        let starts = std::iter::once(Vec2::ZERO).chain(stops.iter().copied());
        let ends = stops.iter().copied().chain(loops.then_some(Vec2::ZERO));
        let segments: Vec<Segment> =
            starts.zip(ends).map(|(from, to)| Segment { from, to, length: (to - from).length() }).collect();
        Box::new(Self {
            length: segments.iter().map(|segment| segment.length).sum(),
            segments,
            speed,
            width,
            loops,
            wait: reader.number("wait", 0.5, 0.0..=60.0, "seconds at each end, unless it loops"),
            phase: reader.role(Role::PathPhase, |reader| {
                reader.number("phase", 0.0, 0.0..=1.0, "how far through its round it starts")
            }),
            solid_kind: read_surface(reader),
            channel: reader.channel_to_work(),
        })
    }

    /// How far from its place the lift is at `tick`.
    fn offset(&self, tick: u32) -> Vec2 {
        if self.length == 0.0 {
            return Vec2::ZERO;
        }
        // A wait is counted as the distance it would have covered meanwhile.
        let wait = self.wait * self.speed;
        let round = if self.loops { self.length } else { 2.0 * (self.length + wait) };
        let gone = (f64::from(tick) * TICK * self.speed + self.phase * round) % round;
        let mut left = if self.loops { gone } else { (gone - wait).min(round - gone).clamp(0.0, self.length) };
        for segment in &self.segments {
            if left < segment.length {
                return segment.at(left / segment.length);
            }
            left -= segment.length;
        }
        self.segments.last().map_or(Vec2::ZERO, |segment| segment.to)
    }
}

impl Behavior for Lift {
    fn class(&self) -> ActorClass {
        ActorClass::Platform
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.width, THICKNESS)
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.body.hitbox = actor.home.moved(self.offset(0));
    }

    /// Wider than its path, so that it is awake whenever anything that could stand on it is.
    fn range(&self, actor: &Actor) -> Rect {
        let path = self.segments.iter().fold(actor.home, |all, segment| all.union(actor.home.moved(segment.to)));
        path.grown(SLEEP_MARGIN, SLEEP_MARGIN)
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        if self.channel.is_some() {
            actor.follow(self.channel, world);
            actor.body.hitbox = actor.home.moved(self.offset(world.run_time(self.channel).now));
        }
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.follow(self.channel, world);
        let time = world.run_time(self.channel);
        let now = self.offset(time.now);
        actor.body.hitbox = actor.home.moved(now);
        actor.body.velocity = (now - self.offset(time.last_tick)) * (1.0 / TICK);
    }

    fn solid_kind(&self, _: &Actor) -> Option<SolidKind> {
        Some(self.solid_kind)
    }

    fn links(&self) -> Links {
        Links { obeys: self.channel, ..Links::default() }
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure { effect: actor.effect_if_off(), ..Figure::new(sprite, "idle", actor.body.hitbox) });
    }

    /// Footholds all along its path, at most a tile apart.
    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        let stations = self.segments.iter().flat_map(|segment| {
            let steps = segment.length as u32 + 1;
            (0..=steps).map(move |step| segment.at(f64::from(step) / f64::from(steps)))
        });
        let room = MOST_LANDMARKS.saturating_sub(out.len());
        let foothold = |at| self.channel.map_or(Landmark::Foothold(at), |channel| Landmark::WiredFoothold(at, channel));
        out.extend(stations.take(room).map(|offset| foothold(actor.home.moved(offset))));
        out.extend(self.channel.map(|_| Landmark::Foothold(actor.body.hitbox)));
    }

    fn report(&self, actor: &Actor, world: &World, hero: Rect, situation: &mut Situation) {
        situation.near_lift |=
            actor.placement.is_some_and(|id| world.terrain.course.ranges[id as usize].overlaps(hero));
    }
}
