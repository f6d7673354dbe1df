//! The life of one connection: log-in, the game, and the goodbye.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use russh::Disconnect;
use russh::server::Handle;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tracing::{Instrument, Span, info, info_span, warn};

use super::game::Outbox;
use super::handler::{GameRequest, Handler, Request};
use super::limits::Admission;
use super::upload::task_waker;
use super::{BANNED, Server};
use crate::game::store::Player;
use crate::platform::terminal::{Ending, Inbox, Message, Session, Transport};

/// How long a client gets to read its last bytes and hang up.
const LINGER: Duration = Duration::from_secs(2);

const TOO_SLOW: &str = "log-in took too long";
const STOPPING: &str = "the server is shutting down";

pub async fn serve(server: Arc<Server>, socket: TcpStream, peer: SocketAddr, admission: Admission) {
    let connection = async {
        let (inbox, messages) = Inbox::new();
        let (game_running, game_over) = oneshot::channel::<()>();
        if let Err(error) = run_protocol(server, socket, (inbox.clone(), messages), game_running).await {
            info!("{error}");
        }
        inbox.end(Ending::HangUp);
        game_over.await.ok();
        drop(admission);
        info!("closed");
    };
    connection.instrument(info_span!("player", %peer)).await;
}

/// The game's thread drops `running` when it ends.
async fn run_protocol(
    server: Arc<Server>,
    socket: TcpStream,
    mailbox: (Inbox, Receiver<Message>),
    running: oneshot::Sender<()>,
) -> anyhow::Result<()> {
    socket.set_nodelay(true)?;
    let deadline = Instant::now() + server.limits.login_timeout;
    let (request, requested) = oneshot::channel();
    let handler = Handler::new(Arc::clone(&server), mailbox.0.clone(), request);
    let written = Arc::default();
    let (config, stream) =
        timeout_at(deadline, server.ssh.negotiate(socket, Arc::clone(&written))).await.context(TOO_SLOW)??;
    let started = russh::server::start_stream(config, stream, handler);
    let (client, protocol) = timeout_at(deadline, started).await.context(TOO_SLOW)??;
    let respond = async {
        let request = tokio::select! {
            request = timeout_at(deadline, requested) => request.map_err(|_| TOO_SLOW),
            () = until_stopping(&server) => Err(STOPPING),
        };
        match request {
            Ok(Ok(Request::Game(request))) => play(&server, &client, request, mailbox, running, written).await?,
            Ok(Ok(Request::Upload(upload))) => upload.answer(&client, &server.limits).await,
            // It has been answered, but a level's file may be long on its way.
            Ok(Err(_)) => _ = timeout_at(deadline, until_stopping(&server)).await,
            Err(reason) => {
                warn!("refused: {reason}");
                let goodbye = client.disconnect(Disconnect::ByApplication, reason.into(), "en".into());
                timeout(LINGER, goodbye).await??;
            }
        }
        sleep(LINGER).await;
        Ok(())
    };
    tokio::select! {
        result = spawn_scoped(protocol) => Ok(result.context("the connection crashed")??),
        result = respond => result,
    }
}

/// Runs `work` as a task of its own until this is dropped. It wakes at every frame, and so must not share a task.
async fn spawn_scoped<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Option<T> {
    JoinSet::from_iter([work.in_current_span()]).join_next().await?.ok()
}

async fn until_stopping(server: &Server) {
    server.stopping.subscribe().wait_for(|&stopping| stopping).await.ok();
}

async fn until_banned(server: &Server, player: &Player) {
    let (waker, woken) = task_waker();
    let _listening = server.database.listen(&waker);
    while !server.has_banned(player) {
        woken.notified().await;
    }
}

/// Starts the game's thread and carries its frames to the client until it ends.
async fn play(
    server: &Arc<Server>,
    client: &Handle,
    GameRequest { channel, visitor, capabilities, size }: GameRequest,
    mailbox: (Inbox, Receiver<Message>),
    running: oneshot::Sender<()>,
    written: Arc<AtomicUsize>,
) -> anyhow::Result<()> {
    info!(term = capabilities.term, %size, "playing");
    let (inbox, player) = (mailbox.0.clone(), visitor.player());
    let (outbox, mut frames, unsent) = Outbox::new(written);
    let (report, reported) = oneshot::channel();
    let (shared, span) = (Arc::clone(server), Span::current());
    thread::Builder::new().name("player".into()).spawn(move || {
        let _held = (running, span.enter());
        let mut session = Session::new(outbox, mailbox, capabilities, size, shared.limits.max_window);
        session.idle_limit = Some(shared.limits.idle_timeout);
        session.use_clock(shared.shared_clock);
        let reason = (shared.run_game)(&mut session, &visitor);
        if let Some(reason) = reason {
            info!("ended: {reason}");
            session.transport.send(format!("tilehop: {reason}\r\n").into());
        }
        report.send(u32::from(reason.is_some())).ok();
    })?;

    let (status, status_known) = oneshot::channel();
    let client = client.clone();
    let send_frames = async move {
        while let Some(bytes) = frames.recv().await {
            client.data(channel, bytes).await.ok();
            unsent.fetch_sub(1, Ordering::Relaxed);
        }
        client.exit_status_request(channel, status_known.await.unwrap_or(1)).await?;
        client.eof(channel).await?;
        client.close(channel).await
    };
    // A client that has stopped reading blocks `send_frames`, so the game's end is watched beside it.
    let give_up = async {
        status.send(reported.await.unwrap_or(1)).ok();
        sleep(LINGER).await;
    };
    let dismiss = async {
        let reason = tokio::select! {
            () = until_stopping(server) => STOPPING,
            () = until_banned(server, &player) => BANNED,
        };
        inbox.end(Ending::Dismissed(reason));
        std::future::pending().await
    };
    tokio::select! {
        _ = spawn_scoped(send_frames) => {}
        () = give_up => {}
        () = dismiss => {}
    }
    Ok(())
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
