//! What makes two levels the same to play, whatever they are called and however they look.
//!
//! Stored times are filed under these digests. So they are made of the names that files use, and
//! leave out every setting that is at its default: a new kind or setting changes none of them.

use std::collections::BTreeMap;

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::logic::logic_text;
use super::scenes::describe_scene;
use super::{LevelFile, LoadedLevel};
use crate::game::config::write_changed_rules;
use crate::sim::{
    Category, Content, Kind, KindId, KindSettings, Level, Logic, Rules, START, Setting, Settings, Shape, StateTable,
    Thing, Tile, TilePos, Value,
};
use crate::support::setting_value;

pub type Digest256 = [u8; 32];

const AIR: &str = "air";

impl LevelFile {
    /// Of the tiles alone, row by row, with scenery as air.
    pub(super) fn terrain_digest(&self) -> Digest256 {
        let size = self.grid.size();
        let symbols = self.grid.cells();
        let mut meanings = HashMap::default();
        for run in symbols.chunk_by(|a, b| a == b) {
            let describe = || self.meaning(run[0]).as_ref().and_then(describe_tile).unwrap_or(AIR.into());
            meanings.entry(run[0]).or_insert_with(describe);
        }
        let index_of = |pos: TilePos| size.index(pos);
        let placed = self.objects.iter().filter_map(|it| Some((index_of(it.at.tile())?, describe_tile(&it.thing)?)));
        let placed: BTreeMap<usize, String> = placed.collect();

        let mut stretches = Stretches::default();
        let mut next = 0;
        let end = (symbols.len(), None);
        for (index, tile) in placed.iter().map(|(&index, tile)| (index, Some(tile))).chain([end]) {
            for run in symbols[next..index].chunk_by(|a, b| a == b) {
                stretches.add(&meanings[&run[0]], run.len());
            }
            if let Some(tile) = tile {
                stretches.add(tile, 1);
            }
            next = index + 1;
        }
        stretches.finish().chain_update(format!("{} by {}", size.width, size.height)).finalize().into()
    }
}

/// Hashes cells as stretches of equal ones, which is quick in a large level.
#[derive(Default)]
struct Stretches<'a> {
    hash: Sha256,
    tile: &'a str,
    length: u32,
}

impl<'a> Stretches<'a> {
    fn add(&mut self, tile: &'a str, length: usize) {
        if tile != self.tile {
            self.close();
            self.tile = tile;
        }
        self.length += length as u32;
    }

    fn close(&mut self) {
        self.hash.update(std::mem::take(&mut self.length).to_le_bytes());
        self.hash.update(self.tile);
        self.hash.update("\n");
    }

    fn finish(mut self) -> Sha256 {
        self.close();
        self.hash
    }
}

impl LoadedLevel {
    /// Of everything that decides how a run of this level goes under `rules`.
    pub fn play_digest(&self, rules: &Rules) -> Digest256 {
        let level = &*self.level;
        let rules = rules.pinned(&level.pins);
        let mut hash = Sha256::new().chain_update(self.layout.terrain).chain_update(describe_rules(&rules));
        hash.update(format!("start {} {}\ntime {}\n", level.start.x, level.start.y, level.time_limit.unwrap_or(0)));
        let start = describe(&START, &level.start_settings, rules.kinds.get(START.name));
        hash.update(&start[START.name.len()..]);
        let describe = |thing: &Thing| match thing.table() {
            // The table itself is hashed once, below.
            Some(table) => {
                format!("own {}{}", thing.name(), describe_settings(table.settings(), &thing.settings, None))
            }
            None => describe(thing.kind, &thing.settings, rules.kinds.get(thing.kind.name)),
        };
        let things: Vec<_> = level.things.iter().map(|it| affects_play(it.kind).then(|| describe(it))).collect();
        for placement in &level.placements {
            if let Some(thing) = &things[placement.thing as usize] {
                hash.update(format!("{thing} at {} {}\n", placement.cell.x, placement.cell.y));
            }
        }
        Logic::in_working_order(&level.logic).iter().for_each(|logic| hash.update(logic_text(logic)));
        let let_out = own_kinds_let_out(level, &rules.kinds);
        for scene in &level.scenes {
            hash.update(describe_scene(scene, |id| level.placements[id as usize].cell));
        }
        for (name, thing) in &let_out {
            hash.update(format!("{name} is {}\n", describe(thing)));
        }
        let tables = level.things.iter().chain(let_out.values()).filter_map(|it| Some((it.name(), it.table()?)));
        for (name, table) in BTreeMap::from_iter(tables) {
            hash.update(format!("{name} follows {}\n", table.play_text()));
        }
        hash.finalize().into()
    }
}

