//! An SSH client inside the test's own process, so that testing the server needs no `ssh`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::sync::{Arc, Mutex};

use anyhow::{anyhow, ensure};
use russh::client::{self, DisconnectReason, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::key::safe_rng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, ChannelReadHalf};
use tokio::runtime::Runtime;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::{Emulator, Home, Link, PATIENCE, Server};

/// The status when the server gave none, as with `ssh`.
const NO_STATUS: u32 = 255;

impl Home {
    /// Makes the key pair `name` and `name.pub`.
    pub fn make_key(&self, name: &str) {
        let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).unwrap();
        let private = self.write(name, &key.to_openssh(LineEnding::LF).unwrap());
        fs::set_permissions(private, Permissions::from_mode(0o600)).unwrap();
        self.write(&format!("{name}.pub"), &(key.public_key().to_openssh().unwrap() + "\n"));
    }

    /// A client with the named key, or a guest.
    pub fn client(&self, server: &Server, key: Option<&str>) -> Client {
        Client {
            port: server.port,
            user: "player".into(),
            key: key.map(|name| Arc::new(russh::keys::load_secret_key(self.path(name), None).unwrap())),
            environment: vec![("LANG", "C.UTF-8")],
            request: Request::Shell,
            accepts_name: true,
        }
    }
}

/// What would be on the command line of `ssh`. Give it to `Terminal::connect`, or `run` it with no terminal.
pub struct Client {
    port: u16,
    user: String,
    key: Option<Arc<PrivateKey>>,
    environment: Vec<(&'static str, &'static str)>,
    request: Request,
    pub(super) accepts_name: bool,
}

enum Request {
    Shell,
    Command(String),
    Subsystem(String),
}

#[derive(Debug, Default)]
pub struct Output {
    pub status: u32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Output {
    /// What the command printed, or why it was refused. A refusal must print nothing else.
    #[track_caller]
    pub fn text(self) -> Result<String, String> {
        assert!(self.status == 0 || self.stdout.is_empty(), "{self:?}");
        if self.status == 0 { Ok(String::from_utf8(self.stdout).unwrap()) } else { Err(self.stderr) }
    }
}

impl Client {
    pub fn user(self, user: &str) -> Self {
        Self { user: user.into(), ..self }
    }

    /// Has `Terminal::connect` stop at "Your name", which it otherwise accepts.
    pub fn stopping_at_name(self) -> Self {
        Self { accepts_name: false, ..self }
    }

    pub fn env(mut self, name: &'static str, value: &'static str) -> Self {
        self.environment.push((name, value));
        self
    }

    pub fn command(self, line: &str) -> Self {
        Self { request: Request::Command(line.into()), ..self }
    }

    pub fn subsystem(self, name: &str) -> Self {
        Self { request: Request::Subsystem(name.into()), ..self }
    }

    /// Logs in, and asks for nothing yet. The error has the server's reason, if it gave one.
    pub fn log_in(&self) -> anyhow::Result<Connection> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let (link, handle) = finish(&runtime, async {
            let (link, stream) = Link::open(self.port).await?;
            let mut handle = client::connect_stream(Arc::default(), stream, Handler).await?;
            ensure!(self.authenticate(&mut handle).await?, "Permission denied");
            Ok((link, handle))
        })?;
        Ok(Connection { link, handle, runtime })
    }

    async fn authenticate(&self, handle: &mut Handle<Handler>) -> Result<bool, russh::Error> {
        // The methods come in OpenSSH's order, so a refused key is followed by an attempt as a guest.
        if handle.authenticate_none(&self.user).await?.success() {
            return Ok(true);
        }
        if let Some(key) = self.key.clone()
            && handle.authenticate_publickey(&self.user, PrivateKeyWithHashAlg::new(key, None)).await?.success()
        {
            return Ok(true);
        }
        let answer = handle.authenticate_keyboard_interactive_start(&self.user, None).await?;
        Ok(matches!(answer, KeyboardInteractiveAuthResponse::Success))
    }

    async fn send_request(&self, channel: &Channel<Msg>) -> Result<(), russh::Error> {
        for &(name, value) in &self.environment {
            channel.set_env(false, name, value).await?;
        }
        match &self.request {
            Request::Shell => channel.request_shell(true).await,
            Request::Command(line) => channel.exec(true, line.as_str()).await,
            Request::Subsystem(name) => channel.request_subsystem(true, name).await,
        }
    }

