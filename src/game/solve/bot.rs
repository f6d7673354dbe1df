//! A player with no foresight: it acts at random, but mostly in ways that a person might.

use super::controller::{Controller, Intent};
use super::guide::Advice;
use super::map::Vertical;
use super::rng::Rng;
use super::state::has_footing;
use crate::sim::{AvailableMoves, Form, HeroId, Input, Move, MoveTraits, Reach, Scene, Sides, Tile, Vec2, World};

/// Longer than a jump, so that the landing comes first.
const UNTIL_LANDING: u32 = 70;

/// Plays one try. Its habits are drawn at random for each.
pub struct Bot {
    /// How often, in percent, it goes the advised way.
    obedience: u32,
    /// The weight of jumping against that of going on.
    jumpiness: u32,
    /// The weight of standing still.
    patience: u32,
    runs: bool,
    /// Whether, once falling, it starts a glide and keeps it up.
    glides: bool,
    /// Whether it leans on a crate or jumps over it. This is drawn at the first one.
    pushes: Option<bool>,
    /// Ticks until the next decision.
    wait: u32,
    /// What has already been settled for that decision.
    plan: Option<Intent>,
    last: Observation,
}

/// What the bot watches for changes in.
#[derive(Clone, Copy)]
struct Observation {
    has_footing: bool,
    is_rising: bool,
    at_wall: bool,
    at_way_in: bool,
}

impl Observation {
    fn at(world: &World, advice: Advice) -> Self {
        Self {
            has_footing: has_footing(world),
            is_rising: world.hero().velocity().y < 0.0,
            at_wall: available_moves(world).wall.is_some(),
            at_way_in: (advice.at_ladder || advice.at_door || advice.at_talker) && advice.vertical.is_some(),
        }
    }
}

fn available_moves(world: &World) -> AvailableMoves {
    world.available_moves(HeroId::FIRST)
}

fn can_dash(world: &World) -> bool {
    available_moves(world).can_dash()
}

/// The weight of the keenest of the hero's moves that is `wanted`.
fn move_weight(world: &World, wanted: impl Fn(&MoveTraits) -> bool) -> u32 {
    let moves = world.moves_of(HeroId::FIRST).iter().map(Move::traits).filter(|traits| wanted(traits));
    moves.map(|traits| (traits.bot_weight)(world)).max().unwrap_or(0)
}

/// Whether a move that takes a jump higher or farther can be made.
fn can_extend_jump(world: &World) -> bool {
    let reach = |traits: &MoveTraits| (traits.reach)(&world.rules_of(HeroId::FIRST).physics);
    move_weight(world, |traits| matches!(reach(traits), Reach::Jump(_) | Reach::Line(_) | Reach::SlowFall(_))) > 0
}

/// The weight of a choice that is only open at times.
fn when(is_open: bool, weight: u32) -> u32 {
    if is_open { weight } else { 0 }
}

impl Advice {
    /// The weight of pressing up or down, at something that takes the hero that way.
    fn weight(self, vertical: Vertical) -> u32 {
        if self.vertical == Some(vertical) { 200 } else { 10 }
    }
}

impl Bot {
    pub fn new(world: &World, rng: &mut Rng) -> Self {
        Self {
            obedience: rng.pick(&[(4, 100), (3, 75), (2, 50), (1, 20), (1, 0)]),
            jumpiness: rng.pick(&[(1, 10), (2, 40), (1, 120)]),
            patience: rng.pick(&[(3, 0), (2, 10), (1, 50)]),
            runs: rng.chance(85),
            glides: (world.moves().glide || world.area_rules().iter().any(|area| area.rules.moves.glide))
                && rng.chance(30),
            pushes: None,
            wait: if has_footing(world) { 0 } else { rng.roll(2) * rng.duration(30) },
            plan: None,
            last: Observation { at_wall: false, ..Observation::at(world, Advice::default()) },
        }
    }

