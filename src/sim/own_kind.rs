//! Kinds that a pack or a level makes: one from the catalog or a table of states, with its own name, sprite and settings.
//!
//! They are reference-counted, and go with the last level that has them.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Category, Kind, KindSettings, Own, SPRITE, Setting, Settings, Shape, StateTable, Thing, Value};

#[derive(Debug, PartialEq)]
pub struct OwnKind {
    pub name: &'static str,
    pub symbol: Option<char>,
    /// Empty if its maker gave none.
    pub summary: String,
    pub sprite: &'static str,
    /// The kind of the catalog that it behaves as, or that of its table's role.
    pub base: &'static Kind,
    pub table: Option<Arc<StateTable>>,
    /// What its things have unless they say otherwise.
    pub settings: Settings,
}

/// Those that a level may use. Cheap to clone.
pub type OwnKinds = Arc<[Arc<OwnKind>]>;

impl OwnKind {
    pub fn category(&self) -> Category {
        self.base.category
    }
}

impl Thing {
    /// One of a maker's own kind, with no settings but the kind's.
    pub fn of_own(own: &Arc<OwnKind>) -> Self {
        Self { kind: own.base, settings: Settings::new(), own: Some(own.clone()) }
    }

    /// The maker's table of states that it follows.
    pub fn table(&self) -> Option<&StateTable> {
        self.own.as_ref()?.table.as_deref()
    }

    /// All that it may set.
    pub fn known_settings(&self) -> &[Setting] {
        self.table().map_or_else(|| self.kind.settings(), StateTable::settings)
    }

    pub fn setting(&self, name: &str) -> Option<&Setting> {
        self.known_settings().iter().find(|setting| setting.name == name)
    }

    /// What files and messages call its kind.
    pub fn name(&self) -> &'static str {
        self.own.as_ref().map_or(self.kind.name, |own| own.name)
    }

    /// The character that stands for its kind, unless a legend says otherwise.
    pub fn symbol(&self) -> Option<char> {
        self.own.as_ref().map_or(self.kind.symbol, |own| own.symbol)
    }

    pub fn summary(&self) -> &str {
        self.own.as_ref().map(|own| own.summary.as_str()).filter(|it| !it.is_empty()).unwrap_or(self.kind.summary)
    }

    pub fn category(&self) -> Category {
        self.own.as_ref().map_or(self.kind.category, |own| own.category())
    }

    /// Whether the two are of one kind, whatever their settings.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        self.name() == other.name() && self.own.is_some() == other.own.is_some()
    }

    /// The same thing, with the settings and the sprite of its own kind written into it. A level in play holds no other.
    pub fn resolved(&self) -> Cow<'_, Self> {
        let Some(own) = &self.own else { return Cow::Borrowed(self) };
        let mut settings = own.settings.clone();
        if own.sprite != own.base.sprite {
            // A boss chooses its own sprite.
            let name = own.base.setting("look").map_or(SPRITE.name, |look| look.name);
            settings.insert(name, Value::Choice(own.sprite));
        }
        settings.extend(self.settings.clone());
        Cow::Owned(Self { settings, ..self.clone() })
    }

    /// The names of the kinds that it can let out. `kinds` is what its level and pack set for all of a kind.
    pub fn kinds_named(&self, kinds: &KindSettings) -> Vec<&'static str> {
        let settings = self.kind.settings().iter();
        let named = settings.filter_map(|setting| match (setting.shape, &*self.value(setting, kinds)) {
            (Shape::Choice { own: Some(Own::Enemy | Own::Spawnable), .. }, &Value::Choice(name)) => Some(name),
            _ => None,
        });
        named.collect()
    }

    /// What it is drawn as.
    pub fn sprite(&self) -> &'static str {
        match self.settings.get(SPRITE.name) {
            Some(&Value::Choice(sprite)) => sprite,
            _ => self.own.as_ref().map_or(self.kind.sprite, |own| own.sprite),
        }
    }
}
