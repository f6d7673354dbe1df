//! The way in: the title, and the lists of levels that it leads to.

mod account;
mod daily;
mod levels;
mod map;
mod preview;
mod published;
mod title;

pub use account::{AccountScreen, Destination};
pub use daily::Daily;
pub use map::WorldMap;
pub use published::{Browser, Publisher};
pub use title::Title;
