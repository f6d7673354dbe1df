//! The command line: arguments here, and one module for each subcommand.

mod admin;
pub(crate) mod check;
mod doctor;
mod edit;
pub(crate) mod export;
mod film;
mod generate;
mod import;
mod init;
mod man;
mod play;
mod replay;
mod serve;
mod server;
mod times;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::game::schema::{FileKind, schema};
use crate::support::{FileError, printable};

const EXAMPLES: &str = "\
Examples:
  tilehop                         play the campaign
  tilehop edit mine.toml          make a level
  tilehop play mine.toml          play it, and see each save at once
  tilehop check . --solve         prove that every level here can be finished
  tilehop init                    write a config.toml to tune

Exit status: 0 fine; 1 a bad file, a failed check or no terminal; 2 bad usage.";

/// A platformer for the terminal. With no command, opens the title menu.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    /// Read settings from FILE instead of ./config.toml or your config folder
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    options: play::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the campaign, a pack or one level
    Play(play::Args),
    /// Make or change a level or a pack
    Edit(edit::Args),
    /// Find what is wrong with levels, and prove that they can be finished
    Check(check::Args),
    /// Convert a Tiled map, an LDtk project or a text level
    Import(import::Args),
    /// Make a level from a seed
    Generate(generate::Args),
    /// Put a level or a pack, with its physics and art, into one zip to pass on
    Export(export::Args),
    /// Play back a recorded or written run
    Replay(replay::Args),
    /// Let people play over SSH
    Serve(serve::Args),
    /// List a server's best times, or remove some
    Times(times::Args),
    /// List a server's players and published levels, ban a key or remove a level
    Admin(admin::Args),
    /// Show what this terminal can do, test the sound, and give advice
    Doctor,
    /// Write out the default config, or a built-in level, to edit
    Init(init::Args),
    /// Print the JSON Schema of a kind of file, for completion in a text editor
    Schema { file: FileKind },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, for `man` to show
    Man,
}

/// Runs the `tilehop` command with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    // By default a write past the limit on a file's size kills the program. Handled, it fails and is cleaned up.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default()).ok();
    if cli.command.is_some() && cli.options != play::Options::default() {
        Cli::command().error(ErrorKind::ArgumentConflict, "put the flags after the command").exit();
    }
    let result = match cli.command.unwrap_or(Command::Play(play::Args::campaign(cli.options))) {
        Command::Play(args) => play::run(args, cli.config.as_deref()),
        Command::Edit(args) => edit::run(args, cli.config.as_deref()),
        Command::Check(args) => check::run(args, cli.config.as_deref()),
        Command::Import(args) => import::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Export(args) => export::run(args, cli.config.as_deref()),
        Command::Replay(args) => replay::run(args, cli.config.as_deref()),
        Command::Serve(args) => serve::run(args, cli.config.as_deref()),
        Command::Times(args) => times::run(args),
        Command::Admin(args) => admin::run(args),
        Command::Doctor => doctor::run(),
        Command::Init(args) => init::run(args),
        Command::Schema { file } => writeln!(std::io::stdout(), "{:#}", schema(file)).map_err(Into::into),
        Command::Completions { shell } => print_completions(shell),
        Command::Man => man::run(Cli::command()),
    };
    result.map_or_else(
        |error| {
            report(&error);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tilehop", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

fn report(error: &anyhow::Error) {
    let message = match error.downcast_ref::<FileError>() {
        Some(error) => error.to_string(),
        // A message may quote a path or a foreign file, and neither may steer the terminal.
        None => format!("error: {error:#}").lines().map(printable).collect::<Vec<_>>().join("\n"),
    };
    eprintln!("{message}");
}
