//! The rules that one file sets, to be laid over whatever rules are in force.

use super::rules::overlay_kinds;
use super::{HeroRules, KindSettings, Moves, Physics, Rules, Score, SettingTable, Settings, Value, setting_table};

setting_table! {
    /// Where the rules that a level or a pack does not pin come from.
    pub struct BaseRules in "rules" {
        /// Whether all that is not pinned has its default, whatever a player's config says. Lives and assists stay theirs
        ignore_config: bool = false;
    }
}

/// By table, the values that a level, a pack or a config gives.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pins {
    /// Those of [`BaseRules`].
    pub base: Settings,
    /// Those of [`Physics`], and [`Self::GRAVITY`] and [`Self::JUMP_VELOCITY`].
    pub physics: Settings,
    pub moves: Settings,
    pub player: Settings,
    pub score: Settings,
    /// Only carried, for whoever draws the level.
    pub camera: Settings,
    pub kinds: KindSettings,
}

impl Pins {
    pub const GRAVITY: &str = "gravity";
    pub const JUMP_VELOCITY: &str = "jump_velocity";
    /// The two values that gravity and jump velocity stand in place of.
    pub const JUMP_SHAPE: [&str; 2] = ["jump_height", "time_to_apex"];

    /// Every table but `[kinds]`, with its name.
    pub fn tables(&self) -> [(&'static str, &Settings); 6] {
        [
            (BaseRules::NAME, &self.base),
            (Physics::NAME, &self.physics),
            (Moves::NAME, &self.moves),
            (HeroRules::NAME, &self.player),
            (Score::NAME, &self.score),
            ("camera", &self.camera),
        ]
    }

    /// Whether they are laid over the defaults, and so leave no rule to a player's config.
    pub fn ignores_config(&self) -> bool {
        BaseRules::default().with(&self.base).ignore_config
    }

    /// Whether the jump is given by gravity or jump velocity.
    pub fn has_forces(&self) -> bool {
        [Self::GRAVITY, Self::JUMP_VELOCITY].iter().any(|name| self.physics.contains_key(name))
    }

    /// What must be laid over these pins for them to give `wanted` under any config. Lives and assists are left out.
    pub fn missing_for(&self, wanted: &Rules) -> Self {
        let given = Rules::default().pinned(self);
        let mut physics = wanted.physics.changes_from(&given.physics);
        // A height or a time takes the place of both forces, so one cannot come without the other.
        if self.has_forces() && Self::JUMP_SHAPE.iter().any(|name| physics.contains_key(name)) {
            physics.extend(Self::jump_shape(&wanted.physics));
        }
        let mut kinds = wanted.kinds.clone();
        kinds.retain(|kind, settings| {
            settings.retain(|name, value| given.kinds.get(kind).and_then(|all| all.get(name)) != Some(value));
            !settings.is_empty()
        });
        Self {
            base: BaseRules { ignore_config: true }.changes_from(&BaseRules::default().with(&self.base)),
            physics,
            moves: wanted.moves.changes_from(&given.moves),
            player: HeroRules { lives: given.player.lives, ..wanted.player }.changes_from(&given.player),
            score: wanted.score.changes_from(&given.score),
            camera: Settings::new(),
            kinds,
        }
    }

    /// The jump of `physics`, as its height and its time.
    pub fn jump_shape(physics: &Physics) -> Settings {
        Self::JUMP_SHAPE.into_iter().zip([physics.jump_height, physics.time_to_apex].map(Value::Number)).collect()
    }

    /// Whether a value of `[physics]` is settled, by name or by a force that stands for it.
    pub fn settles(&self, name: &str) -> bool {
        self.ignores_config()
            || self.physics.contains_key(name)
            || Self::JUMP_SHAPE.contains(&name) && self.has_forces()
    }

    /// These pins, except where `over` has its own.
    pub fn overlaid(&self, over: &Self) -> Self {
        let mut pins = self.clone();
        if over.has_forces() {
            pins.physics.retain(|name, _| !Self::JUMP_SHAPE.contains(name));
        } else if Self::JUMP_SHAPE.iter().any(|name| over.physics.contains_key(name))
            && let Some((height, time)) = self.derived_jump(Physics::default())
        {
            pins.physics.retain(|name, _| ![Self::GRAVITY, Self::JUMP_VELOCITY].contains(name));
            pins.physics.extend(Self::JUMP_SHAPE.into_iter().zip([height, time].map(Value::Number)));
        }
        pins.base.extend(over.base.clone());
        pins.physics.extend(over.physics.clone());
        pins.moves.extend(over.moves.clone());
        pins.player.extend(over.player.clone());
        pins.score.extend(over.score.clone());
        pins.camera.extend(over.camera.clone());
        overlay_kinds(&mut pins.kinds, &over.kinds);
        pins
    }

    /// The jump height and time to apex that a pinned gravity or jump velocity stands for.
    pub fn derived_jump(&self, base: Physics) -> Option<(f64, f64)> {
        let (gravity, velocity) = (self.number(Self::GRAVITY), self.number(Self::JUMP_VELOCITY));
        gravity.or(velocity)?;
        let gravity = gravity.unwrap_or(base.gravity());
        let velocity = velocity.unwrap_or(base.jump_velocity());
        Some((velocity * velocity / (2.0 * gravity), velocity / gravity))
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.physics.get(name)?.number()
    }

    pub(super) fn physics_over(&self, base: Physics) -> Physics {
        let mut physics = base;
        // A recording's rules are pinned again on replay, and must not move by a rounding error.
        let differs =
            |&(height, time): &(f64, f64)| (height - base.jump_height).abs() + (time - base.time_to_apex).abs() > 1e-9;
        if let Some(jump) = self.derived_jump(base).filter(differs) {
            (physics.jump_height, physics.time_to_apex) = jump;
        }
        physics = physics.with(&self.physics);
        for setting in Physics::SETTINGS {
            if let Some((Value::Number(number), (min, max))) = physics.get(setting.name).zip(setting.range()) {
                physics.set(setting.name, &Value::Number(number.clamp(min, max)));
            }
        }
        physics
    }
}
