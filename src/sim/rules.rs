//! Every number that decides how a run goes.

use std::collections::BTreeMap;

use super::{SettingTable, Settings, Value, setting_table};

/// Raised whenever a change to the simulation could make a recorded run end differently.
pub const RULES_VERSION: u32 = 1;

setting_table! {
    /// How the hero moves, in tiles and seconds.
    pub struct Physics in "physics" {
        /// Top speed when walking, in tiles/s
        walk_speed: f64 = 4.7, 0.1..=1000 by 0.1;
        /// Top speed with run held, in tiles/s
        run_speed: f64 = 9.0, 0.1..=1000 by 0.25;
        /// How fast speed nears its target, in tiles/s²
        acceleration: f64 = 21.0, 0.1..=100_000 by 1;
        /// How fast speed nears zero with no direction held, in tiles/s²
        deceleration: f64 = 14.0, 0..=100_000 by 1;
        /// Multiplies acceleration while turning round
        skid: f64 = 1.8, 0.1..=20 by 0.1;
        /// The share of acceleration and deceleration left in the air
        air_control: f64 = 0.9, 0..=2 by 0.05;
        /// The share of acceleration and deceleration left on ice
        ice_grip: f64 = 0.25, 0.01..=1 by 0.05;
        /// Top speed when crouched, in tiles/s
        crouch_speed: f64 = 2.5, 0.1..=1000 by 0.25;
        /// What a standing jump, held, really reaches, in tiles
        jump_height: f64 = 4.0, 0.25..=200 by 0.25;
        /// How long that jump takes to reach its top, in seconds
        time_to_apex: f64 = 0.44, 0.02..=5 by 0.02;
        /// Multiplies gravity on the way down
        fall_gravity: f64 = 1.0, 0.5..=10 by 0.1;
        /// The fastest fall, in tiles/s
        max_fall_speed: f64 = 15.0, 0.1..=1000 by 0.5;
        /// Extra height of a jump at full run, in tiles
        run_jump_bonus: f64 = 1.0, 0..=50 by 0.25;
        /// The share of upward speed lost by letting go of jump
        jump_cut: f64 = 0.55, 0..=1 by 0.05;
        /// How long after leaving a ledge a jump still works, in seconds
        coyote_time: f64 = 0.1, 0..=2 by 0.02;
        /// How long before landing a press of jump is remembered, in seconds
        jump_buffer: f64 = 0.1, 0..=2 by 0.02;
        /// How far a jump is slid aside to miss a ceiling's corner, in tiles
        corner_nudge: f64 = 0.3, 0..=0.7 by 0.05;
        /// How far a jump that falls just short is lifted onto the ledge, in tiles
        ledge_nudge: f64 = 0.25, 0..=0.7 by 0.05;
        /// How far the hero is slid out of a squeeze instead of crushed, in tiles
        crush_nudge: f64 = 0.6, 0..=0.9 by 0.05;
        /// Height of the bounce off an enemy without jump held, in tiles
        stomp_bounce: f64 = 1.5, 0.25..=50 by 0.25;
        /// How high a spring throws the hero, in tiles
        spring_height: f64 = 7.5, 0.25..=200 by 0.5;
        /// Gravity for everything but the hero, in tiles/s²
        object_gravity: f64 = 40.0, 1..=1000 by 1;
    }
}

impl Physics {
    /// The gravity under which a jump tops out at `jump_height` after `time_to_apex`.
    pub fn gravity(&self) -> f64 {
        2.0 * self.jump_height / (self.time_to_apex * self.time_to_apex)
    }

    /// The upward speed that carries the hero `height` tiles.
    pub fn launch_speed(&self, height: f64) -> f64 {
        (2.0 * self.gravity() * height).sqrt()
    }

    pub fn jump_velocity(&self) -> f64 {
        self.launch_speed(self.jump_height)
    }
}

setting_table! {
    /// The hero's size and powers.
    pub struct HeroRules in "player" {
        /// Width of the hitbox, in tiles
        width: f64 = 0.75, 0.1..=2 by 0.05;
        /// Height of the hitbox when small or crouched, in tiles; twice this when big
        height: f64 = 1.0, 0.1..=2 by 0.05;
        /// Lives at the start of a game
        lives: u32 = 5, 1..=99 by 1;
        /// How long the hero is safe after a hit or at a checkpoint, in seconds
        safe_time: f64 = 2.0, 0..=60 by 0.25;
        /// How long a star lasts, in seconds
        star_time: f64 = 10.0, 0..=600 by 1;
        /// How long an enemy stays frozen, in seconds
        freeze_time: f64 = 5.0, 0.1..=600 by 0.5;
        /// Multiplies top speed in fire form
        fire_speed: f64 = 1.15, 1..=5 by 0.05;
        /// Extra jump height in fire form, in tiles
        fire_jump_bonus: f64 = 0.5, 0..=50 by 0.25;
        /// How many fire or ice balls may be out at once
        balls: u32 = 2, 1..=20 by 1;
    }
}

