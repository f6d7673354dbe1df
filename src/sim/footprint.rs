//! Where a thing lies, as its kind declares it. Editing reads this, and knows no kind by name.

use std::borrow::Cow;

use super::{Kind, KindSettings, Rect, Role, Setting, StateTable, Thing, Value, Vec2};

impl Kind {
    pub fn setting_for(&self, role: Role) -> Option<&Setting> {
        self.settings().iter().find(|setting| setting.role == role)
    }

    /// Whether it is a rectangle of the level, with both a width and a height to set.
    pub fn is_region(&self) -> bool {
        self.setting_for(Role::Width).is_some() && self.setting_for(Role::Height).is_some()
    }
}

impl Thing {
    /// Its value for a setting. `kinds` is what its level and pack set for all of a kind.
    pub fn value<'a>(&'a self, setting: &Setting, kinds: &'a KindSettings) -> Cow<'a, Value> {
        self.settings.get(setting.name).map_or_else(|| self.inherited(setting, kinds), Cow::Borrowed)
    }

    /// The value that it has unless it gives its own.
    pub fn inherited<'a>(&'a self, setting: &Setting, kinds: &'a KindSettings) -> Cow<'a, Value> {
        let of_own = self.own.as_ref().and_then(|own| own.settings.get(setting.name));
        let chosen = of_own.or_else(|| kinds.get(self.kind.name)?.get(setting.name));
        chosen.map_or_else(|| Cow::Owned(setting.default_value()), Cow::Borrowed)
    }

    /// Gives it this value, which is written down only if it would otherwise have another.
    pub fn set(&mut self, setting: &Setting, value: Value, kinds: &KindSettings) {
        if value == *self.value(setting, kinds) {
            return;
        }
        self.settings.remove(setting.name);
        if value != *self.inherited(setting, kinds) {
            self.settings.insert(setting.name, value);
        }
    }

    /// The number that has this role, if its kind has one.
    pub fn number(&self, role: Role, kinds: &KindSettings) -> Option<f64> {
        self.value(self.kind.setting_for(role)?, kinds).number()
    }

    /// The tiles that it is laid out on. Whatever stands in the middle of its cell has just that cell, however large it is.
    pub fn footprint(&self, cell: Vec2, kinds: &KindSettings) -> Rect {
        let size = self.table().map_or(self.kind.size, StateTable::footprint);
        let width = self.number(Role::Width, kinds).unwrap_or(size.x);
        Rect::new(cell.x, cell.y, width, self.number(Role::Height, kinds).unwrap_or(size.y))
    }
}
