//! One request on a connection: a game, an upload or a short answer. A shared connection may have several at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;
use std::thread;

use ratatui::layout::Size;
use russh::ChannelId;
use russh::server::Handle;
use tokio::sync::{Notify, oneshot};
use tokio::time::{sleep, timeout};
use tracing::{Span, info, warn};

use super::command::{self, Command, Start};
use super::connection::{LINGER, STOPPING, spawn_scoped, until_stopping};
use super::game::{Entrance, Outbox};
use super::limits::Admission;
use super::{Server, upload};
use crate::online::database::{self, Pending, PublishedFile};
use crate::online::{Arrival, Host, Visitor};
use crate::platform::terminal::{Capabilities, Ending, Inbox, Message, Session, Transport};
use crate::support::Waker;

/// The channel's stream for it, as SSH numbers them.
const STANDARD_ERROR: u32 = 1;

pub struct Request {
    pub channel: ChannelId,
    pub visitor: Visitor,
    /// Or why it is refused.
    pub command: Result<Command, String>,
    /// If the client has asked for one.
    pub terminal: Option<(Size, Capabilities)>,
    /// The client's input, for a game.
    pub mailbox: (Inbox, Receiver<Message>),
    /// The same, for an upload.
    pub file: oneshot::Receiver<Vec<u8>>,
    /// Ends when the client closes the channel. It is held for as long as the request is being answered.
    pub closed: oneshot::Receiver<()>,
}

/// What all of a connection's requests share.
#[derive(Clone)]
pub struct Client {
    pub handle: Handle,
    /// How many bytes have gone out on its socket.
    pub written: Arc<AtomicUsize>,
}

/// Where a request's answer goes.
#[derive(Clone)]
pub struct Output {
    client: Client,
    channel: ChannelId,
    /// A client that asked for a terminal has put its own in raw mode.
    is_raw: bool,
}

/// Whether the connection is worth keeping for another request.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    Keep,
    Close,
}

impl Output {
    fn lines(&self, text: &str) -> Vec<u8> {
        text.replace('\n', if self.is_raw { "\r\n" } else { "\n" }).into_bytes()
    }

    /// Writes to the client's standard error.
    pub async fn remark(&self, text: &str) {
        self.client
            .handle
            .extended_data(self.channel, STANDARD_ERROR, self.lines(&format!("tilehop: {text}\n")))
            .await
            .ok();
    }

    /// Writes an answer to standard output or a refusal to standard error, and closes the channel.
    async fn reply(&self, answer: Result<Vec<u8>, String>) {
        let status = answer.is_err().into();
        match answer {
            Ok(bytes) => _ = self.client.handle.data(self.channel, bytes).await,
            Err(reason) => {
                warn!("refused: {}", reason.lines().next().unwrap_or_default());
                self.remark(&reason).await;
            }
        }
        self.close(status).await;
    }

    async fn close(&self, status: u32) {
        self.client.handle.exit_status_request(self.channel, status).await.ok();
        self.client.handle.eof(self.channel).await.ok();
        self.client.handle.close(self.channel).await.ok();
    }
}

/// Lets a thread wake a task.
pub fn task_waker() -> (Waker, Arc<Notify>) {
    let woken = Arc::new(Notify::new());
    let notify = Arc::clone(&woken);
    (Waker::new(move || notify.notify_one()), woken)
}

/// Waits for the database without blocking this thread, which serves other players too. The error is for the player.
async fn answer_to<T>(request: impl FnOnce(&Waker) -> Pending<T>) -> Result<T, String> {
    let (waker, woken) = task_waker();
    let pending = request(&waker);
    loop {
        match pending.take() {
            Some(answer) => return answer.map_err(|failure| failure.to_string()),
            None => woken.notified().await,
        }
    }
}

impl Server {
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Host) -> database::Result<T> + Send + 'static,
    ) -> Result<T, String> {
        let host = Arc::clone(&self.host);
        answer_to(|waker| self.host.database.ask(waker, move |_| query(&host))).await
    }
}

/// Answers a request, which holds `admission` until its game's thread has ended.
pub async fn serve(
    server: Arc<Server>,
    client: Client,
    request: Request,
    admission: Result<Arc<Admission>, &'static str>,
) -> Afterwards {
    let output = Output { client, channel: request.channel, is_raw: request.terminal.is_some() };
    let answer = match answer(&server, &output, request, admission).await {
        Ok(Answer::Played(afterwards)) => return afterwards,
        Ok(Answer::Text(text)) => Ok(output.lines(&text)),
        Ok(Answer::Bytes(bytes)) => Ok(bytes),
        Err(reason) => Err(reason),
    };
    timeout(server.limits.login_timeout, output.reply(answer)).await.map_or(Afterwards::Close, |()| Afterwards::Keep)
}

enum Answer {
    Text(String),
    Bytes(Vec<u8>),
    Played(Afterwards),
}

