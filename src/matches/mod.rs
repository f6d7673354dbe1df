//! Playing a level, with no screen.

mod recorder;

pub use recorder::Recorder;
