//! Who is best over all of a server's levels.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Database, Result, rows};
use crate::game::store::{Player, Track};

/// For the first places of a board. Any later one is worth 1.
const POINTS: [u32; 10] = [25, 18, 15, 12, 10, 8, 6, 4, 3, 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Rank {
    /// From 1. Those with as many points and records share one.
    pub place: u32,
    pub player: Player,
    pub points: u32,
    /// How many boards they lead, alone or with others.
    pub records: u32,
    /// How many boards they are on.
    pub levels: u32,
}

impl Database {
    /// Best first. Guests hold their places on the boards but are not ranked, since anyone can be one.
    pub fn ranking(&self, tracks: &[Track]) -> Result<Vec<Rank>> {
        let mut ranks = Vec::from_iter(self.ranks_by_key(tracks)?.into_values());
        let merit = |rank: &Rank| Reverse((rank.points, rank.records));
        ranks.sort_by_key(merit);
        let mut place = 1;
        for equals in ranks.chunk_by_mut(|one, other| merit(one) == merit(other)) {
            equals.iter_mut().for_each(|rank| rank.place = place);
            place += equals.len() as u32;
        }
        Ok(ranks)
    }

    fn ranks_by_key(&self, tracks: &[Track]) -> Result<BTreeMap<String, Rank>> {
        let mut ranks = BTreeMap::new();
        for track in tracks {
            let sql = "SELECT key, name, rank() OVER (ORDER BY ticks) FROM times WHERE track = ?";
            let board: Vec<(Option<String>, String, u32)> =
                rows(&self.read(), sql, [track.key()], |row| row.try_into())?;
            for (key, name, place) in board {
                let Some(key) = key else { continue };
                let player = Player::stored(&name, Some(key.clone()));
                let rank = ranks.entry(key).or_insert(Rank { place: 0, player, points: 0, records: 0, levels: 0 });
                rank.points += POINTS.get(place as usize - 1).unwrap_or(&1);
                rank.records += u32::from(place == 1);
                rank.levels += 1;
            }
        }
        Ok(ranks)
    }
}
