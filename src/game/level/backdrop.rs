//! Reads and writes backdrops: a level's `[backdrop]` and `[backdrops.NAME]`, and the same keys in a theme.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use toml_edit::{Array, InlineTable, Key, Value as Toml};

use super::sprite_names::read_sprite_name;
use crate::game::config::read_point;
use crate::sim::{Backdrop, BackdropLayer, Drawing, FarSprite, FlatShape, Rgb, Silhouette, Swatch, Value, Vec2};
use crate::support::{Field, Fields, Problem, number_value, same_name, setting_value, text_value};

/// No level reaches higher, in tiles.
pub const TALLEST_BACKDROP: u16 = 1024;
const MOST_BACKDROPS: usize = 16;
const MOST_BANDS: usize = 32;
const MOST_SHAPES: usize = 256;
const MOST_CORNERS: usize = 64;

/// The 16 colours in the terminal's order: eight dark, then their bright partners.
#[rustfmt::skip]
const COLOR_NAMES: [&str; 16] = [
    "black", "red", "green", "yellow", "blue", "magenta", "cyan", "gray",
    "dark-gray", "light-red", "light-green", "light-yellow", "light-blue", "light-magenta", "light-cyan", "white",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backdrops {
    pub level: Option<Arc<Backdrop>>,
    /// For areas to name.
    pub named: BTreeMap<String, Arc<Backdrop>>,
}

impl Backdrops {
    pub const MOST_LAYERS: usize = 8;
    /// The longest distance at which a layer repeats, in tiles.
    pub const WIDEST: u16 = 256;
    /// The longest name that an area can give.
    pub const LONGEST_NAME: usize = 32;

    pub(super) fn read(file: &mut Fields) -> Result<Self, Problem> {
        let entries = file.read("backdrops", Field::table)?.map(Fields::rest).unwrap_or_default();
        if let Some(extra) = entries.get(MOST_BACKDROPS) {
            return Err(Problem::at(extra.key_span.clone(), too_many()).coded("too-large"));
        }
        let named = entries.iter().map(|entry| Ok((entry.key.to_owned(), read_backdrop(entry)?)));
        Ok(Self { named: named.collect::<Result<_, Problem>>()?, level: file.read("backdrop", read_backdrop)? })
    }

    pub fn find(&self, name: &str) -> Option<&Arc<Backdrop>> {
        self.named.iter().find(|(known, _)| same_name(name, known)).map(|(_, backdrop)| backdrop)
    }

    /// An empty `name` means the level's own. A backdrop that changes nothing is taken out.
    pub fn set(&mut self, name: &str, backdrop: Backdrop) -> Result<(), String> {
        let new = backdrop_entries(&backdrop).iter().any(|(_, value)| value.is_some()).then(|| finished(backdrop));
        let key = self.named.keys().find(|known| same_name(name, known)).cloned();
        match (new, key) {
            (new, _) if name.is_empty() => self.level = new,
            (Some(_), None) if self.named.len() == MOST_BACKDROPS => return Err(too_many()),
            (Some(new), key) => drop(self.named.insert(key.unwrap_or(name.into()), new)),
            (None, key) => self.named.retain(|known, _| Some(known) != key.as_ref()),
        }
        Ok(())
    }

    /// With the column of each far sprite changed.
    pub fn moved(&self, column: impl Fn(f64) -> f64) -> Self {
        let mut all = self.clone();
        for backdrop in all.level.iter_mut().chain(all.named.values_mut()) {
            let mut new = Backdrop::clone(backdrop);
            for layer in new.layers.iter_mut().flatten() {
                if let Drawing::Sprite(far) = &mut layer.drawing {
                    far.at.x = column(far.at.x);
                }
            }
            *backdrop = finished(new);
        }
        all
    }

    /// Each as a table, after a blank line.
    pub(super) fn to_toml(&self) -> String {
        let named = self.named.iter().map(|(name, backdrop)| (format!("backdrops.{}", Key::new(name)), backdrop));
        let all = self.level.iter().map(|backdrop| ("backdrop".to_owned(), backdrop)).chain(named);
        all.map(|(name, backdrop)| format!("\n[{name}]\n{}", backdrop_text(backdrop))).collect()
    }

    pub(super) fn sprites(&self) -> impl Iterator<Item = &'static str> {
        let layers = self.level.iter().chain(self.named.values()).flat_map(|backdrop| backdrop.layers.iter().flatten());
        layers.filter_map(|layer| if let Drawing::Sprite(far) = layer.drawing { Some(far.sprite) } else { None })
    }
}

