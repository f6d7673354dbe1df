//! The actors' part of a tick: moving, attacking one another and meeting the heroes.

use super::actor::{Actor, Status};
use super::behavior::{ActorClass, Attack, Contact, Meeting, Touch};
use super::course::Course;
use super::kind::{Spec, SpecId};
use super::terrain::Solid;
use super::{Death, Event, Facing, Hero, HeroId, Kind, KindId, Rect, SolidKind, TICK, Tile, Vec2, World};

/// The fastest that anything but the hero falls, in tiles/s.
pub(super) const FASTEST_FALL: f64 = 16.0;

/// How fast an enemy slides out of a pipe or a block, in tiles/s.
const EMERGING_SPEED: f64 = 2.0;

/// Feet this far below an enemy's top still count as coming from above.
const STOMP_DEPTH: f64 = 0.45;

/// How far past the side that it has run into an attack reaches a solid thing, in tiles.
const SOLID_REACH: f64 = 0.05;

impl World {
    /// Visits each actor with the rest of the world free to change. Actors made meanwhile join afterwards.
    pub(super) fn each_actor(&mut self, course: &Course, mut visit: impl FnMut(&mut Self, &mut Actor, &Spec)) {
        let mut actors = std::mem::take(&mut self.actors);
        for actor in &mut actors {
            let spec = course.spec(actor.spec);
            visit(self, actor, spec);
        }
        actors.append(&mut self.actors);
        self.actors = actors;
    }

    /// Moves the platforms, and notes where every solid now is.
    pub(super) fn move_platforms(&mut self, course: &Course) {
        self.terrain.floods.clear();
        self.each_actor(course, |world, actor, spec| {
            if matches!(spec.class, ActorClass::Platform | ActorClass::Body) {
                world.live(actor, spec);
            }
        });
        self.gather_solids(course);
    }

    pub(super) fn gather_solids(&mut self, course: &Course) {
        let solids = &mut self.terrain.solids;
        let earlier = solids.len();
        for actor in &self.actors {
            let (spec, rect) = (course.spec(actor.spec), actor.body.hitbox);
            let solid = |solid_kind, moved| Solid { rect, solid_kind, moved, is_heavy: false };
            let found = match (actor.status, spec.class) {
                (Status::Frozen(_), _) => Some(solid(SolidKind::Solid, Vec2::ZERO)),
                (_, ActorClass::Platform) => {
                    spec.behavior.solid_kind(actor).map(|kind| solid(kind, actor.body.velocity * TICK))
                }
                // It has just put itself among the earlier ones, unless it has yet to think.
                (_, ActorClass::Body) => spec.behavior.solid_kind(actor).map(|kind| {
                    solids[..earlier].iter().copied().find(|it| it.rect == rect).unwrap_or(solid(kind, Vec2::ZERO))
                }),
                _ => None,
            };
            solids.extend(found);
        }
        solids.drain(..earlier);
    }

    pub(super) fn move_actors(&mut self, course: &Course) {
        self.each_actor(course, |world, actor, spec| {
            if !matches!(spec.class, ActorClass::Platform | ActorClass::Body) {
                world.live(actor, spec);
            }
        });
    }

    fn live(&mut self, actor: &mut Actor, spec: &Spec) {
        match actor.status {
            _ if spec.class == ActorClass::Boss && self.director.is_waiting() => {}
            Status::Active => {
                actor.age = actor.age.saturating_add(1);
                actor.grace = actor.grace.saturating_sub(1);
                spec.behavior.think(actor, self);
            }
            Status::Emerging => {
                if actor.head_home(EMERGING_SPEED) {
                    actor.status = if self.terrain.is_free(actor.home) { Status::Active } else { Status::Gone };
                }
            }
            Status::Frozen(0) => {
                actor.status = Status::Active;
                self.events.push(Event::Puff { at: actor.center() });
            }
            Status::Frozen(left) => actor.status = Status::Frozen(left - 1),
            Status::Squashed(0) => actor.status = Status::Gone,
            Status::Squashed(left) => actor.status = Status::Squashed(left - 1),
            Status::Knocked => self.fly(actor),
            Status::Gone => {}
        }
    }

    /// Moves an actor by its velocity, under gravity, riding what it stands on and stopping at what it meets.
    pub(super) fn tumble(&self, actor: &mut Actor) {
        self.terrain.ride(&mut actor.body);
        let dy = actor.body.fall(self.gravity_on(actor), FASTEST_FALL);
        actor.body.travel(&self.terrain, Vec2::new(actor.body.velocity.x * TICK, dy));
    }

    /// Moves an actor by its velocity, under gravity, through everything.
    pub(super) fn fly(&self, actor: &mut Actor) {
        let dy = actor.body.fall(self.gravity_on(actor), FASTEST_FALL);
        actor.body.hitbox = actor.body.hitbox.moved(Vec2::new(actor.body.velocity.x * TICK, dy));
    }

    /// Sends an actor upwards fast enough to rise `height` tiles.
    pub(super) fn toss(&self, actor: &mut Actor, height: f64) {
        actor.body.velocity.y = -(2.0 * self.gravity_on(actor) * height).sqrt();
    }

    /// Whether an actor has dropped out of the level or into lava.
    pub(super) fn is_lost(&self, actor: &Actor) -> bool {
        actor.body.hitbox.y > f64::from(self.level().size.height) || self.terrain.is_lava(actor.center())
    }

