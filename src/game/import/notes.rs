//! The list of what was dropped or guessed: each thing once, with where it was and what would change it.

use crate::sim::TilePos;

/// A file of nothing but oddities must not bury the rest.
const MOST_NOTES: usize = 100;
const MOST_PLACES: usize = 3;

#[derive(Default)]
pub struct Notes(Vec<Note>);

pub struct Note {
    what: String,
    remedy: String,
    places: Vec<TilePos>,
    /// Of places, listed or not.
    count: usize,
}

impl Notes {
    pub fn add(&mut self, what: impl Into<String>) -> &mut Note {
        let mut what = what.into();
        if self.0.len() >= MOST_NOTES && self.0.iter().all(|note| note.what != what) {
            what = "dropped or guessed still more".into();
        }
        let index = self.0.iter().position(|note| note.what == what).unwrap_or_else(|| {
            self.0.push(Note { what, remedy: String::new(), places: Vec::new(), count: 0 });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    pub fn lines(&self) -> Vec<String> {
        self.0.iter().map(Note::line).collect()
    }
}

impl Note {
    pub fn at(&mut self, pos: TilePos) -> &mut Self {
        self.at_many(pos, 1)
    }

    pub fn at_many(&mut self, first: TilePos, count: usize) -> &mut Self {
        if self.places.len() < MOST_PLACES {
            self.places.push(first);
        }
        self.count += count;
        self
    }

    pub fn keep_with(&mut self, option: &str) {
        self.remedy = format!("; keep it with {option}");
    }

    pub fn change_with(&mut self, option: &str) {
        self.remedy = format!("; change it with {option}");
    }

    fn line(&self) -> String {
        let places: Vec<String> = self.places.iter().map(|pos| format!("at x {}, y {}", pos.x, pos.y)).collect();
        let listed = if places.is_empty() { String::new() } else { format!(", {}", places.join(" and ")) };
        let more = match self.count - places.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        format!("{}{listed}{more}{}", self.what, self.remedy)
    }
}
