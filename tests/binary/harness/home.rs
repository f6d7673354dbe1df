//! A home folder that lasts for one test.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use portable_pty::CommandBuilder;
use tempfile::TempDir;

pub const TILEHOP: &str = env!("CARGO_BIN_EXE_tilehop");

/// Where the frozen homes were when their files were written.
const FROZEN_HOME: &str = "/tmp/tilehop-frozen";

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A home as `release` left it.
    pub fn frozen(release: &str) -> Self {
        let home = Self::new();
        home.thaw(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(release).join("home"),
            home.0.path(),
        );
        home
    }

    fn thaw(&self, from: &Path, to: &Path) {
        if from.is_dir() {
            fs::create_dir_all(to).unwrap();
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                self.thaw(&entry.path(), &to.join(entry.file_name()));
            }
            return;
        }
        match String::from_utf8(fs::read(from).unwrap()) {
            Ok(text) => fs::write(to, text.replace(FROZEN_HOME, self.0.path().to_str().unwrap())).unwrap(),
            Err(binary) => fs::write(to, binary.as_bytes()).unwrap(),
        }
        // `ssh` refuses a key that others can read, and git keeps no such mode.
        fs::set_permissions(to, fs::Permissions::from_mode(0o600)).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// A command that runs in this folder and inherits only `PATH`. Tilehop's own files go in
    /// `config/tilehop` and `data/tilehop`.
    pub fn command(&self, program: &str, arguments: &[&str]) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(self.0.path());
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", self.0.path());
        command.env("XDG_CONFIG_HOME", self.path("config"));
        command.env("XDG_DATA_HOME", self.path("data"));
        command.env("LANG", "C.UTF-8");
        // Keeps the tests off any sound server that the system's client.conf names.
        command.env("PULSE_CLIENTCONFIG", self.path("client.conf"));
        command
    }

    pub fn tilehop(&self, arguments: &[&str]) -> CommandBuilder {
        self.command(TILEHOP, arguments)
    }

    /// Runs Tilehop with no terminal, and gives its exit status, output and errors.
    pub fn run(&self, arguments: &[&str]) -> (i32, String, String) {
        let output = without_terminal(self.tilehop(arguments)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// Runs a program that must succeed, and gives its output.
    #[track_caller]
    pub fn succeed(&self, program: &str, arguments: &[&str]) -> String {
        let output = without_terminal(self.command(program, arguments)).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}, which .ci/run installs: {error}"));
        assert!(output.status.success(), "{program} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

/// The same command, to be run with no pty and no input.
pub fn without_terminal(builder: CommandBuilder) -> Command {
    let (program, arguments) = builder.get_argv().split_first().unwrap();
    let mut command = Command::new(program);
    command.args(arguments).current_dir(builder.get_cwd().unwrap()).stdin(Stdio::null());
    command.env_clear().envs(builder.iter_full_env_as_str());
    command
}
