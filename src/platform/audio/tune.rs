//! Music and effects written as text. `docs/sound.md` gives the format.

use super::SAMPLE_RATE;
use crate::support::{Field, Fields, FileError, Problem, Source};

const FORMAT: u32 = 1;
const MOST_VOICES: usize = 8;
const MOST_STEPS: u32 = 4096;

/// Voices that sound together.
#[derive(Debug, PartialEq)]
pub struct Tune {
    pub samples_per_step: u32,
    pub voices: Vec<Voice>,
}

#[derive(Debug, PartialEq)]
pub struct Voice {
    pub wave: Wave,
    pub volume: f32,
    /// The seconds that a note takes to reach its full volume.
    pub attack: f32,
    /// The seconds in which a note loses half of its volume.
    pub fade: f32,
    /// In semitones.
    pub vibrato: f32,
    pub notes: Vec<Note>,
    /// How many times the notes are played.
    pub repeat: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    Square,
    Pulse,
    Saw,
    Triangle,
    Sine,
    Noise,
}

const WAVES: [(&str, Wave); 6] = [
    ("square", Wave::Square),
    ("pulse", Wave::Pulse),
    ("saw", Wave::Saw),
    ("triangle", Wave::Triangle),
    ("sine", Wave::Sine),
    ("noise", Wave::Noise),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// The MIDI pitches that it slides from and to. A rest has none.
    pub pitches: Option<(i16, i16)>,
    pub steps: u32,
}

impl Tune {
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        source.parse(|mut file| {
            file.format(FORMAT)?;
            let step = file.require("step")?.number(0.005, 2.0)?;
            let listed = file.require("voices")?;
            let voices = listed.list(MOST_VOICES)?.into_iter().map(|voice| read_voice(voice.table()?, source));
            let voices = voices.collect::<Result<Vec<_>, _>>()?;
            if voices.is_empty() {
                return Err(listed.problem("there must be at least one voice"));
            }
            file.finish()?;
            Ok(Self { samples_per_step: (step * f64::from(SAMPLE_RATE)).round() as u32, voices })
        })
    }
}

fn read_voice(mut table: Fields, source: &Source) -> Result<Voice, Problem> {
    let mut number = |name, most, default| {
        let number = table.read(name, |field| field.number(0.0, most))?;
        Ok::<_, Problem>(number.map_or(default, |number| number as f32))
    };
    let voice = Voice {
        volume: number("volume", 1.0, 0.5)?,
        attack: number("attack", 10.0, 0.0)?,
        fade: number("fade", 60.0, f32::INFINITY)?,
        vibrato: number("vibrato", 12.0, 0.0)?,
        wave: table.read("wave", |field| field.choice("wave", WAVES))?.unwrap_or(Wave::Square),
        repeat: table.read("repeat", |field| field.whole(1, 256))?.unwrap_or(1),
        notes: read_notes(&table.require("notes")?, source)?,
    };
    table.finish().map(|()| voice)
}

fn read_notes(field: &Field, source: &Source) -> Result<Vec<Note>, Problem> {
    let text = field.raw_text()?;
    // A string with escapes is not in the file as it reads, so then all of it is marked.
    let start = source.text()[field.span()].find(text).map(|offset| field.span().start + offset);
    let problem = |word: &str, message: String| {
        let at = start.map(|start| start + (word.as_ptr().addr() - text.as_ptr().addr()));
        Problem::at(at.map_or(field.span(), |at| at..at + word.len()), message)
    };
    let mut notes: Vec<Note> = Vec::new();
    let (mut steps, mut first_bar) = (0, None);
    for bar in text.split(['|', '\n']).map(str::trim).filter(|bar| !bar.is_empty()) {
        let length = bar.split_whitespace().count();
        let first = *first_bar.get_or_insert(length);
        if text.contains('|') && length != first {
            return Err(problem(bar, format!("this bar has {length} steps, but the first has {first}")));
        }
        for word in bar.split_whitespace() {
            steps += 1;
            match (word, notes.last_mut()) {
                _ if steps > MOST_STEPS => return Err(problem(word, format!("the limit is {MOST_STEPS} steps"))),
                ("-", Some(note)) => note.steps += 1,
                ("-", None) => return Err(problem(word, "`-` holds a note, and there is none before it".into())),
                (".", _) => notes.push(Note { pitches: None, steps: 1 }),
                _ => {
                    let hint = "this is not a note such as `c4`, `f#5`, `bb3` or `c4>g4`, a hold `-` or a rest `.`";
                    let pitches = read_slide(word).ok_or_else(|| problem(word, hint.into()))?;
                    notes.push(Note { pitches: Some(pitches), steps: 1 });
                }
            }
        }
    }
    if notes.is_empty() { Err(field.problem("there are no notes here")) } else { Ok(notes) }
}

fn read_slide(word: &str) -> Option<(i16, i16)> {
    let (from, to) = word.split_once('>').unwrap_or((word, word));
    Some((read_pitch(from)?, read_pitch(to)?))
}

fn read_pitch(word: &str) -> Option<i16> {
    let (letter, accidental, octave) = match *word.to_ascii_lowercase().as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"c d ef g a b".iter().position(|&known| known == letter)?;
    let octave = char::from(octave).to_digit(10)?;
    Some(12 * (octave as i16 + 1) + semitone as i16 + accidental)
}
