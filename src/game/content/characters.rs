//! The hero and the enemies that a pack.toml names.

use super::{ContentFiles, SPRITE_FOLDER};
use crate::game::config::read_settings;
use crate::sim::{Category, Kind, OwnNames, Settings, Variant, lasting};
use crate::support::{Field, Fields, Folder, Problem, Source, Span, same_name};

const MOST_ENEMIES: usize = 64;
const LONGEST_NAME: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackCharacters {
    pub hero: Option<String>,
    enemies: Vec<Enemy>,
}

/// An `[enemies.NAME]` table.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Enemy {
    name: String,
    like: &'static Kind,
    symbol: Option<char>,
    /// With where the file says so. Without it, the sprite is the one of the enemy's name, if there is one.
    sprite: Option<(String, Source, Span)>,
    settings: Settings,
}

impl PackCharacters {
    pub const LONGEST_HERO: usize = 16;

    pub fn read(file: &mut Fields, source: &Source) -> Result<Self, Problem> {
        let hero = file.read("hero", |field| field.text(Self::LONGEST_HERO))?.filter(|name| !name.is_empty());
        Ok(Self { hero, enemies: file.read("enemies", |field| read_enemies(field, source))?.unwrap_or_default() })
    }

    /// What the rest of the pack.toml may name.
    pub fn own_names(&self) -> OwnNames {
        own_names(&self.enemies)
    }

    /// An enemy with no sprite of its own looks like the kind that it behaves as.
    pub(super) fn kinds(&self, files: &ContentFiles) -> Vec<&'static Kind> {
        let has_sprite = |sprite: &str| {
            let is_it = |file: &String| Folder::stem(file) == sprite;
            files.names_in(SPRITE_FOLDER).any(is_it) || Folder::assets().list(SPRITE_FOLDER).iter().any(is_it)
        };
        let kind = |enemy: &Enemy| {
            let sprite = enemy.sprite.as_ref().map_or(&enemy.name, |(name, ..)| name);
            if let Some((_, source, span)) = enemy.sprite.as_ref().filter(|_| !has_sprite(sprite)) {
                let message = format!("there is no sprite `{sprite}`; draw it as sprites/{sprite}.txt or .png");
                files.report(source.error(Problem::at(span.clone(), message)));
            }
            enemy.kind(Some(sprite.as_str()).filter(|sprite| has_sprite(sprite)))
        };
        self.enemies.iter().map(kind).collect()
    }
}

impl Enemy {
    pub fn kind(&self, sprite: Option<&str>) -> &'static Kind {
        Variant { base: self.like, settings: self.settings.clone() }.into_kind(&self.name, self.symbol, sprite)
    }
}

pub(super) fn read_enemies(field: &Field, source: &Source) -> Result<Vec<Enemy>, Problem> {
    let (mut enemies, mut tables): (Vec<Enemy>, Vec<Fields>) = Default::default();
    let entries = field.table()?.rest();
    for entry in &entries {
        let refuse = |message: String| Err(Problem::at(entry.key_span.clone(), message));
        let name = entry.key.to_lowercase();
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        if enemies.len() == MOST_ENEMIES {
            return refuse(format!("a pack has at most {MOST_ENEMIES} enemies of its own"));
        }
        if !is_plain || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            return refuse(format!("an enemy's name is up to {LONGEST_NAME} letters, digits and dashes"));
        }
        let others = Kind::all().filter(|kind| kind.category != Category::Enemies).map(|kind| kind.name);
        if others.chain(enemies.iter().map(|enemy| enemy.name.as_str())).any(|other| same_name(other, &name)) {
            return refuse(format!("there is already a kind called `{name}`"));
        }

        let mut table = entry.table()?;
        let behaviours = Kind::all().filter(|kind| kind.category == Category::Enemies && !kind.is_tile());
        let like = table.require("like")?.choice("enemy", behaviours.map(|kind| (kind.name, kind)))?;
        let symbol = table.read("symbol", |field| read_symbol(field, &enemies))?;
        let sprite = |field: &Field| Ok((field.text(LONGEST_NAME)?.to_lowercase(), source.clone(), field.span()));
        let sprite = table.read("sprite", sprite)?;
        enemies.push(Enemy { name, like, symbol, sprite, settings: Settings::new() });
        tables.push(table);
    }
    // A boss may summon an enemy that comes after it, so settings are read once every name is known.
    let names = own_names(&enemies);
    for (enemy, table) in enemies.iter_mut().zip(tables) {
        enemy.settings = read_settings(table, enemy.like, &names)?;
    }
    Ok(enemies)
}

fn own_names(enemies: &[Enemy]) -> OwnNames {
    let spawnable = enemies.iter().filter(|enemy| enemy.like.is_spawnable());
    OwnNames { enemies: spawnable.map(|enemy| lasting(&enemy.name)).collect(), ..OwnNames::default() }
}

fn read_symbol(field: &Field, others: &[Enemy]) -> Result<char, Problem> {
    let symbol = field.raw_text()?.parse().ok().filter(|symbol: &char| !symbol.is_whitespace() && !symbol.is_control());
    let symbol = symbol.ok_or_else(|| field.problem("a symbol is one visible character"))?;
    let essential =
        Kind::with_symbol(symbol).map(|kind| kind.name).filter(|name| ["air", "start", "flag"].contains(name));
    match essential.or(others.iter().find(|other| other.symbol == Some(symbol)).map(|other| other.name.as_str())) {
        Some(owner) => Err(field.problem(format!("`{symbol}` already stands for {owner}"))),
        None => Ok(symbol),
    }
}
