//! A server's published levels: browsing and playing them, and a player's way from their shelf to the list.

mod browser;
mod card;
mod challenge;
mod clear_check;
mod excerpt;
mod own_shelf;
mod submission;

pub use browser::Browser;
pub use own_shelf::OwnShelf;

use crate::game::store::Player;
use crate::online::publishing::Publisher;
use crate::ui::Context;

/// A player on a server that allows publishing. Every screen here has one.
#[derive(Clone)]
pub struct Patron {
    player: Player,
    publisher: Publisher,
}

impl Patron {
    pub fn of(context: &Context) -> Option<Self> {
        let visit = context.visit.as_ref()?;
        Some(Self { player: visit.player.clone(), publisher: visit.publisher.clone()? })
    }
}
