//! `[[scenes]]` in a level's file: reading and writing them.

use toml_edit::{Array, InlineTable, Value as Toml};

use crate::game::config::read_setting;
use crate::game::sound::Cue;
use crate::sim::{
    Channel, Cutscene, Facing, LONGEST_LINE, OwnNames, Role, SceneAction, SceneStep, Setting, Shape, Trigger, Value,
};
use crate::support::{Field, Fields, Problem, Span, number_value, setting_value, text_value};

const LONGEST_NAME: usize = 40;

const NAME: Shape = Shape::Text { default: "", longest: LONGEST_NAME };
const SECONDS: Shape = Shape::Number { default: 1.0, min: 0.0, max: Cutscene::LONGEST, step: 0.25, whole: false };
const CHANNEL: Shape = Shape::Number { default: 1.0, min: 1.0, max: Channel::LAST as f64, step: 1.0, whole: true };

const fn setting(name: &'static str, shape: Shape, summary: &'static str) -> Setting {
    Setting { name, summary, shape, role: Role::Plain }
}

/// A step has one of these keys, which says what it does. The parser, the forms, the schema and the reference read this.
pub static VERBS: [Setting; 14] = [
    setting("say", Shape::Text { default: "", longest: LONGEST_LINE }, "a line, said by `who` or else by a narrator"),
    setting("show", NAME, "the camera goes to this name, or back to the `hero`"),
    setting("camera", Shape::Place, "the camera goes to this [column, row]"),
    setting("wait", SECONDS, "seconds in which nothing happens"),
    setting("act", SECONDS, "seconds in which the world runs, with the heroes held and safe"),
    setting("turn_on", CHANNEL, "a channel to turn on"),
    setting("turn_off", CHANNEL, "a channel to turn off"),
    setting("walk", Shape::Place, "`who` walks to the column of this [column, row]"),
    setting("fly", Shape::Place, "`who` goes straight to this [column, row], through anything"),
    setting("face", Shape::Choice { default: "left", options: ways, own: None }, "`who` turns this way"),
    setting("pose", NAME, "`who` is drawn in this pose of their sprite until the scene ends"),
    setting("appear", NAME, "whoever has this name comes, in a puff, and is not there before"),
    setting("leave", NAME, "whoever has this name goes, in a puff"),
    setting("sound", Shape::Choice { default: "door", options: sounds, own: None }, "a sound to play"),
];

pub static WHO: Setting = setting("who", NAME, "`hero`, a thing's `name`, or the name of its kind");
static SET_OFF_BY: Setting = setting("channel", CHANNEL, "the scene begins when this channel comes on");

fn ways() -> Vec<&'static str> {
    vec!["left", "right"]
}

fn sounds() -> Vec<&'static str> {
    Cue::all().map(Cue::name).collect()
}

/// A step as its file has it.
#[derive(Clone, Debug)]
pub struct WrittenStep {
    pub verb: &'static Setting,
    pub value: Value,
    /// Empty if it has none.
    pub who: String,
}

impl WrittenStep {
    pub fn of(SceneStep { action, who }: &SceneStep) -> Self {
        let channel = |channel: &Channel| Value::Number(channel.number() as f64);
        let (name, value) = match action {
            SceneAction::Say(text) => ("say", Value::Text(text.clone())),
            SceneAction::Show => ("show", Value::Text(who.clone())),
            SceneAction::Camera(cell) => ("camera", Value::Place(*cell)),
            SceneAction::Wait(seconds) => ("wait", Value::Number(*seconds)),
            SceneAction::Act(seconds) => ("act", Value::Number(*seconds)),
            SceneAction::TurnOn(on) => ("turn_on", channel(on)),
            SceneAction::TurnOff(off) => ("turn_off", channel(off)),
            SceneAction::Walk(cell) => ("walk", Value::Place(*cell)),
            SceneAction::Fly(cell) => ("fly", Value::Place(*cell)),
            SceneAction::Face(way) => ("face", Value::Choice(if *way == Facing::Left { "left" } else { "right" })),
            SceneAction::Pose(pose) => ("pose", Value::Text(pose.clone())),
            SceneAction::Appear => ("appear", Value::Text(who.clone())),
            SceneAction::Leave => ("leave", Value::Text(who.clone())),
            SceneAction::Sound(name) => ("sound", Value::Choice(name)),
        };
        let verb = VERBS.iter().find(|verb| verb.name == name).expect("every action has a verb");
        let step = Self { verb, value, who: String::new() };
        Self { who: if step.takes_who() { who.clone() } else { String::new() }, ..step }
    }

