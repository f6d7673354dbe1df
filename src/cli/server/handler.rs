//! Answers a client's SSH requests. Whatever has no method here is refused.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::Event;
use ratatui::layout::Size;
use russh::keys::{HashAlg, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, MethodKind, MethodSet, Pty};
use tokio::sync::oneshot;
use tracing::{info, warn};

use super::command::{self, Command, Start};
use super::limits::RateLimiter;
use super::upload::{self, Upload, UploadBuffer};
use super::{BANNED, STANDARD_ERROR, Server, Visitor};
use crate::platform::terminal::{Capabilities, Ending, Inbox, Message};

/// What a resize counts for against the input limit, since it costs a repaint.
const RESIZE_BYTES: usize = 128;
const MAX_TEXT: usize = 256;

/// Clients try `none` first, so accepting it would make everyone a guest. Those without a key come
/// in by keyboard-interactive, with nothing to type.
pub fn methods(admits_guests: bool) -> MethodSet {
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
    MethodSet::from(&methods[..if admits_guests { 2 } else { 1 }])
}

/// What a client asks for that cannot be answered on the spot.
pub enum Request {
    Game(GameRequest),
    Upload(Box<Upload>),
}

pub struct GameRequest {
    pub channel: ChannelId,
    pub visitor: Visitor,
    pub capabilities: Capabilities,
    pub size: Size,
}

/// The result of a command that is not refused.
enum Answer {
    Text(String),
    Later(Request),
}

pub struct Handler {
    server: Arc<Server>,
    inbox: Inbox,
    request: Option<oneshot::Sender<Request>>,
    visitor: Visitor,
    channel: Option<ChannelId>,
    size: Option<Size>,
    environment: HashMap<&'static str, String>,
    rate_limiter: RateLimiter,
    /// Takes the input of a client that is publishing.
    upload_buffer: Option<UploadBuffer>,
}

impl Handler {
    pub fn new(server: Arc<Server>, inbox: Inbox, request: oneshot::Sender<Request>) -> Self {
        Self {
            rate_limiter: RateLimiter::new(server.limits.max_input_rate, Instant::now()),
            server,
            inbox,
            request: Some(request),
            visitor: Visitor::default(),
            channel: None,
            size: None,
            environment: HashMap::new(),
            upload_buffer: None,
        }
    }

    fn verdict(&self, admitted: bool) -> Auth {
        if admitted {
            return Auth::Accept;
        }
        Auth::Reject { proceed_with_methods: Some(methods(self.server.allowed_keys.is_none())), partial_success: false }
    }

    fn admits(&self, key: &PublicKey) -> bool {
        self.server.allowed_keys.as_ref().is_none_or(|list| list.admits(key))
    }

    fn log_in(&mut self, user: &str, key: Option<&PublicKey>) -> Auth {
        let admitted = key.map_or(self.server.allowed_keys.is_none(), |key| self.admits(key));
        if admitted {
            let fingerprint = key.map(|key| key.fingerprint(HashAlg::Sha256));
            let name = shortened(user);
            info!(user = ?name, key = %fingerprint.map_or("none".into(), |it| it.to_string()), "logged in");
            self.visitor = Visitor { name, key: fingerprint.and_then(|it| it.sha256()), ..Visitor::default() };
        }
        self.verdict(admitted)
    }

    /// Answers the connection's one request for a shell, a command or a subsystem.
    fn handle_command(
        &mut self,
        command: Result<Command, String>,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(request) = self.request.take() else {
            return session.channel_failure(channel);
        };
        // Even a refusal is accepted first, because OpenSSH leaves at a failure without showing any text.
        session.channel_success(channel)?;
        match command.and_then(|command| self.answer(command, channel)) {
            Ok(Answer::Later(later)) => {
                request.send(later).ok();
                Ok(())
            }
            Ok(Answer::Text(text)) => self.reply(Ok(text), channel, session),
            Err(reason) => self.reply(Err(reason), channel, session),
        }
    }

    fn answer(&mut self, command: Command, channel: ChannelId) -> Result<Answer, String> {
        let server = &self.server;
        if server.has_banned(&self.visitor.player()) {
            return Err(BANNED.into());
        }
        Ok(match command {
            Command::Play(start) => {
                if let Start::Published(code) = &start {
                    server.publish_service()?.listing(code)?;
                }
                let size = self.size.ok_or("the game needs a terminal; try `ssh -t`")?;
                Answer::Later(Request::Game(self.game_request(start, channel, size)))
            }
            Command::Publish => {
                let publish_service = server.publish_service()?.clone();
                if self.size.is_some() {
                    return Err(upload::USAGE.into());
                }
                let (upload_buffer, upload) =
                    Upload::begin(channel, server.database.admit(&self.visitor.player()), publish_service);
                self.upload_buffer = Some(upload_buffer);
                Answer::Later(Request::Upload(Box::new(upload)))
            }
            Command::Get(code) => Answer::Text(server.publish_service()?.text(&code)?),
            Command::Recording(room) => match server.presence.recording(&room) {
                Some(run) => Answer::Text(run.to_toml()),
                None => return Err(format!("there is no recording of a co-op room called {room}")),
            },
            Command::Help => Answer::Text(command::list() + "\n"),
        })
    }

