//! No key makes the real game panic, so this runs the test program itself in a pty.

use std::io::Read;
use std::time::Duration;

use crate::platform::terminal::{Dialect, Surface, modes};
use crossterm::event::Event;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;

const IN_PTY: &str = "TILEHOP_TEST_IN_PTY";

struct Crash;

impl Application for Crash {
    fn handle(&mut self, _event: Event, _at: Duration) {}

    fn advance(&mut self, _now: Duration) {}

    fn next_wake(&self) -> Option<Duration> {
        None
    }

    fn needs_redraw(&self) -> bool {
        true
    }

    fn draw(&mut self, _surface: &mut dyn Surface) {
        panic!("on purpose");
    }

    fn is_finished(&self) -> bool {
        false
    }

    fn interrupt(&mut self) {
        println!("work kept");
    }
}

#[test]
fn a_panic_keeps_work_and_is_shown_on_a_restored_terminal() {
    if std::env::var_os(IN_PTY).is_some() {
        run(|_, _| Crash).ok();
        return;
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let settings = pty.master.get_termios();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "--exact", std::thread::current().name().unwrap()]);
    command.env(IN_PTY, "1");
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = String::new();
    pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();

    assert!(!child.wait().unwrap().success());
    let (before, after) = output.split_once(str::from_utf8(&modes::leave(Dialect::Xterm)).unwrap()).unwrap();
    assert!(before.contains("work kept") && after.contains("on purpose"), "{output:?}");
    assert_eq!(pty.master.get_termios(), settings);
}
