//! Blocks that break, or give up what they hold, when they are hit.

use super::coin::{self, COIN};
use crate::sim::Category::Blocks;
use crate::sim::kind::SpecId;
use crate::sim::prelude::*;
use crate::sim::{Content, KindId, Own};

pub static BRICK: Kind =
    Kind::tile("brick", Blocks, "A big hero breaks it, if it is empty", |reader| Tile::Brick(content(reader, NOTHING)))
        .symbol('B');
pub static QUESTION: Kind = Kind::tile("question", Blocks, "Gives what it holds when bumped", |reader| {
    Tile::Question(content(reader, COIN.name))
})
.symbol('?');
pub static POWER_BLOCK: Kind = Kind::tile("power-block", Blocks, "A question block with a mushroom", |reader| {
    Tile::Question(content(reader, crate::sim::kinds::power_up::MUSHROOM.name))
})
.symbol('M');
pub static HIDDEN: Kind = Kind::tile("hidden", Blocks, "Unseen and not solid until bumped from below", |reader| {
    Tile::Hidden(content(reader, COIN.name))
})
.symbol('h');
pub static SPENT: Kind = Kind::tile("spent", Blocks, "A block already emptied", |_| Tile::Spent).symbol('D');

pub(in crate::sim) const BRICK_TRAITS: Traits = block("brick");
pub(in crate::sim) const QUESTION_TRAITS: Traits = block("question");
pub(in crate::sim) const HIDDEN_TRAITS: Traits = Traits { solidity: Solidity::FromBelow, ..block("hidden") };

const fn block(sprite: &'static str) -> Traits {
    Traits { changes: true, bumped: Some(hit), ..Traits::solid(sprite) }
}

const NOTHING: &str = "nothing";

fn content(reader: &mut SettingsReader, default: &'static str) -> Content {
    let options = || {
        [vec![NOTHING, COIN.name], Kind::spawnable_names(Category::Items), Kind::spawnable_names(Category::Enemies)]
            .concat()
    };
    let contains = reader.name_or_own("contains", default, options, Some(Own::Spawnable), "what a bump knocks out");
    let count = reader.whole("count", 1, 1..=99, "how many, if it holds coins");
    match contains {
        NOTHING => Content::Nothing,
        _ if contains == COIN.name => Content::Coins(count as u8),
        _ => reader.spawnable(contains).map_or(Content::Nothing, Content::Item),
    }
}

/// Only a strong hit breaks a brick.
fn hit(world: &mut World, Bump { pos, hero, strong }: Bump) {
    let tile = world.terrain.tile(pos);
    let (Tile::Brick(content) | Tile::Question(content) | Tile::Hidden(content)) = tile else { return };
    let above = pos.offset(0, -1);
    if world.terrain.tile(above) == Tile::Coin {
        coin::take(world, above);
    }
    let left = match (tile, content) {
        (Tile::Brick(_), Content::Nothing) if strong => Tile::Air,
        (Tile::Brick(_), Content::Nothing) => tile,
        (Tile::Brick(_), Content::Coins(count @ 2..)) => Tile::Brick(Content::Coins(count - 1)),
        (_, Content::Coins(count @ 2..)) => Tile::Question(Content::Coins(count - 1)),
        _ => Tile::Spent,
    };
    if left != tile {
        world.terrain.change(pos, left);
    }
    if left == Tile::Air {
        world.score = world.score.saturating_add(world.rules().score.brick);
        world.events.push(Event::BrickBroke { tile: pos });
    } else {
        world.events.push(Event::Bumped { tile: pos });
    }
    match content {
        Content::Nothing => {}
        Content::Coins(_) => world.earn_coin(above.rect().center(), true),
        Content::Item(item) => release(world, item, pos, world.heroes[hero].facing()),
    }
}

/// An item or an enemy comes out on top of its block, or underneath if the top is covered.
fn release(world: &mut World, kind: KindId, block: TilePos, facing: Facing) {
    let covered = world.terrain.tile(block.offset(0, -1)).is_solid();
    let exit = block.offset(0, if covered { 1 } else { -1 });
    if world.terrain.course.spec(SpecId::of(kind)).kind.category == Category::Enemies {
        return world.let_out(kind, block.rect(), exit.rect(), facing);
    }
    let mut item = world.make_by_id(kind, block.rect().center(), facing);
    item.home = Rect::in_cell(exit.corner(), Vec2::new(item.home.w, item.home.h));
    item.begin(Activity::Emerging);
    world.events.push(Event::ItemAppeared { at: item.center() });
    world.actors.push(item);
}
