//! Ten players at 200x50 on the heaviest levels that a server admits, beside a bystander, on one core of the server.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use tilehop::internals::game::level::LoadedLevel;
use tilehop::internals::support::Source;

use crate::course;
use crate::harness::{Home, Server};
use crate::load::{ENTER, RIGHT_AND_RUN, Script, Tally, pin_to_cores, start};
use crate::measure::{percent_of_a_core, resident_megabytes};

const PLAYERS: usize = 10;
/// Three of the bystander's jumps.
const PERIOD: Duration = Duration::from_millis(4500);
const TIME_TO_JOIN: Duration = Duration::from_millis(2500);

/// A crowd stands in rows of this many.
const ROW: usize = 40;
const ROWS: usize = 10;
/// Crowds this far apart are never awake together.
const SPACING: usize = 128;
// The most tiles that a server allows.
const WIDTH: usize = 4096;
const HEIGHT: usize = 64;

struct Crowd {
    name: &'static str,
    /// What its rows are made of, in turn.
    things: [&'static str; 2],
    /// How many there may be, if the limit in play is met before that on the level.
    most: usize,
}

const CROWDS: [Crowd; 4] = [
    Crowd {
        name: "enemies and platforms",
        things: ["kind = 'shelled'", "kind = 'falling-platform'"],
        most: ROW * ROWS,
    },
    Crowd { name: "winds", things: ["kind = 'wind', width = 40, height = 24, push = [0, 0]"; 2], most: ROW },
    Crowd { name: "fire bars", things: ["kind = 'fire-bar', length = 9, arms = 4"; 2], most: ROW },
    Crowd {
        name: "spawners, each with its enemy",
        things: ["kind = 'spawner', direction = 'down', interval = 0.5", "kind = 'air'"],
        most: 9 * ROW - 5,
    },
];

impl Crowd {
    /// The crowd is repeated all along the level. The hero stands under its floor, where it is in view.
    fn level(&self, count: usize) -> String {
        let crowd_row = |y: usize| {
            let things = ["1", "2"][y % 2].repeat(count.saturating_sub(y * ROW).min(ROW));
            format!("{:.<SPACING$}", format!("#{things:.<ROW$}#")).repeat(WIDTH / SPACING) + "\n"
        };
        let (crowd, floor) = (String::from_iter((0..ROWS).map(crowd_row)), "#".repeat(WIDTH));
        let (hall, below) = (format!(".\n.\n{}F.@", ".".repeat(ROW / 2)), "#\n".repeat(HEIGHT - ROWS - 5));
        let [first, second] = self.things;
        format!(
            "tiles = '''\n{crowd}{floor}\n{hall}\n{floor}\n{below}'''\nlegend.1 = {{ {first} }}\nlegend.2 = {{ {second} }}\n"
        )
    }

    fn most_admitted(&self) -> usize {
        let load = |count| LoadedLevel::parse(Source::new("a.toml", &self.level(count))).unwrap();
        Vec::from_iter(1..=self.most).partition_point(|&count| load(count).limited().is_ok())
    }
}

/// Each one's frames a second, and the percentage of the core that the server takes meanwhile.
fn measure(server: &Server, players: &[Arc<Tally>]) -> (Vec<f64>, f64) {
    players.iter().for_each(|player| player.frames.store(0, Ordering::Relaxed));
    let busy = percent_of_a_core(server.pid(), PERIOD);
    (players.iter().map(|it| it.frames.load(Ordering::Relaxed) as f64 / PERIOD.as_secs_f64()).collect(), busy)
}

pub fn run() {
    println!("worst level: the targets are 100 MB more for {PLAYERS} players, and 95% of a bystander's frames");
    let home = Home::new();
    home.make_key("ann");
    home.write("course/course.toml", &course::level("fields"));
    let server = Server::start(&home, &["--levels", "course", "--allow-publishing", "--max-per-address", "100"]);
    // Publishing has a server of its own, so that the one that is measured has loaded nothing.
    let codes = CROWDS.each_ref().map(|crowd| {
        let level = crowd.level(crowd.most_admitted());
        let run = format!("inputs = ['90 left']\n[level]\nfile = 'a.toml'\ntext = \"\"\"\n{level}\"\"\"");
        home.client(&server, Some("ann")).command("publish").run(run).text().unwrap()
    });
    drop(server);
    let server = Server::start(&home, &["--levels", "course", "--allow-publishing", "--max-per-address", "100"]);
    pin_to_cores(&server);

    let keys = [ENTER, ENTER, ENTER, ENTER, RIGHT_AND_RUN].map(String::from).into();
    let bystander =
        start(server.port, Script { refuses_compression: false, command: "play".into(), window: (80, 24), keys }, 1);
    thread::sleep(2 * TIME_TO_JOIN);
    let (alone, memory_alone) = (measure(&server, &bystander).0[0], resident_megabytes(server.pid()));
    println!("  the bystander alone: {alone:.1} frames/s, {memory_alone:.1} MB");

    let (mut most_memory, mut least_share) = (0.0_f64, f64::MAX);
    for (crowd, code) in CROWDS.iter().zip(codes) {
        let script = Script {
            refuses_compression: false,
            command: format!("play {code}"),
            window: (200, 50),
            keys: vec![ENTER.into()],
        };
        let players = start(server.port, script, PLAYERS);
        thread::sleep(TIME_TO_JOIN);
        let (rates, busy) = measure(&server, &[&bystander[..], &players].concat());
        let (memory, share) = (resident_megabytes(server.pid()) - memory_alone, 100.0 * rates[0] / alone);
        let own = rates[1..].iter().sum::<f64>() / PLAYERS as f64;
        println!(
            "  {}: {memory:.1} MB more, {share:.1}% of the frames, {busy:.0}% of the core; the ten have {own:.1} frames/s",
            crowd.name
        );
        assert!(own > 0.0, "the ten are not playing");
        (most_memory, least_share) = (most_memory.max(memory), least_share.min(share));
        players.iter().for_each(|player| player.has_left.store(true, Ordering::Relaxed));
    }
    println!("  at worst: {most_memory:.1} MB more (target 100), {least_share:.1}% of the frames (target 95)");
}
