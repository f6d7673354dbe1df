//! What enemies have in common: patrolling, and the ways they are hurt.

use crate::sim::prelude::*;

/// How long a tough enemy flashes after a hit, in seconds.
const RECOVERY: f64 = 0.5;

/// How many hits an enemy takes, whether fire hurts it, and its score.
#[derive(Clone, Copy)]
pub struct EnemyStats {
    pub toughness: u32,
    pub points: u32,
    pub fireproof: bool,
}

/// What sets one patrolling kind apart from its relatives, unless a level says otherwise.
#[derive(Clone, Copy)]
pub struct PatrolDefaults {
    points: u32,
    careful: bool,
    winged: bool,
}

impl PatrolDefaults {
    pub fn walking(points: u32) -> Self {
        Self { points, careful: false, winged: false }
    }

    pub fn hopping(points: u32) -> Self {
        Self { points, careful: false, winged: true }
    }

    pub fn careful(self) -> Self {
        Self { careful: true, ..self }
    }
}

/// An enemy that goes along the ground, or would without its wings.
pub struct Patrol {
    pub speed: f64,
    pub stats: EnemyStats,
    careful: bool,
    winged: bool,
    flight: f64,
    facing: Option<Facing>,
}

impl Patrol {
    pub fn new(reader: &mut SettingsReader, defaults: PatrolDefaults) -> Self {
        Self {
            speed: reader.speed(2.0),
            stats: EnemyStats::new(reader, defaults.points, false),
            careful: reader.flag(
                "turns_at_ledges",
                defaults.careful,
                "keeps to its floor; with wings, flies up and down on the spot",
            ),
            winged: reader.flag("winged", defaults.winged, "hops or flies until a stomp takes its wings"),
            flight: reader.number("flight", 2.5, 0.0..=50.0, "how high its wings take it, in tiles"),
            facing: reader.facing(),
        }
    }

    pub fn set_up(&self, actor: &mut Actor) {
        actor.health = self.stats.toughness;
        actor.winged = self.winged;
    }

    pub fn wake(&self, actor: &mut Actor, world: &World) {
        actor.facing = self.facing.unwrap_or_else(|| world.towards_hero(actor));
    }

    pub fn go(&self, actor: &mut Actor, world: &mut World) {
        if actor.winged && self.careful {
            return hover(actor, self.speed, self.flight, world);
        }
        if actor.body.grounded() {
            if actor.winged {
                world.toss(actor, self.flight);
            } else if self.careful && at_ledge(actor, world) {
                actor.facing = actor.facing.reversed();
            }
        }
        walk(actor, self.speed, world);
    }
}

/// Goes ahead at `speed` and turns at walls. What falls out of the level or into lava is gone.
pub fn walk(actor: &mut Actor, speed: f64, world: &mut World) {
    actor.body.velocity.x = actor.facing.sign() * speed;
    world.tumble(actor);
    if actor.body.hit_wall() {
        actor.facing = actor.facing.reversed();
    }
    if world.is_lost(actor) {
        vanish(actor, world);
    }
}

pub fn at_ledge(actor: &Actor, world: &World) -> bool {
    let hitbox = actor.body.hitbox;
    let toes = hitbox.feet() + Vec2::new(actor.facing.sign() * hitbox.w / 2.0, 0.0);
    let has_floor = world.terrain.floor_under(toes).is_some() || world.terrain.is_sloping_at(toes);
    !has_floor || world.terrain.tile((toes - Vec2::new(0.0, 0.1)).tile()).is_hazard()
}

/// Up from its place and back. It follows the world's clock, so a row of them keeps in step.
pub fn hover(actor: &mut Actor, speed: f64, height: f64, world: &World) {
    let gone = if height > 0.0 { f64::from(world.tick) * TICK * speed % (2.0 * height) } else { 0.0 };
    let y = actor.home.y - gone.min(2.0 * height - gone);
    actor.body.velocity.y = ((y - actor.body.hitbox.y) / TICK).clamp(-speed, speed);
    actor.body.hitbox.y = y;
    actor.facing = world.towards_hero(actor);
}

pub fn vanish(actor: &mut Actor, world: &mut World) {
    actor.status = Status::Gone;
    world.events.push(Event::Puff { at: actor.center() });
}

impl EnemyStats {
    pub fn new(reader: &mut SettingsReader, points: u32, fireproof: bool) -> Self {
        Self {
            toughness: reader.whole("toughness", 1, 1..=99, "stomps or fireballs it takes"),
            points: reader.points(points),
            fireproof: reader.flag("fireproof", fireproof, "fireballs burst on it harmlessly"),
        }
    }

    /// Handles a touch by a hero with a star, or just after the enemy was hit. Any other is left to the kind.
    pub fn one_sided_touch(self, actor: &mut Actor, world: &mut World, hero: HeroId) -> Option<Touch> {
        if world.heroes[hero].star_ticks() > 0 {
            world.earn_in_hero_chain(hero, self.points, actor.center());
            knock_out(actor, world);
            return Some(Touch::Nothing);
        }
        (actor.grace > 0).then_some(Touch::Nothing)
    }

    /// A stomp takes wings first, then health. Gives `true` when there is neither left.
    pub fn stomp(self, actor: &mut Actor, world: &mut World, hero: HeroId) -> bool {
        world.events.push(Event::Stomped { at: actor.center() });
        if actor.winged {
            actor.winged = false;
            actor.body.velocity.y = 0.0;
            actor.grace = ticks(RECOVERY) / 2;
            return false;
        }
        let beaten = wound(actor, 1);
        if beaten {
            world.earn_in_hero_chain(hero, self.points, actor.center());
        }
        beaten
    }

    pub fn take_damage(self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        let (beaten, earlier) = match attack {
            Attack::Ice => {
                actor.status = Status::frozen(ticks(world.rules().player.freeze_time));
                world.events.push(Event::Froze { at: actor.center() });
                (false, 0)
            }
            Attack::Fire => (!self.fireproof && wound(actor, 1), 0),
            Attack::Thrown(hits) => (wound(actor, hits), 0),
            Attack::Shell(earlier) => (true, earlier),
            Attack::Bump => (true, 0),
        };
        if beaten {
            world.earn_in_chain(self.points, earlier, actor.center());
            knock_out(actor, world);
        }
        true
    }
}

fn wound(actor: &mut Actor, hits: u32) -> bool {
    actor.health = actor.health.saturating_sub(hits);
    if actor.health > 0 {
        actor.grace = ticks(RECOVERY);
    }
    actor.health == 0
}

pub fn knock_out(actor: &mut Actor, world: &mut World) {
    world.events.push(Event::Defeated { at: actor.center() });
    actor.status = Status::Knocked;
    actor.body.velocity.x = world.towards_hero(actor).reversed().sign() * 2.0;
    world.toss(actor, 1.0);
}

/// Slides a box that stands on one half of a two-wide pipe over to its middle.
pub fn centred_on_pipe(hitbox: Rect, tiles: Surroundings) -> Rect {
    let below = (hitbox.feet() + Vec2::new(0.0, 0.5)).tile();
    let pipe = [-1, 0, 1].map(|dx| tiles(below.offset(dx, 0)) == Tile::Pipe);
    let middle = match pipe {
        [false, true, true] => below.rect().right(),
        [true, true, false] => below.rect().x,
        _ => return hitbox,
    };
    Rect { x: middle - hitbox.w / 2.0, ..hitbox }
}
