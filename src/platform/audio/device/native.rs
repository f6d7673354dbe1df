//! The system's own sound library, through rodio: Core Audio, WASAPI or ALSA.

use std::num::NonZero;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, Source};

use super::Feed;
use crate::platform::audio::SAMPLE_RATE;

/// About 20 ms. rodio's default is heard as a late jump.
const BUFFER_FRAMES: u32 = 1024;
const FRAMES_AT_A_TIME: usize = 128;
/// Before a device is opened again, so that one which fails at once does not keep the thread spinning.
const REST: Duration = Duration::from_millis(100);

pub fn describe() -> Result<String> {
    #[cfg(target_os = "linux")]
    let _error_handler = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device().context("there is no output device")?;
    device.default_output_config().context("the output device cannot be opened")?;
    Ok(device.description()?.name().to_owned())
}

pub fn play(feed: &Feed) -> Result<()> {
    // ALSA would print its errors over the game.
    #[cfg(target_os = "linux")]
    let _error_handler = alsa::Output::local_error_handler();
    let builder = DeviceSinkBuilder::from_default_device()?.with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES));
    let (ended, end) = mpsc::channel();
    let lost = ended.clone();
    // Windows leaves a stream on its old device when the default changes, and cpal reports that as one of these.
    let on_error = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable) {
            lost.send(()).ok();
        }
    };
    let mut device = builder.with_error_callback(on_error).open_sink_or_fallback()?;
    device.log_on_drop(false);

    let feed = feed.clone();
    let blocks = std::iter::from_fn(move || {
        let frames = feed.take(FRAMES_AT_A_TIME);
        if frames.is_none() {
            ended.send(()).ok();
        }
        frames
    });
    device.mixer().add(Samples(blocks.fuse().flatten().flatten()));
    end.recv()?;
    drop(device);
    std::thread::sleep(REST);
    Ok(())
}

struct Samples<I>(I);

impl<I: Iterator<Item = f32>> Iterator for Samples<I> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl<I: Iterator<Item = f32>> Source for Samples<I> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> NonZero<u16> {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> NonZero<u32> {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
