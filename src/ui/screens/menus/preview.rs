//! A level's start, seen through a window in a list.

use crate::render::{Detail, Picture, Scale, Viewport};
use crate::sim::{Vec2, World};
use crate::ui::prelude::*;

/// As large as in play, though less of the level shows.
pub fn draw_level_start(world: &World, context: &Context, window: Rect, buffer: &mut Buffer) {
    if window.height < 4 {
        return;
    }
    let scale = Scale::fitting(context.medium(), buffer.area);
    let seen = Viewport::new(window, scale, Vec2::ZERO).visible();
    let (hero, size) = (world.hero().hitbox(), world.level().size);
    let x = (hero.x - seen.w / 3.0).min(f64::from(size.width) - seen.w).max(0.0);
    let y = (hero.bottom() + (seen.h / 4.0).min(2.0)).min(size.height.into()) - seen.h;
    let viewport = Viewport::new(window, scale, Vec2::new(x, y));
    Picture::of(&context.art, world, viewport, context.depth(), Detail::default()).show(&mut context.surface(buffer));
}
