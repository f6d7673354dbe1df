//! Who is online, and which rooms are open.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::database;
use super::nearby::NearbyPlayers;
use super::recordings::Recordings;
use super::{Host, LiveGameSender, Member, Playlist, Room, RoomKind, RoomName, Seat, Visitor};
use crate::game::matches::Match;
use crate::game::run::Run;
use crate::game::store::Player;
use crate::render::Tint;
use crate::support::Waker;

#[derive(Default)]
pub struct Presence {
    /// In the order that they came.
    members: Mutex<Vec<Arc<Member>>>,
    /// Each has somebody in it.
    rooms: Mutex<Vec<Arc<Room>>>,
    /// By the identity of their level.
    crowds: Mutex<HashMap<String, Weak<NearbyPlayers>>>,
    recordings: Arc<Recordings>,
}

/// One player's way into the [`Presence`]. Dropping it takes them offline.
pub struct Login {
    pub presence: Arc<Presence>,
    pub member: Arc<Member>,
}

impl Presence {
    /// `waker` hears of everybody who comes, goes or changes what they are doing.
    pub fn admit(self: &Arc<Self>, player: Player, waker: Waker) -> Login {
        let mut members = self.members.lock();
        let numbered = (2..).map(|number| format!("{}#{number}", player.name()));
        let mut names = std::iter::once(player.name().to_owned()).chain(numbered);
        let is_another = |member: &&Arc<Member>| player.key().is_none() || member.player.key() != player.key();
        let is_free = |name: &String| !members.iter().filter(is_another).any(|member| is_called(member, name));
        let name = names.find(is_free).unwrap_or_default();
        let wearers = |tint: &Tint| members.iter().filter(|member| member.tint == *tint).count();
        let tint = Tint::all().min_by_key(wearers).unwrap_or_default();
        let member = Arc::new(Member::new(player, name, tint, waker));
        members.push(member.clone());
        drop(members);
        self.wake_everybody();
        Login { presence: self.clone(), member }
    }

    pub fn members(&self) -> Vec<Arc<Member>> {
        self.members.lock().clone()
    }

    /// The latest connection of each player.
    pub fn players(&self) -> Vec<Arc<Member>> {
        let members = self.members();
        let is_latest = |&index: &usize| !members[index + 1..].iter().any(|later| later.name == members[index].name);
        (0..members.len()).filter(is_latest).map(|index| members[index].clone()).collect()
    }

    pub fn public_rooms(&self) -> Vec<Arc<Room>> {
        self.rooms.lock().iter().filter(|room| room.name.is_public()).cloned().collect()
    }

    pub fn room(&self, name: &RoomName) -> Option<Arc<Room>> {
        self.rooms.lock().iter().find(|room| room.name == *name).cloned()
    }

    /// On each of their connections.
    pub fn tell(&self, player: &Player, news: &str) {
        self.members().iter().filter(|member| member.player.is(player)).for_each(|member| member.tell(news));
    }

    /// The run that `asker` may have of a co-op room of that name. Once a room has closed, its run is only its players'.
    pub fn recording(&self, name: &RoomName, asker: &Player) -> Option<Arc<Run>> {
        let open = self.rooms.lock().iter().find(|room| room.mode == RoomKind::Coop && room.name == *name).cloned();
        let own = asker.key().and_then(|key| self.recordings.of_key(name, key));
        match open {
            Some(room) if room.members().iter().any(|member| member.player.is(asker)) => self.recordings.of_room(&room),
            Some(room) => own.or_else(|| self.recordings.of_room(&room).filter(|_| room.may_be_watched_by(asker))),
            None => own.or_else(|| self.recordings.of_guests(name)),
        }
    }

    pub(super) fn wake_everybody(&self) {
        self.members.lock().iter().for_each(|member| member.waker.wake());
    }

