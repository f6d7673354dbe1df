//! Items that the hero takes by touching them.

use super::enemy;
use crate::sim::Category::Items;
use crate::sim::Form;
use crate::sim::prelude::*;

pub static MUSHROOM: Kind =
    Kind::actor("mushroom", Items, "Makes the hero big", |reader| PowerUp::new(reader, Gift::Form(Form::Big)))
        .symbol('m')
        .spawnable();
pub static FIRE_FLOWER: Kind =
    Kind::actor("fire-flower", Items, "Fireballs, and a faster run and higher jump", |reader| {
        PowerUp::new(reader, Gift::Form(Form::Fire))
    })
    .symbol('$')
    .spawnable();
pub static ICE_FLOWER: Kind = Kind::actor("ice-flower", Items, "Balls that freeze enemies into blocks", |reader| {
    PowerUp::new(reader, Gift::Form(Form::Ice))
})
.symbol('i')
.spawnable();
pub static STAR: Kind = Kind::actor("star", Items, "Invincible for a time", |reader| PowerUp::new(reader, Gift::Star))
    .symbol('*')
    .spawnable();
pub static LIFE: Kind =
    Kind::actor("life", Items, "An extra life", |reader| PowerUp::new(reader, Gift::Life)).symbol('+').spawnable();

/// How fast an item slides out of its block, in tiles/s.
const EMERGING_SPEED: f64 = 2.5;

#[derive(Clone, Copy)]
enum Gift {
    Form(Form),
    Star,
    Life,
}

struct PowerUp {
    gift: Gift,
    speed: f64,
    hop: f64,
    points: u32,
}

impl PowerUp {
    fn new(reader: &mut SettingsReader, gift: Gift) -> Box<Self> {
        let (speed, hop, points) = match gift {
            Gift::Form(Form::Big) => (3.0, 0.0, 1000),
            Gift::Form(_) => (0.0, 0.0, 1000),
            Gift::Star => (3.5, 2.0, 1000),
            Gift::Life => (3.0, 0.0, 0),
        };
        Box::new(Self {
            gift,
            speed: reader.number("speed", speed, 0.0..=30.0, "tiles/s once out of a block; a placed one stays put"),
            hop: reader.number("hop", hop, 0.0..=20.0, "how high it bounces as it goes, in tiles"),
            points: reader.points(points),
        })
    }
}

impl Behavior for PowerUp {
    fn think(&self, actor: &mut Actor, world: &mut World) {
        match actor.activity {
            Activity::Emerging => {
                let (y, stride) = (actor.body.hitbox.y, EMERGING_SPEED * TICK);
                actor.body.hitbox.y = actor.home.y.clamp(y - stride, y + stride);
                if actor.body.hitbox.y == actor.home.y {
                    actor.begin(Activity::Moving);
                }
            }
            Activity::Moving => {
                if actor.body.grounded() {
                    world.toss(actor, self.hop);
                }
                enemy::walk(actor, self.speed, world);
            }
            _ => {}
        }
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        actor.status = Status::Gone;
        world.earn(self.points, actor.center());
        let hero = &mut world.heroes[meeting.hero];
        let event = match self.gift {
            Gift::Form(form) => {
                hero.regain_hit_point();
                // A mushroom never takes a flower's power away.
                if form != Form::Big || hero.form() == Form::Small {
                    hero.change_form(form, &world.terrain);
                }
                Event::PoweredUp { form: hero.form() }
            }
            Gift::Star => {
                hero.timers.star = ticks(world.terrain.course.rules.player.star_time);
                Event::StarTaken
            }
            Gift::Life => Event::ExtraLife { at: actor.center() },
        };
        world.events.push(event);
        Touch::Nothing
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        if attack == Attack::Bump {
            world.toss(actor, 1.0);
            actor.body.touched = Default::default();
        }
        false
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let layer = if actor.activity == Activity::Emerging { Layer::BehindTiles } else { Layer::Actors };
        out.push(Figure::new(sprite, "idle", actor.body.hitbox).in_layer(layer));
    }
}
