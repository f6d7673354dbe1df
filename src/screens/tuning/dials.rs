//! The values that the panel turns, and its presets.

use crate::config::{Camera, Config};
use crate::sim::{Knob, Knobs, Physics};

pub const PRESETS: [&str; 4] = ["default", "floaty", "tight", "moon"];

pub fn preset(name: &str) -> Physics {
    let default = Physics::default();
    match name {
        "floaty" => {
            Physics { time_to_apex: 0.62, max_fall_speed: 10.0, acceleration: 16.0, deceleration: 10.0, ..default }
        }
        "tight" => Physics {
            walk_speed: 6.0,
            run_speed: 10.5,
            acceleration: 60.0,
            deceleration: 70.0,
            air_control: 1.0,
            time_to_apex: 0.38,
            fall_gravity: 1.4,
            max_fall_speed: 20.0,
            ..default
        },
        "moon" => Physics {
            jump_height: 7.0,
            time_to_apex: 1.2,
            max_fall_speed: 8.0,
            air_control: 0.5,
            spring_height: 13.0,
            stomp_bounce: 3.0,
            object_gravity: 12.0,
            ..default
        },
        _ => default,
    }
}

/// One number of `[physics]` or `[camera]`.
#[derive(Clone, Copy)]
pub enum Dial {
    Physics(&'static Knob<Physics>),
    Camera(&'static Knob<Camera>),
}

impl Dial {
    pub fn all() -> Vec<Self> {
        Physics::KNOBS.iter().map(Self::Physics).chain(Camera::KNOBS.iter().map(Self::Camera)).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Physics(knob) => knob.name,
            Self::Camera(knob) => knob.name,
        }
    }

    pub fn summary(self) -> String {
        match self {
            Self::Physics(knob) => knob.summary.into(),
            Self::Camera(knob) => format!("Camera. {}", knob.summary),
        }
    }

    pub fn get(self, physics: &Physics, camera: &Camera) -> f64 {
        match self {
            Self::Physics(knob) => (knob.get)(physics),
            Self::Camera(knob) => (knob.get)(camera),
        }
    }

    /// Sets it to `change(value, step)`, kept in range and free of rounding dust.
    pub fn turn(self, config: &mut Config, change: impl Fn(f64, f64) -> f64) {
        fn turn<T>(knob: &Knob<T>, table: &mut T, change: impl Fn(f64, f64) -> f64) {
            let value = (change((knob.get)(table), knob.step) * 1e4).round() / 1e4;
            (knob.set)(table, value.clamp(knob.min, knob.max) + 0.0);
        }
        match self {
            Self::Physics(knob) => turn(knob, &mut config.rules.physics, change),
            Self::Camera(knob) => turn(knob, &mut config.camera, change),
        }
    }
}
