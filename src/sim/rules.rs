//! Every number that decides how a run goes.

use std::collections::BTreeMap;

use super::{Derived, DerivedFlag, Moves, Pins, SettingTable, Settings, Value, setting_table};

/// Raised whenever a change to the simulation could make a recorded run end differently.
pub const RULES_VERSION: u32 = 2;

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
        /// Acceleration with run held, in tiles/s². Unless set, it is the same as without
        run_acceleration: Derived = 21.0, 0.1..=100_000 by 1;
        /// Multiplies acceleration while turning round
        skid: f64 = 1.8, 0.1..=20 by 0.1;
        /// The share of acceleration and deceleration left in the air
        air_control: f64 = 0.9, 0..=2 by 0.05;
        /// Speed lost in the air with no direction held, or above the top speed, in tiles/s². Unless set, air_control decides
        air_friction: Derived = 12.6, 0..=100_000 by 1;
        /// Unless air_friction is set, how fast the air takes what a move, slope, belt or lift added, in tiles/s²
        surge_drag: f64 = 6.0, 0..=100_000 by 1;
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
        /// The fastest fall with down held, if that is faster, in tiles/s
        fast_fall_speed: f64 = 0.0, 0..=1000 by 1;
        /// The share of gravity taken away just after the top of a held jump
        apex_hang: f64 = 0.0, 0..=0.95 by 0.05;
        /// That hang lasts until the fall is this fast, in tiles/s
        apex_speed: f64 = 5.0, 0..=100 by 0.5;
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
        /// Whether a jump keeps the sideways speed of the lift it left. Unless set, it does once the hero has any move
        lift_momentum: DerivedFlag = false;
        /// Gravity for everything but the hero, in tiles/s²
        object_gravity: f64 = 40.0, 1..=1000 by 1;
        /// The fastest slide down a wall, in tiles/s
        wall_slide_speed: f64 = 3.5, 0.1..=1000 by 0.25;
        /// How high a wall jump goes, in tiles
        wall_jump_height: f64 = 3.25, 0.25..=200 by 0.25;
        /// How fast it leaves the wall, in tiles/s
        wall_jump_speed: f64 = 8.0, 0.1..=1000 by 0.25;
        /// How long it cannot be steered, in seconds
        wall_jump_lock: f64 = 0.16, 0..=2 by 0.02;
        /// How far from a wall it still works, in tiles
        wall_reach: f64 = 0.3, 0.01..=0.9 by 0.05;
        /// How long after leaving a wall it still works, in seconds
        wall_grace: f64 = 0.12, 0..=2 by 0.02;
        /// How far a dash from rest goes, in tiles
        dash_distance: f64 = 4.0, 0.25..=50 by 0.25;
        /// How long it takes, in seconds
        dash_time: f64 = 0.15, 0.05..=2 by 0.01;
        /// The speed that it ends at, if its direction is still held, in tiles/s
        dash_end_speed: f64 = 12.0, 0..=1000 by 0.5;
        /// The speed of a jump out of a dash along the ground, in tiles/s
        dash_jump_speed: f64 = 16.0, 0..=1000 by 0.5;
        /// The wait after a dash, unless it was made in the air with another to spare, in seconds
        dash_cooldown: f64 = 0.35, 0..=10 by 0.05;
        /// How far a dash is slid aside to miss a corner, in tiles
        dash_nudge: f64 = 0.5, 0..=0.9 by 0.05;
        /// How much a double jump adds, in tiles
        double_jump_height: f64 = 3.0, 0.25..=200 by 0.25;
        /// The fall of a glide, in tiles/s
        glide_fall_speed: f64 = 2.5, 0.1..=1000 by 0.25;
        /// How long the hero hangs in the air before a pound, in seconds
        pound_windup: f64 = 0.12, 0..=2 by 0.02;
        /// The fall of a pound, in tiles/s
        pound_speed: f64 = 26.0, 1..=1000 by 1;
        /// How far along the ground its shock topples enemies, in tiles
        pound_reach: f64 = 1.5, 0..=20 by 0.25;
        /// Extra height of a jump straight out of a pound, in tiles
        pound_jump_bonus: f64 = 2.0, 0..=50 by 0.25;
        /// How fast a crouch gains speed down a steep slope, in tiles/s²
        slide_acceleration: f64 = 30.0, 0..=100_000 by 1;
        /// The fastest such slide, in tiles/s
        slide_speed: f64 = 16.0, 0.1..=1000 by 0.5;
        /// From this speed on, the hero flies off the crest of a slope, in tiles/s. At 0 they keep to the ground
        crest_launch: f64 = 0.0, 0..=1000 by 1;
        /// Speed on a ladder or a vine, in tiles/s
        climb_speed: f64 = 5.5, 0.1..=1000 by 0.25;
        /// Top speed in water, in tiles/s
        swim_speed: f64 = 5.5, 0.1..=1000 by 0.25;
        /// How fast a stroke lifts a swimmer, in tiles/s
        stroke_speed: f64 = 7.0, 0.1..=1000 by 0.25;
        /// How fast an idle swimmer sinks, in tiles/s
        sink_speed: f64 = 2.0, 0..=1000 by 0.25;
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

    /// How high an upward `speed` carries the hero.
    pub fn height_of(&self, speed: f64) -> f64 {
        speed * speed / (2.0 * self.gravity())
    }

    pub fn keeps_lift_momentum(&self, moves: Moves) -> bool {
        self.lift_momentum.unwrap_or(moves.any())
    }

    /// A setting as a form should show it: `lift_momentum`, until it is set, as what `moves` make of it.
    pub fn shown(&self, name: &str, moves: Moves) -> Option<Value> {
        Self { lift_momentum: Some(self.keeps_lift_momentum(moves)), ..*self }.get(name)
    }

    pub fn jump_velocity(&self) -> f64 {
        self.launch_speed(self.jump_height)
    }
}

