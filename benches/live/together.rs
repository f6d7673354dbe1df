//! What it costs to play together, with OpenSSH at 80x24 for every player.

use std::collections::BTreeSet;
use std::thread;
use std::time::{Duration, Instant};

use alacritty_terminal::term::cell::{Cell, Flags};
use rustix::process::Signal;

use crate::course;
use crate::harness::{Emulator, Home, Kind, Server, Terminal};
use crate::measure::{percent_of_a_core, resident_megabytes, spread, time_until};

const RACERS: usize = 8;
/// Five jumps.
const PERIOD: Duration = Duration::from_millis(7500);
const ROOMS: usize = 1000;
/// How many pairs of players open those rooms between them.
const PAIRS: usize = 5;

/// Nothing in sight moves by itself.
const STILL_LEVEL: &str = "name = 'Course'\ntiles = '''\n.....@..................................F\n#########################################\n'''";

struct Place {
    server: Server,
    home: Home,
}

impl Place {
    fn serving(levels: &[String]) -> Self {
        let home = Home::new();
        for (index, level) in levels.iter().enumerate() {
            home.write(&format!("levels/{index}.toml"), level);
        }
        Self { server: Server::start(&home, &["--levels", "levels"]), home }
    }

    fn connect(&self, player: usize, command: &str) -> Terminal {
        let arguments = ["-t", "-l", &format!("player{player}"), command];
        let terminal = Terminal::start(Kind::Kitty, (80, 24), self.home.ssh(self.server.port, None, &arguments));
        terminal.accept_name();
        terminal
    }

    /// Each plays by themselves, in the level that `level` names.
    fn solo(&self, players: usize, level: impl Fn(usize) -> String) -> Vec<Terminal> {
        let play = |player| {
            let terminal = self.connect(player, "play");
            terminal.choose("Levels");
            terminal.choose(&level(player));
            terminal.wait_until("the level", |screen| !screen.text().contains('▸'));
            terminal
        };
        (0..players).map(play).collect()
    }

    /// All in one room, just after its countdown.
    fn room(&self, players: usize, command: &str) -> Vec<Terminal> {
        let players = Vec::from_iter((0..players).map(|player| self.connect(player, command)));
        players.iter().for_each(|player| player.tap("\r"));
        players[0].wait_for("Starting in");
        players[0].wait_until("the start", |screen| !screen.text().contains("Starting in"));
        players
    }
}

pub fn run() {
    println!("together: from a press to another player's screen (target: 50 ms)");
    let still = || Place::serving(&[STILL_LEVEL.into()]);
    println!("  passing by: {}", spread(latencies(&still().solo(2, |_| "Course".into()))));
    println!("  in a race: {}", spread(latencies(&still().room(2, "race den"))));
    println!("  in co-op: {}", spread(latencies(&still().room(2, "coop den"))));
    costs();
    println!("together: rooms opened, started and left by two (target: flat)");
    rooms(&still());
}

/// The first player jumps, until the second's picture is none of those that it shows at rest.
fn latencies(players: &[Terminal]) -> Vec<Duration> {
    let (jumper, onlooker) = (&players[0], &players[1]);
    let picture = || {
        let screen = onlooker.screen();
        let cells = (2..22).flat_map(|row| (0..80).map(move |column| (column, row)));
        String::from_iter(cells.map(|(column, row)| look(screen.cell(column, row))))
    };
    jumper.press('d');
    thread::sleep(Duration::from_millis(700));
    jumper.release('d');
    thread::sleep(Duration::from_millis(800));
    // Heroes breathe and blink.
    let (start, mut at_rest) = (Instant::now(), BTreeSet::new());
    while start.elapsed() < Duration::from_secs(3) {
        at_rest.insert(picture());
        thread::sleep(Duration::from_millis(10));
    }
    let jump = |turn: u64| {
        // The odd milliseconds spread the presses evenly over a tick.
        thread::sleep(Duration::from_millis(700 + turn * 7 % 17));
        time_until(Instant::now(), || at_rest.contains(&picture()));
        let (start, mut frames, mut arrived) = (Instant::now(), onlooker.screen().frames(), Duration::ZERO);
        jumper.tap(" ");
        time_until(start, || {
            let now = onlooker.screen().frames();
            arrived = start.elapsed();
            std::mem::replace(&mut frames, now) != now && !at_rest.contains(&picture())
        });
        arrived
    };
    (0..13).map(jump).collect()
}

/// What the eye sees in a cell, which can be sent in several ways.
fn look(cell: &Cell) -> String {
    let (fg, bg) = if cell.flags.contains(Flags::INVERSE) { (cell.bg, cell.fg) } else { (cell.fg, cell.bg) };
    match cell.c {
        ' ' => format!("{bg:?}"),
        '▄' => format!("▀{bg:?}{fg:?}"),
        glyph => format!("{glyph}{fg:?}{bg:?}"),
    }
}

