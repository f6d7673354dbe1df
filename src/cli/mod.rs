//! The command line: arguments here, and one module for each subcommand.

mod doctor;
mod serve;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A platformer for the terminal. With no command, opens the title menu.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Read settings from FILE instead of ./config.toml or your config folder
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Let people play over SSH
    Serve(serve::Args),
    /// Show what this terminal can do, and what would improve it
    Doctor,
}

/// Runs the `tilehop` command with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command {
        Command::Serve(args) => serve::run(args),
        Command::Doctor => doctor::run(),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
