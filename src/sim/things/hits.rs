//! How a thing answers a hero's touch, and each attack.

use super::ThingRole;
use super::keys::Keys;
use super::tick::ThingTick;
use crate::sim::kinds::{boss, enemy};
use crate::sim::prelude::*;

choice! {
    pub(super) enum Hit {
        Any = "any",
        Touch = "touch",
        Stomp = "stomp",
        Dash = "dash",
        Pound = "pound",
        Fire = "fire",
        Ice = "ice",
        Shell = "shell",
        Thrown = "thrown",
        Bump = "bump",
        /// Its own attack has struck something.
        Victim = "victim",
    }
}

/// A set of [`Hit`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hits(u16);

impl From<Hit> for Hits {
    fn from(hit: Hit) -> Self {
        Self(1 << hit as u16)
    }
}

impl Hits {
    pub fn add(&mut self, hit: Hit) {
        self.0 |= Self::from(hit).0;
        if !matches!(hit, Hit::Touch | Hit::Victim) {
            self.0 |= Self::from(Hit::Any).0;
        }
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_touched(self) -> bool {
        self.intersects(Hit::Touch.into())
    }
}

choice! {
    pub(super) enum Guard {
        Harm = "harm",
        /// Harmless, and open to attack.
        Weak = "weak",
        /// Harmless, and out of reach.
        None = "none",
    }
}

choice! {
    enum Answer {
        Pass = "pass",
        Block = "block",
        Hurt = "hurt",
        Defeat = "defeat",
        Freeze = "freeze",
    }
}

choice! {
    /// What hurts a boss while it is weak. Also the pose of the hint that is shown over it.
    pub(super) enum Weakness {
        Stomp = "stomp",
        Dash = "dash",
        Pound = "pound",
    }
}

#[derive(Clone, Copy)]
pub(super) struct Answers {
    pub touch: Guard,
    stomp: Answer,
    dash: Answer,
    pound: Answer,
    fire: Answer,
    ice: Answer,
    shell: Answer,
    thrown: Answer,
    bump: Answer,
}

/// How long a boss is harmless after a hit, in seconds: long enough for a hero to get off it.
const BOSS_RECOVERY: f64 = 1.0;

/// How long a squashed enemy lies there, in seconds.
const SQUASHED: f64 = 0.4;

impl Answers {
    pub fn read(keys: &mut Keys, role: ThingRole) -> Self {
        use Answer::*;
        let is_hostile = matches!(role, ThingRole::Enemy | ThingRole::Boss | ThingRole::Hazard | ThingRole::Missile);
        let touch = keys.maybe_choice("touch", "what it is to a hero who touches it");
        let touch = touch.unwrap_or(if is_hostile { Guard::Harm } else { Guard::None });
        let [stomp, fire, ice, shell, thrown, bump] = match (role, touch) {
            (ThingRole::Enemy, Guard::Harm | Guard::Weak) => [Hurt, Hurt, Freeze, Defeat, Hurt, Defeat],
            (ThingRole::Boss, Guard::Harm) => [Pass, Block, Block, Block, Block, Pass],
            (ThingRole::Boss, Guard::Weak) => [Block, Hurt, Hurt, Hurt, Hurt, Pass],
            _ => [Pass; 6],
        };
        let stomp = keys.maybe_choice("stomp", "its answer to a hero from above").unwrap_or(stomp);
        let dash = keys.maybe_choice("dash", "its answer to a dash").unwrap_or(Pass);
        let pound = keys.maybe_choice("pound", "its answer to a pound, if that is not as to a stomp").unwrap_or(stomp);
        let all = keys.maybe_choice("attacks", "its answer to each of the next five that it does not give");
        let mut answer = |name, usual, summary| keys.maybe_choice(name, summary).or(all).unwrap_or(usual);
        Self {
            touch,
            stomp,
            dash,
            pound,
            fire: answer("fire", fire, "its answer to a fireball"),
            ice: answer("ice", ice, "its answer to an iceball"),
            shell: answer("shell", shell, "its answer to a sliding shell or a crusher"),
            thrown: answer("thrown", thrown, "its answer to a rock, a torch or a thrown thing"),
            bump: answer("bump", bump, "its answer to a block that is hit under it, or a pound beside it"),
        }
    }

