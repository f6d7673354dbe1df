//! One player who is online, as the others know them.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use super::{CoopWin, Emote, LiveGame, Room, RoomKind, Unseated};
use crate::game::store::Player;
use crate::render::Tint;
use crate::support::Waker;

const EMOTE_TIME: Duration = Duration::from_millis(2500);
/// An emote stands this long before another may replace it, so that a held key is not a flicker.
const EMOTE_GAP: Duration = Duration::from_millis(700);
const MOST_NEWS: usize = 8;

pub struct Member {
    pub player: Player,
    /// Their name, with a number after it if another player who is online had it first.
    pub name: String,
    /// Outside a room.
    pub tint: Tint,
    pub(super) waker: Waker,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub live_game: Weak<LiveGame>,
    pub room: Weak<Room>,
    /// Why they are no longer in their room, if that was not their doing.
    pub unseated: Option<Unseated>,
    /// Co-op wins that are yet to be saved.
    pub wins: Vec<Arc<CoopWin>>,
    pub watchers: Vec<Arc<Member>>,
    pub refuses_watchers: bool,
    /// With when it was said.
    emote: Option<(Emote, Duration)>,
    news: Vec<String>,
}

/// Each is one connection.
impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Member {
    pub(super) fn new(player: Player, name: String, tint: Tint, waker: Waker) -> Self {
        Self { player, name, tint, waker, state: Mutex::default() }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// Their name, with a guest's marked.
    pub fn label(&self) -> String {
        format!("{}{}", self.name, if self.player.key().is_none() { " (guest)" } else { "" })
    }

    /// Whether the two are connections of one player. No guest can be known again.
    pub fn has_key_of(&self, other: &Self) -> bool {
        self.player.key().is_some() && self.player.key() == other.player.key()
    }

    /// Whether it is this connection, or another of the same key.
    pub fn is_same_player(&self, other: &Self) -> bool {
        self == other || self.has_key_of(other)
    }

    pub fn refuses_watchers(&self) -> bool {
        self.state().refuses_watchers
    }

    /// The names of those who are watching them.
    pub fn watchers(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.state().watchers.iter().map(|watcher| watcher.name.clone()));
        names.sort();
        names.dedup();
        names
    }

    pub fn take_wins(&self) -> Vec<Arc<CoopWin>> {
        std::mem::take(&mut self.state().wins)
    }

    /// The game in a world of their own, if they are playing one.
    pub fn live_game(&self) -> Option<Arc<LiveGame>> {
        self.state().live_game.upgrade()
    }

    pub fn room(&self) -> Option<Arc<Room>> {
        self.state().room.upgrade()
    }

    /// A race that their screen has yet to close must not pass for a game of their own, which anybody may watch.
    pub(super) fn leave_room(&self) {
        let mut state = self.state();
        (state.room, state.live_game) = Default::default();
    }

    /// A few words for a list. They never give away a room's name.
    pub fn doing(&self) -> String {
        match (self.room().map(|room| room.mode), self.live_game()) {
            (Some(RoomKind::Race), _) => "racing".into(),
            (Some(RoomKind::Coop), _) => "in co-op".into(),
            (None, Some(live_game)) => live_game.broadcast.level.level.name.clone(),
            (None, None) => "in the menus".into(),
        }
    }

    pub fn say(&self, emote: Emote, now: Duration) {
        let mut state = self.state();
        if state.emote.is_some_and(|(_, said)| now < said + EMOTE_GAP) {
            return;
        }
        state.emote = Some((emote, now));
        let room = state.room.upgrade();
        drop(state);
        room.inspect(|room| room.listeners.notify());
    }

    /// What they are saying, which is mostly nothing.
    pub fn speech(&self, now: Duration) -> &'static str {
        self.state().emote.filter(|&(_, said)| now < said + EMOTE_TIME).map_or("", |(emote, _)| emote.words())
    }

    /// The words over their head.
    pub fn tag(&self, now: Duration) -> String {
        match self.speech(now) {
            "" => self.name.clone(),
            words => format!("{}: {words}", self.name),
        }
    }

    /// Shows them a notice, on whichever screen they are.
    pub fn tell(&self, news: impl Into<String>) {
        let mut state = self.state();
        if state.news.len() < MOST_NEWS {
            state.news.push(news.into());
        }
        self.waker.wake();
    }

    pub fn take_news(&self) -> Vec<String> {
        std::mem::take(&mut self.state().news)
    }
}
