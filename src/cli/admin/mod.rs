//! `tilehop admin`: the host's commands. They work on the database, so the server may be running.

mod who;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use who::{Target, label, names};

use crate::game::store::{self, Player};
use crate::online::database::{Code, Database, ListOrder, fingerprint};
use crate::online::{NO_NAME, OnlinePlayer, Order};
use crate::support::printable;

/// In characters, of what the host says to players.
const LONGEST_MESSAGE: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// The server's data folder [default: `server` in your data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Args)]
struct Who {
    /// A player's exact name, a key's fingerprint, or an address for the guests who come from it
    who: String,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List who is online, with their addresses and keys
    Who,
    /// End a player's games; they may come back
    Kick(Who),
    /// Show a message to everybody who is online
    Say {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Print the message of the day, or set it
    Motd {
        text: Vec<String>,
        /// Remove it
        #[arg(long, conflicts_with = "text")]
        clear: bool,
    },
    /// List the players' keys, with their names, and the bans
    Players,
    /// Turn a key or an address's guests away, and end their games
    Ban {
        #[command(flatten)]
        who: Who,
        /// Also remove the key's times, likes and published levels; `restore` brings them back
        #[arg(long)]
        purge: bool,
    },
    /// Let a banned key or address in again
    Unban(Who),
    /// Undo `ban --purge`
    Restore(Who),
    /// List the published levels, newest first
    Levels,
    /// List what players have reported about published levels
    Reports {
        /// Forget this level's reports
        #[arg(long, value_name = "CODE")]
        dismiss: Option<Code>,
    },
    /// Remove a published level, with its times and likes
    Remove {
        /// As `tilehop admin levels` lists it
        code: Code,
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
    let admin = Admin { database: Database::open(&data_dir)?, data_dir };
    let lines = match args.command {
        Command::Who => admin.who(),
        Command::Kick(Who { who }) => admin.kick(&who),
        Command::Say { text } => admin.say(&text),
        Command::Motd { text, clear } => admin.message_of_the_day(&text, clear),
        Command::Players => admin.players(),
        Command::Ban { who: Who { who }, purge } => admin.ban(&who, purge),
        Command::Unban(Who { who }) => admin.unban(&who),
        Command::Restore(Who { who }) => admin.restore(&who),
        Command::Levels => admin.levels(),
        Command::Reports { dismiss: None } => admin.reports(),
        Command::Reports { dismiss: Some(code) } => admin.dismiss_reports(&code),
        Command::Remove { code } => admin.remove(&code),
    }?;
    let mut out = io::stdout().lock();
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
}

/// What a command prints.
type Lines = anyhow::Result<Vec<String>>;

struct Admin {
    database: Database,
    data_dir: PathBuf,
}

fn message(words: &[String]) -> anyhow::Result<String> {
    let text = printable(&Vec::from_iter(words.iter().flat_map(|word| word.split_whitespace())).join(" "));
    ensure!(!text.is_empty(), "the message is empty");
    ensure!(text.chars().count() <= LONGEST_MESSAGE, "a message may have {LONGEST_MESSAGE} characters");
    Ok(text)
}

fn whereabouts(player: &OnlinePlayer) -> String {
    let key = player.key.as_deref().map_or("no key".into(), fingerprint);
    format!("{}  {}  {key}", label(player), player.address)
}

impl Admin {
    fn order(&self, order: &Order) -> anyhow::Result<Vec<OnlinePlayer>> {
        let answer = order.send(&self.database, &self.data_dir)?;
        answer.with_context(|| format!("no server is running on {}", self.data_dir.display()))
    }

    /// With who is online, which is nobody if the server is stopped.
    fn target(&self, who: &str) -> anyhow::Result<(Target, Vec<OnlinePlayer>)> {
        let online = Order::Who.send(&self.database, &self.data_dir)?.unwrap_or_default();
        Ok((Target::find(who, &self.database, &online)?, online))
    }

    fn who(&self) -> Lines {
        let online = self.order(&Order::Who)?;
        if online.is_empty() {
            return Ok(vec!["Nobody is online.".into()]);
        }
        Ok(online.iter().map(|player| format!("{}  {}", whereabouts(player), printable(&player.doing))).collect())
    }

    fn kick(&self, who: &str) -> Lines {
        let online = self.order(&Order::Who)?;
        let mut games = Target::find(who, &self.database, &online)?.games(&online);
        // A number names one of a player's connections.
        if who.contains('#') && games.iter().any(|game| game.name.as_deref() == Some(who)) {
            games.retain(|game| game.name.as_deref() == Some(who));
        }
        let kicked = self.order(&Order::Kick(games.iter().map(|game| game.id).collect()))?;
        ensure!(!kicked.is_empty(), "`{}` is not online", printable(who));
        Ok(kicked.iter().map(|player| format!("Kicked {}", whereabouts(player))).collect())
    }

    fn say(&self, words: &[String]) -> Lines {
        let told = self.order(&Order::Say(message(words)?))?;
        Ok(vec![format!("Told everybody who is online ({})", told.len())])
    }

    fn message_of_the_day(&self, words: &[String], clear: bool) -> Lines {
        if clear || !words.is_empty() {
            self.database.set_message_of_the_day((!clear).then(|| message(words)).transpose()?.as_deref())?;
        }
        Ok(vec![self.database.message_of_the_day()?.unwrap_or("There is no message of the day.".into())])
    }

    fn players(&self) -> Lines {
        let (database, mut lines) = (&self.database, Vec::new());
        for key in database.keys()? {
            let ban = if database.is_banned(&key)? { "  (banned)" } else { "" };
            lines.push(format!("{}  {}{ban}", fingerprint(&key), names(&key, database)?));
            lines.extend(database.linked_keys(&key)?.iter().map(|linked| format!("  also {}", fingerprint(linked))));
        }
        lines.extend(database.banned_addresses()?.iter().map(|address| format!("{address}  guests  (banned)")));
        Ok(lines)
    }

    fn ban(&self, who: &str, purge: bool) -> Lines {
        let ((target, online), database) = (self.target(who)?, &self.database);
        let (banned, removed) = match target {
            Target::Key(ref key) if purge => (target.clone(), Some(database.purge(key)?)),
            Target::Key(ref key) => database.set_banned(key, true).map(|_| (target.clone(), None))?,
            _ if purge => bail!("a guest has nothing to purge but times; see `tilehop times --remove-name`"),
            Target::Guest { address, .. } | Target::Address(address) => {
                database.set_address_banned(address, true).map(|_| (Target::Address(address), None))?
            }
        };
        let mut lines = vec![format!("Banned {}", banned.describe(database)?)];
        lines.extend(banned.games(&online).iter().map(|game| format!("Ended the game of {}", label(game))));
        lines.extend(removed.map(|it| {
            format!("Removed its times ({}) and levels ({}); `tilehop admin restore` undoes that", it.times, it.levels)
        }));
        Ok(lines)
    }

    fn unban(&self, who: &str) -> Lines {
        let (target, _) = self.target(who)?;
        let was_banned = match &target {
            Target::Key(key) => self.database.set_banned(key, false)?,
            Target::Guest { address, .. } | Target::Address(address) => {
                self.database.set_address_banned(*address, false)?
            }
        };
        let whom = target.describe(&self.database)?;
        ensure!(was_banned, "there is no ban on {whom}");
        Ok(vec![format!("Unbanned {whom}")])
    }

    fn restore(&self, who: &str) -> Lines {
        let (target, _) = self.target(who)?;
        let whom = target.describe(&self.database)?;
        let restored = if let Target::Key(key) = &target { self.database.restore(key)? } else { None };
        let it = restored.with_context(|| format!("nothing has been purged of {whom}; `unban` lifts a ban"))?;
        Ok(vec![format!("Unbanned {whom}"), format!("Restored its times ({}) and levels ({})", it.times, it.levels)])
    }

    fn levels(&self) -> Lines {
        let levels = self.database.browse(ListOrder::Newest, None, 0, u32::MAX)?.into_iter();
        // A maker with no name can only be banned by their key.
        let maker = |maker: &Player| match maker.key().filter(|_| maker.name() == NO_NAME) {
            Some(key) => format!("{maker} {}", fingerprint(key)),
            None => maker.to_string(),
        };
        Ok(levels.map(|level| format!("{}  {} by {}", level.code, level.name, maker(&level.maker))).collect())
    }

    fn reports(&self) -> Lines {
        let mut lines = Vec::new();
        for reports in self.database.reports()?.chunk_by(|one, other| one.code == other.code) {
            lines.push(format!("{}  {} by {}", reports[0].code, reports[0].level, reports[0].maker));
            for report in reports {
                lines.push(format!(
                    "  {} UTC  {}: {}",
                    report.when,
                    names(&report.key, &self.database)?,
                    report.reason
                ));
            }
        }
        Ok(if lines.is_empty() { vec!["There are no reports.".into()] } else { lines })
    }

    fn dismiss_reports(&self, code: &Code) -> Lines {
        let dismissed = self.database.dismiss_reports(code)?;
        ensure!(dismissed > 0, "there is no report of {code}; `tilehop admin reports` lists them");
        Ok(vec![format!("Dismissed the reports of {code} ({dismissed})")])
    }

    fn remove(&self, code: &Code) -> Lines {
        let unknown = || format!("no level has the code {code}; `tilehop admin levels` lists them");
        let level = self.database.listing(code)?.with_context(unknown)?;
        self.database.remove_level(code)?;
        Ok(vec![format!("Removed {code}: {} by {}", level.name, level.maker)])
    }
}
