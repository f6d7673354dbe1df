//! `tilehop serve`.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::Config;
use crate::serve::{self, Limits, Options, Start};
use crate::store::{self, DEFAULT_MOST_SAVES, Player};
use crate::ui::{App, Host};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on; 0.0.0.0:2222 lets other machines in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222")]
    listen: SocketAddr,
    /// Where the host key, saves and best times are kept [default: `server` in your data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Admit only the public keys in FILE, and no guests
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// Serve this pack, or this folder of levels, instead of the campaign
    #[arg(long, value_name = "DIR")]
    levels: Option<PathBuf>,
    /// How many players' saves to keep; further players' games are not saved
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MOST_SAVES)]
    max_saves: usize,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args, config: Option<&Path>) -> anyhow::Result<()> {
    tracing_subscriber::fmt().with_target(false).with_writer(std::io::stderr).init();
    let options = Options {
        listen: args.listen,
        data_dir: args.data_dir.map_or_else(store::server_dir, Ok)?,
        authorized_keys: args.authorized_keys,
        limits: args.limits,
    };
    let host = Arc::new(Host::open(Config::find(config)?, args.levels.as_deref(), &options.data_dir, args.max_saves)?);
    let shared = host.clone();
    let result = serve::run(options, move |visitor, capabilities, waker| {
        let player = Player::new(&visitor.name, visitor.key);
        match visitor.start {
            Start::Title => App::for_visitor(&shared, player, capabilities, waker),
        }
    });
    host.flush();
    result
}
