//! Where a scene's camera is, in a window of any size.

use super::axis::Span;
use crate::sim::{HeroId, Pan, Rect, Vec2, World};

/// How far down the view a scene puts what it shows. The ground under that needs less room than the sky over it.
const EYE_LINE: f64 = 0.55;

/// The corner of the view, and the place whose area is seen. `own` is the view that the player has of their hero.
pub fn panned(world: &World, hero: HeroId, own: Rect, pan: Pan) -> (Vec2, Vec2) {
    let end = |middle: Option<Vec2>| {
        let Some(middle) = middle else {
            return (own.corner(), world.heroes()[hero].hitbox().center(), world.room_of(hero));
        };
        let room = world.seen_from(middle).room_of(hero);
        let left = Span::new(room.x, room.right() - own.w).clamp(middle.x - own.w / 2.0);
        let top = Span::new(room.y, room.bottom() - own.h).clamp(middle.y - own.h * EYE_LINE);
        (Vec2::new(left, top.min(f64::from(world.level().size.height) - own.h)), middle, room)
    };
    let ((from, from_middle, from_room), (to, to_middle, to_room)) = (end(pan.from), end(pan.to));
    // Nothing outside an area is to be seen, so from one to another the camera cuts.
    let share = if from_room == to_room { pan.share.min(1.0) } else { 1.0 };
    let eased = share * share * (3.0 - 2.0 * share);
    (from + (to - from) * eased, from_middle + (to_middle - from_middle) * eased)
}
