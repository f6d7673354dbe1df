//! A room: its lobby, then a round, then the results and the lobby again.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use super::door::Door;
use super::recordings::Recordings;
use super::{CoopSession, CoopWin, Lobby, Member, Playlist, RaceState, RoomName, Series, Unseated};
use crate::game::store::Player;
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
    pub playlist: Arc<Playlist>,
    itself: Weak<Room>,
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
    Coop(Arc<CoopWin>),
}

impl Room {
    pub(super) fn open(
        name: RoomName,
        mode: RoomKind,
        opener: &Member,
        playlist: &Arc<Playlist>,
        recordings: &Arc<Recordings>,
    ) -> Arc<Self> {
        let (listings, door) = (playlist.listings(mode).clone(), Door::opened_by(opener));
        Arc::new_cyclic(|itself| Self {
            name,
            mode,
            playlist: playlist.clone(),
            itself: itself.clone(),
            recordings: recordings.clone(),
            listeners: Listeners::default(),
            state: Mutex::new(State { lobby: Lobby { listings, door, ..Lobby::default() }, ..State::default() }),
        })
    }

    /// Hold it only to copy from it: everybody in the room needs it for their next tick.
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub fn members(&self) -> Vec<Arc<Member>> {
        self.state().lobby.players.iter().map(|player| player.member.clone()).collect()
    }

    /// Whether somebody outside, who knows its name, may see what goes on in it.
    pub fn may_be_watched_by(&self, player: &Player) -> bool {
        let lobby = &self.state().lobby;
        !lobby.door.bars(player) && lobby.players.iter().all(|player| !player.member.refuses_watchers())
    }

    /// Whether the player's key has a seat here, or had one when its connection was lost.
    pub(super) fn knows(&self, member: &Member) -> bool {
        let lobby = &self.state().lobby;
        lobby.door.expects(&member.player) || lobby.players.iter().any(|player| player.member.has_key_of(member))
    }

    pub(super) fn has_room_for(&self, player: &Player) -> bool {
        self.refusal(&self.state().lobby, player).is_none()
    }

    fn refusal(&self, lobby: &Lobby, player: &Player) -> Option<&'static str> {
        lobby.door.refusal(player, self.mode.seats() - lobby.players.len(), Instant::now())
    }

    pub fn occupants(&self) -> usize {
        self.state().lobby.players.len()
    }

    pub fn listen(&self, waker: &Waker) -> Subscription {
        self.listeners.subscribe(waker)
    }

    /// A key has one seat in a room, which goes to its latest connection: the one before may be dead and not know it.
    pub(super) fn add(&self, member: &Arc<Member>) -> Result<(), String> {
        self.change(|State { lobby, round, .. }| {
            if lobby.listings.is_empty() {
                return Err("this server has no level to race on".into());
            }
            if let Some(player) = lobby.players.iter_mut().find(|player| player.member.has_key_of(member)) {
                let earlier = std::mem::replace(&mut player.member, member.clone());
                Unseated::Replaced.befall(&earlier);
                (player.ready, player.is_away) = (false, false);
            } else if let Some(refusal) = self.refusal(lobby, &member.player) {
                return Err(format!("the room {} {refusal}", self.name));
            } else {
                lobby.door.let_in(&member.player);
                lobby.add(member);
            }
            let mut state = member.state();
            (state.room, state.unseated) = (self.itself.clone(), None);
            drop(state);
            match (round, lobby.player(member)) {
                (Some(Round::Race(race)), _) => race.hand_over(member),
                (Some(Round::Coop(coop)), Some(player)) => {
                    coop.hand_over(member);
                    coop.drop_in(player);
                }
                _ => {}
            }
            Ok(())
        })
    }

    /// Unless they go `by_choice`, their seat is kept for them.
    pub(super) fn remove(&self, member: &Member, by_choice: bool) {
        self.leave_round(member);
        self.change(|State { lobby, .. }| {
            if lobby.player(member).is_none() {
                return;
            }
            lobby.players.retain(|player| *player.member != *member);
            if by_choice {
                lobby.door.opener.take_if(|opener| member.player.key() == Some(opener));
            } else {
                lobby.door.keep_seat(&member.player, Instant::now());
            }
        });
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
                clear.map(RoundResults::Coop)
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
            self.recordings.keep(&self.itself, &self.name, coop.team.iter(), run);
        }
    }

    fn begin(&self, state: &mut State, starts_at: Duration) {
        let listing = state.lobby.favourite();
        let players = state.lobby.send_off();
        let entry = state.lobby.listings[listing].clone();
        let room_level = match self.playlist.room_level(&entry) {
            Ok(room_level) => Arc::new(room_level),
            Err(_) => {
                let news = format!("{} has gone from the server. Vote for another.", entry.name);
                return players.iter().for_each(|player| player.member.tell(&news));
            }
        };
        state.results = None;
        if state.series.is_over() {
            state.series = Series::default();
        }
        if entry.place().is_some() {
            state.lobby.next = Some(listing);
        }
        state.round = Some(match self.mode {
            RoomKind::Race => Round::Race(RaceState::new(room_level, players, starts_at)),
            RoomKind::Coop => Round::Coop(Box::new(CoopSession::new(room_level, &players, starts_at))),
        });
    }

    fn conclude(&self, state: &mut State, results: RoundResults) {
        let room_level = match &results {
            RoundResults::Race(race) => {
                state.series.count(&race.racers);
                &race.room_level
            }
            RoundResults::Coop(win) => &win.room_level,
        };
        if room_level.entry.place().is_some() {
            state.lobby.next = state.lobby.next.map(|played| (played + 1) % self.playlist.listings(self.mode).len());
        }
        state.round = None;
        state.results = Some(Arc::new(results));
    }
}
