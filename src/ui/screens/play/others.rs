//! Being seen by the others on a server, and seeing them.

use super::{Feed, Play};
use crate::game::store::Track;
use crate::online::{Emote, LiveGameSender};
use crate::render::Other;
use crate::sim::Rules;
use crate::ui::prelude::*;

impl Play {
    /// Only a game that counts is public. An author's test or a replay is not.
    pub(super) fn join_nearby(&mut self, context: &Context) {
        if let Some(login) = context.login().filter(|_| self.options.counts) {
            let track = Track::new(self.game.level(), &Rules::default());
            self.sender = Some(login.go_live(track.key(), &self.game));
        }
    }

    /// Plays among those of a room.
    pub fn seen_as(self, sender: LiveGameSender) -> Self {
        Self { sender: Some(sender), ..self }
    }

    pub(super) fn can_be_watched(&self) -> bool {
        self.sender.is_some() || matches!(self.feed, Feed::Room(_))
    }

    /// The names of those who can see this game.
    pub(super) fn watchers(&self, context: &Context) -> Vec<String> {
        context.login().filter(|_| self.can_be_watched()).map_or(Vec::new(), |login| login.member.watchers())
    }

    pub(super) fn others(&self, context: &Context) -> Vec<Other> {
        match &self.sender {
            Some(sender) => sender.others(context.now, |role| context.shows(role)),
            None => self.view.friends(&self.game, self.mode.labels(context.now)).collect(),
        }
    }
}

/// Says the emote of a digit's key, unless the player has another use for that key.
pub fn emote(event: &Event, context: &Context) {
    let key = pressed(event).filter(|key| context.bindings().action(key).is_none());
    if let Some((login, emote)) = context.login().zip(key.and_then(|key| Emote::on_key(key.code.as_char()?))) {
        login.member.say(emote, context.now);
    }
}

/// Refuses watchers, or lets them back. It is saved.
pub fn switch_watchers(context: &mut Context) {
    let refuses = !context.settings().refuses_watchers;
    context.change_settings(move |settings| settings.refuses_watchers = refuses);
    context.login().inspect(|login| login.refuse_watchers(refuses));
}

/// A menu's row for [`switch_watchers`].
pub fn watchers_label(context: &Context) -> &'static str {
    if context.settings().refuses_watchers { "Allow watchers" } else { "Refuse watchers" }
}
