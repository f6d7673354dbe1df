//! Something to play: a tune, or a recording.

use std::io::Cursor;
use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;

use rodio::conversions::{ChannelCountConverter, SampleRateConverter};
use rodio::{Decoder, Source as _};

use super::synth::Synth;
use super::tune::Tune;
use super::{SAMPLE_RATE, StereoSample};
use crate::support::{FileError, Problem, Source};

pub type Frames = Box<dyn Iterator<Item = StereoSample> + Send>;

/// Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub enum Clip {
    Tune(Arc<Tune>),
    /// A file's bytes. They are decoded while they play, so a long one takes no more memory than its file.
    Recording(Arc<[u8]>),
}

impl Clip {
    /// Reads a tune if `name` ends in `.toml`, and otherwise a WAV, FLAC, MP3 or Ogg Vorbis recording.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let tune = Tune::parse(&Source::new(name, &String::from_utf8_lossy(bytes)))?;
            return Ok(Self::Tune(tune.into()));
        }
        let bytes = Arc::from(bytes);
        match decode(&bytes).and_then(|mut frames| frames.next()) {
            Some(_) => Ok(Self::Recording(bytes)),
            None => Err(Source::new(name, "").error(Problem::whole("holds no WAV, FLAC, MP3 or Ogg Vorbis sound"))),
        }
    }

    pub fn frames(&self) -> Frames {
        match self {
            Self::Tune(tune) => Box::new(Synth::new(tune.clone()).map(|sample| [sample; 2])),
            Self::Recording(bytes) => decode(bytes).unwrap_or_else(|| Box::new(std::iter::empty())),
        }
    }

    /// Whether one is a clone of the other. Unlike `==`, it costs nothing.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tune(one), Self::Tune(other)) => Arc::ptr_eq(one, other),
            (Self::Recording(one), Self::Recording(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

fn decode(bytes: &Arc<[u8]>) -> Option<Frames> {
    // The WAV reader panics on a sample rate of zero.
    let mut header = bytes.windows(16).take(1 << 16);
    if header.find(|chunk| chunk.starts_with(b"fmt ")).is_some_and(|chunk| chunk.ends_with(&[0; 4])) {
        return None;
    }
    let decoder = Decoder::new(Cursor::new(bytes.clone())).ok()?;
    let (rate, channels) = (decoder.sample_rate(), decoder.channels());
    let resampled = SampleRateConverter::new(decoder, rate, NonZero::new(SAMPLE_RATE)?, channels);
    let stereo = ChannelCountConverter::new(resampled, channels, NonZero::new(2)?);
    // A file of floats can hold anything.
    let mut samples = stereo.map(|sample| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) });
    Some(Box::new(std::iter::from_fn(move || Some([samples.next()?, samples.next()?]))))
}
