//! The times that a level's author sets for it.

use crate::sim::TICKS_PER_SECOND;
use crate::support::{Field, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
        let (mut table, mut medals) = (field.table()?, Self::default());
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
