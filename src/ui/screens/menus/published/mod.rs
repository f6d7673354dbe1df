//! A server's published levels: browsing and playing them, and a player's way from their shelf to the list.

mod browser;
mod card;
mod challenge;
mod clear_check;
mod own_shelf;
mod submission;
mod visible_rows;

pub use browser::Browser;
pub use own_shelf::OwnShelf;

use crate::game::store::Player;
use crate::online::Account;
use crate::online::publishing::PublishService;

/// A player on a server that allows publishing. Every screen here has one.
#[derive(Clone)]
pub struct Publisher {
    player: Player,
    publish_service: PublishService,
}

impl Publisher {
    pub fn of(account: &Account) -> Option<Self> {
        Some(Self { player: account.player.clone(), publish_service: account.publish_service.clone()? })
    }
}
