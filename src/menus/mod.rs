//! The way in: the title, and the lists of levels that it leads to.

mod glimpse;
mod levels;
mod published;
mod title;

#[cfg(feature = "internals")]
pub use published::{Browser, Patron};
pub use title::Title;
