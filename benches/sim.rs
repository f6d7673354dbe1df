//! What a tick and a clone of the world cost, and that neither grows with the level.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use criterion::Criterion;
use tilehop::internals::game::level::LoadedLevel;
use tilehop::internals::game::run::Run;
use tilehop::internals::sim::{Entry, Input, Rules, Scene, World};
use tilehop::internals::support::Source;

/// Repeated to make a level. A hero who runs and jumps takes its coins, bumps its blocks and wakes its enemies.
const STRETCH: [&str; 9] = [
    ".....XXXXXXXXX..........XXXXXXXXXXX.....",
    ".....X.e..k..X..........X..r...y..X.....",
    ".....XXXXXXXXX..........XXXXXXXXXXX.....",
    "........................................",
    "...............B?B?B....................",
    "........................................",
    "..o.o..........................o.o......",
    "..........................X.............",
    "########################################",
];

/// The ticks played from the start, over and over. They stay within the first five stretches.
const TICKS: u32 = 1200;

/// An enemy that follows a table, and has rules to test on every tick.
const GUARD: &str = "
    [things.guard]
    symbol = 'z'
    move = 'walk'
    states = [
        { name = 'patrol', when = [{ hero_ahead = 3, go = 'hurry' }, { after = 2, go = 'hurry' }] },
        { name = 'hurry', speed = 3, when = [{ health_at_most = 0, die = true }, { after = 1, go = 'patrol' }] },
    ]";

fn world(rows: &[String]) -> World {
    let text = format!("tiles = '''\n{}'''{GUARD}", rows.join("\n"));
    let level = LoadedLevel::parse(Source::new("bench", &text)).expect("the level is valid").level;
    World::new(level, &Rules::default(), Entry::default())
}

fn course(stretches: usize) -> World {
    let ends = |row| match row {
        7 => ['@', 'F'],
        8 => ['#'; 2],
        _ => ['.'; 2],
    };
    let row = |(index, row): (usize, &&str)| format!("{}{}{}", ends(index)[0], row.repeat(stretches), ends(index)[1]);
    world(&Vec::from_iter(STRETCH.iter().enumerate().map(row)))
}

/// Fifty enemies on five shelves near the hero, and `asleep` more far away.
fn crowd(symbols: [&str; 5], asleep: usize) -> World {
    let far = |symbol: &str| format!("{}{}", ".".repeat(200), symbol.repeat(asleep / 5));
    let shelves = symbols.into_iter().flat_map(|enemy| {
        [format!("..#{}#{}", format!("{enemy}..").repeat(10), far(enemy)), format!("..{}{}", "#".repeat(32), far("#"))]
    });
    world(&Vec::from_iter(shelves.chain(["@.........#F".into(), "############".into()])))
}

fn running(tick: u32) -> Input {
    Input::RIGHT | Input::RUN | if tick % 50 < 20 { Input::JUMP } else { Input::empty() }
}

fn play(start: &World, input: fn(u32) -> Input) -> World {
    let mut world = start.clone();
    (0..TICKS).for_each(|tick| drop(black_box(world.step(input(tick)))));
    assert!(world.is_playing(), "ticks after an ending cost nothing, and would flatter the figure");
    world
}

/// Criterion reports the mean time of one tick.
fn time_ticks(criterion: &mut Criterion, name: &str, start: &World, input: fn(u32) -> Input) {
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|ticks| {
            let rounds = ticks.div_ceil(TICKS.into());
            let began = Instant::now();
            (0..rounds).for_each(|_| drop(play(start, input)));
            began.elapsed().mul_f64(ticks as f64 / (rounds * u64::from(TICKS)) as f64)
        });
    });
}

/// The stored run of each level of the first release, from its start.
fn released() -> Vec<(World, Vec<Input>)> {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/66fa0e0");
    let load = |entry: std::io::Result<std::fs::DirEntry>| {
        let run = Run::load(&entry.unwrap().path(), &Rules::default()).unwrap();
        let level = LoadedLevel::parse(run.level.clone().unwrap()).unwrap().level;
        (World::new(level, &run.rules, run.entry), run.inputs.iter().collect())
    };
    frozen.join("runs/release").read_dir().unwrap().map(load).collect()
}

fn time_released(criterion: &mut Criterion) {
    let runs = released();
    let ticks_in_all: u64 = runs.iter().map(|(_, inputs)| inputs.len() as u64).sum();
    criterion.bench_function("tick/the released levels", |bencher| {
        bencher.iter_custom(|ticks| {
            let (rounds, began) = (ticks.div_ceil(ticks_in_all), Instant::now());
            for (start, inputs) in (0..rounds).flat_map(|_| &runs) {
                let mut world = start.clone();
                inputs.iter().for_each(|&input| drop(black_box(world.step(input))));
            }
            began.elapsed().mul_f64(ticks as f64 / (rounds * ticks_in_all) as f64)
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().measurement_time(Duration::from_secs(3)).configure_from_args();
    time_released(&mut criterion);
    for stretches in [10, 100] {
        let start = course(stretches);
        let width = start.size().width;
        time_ticks(&mut criterion, &format!("tick/{width} tiles wide"), &start, running);
        let midway = play(&start, running);
        criterion.bench_function(&format!("clone/{width} tiles wide"), |bencher| bencher.iter(|| midway.clone()));
    }
    let mixed = ["e", "k", "r", "y", "w"];
    for (name, symbols, asleep) in [
        ("50 enemies awake, 0 asleep", mixed, 0),
        ("50 enemies awake, 10000 asleep", mixed, 10_000),
        ("50 enemies in Rust (shelled)", ["k"; 5], 0),
        ("50 enemies as tables (walker)", ["e"; 5], 0),
        ("50 enemies as tables (two states, four rules)", ["z"; 5], 0),
    ] {
        let start = crowd(symbols, asleep);
        let mut figures = Vec::new();
        play(&start, |_| Input::empty()).figures(start.sight(), &mut figures);
        assert_eq!(figures.iter().filter(|figure| figure.pose == "walk").count(), 50);
        time_ticks(&mut criterion, &format!("tick/{name}"), &start, |_| Input::empty());
    }
    criterion.final_summary();
}
