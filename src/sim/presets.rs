//! Named sets of physics and moves, to start tuning from.

use super::{Moves, Physics};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preset {
    pub name: &'static str,
    pub physics: Physics,
    pub moves: Moves,
}

impl Preset {
    pub fn all() -> [Self; 7] {
        let plain = |name, physics| Self { name, physics, moves: Moves::default() };
        let climbing = Moves { wall_jump: true, dash: true, ..Moves::default() };
        [
            plain("default", Physics::default()),
            plain("floaty", floaty()),
            plain("tight", tight()),
            plain("moon", moon()),
            plain("classic", classic()),
            Self { name: "climber", physics: climber(), moves: climbing },
            plain("hills", hills()),
        ]
    }
}

fn floaty() -> Physics {
    Physics { time_to_apex: 0.62, max_fall_speed: 10.0, acceleration: 16.0, deceleration: 10.0, ..Physics::default() }
}

fn tight() -> Physics {
    Physics {
        walk_speed: 6.0,
        run_speed: 10.5,
        acceleration: 60.0,
        deceleration: 70.0,
        air_control: 1.0,
        time_to_apex: 0.38,
        fall_gravity: 1.4,
        max_fall_speed: 20.0,
        ..Physics::default()
    }
}

fn moon() -> Physics {
    Physics {
        jump_height: 7.0,
        time_to_apex: 1.2,
        max_fall_speed: 8.0,
        air_control: 0.5,
        spring_height: 13.0,
        stomp_bounce: 3.0,
        object_gravity: 12.0,
        ..Physics::default()
    }
}

/// After Super Mario Bros., whose tiles are 16 pixels: slow to get going, and committed once in the air.
fn classic() -> Physics {
    Physics {
        walk_speed: 5.86,
        run_speed: 9.61,
        acceleration: 8.35,
        run_acceleration: Some(12.5),
        deceleration: 11.4,
        skid: 2.7,
        air_control: 1.0,
        air_friction: Some(0.0),
        time_to_apex: 0.533,
        fall_gravity: 3.5,
        max_fall_speed: 16.9,
        jump_cut: 0.47,
        coyote_time: 0.0,
        jump_buffer: 0.0,
        ..Physics::default()
    }
}

/// After Celeste, whose tiles are 8 pixels: one speed, reached at once, and every near miss forgiven.
fn climber() -> Physics {
    Physics {
        walk_speed: 11.25,
        run_speed: 11.25,
        acceleration: 125.0,
        deceleration: 125.0,
        skid: 1.0,
        air_control: 0.65,
        surge_drag: 32.5,
        jump_height: 3.5,
        time_to_apex: 0.33,
        fall_gravity: 1.75,
        max_fall_speed: 20.0,
        fast_fall_speed: 30.0,
        apex_hang: 0.5,
        run_jump_bonus: 0.0,
        jump_buffer: 0.08,
        corner_nudge: 0.5,
        wall_slide_speed: 2.5,
        wall_jump_height: 3.5,
        wall_jump_speed: 16.25,
        wall_reach: 0.375,
        dash_distance: 4.5,
        dash_end_speed: 20.0,
        dash_jump_speed: 32.5,
        dash_cooldown: 0.05,
        ..Physics::default()
    }
}

/// For rolling country: slide down one hill, and the next throws you into the air, which takes none of your speed.
fn hills() -> Physics {
    Physics {
        walk_speed: 6.0,
        run_speed: 13.0,
        acceleration: 14.0,
        deceleration: 9.0,
        skid: 3.5,
        air_friction: Some(0.0),
        max_fall_speed: 22.0,
        slide_acceleration: 45.0,
        slide_speed: 22.0,
        crest_launch: 8.0,
        ..Physics::default()
    }
}