async fn answer(
    server: &Arc<Server>,
    output: &Output,
    Request { visitor, command, terminal, mailbox, file, mut closed, .. }: Request,
    admission: Result<Arc<Admission>, &'static str>,
) -> Result<Answer, String> {
    let (admission, asking) = (admission?, visitor.clone());
    if let Some(reason) = server.ask(move |host| host.ban_on(&asking)).await? {
        return Err(reason.into());
    }
    Ok(Answer::Text(match command? {
        Command::Play(start) => {
            if let Start::Published(code) = start.clone() {
                let publish_service = server.publish_service()?.clone();
                server.ask(move |_| Ok(publish_service.load(&code))).await??;
            }
            let terminal = terminal.ok_or("the game needs a terminal; try `ssh -t`")?;
            // It is listed before it is looked up, so that a ban in between cannot miss it.
            let inbox = mailbox.0.clone();
            let visit = server.host.visits.begin(visitor.clone(), move |reason| inbox.end(Ending::Dismissed(reason)));
            let arrival = match server.ask(move |host| host.look_up(&visitor)).await? {
                Arrival::Banned(reason) => return Err(reason.into()),
                Arrival::Named(data) => Ok(data),
                Arrival::Nameless(suggestion) => Err(suggestion),
            };
            let entrance = Entrance { visit, arrival, start };
            return play(server, output, entrance, terminal, mailbox, admission).await.map(Answer::Played);
        }
        Command::Publish if output.is_raw => return server.publish_service().and(Err(upload::USAGE.into())),
        Command::Publish => tokio::select! {
            code = upload::publish(server, output, visitor, file) => format!("{}\n", code?),
            _ = &mut closed => return Err("the upload was given up".into()),
        },
        Command::Get(code) => {
            let publish_service = server.publish_service()?.clone();
            match server.ask(move |_| Ok(publish_service.file(&code))).await?? {
                PublishedFile::Level(text) => text,
                PublishedFile::Pack(_) if output.is_raw => {
                    return Err(
                        "that is a pack's zip; fetch it with no terminal: ssh -T HOST get CODE > pack.zip".into()
                    );
                }
                PublishedFile::Pack(zip) => return Ok(Answer::Bytes(zip)),
            }
        }
        Command::Recording(room) => {
            let missing = format!("there is no recording for you of a co-op room called {room}");
            server.ask(move |host| host.recording(&room, &visitor)).await?.ok_or(missing)?.to_toml()
        }
        Command::Help => command::list() + "\n",
    }))
}

/// Starts the game's thread and carries its frames to the client until it ends.
async fn play(
    server: &Arc<Server>,
    output: &Output,
    entrance: Entrance,
    (size, capabilities): (Size, Capabilities),
    mailbox: (Inbox, Receiver<Message>),
    admission: Arc<Admission>,
) -> Result<Afterwards, String> {
    info!(term = capabilities.term, %size, "playing");
    let inbox = mailbox.0.clone();
    let (outbox, mut frames, unsent) = Outbox::new(Arc::clone(&output.client.written));
    let (report, reported) = oneshot::channel();
    let (shared, span) = (Arc::clone(server), Span::current());
    let game = move || {
        let _held = (admission, span.enter());
        database::forbid_waiting();
        let mut session = Session::new(outbox, mailbox, capabilities, size, shared.limits.max_window);
        session.idle_limit = Some(shared.limits.idle_timeout);
        session.use_clock(shared.shared_clock);
        let reason = (shared.run_game)(&mut session, entrance);
        if let Some(reason) = reason {
            info!("ended: {reason}");
            session.transport.send(format!("tilehop: {reason}\r\n").into());
        }
        report.send(reason.is_some()).ok();
    };
    thread::Builder::new().name("player".into()).spawn(game).map_err(|error| format!("no game can start: {error}"))?;

    let (status, status_known) = oneshot::channel();
    let output = output.clone();
    let send_frames = async move {
        while let Some(bytes) = frames.recv().await {
            output.client.handle.data(output.channel, bytes).await.ok();
            unsent.fetch_sub(1, Ordering::Relaxed);
        }
        let is_cut_short = status_known.await.unwrap_or(true);
        output.close(is_cut_short.into()).await;
        if is_cut_short { Afterwards::Close } else { Afterwards::Keep }
    };
    // A client that has stopped reading blocks `send_frames`, so the game's end is watched beside it.
    let give_up = async {
        let is_cut_short = reported.await.unwrap_or(true);
        // Their last save is written before they leave, so that they find it if they come straight back.
        timeout(LINGER / 2, answer_to(|waker| server.host.database.change(waker, |_| Ok(())))).await.ok();
        status.send(is_cut_short).ok();
        sleep(LINGER).await;
    };
    let dismiss = async {
        until_stopping(server).await;
        inbox.end(Ending::Dismissed(STOPPING));
        std::future::pending().await
    };
    Ok(tokio::select! {
        afterwards = spawn_scoped(send_frames) => afterwards.unwrap_or(Afterwards::Close),
        () = give_up => Afterwards::Close,
        () = dismiss => Afterwards::Close,
    })
}
