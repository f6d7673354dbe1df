//! The hero: form, size and state here, and how they move in [`movement`].

mod footing;
mod movement;

use super::mover::{Body, Heading, Mover};
use super::terrain::Terrain;
use super::{Effect, Facing, Figure, Player, Rect, Rules, Sides, TICK, Vec2};

/// How fast the hero, and the flag with them, slide down the pole, in tiles/s.
pub(super) const POLE_SPEED: f64 = 7.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    #[default]
    Small,
    Big,
    Fire,
    Ice,
}

impl Form {
    pub const ALL: [Self; 4] = [Self::Small, Self::Big, Self::Fire, Self::Ice];

    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Big => "big",
            Self::Fire => "fire",
            Self::Ice => "ice",
        }
    }

    pub fn sprite(self) -> &'static str {
        match self {
            Self::Small => "hero-small",
            Self::Big => "hero-big",
            Self::Fire => "hero-fire",
            Self::Ice => "hero-ice",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HeroState {
    #[default]
    Idle,
    Walk,
    Run,
    Skid,
    Crouch,
    Jump,
    Fall,
    Climb,
    Wave,
    Dead,
}

impl HeroState {
    /// Also the pose that it is drawn in.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Walk => "walk",
            Self::Run => "run",
            Self::Skid => "skid",
            Self::Crouch => "crouch",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Climb => "climb",
            Self::Wave => "wave",
            Self::Dead => "dead",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Hero {
    pub(super) body: Body,
    facing: Facing,
    form: Form,
    state: HeroState,
    /// A big hero at half height, by choice or for want of room.
    crouched: bool,
    /// Rising in a jump that letting go would cut.
    pub(super) jumping: bool,
    /// Off the ground by a jump or a bounce, rather than by walking off.
    leapt: bool,
    /// How fast the floor is rising. A jump adds this, or a fast lift would swallow it.
    floor_rise: f64,
    pub(super) timers: Timers,
    /// Enemies defeated since last standing on the ground without a star.
    pub(super) chain: u32,
    pub(super) carrying: bool,
    /// The foot of the pole being slid down.
    pole_foot: Vec2,
}

/// Ticks left of each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timers {
    pub coyote: u32,
    pub jump_buffer: u32,
    pub safe: u32,
    pub star: u32,
    pub bounce: u32,
    pub throw: u32,
}

impl Hero {
    pub(super) fn new(cell: Vec2, form: Form, player: &Player) -> Self {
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

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn state(&self) -> HeroState {
        self.state
    }

    pub fn star_ticks(&self) -> u32 {
        self.timers.star
    }

    pub(super) fn is_safe(&self) -> bool {
        self.timers.safe > 0 || self.timers.star > 0
    }

    pub(super) fn make_safe(&mut self, ticks: u32) {
        self.timers.safe = ticks;
    }

    /// Puts a hero who has just been placed somewhere they fit, and finds out what they stand on.
    pub(super) fn settle(&mut self, terrain: &Terrain, player: &Player) {
        let small = Rect::standing(self.hitbox().feet(), Vec2::new(player.width, player.height));
        self.body.hitbox = terrain.nearest_free(small);
        self.take_height(terrain, player, false);
        let supported =
            self.body.velocity.y >= 0.0 && terrain.sweep(self.hitbox(), Heading::Down, 0.001, Mover::Hero).blocked;
        self.body.touched.set(Sides::BOTTOM, supported);
    }

    /// Brings a hero who is below a level that has shrunk back up into it.
    pub(super) fn keep_above(&mut self, depth: f64) {
        self.body.hitbox.y = self.body.hitbox.y.min(depth - self.body.hitbox.h);
    }

    pub(super) fn change_form(&mut self, form: Form, terrain: &Terrain, player: &Player) {
        self.form = form;
        self.take_height(terrain, player, false);
    }

    /// Stands up as far as form, will and headroom allow. Growing in a low gap just leaves the hero crouched.
    fn take_height(&mut self, terrain: &Terrain, player: &Player, crouch: bool) {
        let hitbox = self.hitbox();
        let with_height = |h: f64| if h == hitbox.h { hitbox } else { Rect { y: hitbox.bottom() - h, h, ..hitbox } };
        let tall = with_height(player.height * 2.0);
        let big = self.form != Form::Small;
        self.crouched = big && (crouch || (tall != hitbox && !terrain.is_free(tall)));
        self.body.hitbox = if big && !self.crouched { tall } else { with_height(player.height) };
    }

    /// Lets moving solids carry and push the hero. Gives `false` if one crushes them.
    pub(super) fn ride(&mut self, terrain: &Terrain, rules: &Rules) -> bool {
        let ride = terrain.ride(&mut self.body);
        self.floor_rise = ride.rise;
        if !ride.squeezed {
            return true;
        }
        let reach = rules.physics.crush_nudge;
        let spot = terrain.slip_free(self.hitbox(), reach).or_else(|| {
            self.take_height(terrain, &rules.player, true);
            terrain.slip_free(self.hitbox(), reach)
        });
        spot.inspect(|&spot| self.body.hitbox = spot).is_some()
    }

    pub(super) fn die(&mut self) {
        self.state = HeroState::Dead;
        self.timers = Timers::default();
        self.body.velocity = Vec2::ZERO;
    }

    pub(super) fn catch_pole(&mut self, foot: Vec2) {
        (self.state, self.pole_foot) = (HeroState::Climb, foot);
        self.timers = Timers::default();
    }

    /// One tick of the attempt's ending, in a level `depth` tiles deep.
    pub(super) fn play_out(&mut self, terrain: &Terrain, depth: f64) {
        match self.state {
            HeroState::Dead if self.hitbox().y < depth + 2.0 => {
                // One last hop, unless they are already out of sight.
                if self.timers.bounce == 0 && self.hitbox().y < depth {
                    (self.timers.bounce, self.body.velocity.y) = (1, -12.0);
                }
                self.body.hitbox.y += self.body.fall(30.0, 15.0);
            }
            HeroState::Climb => {
                // To one side of the pole, but within its column, where the way down is clear.
                let beside = self.pole_foot.x - self.facing.sign() * (0.5 - self.hitbox().w / 2.0).max(0.0);
                let across = terrain.sweep_x(self.hitbox(), beside - self.hitbox().center().x).resolved;
                let drop = (self.pole_foot.y - across.bottom()).max(0.0);
                let slide = terrain.sweep_y(across, drop.min(POLE_SPEED * TICK), Mover::Dropping);
                self.body = Body::at(slide.resolved);
                if slide.blocked || drop <= POLE_SPEED * TICK {
                    self.state = HeroState::Wave;
                }
            }
            _ => {}
        }
    }

    pub(super) fn figure(&self) -> Figure {
        let pose = match self.state {
            HeroState::Dead => self.state.name(),
            _ if self.crouched => HeroState::Crouch.name(),
            _ if self.timers.throw > 0 => "throw",
            state => state.name(),
        };
        let effect = match self.timers {
            Timers { star: 1.., .. } => Some(Effect::Shining),
            Timers { safe: 1.., .. } => Some(Effect::Blinking),
            _ => None,
        };
        Figure { facing: self.facing, effect, ..Figure::new(self.form.sprite(), pose, self.hitbox()) }
    }
}
