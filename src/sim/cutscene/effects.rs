//! What each step of a scene does to a world. The real world and a stage share this, and so end alike.

use std::sync::Arc;

use super::{Cutscene, Director, Performer, SceneAction, SceneStep};
use crate::sim::actor::{Actor, Status};
use crate::sim::course::{Course, PlacementId};
use crate::sim::mover::Body;
use crate::sim::terrain::Terrain;
use crate::sim::{Event, Facing, HeroId, Heroes, Input, LARGEST_VIEW, Rect, TICK, Vec2, World, ticks};

/// In tiles/s.
const WALKING_SPEED: f64 = 4.0;
const FLYING_SPEED: f64 = 8.0;
const FALLING_SPEED: f64 = 12.0;

/// A hero who is farther than this from the end of a walk is somewhere else, and stays there. In tiles.
const FARTHEST_HERO_WALK: f64 = 20.0;

/// The state of a scene that is being done.
#[derive(Clone)]
pub(super) struct Staging {
    /// Whom its steps mean by the hero.
    pub lead: HeroId,
    pub shot: Shot,
    /// The rest is only for a stage to be drawn by.
    pub picture: super::stage::Picture,
}

/// What the camera is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shot {
    /// Each player's own.
    Hero,
    Placed(PlacementId),
    Cell(Vec2),
}

impl Staging {
    pub fn led_by(lead: HeroId) -> Self {
        Self { lead, shot: Shot::Hero, picture: Default::default() }
    }
}

impl Director {
    pub(super) fn staging_mut(&mut self) -> Option<&mut Staging> {
        self.staging.as_mut().map(Arc::make_mut)
    }
}

impl World {
    /// Does one tick of a step that is `age` ticks old, and gives whether it is done. Most are done at once.
    pub(super) fn do_step(&mut self, course: &Course, scene: &Cutscene, step: &SceneStep, age: u32) -> bool {
        let Some(lead) = self.director.staging.as_ref().map(|staging| staging.lead) else { return true };
        match (&step.action, scene.performer(step)) {
            _ if !self.is_playing() => {}
            (SceneAction::Show, Some(Performer::Hero)) => self.aim(Shot::Hero),
            (SceneAction::Show, Some(Performer::Placed(id))) => self.aim(Shot::Placed(id)),
            (&SceneAction::Camera(cell), _) => self.aim(Shot::Cell(cell)),
            (&SceneAction::TurnOn(channel), _) => self.set_channel(channel, true, None),
            (&SceneAction::TurnOff(channel), _) => self.set_channel(channel, false, None),
            (&SceneAction::Act(seconds), _) if age < ticks(seconds) => {
                self.act(course);
                return false;
            }
            (&SceneAction::Walk(to), Some(Performer::Hero)) => return self.walk_hero(lead, to, age),
            (&SceneAction::Walk(to), Some(Performer::Placed(id))) => return self.walk_actor(course, id, to, age),
            (&SceneAction::Fly(to), Some(Performer::Placed(id))) => return self.fly_actor(course, id, to, age),
            (SceneAction::Appear, Some(Performer::Placed(id))) => self.bring_on(course, id),
            (&SceneAction::Face(facing), Some(Performer::Hero)) => self.heroes[lead].turn(facing),
            (&SceneAction::Face(facing), Some(Performer::Placed(id))) => {
                if let Some(index) = self.wake_placement(course, id) {
                    self.actors[index].facing = facing;
                }
            }
            (SceneAction::Leave, Some(Performer::Placed(id))) if !course.bosses.contains(&id) => {
                if let Some(index) = self.wake_placement(course, id) {
                    let at = self.actors.remove(index).center();
                    self.events.push(Event::Puff { at });
                }
            }
            _ => {}
        }
        true
    }

    pub(super) fn aim(&mut self, shot: Shot) {
        if let Some(staging) = self.director.staging_mut() {
            staging.shot = shot;
        }
    }

    /// The middle of what a shot shows. `None` for the heroes.
    pub(super) fn middle_of(&self, shot: Shot) -> Option<Vec2> {
        match shot {
            Shot::Hero => None,
            Shot::Cell(cell) => Some(cell + Vec2::new(0.5, 0.5)),
            Shot::Placed(id) => Some(self.placed_actor(id).center()),
        }
    }

    /// A placement's actor if that is awake and on its feet, and else as it was placed.
    pub(super) fn placed_actor(&self, id: PlacementId) -> Actor {
        let awake = self.actors.iter().find(|actor| actor.placement == Some(id));
        let is_falling_away =
            |actor: &&Actor| actor.status == Status::Knocked && actor.center().y > actor.home.bottom();
        awake.filter(|actor| !is_falling_away(actor)).copied().unwrap_or_else(|| self.terrain.course.actor(id))
    }

    /// Where a scene's camera keeps actors awake, if it has left the heroes.
    pub(in crate::sim) fn scene_zone(&self) -> Option<Rect> {
        self.middle_of(self.director.staging.as_ref()?.shot).map(zone_around)
    }