fn too_many() -> String {
    format!("a level has at most {MOST_BACKDROPS} named backdrops")
}

fn finished(backdrop: Backdrop) -> Arc<Backdrop> {
    let fingerprint = BuildHasherDefault::<DefaultHasher>::new().hash_one(backdrop_text(&backdrop));
    Arc::new(Backdrop { fingerprint, ..backdrop })
}

fn read_backdrop(field: &Field) -> Result<Arc<Backdrop>, Problem> {
    let mut table = field.table()?;
    let backdrop = Backdrop {
        sky: table.read("sky", read_sky)?,
        layers: table.read("layer", read_backdrop_layers)?,
        keeps_layers: table.read("keep_layers", Field::flag)?.unwrap_or_default(),
        fingerprint: 0,
    };
    table.finish()?;
    Ok(finished(backdrop))
}

pub fn read_sky(field: &Field) -> Result<Vec<Swatch>, Problem> {
    let bands = if field.is_list() { field.list(MOST_BANDS)? } else { vec![field.clone()] };
    if bands.is_empty() {
        Err(field.problem("the sky needs a colour"))
    } else {
        bands.iter().map(read_swatch).collect()
    }
}

/// A colour as `[colors]` writes it, or with its stand-ins.
pub fn read_swatch(field: &Field) -> Result<Swatch, Problem> {
    match field.raw_text()?.trim() {
        text if text.contains(' ') => text.parse().map_err(|error| field.problem(format!("{error}"))),
        _ => Ok(Swatch { rgb: field.color()?, indexed: None, named: None }),
    }
}

pub fn read_backdrop_layers(field: &Field) -> Result<Vec<BackdropLayer>, Problem> {
    field.list(Backdrops::MOST_LAYERS)?.iter().map(read_layer).collect()
}

fn read_layer(field: &Field) -> Result<BackdropLayer, Problem> {
    let mut table = field.table()?;
    let shape = |field: &Field| field.raw_text()?.parse().map_err(|error| field.problem(format!("{error}")));
    let speed = table.read("speed", |field| field.number(0.0, 1.0))?;
    let pixel_speed = table.read("pixel_speed", |field| field.number(0.0, 1.0))?;
    let in_sky = table.read("in_sky", Field::flag)?.unwrap_or_default();
    let color = table.read("color", read_swatch)?;
    let width = table.read("width", |field| field.whole(1, Backdrops::WIDEST.into()))?.map(|width| width as u16);
    let height = table.read("height", |field| field.whole(1, TALLEST_BACKDROP.into()))?.map(|height| height as u16);
    let shapes: Option<Vec<FlatShape>> =
        table.read("shapes", |field| field.list(MOST_SHAPES)?.iter().map(shape).collect())?;
    let sprite = table.read("sprite", read_sprite_name)?;
    let (at, haze) = (table.read("at", read_point)?, table.read("haze", |field| field.number(0.0, 1.0))?);
    table.finish()?;

    let missing = |key: &str| field.problem(format!("`{key}` is missing")).coded("missing-key");
    let drawing = match (shapes, sprite) {
        (Some(shapes), None) if at.is_none() && haze.is_none() => Drawing::Silhouette(Silhouette {
            color: color.ok_or_else(|| missing("color"))?,
            width: width.ok_or_else(|| missing("width"))?,
            height,
            shapes,
        }),
        (None, Some(sprite)) if height.is_none() => {
            let at = at.ok_or_else(|| missing("at"))?;
            Drawing::Sprite(FarSprite { sprite, at, width, color, haze: haze.unwrap_or(FarSprite::USUAL_HAZE) })
        }
        (None, None) => return Err(field.problem("a layer needs `shapes` or a `sprite`").coded("missing-key")),
        _ => return Err(field.problem("a layer has either `shapes` and `height`, or `sprite`, `at` and `haze`")),
    };
    Ok(BackdropLayer { speed: speed.ok_or_else(|| missing("speed"))?, pixel_speed, in_sky, drawing })
}

