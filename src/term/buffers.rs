//! The buffers that frames are drawn in.

use std::sync::{Arc, Mutex, PoisonError};

use ratatui::buffer::Buffer;
use ratatui::layout::Size;

/// Clones share one stock. A server's players take turns on the same few buffers, which then stay in the
/// processor's cache; a hundred of their own would not.
#[derive(Clone, Default)]
pub struct Buffers(Arc<Mutex<Vec<Buffer>>>);

impl Buffers {
    /// Lends `draw` an empty buffer.
    pub fn lend<T>(&self, size: Size, draw: impl FnOnce(&mut Buffer) -> T) -> T {
        let stock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut buffer = stock().pop().unwrap_or_default();
        buffer.resize(size.into());
        buffer.reset();
        let drawn = draw(&mut buffer);
        stock().push(buffer);
        drawn
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn nothing_of_one_frame_is_left_for_the_next() {
        let buffers = Buffers::default();
        for size in [Size::new(8, 3), Size::new(4, 2), Size::new(9, 5)] {
            buffers.lend(size, |buffer| {
                assert_eq!(*buffer, Buffer::empty(size.into()));
                buffer.set_string(0, 0, "mine", Style::new().red());
            });
        }
    }
}