/// For each player, and each second.
struct Cost {
    percent: f64,
    kilobytes: f64,
    frames: f64,
}

fn costs() {
    println!("together: a running player's cost (targets for a race: 1.3 times the CPU, 1.5 times the bytes)");
    let report = |name: &str, cost: &Cost, alone: &Cost| {
        let Cost { percent, kilobytes, frames } = cost;
        let (cpu, bytes) = (percent / alone.percent, kilobytes / alone.kilobytes);
        println!(
            "  {name}: {percent:.2}% of a core ({cpu:.2}x), {kilobytes:.1} kB/s ({bytes:.2}x), {frames:.1} frames/s"
        );
    };
    // A time limit of its own makes each a different level, in which nobody else is seen.
    let copy = |index| {
        format!("time = {}\n{}", 900 + index, course::level("fields").replace("Course", &format!("Course {index}")))
    };
    let copies = Vec::from_iter((0..RACERS).map(copy));
    let solo = |count| {
        let place = Place::serving(&copies);
        cost(&place, &set_off(place.solo(count, |player| format!("Course {player}"))))
    };
    let alone = solo(RACERS);
    report("8 alone, each in their own level", &alone, &alone);
    report("1 alone on the server", &solo(1), &alone);

    for (name, count, command) in [("a race of 8", RACERS, "race den"), ("co-op of 4", 4, "coop den")] {
        let place = Place::serving(&copies);
        let players = set_off(place.room(count, command));
        report(name, &cost(&place, &players), &alone);
        players[0].signal(Signal::STOP);
        report("  the rest, with one stalled", &cost(&place, &players[1..]), &alone);
    }
}

/// They run in a pack, so that each has as many others in view as are ever shown.
fn set_off(players: Vec<Terminal>) -> Vec<Terminal> {
    for player in &players {
        "dx".chars().for_each(|key| player.press(key));
        thread::sleep(Duration::from_millis(150));
    }
    thread::sleep(Duration::from_millis(1500));
    players
}

fn cost(place: &Place, players: &[Terminal]) -> Cost {
    let totals = || {
        let count = |screen: &Emulator| [screen.received.len(), screen.frames()];
        players.iter().map(|player| count(&player.screen())).fold([0, 0], |sum, one| [sum[0] + one[0], sum[1] + one[1]])
    };
    let (pid, start, before) = (place.server.pid(), Instant::now(), totals());
    let busy = thread::spawn(move || percent_of_a_core(pid, PERIOD));
    // Each jumps every second and a half, out of step with the rest.
    for tenth in 0..PERIOD.as_millis() as usize / 100 {
        for (index, player) in players.iter().enumerate() {
            match (tenth + 2 * index) % 15 {
                0 => player.press(' '),
                3 => player.release(' '),
                _ => {}
            }
        }
        thread::sleep(Duration::from_millis(100));
    }
    let (after, count) = (totals(), players.len() as f64);
    let rate = |which: usize| (after[which] - before[which]) as f64 / start.elapsed().as_secs_f64() / count;
    Cost { kilobytes: rate(0) / 1000.0, frames: rate(1), percent: busy.join().unwrap() / count }
}

fn rooms(place: &Place) {
    const BATCH: usize = ROOMS / 5;
    let pair = |pair: usize| [2 * pair, 2 * pair + 1].map(|player| place.connect(player, "play"));
    let mut pairs = Vec::from_iter((0..PAIRS).map(pair));
    pairs.iter().flatten().for_each(|player| player.choose("Play together"));
    for opened in (0..ROOMS).step_by(BATCH) {
        thread::scope(|scope| {
            for (index, pair) in pairs.iter_mut().enumerate() {
                let mode = ["Race", "Co-op"][index % 2];
                scope.spawn(move || {
                    (opened + index..opened + BATCH).step_by(PAIRS).for_each(|room| visit(pair, mode, room))
                });
            }
        });
        println!("  after {}: {:.1} MB", opened + BATCH, resident_megabytes(place.server.pid()));
    }
}

/// From the menu into a round, and back to the menu.
fn visit(pair: &[Terminal; 2], mode: &str, room: usize) {
    for player in pair {
        player.choose(&format!("{mode} in a room by name"));
        player.wait_for("Whoever knows it");
        player.send(&format!("room{room}\r"));
        player.wait_for("Players, ");
        player.tap("\r");
    }
    pair.iter().for_each(|player| player.wait_for("Starting in"));
    for player in pair {
        player.tap("qq");
        player.wait_until("the room", |screen| ["Watching", "Vote for"].iter().any(|it| screen.text().contains(it)));
        player.tap("q");
        player.wait_for("Race anybody");
        player.screen().received.clear();
    }
}
