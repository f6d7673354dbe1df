//! Something to play: a tune, or a recording.

use std::io::Cursor;
use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;

use rodio::conversions::{ChannelCountConverter, SampleRateConverter};
use rodio::{Decoder, Source as _};

use super::synth::Synth;
use super::tune::Tune;
use super::{SAMPLE_RATE, StereoSample, headers};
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
        let refusal = |reason: &str| Source::new(name, "").error(Problem::whole(reason));
        let bytes = Arc::from(headers::checked(bytes).map_err(|reason| refusal(&reason))?);
        match decode(&bytes).and_then(|mut frames| frames.next()) {
            Some(_) => Ok(Self::Recording(bytes)),
            None => Err(refusal(headers::NO_SOUND)),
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
    let decoder = Decoder::new(Cursor::new(bytes.clone())).ok()?;
    let (rate, channels) = (decoder.sample_rate(), decoder.channels());
    let resampled = SampleRateConverter::new(decoder, rate, NonZero::new(SAMPLE_RATE)?, channels);
    let stereo = ChannelCountConverter::new(resampled, channels, NonZero::new(2)?);
    // A file of floats can hold anything.
    let mut samples = stereo.map(|sample| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) });
    Some(Box::new(std::iter::from_fn(move || Some([samples.next()?, samples.next()?]))))
}
