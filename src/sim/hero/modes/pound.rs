//! A stop in the air, and then straight down. What it does there is in [`pounding`](crate::sim::pounding).

use super::{Mode, on_foot};
use crate::sim::hero::movement::HeroTick;
use crate::sim::hero::{Hero, HeroState};
use crate::sim::mover::Mover;
use crate::sim::{Event, Input, Motion, Move, MoveParticles, MoveTraits, Reach, TICK, Vec2, ticks};

pub(super) const TRAITS: MoveTraits = MoveTraits {
    button: Input::DOWN,
    help: Some("in the air pounds"),
    jar_text: "The pound! {if release}Tap {down} or {drop}{else}Press {drop}{end} in the air.",
    pose: "pound",
    particles: Some(MoveParticles::Shockwave),
    long_sound: false,
    bot_weight: |_| 8,
    reach: |_| Reach::Bricks,
};

/// How long the hero stays down after it, and can spring up higher, in ticks.
const RECOVERY: u32 = 12;

/// Each with the ticks that are left of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PoundPhase {
    WindingUp(u32),
    Plunging,
    Landed(u32),
}

pub(super) fn begin(hero: &mut Hero, tick: &HeroTick) -> Option<Mode> {
    if !tick.moves.pound || !hero.pressed.contains(Input::DOWN) || hero.grounded() || !hero.is_free_moving() {
        return None;
    }
    hero.jumping = false;
    Some(Mode::Pound(PoundPhase::WindingUp(ticks(tick.rules.physics.pound_windup))))
}

pub(super) fn update(hero: &mut Hero, tick: &mut HeroTick, phase: PoundPhase) -> Motion {
    let physics = &tick.rules.physics;
    let is_down = || tick.terrain.sweep_y(hero.hitbox(), 0.01, Mover::Hero).blocked;
    let next = match phase {
        PoundPhase::WindingUp(left @ 1..) => PoundPhase::WindingUp(left - 1),
        // Where the floor has broken, the pound goes on.
        PoundPhase::Landed(_) if !is_down() => PoundPhase::Plunging,
        PoundPhase::Landed(_) if hero.timers.jump_buffer > 0 => {
            hero.jump_from_floor(tick, physics.pound_jump_bonus);
            return on_foot::update(hero, tick);
        }
        PoundPhase::Landed(0) => return on_foot::update(hero, tick),
        PoundPhase::Landed(left) => PoundPhase::Landed(left - 1),
        PoundPhase::WindingUp(0) | PoundPhase::Plunging => PoundPhase::Plunging,
    };
    hero.state = HeroState::Move(Move::Pound);
    hero.wind = Vec2::ZERO;
    hero.body.velocity =
        Vec2::new(0.0, if matches!(next, PoundPhase::WindingUp(_)) { 0.0 } else { physics.pound_speed });
    hero.mode = Mode::Pound(next);
    let motion = hero.travel(tick, hero.body.velocity * TICK, Mover::Hero);
    if next == PoundPhase::Plunging && hero.grounded() {
        hero.mode = Mode::Pound(PoundPhase::Landed(RECOVERY));
        tick.events.push(Event::UsedMove { which: Move::Pound, at: hero.hitbox().feet() });
    }
    motion
}

impl Hero {
    /// On the way down, or in the tick of landing.
    pub fn is_pounding(&self) -> bool {
        self.mode == Mode::Pound(PoundPhase::Plunging) || self.has_just_pounded()
    }

    pub(in crate::sim) fn has_just_pounded(&self) -> bool {
        matches!(self.mode, Mode::Pound(PoundPhase::Landed(RECOVERY)))
    }
}
