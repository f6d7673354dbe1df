//! Dust, sparks, score pop-ups and bumped blocks: brief things that hang on a tick's events and
//! never touch the game.

use std::f64::consts::{PI, TAU};

use super::canvas::Brush;
use super::picture::Picture;
use super::sprite::Ink;
use super::theme::Material;
use super::viewport::{Dot, Scale};
use crate::sim::{Event, MoveParticles, Rect, Rgb, TICK, TilePos, Vec2};

/// Beyond this many, the oldest are dropped.
const MOST_PARTICLES: usize = 128;
/// In cells, particles move only this often. In between they scroll with the level, which costs nothing to send.
const TICKS_PER_MOVE: u32 = 3;
const GRAVITY: f64 = 40.0;
const BUMP_TICKS: u32 = 10;
const BUMP_HEIGHT: f64 = 0.55;
/// A landing slower than this, in tiles a second, raises no dust.
const DUSTY_LANDING: f64 = 10.0;

const WHITE: Rgb = Rgb(255, 255, 255);
const DUST: Rgb = Rgb(240, 232, 216);
const GOLD: Rgb = Rgb(255, 224, 90);
const FIRE: Rgb = Rgb(255, 138, 43);
const FROST: Rgb = Rgb(196, 244, 255);
const ROSE: Rgb = Rgb(255, 110, 140);
const MINT: Rgb = Rgb(95, 240, 200);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Drifts and slows.
    Speck(Rgb, u8),
    /// A piece of brick, which falls.
    Chip,
    /// Hops out of a block.
    Coin,
    Points(u32),
    Word(&'static str),
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    kind: Kind,
    at: Vec2,
    velocity: Vec2,
    ticks_left: u32,
    shown_at: Vec2,
}

#[derive(Clone, Debug, Default)]
pub struct Particles {
    particles: Vec<Particle>,
    /// Each with its age in ticks.
    bumps: Vec<(TilePos, u32)>,
    /// Since they were last seen to move.
    ticks: u32,
}

impl Particles {
    /// Advances one tick, in which `events` happened and the hero was at `hero`.
    pub fn tick(&mut self, events: &[Event], hero: Rect) {
        self.ticks = (self.ticks + 1) % TICKS_PER_MOVE;
        self.particles.retain_mut(|particle| {
            particle.velocity = match particle.kind {
                Kind::Chip | Kind::Coin => particle.velocity + Vec2::new(0.0, GRAVITY * TICK),
                Kind::Speck(..) | Kind::Points(_) | Kind::Word(_) => particle.velocity * 0.92,
            };
            particle.at = particle.at + particle.velocity * TICK;
            if self.ticks == 0 {
                particle.shown_at = particle.at;
            }
            particle.ticks_left -= 1;
            particle.ticks_left > 0
        });
        self.bumps.retain_mut(|(_, age)| {
            *age += 1;
            *age < BUMP_TICKS
        });
        for &event in events {
            self.react(event, hero);
        }
        self.particles.drain(..self.particles.len().saturating_sub(MOST_PARTICLES));
    }

    fn react(&mut self, event: Event, hero: Rect) {
        let above = |at: Vec2| at - Vec2::new(0.0, 0.75);
        match event {
            Event::Landed { at, speed } if speed > DUSTY_LANDING => self.dust(at),
            Event::Skidded { at } => self.dust(at),
            Event::Scraped { at } if self.particles.len() < 2 => self.add(Kind::Speck(DUST, b'.'), at, Vec2::ZERO, 10),
            Event::UsedMove { which, at } => match which.traits().particles {
                Some(MoveParticles::Dust) => self.dust(at),
                Some(MoveParticles::Sparks) => self.burst(at, WHITE, 4, 6.0),
                Some(MoveParticles::Shockwave) => self.burst(at, DUST, 10, 14.0),
                None => {}
            },
            Event::Splashed { at } => self.burst(at, FROST, 6, 8.0),
            Event::Stroked { at } => self.add(Kind::Speck(FROST, b'o'), at, Vec2::new(0.0, -6.0), 20),
            Event::Bumped { tile } | Event::Sprang { tile } => self.bumps.push((tile, 0)),
            Event::BrickBroke { tile } => {
                for (x, y) in [(-3.5, -11.0), (3.5, -11.0), (-2.5, -6.0), (2.5, -6.0)] {
                    self.add(Kind::Chip, tile.rect().center(), Vec2::new(x, y), 40);
                }
            }
            Event::Coin { at, from_block: true } => self.add(Kind::Coin, at, Vec2::new(0.0, -11.0), 24),
            Event::Coin { at, .. } => self.burst(at, GOLD, 4, 6.0),
            Event::Scored { at, points } => self.add(Kind::Points(points), above(at), Vec2::new(0.0, -6.0), 40),
            Event::ExtraLife { at } => self.add(Kind::Word("+life"), above(above(at)), Vec2::new(0.0, -6.0), 60),
            Event::Stomped { at } | Event::Kicked { at } | Event::Defeated { at } => self.burst(at, WHITE, 4, 8.0),
            Event::Puff { at } | Event::CannonFired { at } => self.burst(at, DUST, 4, 5.0),
            Event::Froze { at } => self.burst(at, FROST, 8, 9.0),
            Event::Checkpoint { at } | Event::Warped { to: at } => self.burst(at, MINT, 10, 12.0),
            Event::BossHit { at } => self.burst(at, FIRE, 10, 14.0),
            Event::GemTaken { at } => self.burst(at, MINT, 12, 14.0),
            Event::KeyTaken { at } | Event::Unlocked { at } => self.burst(at, GOLD, 8, 10.0),
            Event::Slammed { at } => self.burst(at, DUST, 8, 12.0),
            Event::BossFell { at } | Event::JarBurst { at } => self.fireworks(at),
            Event::Won => self.fireworks(above(hero.center())),
            Event::PoweredUp { .. } | Event::StarTaken => self.burst(hero.center(), GOLD, 10, 12.0),
            Event::Hurt | Event::Died(_) => self.burst(hero.center(), ROSE, 8, 10.0),
            _ => {}
        }
    }

