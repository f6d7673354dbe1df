//! A player with no foresight: it acts at random, but mostly in ways that a person might.

use super::dice::Dice;
use super::hands::{Hands, Wish};
use crate::sim::{Facing, Form, Scene, Sides, Tile, Vec2, World};

/// What the pilot is told about where it is.
#[derive(Clone, Copy, Default)]
pub struct Advice {
    /// The way to the goal.
    pub way: Facing,
    pub at_warp: bool,
    pub can_fire: bool,
}

/// Longer than a jump, so that the landing comes first.
const UNTIL_LANDING: u32 = 70;

/// It plays one try, with one temperament.
pub struct Pilot {
    /// How often, in percent, it goes the advised way.
    obedience: u32,
    /// The weight of jumping against that of going on.
    jumpiness: u32,
    /// The weight of standing still.
    patience: u32,
    runs: bool,
    /// Ticks until the next decision.
    wait: u32,
    /// What has already been settled for that decision.
    plan: Option<Wish>,
    was_grounded: bool,
}

impl Pilot {
    pub fn new(world: &World, dice: &mut Dice) -> Self {
        let grounded = world.hero().grounded();
        Self {
            obedience: dice.pick(&[(4, 100), (3, 75), (2, 50), (1, 20), (1, 0)]),
            jumpiness: dice.pick(&[(1, 10), (2, 40), (1, 120)]),
            patience: dice.pick(&[(3, 0), (2, 10), (1, 50)]),
            runs: dice.chance(85),
            wait: if grounded { 0 } else { dice.roll(2) * dice.duration(30) },
            plan: None,
            was_grounded: grounded,
        }
    }

    /// Makes whatever decisions are due before the next tick.
    pub fn steer(&mut self, world: &World, advice: Advice, hands: &mut impl Hands, dice: &mut Dice) {
        self.notice(world, dice);
        while self.wait == 0 && hands.is_ready() {
            let wish = match self.plan.take() {
                Some(wish) => Some(wish),
                None if !world.hero().grounded() => self.in_the_air(world, advice, dice),
                None if hands.is_running() != self.runs => Some(Wish::ChangePace),
                None => Some(self.on_the_ground(world, advice, dice)),
            };
            wish.inspect(|&wish| hands.act(wish));
            self.wait = self.duration(wish, world, advice, dice);
        }
        self.wait = self.wait.saturating_sub(1);
    }

    /// A landing, a ledge or a wall calls for a new decision.
    fn notice(&mut self, world: &World, dice: &mut Dice) {
        let hero = world.hero();
        match (std::mem::replace(&mut self.was_grounded, hero.grounded()), hero.grounded()) {
            (false, true) => (self.wait, self.plan) = (0, None),
            (true, false) if hero.velocity().y >= 0.0 => {
                (self.wait, self.plan) = (dice.roll(6), dice.chance(60).then_some(Wish::Jump));
            }
            (true, true) if hero.touched().intersects(Sides::LEFT | Sides::RIGHT) => self.wait = self.wait.min(2),
            _ => {}
        }
    }

    fn way(&self, advice: Advice, dice: &mut Dice) -> Wish {
        Wish::Go(if dice.chance(self.obedience) { advice.way } else { advice.way.reversed() })
    }

    fn on_the_ground(&self, world: &World, advice: Advice, dice: &mut Dice) -> Wish {
        let hero = world.hero();
        let floor = world.tile((hero.hitbox().feet() + Vec2::new(0.0, 0.1)).tile());
        let go = self.way(advice, dice);
        dice.pick(&[
            (60, go),
            (self.jumpiness, Wish::Jump),
            (self.patience, Wish::Stop),
            (if advice.at_warp { 60 } else { 3 * u32::from(hero.form() != Form::Small) }, Wish::Crouch),
            (
                if floor.is_solid() {
                    0
                } else if floor == Tile::Platform {
                    6
                } else {
                    2
                },
                Wish::Drop,
            ),
            (if advice.can_fire { 25 } else { 0 }, Wish::Fire),
        ])
    }

    fn in_the_air(&self, world: &World, advice: Advice, dice: &mut Dice) -> Option<Wish> {
        let rising = world.hero().velocity().y < 0.0;
        let go = self.way(advice, dice);
        dice.pick(&[
            (20, None),
            (35, Some(go)),
            (8, Some(Wish::Go(world.hero().facing().reversed()))),
            (15, Some(Wish::Stop)),
            if rising { (25, Some(Wish::Cut)) } else { (5, Some(Wish::Jump)) },
            (if advice.can_fire { 10 } else { 0 }, Some(Wish::Fire)),
        ])
    }

    /// How long to leave things as `wish` made them.
    fn duration(&mut self, wish: Option<Wish>, world: &World, advice: Advice, dice: &mut Dice) -> u32 {
        let hero = world.hero();
        match wish {
            Some(Wish::ChangePace) => 0,
            Some(Wish::Jump) if hero.grounded() && hero.velocity().x == 0.0 && dice.chance(60) => {
                self.plan = Some(self.way(advice, dice));
                dice.duration(25)
            }
            Some(Wish::Jump) if dice.chance(40) => UNTIL_LANDING,
            Some(Wish::Jump) => dice.duration(60),
            Some(Wish::Stop) if hero.grounded() => dice.duration(120),
            Some(Wish::Crouch | Wish::Drop | Wish::Fire) => dice.duration(20),
            _ if hero.grounded() => dice.duration(50),
            _ if dice.chance(35) => UNTIL_LANDING,
            _ => dice.duration(35),
        }
    }
}
