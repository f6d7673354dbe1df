//! A maker's mark for the camera: a place that is kept in view while a hero is in a rectangle.

use super::area::{outline, read_size};
use super::markers::CELL;
use crate::sim::prelude::*;

pub static FOCUS: Kind =
    Kind::actor("focus", Category::Markers, "While a hero is in it, the camera also keeps a place in view", |reader| {
        Box::new(Focus {
            size: read_size(reader, Vec2::new(6.0, 6.0)),
            show: reader.place("show", "the [column, row] to keep in view"),
        })
    });

/// Its home is the rectangle, and its hitbox is the cell that it shows. It touches nothing.
struct Focus {
    size: Vec2,
    show: Vec2,
}

impl Behavior for Focus {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.size.x, self.size.y)
    }

    fn set_up(&self, actor: &mut Actor) {
        actor.body.hitbox = Rect::in_cell(self.show, CELL);
    }

    fn range(&self, actor: &Actor) -> Rect {
        actor.home
    }

    fn figures(&self, _: &Actor, _: &'static str, _: &mut Vec<Figure>) {}

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        outline(actor.home, sprite, out);
    }
}

impl World {
    /// The cell that a `focus` shows to a hero at `place`. Of several, the smallest rectangle counts.
    pub fn focus_at(&self, place: Vec2) -> Option<Rect> {
        let around = self.actors.iter().filter(|actor| actor.home.contains(place));
        let marks = around.filter(|actor| self.terrain.course.spec(actor.spec).kind == &FOCUS);
        marks.min_by(|a, b| (a.home.w * a.home.h).total_cmp(&(b.home.w * b.home.h))).map(|mark| mark.body.hitbox)
    }
}
