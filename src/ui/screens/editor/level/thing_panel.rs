//! The sheet for one thing's settings, made from what its kind declares.

use crossterm::event::Event;

use super::Editor;
use super::panels::Panel;
use super::rules_panel::AreaTable;
use super::tools::Gesture;
use crate::game::config::{MOST_PHASES, MOST_STOPS};
use crate::game::edit::{Axis, Full, Spot, rounded};
use crate::game::level::Object;
use crate::sim::{
    GridSize, KindSettings, LONGEST_LINE, MOST_LINES, OwnNames, Rules, Setting, Shape, Tile, TilePos, Value, Vec2,
};
use crate::ui::screens::editor::sheet::{Control, Reply, Row, Sheet, SheetState};

#[derive(Clone, Copy)]
pub enum Field {
    Setting(Setting),
    Phase(Setting, usize),
    Line(Setting, usize),
    /// One number of a pair.
    Part(Setting, Axis),
    /// An area's table of rules, and one setting in it.
    Rule(Setting, &'static Setting),
    X,
    Y,
}

/// Each change takes back the one before and is made afresh, so all of them are one undo step.
pub struct ThingPanel {
    /// Where the thing was when the sheet opened. `None` for the brush.
    spot: Option<Spot>,
    object: Object,
    /// What the config, the pack and the level set for each kind, which a thing has unless it says otherwise.
    inherited: KindSettings,
    own_names: OwnNames,
    level_rules: Rules,
    /// The table of rules that the sheet has turned to, and the state of the sheet to go back to.
    open_table: Option<(Setting, SheetState)>,
    pub state: SheetState,
    /// The setting being pointed out on the map, and the stops so far.
    plot: Option<(Setting, Vec<Vec2>)>,
    /// Whether the sheet was never open, and so is not returned to.
    plots_only: bool,
    /// Nothing there can lie between cells.
    is_on_layer: bool,
}

impl ThingPanel {
    pub fn spot(&self) -> Option<Spot> {
        self.spot
    }

    fn value(&self, setting: &Setting) -> Value {
        self.object.thing.value(setting, &self.inherited).into_owned()
    }

    pub fn sheet(&self, level: GridSize) -> Sheet<Field> {
        if let Some((table, _)) = self.open_table {
            return AreaTable::new(&table, self.value(&table))
                .sheet(&self.level_rules, |rule| Field::Rule(table, rule));
        }
        let Object { thing, at } = &self.object;
        let mut rows = Vec::new();
        for &setting in thing.known_settings() {
            let is_default = !thing.settings.contains_key(setting.name);
            rows.extend(self.rows(setting).into_iter().map(|row| Row { is_default, ..row }));
        }
        if self.spot.is_some() && !thing.kind.is_tile() && !self.is_on_layer {
            let place = |value, size: i32| Control::Number {
                value,
                min: 0.0,
                max: f64::from(size) - 0.25,
                step: 0.25,
                whole: false,
            };
            rows.push(Row::new(Field::X, "x", place(at.x, level.width)).help("Its column. It may lie between two."));
            rows.push(Row::new(Field::Y, "y", place(at.y, level.height)).help("Its row, counted from the top."));
        }
        let title = if self.spot.is_some() { thing.name().into() } else { format!("Brush: {}", thing.name()) };
        Sheet::new(title, rows)
    }