    /// A new actor centred on `center`, for the caller to aim and then add.
    pub(super) fn make(&self, kind: &Kind, center: Vec2, facing: Facing) -> Actor {
        self.make_by_id(kind.id(), center, facing)
    }

    /// As [`make`](Self::make), for a kind that may be a pack's own.
    pub(super) fn make_by_id(&self, kind: KindId, center: Vec2, facing: Facing) -> Actor {
        let id = SpecId::of(kind);
        let mut actor = Actor::new(id, self.terrain.course.spec(id), Vec2::ZERO, &|_| Tile::Air);
        actor.home = actor.home.moved(center - actor.center());
        actor.body.hitbox = actor.home;
        Actor { facing, ..actor }
    }

    /// Adds an enemy that slides from one cell to the next before it sets off.
    pub(super) fn let_out(&mut self, kind: KindId, from: Rect, to: Rect, facing: Facing) {
        let mut enemy = self.make_by_id(kind, from.center(), facing);
        let size = Vec2::new(enemy.home.w, enemy.home.h);
        enemy.body.hitbox = Rect::standing(from.feet(), size);
        self.events.push(Event::Puff { at: to.center() });
        self.actors.push(Actor { home: Rect::standing(to.feet(), size), status: Status::Emerging, ..enemy });
    }

    /// The hero that an actor hunts, flees or aims at.
    pub(super) fn nearest_hero(&self, actor: &Actor) -> &Hero {
        &self.heroes[self.heroes.nearest(actor.center())]
    }

    pub(super) fn towards_hero(&self, actor: &Actor) -> Facing {
        Facing::of(self.nearest_hero(actor).hitbox().center().x - actor.center().x)
    }

    /// Lets shells, balls, thrown things and bumped blocks strike the actors they reach.
    pub(super) fn resolve_attacks(&mut self, course: &Course) {
        let mut actors = std::mem::take(&mut self.actors);
        for index in 0..self.events.len() {
            if let Event::Bumped { tile } | Event::BrickBroke { tile } = self.events[index] {
                let above = Rect::new(tile.corner().x, tile.corner().y - 0.25, 1.0, 0.25);
                for victim in actors.iter_mut().filter(|victim| victim.body.grounded()) {
                    self.strike(course, victim, above, Attack::Bump);
                }
            }
        }
        for index in 0..actors.len() {
            let spec = course.spec(actors[index].spec);
            let Some(attack) = spec.behavior.attack(&actors[index]) else { continue };
            let mut attacker = actors[index];
            // A solid thing stops an attack before the two overlap, and a ball has burst on it by now.
            if attacker.body.hit_wall() && matches!(attacker.status, Status::Active | Status::Gone) {
                let reach = attacker.body.hitbox.grown(SOLID_REACH, 0.0);
                for victim in actors.iter_mut().filter(|victim| !victim.body.hitbox.overlaps(attacker.body.hitbox)) {
                    if course.spec(victim.spec).class == ActorClass::Body {
                        self.strike(course, victim, reach, attack);
                    }
                }
            }
            if attacker.status != Status::Active {
                continue;
            }
            let mut others = actors.iter_mut().enumerate().filter(|(other, _)| *other != index);
            if others.any(|(_, victim)| self.strike(course, victim, attacker.body.hitbox, attack)) {
                spec.behavior.struck(&mut attacker, self);
                actors[index] = attacker;
            }
        }
        actors.append(&mut self.actors);
        self.actors = actors;
    }

    pub(super) fn strike(&mut self, course: &Course, victim: &mut Actor, area: Rect, attack: Attack) -> bool {
        let spec = course.spec(victim.spec);
        victim.status == Status::Active
            && victim.body.hitbox.overlaps(area)
            && spec.behavior.take_damage(victim, self, attack)
    }

    /// Touches every actor that the hero reached on the way from `before`, and only then bounces or hurts the hero.
    ///
    /// Bouncing at the first stomp would turn the second enemy under the hero's feet into a hit from the side.
    pub(super) fn meet_actors(&mut self, course: &Course, hero: HeroId, before: Rect) {
        let now = self.heroes[hero].hitbox();
        let moved = now.feet() - before.feet();
        let could_skip = moved.x.abs() > now.w || moved.y.abs() > now.h;
        let reach = if could_skip { now.union(before) } else { now };
        let (mut bounced, mut harmed) = (false, false);
        self.each_actor(course, |world, actor, spec| {
            if actor.status != Status::Active || !actor.body.hitbox.overlaps(reach) || !world.is_in_play(hero) {
                return;
            }
            let actor_dy = actor.body.velocity.y * TICK;
            let was_above = before.bottom() <= actor.body.hitbox.y - actor_dy + STOMP_DEPTH;
            let contact = if was_above && moved.y > actor_dy { Contact::FromAbove } else { Contact::Otherwise };
            match spec.behavior.touch(actor, world, Meeting { hero, contact }) {
                Touch::Nothing => {}
                Touch::Bounce => bounced = true,
                Touch::Harm => harmed = true,
            }
        });
        if bounced {
            let rules = course.rules_on(self.heroes[hero].hitbox());
            self.heroes[hero].bounce(rules);
        } else if harmed && !self.heroes[hero].just_bounced() {
            self.hurt(hero, Death::Enemy);
        }
    }
}
