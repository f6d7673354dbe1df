//! One colour as each kind of terminal shows it.

use std::str::FromStr;

use ratatui::style::Color;
use serde::Deserialize;

use crate::platform::terminal::{self};
use crate::sim::{Rgb, Swatch};
use crate::support::ColorDepth;

// The 16 colours are eight dark ones, then their bright partners.
const BLACK: u8 = 0;
const GRAY: u8 = 7;
const DARK_GRAY: u8 = 8;
const WHITE: u8 = 15;
const BRIGHT: u8 = 8;

/// The 256 colours are the 16 named ones, a 6x6x6 cube and 24 greys.
const CUBE_START: u8 = 16;
const GREYS_START: u8 = 232;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Highlights lean towards sunlight and shadows towards violet, as a painter's would.
const SUNLIGHT: Rgb = Rgb(255, 248, 208);
const SHADOW: Rgb = Rgb(28, 14, 56);

/// A colour, worked out ahead for every depth so that painting only has to pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Shade {
    pub rgb: Rgb,
    indexed: u8,
    named: u8,
    /// Whether it shows on a terminal with no colour.
    pub lit: bool,
}

impl Shade {
    pub const BLACK: Self = Self::exact(Rgb(16, 12, 28), 233, BLACK, false);
    pub const WHITE: Self = Self::exact(Rgb(255, 255, 255), 231, WHITE, true);

    const fn exact(rgb: Rgb, indexed: u8, named: u8, lit: bool) -> Self {
        Self { rgb, indexed, named, lit }
    }

    /// All of it, in the low six bytes of a word.
    #[inline]
    pub fn to_bits(self) -> u64 {
        let Self { rgb: Rgb(red, green, blue), indexed, named, lit } = self;
        u64::from_le_bytes([named, red, green, blue, indexed, lit.into(), 0, 0])
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        let [named, red, green, blue, indexed, lit, ..] = bits.to_le_bytes();
        Self::exact(Rgb(red, green, blue), indexed, named, lit != 0)
    }

    #[inline]
    pub fn ink(self, depth: ColorDepth) -> terminal::Ink {
        match depth {
            ColorDepth::TrueColor => terminal::Ink::rgb([self.rgb.0, self.rgb.1, self.rgb.2]),
            ColorDepth::Ansi256 => terminal::Ink::numbered(self.indexed),
            ColorDepth::Ansi16 => terminal::Ink::numbered(self.named),
            ColorDepth::None => terminal::Ink::DEFAULT,
        }
    }

    pub fn color(self, depth: ColorDepth) -> Color {
        self.ink(depth).into()
    }

    pub fn with_lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    /// Another colour, except among the 16. Those are too few for a free choice: the ground
    /// could come out the same as the sky.
    pub fn recolored(self, other: Self) -> Self {
        Self { named: self.named, ..other }
    }

    /// `amount` of the way to `other`.
    pub fn mixed(self, other: Rgb, amount: f32) -> Self {
        mix(self.rgb, other, amount).into()
    }

    /// Changed by as much as `to` differs from `from`.
    pub fn shifted(self, from: Rgb, to: Rgb) -> Self {
        let shift = |own: u8, from: u8, to: u8| (i16::from(own) + i16::from(to) - i16::from(from)).clamp(0, 255) as u8;
        let Rgb(red, green, blue) = self.rgb;
        self.recolored(Rgb(shift(red, from.0, to.0), shift(green, from.1, to.1), shift(blue, from.2, to.2)).into())
    }

    /// Two shadows, the colour itself and two highlights. Each depth takes its own steps, since
    /// rounding would merge them.
    pub fn ramp(self) -> [Self; 5] {
        let (dark, light) = (self.darker(), self.lighter());
        // Among 16 colours only the deepest shadow is black, or edges would melt into a black sky.
        let darkest = Self { named: if dark.named == self.named { BLACK } else { dark.named }, ..dark.darker() };
        [darkest, dark, self.with_lit(true), light, light.lighter()]
    }

    fn lighter(self) -> Self {
        let named = match self.named {
            BLACK => DARK_GRAY,
            DARK_GRAY => GRAY,
            dark @ ..BRIGHT => dark + BRIGHT,
            _ => WHITE,
        };
        let Rgb(red, green, blue) = self.rgb;
        let [red, green, blue] = [red, green, blue].map(|value| value.saturating_add(value / 6));
        Self::exact(mix(Rgb(red, green, blue), SUNLIGHT, 0.12), step_indexed(self.indexed, 1), named, true)
    }

    fn darker(self) -> Self {
        let named = match self.named {
            GRAY => DARK_GRAY,
            ..=DARK_GRAY => self.named,
            bright => bright - BRIGHT,
        };
        Self::exact(mix(self.rgb, SHADOW, 0.3), step_indexed(self.indexed, -1), named, false)
    }

    /// Whether it is nearly as light as white.
    pub fn is_pale(self) -> bool {
        luma(self.rgb) > 200
    }

    /// Whether it is dark enough to serve as an outline.
    pub fn is_dark(self) -> bool {
        luma(self.rgb) < 40
    }

