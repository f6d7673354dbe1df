//! The SSH server.
//!
//! A thread for each core speaks SSH to everybody. Each player's game runs on a thread of its own, so that one
//! that stalls or panics touches no other.

mod channel;
mod command;
mod compression;
mod connection;
mod game;
mod handler;
mod keys;
mod limits;
mod upload;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use russh::keys::{HashAlg, PrivateKey};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tracing::{info, warn};

use crate::online::Host;
use crate::online::publishing::PublishService;
use crate::platform::terminal::{Application, Capabilities, SharedClock};
use crate::support::Waker;
pub use command::Start;
pub use game::Entrance;
use keys::AuthorizedKeys;
use limits::Admissions;
pub use limits::Limits;

/// How long players' terminals get to hear that the server is stopping.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(4);

pub struct Options {
    pub listen: SocketAddr,
    pub data_dir: PathBuf,
    pub authorized_keys: Option<PathBuf>,
    pub limits: Limits,
    pub host: Arc<Host>,
}

/// What every connection shares.
struct Server {
    ssh: compression::Offers,
    limits: Limits,
    allowed_keys: Option<AuthorizedKeys>,
    admissions: Admissions,
    host: Arc<Host>,
    run_game: game::Runner,
    shared_clock: SharedClock,
    stopping: watch::Sender<bool>,
}

impl Server {
    fn publish_service(&self) -> Result<&PublishService, String> {
        self.host.publish_service.as_ref().ok_or("the host has not allowed publishing on this server".into())
    }
}

/// Serves until SIGTERM or Ctrl-C. `start` makes each player's application, on that player's thread.
pub fn run<A: Application>(
    options: Options,
    start: impl Fn(Entrance, Capabilities, Waker) -> A + Send + Sync + 'static,
) -> anyhow::Result<()> {
    let allowed_keys = options.authorized_keys.map(AuthorizedKeys::open).transpose()?;
    let host_key = keys::host_key(&options.data_dir)?;
    info!("host key {}", host_key.fingerprint(HashAlg::Sha256));
    let server = Arc::new(Server {
        ssh: compression::Offers::new(|| ssh_config(host_key.clone(), allowed_keys.is_none())),
        admissions: Admissions::new(&options.limits),
        limits: options.limits,
        allowed_keys,
        host: options.host,
        run_game: game::runner(start),
        shared_clock: SharedClock::starting_now(),
        stopping: watch::Sender::new(false),
    });
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    runtime.block_on(listen(options.listen, server))
}

fn ssh_config(host_key: PrivateKey, admits_guests: bool) -> russh::server::Config {
    let mut config = russh::server::Config::default();
    config.keys = vec![host_key];
    config.methods = handler::methods(admits_guests);
    // There is no password to guess, and every client begins with an attempt that is rejected.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 32;
    config.max_channels = handler::MOST_CHANNELS;
    config.window_size = 64 * 1024;
    config.event_buffer_size = 4;
    config.inactivity_timeout = None;
    config.keepalive_interval = Some(Duration::from_secs(30));
    config
}

async fn listen(address: SocketAddr, server: Arc<Server>) -> anyhow::Result<()> {
    let mut stop = std::pin::pin!(stop_signal()?);
    let listener = TcpListener::bind(address).await;
    let listener = listener.with_context(|| format!("cannot listen on {address}"))?;
    info!("listening on {}", listener.local_addr()?);
    let (mut connections, mut refusals) = (JoinSet::new(), JoinSet::new());
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = connections.join_next() => continue,
            Some(_) = refusals.join_next() => continue,
            () = &mut stop => break,
        };
        match accepted.map(|(socket, peer)| (socket, peer, server.admissions.take(peer.ip().into()))) {
            Ok((socket, peer, Ok(admission))) => {
                connections.spawn(connection::serve(Arc::clone(&server), socket, peer, admission));
            }
            Ok((socket, peer, Err(reason))) if refusals.len() < limits::MAX_REFUSALS => {
                warn!(%peer, "refused: {reason}");
                refusals.spawn(connection::refuse(socket, reason));
            }
            Ok(_) => {}
            Err(error) => {
                warn!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    info!("stopping");
    drop(listener);
    server.stopping.send_replace(true);
    let all_gone = async { while connections.join_next().await.is_some() {} };
    tokio::time::timeout(SHUTDOWN_GRACE, all_gone).await.ok();
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