    /// One tick of the world that no clock counts, in which nobody steers and nobody is hurt.
    fn act(&mut self, course: &Course) {
        if let Some(zone) = self.scene_zone() {
            self.wake_zone(course, zone);
        }
        self.tick = self.tick.saturating_add(1);
        self.director.unclocked = self.director.unclocked.saturating_add(1);
        let (before, mut inputs) = (self.heroes.clone(), [Input::empty(); Heroes::MOST]);
        for id in self.heroes.ids() {
            // Letting go of fire would throw what they carry.
            inputs[id.index()] = before[id].held & (Input::AWAY | Input::FIRE);
            self.heroes[id].make_safe(2);
        }
        self.play(course, &inputs);
        for id in self.heroes.ids() {
            let (hero, before) = (&mut self.heroes[id], &before[id]);
            hero.held = before.held;
            hero.timers.star = hero.timers.star.max(before.timers.star);
            hero.timers.safe = hero.timers.safe.saturating_sub(2).max(before.timers.safe);
        }
    }

    pub(super) fn wake_zone(&mut self, course: &Course, zone: Rect) {
        for (_, id) in course.sleepers.overlapping(zone) {
            self.wake_sleeper(course, id);
        }
    }

    fn wake_sleeper(&mut self, course: &Course, id: PlacementId) {
        if self.take(id) {
            self.add_placed(course, id);
        }
    }

    fn add_placed(&mut self, course: &Course, id: PlacementId) {
        let mut actor = course.actor(id);
        course.spec(actor.spec).behavior.wake(&mut actor, self);
        self.actors.extend((actor.status != Status::Gone).then_some(actor));
    }

    /// One who is there already stays as they are, and one who was beaten for good stays away.
    fn bring_on(&mut self, course: &Course, id: PlacementId) {
        if self.wake_placement(course, id).is_none() && !self.has_fallen(id) {
            self.add_placed(course, id);
            self.events.push(Event::Puff { at: course.actor(id).center() });
        }
    }

    /// Gives its place among the actors, unless it is gone for good.
    fn wake_placement(&mut self, course: &Course, id: PlacementId) -> Option<usize> {
        self.wake_sleeper(course, id);
        self.actors.iter().position(|actor| actor.placement == Some(id))
    }

    fn walk_actor(&mut self, course: &Course, id: PlacementId, to: Vec2, age: u32) -> bool {
        let Some(index) = self.wake_placement(course, id) else { return true };
        let actor = &mut self.actors[index];
        let Some(facing) = stride(&mut actor.body, to, age, &self.terrain) else { return true };
        actor.facing = facing;
        false
    }

    fn fly_actor(&mut self, course: &Course, id: PlacementId, to: Vec2, age: u32) -> bool {
        let Some(index) = self.wake_placement(course, id) else { return true };
        let actor = &mut self.actors[index];
        let way = to + Vec2::new(0.5, 1.0) - actor.body.hitbox.feet();
        if way.length() < 0.01 || age >= ticks(Cutscene::LONGEST) {
            return true;
        }
        if way.x.abs() > 0.01 {
            actor.facing = Facing::of(way.x);
        }
        actor.body.velocity = Vec2::ZERO;
        actor.body.hitbox = actor.body.hitbox.moved(way * (FLYING_SPEED * TICK / way.length()).min(1.0));
        false
    }

    fn walk_hero(&mut self, id: HeroId, to: Vec2, age: u32) -> bool {
        if !self.is_in_play(id) || (to - self.heroes[id].hitbox().corner()).length() > FARTHEST_HERO_WALK && age == 0 {
            return true;
        }
        let hero = &mut self.heroes[id];
        let facing = stride(&mut hero.body, to, age, &self.terrain);
        match facing {
            Some(facing) => hero.turn(facing),
            None => hero.teleport(hero.hitbox().feet() - Vec2::new(0.5, 1.0), &self.terrain),
        }
        facing.is_none()
    }
}

/// As much as the largest window shows of a place, with room for the camera to be held by an edge.
pub(super) fn zone_around(middle: Vec2) -> Rect {
    Rect::new(middle.x, middle.y, 0.0, 0.0).grown(LARGEST_VIEW.x, LARGEST_VIEW.y)
}

/// A tick of walking to the column of `to`. Gives the way gone, or `None` once there or stopped by a wall, a drop or
/// something that hurts.
fn stride(body: &mut Body, to: Vec2, age: u32, terrain: &Terrain) -> Option<Facing> {
    let way = to.x + 0.5 - body.hitbox.center().x;
    let facing = Facing::of(way);
    let toes = body.hitbox.feet() + Vec2::new(facing.sign() * body.hitbox.w / 2.0, 0.0);
    let has_floor = terrain.floor_under(toes).is_some() || terrain.is_sloping_at(toes);
    let is_safe = has_floor && !terrain.tile((toes - Vec2::new(0.0, 0.1)).tile()).is_hazard();
    if way.abs() < 0.01 || !is_safe || age >= ticks(Cutscene::LONGEST) {
        return None;
    }
    body.velocity = Vec2::ZERO;
    body.travel(terrain, Vec2::new(facing.sign() * way.abs().min(WALKING_SPEED * TICK), FALLING_SPEED * TICK));
    (!body.hit_wall()).then_some(facing)
}
