//! A room: its lobby, then a round, then the results and the lobby again.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use super::playlist::PlaylistEntry;
use super::recordings::Recordings;
use super::{CoopSession, CoopWin, Lobby, Member, Playlist, RaceState, RoomName, Series};
use crate::sim::Heroes;
use crate::support::{Listeners, Subscription, Waker};

const COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomKind {
    Race,
    Coop,
}

impl RoomKind {
    pub fn seats(self) -> usize {
        match self {
            Self::Race => 8,
            Self::Coop => Heroes::MOST,
        }
    }

    /// What follows `ssh HOST`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Coop => "coop",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Race => "Race",
            Self::Coop => "Co-op",
        }
    }
}

pub struct Room {
    pub name: RoomName,
    pub mode: RoomKind,
    playlist: Arc<Playlist>,
    recordings: Arc<Recordings>,
    /// For every change but the ticks of a round.
    pub(super) listeners: Listeners,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub lobby: Lobby,
    pub round: Option<Round>,
    /// Of the last round, until the next begins.
    pub results: Option<Arc<RoundResults>>,
    pub series: Series,
}

pub enum Round {
    Race(RaceState),
    Coop(Box<CoopSession>),
}

pub enum RoundResults {
    Race(RaceState),
    Coop(Box<CoopWin>),
}

impl Room {
    pub(super) fn new(name: RoomName, mode: RoomKind, playlist: &Arc<Playlist>, recordings: &Arc<Recordings>) -> Self {
        let (playlist, recordings) = (playlist.clone(), recordings.clone());
        Self { name, mode, playlist, recordings, listeners: Listeners::default(), state: Mutex::default() }
    }

    /// Hold it only to copy from it: everybody in the room needs it for their next tick.
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub fn listings(&self) -> &[PlaylistEntry] {
        self.playlist.listings(self.mode)
    }

    pub fn occupants(&self) -> usize {
        self.state().lobby.players.len()
    }

    pub fn listen(&self, waker: &Waker) -> Subscription {
        self.listeners.subscribe(waker)
    }

    pub(super) fn add(&self, member: &Arc<Member>) -> Result<(), String> {
        if self.listings().is_empty() {
            return Err("this server has no level to race on".into());
        }
        self.change(|State { lobby, round, .. }| {
            if lobby.players.len() >= self.mode.seats() {
                return Err(format!("the room {} is full, with {} players", self.name, self.mode.seats()));
            }
            lobby.add(member);
            if let (Some(Round::Coop(coop)), Some(player)) = (round, lobby.player(member)) {
                coop.drop_in(player);
            }
            Ok(())
        })
    }

    pub(super) fn remove(&self, member: &Member) {
        self.leave_round(member);
        self.change(|state| state.lobby.players.retain(|player| *player.member != *member));
    }

    pub(super) fn leave_round(&self, member: &Member) {
        self.change(|state| match &mut state.round {
            Some(Round::Race(race)) => race.retire(member),
            Some(Round::Coop(coop)) => {
                coop.drop_out(member);
                self.keep_recording(coop);
                if coop.players.is_empty() {
                    state.round = None;
                }
            }
            None => {}
        });
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state());
        self.listeners.notify();
        result
    }

    /// Does whatever is due. Everybody who shows the room calls it, and the first does the work.
    pub fn advance(&self, now: Duration) {
        let mut state = self.state();
        let outline = |state: &State| (state.round.is_some(), state.lobby.deadline);
        let before = outline(&state);
        let results = match &mut state.round {
            Some(Round::Race(race)) => race.advance(now).then(|| RoundResults::Race(race.clone())),
            Some(Round::Coop(coop)) => {
                let clear = coop.advance(now);
                self.keep_recording(coop);
                clear.map(|clear| RoundResults::Coop(Box::new(clear)))
            }
            None => None,
        };
        if let Some(results) = results {
            self.conclude(&mut state, results);
        } else if state.round.is_none() && state.lobby.is_due(now) {
            self.begin(&mut state, now + COUNTDOWN);
        }
        if outline(&state) != before {
            self.listeners.notify();
        }
    }

    fn keep_recording(&self, coop: &mut CoopSession) {
        if let Some(run) = coop.recording.take() {
            self.recordings.keep(&self.name, run);
        }
    }

    fn begin(&self, state: &mut State, starts_at: Duration) {
        let listing = state.lobby.favourite();
        let players = state.lobby.send_off();
        let room_level = match self.playlist.room_level(self.mode, listing) {
            Ok(room_level) => Arc::new(room_level),
            Err(_) => {
                let news = format!("{} has gone from the server. Vote for another.", self.listings()[listing].name);
                return players.iter().for_each(|player| player.member.tell(&news));
            }
        };
        state.results = None;
        if state.series.is_over() {
            state.series = Series::default();
        }
        state.lobby.next = listing;
        state.round = Some(match self.mode {
            RoomKind::Race => Round::Race(RaceState::new(room_level, players, starts_at)),
            RoomKind::Coop => Round::Coop(Box::new(CoopSession::new(room_level, &players, starts_at))),
        });
    }

    fn conclude(&self, state: &mut State, results: RoundResults) {
        if let RoundResults::Race(race) = &results {
            state.series.count(&race.racers);
        }
        state.lobby.next = (state.lobby.next + 1) % self.listings().len();
        state.round = None;
        state.results = Some(Arc::new(results));
    }
}
