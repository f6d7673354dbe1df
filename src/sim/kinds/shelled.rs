//! An enemy that hides in its shell when stomped. A kicked shell slides, and fells whatever it meets.

use super::enemy::{self, Patrol, PatrolDefaults};
use crate::sim::Category::Enemies;
use crate::sim::prelude::*;
use crate::sim::survey::NEAR;

pub static SHELLED: Kind = Kind::actor("shelled", Enemies, "Leaves a shell to kick", |reader| {
    Shelled::new(reader, PatrolDefaults::walking(100))
})
.symbol('k')
.spawnable();
pub static SENTRY: Kind = Kind::actor("sentry", Enemies, "A shelled one that turns at ledges", |reader| {
    Shelled::new(reader, PatrolDefaults::walking(100).careful())
})
.symbol('r')
.spawnable();
pub static WINGED_SHELLED: Kind = Kind::actor("winged-shelled", Enemies, "A shelled one that hops", |reader| {
    Shelled::new(reader, PatrolDefaults::hopping(200))
})
.symbol('K')
.drawn_as("shelled")
.spawnable();
pub static WINGED_SENTRY: Kind = Kind::actor("winged-sentry", Enemies, "A sentry that flies up and down", |reader| {
    Shelled::new(reader, PatrolDefaults::hopping(200).careful())
})
.symbol('R')
.drawn_as("sentry")
.spawnable();

/// Long enough for a kicked shell to get clear of the foot that kicked it.
const KICK_GRACE: u32 = 14;

/// It walks when `Idle`, hides when `Resting` and slides when `Moving`.
struct Shelled {
    patrol: Patrol,
    shell_speed: f64,
    shell_time: u32,
}

impl Shelled {
    fn new(reader: &mut SettingsReader, defaults: PatrolDefaults) -> Box<Self> {
        Box::new(Self {
            patrol: Patrol::new(reader, defaults),
            shell_speed: reader.number("shell_speed", 11.0, 0.0..=30.0, "tiles/s, once kicked"),
            shell_time: reader.ticks("shell_time", 8.0, 0.5..=600.0, "seconds before it comes out again"),
        })
    }
}

impl Behavior for Shelled {
    fn set_up(&self, actor: &mut Actor) {
        self.patrol.set_up(actor);
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        self.patrol.wake(actor, world);
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        match actor.activity {
            Activity::Resting if actor.age >= self.shell_time => {
                actor.begin(Activity::Idle);
                actor.facing = world.towards_hero(actor);
            }
            Activity::Resting => enemy::walk(actor, 0.0, world),
            Activity::Moving => {
                let ahead = Vec2::new(actor.facing.sign() * (actor.body.hitbox.w / 2.0 + 0.1), 0.0);
                enemy::walk(actor, self.shell_speed, world);
                if actor.body.hit_wall() {
                    let hero = world.heroes.nearest(actor.center());
                    world.bump(Bump { pos: (actor.center() + ahead).tile(), hero, strong: true });
                }
            }
            _ => self.patrol.go(actor, world),
        }
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, Meeting { hero, contact }: Meeting) -> Touch {
        if let Some(touch) = self.patrol.stats.one_sided_touch(actor, world, hero) {
            return touch;
        }
        match (actor.activity, contact) {
            (Activity::Resting, _) => {
                actor.begin(Activity::Moving);
                actor.facing = Facing::of(world.heroes[hero].hitbox().center().x - actor.center().x).reversed();
                actor.grace = KICK_GRACE;
                actor.count = 0;
                world.events.push(Event::Kicked { at: actor.center() });
                return if contact == Contact::FromAbove { Touch::Bounce } else { Touch::Nothing };
            }
            (_, Contact::Otherwise) => return Touch::Harm,
            (Activity::Moving, _) => world.events.push(Event::Stomped { at: actor.center() }),
            _ if self.patrol.stats.stomp(actor, world, hero) => {}
            _ => return Touch::Bounce,
        }
        actor.begin(Activity::Resting);
        world.count_as_fallen(actor);
        actor.health = 1;
        actor.grace = KICK_GRACE;
        Touch::Bounce
    }

    fn attack(&self, actor: &Actor) -> Option<Attack> {
        (actor.activity == Activity::Moving).then_some(Attack::Shell(actor.count))
    }

    fn struck(&self, actor: &mut Actor, _: &mut World) {
        actor.count += 1;
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        self.patrol.stats.take_damage(actor, world, attack)
    }

    fn report(&self, actor: &Actor, _: &World, hero: Rect, situation: &mut Situation) {
        if actor.activity != Activity::Idle && (actor.center() - hero.center()).length() < NEAR {
            situation.shell = Some(actor.center());
        }
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let figure = |pose| actor.figure(sprite, pose);
        out.push(match actor.activity {
            Activity::Idle => figure("walk"),
            _ if actor.status != Status::Active => figure("shell"),
            Activity::Moving => Figure { effect: None, ..figure("spin") },
            _ => {
                let stirring = actor.age + ticks(1.0) >= self.shell_time;
                Figure { effect: stirring.then_some(Effect::Flashing), ..figure("shell") }
            }
        });
    }
}
