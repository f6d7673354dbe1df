//! A sky and the layers that slide across it, as a level or a theme describes them. The simulation only carries this.

use super::{Rgb, Vec2};

/// A level's or an area's own. What it leaves out is the theme's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backdrop {
    /// Bands of equal height, from the top of the view to its bottom.
    pub sky: Option<Vec<Swatch>>,
    /// From the farthest to the nearest.
    pub layers: Option<Vec<BackdropLayer>>,
    /// Whether its layers go among the theme's, and not in their place.
    pub keeps_layers: bool,
    /// Equal for backdrops that look alike.
    pub fingerprint: u64,
}

/// A colour, with the stand-ins that were chosen for it among the 256 and the 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swatch {
    pub rgb: Rgb,
    pub indexed: Option<u8>,
    pub named: Option<u8>,
}

/// It is measured in tiles, with y counting up from the level's bottom.
#[derive(Clone, Debug, PartialEq)]
pub struct BackdropLayer {
    /// How fast it moves with the world: 0 stays on the screen and 1 keeps up with the tiles.
    pub speed: f64,
    /// Its speed along the level in real pixels, where sliding costs little to send.
    pub pixel_speed: Option<f64>,
    /// Clouds and suns, which a level's `backdrop` colour leaves alone.
    pub in_sky: bool,
    pub drawing: Drawing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Drawing {
    Silhouette(Silhouette),
    Sprite(FarSprite),
}

/// Shapes of one colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Silhouette {
    pub color: Swatch,
    /// The distance at which the shapes repeat along the level.
    pub width: u16,
    /// The distance at which they repeat up the level, if they do.
    pub height: Option<u16>,
    pub shapes: Vec<FlatShape>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FlatShape {
    Oval {
        center: Vec2,
        radius: Vec2,
    },
    /// Any outline that a horizontal line crosses at most twice.
    Polygon(Vec<Vec2>),
}

/// A landmark, or a row of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FarSprite {
    pub sprite: &'static str,
    /// The column at which it is in the middle of the view, and the height that it stands at.
    pub at: Vec2,
    /// The distance at which it repeats, if it does.
    pub width: Option<u16>,
    /// What it fades into, if not the sky.
    pub color: Option<Swatch>,
    /// How far it fades, from 0 to 1.
    pub haze: f64,
}

impl FarSprite {
    pub const USUAL_HAZE: f64 = 0.5;
}
