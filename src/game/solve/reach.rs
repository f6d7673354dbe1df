//! How high and how far the map reckons that a jump goes, under the rules of each part of a level.

use crate::sim::{Move, Moves, Physics, Reach, Rules, World};

/// What is left of a jump, in tiles.
#[derive(Clone, Copy)]
pub struct JumpBudget {
    pub rise: f32,
    /// Spent by going up or along, and regained by falling.
    pub reach: f32,
}

impl JumpBudget {
    pub const NONE: Self = Self { rise: f32::NEG_INFINITY, reach: f32::NEG_INFINITY };

    /// With all that `moves` can add in the air.
    fn of_jump(height: f64, physics: &Physics, moves: &[Reach]) -> Self {
        let speed = physics.run_speed.max(physics.walk_speed);
        let length_of = |height: f64| speed * 2.0 * physics.launch_speed(height) / physics.gravity();
        let (mut rise, mut length) = (height, length_of(height) + 1.5);
        for &reach in moves {
            let (higher, farther) = match reach {
                Reach::Jump(height) => (height, length_of(height)),
                Reach::Line(distance) => (distance, distance),
                _ => continue,
            };
            rise += higher;
            length += farther;
        }
        Self { rise: rise as f32, reach: length.max(rise + 1.0) as f32 }
    }

    pub fn best(self, other: Self) -> Self {
        Self { rise: self.rise.max(other.rise), reach: self.reach.max(other.reach) }
    }
}

/// What a hero can do under one set of rules: the level's, or an area's.
pub struct Abilities {
    physics: Physics,
    /// What each move allows, once for each time that it can be made in one flight.
    pub moves: Vec<Reach>,
    pub jump: JumpBudget,
    /// From a slope, which throws a fast hero higher where they can leave the ground at a crest.
    pub slope_jump: JumpBudget,
    pub wall_jump: Option<JumpBudget>,
    /// What the moves give with no jump at all.
    in_air: JumpBudget,
    /// How far along a hero gets for each tile that they fall.
    pub drift: f32,
}

impl Abilities {
    /// The level's, then those of each of [`World::area_rules`], for a hero who has `moves` outside any area.
    pub fn all(world: &World, moves: Moves) -> Vec<Self> {
        let areas = world.area_rules().iter().map(|area| Self::new(&area.rules, area.moves(moves)));
        std::iter::once(Self::new(world.rules(), moves)).chain(areas).collect()
    }

    fn new(rules: &Rules, moves: Moves) -> Self {
        let physics = rules.physics;
        let uses = |which: Move| {
            let times = if which == Move::Dash { rules.dashes() } else { 1 };
            std::iter::repeat_n((which.traits().reach)(&physics), times as usize)
        };
        let moves = Vec::from_iter(moves.iter().flat_map(uses));
        let slow_fall = moves.iter().find_map(|&reach| match reach {
            Reach::SlowFall(speed) => Some(speed),
            _ => None,
        });
        let wall_jump = moves.iter().find_map(|&reach| match reach {
            Reach::Shaft(height) => Some(JumpBudget::of_jump(height, &physics, &[])),
            _ => None,
        });
        let height = physics.jump_height + physics.run_jump_bonus + physics.ledge_nudge;
        let thrown = if physics.crest_launch > 0.0 { physics.height_of(physics.run_speed) } else { 0.0 };
        Self {
            jump: JumpBudget::of_jump(height, &physics, &moves),
            slope_jump: JumpBudget::of_jump(height + thrown, &physics, &moves),
            in_air: JumpBudget::of_jump(0.0, &physics, &moves),
            drift: (physics.run_speed / slow_fall.unwrap_or(physics.max_fall_speed)) as f32,
            wall_jump,
            physics,
            moves,
        }
    }

    /// From a spring, which may have a height of its own.
    pub fn spring(&self, height: Option<f64>) -> JumpBudget {
        JumpBudget::of_jump(height.unwrap_or(self.physics.spring_height), &self.physics, &self.moves)
    }

    /// What is left of a jump that comes in here `from` other rules. Less gravity stretches it, and more moves add to it.
    ///
    /// Nothing is taken away, since the hero may have used a move just before the border.
    pub fn entered(&self, from: &Self, budget: JumpBudget) -> JumpBudget {
        if budget.reach < 0.0 {
            return budget;
        }
        let stretch = (from.physics.gravity() / self.physics.gravity()).max(1.0) as f32;
        JumpBudget {
            rise: budget.rise * stretch + (self.in_air.rise - from.in_air.rise).max(0.0),
            reach: budget.reach * stretch + (self.in_air.reach - from.in_air.reach).max(0.0),
        }
    }
}
