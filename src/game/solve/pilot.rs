//! A player with no foresight: it acts at random, but mostly in ways that a person might.

use super::dice::Dice;
use super::guide::Advice;
use super::hands::{Hands, Wish};
use super::map::Tilt;
use super::state::has_footing;
use crate::sim::{Allowances, Form, HeroId, Scene, Sides, Tile, Vec2, World};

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
    /// Whether, once falling, it opens the scarf and keeps it open.
    soars: bool,
    /// Ticks until the next decision.
    wait: u32,
    /// What has already been settled for that decision.
    plan: Option<Wish>,
    last: Glance,
}

/// What the pilot watches for changes in.
#[derive(Clone, Copy)]
struct Glance {
    has_footing: bool,
    is_rising: bool,
    at_wall: bool,
    at_way_in: bool,
}

impl Glance {
    fn at(world: &World, advice: Advice) -> Self {
        Self {
            has_footing: has_footing(world),
            is_rising: world.hero().velocity().y < 0.0,
            at_wall: allowances(world).wall.is_some(),
            at_way_in: (advice.at_ladder || advice.at_door) && advice.tilt.is_some(),
        }
    }
}

fn allowances(world: &World) -> Allowances {
    world.allowances(HeroId::FIRST)
}

fn can_dash(world: &World) -> bool {
    let left = allowances(world);
    left.dashes > 0 && left.dash_cooldown == 0
}

/// The weight of a choice that is only open at times.
fn when(is_open: bool, weight: u32) -> u32 {
    if is_open { weight } else { 0 }
}

impl Advice {
    /// The weight of pressing up or down, at something that takes the hero that way.
    fn urge(self, tilt: Tilt) -> u32 {
        if self.tilt == Some(tilt) { 200 } else { 10 }
    }
}

impl Pilot {
    pub fn new(world: &World, dice: &mut Dice) -> Self {
        Self {
            obedience: dice.pick(&[(4, 100), (3, 75), (2, 50), (1, 20), (1, 0)]),
            jumpiness: dice.pick(&[(1, 10), (2, 40), (1, 120)]),
            patience: dice.pick(&[(3, 0), (2, 10), (1, 50)]),
            runs: dice.chance(85),
            soars: world.moves().glide && dice.chance(30),
            wait: if has_footing(world) { 0 } else { dice.roll(2) * dice.duration(30) },
            plan: None,
            last: Glance { at_wall: false, ..Glance::at(world, Advice::default()) },
        }
    }

    /// Makes whatever decisions are due before the next tick.
    pub fn steer(&mut self, world: &World, advice: Advice, hands: &mut impl Hands, dice: &mut Dice) {
        self.notice(world, advice, dice);
        while self.wait == 0 && hands.is_ready() {
            let hero = world.hero();
            let wish = match self.plan.take() {
                Some(wish) => Some(wish),
                None if hero.is_climbing() || hero.is_swimming() => Some(self.afloat(world, advice, dice)),
                None if !hero.grounded() => self.in_the_air(world, advice, dice),
                None if hands.is_running() != self.runs => Some(Wish::ChangePace),
                None => Some(self.on_the_ground(world, advice, dice)),
            };
            wish.inspect(|&wish| hands.act(wish));
            self.wait = self.duration(wish, world, advice, dice);
        }
        self.wait = self.wait.saturating_sub(1);
    }

    /// A landing, a ledge, a wall, a ladder, a door or the top of a jump calls for a new decision.
    fn notice(&mut self, world: &World, advice: Advice, dice: &mut Dice) {
        let now = Glance::at(world, advice);
        let before = std::mem::replace(&mut self.last, now);
        let has_air_move = || can_dash(world) || allowances(world).double_jump || world.moves().glide;
        match (before.has_footing, now.has_footing) {
            (false, true) => (self.wait, self.plan) = (0, None),
            (true, false) if !now.is_rising => {
                (self.wait, self.plan) = (dice.roll(6), dice.chance(60).then_some(Wish::Jump));
            }
            _ if now.at_way_in != before.at_way_in => self.wait = 0,
            (true, true) if world.hero().touched().intersects(Sides::LEFT | Sides::RIGHT) => {
                self.wait = self.wait.min(2);
            }
            (false, false) if now.at_wall && !before.at_wall && dice.chance(70) => {
                (self.wait, self.plan) = (dice.duration(20) - 1, Some(Wish::Jump));
            }
            (false, false) if before.is_rising && !now.is_rising && has_air_move() => {
                self.wait = self.wait.min(dice.duration(40) - 1);
            }
            _ => {}
        }
    }

    fn way(&self, advice: Advice, dice: &mut Dice) -> Wish {
        Wish::Go(if dice.chance(self.obedience) { advice.way } else { advice.way.reversed() })
    }

