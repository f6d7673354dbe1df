use super::*;
use crate::game::level::LoadedLevel;
use crate::game::solve::{Options, Verdict, solve};
use crate::sim::{Input, TICK};
use crate::support::Source;

fn difficulty(tiles: &str) -> Difficulty {
    let level = LoadedLevel::parse(Source::new("test", &format!("tiles = '''\n{tiles}'''"))).unwrap().level;
    let (rules, never) = (Rules::default(), AtomicBool::new(false));
    let Verdict::Solved(solution) = solve(&level, &rules, &Options::default(), &never).verdict else { panic!() };
    estimate(&level, &rules, &solution.inputs, &never).unwrap()
}

/// A pit of 3 at column 12, then one of `gap` at column 30.
fn pits(gap: usize) -> Difficulty {
    let floor = format!("{}...{}{}########", "#".repeat(12), "#".repeat(15), ".".repeat(gap));
    difficulty(&format!(".@{}F\n{floor}", ".".repeat(gap + 34)))
}

#[test]
fn a_plain_road_has_no_deaths_and_no_hardest_spot() {
    let road = difficulty(".@..................F\n#####################");
    assert_eq!((road.deaths, road.grade(), road.hardest), (0.0, 1, None));
}

#[test]
fn a_jump_at_the_limit_is_hard_and_is_named() {
    let (fair, limit) = (pits(4), pits(10));
    assert_eq!(fair.grade(), 1, "{fair:?}");
    assert!(limit.grade() > 1, "{limit:?}");
    assert!((27..=30).contains(&limit.hardest.unwrap().x), "{limit:?}");
}

#[test]
fn a_press_is_off_by_about_50_ms_either_way() {
    let mut inputs = vec![Input::empty(); 60];
    inputs[30] = Input::JUMP;
    let mut rng = Rng::default();
    let mut error = || {
        let pressed = timing::mistimed(&inputs, &mut rng).iter().position(|&input| input == Input::JUMP);
        (pressed.expect("no press is lost") as f64 - 30.0) * TICK * 1000.0
    };
    let errors: Vec<f64> = (0..2000).map(|_| error()).collect();
    let mean = errors.iter().sum::<f64>() / 2000.0;
    let deviation = (errors.iter().map(|error| error * error).sum::<f64>() / 2000.0).sqrt();
    assert!(mean.abs() < 4.0 && (47.0..57.0).contains(&deviation), "{mean} {deviation}");
}
