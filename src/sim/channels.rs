//! Channels connect triggers, such as switches, to what they control, such as gates. Each is on or off.

use super::actor::{Activity, Actor, Status};
use super::behavior::ActorClass;
use super::course::Course;
use super::kind::Spec;
use super::kinds::enemy;
use super::reader::SettingsReader;
use super::terrain::Terrain;
use super::{
    BitSet, Category, Effect, Event, Figure, KindSettings, Layer, LevelProgress, Rect, TICKS_PER_SECOND, Thing, Tile,
    Vec2, Wire, World,
};

/// A number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Channel(std::num::NonZeroU8);

impl Channel {
    const FIRST: Self = Self(std::num::NonZeroU8::MIN);
    pub const LAST: u32 = BitSet::MOST as u32 - 1;

    pub fn number(self) -> usize {
        self.0.get().into()
    }

    /// Which of four colours its parts are drawn in.
    pub(super) fn color(self) -> usize {
        (self.number() - 1) % 4
    }

    pub fn numbered(number: u32) -> Option<Self> {
        std::num::NonZeroU8::new(number as u8).filter(|_| number <= Self::LAST).map(Self)
    }
}

impl SettingsReader<'_> {
    pub fn channel(&mut self, summary: &'static str) -> Channel {
        Channel::numbered(self.whole("channel", 1, 1..=Channel::LAST, summary)).unwrap_or(Channel::FIRST)
    }

    /// 0, the default, stands for none.
    pub fn channel_if_any(&mut self, summary: &'static str) -> Option<Channel> {
        Channel::numbered(self.whole("channel", 0, 0..=Channel::LAST, summary))
    }

    /// For a thing that may be switched off.
    pub fn channel_to_work(&mut self) -> Option<Channel> {
        self.channel_if_any("the one that must be on for it to work, or 0 for none")
    }
}

impl Actor {
    /// Whether it works just now. It is `Resting` while its channel is off, and otherwise `Idle`.
    pub fn follow(&mut self, channel: Option<Channel>, world: &World) -> bool {
        let works = channel.is_none_or(|channel| world.terrain.is_on(channel));
        self.activity = if works { Activity::Idle } else { Activity::Resting };
        works
    }

    /// How one that [follows](Self::follow) a channel shows that it is off.
    pub fn effect_if_off(&self) -> Option<Effect> {
        (self.activity == Activity::Resting).then_some(Effect::Off)
    }

    /// The same, for one that is drawn as a tile.
    pub fn shutter_if_off(&self) -> Option<Figure> {
        self.effect_if_off().map(|_| Figure::new("shutter", "idle", self.home).in_layer(Layer::Props))
    }
}

/// What a thing has to do with the rest of its level, for a search to plan by and an editor to show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Links {
    /// The cell that it takes a hero to.
    pub leads_to: Option<Vec2>,
    pub sets: Option<Channel>,
    pub obeys: Option<Channel>,
    /// By number, any other channels that it turns on or off.
    pub switches: BitSet,
    /// By number, any others that it asks about.
    pub watches: BitSet,
}

impl Links {
    pub fn outputs(self) -> BitSet {
        self.sets.map_or(self.switches, |channel| self.switches.with(channel.number()))
    }

    pub fn inputs(self) -> BitSet {
        self.obeys.map_or(self.watches, |channel| self.watches.with(channel.number()))
    }
}

impl Tile {
    pub fn links(self) -> Links {
        match self {
            Self::Switch(channel, _) => Links { sets: Some(channel), ..Links::default() },
            Self::WiredConveyor(channel, _) => Links { obeys: Some(channel), ..Links::default() },
            _ => Links { obeys: self.wiring().map(|wire| wire.channel), ..Links::default() },
        }
    }
}

impl Spec {
    pub fn links(&self) -> Links {
        let links = self.behavior.links();
        Links { sets: self.fall_channel, switches: links.outputs(), ..links }
    }
}

impl Thing {
    /// `kinds` is what its level sets for all of a kind.
    pub fn links(&self, kinds: &KindSettings) -> Links {
        match self.tile() {
            Some(tile) if !self.kind.is_actor() => tile.links(),
            _ => Spec::new(self, kinds).links(),
        }
    }

    pub fn is_boss(&self) -> bool {
        Spec::new(self, &KindSettings::new()).class == ActorClass::Boss
    }
}

/// A channel that will turn off by itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Countdown {
    channel: Channel,
    pub ticks_left: u32,
}

/// A countdown is heard twice a second, and in its last second and a half twice as often.
const BEAT: u32 = TICKS_PER_SECOND / 2;
const LAST_MOMENTS: u32 = 3 * BEAT;

/// Short of the very last, since a plate that is stood on always has a tick or two left.
fn is_last_moments(ticks_left: u32) -> bool {
    (BEAT / 2..LAST_MOMENTS).contains(&ticks_left)
}

impl Terrain {
    pub fn is_on(&self, channel: Channel) -> bool {
        self.progress.channels.contains(channel.number())
    }

    /// Gives whether that changed it.
    pub fn switch(&mut self, channel: Channel, on: bool) -> bool {
        let changes = self.is_on(channel) != on;
        if changes {
            self.progress.channels.set(channel.number(), on);
            self.ajar.set(channel.number(), true);
        }
        changes
    }

