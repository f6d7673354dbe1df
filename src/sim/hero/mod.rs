//! A hero: what they are here, the modes that they move in under [`modes`], and what those share in [`movement`] and
//! [`jumping`].

mod available_moves;
mod crest;
mod footing;
mod form;
mod hit_points;
mod jumping;
mod modes;
mod move_traits;
mod movement;
mod state;

pub use available_moves::AvailableMoves;
pub use form::Form;
use modes::Mode;
pub(super) use modes::POLE_SPEED;
pub use modes::{Move, Moves};
pub use move_traits::{MoveParticles, MoveTraits, Reach};
pub use state::HeroState;

use super::kind::SpecId;
use super::mover::{Body, Heading, Mover};
use super::riding::Ride;
use super::terrain::Terrain;
use super::{Death, Effect, Facing, Figure, HeroRules, Input, Layer, Rect, Sides, TileSpan, Vec2};

#[derive(Clone, Copy, Debug, Default)]
pub struct Hero {
    pub(super) body: Body,
    facing: Facing,
    form: Form,
    /// Hit points lost.
    damage: u8,
    mode: Mode,
    state: HeroState,
    pub(super) held: Input,
    /// The buttons that went down this tick and that nothing has used yet.
    pub(super) pressed: Input,
    /// A big hero at half height, by choice or for want of room.
    crouched: bool,
    /// Rising in a jump that letting go would cut.
    pub(super) jumping: bool,
    /// Off the ground by a jump or a bounce, rather than by walking off.
    airborne_by_jump: bool,
    /// Above the top speed by a move, a slope, a belt or a lift, which the air is slow to take away.
    has_momentum: bool,
    /// What the floor is doing. A jump takes that along, or a fast lift would swallow it.
    floor: Ride,
    /// The push of the wind on the next move, in tiles/s.
    pub(super) wind: Vec2,
    /// The side of the wall last within reach.
    wall: Facing,
    spent: Spent,
    /// The y that the feet must pass before a held jump turns into a glide.
    glide_below: f64,
    /// Ticks spent standing still with up or down held.
    looking: u32,
    pub(super) timers: Timers,
    /// The safety of a return is from whatever came by meanwhile, and is no bridge over spikes.
    is_safe_on_spikes: bool,
    /// Enemies defeated since last standing on the ground without a star.
    pub(super) chain: u32,
    pub(super) carrying: bool,
    /// For how many ticks a friend with no footing has carried them, since they came back.
    pub(super) carried_for: Option<u32>,
    /// The sign whose text is showing.
    pub(super) reading: Option<SpecId>,
    /// The tiles in which sleeping actors wake.
    pub(super) wake_zone: Option<TileSpan>,
}

/// What has been used since the hero last had a footing.
#[derive(Clone, Copy, Debug, Default)]
struct Spent {
    dashes: u32,
    double_jump: bool,
}

/// Countdowns, in ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timers {
    pub coyote: u32,
    pub jump_buffer: u32,
    pub safe: u32,
    pub star: u32,
    pub bounce: u32,
    pub throw: u32,
    pub wall_grace: u32,
    /// The steering is held away from a wall just left.
    pub wall_lock: u32,
    pub dash_buffer: u32,
    pub dash_cooldown: u32,
    /// A ladder just left cannot be caught again.
    pub regrab: u32,
    /// Until a fallen hero may come back beside a friend.
    pub comeback: u32,
    /// No door can be entered.
    pub door: u32,
}

impl Hero {
    pub(super) fn new(cell: Vec2, form: Form, player: &HeroRules) -> Self {
        Self { body: Body::at(Rect::in_cell(cell, Vec2::new(player.width, player.height))), form, ..Self::default() }
    }

    pub fn hitbox(&self) -> Rect {
        self.body.hitbox
    }

    pub fn velocity(&self) -> Vec2 {
        self.body.velocity
    }

    pub fn grounded(&self) -> bool {
        self.body.grounded()
    }

    pub fn touched(&self) -> Sides {
        self.body.touched
    }

    pub fn facing(&self) -> Facing {
        self.facing
    }

