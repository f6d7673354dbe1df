//! For each of the latest co-op rooms, its last win, or its last attempt if it has won nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use super::RoomName;
use crate::game::run::Run;
use crate::sim::Outcome;

const MOST_ROOMS: usize = 32;

#[derive(Default)]
pub struct Recordings(Mutex<VecDeque<(RoomName, Arc<Run>)>>);

impl Recordings {
    pub fn keep(&self, room: &RoomName, run: Arc<Run>) {
        let is_win = |run: &Run| run.ending.is_some_and(|ending| ending.outcome == Outcome::Won);
        let run = self.latest(room).filter(|earlier| is_win(earlier) && !is_win(&run)).unwrap_or(run);
        let mut kept = self.0.lock();
        kept.retain(|(name, _)| name != room);
        kept.push_front((room.clone(), run));
        kept.truncate(MOST_ROOMS);
    }

    pub fn latest(&self, room: &RoomName) -> Option<Arc<Run>> {
        self.0.lock().iter().find(|(name, _)| name == room).map(|(_, run)| run.clone())
    }
}
