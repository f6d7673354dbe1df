//! The way in: the title, and the lists of levels that it leads to.

mod levels;
mod title;

pub use title::Title;
