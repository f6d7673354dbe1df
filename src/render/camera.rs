//! Decides which part of the level shows.
//!
//! The camera counts in whole dots and follows the dot that the hero is drawn at, not the hero's
//! exact position. Were each rounded by itself, the hero would shimmer by a pixel.
//!
//! Up and down it moves by whole rows of cells where it can. A terminal can scroll those, whereas
//! half a row means sending the whole picture again.

use super::viewport::{Dot, DotRect, Scale, Viewport};
use crate::game::config::Camera as Settings;
use crate::sim::{EPSILON, Facing, GridSize, HeroId, HeroState, Rect, Scene, TICK, Vec2, World};

/// The room kept above a standing hero's feet, so that a jump fits without the view moving.
const HEADROOM: f64 = 6.5;
/// The least that shows under a standing hero's feet.
const LEGROOM: f64 = 3.5;
/// The most that shows under them. With more, a jump would drag the view along by the edge of the world's sight.
const MOST_LEGROOM: f64 = 10.0;
/// However the settings push it, this much shows beside the hero.
const SIDE_MARGIN: f64 = 3.0;
/// A hero that moves farther in one tick has been put somewhere else, and the view cuts there.
const CUT_DISTANCE: f64 = 4.0;
/// How far down the camera looks for the floor that a fall will end on.
const FLOOR_SEARCH: f64 = 12.0;
/// How far the view moves when the hero looks up or down, if that leaves them in it.
const LOOK_REACH: f64 = 6.0;
/// The room kept above the feet of a hero who looks down.
const LOOK_HEADROOM: f64 = 2.5;
/// The share of the remaining distance that the view covers in a tick, as it pans or looks up or down.
const GLIDE: f64 = 0.14;

/// What the camera needs to know of the hero.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub hitbox: Rect,
    pub facing: Facing,
    pub grounded: bool,
    /// Whether a ladder, a wall, water or a dash is taking them up or down, as no jump would.
    pub is_climbing: bool,
    /// The height of the first floor under the hero, if one is near.
    pub floor_below: Option<f64>,
    /// -1 when looking up, 1 when looking down, else 0.
    pub looking: f64,
    pub level: GridSize,
    /// The level, or the area of it that the hero is in.
    pub room: Rect,
    /// The part of the room that the view is held to. A view that is larger is centred on it.
    pub bounds: Rect,
    /// The view stays inside this.
    pub sight: Rect,
}

