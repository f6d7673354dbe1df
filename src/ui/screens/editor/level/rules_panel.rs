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
            Self::Kind(kind) => (kind.name, kind.settings_for_all()),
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
                let shown = rules.physics.shown(setting.name, rules.moves);
                shown.map(|value| value.number().map_or(value, |number| Value::Number(short(number))))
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
    fn pin(self, pins: &mut Pins, setting: &'static Setting, value: Option<Value>, base: Physics) {
        // The sheet shows a jump's height and time, so a pinned gravity or jump velocity is converted to those.
        if let Some((height, time)) = pins.derived_jump(base).filter(|_| Pins::JUMP_SHAPE.contains(&setting.name)) {
            let physics = Pins::JUMP_SHAPE.into_iter().zip([height, time].map(short).map(Value::Number)).collect();
            *pins = pins.overlaid(&Pins { physics, ..Pins::default() });
        }
        self.within(pins).remove(setting.name);
        self.within(pins).extend(value.map(|value| (setting.name, value)));
        pins.kinds.retain(|_, settings| !settings.is_empty());
    }
}

/// One of an area's tables, while the area's sheet has turned to it.
pub struct AreaTable {
    table: Table,
    pins: Pins,
}

impl AreaTable {
    /// `setting` is the area's `physics` or `moves`, and `value` what that holds.
    pub fn new(setting: &Setting, value: Value) -> Self {
        let table = if setting.name == Physics::NAME { Table::Physics } else { Table::Moves };
        let mut pins = Pins::default();
        if let Value::Rules(settings) = value {
            *table.within(&mut pins) = settings;
        }
        Self { table, pins }
    }

    /// What the area does not set shows as it is in the `level`.
    pub fn sheet<T>(&self, level: &Rules, id: impl Fn(&'static Setting) -> T) -> Sheet<T> {
        let (rules, (name, settings)) = (level.pinned(&self.pins), self.table.outline());
        let row = |setting: &'static Setting| {
            let value = self.table.value(setting, &rules, &Camera::default());
            let control = Control::of(setting, &value, &Default::default())?;
            let is_set = self.pins.settles(setting.name) || self.pins.moves.contains_key(setting.name);
            let row = Row::new(id(setting), setting.name.replace('_', " "), control).help(setting.summary);
            Some(Row { is_default: !is_set, ..row })
        };
        Sheet::new(format!("In this area: {name}"), settings.iter().filter_map(row))
    }

    /// The table with one value changed. `None` leaves that to the `level` again.
    pub fn with(mut self, setting: &'static Setting, value: Option<Value>, level: &Rules) -> Value {
        self.table.pin(&mut self.pins, setting, value, level.physics);
        Value::Rules(std::mem::take(self.table.within(&mut self.pins)))
    }
}

pub fn kinds_sheet(pins: &Pins) -> Sheet<Table> {
    let has_rows = |kind: &Kind| {
        kind.settings_for_all()
            .iter()
            .any(|setting| Control::of(setting, &setting.default_value(), &Default::default()).is_some())
    };
    let (actors, tiles): (Vec<_>, Vec<_>) = Kind::all().filter(|kind| has_rows(kind)).partition(|kind| kind.is_actor());
    let tables = actors.into_iter().chain(tiles).map(Table::Kind);
    Sheet::new("For every thing of a kind", tables.map(|table| table.link(table, pins)))
}

impl Editor {
    pub(super) fn rules_sheet(&self, table: Table, context: &Context) -> Sheet<&'static Setting> {
        let (own, (name, settings)) = (&self.draft().file().pins, table.outline());
        let pins = self.pack.pins.overlaid(own);
        let (rules, camera) = (context.config.rules.pinned(&pins), context.config.camera.with(&pins.camera));
        let (pinned, own_names) = (table.within(&mut own.clone()).clone(), self.own_names());
        let row = |setting: &'static Setting| {
            let control = Control::of(setting, &table.value(setting, &rules, &camera), &own_names)?;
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
        table.pin(&mut header.pins, setting, value, Physics::default());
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