    /// Runs the request with no terminal, and with `input` as its standard input.
    #[track_caller]
    pub fn run(&self, input: impl AsRef<[u8]>) -> Output {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let status = self.log_in().unwrap().ask(async |handle| {
            let channel = handle.channel_open_session().await.unwrap();
            self.send_request(&channel).await.unwrap();
            let (reader, writer) = channel.split();
            let input = input.as_ref().to_vec();
            // The server may answer before it has read all the input.
            tokio::spawn(async move { writer.data_bytes(input).await.and(writer.eof().await) });
            read_to_end(reader, |bytes, is_error| if is_error { &mut stderr } else { &mut stdout }.extend(bytes)).await
        });
        Output { status, stdout, stderr: String::from_utf8(stderr).unwrap() }
    }

    /// Runs the request in a terminal.
    #[track_caller]
    pub(super) fn start(&self, emulator: Arc<Mutex<Emulator>>) -> Session {
        let connection = self.log_in().unwrap();
        let (term, (columns, rows)) = emulator.lock().map(|screen| (screen.kind.term(), screen.size())).unwrap();
        let (reader, writer) = connection.ask(async |handle| {
            let channel = handle.channel_open_session().await.unwrap();
            channel.request_pty(true, term, columns.into(), rows.into(), 0, 0, &[]).await.unwrap();
            self.send_request(&channel).await.unwrap();
            channel.split()
        });
        let (input, mut inputs) = mpsc::unbounded_channel();
        connection.runtime.spawn(async move {
            while let Some(input) = inputs.recv().await {
                let sent = match input {
                    Input::Text(text) => writer.data_bytes(text).await,
                    Input::Resize((columns, rows)) => writer.window_change(columns.into(), rows.into(), 0, 0).await,
                };
                sent.ok();
            }
        });
        let answers = input.clone();
        let reader = connection.runtime.spawn(read_to_end(reader, move |bytes, _| {
            answers.send(Input::Text(emulator.lock().unwrap().feed(bytes))).ok();
        }));
        Session { connection, input, reader, status: None }
    }
}

/// Passes on each piece of output, with whether it is standard error's, and gives the exit status.
async fn read_to_end(mut channel: ChannelReadHalf, mut output: impl FnMut(&[u8], bool)) -> u32 {
    let mut status = NO_STATUS;
    while let Some(message) = channel.wait().await {
        match message {
            ChannelMsg::Data { data } => output(&data, false),
            ChannelMsg::ExtendedData { data, .. } => output(&data, true),
            ChannelMsg::ExitStatus { exit_status } => status = exit_status,
            ChannelMsg::Close => break,
            _ => {}
        }
    }
    status
}

#[track_caller]
fn finish<T>(runtime: &Runtime, work: impl Future<Output = T>) -> T {
    // An answer to `publish` waits for the solver, which is slow in a test build.
    runtime.block_on(async { tokio::time::timeout(10 * PATIENCE, work).await }).expect("the server did not answer")
}

pub struct Handler;

impl client::Handler for Handler {
    type Error = anyhow::Error;

    async fn check_server_key(&mut self, _key: &PublicKeyOrCertificate) -> anyhow::Result<bool> {
        Ok(true)
    }

    async fn disconnected(&mut self, reason: DisconnectReason<anyhow::Error>) -> anyhow::Result<()> {
        match reason {
            DisconnectReason::ReceivedDisconnect(goodbye) => Err(anyhow!(goodbye.message)),
            DisconnectReason::Error(error) => Err(error),
        }
    }
}

/// A client that has logged in. Dropping it closes the socket.
pub struct Connection {
    pub link: Arc<Link>,
    handle: Handle<Handler>,
    runtime: Runtime,
}

impl Connection {
    /// Makes any request that russh can, and waits for the answer.
    #[track_caller]
    pub fn ask<T>(&self, request: impl AsyncFnOnce(&Handle<Handler>) -> T) -> T {
        finish(&self.runtime, request(&self.handle))
    }

    /// Waits until the server ends the connection, and gives its reason.
    #[track_caller]
    pub fn wait_for_disconnect(self) -> String {
        finish(&self.runtime, self.handle).unwrap_err().to_string()
    }
}

pub(super) enum Input {
    Text(String),
    Resize((u16, u16)),
}

/// A request that is running in a terminal.
pub(super) struct Session {
    pub connection: Connection,
    input: mpsc::UnboundedSender<Input>,
    reader: JoinHandle<u32>,
    status: Option<u32>,
}

impl Session {
    pub fn send(&self, input: Input) {
        self.input.send(input).ok();
    }

    pub fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    /// The exit status, once all the output is on the screen. The client then hangs up, as `ssh` does.
    pub fn try_wait(&mut self) -> Option<u32> {
        if self.status.is_none() && self.reader.is_finished() {
            self.status = Some(finish(&self.connection.runtime, &mut self.reader).unwrap());
            self.connection.link.cut();
        }
        self.status
    }
}
