//! Being seen by the others on a server, and seeing them.

use crossterm::event::Event;

use super::Play;
use crate::game::store::Track;
use crate::online::{Emote, Performer};
use crate::render::Other;
use crate::sim::Rules;
use crate::ui::Context;
use crate::ui::widgets::pressed;

impl Play {
    /// Only a game that counts is public. An author's test or a replay is not.
    pub(super) fn join_crowd(&mut self, context: &Context) {
        if let Some(pass) = context.pass().filter(|_| self.terms.counts) {
            let track = Track::new(self.game.level(), &Rules::default());
            self.performer = Some(pass.perform(track.key(), &self.game));
        }
    }

    /// Plays among those of a room.
    pub fn seen_as(self, performer: Performer) -> Self {
        Self { performer: Some(performer), ..self }
    }

    pub(super) fn others(&self, context: &Context) -> Vec<Other> {
        let Some(performer) = &self.performer else { return Vec::new() };
        performer.others(context.now, |guise| context.shows(guise))
    }
}

/// Says the emote of a digit's key, unless the player has another use for that key.
pub fn emote(event: &Event, context: &Context) {
    let key = pressed(event).filter(|key| context.bindings().action(key).is_none());
    if let Some((pass, emote)) = context.pass().zip(key.and_then(|key| Emote::on_key(key.code.as_char()?))) {
        pass.member.say(emote, context.now);
    }
}
