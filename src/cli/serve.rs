//! `tilehop serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use crate::screens::Doctor;
use crate::serve::{self, Limits, Options};
use crate::store;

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
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    tracing_subscriber::fmt().with_target(false).with_writer(std::io::stderr).init();
    let options = Options {
        listen: args.listen,
        data_dir: args.data_dir.map_or_else(store::server_dir, Ok)?,
        authorized_keys: args.authorized_keys,
        limits: args.limits,
    };
    serve::run(options, |_, capabilities, _| Doctor::new(capabilities))
}
