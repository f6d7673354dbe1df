//! Levels that a search straight at the flag would fail, and levels that no search may pass.

use std::path::Path;

use super::controller::{Controller, Intent, PressOnlyController};
use super::*;
use crate::game::level::LoadedLevel;
use crate::sim::Facing;
use crate::support::Source;

fn level(tiles: &str) -> Arc<Level> {
    LoadedLevel::parse(Source::new("test", &format!("tiles = '''{tiles}'''"))).unwrap().level
}

fn search(level: &Arc<Level>, options: Options) -> Report {
    solve(level, &Rules::default(), &options, &AtomicBool::new(false))
}

fn brief() -> Options {
    Options { budget: 60_000, ..Options::default() }
}

fn solves_every_awkward_level(keys: Keys) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/levels");
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let level = LoadedLevel::load(&path).unwrap().level;
        let verdict = search(&level, Options { keys, ..Options::default() }).verdict;
        let Verdict::Solved(solution) = verdict else { panic!("{}: {verdict:?}", path.display()) };

        let mut world = World::new(level, &Rules::default(), Entry::default());
        for input in solution.inputs {
            assert!(world.is_playing(), "{}", path.display());
            world.step(input);
        }
        assert_eq!(world.outcome(), Outcome::Won, "{}", path.display());
    }
}

#[test]
fn solves_every_awkward_level_with_releases() {
    solves_every_awkward_level(Keys::Release);
}

#[test]
fn solves_every_awkward_level_without_releases() {
    solves_every_awkward_level(Keys::Hold);
}

const CHASM: &str = "
    .@..........................F.
    ######....................####";

#[test]
fn an_impossible_level_uses_its_budget_and_says_how_far_the_search_got() {
    let report = search(&level(CHASM), brief());
    let Verdict::Unsolved(stuck) = report.verdict else { panic!("{:?}", report.verdict) };
    assert_eq!(stuck, Stuck { at: TilePos::new(5, 0), bosses_left: 0, ran_out_of_time: false });
    assert_eq!(report.states, brief().budget);
    assert!(report.reached.contains(TilePos::new(0, 0)));
    assert!(!report.reached.contains(TilePos::new(27, 0)));
}

#[test]
fn a_sealed_flag_is_stuck_at_its_wall() {
    let sealed = level(
        "
        ##########
        .@....#.F.
        ##########",
    );
    assert!(matches!(search(&sealed, brief()).verdict, Verdict::Unsolved(stuck) if stuck.at == TilePos::new(5, 1)));
}

#[test]
fn a_time_limit_that_is_too_short_is_named() {
    let road = level(&CHASM.replace("#....................#", &"#".repeat(22)));
    let rushed = Arc::new(Level { time_limit: Some(2), ..Level::clone(&road) });
    assert!(matches!(search(&rushed, brief()).verdict, Verdict::Unsolved(stuck) if stuck.ran_out_of_time));
}

#[test]
fn the_physics_decide() {
    let mut rules = Rules::default();
    rules.physics.run_speed = 20.0;
    rules.physics.acceleration = 100.0;
    rules.physics.time_to_apex = 0.7;
    let report = solve(&level(CHASM), &rules, &brief(), &AtomicBool::new(false));
    assert!(matches!(report.verdict, Verdict::Solved(_)));
}

#[test]
fn slack_fails_a_jump_with_nothing_to_spare_and_passes_a_fair_one() {
    let passes = |gap: usize, slack| {
        let tiles = format!("\n.@{}F\n########{}##", ".".repeat(gap + 7), ".".repeat(gap));
        matches!(search(&level(&tiles), Options { slack, ..brief() }).verdict, Verdict::Solved(_))
    };
    assert!(passes(10, None));
    assert!(!passes(10, Some(15)));
    assert!(passes(7, Some(15)));
}

#[test]
fn the_same_question_gets_the_same_answer() {
    let pits = level(
        "
        .@.....e......k.....e.....F.
        ###########...###...########",
    );
    assert_eq!(search(&pits, brief()), search(&pits, brief()));
}

#[test]
fn a_cancelled_search_looks_no_further() {
    let report = solve(&level(CHASM), &Rules::default(), &Options::default(), &AtomicBool::new(true));
    assert_eq!((report.verdict, report.states), (Verdict::Cancelled, 0));
}

#[test]
fn the_typist_leaves_a_tenth_of_a_second_between_keys() {
    let world = World::new(level(CHASM), &Rules::default(), Entry::default());
    let mut typist = PressOnlyController::default();
    typist.act(Intent::Go(Facing::Right));
    let waited = std::iter::from_fn(|| (!typist.is_ready()).then(|| typist.input(&world))).count();
    assert_eq!(waited, 6);
}

/// One of tests/levels, with a line of it changed.
fn changed_level(name: &str, line: &str, into: &str) -> Arc<Level> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/levels/{name}.toml"));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains(line));
    LoadedLevel::parse(Source::new("test", &text.replace(line, into))).unwrap().level
}

#[test]
fn tuned_levels_are_won_with_their_rules_and_not_without() {
    for (name, line, weaker) in [
        ("three-dashes", "dashes = 3", "dashes = 2"),
        ("area-rules", "gravity = 15", "gravity = 40"),
        ("area-rules", "dash = true", "dash = false"),
        ("hit-points", "hit_points = 3", "hit_points = 2"),
    ] {
        let is_won = |into| matches!(search(&changed_level(name, line, into), brief()).verdict, Verdict::Solved(_));
        assert_eq!((is_won(line), is_won(weaker)), (true, false), "{name}: {line}");
    }
}

