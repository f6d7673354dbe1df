//! A boss is data: its health, and for each phase of the fight a list of skills that it uses in turn.

use super::{enemy, weapon};
use crate::sim::KindId;
use crate::sim::prelude::*;
use crate::sim::things::built_in::WALKER;
use crate::sim::world::Fight;

pub static BOSS: Kind =
    Kind::actor("boss", Category::Enemies, "Keeps the flag and the gates shut until it falls", |reader| {
        Boss::new(reader)
    })
    .symbol('W');

choice! {
    /// Also the pose that it is drawn in.
    enum Skill {
        Charge = "charge",
        Leap = "leap",
        Throw = "throw",
        Summon = "summon",
    }
}

choice! {
    /// When a stomp hurts it.
    enum Stomp {
        Always = "always",
        Resting = "resting",
        Never = "never",
    }
}

/// Health is counted in parts of a hit, so that a ball can take less than a stomp.
pub(in crate::sim) const PARTS: u32 = 4;
pub(in crate::sim) const SIZE: Vec2 = Vec2::new(1.75, 2.0);
const MOST_MINIONS: usize = 3;

// In seconds.
const STALKING: f64 = 1.0;
const FOLLOW_THROUGH: f64 = 0.5;
const LONGEST_CHARGE: f64 = 2.5;
const REELING: f64 = 1.5;

/// `Idle` until the hero comes, then round and round: `Moving`, `WindingUp`, `Acting`, `Resting`.
struct Boss {
    name: String,
    sprite: &'static str,
    hits: u32,
    phases: Vec<Vec<Skill>>,
    weapon: &'static Kind,
    minion: KindId,
    stomp: Stomp,
    speed: f64,
    charge_speed: f64,
    leap_height: f64,
    windup: u32,
    rest: u32,
    arena: f64,
    points: u32,
}

impl Behavior for Boss {
    fn class(&self) -> ActorClass {
        ActorClass::Boss
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, SIZE)
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.health = self.hits * PARTS;
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let from_home = world.nearest_hero(actor).hitbox().center() - actor.home.center();
        let hero_is_near = from_home.x.abs().max(from_home.y.abs()) <= self.arena + 2.0;
        match actor.activity {
            Activity::Idle if hero_is_near => actor.begin(Activity::Moving),
            Activity::Moving if !hero_is_near => actor.begin(Activity::Idle),
            Activity::Moving if actor.age >= ticks(STALKING) => {
                actor.begin(Activity::WindingUp);
            }
            Activity::WindingUp if actor.age >= self.windup => self.start_skill(actor, world),
            Activity::Acting => self.continue_skill(actor, world),
            Activity::Resting if actor.age >= self.rest && actor.grace == 0 => actor.begin(Activity::Moving),
            _ => {}
        }
        match actor.activity {
            Activity::Acting => {}
            Activity::Moving => {
                actor.facing = world.towards_hero(actor);
                let speed = if self.at_limit(actor, world) { 0.0 } else { self.speed };
                actor.body.velocity.x = actor.facing.sign() * speed;
            }
            _ => actor.body.velocity.x = 0.0,
        }
        world.tumble(actor);
        if world.is_lost(actor) {
            fall(actor, world, self.points);
        } else if actor.activity != Activity::Idle {
            world.fighting = Some(Fight { boss: actor.spec, health: health(actor), full_health: self.hits.into() });
        }
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        match (meeting.contact, self.stomp) {
            _ if actor.grace > 0 => return Touch::Nothing,
            (Contact::Otherwise, _) => return Touch::Harm,
            (_, Stomp::Always) => self.wound(actor, world, PARTS),
            (_, Stomp::Resting) if actor.activity == Activity::Resting => self.wound(actor, world, PARTS),
            _ => world.events.push(Event::Kicked { at: actor.center() }),
        }
        Touch::Bounce
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        let Some(parts) = harm(attack).filter(|_| actor.grace == 0) else { return false };
        self.wound(actor, world, parts);
        true
    }

    fn picks_its_sprite(&self) -> bool {
        true
    }

    fn figures(&self, actor: &Actor, _: &'static str, out: &mut Vec<Figure>) {
        let pose = match actor.activity {
            _ if actor.status == Status::Knocked => "stunned",
            Activity::Moving => "walk",
            Activity::WindingUp => "windup",
            Activity::Acting => self.skill(actor).name(),
            Activity::Resting => "stunned",
            _ => "idle",
        };
        let mut figure = actor.figure(self.sprite, pose);
        if actor.status == Status::Active {
            let warning = (actor.activity == Activity::WindingUp).then_some(Effect::Flashing);
            figure.effect = (actor.grace > 0).then_some(Effect::Blinking).or(warning);
        }
        out.push(figure);
    }

    fn caption(&self) -> &str {
        &self.name
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.extend(actor.placement.map(|id| Landmark::Boss { id, home: actor.home }));
    }

    fn report(&self, actor: &Actor, _: &World, _: Rect, situation: &mut Situation) {
        situation.boss_damage += f64::from(self.hits) - health(actor);
    }
}

/// In hits.
pub(in crate::sim) fn health(actor: &Actor) -> f64 {
    f64::from(actor.health) / f64::from(PARTS)
}

