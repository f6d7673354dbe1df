//! Everything between an [`Application`] and a terminal.
//!
//! A [`Session`] sets a terminal up, reads its keys and sends it frames through the [`Encoder`] as
//! fast as the link takes them. [`run`] makes one for this process's terminal, and the SSH server
//! makes one for each connection.

mod application;
mod block_set;
mod capabilities;
mod encoder;
pub mod graphics;
mod image_support;
mod inbox;
mod local;
mod locale;
mod modes;
mod pacer;
mod reader;
mod session;
mod shared_clock;
mod transport;
mod window;
mod x11;

pub use application::{Application, KeyReports, Link};
pub use block_set::BlockSet;
pub use capabilities::Capabilities;
pub use encoder::{BufferPool, Dialect, Encoder, FrameBuffer, Ink, PackedCell, Pooled, Surface};
pub use graphics::CellSize;
pub use image_support::ImageSupport;
pub use inbox::{Ending, Inbox, Message};
pub use local::{environment, is_terminal, run};
pub use session::{Session, Stop};
pub use shared_clock::SharedClock;
pub use transport::Transport;
pub use x11::X11Releases;