    /// How unlike `other` it looks, from 0 to 1. The eye is keenest for green and least so for blue.
    pub fn distance(self, other: Self) -> f32 {
        let apart = |own: u8, other: u8| (f32::from(own.abs_diff(other)) / 255.0).powi(2);
        let (own, other) = (self.rgb, other.rgb);
        (0.3 * apart(own.0, other.0) + 0.5 * apart(own.1, other.1) + 0.2 * apart(own.2, other.2)).sqrt()
    }

    /// Black or white, whichever can be read on this colour.
    pub fn contrasting(self) -> Self {
        if luma(self.rgb) > 140 { Self::BLACK } else { Self::WHITE }
    }
}

impl From<Rgb> for Shade {
    fn from(rgb: Rgb) -> Self {
        Self::exact(rgb, nearest_indexed(rgb), nearest_named(rgb), luma(rgb) >= 90)
    }
}

impl From<Swatch> for Shade {
    fn from(Swatch { rgb, indexed, named }: Swatch) -> Self {
        let nearest = Self::from(rgb);
        Self { indexed: indexed.unwrap_or(nearest.indexed), named: named.unwrap_or(nearest.named), ..nearest }
    }
}

impl FromStr for Shade {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        text.parse::<Swatch>().map(Self::from)
    }
}

impl TryFrom<String> for Shade {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        text.parse()
    }
}

fn mix(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    let channel = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * amount + 0.5) as u8;
    Rgb(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}

fn luma(Rgb(red, green, blue): Rgb) -> i32 {
    (77 * i32::from(red) + 150 * i32::from(green) + 29 * i32::from(blue)) >> 8
}

fn cube_index([red, green, blue]: [u8; 3]) -> u8 {
    CUBE_START + 36 * red + 6 * green + blue
}

fn step_indexed(index: u8, step: i8) -> u8 {
    if index >= GREYS_START {
        return index.saturating_add_signed(4 * step).max(GREYS_START);
    }
    let cube = index - CUBE_START;
    let levels = [cube / 36, cube / 6 % 6, cube % 6];
    // A bright colour that lost its weakest channel would change hue, as from brown to red.
    let least = |level: u8| level.min(levels.iter().any(|&level| level > 2).into());
    match levels.map(|level| level.saturating_add_signed(step).clamp(least(level), 5)) {
        // The cube leaps from 95 to black, which is too harsh for a shadow.
        [0, 0, 0] => GREYS_START + 3,
        levels => cube_index(levels),
    }
}

/// The nearer of the closest cube colour and the closest grey.
fn nearest_indexed(rgb: Rgb) -> u8 {
    let channels = [rgb.0, rgb.1, rgb.2];
    let levels = channels.map(|value| if value < 48 { 0 } else { (value.saturating_sub(35) / 40).max(1) });
    let grey = ((luma(rgb) - 3) / 10).clamp(0, 23) as u8;
    let error = |shown: [u8; 3]| (0..3).map(|i| u32::from(channels[i].abs_diff(shown[i])).pow(2)).sum::<u32>();
    // Losing the hue is worse than being a little off, so grey has to win clearly.
    if 2 * error([8 + 10 * grey; 3]) < error(levels.map(|level| CUBE_LEVELS[usize::from(level)])) {
        GREYS_START + grey
    } else {
        cube_index(levels)
    }
}

/// Goes by hue, because every terminal has its own idea of the 16 colours.
fn nearest_named(Rgb(red, green, blue): Rgb) -> u8 {
    let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
    if high < 72 {
        return BLACK;
    }
    if high - low < 48 {
        return match high {
            ..140 => DARK_GRAY,
            140..220 => GRAY,
            _ => WHITE,
        };
    }
    let on = |value: u8| u8::from(value > low.midpoint(high));
    on(red) + 2 * on(green) + 4 * on(blue) + if high > 210 { BRIGHT } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cube_colour_and_grey_finds_itself() {
        for index in CUBE_START..GREYS_START {
            let cube = usize::from(index - CUBE_START);
            let rgb = Rgb(CUBE_LEVELS[cube / 36], CUBE_LEVELS[cube / 6 % 6], CUBE_LEVELS[cube % 6]);
            assert_eq!(nearest_indexed(rgb), index);
        }
        for grey in 0..24 {
            let level = 8 + 10 * grey;
            assert_eq!(nearest_indexed(Rgb(level, level, level)), GREYS_START + grey);
        }
    }

    #[test]
    fn sixteen_colours_keep_the_hue() {
        let named = |rgb| Shade::from(rgb).color(ColorDepth::Ansi16);
        assert_eq!(named(Rgb(255, 216, 61)), Color::LightYellow);
        assert_eq!(named(Rgb(168, 30, 69)), Color::Red);
        assert_eq!(named(Rgb(42, 63, 158)), Color::Blue);
        assert_eq!(named(Rgb(31, 22, 51)), Color::Black);
    }

    #[test]
    fn stand_ins_win_over_the_nearest_colour() {
        let shade: Shade = "#102030 94 light-red".parse().unwrap();
        assert_eq!(shade.color(ColorDepth::TrueColor), Color::Rgb(16, 32, 48));
        assert_eq!(shade.color(ColorDepth::Ansi256), Color::Indexed(94));
        assert_eq!(shade.color(ColorDepth::Ansi16), Color::LightRed);
        assert_eq!(shade.color(ColorDepth::None), Color::Reset);
    }
}
