//! The path of a jump, and what it can clear, found by playing it in an empty level.

use std::sync::Arc;

use super::air_combo::AirCombo;
use super::{EPSILON, Entry, GridSize, HeroId, Input, Level, Look, Pins, Rules, TICK, Tile, Vec2, World, ticks};

/// How far below its take-off an arc is followed, in tiles.
const DEPTH: i32 = 8;

/// Ends an arc that very low gravity would draw out for minutes.
const LONGEST: usize = 3600;

/// How fast the hero is going at take-off. Right is held throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Standing,
    Walking,
    Running,
}

#[derive(Clone, Debug, PartialEq)]
pub struct JumpArc {
    /// The hero's feet at take-off and after each tick, measured from where they took off.
    pub points: Vec<Vec2>,
    /// The index of the point at which the fall reaches `max_fall_speed`.
    pub capped_at: Option<usize>,
}

impl JumpArc {
    /// A small hero's jump, held to the end.
    pub fn trace(rules: &Rules, pace: Pace) -> Self {
        Self::after(0, rules, pace, None)
    }

    /// A jump made `late` ticks after the hero's heel has reached the edge of a ledge.
    fn after(late: u32, rules: &Rules, pace: Pace, air_combo: Option<AirCombo>) -> Self {
        let physics = &rules.physics;
        let (speed, held) = match pace {
            Pace::Standing => (0.0, Input::RIGHT),
            Pace::Walking => (physics.walk_speed, Input::RIGHT),
            Pace::Running => (physics.run_speed.max(physics.walk_speed), Input::RIGHT | Input::RUN),
        };
        let mut world = World::new(Arc::new(ledge()), rules, Entry::default());
        let body = &mut world.heroes[HeroId::FIRST].body;
        body.hitbox.x = 4.0 - 10.0 * EPSILON;
        body.velocity.x = speed;
        let origin = world.hero().hitbox().feet();
        let mut arc = Self { points: vec![Vec2::ZERO], capped_at: None };
        for tick in (0..).take(LONGEST) {
            world.step(match air_combo {
                Some(air_combo) if tick > late => air_combo.input(&world, held, origin.y),
                _ if tick >= late => held | Input::JUMP,
                _ => held,
            });
            if !world.is_playing() {
                break;
            }
            if world.hero().velocity().y >= physics.max_fall_speed {
                arc.capped_at.get_or_insert(arc.points.len());
            }
            arc.points.push(world.hero().hitbox().feet() - origin);
        }
        arc
    }

    /// In tiles.
    pub fn height(&self) -> f64 {
        self.points.iter().map(|point| -point.y).fold(0.0, f64::max)
    }

    /// The highest wall that a jump at `pace` gets onto, with the moves that are on, in whole tiles.
    pub fn highest_wall(rules: &Rules, pace: Pace) -> u32 {
        let heights = AirCombo::all(rules.moves).map(|air_combo| Self::after(0, rules, pace, air_combo).height());
        (heights.fold(0.0, f64::max) + rules.physics.ledge_nudge + EPSILON) as u32
    }

    /// The widest level gap that a jump at `pace` clears, made at the last moment and with the moves that are on.
    pub fn widest_gap(rules: &Rules, pace: Pace) -> u32 {
        let reach = |late, air_combo| {
            let points = Self::after(late, rules, pace, air_combo).points;
            // The far side can still be caught by the move along x that follows the last point high enough.
            let last = points.iter().rposition(|point| point.y <= rules.physics.ledge_nudge + EPSILON).unwrap_or(0);
            points.get(last + 1).unwrap_or(&points[last]).x + rules.player.width
        };
        let moments = 0..=ticks(rules.physics.coyote_time.min(30.0 * TICK));
        let reaches = moments.flat_map(|late| AirCombo::all(rules.moves).map(move |air_combo| reach(late, air_combo)));
        reaches.fold(0.0, f64::max) as u32
    }
}

/// Four tiles of ground under an open sky, and nothing else.
fn ledge() -> Level {
    let size = GridSize { width: 4096, height: DEPTH };
    let mut tiles = vec![Tile::Air; (size.width * size.height) as usize];
    tiles[..4].fill(Tile::Ground);
    Level {
        name: String::new(),
        look: Look::default(),
        looks: None,
        time_limit: None,
        size,
        tiles,
        start: Vec2::new(2.0, -1.0),
        start_settings: Default::default(),
        is_limited: false,
        things: Vec::new(),
        own_kinds: Default::default(),
        placements: Vec::new(),
        logic: Vec::new(),
        pins: Pins::default(),
        scenes: Vec::new(),
    }
}
