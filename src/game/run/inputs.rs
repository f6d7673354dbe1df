//! The buttons of a whole run, kept as stretches of ticks.

use crate::sim::{Input, TICKS_PER_SECOND};
use crate::support::{Field, Problem, choose};

/// The longest run: one day.
pub const LONGEST_RUN: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

const BUTTONS: [(&str, Input); 9] = [
    ("left", Input::LEFT),
    ("right", Input::RIGHT),
    ("up", Input::UP),
    ("down", Input::DOWN),
    ("run", Input::RUN),
    ("jump", Input::JUMP),
    ("fire", Input::FIRE),
    ("dash", Input::DASH),
    ("away", Input::AWAY),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    stretches: Vec<(u32, Input)>,
    ticks: u32,
}

impl Inputs {
    /// Adds a tick, unless the run is already as long as a file may hold.
    pub fn push(&mut self, input: Input) {
        if self.ticks < LONGEST_RUN {
            self.hold(1, input);
        }
    }

    fn hold(&mut self, ticks: u32, input: Input) {
        self.ticks += ticks;
        match self.stretches.last_mut() {
            Some((held, last)) if *last == input => *held += ticks,
            _ if ticks > 0 => self.stretches.push((ticks, input)),
            _ => {}
        }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// One input for each tick.
    pub fn iter(&self) -> impl Iterator<Item = Input> {
        self.stretches.iter().flat_map(|&(ticks, input)| std::iter::repeat_n(input, ticks as usize))
    }

    /// Each stretch as a file has it: `20 right run`.
    pub fn entries(&self) -> impl Iterator<Item = String> {
        self.stretches.iter().map(|&(ticks, input)| {
            let held = BUTTONS.iter().filter(|(_, button)| input.contains(*button));
            held.fold(ticks.to_string(), |entry, (name, _)| entry + " " + name)
        })
    }

    /// Adds a stretch written as in a file.
    pub fn push_entry(&mut self, entry: &str) -> Result<(), String> {
        let mut words = entry.split_whitespace();
        let ticks = words.next().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let ticks = ticks.ok_or("an input starts with a whole number of ticks, as in \"20 right jump\"")?;
        let ticks = ticks.parse().ok().filter(|&ticks| ticks <= LONGEST_RUN - self.ticks);
        let ticks = ticks.ok_or(format!("the run is too long; the limit is {LONGEST_RUN} ticks, which is a day"))?;
        let input = words.map(|word| choose("button", word, BUTTONS)).collect::<Result<_, _>>()?;
        self.hold(ticks, input);
        Ok(())
    }

    pub(super) fn read(field: &Field) -> Result<Self, Problem> {
        let mut inputs = Self::default();
        for entry in field.list(usize::MAX)? {
            inputs.push_entry(entry.raw_text()?).map_err(|message| entry.problem(message))?;
        }
        Ok(inputs)
    }
}

impl FromIterator<Input> for Inputs {
    fn from_iter<I: IntoIterator<Item = Input>>(ticks: I) -> Self {
        let mut inputs = Self::default();
        ticks.into_iter().for_each(|input| inputs.push(input));
        inputs
    }
}
