//! Talk: a hero who stands by a character and presses up hears its next line. The world goes on meanwhile.

use super::actor::{Actor, Status};
use super::course::{Course, PlacementId};
use super::reader::SettingsReader;
use super::{Channel, Figure, HeroId, Input, Landmark, Rect, TICKS_PER_SECOND, Vec2, World};

/// In characters: what the panel can show in the smallest window.
pub const LONGEST_LINE: usize = 160;
pub const MOST_LINES: usize = 16;

/// How far from a speaker a hero can begin to talk, and how far they can then go without ending it. In tiles.
const REACH: Vec2 = Vec2::new(1.5, 0.5);
const EARSHOT: Vec2 = Vec2::new(3.5, 4.0);

/// The least that a line shows for, in ticks. A key that repeats would otherwise race through them all.
const SHORTEST_LINE: u32 = 18;

/// What a thing has to say.
pub(super) struct Talk {
    lines: Vec<String>,
    turns_on: Option<Channel>,
    later_on: Option<Channel>,
    later: Vec<String>,
    later_turns_on: Option<Channel>,
}

/// A hero is listening to somebody.
#[derive(Clone, Copy)]
pub(super) struct Conversation {
    hero: HeroId,
    speaker: PlacementId,
    is_later: bool,
    line: usize,
    /// The tick in which that line came.
    since: u32,
}

/// A line, for the panel to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speech<'a> {
    /// Empty for narration, and for the hero, whose name the world does not know.
    pub name: &'a str,
    pub text: &'a str,
    pub speaker: Option<Figure>,
    pub is_hero: bool,
    /// How many lines of a conversation are still to come. `None` for a line that nobody asked for.
    pub lines_left: Option<usize>,
}

impl<'a> Speech<'a> {
    pub(super) fn new(name: &'a str, text: &'a str, speaker: Option<Figure>) -> Self {
        Self { name, text, speaker, is_hero: false, lines_left: None }
    }
}

/// How long a line that nobody dismisses is shown for: a moment to notice it, and then 18 characters a second.
pub(super) fn reading_ticks(text: &str) -> u32 {
    TICKS_PER_SECOND * 3 / 2 + text.chars().count() as u32 * TICKS_PER_SECOND / 18
}

impl Talk {
    pub fn read(reader: &mut SettingsReader) -> Self {
        let channel = |reader: &mut SettingsReader, name, summary| {
            Channel::numbered(reader.whole(name, 0, 0..=Channel::LAST, summary))
        };
        Self {
            lines: reader.lines("lines", "what it says, a line for each press"),
            turns_on: channel(reader, "turns_on", "the channel that comes on with its last line, or 0 for none"),
            later_on: channel(reader, "later_on", "the channel that makes it say `later` instead, or 0 for none"),
            later: reader.lines("later", "what it says while the channel `later_on` is on"),
            later_turns_on: channel(
                reader,
                "later_turns_on",
                "the channel that comes on with the last line of `later`",
            ),
        }
    }

    fn is_later(&self, world: &World) -> bool {
        !self.later.is_empty() && self.later_on.is_some_and(|channel| world.terrain.is_on(channel))
    }

    fn lines(&self, is_later: bool) -> &[String] {
        if is_later { &self.later } else { &self.lines }
    }

    /// Its later lines turn on both, so that a player who has missed the first ones is not shut out.
    pub fn channels(&self, is_later: bool) -> impl Iterator<Item = Channel> + use<> {
        self.turns_on.into_iter().chain(self.later_turns_on.filter(|_| is_later))
    }

    pub fn waits_for(&self) -> Option<Channel> {
        self.later_on
    }

    pub fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        let at = actor.body.hitbox;
        out.extend(self.turns_on.map(|channel| Landmark::Talk { at, channel, needs: None }));
        out.extend(self.later_turns_on.map(|channel| Landmark::Talk { at, channel, needs: self.later_on }));
    }
}

fn is_within(range: Vec2, speaker: &Actor, hero: Rect) -> bool {
    speaker.status == Status::Active && speaker.body.hitbox.grown(range.x, range.y).overlaps(hero)
}

