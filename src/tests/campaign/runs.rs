//! Every level, gem, secret exit and gold medal can be had.

use std::collections::BTreeSet;

use super::*;
use crate::game::level::Medal;
use crate::game::solve::Keys;
use crate::sim::TICKS_PER_SECOND;

impl Listed {
    pub(super) fn fastest(&self, keys: Keys) -> (Run, World) {
        let folder = if keys == Keys::Hold { "hold" } else { "release" };
        self.stored(folder, Options { keys, fastest: true, ..leaving_by(Exit::Main) })
    }
}

#[test]
fn gold_can_be_had_in_both_key_modes_and_is_not_given_away() {
    for level in chosen_levels() {
        let [release, hold] = [Keys::Release, Keys::Hold].map(|keys| level.fastest(keys).1.elapsed());
        let seconds = [release, hold].map(|ticks| ticks / TICKS_PER_SECOND);
        let found = format!("{} is won in {} s, and in {} s without releases", level.name(), seconds[0], seconds[1]);
        println!("{found}");
        let (medals, slower) = (level.loaded.medals, release.max(hold));
        assert_eq!((medals.times().count(), medals.earned(slower)), (3, Some(Medal::Gold)), "{found}");
        assert_ne!(medals.earned(slower * 5 / 4 + TICKS_PER_SECOND), Some(Medal::Gold), "{found}");
    }
}

#[test]
fn the_median_level_takes_the_fastest_run_forty_seconds() {
    let mut times = Vec::from_iter(whole_campaign().iter().map(|level| level.fastest(Keys::Release).1.elapsed()));
    times.sort_unstable();
    assert!(times[times.len() / 2] >= 40 * TICKS_PER_SECOND, "{times:?}");
}

#[test]
fn each_of_a_levels_three_gems_is_taken_by_some_winning_run() {
    for level in chosen_levels() {
        assert_eq!(level.start().gems().total, 3, "{}", level.name());
        for gem in 0..3 {
            let hunt = Options { extra_goal: ExtraGoal { gem: Some(gem), exit: None }, ..Options::default() };
            assert!(level.stored(&format!("gem-{}", gem + 1), hunt).1.gems().taken.contains(gem));
        }
    }
}

#[test]
fn each_secret_level_has_an_exit_that_leads_to_it() {
    let entrances = BTreeSet::from_iter(whole_campaign().into_iter().filter_map(|level| level.listing.secret_of));
    assert_eq!(entrances.len(), 3);
    for level in chosen_levels().iter().filter(|level| entrances.contains(&level.listing.file)) {
        assert_eq!(level.stored("secret", leaving_by(Exit::Secret)).1.exit(), Some(Exit::Secret));
    }
}
