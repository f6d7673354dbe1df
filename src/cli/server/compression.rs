//! Compression for every client that allows it.
//!
//! The client's order of preference decides, and most put `none` first. So the server reads the client's offer before it
//! makes its own, and then offers one method only. russh speaks first, so it is given the connection afterwards.

use std::io::{self, Cursor};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use russh::SshId;
use russh::compression::{NONE, Name, ZLIB, ZLIB_LEGACY};
use russh::server::Config;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::time::timeout;

const VERSION_LINE: &str = "SSH-2.0-tilehop\r\n";
/// The best comes first. russh starts `zlib@openssh.com` only at the first request after log-in, so a client that makes
/// none cannot read why it is dropped.
const METHODS: [Name; 3] = [ZLIB, ZLIB_LEGACY, NONE];
/// A client may wait for the server's offer before it makes its own.
const OFFER_TIMEOUT: Duration = Duration::from_secs(2);
/// The largest packet that a server must take (RFC 4253, 6.1).
const LONGEST_GREETING: u64 = 35_000;

/// The server's configuration, once for each offer that it can make.
pub struct Offers {
    single: [(Name, Arc<Config>); METHODS.len()],
    /// Leaves the choice to the client.
    all: Arc<Config>,
}

impl Offers {
    pub fn new(config: impl Fn() -> Config) -> Self {
        let offering = |methods: &[Name]| {
            let mut config = config();
            config.server_id = SshId::Standard(VERSION_LINE.trim_end().into());
            config.preferred.compression = methods.to_vec().into();
            Arc::new(config)
        };
        Self { single: METHODS.map(|method| (method, offering(&[method]))), all: offering(&METHODS) }
    }

    /// Gives the configuration for this client, and the connection as if nothing had been said on it yet.
    /// `written` counts the bytes that go out from then on.
    pub async fn negotiate(
        &self,
        socket: TcpStream,
        written: Arc<AtomicUsize>,
    ) -> io::Result<(Arc<Config>, impl AsyncRead + AsyncWrite + Unpin + Send + use<>)> {
        let (mut reader, mut socket) = socket.into_split();
        socket.write_all(VERSION_LINE.as_bytes()).await?;
        let mut greeting = Vec::new();
        let read_offer = async {
            let mut reader = (&mut reader).take(LONGEST_GREETING);
            while is_unfinished(&greeting) && reader.read_buf(&mut greeting).await.is_ok_and(|count| count > 0) {}
        };
        timeout(OFFER_TIMEOUT, read_offer).await.ok();
        let method = best_method(&greeting);
        let config = self.single.iter().find(|(only, _)| Some(*only) == method).map_or(&self.all, |(_, config)| config);
        let writer = Writer { socket, already_sent: VERSION_LINE.len(), written };
        Ok((Arc::clone(config), tokio::io::join(Cursor::new(greeting).chain(reader), writer)))
    }
}

fn is_unfinished(greeting: &[u8]) -> bool {
    greeting.iter().zip(b"SSH-").all(|(byte, expected)| byte == expected) && first_packet(greeting).is_none()
}

fn first_packet(greeting: &[u8]) -> Option<&[u8]> {
    let line_end = greeting.iter().position(|&byte| byte == b'\n')?;
    take_string(&mut &greeting[line_end + 1..])
}

/// Takes a length, and that many bytes.
fn take_string<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (string, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    *bytes = rest;
    Some(string)
}

/// The best method that the client's KEXINIT (RFC 4253, 7.1) allows in both directions. Each direction is agreed by
/// itself, but russh has one offer for the two, and mixes them up when it changes keys.
fn best_method(greeting: &[u8]) -> Option<Name> {
    const KEXINIT: u8 = 20;
    const COOKIE_BYTES: usize = 16;
    const LISTS_BEFORE_COMPRESSION: usize = 6;
    let [_padding, KEXINIT, body @ ..] = first_packet(greeting)? else { return None };
    let mut rest = body.get(COOKIE_BYTES..)?;
    let mut lists = std::iter::from_fn(|| take_string(&mut rest)).skip(LISTS_BEFORE_COMPRESSION);
    let directions = [lists.next()?, lists.next()?];
    let has = |list: &[u8], method: &str| list.split(|&byte| byte == b',').any(|name| name == method.as_bytes());
    METHODS.into_iter().find(|method| directions.iter().all(|list| has(list, method.as_ref())))
}

/// Leaves out russh's version line, which has been sent, and counts the rest.
struct Writer {
    socket: OwnedWriteHalf,
    already_sent: usize,
    written: Arc<AtomicUsize>,
}

impl AsyncWrite for Writer {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        if self.already_sent > 0 {
            let count = self.already_sent.min(bytes.len());
            self.already_sent -= count;
            return Poll::Ready(Ok(count));
        }
        let count = ready!(Pin::new(&mut self.socket).poll_write(context, bytes))?;
        self.written.fetch_add(count, Ordering::Relaxed);
        Poll::Ready(Ok(count))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greeting(to_server: &str, to_client: &str) -> Vec<u8> {
        let string = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
        let lists = ["kex", "key", "cipher", "cipher", "mac", "mac", to_server, to_client, "", ""];
        let packet = [vec![4, 20], vec![7; 16], lists.map(|list| string(list.as_bytes())).concat(), vec![0; 9]];
        [b"SSH-2.0-client\r\n".to_vec(), string(&packet.concat())].concat()
    }

    #[test]
    fn the_best_method_is_one_that_both_directions_allow() {
        let any = "none,zlib@openssh.com,zlib";
        for (to_server, to_client, best) in [
            (any, any, Some(ZLIB)),
            ("none,zlib@openssh.com", any, Some(ZLIB_LEGACY)),
            ("none", "none", Some(NONE)),
            ("none", any, Some(NONE)),
            (any, "none", Some(NONE)),
            ("none", "zlib@openssh.com", None),
        ] {
            assert_eq!(best_method(&greeting(to_server, to_client)), best, "{to_server} and {to_client}");
        }
    }

    #[test]
    fn only_the_start_of_an_ssh_greeting_is_waited_on() {
        let whole = greeting("zlib", "zlib");
        assert!((0..whole.len()).all(|end| is_unfinished(&whole[..end]) && best_method(&whole[..end]).is_none()));
        assert!(!is_unfinished(&whole) && !is_unfinished(b"GET / HTTP/1.1\r\n"));
    }
}
