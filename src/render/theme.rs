//! A theme's file, and the colours it gives once a level has laid its own over them.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::backdrop::Layer;
use super::color::Shade;
use super::shared_cache::SharedCache;
use super::sprite::Ink;
use crate::sim::{ColorRole, Look, Rgb, Theme};
use crate::support::{Field, Fields, FileError, Problem, Source};

const MOST_BANDS: usize = 32;
const MOST_LAYERS: usize = 8;

/// What tiles and scenery are made of. Each theme colours them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Material {
    Ground,
    Surface,
    Brick,
    Stone,
    Pipe,
    Plank,
    Bark,
    Leaf,
    Bloom,
    Wall,
    Cloud,
}

const MATERIALS: [(&str, Material); 11] = [
    ("ground", Material::Ground),
    ("surface", Material::Surface),
    ("brick", Material::Brick),
    ("stone", Material::Stone),
    ("pipe", Material::Pipe),
    ("plank", Material::Plank),
    ("bark", Material::Bark),
    ("leaf", Material::Leaf),
    ("bloom", Material::Bloom),
    ("wall", Material::Wall),
    ("cloud", Material::Cloud),
];

impl Material {
    pub fn names() -> [&'static str; MATERIALS.len()] {
        MATERIALS.map(|(name, _)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        MATERIALS.into_iter().find_map(|(known, material)| (known == name).then_some(material))
    }

    fn role(self) -> Option<ColorRole> {
        match self {
            Self::Ground => Some(ColorRole::Ground),
            Self::Surface => Some(ColorRole::Surface),
            Self::Brick => Some(ColorRole::Brick),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct ThemeFile {
    /// Bands of equal height, from the top of the view to its bottom.
    sky: Vec<Shade>,
    /// The character painter's background.
    night: Shade,
    materials: BTreeMap<Material, Shade>,
    /// Sprites that stand in for the usual ones.
    pub sprites: BTreeMap<String, String>,
    /// From the farthest to the nearest.
    pub layers: Vec<Layer>,
    palettes: SharedCache<Look, Palette>,
}

impl ThemeFile {
    /// What the file leaves out comes from the `built_in` theme that it is `like`, by default its `namesake`.
    pub fn parse<'a>(
        source: &Source,
        namesake: Theme,
        built_in: &dyn Fn(Theme) -> Option<&'a Self>,
        has_sprite: &dyn Fn(&str) -> bool,
    ) -> Result<Self, FileError> {
        source.parse(|mut file| {
            let themes = Theme::ALL.map(|theme| (theme.name(), theme));
            let like = file.read("like", |field| field.choice("theme", themes))?.unwrap_or(namesake);
            let base = built_in(like);
            let (sky, night) = (file.read("sky", read_sky)?, file.read("night", read_shade)?);
            let mut materials = base.map(|base| base.materials.clone()).unwrap_or_default();
            for entry in file.read("materials", Field::table)?.map(Fields::rest).unwrap_or_default() {
                materials.insert(entry.key_choice("material", MATERIALS)?, read_shade(&entry)?);
            }
            let mut sprites = base.map(|base| base.sprites.clone()).unwrap_or_default();
            for entry in file.read("sprites", Field::table)?.map(Fields::rest).unwrap_or_default() {
                let known = |name: &str, span| {
                    let unknown = || Problem::at(span, format!("there is no sprite `{name}`"));
                    Some(name.to_lowercase()).filter(|name| has_sprite(name)).ok_or_else(unknown)
                };
                sprites.insert(known(entry.key, entry.key_span.clone())?, known(entry.raw_text()?, entry.span())?);
            }
            let layers = file.read("layer", |field| field.list(MOST_LAYERS)?.iter().map(Layer::read).collect())?;
            file.finish()?;

            let missing = || Problem::whole("a theme needs `sky`, `night` and a colour for every material");
            Ok(Self {
                sky: sky.or_else(|| Some(base?.sky.clone())).ok_or_else(missing)?,
                night: night.or_else(|| Some(base?.night)).ok_or_else(missing)?,
                materials: Some(materials).filter(|all| all.len() == MATERIALS.len()).ok_or_else(missing)?,
                sprites,
                layers: layers.or_else(|| Some(base?.layers.clone())).unwrap_or_default(),
                palettes: SharedCache::default(),
            })
        })
    }

    pub fn palette(&self, look: Look) -> Arc<Palette> {
        self.palettes.get(look, || Palette::new(self, look))
    }
}

fn read_sky(field: &Field) -> Result<Vec<Shade>, Problem> {
    let bands = if field.is_list() { field.list(MOST_BANDS)? } else { vec![field.clone()] };
    if bands.is_empty() { Err(field.problem("the sky needs a colour")) } else { bands.iter().map(read_shade).collect() }
}

/// A colour as a level writes it, or with its stand-ins.
pub fn read_shade(field: &Field) -> Result<Shade, Problem> {
    match field.raw_text()?.trim() {
        text if text.contains(' ') => text.parse().map_err(|error| field.problem(format!("{error}"))),
        _ => field.color().map(Shade::from),
    }
}

/// The colours of one level.
#[derive(Clone, Debug)]
pub struct Palette {
    pub sky: Vec<Shade>,
    pub night: Shade,
    /// One for each of the theme's layers.
    pub layers: Vec<Shade>,
    /// Each material from darkest to lightest.
    ramps: Vec<[Shade; 5]>,
    /// Equal for palettes that colour sprites alike.
    pub fingerprint: u64,
}

impl Palette {
    fn new(theme: &ThemeFile, look: Look) -> Self {
        // The sky and the hills are several colours each, which move together.
        let shifted = |shade: Shade, usual: Option<Rgb>, role| {
            usual.zip(look.color(role)).map_or(shade, |(usual, wanted)| shade.shifted(usual, wanted))
        };
        let usual_sky = Some(theme.sky[theme.sky.len() / 2].rgb);
        let usual_land = theme.layers.iter().rfind(|layer| !layer.in_sky).map(|layer| layer.color.rgb);
        // What is far away takes on a new sky's light, so that dusk falls on clouds and hills too.
        let hazed = |shade: Shade, amount| {
            look.color(ColorRole::Sky).map_or(shade, |sky| shade.recolored(shade.mixed(sky, amount)))
        };
        let layer_color = |layer: &Layer| match look.color(ColorRole::Backdrop) {
            _ if layer.in_sky => hazed(layer.color, 0.4),
            Some(_) => shifted(layer.color, usual_land, ColorRole::Backdrop),
            None => hazed(layer.color, 0.55),
        };
        let ramp = |(&material, &usual): (&Material, &Shade)| match material.role().and_then(|role| look.color(role)) {
            Some(wanted) => usual.recolored(wanted.into()).ramp(),
            None if material == Material::Cloud => hazed(usual, 0.4).ramp(),
            None => usual.ramp(),
        };
        let ramps: Vec<_> = theme.materials.iter().map(ramp).collect();
        Self {
            sky: theme.sky.iter().map(|&band| shifted(band, usual_sky, ColorRole::Sky)).collect(),
            night: look.color(ColorRole::Sky).map_or(theme.night, |sky| Shade::BLACK.mixed(sky, 0.15)).with_lit(false),
            layers: theme.layers.iter().map(layer_color).collect(),
            fingerprint: BuildHasherDefault::<DefaultHasher>::new().hash_one(&ramps),
            ramps,
        }
    }

    pub fn shade(&self, ink: Ink) -> Shade {
        match ink {
            Ink::Fixed(shade) => shade,
            Ink::Themed(material, steps) => self.ramps[material as usize][(steps + 2) as usize],
        }
    }
}
