//! Decides which part of a level a player sees. It counts in tiles, and knows no terminal or art.
//!
//! On each tick [`across`] and [`up_down`] say where the view should be, and an [`Axis`] eases it there. Where wishes
//! conflict, the hero comes first, then the level's bounds, then the floor, then the way ahead.

mod across;
mod axis;
mod ground;
mod pan;
mod subject;
#[cfg(test)]
mod tests;
mod up_down;

use across::Across;
use axis::{Axis, Limit, Span};
pub use pan::panned;
use subject::{HEAD_MARGIN, Subject};
use up_down::UpDown;

use crate::game::config::Camera as Settings;
use crate::sim::{Facing, HeroId, Rect, SettingTable, TICK, Vec2, World};

/// What a window of 80x24 shows under its status line, in tiles.
pub const STANDARD_VIEW: Vec2 = Vec2::new(20.0, 11.5);

/// A hero who moves farther in one tick has been put somewhere else, and the view cuts there.
const CUT_DISTANCE: f64 = 4.0;

/// The most that a scroller moves in a tick, in tiles.
const CREEP: f64 = 1.0;

/// A way that the player asks to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gaze {
    Ahead,
    Up,
    Down,
}

/// The parts of the level that words should not be laid over.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    /// The hero, with room for their art and their next few ticks.
    pub hero: Rect,
    /// From them to the edge of the view ahead, and from the top of their flight to the ground that they are bound for.
    pub way: Rect,
    /// The same, up to the top of a jump.
    pub jump: Rect,
}

/// Make one for a hero and a size of view, and [`tick`](Self::tick) it after every step of the world.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    hero: HeroId,
    size: Vec2,
    /// The player's. A level may pin others over them.
    settings: Settings,
    /// Where the hero's feet were on the last tick.
    feet: Vec2,
    /// What the view was held to on the last tick.
    bounds: Rect,
    across: Across,
    up_down: UpDown,
    left: Axis,
    top: Axis,
}

impl Camera {
    /// A camera that has settled on the hero, and shows `size` tiles.
    pub fn new(world: &World, hero: HeroId, size: Vec2, settings: &Settings) -> Self {
        Self::settled(&Subject::new(world, hero, size, settings), settings)
    }

    /// That of a first player who has a window of 80x24 and the default settings.
    #[cfg(test)]
    pub fn standard(world: &World) -> Self {
        Self::new(world, HeroId::FIRST, STANDARD_VIEW, &Settings::default())
    }

    /// What that player would see if their hero stood still, with the middle of their feet at `feet`.
    pub fn standard_view_from(world: &World, feet: Vec2, facing: Facing, gaze: Option<Gaze>) -> Rect {
        let (world, settings) = (world.with_hero_at(HeroId::FIRST, feet), Settings::default());
        let subject = Subject { facing, gaze, ..Subject::new(&world, HeroId::FIRST, STANDARD_VIEW, &settings) };
        Self::settled(&subject, &settings).view()
    }

    fn settled(subject: &Subject, settings: &Settings) -> Self {
        let (across, up_down) = (Across::new(subject), UpDown::new(subject));
        let mut camera = Self {
            hero: subject.hero,
            size: subject.size,
            settings: *settings,
            feet: subject.hitbox.feet(),
            bounds: subject.bounds,
            across,
            up_down,
            left: Axis::at(across.aim(subject)),
            top: Axis::at(up_down.aim(subject)),
        };
        camera.keep_hero_in_view(subject);
        camera
    }

    /// The part of the level that shows.
    pub fn view(&self) -> Rect {
        Rect::new(self.left.position(), self.top.position(), self.size.x, self.size.y)
    }

    /// Where the hero's feet can be without the view moving.
    pub fn dead_zone(&self, world: &World) -> Rect {
        let subject = Subject::new(world, self.hero, self.size, &self.settings);
        let (x, y) = (self.across.dead_zone(&subject), self.up_down.dead_zone(&subject));
        Rect::new(x.from, y.from, x.to - x.from, y.to - y.from)
    }

