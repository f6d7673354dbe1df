//! Turns a tune into samples, as they are wanted.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::SAMPLE_RATE;
use super::tune::{Note, Tune, Voice, Wave};

const RATE: f32 = SAMPLE_RATE as f32;

/// A voice at full volume. It leaves room for others.
const PEAK: f32 = 0.5;

/// Every note rises from silence and sinks back to it, so neither a note nor a loop can click. In seconds.
const SHORTEST_ATTACK: f32 = 0.0015;
const LONGEST_RELEASE: f32 = 0.06;

const VIBRATO_HERTZ: f32 = 5.5;

/// Pitch and volume change slowly, so they are worked out once for this many samples.
const GRAIN: u32 = 32;

/// One channel at [`SAMPLE_RATE`], until the longest voice ends.
pub struct Synth {
    tune: Arc<Tune>,
    playheads: Vec<Playhead>,
}

impl Synth {
    pub fn new(tune: Arc<Tune>) -> Self {
        Self { playheads: vec![Playhead::default(); tune.voices.len()], tune }
    }
}

impl Iterator for Synth {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let voices = self.playheads.iter_mut().zip(&self.tune.voices);
        voices
            .filter_map(|(playhead, voice)| playhead.next(voice, self.tune.samples_per_step))
            .reduce(|sum, next| sum + next)
    }
}

/// How far one voice has come.
#[derive(Clone, Default)]
struct Playhead {
    notes_played: usize,
    /// Samples since the note began.
    age: u32,
    /// Whole cycles of the wave, and the part of the next.
    cycles: u32,
    phase: f32,
    cycles_a_sample: f32,
    volume: f32,
}

impl Playhead {
    fn next(&mut self, voice: &Voice, samples_per_step: u32) -> Option<f32> {
        if self.notes_played == voice.notes.len() * voice.repeat as usize {
            return None;
        }
        let note = voice.notes[self.notes_played % voice.notes.len()];
        let length = note.steps * samples_per_step;
        if self.age.is_multiple_of(GRAIN) {
            self.follow(voice, note, length);
        }
        let sample = self.wave(voice.wave) * self.volume * envelope(voice, self.age, length);
        self.phase += self.cycles_a_sample;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.cycles = self.cycles.wrapping_add(1);
        }
        self.age += 1;
        if self.age == length {
            (self.notes_played, self.age) = (self.notes_played + 1, 0);
        }
        Some(sample)
    }

    fn follow(&mut self, voice: &Voice, note: Note, length: u32) {
        let Some((from, to)) = note.pitches else {
            self.volume = 0.0;
            return;
        };
        let seconds = self.age as f32 / RATE;
        let slide = f32::from(to - from) * self.age as f32 / length as f32;
        let pitch = f32::from(from) + slide + voice.vibrato * (TAU * VIBRATO_HERTZ * seconds).sin();
        self.cycles_a_sample = (440.0 * ((pitch - 69.0) / 12.0).exp2() / RATE).min(0.5);
        self.volume = PEAK * voice.volume * (-seconds / voice.fade.max(SHORTEST_ATTACK)).exp2();
    }

    /// From -1 to 1, with a mean of 0. The bright waves are made quieter, since they sound the loudest.
    fn wave(&self, wave: Wave) -> f32 {
        let phase = self.phase;
        match wave {
            Wave::Square => 0.6 * (self.saw(0.0) - self.saw(0.5)),
            Wave::Pulse => 0.6 * (self.saw(0.0) - self.saw(0.25)),
            Wave::Saw => 0.8 * self.saw(0.0),
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Sine => (TAU * phase).sin(),
            // A new level every cycle, so that noise has a pitch too.
            Wave::Noise => {
                let mixed = self.cycles.wrapping_mul(0x9e37_79b9);
                let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
                f32::from((mixed >> 24) as u8) / 127.5 - 1.0
            }
        }
    }

    /// A ramp whose drop is rounded over two samples (PolyBLEP). A sharp one would whistle out of tune on high notes.
    fn saw(&self, shift: f32) -> f32 {
        let phase = (self.phase + shift).fract();
        let nearness = |distance: f32| (1.0 - distance / self.cycles_a_sample).max(0.0).powi(2);
        2.0 * phase - 1.0 + nearness(phase) - nearness(1.0 - phase)
    }
}

fn envelope(voice: &Voice, age: u32, length: u32) -> f32 {
    let rise = age as f32 / (voice.attack.max(SHORTEST_ATTACK) * RATE);
    let release = (length - age) as f32 / (length as f32 / 3.0).min(LONGEST_RELEASE * RATE);
    rise.min(1.0) * release.min(1.0)
}
