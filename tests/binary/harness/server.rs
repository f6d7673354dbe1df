//! `tilehop serve` on loopback.

use std::fs::{self, File};
use std::process::{Child, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{Home, eventually, without_terminal};

/// Dropping it kills the server.
pub struct Server {
    pub port: u16,
    child: Child,
}

impl Server {
    /// Starts `tilehop serve` on a free port. It logs to `serve.log`.
    pub fn start(home: &Home, arguments: &[&str]) -> Self {
        let mut command = without_terminal(home.tilehop(&["serve", "--listen", "127.0.0.1:0"]));
        let log = File::create(home.path("serve.log")).unwrap();
        let child = command.args(arguments).stdout(Stdio::null()).stderr(log).spawn().unwrap();
        let mut server = Self { port: 0, child };
        let port = eventually(|| {
            let log = Self::log(home);
            log.split_once("listening on 127.0.0.1:")?.1.split_once('\n')?.0.parse().ok()
        });
        server.port = port.unwrap_or_else(|| panic!("no server:\n{}", Self::log(home)));
        server
    }

    pub fn log(home: &Home) -> String {
        fs::read_to_string(home.path("serve.log")).unwrap()
    }

    #[track_caller]
    pub fn wait_for_log(home: &Home, text: &str) {
        let found = eventually(|| Self::log(home).contains(text).then_some(()));
        assert!(found.is_some(), "waited for {text:?}, and saw:\n{}", Self::log(home));
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn terminate(&mut self) -> ExitStatus {
        kill_process(self.pid(), Signal::TERM).unwrap();
        eventually(|| self.child.try_wait().unwrap()).expect("the server stops")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
