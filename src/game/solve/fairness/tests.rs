//! Each warning on levels that have it, and on near misses that do not.

use super::*;
use crate::game::level::LoadedLevel;
use crate::game::solve::sight::LeapWatcher;
use crate::game::solve::{Options, Verdict, estimate, solve};
use crate::support::Source;

/// Enough for levels as small as these.
const BUDGET: u64 = 150_000;

const NONE: [&str; 0] = [];

fn start(tiles: &str, rest: &str) -> World {
    let tiles = String::from_iter(tiles.trim().lines().map(|row| format!("{}\n", row.trim())));
    let loaded = LoadedLevel::parse(Source::new("test", &format!("tiles = '''\n{tiles}'''\n{rest}"))).unwrap();
    World::new(loaded.level, &Rules::default(), Entry::default())
}

fn winning_run(start: &World) -> Vec<Input> {
    let verdict = solve(start.level(), &Rules::default(), &Options::default(), &AtomicBool::new(false)).verdict;
    let Verdict::Solved(solution) = verdict else { panic!("{verdict:?}") };
    solution.inputs
}

fn judged(tiles: &str, rest: &str) -> Vec<Unfairness> {
    let start = start(tiles, rest);
    judge(&start, Some(&winning_run(&start)), BUDGET, &AtomicBool::new(false))
}

fn codes(tiles: &str, rest: &str) -> Vec<&'static str> {
    judged(tiles, rest).iter().map(Unfairness::code).collect()
}

/// A ledge that ends at column 4, `depth` rows over `floor`. The flag is in a tunnel, so that it cannot be caught in the fall.
fn drop_to(floor: &str, depth: usize) -> String {
    let sky = "............#####\n".repeat(6);
    let shaft = "#####.......#####\n".repeat(depth - 3);
    format!("{sky}.@..........#####\n#####.......#####\n{shaft}#####............\n#####..........F.\n#####{floor}#####")
}

#[test]
fn a_drop_to_an_unseen_floor_is_blind_if_a_miss_is_fatal() {
    for floor in ["..##...", "~~##~~~", "^^##^^^", "##~~~~#", "~~~####"] {
        let found = judged(&drop_to(floor, 16), "");
        let [Unfairness { at, kind: UnfairnessKind::BlindLanding { landing } }] = found[..] else {
            panic!("{floor}: {found:?}")
        };
        assert_eq!((at, landing.y), (TilePos::new(4, 6), 22), "{floor}");
    }
}

#[test]
fn a_drop_is_fair_if_every_miss_is_safe_or_a_look_down_shows_the_floor() {
    assert_eq!(codes(&drop_to("#######", 16), ""), NONE);
    assert_eq!(codes(&drop_to("..##...", 9), ""), NONE);
}

#[test]
fn a_blind_drop_with_a_sighted_way_round_is_fair() {
    let tiles = drop_to("..##...", 16);
    let mut rows = Vec::from_iter(tiles.lines());
    rows[15] = "#####....===#####";
    let (without, with) = (start(&tiles, ""), start(&rows.join("\n"), ""));
    // A run that falls straight past the ledge halfway down.
    let runs = (20..90).map(|ticks| {
        let mut run = vec![Input::RIGHT; ticks];
        run.resize(200, Input::empty());
        run.extend([Input::RIGHT | Input::JUMP; 20].into_iter().chain([Input::RIGHT; 200]));
        run
    });
    let wins = |run: &Vec<Input>| {
        let mut world = with.clone();
        run.iter().for_each(|&input| _ = world.step(input));
        world.exit().is_some()
    };
    let reckless = runs.filter(wins).find(|run| !LeapWatcher::leaps_along(&with, run).is_empty()).unwrap();
    let count = |start| judge(start, Some(&reckless), BUDGET, &AtomicBool::new(false)).len();
    assert_eq!((count(&without), count(&with)), (1, 0));
}

/// A ledge that ends at column 15 of row 8, and ground that begins `gap` tiles on and `depth` tiles down.
fn glide(gap: usize, depth: usize) -> String {
    let row = |near: &str, far: &str| format!("{near:.<16}{}{far:.>20}\n", ".".repeat(gap));
    let (sky, cliff) = (row("", "").repeat(7), "#".repeat(16));
    [sky, row(".@", ""), row(&cliff, "").repeat(depth - 1), row(&cliff, "F"), row(&cliff, &"#".repeat(20))].concat()
}

const GLIDE: &str = "[moves]\nglide = true\n";

#[test]
fn a_far_side_is_blind_unless_a_look_ahead_shows_it() {
    assert_eq!(codes(&glide(16, 2), GLIDE), NONE);
    assert_eq!(codes(&glide(21, 2), GLIDE), ["blind-landing"]);
}

#[test]
fn a_camera_mark_mends_a_landing_that_is_both_far_and_low() {
    let mark = "[[objects]]\nkind = 'focus'\nx = 12\ny = 3\nshow = [31, 15]\n";
    assert_eq!(codes(&glide(15, 8), GLIDE), ["blind-landing"]);
    assert_eq!(codes(&glide(15, 8), &format!("{GLIDE}{mark}")), NONE);
}

