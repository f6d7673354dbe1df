//! The screens on which a server's players meet: rooms, races, co-op, watching and the boards.
//!
//! What they share is in [`online`](crate::online). These only show it, and pass on keys.

mod boards;
mod campaign;
mod coop;
mod lobby;
mod places;
mod race;
mod room;
mod room_list;
mod room_menu;
mod roster;
mod spectator;
mod watch;

pub use boards::Boards;
pub use room::RoomScreen;
pub use room_list::{RoomList, who_is_online};
pub use watch::Watching;
