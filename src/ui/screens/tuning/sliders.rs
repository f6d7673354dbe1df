//! The values that the panel turns.

use crate::game::config::{Camera, TunedValues, short};
use crate::sim::{AreaRules, HeroRules, Moves, Physics, Pins, Setting, SettingTable, Shape, Value};

#[derive(Clone, Copy)]
pub enum Slider {
    Physics(&'static Setting),
    Camera(&'static Setting),
    Move(&'static Setting),
    HitPoints(&'static Setting),
}

impl Slider {
    pub fn all() -> Vec<Self> {
        let (physics, camera) =
            (Physics::SETTINGS.iter().map(Self::Physics), Camera::SETTINGS.iter().map(Self::Camera));
        let hit_points = HeroRules::setting(TunedValues::HIT_POINTS).map(Self::HitPoints);
        physics.chain(camera).chain(hit_points).chain(Moves::SETTINGS.iter().map(Self::Move)).collect()
    }

    fn setting(self) -> &'static Setting {
        let (Self::Physics(setting) | Self::Camera(setting) | Self::Move(setting) | Self::HitPoints(setting)) = self;
        setting
    }

    pub fn name(self) -> &'static str {
        self.setting().name
    }

    pub fn summary(self) -> String {
        match self {
            Self::Physics(setting) | Self::HitPoints(setting) => setting.summary.into(),
            Self::Camera(setting) => format!("Camera. {}", setting.summary),
            Self::Move(setting) => format!("Move. {}", setting.summary),
        }
    }

    pub fn is_pinned(self, pins: &Pins) -> bool {
        match self {
            Self::Physics(setting) => pins.settles(setting.name),
            Self::Camera(setting) => pins.camera.contains_key(setting.name),
            Self::Move(setting) => pins.ignores_config() || pins.moves.contains_key(setting.name),
            Self::HitPoints(setting) => pins.ignores_config() || pins.player.contains_key(setting.name),
        }
    }

    pub fn is_flag(self) -> bool {
        matches!(self.setting().shape, Shape::Flag { .. })
    }

    /// Its value as shown, if `area` has one of its own.
    pub fn shown_in(self, area: &AreaRules) -> Option<String> {
        let feel = TunedValues { physics: area.rules.physics, moves: area.rules.moves, ..TunedValues::default() };
        self.is_pinned(&area.pins).then(|| self.shown(&feel))
    }

    pub fn get(self, feel: &TunedValues) -> Value {
        let value = match self {
            Self::Physics(setting) => feel.physics.shown(setting.name, feel.moves),
            Self::Camera(setting) => feel.camera.get(setting.name),
            Self::Move(setting) => feel.moves.get(setting.name),
            Self::HitPoints(_) => Some(Value::Number(feel.hit_points.into())),
        };
        value.unwrap_or_else(|| self.setting().default_value())
    }

    pub fn shown(self, feel: &TunedValues) -> String {
        match self.get(feel) {
            Value::Number(number) => ((number * 1e3).round() / 1e3).to_string(),
            flag => if flag == Value::Flag(true) { "on" } else { "off" }.into(),
        }
    }

    /// Sets a number to `change(value, step)`, kept in range and free of rounding dust. A flag is switched over.
    pub fn turned(self, mut feel: TunedValues, change: impl Fn(f64, f64) -> f64) -> TunedValues {
        let value = match (self.setting().shape, self.get(&feel)) {
            (Shape::Number { min, max, step, .. }, Value::Number(now)) => {
                Value::Number(short(change(now, step)).clamp(min, max))
            }
            (_, now) => Value::Flag(now != Value::Flag(true)),
        };
        match self {
            Self::Physics(setting) => feel.physics.set(setting.name, &value),
            Self::Camera(setting) => feel.camera.set(setting.name, &value),
            Self::Move(setting) => feel.moves.set(setting.name, &value),
            Self::HitPoints(_) => feel.hit_points = value.number().map_or(feel.hit_points, |number| number as u32),
        }
        feel
    }
}
