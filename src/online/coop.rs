//! One level in co-op: a single world, and the keys of everybody who steers a hero in it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;

use super::{Broadcast, LobbyPlayer, Member, RoomLevel, Stops};
use crate::game::matches::{Match, Scenes, TICK, Timestep};
use crate::game::run::Run;
use crate::game::store::Player;
use crate::platform::keyboard::HeldKeys;
use crate::render::Tint;
use crate::sim::{Assists, BitSet, Entry, Event, Exit, HeroId, Heroes, Input, Outcome, Stage};

/// How many ticks of a win are played.
const WIN_TICKS: u32 = 100;

/// A player's own thread hears their keys, and whichever thread makes the tick reads them.
pub type SharedKeys = Arc<Mutex<HeldKeys>>;

pub struct CoopSession {
    pub room_level: Arc<RoomLevel>,
    pub starts_at: Duration,
    pub broadcast: Arc<Broadcast>,
    pub players: Vec<CoopPlayer>,
    /// It has all the heroes that a world can. Those without a player are away.
    game: Match,
    timestep: Timestep,
    falls: u32,
    /// The times that everybody was paused at once, since the level began.
    stops: Stops,
    /// Everybody who has had a hero since the level began.
    pub(super) team: Vec<Player>,
    win: Option<Arc<CoopWin>>,
    /// The latest attempt that has ended, until the room takes it.
    pub(super) recording: Option<Arc<Run>>,
}

#[derive(Clone)]
pub struct CoopPlayer {
    pub member: Arc<Member>,
    pub tint: Tint,
    pub hero: HeroId,
    /// `None` while they are paused, or their link is. Their hero is then away.
    keys: Option<SharedKeys>,
    pub wants_restart: bool,
    /// About the scene that is on.
    pub vote: Option<SceneVote>,
}

/// What a player asks of a scene. It is done when all who are playing ask it, and each line goes by itself anyway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneVote {
    GoOn,
    Skip,
}

/// A level that was won.
pub struct CoopWin {
    pub room_level: Arc<RoomLevel>,
    pub ticks: u32,
    pub falls: u32,
    pub coins: u32,
    /// The winning attempt.
    pub run: Run,
    pub gems: BitSet,
    pub is_by_secret_exit: bool,
    pub team: Vec<Player>,
    /// Why its time goes on no board, if it does not.
    pub unranked: Option<&'static str>,
    /// On the teams' board, once it is there.
    pub place: OnceLock<u32>,
}

impl CoopPlayer {
    pub fn is_paused(&self) -> bool {
        self.keys.is_none()
    }
}

impl CoopSession {
    pub(super) fn new(room_level: Arc<RoomLevel>, party: &[LobbyPlayer], starts_at: Duration) -> Self {
        let mut game =
            Match::new(room_level.level.clone(), &room_level.start, Entry::default()).with_heroes(Heroes::MOST);
        game.show_scenes(Scenes::Timed);
        let mut coop = Self {
            broadcast: Broadcast::new(&game),
            game,
            room_level,
            starts_at,
            players: Vec::new(),
            timestep: Timestep::starting_at(starts_at),
            falls: 0,
            stops: Stops::default(),
            team: Vec::new(),
            win: None,
            recording: None,
        };
        party.iter().for_each(|player| coop.drop_in(player));
        coop
    }

    pub fn player(&self, member: &Member) -> Option<&CoopPlayer> {
        self.players.iter().find(|player| *player.member == *member)
    }

    fn player_mut(&mut self, member: &Member) -> Option<&mut CoopPlayer> {
        self.players.iter_mut().find(|player| *player.member == *member)
    }

    /// Their hero comes in once they [`set_keys`](Self::set_keys).
    pub(super) fn drop_in(&mut self, player: &LobbyPlayer) {
        let free = self.game.world().heroes().ids().find(|&hero| self.players.iter().all(|player| player.hero != hero));
        if let Some(hero) = free.filter(|_| self.player(&player.member).is_none()) {
            let (member, tint) = (player.member.clone(), player.tint);
            self.players.push(CoopPlayer { member, tint, hero, keys: None, wants_restart: false, vote: None });
        }
    }

    /// Gives a key's hero to its new connection.
    pub(super) fn hand_over(&mut self, member: &Arc<Member>) {
        if let Some(player) = self.players.iter_mut().find(|player| player.member.has_key_of(member)) {
            (player.member, player.keys) = (member.clone(), None);
        }
    }

    pub(super) fn drop_out(&mut self, member: &Member) {
        self.players.retain(|player| *player.member != *member);
        if self.players.is_empty() {
            self.record();
        }
    }