    /// Makes whatever decisions are due before the next tick.
    pub fn steer(&mut self, world: &World, advice: Advice, controller: &mut impl Controller, rng: &mut Rng) {
        self.notice(world, advice, rng);
        while self.wait == 0 && controller.is_ready() {
            let hero = world.hero();
            let intent = match self.plan.take() {
                Some(intent) => Some(intent),
                None if hero.is_climbing() || hero.is_swimming() => Some(self.climbing_or_swimming(world, advice, rng)),
                None if !hero.grounded() => self.in_the_air(world, advice, rng),
                None if controller.is_running() != self.runs => Some(Intent::ChangePace),
                None => Some(self.on_the_ground(world, advice, rng)),
            };
            intent.inspect(|&intent| controller.act(intent));
            self.wait = self.duration(intent, world, advice, rng);
        }
        self.wait = self.wait.saturating_sub(1);
    }

    /// A landing, a ledge, a wall, a ladder, a door or the top of a jump calls for a new decision.
    fn notice(&mut self, world: &World, advice: Advice, rng: &mut Rng) {
        let now = Observation::at(world, advice);
        let before = std::mem::replace(&mut self.last, now);
        if advice.at_crate {
            self.pushes.get_or_insert_with(|| rng.chance(60));
        }
        match (before.has_footing, now.has_footing) {
            (false, true) => (self.wait, self.plan) = (0, None),
            (true, false) if !now.is_rising => {
                (self.wait, self.plan) = (rng.roll(6), rng.chance(60).then_some(Intent::Jump));
            }
            _ if now.at_way_in != before.at_way_in => self.wait = 0,
            _ if self.is_pushing(advice) => {}
            (true, true) if world.hero().touched().intersects(Sides::LEFT | Sides::RIGHT) => {
                self.wait = self.wait.min(2);
            }
            (false, false) if now.at_wall && !before.at_wall && rng.chance(70) => {
                (self.wait, self.plan) = (rng.duration(20) - 1, Some(Intent::Jump));
            }
            (false, false) if before.is_rising && !now.is_rising && can_extend_jump(world) => {
                self.wait = self.wait.min(rng.duration(40) - 1);
            }
            _ => {}
        }
    }

    fn is_pushing(&self, advice: Advice) -> bool {
        advice.at_crate && self.pushes == Some(true)
    }

    fn way(&self, advice: Advice, rng: &mut Rng) -> Intent {
        Intent::Go(if rng.chance(self.obedience) { advice.way } else { advice.way.reversed() })
    }

    fn on_the_ground(&self, world: &World, advice: Advice, rng: &mut Rng) -> Intent {
        let hero = world.hero();
        let floor = world.tile((hero.hitbox().feet() + Vec2::new(0.0, 0.1)).tile());
        let crouching = match floor {
            _ if advice.at_warp => 60,
            _ if advice.at_ladder => advice.weight(Vertical::Down),
            Tile::Slope(_) => 15,
            _ => when(hero.form() != Form::Small, 3),
        };
        let dropping = if floor == Tile::Platform { 6 } else { when(!floor.is_solid(), 2) };
        let go = self.way(advice, rng);
        rng.pick(&[
            (if self.is_pushing(advice) { 600 } else { 60 }, go),
            (self.jumpiness, Intent::Jump),
            (self.patience + when(advice.at_talker, 400), Intent::Stop),
            (crouching, Intent::Down),
            (dropping, Intent::Drop),
            (when(advice.can_fire, 25), Intent::Fire),
            (when(advice.at_ladder || advice.at_door, advice.weight(Vertical::Up)), Intent::Up),
            (when(can_dash(world), 25), Intent::Dash),
        ])
    }

    fn climbing_or_swimming(&self, world: &World, advice: Advice, rng: &mut Rng) -> Intent {
        let go = self.way(advice, rng);
        rng.pick(&[
            (if advice.vertical.is_none() { 200 } else { 60 }, go),
            (advice.weight(Vertical::Up), Intent::Up),
            (advice.weight(Vertical::Down), Intent::Down),
            (self.jumpiness, Intent::Jump),
            (self.patience, Intent::Stop),
            (when(can_dash(world), 25), Intent::Dash),
        ])
    }