    /// Whether a block that begins `solid` or not, and changes over while its channel is on, is solid just now.
    pub fn is_shut(&self, Wire { channel, solid }: Wire) -> bool {
        solid != self.is_on(channel) && !self.ajar.contains(channel.number())
    }

    /// Whether `area` overlaps a block that is about to shut on `channel`.
    fn is_in_the_way(&self, area: Rect, channel: usize) -> bool {
        let mut blocks = area.tiles().iter().filter_map(|pos| self.course.level.tile(pos).wiring());
        blocks.any(|wire| wire.channel.number() == channel && wire.solid != self.is_on(wire.channel))
    }
}

impl World {
    /// Turns a channel on or off: for good, or for so many `ticks`.
    ///
    /// What it opens is open at once. What it shuts waits for [`Self::run_channels`] to find the way clear.
    pub(super) fn set_channel(&mut self, channel: Channel, on: bool, ticks: Option<u32>) {
        if self.terrain.switch(channel, on) {
            self.events.push(Event::Switched { on });
        }
        self.countdowns.retain(|countdown| countdown.channel != channel);
        self.countdowns.extend(ticks.map(|ticks_left| Countdown { channel, ticks_left }));
    }

    /// Keeps a channel on through the next tick, and for `linger` ticks more.
    pub(super) fn hold_channel(&mut self, channel: Channel, linger: u32) {
        let left = self.ticks_left(channel);
        if left.is_some() || !self.terrain.is_on(channel) {
            self.set_channel(channel, true, left.max(Some(linger + 2)));
        }
    }

    /// How long until a channel turns off by itself, if it will.
    pub fn ticks_left(&self, channel: Channel) -> Option<u32> {
        self.countdowns.iter().find(|countdown| countdown.channel == channel).map(|countdown| countdown.ticks_left)
    }

    /// Whether a channel's blocks should blink, to warn that they are about to change back.
    pub(super) fn is_running_out(&self, channel: Channel) -> bool {
        let is_changing = self.wiring.as_ref().is_some_and(|wiring| wiring.changing.contains(channel.number()));
        let beat = self.ticks_left(channel).filter(|&left| is_last_moments(left)).or(is_changing.then_some(self.tick));
        beat.is_some_and(|ticks| ticks % (BEAT / 2) < 4)
    }

    pub(super) fn channels_running_out(&self) -> BitSet {
        let ending = self.countdowns.iter().filter(|countdown| is_last_moments(countdown.ticks_left));
        ending.map(|countdown| countdown.channel.number()).collect()
    }

    /// Whether a channel is in the last moments before it turns off by itself.
    pub fn is_about_to_change(&self, channel: Channel) -> bool {
        self.ticks_left(channel).is_some_and(|left| left < LAST_MOMENTS)
    }

    /// A copy to draw in which no block blinks, if any would.
    pub fn without_blinking(&self) -> Option<Self> {
        let blinks = self.countdowns.iter().any(|countdown| countdown.ticks_left < LAST_MOMENTS);
        blinks.then(|| Self { countdowns: Default::default(), ..self.clone() })
    }

    /// The progress that a checkpoint keeps: all but the channels that are only on for a time.
    pub(super) fn lasting_progress(&self) -> LevelProgress {
        let mut progress = self.progress();
        for countdown in &self.countdowns {
            progress.channels.set(countdown.channel.number(), false);
        }
        progress
    }

    pub(super) fn run_channels(&mut self, course: &Course) {
        if self.countdowns.is_empty() && self.terrain.ajar.is_empty() && self.wiring.is_none() {
            return;
        }
        self.count_down();
        self.run_logic(&course.circuit);
        for channel in self.terrain.ajar.iter() {
            self.shut_if_clear(course, channel);
        }
        self.note_defeats();
    }

    fn count_down(&mut self) {
        for countdown in &mut self.countdowns {
            countdown.ticks_left -= 1;
        }
        let is_beat = |left: u32| left > 0 && left.is_multiple_of(if left > LAST_MOMENTS { BEAT } else { BEAT / 2 });
        if self.countdowns.iter().any(|countdown| is_beat(countdown.ticks_left)) {
            self.events.push(Event::Ticked);
        }
        while let Some(over) = self.countdowns.iter().find(|countdown| countdown.ticks_left == 0) {
            self.set_channel(over.channel, false, None);
        }
    }

    /// A channel's blocks shut all together, once no hero or boss is in one. Any other actor inside one is removed.
    fn shut_if_clear(&mut self, course: &Course, channel: usize) {
        let bosses = self.actors.iter().filter(|actor| course.spec(actor.spec).class == ActorClass::Boss);
        let heroes = self.heroes.living().map(|(_, hero)| hero.hitbox());
        if heroes.chain(bosses.map(|boss| boss.body.hitbox)).any(|body| self.terrain.is_in_the_way(body, channel)) {
            return;
        }
        self.terrain.ajar.set(channel, false);
        self.each_actor(course, |world, actor, spec| {
            let is_loose = spec.kind.category == Category::Enemies || actor.placement.is_none();
            let is_about = matches!(actor.status, Status::Active | Status::Frozen(_));
            if is_loose && is_about && world.terrain.is_in_the_way(actor.body.hitbox, channel) {
                enemy::vanish(actor, world);
            }
        });
    }
}