    /// `None` if the value is not of its verb's shape.
    pub fn step(self) -> Option<SceneStep> {
        let mut who = if self.takes_who() { self.who } else { String::new() };
        let action = match (self.verb.name, self.value) {
            ("say", Value::Text(text)) => SceneAction::Say(text),
            ("camera", Value::Place(cell)) => SceneAction::Camera(cell),
            ("wait", Value::Number(seconds)) => SceneAction::Wait(seconds),
            ("act", Value::Number(seconds)) => SceneAction::Act(seconds),
            ("turn_on", Value::Number(number)) => SceneAction::TurnOn(Channel::numbered(number as u32)?),
            ("turn_off", Value::Number(number)) => SceneAction::TurnOff(Channel::numbered(number as u32)?),
            ("walk", Value::Place(cell)) => SceneAction::Walk(cell),
            ("fly", Value::Place(cell)) => SceneAction::Fly(cell),
            ("face", Value::Choice(way)) => SceneAction::Face(if way == "left" { Facing::Left } else { Facing::Right }),
            ("pose", Value::Text(pose)) => SceneAction::Pose(pose),
            ("sound", Value::Choice(name)) => SceneAction::Sound(name),
            (verb @ ("show" | "appear" | "leave"), Value::Text(name)) => {
                who = name;
                match verb {
                    "show" => SceneAction::Show,
                    "appear" => SceneAction::Appear,
                    _ => SceneAction::Leave,
                }
            }
            _ => return None,
        };
        Some(SceneStep { action, who })
    }

    pub fn takes_who(&self) -> bool {
        matches!(self.verb.name, "say" | "walk" | "fly" | "face" | "pose")
    }

    pub fn entries(&self) -> Vec<(&'static str, Toml)> {
        let who = (!self.who.is_empty()).then(|| (WHO.name, text_value(&self.who)));
        std::iter::once((self.verb.name, setting_value(&self.value))).chain(who).collect()
    }
}

/// Where a scene was in its file.
#[derive(Clone, Debug, Default)]
pub struct SceneSpans {
    pub whole: Span,
    pub steps: Vec<Span>,
}

pub(super) fn read_scenes(file: &mut Fields) -> Result<(Vec<Cutscene>, Vec<SceneSpans>), Problem> {
    let scenes = file.read("scenes", |field| field.list(Cutscene::MOST))?.unwrap_or_default();
    scenes.iter().map(read_scene).collect()
}

fn read_value(table: &mut Fields, setting: &Setting) -> Result<Option<Value>, Problem> {
    table.read(setting.name, |field| read_setting(field, setting, &OwnNames::default()).map_err(|it| it.about(setting)))
}

fn read_scene(field: &Field) -> Result<(Cutscene, SceneSpans), Problem> {
    let mut table = field.table()?;
    let at = table.read("at", |field| field.choice("moment", [("start", Trigger::Start), ("win", Trigger::Win)]))?;
    let channel = read_value(&mut table, &SET_OFF_BY)?.and_then(|number| Channel::numbered(number.number()? as u32));
    let steps = table.read("steps", |field| field.list(Cutscene::MOST_STEPS))?.unwrap_or_default();
    table.finish()?;
    if at.is_some() && channel.is_some() {
        return Err(field.problem("a scene begins `at` a moment or by a `channel`, not both"));
    }
    let scene = Cutscene {
        trigger: channel.map(Trigger::Channel).or(at).unwrap_or_default(),
        steps: steps.iter().map(read_step).collect::<Result<_, _>>()?,
        ..Cutscene::default()
    };
    Ok((scene, SceneSpans { whole: field.span(), steps: steps.iter().map(Field::span).collect() }))
}

