//! The wind on the world map, which grows with each of a pack's jars that has been opened.

use std::time::Duration;

use crate::game::matches::TICK;
use crate::sim::{Figure, Layer, Rect, Vec2};

/// The ticks from one frame to the next. More frames would cost a server's players more than they are worth.
const FRAME_TICKS: u32 = 6;
/// The map stands still this long after the last key, so that one left open costs nothing.
const RESTS_AFTER: Duration = Duration::from_secs(60);
/// How much the strength grows in a frame, after a jar is opened.
const RISE: f64 = 0.008;
/// How fast things move in the lightest wind, as a share of their speed in the strongest.
const SLOWEST: f64 = 0.3;

/// Each with how far across the view it flies, and the strength at which it leaves the ground.
const KITES: [(&str, f64, f64); 3] = [("kite", 0.2, 0.2), ("kite-violet", 0.84, 0.4), ("kite-green", 0.66, 0.6)];
/// How far across the view each begins, its depth below the top in steps, and its speed in steps a tick.
const CLOUDS: [(f64, f64, f64); 3] = [(0.1, 1.5, 0.012), (0.5, 2.5, 0.007), (0.85, 1.75, 0.01)];
const MOST_LEAVES: f64 = 10.0;

pub struct Wind {
    /// From 0 to 1.
    strength: f64,
    wanted: f64,
    /// In ticks of the strongest wind.
    clock: f64,
    next_frame: Duration,
    rests_at: Duration,
}

impl Wind {
    pub fn new(strength: f64, now: Duration) -> Self {
        Self { strength, wanted: strength, clock: 0.0, next_frame: now, rests_at: now + RESTS_AFTER }
    }

    pub fn rise_to(&mut self, strength: f64) {
        self.wanted = strength;
    }

    /// The player is still there.
    pub fn keep_blowing(&mut self, now: Duration) {
        (self.next_frame, self.rests_at) = (self.next_frame.max(now), now + RESTS_AFTER);
    }

    pub fn next_frame(&self) -> Option<Duration> {
        (self.wanted > 0.0 && self.next_frame < self.rests_at).then_some(self.next_frame)
    }

    /// A link that has no room for decoration gets a still picture.
    pub fn advance(&mut self, now: Duration, has_room: bool) {
        if !has_room {
            (self.strength, self.rests_at) = (self.wanted, Duration::ZERO);
        } else if self.next_frame().is_some_and(|due| due <= now) {
            self.strength = self.wanted.min(self.strength + RISE);
            self.clock += f64::from(FRAME_TICKS) * (SLOWEST + (1.0 - SLOWEST) * self.strength);
            self.next_frame = now + FRAME_TICKS * TICK;
        }
    }

    /// What the map's animations follow.
    pub fn tick(&self) -> u32 {
        self.clock as u32
    }

    pub fn is_calm(&self) -> bool {
        self.strength <= 0.0
    }

    /// Of a mill, a sail or a banner.
    pub fn pose(&self) -> &'static str {
        match self.strength {
            ..=0.0 => "still",
            ..0.7 => "light",
            _ => "strong",
        }
    }

    /// Adds what is in the air over `view`. `step` is the map's measure, in tiles.
    pub fn figures(&self, view: Rect, step: f64, out: &mut Vec<Figure>) {
        let at = |sprite, x, y| Figure::new(sprite, "idle", Rect::standing(Vec2::new(x, y), Vec2::new(1.0, 1.0)));
        // What leaves on the right comes back on the left, out of sight.
        let margin = 2.0 * step;
        let drifted = |across: f64, speed: f64| {
            view.x - margin + (margin + across * view.w + speed * step * self.clock) % (view.w + 2.0 * margin)
        };
        for (across, depth, speed) in CLOUDS {
            out.push(at("cloud", drifted(across, speed), view.y + depth * step).in_layer(Layer::BehindTiles));
        }
        for (sprite, across, takes_off) in KITES.into_iter().filter(|&(.., takes_off)| self.strength > takes_off) {
            let risen = ((self.strength - takes_off) / 0.4).min(1.0).sqrt();
            let (lowest, highest) = (view.bottom(), view.y + 3.0 * step);
            let (sway, bob) = (self.clock / 50.0 + 9.0 * across).sin_cos();
            let (x, y) = (view.x + across * view.w + 0.4 * step * sway, lowest + (highest - lowest) * risen);
            out.push(at(sprite, x, y + 0.2 * step * bob).in_layer(Layer::BehindTiles));
        }
        for leaf in (0..(self.strength * MOST_LEAVES).round() as u32).map(f64::from) {
            // Steps of an irrational size spread any number of them evenly.
            let [across, down, haste] = [0.755, 0.570, 0.382].map(|stride: f64| (0.3 + leaf * stride).fract());
            let flutter = 0.4 * step * (self.clock / 14.0 + leaf).sin();
            out.push(at("leaf", drifted(across, 0.05 + 0.04 * haste), view.y + (0.1 + 0.6 * down) * view.h + flutter));
        }
    }
}
