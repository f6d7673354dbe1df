//! The sheets for a level's scenes: the list of them, one scene's steps, and one step.

use super::Editor;
use super::panels::Panel;
use crate::game::edit::{Axis, Header};
use crate::game::level::{LevelFile, VERBS, WHO, WrittenStep};
use crate::sim::{Channel, Cutscene, SceneAction, SceneStep, Setting, Shape, Trigger, Value, Vec2};
use crate::support::setting_value;
use crate::ui::prelude::*;
use crate::ui::screens::editor::sheet::{Control, Reply, Row, Sheet, SheetState};

#[derive(Clone, Copy)]
pub enum Page {
    Scenes,
    Scene(usize),
    /// A scene, and one of its steps.
    Step(usize, usize),
}

#[derive(Clone, Copy)]
pub enum Field {
    /// A scene of the list, or a step of a scene.
    Entry(usize),
    Add,
    Begins,
    Channel,
    Verb,
    Value,
    Part(Axis),
    AtCursor,
    Who,
    Order,
}

/// In a step's sheet.
const VALUE_ROW: usize = 1;

/// The rows of a scene's sheet that come before its steps.
fn rows_before_steps(scene: &Cutscene) -> usize {
    1 + usize::from(matches!(scene.trigger, Trigger::Channel(_)))
}

impl Page {
    /// An undo may have taken away what it was showing.
    fn within(self, scenes: &[Cutscene]) -> Self {
        match self {
            Self::Scene(scene) | Self::Step(scene, _) if scene >= scenes.len() => Self::Scenes,
            Self::Step(scene, step) if step >= scenes[scene].steps.len() => Self::Scene(scene),
            page => page,
        }
    }

    pub fn sheet(self, file: &LevelFile) -> Sheet<Field> {
        match self.within(&file.scenes) {
            Self::Scenes => scenes_sheet(&file.scenes),
            Self::Scene(scene) => scene_sheet(&file.scenes[scene], scene),
            Self::Step(scene, step) => step_sheet(&file.scenes[scene].steps, step, file),
        }
    }
}

fn scenes_sheet(scenes: &[Cutscene]) -> Sheet<Field> {
    let row = |(index, scene): (usize, &Cutscene)| {
        let begins = match scene.trigger {
            Trigger::Start => "at the start".into(),
            Trigger::Win => "at the win".into(),
            Trigger::Channel(channel) => format!("by channel {}", channel.number()),
        };
        let remark = format!("{begins}, {} steps", scene.steps.len());
        Row::new(Field::Entry(index), format!("scene {}", index + 1), Control::Link(remark)).help("Delete removes it.")
    };
    let add = (scenes.len() < Cutscene::MOST).then(|| Row::answer(Field::Add, "New scene", 'n'));
    Sheet::new("Scenes", scenes.iter().enumerate().map(row).chain(add))
}

fn scene_sheet(scene: &Cutscene, number: usize) -> Sheet<Field> {
    let (begins, channel) = match scene.trigger {
        Trigger::Start => ("start", None),
        Trigger::Win => ("win", None),
        Trigger::Channel(channel) => ("channel", Some(channel.number() as i32)),
    };
    let begins = Row::new(Field::Begins, "begins at", Control::choice(begins, ["start", "channel", "win"]));
    let channel = channel.map(|number| {
        Row::new(Field::Channel, "channel", Control::whole(number, 1, Channel::LAST as i32))
            .help("The scene begins when this comes on.")
    });
    let row = |(index, step): (usize, &SceneStep)| {
        let WrittenStep { verb, value, who } = WrittenStep::of(step);
        let value = match value {
            Value::Text(text) => text,
            Value::Choice(name) => name.into(),
            value => setting_value(&value).to_string(),
        };
        let remark = if who.is_empty() { value } else { format!("{who}: {value}") };
        Row::new(Field::Entry(index), format!("{} {}", index + 1, verb.name), Control::Link(remark))
            .help("Delete removes it.")
    };
    let add = (scene.steps.len() < Cutscene::MOST_STEPS).then(|| Row::answer(Field::Add, "New step", 'n'));
    let rows = std::iter::once(begins).chain(channel).chain(scene.steps.iter().enumerate().map(row)).chain(add);
    Sheet::new(format!("Scene {}", number + 1), rows)
}

fn step_sheet(steps: &[SceneStep], index: usize, file: &LevelFile) -> Sheet<Field> {
    let (step, size, names) = (WrittenStep::of(&steps[index]), file.grid.size(), file.vocabulary.own_names());
    let Setting { name, summary, .. } = *step.verb;
    let verbs = Control::choice(name, VERBS.iter().map(|verb| verb.name));
    let mut rows = vec![Row::new(Field::Verb, "does", verbs).help(summary)];
    if let Value::Place(cell) = step.value {
        let part =
            |value, tiles: i32| Control::Number { value, min: 0.0, max: (tiles - 1).into(), step: 1.0, whole: false };
        rows.push(Row::new(Field::Part(Axis::Across), "column", part(cell.x, size.width)).help(summary));
        rows.push(Row::new(Field::Part(Axis::Down), "row", part(cell.y, size.height)).help(summary));
        rows.push(Row::button(Field::AtCursor, "Where the cursor is"));
    }
    let label = name.replace('_', " ");
    rows.extend(Control::of(step.verb, &step.value, names).map(|it| Row::new(Field::Value, label, it).help(summary)));
    let who = Control::of(&WHO, &Value::Text(step.who.clone()), names).filter(|_| step.takes_who());
    rows.extend(who.map(|control| Row::new(Field::Who, WHO.name, control).help(WHO.summary)));
    let order = Control::whole(index as i32 + 1, 1, steps.len() as i32);
    rows.push(Row::new(Field::Order, "order", order).help("Its place among the steps."));
    Sheet::new(format!("Step {}", index + 1), rows)
}