    fn in_the_air(&self, world: &World, advice: Advice, rng: &mut Rng) -> Option<Intent> {
        let hero = world.hero();
        let rising = hero.velocity().y < 0.0;
        if self.glides && !rising {
            return Some(if hero.is_gliding() { Intent::Go(advice.way) } else { Intent::Jump });
        }
        let weight = |button| move_weight(world, |traits| traits.button == button);
        let upwards = when(advice.at_ladder, advice.weight(Vertical::Up)) + when(can_dash(world), 30);
        let breaks_through = advice.can_break_floor && advice.vertical == Some(Vertical::Down);
        let downwards = weight(Input::DOWN).max(when(breaks_through, 100)) + when(can_dash(world), 4);
        let go = self.way(advice, rng);
        rng.pick(&[
            (20, None),
            (35, Some(go)),
            (8, Some(Intent::Go(hero.facing().reversed()))),
            (15, Some(Intent::Stop)),
            (when(rising, 25) + when(hero.is_gliding(), 15), Some(Intent::Cut)),
            (weight(Input::JUMP).max(when(!rising, 5)), Some(Intent::Jump)),
            (weight(Input::FIRE) + when(advice.can_fire, 10), Some(Intent::Fire)),
            (weight(Input::DASH), Some(Intent::Dash)),
            (weight(Input::UP) + upwards, Some(Intent::Up)),
            (downwards, Some(Intent::Down)),
        ])
    }

    /// How long to leave things as `intent` made them, and what follows if it is the first half of a move.
    fn duration(&mut self, intent: Option<Intent>, world: &World, advice: Advice, rng: &mut Rng) -> u32 {
        let hero = world.hero();
        let aims_a_dash = !has_footing(world) && !advice.at_ladder && can_dash(world);
        match intent {
            Some(Intent::ChangePace) => 0,
            Some(Intent::Stop) if advice.at_talker => self.then(Intent::Up, rng.duration(10)),
            Some(Intent::Up) if aims_a_dash => self.then(Intent::Dash, 0),
            Some(Intent::Down) if aims_a_dash && (!world.moves_of(HeroId::FIRST).pound || rng.chance(20)) => {
                self.then(Intent::Dash, 0)
            }
            Some(Intent::Dash) if hero.grounded() && rng.chance(60) => self.then(Intent::Jump, rng.duration(9)),
            Some(Intent::Dash) => 9 + rng.duration(25),
            Some(Intent::Jump) if hero.grounded() && hero.velocity().x == 0.0 && rng.chance(60) => {
                self.then(self.way(advice, rng), rng.duration(25))
            }
            Some(Intent::Jump) if self.glides && !has_footing(world) => 1 + rng.duration(30),
            Some(Intent::Jump) if hero.is_swimming() => rng.duration(30),
            Some(Intent::Jump) => match available_moves(world).wall {
                Some(wall) if rng.chance(75) => self.then(Intent::Go(wall.reversed()), 1),
                _ if rng.chance(40) => UNTIL_LANDING,
                _ => rng.duration(60),
            },
            Some(Intent::Stop) if hero.grounded() => rng.duration(120),
            Some(Intent::Up | Intent::Down) if advice.at_ladder || hero.is_swimming() => rng.duration(90),
            Some(Intent::Down | Intent::Drop | Intent::Fire) => rng.duration(20),
            _ if has_footing(world) => rng.duration(50),
            _ if rng.chance(35) => UNTIL_LANDING,
            _ => rng.duration(35),
        }
    }

    /// Settles on `intent` for after `wait` ticks, and gives `wait`.
    fn then(&mut self, intent: Intent, wait: u32) -> u32 {
        self.plan = Some(intent);
        wait
    }
}
