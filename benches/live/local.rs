//! The game in a local terminal: its first frame, its answer to a key and to a saved file, and its cost at rest.

use std::thread;
use std::time::{Duration, Instant};

use crate::course;
use crate::harness::{Home, Kind, Terminal};
use crate::measure::{percent_of_a_core, resident_megabytes, spread, time_until};

/// Nothing in sight moves by itself.
const STILL_LEVEL: &str =
    "tiles = '''\n.....@..................................F\n#########################################\n'''";

pub fn run() {
    for size in [(80, 24), (200, 50)] {
        println!("local, {}x{}", size.0, size.1);
        let home = Home::new();
        home.write("course.toml", &course::level("fields"));
        home.write("still.toml", STILL_LEVEL);
        let play = |level| Terminal::start(Kind::Kitty, size, home.tilehop(&["play", level]));

        let first_frame = |_| {
            let (start, terminal) = (Instant::now(), play("course.toml"));
            time_until(start, || terminal.screen().frames() > 0)
        };
        println!("  first frame: {}", spread((0..15).map(first_frame).collect()));
        println!("  key to changed frame: {}", spread(jump_latencies(&play("still.toml"))));
        println!("  saved level to screen: {}", spread(reload_latencies(&home, &play("still.toml"))));

        let terminal = play("course.toml");
        terminal.wait_for_picture();
        "dx".chars().for_each(|key| terminal.press(key));
        let busy = percent_of_a_core(terminal.pid(), Duration::from_secs(5));
        println!("  running: {busy:.1}% of a core, {:.1} MB resident", resident_megabytes(terminal.pid()));
        terminal.tap("p");
        report_rest("paused", &terminal);
        report_rest("title menu", &Terminal::start(Kind::Kitty, size, home.tilehop(&[])));
    }
}

/// From a jump's key to a change in the picture's lower half, which leaves out the HUD.
fn jump_latencies(terminal: &Terminal) -> Vec<Duration> {
    let picture = || {
        let text = terminal.text();
        text.lines().skip(text.lines().count() / 2).collect::<String>()
    };
    terminal.wait_for_picture();
    let jump = |turn: u64| {
        // The odd milliseconds spread the presses evenly over a tick.
        thread::sleep(Duration::from_millis(900 + turn * 7 % 17));
        let (before, mut frames) = (picture(), terminal.screen().frames());
        let start = Instant::now();
        terminal.tap(" ");
        time_until(start, || {
            let now = terminal.screen().frames();
            std::mem::replace(&mut frames, now) != now && picture() != before
        })
    };
    (0..21).map(jump).collect()
}

/// Saves the level under a new title, by rename as vim does, and waits for that title in the HUD.
fn reload_latencies(home: &Home, terminal: &Terminal) -> Vec<Duration> {
    terminal.wait_for_picture();
    let save = |letter: char| {
        thread::sleep(Duration::from_millis(300));
        let title = format!("Saved {letter}");
        let draft = home.write("draft", &format!("name = '{title}'\n{STILL_LEVEL}"));
        let start = Instant::now();
        std::fs::rename(draft, home.path("still.toml")).unwrap();
        time_until(start, || terminal.text().contains(&title))
    };
    ('A'..='K').map(save).collect()
}

fn report_rest(name: &str, terminal: &Terminal) {
    thread::sleep(Duration::from_secs(1));
    let before = terminal.screen().received.len();
    let busy = percent_of_a_core(terminal.pid(), Duration::from_secs(3));
    println!("  {name}: {busy:.2}% of a core, {} bytes in 3 s", terminal.screen().received.len() - before);
}
