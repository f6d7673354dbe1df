//! Runs the real binary in a pty, with a terminal emulator at the other end.
//!
//! ```ignore
//! let home = Home::new();
//! home.write("a.toml", "tiles = '''\n@..F\n####\n'''");
//! let mut terminal = Terminal::start(Kind::Kitty, (80, 24), home.tilehop(&["play", "a.toml"]));
//! terminal.press('d');
//! terminal.wait_for("Course clear");
//! terminal.send("\x03");
//! assert!(terminal.wait_for_exit().success());
//! ```
//!
//! A server's player has the same terminal, with an SSH client of the harness's own behind it. It accepts the name
//! that a newcomer is offered. After starting a real `ssh`, `terminal.accept_name()` does that.
//!
//! ```ignore
//! home.make_key("ann");
//! let server = Server::start(&home, &[]);
//! let ann = Terminal::connect(Kind::Kitty, (80, 24), home.client(&server, Some("ann")).command("race den"));
//! ann.link().stall();
//! let help = home.client(&server, None).command("help").run("").text();
//! ```
//!
//! A test that needs any other program but `sh` is marked `#[ignore = "needs ..."]`, and `.ci/run` installs it.

mod client;
mod emulator;
mod home;
#[path = "../../../src/tests/pixels/model.rs"]
mod images;
mod link;
mod menus;
mod openssh;
mod process;
mod pulse;
mod server;
mod terminal;

use std::thread;
use std::time::{Duration, Instant};

pub use client::Client;
pub use emulator::{Emulator, Kind};
pub use home::{Home, TILEHOP, without_terminal};
pub use link::Link;
pub use pulse::{SoundServer, peak};
pub use server::Server;
pub use terminal::Terminal;

/// Long, so that a loaded machine fails no test. A test that passes never waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Tries `attempt` until it gives something, or patience runs out.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let result = attempt();
        if result.is_some() || Instant::now() > deadline {
            return result;
        }
        thread::sleep(Duration::from_millis(5));
    }
}
