//! The real OpenSSH client, for the ignored tests and the benchmarks.

use portable_pty::CommandBuilder;

use super::Home;

impl Home {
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
