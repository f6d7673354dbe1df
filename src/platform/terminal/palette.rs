//! Finds out whether a terminal's palette can be borrowed, and gives it back as it was.
//!
//! The encoder fills it with the game's colours, which makes them far shorter to send. That is worth doing
//! only over SSH, and safe only in a terminal that has shown it can change an entry and reset it.

use super::encoder::{borrowed_entries, definition};
use super::reader::Answer;

/// The entries that people choose colours for. They are read first, since a reset would lose those set by a script.
const OWN: usize = 16;
/// The entry that is tried out, in a colour that nobody could tell from its usual one.
const TRIAL: (u8, [u8; 3]) = (99, [135, 95, 254]);
/// Alacritty reads no more than 15 parameters of a sequence.
const ENTRIES_PER_RESET: usize = 12;

/// The colours that a terminal had.
#[derive(Clone, Debug)]
pub struct Palette([[u8; 3]; OWN]);

impl Palette {
    pub fn questions() -> Vec<u8> {
        let (entry, color) = TRIAL;
        let trial = [definition(entry, color), question(entry), reset(&[entry - 1, entry]), question(entry)];
        (own_questions() + &trial.concat()).into()
    }

    /// `None` unless the answers to [`Palette::questions`] show that it can be borrowed.
    pub fn of(answers: &[Answer]) -> Option<Self> {
        let (entry, color) = TRIAL;
        let [changed, reset] = Vec::from_iter(colors_of(entry, answers))[..] else { return None };
        let own = (0..OWN as u8).filter_map(|entry| colors_of(entry, answers).next());
        Vec::from_iter(own).try_into().ok().filter(|_| changed == color && reset != color).map(Self)
    }

    /// Resets all that may have been changed, and asks what that leaves.
    pub fn reset() -> Vec<u8> {
        (reset_borrowed() + &own_questions()).into()
    }

    /// Mends whatever the answers to [`Palette::reset`] do not show to be as it was. The rest is not set, so that it
    /// goes on following the terminal's theme.
    pub fn repairs(&self, answers: &[Answer]) -> Vec<u8> {
        let wrong = (0..).zip(self.0).filter(|&(entry, color)| colors_of(entry, answers).next() != Some(color));
        wrong.flat_map(|(entry, color)| definition(entry, color).into_bytes()).collect()
    }

    /// Gives it back without waiting for answers.
    pub fn restoration(&self) -> Vec<u8> {
        [reset_borrowed().into_bytes(), self.repairs(&[])].concat()
    }
}

fn question(entry: u8) -> String {
    format!("\x1b]4;{entry};?\x1b\\")
}

fn own_questions() -> String {
    (0..OWN as u8).map(question).collect()
}

fn reset(entries: &[u8]) -> String {
    let numbers = Vec::from_iter(entries.iter().map(u8::to_string));
    format!("\x1b]104;{}\x1b\\", numbers.join(";"))
}

fn reset_borrowed() -> String {
    Vec::from_iter(borrowed_entries()).chunks(ENTRIES_PER_RESET).map(reset).collect()
}

fn colors_of(wanted: u8, answers: &[Answer]) -> impl Iterator<Item = [u8; 3]> {
    answers.iter().filter_map(move |answer| match *answer {
        Answer::Color(entry, color) if entry == wanted => Some(color),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own(colors: u8) -> Vec<Answer> {
        (0..colors).map(|entry| Answer::Color(entry, [entry; 3])).collect()
    }

    fn palette(colors: u8, trial: &[u8]) -> Option<Palette> {
        let trial = trial.iter().map(|&blue| Answer::Color(99, [135, 95, blue]));
        Palette::of(&Vec::from_iter(own(colors).into_iter().chain(trial)))
    }

    #[test]
    fn it_is_borrowed_only_if_it_was_read_changed_and_reset() {
        assert!(palette(16, &[254, 255]).is_some());
        for (colors, trial) in [(0, &[][..]), (16, &[]), (16, &[255, 255]), (16, &[254, 254]), (8, &[254, 255])] {
            assert!(palette(colors, trial).is_none(), "{colors} {trial:?}");
        }
    }

    #[test]
    fn only_what_a_reset_leaves_wrong_is_set() {
        let mut answers = own(16);
        answers[3] = Answer::Color(3, [200, 200, 0]);
        assert_eq!(palette(16, &[254, 255]).unwrap().repairs(&answers), b"\x1b]4;3;rgb:03/03/03\x1b\\");
    }
}
