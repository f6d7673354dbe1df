//! What players on one server share while they play, with no screen and no thread of its own.
//!
//! The [`Plaza`] knows who is online and which rooms are open. Each player's thread holds a [`Pass`], and does the shared
//! work as it comes by: whoever wakes first ticks a co-op world or starts a race. Nothing here waits for a player, and
//! nothing is drawn under a lock, so one who stalls holds up nobody.
//!
//! Times are those of the server's clock, which all of its sessions share.

mod bell;
mod broadcast;
mod crowd;
pub mod database;
mod emote;
mod heat;
mod host;
mod lobby;
mod member;
mod outing;
mod performance;
mod plaza;
mod programme;
pub mod publishing;
mod recordings;
mod room;
mod room_name;
mod seat;
mod series;
mod served;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use bell::Listening;
pub use broadcast::{Broadcast, Frame};
pub use emote::Emote;
pub use heat::{Going, Heat, Racer};
pub use host::Host;
pub use lobby::{Lobby, Sitter};
pub use member::Member;
pub use outing::{Clear, Outing, Pilot};
pub use performance::{Performance, Performer};
pub use plaza::{Pass, Plaza};
pub use programme::{Fixture, Programme};
pub use room::{Room, RoomKind, Round, RoundResults};
pub use room_name::RoomName;
pub use seat::Seat;
pub use series::Series;
pub use served::Served;

/// A panic ends one player's game, and must not end the others' by way of a lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
