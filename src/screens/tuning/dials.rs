//! The values that the panel turns, and its presets.

use crate::config::{Camera, Config};
use crate::sim::{Physics, Setting, SettingTable, Shape, Value};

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
        value.unwrap_or_else(|| self.setting().default_value()).number().unwrap_or_default()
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