impl Subject {
    pub fn of(world: &World, id: HeroId) -> Self {
        let hero = &world.heroes()[id];
        let hitbox = hero.hitbox();
        let below = Rect { y: hitbox.bottom(), h: FLOOR_SEARCH, ..hitbox };
        Self {
            hitbox,
            facing: hero.facing(),
            grounded: hero.grounded(),
            is_climbing: match hero.state() {
                HeroState::Climb | HeroState::Clamber | HeroState::Swim => world.is_playing(),
                HeroState::Move(which) if which.traits().camera_follows => hero.velocity().y != 0.0,
                _ => false,
            },
            floor_below: below.tiles().iter().find(|&pos| world.tile(pos).is_floor()).map(|pos| pos.y.into()),
            looking: hero.looking(),
            level: world.size(),
            room: world.room_of(id),
            bounds: world.view_bounds(id),
            sight: world.sight_of(id),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    scale: Scale,
    size: Dot,
    /// Where the hero's feet were last drawn.
    feet: Dot,
    /// The middle of the dead zone.
    focus: i32,
    /// How far ahead of the focus the view is centred, and how far it is about to be.
    lead: i32,
    next_lead: f64,
    /// The height that the hero last stood at, or has been thrown up to.
    footing: i32,
    /// Where the top of the view is heading, and how far from there it still is.
    goal: i32,
    slack: f64,
    /// How far down the hero's looking has taken the view.
    peer: f64,
    /// The bounds last seen, and what is left of the way to them since they changed.
    bounds: Rect,
    pan: Vec2,
    origin: Dot,
    nudge: i32,
}

impl Camera {
    /// A camera that has settled on the hero.
    pub fn new(viewport: &Viewport, subject: &Subject, settings: &Settings) -> Self {
        let (scale, size) = (viewport.scale, viewport.size());
        let feet = scale.feet(subject.hitbox);
        let mut camera = Self {
            scale,
            size,
            feet,
            focus: feet.x,
            lead: 0,
            next_lead: 0.0,
            footing: feet.y,
            goal: 0,
            slack: 0.0,
            peer: 0.0,
            bounds: subject.bounds,
            pan: Vec2::ZERO,
            origin: Dot::default(),
            nudge: 0,
        };
        camera.lead = camera.reach(settings).1 * subject.facing.sign() as i32;
        camera.next_lead = camera.lead.into();
        camera.goal = feet.y - camera.resting_band(settings).0;
        camera.follow(&Subject { grounded: true, ..*subject }, settings);
        (camera.slack, camera.peer) = (0.0, 0.0);
        camera.place(subject, settings);
        camera
    }

    pub fn origin(&self) -> Dot {
        self.origin
    }

    /// How far from their true place to draw an airborne hero: at most a pixel, which hides the
    /// view's moving by whole rows.
    pub fn nudge(&self) -> Vec2 {
        self.scale.tiles(Dot::new(0, self.nudge))
    }

    /// Where the hero's feet can be without the view moving.
    pub fn zone(&self, settings: &Settings) -> DotRect {
        let (half, (highest, lowest)) = (self.reach(settings).0, self.resting_band(settings));
        DotRect {
            left: self.focus - half,
            top: self.goal + highest,
            right: self.focus + half,
            bottom: self.goal + lowest,
        }
    }

    /// Whether it can carry on from where it is, or a new one is needed.
    pub fn suits(&self, viewport: &Viewport, subject: &Subject) -> bool {
        let moved = self.scale.tiles(self.scale.feet(subject.hitbox) - self.feet);
        (self.scale, self.size) == (viewport.scale, viewport.size()) && moved.length() <= CUT_DISTANCE
    }

    /// Advances one tick.
    pub fn follow(&mut self, subject: &Subject, settings: &Settings) {
        let feet = self.scale.feet(subject.hitbox);
        self.follow_across(feet.x, settings);
        self.follow_up_and_down(feet.y, subject, settings);
        self.follow_look(feet.y, subject.looking);
        self.feet = feet;
        self.follow_bounds(subject);
        self.place(subject, settings);
    }

    fn follow_look(&mut self, y: i32, looking: f64) {
        let reach = self.rows(LOOK_REACH);
        let wanted = match looking {
            0.0 => 0,
            ..0.0 => (y + self.rows(1.0) - self.size.y - self.goal).clamp(-reach, 0),
            _ => (y - self.rows(LOOK_HEADROOM) - self.goal).clamp(0, reach),
        };
        self.peer += (f64::from(wanted) - self.peer) * GLIDE;
    }

    /// Bounds that creep, as when a level scrolls by itself, push the view. To ones that leap, it pans.
    fn follow_bounds(&mut self, subject: &Subject) {
        let (old, new) = (std::mem::replace(&mut self.bounds, subject.bounds), subject.bounds);
        if [old.x - new.x, old.y - new.y, old.w - new.w, old.h - new.h].iter().any(|change| change.abs() > 1.0) {
            let way = self.origin - self.aim(subject);
            self.pan = Vec2::new(way.x.into(), way.y.into());
        }
        self.pan = self.pan * (1.0 - GLIDE);
    }

    fn follow_across(&mut self, x: i32, settings: &Settings) {
        let (half_zone, look_ahead) = self.reach(settings);
        let push = self.focus.clamp(x - half_zone, x + half_zone) - self.focus;
        self.focus += push;
        // The lead builds up while the hero leans on the edge of the dead zone, and is paid out only
        // when the view moves anyway. So a hero who stops never sees the view drift on.
        let side = if half_zone == 0 { push.signum() } else { (x - self.focus) / half_zone };
        let step = settings.look_ahead_speed * TICK * f64::from(self.scale.tile_dots().x);
        let most = f64::from(look_ahead);
        let unpaid = (self.next_lead - f64::from(self.lead) + f64::from(side) * step).clamp(-1.0 - step, 1.0 + step);
        self.next_lead = (f64::from(self.lead) + unpaid).clamp(-most, most);
        let owed = (self.next_lead - f64::from(self.lead)) as i32;
        if push != 0 && owed.signum() == push.signum() {
            self.lead += owed;
        }
        self.lead = self.lead.clamp(-look_ahead, look_ahead);
    }

    fn follow_up_and_down(&mut self, y: i32, subject: &Subject, settings: &Settings) {
        if settings.dead_zone_height == 0.0 {
            self.goal = y - self.rows(subject.hitbox.h / 2.0) - self.size.y / 2;
            self.slack = 0.0;
            return;
        }
        let (highest, lowest) = self.resting_band(settings);
        let goal = if subject.grounded || subject.is_climbing {
            self.footing = y;
            self.whole_row(self.goal.clamp(y - lowest, y - highest), subject)
        } else if y > self.footing {
            // Falling: look down, but no farther than the view will rest after landing.
            let ahead = y + self.rows(settings.look_down).min(y - self.footing);
            let landing = subject.floor_below.map_or(ahead, |floor| self.rows(floor).min(ahead));
            self.goal.max(landing - lowest)
        } else if self.footing - y > self.rows(HEADROOM - 0.5) || self.goal > y - self.rows(1.0) {
            // Higher than a jump goes: from now on the flight is treated as a climb.
            self.footing = self.footing.min(y + self.rows(HEADROOM - 0.5));
            self.goal.min(y - self.rows(LEGROOM))
        } else {
            self.goal
        };
        let goal = self.confined(Dot::new(0, goal), subject).y;

        // What the hero's own motion explains is followed at once. Only the rest is eased.
        let (change, moved) = (goal - self.goal, y - self.feet.y);
        let carried = change.clamp(moved.min(0), moved.max(0));
        self.slack = (self.slack - f64::from(change - carried)) * (1.0 - settings.follow_speed * TICK).max(0.0);
        self.goal = goal;
        let in_view = (y - self.size.y + self.rows(1.0), y - self.rows(1.0));
        self.slack = self.slack.max((in_view.0 - goal).min(0).into()).min((in_view.1 - goal).max(0).into());
    }

    /// Where the view belongs, once any pan is over.
    fn aim(&self, subject: &Subject) -> Dot {
        let sight = self.scale.rect(subject.sight);
        let x = self.focus + self.lead - self.size.x / 2;
        let x = x.min(sight.right - self.size.x).max(sight.left);
        let y = self.goal + (self.slack + self.peer).round() as i32;
        let y = y.min(sight.bottom - self.size.y).max(sight.top);
        self.confined(Dot::new(x, y), subject)
    }

    /// The nearest place to `origin` that the view may be at.
    fn confined(&self, origin: Dot, subject: &Subject) -> Dot {
        let within = |start: i32, length: i32, from: i32, to: i32| match to - from - length {
            spare @ ..0 => from + spare / 2,
            spare => start.clamp(from, from + spare),
        };
        let Dot { mut x, mut y } = origin;
        for limit in [subject.bounds, subject.room].map(|limit| self.scale.rect(limit)) {
            x = within(x, self.size.x, limit.left, limit.right);
            y = within(y, self.size.y, limit.top, limit.bottom);
        }
        // A level shorter than the view sits at the bottom, under more sky.
        let lowest = self.rows(subject.level.height.into()) - self.size.y;
        Dot::new(x, y.max(0).min(lowest))
    }

    fn place(&mut self, subject: &Subject, settings: &Settings) {
        let Dot { x, y } = self.aim(subject) + Dot::new(self.pan.x.round() as i32, self.pan.y.round() as i32);
        let is_rigid = settings.dead_zone_height == 0.0 && !self.scale.is_fine();
        self.origin = Dot::new(x, if is_rigid { y } else { self.whole_row(y, subject) });
        self.nudge = if subject.grounded || self.scale.is_fine() { 0 } else { self.origin.y - y };
    }

    /// `y` at the top of its row of cells, unless the hero is on a lift and must be followed exactly.
    fn whole_row(&self, y: i32, subject: &Subject) -> i32 {
        let on_tile = subject.floor_below.is_some_and(|floor| floor - subject.hitbox.bottom() < EPSILON);
        let two_to_a_row = matches!(self.scale, Scale::Blocks(blocks) if blocks.zoom == 1);
        if two_to_a_row && (on_tile || !subject.grounded || self.scale.is_fine()) { y - y.rem_euclid(2) } else { y }
    }

    fn rows(&self, tiles: f64) -> i32 {
        self.scale.round(Vec2::new(0.0, tiles)).y
    }

    /// Half the dead zone, and the look-ahead, both cut down to suit a narrow view.
    fn reach(&self, settings: &Settings) -> (i32, i32) {
        let columns = |tiles| self.scale.round(Vec2::new(tiles, 0.0)).x;
        let room = (self.size.x / 2 - columns(SIDE_MARGIN)).max(0);
        let half_zone = columns(settings.dead_zone / 2.0).min(room);
        (half_zone, columns(settings.look_ahead).min(room - half_zone))
    }

    /// How near to the top of the view, and how far from it, a standing hero's feet may be.
    fn resting_band(&self, settings: &Settings) -> (i32, i32) {
        let (middle, half) = (self.size.y / 2 + self.rows(1.5), self.rows(settings.dead_zone_height / 2.0));
        let headroom = self.rows(HEADROOM).min(self.size.y * 2 / 3);
        let highest = (middle - half).max(headroom).max(self.size.y - self.rows(MOST_LEGROOM));
        (highest, (middle + half).min(self.size.y - self.rows(LEGROOM)).max(highest))
    }
}
