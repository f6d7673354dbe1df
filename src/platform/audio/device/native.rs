//! The system's own sound library, through rodio: Core Audio, WASAPI or ALSA.

use std::num::NonZero;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use rodio::cpal::BufferSize;
use rodio::{DeviceSinkBuilder, Source};

use super::Feed;
use crate::platform::audio::SAMPLE_RATE;

/// About 20 ms. rodio's default is heard as a late jump.
const BUFFER_FRAMES: u32 = 1024;
const FRAMES_AT_A_TIME: usize = 128;

pub fn play(feed: &Feed) -> Result<()> {
    // ALSA would print its errors over the game.
    #[cfg(target_os = "linux")]
    let _error_handler = alsa::Output::local_error_handler();
    let builder = DeviceSinkBuilder::from_default_device()?.with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES));
    let mut device = builder.with_error_callback(|_| {}).open_sink_or_fallback()?;
    device.log_on_drop(false);

    let (feed, (ended, end)) = (feed.clone(), mpsc::channel());
    let blocks = std::iter::from_fn(move || {
        let frames = feed.take(FRAMES_AT_A_TIME);
        if frames.is_none() {
            ended.send(()).ok();
        }
        frames
    });
    device.mixer().add(Samples(blocks.fuse().flatten().flatten()));
    Ok(end.recv()?)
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
