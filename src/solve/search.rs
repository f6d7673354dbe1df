//! The search's loop: choose a state, play on from it, and file what turns up.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::archive::{Archive, Label};
use super::beam::Beam;
use super::dice::{Dice, scramble};
use super::hands::Hands;
use super::map::{Cost, Distances, Map, TILE};
use super::pilot::{Advice, Pilot};
use super::trail::Trail;
use super::{Reached, Report, Solution, Stuck, Verdict};
use crate::sim::{
    Death, Event, Form, Landmark, Outcome, Rect, Situation, TICKS_PER_SECOND, Tile, TilePos, Vec2, World,
};

/// A try lasts this many ticks, and then until the hero lands.
const SHORTEST_TRY: u32 = 45;
const LONGEST_TRY: u32 = 180;
const TICKS_BETWEEN_LOOKS: u32 = 4;
/// In seconds. A longer wait for a lift is found only by luck.
const LONGEST_WAIT: u32 = 60;

/// A boss must outweigh any walk, and all the hits that it can take.
const BOSS: Cost = 20_000 * TILE;
const HIT: Cost = 40 * TILE;
/// This near a boss, nearer is no better.
const ARENA: Cost = 8 * TILE;
const EMPTY_HANDED: Cost = 5 * TILE;
const SMALL: Cost = 5 * TILE;
const STANDING_START: Cost = 2 * TILE;
/// A try from the ground has more choices than one from the air.
const AIRBORNE: Cost = 3 * TILE;

/// Bosses whose distances are kept at once. In a level with more, the rest are found by wandering.
const MOST_BOSS_MAPS: usize = 8;

#[derive(Clone)]
struct State<H> {
    world: World,
    hands: H,
    trail: Trail,
    /// The last brick broken or hidden block found, while it is near enough to open a way.
    altered: Option<TilePos>,
}

struct Search<'a, H> {
    archive: Archive<State<H>>,
    /// `None` once it has had its turn.
    beam: Option<Beam<State<H>>>,
    dice: Dice,
    map: Map,
    landmarks: Vec<Landmark>,
    to_goal: Distances,
    to_boss: BTreeMap<u32, Distances>,
    cancel: &'a AtomicBool,
    states: u64,
    reached: Reached,
    stuck: Stuck,
    /// From [`Self::stuck`] to the goal.
    least_distance: Cost,
}

pub fn run<H: Hands>(start: &World, hands: H, budget: u64, cancel: &AtomicBool) -> Report {
    let mut search = Search::new(start, cancel);
    search.look(&State { world: start.clone(), hands, trail: Trail::default(), altered: None });
    let verdict = loop {
        if cancel.load(Ordering::Relaxed) {
            break Verdict::Cancelled;
        }
        let Some(state) = search.choose(budget) else {
            break Verdict::Unsolved(search.stuck);
        };
        let won = search.try_from(state, budget);
        if let Some(solution) = won.and_then(|trail| Solution::replayed(start, trail.inputs())) {
            break Verdict::Solved(solution);
        }
    };
    Report { verdict, states: search.states, reached: search.reached }
}

impl<'a, H: Hands> Search<'a, H> {
    fn new(start: &World, cancel: &'a AtomicBool) -> Self {
        let landmarks = start.landmarks();
        let map = Map::new(start, &landmarks);
        let goals = landmarks.iter().filter_map(|landmark| match landmark {
            Landmark::Goal(area) => Some(*area),
            _ => None,
        });
        Self {
            archive: Archive::new(),
            beam: Some(Beam::new()),
            dice: Dice::default(),
            to_goal: map.distances(goals, cancel),
            to_boss: BTreeMap::new(),
            map,
            landmarks,
            cancel,
            states: 0,
            reached: Reached::new(start.level().size),
            stuck: Stuck { at: start.level().start.tile(), bosses_left: 0, ran_out_of_time: false },
            least_distance: Cost::MAX,
        }
    }

    /// The beam has up to a quarter of the budget. The archive, which it has been filling, takes over from it.
    fn choose(&mut self, budget: u64) -> Option<State<H>> {
        if let Some(state) = self.beam.as_mut().filter(|_| self.states < budget / 4).and_then(Beam::choose) {
            return Some(state);
        }
        self.beam = None;
        self.archive.choose(self.stuck.ran_out_of_time, &mut self.dice).filter(|_| self.states < budget)
    }

    /// Plays on from `state` for a while. Gives the trail if that wins.
    fn try_from(&mut self, mut state: State<H>, budget: u64) -> Option<Trail> {
        let mut pilot = Pilot::new(&state.world, &mut self.dice);
        let (_, mut advice) = self.judge(&state.world, &state.world.situation());
        let length = SHORTEST_TRY + self.dice.roll(SHORTEST_TRY);
        for tick in 1..=LONGEST_TRY {
            let was_grounded = state.world.hero().grounded();
            if self.states == budget || (tick > length && was_grounded) {
                break;
            }
            self.states = budget.min(self.states + state.world.bulk() as u64);
            pilot.steer(&state.world, advice, &mut state.hands, &mut self.dice);
            let events = state.advance();
            match state.world.outcome() {
                Outcome::Won => return Some(state.trail),
                Outcome::Dead => {
                    self.stuck.ran_out_of_time |= events.contains(&Event::Died(Death::TimeUp));
                    break;
                }
                Outcome::Playing => {}
            }
            if state.world.elapsed().is_multiple_of(TICKS_BETWEEN_LOOKS)
                || (state.world.hero().grounded() && !was_grounded)
            {
                advice = self.look(&state);
            }
        }
        None
    }

