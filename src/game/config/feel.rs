//! All that the tuning panel changes.

use super::{Camera, Config};
use crate::sim::{HeroRules, Moves, Physics, Pins, Rules, SettingTable, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TunedValues {
    pub physics: Physics,
    pub moves: Moves,
    pub camera: Camera,
    /// The one value of `[player]` that the panel has. It is no part of a preset.
    pub hit_points: u32,
}

impl Default for TunedValues {
    fn default() -> Self {
        let Rules { physics, moves, player, .. } = Rules::default();
        Self { physics, moves, camera: Camera::default(), hit_points: player.hit_points }
    }
}

impl Config {
    pub fn feel(&self) -> TunedValues {
        let Rules { physics, moves, player, .. } = self.rules;
        TunedValues { physics, moves, camera: self.camera, hit_points: player.hit_points }
    }

    pub fn set_feel(&mut self, feel: TunedValues) {
        (self.rules.physics, self.rules.moves, self.camera) = (feel.physics, feel.moves, feel.camera);
        self.rules.player.hit_points = feel.hit_points;
    }
}

impl TunedValues {
    pub const HIT_POINTS: &str = "hit_points";

    fn player(&self) -> HeroRules {
        HeroRules { hit_points: self.hit_points, ..HeroRules::default() }
    }

    pub fn pinned(self, pins: &Pins) -> Self {
        let Rules { physics, moves, player, .. } =
            Rules { physics: self.physics, moves: self.moves, player: self.player(), ..Rules::default() }.pinned(pins);
        Self { physics, moves, camera: self.camera.with(&pins.camera), hit_points: player.hit_points }
    }

    /// With `other`'s values for whatever `pins` settles.
    pub fn except(mut self, pins: &Pins, other: &Self) -> Self {
        let settled = Physics::SETTINGS.iter().filter(|setting| pins.settles(setting.name));
        settled.for_each(|setting| self.physics.copy(setting.name, &other.physics));
        let settled = Moves::SETTINGS.iter().filter(|it| pins.ignores_config() || pins.moves.contains_key(it.name));
        settled.for_each(|setting| self.moves.copy(setting.name, &other.moves));
        pins.camera.keys().for_each(|name| self.camera.copy(name, &other.camera));
        if pins.ignores_config() || pins.player.contains_key(Self::HIT_POINTS) {
            self.hit_points = other.hit_points;
        }
        self
    }

    /// What must be laid over `base` to give this. A jump's height and time go together, since a file's may be in forces.
    pub fn changes_from(&self, base: &Self) -> Pins {
        let mut physics = self.physics.changes_from(&base.physics);
        if Pins::JUMP_SHAPE.iter().any(|name| physics.contains_key(name)) {
            let shape = [self.physics.jump_height, self.physics.time_to_apex];
            physics.extend(Pins::JUMP_SHAPE.into_iter().zip(shape.map(|number| Value::Number(short(number)))));
        }
        let (moves, camera) = (self.moves.changes_from(&base.moves), self.camera.changes_from(&base.camera));
        Pins { physics, moves, camera, player: self.player().changes_from(&base.player()), ..Pins::default() }
    }
}

/// Rounds to four decimal places, so that a saved file stays readable.
pub fn short(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