#[test]
fn slack_weakens_an_areas_physics_too() {
    let area = "kind = 'area', x = 0, y = 0, width = 20, height = 2";
    let physics = "physics = { run_speed = 9, coyote_time = 0.1, ledge_nudge = 0.25 }";
    let text =
        format!("tiles = '''\n.@.................F\n########..........##'''\nobjects = [{{ {area}, {physics} }}]");
    let level = LoadedLevel::parse(Source::new("test", &text)).unwrap().level;
    let passes = |slack| matches!(search(&level, Options { slack, ..brief() }).verdict, Verdict::Solved(_));
    assert_eq!((passes(None), passes(Some(15))), (true, false));
}

#[test]
fn it_goes_back_to_talk_to_whoever_sets_off_the_scene_that_opens_the_gate() {
    let text = "tiles = '''
        ..................G..
        .1..........@.....G.F
        #####################'''
        legend.G = { kind = 'gate', channel = 2 }
        legend.1 = { kind = 'character', lines = ['a', 'b', 'c'], turns_on = 1 }
        objects = [{ kind = 'barrier', x = 18, y = -20, width = 1, height = 20 }]
        scenes = [{ channel = 1, steps = [{ act = 1 }, { turn_on = 2 }] }]";
    let level = LoadedLevel::parse(Source::new("test", text)).unwrap().level;
    for keys in [Keys::Release, Keys::Hold] {
        let verdict = search(&level, Options { keys, ..brief() }).verdict;
        let Verdict::Solved(solution) = verdict else { panic!("{verdict:?}") };
        let mut world = World::new(level.clone(), &Rules::default(), Entry::default());
        solution.inputs.into_iter().for_each(|input| drop(world.step(input)));
        assert!(world.outcome() == Outcome::Won && world.progress().channels.contains(2));
    }
}

/// Rooms in a row. Each has a switch behind the hero, a pit, and two guards, and each of those has a gate.
fn row_of_rooms(rooms: usize) -> Arc<Level> {
    let room = [
        "#########################################################################",
        "............................................#..........................#.",
        "....S.......................................#..........................#.",
        "............................................A..........................B.",
        "............................................A..............g.....g.....B.",
        "########################....#############################################",
    ];
    let (mut rows, mut legend) = (["#", ".", ".", ".", "@", "#"].map(String::from), String::new());
    let mut symbols = 'α'..;
    for (switched, guarded) in (0..rooms).map(|number| (2 * number + 1, 2 * number + 2)) {
        let mut room = room.join("\n");
        for (mark, kind, channel) in
            [('S', "switch", switched), ('A', "gate", switched), ('g', "walker", guarded), ('B', "gate", guarded)]
        {
            let symbol = symbols.next().unwrap().to_string();
            room = room.replace(mark, &symbol);
            legend += &format!("'{symbol}' = {{ kind = '{kind}', channel = {channel} }}\n");
        }
        rows.iter_mut().zip(room.lines()).for_each(|(row, more)| *row += more);
    }
    rows.iter_mut().zip("#...F#".chars()).for_each(|(row, last)| row.push(last));
    let text = format!("tiles = '''\n{}'''\n[legend]\n{legend}", rows.join("\n"));
    LoadedLevel::parse(Source::new("test", &text)).unwrap().level
}

#[test]
fn puzzles_that_are_far_apart_share_their_bits() {
    let world = World::new(row_of_rooms(8), &Rules::default(), Entry::default());
    let puzzle = puzzle::Puzzle::new(&world, &world.landmarks(), None, 7);
    assert!((1..=16).all(|channel| puzzle.bit(puzzle::Fact::ChannelOn(channel)).is_some()));
    assert!(puzzle.state_count() <= 8, "{}", puzzle.state_count());
}

#[test]
fn a_row_of_puzzles_costs_in_proportion_to_its_length() {
    let states = |rooms| {
        let report = search(&row_of_rooms(rooms), Options::default());
        assert!(matches!(report.verdict, Verdict::Solved(_)), "{:?}", report.verdict);
        report.states
    };
    let (short, long) = (states(2), states(8));
    assert!(long < 6 * short, "{short} {long}");
}

#[test]
fn wiring_that_changes_nothing_costs_nothing() {
    let tiles = "tiles = '''\n.@.....e........F\n##########...####'''";
    let idle =
        "objects = [{ kind = 'sensor', x = 4, y = 0, channel = 1 }, { kind = 'sign', x = 6, y = 0, channel = 2 }]
        logic = [{ channel = 2, clock = 0.3 }, { channel = 3, all = 1, counter = 9 }]";
    let report = |text: &str| search(&LoadedLevel::parse(Source::new("test", text)).unwrap().level, brief());
    assert_eq!(report(tiles), report(&format!("{tiles}\n{idle}")));
}

#[test]
fn the_fastest_search_spends_its_budget_on_a_shorter_run() {
    let run = |fastest| match search(&row_of_rooms(1), Options { fastest, budget: 250_000, ..Options::default() }) {
        Report { verdict: Verdict::Solved(solution), states, .. } => (solution.inputs.len(), states),
        report => panic!("{:?}", report.verdict),
    };
    let (first, fastest) = (run(false), run(true));
    assert!(fastest.0 < first.0 && fastest.1 == 250_000, "{first:?} {fastest:?}");
}
