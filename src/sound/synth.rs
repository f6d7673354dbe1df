//! The built-in effects, made from a few notes each.

use super::Cue;

pub const SAMPLE_RATE: u32 = 44_100;

/// Leaves room for several effects at once.
const PEAK: f32 = 0.25;

/// A note fades in over this many samples, or it would click.
const ATTACK: f32 = 64.0;

#[derive(Clone, Copy)]
enum Wave {
    Square,
    Triangle,
    Noise,
}

/// A wave, the MIDI pitches that it slides from and to, and its length in milliseconds.
type Note = (Wave, u8, u8, u32);

fn notes(cue: Cue) -> &'static [Note] {
    use Wave::{Noise, Square, Triangle};
    match cue {
        Cue::Jump => &[(Triangle, 62, 79, 130)],
        Cue::Coin => &[(Square, 86, 86, 40), (Square, 90, 90, 40), (Square, 93, 93, 140)],
        Cue::Stomp => &[(Noise, 96, 84, 30), (Triangle, 60, 43, 110)],
        Cue::Bump => &[(Triangle, 48, 41, 90)],
        Cue::Smash => &[(Noise, 105, 76, 220)],
        Cue::Throw => &[(Square, 81, 69, 70)],
        Cue::Spring => &[(Triangle, 50, 57, 60), (Triangle, 55, 86, 200)],
        Cue::PowerUp => &[(Square, 62, 66, 70), (Square, 66, 69, 70), (Square, 69, 74, 70), (Square, 74, 81, 220)],
        Cue::ExtraLife => {
            &[(Triangle, 81, 81, 90), (Triangle, 86, 86, 90), (Triangle, 85, 85, 90), (Triangle, 93, 93, 260)]
        }
        Cue::Checkpoint => &[(Triangle, 74, 74, 110), (Triangle, 81, 81, 240)],
        Cue::Hurt => &[(Square, 69, 62, 90), (Square, 62, 53, 160)],
        Cue::Death => &[(Square, 69, 68, 160), (Square, 65, 64, 160), (Square, 62, 61, 160), (Triangle, 57, 38, 520)],
        Cue::Victory => &[
            (Square, 74, 74, 130),
            (Square, 69, 69, 130),
            (Square, 74, 74, 130),
            (Square, 78, 78, 260),
            (Square, 76, 76, 130),
            (Square, 81, 81, 130),
            (Square, 86, 86, 620),
        ],
    }
}

/// One channel at [`SAMPLE_RATE`].
pub fn samples(cue: Cue) -> Vec<f32> {
    notes(cue).iter().flat_map(|&note| play(note)).collect()
}

fn play((wave, from, to, milliseconds): Note) -> impl Iterator<Item = f32> {
    let length = SAMPLE_RATE * milliseconds / 1000;
    let mut cycles = 0.0_f32;
    (0..length).map(move |index| {
        let progress = index as f32 / length as f32;
        let pitch = f32::from(from) + (f32::from(to) - f32::from(from)) * progress;
        cycles += 440.0 * ((pitch - 69.0) / 12.0).exp2() / SAMPLE_RATE as f32;
        let envelope = (index as f32 / ATTACK).min(1.0) * (1.0 - progress * progress);
        wave.at(cycles) * envelope * PEAK
    })
}

impl Wave {
    fn at(self, cycles: f32) -> f32 {
        match self {
            // Quieter, since it sounds the loudest.
            Self::Square => 0.6_f32.copysign(0.5 - cycles.fract()),
            Self::Triangle => 4.0 * (cycles.fract() - 0.5).abs() - 1.0,
            // A new level every cycle, so that noise has a pitch too.
            Self::Noise => {
                let mixed = (cycles as u32).wrapping_mul(0x9e37_79b9);
                let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
                f32::from((mixed >> 24) as u8) / 127.5 - 1.0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_heard_and_neither_clips_nor_clicks() {
        for &cue in Cue::ALL {
            let samples = samples(cue);
            let loudest = samples.iter().fold(0.0_f32, |most, sample| most.max(sample.abs()));
            assert!((0.1..=PEAK).contains(&loudest), "{cue:?} peaks at {loudest}");
            assert!(samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001, "{cue:?} clicks");
        }
    }

    #[test]
    fn pitch_69_is_440_hertz() {
        let second: Vec<f32> = play((Wave::Square, 69, 69, 1000)).collect();
        let rises = second.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] > 0.0).count();
        assert!(rises.abs_diff(440) <= 1, "{rises}");
    }
}
