//! Who a visitor is to a server: turned away, known by a name, or yet to choose one.
//!
//! All of this reads the database, so it is done in the background.

use super::database::{PrivateShelf, Result, StoredSave};
use super::{Host, Visit, Visitor};
use crate::game::store::{Player, check_name};

/// The maker of a level that was uploaded by a key with no name. No player can choose it.
pub const NO_NAME: &str = "(no name yet)";

pub enum Arrival {
    /// With the reason.
    Banned(&'static str),
    Named(Box<PlayerData>),
    Nameless(Suggestion),
}

/// A name that a visitor is free to take.
pub struct Suggestion {
    pub player: Player,
    /// Why it is not the one that they asked for.
    pub reason: Option<String>,
}

/// All that is read for a player before they play, so that their game need not wait for it.
pub struct PlayerData {
    pub player: Player,
    /// A guest has none.
    pub save: Option<StoredSave>,
    pub shelf: Option<PrivateShelf>,
    pub message_of_the_day: Option<String>,
    /// Something that they should know about their name.
    pub notice: Option<String>,
}

/// A player's data under the name or the key that they asked for, or why they cannot have it.
pub type Admitted = std::result::Result<PlayerData, String>;

fn taken(name: &str) -> String {
    format!("{name} belongs to another key")
}

impl Host {
    /// Why the visitor is turned away, if they are.
    pub fn ban_on(&self, visitor: &Visitor) -> Result<Option<&'static str>> {
        Ok(match &visitor.key {
            Some(key) => self.database.is_banned(key)?.then_some("this key is banned from the server"),
            None => (self.database.is_address_banned(visitor.address)?)
                .then_some("guests from your address are banned from the server"),
        })
    }

    pub fn look_up(&self, visitor: &Visitor) -> Result<Arrival> {
        if let Some(reason) = self.ban_on(visitor)? {
            return Ok(Arrival::Banned(reason));
        }
        let key = visitor.key.as_deref().map(|key| self.database.first_key(key)).transpose()?;
        let asking = Player::stored(&visitor.user, key.clone());
        let names = key.as_deref().map_or(Ok(Vec::new()), |key| self.database.names_of(key))?;
        let Some(own) = names.iter().find(|own| own.name == asking.name()).or(names.first()) else {
            return self.suggest(&visitor.user, key).map(Arrival::Nameless);
        };
        // Those who were named by their SSH user name may expect another one to rename them.
        let is_refused = !own.is_chosen && self.database.is_taken(&asking)?;
        let notice = is_refused.then(|| format!("{}, so you are {}.", taken(asking.name()), own.name));
        Ok(Arrival::Named(Box::new(PlayerData { notice, ..self.read_player(Player::stored(&own.name, key))? })))
    }

    fn suggest(&self, user: &str, key: Option<String>) -> Result<Suggestion> {
        let name = check_name(user);
        let asking = Player::stored(name.as_deref().unwrap_or("player"), key);
        let player = self.database.free_name(&asking)?;
        let reason = name.err().or_else(|| (player != asking).then(|| taken(asking.name())));
        Ok(Suggestion { player, reason })
    }

    /// Who an upload is credited to. The levels of a key with no name get the one that it later chooses.
    pub fn maker(&self, visitor: &Visitor) -> Result<Player> {
        let key = visitor.key.as_deref().map(|key| self.database.first_key(key)).transpose()?;
        let names = key.as_deref().map_or(Ok(Vec::new()), |key| self.database.names_of(key))?;
        let own = names.iter().find(|own| own.name == visitor.user).or(names.first());
        Ok(Player::stored(own.map_or(NO_NAME, |own| &own.name), key))
    }

    pub fn read_player(&self, player: Player) -> Result<PlayerData> {
        let (database, key) = (&self.database, player.key());
        let shelf_key = key.filter(|_| self.publish_service.is_some());
        Ok(PlayerData {
            save: key.map(|key| database.save_of(key, self.most_saves)).transpose()?,
            shelf: shelf_key.map(|key| database.shelf(key, self.most_shelves)).transpose()?,
            message_of_the_day: database.message_of_the_day()?,
            notice: None,
            player,
        })
    }

    /// Gives a player the name that they have chosen, if it is free. A guest's is only checked.
    pub fn take_name(&self, player: Player) -> Result<Admitted> {
        if !self.database.take_name(&player)? {
            return Ok(Err(taken(player.name())));
        }
        self.read_player(player).map(Ok)
    }

    /// Lets a player use a free name that cannot be stored, for as long as they stay.
    pub fn borrow_name(&self, player: Player) -> Result<Admitted> {
        if self.database.is_taken(&player)? {
            return Ok(Err(taken(player.name())));
        }
        self.read_player(player).map(Ok)
    }

    /// Makes the visit's key, which `added` stands for, one of those of the player who has `first`.
    pub fn link(&self, first: &str, added: &str, visit: &Visit) -> Result<Admitted> {
        if let Err(refusal) = self.database.link(first, added)? {
            return Ok(Err(refusal.reason()));
        }
        tracing::info!("linked {} to {}", super::database::fingerprint(added), super::database::fingerprint(first));
        for other in self.visits.all().iter().filter(|other| other.id != visit.id) {
            let member = other.member();
            match member.as_ref().map_or(other.visitor.key.as_deref(), |member| member.player.key()) {
                Some(key) if key == added => other.end("this key now belongs to another player; connect again"),
                Some(key) if key == first => {
                    member.inspect(|it| it.tell("A key has been added. Its progress shows when you next connect."));
                }
                _ => {}
            }
        }
        let player = self.maker(&Visitor { key: Some(first.into()), ..visit.visitor.clone() })?;
        let notice = Some(format!("This key is now one of {}'s, with all of its progress.", player.name()));
        Ok(Ok(PlayerData { notice, ..self.read_player(player)? }))
    }
}