setting_table! {
    /// Help that a player has asked for.
    pub struct Assists in "assists" {
        /// Nothing hurts, and pits and lava throw the hero back
        invincible: bool = false;
        /// More dashes between landings
        extra_dashes: u32 = 0, 0..=99 by 1;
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
        /// How many hits end a hero who has no power-up left to lose
        hit_points: u32 = 1, 1..=99 by 1;
        /// How long the hero is safe after a hit or a return, in seconds
        safe_time: f64 = 2.0, 0..=60 by 0.25;
        /// Whether the safety after a return also lets the hero cross spikes
        safe_on_spikes: bool = false;
        /// In co-op, whether a hero waits to come back until a friend stands or swims
        waits_for_footing: bool = false;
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

pub(super) fn overlay_kinds(kinds: &mut KindSettings, over: &KindSettings) {
    for (kind, settings) in over {
        kinds.entry(kind).or_default().extend(settings.clone());
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub physics: Physics,
    pub moves: Moves,
    pub player: HeroRules,
    pub score: Score,
    pub kinds: KindSettings,
    pub assists: Assists,
}

impl Rules {
    /// How many dashes a hero with the dash has between landings, with any that an assist adds.
    pub fn dashes(&self) -> u32 {
        self.moves.dashes + self.assists.extra_dashes
    }

    /// These rules with a pack's or a level's own values laid over them.
    pub fn pinned(&self, pins: &Pins) -> Self {
        let mut rules = if pins.ignores_config() { self.personal_choices() } else { self.clone() };
        rules.physics = pins.physics_over(rules.physics);
        rules.moves = rules.moves.with(&pins.moves);
        rules.player = rules.player.with(&pins.player);
        rules.score = rules.score.with(&pins.score);
        overlay_kinds(&mut rules.kinds, &pins.kinds);
        rules
    }

    /// The defaults, with the lives and the assists that this player chose.
    fn personal_choices(&self) -> Self {
        let player = HeroRules { lives: self.player.lives, ..HeroRules::default() };
        Self { player, assists: self.assists, ..Self::default() }
    }
}
