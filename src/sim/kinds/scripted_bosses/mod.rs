//! Bosses with a fight of their own. Each is a [`BossScript`]: rounds of steps, after each of which it rests, open to one move.
//!
//! A boss rests only at the end of its arena that is farther from the hero, so it has to be gone after.

mod boss_fight;
pub(in crate::sim) mod bramble;
pub(in crate::sim) mod crab;
pub(in crate::sim) mod golem;
pub(in crate::sim) mod hazards;
pub(in crate::sim) mod king;
pub(in crate::sim) mod scorpion;

use super::boss::{self, PARTS};
use crate::sim::prelude::*;
use crate::sim::world::Fight;
use boss_fight::BossFight;

struct BossScript {
    name: &'static str,
    hits: u32,
    /// In tiles/s.
    speed: f64,
    weakness: &'static [&'static [&'static str]],
    /// One for each equal share of its health.
    rounds: &'static [&'static [BossAction]],
    /// Whether it is drawn on a rope while it is off the floor.
    hoisted: bool,
}

#[derive(Clone, Copy)]
struct BossAction {
    pose: &'static str,
    guard: Guard,
    /// One tick of it. Gives `true` when it is over.
    act: fn(&mut BossFight) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Guard {
    /// It hurts from every side.
    Up,
    /// It can neither touch nor be touched, and is seen only as this sprite.
    Hidden(&'static str),
    /// Harmless, and open to its weakness.
    Down,
}

impl BossAction {
    const WARN: Self = Self::new("windup", |fight| fight.warn());
    const REST: Self = Self { pose: "stunned", guard: Guard::Down, act: |fight| fight.actor.age >= fight.boss.rest };

    const fn new(pose: &'static str, act: fn(&mut BossFight) -> bool) -> Self {
        Self { pose, guard: Guard::Up, act }
    }

    const fn hidden(sprite: &'static str, pose: &'static str, act: fn(&mut BossFight) -> bool) -> Self {
        Self { pose, guard: Guard::Hidden(sprite), act }
    }
}

choice! {
    /// Also the pose of the hint that is shown over an open boss.
    enum Weakness {
        Stomp = "stomp",
        Dash = "dash",
        Pound = "pound",
    }
}

/// How long it is harmless after a hit or a rest, in seconds: long enough for a hero to get off it.
const RECOVERY: f64 = 1.0;

/// `Idle` until a hero is in its arena. Then `Acting`, with its `count` the step of its round, and `Resting` after each round.
struct ScriptedBoss {
    script: &'static BossScript,
    name: String,
    hits: u32,
    weakness: Vec<Weakness>,
    speed: f64,
    windup: u32,
    rest: u32,
    points: u32,
    channel: Option<Channel>,
}

impl ScriptedBoss {
    fn new(reader: &mut SettingsReader, script: &'static BossScript) -> Box<Self> {
        Box::new(Self {
            script,
            name: reader.text("name", script.name, 40, "shown over its health bar"),
            hits: reader.whole("health", script.hits, 1..=99, "hits it takes; four fire or ice balls make one"),
            weakness: reader.phases("weakness", script.weakness, "what hurts it while it rests, each in turn").concat(),
            speed: reader.number("speed", script.speed, 1.0..=30.0, "tiles/s"),
            windup: reader.ticks("windup", 0.7, 0.1..=10.0, "seconds of warning before a skill"),
            rest: reader.ticks("rest", 4.0, 0.5..=10.0, "seconds that it is open to its weakness"),
            points: reader.points(5000),
            channel: boss::read_channel(reader),
        })
    }

    /// In parts of a hit, and never all of its health.
    fn lost(&self, actor: &Actor) -> usize {
        (self.hits * PARTS).saturating_sub(actor.health.max(1)) as usize
    }

    fn round(&self, actor: &Actor) -> &'static [BossAction] {
        self.script.rounds[self.lost(actor) * self.script.rounds.len() / (self.hits * PARTS) as usize]
    }

    fn step(&self, actor: &Actor) -> BossAction {
        if actor.activity == Activity::Resting { BossAction::REST } else { self.round(actor)[actor.count as usize] }
    }

    fn weakness(&self, actor: &Actor) -> Weakness {
        self.weakness[self.lost(actor) / PARTS as usize % self.weakness.len()]
    }

    fn next_step(&self, actor: &mut Actor) {
        if actor.activity == Activity::Resting {
            return start_round(actor);
        }
        actor.count += 1;
        actor.begin(if (actor.count as usize) < self.round(actor).len() {
            Activity::Acting
        } else {
            Activity::Resting
        });
    }

    fn wound(&self, actor: &mut Actor, world: &mut World, parts: u32) {
        actor.health = actor.health.saturating_sub(parts);
        world.events.push(Event::BossHit { at: actor.center() });
        if actor.health == 0 {
            boss::fall(actor, world, self.points);
        } else if parts >= PARTS {
            start_round(actor);
        }
    }
}

fn start_round(actor: &mut Actor) {
    actor.count = 0;
    actor.grace = ticks(RECOVERY);
    actor.begin(Activity::Acting);
}

impl Behavior for ScriptedBoss {
    fn class(&self) -> ActorClass {
        ActorClass::Boss
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, boss::SIZE)
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.health = self.hits * PARTS;
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let Some(mut fight) = BossFight::new(self, actor, world) else { return };
        if fight.actor.activity == Activity::Idle {
            return fight.actor.begin(Activity::Acting);
        }
        let step = self.step(fight.actor);
        if (step.act)(&mut fight) {
            self.next_step(actor);
        }
        world.fighting = Some(Fight { boss: actor.spec, health: boss::health(actor), full_health: self.hits.into() });
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, Meeting { hero, contact }: Meeting) -> Touch {
        match self.step(actor).guard {
            Guard::Up if actor.grace == 0 => return Touch::Harm,
            Guard::Up | Guard::Hidden(_) => return Touch::Nothing,
            Guard::Down => {}
        }
        let (hero, from_above) = (&world.heroes[hero], contact == Contact::FromAbove);
        let lands = match self.weakness(actor) {
            Weakness::Stomp => from_above,
            Weakness::Dash => hero.is_dashing(),
            Weakness::Pound => hero.is_pounding(),
        };
        if lands {
            self.wound(actor, world, PARTS);
        } else if from_above {
            world.events.push(Event::Kicked { at: actor.center() });
        }
        if lands || from_above { Touch::Bounce } else { Touch::Nothing }
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        let (guard, Some(parts)) = (self.step(actor).guard, boss::harm(attack)) else { return false };
        if guard == Guard::Down {
            self.wound(actor, world, parts);
        }
        !matches!(guard, Guard::Hidden(_))
    }