    /// Whether some move of a hero's own hurts it.
    pub fn is_open(&self) -> bool {
        let hurts = |answer: &Answer| !matches!(answer, Answer::Pass | Answer::Block);
        self.touch == Guard::Weak || [self.stomp, self.dash, self.pound].iter().any(hurts)
    }
}

impl ThingTick<'_> {
    pub fn touch(&mut self, Meeting { hero, contact }: Meeting) -> Touch {
        if self.is_out_of_reach() {
            return Touch::Nothing;
        }
        let answers = &self.state.answers;
        let (is_dashing, is_pounding) = (self.world.heroes[hero].is_dashing(), self.world.heroes[hero].is_pounding());
        let from_above = contact == Contact::FromAbove;
        self.actor.owner = hero;
        self.actor.cursor.hits.add(Hit::Touch);

        let is_enemy = self.machine.role == ThingRole::Enemy && answers.touch != Guard::None;
        if is_enemy && self.machine.stats.one_sided_touch(self.actor, self.world, hero).is_some()
            || self.actor.grace > 0
        {
            self.act_if_defeated();
            return Touch::Nothing;
        }
        for (has_come, hit) in [(from_above, Hit::Stomp), (is_dashing, Hit::Dash), (is_pounding, Hit::Pound)] {
            if has_come {
                self.actor.cursor.hits.add(hit);
            }
        }
        let finds_weakness = self.machine.open_weakness(self.actor).is_some_and(|weakness| match weakness {
            Weakness::Stomp => from_above,
            Weakness::Dash => is_dashing,
            Weakness::Pound => is_pounding,
        });
        let is_dashed = is_dashing && answers.dash != Answer::Pass;
        let answer = match () {
            _ if finds_weakness => Answer::Hurt,
            _ if is_dashed => answers.dash,
            _ if from_above && is_pounding => answers.pound,
            _ if from_above => answers.stomp,
            _ => Answer::Pass,
        };
        match answer {
            Answer::Pass if answers.touch == Guard::Harm => return Touch::Harm,
            Answer::Pass => return Touch::Nothing,
            Answer::Block => self.world.events.push(Event::Kicked { at: self.actor.center() }),
            _ if self.machine.is_boss() => self.wound_boss(answer, boss::PARTS),
            _ => self.take_blow(answer, hero, !is_dashed),
        }
        // A dash goes on through what it fells.
        if is_dashed && answer != Answer::Block && !self.machine.is_boss() { Touch::Nothing } else { Touch::Bounce }
    }

    fn take_blow(&mut self, answer: Answer, hero: HeroId, is_from_above: bool) {
        let stats = &self.machine.stats;
        if answer == Answer::Freeze {
            stats.take_damage(self.actor, self.world, Attack::Ice);
            return;
        }
        if answer == Answer::Defeat {
            (self.actor.winged, self.actor.health) = (false, 1);
        }
        match stats.stomp(self.actor, self.world, hero) {
            true if self.machine.squashes && is_from_above => self.actor.status = Status::squashed(ticks(SQUASHED)),
            true => enemy::knock_out(self.actor, self.world),
            false => {}
        }
        self.act_if_defeated();
    }

    /// Gives `false` if the attack passes through.
    pub fn take_damage(&mut self, attack: Attack) -> bool {
        let answers = &self.state.answers;
        let (hit, answer) = match attack {
            _ if self.is_out_of_reach() => return false,
            Attack::Fire => (Hit::Fire, answers.fire),
            Attack::Ice => (Hit::Ice, answers.ice),
            Attack::Shell(_) => (Hit::Shell, answers.shell),
            Attack::Thrown(_) => (Hit::Thrown, answers.thrown),
            Attack::Bump => (Hit::Bump, answers.bump),
        };
        self.actor.cursor.hits.add(hit);
        // Each answer is what some attack does to a plain enemy.
        let attack = match (answer, attack) {
            (Answer::Pass, _) => return false,
            (Answer::Block, _) => return true,
            _ if self.machine.is_boss() => {
                if self.actor.grace == 0 {
                    self.wound_boss(answer, boss::harm(attack).unwrap_or(boss::PARTS));
                }
                return true;
            }
            (Answer::Hurt, Attack::Fire | Attack::Thrown(_)) | (Answer::Defeat, Attack::Shell(_)) => attack,
            // A shell would otherwise hurt it on each tick of passing through.
            (Answer::Hurt, _) if self.actor.grace > 0 => return true,
            (Answer::Hurt, _) => Attack::Thrown(1),
            (Answer::Defeat, _) => Attack::Bump,
            (Answer::Freeze, _) => Attack::Ice,
        };
        self.machine.stats.take_damage(self.actor, self.world, attack);
        self.act_if_defeated();
        true
    }

    /// A whole hit ends a boss's phase. The part of one that a ball takes does not.
    fn wound_boss(&mut self, answer: Answer, parts: u32) {
        self.actor.health = if answer == Answer::Defeat { 0 } else { self.actor.health.saturating_sub(parts) };
        self.world.events.push(Event::BossHit { at: self.actor.center() });
        if self.actor.health == 0 {
            self.begin_dying();
        } else if parts >= boss::PARTS {
            self.actor.grace = ticks(BOSS_RECOVERY);
            self.begin_phase();
        }
    }

    /// Carried, thrown and yet to land, or dying.
    fn is_out_of_reach(&self) -> bool {
        matches!(self.actor.activity, Activity::Carried | Activity::Moving) || self.machine.is_dying(self.actor)
    }
}