setting_table! {
    /// Points. What an enemy or item is worth is one of its own settings.
    pub struct Score in "score" {
        /// Points for a coin
        coin: u32 = 50, 0..=1_000_000 by 10;
        /// Points for breaking a brick
        brick: u32 = 20, 0..=1_000_000 by 10;
        /// Coins that earn an extra life
        coins_per_life: u32 = 100, 1..=1_000_000 by 5;
        /// Each enemy in a chain is worth this many times the last
        chain_factor: u32 = 2, 1..=10 by 1;
        /// From this enemy on, a chain earns lives instead of points
        chain_for_life: u32 = 7, 2..=100 by 1;
        /// Points for catching the lowest fifth of the flag pole
        flag_bottom: u32 = 100, 0..=1_000_000 by 100;
        /// Points for the second fifth
        flag_low: u32 = 400, 0..=1_000_000 by 100;
        /// Points for the middle fifth
        flag_middle: u32 = 800, 0..=1_000_000 by 100;
        /// Points for the fourth fifth
        flag_high: u32 = 2000, 0..=1_000_000 by 100;
        /// Points for the top fifth, or passing above
        flag_top: u32 = 5000, 0..=1_000_000 by 100;
    }
}

/// Settings for every thing of a kind, by the kind's name.
pub type KindSettings = BTreeMap<&'static str, Settings>;

fn overlay_kinds(kinds: &mut KindSettings, over: &KindSettings) {
    for (kind, settings) in over {
        kinds.entry(kind).or_default().extend(settings.clone());
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub physics: Physics,
    pub player: HeroRules,
    pub score: Score,
    pub kinds: KindSettings,
}

impl Rules {
    /// These rules with a pack's or a level's own values laid over them.
    pub fn pinned(&self, pins: &Pins) -> Self {
        let mut rules = self.clone();
        rules.physics = pins.physics_over(self.physics);
        overlay_kinds(&mut rules.kinds, &pins.kinds);
        rules
    }
}

/// The values that one file sets in its `[physics]` and `[kinds]` tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pins {
    /// By name: those of [`Physics`], and [`Self::GRAVITY`] and [`Self::JUMP_VELOCITY`].
    pub physics: BTreeMap<&'static str, f64>,
    pub kinds: KindSettings,
}

impl Pins {
    pub const GRAVITY: &str = "gravity";
    pub const JUMP_VELOCITY: &str = "jump_velocity";
    /// The two values that gravity and jump velocity stand in place of.
    pub const JUMP_SHAPE: [&str; 2] = ["jump_height", "time_to_apex"];

    /// These pins, except where `over` has its own.
    pub fn overlaid(&self, over: &Self) -> Self {
        let mut pins = self.clone();
        if over.derived_jump(Physics::default()).is_some() {
            pins.physics.retain(|name, _| !Self::JUMP_SHAPE.contains(name));
        } else if Self::JUMP_SHAPE.iter().any(|name| over.physics.contains_key(name))
            && let Some((height, time)) = self.derived_jump(Physics::default())
        {
            pins.physics.retain(|name, _| ![Self::GRAVITY, Self::JUMP_VELOCITY].contains(name));
            pins.physics.extend(Self::JUMP_SHAPE.into_iter().zip([height, time]));
        }
        pins.physics.extend(&over.physics);
        overlay_kinds(&mut pins.kinds, &over.kinds);
        pins
    }

    /// The jump height and time to apex that a pinned gravity or jump velocity stands for.
    pub fn derived_jump(&self, base: Physics) -> Option<(f64, f64)> {
        let (gravity, velocity) = (self.physics.get(Self::GRAVITY), self.physics.get(Self::JUMP_VELOCITY));
        gravity.or(velocity)?;
        let gravity = gravity.copied().unwrap_or(base.gravity());
        let velocity = velocity.copied().unwrap_or(base.jump_velocity());
        Some((velocity * velocity / (2.0 * gravity), velocity / gravity))
    }

    fn physics_over(&self, base: Physics) -> Physics {
        let mut physics = base;
        // A recording's rules are pinned again on replay, and must not move by a rounding error.
        let differs =
            |&(height, time): &(f64, f64)| (height - base.jump_height).abs() + (time - base.time_to_apex).abs() > 1e-9;
        if let Some(jump) = self.derived_jump(base).filter(differs) {
            (physics.jump_height, physics.time_to_apex) = jump;
        }
        let derived = physics;
        for (setting, value) in derived.values() {
            let chosen = self.physics.get(setting.name).copied().or(value.number());
            if let Some((number, (min, max))) = chosen.zip(setting.range()) {
                physics.set(setting.name, &Value::Number(number.clamp(min, max)));
            }
        }
        physics
    }
}
