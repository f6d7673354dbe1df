//! Places that mean something: the start, signs and warps.

use super::enemy::centred_on_pipe;
use crate::sim::Category::Markers;
use crate::sim::prelude::*;
use crate::sim::{Form, Level, Rules};

pub static START: Kind = Kind::actor("start", Markers, "Where the hero begins", |reader| {
    read_form(reader);
    Box::new(Start)
})
.symbol('@');
pub static SIGN: Kind = Kind::actor("sign", Markers, "Shows its text while the hero is near", |reader| {
    Box::new(Sign { text: reader.text("text", "", 240, "what it says"), channel: reader.channel_to_work() })
})
.needing(Needs::Text);
pub static WARP: Kind =
    Kind::actor("warp", Markers, "Pressing down here, as on top of a pipe, takes the hero elsewhere", |reader| {
        Box::new(Warp { to: reader.place("to", "the [column, row] where the hero comes out") })
    });

pub(super) const CELL: Vec2 = Vec2::new(1.0, 1.0);

/// A box of `size` that stands in `cell`, cut short by the first solid tile above it.
pub(super) fn column(cell: Vec2, size: Vec2, tiles: Surroundings) -> Rect {
    let full = Rect::in_cell(cell, size);
    let base = (cell + Vec2::new(0.5, 0.5)).tile();
    let ceiling = (full.tiles().top.max(0)..base.y).rev().find(|&y| tiles(base.offset(0, y - base.y)).is_solid());
    ceiling.map_or(full, |y| Rect::standing(full.feet(), Vec2::new(size.x, full.bottom() - f64::from(y + 1))))
}

fn read_form(reader: &mut SettingsReader) -> Form {
    let names = || Form::ALL.map(Form::name).into();
    let name = reader.name("form", Form::Small.name(), names, "what a small hero becomes, here and at checkpoints");
    Form::ALL.into_iter().find(|form| form.name() == name).unwrap_or_default()
}

pub(in crate::sim) fn start_form(level: &Level, rules: &Rules) -> Form {
    read_form(&mut SettingsReader::new(Some(&level.start_settings), rules.kinds.get(START.name)))
}

/// Only ever previewed: a level keeps its start as a place, not as an actor.
struct Start;

impl Behavior for Start {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, CELL)
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.facing = Facing::Right;
    }
}

/// Wide, so that it can be read in passing.
struct Sign {
    text: String,
    channel: Option<Channel>,
}

impl Behavior for Sign {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(4.0, 2.5))
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.follow(self.channel, world);
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        actor.follow(self.channel, world);
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        if actor.follow(self.channel, world) && !self.text.is_empty() {
            world.heroes[meeting.hero].reading = Some(actor.spec);
        }
        Touch::Nothing
    }

    fn links(&self) -> Links {
        Links { obeys: self.channel, ..Links::default() }
    }

    fn caption(&self) -> &str {
        &self.text
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let figure = Figure::new(sprite, "idle", Rect::standing(actor.home.feet(), CELL)).in_layer(Layer::Props);
        out.push(Figure { effect: actor.effect_if_off(), ..figure });
    }
}

struct Warp {
    to: Vec2,
}

impl Behavior for Warp {
    fn hitbox(&self, cell: Vec2, tiles: Surroundings) -> Rect {
        centred_on_pipe(Rect::in_cell(cell, CELL), tiles)
    }

    fn touch(&self, _: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        let hero = &mut world.heroes[meeting.hero];
        if hero.pressed.contains(Input::DOWN) && hero.grounded() {
            hero.pressed.remove(Input::DOWN);
            hero.teleport(self.to, &world.terrain);
            world.events.push(Event::Warped { to: hero.hitbox().center() });
        }
        Touch::Nothing
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.push(Landmark::Warp { from: actor.home, to: self.to });
    }

    /// A warp is a secret, so play does not draw it.
    fn figures(&self, _: &Actor, _: &'static str, _: &mut Vec<Figure>) {}

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        out.push(Figure::new(sprite, "idle", actor.home));
    }
}