/// A resolved thing of each of the maker's own kinds that can be let out in a level, also by one that is let out itself.
fn own_kinds_let_out(level: &Level, kinds: &KindSettings) -> BTreeMap<&'static str, Thing> {
    let mut found = BTreeMap::new();
    if level.own_kinds.is_empty() {
        return found;
    }
    let in_blocks = level.tiles.iter().filter_map(|tile| match *tile {
        Tile::Brick(Content::Item(id)) | Tile::Question(Content::Item(id)) | Tile::Hidden(Content::Item(id)) => {
            Some(id)
        }
        _ => None,
    });
    let named_by = |thing: &Thing| {
        let named = thing.kinds_named(kinds).into_iter().filter_map(|it| KindId::spawnable(it, &level.own_kinds));
        let spawned = thing.table().into_iter().flat_map(StateTable::spawns);
        Vec::from_iter(named.chain(spawned.filter_map(|it| KindId::sendable(it, &level.own_kinds))))
    };
    let mut unread = Vec::from_iter(in_blocks.chain(level.things.iter().flat_map(named_by)));
    while let Some(id) = unread.pop() {
        let is_news = |thing: &Thing| thing.own.is_some() && !found.contains_key(thing.name());
        if let Some(thing) = id.thing(&level.own_kinds).filter(is_news) {
            unread.extend(named_by(&thing));
            found.insert(thing.name(), thing.resolved().into_owned());
        }
    }
    found
}

/// The values of `rules` that bear on an attempt and are not the defaults, a line each, in order of name.
pub fn describe_rules(rules: &Rules) -> String {
    let text = write_changed_rules(&Rules { kinds: BTreeMap::new(), ..rules.clone() });
    let mut lines = Vec::new();
    for table in text.split("\n[").filter_map(|table| table.split_once("]\n")) {
        lines.extend(table.1.lines().map(|line| format!("{}.{line}\n", table.0)));
    }
    lines.retain(|line| !line.starts_with("player.lives "));
    for (&name, settings) in &rules.kinds {
        let described = Kind::named(name).map(|kind| describe(kind, settings, None));
        lines.extend(described.filter(|it| it != name).map(|it| format!("kinds.{it}\n")));
    }
    lines.sort();
    lines.concat()
}

fn affects_play(kind: &Kind) -> bool {
    kind.category != Category::Scenery && !matches!(kind.name, "sign" | "focus")
}

/// The settings of a tile that is also an actor, such as a cannon, go with its placement.
fn describe_tile(thing: &Thing) -> Option<String> {
    let Thing { kind, settings, .. } = &*thing.resolved();
    kind.is_tile().then(|| match kind {
        _ if !affects_play(kind) => AIR.into(),
        _ if kind.is_actor() => kind.name.into(),
        _ => describe(kind, settings, None),
    })
}

/// A kind's name, and those of `settings` that change how it would otherwise play.
fn describe(kind: &Kind, settings: &Settings, for_kind: Option<&Settings>) -> String {
    kind.name.to_owned() + &describe_settings(kind.settings(), settings, for_kind)
}

