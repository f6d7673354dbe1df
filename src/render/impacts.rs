//! The weight of hits, landings and dashes: a squashed hero, a flash and a shake of the view. None touches the game.

use super::particles::Particles;
use super::picture::Picture;
use super::squash::Squash;
use super::viewport::Viewport;
use crate::sim::{Effect, Event, Figure, HeroId, Move, Rect, Rgb, TICK, Vec2, World};

// In ticks.
const SQUASH_TICKS: u32 = 6;
const FLASH_TICKS: u32 = 5;
/// How long a shaking view stays at each side.
const JOLT_TICKS: u32 = 3;

/// A landing slower than this, in tiles a second, is soft.
const FIRM_LANDING: f64 = 10.0;
/// In tiles. No jump falls so far unless it is off a height, so jumps leave the view still.
const LONG_FALL: f64 = 10.0;
/// How near something heavy must land for the hero to feel it, in tiles.
const FELT_WITHIN: f64 = 6.0;

const WHITE: Rgb = Rgb(255, 255, 255);

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Shake {
    /// In tiles. It is never less than a dot.
    reach: f64,
    ticks_left: u32,
}

impl Shake {
    const BUMP: Self = Self { reach: 0.125, ticks_left: 3 * JOLT_TICKS };
    const BLOW: Self = Self { reach: 0.25, ticks_left: 3 * JOLT_TICKS };
    const QUAKE: Self = Self { reach: 0.25, ticks_left: 7 * JOLT_TICKS };
}

/// As one hero feels them.
#[derive(Clone, Debug, Default)]
pub struct Impacts {
    shake: Shake,
    /// Each with the ticks that it has left.
    squash: Option<(Squash, u32)>,
    hits: Vec<(Vec2, u32)>,
    flash_ticks: u32,
    /// How far the hero has come down without a break, in tiles.
    fallen: f64,
    was_dead: bool,
}

impl Impacts {
    /// Advances one tick, in which `events` happened.
    pub fn tick(&mut self, world: &World, id: HeroId, events: &[Event], particles: &mut Particles) {
        let count_down = |ticks: &mut u32| {
            *ticks = ticks.saturating_sub(1);
            *ticks > 0
        };
        if !count_down(&mut self.shake.ticks_left) {
            self.shake = Shake::default();
        }
        count_down(&mut self.flash_ticks);
        self.squash.take_if(|(_, ticks)| !count_down(ticks));
        self.hits.retain_mut(|(_, ticks)| count_down(ticks));

        let hero = &world.heroes()[id];
        // An event does not say whose it is, and in co-op it may be a friend's.
        let is_own = |at: Vec2| hero.hitbox().grown(0.5, 0.5).contains(at);
        let is_near = |at: Vec2| (at - hero.hitbox().center()).length() < FELT_WITHIN;
        for &event in events {
            match event {
                Event::Jumped { at } if is_own(at) => self.squash = Some((Squash::Tall, SQUASH_TICKS)),
                Event::Landed { at, speed } if is_own(at) && speed > FIRM_LANDING => {
                    self.squash = Some((Squash::Flat, SQUASH_TICKS));
                    if self.fallen > LONG_FALL {
                        particles.thud(at);
                        self.start(Shake::BUMP);
                    }
                }
                Event::UsedMove { which: Move::Dash, at } if is_own(at) => {
                    let is_upright = hero.velocity().y.abs() > hero.velocity().x.abs();
                    self.squash = Some((if is_upright { Squash::Tall } else { Squash::Flat }, SQUASH_TICKS));
                }
                Event::UsedMove { which: Move::Pound, at } if is_own(at) => self.start(Shake::BLOW),
                Event::Hurt if hero.figure().effect == Some(Effect::Blinking) => self.hurt(),
                Event::Died(_) if !hero.is_alive() && !self.was_dead => self.hurt(),
                Event::Stomped { at } | Event::Kicked { at } | Event::Defeated { at } => self.hit(at),
                Event::BossHit { at } => {
                    self.hit(at);
                    self.start(Shake::BLOW);
                }
                Event::Slammed { at } if is_near(at) => self.start(Shake::BUMP),
                Event::BossFell { .. } | Event::JarBurst { .. } => self.start(Shake::QUAKE),
                _ => {}
            }
        }
        let is_falling = !hero.grounded() && hero.velocity().y > 0.0;
        self.fallen = if is_falling { self.fallen + hero.velocity().y * TICK } else { 0.0 };
        self.was_dead = !hero.is_alive();
    }

    fn start(&mut self, shake: Shake) {
        if shake > self.shake {
            self.shake = shake;
        }
    }

    fn hurt(&mut self) {
        self.flash_ticks = FLASH_TICKS;
        self.start(Shake::BLOW);
    }

    fn hit(&mut self, at: Vec2) {
        self.hits.push((at, FLASH_TICKS));
    }

    /// It goes sideways, which a terminal does by shifting its rows, and into `room`, so that nothing beyond shows.
    pub fn shaken(&self, mut viewport: Viewport, room: Rect) -> Viewport {
        if self.shake.ticks_left.div_ceil(JOLT_TICKS) % 2 == 1 {
            let dots = viewport.scale.round(Vec2::new(self.shake.reach, 0.0)).x.max(1);
            viewport.origin.x += if viewport.visible().center().x < room.center().x { dots } else { -dots };
        }
        viewport
    }

    /// The hero, and the flashes of blows.
    pub fn draw(&self, hero: &Figure, picture: &mut Picture) {
        let flashes = picture.effects.flash;
        for &(at, _) in self.hits.iter().filter(|_| flashes) {
            picture.figure(&Figure::new("impact", "idle", Rect::new(at.x - 0.5, at.y - 0.25, 1.0, 1.0)));
        }
        picture.squash = self.squash.map(|(squash, _)| squash);
        if flashes && self.flash_ticks > 0 {
            picture.silhouette(&Figure { effect: None, ..*hero }, WHITE);
        } else {
            picture.figure(hero);
        }
        picture.squash = None;
    }
}
