//! `tilehop serve`.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;

use crate::cli::server::{self, Entrance, Limits, Options, Start};
use crate::game::config::Config;
use crate::game::store;
use crate::online::database::{DEFAULT_MOST_SAVES, DEFAULT_MOST_SHELVES, Database};
use crate::online::publishing::PublishingLimits;
use crate::online::{Account, Host, mark_as_served};
use crate::ui::screens::menus::{AccountScreen, Browser, Daily, Destination, Publisher, Title};
use crate::ui::screens::together::{RoomScreen, Watching};
use crate::ui::{App, Context, Screen};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on; 0.0.0.0:2222 lets other machines in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222")]
    listen: SocketAddr,
    /// Where the host key and the database are kept [default: `server` in your data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Admit only the public keys in FILE, and no guests
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// Serve this pack, zip or folder of levels instead of the campaign
    #[arg(long, value_name = "DIR")]
    levels: Option<PathBuf>,
    /// How many players' saves to keep; further players' games are not saved
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MOST_SAVES)]
    max_saves: usize,
    /// How many players may keep levels of their own, with --allow-publishing
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MOST_SHELVES)]
    max_shelves: usize,
    /// Let players with a key make levels and publish them
    #[arg(long)]
    allow_publishing: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    publishing: PublishingLimits,
}

pub fn run(args: Args, config: Option<&Path>) -> anyhow::Result<()> {
    tracing_subscriber::fmt().with_target(false).with_writer(std::io::stderr).init();
    let data_dir = args.data_dir.map_or_else(store::server_dir, Ok)?;
    let (config, database) = (Config::find(config)?, Database::open(&data_dir)?.with_threads());
    let _served = mark_as_served(&data_dir).with_context(|| format!("cannot write in {}", data_dir.display()))?;
    let mut host = Host::open(config, args.levels.as_deref(), database.clone())?;
    (host.most_saves, host.most_shelves) = (args.max_saves, args.max_shelves);
    if args.allow_publishing {
        host = host.allowing_publishing(args.publishing);
    }
    host.take_orders();
    let host = Arc::new(host);
    let options = Options {
        listen: args.listen,
        data_dir,
        authorized_keys: args.authorized_keys,
        limits: args.limits,
        host: host.clone(),
    };
    let result = server::run(options, move |Entrance { visit, arrival, start }, capabilities, waker| {
        let mut context = Context::remote(&host, capabilities, waker);
        let first = match arrival {
            Ok(data) => destination(start)(context.log_in(&host, visit, *data), &mut context),
            Err(suggestion) => AccountScreen::first_visit(host.clone(), visit, suggestion, destination(start)).into(),
        };
        App::new(context, first)
    });
    database.flush();
    result
}

fn destination(start: Start) -> Destination {
    Box::new(move |account, context| match first_screen(&start, &account, context) {
        Some(screen) => {
            // Otherwise the title shows it.
            account.message_of_the_day.inspect(|message| account.login.member.tell(message));
            screen
        }
        None => Title::of_server(account, context).into(),
    })
}

/// `None` for the title, which is also where a player goes who cannot have what they came for.
fn first_screen(start: &Start, account: &Account, context: &mut Context) -> Option<Box<dyn Screen>> {
    Some(match start {
        Start::Title => return None,
        Start::Published(code) => Browser::playing(code, Publisher::of(account)?, context).into(),
        Start::Watch(name) => Watching::new(name, account.login.clone()).into(),
        Start::Daily => Daily::new(context).into(),
        Start::Room(mode, name) => {
            let room = RoomScreen::join(*mode, name.as_ref(), account);
            room.map_err(|reason| context.notices.warn(format!("Sorry: {reason}."))).ok()?.into()
        }
    })
}
