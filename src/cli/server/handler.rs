//! Answers a client's SSH requests. Whatever has no method here is refused.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::Event;
use ratatui::layout::Size;
use russh::keys::{Certificate, HashAlg, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, MethodKind, MethodSet, Pty};
use tokio::sync::{mpsc, oneshot};
use tracing::info;

use super::Server;
use super::channel::Request;
use super::command::{Command, Start};
use super::limits::RateLimiter;
use super::upload::UploadBuffer;
use crate::game::store::hexadecimal;
use crate::online::Visitor;
use crate::online::database::Address;
use crate::platform::terminal::{Capabilities, Ending, Inbox, Message};

/// How many requests one connection may have at once, as with OpenSSH's server.
pub const MOST_CHANNELS: usize = 10;
/// What opening one counts for against the input limit.
const CHANNEL_BYTES: usize = 512;
/// What a resize counts for against the input limit, since it costs a repaint.
const RESIZE_BYTES: usize = 128;
const MAX_TEXT: usize = 256;

/// Clients try `none` first, so accepting it would make everyone a guest. Those without a key come
/// in by keyboard-interactive, with nothing to type.
pub fn methods(admits_guests: bool) -> MethodSet {
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
    MethodSet::from(&methods[..if admits_guests { 2 } else { 1 }])
}

pub struct Handler {
    server: Arc<Server>,
    requests: mpsc::UnboundedSender<Request>,
    visitor: Visitor,
    channels: HashMap<ChannelId, OpenChannel>,
    rate_limiter: RateLimiter,
}

#[derive(Default)]
struct OpenChannel {
    size: Option<Size>,
    environment: HashMap<&'static str, String>,
    /// Once its request has been made.
    input: Option<Input>,
}

/// Where a channel's input goes. Dropping it ends the request.
struct Input {
    inbox: Inbox,
    /// Takes the inbox's place for a client that is publishing.
    upload_buffer: Option<UploadBuffer>,
    open: oneshot::Sender<()>,
}

impl Drop for Input {
    fn drop(&mut self) {
        self.inbox.end(Ending::HangUp);
    }
}

impl Handler {
    pub fn new(server: Arc<Server>, address: Address, requests: mpsc::UnboundedSender<Request>) -> Self {
        Self {
            rate_limiter: RateLimiter::new(server.limits.max_input_rate, Instant::now()),
            server,
            requests,
            visitor: Visitor { user: String::new(), key: None, address },
            channels: HashMap::new(),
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
            let user = shortened(user);
            info!(?user, key = %fingerprint.map_or("none".into(), |it| it.to_string()), "logged in");
            let key = fingerprint.map(|it| hexadecimal(it.as_bytes()));
            self.visitor = Visitor { user, key, address: self.visitor.address };
        }
        self.verdict(admitted)
    }

    /// Passes on a channel's one request for a shell, a command or a subsystem.
    fn handle_command(
        &mut self,
        command: Result<Command, String>,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(state) = self.channels.get_mut(&channel).filter(|state| state.input.is_none()) else {
            return session.channel_failure(channel);
        };
        let variable = |name: &str| state.environment.get(name).cloned();
        let terminal = state.size.map(|size| (size, Capabilities::from_environment(variable, true)));
        let (mailbox, (upload_buffer, file), (open, closed)) = (Inbox::new(), UploadBuffer::new(), oneshot::channel());
        let upload_buffer = (command == Ok(Command::Publish)).then_some(upload_buffer);
        state.input = Some(Input { inbox: mailbox.0.clone(), upload_buffer, open });
        let visitor = self.visitor.clone();
        self.requests.send(Request { channel, visitor, command, terminal, mailbox, file, closed }).ok();
        // Even a refusal is accepted first, because OpenSSH leaves at a failure without showing any text.
        session.channel_success(channel)
    }

    fn input(&mut self, channel: ChannelId) -> Option<&mut Input> {
        self.channels.get_mut(&channel)?.input.as_mut()
    }

    fn forward(&mut self, channel: ChannelId, bytes: usize, message: Message) {
        let is_allowed = self.rate_limiter.spend(bytes, Instant::now());
        match self.input(channel) {
            Some(input) if is_allowed => input.inbox.offer(message),
            Some(input) => input.inbox.end(Ending::Dismissed("too much input, too fast")),
            None => {}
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

    /// The client has proved that it holds the key. Who signed the certificate gives it no more rights than that.
    async fn auth_openssh_certificate(&mut self, user: &str, certificate: &Certificate) -> Result<Auth, Error> {
        Ok(self.log_in(user, Some(&certificate.public_key().clone().into())))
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
        self.channels.retain(|_, state| state.input.as_ref().is_none_or(|input| !input.open.is_closed()));
        if self.channels.len() < MOST_CHANNELS && self.rate_limiter.spend(CHANNEL_BYTES, Instant::now()) {
            self.channels.insert(channel.id(), OpenChannel::default());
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
        let Some(state) = self.channels.get_mut(&channel) else { return session.channel_failure(channel) };
        state.size = Some(size(columns, rows));
        state.environment.insert("TERM", shortened(term));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let name = Capabilities::VARIABLES.into_iter().find(|&known| known == name);
        let Some((name, state)) = name.zip(self.channels.get_mut(&channel)) else {
            return session.channel_failure(channel);
        };
        state.environment.insert(name, shortened(value));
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
        channel: ChannelId,
        columns: u32,
        rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        _session: &mut Session,
    ) -> Result<(), Error> {
        let Size { width, height } = size(columns, rows);
        self.forward(channel, RESIZE_BYTES, Message::Event(Event::Resize(width, height), Instant::now()));
        Ok(())
    }

    async fn data(&mut self, channel: ChannelId, data: &[u8], _session: &mut Session) -> Result<(), Error> {
        match self.input(channel).and_then(|input| input.upload_buffer.as_mut()) {
            Some(upload_buffer) => upload_buffer.add(data),
            None => self.forward(channel, data.len(), Message::Bytes(data.into(), Instant::now())),
        }
        Ok(())
    }

    async fn channel_eof(&mut self, channel: ChannelId, _session: &mut Session) -> Result<(), Error> {
        if let Some(upload_buffer) = self.input(channel).and_then(|input| input.upload_buffer.as_mut()) {
            upload_buffer.finish();
        }
        Ok(())
    }

    async fn channel_close(&mut self, channel: ChannelId, _session: &mut Session) -> Result<(), Error> {
        self.channels.remove(&channel);
        Ok(())
    }
}
