//! `tilehop serve` on loopback, and the real OpenSSH client.

use std::fs::{self, File};
use std::process::{Child, ExitStatus, Stdio};

use portable_pty::CommandBuilder;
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

impl Home {
    /// Makes the key pair `name` and `name.pub`.
    pub fn make_key(&self, name: &str) {
        self.succeed("ssh-keygen", &["-q", "-t", "ed25519", "-N", "", "-f", name]);
    }

    /// Runs a program that must succeed, and gives its output.
    #[track_caller]
    pub fn succeed(&self, program: &str, arguments: &[&str]) -> String {
        let output = without_terminal(self.command(program, arguments)).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}, which .ci/run installs: {error}"));
        assert!(output.status.success(), "{program} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// `ssh` to a port on loopback, with the named key or none, and nothing of the real user's.
    /// `arguments` are options and then, if wanted, a command.
    pub fn ssh(&self, port: u16, key: Option<&str>, arguments: &[&str]) -> CommandBuilder {
        let mut ssh = self.command("ssh", &["-F", "none", "-p", &port.to_string()]);
        let identity = format!("IdentityFile={}", key.unwrap_or("none"));
        for option in [
            &identity,
            "IdentitiesOnly=yes",
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "LogLevel=ERROR",
            "SendEnv=LANG NO_COLOR",
        ] {
            ssh.args(["-o", option]);
        }
        ssh.arg("127.0.0.1");
        ssh.args(arguments);
        ssh
    }
}