fn describe_settings(known: &[Setting], settings: &Settings, for_kind: Option<&Settings>) -> String {
    let mut text = String::new();
    for (&name, value) in settings {
        let Some(setting) = known.iter().find(|setting| setting.name == name) else { continue };
        let otherwise = for_kind.and_then(|all| all.get(name).cloned()).unwrap_or_else(|| setting.default_value());
        let only_shown = matches!(setting.shape, Shape::Text { .. }) || matches!(name, "look" | "sprite");
        if let Value::Lines(lines) = value {
            // How many presses it takes counts only where they turn a channel on.
            let turns_on = |all: &Settings| all.keys().any(|name| name.ends_with("turns_on"));
            let count = lines.iter().filter(|line| !line.is_empty()).count();
            let counts = turns_on(settings) || for_kind.is_some_and(turns_on);
            text.extend((count > 0).then(|| format!(" {name}={}", if counts { count } else { 1 })));
        } else if *value != otherwise && !only_shown {
            text += &format!(" {name}={}", setting_value(value));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::Source;

    const TILES: &str = "tiles = '''\n..?....\n@.e.W.F\n#######\n'''\n";

    fn digest(text: &str) -> Digest256 {
        LoadedLevel::parse(Source::new("a.toml", text)).unwrap().play_digest(&Rules::default())
    }

    #[test]
    fn what_is_only_seen_or_restates_a_default_changes_nothing() {
        for same in [
            format!("# A comment\nname = 'Other'\ntheme = 'cave'\n{TILES}[colors]\nsky = 'red'"),
            TILES.replace("..?..", "cT?: "),
            format!("{TILES}[legend]\n'#' = {{ kind = 'ground', sprite = 'ice' }}\n[kinds.walker]\nsprite = 'fish'"),
            format!("{TILES}[layers]\nback = '##'\nfront = 'T'\n[backdrop]\nsky = 'red'"),
            format!("{TILES}[[objects]]\nkind = 'scenery'\nsprite = 'palm'\nx = 1\ny = 2"),
            TILES.replace('e', "1").replace("til1s", "tiles") + "[legend]\n1 = { kind = 'walker', speed = 2 }",
            TILES.replace('?', ".") + "[[objects]]\nkind = 'question'\nx = 2\ny = 0\ncount = 1",
            format!("{TILES}[[objects]]\nkind = 'sign'\nx = 1\ny = 1\ntext = 'Hello'"),
            format!("{TILES}[[objects]]\nkind = 'focus'\nx = 1\ny = 1\nshow = [5, 1]"),
            format!("{TILES}[legend]\nW = {{ kind = 'boss', name = 'Tom', look = 'crab' }}"),
            format!("{TILES}[physics]\nrun_speed = 9\n[kinds.walker]\nspeed = 2\n[kinds.sign]\ntext = 'Hi'"),
        ] {
            assert_eq!(digest(&same), digest(TILES), "{same}");
        }
    }

    #[test]
    fn whatever_changes_play_changes_the_digest() {
        let faster = "[kinds.walker]\nspeed = 3\n";
        let levels = [
            TILES.to_owned(),
            TILES.replace("#######", "###_###"),
            TILES.replace("#######", "########"),
            TILES.replace("@.e.", "@..e"),
            TILES.replace("@.e", ".@e"),
            TILES.replace("@.e", "@.k"),
            format!("time = 90\n{TILES}"),
            format!("{TILES}[legend]\n'@' = {{ kind = 'start', form = 'big' }}"),
            format!("{TILES}[legend]\n'?' = {{ kind = 'question', count = 2 }}"),
            format!("{TILES}[legend]\nW = {{ kind = 'boss', health = 4 }}"),
            format!("{TILES}[physics]\nrun_speed = 9.5"),
            format!("{TILES}{faster}"),
            format!("{TILES}{faster}[legend]\ne = {{ kind = 'walker', speed = 2 }}"),
        ];
        let digests = std::collections::BTreeSet::from_iter(levels.iter().map(|text| digest(text)));
        assert_eq!(digests.len(), levels.len());
    }
}