    pub(super) fn turn(&mut self, facing: Facing) {
        self.facing = facing;
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn state(&self) -> HeroState {
        self.state
    }

    pub fn star_ticks(&self) -> u32 {
        self.timers.star
    }

    pub(super) fn begin_tick(&mut self, input: Input) {
        self.pressed = input - self.held;
        self.held = input;
        self.reading = None;
    }

    pub(super) fn is_safe(&self) -> bool {
        self.timers.safe > 0 || self.timers.star > 0
    }

    pub(super) fn is_safe_from(&self, cause: Death) -> bool {
        self.timers.star > 0 || (self.timers.safe > 0 && (self.is_safe_on_spikes || cause != Death::Spikes))
    }

    pub(super) fn make_safe(&mut self, ticks: u32) {
        (self.timers.safe, self.is_safe_on_spikes) = (ticks, true);
    }

    pub(super) fn make_safe_on_return(&mut self, rules: &HeroRules) {
        (self.timers.safe, self.is_safe_on_spikes) = (super::ticks(rules.safe_time), rules.safe_on_spikes);
    }

    /// Puts a hero who has just been placed somewhere they fit, and finds out what they stand on.
    pub(super) fn settle(&mut self, terrain: &Terrain) {
        let player = &terrain.course.rules.player;
        let small = Rect::standing(self.hitbox().feet(), Vec2::new(player.width, player.height));
        self.body.hitbox = terrain.nearest_free(small);
        self.take_height(terrain, false);
        let supported =
            self.body.velocity.y >= 0.0 && terrain.sweep(self.hitbox(), Heading::Down, 0.001, Mover::Hero).blocked;
        self.body.touched.set(Sides::BOTTOM, supported);
    }

    /// Takes the hero to `cell`, at rest.
    pub(super) fn teleport(&mut self, cell: Vec2, terrain: &Terrain) {
        let player = &terrain.course.rules.player;
        self.body = Body::at(Rect::in_cell(cell, Vec2::new(player.width, player.height)));
        self.mode = Mode::OnFoot;
        self.settle(terrain);
    }

    /// Lets go of a level that is being replaced by one `depth` tiles deep, and keeps above the bottom of that.
    pub(super) fn leave_level(&mut self, depth: f64) {
        self.carrying = false;
        self.reading = None;
        self.wake_zone = None;
        self.body.hitbox.y = self.body.hitbox.y.min(depth - self.body.hitbox.h);
    }

    pub(super) fn change_form(&mut self, form: Form, terrain: &Terrain) {
        self.form = form;
        self.take_height(terrain, false);
    }

    /// Stands up as far as form, `crouch` and headroom allow. Growing in a low gap just leaves the hero crouched.
    fn take_height(&mut self, terrain: &Terrain, crouch: bool) {
        let player = &terrain.course.rules.player;
        let hitbox = self.hitbox();
        let with_height = |h: f64| if h == hitbox.h { hitbox } else { Rect { y: hitbox.bottom() - h, h, ..hitbox } };
        let tall = with_height(player.height * 2.0);
        let big = self.form != Form::Small;
        self.crouched = big && (crouch || (tall != hitbox && !terrain.is_free(tall)));
        self.body.hitbox = if big && !self.crouched { tall } else { with_height(player.height) };
    }

    /// Lets moving solids carry and push the hero. Gives `false` if one crushes them.
    pub(super) fn ride(&mut self, terrain: &Terrain) -> bool {
        self.floor = terrain.ride(&mut self.body);
        if !self.floor.squeezed {
            return true;
        }
        let reach = terrain.course.rules_on(self.hitbox()).physics.crush_nudge;
        let spot = terrain.slip_free(self.hitbox(), reach).or_else(|| {
            self.take_height(terrain, true);
            terrain.slip_free(self.hitbox(), reach)
        });
        spot.inspect(|&spot| self.body.hitbox = spot).is_some()
    }

    pub fn figure(&self) -> Figure {
        let pose = match self.state {
            HeroState::Dead | HeroState::Slide => self.state.name(),
            _ if self.crouched => HeroState::Crouch.name(),
            _ if self.timers.throw > 0 => "throw",
            state => state.name(),
        };
        let effect = match self.timers {
            Timers { star: 1.., .. } => Some(Effect::Shining),
            Timers { safe: 1.., .. } => Some(Effect::Blinking),
            _ => None,
        };
        Figure {
            facing: self.facing,
            effect,
            layer: Layer::Heroes,
            ..Figure::new(self.form.sprite(), pose, self.hitbox())
        }
    }
}
