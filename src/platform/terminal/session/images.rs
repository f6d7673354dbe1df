//! What a session does for real pixels: it follows the size of a cell, frees images, and limits the time that they take.

use std::time::Duration;

use crossterm::event::Event;

use super::Session;
use crate::platform::terminal::window::Window;
use crate::platform::terminal::{Application, CellSize, Transport, graphics};

/// A remote player's frames take at most one part in this many of a processor's time, whatever their window and level.
const TIME_SHARE: u32 = 4;

#[derive(Default)]
pub struct Images {
    /// The terminal may hold images with ids from 1 to this.
    highest_id: u32,
    /// Until when a frame waits to hear the size of a cell.
    cell_size_due: Duration,
    rests_until: Duration,
}

impl Images {
    /// No frame is drawn before this.
    pub fn ready_at(&self) -> Duration {
        self.cell_size_due.max(self.rests_until)
    }

    /// The bytes that free all that the terminal holds.
    pub fn free(&mut self) -> Vec<u8> {
        graphics::free_images(std::mem::take(&mut self.highest_id))
    }
}

impl<T: Transport> Session<T> {
    /// A change of font is heard as a resize. The picture waits for the answer, so as not to be sent twice.
    pub(super) fn ask_cell_size(&mut self, now: Duration) {
        if self.capabilities.images.usable_cell().is_some() {
            self.transport.send(graphics::ASK_CELL_SIZE.into());
            if self.images.highest_id > 0 {
                self.images.cell_size_due = now + self.answer_timeout();
            }
        }
    }

    pub(super) fn hear_cell_size(&mut self, cell: CellSize, at: Duration) {
        self.images.cell_size_due = Duration::ZERO;
        if self.capabilities.images.cell.replace(cell).is_some_and(|before| before != cell) {
            self.events.push_back((Event::Resize(self.size.width, self.size.height), None, at));
        }
    }

    /// The next frame, after what frees the images of the window before this one.
    pub(super) fn draw_window(&mut self, application: &mut impl Application, window: &mut Window) -> Vec<u8> {
        let (began, is_new) = (self.now(), window.is_blank());
        let mut bytes = window.draw(application);
        if is_new {
            bytes.splice(..0, self.images.free());
        }
        self.images.highest_id = window.graphics().highest_id();
        let shows_images = window.graphics().is_showing();
        if shows_images && self.capabilities.remote {
            self.images.rests_until = began + (self.now() - began) * TIME_SHARE;
        }
        if let Some(pacer) = &mut self.pacer {
            pacer.shows_images = shows_images;
        }
        bytes
    }
}
