//! The times that a level's author sets for it.

use serde::{Deserialize, Serialize};

use crate::sim::TICKS_PER_SECOND;
use crate::support::{Field, Fields, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// Easiest first.
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "bronze",
            Self::Silver => "silver",
            Self::Gold => "gold",
        }
    }
}

/// The most ticks that earn each medal. A level may set any of them, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Medals([Option<u32>; 3]);

impl Medals {
    pub const LONGEST_SECONDS: f64 = 86_400.0;

    pub(super) fn read(field: &Field) -> Result<Self, Problem> {
        Self::read_rest(field.table()?)
    }

    fn read_rest(mut table: Fields) -> Result<Self, Problem> {
        let mut medals = Self::default();
        for medal in Medal::ALL {
            let Some(time) = table.take(medal.name()) else { continue };
            // A run earns the medal if the stopwatch, which rounds to hundredths, shows no more than its time.
            let ticks = ((time.number(0.01, Self::LONGEST_SECONDS)? + 0.004) * f64::from(TICKS_PER_SECOND)) as u32;
            if let Some((easier, _)) = medals.times().find(|&(_, allowed)| allowed < ticks) {
                return Err(time.problem(format!("{} must not take longer than {}", medal.name(), easier.name())));
            }
            medals.0[medal as usize] = Some(ticks);
        }
        table.finish().map(|()| medals)
    }

    /// Those that are set, easiest first.
    pub fn times(self) -> impl DoubleEndedIterator<Item = (Medal, u32)> {
        Medal::ALL.into_iter().zip(self.0).filter_map(|(medal, ticks)| Some((medal, ticks?)))
    }

    pub fn earned(self, ticks: u32) -> Option<Medal> {
        self.times().rfind(|&(_, allowed)| ticks <= allowed).map(|(medal, _)| medal)
    }

    /// The easiest that `best` has not earned, and its time.
    pub fn next(self, best: Option<u32>) -> Option<(Medal, u32)> {
        self.times().find(|&(_, allowed)| best.is_none_or(|ticks| ticks > allowed))
    }
}

/// The medal times of an earlier version of a level, for saves that hold a time on it and no medal.
#[derive(Clone, Debug, PartialEq)]
pub struct EarlierMedals {
    /// The key of that version's track under the default rules.
    pub track: String,
    pub medals: Medals,
}

impl EarlierMedals {
    const MOST: usize = 16;
    const LONGEST_TRACK: usize = 64;

    /// One table, or a list of them.
    pub(super) fn read_all(field: &Field) -> Result<Vec<Self>, Problem> {
        if field.is_list() {
            field.list(Self::MOST)?.iter().map(Self::read).collect()
        } else {
            Ok(vec![Self::read(field)?])
        }
    }

    fn read(field: &Field) -> Result<Self, Problem> {
        let mut table = field.table()?;
        let track = table.require("track")?.text(Self::LONGEST_TRACK)?.trim().to_lowercase();
        Ok(Self { track, medals: Medals::read_rest(table)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::level::LoadedLevel;
    use crate::support::Source;

    fn medals(table: &str) -> Result<Medals, String> {
        let level = LoadedLevel::parse(Source::new("a.toml", &format!("tiles = '@F'\n[medals]\n{table}")));
        level.map(|level| level.medals).map_err(|error| error.one_line())
    }

    #[test]
    fn a_medal_is_earned_by_the_time_that_the_stopwatch_shows() {
        let medals = medals("gold = 1.03\nbronze = 3").unwrap();
        let earned = [62, 63, 180, 181].map(|ticks| medals.earned(ticks));
        assert_eq!(earned, [Some(Medal::Gold), Some(Medal::Bronze), Some(Medal::Bronze), None]);
        assert_eq!(medals.next(Some(63)), Some((Medal::Gold, 62)));
    }

    #[test]
    fn times_out_of_order_are_refused() {
        assert!(medals("gold = 30\nsilver = 20").unwrap_err().contains("3:8: gold must not take longer than silver"));
    }
}