    /// Closes the room if they were the last.
    pub(super) fn vacate(&self, room: &Arc<Room>, member: &Member, by_choice: bool) {
        let mut rooms = self.rooms.lock();
        room.remove(member, by_choice);
        if room.occupants() == 0 {
            rooms.retain(|open| !Arc::ptr_eq(open, room));
        }
        drop(rooms);
        self.wake_everybody();
    }
}

impl Host {
    /// As [`Presence::recording`]. It reads the database.
    pub fn recording(&self, name: &RoomName, visitor: &Visitor) -> database::Result<Option<Arc<Run>>> {
        let key = visitor.key.as_deref().map(|key| self.database.first_key(key)).transpose()?;
        Ok(self.presence.recording(name, &Player::stored(&visitor.user, key)))
    }
}

fn is_called(member: &Member, name: &str) -> bool {
    member.name.to_lowercase() == name.to_lowercase()
}

impl Login {
    /// The other connection that goes by `name`. Of a key's several, it is the latest that is playing.
    pub fn other_called(&self, name: &str) -> Option<Arc<Member>> {
        let others = self.presence.members().into_iter().filter(|it| *it != self.member && is_called(it, name));
        others.max_by_key(|member| member.room().is_some() || member.live_game().is_some())
    }

    pub fn refuse_watchers(&self, refuses: bool) {
        self.member.state().refuses_watchers = refuses;
        self.presence.wake_everybody();
    }

    /// The rooms in which this key has a seat on another connection, or lost one with its link.
    pub fn rooms_to_return_to(&self) -> Vec<Arc<Room>> {
        self.presence.rooms.lock().iter().filter(|room| room.knows(&self.member)).cloned().collect()
    }

    /// Begins a game among everybody else who is playing the level with this `identity`.
    pub fn go_live(&self, identity: &str, game: &Match) -> LiveGameSender {
        let mut crowds = self.presence.crowds.lock();
        crowds.retain(|_, nearby| nearby.strong_count() > 0);
        let nearby = crowds.get(identity).and_then(Weak::upgrade).unwrap_or_default();
        crowds.insert(identity.into(), Arc::downgrade(&nearby));
        drop(crowds);
        LiveGameSender::new(&self.presence, &self.member, self.member.tint, nearby, game)
    }

    /// Sits down in the room of that name, or with none in a public room: the one that they were in, or the first that has
    /// space. A room that is not open is opened, to play `playlist`. The error is for the player.
    pub fn join(&self, mode: RoomKind, name: Option<&RoomName>, playlist: &Arc<Playlist>) -> Result<Seat, String> {
        let mut rooms = self.presence.rooms.lock();
        let name = name.cloned().unwrap_or_else(|| public_name(&rooms, mode, &self.member));
        let open = rooms.iter().find(|room| room.mode == mode && room.name == name).cloned();
        let is_new = open.is_none();
        let recordings = &self.presence.recordings;
        let room = open.unwrap_or_else(|| Room::open(name, mode, &self.member, playlist, recordings));
        room.add(&self.member)?;
        if is_new {
            if mode == RoomKind::Coop {
                recordings.forget_guests(&room.name);
            }
            rooms.push(room.clone());
        }
        drop(rooms);
        Ok(Seat::new(self, room))
    }
}

fn public_name(rooms: &[Arc<Room>], mode: RoomKind, member: &Member) -> RoomName {
    let public = || rooms.iter().filter(|room| room.mode == mode && room.name.is_public());
    let found =
        public().find(|room| room.knows(member)).or_else(|| public().find(|it| it.has_room_for(&member.player)));
    let unused = || (1..).map(RoomName::public).find(|name| rooms.iter().all(|room| room.name != *name));
    found.map(|room| room.name.clone()).or_else(unused).unwrap_or(RoomName::public(1))
}

impl Drop for Login {
    fn drop(&mut self) {
        self.presence.members.lock().retain(|member| *member != self.member);
        self.presence.wake_everybody();
    }
}
