//! The sheet for a level's backdrops: their skies and their far sprites. Layers of shapes are kept as the file has them.

use super::Editor;
use super::panels::Panel;
use crate::game::edit::Header;
use crate::game::level::{Backdrops, LARGEST, TALLEST_BACKDROP, read_sky};
use crate::sim::{Backdrop, BackdropLayer, Drawing, FarSprite, Swatch, Value, Vec2};
use crate::support::Source;
use crate::ui::prelude::*;
use crate::ui::screens::editor::sheet::{Control, Reply, Row, Sheet, SheetState};

const SKIES: &[&str] = &[
    "",
    "#5aa9f0, #8fd0ff, #d6f0ff",
    "#2a2250, #7a3f6e, #e0835a",
    "#090b22, #141a40, #283366",
    "#4a5266, #6f7a8c, #a3adb8",
];

#[derive(Clone, Copy)]
pub enum Field {
    Name,
    Sky,
    KeepLayers,
    Add,
    Layer(usize, Part),
}

#[derive(Clone, Copy)]
pub enum Part {
    Sprite,
    Speed,
    Column,
    Height,
    Width,
    Haze,
}

#[derive(Default)]
pub struct BackdropPanel {
    /// Of one of the level's `[backdrops]`. Empty for its `[backdrop]`.
    name: String,
    pub state: SheetState,
}

impl BackdropPanel {
    fn backdrop(&self, all: &Backdrops) -> Backdrop {
        let found = if self.name.is_empty() { all.level.as_ref() } else { all.find(&self.name) };
        found.map_or_else(Backdrop::default, |it| Backdrop::clone(it))
    }

    pub fn sheet(&self, all: &Backdrops, sprites: &[&'static str]) -> Sheet<Field> {
        let Backdrop { sky, layers, keeps_layers, .. } = self.backdrop(all);
        let bands = Vec::from_iter(sky.iter().flatten().map(Swatch::to_string)).join(", ");
        let names = Vec::from_iter(all.named.keys().map(String::as_str)).join(", ");
        let mut rows = vec![
            Row::new(Field::Name, "name", Control::text(&self.name, Backdrops::LONGEST_NAME))
                .help(format!("None is the level's own. Type a name for areas to use. {names}")),
            Row::new(Field::Sky, "sky", Control::Text { text: bands, longest: 1000, presets: SKIES })
                .help("Colours from the top down, with commas. With none, the theme's."),
            Row::new(Field::KeepLayers, "keep layers", Control::choice(yes_or_no(keeps_layers), ["no", "yes"]))
                .help("Whether the theme's layers stay among these."),
        ];
        for (index, layer) in layers.iter().flatten().enumerate() {
            rows.extend(layer_rows(index, layer, sprites));
        }
        if layers.map_or(0, |layers| layers.len()) < Backdrops::MOST_LAYERS {
            rows.push(Row::button(Field::Add, "Add a far sprite").help("It stands at the cursor's column."));
        }
        Sheet::new("Backdrop", rows)
    }
}

fn yes_or_no(is_on: bool) -> &'static str {
    if is_on { "yes" } else { "no" }
}

