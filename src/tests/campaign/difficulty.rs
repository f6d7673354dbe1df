//! It is fair to a person, and grows harder.

use super::*;
use crate::game::solve::{Difficulty, estimate, unfair_places};

#[test]
fn the_first_five_worlds_leave_room_for_a_persons_timing() {
    for level in chosen_levels().iter().filter(|level| level.world <= 5) {
        level.solution(Options { slack: Some(15), ..leaving_by(Exit::Main) });
    }
}

/// As `check --solve` judges it.
fn judged(level: &Listed) -> Difficulty {
    let (map, rules, never) = (&level.loaded.level, Rules::default(), AtomicBool::new(false));
    let run = level.solution(leaving_by(Exit::Main)).inputs;
    assert_eq!(unfair_places(map, &rules, Some(&run), &never), [], "{}", level.name());
    let difficulty = estimate(map, &rules, &run, &never).unwrap();
    println!("{}: {difficulty:?}", level.name());
    assert!(level.world > 2 || difficulty.grade() <= 2, "{}: {difficulty:?}", level.name());
    difficulty
}

#[test]
fn no_level_is_unfair_and_the_estimate_rises_by_world_from_a_gentle_start() {
    let mean = |world: &[Listed]| world.iter().map(|level| judged(level).deaths).sum::<f64>() / world.len() as f64;
    let means = Vec::from_iter(chosen_levels().chunk_by(|a, b| a.world == b.world).map(mean));
    assert!(means.is_sorted(), "{means:?}");
}