    fn add(&mut self, kind: Kind, at: Vec2, velocity: Vec2, ticks_left: u32) {
        self.particles.push(Particle { kind, at, velocity, ticks_left, shown_at: at });
    }

    fn dust(&mut self, feet: Vec2) {
        for side in [-1.0, 1.0] {
            self.add(Kind::Speck(DUST, b'.'), feet + Vec2::new(0.4 * side, -0.1), Vec2::new(4.0 * side, -1.5), 12);
        }
    }

    /// The wide cloud of a heavy landing.
    pub fn thud(&mut self, feet: Vec2) {
        for (side, speed) in [-1.0, 1.0].into_iter().flat_map(|side| [(side, 7.0), (side, 10.0), (side, 13.0)]) {
            let velocity = Vec2::new(speed * side, (speed - 14.0) / 2.0);
            self.add(Kind::Speck(DUST, b'o'), feet + Vec2::new(0.4 * side, -0.1), velocity, 18);
        }
    }

    fn burst(&mut self, at: Vec2, color: Rgb, count: u32, speed: f64) {
        for index in 0..count {
            let (sin, cos) = (TAU * (f64::from(index) + 0.5) / f64::from(count)).sin_cos();
            self.add(Kind::Speck(color, b'*'), at, Vec2::new(cos, sin) * speed, 6 + speed as u32 * 3 / 2);
        }
    }

    fn fireworks(&mut self, at: Vec2) {
        self.burst(at, GOLD, 14, 22.0);
        self.burst(at, ROSE, 10, 16.0);
        self.burst(at, MINT, 6, 10.0);
    }

    /// The tiles that have been hit, each with how far it has risen.
    pub fn bumps(&self) -> Vec<(TilePos, f64)> {
        let rise = |age: u32| BUMP_HEIGHT * (PI * f64::from(age + 1) / f64::from(BUMP_TICKS)).sin();
        self.bumps.iter().map(|&(tile, age)| (tile, rise(age))).collect()
    }

    /// Points and coins tell the player something, so they show even without `decoration`.
    pub fn draw(&self, picture: &mut Picture, decoration: bool) {
        let is_smooth = picture.viewport.scale.is_pixels();
        for particle in &self.particles {
            let at = if is_smooth { particle.at } else { particle.shown_at };
            let place = |scale: Scale| if particle.kind == Kind::Coin { scale.round(at) } else { scale.floor(at) };
            picture.moving_by(place, |picture| particle.kind.draw(at, picture, decoration));
        }
    }
}

impl Kind {
    fn draw(self, at: Vec2, picture: &mut Picture, decoration: bool) {
        let scale = picture.viewport.scale;
        match self {
            Self::Points(points) => picture.label(at, points.to_string(), WHITE),
            Self::Word(word) => picture.label(at, word, GOLD),
            Self::Coin => {
                if let Some(coin) = picture.animation("coin", "idle") {
                    let feet = scale.round(at + Vec2::new(0.0, 0.5));
                    picture.stand(coin.frame(picture.tick.wrapping_mul(4), 0), feet, Brush::default());
                }
            }
            _ if !decoration => {}
            Self::Speck(color, glyph) => picture.point(at, color, glyph),
            Self::Chip => {
                let (corner, side) = (scale.floor(at), (scale.tile_dots().y + 2) / 3);
                for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
                    let shade = picture.palette.shade(Ink::Themed(Material::Brick, i8::from(y == 0)));
                    picture.canvas.plot(corner + Dot::new(x, y), shade, b'%');
                }
            }
        }
    }
}
