//! Moving air. It shifts a hero without changing their own speed, so they stop drifting as they leave it.

use crate::sim::prelude::*;

pub static WIND: Kind = Kind::actor("wind", Category::Terrain, "An area that blows the hero along", |reader| {
    let size = Vec2::new(reader.width(6.0, 0.5..=4096.0), reader.height(4.0, 0.5..=512.0));
    let push = reader.pair("push", Vec2::new(3.0, 0.0), "[right, down], in tiles/s");
    let push = Vec2::new(push.x.clamp(-STRONGEST, STRONGEST), push.y.clamp(-STRONGEST, STRONGEST));
    Box::new(Wind { size, push, channel: reader.channel_to_work() })
});

/// In tiles/s.
const STRONGEST: f64 = 100.0;

struct Wind {
    size: Vec2,
    push: Vec2,
    channel: Option<Channel>,
}

impl Behavior for Wind {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.size.x, self.size.y)
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.follow(self.channel, world);
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.follow(self.channel, world);
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        if actor.follow(self.channel, world) {
            let hero = &mut world.heroes[meeting.hero];
            hero.wind = hero.wind + self.push;
        }
        Touch::Nothing
    }

    fn picks_its_sprite(&self) -> bool {
        true
    }

    fn links(&self) -> Links {
        Links { obeys: self.channel, ..Links::default() }
    }

    fn figures(&self, actor: &Actor, _: &'static str, out: &mut Vec<Figure>) {
        let sprite = match self.push {
            _ if actor.activity == Activity::Resting => return,
            Vec2 { x, y } if x >= y.abs() => "wind-right",
            Vec2 { x, y } if -x >= y.abs() => "wind-left",
            Vec2 { y, .. } if y < 0.0 => "wind-up",
            _ => "wind-down",
        };
        out.push(Figure::new(sprite, "middle", actor.home).in_layer(Layer::BehindTiles));
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        if self.push.y < 0.0 {
            out.push(Landmark::Updraft(actor.home, self.channel));
        }
    }
}
