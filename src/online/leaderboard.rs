//! A server's boards, as one player reads them and sets times on them.

use std::cell::Cell;
use std::sync::Arc;

use super::database::{Database, Failure, Live, Pending, Rank, Standing, TeamStanding};
use super::{CoopWin, Presence};
use crate::game::level::LoadedLevel;
use crate::game::store::{Player, TimedRun, Track};
use crate::sim::{Rules, World};
use crate::support::Waker;

#[derive(Clone)]
pub struct Leaderboard {
    pub player: Player,
    /// The host's, which are the only ones under which a time counts.
    pub rules: Rules,
    pub(super) database: Database,
    pub(super) presence: Arc<Presence>,
    /// The player's, which hears of every answer.
    pub(super) waker: Waker,
}

impl Leaderboard {
    pub fn track(&self, level: &LoadedLevel) -> Track {
        Track::new(level, &self.rules)
    }

    /// Whether a time in this world would count.
    pub fn accepts(&self, world: &World) -> bool {
        self.rules.pinned(&world.level().pins) == *world.rules()
    }

    /// The `most` fastest times, and then the player's own if it is slower.
    pub fn fastest(&self, track: &Track, most: u32) -> Live<Vec<Standing>> {
        let (player, track) = (self.player.clone(), track.clone());
        self.database.follow(&self.waker, move |database| database.board_for(&player, &track, most))
    }

    /// The same on an earlier version of the level. `current` are all the tracks that are served.
    pub fn fastest_earlier(&self, track: &Track, current: &[Track], most: u32) -> Pending<Vec<Standing>> {
        let (track, current) = (track.clone(), current.to_vec());
        self.database.ask(&self.waker, move |database| database.earlier_board(&track, &current, most))
    }

    pub fn fastest_teams(&self, track: &Track, most: u32) -> Live<Vec<TeamStanding>> {
        let track = track.clone();
        self.database.follow(&self.waker, move |database| database.team_board(&track, most))
    }

    /// Enters a team's time if it counts, and notes its place in `win`. Each of the team may do so.
    pub fn submit_team(&self, win: &Arc<CoopWin>) {
        if win.team.len() < 2 || win.unranked.is_some() {
            return;
        }
        let (track, win, waker) = (self.track(&win.room_level.level), win.clone(), self.waker.clone());
        self.database.change_until_done(&self.waker, move |database| {
            if let Some(place) = database.submit_team(&track, &win.team, win.ticks)? {
                win.place.get_or_init(|| place);
                waker.wake();
            }
            Ok(())
        });
    }

    pub fn record(&self, track: &Track) -> Pending<Option<Standing>> {
        let track = track.clone();
        self.database.ask(&self.waker, move |database| Ok(database.board(&track, 1)?.pop()))
    }

    pub fn ranking(&self, tracks: &[Track]) -> Live<Vec<Rank>> {
        let tracks = tracks.to_vec();
        self.database.follow(&self.waker, move |database| database.ranking(&tracks))
    }

    /// The answer is the time's place, if it improves the player's. Whoever loses the record hears of it.
    ///
    /// A time that cannot be written is kept until it can. The player is told of both, on whichever screen they are.
    pub fn submit(&self, track: &Track, run: &TimedRun) -> Pending<Option<u32>> {
        let (player, presence, track, run) = (self.player.clone(), self.presence.clone(), track.clone(), run.clone());
        let is_late = Cell::new(false);
        self.database.change_until_done(&self.waker, move |database| {
            let placing = database.submit(&track, &player, &run).inspect_err(|error| {
                if !is_late.replace(true) {
                    let failure = Failure::from(error);
                    presence
                        .tell(&player, &format!("Your time is not on the board yet: {failure}. It will keep trying."));
                }
            })?;
            if is_late.get() && placing.place.is_some() {
                presence.tell(&player, &format!("Your time on {} is on the board now.", track.level()));
            }
            for holder in &placing.dethroned {
                presence.tell(holder, &format!("{} has beaten your record on {}.", player.name(), track.level()));
            }
            Ok(placing.place)
        })
    }
}
