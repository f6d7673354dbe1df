//! The slates that frames are drawn on.

use std::sync::{Arc, Mutex, PoisonError};

use ratatui::layout::Size;

use super::Slate;

/// More would each keep a window's worth of memory, for sizes that nobody may have any longer.
const MOST_KEPT: usize = 16;

/// Clones share one stock. A server's players take turns on the same few slates, which then stay in the
/// processor's cache; a hundred of their own would not.
#[derive(Clone, Default)]
pub struct Slates(Arc<Mutex<Vec<Slate>>>);

impl Slates {
    /// Lends `draw` a blank slate.
    pub fn lend<T>(&self, size: Size, draw: impl FnOnce(&mut Slate) -> T) -> T {
        let stock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut slate = {
            let mut stock = stock();
            let fitting = stock.iter().rposition(|slate| slate.size() == size);
            fitting.map(|index| stock.remove(index)).unwrap_or_default()
        };
        slate.wipe(size);
        let drawn = draw(&mut slate);
        let mut stock = stock();
        if stock.len() == MOST_KEPT {
            stock.remove(0);
        }
        stock.push(slate);
        drawn
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;
    use ratatui::style::Style;

    use super::*;
    use crate::term::Surface;

    #[test]
    fn nothing_of_one_frame_is_left_for_the_next() {
        let slates = Slates::default();
        for size in [Size::new(8, 3), Size::new(4, 2), Size::new(8, 3), Size::new(9, 5)] {
            slates.lend(size, |slate| {
                assert_eq!(*slate.buffer(), Buffer::empty(size.into()));
                slate.buffer().set_string(0, 0, "mine", Style::new().red());
            });
        }
    }
}
