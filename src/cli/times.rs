//! `tilehop times`: the host's view of a server's best times.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;

use crate::store::{self, Standing, Times};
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
    let data_dir = args.data_dir.map_or_else(store::server_dir, Ok)?;
    let times = Times::new(&data_dir);
    let mut tables = times.all()?;
    tables.retain(|(_, table)| !table.entries.is_empty());
    tables.sort_by_key(|(_, table)| table.level());
    let mut out = io::stdout().lock();

    if args.remove.is_none() && args.remove_name.is_none() {
        if tables.is_empty() {
            writeln!(out, "There are no times in {}.", data_dir.display())?;
        }
        for (course, table) in &tables {
            writeln!(out, "{} (course {course})", table.level())?;
            for (place, entry) in (1..).zip(&table.entries) {
                writeln!(out, "{place:>4}  {}", describe(entry, course))?;
            }
        }
        return Ok(());
    }

    let mut count = 0;
    for (course, table) in &tables {
        let unwanted =
            |entry: &Standing| args.remove == Some(entry.id(course)) || args.remove_name == Some(entry.name());
        for entry in times.remove(course, unwanted)? {
            writeln!(out, "Removed from {}: {}", table.level(), describe(&entry, course))?;
            count += 1;
        }
    }
    ensure!(count > 0, "there is no such entry; `tilehop times` lists them");
    Ok(())
}

fn describe(entry: &Standing, course: &str) -> String {
    let guest = if entry.key.is_none() { " (guest)" } else { "" };
    format!("id {}  {}  {}{guest}", entry.id(course), stopwatch(entry.lap.ticks), entry.name())
}
