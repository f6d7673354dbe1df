//! `tilehop times`: the host's view of a server's best times.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;

use super::admin::show_warnings;
use crate::game::store;
use crate::online::database::{Database, Standing};
use crate::ui::widgets::stopwatch;

#[derive(clap::Args)]
pub struct Args {
    /// The server's data folder [default: `server` in your data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Remove the entry with this ID; the server may be running
    #[arg(long, value_name = "ID")]
    remove: Option<String>,
    /// Remove every entry under this name
    #[arg(long, value_name = "NAME", conflicts_with = "remove")]
    remove_name: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    show_warnings();
    let data_dir = args.data_dir.map_or_else(store::server_dir, Ok)?;
    let boards = Database::open_if_present(&data_dir)?.boards()?;
    let mut out = io::stdout().lock();

    if args.remove.is_none() && args.remove_name.is_none() {
        if boards.is_empty() {
            writeln!(out, "There are no times in {}.", data_dir.display())?;
        }
        for board in &boards {
            writeln!(out, "{} (course {})", board.level, board.track)?;
            for standing in &board.standings {
                writeln!(out, "{:>4}  {}", standing.place, describe(standing))?;
            }
        }
        return Ok(());
    }

    let is_unwanted = |standing: &Standing| {
        args.remove.as_ref() == Some(&standing.label) || args.remove_name.as_deref() == Some(standing.player.name())
    };
    let standings = boards.iter().flat_map(|board| board.standings.iter().map(move |standing| (board, standing)));
    let unwanted = Vec::from_iter(standings.filter(|(_, standing)| is_unwanted(standing)));
    ensure!(!unwanted.is_empty(), "there is no such entry; `tilehop times` lists them");
    let database = Database::open(&data_dir)?;
    for (board, standing) in unwanted {
        database.remove_time(&board.track, standing)?;
        writeln!(out, "Removed from {}: {}", board.level, describe(standing))?;
    }
    Ok(())
}

fn describe(standing: &Standing) -> String {
    format!("id {}  {}  {}", standing.label, stopwatch(standing.lap.ticks), standing.player)
}