    fn rows(&self, setting: Setting) -> Vec<Row<Field>> {
        let on_map = |remark: String, help: &str| {
            vec![Row::new(Field::Setting(setting), setting.name, Control::Link(remark)).help(help)]
        };
        match (setting.shape, self.value(&setting)) {
            (_, Value::Pair(pair)) => {
                let row = |(axis, way, value)| {
                    let control = Control::Number { value, min: -100.0, max: 100.0, step: 0.5, whole: false };
                    Row::new(Field::Part(setting, axis), format!("{} {way}", setting.name), control)
                        .help(setting.summary)
                };
                [(Axis::Across, "right", pair.x), (Axis::Down, "down", pair.y)].map(row).into()
            }
            (Shape::Phases { options, .. }, Value::Phases(mut phases)) => {
                let count = phases.len();
                phases.extend((count < MOST_PHASES).then(Vec::new));
                let row = |(index, on)| {
                    let label = if index < count { format!("phase {}", index + 1) } else { "new phase".into() };
                    Row::new(Field::Phase(setting, index), label, Control::Chips { on, options: options() })
                        .help("The skills it uses in turn. Each phase lasts an equal share of its health.")
                };
                phases.into_iter().enumerate().map(row).collect()
            }
            (_, Value::Lines(mut lines)) => {
                let count = lines.len();
                lines.extend((count < MOST_LINES).then(String::new));
                let row = |(index, line): (usize, &String)| {
                    let number = if index < count { (index + 1).to_string() } else { "+".into() };
                    Row::new(
                        Field::Line(setting, index),
                        format!("{} {number}", setting.name),
                        Control::text(line, LONGEST_LINE),
                    )
                    .help(format!("{}. Delete removes a line.", setting.summary))
                };
                lines.iter().enumerate().map(row).collect()
            }
            (_, Value::Path(stops)) => {
                let stops: Vec<String> = stops.iter().map(|stop| format!("{:+},{:+}", stop.x, stop.y)).collect();
                on_map(stops.join("  "), "Choose this to draw its stops on the map.")
            }
            (_, Value::Rules(table)) if table.is_empty() => on_map("the level's".into(), setting.summary),
            (_, Value::Rules(table)) => on_map(format!("{} of its own", table.len()), setting.summary),
            (_, Value::Place(to)) => on_map(format!("{},{}", to.x, to.y), "Choose this to point it out on the map."),
            (_, value) => {
                let row = |control| {
                    Row::new(Field::Setting(setting), setting.name.replace('_', " "), control).help(setting.summary)
                };
                Control::of(&setting, &value, &self.own_names).map(row).into_iter().collect()
            }
        }
    }

    fn set(&mut self, field: Field, value: Value) {
        let (setting, value) = match (field, value) {
            (Field::X, Value::Number(x)) => return self.object.at.x = x,
            (Field::Y, Value::Number(y)) => return self.object.at.y = y,
            (Field::Phase(setting, index), Value::Phases(changed)) => {
                let Value::Phases(mut phases) = self.value(&setting) else { return };
                phases.splice(
                    index..phases.len().min(index + 1),
                    changed.into_iter().filter(|skills| !skills.is_empty()),
                );
                if phases.is_empty() {
                    return self.state.refusal = Some("It needs one skill at least. Turn another on first.".into());
                }
                (setting, Value::Phases(phases))
            }
            (Field::Line(setting, index), typed) => {
                let Value::Lines(mut lines) = self.value(&setting) else { return };
                // A line that is being typed over stays while it is empty, or the typing would pass to the next.
                let kept = if let Value::Text(text) = typed { Some(text) } else { None };
                let kept = kept.filter(|text| !text.is_empty() || index < lines.len());
                lines.splice(index.min(lines.len())..lines.len().min(index + 1), kept);
                (setting, Value::Lines(lines))
            }
            (Field::Part(setting, axis), Value::Number(number)) => {
                let Value::Pair(pair) = self.value(&setting) else { return };
                (
                    setting,
                    Value::Pair(if axis == Axis::Across {
                        Vec2 { x: number, ..pair }
                    } else {
                        Vec2 { y: number, ..pair }
                    }),
                )
            }
            (Field::Rule(table, rule), value) => {
                (table, self.table_with(&table, rule, Some(Control::meaning(rule, value))))
            }
            (Field::Setting(setting), value) => (setting, Control::meaning(&setting, value)),
            _ => return,
        };
        // A value that it would have anyway is not written down.
        self.object.thing.settings.remove(setting.name);
        if value != self.value(&setting) || matches!(value, Value::Place(_)) {
            self.object.thing.settings.insert(setting.name, value);
        }
    }

