//! The values that the panel turns, and its presets.

use crate::config::{Camera, Config};
use crate::sim::{Physics, Setting, SettingTable, Shape, Value};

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
    Physics(&'static Setting),
    Camera(&'static Setting),
}

impl Dial {
    pub fn all() -> Vec<Self> {
        Physics::SETTINGS.iter().map(Self::Physics).chain(Camera::SETTINGS.iter().map(Self::Camera)).collect()
    }

    fn setting(self) -> &'static Setting {
        let (Self::Physics(setting) | Self::Camera(setting)) = self;
        setting
    }

    pub fn name(self) -> &'static str {
        self.setting().name
    }

    pub fn summary(self) -> String {
        match self {
            Self::Physics(setting) => setting.summary.into(),
            Self::Camera(setting) => format!("Camera. {}", setting.summary),
        }
    }

    pub fn get(self, physics: &Physics, camera: &Camera) -> f64 {
        let value = match self {
            Self::Physics(setting) => physics.get(setting.name),
            Self::Camera(setting) => camera.get(setting.name),
        };
        value.as_ref().and_then(Value::number).unwrap_or_default()
    }

    /// Sets it to `change(value, step)`, kept in range and free of rounding dust.
    pub fn turn(self, config: &mut Config, change: impl Fn(f64, f64) -> f64) {
        let Shape::Number { min, max, step, .. } = self.setting().shape else { return };
        let number = (change(self.get(&config.rules.physics, &config.camera), step) * 1e4).round() / 1e4;
        let value = Value::Number(number.clamp(min, max) + 0.0);
        match self {
            Self::Physics(setting) => config.rules.physics.set(setting.name, &value),
            Self::Camera(setting) => config.camera.set(setting.name, &value),
        }
    }
}
