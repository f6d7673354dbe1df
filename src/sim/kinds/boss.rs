//! A boss is data: its health, and for each phase of the fight a list of skills that it uses in turn.

use super::prelude::*;
use super::{enemy, weapon};

pub static BOSS: Kind =
    Kind::actor("boss", Category::Enemies, "Keeps the flag and the gates shut until it falls", &Boss)
        .symbol('W')
        .settings(&[
            Setting::new("name", Shape::Text { default: "Boss", longest: 40 }, "shown over its health bar"),
            choice("look", "bramble", || vec!["bramble", "scorpion", "crab", "golem", "king"], "how it is drawn"),
            Setting::whole("health", 3, (1, 99), "hits it takes; four fire or ice balls make one"),
            Setting::new(
                "phases",
                Shape::Phases {
                    default: &[&["charge"], &["leap", "throw"]],
                    options: &["charge", "leap", "throw", "summon"],
                },
                "its skills, a list for each equal share of its health",
            ),
            choice("weapon", "boulder", weapon::names, "what it throws"),
            choice("summons", "walker", minions, "what it summons"),
            choice("stomp", "always", || vec!["always", "resting", "never"], "when a stomp hurts it"),
            Setting::speed(2.0),
            Setting::number("charge_speed", 8.0, (0.1, 30.0), "tiles/s"),
            Setting::number("leap_height", 4.5, (0.5, 30.0), "tiles"),
            Setting::number("windup", 0.8, (0.1, 10.0), "seconds of warning before a skill"),
            Setting::number("rest", 1.3, (0.0, 10.0), "seconds it rests after a charge or a leap"),
            Setting::number(
                "arena",
                10.0,
                (1.0, 100.0),
                "how far it goes from its place, and notices the hero, in tiles",
            ),
            Setting::points(5000),
        ]);

const fn choice(
    name: &'static str,
    default: &'static str,
    options: fn() -> Vec<&'static str>,
    summary: &'static str,
) -> Setting {
    Setting::new(name, Shape::Choice { default, options }, summary)
}

fn minions() -> Vec<&'static str> {
    Kind::all().filter(|kind| kind.setting("winged").is_some()).map(|kind| kind.name).collect()
}

/// Health is counted in parts of a hit, so that a ball can take less than a stomp.
const PARTS: u32 = 4;
const MOST_MINIONS: usize = 3;

// In seconds.
const STALKING: f64 = 1.0;
const FOLLOW_THROUGH: f64 = 0.5;
const LONGEST_CHARGE: f64 = 2.5;
const REELING: f64 = 1.5;

/// `Idle` until the hero comes, then round and round: `Moving`, `WindingUp`, `Acting`, `Resting`.
struct Boss;

impl Behavior for Boss {
    fn nature(&self) -> Nature {
        Nature::Boss
    }

    fn hitbox(&self, _: &Spec, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(1.75, 2.0))
    }

    fn set_up(&self, actor: &mut Actor, spec: &Spec) {
        actor.health = spec.whole("health") * PARTS;
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        let from_home = world.hero.hitbox().center() - actor.home.center();
        let hero_is_near = from_home.x.abs().max(from_home.y.abs()) <= spec.number("arena") + 2.0;
        match actor.mode {
            Mode::Idle if hero_is_near => actor.begin(Mode::Moving),
            Mode::Moving if !hero_is_near => actor.begin(Mode::Idle),
            Mode::Moving if actor.age >= ticks(STALKING) => {
                world.events.push(Event::BossWoundUp { at: actor.center() });
                actor.begin(Mode::WindingUp);
            }
            Mode::WindingUp if actor.age >= spec.ticks("windup") => start_skill(actor, spec, world),
            Mode::Acting => continue_skill(actor, spec, world),
            Mode::Resting if actor.age >= spec.ticks("rest") && actor.grace == 0 => actor.begin(Mode::Moving),
            _ => {}
        }
        match actor.mode {
            Mode::Acting => {}
            Mode::Moving => {
                actor.facing = world.towards_hero(actor);
                let speed = if at_limit(actor, spec, world) { 0.0 } else { spec.number("speed") };
                actor.body.velocity.x = actor.facing.sign() * speed;
            }
            _ => actor.body.velocity.x = 0.0,
        }
        world.tumble(actor);
        if world.is_lost(actor) {
            fall(actor, spec, world);
        } else if actor.mode != Mode::Idle {
            world.fighting = Some((actor.spec, f64::from(actor.health) / f64::from(PARTS)));
        }
    }

    fn touch(&self, actor: &mut Actor, spec: &Spec, world: &mut World, contact: Contact) -> Touch {
        match (contact, spec.choice("stomp")) {
            _ if actor.grace > 0 => return Touch::Nothing,
            (Contact::Otherwise, _) => return Touch::Harm,
            (_, "always") => wound(actor, spec, world, PARTS),
            (_, "resting") if actor.mode == Mode::Resting => wound(actor, spec, world, PARTS),
            _ => world.events.push(Event::Kicked { at: actor.center() }),
        }
        Touch::Bounce
    }

    fn suffer(&self, actor: &mut Actor, spec: &Spec, world: &mut World, attack: Attack) -> bool {
        let parts = match attack {
            _ if actor.grace > 0 => return false,
            Attack::Bump => return false,
            Attack::Fire | Attack::Ice => 1,
            Attack::Shell(_) => PARTS,
            Attack::Thrown(hits) => hits * PARTS,
        };
        wound(actor, spec, world, parts);
        true
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        let pose = match actor.mode {
            _ if actor.status == Status::Knocked => "stunned",
            Mode::Moving => "walk",
            Mode::WindingUp => "windup",
            Mode::Acting => skill(actor, spec),
            Mode::Resting => "stunned",
            _ => "idle",
        };
        let mut figure = actor.figure(spec.choice("look"), pose);
        if actor.status == Status::Active {
            let warning = (actor.mode == Mode::WindingUp).then_some(Effect::Flashing);
            figure.effect = (actor.grace > 0).then_some(Effect::Blinking).or(warning);
        }
        out.push(figure);
    }
}

