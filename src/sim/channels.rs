//! Channels connect triggers, such as switches, to what they control, such as gates. Each is on or off.

use super::actor::Status;
use super::behavior::ActorClass;
use super::course::Course;
use super::kind::Spec;
use super::kinds::enemy;
use super::reader::SettingsReader;
use super::terrain::Terrain;
use super::{
    BitSet, Category, Event, KindSettings, LevelProgress, Rect, TICKS_PER_SECOND, Thing, Tile, Vec2, Wire, World,
};

/// A number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Channel(std::num::NonZeroU8);

impl Channel {
    const FIRST: Self = Self(std::num::NonZeroU8::MIN);
    pub(super) const LAST: u32 = BitSet::MOST as u32 - 1;

    pub fn number(self) -> usize {
        self.0.get().into()
    }

    /// Which of four colours its parts are drawn in.
    pub(super) fn color(self) -> usize {
        (self.number() - 1) % 4
    }

    pub(super) fn numbered(number: u32) -> Option<Self> {
        std::num::NonZeroU8::new(number as u8).map(Self)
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
}

/// What a thing has to do with the rest of its level, for a search to plan by and an editor to show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Links {
    /// The cell that it takes a hero to.
    pub leads_to: Option<Vec2>,
    pub sets: Option<Channel>,
    pub obeys: Option<Channel>,
}

impl Thing {
    /// `kinds` is what its level sets for all of a kind.
    pub fn links(&self, kinds: &KindSettings) -> Links {
        match self.tile() {
            Some(Tile::Switch(channel, _)) => Links { sets: Some(channel), ..Links::default() },
            Some(tile) if tile.wiring().is_some() => {
                Links { obeys: tile.wiring().map(|wire| wire.channel), ..Links::default() }
            }
            _ => Spec::new(self, kinds).behavior.links(),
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

impl Terrain {
    pub fn is_on(&self, channel: Channel) -> bool {
        self.progress.channels.contains(channel.number())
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
        if self.terrain.is_on(channel) != on {
            self.terrain.progress.channels.set(channel.number(), on);
            self.terrain.ajar.set(channel.number(), true);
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
        self.ticks_left(channel).is_some_and(|left| (BEAT / 2..LAST_MOMENTS).contains(&left) && left % (BEAT / 2) < 4)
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
        if self.countdowns.is_empty() && self.terrain.ajar.is_empty() {
            return;
        }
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
        for channel in self.terrain.ajar.iter() {
            self.shut_if_clear(course, channel);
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
