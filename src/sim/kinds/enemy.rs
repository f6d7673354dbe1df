//! What enemies have in common: patrolling, and the ways they are hurt.

use super::prelude::*;

/// How long a tough enemy flashes after a hit, in seconds.
const RECOVERY: f64 = 0.5;

pub const TOUGHNESS: Setting = Setting::whole("toughness", 1, (1, 99), "stomps or fireballs it takes");

pub const fn fireproof(default: bool) -> Setting {
    Setting::flag("fireproof", default, "fireballs burst on it harmlessly")
}

/// The settings of an enemy that goes along the ground, or would without its wings.
pub const fn patrolling(speed: f64, points: u32, turns: bool, winged: bool) -> [Setting; 7] {
    [
        Setting::speed(speed),
        TOUGHNESS,
        Setting::points(points),
        fireproof(false),
        Setting::flag("turns_at_ledges", turns, "keeps to its floor; with wings, flies up and down on the spot"),
        Setting::flag("winged", winged, "hops or flies until a stomp takes its wings"),
        Setting::number("flight", 2.5, (0.0, 50.0), "how high its wings take it, in tiles"),
    ]
}

pub fn set_up_patrol(actor: &mut Actor, spec: &Spec) {
    (actor.health, actor.winged) = (spec.whole("toughness"), spec.flag("winged"));
}

pub fn patrol(actor: &mut Actor, spec: &Spec, world: &mut World) {
    let (speed, careful) = (spec.number("speed"), spec.flag("turns_at_ledges"));
    if actor.winged && careful {
        return hover(actor, speed, spec.number("flight"), world);
    }
    if actor.body.grounded() {
        if actor.winged {
            world.toss(actor, spec.number("flight"));
        } else if careful && at_ledge(actor, world) {
            actor.facing = actor.facing.reversed();
        }
    }
    walk(actor, speed, world);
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
    world.terrain.floor_under(toes).is_none() || world.terrain.tile((toes - Vec2::new(0.0, 0.1)).tile()).is_hazard()
}

/// Up from its place and back. It follows the world's clock, so a row of them keeps in step.
fn hover(actor: &mut Actor, speed: f64, height: f64, world: &World) {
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

/// Settles a touch by a hero with a star, or of an enemy still reeling. Otherwise it is up to the kind.
pub fn one_sided_touch(actor: &mut Actor, spec: &Spec, world: &mut World) -> Option<Touch> {
    if world.hero.star_ticks() > 0 {
        world.earn_in_hero_chain(spec.whole("points"), actor.center());
        knock_out(actor, world);
        return Some(Touch::Nothing);
    }
    (actor.grace > 0).then_some(Touch::Nothing)
}

/// A stomp takes wings first, then health. Gives `true` when there is neither left.
pub fn stomp(actor: &mut Actor, spec: &Spec, world: &mut World) -> bool {
    world.events.push(Event::Stomped { at: actor.center() });
    let beaten = if actor.winged {
        (actor.winged, actor.body.velocity.y, actor.grace) = (false, 0.0, ticks(RECOVERY) / 2);
        false
    } else {
        wound(actor, 1)
    };
    if beaten {
        world.earn_in_hero_chain(spec.whole("points"), actor.center());
    }
    beaten
}

fn wound(actor: &mut Actor, hits: u32) -> bool {
    actor.health = actor.health.saturating_sub(hits);
    if actor.health > 0 {
        actor.grace = ticks(RECOVERY);
    }
    actor.health == 0
}

pub fn suffer(actor: &mut Actor, spec: &Spec, world: &mut World, attack: Attack) -> bool {
    let (beaten, earlier) = match attack {
        Attack::Ice => {
            actor.status = Status::Frozen(ticks(world.rules().player.freeze_time));
            world.events.push(Event::Froze { at: actor.center() });
            (false, 0)
        }
        Attack::Fire => (!spec.flag("fireproof") && wound(actor, 1), 0),
        Attack::Thrown(hits) => (wound(actor, hits), 0),
        Attack::Shell(earlier) => (true, earlier),
        Attack::Bump => (true, 0),
    };
    if beaten {
        world.earn_in_chain(spec.whole("points"), earlier, actor.center());
        knock_out(actor, world);
    }
    true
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