fn layer_rows(index: usize, layer: &BackdropLayer, sprites: &[&'static str]) -> Vec<Row<Field>> {
    let number = |part, label, value, (min, max, step): (f64, f64, f64), help| {
        let control = Control::Number { value, min, max, step, whole: matches!(part, Part::Width) };
        Row::new(Field::Layer(index, part), format!("  {label}"), control).help(help)
    };
    let heading = |control| {
        Row::new(Field::Layer(index, Part::Sprite), format!("layer {}", index + 1), control).help("Del removes it.")
    };
    let speed =
        number(Part::Speed, "speed", layer.speed, (0.0, 1.0, 0.05), "1 keeps up with the tiles; less is farther.");
    let Drawing::Sprite(FarSprite { sprite, at, width, haze, .. }) = layer.drawing else {
        return vec![heading(Control::Link("shapes".into())), speed];
    };
    let (tallest, widest) = (f64::from(TALLEST_BACKDROP), f64::from(Backdrops::WIDEST));
    vec![
        heading(Control::choice(sprite, sprites.iter().copied())),
        speed,
        number(
            Part::Column,
            "column",
            at.x,
            (0.0, LARGEST.width.into(), 1.0),
            "Where it is in the middle of the view.",
        ),
        number(Part::Height, "height", at.y, (-tallest, tallest, 0.5), "Tiles above the bottom."),
        number(Part::Width, "repeats", width.map_or(0.0, f64::from), (0.0, widest, 1.0), "Every so many tiles, or 0."),
        number(Part::Haze, "haze", haze, (0.0, 1.0, 0.05), "How far it fades into the sky."),
    ]
}

fn set_part(layer: &mut BackdropLayer, part: Part, value: Value) {
    match (part, value, &mut layer.drawing) {
        (Part::Speed, Value::Number(speed), _) => (layer.speed, layer.pixel_speed) = (speed, None),
        (Part::Sprite, Value::Choice(sprite), Drawing::Sprite(far)) => far.sprite = sprite,
        (Part::Column, Value::Number(x), Drawing::Sprite(far)) => far.at.x = x,
        (Part::Height, Value::Number(y), Drawing::Sprite(far)) => far.at.y = y,
        (Part::Width, Value::Number(width), Drawing::Sprite(far)) => far.width = (width > 0.0).then_some(width as u16),
        (Part::Haze, Value::Number(haze), Drawing::Sprite(far)) => far.haze = haze,
        _ => {}
    }
}

/// Reads colours just as a level's file would give them.
fn parse_sky(text: &str) -> Result<Option<Vec<Swatch>>, String> {
    let source = Source::new("", &format!("sky = {}", toml_edit::Value::from_iter(text.split(',').map(str::trim))));
    let read = || source.parse(|mut fields| read_sky(&fields.require("sky")?));
    (!text.is_empty()).then(read).transpose().map_err(|error| error.problems[0].message.clone())
}

impl Editor {
    pub(super) fn use_backdrop_sheet(&mut self, mut panel: BackdropPanel, event: &Event) -> Option<Panel> {
        let mut header = Header::of(self.draft().file());
        let before = panel.backdrop(&header.backdrops);
        let mut backdrop = before.clone();
        match panel.state.handle(event, &panel.sheet(&header.backdrops, &self.pack.sprites)) {
            Reply::Close => return None,
            Reply::Set(Field::Name, Value::Text(name)) => panel.name = name,
            Reply::Reset(Field::Name) => panel.name.clear(),
            Reply::Set(Field::Sky, Value::Text(text)) => match parse_sky(&text) {
                Ok(sky) => backdrop.sky = sky,
                Err(why) => panel.state.refusal = Some(why),
            },
            Reply::Reset(Field::Sky) => backdrop.sky = None,
            Reply::Set(Field::KeepLayers, keeps) => backdrop.keeps_layers = keeps == Value::Choice(yes_or_no(true)),
            Reply::Reset(Field::KeepLayers) => backdrop.keeps_layers = false,
            Reply::Press(Field::Add) => {
                let at = Vec2::new(self.cursor.x.into(), (self.draft().size().height - 1 - self.cursor.y).into());
                let far = FarSprite { sprite: "tree", at, width: None, color: None, haze: FarSprite::USUAL_HAZE };
                // Nobody who adds one landmark means to lose the hills.
                backdrop.keeps_layers |= backdrop.layers.is_none();
                let layer =
                    BackdropLayer { speed: 0.3, pixel_speed: None, in_sky: false, drawing: Drawing::Sprite(far) };
                backdrop.layers.get_or_insert_default().push(layer);
            }
            Reply::Set(Field::Layer(index, part), value) => {
                set_part(&mut backdrop.layers.as_mut()?[index], part, value)
            }
            Reply::Reset(Field::Layer(index, Part::Sprite)) => {
                backdrop.layers.as_mut()?.remove(index);
                if backdrop.keeps_layers && backdrop.layers.take_if(|layers| layers.is_empty()).is_some() {
                    backdrop.keeps_layers = false;
                }
            }
            _ => {}
        }
        if backdrop != before {
            match header.backdrops.set(&panel.name, backdrop) {
                Ok(()) => {
                    self.edit().roll_back();
                    self.edit().set_header(header);
                }
                Err(why) => panel.state.refusal = Some(why),
            }
        }
        Some(Panel::Backdrop(panel))
    }
}
