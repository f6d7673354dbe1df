//! `tilehop serve`.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use crate::config::Config;
use crate::database::DEFAULT_MOST_SAVES;
use crate::publishing::PublishingLimits;
use crate::serve::{self, Limits, Options, Start};
use crate::store;
use crate::ui::{App, Host};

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
        publisher: host.publisher.clone(),
    };
    serve::run(options, move |visitor, capabilities, waker| match &visitor.start {
        Start::Title => App::for_visitor(&host, visitor.player(), capabilities, waker),
        Start::Published(code) => App::at_published(code, &host, visitor.player(), capabilities, waker),
    })
}
