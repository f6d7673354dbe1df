//! The command line: arguments here, and one module for each subcommand.

mod check;
mod doctor;
mod import;
mod play;
mod replay;
mod serve;
mod times;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::source::{FileError, printable};

/// A platformer for the terminal. With no command, opens the title menu.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Read settings from FILE instead of ./config.toml or your config folder
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the campaign, a pack or one level
    Play(play::Args),
    /// Find what is wrong with levels, and prove that they can be finished
    Check(check::Args),
    /// Convert a Tiled map or a text level
    Import(import::Args),
    /// Play back a recorded or written run
    Replay(replay::Args),
    /// Let people play over SSH
    Serve(serve::Args),
    /// List a server's best times, or remove some
    Times(times::Args),
    /// Show what this terminal can do, and what would improve it
    Doctor,
}

/// Runs the `tilehop` command with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or_else(|| Command::Play(play::Args::default())) {
        Command::Play(args) => play::run(args, cli.config.as_deref()),
        Command::Check(args) => check::run(args, cli.config.as_deref()),
        Command::Import(args) => import::run(args),
        Command::Replay(args) => replay::run(args, cli.config.as_deref()),
        Command::Serve(args) => serve::run(args, cli.config.as_deref()),
        Command::Times(args) => times::run(args),
        Command::Doctor => doctor::run(),
    };
    result.map_or_else(
        |error| {
            report(&error);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn report(error: &anyhow::Error) {
    let message = match error.downcast_ref::<FileError>() {
        Some(error) => error.to_string(),
        // A message may quote a path or a foreign file, and neither may steer the terminal.
        None => format!("error: {error:#}").lines().map(printable).collect::<Vec<_>>().join("\n"),
    };
    eprintln!("{message}");
}