    /// Files a state, and says where to go from it.
    fn look(&mut self, state: &State<H>) -> Advice {
        let (world, situation) = (&state.world, state.world.situation());
        let (distance, advice) = self.judge(world, &situation);
        let (hero, at) = (world.hero(), tile_of(world));
        self.reached.insert(at);
        if distance < self.least_distance && hero.grounded() && self.map.is_over_floor(at) {
            (self.least_distance, self.stuck.at, self.stuck.bosses_left) = (distance, at, situation.bosses_left);
        }
        let handicap = SMALL * Cost::from(hero.form() == Form::Small)
            + EMPTY_HANDED * Cost::from(situation.boss.is_some() && !situation.carrying)
            + AIRBORNE * Cost::from(!hero.grounded());
        let distance = distance.saturating_add(handicap);
        let label = Label { niche: state.niche(&situation), distance, tick: world.elapsed(), bulk: world.bulk() };
        self.archive.visit(state, label, &mut self.dice);
        if let Some(beam) = &mut self.beam {
            let pace = hero.velocity().x * advice.way.sign() / world.rules().physics.run_speed;
            let dawdling = ((1.0 - pace) * f64::from(STANDING_START)) as Cost;
            beam.visit(state, Label { distance: distance.saturating_add(dawdling), ..label }, hero.grounded());
        }
        advice
    }

    /// How much is left to do, and which way it lies.
    fn judge(&mut self, world: &World, situation: &Situation) -> (Cost, Advice) {
        let at = tile_of(world);
        situation.boss.inspect(|&boss| self.chart(boss));
        let (distance, way) = match situation.boss.and_then(|boss| self.to_boss.get(&boss)) {
            Some(to_boss) => {
                let (distance, way) = self.map.look_up(to_boss, at);
                (distance.max(ARENA), way)
            }
            None => self.map.look_up(&self.to_goal, at),
        };
        let damage = (situation.boss_damage * f64::from(HIT)) as Cost;
        let fighting = BOSS.saturating_mul(situation.bosses_left as Cost).saturating_sub(damage);
        (distance.saturating_add(fighting), Advice { way, at_warp: self.map.is_warp(at), can_fire: situation.can_fire })
    }

    /// Works out the distances to a boss, the first time that it is the nearest.
    fn chart(&mut self, boss: u32) {
        if self.to_boss.len() < MOST_BOSS_MAPS && !self.to_boss.contains_key(&boss) {
            let home = self.landmarks.iter().filter_map(|landmark| match *landmark {
                Landmark::Boss { id, home } if id == boss => Some(home),
                _ => None,
            });
            self.to_boss.insert(boss, self.map.distances(home, self.cancel));
        }
    }
}

/// The tile that the hero's feet are in.
fn tile_of(world: &World) -> TilePos {
    (world.hero().hitbox().feet() - Vec2::new(0.0, 0.05)).tile()
}

impl<H: Hands> State<H> {
    fn advance(&mut self) -> Vec<Event> {
        let input = self.hands.input(&self.world);
        self.trail.push(input);
        let events = self.world.step(input).events;
        for event in &events {
            match *event {
                Event::BrickBroke { tile } => self.altered = Some(tile),
                Event::Bumped { tile } if matches!(self.world.level().tile(tile), Tile::Hidden(_)) => {
                    self.altered = Some(tile);
                }
                _ => {}
            }
        }
        let is_near = |area: Rect| area.grown(7.0, 7.0).overlaps(self.world.hero().hitbox());
        self.altered = self.altered.filter(|tile| is_near(tile.rect()));
        events
    }

    /// What tells this state from others that matter. States with equal keys share a niche.
    fn niche(&self, situation: &Situation) -> u64 {
        let (hero, at) = (self.world.hero(), tile_of(&self.world));
        let pace = hero.velocity().x / self.world.rules().physics.run_speed;
        let mut key = 0;
        let mut add = |a: i32, b: i32| key = scramble(key ^ (u64::from(a as u32) << 32 | u64::from(b as u32))) ^ 1;
        let coarse = |place: Vec2| (place * 0.5).tile();

        add(hero.form() as i32, i32::from(situation.carrying) + 2 * i32::from(situation.safe));
        add(situation.bosses_left as i32, (situation.boss_damage * 4.0) as i32);
        self.altered.inspect(|tile| add(tile.x, tile.y));
        if hero.grounded() {
            add(at.x, at.y);
            let gait = (pace * 2.4) as i32;
            add(gait, 0);
            // Lifts follow the clock, so near one each second of waiting is a new situation.
            if situation.near_lift && gait == 0 {
                add((self.world.elapsed() / TICKS_PER_SECOND % LONGEST_WAIT) as i32, 0);
            }
            situation.opportunity.inspect(|&place| add(coarse(place).x, coarse(place).y));
        } else {
            add(at.x >> 1, at.y >> 1);
            add((pace * 2.0).clamp(-1.0, 1.0) as i32, 1 + i32::from(hero.velocity().y < 0.0));
        }
        key
    }
}
