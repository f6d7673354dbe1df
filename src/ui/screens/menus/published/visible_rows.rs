//! The few rows of a long list of levels that are near the cursor. Only they are ever read.

use parking_lot::Mutex;

use super::Publisher;
use crate::online::database::{self, Answer, Code, Database, ListOrder, Listing, Live};
use crate::support::Waker;

/// How many rows are read on each side of the cursor. It is more than the list is ever high.
const REACH: u32 = 40;

/// Which levels are listed.
#[derive(Clone, PartialEq)]
pub enum Selection {
    All(ListOrder),
    One(Code),
}

/// A part of the list. Places in it are counted from 0.
#[derive(Default)]
struct Page {
    /// The place of the first listing.
    first: u32,
    listings: Vec<Listing>,
    /// Of the whole list.
    length: u32,
    cursor: u32,
}

pub struct VisibleRows {
    pub selection: Selection,
    /// `None` until it has been read.
    page: Option<Page>,
    query: Live<Page>,
    top: u32,
}

impl VisibleRows {
    pub fn new(selection: Selection, publisher: &Publisher, waker: &Waker) -> Self {
        Self { query: follow(&selection, 0, None, publisher, waker), selection, page: None, top: 0 }
    }

    /// Takes in the latest answer, if one has come.
    pub fn update(&mut self) -> Option<Answer<()>> {
        Some(self.query.take()?.map(|page| self.page = Some(page)))
    }

    /// Whether the row under the cursor has yet to be read.
    pub fn is_loading(&self) -> bool {
        self.page.as_ref().is_none_or(|page| page.length > 0 && self.current().is_none())
    }

    /// The cursor's place from 0, and the length of the list.
    pub fn place(&self) -> (u32, u32) {
        self.page.as_ref().map_or((0, 0), |page| (page.cursor, page.length))
    }

    pub fn current(&self) -> Option<&Listing> {
        self.at(self.place().0)
    }

    fn at(&self, place: u32) -> Option<&Listing> {
        let page = self.page.as_ref()?;
        page.listings.get(place.checked_sub(page.first)? as usize)
    }

    pub fn move_cursor(&mut self, rows: i16, publisher: &Publisher, waker: &Waker) {
        let Some(page) = &mut self.page else { return };
        let is_wrapping = rows == -1 && page.cursor == 0;
        let wanted = if is_wrapping { u32::MAX } else { page.cursor.saturating_add_signed(rows.into()) };
        page.cursor = wanted.min(page.length.saturating_sub(1));
        let code = self.current().map(|listing| listing.code.clone());
        self.query = follow(&self.selection, self.place().0, code, publisher, waker);
    }

    /// Scrolls to the cursor, and gives the rows that are then in view.
    pub fn in_view(&mut self, height: u16) -> Vec<Listing> {
        let ((cursor, length), height) = (self.place(), u32::from(height.max(1)));
        self.top = self.top.min(length.saturating_sub(height)).clamp((cursor + 1).saturating_sub(height), cursor);
        (self.top..self.top + height).filter_map(|place| self.at(place).cloned()).collect()
    }
}

/// The cursor stays on its level, though others come or go above it.
fn follow(selection: &Selection, cursor: u32, code: Option<Code>, publisher: &Publisher, waker: &Waker) -> Live<Page> {
    let (selection, player, anchor) = (selection.clone(), publisher.player.clone(), Mutex::new((cursor, code)));
    publisher.publish_service.database.follow(waker, move |database| match &selection {
        Selection::All(order) => read_page(database, *order, player.key(), &mut anchor.lock()),
        Selection::One(code) => {
            let listings = Vec::from_iter(database.listing(code)?);
            Ok(Page { length: listings.len() as u32, listings, ..Page::default() })
        }
    })
}

fn read_page(
    database: &Database,
    order: ListOrder,
    viewer: Option<&str>,
    (cursor, code): &mut (u32, Option<Code>),
) -> database::Result<Page> {
    let length = database.count_levels(order, viewer)?;
    let place = code.as_ref().map_or(Ok(None), |code| database.place_of(code, order, viewer))?;
    *cursor = place.unwrap_or(*cursor).min(length.saturating_sub(1));
    let first = cursor.saturating_sub(REACH);
    let listings = database.browse(order, viewer, first, 2 * REACH)?;
    *code = listings.get((*cursor - first) as usize).map(|listing| listing.code.clone());
    Ok(Page { first, listings, length, cursor: *cursor })
}
