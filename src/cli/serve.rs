//! `tilehop serve`.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use crate::cli::server::{self, Limits, Options, Start};
use crate::game::config::Config;
use crate::game::store;
use crate::online::database::DEFAULT_MOST_SAVES;
use crate::online::publishing::PublishingLimits;
use crate::online::{Account, Host};
use crate::ui::screens::menus::{Browser, Daily, Publisher, Title};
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
    let mut host = Host::open(Config::find(config)?, args.levels.as_deref(), &data_dir, args.max_saves)?;
    if args.allow_publishing {
        host = host.allowing_publishing(args.publishing);
    }
    host.database.follow_other_programs();
    let options = Options {
        listen: args.listen,
        data_dir,
        authorized_keys: args.authorized_keys,
        limits: args.limits,
        database: host.database.clone(),
        presence: host.presence.clone(),
        publish_service: host.publish_service.clone(),
    };
    server::run(options, move |visitor, capabilities, waker| {
        let account = host.admit(&visitor.player(), &waker);
        let mut context = Context::remote(&host, &account, capabilities, waker);
        let first = first_screen(&visitor.start, &account, &mut context);
        let first = first.unwrap_or_else(|| Title::of_server(account, &context).into());
        App::new(context, first)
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
