//! The sheets for what a level pins: `[physics]`, `[moves]`, `[kinds]` and the rest.

use super::Editor;
use super::panels::Panel;
use crate::game::config::{Camera, short};
use crate::game::edit::Header;
use crate::game::level::Unpinned;
use crate::sim::{HeroRules, Kind, Moves, Physics, Pins, Rules, Score, Setting, SettingTable, Settings, Value};
use crate::ui::prelude::*;
use crate::ui::screens::editor::sheet::{Control, Reply, Row, Sheet, SheetState};

#[derive(Clone, Copy)]
pub enum Table {
    Physics,
    Moves,
    Player,
    Camera,
    Score,
    Kind(&'static Kind),
}

impl Table {
    pub const OF_RULES: [Self; 5] = [Self::Physics, Self::Moves, Self::Player, Self::Camera, Self::Score];

    fn outline(self) -> (&'static str, &'static [Setting]) {
        match self {
            Self::Physics => (Physics::NAME, Physics::SETTINGS),
            Self::Moves => (Moves::NAME, Moves::SETTINGS),
            Self::Player => (HeroRules::NAME, HeroRules::SETTINGS),
            Self::Camera => (Camera::NAME, Camera::SETTINGS),
            Self::Score => (Score::NAME, Score::SETTINGS),
            Self::Kind(kind) => (kind.name, kind.settings()),
        }
    }

    fn within(self, pins: &mut Pins) -> &mut Settings {
        match self {
            Self::Physics => &mut pins.physics,
            Self::Moves => &mut pins.moves,
            Self::Player => &mut pins.player,
            Self::Camera => &mut pins.camera,
            Self::Score => &mut pins.score,
            Self::Kind(kind) => pins.kinds.entry(kind.name).or_default(),
        }
    }

    fn value(self, setting: &Setting, rules: &Rules, camera: &Camera) -> Value {
        let value = match self {
            Self::Physics => {
                rules.physics.shown(setting.name, rules.moves).and_then(|it| it.number()).map(short).map(Value::Number)
            }
            Self::Moves => rules.moves.get(setting.name),
            Self::Player => rules.player.get(setting.name),
            Self::Camera => camera.get(setting.name),
            Self::Score => rules.score.get(setting.name),
            Self::Kind(kind) => rules.kinds.get(kind.name).and_then(|all| all.get(setting.name)).cloned(),
        };
        value.unwrap_or_else(|| setting.default_value())
    }

    /// The row that leads to its sheet.
    pub fn link<T>(self, id: T, pins: &Pins) -> Row<T> {
        let count = self.within(&mut pins.clone()).len();
        let remark = if count == 0 { "none pinned".into() } else { format!("{count} pinned") };
        Row { is_default: count == 0, ..Row::new(id, self.outline().0, Control::Link(remark)) }
    }

    /// `None` unpins it.
    fn pin(self, pins: &mut Pins, setting: &'static Setting, value: Option<Value>) {
        // The sheet shows a jump's height and time, so a pinned gravity or jump velocity is converted to those.
        if let Some((height, time)) =
            pins.derived_jump(Physics::default()).filter(|_| Pins::JUMP_SHAPE.contains(&setting.name))
        {
            let physics = Pins::JUMP_SHAPE.into_iter().zip([height, time].map(short).map(Value::Number)).collect();
            *pins = pins.overlaid(&Pins { physics, ..Pins::default() });
        }
        self.within(pins).remove(setting.name);
        self.within(pins).extend(value.map(|value| (setting.name, value)));
        pins.kinds.retain(|_, settings| !settings.is_empty());
    }
}

pub fn kinds_sheet(pins: &Pins) -> Sheet<Table> {
    let has_rows = |kind: &Kind| {
        kind.settings()
            .iter()
            .any(|setting| Control::of(setting, &setting.default_value(), &Default::default()).is_some())
    };
    let tables = Kind::all().filter(|kind| kind.is_actor() && has_rows(kind)).map(Table::Kind);
    Sheet::new("For every thing of a kind", tables.map(|table| table.link(table, pins)))
}

impl Editor {
    pub(super) fn rules_sheet(&self, table: Table, context: &Context) -> Sheet<&'static Setting> {
        let (own, (name, settings)) = (&self.draft().file().pins, table.outline());
        let pins = self.pack.pins.overlaid(own);
        let (rules, camera) = (context.config.rules.pinned(&pins), context.config.camera.with(&pins.camera));
        let pinned = table.within(&mut own.clone()).clone();
        let row = |setting: &'static Setting| {
            let control =
                Control::of(setting, &table.value(setting, &rules, &camera), self.pack.content.vocabulary.own_names())?;
            let is_pinned =
                pinned.contains_key(setting.name) || matches!(table, Table::Physics) && own.settles(setting.name);
            let row = Row::new(setting, setting.name.replace('_', " "), control).help(setting.summary);
            Some(Row { is_default: !is_pinned, ..row })
        };
        Sheet::new(format!("Pin for this level: {name}"), settings.iter().filter_map(row))
    }

    pub(super) fn use_rules_sheet(
        &mut self,
        table: Table,
        mut state: SheetState,
        event: &Event,
        context: &Context,
    ) -> Option<Panel> {
        let (setting, value) = match state.handle(event, &self.rules_sheet(table, context)) {
            Reply::Close => return None,
            Reply::Set(setting, value) => (setting, Some(Control::meaning(setting, value))),
            Reply::Reset(setting) => (setting, None),
            Reply::Nothing | Reply::Press(_) => return Some(Panel::Rules(table, state)),
        };
        let mut header = Header::of(self.draft().file());
        table.pin(&mut header.pins, setting, value);
        self.edit().roll_back();
        self.edit().set_header(header);
        self.retrace_arcs(context);
        Some(Panel::Rules(table, state))
    }

    /// Lays `pins` over the level's own, as one undo step.
    pub(super) fn add_pins(&mut self, pins: &Pins) {
        let header = Header::of(self.draft().file());
        self.edit().set_header(Header { pins: header.pins.overlaid(pins), ..header });
        self.commit();
    }

    /// Writes into the level what it takes from its author's config.
    pub(super) fn pin_config(&mut self, context: &Context) {
        let unpinned = Unpinned::of(&self.pack.pins.overlaid(&self.draft().file().pins), &context.config.rules);
        if unpinned.is_empty() {
            return self.save_prompts.tell("This level takes nothing from your config.");
        }
        self.add_pins(&unpinned.pins());
        self.save_prompts.tell(format!("Pinned {unpinned}."));
    }
}
