use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};

use super::*;
use crate::platform::audio::{CEILING, Mixer, SAMPLE_RATE};
use crate::sim::Theme;

const LOUD: Loudness = Loudness { volume: 1.0, music_volume: 1.0, muted: false, bell: false };
const SECOND: usize = SAMPLE_RATE as usize;

/// A [`Sound`] whose speaker is a mixer that the test listens to.
struct Studio {
    sound: Sound,
    commands: Receiver<MixerCommand>,
    mixer: Mixer,
}

impl Studio {
    fn new() -> Self {
        let (speaker, commands) = mpsc::channel();
        Self { sound: Sound { speaker: Some(speaker), ..Sound::default() }, commands, mixer: Mixer::default() }
    }

    /// The left channel of the next frames.
    fn listen(&mut self, frames: usize) -> Vec<f32> {
        self.commands.try_iter().for_each(|command| self.mixer.apply(command));
        (0..frames).map(|_| self.mixer.next_frame()[0]).collect()
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn sharpest_step(samples: &[f32]) -> f32 {
    peak(&Vec::from_iter(samples.windows(2).map(|pair| pair[1] - pair[0])))
}

fn samples(clip: &Clip) -> Vec<f32> {
    clip.frames().map(|frame| frame[0]).collect()
}

fn tune(text: &str) -> Result<Clip, String> {
    Clip::read("a.toml", text.as_bytes()).map_err(|error| error.one_line())
}

/// Mono, with eight bits a sample.
fn wav(rate: u32, samples: &[u8]) -> Vec<u8> {
    let (length, rate) = (samples.len() as u32, rate.to_le_bytes());
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0";
    let (whole, data) = ((length + 36).to_le_bytes(), length.to_le_bytes());
    [&b"RIFF"[..], &whole, format, &rate, &rate, b"\x01\0\x08\0data", &data, samples].concat()
}

#[test]
fn every_cue_has_a_short_effect_that_starts_at_once() {
    for cue in Cue::all() {
        let samples = samples(SoundBank::built_in().effect(cue).unwrap());
        assert!(samples.len() < 3 * SECOND, "{cue:?}");
        assert!((0.01..CEILING).contains(&peak(&samples)), "{cue:?}");
        assert!(cue.is_continuous() || peak(&samples[..SECOND / 50]) > peak(&samples) / 10.0, "{cue:?}");
    }
}

#[test]
fn every_theme_and_the_bosses_have_a_loop_whose_voices_end_together_in_silence() {
    for name in Theme::ALL.iter().map(|theme| theme.name()).chain([BOSS_MUSIC]) {
        let Some(clip @ Clip::Tune(tune)) = SoundBank::built_in().music(name) else { panic!("{name} has no music") };
        let mut steps = tune.voices.iter().map(|it| it.repeat * it.notes.iter().map(|note| note.steps).sum::<u32>());
        let first = steps.next().unwrap();
        assert!(steps.all(|steps| steps == first), "{name}");

        let samples = samples(clip);
        assert!(peak(&[samples[0], samples[samples.len() - 1]]) < 0.001, "{name}");
        assert!((0.1..CEILING).contains(&peak(&samples)), "{name}");
    }
}

#[test]
fn notes_have_their_pitch_and_length() {
    for (notes, seconds, cycles) in [("a4", 1, 440), ("A3 -", 2, 440), ("c#5 .", 2, 554), ("db5", 1, 554)] {
        let samples = samples(&tune(&format!("step = 1\nvoices = [{{ wave = 'sine', notes = '{notes}' }}]")).unwrap());
        let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert_eq!(samples.len(), seconds * SECOND, "{notes}");
        assert!(rises.abs_diff(cycles) <= 1, "{notes}: {rises}");
    }
}

#[test]
fn a_mistake_in_a_tune_is_pointed_at() {
    for (notes, message) in [
        ("c4 h4", "a.toml:3:13: this is not a note"),
        ("- c4", "a.toml:3:10: `-` holds a note"),
        ("c4 d4 | e4", "a.toml:3:18: this bar has 1 steps, but the first has 2"),
        ("c4>é", "a.toml:3:10: this is not a note"),
        (" ", "a.toml:3:9: there are no notes"),
        (&"c4 ".repeat(5000), "the limit is 4096 steps"),
    ] {
        let error = tune(&format!("step = 0.1\n[[voices]]\nnotes = '{notes}'")).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn everything_at_once_does_not_clip() {
    let mut studio = Studio::new();
    studio.sound.set_music(Some(BOSS_MUSIC), LOUD);
    Cue::all().for_each(|cue| studio.sound.play(cue, LOUD));
    assert!((peak(&studio.listen(SECOND)) - CEILING).abs() < 0.001);
}

#[test]
fn a_recording_that_ends_far_from_its_beginning_loops_without_a_click() {
    let ramp = Vec::from_iter((0..=255).flat_map(|level| [level; 20]));
    let clip = Clip::read("ramp.wav", &wav(SAMPLE_RATE, &ramp)).unwrap();
    let mut studio = Studio::new();
    studio.mixer.apply(MixerCommand::Music(Some(Playback { clip, gain: 0.5 })));
    let heard = studio.listen(SECOND);
    assert!(peak(&heard[SECOND / 2..]) > 0.4);
    assert!(sharpest_step(&heard) < 0.02, "{}", sharpest_step(&heard));
}

#[test]
fn music_has_its_own_volume_and_goes_on_from_where_it_was_held() {
    let mut studio = Studio::new();
    studio.sound.set_music(Some("cave"), Loudness { volume: 0.0, ..LOUD });
    assert!(peak(&studio.listen(SECOND)) > 0.05);

    studio.sound.set_music(Some("cave"), Loudness { music_volume: 0.0, ..LOUD });
    assert_eq!(peak(&studio.listen(SECOND)[SECOND / 2..]), 0.0);
    assert!(!studio.mixer.is_busy());

    studio.sound.set_music(Some("cave"), LOUD);
    let resumed = &studio.listen(SECOND)[SECOND / 2..];
    let whole = samples(SoundBank::built_in().music("cave").unwrap());
    assert!(whole.windows(resumed.len()).position(|part| part == resumed).unwrap() > 3 * SECOND / 2);
}

#[test]
fn muting_asks_nothing_of_the_device() {
    let (mut studio, muted) = (Studio::new(), Loudness { muted: true, ..LOUD });
    studio.sound.play(Cue::Jump, muted);
    studio.sound.set_music(Some("cave"), muted);
    assert_eq!(studio.commands.try_iter().count(), 0);
}

#[test]
fn a_users_file_replaces_an_effect_and_a_bad_one_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("good.wav"), wav(8000, &[192; 800])).unwrap();
    std::fs::write(path("words.wav"), "words").unwrap();
    std::fs::write(path("still.wav"), wav(0, &[192; 800])).unwrap();
    let files = [(Cue::Jump, "good.wav"), (Cue::Coin, "words.wav"), (Cue::Stomp, "still.wav"), (Cue::Bump, "gone.wav")];
    let files = BTreeMap::from(files.map(|(cue, name)| (cue, path(name))));

    let mut studio = Studio::new();
    let errors = Vec::from_iter(studio.sound.use_files(&files).iter().map(FileError::one_line));
    let expected = ["words.wav: holds no WAV", "still.wav: holds no WAV", "gone.wav: cannot be read"];
    assert!(errors.len() == 3 && errors.iter().zip(expected).all(|(error, part)| error.contains(part)), "{errors:?}");
    assert!(studio.sound.use_files(&files).is_empty());

    studio.sound.play(Cue::Jump, LOUD);
    assert!((studio.listen(SECOND)[SECOND / 20] - 0.5).abs() < 0.01);
    studio.sound.play(Cue::Coin, LOUD);
    assert!(peak(&studio.listen(SECOND / 10)) > 0.05);
}

#[test]
fn the_manual_lists_every_cue() {
    let manual = include_str!("../../../docs/sound.md");
    for cue in Cue::all() {
        assert!(manual.contains(&format!("`{}`", cue.name())), "{cue:?}");
    }
}
