//! The screens on which a server's players meet: rooms, races, co-op, watching and the boards.
//!
//! What they share is in [`online`](crate::online). These only show it, and pass on keys.

mod boards;
mod coop;
mod gallery;
mod hall;
mod lobby;
mod race;
mod replay;
mod room;
mod roster;
mod signs;
mod viewer;
mod watch;

pub use boards::Boards;
pub use hall::{Hall, who_is_online};
use replay::CoopReplay;
pub use replay::replay_screen;
pub use room::RoomScreen;
pub use watch::Watching;
