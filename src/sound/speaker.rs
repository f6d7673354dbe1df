//! The audio device, on a thread of its own since opening one can take a while.

use std::collections::BTreeMap;
use std::fs::File;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use rodio::buffer::SamplesBuffer;
use rodio::{Decoder, DeviceSinkBuilder, MixerDeviceSink, Source};

use super::{Cue, synth};
use crate::term::Waker;

/// A user's file is cut off here.
const LONGEST_EFFECT: Duration = Duration::from_secs(10);

/// The device is closed after this much silence, so that a menu costs no CPU time.
const IDLE: Duration = LONGEST_EFFECT.saturating_add(Duration::from_secs(1));

/// About 20 ms. rodio's default is heard as a late jump.
const BUFFER_FRAMES: u32 = 1024;

pub struct Speaker {
    cues: SyncSender<(Cue, f32)>,
    messages: Receiver<String>,
}

impl Speaker {
    pub fn start(files: BTreeMap<Cue, PathBuf>, waker: Waker) -> Self {
        let (cues, to_play) = mpsc::sync_channel(8);
        let (complaints, messages) = mpsc::channel();
        thread::spawn(move || {
            let effects = load(&files, |complaint| {
                if complaints.send(complaint).is_ok() {
                    waker.wake();
                }
            });
            play_all(&effects, &to_play);
        });
        Self { cues, messages }
    }

    /// With no device, or too much waiting, the cue is dropped.
    pub fn play(&self, cue: Cue, volume: f32) {
        self.cues.try_send((cue, volume)).ok();
    }

    pub fn take_message(&self) -> Option<String> {
        self.messages.try_recv().ok()
    }
}

fn play_all(effects: &BTreeMap<Cue, SamplesBuffer>, cues: &Receiver<(Cue, f32)>) {
    // ALSA would print its troubles over the game.
    #[cfg(target_os = "linux")]
    let _troubles = alsa::Output::local_error_handler();
    while let Ok(first) = cues.recv() {
        let Some(device) = open_device() else { return };
        for (cue, volume) in std::iter::once(first).chain(until_idle(cues)) {
            device.mixer().add(effects[&cue].clone().amplify(volume * volume));
        }
    }
}

fn until_idle(cues: &Receiver<(Cue, f32)>) -> impl Iterator<Item = (Cue, f32)> {
    std::iter::from_fn(|| cues.recv_timeout(IDLE).ok())
}

fn open_device() -> Option<MixerDeviceSink> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    let builder = builder.with_buffer_size(rodio::cpal::BufferSize::Fixed(BUFFER_FRAMES)).with_error_callback(|_| {});
    let mut device = builder.open_sink_or_fallback().ok()?;
    device.log_on_drop(false);
    Some(device)
}

fn load(files: &BTreeMap<Cue, PathBuf>, complain: impl Fn(String)) -> BTreeMap<Cue, SamplesBuffer> {
    let own = |cue| {
        let path = files.get(&cue)?;
        decode(path).map_err(|error| complain(format!("Cannot play {}: {error}", path.display()))).ok()
    };
    let rate = const { NonZero::new(synth::SAMPLE_RATE).unwrap() };
    let built_in = |cue| SamplesBuffer::new(NonZero::<u16>::MIN, rate, synth::samples(cue));
    Cue::ALL.iter().map(|&cue| (cue, own(cue).unwrap_or_else(|| built_in(cue)))).collect()
}

fn decode(path: &Path) -> anyhow::Result<SamplesBuffer> {
    let source = Decoder::try_from(File::open(path)?)?.take_duration(LONGEST_EFFECT);
    Ok(SamplesBuffer::new(source.channels(), source.sample_rate(), source.collect::<Vec<_>>()))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    /// A tenth of a second of 8-bit mono at 8 kHz.
    fn wav() -> Vec<u8> {
        let header =
            b"RIFF\x44\x03\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x20\x03\0\0";
        [&header[..], &[200; 800]].concat()
    }

    #[test]
    fn a_users_file_replaces_an_effect_and_a_bad_one_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let (good, bad) = (folder.path().join("good.wav"), folder.path().join("bad.wav"));
        std::fs::write(&good, wav()).unwrap();
        std::fs::write(&bad, "words").unwrap();
        let complaints = RefCell::new(Vec::new());
        let files = BTreeMap::from([(Cue::Jump, good), (Cue::Coin, bad)]);
        let effects = load(&files, |complaint| complaints.borrow_mut().push(complaint));

        assert_eq!(effects[&Cue::Jump].clone().count(), 800);
        assert_eq!(Vec::from_iter(effects[&Cue::Coin].clone()), synth::samples(Cue::Coin));
        assert!(matches!(&complaints.borrow()[..], [complaint] if complaint.contains("bad.wav")));
    }
}