    fn links(&self) -> Links {
        Links { sets: self.channel, ..Links::default() }
    }

    fn caption(&self) -> &str {
        &self.name
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let (step, hitbox) = (self.step(actor), actor.body.hitbox);
        if actor.status != Status::Active || actor.activity == Activity::Idle {
            return out.push(actor.figure(sprite, if actor.health == 0 { "stunned" } else { "idle" }));
        }
        if self.script.hoisted && hitbox.y < actor.home.y {
            let rope = Rect::standing(hitbox.center(), Vec2::new(0.25, crate::sim::LARGEST_VIEW.y));
            out.push(Figure::new("rope", "idle", rope).in_layer(Layer::BehindTiles));
        }
        let sprite = if let Guard::Hidden(warning_sprite) = step.guard { warning_sprite } else { sprite };
        let is_stirring = step.guard == Guard::Down && actor.age + ticks(RECOVERY) > self.rest;
        let warning = (step.pose == BossAction::WARN.pose || is_stirring).then_some(Effect::Flashing);
        let effect = (actor.grace > 0).then_some(Effect::Blinking).or(warning);
        out.push(Figure { effect, ..actor.figure(sprite, step.pose) });
        if step.guard == Guard::Down {
            let over = hitbox.moved(Vec2::new(0.0, -hitbox.h - 1.0));
            out.push(Figure::new("hint", self.weakness(actor).name(), over));
        }
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.extend(actor.placement.map(|id| Landmark::Boss { id, home: actor.home }));
    }

    fn report(&self, actor: &Actor, _: &World, _: Rect, situation: &mut Situation) {
        situation.boss_damage += f64::from(self.hits) - boss::health(actor);
        if actor.activity != Activity::Idle {
            situation.boss_step = actor.count + 1;
        }
        if actor.activity == Activity::Resting {
            situation.open_boss = Some(actor.body.hitbox);
        }
    }
}
