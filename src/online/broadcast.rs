//! The latest ticks of a match, for everybody who shows it without stepping it.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::game::level::LoadedLevel;
use crate::game::matches::{Match, MatchTick, Snapshot};
use crate::sim::{Entry, Scene};
use crate::support::{Listeners, Subscription, Waker};

/// A mirror that falls further behind than this misses a few particles, and nothing else.
const KEPT_TICKS: usize = 8;

pub struct Broadcast {
    pub level: LoadedLevel,
    /// Oldest first, and never empty.
    sent: Mutex<VecDeque<Arc<SentTick>>>,
    listeners: Listeners,
}

struct SentTick {
    /// Counts up through every attempt.
    number: u64,
    tick: MatchTick,
    after: Snapshot,
}

/// Keeps a copy of a broadcast match up to date.
pub struct Mirror {
    broadcast: Arc<Broadcast>,
    /// The number of the last tick that it has taken.
    seen: u64,
    _subscription: Subscription,
}

impl Broadcast {
    pub fn new(game: &Match) -> Arc<Self> {
        let first = SentTick { number: 0, tick: MatchTick::default(), after: game.snapshot() };
        let sent = Mutex::new([Arc::new(first)].into());
        Arc::new(Self { level: game.level().clone(), sent, listeners: Listeners::default() })
    }

    pub fn send(&self, game: &Match, tick: &MatchTick) {
        let (tick, after) = (tick.clone(), game.snapshot());
        let mut sent = self.sent.lock();
        let number = sent.back().map_or(0, |last| last.number + 1);
        // Most games have no viewer, and one who comes needs only the latest tick.
        let kept = if self.listeners.is_empty() { 1 } else { KEPT_TICKS };
        while sent.len() >= kept {
            sent.pop_front();
        }
        sent.push_back(Arc::new(SentTick { number, tick, after }));
        drop(sent);
        self.listeners.notify();
    }

    /// A copy of the match as it stands, and what keeps it up to date. `waker` is woken at each tick.
    pub fn mirror(self: &Arc<Self>, waker: &Waker) -> (Match, Mirror) {
        let _subscription = self.listeners.subscribe(waker);
        let latest = self.sent.lock().back().cloned().expect("a broadcast begins with a tick");
        let mut game = Match::new(self.level.clone(), &latest.after.world, Entry::default());
        game.mirror(&latest.after);
        (game, Mirror { broadcast: self.clone(), seen: latest.number, _subscription })
    }
}

impl Mirror {
    pub fn is_of(&self, broadcast: &Arc<Broadcast>) -> bool {
        Arc::ptr_eq(&self.broadcast, broadcast)
    }

    /// Brings `game` on by a tick, if there has been one.
    pub fn next_tick(&mut self, game: &mut Match) -> Option<MatchTick> {
        let next = self.broadcast.sent.lock().iter().find(|sent| sent.number > self.seen)?.clone();
        // A restart is no tick of its own, and a return may be among those that were missed.
        let returned = next.tick.returned || next.after.world.tick() < game.world().tick();
        self.seen = next.number;
        game.mirror(&next.after);
        Some(MatchTick { returned, ..next.tick.clone() })
    }
}