fn read_step(field: &Field) -> Result<SceneStep, Problem> {
    let (mut table, mut found) = (field.table()?, Vec::new());
    for verb in &VERBS {
        found.extend(read_value(&mut table, verb)?.map(|value| (verb, value)));
    }
    let who = if let Some(Value::Text(who)) = read_value(&mut table, &WHO)? { who } else { String::new() };
    table.finish()?;
    let written = match &found[..] {
        [(verb, value)] => WrittenStep { verb, value: value.clone(), who },
        [] => {
            let verbs = Vec::from_iter(VERBS.iter().map(|verb| verb.name)).join(", ");
            return Err(field.problem(format!("a step needs one of these keys: {verbs}")).coded("missing-key"));
        }
        [(first, _), (second, _), ..] => {
            let (first, second) = (first.name, second.name);
            return Err(field.problem(format!("a step does one thing; give `{first}` and `{second}` a step each")));
        }
    };
    if !written.takes_who() && !written.who.is_empty() {
        return Err(field.problem(format!("a step with `{}` takes no `who`", written.verb.name)).coded("unknown-key"));
    }
    written.step().ok_or_else(|| field.problem("this step cannot be read"))
}

/// The key that says when a scene begins, and its value.
pub fn trigger_entry(trigger: Trigger) -> (&'static str, Toml) {
    match trigger {
        Trigger::Start => ("at", text_value("start")),
        Trigger::Win => ("at", text_value("win")),
        Trigger::Channel(channel) => (SET_OFF_BY.name, number_value(channel.number() as f64)),
    }
}

/// Puts each step on a line of its own.
pub fn lay_out_steps(steps: &mut Array) {
    steps.iter_mut().for_each(|step| step.decor_mut().set_prefix("\n  "));
    steps.set_trailing_comma(!steps.is_empty());
    steps.set_trailing(if steps.is_empty() { "" } else { "\n" });
}

/// A `[[scenes]]` table, after a blank line.
pub(super) fn scene_text(scene: &Cutscene) -> String {
    let mut steps =
        Array::from_iter(scene.steps.iter().map(|it| InlineTable::from_iter(WrittenStep::of(it).entries())));
    lay_out_steps(&mut steps);
    let (key, moment) = trigger_entry(scene.trigger);
    format!("\n[[scenes]]\n{key} = {moment}\nsteps = {steps}\n")
}

/// What of a scene bears on play, for a level's identity. Words, poses, sounds and waits do not.
pub(super) fn describe_scene(scene: &Cutscene, cell_of: impl Fn(u32) -> crate::sim::Vec2) -> String {
    let describe = |step: &SceneStep| {
        let bears = match step.action {
            SceneAction::Say(_) | SceneAction::Wait(_) | SceneAction::Pose(_) | SceneAction::Sound(_) => false,
            // While the world runs, what the camera sees is awake.
            SceneAction::Show | SceneAction::Camera(_) => scene.acting_ticks() > 0,
            _ => true,
        };
        let WrittenStep { verb, value, .. } = WrittenStep::of(step);
        let value = if let Value::Text(_) = value { String::new() } else { setting_value(&value).to_string() };
        let who = scene.cast.get(&step.who).map(|&id| cell_of(id)).map(|cell| format!("{} {}", cell.x, cell.y));
        bears.then(|| format!(" {}={value} by {}", verb.name, who.unwrap_or_default()))
    };
    let steps = String::from_iter(scene.steps.iter().filter_map(describe));
    match scene.trigger {
        // Whoever appears in it is not there before.
        Trigger::Win if !scene.steps.iter().any(|step| step.action == SceneAction::Appear) => String::new(),
        Trigger::Start if steps.is_empty() => String::new(),
        trigger => format!("scene {}{steps}\n", trigger_entry(trigger).1),
    }
}
