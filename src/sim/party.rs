//! What heroes do with one another: drop in and out, come back beside a friend, and bounce off heads.

use super::mover::{Body, Heading, Mover};
use super::{EPSILON, Event, Hero, HeroId, Input, Rect, Scene, World};

/// How much higher than the best jump a friend's head throws a hero, in tiles.
const BOOST: f64 = 1.0;

/// How far from a friend a hero comes back, in tiles.
const ELBOW_ROOM: f64 = 1.0;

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

    /// Waits for a friend to be somewhere safe, unless there will be no friend to wait for.
    fn bring_back(&mut self, id: HeroId) {
        let hero = self.heroes[id];
        let friends = || self.heroes.living().map(|(_, friend)| friend);
        let body = if friends().all(is_leaving) {
            friends().next().unwrap_or(&hero).body
        } else if hero.timers.comeback == 0
            && let Some(friend) = friends().find(|friend| !is_leaving(friend) && self.is_settled(friend))
        {
            Body::at(self.place_beside(friend))
        } else {
            return;
        };
        let hero = &mut self.heroes[id];
        hero.come_back(body, &self.terrain);
        hero.make_safe_on_return(&self.terrain.course.rules.player);
        self.events.push(Event::Puff { at: hero.hitbox().center() });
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
                let physics = &self.rules().physics;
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