    fn on_the_ground(&self, world: &World, advice: Advice, dice: &mut Dice) -> Wish {
        let hero = world.hero();
        let floor = world.tile((hero.hitbox().feet() + Vec2::new(0.0, 0.1)).tile());
        let crouching = match floor {
            _ if advice.at_warp => 60,
            _ if advice.at_ladder => advice.urge(Tilt::Down),
            Tile::Slope(_) => 15,
            _ => when(hero.form() != Form::Small, 3),
        };
        let dropping = if floor == Tile::Platform { 6 } else { when(!floor.is_solid(), 2) };
        let go = self.way(advice, dice);
        dice.pick(&[
            (60, go),
            (self.jumpiness, Wish::Jump),
            (self.patience, Wish::Stop),
            (crouching, Wish::Down),
            (dropping, Wish::Drop),
            (when(advice.can_fire, 25), Wish::Fire),
            (when(advice.at_ladder || advice.at_door, advice.urge(Tilt::Up)), Wish::Up),
            (when(can_dash(world), 25), Wish::Dash),
        ])
    }

    /// On a ladder or in water.
    fn afloat(&self, world: &World, advice: Advice, dice: &mut Dice) -> Wish {
        let go = self.way(advice, dice);
        dice.pick(&[
            (if advice.tilt.is_none() { 200 } else { 60 }, go),
            (advice.urge(Tilt::Up), Wish::Up),
            (advice.urge(Tilt::Down), Wish::Down),
            (self.jumpiness, Wish::Jump),
            (self.patience, Wish::Stop),
            (when(can_dash(world), 25), Wish::Dash),
        ])
    }

    fn in_the_air(&self, world: &World, advice: Advice, dice: &mut Dice) -> Option<Wish> {
        let (hero, moves, left) = (world.hero(), world.moves(), allowances(world));
        let rising = hero.velocity().y < 0.0;
        if self.soars && !rising {
            return Some(if hero.is_gliding() { Wish::Go(advice.way) } else { Wish::Jump });
        }
        let jumping = match () {
            _ if left.wall.is_some() => 100,
            _ if rising => when(left.double_jump, 10),
            _ if left.double_jump || (moves.glide && !hero.is_gliding()) => 100,
            _ => 5,
        };
        let upwards = when(advice.at_ladder, advice.urge(Tilt::Up)) + when(can_dash(world), 30);
        let pounding = if advice.over_brick && advice.tilt == Some(Tilt::Down) { 100 } else { 8 };
        let go = self.way(advice, dice);
        dice.pick(&[
            (20, None),
            (35, Some(go)),
            (8, Some(Wish::Go(hero.facing().reversed()))),
            (15, Some(Wish::Stop)),
            (when(rising, 25) + when(hero.is_gliding(), 15), Some(Wish::Cut)),
            (jumping, Some(Wish::Jump)),
            (when(advice.can_fire, 10), Some(Wish::Fire)),
            (when(can_dash(world), 40), Some(Wish::Dash)),
            (upwards, Some(Wish::Up)),
            (when(moves.pound, pounding) + when(can_dash(world), 4), Some(Wish::Down)),
        ])
    }

    /// How long to leave things as `wish` made them, and what follows if it is the first half of a move.
    fn duration(&mut self, wish: Option<Wish>, world: &World, advice: Advice, dice: &mut Dice) -> u32 {
        let hero = world.hero();
        let aims_a_dash = !has_footing(world) && !advice.at_ladder && can_dash(world);
        match wish {
            Some(Wish::ChangePace) => 0,
            Some(Wish::Up) if aims_a_dash => self.then(Wish::Dash, 0),
            Some(Wish::Down) if aims_a_dash && (!world.moves().pound || dice.chance(20)) => self.then(Wish::Dash, 0),
            Some(Wish::Dash) if hero.grounded() && dice.chance(60) => self.then(Wish::Jump, dice.duration(9)),
            Some(Wish::Dash) => 9 + dice.duration(25),
            Some(Wish::Jump) if hero.grounded() && hero.velocity().x == 0.0 && dice.chance(60) => {
                self.then(self.way(advice, dice), dice.duration(25))
            }
            Some(Wish::Jump) if self.soars && !has_footing(world) => 1 + dice.duration(30),
            Some(Wish::Jump) if hero.is_swimming() => dice.duration(30),
            Some(Wish::Jump) => match allowances(world).wall {
                Some(wall) if dice.chance(75) => self.then(Wish::Go(wall.reversed()), 1),
                _ if dice.chance(40) => UNTIL_LANDING,
                _ => dice.duration(60),
            },
            Some(Wish::Stop) if hero.grounded() => dice.duration(120),
            Some(Wish::Up | Wish::Down) if advice.at_ladder || hero.is_swimming() => dice.duration(90),
            Some(Wish::Down | Wish::Drop | Wish::Fire) => dice.duration(20),
            _ if has_footing(world) => dice.duration(50),
            _ if dice.chance(35) => UNTIL_LANDING,
            _ => dice.duration(35),
        }
    }

    /// Settles on `wish` for after `wait` ticks, and gives `wait`.
    fn then(&mut self, wish: Wish, wait: u32) -> u32 {
        self.plan = Some(wish);
        wait
    }
}
