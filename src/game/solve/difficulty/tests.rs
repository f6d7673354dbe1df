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
fn a_blind_short_cut_is_charged_though_there_is_a_way_round() {
    // Holding right from the top lands by the far wall however it is timed. The step halfway down shows that floor.
    let (sky, shaft) = ("............#####\n".repeat(6), "#####.......#####\n".repeat(6));
    let bottom = "#####............\n#####..........F.\n#####~~~#########";
    let tiles = format!("{sky}.@..........#####\n{shaft}{shaft}#####.......#####\n#####.......#####\n{bottom}");
    let mut rows = Vec::from_iter(tiles.lines());
    rows[14] = "#####=......#####";
    let level = LoadedLevel::parse(Source::new("test", &format!("tiles = '''\n{}'''", rows.join("\n")))).unwrap().level;
    let (rules, never) = (Rules::default(), AtomicBool::new(false));
    let (start, reckless) = (World::new(level.clone(), &rules, Entry::default()), [Input::RIGHT; 400]);
    let short_cut: f64 = guesses(&start, &reckless).map(|guess| guess.deaths).sum();
    assert!(short_cut > 0.0);
    assert_eq!(crate::game::solve::unfair_places(&level, &rules, Some(&reckless), &never), []);

    let legs = way::safest(&start, &reckless, &mut Rng::default(), &never).unwrap();
    let guessed: f64 = legs.iter().flat_map(|(from, inputs)| guesses(from, inputs)).map(|guess| guess.deaths).sum();
    let deaths = estimate(&level, &rules, &reckless, &never).unwrap().deaths;
    assert!(guessed < short_cut || deaths >= short_cut, "{deaths} with a short cut of {short_cut}");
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