    fn table_with(&self, table: &Setting, rule: &'static Setting, value: Option<Value>) -> Value {
        AreaTable::new(table, self.value(table)).with(rule, value, &self.level_rules)
    }

    fn reset(&mut self, field: Field) {
        match field {
            Field::Setting(setting) | Field::Part(setting, _) => drop(self.object.thing.settings.remove(setting.name)),
            Field::Phase(..) => self.set(field, Value::Phases(Vec::new())),
            Field::Rule(table, rule) => self.set(Field::Setting(table), self.table_with(&table, rule, None)),
            Field::Line(..) => self.set(field, Value::Lines(Vec::new())),
            Field::X => self.object.at.x = self.object.at.x.floor(),
            Field::Y => self.object.at.y = self.object.at.y.floor(),
        }
    }

    pub fn plots_path(&self) -> bool {
        self.plot.as_ref().is_some_and(|(setting, _)| matches!(setting.shape, Shape::Path { .. }))
    }

    /// The thing as it would be with its next stop, or its place, at `pos`.
    pub fn aimed_at(&self, pos: TilePos) -> Object {
        let mut object = self.object.clone();
        if let Some((setting, stops)) = &self.plot {
            let path = || Value::Path(stops.iter().copied().chain([self.stop_at(pos)]).collect());
            object
                .thing
                .settings
                .insert(setting.name, if self.plots_path() { path() } else { Value::Place(pos.corner()) });
        }
        object
    }

    fn stop_at(&self, pos: TilePos) -> Vec2 {
        let offset = pos.corner() - self.object.at;
        Vec2::new(rounded(offset.x), rounded(offset.y))
    }

    pub fn unplot(&mut self) {
        self.plot.as_mut().and_then(|(_, stops)| stops.pop());
    }
}

impl Editor {
    fn thing_panel(&self, spot: Option<Spot>, object: Object) -> ThingPanel {
        let (inherited, own_names) = (self.level_rules.kinds.clone(), self.own_names());
        ThingPanel {
            spot,
            object,
            inherited,
            own_names,
            level_rules: self.level_rules.clone(),
            open_table: None,
            state: SheetState::default(),
            plot: None,
            plots_only: false,
            is_on_layer: self.draft().is_on_layer(),
        }
    }

    /// Opens the sheet of the thing under the cursor, or of the brush if nothing there has one.
    pub(super) fn open_settings(&mut self) {
        let has_sheet = |object: &Object| !object.thing.known_settings().is_empty() || !object.thing.kind.is_tile();
        let found = self.draft().find(self.cursor).and_then(|spot| Some((Some(spot), self.draft().object(spot)?)));
        let brush = Object { thing: self.palette.brush.clone(), at: self.cursor.corner() };
        let (spot, object) =
            found.filter(|(_, object)| object.thing.tile() != Some(Tile::Air)).unwrap_or((None, brush));
        if has_sheet(&object) && (spot.is_some() || !object.thing.known_settings().is_empty()) {
            self.panel = Some(Panel::Thing(Box::new(self.thing_panel(spot, object))));
        } else {
            self.save_prompts
                .tell(format!("There is nothing to set for {}. L opens the level's settings.", object.thing.name()));
        }
    }

    /// Asks at once for what a thing is no use without: a warp's far end, a sign's text.
    pub(super) fn ask_for_essentials(&mut self, spot: Spot) {
        let Some(object) = self.draft().object(spot).filter(|_| !self.draft().is_on_layer()) else { return };
        let first = object
            .thing
            .known_settings()
            .first()
            .copied()
            .filter(|first| !object.thing.settings.contains_key(first.name));
        let state = self.thing_panel(Some(spot), object);
        match first {
            Some(setting @ Setting { shape: Shape::Place, .. }) => {
                self.start_plotting(ThingPanel { plots_only: true, ..state }, setting)
            }
            Some(Setting { shape: Shape::Text { default: "", .. }, .. }) => {
                self.panel = Some(Panel::Thing(Box::new(ThingPanel {
                    state: SheetState::typing(""),
                    plots_only: true,
                    ..state
                })));
            }
            _ => {}
        }
    }

