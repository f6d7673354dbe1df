//! A theme's file, and the colours it gives once a level has laid its own over them.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, OnceLock};

use super::backdrop::{Layer, Pane};
use super::color::Shade;
use super::shared_cache::SharedCache;
use super::sprite::Ink;
use crate::game::level::{read_backdrop_layers, read_sky, read_swatch, without_pose};
use crate::sim::{Backdrop, BackdropLayer, ColorRole, Look, Rgb, Swatch, Theme};
use crate::support::{Field, Fields, FileError, Problem, Source};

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
    layers: Vec<Arc<Layer>>,
    /// By look, and by the fingerprint of any backdrop.
    palettes: SharedCache<(Look, Option<u64>), Palette>,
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
            let (sky, night) = (file.read("sky", read_sky)?.as_deref().map(shades), file.read("night", read_shade)?);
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
            let layers = file.read("layer", |field| {
                let layers = layers_of(&read_backdrop_layers(field)?);
                let sprite = |layer: &Layer| layer.landmark().map(|far| without_pose(far.sprite));
                match layers.iter().position(|layer| sprite(layer).is_some_and(|name| !has_sprite(name))) {
                    Some(index) => {
                        let message = format!("there is no sprite `{}`", sprite(&layers[index]).unwrap_or_default());
                        Err(field.list(layers.len())?[index].problem(message))
                    }
                    None => Ok(layers),
                }
            })?;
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
        self.palette_with(look, None)
    }

    /// With a level's or an area's own backdrop.
    pub fn palette_with(&self, look: Look, backdrop: Option<&Backdrop>) -> Arc<Palette> {
        self.palettes.get((look, backdrop.map(|backdrop| backdrop.fingerprint)), || {
            backdrop.into_iter().fold(Palette::new(self, look), Palette::with_backdrop)
        })
    }
}

fn read_shade(field: &Field) -> Result<Shade, Problem> {
    read_swatch(field).map(Shade::from)
}

fn shades(swatches: &[Swatch]) -> Vec<Shade> {
    swatches.iter().copied().map(Shade::from).collect()
}

fn layers_of(specs: &[BackdropLayer]) -> Vec<Arc<Layer>> {
    specs.iter().cloned().map(Layer::new).map(Arc::new).collect()
}

/// The colours of one level.
#[derive(Clone, Debug)]
pub struct Palette {
    pub sky: Vec<Shade>,
    pub night: Shade,
    /// The backdrop, farthest first. Each has the colour of its shapes, or that which its sprite fades into.
    pub layers: Vec<(Arc<Layer>, Shade)>,
    panes: OnceLock<Vec<Pane>>,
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
        let land = theme.layers.iter().rfind(|layer| !layer.spec.in_sky && layer.landmark().is_none());
        let usual_land = land.and_then(|layer| layer.color()).map(|shade| shade.rgb);
        let sky = Vec::from_iter(theme.sky.iter().map(|&band| shifted(band, usual_sky, ColorRole::Sky)));
        // What is far away takes on a new sky's light, so that dusk falls on clouds and hills too.
        let hazed = |shade: Shade, amount| {
            look.color(ColorRole::Sky).map_or(shade, |sky| shade.recolored(shade.mixed(sky, amount)))
        };
        let layer_color = |layer: &Layer| match (layer.color(), look.color(ColorRole::Backdrop)) {
            (None, _) => sky[sky.len() / 2],
            (Some(color), _) if layer.spec.in_sky => hazed(color, 0.4),
            (Some(color), Some(_)) => shifted(color, usual_land, ColorRole::Backdrop),
            (Some(color), None) => hazed(color, 0.55),
        };
        let ramp = |(&material, &usual): (&Material, &Shade)| match material.role().and_then(|role| look.color(role)) {
            Some(wanted) => usual.recolored(wanted.into()).ramp(),
            None if material == Material::Cloud => hazed(usual, 0.4).ramp(),
            None => usual.ramp(),
        };
        let ramps: Vec<_> = theme.materials.iter().map(ramp).collect();
        Self {
            night: look.color(ColorRole::Sky).map_or(theme.night, |sky| Shade::BLACK.mixed(sky, 0.15)).with_lit(false),
            layers: theme.layers.iter().map(|layer| (layer.clone(), layer_color(layer))).collect(),
            panes: OnceLock::new(),
            sky,
            fingerprint: BuildHasherDefault::<DefaultHasher>::new().hash_one(&ramps),
            ramps,
        }
    }

    /// A backdrop's colours are taken as they are written. Among the 16, the nearest would be louder than the play.
    fn with_backdrop(mut self, backdrop: &Backdrop) -> Self {
        let or_quiet =
            |own: Swatch, quiet: Shade| if own.named.is_some() { own.into() } else { quiet.recolored(own.into()) };
        if let Some(bands) = &backdrop.sky {
            let usual = |band: usize| self.sky[band * self.sky.len() / bands.len()];
            self.sky = bands.iter().enumerate().map(|(band, &own)| or_quiet(own, usual(band))).collect();
        }
        let sky = self.sky[self.sky.len() / 2];
        // The theme's clouds and hills take on the new sky's light.
        for (layer, shade) in self.layers.iter_mut().filter(|_| backdrop.sky.is_some()) {
            *shade = if layer.color().is_some() { shade.recolored(shade.mixed(sky.rgb, 0.45)) } else { sky };
        }
        let Some(own) = &backdrop.layers else { return self };
        if !backdrop.keeps_layers {
            self.layers.clear();
        }
        let mut first = 0;
        for layer in layers_of(own) {
            // It goes behind the first of the theme's hills that is nearer.
            let is_nearer = |(other, _): &(Arc<Layer>, _)| !other.spec.in_sky && other.spec.speed > layer.spec.speed;
            let index =
                self.layers[first..].iter().position(is_nearer).map_or(self.layers.len(), |index| first + index);
            let quiet = if layer.spec.in_sky { sky } else { Shade::BLACK };
            let shade = layer.swatch().map_or(sky, |own| or_quiet(own, quiet));
            self.layers.insert(index, (layer, shade));
            first = index + 1;
        }
        self
    }

    /// The backdrop's layers, with those that slide together side by side.
    pub fn panes(&self) -> &[Pane] {
        self.panes.get_or_init(|| Pane::all(&self.layers))
    }

    pub fn shade(&self, ink: Ink) -> Shade {
        match ink {
            Ink::Fixed(shade) => shade,
            Ink::Themed(material, steps) => self.ramps[material as usize][(steps + 2) as usize],
        }
    }
}
