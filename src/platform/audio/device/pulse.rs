//! PulseAudio's protocol, which PipeWire speaks too. It needs no library of the system's.

use std::io::{BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};

use super::Feed;
use super::pulse_config::ClientConfig;
use crate::platform::audio::{SAMPLE_RATE, StereoSample};

const FRAME_BYTES: u32 = size_of::<StereoSample>() as u32;

/// From the mixer to the loudspeaker. With a tick's wait for the key, a jump is heard within 50 ms.
const LATENCY_MILLISECONDS: u32 = 25;
const REQUEST_MILLISECONDS: u32 = 5;
/// How long a server has to answer a question.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn describe() -> Result<String> {
    let mut server = Server::connect()?;
    let info: protocol::ServerInfo = server.ask(&Command::GetServerInfo)?;
    let default = protocol::GetSinkInfo { index: None, name: Some(c"@DEFAULT_SINK@".into()) };
    let sink: protocol::SinkInfo =
        server.ask(&Command::GetSinkInfo(default)).context("the sound server has no output device")?;
    let is_pipewire = info.server_name.is_some_and(|name| name.to_string_lossy().contains("PipeWire"));
    let device = sink.description.unwrap_or(sink.name);
    Ok(format!("{}, through {}", device.to_string_lossy(), if is_pipewire { "PipeWire" } else { "PulseAudio" }))
}

pub fn play(feed: &Feed) -> Result<()> {
    let mut server = Server::connect()?;
    let stream: protocol::CreatePlaybackStreamReply = server.ask(&Command::CreatePlaybackStream(stream_params()))?;
    // A device that is suspended asks for nothing until it wakes.
    server.socket.get_ref().set_read_timeout(None)?;
    let mut wanted = stream.requested_bytes;
    while let Some(frames) = feed.take((wanted / FRAME_BYTES) as usize) {
        server.send_frames(stream.channel, &frames)?;
        wanted = server.next_request()?;
    }
    Ok(())
}

fn stream_params() -> protocol::PlaybackStreamParams {
    let bytes = |milliseconds| SAMPLE_RATE * milliseconds / 1000 * FRAME_BYTES;
    let format = protocol::SampleFormat::Float32Le;
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::MediaName, c"Tilehop");
    props.set(protocol::Prop::MediaRole, c"game");
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: SAMPLE_RATE },
        channel_map: protocol::ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: bytes(LATENCY_MILLISECONDS),
            minimum_request_length: bytes(REQUEST_MILLISECONDS),
            ..BufferAttr::default()
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..Default::default()
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Self> {
        let config = ClientConfig::find();
        let mut outcome = Err(anyhow!("no PulseAudio or PipeWire server was found"));
        for socket in &config.sockets {
            outcome = outcome.or_else(|_| {
                Self::connect_to(socket, &config).with_context(|| format!("cannot use {}", socket.display()))
            });
        }
        if config.names_network { outcome.context("servers on the network are not supported") } else { outcome }
    }

    fn connect_to(socket: &Path, config: &ClientConfig) -> Result<Self> {
        let socket = UnixStream::connect(socket)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        // A server lets its own user in with any cookie of the right length.
        let mut cookie_files = config.cookie_file.clone().into_iter().chain(pulseaudio::cookie_path_from_env());
        let cookie = cookie_files.find_map(|path| std::fs::read(path).ok()).unwrap_or_else(|| vec![0; 256]);
        let auth = protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        let reply: protocol::AuthReply = server.ask(&Command::Auth(auth)).context("it did not let the game in")?;
        server.version = server.version.min(reply.version);
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Tilehop");
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;
        Ok(server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn send_frames(&mut self, channel: u32, frames: &[StereoSample]) -> Result<()> {
        // The server hangs up on an empty block.
        if frames.is_empty() {
            return Ok(());
        }
        let bytes = Vec::from_iter(frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()));
        let mut message = Vec::new();
        protocol::write_memblock(&mut message, channel, &bytes, 0)?;
        Ok(self.socket.get_mut().write_all(&message)?)
    }

    /// Waits until the server wants more, and gives the number of bytes.
    fn next_request(&mut self) -> Result<u32> {
        loop {
            // Each message is read whole, so that one which the library does not know can be passed over.
            let mut message = vec![0; protocol::read_descriptor(&mut self.socket)?.length as usize];
            self.socket.read_exact(&mut message)?;
            match Command::read_tag_prefixed(&mut &message[..], self.version) {
                Ok((_, Command::Request(request))) => return Ok(request.length),
                Ok((_, Command::PlaybackStreamKilled(_))) => bail!("the device has gone"),
                _ => {}
            }
        }
    }
}
