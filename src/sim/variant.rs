//! Kinds that a pack makes: one from the catalog, under its own name and with its own sprite and settings.

use std::borrow::Cow;
use std::collections::BTreeSet;

use parking_lot::Mutex;

use super::{Kind, Settings, Thing, Value};

/// What a pack's kind has that the catalog's do not.
#[derive(Debug, PartialEq)]
pub struct Variant {
    pub base: &'static Kind,
    /// What its things have unless they say otherwise.
    pub settings: Settings,
}

/// Interns a name from a pack, so that it is `'static` as the game's own names are. Each distinct one is leaked once.
pub fn lasting(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock();
    let name = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(name);
    name
}

impl Variant {
    /// As with [`lasting`] names, reading the same pack again takes no more memory.
    pub fn into_kind(self, name: &str, symbol: Option<char>, sprite: Option<&str>) -> &'static Kind {
        static KINDS: Mutex<Vec<&Kind>> = Mutex::new(Vec::new());
        let new = Kind::varied(lasting(name), symbol, sprite.map_or(self.base.sprite, lasting), self);
        let mut kinds = KINDS.lock();
        if let Some(known) = kinds.iter().find(|known| known.is_defined_as(&new)) {
            return known;
        }
        let new = Box::leak(Box::new(new));
        kinds.push(new);
        new
    }
}

impl Kind {
    /// The kind of the catalog that it behaves as.
    pub fn base(&self) -> &Self {
        self.variant.as_ref().map_or(self, |variant| variant.base)
    }

    fn is_defined_as(&self, other: &Self) -> bool {
        (self.name, self.symbol, self.sprite, &self.variant) == (other.name, other.symbol, other.sprite, &other.variant)
    }
}

impl Thing {
    /// Where a [resolved](Self::resolved) thing keeps its sprite. No file can set it, since no kind asks for it.
    const SPRITE: &str = "sprite";

    /// The thing of the catalog that plays and looks the same. A level in play holds no other.
    pub fn resolved(&self) -> Cow<'_, Self> {
        let Some(Variant { base, settings }) = &self.kind.variant else { return Cow::Borrowed(self) };
        let mut settings = settings.clone();
        if self.kind.sprite != base.sprite {
            // A boss chooses its own sprite.
            let name = base.setting("look").map_or(Self::SPRITE, |look| look.name);
            settings.insert(name, Value::Choice(self.kind.sprite));
        }
        settings.extend(self.settings.clone());
        Cow::Owned(Self { kind: base, settings })
    }

    pub(super) fn sprite(&self) -> &'static str {
        if let Some(&Value::Choice(sprite)) = self.settings.get(Self::SPRITE) { sprite } else { self.kind.sprite }
    }
}
