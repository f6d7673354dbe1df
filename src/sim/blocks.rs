//! What tiles do when touched: coins, hazards, springs, and blocks hit from below.

use super::actor::Mode;
use super::catalog::CATALOG;
use super::{Content, Death, Event, Form, KindId, Motion, Rect, Sides, Tile, TilePos, Vec2, World};

impl World {
    /// Acts on every tile that the hero passed through or ran into.
    pub(super) fn touch_tiles(&mut self, motion: &Motion) {
        for path in [motion.x, motion.y].map(|sweep| sweep.from.union(sweep.resolved)) {
            for pos in path.tiles().iter() {
                match self.terrain.tile(pos) {
                    Tile::Coin => self.take_coin(pos),
                    Tile::Spikes if path.overlaps(sharp_part(pos)) => self.touch_spikes(),
                    Tile::Lava if path.overlaps(molten_part(pos)) => self.die(Death::Lava),
                    _ => {}
                }
            }
        }
        let hitbox = self.hero.hitbox();
        if motion.touched.contains(Sides::TOP) {
            let is_block = |tile| matches!(tile, Tile::Brick(_) | Tile::Question(_) | Tile::Hidden(_));
            if let Some(block) = self.nearest_tile(hitbox, hitbox.y - 0.01, is_block) {
                self.hit_block(block, self.hero.form() != Form::Small);
            }
        }
        if motion.touched.contains(Sides::BOTTOM)
            && let Some(tile) = self.nearest_tile(hitbox, hitbox.bottom() + 0.01, |tile| tile == Tile::Spring)
        {
            let physics = &self.terrain.course.rules.physics;
            self.hero.launch(physics.launch_speed(physics.spring_height));
            self.events.push(Event::Sprang { tile });
        }
    }

    /// Of the wanted tiles at height `y` that `hitbox` spans, the one nearest its middle.
    fn nearest_tile(&self, hitbox: Rect, y: f64, wanted: impl Fn(Tile) -> bool) -> Option<TilePos> {
        let offset = |pos: &TilePos| (pos.rect().center().x - hitbox.center().x).abs();
        let row = Rect::new(hitbox.x, y, hitbox.w, 0.001).tiles().iter();
        row.filter(|&pos| wanted(self.terrain.tile(pos))).min_by(|a, b| offset(a).total_cmp(&offset(b)))
    }

    fn touch_spikes(&mut self) {
        self.hurt(Death::Spikes);
        // A hero who survives is thrown clear, so that one slip costs one hit.
        if self.is_playing() && !self.hero.grounded() && self.hero.velocity().y > 0.0 {
            let physics = &self.terrain.course.rules.physics;
            self.hero.launch(physics.launch_speed(physics.stomp_bounce * 2.0));
        }
    }

    fn take_coin(&mut self, pos: TilePos) {
        self.terrain.change(pos, Tile::Air);
        self.earn_coin(pos.rect().center(), false);
    }

    /// A head or a shell hits the block at `pos`. Only a `strong` hit breaks a brick.
    pub(super) fn hit_block(&mut self, pos: TilePos, strong: bool) {
        let tile = self.terrain.tile(pos);
        let (Tile::Brick(content) | Tile::Question(content) | Tile::Hidden(content)) = tile else { return };
        let above = pos.offset(0, -1);
        if self.terrain.tile(above) == Tile::Coin {
            self.take_coin(above);
        }
        let left = match (tile, content) {
            (Tile::Brick(_), Content::Nothing) if strong => Tile::Air,
            (Tile::Brick(_), Content::Nothing) => tile,
            (Tile::Brick(_), Content::Coins(count @ 2..)) => Tile::Brick(Content::Coins(count - 1)),
            (_, Content::Coins(count @ 2..)) => Tile::Question(Content::Coins(count - 1)),
            _ => Tile::Spent,
        };
        if left != tile {
            self.terrain.change(pos, left);
        }
        if left == Tile::Air {
            self.score = self.score.saturating_add(self.rules().score.brick);
            self.events.push(Event::BrickBroke { tile: pos });
        } else {
            self.events.push(Event::Bumped { tile: pos });
        }
        match content {
            Content::Nothing => {}
            Content::Coins(_) => self.earn_coin(above.rect().center(), true),
            Content::Item(kind) => self.release_item(kind, pos),
        }
    }

    /// An item comes out on top of its block, or underneath if the top is covered.
    fn release_item(&mut self, kind: KindId, block: TilePos) {
        let exit = block.offset(0, if self.terrain.tile(block.offset(0, -1)).is_solid() { 1 } else { -1 });
        let mut item = self.make(CATALOG[usize::from(kind.0)], block.rect().center(), self.hero.facing());
        item.home = Rect::in_cell(exit.corner(), Vec2::new(item.home.w, item.home.h));
        item.begin(Mode::Emerging);
        self.events.push(Event::ItemAppeared { at: item.center() });
        self.actors.push(item);
    }
}

/// Hazards hurt over less than their tile, so that a near miss is a miss.
fn sharp_part(spikes: TilePos) -> Rect {
    Rect::in_cell(spikes.corner(), Vec2::new(0.75, 0.5))
}

fn molten_part(lava: TilePos) -> Rect {
    Rect::in_cell(lava.corner(), Vec2::new(1.0, 0.7))
}
