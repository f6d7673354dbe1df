//! Items that the hero takes by touching them.

use super::enemy;
use super::prelude::*;
use crate::sim::Category::Items;
use crate::sim::Form;

pub static MUSHROOM: Kind = Kind::actor("mushroom", Items, "Makes the hero big", &PowerUp::Form(Form::Big))
    .symbol('m')
    .settings(&settings(3.0, 0.0, 1000));
pub static FIRE_FLOWER: Kind =
    Kind::actor("fire-flower", Items, "Fireballs, and a faster run and higher jump", &PowerUp::Form(Form::Fire))
        .symbol('$')
        .settings(&settings(0.0, 0.0, 1000));
pub static ICE_FLOWER: Kind =
    Kind::actor("ice-flower", Items, "Balls that freeze enemies into blocks", &PowerUp::Form(Form::Ice))
        .symbol('i')
        .settings(&settings(0.0, 0.0, 1000));
pub static STAR: Kind =
    Kind::actor("star", Items, "Invincible for a time", &PowerUp::Star).symbol('*').settings(&settings(3.5, 2.0, 1000));
pub static LIFE: Kind =
    Kind::actor("life", Items, "An extra life", &PowerUp::Life).symbol('+').settings(&settings(3.0, 0.0, 0));

const fn settings(speed: f64, hop: f64, points: u32) -> [Setting; 3] {
    [
        Setting::number("speed", speed, (0.0, 30.0), "tiles/s once out of a block; a placed one stays put"),
        Setting::number("hop", hop, (0.0, 20.0), "how high it bounces as it goes, in tiles"),
        Setting::points(points),
    ]
}

/// Any item with these settings knows how to come out of a block.
pub(super) fn fits_in_block(kind: &Kind) -> bool {
    kind.category == Items && kind.setting("hop").is_some()
}

/// How fast an item slides out of its block, in tiles/s.
const EMERGING_SPEED: f64 = 2.5;

enum PowerUp {
    Form(Form),
    Star,
    Life,
}

impl Behavior for PowerUp {
    fn think(&self, actor: &mut Actor, spec: &Spec, world: &mut World) {
        match actor.mode {
            Mode::Emerging => {
                let (y, stride) = (actor.body.hitbox.y, EMERGING_SPEED * TICK);
                actor.body.hitbox.y = actor.home.y.clamp(y - stride, y + stride);
                if actor.body.hitbox.y == actor.home.y {
                    actor.begin(Mode::Moving);
                }
            }
            Mode::Moving => {
                if actor.body.grounded() {
                    world.toss(actor, spec.number("hop"));
                }
                enemy::walk(actor, spec.number("speed"), world);
            }
            _ => {}
        }
    }

    fn touch(&self, actor: &mut Actor, spec: &Spec, world: &mut World, _: Contact) -> Touch {
        actor.status = Status::Gone;
        world.earn(spec.whole("points"), actor.center());
        let player = world.rules().player;
        let event = match *self {
            Self::Form(form) => {
                // A mushroom never takes a flower's power away.
                if form != Form::Big || world.hero.form() == Form::Small {
                    world.hero.change_form(form, &world.terrain, &player);
                }
                Event::PoweredUp { form: world.hero.form() }
            }
            Self::Star => {
                world.hero.timers.star = ticks(player.star_time);
                Event::StarTaken
            }
            Self::Life => Event::ExtraLife { at: actor.center() },
        };
        world.events.push(event);
        Touch::Nothing
    }

    fn suffer(&self, actor: &mut Actor, _: &Spec, world: &mut World, attack: Attack) -> bool {
        if attack == Attack::Bump {
            world.toss(actor, 1.0);
            actor.body.touched = Default::default();
        }
        false
    }

    fn figures(&self, actor: &Actor, spec: &Spec, out: &mut Vec<Figure>) {
        out.push(Figure {
            behind_tiles: actor.mode == Mode::Emerging,
            ..Figure::new(spec.kind.name, "idle", actor.body.hitbox)
        });
    }
}
