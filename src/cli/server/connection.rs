//! The life of one connection: log-in, its requests, and the goodbye.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use russh::Disconnect;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};
use tracing::{Instrument, info, info_span, warn};

use super::Server;
use super::channel::{self, Afterwards, Client, Request};
use super::handler::Handler;
use super::limits::Admission;

/// How long a client gets to read its last bytes and hang up.
pub const LINGER: Duration = Duration::from_secs(2);

const TOO_SLOW: &str = "log-in took too long";
pub const STOPPING: &str = "the server is shutting down";

pub async fn serve(server: Arc<Server>, socket: TcpStream, peer: SocketAddr, admission: Admission) {
    let connection = async {
        let admission = Arc::new(admission);
        if let Err(error) = run_protocol(server, socket, peer, &admission).await {
            info!("{error}");
        }
        // The games have been told that the link is gone, and are saving.
        while Arc::strong_count(&admission) > 1 {
            sleep(Duration::from_millis(10)).await;
        }
        drop(admission);
        info!("closed");
    };
    connection.instrument(info_span!("player", %peer)).await;
}

async fn run_protocol(
    server: Arc<Server>,
    socket: TcpStream,
    peer: SocketAddr,
    admission: &Arc<Admission>,
) -> anyhow::Result<()> {
    socket.set_nodelay(true)?;
    let deadline = Instant::now() + server.limits.login_timeout;
    let (requests, requested) = mpsc::unbounded_channel();
    let handler = Handler::new(Arc::clone(&server), peer.ip().into(), requests);
    let written = Arc::default();
    let (config, stream) =
        timeout_at(deadline, server.ssh.negotiate(socket, Arc::clone(&written))).await.context(TOO_SLOW)??;
    let started = russh::server::start_stream(config, stream, handler);
    let (handle, protocol) = timeout_at(deadline, started).await.context(TOO_SLOW)??;
    let client = Client { handle, written };
    let respond = async {
        if let Some(reason) = serve_requests(&server, &client, requested, admission, deadline).await {
            let goodbye = client.handle.disconnect(Disconnect::ByApplication, reason.into(), "en".into());
            timeout(LINGER, goodbye).await??;
        }
        sleep(LINGER).await;
        Ok(())
    };
    tokio::select! {
        result = spawn_scoped(protocol) => Ok(result.context("the connection crashed")??),
        result = respond => result,
    }
}

/// Answers requests until the connection is of no more use. Gives the reason, if the client has not been given one.
///
/// Most clients make one request. With ControlMaster there may be more, at once or one after another.
async fn serve_requests(
    server: &Arc<Server>,
    client: &Client,
    mut requests: mpsc::UnboundedReceiver<Request>,
    admission: &Arc<Admission>,
    mut deadline: Instant,
) -> Option<&'static str> {
    let (mut running, mut is_used) = (JoinSet::new(), false);
    loop {
        tokio::select! {
            Some(request) = requests.recv() => {
                // A request beside another takes a place under the limits, as a connection of its own would.
                let place = match running.is_empty() {
                    true => Ok(Arc::clone(admission)),
                    false => server.admissions.take(request.visitor.address).map(Arc::new),
                };
                running.spawn(channel::serve(Arc::clone(server), client.clone(), request, place).in_current_span());
                is_used = true;
            }
            Some(afterwards) = running.join_next() => {
                if running.is_empty() && (afterwards.ok() != Some(Afterwards::Keep) || *server.stopping.borrow()) {
                    return None;
                }
                deadline = Instant::now() + server.limits.login_timeout;
            }
            () = sleep_until(deadline), if running.is_empty() => {
                if !is_used {
                    warn!("refused: {TOO_SLOW}");
                }
                return Some(if is_used { "the connection is not being used" } else { TOO_SLOW });
            }
            () = until_stopping(server), if running.is_empty() => return Some(STOPPING),
        }
    }
}

/// Runs `work` as a task of its own until this is dropped. It wakes at every frame, and so must not share a task.
pub async fn spawn_scoped<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Option<T> {
    JoinSet::from_iter([work.in_current_span()]).join_next().await?.ok()
}

pub async fn until_stopping(server: &Server) {
    server.stopping.subscribe().wait_for(|&stopping| stopping).await.ok();
}

/// Gives the reason in a disconnect message (RFC 4253, 11.1), which clients show. Sent before the
/// key exchange, it costs no cryptography.
pub async fn refuse(mut socket: TcpStream, reason: &'static str) {
    const DISCONNECT: u8 = 1;
    let code = Disconnect::TooManyConnections as u32;
    let length = |bytes: usize| (bytes as u32).to_be_bytes();
    let no_language = length(0);
    let payload =
        [&[DISCONNECT][..], &code.to_be_bytes(), &length(reason.len()), reason.as_bytes(), &no_language].concat();
    // A packet is padded, by four bytes or more, to a multiple of eight.
    let padding = vec![0; 4 + (8 - (5 + payload.len() + 4) % 8) % 8];
    let header = length(1 + payload.len() + padding.len());
    let message = [&b"SSH-2.0-tilehop\r\n"[..], &header, &[padding.len() as u8], &payload, &padding].concat();
    let tell = async {
        socket.write_all(&message).await?;
        // Closing with the client's greeting unread would reset the connection and lose the reason.
        tokio::io::copy(&mut socket.take(64 * 1024), &mut tokio::io::sink()).await
    };
    timeout(LINGER, tell).await.ok();
}
