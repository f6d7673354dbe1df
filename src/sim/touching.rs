//! Calls the handlers of the tiles that a hero has crossed, bumped or stood on. What they do is in [`Tile::traits`].

use super::tiles::Bump;
use super::{Form, HeroId, Motion, Rect, Sides, Tile, TilePos, World};

/// How far beyond a hero's head or feet to look for the tile that stopped them.
const PROBE: f64 = 0.01;

impl World {
    pub(super) fn touch_tiles(&mut self, hero: HeroId, motion: &Motion) {
        for path in [motion.x, motion.y].map(|sweep| sweep.from.union(sweep.resolved)) {
            for pos in path.tiles().iter() {
                if let Some(crossed) = self.terrain.tile(pos).traits().crossed {
                    crossed(self, hero, pos, path);
                }
            }
        }
        let hitbox = self.heroes[hero].hitbox();
        if motion.touched.contains(Sides::TOP)
            && let Some((pos, bumped)) = self.nearest_tile(hitbox, hitbox.y - PROBE, |tile| tile.traits().bumped)
        {
            bumped(self, Bump { pos, hero, strong: self.heroes[hero].form() != Form::Small });
        }
        if motion.touched.contains(Sides::BOTTOM)
            && let Some((pos, trodden)) =
                self.nearest_tile(hitbox, hitbox.bottom() + PROBE, |tile| tile.traits().trodden)
        {
            trodden(self, hero, pos);
        }
    }

    /// Hits a tile with something other than a head.
    pub(super) fn bump(&mut self, bump: Bump) {
        if let Some(bumped) = self.terrain.tile(bump.pos).traits().bumped {
            bumped(self, bump);
        }
    }

    /// Of the tiles at height `y` that `hitbox` spans, the one nearest its middle that has a `reaction`.
    fn nearest_tile<T>(&self, hitbox: Rect, y: f64, reaction: impl Fn(Tile) -> Option<T>) -> Option<(TilePos, T)> {
        let offset = |pos: &TilePos| (pos.rect().center().x - hitbox.center().x).abs();
        let row = Rect::new(hitbox.x, y, hitbox.w, 0.001).tiles().iter();
        let reacting = row.filter_map(|pos| Some((pos, reaction(self.terrain.tile(pos))?)));
        reacting.min_by(|(a, _), (b, _)| offset(a).total_cmp(&offset(b)))
    }
}
