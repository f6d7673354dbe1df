//! Turns clips into sound. It knows nothing of the game.
//!
//! ```text
//! Clip (a tune or a recording) -> Mixer -> device
//! ```

mod clip;
mod device;
mod headers;
mod mixer;
mod synth;
mod tune;

pub use clip::Clip;
pub use device::{describe_device, start_device};
#[cfg(test)]
pub use mixer::{CEILING, Mixer};
pub use mixer::{MixerCommand, Playback};

pub const SAMPLE_RATE: u32 = 44_100;

/// A sample for the left and one for the right, from -1 to 1.
pub type StereoSample = [f32; 2];