impl World {
    /// Gives the next line to a hero who has pressed up. The same key asks for a jump, and gets none.
    ///
    /// One who is also holding a direction is on their way, and does jump.
    pub(super) fn talk_if_asked(&mut self, course: &Course, id: HeroId) {
        let hero = &self.heroes[id];
        let asks = hero.pressed.contains(Input::UP) && hero.grounded() && hero.held.direction().is_none();
        if !asks && self.conversations.is_empty() {
            return;
        }
        let before = self.conversations.iter().position(|it| it.hero == id).map(|at| self.conversations.remove(at));
        let ongoing = before.filter(|it| hero.is_alive() && self.speaker_of(it).is_some());
        if !asks {
            return self.conversations.extend(ongoing);
        }
        let next = match ongoing {
            Some(it) if self.tick - it.since < SHORTEST_LINE => Some(it),
            Some(it) => Some(Conversation { line: it.line + 1, since: self.tick, ..it }),
            None => self.talker_beside(id).and_then(|(actor, talk)| {
                let (speaker, is_later) = (actor.placement?, talk.is_later(self));
                Some(Conversation { hero: id, speaker, is_later, line: 0, since: self.tick })
            }),
        };
        let Some(next) = next else { return };
        let Some(talk) = course.spec(course.placed_spec(next.speaker)).behavior.talk() else { return };
        self.heroes[id].pressed.remove(Input::UP | Input::JUMP);
        let count = talk.lines(next.is_later).len();
        if next.line + 1 == count {
            talk.channels(next.is_later).for_each(|channel| self.set_channel(channel, true, None));
        }
        self.conversations.extend((next.line < count).then_some(next));
    }

    /// `None` once the hero has gone out of earshot.
    fn speaker_of(&self, conversation: &Conversation) -> Option<&Actor> {
        let speaker = self.actors.iter().find(|actor| actor.placement == Some(conversation.speaker))?;
        is_within(EARSHOT, speaker, self.heroes[conversation.hero].hitbox()).then_some(speaker)
    }

    /// What an actor has to say just now, if anything.
    fn talk_of(&self, actor: &Actor) -> Option<&Talk> {
        let talk = self.terrain.course.spec(actor.spec).behavior.talk().filter(|_| actor.placement.is_some())?;
        (!talk.lines(talk.is_later(self)).is_empty()).then_some(talk)
    }

    fn talker_beside(&self, id: HeroId) -> Option<(&Actor, &Talk)> {
        let hero = Some(&self.heroes[id]).filter(|hero| hero.is_alive())?.hitbox();
        let offset = |actor: &Actor| (actor.center().x - hero.center().x).abs();
        let near = self.actors.iter().filter(|actor| is_within(REACH, actor, hero));
        near.filter_map(|actor| Some((actor, self.talk_of(actor)?))).min_by(|a, b| offset(a.0).total_cmp(&offset(b.0)))
    }

    /// The name of somebody whom a hero could begin to talk to.
    pub fn could_talk_to(&self, hero: HeroId) -> Option<&str> {
        let (actor, _) = self.talker_beside(hero).filter(|_| self.is_playing() && !self.is_staged())?;
        Some(self.terrain.course.spec(actor.spec).behavior.caption())
    }

    /// Which line a hero has come to, from 1, or 0 if they are not talking.
    pub(super) fn line_reached(&self, hero: HeroId) -> usize {
        self.conversations.iter().find(|it| it.hero == hero).map_or(0, |it| it.line + 1)
    }

    /// What is being said, in a scene or to this hero.
    pub fn speech(&self, hero: HeroId) -> Option<Speech<'_>> {
        if self.is_staged() {
            return self.scene_speech();
        }
        let conversation = self.conversations.iter().find(|it| it.hero == hero).filter(|_| self.is_playing())?;
        let speaker = self.speaker_of(conversation)?;
        let lines = self.talk_of(speaker)?.lines(conversation.is_later);
        let speech = self.speech_of(speaker, lines.get(conversation.line)?);
        Some(Speech { lines_left: Some(lines.len() - conversation.line - 1), ..speech })
    }

    pub(super) fn speech_of<'a>(&'a self, speaker: &Actor, text: &'a str) -> Speech<'a> {
        let (spec, mut figures) = (self.terrain.course.spec(speaker.spec), Vec::new());
        spec.behavior.figures(speaker, spec.sprite, &mut figures);
        spec.restyle(&mut figures);
        let figure = figures.into_iter().find(|figure| figure.hitbox.overlaps(speaker.body.hitbox));
        Speech::new(spec.behavior.caption(), text, figure)
    }

    pub(super) fn is_in_conversation(&self, speaker: PlacementId) -> bool {
        self.conversations.iter().any(|it| it.speaker == speaker)
    }

    /// A bubble over an actor that has something to say, and is not saying it.
    pub(super) fn bubble_over(&self, actor: &Actor) -> Option<Figure> {
        self.talk_of(actor).filter(|_| actor.status == Status::Active && !self.is_staged())?;
        let is_talking = actor.placement.is_some_and(|id| self.is_in_conversation(id));
        let hitbox = actor.body.hitbox;
        let over = Rect::standing(Vec2::new(hitbox.center().x, hitbox.y - 0.25), Vec2::new(1.0, 1.0));
        (!is_talking).then(|| Figure::new("bubble", "idle", over))
    }
}
