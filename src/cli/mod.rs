//! The command line: arguments here, and one module for each subcommand.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// A platformer for the terminal. With no command, opens the title menu.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Read settings from FILE instead of ./config.toml or your config folder
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
}

/// Runs the `tilehop` command with the process's arguments.
pub fn run() -> ExitCode {
    let _cli = Cli::parse();
    ExitCode::SUCCESS
}