    /// `None` pauses them.
    pub fn set_keys(&mut self, member: &Member, keys: Option<SharedKeys>) {
        if let Some(player) = self.player_mut(member) {
            player.keys = keys;
        }
    }

    /// The level begins again when all who are playing want it to. Asking twice takes it back.
    pub fn ask_to_restart(&mut self, member: &Member) {
        if let Some(player) = self.player_mut(member) {
            player.wants_restart = !player.wants_restart;
        }
    }

    /// One who has asked to skip a scene does not take that back by going on.
    pub fn vote(&mut self, member: &Member, vote: SceneVote) {
        if let Some(player) = self.player_mut(member).filter(|player| player.vote != Some(SceneVote::Skip)) {
            player.vote = Some(vote);
        }
    }

    fn follow_votes(&mut self) {
        if self.playing().next().is_none() {
            return;
        }
        if self.playing().all(|player| player.vote == Some(SceneVote::Skip)) {
            self.game.skip_scene();
        } else if self.playing().all(|player| player.vote.is_some()) {
            self.game.dismiss_line();
        }
    }

    /// A vote to go on is for one line, and one to skip for one scene.
    fn drop_old_votes(&mut self, line_before: Option<usize>) {
        let scene = self.game.scene();
        let is_same_line = line_before.is_some() && scene.and_then(Stage::line) == line_before;
        for player in &mut self.players {
            player.vote.take_if(|vote| scene.is_none() || *vote == SceneVote::GoOn && !is_same_line);
        }
    }

    /// `None` while everybody is paused, when the world and its clock stand still.
    pub fn next_tick(&self) -> Option<Duration> {
        (self.playing().next().is_some() || self.is_won()).then(|| self.timestep.next_tick())
    }

    fn playing(&self) -> impl Iterator<Item = &CoopPlayer> {
        self.players.iter().filter(|player| !player.is_paused())
    }

    fn is_won(&self) -> bool {
        self.game.world().outcome() == Outcome::Won
    }

    /// Makes the ticks that are due.
    pub(super) fn advance(&mut self, now: Duration) -> Option<Arc<CoopWin>> {
        if self.next_tick().is_none() {
            self.stops.pause();
            self.timestep.stop();
            return None;
        }
        while self.timestep.take_tick(now, TICK) {
            if self.is_won() && self.game.attempt().ended_for() >= Some(WIN_TICKS) {
                return self.win.clone();
            }
            if !self.is_won() && self.playing().all(|player| player.wants_restart) {
                self.restart();
            }
            self.stops.tick(self.timestep.next_tick() - TICK);
            self.tick();
        }
        None
    }

    fn restart(&mut self) {
        self.record();
        self.game.restart(Entry::default());
        (self.falls, self.stops, self.team) = Default::default();
        self.players.iter_mut().for_each(|player| player.wants_restart = false);
    }

    fn tick(&mut self) {
        let mut inputs = [Input::AWAY; Heroes::MOST];
        for CoopPlayer { member, hero, keys, .. } in &self.players {
            if let Some(keys) = keys {
                if !self.team.iter().any(|known| known.is(&member.player)) {
                    self.team.push(member.player.clone());
                }
                inputs[hero.index()] = keys.lock().tick(&self.game.world().footing_of(*hero));
            }
        }
        let line = self.game.scene().and_then(Stage::line);
        self.follow_votes();
        let tick = self.game.step(inputs);
        self.drop_old_votes(line);
        self.falls += tick.step.events.iter().filter(|event| matches!(event, Event::Died(_))).count() as u32;
        if tick.ended.is_some() {
            self.record();
        }
        if tick.ended == Some(Outcome::Won) {
            let win = self.win.insert(Arc::new(self.judge()));
            self.players.iter().for_each(|player| player.member.state().wins.push(win.clone()));
        }
        self.broadcast.send(&self.game, &tick);
    }

    fn record(&mut self) {
        self.recording = Some(Arc::new(self.game.run()));
    }

    fn judge(&self) -> CoopWin {
        let Self { room_level, game, falls, .. } = self;
        let is_by_secret_exit = game.world().exit() == Some(Exit::Secret);
        let unranked = match () {
            _ if game.world().rules().assists != Assists::default() => Some("assists were on"),
            _ if is_by_secret_exit => Some("this was the secret exit"),
            _ if self.team.len() > Heroes::MOST => Some("too many took turns"),
            _ => self.stops.are_too_many().then_some("the game stood still too often"),
        };
        CoopWin {
            room_level: room_level.clone(),
            ticks: game.clock(),
            falls: *falls,
            coins: game.collected().coins(),
            run: game.run(),
            gems: game.world().gems().taken,
            is_by_secret_exit,
            team: self.team.clone(),
            unranked,
            place: OnceLock::new(),
        }
    }
}
