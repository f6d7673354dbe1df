//! How long a jump takes to be heard, from its key to a real sound server's output.

use std::time::Instant;

use crate::harness::{Home, Kind, SoundServer, Terminal, eventually, peak};
use crate::measure::{spread, time_until};

/// Longer than a jump and its landing.
const QUIET_SAMPLES: usize = 44_100;

pub fn run() {
    let home = Home::new();
    home.write("level.toml", "tiles = '''\n......\n......\n......\n@....F\n######\n'''");
    home.write("config.toml", "[sound]\nmusic_volume = 0");
    let server = SoundServer::start(&home);
    let terminal = Terminal::start(Kind::Kitty, (80, 24), server.serving(home.tilehop(&["play", "level.toml"])));
    terminal.wait_for_picture();
    let jump = |_| {
        eventually(|| (peak(&server.record(QUIET_SAMPLES)) == 0.0).then_some(())).expect("it never fell silent");
        let start = Instant::now();
        terminal.tap(" ");
        time_until(start, || peak(&server.take()) > 0.01)
    };
    println!("key to sound (the target is 50 ms): {}", spread((0..11).map(jump).collect()));
}
