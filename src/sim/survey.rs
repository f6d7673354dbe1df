//! What a search may know about a world: where things are, and how far the attempt has got.

use super::actor::{Mode, Nature, Status, Surface};
use super::course::PlacementId;
use super::kinds::{boss, flag, lift, markers, throwable};
use super::{Category, Form, Rect, Vec2, World};

/// Something placed that shapes the way through a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landmark {
    /// Touching it wins.
    Goal(Rect),
    Boss {
        id: u32,
        home: Rect,
    },
    Warp {
        from: Rect,
        to: Vec2,
    },
    Wall(Rect),
    /// Its top can be stood on, at least at times.
    Foothold(Rect),
}

/// What, beside the hero's own place and speed, decides what can happen next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation {
    /// The nearest boss still standing, by its [`Landmark`].
    pub boss: Option<u32>,
    pub bosses_left: usize,
    /// The hits that standing bosses have taken.
    pub boss_damage: f64,
    pub carrying: bool,
    /// Whether the fire button would do anything.
    pub can_fire: bool,
    /// Whether enemies cannot hurt just now.
    pub safe: bool,
    /// Whether the path of a lift is near, so that it may be worth waiting.
    pub near_lift: bool,
    /// The place of a power-up on the move or a frozen enemy, if one is near.
    pub opportunity: Option<Vec2>,
}

/// In tiles.
const NEAR: f64 = 10.0;

impl World {
    pub fn landmarks(&self) -> Vec<Landmark> {
        let course = &self.terrain.course;
        let mut landmarks = Vec::new();
        for id in 0..course.level.placements.len() as PlacementId {
            let actor = course.actor(id);
            let (spec, home) = (course.spec(actor.spec), actor.home);
            match (spec.behavior().nature(), spec.behavior().surface(&actor, spec)) {
                (Nature::Boss, _) => landmarks.push(Landmark::Boss { id, home }),
                (Nature::Barrier, Some(Surface::Solid)) => landmarks.push(Landmark::Wall(home)),
                _ if *spec.kind == flag::FLAG => landmarks.push(Landmark::Goal(actor.body.hitbox)),
                _ if *spec.kind == markers::WARP => landmarks.push(Landmark::Warp { from: home, to: spec.place("to") }),
                _ if *spec.kind == lift::LIFT => {
                    landmarks.extend(lift::stations(spec).map(|offset| Landmark::Foothold(home.moved(offset))));
                }
                (_, Some(_)) => landmarks.push(Landmark::Foothold(home)),
                _ => {}
            }
        }
        landmarks
    }

    pub fn situation(&self) -> Situation {
        let (course, hero) = (&self.terrain.course, self.hero.hitbox());
        let distance = |place: Vec2| (place - hero.center()).length();
        let mut situation = Situation {
            boss: self.nearest_boss(),
            bosses_left: self.bosses_left,
            carrying: self.hero.carrying,
            can_fire: self.hero.carrying || matches!(self.hero.form(), Form::Fire | Form::Ice),
            safe: self.hero.is_safe(),
            ..Situation::default()
        };
        for actor in &self.actors {
            let spec = course.spec(actor.spec);
            let is = |kind| std::ptr::eq(spec.kind, kind);
            let is_near = || distance(actor.center()) < NEAR;
            match (actor.status, actor.placement) {
                (Status::Active, _) if is(&boss::BOSS) => situation.boss_damage += boss::hits_taken(actor, spec),
                (Status::Active, Some(id)) if is(&lift::LIFT) => {
                    situation.near_lift |= course.ranges[id as usize].overlaps(hero);
                }
                (Status::Active, _) if is(&throwable::ROCK) || is(&throwable::TORCH) => {
                    situation.can_fire |= actor.mode == Mode::Idle && distance(actor.center()) < 2.0;
                }
                (Status::Active, None) if spec.kind.category == Category::Items && is_near() => {
                    situation.opportunity = Some(actor.center());
                }
                (Status::Frozen(_), _) if is_near() => situation.opportunity = Some(actor.center()),
                _ => {}
            }
        }
        situation
    }

    /// Roughly what it costs to step and to keep, where a quiet world counts as one.
    pub fn bulk(&self) -> usize {
        1 + self.actors.len() / 8 + (self.terrain.changes().len() + self.taken.len()) / 256
    }

    fn nearest_boss(&self) -> Option<PlacementId> {
        let course = &self.terrain.course;
        let is_standing = |id: &PlacementId| {
            self.taken.binary_search(id).is_err()
                || self.actors.iter().any(|actor| actor.placement == Some(*id) && actor.status == Status::Active)
        };
        let distance = |id: &PlacementId| (course.ranges[*id as usize].center() - self.hero.hitbox().center()).length();
        course.bosses.iter().copied().filter(is_standing).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