    pub fn heading(&self, world: &World) -> Heading {
        let subject = Subject::new(world, self.hero, self.size, &self.settings);
        let (hero, view) = (subject.hitbox.grown(1.0, HEAD_MARGIN), self.view());
        let edge = if subject.facing == Facing::Left { view.x } else { view.right() };
        let ground = self.up_down.ground_ahead(&subject) + HEAD_MARGIN;
        let way = hero.moved(Vec2::new(0.0, -subject.rise)).union(hero).union(Rect::new(edge, ground, 0.0, 0.0));
        Heading { hero, way, jump: way.union(hero.moved(Vec2::new(0.0, -subject.jump_height()))) }
    }

    /// Takes new settings without a jump in the picture.
    pub fn tune(&mut self, settings: &Settings) {
        self.settings = *settings;
    }

    /// Whether the hero is no longer where this camera left them, so that it would cut to them.
    pub fn has_lost_hero(&self, world: &World) -> bool {
        let hero = &world.heroes()[self.hero];
        hero.is_alive() && (hero.hitbox().feet() - self.feet).length() > CUT_DISTANCE
    }

    /// Follows the tick that `world` has just made. It stays where it is once the hero has died.
    ///
    /// The world knows when a hero looks up or down. Looking ahead is no input to it, and so is told here.
    pub fn tick(&mut self, world: &World, looks_ahead: bool) {
        if !world.heroes()[self.hero].is_alive() {
            return;
        }
        let mut subject = Subject::new(world, self.hero, self.size, &self.settings);
        if self.has_lost_hero(world) {
            *self = Self::settled(&subject, &self.settings);
            return;
        }
        subject.gaze = looks_ahead.then_some(Gaze::Ahead).or(subject.gaze);
        subject.speed = (subject.hitbox.feet() - self.feet) * (1.0 / TICK);
        self.feet = subject.hitbox.feet();

        self.keep_up_with_scroller(&subject);
        self.across.follow(&subject);
        self.up_down.follow(&subject);
        let Settings { dead_zone, dead_zone_height, look_ahead, follow_speed, .. } = subject.settings;
        let is_rigid = |zone: f64| zone == 0.0 && subject.gaze.is_none();
        let (left, top) = (self.across.aim(&subject), self.up_down.aim(&subject));
        if !(is_rigid(dead_zone + look_ahead) && self.left.lock_on(left)) {
            self.left.follow(left, across::FOLLOW_SPEED, None);
        }
        if !(is_rigid(dead_zone_height) && self.top.lock_on(top)) {
            let head = Limit { position: subject.highest_top() + up_down::TOLERANCE, velocity: subject.speed.y };
            let would_leave = head.position - subject.rise < self.top.position();
            self.top.follow(top, follow_speed, would_leave.then_some(head));
        }
        self.keep_hero_in_view(&subject);
    }

    /// Bounds that creep carry the view exactly, since their rear edge can kill. To ones that leap, it pans.
    fn keep_up_with_scroller(&mut self, subject: &Subject) {
        let before = Subject { bounds: std::mem::replace(&mut self.bounds, subject.bounds), ..*subject };
        let (old, new) = (before.bounds, subject.bounds);
        if old != new && (old.w, old.h) == (new.w, new.h) && (new.corner() - old.corner()).length() <= CREEP {
            let Vec2 { x, y } = self.view().corner();
            self.left.carry(subject.bounded_left(x) - before.bounded_left(x));
            self.top.carry(subject.bounded_top(y) - before.bounded_top(y));
        }
    }

    /// The last word, whatever the speed. Only a hero who falls out of the level leaves the view.
    fn keep_hero_in_view(&mut self, subject: &Subject) {
        let Subject { hitbox, sight, size, .. } = *subject;
        let bottom = hitbox.bottom().min(subject.level.bottom());
        self.left.confine(Span::new(hitbox.right() - size.x, hitbox.x));
        self.top.confine(Span::new(bottom - size.y, hitbox.y));
        self.left.confine(Span::new(sight.x, sight.right() - size.x));
        self.top.confine(Span::new(sight.y, sight.bottom() - size.y));
    }
}

/// The player's settings, except where the level pins its own.
fn settings_in(world: &World, settings: &Settings) -> Settings {
    settings.with(&world.level().pins.camera)
}
