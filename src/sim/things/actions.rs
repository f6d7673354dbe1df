//! What a rule can do.

use std::sync::Arc;

use toml::Table;

use super::keys::{Keys, Scope, Target};
use super::spawning::Spawn;
use super::tables_in;
use super::tick::ThingTick;
use crate::sim::kinds::power_up;
use crate::sim::prelude::*;

pub(super) enum Action {
    Face(Face),
    Jump(f64),
    Sound(Sound),
    Spawn(Spawn),
    Turn(Channel, bool),
    Hold(Channel),
    SetCount(u32),
    AddCount(u32),
    Give(Gift),
    Score(u32),
    Say(Arc<str>),
    Recover(u32),
    Return,
    Die,
}

choice! {
    pub(super) enum Face {
        Hero = "hero",
        Away = "away",
        /// The way that its rider faces, or else the nearest hero.
        AsHero = "as-hero",
        Back = "back",
        Left = "left",
        Right = "right",
        /// The end of its arena that is farther from the hero.
        FarEnd = "far-end",
    }
}

choice! {
    pub(super) enum Sound {
        Puff = "puff",
        Slam = "slam",
        Rumble = "rumble",
        Throw = "throw",
        Shot = "shot",
        Kick = "kick",
        Splash = "splash",
        Tick = "tick",
    }
}

choice! {
    pub(super) enum Gift {
        Coin = "coin",
        Mushroom = "mushroom",
        FireFlower = "fire-flower",
        IceFlower = "ice-flower",
        Star = "star",
        Life = "life",
        /// The dash and the double jump, as if they had landed.
        Moves = "moves",
    }
}

/// How long a line stays up, in seconds: a moment to notice it, and then by its letters.
const SAYING: (f64, f64) = (1.5, 0.05);

/// In the order in which they are done, and the state to go to afterwards.
pub(super) fn read(keys: &mut Keys) -> (Vec<Action>, Option<Target>) {
    use Action::*;
    let given = [
        keys.maybe_choice("face", "turns this way").map(Face),
        keys.maybe_number("jump", 0.0..=30.0, "jumps so many tiles high").map(Jump),
        keys.maybe_choice("sound", "makes this sound, with its dust or smoke").map(Sound),
        super::spawning::read(keys).map(Spawn),
        keys.channel("turn_on", "turns this channel on").flatten().map(|channel| Turn(channel, true)),
        keys.channel("turn_off", "turns this channel off").flatten().map(|channel| Turn(channel, false)),
        keys.channel("hold", "keeps this channel on for as long as the rule holds").flatten().map(Hold),
        keys.maybe_whole("set_count", 0..=1000, "sets its count, which begins at 0").map(SetCount),
        keys.maybe_whole("add_count", 0..=1000, "adds to its count").map(AddCount),
        keys.maybe_choice("give", "gives this to the hero who touched it, or else to the nearest").map(Give),
        keys.maybe_whole("score", 0..=1_000_000, "adds to the score").map(Score),
        keys.text("say", 120, "shows a line for a few seconds, as a sign does").map(|line| Say(line.into())),
        keys.maybe_ticks("recover", "for so many seconds a hero neither hurts it nor is hurt by it").map(Recover),
        keys.flag("return", false, "is at once back where it began").then_some(Return),
        keys.flag("die", false, "is gone, in a puff; a boss is defeated").then_some(Die),
    ];
    (given.into_iter().flatten().collect(), keys.target("go", "changes to this state, or to the `next` or the `first`"))
}

/// The actions of each table in a list that has no conditions.
pub(super) fn read_list(table: &Table, key: &str, scope: &Scope) -> Vec<Action> {
    tables_in(table, key).flat_map(|actions| read(&mut Keys::of(actions, scope)).0).collect()
}

impl ThingTick<'_> {
    pub fn act(&mut self, action: &Action) {
        match *action {
            Action::Face(face) => self.face(face),
            Action::Jump(height) => self.jump(height),
            Action::Sound(sound) => self.world.events.push(sound.event(self.actor.body.hitbox)),
            Action::Spawn(spawn) => self.spawn(spawn),
            Action::Turn(channel, on) => self.world.set_channel(channel, on, None),
            Action::Hold(channel) => self.world.hold_channel(channel, 0),
            Action::SetCount(count) => self.actor.count = count,
            Action::AddCount(more) => self.actor.count = self.actor.count.saturating_add(more),
            Action::Give(gift) => self.give(gift),
            Action::Score(points) => self.world.earn(points, self.actor.center()),
            Action::Say(ref line) => {
                let lasts = ticks(SAYING.0 + SAYING.1 * line.chars().count() as f64);
                self.world.saying = Some((line.clone(), self.world.tick.saturating_add(lasts)));
            }
            Action::Recover(ticks) => self.actor.grace = ticks,
            Action::Return => self.return_home(),
            Action::Die => self.die(),
        }
    }

    pub fn face(&mut self, face: Face) {
        self.actor.facing = match face {
            Face::Hero => self.world.towards_hero(self.actor),
            Face::Away => self.world.towards_hero(self.actor).reversed(),
            Face::AsHero => self.world.heroes[self.rider.unwrap_or_else(|| self.nearest_hero())].facing(),
            Face::Back => self.actor.facing.reversed(),
            Face::Left => Facing::Left,
            Face::Right => Facing::Right,
            Face::FarEnd => self.far_side(),
        };
    }

    fn give(&mut self, gift: Gift) {
        let (at, hero) =
            (self.actor.center(), if self.hits.is_touched() { self.actor.owner } else { self.nearest_hero() });
        let kind = match gift {
            Gift::Coin => return self.world.earn_coin(at, false),
            Gift::Moves => return self.world.heroes[hero].refresh_moves(),
            _ if !self.world.is_in_play(hero) => return,
            Gift::Mushroom => &power_up::MUSHROOM,
            Gift::FireFlower => &power_up::FIRE_FLOWER,
            Gift::IceFlower => &power_up::ICE_FLOWER,
            Gift::Star => &power_up::STAR,
            Gift::Life => &power_up::LIFE,
        };
        let (course, mut item) = (self.world.terrain.course.clone(), self.world.make(kind, at, Facing::Right));
        course.spec(item.spec).behavior.touch(&mut item, self.world, Meeting { hero, contact: Contact::Otherwise });
    }
}

impl Sound {
    fn event(self, hitbox: Rect) -> Event {
        let at = hitbox.center();
        match self {
            Self::Puff => Event::Puff { at },
            Self::Slam => Event::Slammed { at: hitbox.feet() },
            Self::Rumble => Event::Rumbled,
            Self::Throw => Event::Threw { at },
            Self::Shot => Event::CannonFired { at },
            Self::Kick => Event::Kicked { at },
            Self::Splash => Event::Splashed { at },
            Self::Tick => Event::Ticked,
        }
    }
}

impl World {
    /// The line that a thing has lately said.
    pub(in crate::sim) fn line_said(&self) -> Option<&str> {
        self.saying.as_ref().filter(|(_, until)| self.tick < *until).map(|(line, _)| &**line)
    }
}