#[test]
fn a_blind_drop_is_estimated_as_harder_than_the_same_drop_with_a_floor() {
    let deaths = |floor| {
        let start = start(&drop_to(floor, 16), "");
        estimate(start.level(), &Rules::default(), &winning_run(&start), &AtomicBool::new(false))
    };
    // Holding on to the far wall lands safely however it is timed, but nobody can see that.
    let (blind, floored) = (deaths("~~~####").unwrap(), deaths("#######").unwrap());
    assert_eq!(floored.deaths, 0.0);
    assert!(blind.deaths > 0.02 && blind.hardest.is_some_and(|tile| tile.y == 6), "{blind:?}");
}

const SIGN: &str = "[legend]\ns = { kind = 'sign', text = 'Hello' }\n";

/// The columns of the unsafe rests on a flat road.
fn unsafe_columns(road: &str, rest: &str) -> Vec<i32> {
    let start = start(&format!("{road}\n{}", "#".repeat(road.len())), rest);
    let found = judge(&start, None, BUDGET, &AtomicBool::new(false));
    assert!(found.iter().all(|unfairness| unfairness.code() == "unsafe-rest"));
    found.iter().map(|unfairness| unfairness.at.x).collect()
}

#[test]
fn a_walker_that_reaches_a_start_a_checkpoint_or_a_sign_makes_it_unsafe() {
    assert_eq!(unsafe_columns(".@.....e....F", ""), [1]);
    assert_eq!(unsafe_columns(".@.X.!.....e....F", ""), [5]);
    assert_eq!(unsafe_columns(".@.X.!.e....F", ""), [5]);
    assert_eq!(unsafe_columns(".@.X.s.....e....F", SIGN), [5]);
}

#[test]
fn a_walker_that_is_walled_off_or_too_far_away_leaves_a_rest_safe() {
    assert_eq!(unsafe_columns(".@.!.s.X...e....F", SIGN), [0; 0]);
    assert_eq!(unsafe_columns(".@....................e..F", ""), [0; 0]);
}

#[test]
fn a_sign_that_hangs_over_a_pit_is_no_rest() {
    assert_eq!(codes(".@...s...F\n####...###", SIGN), NONE);
}

#[test]
fn a_chase_is_exempt_only_if_the_player_set_it_off() {
    let chaser = "[legend]\nc = { kind = 'chaser', wait = 0 }\n";
    assert_eq!(unsafe_columns(".@..c...........!...............F", chaser), [0; 0]);
    assert_eq!(unsafe_columns("....c...........@...............F", chaser), [16]);
    let scroller = "[[objects]]\nkind = 'scroller'\nx = 4\ny = 0\nheight = 2\nspeed = 6\n";
    let road = |rest| format!(".{}.X{}F", rest, ".".repeat(50));
    assert_eq!(unsafe_columns(&road("@..................!"), scroller), [0; 0]);
    assert_eq!(unsafe_columns(&road("...................@"), scroller), [20]);
}

/// A road with a pit from column 6 to 8, of `depth` rows, whose last is `bottom`.
fn pit(depth: usize, bottom: &str) -> String {
    format!(".@............F.\n{}######{bottom}#######\n################", "######...#######\n".repeat(depth - 1))
}

#[test]
fn a_pit_too_deep_to_leave_is_one_trap() {
    let found = judged(&pit(7, "..."), "");
    let [Unfairness { at, kind: UnfairnessKind::Trap }] = found[..] else { panic!("{found:?}") };
    assert!((6..=8).contains(&at.x) && at.y == 7, "{at:?}");
    assert_eq!(found, judged(&pit(7, "..."), ""));
}

#[test]
fn a_pit_with_a_way_out_or_a_way_to_die_is_no_trap() {
    let warp = "[legend]\nx = { kind = 'warp', to = [12, 0] }\n";
    for (depth, bottom, rest) in [
        (4, "...", ""),
        (7, "..^", ""),
        (7, "..S", ""),
        (7, "..x", warp),
        (20, "...", "[moves]\nwall_jump = true"),
        (7, "...", "time = 100"),
    ] {
        assert_eq!(codes(&pit(depth, bottom), rest), NONE, "{depth} {bottom} {rest}");
    }
}

#[test]
fn a_search_that_runs_out_of_budget_finds_no_trap() {
    let start = start(&pit(7, "..."), "");
    assert_eq!(judge(&start, Some(&winning_run(&start)), 30_000, &AtomicBool::new(false)), []);
}

#[test]
fn a_key_spent_on_the_wrong_lock_is_a_trap() {
    let corridor = |keys| format!("################\n..x..{keys}.@...y..F\n################");
    let legend = "[legend]\nx = 'lock'\ny = 'lock'\nz = 'key'\n";
    assert_eq!(codes(&corridor("z.."), legend), ["trap"]);
    assert_eq!(codes(&corridor("zz."), legend), NONE);
}
