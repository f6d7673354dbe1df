//! The terminal: modes, capabilities and the frame encoder.

mod application;
mod capabilities;

pub use application::{Application, Link, Waker};
pub use capabilities::{Capabilities, ColorDepth};

/// Runs an application on this process's terminal, and hands it back once it has finished and the
/// terminal is restored. A signal ends the process after [`Application::interrupt`].
pub fn run<A: Application>(_start: impl FnOnce(Capabilities, Waker) -> A) -> anyhow::Result<A> {
    anyhow::bail!("this needs a terminal")
}
