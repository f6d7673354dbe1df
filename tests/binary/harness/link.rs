//! The network between a client and the server, which a test can stall, cut and measure.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, DuplexStream};
use tokio::net::TcpStream;
use tokio::sync::watch;

const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Open,
    Stalled,
    Cut,
}

#[derive(Default)]
pub struct Link {
    state: watch::Sender<State>,
    sent: AtomicUsize,
    received: AtomicUsize,
}

impl Link {
    /// Connects to a port on loopback, and gives the client's end of the link.
    pub(super) async fn open(port: u16) -> io::Result<(Arc<Self>, DuplexStream)> {
        let socket = TcpStream::connect(("127.0.0.1", port)).await?;
        socket.set_nodelay(true)?;
        let (link, (client, relay)) = (Arc::<Self>::default(), io::duplex(BUFFER_BYTES));
        tokio::spawn(Arc::clone(&link).relay(relay, socket));
        Ok((link, client))
    }

    async fn relay(self: Arc<Self>, client: DuplexStream, socket: TcpStream) {
        let ((from_client, to_client), (from_server, to_server)) = (io::split(client), socket.into_split());
        let both_ways = async {
            tokio::join!(
                self.carry(from_client, to_server, &self.sent),
                self.carry(from_server, to_client, &self.received)
            )
        };
        tokio::select! {
            _ = both_ways => {}
            () = self.until(State::Cut) => {}
        }
    }

    async fn carry(&self, mut from: impl AsyncRead + Unpin, mut to: impl AsyncWrite + Unpin, total: &AtomicUsize) {
        let mut bytes = vec![0; BUFFER_BYTES];
        loop {
            let count = from.read(&mut bytes).await.unwrap_or(0);
            self.until(State::Open).await;
            total.fetch_add(count, Ordering::Relaxed);
            if count == 0 || to.write_all(&bytes[..count]).await.is_err() {
                break;
            }
        }
        to.shutdown().await.ok();
    }

    async fn until(&self, wanted: State) {
        self.state.subscribe().wait_for(|&state| state == wanted).await.ok();
    }

    /// Holds everything back, both ways, and tells neither end. Left so, it is a link that has died.
    pub fn stall(&self) {
        self.state.send_replace(State::Stalled);
    }

    /// Delivers what a stall held back, and carries on.
    pub fn resume(&self) {
        self.state.send_replace(State::Open);
    }

    /// Closes the socket with no goodbye, as when the client is killed.
    pub fn cut(&self) {
        self.state.send_replace(State::Cut);
    }

    /// Bytes to the server, as they are on the socket: compressed and encrypted.
    pub fn bytes_sent(&self) -> usize {
        self.sent.load(Ordering::Relaxed)
    }

    /// Bytes from the server, counted in the same way.
    pub fn bytes_received(&self) -> usize {
        self.received.load(Ordering::Relaxed)
    }
}
