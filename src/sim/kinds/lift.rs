//! A platform that follows a path. Its place depends on a clock alone, so it is in the right place after any sleep.
//!
//! The clock of a lift with a channel runs only while that is on.

use super::barrier::read_surface;
use crate::sim::prelude::*;
use crate::sim::track::{MOST_LANDMARKS, Track};
use crate::sim::waking::SLEEP_MARGIN;

pub static LIFT: Kind =
    Kind::actor("lift", Category::Terrain, "A moving platform", |reader| Lift::new(reader)).symbol('L');

pub(super) const THICKNESS: f64 = 0.5;

struct Lift {
    track: Track,
    speed: f64,
    width: f64,
    phase: f64,
    solid_kind: SolidKind,
    channel: Option<Channel>,
}

impl Lift {
    fn new(reader: &mut SettingsReader) -> Box<Self> {
        let stops = reader.path("path", const { &[Vec2::new(4.0, 0.0)] }, "stops, as [right, down] from its place");
        let speed = reader.speed(2.5);
        let width = reader.width(3.0, 0.5..=32.0);
        let loops = reader.flag("loop", false, "go on from the last stop to the first, instead of turning back");
        let wait = reader.number("wait", 0.5, 0.0..=60.0, "seconds at each end, unless it loops");
        Box::new(Self {
            track: Track::new(&stops, loops, wait * speed),
            speed,
            width,
            phase: reader.role(Role::PathPhase, |reader| {
                reader.number("phase", 0.0, 0.0..=1.0, "how far through its round it starts")
            }),
            solid_kind: read_surface(reader),
            channel: reader.channel_to_work(),
        })
    }

    /// How far from its place the lift is at `tick`.
    fn offset(&self, tick: u32) -> Vec2 {
        self.track.offset(f64::from(tick) * TICK * self.speed + self.phase * self.track.round())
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
        self.track.bounds(actor.home).grown(SLEEP_MARGIN, SLEEP_MARGIN)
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
        let room = MOST_LANDMARKS.saturating_sub(out.len());
        let foothold = |at| self.channel.map_or(Landmark::Foothold(at), |channel| Landmark::WiredFoothold(at, channel));
        out.extend(self.track.stations().take(room).map(|offset| foothold(actor.home.moved(offset))));
        out.extend(self.channel.map(|_| Landmark::Foothold(actor.body.hitbox)));
    }

    fn report(&self, actor: &Actor, world: &World, hero: Rect, situation: &mut Situation) {
        situation.near_lift |=
            actor.placement.is_some_and(|id| world.terrain.course.ranges[id as usize].overlaps(hero));
    }
}
