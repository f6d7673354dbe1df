//! The few rows of a long list of levels that are in view. Only they are ever read.

use super::Publisher;
use crate::online::database::{Code, ListOrder, Listing};

/// Which levels are listed.
#[derive(Clone, PartialEq)]
pub enum Selection {
    All(ListOrder),
    One(Code),
}

pub struct VisibleRows {
    pub selection: Selection,
    pub listings: Vec<Listing>,
    /// Of the whole list. `top` and `cursor` are places in it, from 0.
    pub length: u32,
    top: u32,
    pub cursor: u32,
    pub height: u16,
}

impl VisibleRows {
    pub fn new(selection: Selection, height: u16, publisher: &Publisher) -> Self {
        let mut visible_rows = Self { selection, listings: Vec::new(), length: 0, top: 0, cursor: 0, height };
        visible_rows.read(publisher);
        visible_rows
    }

    pub fn current(&self) -> Option<&Listing> {
        self.listings.get((self.cursor - self.top) as usize)
    }

    pub fn move_cursor(&mut self, rows: i16, publisher: &Publisher) {
        let is_wrapping = rows == -1 && self.cursor == 0;
        self.cursor = if is_wrapping { u32::MAX } else { self.cursor.saturating_add_signed(rows.into()) };
        self.read(publisher);
    }

    /// Reads it again. The cursor stays on its level, though others have come or gone above it.
    pub fn refresh(&mut self, publisher: &Publisher) {
        let code = self.current().map(|listing| listing.code.clone());
        let place = code.and_then(|code| match self.selection {
            Selection::All(order) => publisher.publish_service.database.place_of(&code, order, publisher.player.key()),
            Selection::One(_) => None,
        });
        self.cursor = place.unwrap_or(self.cursor);
        self.read(publisher);
    }

    fn read(&mut self, Publisher { player, publish_service }: &Publisher) {
        let (database, height) = (&publish_service.database, u32::from(self.height.max(1)));
        match &self.selection {
            Selection::One(code) => {
                self.listings = Vec::from_iter(database.listing(code));
                (self.length, self.cursor) = (self.listings.len() as u32, 0);
            }
            &Selection::All(order) => {
                self.length = database.count_levels(order, player.key());
                self.cursor = self.cursor.min(self.length.saturating_sub(1));
                self.top = self.top.min(self.length.saturating_sub(height));
                self.top = self.top.clamp((self.cursor + 1).saturating_sub(height), self.cursor);
                self.listings = database.browse(order, player.key(), self.top, height);
            }
        }
    }
}
