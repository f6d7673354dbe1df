//! A theme's file, and the colours it gives once a level has laid its own over them.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use anyhow::ensure;
use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::backdrop::Layer;
use super::color::Shade;
use super::memo::Memo;
use super::sprite::Ink;
use crate::sim::{ColorRole, Look, Rgb};

/// What tiles and scenery are made of. Each theme colours them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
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

impl Material {
    const COUNT: usize = Self::Cloud as usize + 1;

    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(name)).ok()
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThemeFile {
    /// Bands of equal height, from the top of the view to its bottom.
    sky: Vec<Shade>,
    /// The character painter's background.
    night: Shade,
    materials: BTreeMap<Material, Shade>,
    /// Sprites that stand in for the usual ones.
    #[serde(default)]
    pub sprites: BTreeMap<String, String>,
    /// From the farthest to the nearest.
    #[serde(rename = "layer")]
    pub layers: Vec<Layer>,
    #[serde(skip)]
    palettes: Memo<Look, Palette>,
}

impl ThemeFile {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let theme: Self = toml::from_str(text)?;
        ensure!(theme.materials.len() == Material::COUNT, "a material has no colour");
        ensure!(!theme.sky.is_empty(), "the sky has no colour");
        Ok(theme)
    }

    pub fn palette(&self, look: Look) -> Arc<Palette> {
        self.palettes.get(look, || Palette::new(self, look))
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
