//! Adds up whatever is playing. It knows no device and no clock: time passes as frames are taken.

use std::collections::BTreeMap;

use super::clip::{Clip, Frames};
use super::{SAMPLE_RATE, StereoSample};

const RATE: f32 = SAMPLE_RATE as f32;

/// An effect is cut off here.
const LONGEST_EFFECT: usize = 10 * SAMPLE_RATE as usize;

/// The device is closed after this many frames with nothing to play, so that a menu costs no CPU time.
const IDLE: u32 = 5 * SAMPLE_RATE;

/// The seconds in which music comes in or goes out.
const MUSIC_FADE: f32 = 0.15;

/// No sample is louder. After a peak, the volume comes back over `RECOVERY` seconds.
pub const CEILING: f32 = 0.9;
const RECOVERY: f32 = 0.5;

/// How much of the tail of a cut-off sound is left after each frame.
const SMOOTHING: f32 = 0.99;

/// A clip, and what its samples are multiplied by.
#[derive(Clone)]
pub struct Playback {
    pub clip: Clip,
    pub gain: f32,
}

pub enum MixerCommand {
    /// An effect cuts off the one of the same name, unless `waits` says to let that one end instead.
    Effect { name: &'static str, waits: bool, playback: Playback },
    /// `None` pauses the music, which goes on from there if it is the next to be asked for.
    Music(Option<Playback>),
}

#[derive(Default)]
pub struct Mixer {
    effects: BTreeMap<&'static str, Playing>,
    wanted_music: Option<Playback>,
    music: Option<Music>,
    /// Where a sound was cut off, dying away. A sudden drop to zero would be a click.
    remnant: StereoSample,
    /// How much of the volume is held back, to keep under the ceiling.
    held_back: f32,
    idle_frames: u32,
}

struct Playing {
    frames: Frames,
    gain: f32,
    last: StereoSample,
}

struct Music {
    clip: Clip,
    playing: Playing,
}

impl Playing {
    fn next(&mut self) -> Option<StereoSample> {
        self.last = self.frames.next()?.map(|sample| sample * self.gain);
        Some(self.last)
    }
}

impl Mixer {
    pub fn apply(&mut self, command: MixerCommand) {
        self.idle_frames = 0;
        match command {
            MixerCommand::Music(music) => self.wanted_music = music,
            MixerCommand::Effect { name, waits: true, .. } if self.effects.contains_key(name) => {}
            MixerCommand::Effect { name, playback: Playback { clip, gain }, .. } => {
                let effect = Playing { frames: Box::new(clip.frames().take(LONGEST_EFFECT)), gain, last: [0.0; 2] };
                if let Some(cut) = self.effects.insert(name, effect) {
                    add(&mut self.remnant, cut.last);
                }
            }
        }
    }

    pub fn stop_effects(&mut self) {
        self.effects.clear();
    }

    pub fn is_busy(&self) -> bool {
        self.wanted_music.is_some() || !self.effects.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.idle_frames >= IDLE
    }

    pub fn next_frame(&mut self) -> StereoSample {
        self.idle_frames = if self.is_busy() { 0 } else { self.idle_frames.saturating_add(1) };
        let mut sum = self.next_music_frame();
        self.effects.retain(|_, effect| match effect.next() {
            Some(frame) => {
                add(&mut sum, frame);
                true
            }
            None => {
                add(&mut self.remnant, effect.last);
                false
            }
        });
        add(&mut sum, self.remnant);
        // Numbers that are nearly zero are slow to multiply.
        self.remnant = self.remnant.map(|sample| if sample.abs() < 1e-6 { 0.0 } else { sample * SMOOTHING });
        self.limit(sum)
    }

    /// Other music waits until this has faded out.
    fn next_music_frame(&mut self) -> StereoSample {
        let is_wanted = |music: &Music| self.wanted_music.as_ref().is_some_and(|wanted| wanted.clip.is(&music.clip));
        if let Some(Playback { clip, .. }) = &self.wanted_music
            && self.music.as_ref().is_none_or(|music| !is_wanted(music) && music.playing.gain == 0.0)
        {
            let playing = Playing { frames: clip.frames(), gain: 0.0, last: [0.0; 2] };
            self.music = Some(Music { clip: clip.clone(), playing });
        }
        let Some(music) = &mut self.music else { return [0.0; 2] };
        let goal = self.wanted_music.as_ref().filter(|_| is_wanted(music)).map_or(0.0, |wanted| wanted.gain);
        let (playing, most) = (&mut music.playing, 1.0 / (MUSIC_FADE * RATE));
        playing.gain = goal.clamp(playing.gain - most, playing.gain + most);
        if playing.gain == 0.0 {
            return [0.0; 2];
        }
        playing.next().unwrap_or_else(|| {
            // A recording need not end where it begins.
            add(&mut self.remnant, playing.last);
            playing.frames = music.clip.frames();
            let first = playing.next().unwrap_or_default();
            add(&mut self.remnant, first.map(|sample| -sample));
            first
        })
    }

    fn limit(&mut self, frame: StereoSample) -> StereoSample {
        let peak = frame[0].abs().max(frame[1].abs());
        self.held_back = (self.held_back - 1.0 / (RECOVERY * RATE)).max(1.0 - CEILING / peak.max(CEILING));
        frame.map(|sample| sample * (1.0 - self.held_back))
    }
}

fn add(sum: &mut StereoSample, frame: StereoSample) {
    *sum = [sum[0] + frame[0], sum[1] + frame[1]];
}
