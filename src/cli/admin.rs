//! `tilehop admin`: the host's commands. They work on the database, so the server may be running.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::game::store;
use crate::online::database::{Code, Database, ListOrder, fingerprint};
use crate::support::printable;

#[derive(clap::Args)]
pub struct Args {
    /// The server's data folder [default: `server` in your data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the players' keys, with their names
    Players,
    /// List the published levels, newest first
    Levels,
    /// Remove a published level, with its times and likes
    Remove { code: Code },
    /// Turn a key away, and end its games
    Ban {
        /// A player's name, or a key's fingerprint as the log shows it
        who: String,
        /// Also remove its times, likes and published levels
        #[arg(long)]
        purge: bool,
    },
    /// Let a banned key in again
    Unban {
        /// A player's name, or a key's fingerprint
        who: String,
    },
}

/// Sends what the database logs, such as a file that it skips, to standard error.
pub fn show_warnings() {
    tracing_subscriber::fmt().without_time().with_target(false).with_writer(io::stderr).init();
}

pub fn run(args: Args) -> anyhow::Result<()> {
    show_warnings();
    let data_dir = args.data_dir.map_or_else(store::server_dir, Ok)?;
    // A slip in the path must not make a new database, where a ban would do nothing.
    ensure!(
        data_dir.join("host_key").exists(),
        "{} is not a server's data folder; give --data-dir",
        data_dir.display()
    );
    let database = Database::open(&data_dir)?;
    let key_of = |who: &str| {
        let unknown = || format!("no player is called `{}`; `tilehop admin players` lists them", printable(who));
        database.key_of(who)?.with_context(unknown)
    };
    let mut out = io::stdout().lock();
    match args.command {
        Command::Players => {
            for key in database.keys()? {
                let ban = if database.is_banned(&key) { "  (banned)" } else { "" };
                writeln!(out, "{}  {}{ban}", fingerprint(&key), database.names_of(&key)?.join(", "))?;
            }
        }
        Command::Levels => {
            for level in database.browse(ListOrder::Newest, None, 0, u32::MAX) {
                writeln!(out, "{}  {} by {}", level.code, level.name, level.maker)?;
            }
        }
        Command::Remove { code } => {
            let unknown = || format!("no level has the code {code}; `tilehop admin levels` lists them");
            let level = database.listing(&code).with_context(unknown)?;
            database.remove_level(&code)?;
            writeln!(out, "Removed {code}: {} by {}", level.name, level.maker)?;
        }
        Command::Ban { who, purge } => {
            let key = key_of(&who)?;
            database.set_banned(&key, true)?;
            writeln!(out, "Banned {}", fingerprint(&key))?;
            if purge {
                let (times, levels) = database.purge(&key)?;
                writeln!(out, "Removed its times ({times}) and levels ({levels})")?;
            }
        }
        Command::Unban { who } => {
            let key = key_of(&who)?;
            ensure!(database.is_banned(&key), "{} is not banned", fingerprint(&key));
            database.set_banned(&key, false)?;
            writeln!(out, "Unbanned {}", fingerprint(&key))?;
        }
    }
    Ok(())
}
