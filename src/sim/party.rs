//! What heroes do with one another: drop in and out, come back beside a friend, and bounce off heads.

use super::mover::{Body, Heading, Mover};
use super::{EPSILON, Event, Hero, HeroId, Input, Rect, Scene, World};

/// How much higher than the best jump a friend's head throws a hero, in tiles.
const BOOST: f64 = 1.0;

/// How far from a friend a hero comes back, in tiles.
const ELBOW_ROOM: f64 = 1.0;

/// For how many ticks a carried hero's buttons do nothing, so that one who was hammering them is not dropped in a pit.
const SHORTEST_CARRY: u32 = 30;

impl World {
    /// Arrivals come first, so that the last to leave hands their place to whoever is waiting.
    pub(super) fn come_and_go(&mut self) {
        if !self.heroes.are_several() {
            return;
        }
        for id in self.heroes.ids() {
            let hero = &mut self.heroes[id];
            hero.timers.comeback = hero.timers.comeback.saturating_sub(1);
            if !hero.is_alive() && !is_leaving(hero) {
                self.bring_back(id);
            } else if hero.carried_for >= Some(SHORTEST_CARRY) && !hero.pressed.is_empty() {
                hero.carried_for = None;
            }
        }
        for id in self.heroes.ids() {
            let hero = &mut self.heroes[id];
            if is_leaving(hero) && !hero.is_away() {
                // A hero who is away from the first tick was never shown, so leaves without a puff.
                if hero.is_alive() && self.tick > 1 {
                    self.events.push(Event::Puff { at: hero.hitbox().center() });
                }
                hero.step_out();
            }
        }
    }

    /// Beside a friend who has a footing, or else carried by one who has none. With no friend, it is at once.
    fn bring_back(&mut self, id: HeroId) {
        let hero = self.heroes[id];
        let (body, is_carried) = match self.friend_of(id) {
            None => (self.heroes.living().next().map_or(hero.body, |(_, leaving)| leaving.body), false),
            Some(_) if hero.timers.comeback > 0 => return,
            Some(friend) if self.is_settled(&friend) => (Body::at(self.place_beside(&friend)), false),
            Some(_) if self.rules().player.waits_for_footing => return,
            Some(friend) => (friend.body, true),
        };
        let hero = &mut self.heroes[id];
        hero.come_back(body, &self.terrain);
        hero.make_safe_on_return(&self.terrain.course.rules.player);
        hero.carried_for = is_carried.then_some(0);
        self.events.push(Event::Puff { at: hero.hitbox().center() });
    }

    /// Whom a hero comes back to: the first who has a footing, or else the first who is playing.
    fn friend_of(&self, id: HeroId) -> Option<Hero> {
        let friends = self.heroes.living().filter(|&(other, friend)| other != id && !is_leaving(friend));
        friends.map(|(_, friend)| *friend).min_by_key(|friend| (friend.is_carried(), !self.is_settled(friend)))
    }

    /// A carried hero goes with their friend until that has a footing, or until they press a button.
    pub(super) fn carry_arrivals(&mut self) {
        for id in self.heroes.ids() {
            let Some(carried_for) = self.heroes[id].carried_for else { continue };
            let friend = self.friend_of(id).filter(|friend| !friend.is_carried());
            self.heroes[id].carried_for = friend.filter(|it| !self.is_settled(it)).map(|_| carried_for + 1);
            if let Some(friend) = friend {
                self.heroes[id].keep_up_with(&friend, &self.terrain);
            }
        }
    }

    fn is_settled(&self, hero: &Hero) -> bool {
        hero.grounded() || self.terrain.is_water(hero.hitbox().center())
    }

    /// Just behind them if there is safe floor there, and else where they are.
    fn place_beside(&self, friend: &Hero) -> Rect {
        let behind = self.terrain.sweep_x(friend.hitbox(), -friend.facing().sign() * ELBOW_ROOM).resolved;
        let has_floor = self.terrain.sweep(behind, Heading::Down, 0.01, Mover::Hero).blocked;
        let is_harmless = behind.tiles().iter().all(|pos| !self.tile(pos).is_hazard());
        if has_floor && is_harmless { behind } else { friend.hitbox() }
    }

    /// Heroes pass through one another, but for one who comes down on a head without holding down.
    ///
    /// The height does not depend on the jump button, so it is the same on every keyboard.
    pub(super) fn bounce_off_heads(&mut self, before: impl Fn(HeroId) -> Rect) {
        if !self.heroes.are_several() {
            return;
        }
        for id in self.heroes.ids() {
            let hero = &self.heroes[id];
            let lands_on = |(other, friend): (HeroId, &Hero)| {
                other != id
                    && before(id).bottom() <= before(other).y + EPSILON
                    && hero.hitbox().bottom() > friend.hitbox().y
                    && hero.hitbox().overlaps_x(friend.hitbox())
            };
            let may_bounce = self.is_in_play(id) && !hero.grounded() && !hero.held.contains(Input::DOWN);
            if may_bounce && self.heroes.living().any(lands_on) {
                let physics = &self.rules_of(id).physics;
                let speed = physics.launch_speed(physics.jump_height + physics.run_jump_bonus + BOOST);
                self.events.push(Event::Stomped { at: hero.hitbox().feet() });
                self.heroes[id].launch(speed);
                self.heroes[id].refresh_moves();
            }
        }
    }
}

fn is_leaving(hero: &Hero) -> bool {
    hero.held.contains(Input::AWAY)
}
