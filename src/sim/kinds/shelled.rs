//! An enemy that hides in its shell when stomped. A kicked shell slides, and fells whatever it meets.

use super::enemy;
use super::prelude::*;
use crate::sim::Category::Enemies;

pub static SHELLED: Kind = Kind::actor("shelled", Enemies, "Leaves a shell to kick", &PLAIN)
    .symbol('k')
    .settings(&settings(100, false, false));
pub static SENTRY: Kind = Kind::actor("sentry", Enemies, "A shelled one that turns at ledges", &CAREFUL)
    .symbol('r')
    .settings(&settings(100, true, false));
pub static WINGED_SHELLED: Kind = Kind::actor("winged-shelled", Enemies, "A shelled one that hops", &PLAIN)
    .symbol('K')
    .settings(&settings(200, false, true));
pub static WINGED_SENTRY: Kind = Kind::actor("winged-sentry", Enemies, "A sentry that flies up and down", &CAREFUL)
    .symbol('R')
    .settings(&settings(200, true, true));

const fn settings(points: u32, turns: bool, winged: bool) -> [Setting; 9] {
    let [a, b, c, d, e, f, g] = enemy::patrolling(2.0, points, turns, winged);
    let speed = Setting::number("shell_speed", 11.0, (0.0, 30.0), "tiles/s, once kicked");
    let time = Setting::number("shell_time", 8.0, (0.5, 600.0), "seconds before it comes out again");
    [a, b, c, d, e, f, g, speed, time]
}

const PLAIN: Shelled = Shelled { sprite: "shelled" };
const CAREFUL: Shelled = Shelled { sprite: "sentry" };

/// Long enough for a kicked shell to get clear of the foot that kicked it.
const KICK_GRACE: u32 = 14;

/// It walks when `Idle`, hides when `Resting` and slides when `Moving`.
struct Shelled {
    sprite: &'static str,
}

impl Behavior for Shelled {
    fn set_up(&self, actor: &mut Actor, spec: &Spec) {
        enemy::set_up_patrol(actor, spec);
    }

    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        match actor.mode {
            Mode::Resting if actor.age >= spec.ticks("shell_time") => {
                actor.begin(Mode::Idle);
                actor.facing = world.towards_hero(actor);
            }
            Mode::Resting => enemy::walk(actor, 0.0, world),
            Mode::Moving => {
                let ahead = Vec2::new(actor.facing.sign() * (actor.body.hitbox.w / 2.0 + 0.1), 0.0);
                enemy::walk(actor, spec.number("shell_speed"), world);
                if actor.body.hit_wall() {
                    world.hit_block((actor.center() + ahead).tile(), true);
                }
            }
            _ => enemy::patrol(actor, spec, world),
        }
    }

    fn touch(&self, actor: &mut Actor, spec: &Spec, world: &mut World, contact: Contact) -> Touch {
        if let Some(touch) = enemy::one_sided_touch(actor, spec, world) {
            return touch;
        }
        match (actor.mode, contact) {
            (Mode::Resting, _) => {
                actor.begin(Mode::Moving);
                (actor.facing, actor.grace, actor.count) = (world.towards_hero(actor).reversed(), KICK_GRACE, 0);
                world.events.push(Event::Kicked { at: actor.center() });
                return if contact == Contact::FromAbove { Touch::Bounce } else { Touch::Nothing };
            }
            (_, Contact::Otherwise) => return Touch::Harm,
            (Mode::Moving, _) => world.events.push(Event::Stomped { at: actor.center() }),
            _ if enemy::stomp(actor, spec, world) => {}
            _ => return Touch::Bounce,
        }
        actor.begin(Mode::Resting);
        (actor.health, actor.grace) = (1, KICK_GRACE);
        Touch::Bounce
    }

    fn attack(&self, actor: &Actor, _: &Spec) -> Option<Attack> {
        (actor.mode == Mode::Moving).then_some(Attack::Shell(actor.count))
    }

    fn struck(&self, actor: &mut Actor, _: &mut World) {
        actor.count += 1;
    }

    fn suffer(&self, actor: &mut Actor, spec: &Spec, world: &mut World, attack: Attack) -> bool {
        enemy::suffer(actor, spec, world, attack)
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        let figure = |pose| actor.figure(self.sprite, pose);
        out.push(match actor.mode {
            Mode::Idle => figure("walk"),
            _ if actor.status != Status::Active => figure("shell"),
            Mode::Moving => Figure { effect: None, ..figure("spin") },
            _ => {
                let stirring = actor.age + ticks(1.0) >= spec.ticks("shell_time");
                Figure { effect: stirring.then_some(Effect::Flashing), ..figure("shell") }
            }
        });
    }
}
