//! One point of one try, and what tells it from others.

use super::controller::Controller;
use super::guide::tile_of;
use super::rng::scramble;
use super::trail::Trail;
use crate::sim::{Event, HeroId, LevelProgress, Rect, Situation, TICKS_PER_SECOND, Tile, TilePos, Vec2, World};

/// In seconds. A longer wait for a lift is found only by luck.
const LONGEST_WAIT: u32 = 60;

#[derive(Clone)]
pub struct State<H> {
    pub world: World,
    pub controller: H,
    pub trail: Trail,
    /// The last brick broken or hidden block found, while it is near enough to open a way.
    altered: Option<TilePos>,
}

impl<H: Controller> State<H> {
    pub fn new(world: World, controller: H) -> Self {
        Self { world, controller, trail: Trail::default(), altered: None }
    }

    pub fn advance(&mut self) -> Vec<Event> {
        let input = self.controller.input(&self.world);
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

    /// States with equal keys share a bucket. Of the gems only `gem`, the one sought, makes a difference.
    pub fn bucket(&self, situation: &Situation, gem: Option<usize>) -> u64 {
        let (hero, at) = (self.world.hero(), tile_of(&self.world));
        let pace = hero.velocity().x / self.world.rules_of(HeroId::FIRST).physics.run_speed;
        let mut key = 0;
        let mut add = |a: i32, b: i32| key = scramble(key ^ (u64::from(a as u32) << 32 | u64::from(b as u32))) ^ 1;
        let coarse = |place: Vec2| (place * 0.5).tile();

        add(hero.form() as i32, i32::from(situation.carrying) + 2 * i32::from(situation.safe));
        if hero.damage() > 0 {
            add(hero.damage() as i32, 0);
        }
        if situation.line > 0 {
            add(situation.line as i32, 1);
        }
        add(situation.bosses_left as i32, (situation.boss_damage * 4.0) as i32);
        add(situation.boss_step as i32, i32::from(situation.open_boss.is_some()));
        if situation.things != 0 {
            add(situation.things as i32, (situation.things >> 32) as i32);
        }
        self.altered.inspect(|tile| add(tile.x, tile.y));
        let LevelProgress { gems, keys, locks, channels, gifts, .. } = situation.progress;
        for (part, set) in (0..).zip([keys, locks, channels, gifts]) {
            set.iter().for_each(|number| add(part, number as i32));
        }
        gem.inspect(|&gem| add(gem as i32, i32::from(gems.contains(gem))));
        situation.countdown.inspect(|&ticks| add((ticks / TICKS_PER_SECOND) as i32, 0));

        if has_footing(&self.world) {
            add(at.x, at.y);
            let gait = (pace * 2.4) as i32;
            add(gait, i32::from(!hero.grounded()));
            // Lifts follow the clock, so near one each second of waiting is a new situation.
            if situation.near_lift && gait == 0 {
                add((self.world.elapsed() / TICKS_PER_SECOND % LONGEST_WAIT) as i32, 0);
            }
            situation.opportunity.inspect(|&place| add(coarse(place).x, coarse(place).y));
        } else {
            add(at.x >> 1, at.y >> 1);
            add((pace * 2.0).clamp(-1.0, 1.0) as i32, 2 + i32::from(hero.velocity().y < 0.0));
            let left = self.world.available_moves(HeroId::FIRST);
            add(left.dashes as i32, i32::from(left.double_jump) + 2 * i32::from(left.wall.is_some()));
        }
        key
    }
}

/// Whether the hero could stay where they are: on the ground, on a ladder or in water.
pub fn has_footing(world: &World) -> bool {
    let hero = world.hero();
    hero.grounded() || hero.is_climbing() || hero.is_swimming()
}
