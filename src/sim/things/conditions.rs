//! What a rule can wait for.

use super::hits::{Hit, Hits};
use super::keys::Keys;
use super::tick::ThingTick;
use crate::sim::kinds::enemy;
use crate::sim::prelude::*;
use crate::sim::{Hero, LARGEST_VIEW, Sides};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Condition {
    After(u32),
    OnceAfter(u32),
    Every(u32),
    HeroWithin(f64),
    HeroBeyond(f64),
    HeroAbove(f64),
    HeroBelow(f64),
    HeroAhead(f64),
    /// The fact holds, or does not.
    Is(Fact, bool),
    HitBy(Hits),
    HealthAtMost(f64),
    CountAtLeast(u32),
    MinionsBelow(u32),
    /// The channel is on, or off. None is always off.
    Channel(Option<Channel>, bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fact {
    HeroLooking,
    Landed,
    Wall,
    Ceiling,
    Ledge,
    InWater,
    Arrived,
    Ridden,
    Carried,
    Recovered,
}

/// How far above or below it a hero can be and still be ahead, in tiles.
const LEVEL_WITH: f64 = 1.0;

pub(super) fn read(keys: &mut Keys) -> Vec<Condition> {
    use Condition::*;
    let tiles = |keys: &mut Keys, name, summary| keys.maybe_number(name, 0.0..=64.0, summary);
    let fact = |keys: &mut Keys, name, fact, summary| keys.maybe_flag(name, summary).map(|holds| Is(fact, holds));
    let given = [
        keys.maybe_ticks("after", "it has been in this state for so many seconds").map(After),
        keys.maybe_ticks("once_after", "just so many seconds have passed: true for one tick").map(OnceAfter),
        keys.maybe_ticks("every", "true for one tick at once, and again each so many seconds").map(Every),
        tiles(keys, "hero_within", "a hero is within so many tiles").map(HeroWithin),
        tiles(keys, "hero_beyond", "no hero is within so many tiles").map(HeroBeyond),
        tiles(keys, "hero_above", "a hero is above it, at most so many tiles to either side").map(HeroAbove),
        tiles(keys, "hero_below", "a hero is below it, at most so many tiles to either side").map(HeroBelow),
        tiles(keys, "hero_ahead", "a hero is level with it and in front, within so many tiles").map(HeroAhead),
        fact(keys, "hero_looking", Fact::HeroLooking, "a hero faces it"),
        fact(keys, "landed", Fact::Landed, "it is on the ground"),
        fact(keys, "wall", Fact::Wall, "it has just met a wall"),
        fact(keys, "ceiling", Fact::Ceiling, "it has just met a ceiling"),
        fact(keys, "ledge", Fact::Ledge, "it stands at the end of its floor, or before spikes"),
        fact(keys, "in_water", Fact::InWater, "its middle is in water"),
        fact(keys, "arrived", Fact::Arrived, "its `path`, `home`, `dart`, `go` or `leap` has come to its end"),
        fact(keys, "ridden", Fact::Ridden, "a hero stands on it"),
        fact(keys, "carried", Fact::Carried, "a hero holds it"),
        fact(keys, "recovered", Fact::Recovered, "it has got over its last hit, or its last `recover`"),
        keys.maybe_choice("hit_by", "this has just reached it, whatever came of that; `any` is all but a touch")
            .map(|hit: Hit| HitBy(hit.into())),
        keys.maybe_number("health_at_most", 0.0..=99.0, "it has so many hits left, or fewer").map(HealthAtMost),
        keys.maybe_whole("count", 0..=1000, "its count has reached this").map(CountAtLeast),
        keys.maybe_whole("minions_below", 1..=64, "fewer than so many spawned enemies are about").map(MinionsBelow),
        keys.channel("channel_on", "this channel is on").map(|channel| Channel(channel, true)),
        keys.channel("channel_off", "this channel is off").map(|channel| Channel(channel, false)),
    ];
    given.into_iter().flatten().collect()
}

impl ThingTick<'_> {
    pub fn holds(&self, condition: Condition) -> bool {
        let (age, hitbox) = (self.actor.age, self.actor.body.hitbox);
        // Sight up and down ends where a window's does.
        let in_column = |way: Vec2, reach: f64| way.x.abs() <= reach && way.y.abs() <= LARGEST_VIEW.y / 2.0;
        match condition {
            Condition::After(ticks) => age >= ticks,
            Condition::OnceAfter(ticks) => age == ticks.max(1),
            Condition::Every(ticks) => age.saturating_sub(1).is_multiple_of(ticks.max(1)),
            Condition::HeroWithin(reach) => self.any_hero(|_, way| way.length() <= reach),
            Condition::HeroBeyond(reach) => !self.any_hero(|_, way| way.length() <= reach),
            Condition::HeroAbove(reach) => self.any_hero(|_, way| way.y < -hitbox.h / 2.0 && in_column(way, reach)),
            Condition::HeroBelow(reach) => self.any_hero(|_, way| way.y > hitbox.h / 2.0 && in_column(way, reach)),
            Condition::HeroAhead(reach) => self.any_hero(|hero, way| {
                let is_level = hero.hitbox().overlaps_y(hitbox.grown(0.0, LEVEL_WITH));
                is_level && (0.0..=reach).contains(&(way.x * self.actor.facing.sign()))
            }),
            Condition::Is(fact, holds) => self.is(fact) == holds,
            Condition::HitBy(hits) => self.hits.intersects(hits),
            Condition::HealthAtMost(hits) => self.machine.health(self.actor) <= hits,
            Condition::CountAtLeast(count) => self.actor.count >= count,
            Condition::MinionsBelow(most) => self.world.minions < most as usize,
            Condition::Channel(channel, on) => channel.is_some_and(|channel| self.world.terrain.is_on(channel)) == on,
        }
    }

    fn is(&self, fact: Fact) -> bool {
        let body = &self.actor.body;
        match fact {
            Fact::HeroLooking => self.any_hero(|hero, way| hero.facing() == Facing::of(-way.x)),
            Fact::Landed => body.grounded(),
            Fact::Wall => body.hit_wall(),
            Fact::Ceiling => body.touched.contains(Sides::TOP),
            Fact::Ledge => body.grounded() && enemy::at_ledge(self.actor, self.world),
            Fact::InWater => self.world.terrain.is_water(self.actor.center()),
            Fact::Arrived => self.has_arrived,
            Fact::Ridden => self.rider.is_some(),
            Fact::Carried => self.actor.activity == Activity::Carried,
            Fact::Recovered => self.actor.grace == 0,
        }
    }

    /// `test` is given each living hero, and the way to them.
    fn any_hero(&self, test: impl Fn(&Hero, Vec2) -> bool) -> bool {
        let center = self.actor.center();
        self.world.heroes.iter().any(|hero| hero.is_alive() && test(hero, hero.hitbox().center() - center))
    }
}