pub(in crate::sim) fn hits_taken(actor: &Actor, spec: &Spec) -> f64 {
    spec.number("health") - f64::from(actor.health) / f64::from(PARTS)
}

/// The skill it is using, or will use next.
fn skill(actor: &Actor, spec: &Spec) -> &'static str {
    let (phases, full) = (spec.phases("phases"), spec.whole("health") * PARTS);
    let lost = full.saturating_sub(actor.health.max(1)) as usize;
    let skills = &phases[lost * phases.len() / full as usize];
    skills[actor.count as usize % skills.len()]
}

/// It never walks or charges off its floor or out of its arena.
fn at_limit(actor: &Actor, spec: &Spec, world: &World) -> bool {
    let strayed = (actor.center().x - actor.home.center().x) * actor.facing.sign();
    strayed >= spec.number("arena") || (actor.body.grounded() && enemy::at_ledge(actor, world))
}

fn start_skill(actor: &mut Actor, spec: &Spec, world: &mut World) {
    actor.begin(Mode::Acting);
    actor.facing = world.towards_hero(actor);
    let (name, at) = match skill(actor, spec) {
        "charge" => return actor.body.velocity.x = actor.facing.sign() * spec.number("charge_speed"),
        "leap" => return leap(actor, spec, world),
        "throw" => (spec.choice("weapon"), actor.center()),
        _ if world.minions < MOST_MINIONS => (spec.choice("summons"), actor.center() - Vec2::new(0.0, 0.5)),
        _ => return,
    };
    if let Some(kind) = Kind::named(name) {
        world.events.push(Event::Puff { at });
        world.actors.push(world.make(kind, at, actor.facing));
    }
}

/// Aims to land on the hero, or as near to them as its arena and its floor allow.
fn leap(actor: &mut Actor, spec: &Spec, world: &World) {
    let (feet, home, arena) = (actor.body.hitbox.feet(), actor.home.center().x, spec.number("arena"));
    let target = world.hero.hitbox().center().x.clamp(home - arena, home + arena);
    let has_floor = |x: &f64| world.terrain.floor_under(Vec2::new(*x, feet.y)).is_some();
    let landing = (0..8).map(|back| target + (feet.x - target) * f64::from(back) / 8.0).find(has_floor);
    world.toss(actor, spec.number("leap_height"));
    let flight_time = -2.0 * actor.body.velocity.y / world.rules().physics.object_gravity;
    actor.body.velocity.x = (landing.unwrap_or(feet.x) - feet.x) / flight_time;
}

fn continue_skill(actor: &mut Actor, spec: &Spec, world: &World) {
    let next = match skill(actor, spec) {
        "charge" if actor.body.hit_wall() || at_limit(actor, spec, world) || actor.age >= ticks(LONGEST_CHARGE) => {
            Mode::Resting
        }
        "leap" if actor.body.grounded() => Mode::Resting,
        "throw" | "summon" if actor.age >= ticks(FOLLOW_THROUGH) => Mode::Moving,
        _ => return,
    };
    actor.count += 1;
    actor.begin(next);
}

fn wound(actor: &mut Actor, spec: &Spec, world: &mut World, parts: u32) {
    actor.health = actor.health.saturating_sub(parts);
    world.events.push(Event::BossHit { at: actor.center() });
    if actor.health == 0 {
        fall(actor, spec, world);
    } else if parts >= PARTS {
        // It reels, harmless and untouchable, and comes out of that straight into its next skill.
        actor.grace = ticks(REELING);
        actor.begin(Mode::Moving);
    }
}

fn fall(actor: &mut Actor, spec: &Spec, world: &mut World) {
    (actor.status, actor.body.velocity.x) = (Status::Knocked, 0.0);
    world.toss(actor, 1.5);
    world.earn(spec.whole("points"), actor.center());
    world.events.push(Event::BossFell { at: actor.center() });
    (world.bosses_left, world.fighting) = (world.bosses_left - 1, None);
    if world.bosses_left == 0 {
        world.terrain.gates_open = true;
        world.events.push(Event::ExitOpened);
    }
}
