//! What players on one server share while they play, with no screen. Only the database and the served folder have threads.
//!
//! The [`Presence`] knows who is online and which rooms are open. Each player's thread holds a [`Login`], and does the shared
//! work as it comes by: whoever wakes first ticks a co-op world or starts a race. Nothing here waits for a player, and
//! nothing is drawn under a lock, so one who stalls holds up nobody.
//!
//! Times are those of the server's clock, which all of its sessions share.

mod arrival;
mod broadcast;
mod coop;
pub mod database;
mod door;
mod emote;
mod host;
mod leaderboard;
mod link_codes;
mod live_game;
mod lobby;
mod member;
mod nearby;
mod orders;
mod playlist;
mod presence;
pub mod publishing;
mod race;
mod recordings;
mod room;
mod room_name;
mod seat;
mod series;
mod served;
mod stops;
mod viewing;
mod visit;

pub use arrival::{Admitted, Arrival, NO_NAME, PlayerData, Suggestion};
pub use broadcast::{Broadcast, Mirror};
pub use coop::{CoopPlayer, CoopSession, CoopWin, SceneVote, SharedKeys};
pub use emote::Emote;
pub use host::{Account, Host};
pub use leaderboard::Leaderboard;
pub use link_codes::{LINK_CODE_LIFETIME, LinkCodes};
pub use live_game::{LiveGame, LiveGameSender};
pub use lobby::{Lobby, LobbyPlayer};
pub use member::Member;
pub use orders::{OnlinePlayer, Order, mark_as_served};
pub use playlist::{PackPlace, Playlist, PlaylistEntry, RoomLevel};
pub use presence::{Login, Presence};
pub use race::{RaceProgress, RaceState, Racer};
pub use room::{Room, RoomKind, Round, RoundResults};
pub use room_name::RoomName;
pub use seat::{Seat, Unseated};
pub use series::Series;
pub use served::ServedPack;
pub use stops::Stops;
pub use viewing::Viewing;
pub use visit::{Visit, Visitor, Visits};
