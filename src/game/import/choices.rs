//! What the user says that a map's names mean.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::map::{Content, Layer, Map, Tags};
use super::words::{self, BACKWALL, GROUND, Meaning, PLATFORM, Trust};
use crate::game::content::Vocabulary;
use crate::game::level::{LevelFile, is_level_name};
use crate::game::library::Files;
use crate::game::load;
use crate::sim::{Kind, Thing};
use crate::support::{same_name, unknown_name};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Choices {
    /// Make a layer, a class of tile or object, or LAYER:TILE-NUMBER into KIND; `air` drops it
    #[arg(long, value_name = "NAME=KIND", value_parser = parse_choice)]
    pub layer: Vec<(String, String)>,
    /// A layer of solid ground, in place of those named so
    #[arg(long, value_name = "LAYER")]
    pub walls: Vec<String>,
    /// A layer of spikes, likewise
    #[arg(long, value_name = "LAYER")]
    pub hazards: Vec<String>,
    /// A layer of scenery, likewise
    #[arg(long, value_name = "LAYER")]
    pub background: Vec<String>,
    /// A layer of platforms that are solid from above only, likewise
    #[arg(long, value_name = "LAYER")]
    pub one_way: Vec<String>,
    /// A layer of coins, likewise
    #[arg(long, value_name = "LAYER")]
    pub coins: Vec<String>,
    /// That of the pack which the level is written into.
    #[arg(skip)]
    pub vocabulary: Vocabulary,
}

pub fn parse_choice(text: &str) -> Result<(String, String), String> {
    let (name, kind) = text.rsplit_once('=').ok_or("it must be NAME=KIND, as in Rocks=ground")?;
    Ok((name.into(), kind.into()))
}

/// The option that makes `name` into `kind`, as a shell takes it.
pub fn option(name: &str, kind: &str) -> String {
    if name.chars().all(|letter| letter.is_alphanumeric() || "-_:.".contains(letter)) && !name.starts_with('-') {
        format!("--layer {name}={kind}")
    } else {
        format!("--layer='{}={kind}'", name.replace('\'', r"'\''"))
    }
}

/// What an option calls one tile of one layer.
pub fn tile_name(layer: &Layer, number: u32) -> String {
    format!("{}:{number}", layer.name)
}

fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

impl Choices {
    /// If `output` is a level in a pack, that pack's own things can be chosen too.
    pub fn writing_to(&self, output: &Path) -> Result<Self> {
        let pack = if is_level_name(output) { load::pack_of(&Files::new(None), output)? } else { None };
        Ok(Self { vocabulary: pack.map(|pack| pack.content().vocabulary).unwrap_or_default(), ..self.clone() })
    }

    /// An import writes the catalog's symbols. Where the pack has given one another meaning, the legend takes it back.
    pub(super) fn keep_symbols(&self, file: &mut LevelFile) {
        for symbol in self.vocabulary.own_kinds().iter().filter_map(|kind| kind.symbol) {
            if let Some(kind) = Kind::with_symbol(symbol).filter(|_| file.grid.cells().contains(&symbol)) {
                file.legend.entry(symbol).or_insert(Thing::plain(kind));
            }
        }
    }

    fn meaning(&self, kind: &str) -> Option<Meaning> {
        let own = self.vocabulary.kinds().find(|thing| thing.own.is_some() && same_name(kind, thing.name()));
        let kind = own.as_ref().map(|own| own.kind).or_else(|| words::our_kind(kind))?;
        Some(Meaning { kind, own: own.map(|own| own.name()), trust: Trust::Chosen })
    }

    fn replacements(&self) -> [(&[String], &'static str); 5] {
        [
            (&self.walls, GROUND),
            (&self.one_way, PLATFORM),
            (&self.hazards, "spikes"),
            (&self.coins, "coin"),
            (&self.background, BACKWALL),
        ]
    }

    fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        let replacements = self.replacements().into_iter();
        let replacements = replacements.flat_map(|(names, kind)| names.iter().map(move |name| (name.as_str(), kind)));
        self.layer.iter().rev().map(|(name, kind)| (name.as_str(), kind.as_str())).chain(replacements)
    }

    pub(super) fn of_name(&self, name: &str) -> Option<Meaning> {
        self.meaning(self.all().find(|(chosen, _)| same(chosen, name))?.1)
    }

    pub(super) fn of_tags(&self, tags: &Tags) -> Option<Meaning> {
        tags.names.iter().chain(&tags.picture).find_map(|name| self.of_name(name))
    }

    /// Whether layers that are only named for this kind are to be passed over.
    pub(super) fn replaces(&self, meaning: Meaning) -> bool {
        self.replacements().iter().any(|(names, kind)| !names.is_empty() && meaning.is(kind))
    }

    /// A misspelt name would otherwise do nothing, unseen.
    pub(super) fn ensure_all_apply(&self, maps: &[Map]) -> Result<()> {
        for (name, kind) in self.all() {
            if self.meaning(kind).is_none() {
                bail!(unknown_name("kind", kind, self.vocabulary.kinds().map(|thing| thing.name())));
            }
            let is_known = maps.iter().flat_map(|map| &map.layers).any(|layer| has_name(layer, name));
            ensure!(is_known, "it has no layer of tiles or objects named `{name}`; {}", maps[0].list_layers());
        }
        Ok(())
    }
}

fn has_name(layer: &Layer, name: &str) -> bool {
    let names = |tags: &Tags| tags.names.iter().chain(&tags.picture).any(|known| same(known, name));
    let in_content = match &layer.content {
        Content::Picture if layer.stamps.is_empty() => return false,
        Content::Picture => false,
        Content::Objects(objects) => objects.iter().flat_map(|object| object.all_tags()).any(names),
        Content::Tiles { tileset, .. } => {
            let number =
                name.rsplit_once(':').filter(|(of, _)| same(of, &layer.name)).map(|(_, it)| it.trim().parse::<u32>());
            matches!(number, Some(Ok(number)) if layer.cells().any(|(_, cell)| cell.number() == number))
                || tileset.values().any(|tags| names(tags))
        }
    };
    in_content || layer.all_tags().any(names)
}
