//! For each of the latest co-op rooms, its last win, or its last attempt if it has won nothing.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::{Room, RoomName};
use crate::game::run::Run;
use crate::game::store::Player;
use crate::sim::Outcome;

const MOST_ROOMS: usize = 32;

/// Latest first.
#[derive(Default)]
pub struct Recordings(Mutex<VecDeque<Recording>>);

struct Recording {
    /// Tells its room from others that have had the name.
    room: Weak<Room>,
    name: RoomName,
    /// Of those who played in it.
    keys: Vec<String>,
    run: Arc<Run>,
}

impl Recordings {
    pub fn keep<'a>(&self, room: &Weak<Room>, name: &RoomName, party: impl Iterator<Item = &'a Player>, run: Arc<Run>) {
        let is_win = |run: &Run| run.ending.is_some_and(|ending| ending.outcome == Outcome::Won);
        let mut kept = self.0.lock();
        let earlier = kept.iter().position(|it| it.room.ptr_eq(room)).and_then(|index| kept.remove(index));
        let better = earlier.filter(|earlier| is_win(&earlier.run) && !is_win(&run));
        let keys = party.filter_map(Player::key).map(String::from).collect();
        kept.push_front(better.unwrap_or(Recording { room: room.clone(), name: name.clone(), keys, run }));
        kept.truncate(MOST_ROOMS);
    }

    pub fn of_room(&self, room: &Arc<Room>) -> Option<Arc<Run>> {
        self.find(|it| it.room.ptr_eq(&Arc::downgrade(room)))
    }

    pub fn of_key(&self, name: &RoomName, key: &str) -> Option<Arc<Run>> {
        self.find(|it| it.name == *name && it.keys.iter().any(|own| own == key))
    }

    /// Guests have nothing to be known by but their room's name.
    pub fn of_guests(&self, name: &RoomName) -> Option<Arc<Run>> {
        self.find(|it| it.name == *name && it.keys.is_empty())
    }

    /// Another party has taken the name.
    pub fn forget_guests(&self, name: &RoomName) {
        self.0.lock().retain(|it| it.name != *name || !it.keys.is_empty());
    }

    fn find(&self, is_wanted: impl Fn(&Recording) -> bool) -> Option<Arc<Run>> {
        self.0.lock().iter().find(|it| is_wanted(it)).map(|it| it.run.clone())
    }
}
