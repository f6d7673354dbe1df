//! The themes and kinds that a level may name: the game's, and its pack's.

use std::sync::Arc;

use toml_edit::{InlineTable, Value as Toml};

use super::characters::read_enemies;
use crate::sim::{Kind, OwnNames, Theme, lasting};
use crate::support::{Field, Problem, Source, setting_value, text_value};

const MOST_THEMES: usize = 512;
const LONGEST_THEME: usize = 255;

/// Cheap to clone. The default has only the game's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vocabulary {
    themes: Arc<[Theme]>,
    enemies: Arc<[&'static Kind]>,
    own_names: Arc<OwnNames>,
}

impl Vocabulary {
    pub(super) fn new(themes: Vec<Theme>, enemies: Vec<&'static Kind>) -> Self {
        let own_names = OwnNames {
            enemies: enemies.iter().filter(|kind| kind.is_spawnable()).map(|kind| kind.name).collect(),
            themes: themes.iter().map(|theme| theme.name()).collect(),
        };
        Self { themes: themes.into(), enemies: enemies.into(), own_names: own_names.into() }
    }

    /// The pack's kinds alone.
    pub fn own_kinds(&self) -> &[&'static Kind] {
        &self.enemies
    }

    /// What the pack adds to the options of a setting.
    pub fn own_names(&self) -> &OwnNames {
        &self.own_names
    }

    pub fn themes(&self) -> impl Iterator<Item = Theme> {
        Theme::ALL.into_iter().chain(self.themes.iter().copied())
    }

    /// Those that can be placed, the pack's first. One of the pack's hides the game's of the same name.
    pub fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        let is_hidden = |kind: &Kind| self.enemies.iter().any(|own| own.name == kind.name);
        self.enemies.iter().copied().chain(Kind::placeable().filter(move |kind| !is_hidden(kind)))
    }

    pub fn with_symbol(&self, symbol: char) -> Option<&'static Kind> {
        self.enemies.iter().copied().find(|kind| kind.symbol == Some(symbol)).or_else(|| Kind::with_symbol(symbol))
    }

    /// A kind as the pack defines it now. `None` if it no longer does.
    pub fn current(&self, kind: &'static Kind) -> Option<&'static Kind> {
        if kind.variant.is_some() { self.enemies.iter().copied().find(|own| *own == kind) } else { Some(kind) }
    }

    /// What a recording needs in order to play its level without the pack.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, Toml)> {
        let enemy = |kind: &&Kind| {
            let symbol = kind.symbol.map(|symbol| ("symbol", text_value(&symbol.to_string())));
            let settings = kind.variant.iter().flat_map(|variant| &variant.settings);
            let settings = settings.map(|(&name, value)| (name, setting_value(value)));
            let all = [("like", text_value(kind.base().name))].into_iter().chain(symbol).chain(settings);
            (kind.name, InlineTable::from_iter(all))
        };
        let enemies = (!self.enemies.is_empty()).then(|| InlineTable::from_iter(self.enemies.iter().map(enemy)).into());
        let themes = (!self.themes.is_empty()).then(|| self.themes.iter().map(|theme| theme.name()).collect());
        [("enemies", enemies), ("themes", themes)].into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    /// Reads [`entries`](Self::entries) back.
    pub fn read(field: &Field, source: &Source) -> Result<Self, Problem> {
        let mut table = field.table()?;
        let enemies = table.read("enemies", |field| read_enemies(field, source))?.unwrap_or_default();
        let theme = |field: &Field| Ok(Theme::Own(lasting(&field.text(LONGEST_THEME)?)));
        let themes = table.read("themes", |field| field.list(MOST_THEMES)?.iter().map(theme).collect())?;
        table.finish()?;
        Ok(Self::new(themes.unwrap_or_default(), enemies.iter().map(|enemy| enemy.kind(None)).collect()))
    }
}
