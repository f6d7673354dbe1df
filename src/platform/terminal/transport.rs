//! The way from a session to its terminal.

use super::modes;

/// Carries bytes to the terminal.
pub trait Transport {
    /// Never blocks: the bytes wait their turn and go in one write.
    fn send(&mut self, bytes: Vec<u8>);

    /// Whether bytes are still waiting.
    fn is_busy(&self) -> bool;

    /// How many bytes have gone out so far, compressed and encrypted, if that is known.
    fn bytes_on_wire(&self) -> Option<usize> {
        None
    }

    fn report_mouse(&mut self, on: bool) {
        self.send(if on { modes::MOUSE_ON } else { modes::MOUSE_OFF }.into());
    }
}
