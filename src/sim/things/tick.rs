//! One tick of a thing's life: what it does on entering a state, its motion, and then its rules.

use std::cell::OnceCell;

use super::ThingRole;
use super::actions::Action;
use super::hits::Hits;
use super::machine::Machine;
use super::motion::Move;
use super::state::State;
use crate::sim::kinds::{boss, enemy};
use crate::sim::mover::Body;
use crate::sim::prelude::*;
use crate::sim::world::Fight;

/// However slow a missile is, it does not pile up for ever. In seconds, in one state.
const MISSILE_LIFE: f64 = 20.0;

/// How fast a thing slides out of a block, in tiles/s.
const EMERGING_SPEED: f64 = 2.5;

pub(super) struct ThingTick<'a> {
    pub machine: &'a Machine,
    /// The one that it was in as this began.
    pub state: &'a State,
    pub actor: &'a mut Actor,
    pub world: &'a mut World,
    pub hits: Hits,
    pub rider: Option<HeroId>,
    pub has_arrived: bool,
    /// Found when it is first needed, since that takes four sweeps.
    pub room: OnceCell<Rect>,
}

impl<'a> ThingTick<'a> {
    pub fn new(machine: &'a Machine, actor: &'a mut Actor, world: &'a mut World) -> Self {
        let (state, hits) = (machine.state(actor), actor.cursor.hits);
        Self { machine, state, actor, world, hits, rider: None, has_arrived: false, room: OnceCell::new() }
    }

    pub fn think(&mut self) {
        if self.machine.is_boss() {
            return self.fight();
        }
        let (is_body, before) = (self.machine.class == ActorClass::Body, self.actor.body.hitbox);
        if is_body {
            self.lift_out();
        }
        if self.actor.activity != Activity::Emerging {
            self.run();
        } else if self.actor.head_home(EMERGING_SPEED) {
            self.actor.begin(Activity::Idle);
        }
        if is_body {
            self.put_back(before);
        }
    }

    /// A boss waits while no hero is in its arena. Its hazards go once it is dying, since the fight is then over.
    fn fight(&mut self) {
        let is_dying = self.machine.is_dying(self.actor);
        if !self.hold_arena() && !is_dying {
            return;
        }
        if self.actor.activity == Activity::Idle {
            return self.actor.begin(Activity::Acting);
        }
        self.run();
        if self.is_active() && !is_dying {
            let (health, full_health) = (boss::health(self.actor), self.machine.stats.toughness.into());
            self.world.fighting = Some(Fight { boss: self.actor.spec, health, full_health });
        }
    }

    fn run(&mut self) {
        let state = self.state;
        self.actor.cursor.hits = Hits::default();
        if self.is_beginning() {
            self.act_all(&state.enter);
        }
        if self.is_active() && !self.be_handled() {
            self.has_arrived = self.travel();
        }
        if let Some(face) = state.face {
            self.face(face);
        }
        for rule in &state.rules {
            if self.is_active() && rule.conditions.iter().all(|&condition| self.holds(condition)) {
                self.act_all(&rule.actions);
                if let Some(target) = rule.target {
                    return self.go_to(target);
                }
            }
        }
        if self.machine.role == ThingRole::Missile && self.is_active() && self.is_spent() {
            self.die();
        }
    }

    fn act_all(&mut self, actions: &[Action]) {
        for action in actions {
            if self.is_active() {
                self.act(action);
            }
        }
    }

    /// A missile that flies bursts on what it meets. One that walks or hops goes on.
    fn is_spent(&self) -> bool {
        let bursts = !matches!(self.state.motion.way, Move::Still | Move::Walk | Move::Hop);
        bursts && !self.actor.body.touched.is_empty() || self.actor.age > ticks(MISSILE_LIFE)
    }

    /// Does the table's `defeat`, if a hit has just been its last.
    pub fn act_if_defeated(&mut self) {
        if matches!(self.actor.status, Status::Knocked | Status::Squashed(_)) {
            self.machine.defeat.iter().for_each(|action| self.act(action));
        }
    }

    pub fn die(&mut self) {
        if !self.is_active() {
            return;
        }
        self.put_down();
        if self.machine.is_boss() {
            self.actor.health = 0;
            boss::fall(self.actor, self.world, self.machine.stats.points);
            self.act_if_defeated();
        } else {
            enemy::vanish(self.actor, self.world);
        }
    }

    /// It has fallen out of the level, or into lava. A way may depend on a crate or on what is ridden, so those come back.
    pub fn lose(&mut self) {
        let is_needed = self.machine.role == ThingRole::Crate || self.machine.class == ActorClass::Body;
        if !is_needed || self.machine.role == ThingRole::Enemy || self.actor.placement.is_none() {
            return self.die();
        }
        let home = self.at_home();
        if self.world.heroes.living().any(|(_, hero)| hero.hitbox().overlaps(home)) {
            return self.actor.body.velocity = Vec2::ZERO;
        }
        self.return_home();
        self.world.events.push(Event::Puff { at: home.center() });
    }

    pub fn return_home(&mut self) {
        self.put_down();
        if self.actor.activity == Activity::Moving {
            self.actor.activity = Activity::Idle;
        }
        self.actor.body = Body::at(self.at_home());
    }

    /// Its hitbox if it stood where it began.
    pub fn at_home(&self) -> Rect {
        self.state.fit(self.actor.home)
    }

    fn is_active(&self) -> bool {
        self.actor.status == Status::Active
    }

    pub fn is_beginning(&self) -> bool {
        self.actor.age <= 1
    }

    pub fn nearest_hero(&self) -> HeroId {
        self.world.heroes.nearest(self.actor.center())
    }

    /// The middle of the nearest hero.
    pub fn hero(&self) -> Vec2 {
        self.world.nearest_hero(self.actor).hitbox().center()
    }
}

impl State {
    /// A hitbox of this state's size, with its feet where those of `hitbox` are.
    pub fn fit(&self, hitbox: Rect) -> Rect {
        if Vec2::new(hitbox.w, hitbox.h) == self.size { hitbox } else { Rect::standing(hitbox.feet(), self.size) }
    }
}