/// Every key of its table, each with its value if it has one.
pub fn backdrop_entries(Backdrop { sky, layers, keeps_layers, .. }: &Backdrop) -> [(&'static str, Option<Toml>); 3] {
    let a_line_each = |layers: &Vec<BackdropLayer>| {
        let mut list = Array::new();
        layers.iter().for_each(|layer| list.push_formatted(Toml::from(layer_value(layer)).decorated("\n    ", "")));
        list.set_trailing_comma(true);
        list.set_trailing(if layers.is_empty() { "" } else { "\n" });
        list.into()
    };
    [
        ("sky", sky.as_ref().map(|bands| bands.iter().map(Swatch::to_string).collect())),
        ("keep_layers", keeps_layers.then(|| true.into())),
        ("layer", layers.as_ref().map(a_line_each)),
    ]
}

fn backdrop_text(backdrop: &Backdrop) -> String {
    backdrop_entries(backdrop).into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

fn layer_value(BackdropLayer { speed, pixel_speed, in_sky, drawing }: &BackdropLayer) -> InlineTable {
    let (swatch, tiles) = (|color: Swatch| text_value(&color.to_string()), |tiles: u16| number_value(tiles.into()));
    let own = match *drawing {
        Drawing::Silhouette(Silhouette { color, width, height, ref shapes }) => vec![
            ("color", Some(swatch(color))),
            ("width", Some(tiles(width))),
            ("height", height.map(tiles)),
            ("shapes", Some(shapes.iter().map(FlatShape::to_string).collect())),
        ],
        Drawing::Sprite(FarSprite { sprite, at, width, color, haze }) => vec![
            ("sprite", Some(text_value(sprite))),
            ("at", Some(setting_value(&Value::Pair(at)))),
            ("width", width.map(tiles)),
            ("color", color.map(swatch)),
            ("haze", Some(number_value(haze))),
        ],
    };
    let speeds = [("speed", Some(number_value(*speed))), ("pixel_speed", pixel_speed.map(number_value))];
    let all = speeds.into_iter().chain([("in_sky", in_sky.then(|| true.into()))]).chain(own);
    all.filter_map(|(key, value)| Some((key, value?))).collect()
}

/// Reads `#rrggbb`, then optionally its stand-ins among the 256 and the 16: `#9a5b3a 94 red`.
impl FromStr for Swatch {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut words = text.split_whitespace();
        let digits = words.next().and_then(|word| word.strip_prefix('#')).filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] =
            value.with_context(|| format!("`{text}` is not a colour like #ff8800"))?.to_be_bytes();
        let mut swatch = Self { rgb: Rgb(red, green, blue), indexed: None, named: None };
        for word in words {
            if let Ok(index) = word.parse::<u8>() {
                ensure!(
                    usize::from(index) >= COLOR_NAMES.len(),
                    "colour {index} differs between terminals; use 16 to 255"
                );
                swatch.indexed = Some(index);
            } else {
                let named = COLOR_NAMES.iter().position(|&name| name == word);
                swatch.named = Some(named.with_context(|| format!("`{word}` is not one of the 16 colours"))? as u8);
            }
        }
        Ok(swatch)
    }
}

impl Display for Swatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.rgb)?;
        self.indexed.iter().try_for_each(|index| write!(f, " {index}"))?;
        self.named.iter().try_for_each(|&index| write!(f, " {}", COLOR_NAMES[usize::from(index)]))
    }
}

impl FromStr for FlatShape {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (kind, numbers) = text.trim().split_once(' ').unwrap_or((text, ""));
        let numbers = numbers.split([' ', ',']).filter(|word| !word.is_empty()).map(f64::from_str);
        let Ok(numbers) = numbers.collect::<Result<Vec<_>, _>>() else { bail!("a shape's points are numbers") };
        let is_near = |number: &f64| number.abs() <= TALLEST_BACKDROP.into();
        ensure!(numbers.iter().all(is_near), "no number may be beyond {TALLEST_BACKDROP}");
        ensure!(numbers.len() % 2 == 0, "this has half a point");
        ensure!(numbers.len() <= 2 * MOST_CORNERS, "a shape has at most {MOST_CORNERS} points");
        let points: Vec<_> = numbers.chunks(2).map(|pair| Vec2::new(pair[0], pair[1])).collect();
        Ok(match (kind, &points[..]) {
            ("oval", &[center, radius]) if radius.x > 0.0 && radius.y > 0.0 => Self::Oval { center, radius },
            ("box", &[a, b]) => Self::Polygon(vec![a, Vec2::new(b.x, a.y), b, Vec2::new(a.x, b.y)]),
            ("poly", [_, _, _, ..]) => Self::Polygon(points),
            _ => bail!("expected `box X,Y X,Y`, `oval X,Y RADIUS,RADIUS` or `poly X,Y X,Y X,Y`"),
        })
    }
}

impl Display for FlatShape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (kind, points) = match self {
            Self::Oval { center, radius } => ("oval", &[*center, *radius][..]),
            Self::Polygon(corners) => ("poly", &corners[..]),
        };
        write!(f, "{kind}")?;
        points.iter().try_for_each(|point| write!(f, " {},{}", point.x, point.y))
    }
}
