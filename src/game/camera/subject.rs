//! What the camera knows on one tick: the hero, the limits on the view, and the settings.

use super::axis::Span;
use super::{Gaze, Settings, settings_in};
use crate::sim::{Facing, Form, HeroId, HeroState, Rect, Scene, TilePos, Vec2, World};

/// The room kept above the hero's hitbox, which their ears reach into.
pub(super) const HEAD_MARGIN: f64 = 0.5;
/// A dash is not slowed by gravity, and ends about this far above where it is, in tiles.
const MOVE_RISE: f64 = 2.5;

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub world: &'a World,
    pub hero: HeroId,
    pub settings: Settings,
    /// Of the view.
    pub size: Vec2,
    pub hitbox: Rect,
    /// How fast the hero has just moved, with whatever carried them, in tiles/s.
    pub speed: Vec2,
    pub facing: Facing,
    pub gaze: Option<Gaze>,
    pub stance: Stance,
    /// How much higher the hero will go in this flight.
    pub rise: f64,
    pub level: Rect,
    /// The level, or the area of it that the hero is in.
    pub room: Rect,
    /// The part of the room that an arena or a scroller holds the view to.
    pub bounds: Rect,
    /// Actors are asleep outside this, so the view stays inside it.
    pub sight: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    Standing,
    /// On a ladder, or in water.
    Climbing,
    Flying,
}

impl<'a> Subject<'a> {
    pub fn new(world: &'a World, id: HeroId, size: Vec2, settings: &Settings) -> Self {
        let hero = &world.heroes()[id];
        let stance = match hero.state() {
            _ if hero.grounded() => Stance::Standing,
            HeroState::Climb | HeroState::Clamber | HeroState::Swim if world.is_playing() => Stance::Climbing,
            _ => Stance::Flying,
        };
        let thrown = world.rules_of(id).physics.height_of(hero.velocity().y.min(0.0));
        let rise = match (stance, hero.state()) {
            (Stance::Flying, HeroState::Move(_)) => thrown.min(MOVE_RISE),
            (Stance::Flying, _) => thrown.min(size.y),
            _ => 0.0,
        };
        Self {
            world,
            hero: id,
            settings: settings_in(world, settings),
            size,
            hitbox: hero.hitbox(),
            speed: Vec2::ZERO,
            facing: hero.facing(),
            gaze: match hero.looking() {
                0.0 => None,
                ..0.0 => Some(Gaze::Up),
                _ => Some(Gaze::Down),
            },
            stance,
            rise: if rise > 0.0 { world.room_above(hero.hitbox(), rise) } else { 0.0 },
            level: world.size().span().rect(),
            room: world.room_of(id),
            bounds: world.view_bounds(id),
            sight: world.sight_of(id),
        }
    }

    fn form(&self) -> Form {
        self.world.heroes()[self.hero].form()
    }

    pub fn feet(&self) -> f64 {
        self.hitbox.bottom()
    }

    /// The hero's height when they do not crouch.
    pub fn height(&self) -> f64 {
        self.world.rules().player.height * if self.form() == Form::Small { 1.0 } else { 2.0 }
    }

    /// The height of an ordinary jump at its best.
    pub fn jump_height(&self) -> f64 {
        let rules = self.world.rules_of(self.hero);
        let fire_bonus = if self.form() == Form::Fire { rules.player.fire_jump_bonus } else { 0.0 };
        rules.physics.jump_height + rules.physics.run_jump_bonus + fire_bonus
    }

    pub fn run_speed(&self) -> f64 {
        let rules = self.world.rules_of(self.hero);
        rules.physics.run_speed * if self.form() == Form::Fire { rules.player.fire_speed } else { 1.0 }
    }

    /// The place that the level's maker wants seen from here.
    pub fn focus(&self) -> Option<Rect> {
        self.world.focus_at(self.hitbox.center())
    }

    /// The greatest y that the top of the view may have, and still show the hero.
    pub fn highest_top(&self) -> f64 {
        (self.hitbox.y - HEAD_MARGIN).min(self.sight.bottom() - self.size.y)
    }

    /// The nearest place to `left` that is within bounds. A view that is wider than they are is centred on them.
    pub fn bounded_left(&self, left: f64) -> f64 {
        let within = |left, limit: Rect| Span::new(limit.x, limit.right() - self.size.x).clamp(left);
        [self.sight, self.bounds, self.room].into_iter().fold(left, within)
    }

    /// The same for the top. A level that is shorter than the view sits at the bottom, under more sky.
    pub fn bounded_top(&self, top: f64) -> f64 {
        let within = |top, limit: Rect| Span::new(limit.y, limit.bottom() - self.size.y).clamp(top);
        let top = within(top, self.sight);
        let is_free = self.bounds == self.room && self.room.y <= 0.0 && self.room.h >= self.size.y;
        let bounded = match top {
            ..0.0 if is_free && self.has_open_sky() => top,
            _ => within(within(top, self.bounds), self.room).max(0.0),
        };
        bounded.min(self.level.bottom() - self.size.y)
    }

    /// Whether a jump near here could leave the top of the level.
    fn has_open_sky(&self) -> bool {
        let near = self.hitbox.grown(self.size.x / 2.0, 0.0).tiles();
        let room = self.room.tiles();
        (near.left.max(room.left)..=near.right.min(room.right)).any(|x| !self.world.tile(TilePos::new(x, 0)).is_solid())
    }
}