/// `step` after a reply of its sheet.
fn changed(step: &SceneStep, reply: Reply<Field>, cursor: Vec2) -> Option<SceneStep> {
    let mut written = WrittenStep::of(step);
    match (reply, written.value.clone()) {
        (Reply::Set(Field::Verb, Value::Choice(name)), _) => {
            written.verb = VERBS.iter().find(|verb| verb.name == name)?;
            written.value = match written.verb.shape {
                Shape::Place => Value::Place(cursor),
                _ if name == "show" => Value::Text(Cutscene::HERO.into()),
                _ => written.verb.default_value(),
            };
        }
        (Reply::Set(Field::Value, value), _) => written.value = value,
        (Reply::Reset(Field::Value), _) => written.value = written.verb.default_value(),
        (Reply::Set(Field::Who, Value::Text(who)), _) => written.who = who,
        (Reply::Reset(Field::Who), _) => written.who.clear(),
        (Reply::Press(Field::AtCursor), _) => written.value = Value::Place(cursor),
        (Reply::Set(Field::Part(axis), Value::Number(at)), Value::Place(cell)) => {
            written.value =
                Value::Place(if axis == Axis::Across { Vec2 { x: at, ..cell } } else { Vec2 { y: at, ..cell } });
        }
        _ => {}
    }
    written.step()
}

impl Editor {
    /// All that is changed on one page is one undo step.
    pub(super) fn use_scene_sheet(&mut self, page: Page, mut state: SheetState, event: &Event) -> Option<Panel> {
        let mut header = Header::of(self.draft().file());
        let (scenes, page) = (&mut header.scenes, page.within(&self.draft().file().scenes));
        let (mut next, mut turned) = (page, None);
        match (page, state.handle(event, &page.sheet(self.draft().file()))) {
            (Page::Scenes, Reply::Close) => return None,
            (Page::Scenes, Reply::Press(Field::Entry(scene))) => turned = Some((Page::Scene(scene), 0)),
            (Page::Scenes, Reply::Reset(Field::Entry(scene))) => drop(scenes.remove(scene)),
            (Page::Scenes, Reply::Press(Field::Add)) => {
                turned = Some((Page::Scene(scenes.len()), rows_before_steps(&Cutscene::default())));
                scenes.push(Cutscene::default());
            }
            (Page::Scene(scene), Reply::Close) => turned = Some((Page::Scenes, scene)),
            (Page::Scene(scene), Reply::Press(Field::Entry(step))) => turned = Some((Page::Step(scene, step), 0)),
            (Page::Scene(scene), Reply::Reset(Field::Entry(step))) => drop(scenes[scene].steps.remove(step)),
            (Page::Scene(scene), Reply::Press(Field::Add)) => {
                turned = Some((Page::Step(scene, scenes[scene].steps.len()), VALUE_ROW));
                let who = scenes[scene].steps.last().map(|step| step.who.clone()).unwrap_or_default();
                scenes[scene].steps.push(SceneStep { action: SceneAction::Say(String::new()), who });
            }
            (Page::Scene(scene), Reply::Set(_, value)) => {
                let by = |number| Channel::numbered(number).map(Trigger::Channel).unwrap_or_default();
                scenes[scene].trigger = match value {
                    Value::Choice("win") => Trigger::Win,
                    Value::Choice("channel") => by(1),
                    Value::Number(number) => by(number as u32),
                    _ => Trigger::Start,
                };
            }
            (Page::Step(scene, step), Reply::Close) => {
                turned = Some((Page::Scene(scene), rows_before_steps(&scenes[scene]) + step));
            }
            (Page::Step(scene, step), Reply::Set(Field::Order, Value::Number(place))) => {
                let (moved, place) = (scenes[scene].steps.remove(step), place as usize - 1);
                scenes[scene].steps.insert(place, moved);
                next = Page::Step(scene, place);
            }
            (Page::Step(scene, step), reply) => {
                let step = &mut scenes[scene].steps[step];
                *step = changed(step, reply, self.cursor.corner()).unwrap_or_else(|| step.clone());
            }
            _ => {}
        }
        if header != Header::of(self.draft().file()) {
            self.edit().roll_back();
            self.edit().set_header(header);
        }
        if let Some((page, row)) = turned {
            self.commit();
            return Some(Panel::Scenes(page, SheetState::at(row)));
        }
        Some(Panel::Scenes(next, state))
    }
}
