//! The screens on which a server's players meet: rooms, races, co-op, watching and the boards.
//!
//! What they share is in [`online`](crate::online). These only show it, and pass on keys.

mod boards;
mod coop;
mod lobby;
mod race;
mod replay;
mod room;
mod room_list;
mod roster;
mod signs;
mod spectator;
mod viewer;
mod watch;

pub use boards::Boards;
use replay::CoopReplay;
pub use replay::replay_screen;
pub use room::RoomScreen;
pub use room_list::{RoomList, who_is_online};
pub use watch::Watching;