    fn game_request(&self, start: Start, channel: ChannelId, size: Size) -> GameRequest {
        let variable = |name: &str| self.environment.get(name).cloned();
        let capabilities = Capabilities::from_environment(variable, true);
        GameRequest { channel, visitor: Visitor { start, ..self.visitor.clone() }, capabilities, size }
    }

    /// Writes an answer to the client's standard output or a refusal to its standard error, and closes the channel.
    fn reply(&self, answer: Result<String, String>, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        // A client that asked for a terminal has put its own in raw mode.
        let line_end = if self.size.is_some() { "\r\n" } else { "\n" };
        let lines = |text: &str| text.replace('\n', line_end).into_bytes();
        match &answer {
            Ok(text) => session.data(channel, lines(text))?,
            Err(reason) => {
                warn!("refused: {}", reason.lines().next().unwrap_or_default());
                session.extended_data(channel, STANDARD_ERROR, lines(&format!("tilehop: {reason}\n")))?;
            }
        }
        session.exit_status_request(channel, answer.is_err().into())?;
        session.eof(channel)?;
        session.close(channel)
    }

    fn forward(&mut self, bytes: usize, message: Message) {
        if self.rate_limiter.spend(bytes, Instant::now()) {
            self.inbox.offer(message);
        } else {
            self.inbox.end(Ending::Dismissed("too much input, too fast"));
        }
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(MAX_TEXT).collect()
}

fn size(columns: u32, rows: u32) -> Size {
    let side = |cells: u32| cells.try_into().unwrap_or(u16::MAX);
    Size::new(side(columns), side(rows))
}

impl russh::server::Handler for Handler {
    type Error = Error;

    async fn auth_none(&mut self, _user: &str) -> Result<Auth, Error> {
        Ok(self.verdict(false))
    }

    async fn auth_publickey_offered(&mut self, _user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        Ok(self.verdict(self.admits(offer.public_key)))
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(self.log_in(user, Some(key.public_key)))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _submethods: &str,
        _response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.log_in(user, None))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _session: &mut Session,
    ) -> Result<(), Error> {
        // Dropping the reply refuses. The channel is dropped too: unread, it would fill and block.
        if self.channel.is_none() {
            self.channel = Some(channel.id());
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.size = Some(size(columns, rows));
        self.environment.insert("TERM", shortened(term));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(name) = Capabilities::VARIABLES.into_iter().find(|&known| known == name) else {
            return session.channel_failure(channel);
        };
        self.environment.insert(name, shortened(value));
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.handle_command(Ok(Command::Play(Start::Title)), channel, session)
    }

    async fn exec_request(&mut self, channel: ChannelId, line: &[u8], session: &mut Session) -> Result<(), Error> {
        self.handle_command(Command::parse(line), channel, session)
    }

    async fn subsystem_request(&mut self, channel: ChannelId, _name: &str, session: &mut Session) -> Result<(), Error> {
        self.handle_command(Err("this server offers no file transfer or other subsystem".into()), channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _single_connection: bool,
        _protocol: &str,
        _cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _channel: ChannelId,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _session: &mut Session,
    ) -> Result<(), Error> {
        let Size { width, height } = size(columns, rows);
        self.forward(RESIZE_BYTES, Message::Event(Event::Resize(width, height), Instant::now()));
        Ok(())
    }

    async fn data(&mut self, _channel: ChannelId, data: &[u8], _session: &mut Session) -> Result<(), Error> {
        match &mut self.upload_buffer {
            Some(upload_buffer) => upload_buffer.add(data),
            None => self.forward(data.len(), Message::Bytes(data.into(), Instant::now())),
        }
        Ok(())
    }

    async fn channel_eof(&mut self, _channel: ChannelId, _session: &mut Session) -> Result<(), Error> {
        if let Some(upload_buffer) = &mut self.upload_buffer {
            upload_buffer.finish();
        }
        Ok(())
    }

    async fn channel_close(&mut self, _channel: ChannelId, _session: &mut Session) -> Result<(), Error> {
        self.inbox.end(Ending::HangUp);
        Ok(())
    }
}