impl Boss {
    fn new(reader: &mut SettingsReader) -> Box<Self> {
        let sprites = || vec!["bramble", "scorpion", "crab", "golem", "king"];
        let phases: &[&[&str]] = &[&["charge"], &["leap", "throw"]];
        Box::new(Self {
            name: reader.text("name", "Boss", 40, "shown over its health bar"),
            sprite: reader.name("look", "bramble", sprites, "how it is drawn"),
            hits: reader.whole("health", 3, 1..=99, "hits it takes; four fire or ice balls make one"),
            phases: reader.phases("phases", phases, "its skills, a list for each equal share of its health"),
            weapon: reader.kind("weapon", &weapon::BOULDER, weapon::names, "what it throws"),
            minion: reader.enemy("summons", &WALKER, "what it summons"),
            stomp: reader.choice("stomp", Stomp::Always, "when a stomp hurts it"),
            speed: reader.speed(2.0),
            charge_speed: reader.number("charge_speed", 8.0, 0.1..=30.0, "tiles/s"),
            leap_height: reader.number("leap_height", 4.5, 0.5..=30.0, "tiles"),
            windup: reader.ticks("windup", 0.8, 0.1..=10.0, "seconds of warning before a skill"),
            rest: reader.ticks("rest", 1.3, 0.0..=10.0, "seconds it rests after a charge or a leap"),
            arena: reader.number(
                "arena",
                10.0,
                1.0..=100.0,
                "how far it goes from its place, and notices the hero, in tiles",
            ),
            points: reader.points(5000),
        })
    }

    /// The skill it is using, or will use next.
    fn skill(&self, actor: &Actor) -> Skill {
        let full = self.hits * PARTS;
        let lost = full.saturating_sub(actor.health.max(1)) as usize;
        let skills = &self.phases[lost * self.phases.len() / full as usize];
        skills[actor.count as usize % skills.len()]
    }

    /// It never walks or charges off its floor or out of its arena.
    fn at_limit(&self, actor: &Actor, world: &World) -> bool {
        let strayed = (actor.center().x - actor.home.center().x) * actor.facing.sign();
        strayed >= self.arena || (actor.body.grounded() && enemy::at_ledge(actor, world))
    }

    fn start_skill(&self, actor: &mut Actor, world: &mut World) {
        actor.begin(Activity::Acting);
        actor.facing = world.towards_hero(actor);
        let facing = actor.facing;
        let send = |kind, at, world: &mut World| {
            world.events.push(Event::Puff { at });
            world.actors.push(world.make_by_id(kind, at, facing));
        };
        match self.skill(actor) {
            Skill::Charge => actor.body.velocity.x = actor.facing.sign() * self.charge_speed,
            Skill::Leap => self.leap(actor, world),
            Skill::Throw => send(self.weapon.id(), actor.center(), world),
            Skill::Summon if world.minions < MOST_MINIONS => {
                send(self.minion, actor.center() - Vec2::new(0.0, 0.5), world)
            }
            Skill::Summon => {}
        }
    }

    /// Aims to land on the hero, or as near to them as its arena and its floor allow.
    fn leap(&self, actor: &mut Actor, world: &World) {
        let (feet, home, arena) = (actor.body.hitbox.feet(), actor.home.center().x, self.arena);
        let target = world.nearest_hero(actor).hitbox().center().x.clamp(home - arena, home + arena);
        let has_floor = |x: &f64| world.terrain.floor_under(Vec2::new(*x, feet.y)).is_some();
        let landing = (0..8).map(|back| target + (feet.x - target) * f64::from(back) / 8.0).find(has_floor);
        world.toss(actor, self.leap_height);
        let flight_time = -2.0 * actor.body.velocity.y / world.gravity_on(actor);
        actor.body.velocity.x = (landing.unwrap_or(feet.x) - feet.x) / flight_time;
    }

    fn continue_skill(&self, actor: &mut Actor, world: &World) {
        let next = match self.skill(actor) {
            Skill::Charge
                if actor.body.hit_wall() || self.at_limit(actor, world) || actor.age >= ticks(LONGEST_CHARGE) =>
            {
                Activity::Resting
            }
            Skill::Leap if actor.body.grounded() => Activity::Resting,
            Skill::Throw | Skill::Summon if actor.age >= ticks(FOLLOW_THROUGH) => Activity::Moving,
            _ => return,
        };
        actor.count += 1;
        actor.begin(next);
    }

    fn wound(&self, actor: &mut Actor, world: &mut World, parts: u32) {
        actor.health = actor.health.saturating_sub(parts);
        world.events.push(Event::BossHit { at: actor.center() });
        if actor.health == 0 {
            fall(actor, world, self.points);
        } else if parts >= PARTS {
            // It reels, harmless and untouchable, and comes out of that straight into its next skill.
            actor.grace = ticks(REELING);
            actor.begin(Activity::Moving);
        }
    }
}

/// The damage that an attack does, in parts of a hit. `None` if it passes through.
pub(in crate::sim) fn harm(attack: Attack) -> Option<u32> {
    match attack {
        Attack::Bump => None,
        Attack::Fire | Attack::Ice => Some(1),
        Attack::Shell(_) => Some(PARTS),
        Attack::Thrown(hits) => Some(hits * PARTS),
    }
}

pub(in crate::sim) fn fall(actor: &mut Actor, world: &mut World, points: u32) {
    actor.status = Status::Knocked;
    actor.body.velocity.x = 0.0;
    world.toss(actor, 1.5);
    world.earn(points, actor.center());
    world.events.push(Event::BossFell { at: actor.center() });
    if let Some(boss) = actor.placement {
        world.note_fall(boss);
    }
}
