//! Who is best over all of a server's levels.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Database, Result, or_logged, rows};
use crate::game::store::{Player, Track};

/// For the first places of a board. Any later one is worth 1.
const POINTS: [u32; 10] = [25, 18, 15, 12, 10, 8, 6, 4, 3, 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Rank {
    pub player: Player,
    pub points: u32,
    /// How many boards they lead.
    pub records: u32,
    /// How many boards they are on.
    pub levels: u32,
}

impl Database {
    /// Best first. Guests hold their places on the boards but are not ranked, since anyone can be one.
    pub fn ranking(&self, tracks: &[Track]) -> Vec<Rank> {
        let mut ranks = Vec::from_iter(or_logged(self.ranks_by_key(tracks)).into_values());
        ranks.sort_by_key(|rank| Reverse((rank.points, rank.records)));
        ranks
    }

    fn ranks_by_key(&self, tracks: &[Track]) -> Result<BTreeMap<String, Rank>> {
        let mut ranks = BTreeMap::new();
        for track in tracks {
            let sql = "SELECT key, name FROM times WHERE track = ? ORDER BY ticks, id";
            let board: Vec<(Option<String>, String)> =
                rows(&self.read(), sql, [track.key()], |row| Ok((row.get(0)?, row.get(1)?)))?;
            for (place, (key, name)) in board.into_iter().enumerate() {
                let Some(key) = key else { continue };
                let player = Player::stored(&name, Some(key.clone()));
                let rank = ranks.entry(key).or_insert(Rank { player, points: 0, records: 0, levels: 0 });
                rank.points += POINTS.get(place).unwrap_or(&1);
                rank.records += u32::from(place == 0);
                rank.levels += 1;
            }
        }
        Ok(ranks)
    }
}
