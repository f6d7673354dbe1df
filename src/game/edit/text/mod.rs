//! Writes edits back into a file's own text, so that all that was not edited stays byte for byte.
//!
//! Every save starts again from the text as it was opened. So undoing back past a save still
//! brings back the comments and spacing of what was deleted.

mod level;
mod line_ends;
mod logic;
mod looks;
mod pack;
mod rows;
mod scenes;
mod tables;

pub use level::LevelText;
pub use pack::PackText;
