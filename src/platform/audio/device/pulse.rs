//! PulseAudio's protocol, which PipeWire speaks too. It needs no library of the system's.

use std::io::{BufReader, Read, Write};
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result, bail};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};

use super::Feed;
use crate::platform::audio::{SAMPLE_RATE, StereoSample};

const FRAME_BYTES: u32 = size_of::<StereoSample>() as u32;

/// From the mixer to the loudspeaker. With a tick's wait for the key, a jump is heard within 50 ms.
const LATENCY_MILLISECONDS: u32 = 25;
const REQUEST_MILLISECONDS: u32 = 5;

pub fn play(feed: &Feed) -> Result<()> {
    let mut server = Server::connect()?;
    let stream: protocol::CreatePlaybackStreamReply = server.ask(&Command::CreatePlaybackStream(stream_params()))?;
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
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().context("no sound server")?)?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        // A server lets its own user in with any cookie of the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        let reply: protocol::AuthReply = server.ask(&Command::Auth(auth))?;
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