    /// Returns the sheet, unless it has closed or gone to the map.
    pub(super) fn use_thing_panel(&mut self, mut state: Box<ThingPanel>, event: &Event) -> Option<Panel> {
        match state.state.handle(event, &state.sheet(self.draft().size())) {
            Reply::Set(field, value) => state.set(field, value),
            Reply::Reset(field) => state.reset(field),
            Reply::Press(Field::Setting(setting @ Setting { shape: Shape::Place | Shape::Path { .. }, .. })) => {
                self.start_plotting(ThingPanel { plots_only: false, ..*state }, setting);
                return None;
            }
            Reply::Press(Field::Setting(table @ Setting { shape: Shape::Rules { .. }, .. })) => {
                state.open_table = Some((table, std::mem::take(&mut state.state)));
                return Some(Panel::Thing(state));
            }
            Reply::Close => {
                (_, state.state) = state.open_table.take()?;
                return Some(Panel::Thing(state));
            }
            Reply::Press(_) if state.plots_only => return None,
            _ => return Some(Panel::Thing(state)),
        }
        self.show_sheet(&state);
        Some(Panel::Thing(state))
    }

    fn show_sheet(&mut self, state: &ThingPanel) {
        match state.spot {
            None => self.palette.brush = state.object.thing.clone(),
            spot => {
                self.edit().roll_back();
                let done = self.apply_sheet(state.object.clone(), spot);
                self.report(done);
            }
        }
    }

    pub(super) fn apply_sheet(&mut self, object: Object, spot: Option<Spot>) -> Result<(), Full> {
        match spot {
            Some(spot) => self.edit().revise(spot, object).map(drop),
            // The brush's is shown where the cursor was, and taken back afterwards.
            None => self.edit().place(object.at.tile(), &object.thing).map(drop),
        }
    }

    fn start_plotting(&mut self, state: ThingPanel, setting: Setting) {
        self.gesture = Some(Gesture::Plotting(Box::new(ThingPanel { plot: Some((setting, Vec::new())), ..state })));
        self.follow();
    }

    /// Takes the cursor's tile as the next stop, or as the place.
    pub(super) fn plot(&mut self) {
        let Some(Gesture::Plotting(state)) = &mut self.gesture else { return };
        let (stop, is_path) = (state.stop_at(self.cursor), state.plots_path());
        let Some((_, stops)) = &mut state.plot else { return };
        let is_repeat = stops.last() == Some(&stop);
        if !is_repeat {
            stops.push(if is_path { stop } else { self.cursor.corner() });
        }
        if is_repeat || !is_path || stops.len() == MOST_STOPS {
            self.cancel();
        }
    }

    /// Goes back to the sheet, with whatever has been plotted.
    pub(super) fn finish_plotting(&mut self, mut state: ThingPanel) {
        let is_path = state.plots_path();
        if let Some((setting, stops)) = state.plot.take().filter(|(_, stops)| !stops.is_empty()) {
            state.set(Field::Setting(setting), if is_path { Value::Path(stops) } else { Value::Place(stops[0]) });
        }
        self.edit().roll_back();
        self.show_sheet(&state);
        if state.plots_only {
            return self.commit();
        }
        self.go_to(state.object.at.tile());
        self.panel = Some(Panel::Thing(Box::new(state)));
    }

    /// Enter takes the stop under the cursor too, which is the one that shows.
    pub(super) fn plot_and_finish(&mut self) {
        self.plot();
        self.cancel();
    }
}
