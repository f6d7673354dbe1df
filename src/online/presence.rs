//! Who is online, and which rooms are open.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::nearby::NearbyPlayers;
use super::recordings::Recordings;
use super::{LiveGameSender, Member, Playlist, Room, RoomKind, RoomName, Seat};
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
        let name = names.find(|name| !members.iter().any(|member| is_called(member, name))).unwrap_or_default();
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

    pub fn member(&self, name: &str) -> Option<Arc<Member>> {
        self.members.lock().iter().find(|member| is_called(member, name)).cloned()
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

    /// The co-op run of the room of that name, which may since have closed.
    pub fn recording(&self, room: &RoomName) -> Option<Arc<Run>> {
        self.recordings.latest(room)
    }

    pub(super) fn wake_everybody(&self) {
        self.members.lock().iter().for_each(|member| member.waker.wake());
    }

    /// Closes the room if they were the last.
    pub(super) fn vacate(&self, room: &Arc<Room>, member: &Member) {
        let mut rooms = self.rooms.lock();
        room.remove(member);
        if room.occupants() == 0 {
            rooms.retain(|open| !Arc::ptr_eq(open, room));
        }
        drop(rooms);
        self.wake_everybody();
    }
}

fn is_called(member: &Member, name: &str) -> bool {
    member.name.to_lowercase() == name.to_lowercase()
}

impl Login {
    /// Begins a game among everybody else who is playing the level with this `identity`.
    pub fn go_live(&self, identity: &str, game: &Match) -> LiveGameSender {
        let mut crowds = self.presence.crowds.lock();
        crowds.retain(|_, nearby| nearby.strong_count() > 0);
        let nearby = crowds.get(identity).and_then(Weak::upgrade).unwrap_or_default();
        crowds.insert(identity.into(), Arc::downgrade(&nearby));
        drop(crowds);
        LiveGameSender::new(&self.presence, &self.member, self.member.tint, nearby, game)
    }

    /// Sits down in the room of that name, or with none in the first public room that has space. A room that is not open is
    /// opened, to play `playlist`. The error is for the player.
    pub fn join(&self, mode: RoomKind, name: Option<&RoomName>, playlist: &Arc<Playlist>) -> Result<Seat, String> {
        let mut rooms = self.presence.rooms.lock();
        let name = name.cloned().unwrap_or_else(|| public_name(&rooms, mode));
        let open = rooms.iter().find(|room| room.mode == mode && room.name == name).cloned();
        let is_new = open.is_none();
        let room = open.unwrap_or_else(|| Arc::new(Room::new(name, mode, playlist, &self.presence.recordings)));
        room.add(&self.member)?;
        if is_new {
            rooms.push(room.clone());
        }
        drop(rooms);
        Ok(Seat::new(self, room))
    }
}

fn public_name(rooms: &[Arc<Room>], mode: RoomKind) -> RoomName {
    let has_space = |room: &&Arc<Room>| room.mode == mode && room.name.is_public() && room.occupants() < mode.seats();
    let unused = || (1..).map(RoomName::public).find(|name| rooms.iter().all(|room| room.name != *name));
    rooms.iter().find(has_space).map(|room| room.name.clone()).or_else(unused).unwrap_or(RoomName::public(1))
}

impl Drop for Login {
    fn drop(&mut self) {
        self.presence.members.lock().retain(|member| *member != self.member);
        self.presence.wake_everybody();
    }
}
