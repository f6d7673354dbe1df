//! The settings that change how the game looks and sounds, but never how a run goes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::game::sound::Cue;
use crate::sim::{Rgb, setting_table};
use crate::support::{ColorDepth, Field, Problem};

setting_table! {
    /// How the view follows the hero.
    pub struct Camera in "camera" {
        /// Width of the band in which the hero moves without scrolling, in tiles
        dead_zone: f64 = 2.0, 0..=20 by 0.25;
        /// Height of that band, in tiles
        dead_zone_height: f64 = 4.0, 0..=20 by 0.25;
        /// How far the view leads the way the hero is going, in tiles
        look_ahead: f64 = 2.5, 0..=20 by 0.25;
        /// It leads by more at speed, to show this much of the way, in seconds
        look_ahead_time: f64 = 1.5, 0..=5 by 0.25;
        /// How fast that lead swings round at a walk, in tiles/s
        look_ahead_speed: f64 = 4.0, 0.25..=100 by 0.5;
        /// How far the view leads a fall with no floor in reach, in tiles. At 0 it does not look over ledges
        look_down: f64 = 3.0, 0..=20 by 0.25;
        /// How quickly the view settles on a new floor, per second
        follow_speed: f64 = 7.0, 0.5..=60 by 0.5;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Painter {
    /// Pixel art in half-block characters
    Blocks,
    /// Pixel art with 2x2 dots in a cell
    Quadrants,
    /// Pixel art with 2x3 dots in a cell, which not every terminal draws
    Sextants,
    /// Pixel art with 2x4 dots in a cell, which only recent terminals draw
    Octants,
    /// Real pixels and smooth motion, in a terminal that has kitty's graphics protocol
    Pixels,
    /// Plain ASCII
    Chars,
}

impl Painter {
    pub const ALL: [Self; 6] =
        [Self::Blocks, Self::Quadrants, Self::Sextants, Self::Octants, Self::Pixels, Self::Chars];

    pub fn name(self) -> &'static str {
        match self {
            Self::Blocks => "blocks",
            Self::Quadrants => "quadrants",
            Self::Sextants => "sextants",
            Self::Octants => "octants",
            Self::Pixels => "pixels",
            Self::Chars => "chars",
        }
    }
}

/// How much of a level shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// Wide wherever the picture stays sharp, and otherwise close
    #[default]
    Auto,
    /// The largest tiles that leave room to play
    Close,
    /// At least 26 by 14 tiles, or as many as the window has room for
    Wide,
}

impl View {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Close, Self::Wide];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Close => "close",
            Self::Wide => "wide",
        }
    }
}

/// What some players cannot bear to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// Whether the view shakes at a blow, and things tremble.
    pub shake: bool,
    /// Whether anything flashes or blinks. If not, what would is tinted steadily.
    pub flash: bool,
}

impl Default for Effects {
    fn default() -> Self {
        Self { shake: true, flash: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Display {
    /// `None` chooses by the terminal.
    pub render: Option<Painter>,
    /// `None` chooses by the terminal.
    pub color: Option<ColorDepth>,
    pub view: View,
    pub parallax: bool,
    pub particles: bool,
    pub effects: Effects,
    pub overlay: bool,
    pub overlay_checked: Rgb,
    pub overlay_solid: Rgb,
    pub overlay_hitbox: Rgb,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            render: None,
            color: None,
            view: View::Auto,
            parallax: true,
            particles: true,
            effects: Effects::default(),
            overlay: false,
            overlay_checked: Rgb(255, 255, 0),
            overlay_solid: Rgb(255, 0, 0),
            overlay_hitbox: Rgb(0, 0, 255),
        }
    }
}

impl Display {
    pub(super) fn read(field: &Field) -> Result<Self, Problem> {
        let painters = [("auto", None)].into_iter().chain(Painter::ALL.map(|painter| (painter.name(), Some(painter))));
        let depths = [
            ("auto", None),
            ("truecolor", Some(ColorDepth::TrueColor)),
            ("256", Some(ColorDepth::Ansi256)),
            ("16", Some(ColorDepth::Ansi16)),
            ("none", Some(ColorDepth::None)),
        ];
        let views = View::ALL.map(|view| (view.name(), view));
        let (mut table, default) = (field.table()?, Self::default());
        let display = Self {
            render: table.read("render", |field| field.choice("painter", painters))?.flatten(),
            color: table.read("color", |field| field.choice("colour depth", depths))?.flatten(),
            view: table.read("view", |field| field.choice("view", views))?.unwrap_or_default(),
            parallax: table.read("parallax", Field::flag)?.unwrap_or(default.parallax),
            particles: table.read("particles", Field::flag)?.unwrap_or(default.particles),
            effects: Effects {
                shake: table.read("shake", Field::flag)?.unwrap_or(default.effects.shake),
                flash: table.read("flash", Field::flag)?.unwrap_or(default.effects.flash),
            },
            overlay: table.read("overlay", Field::flag)?.unwrap_or(default.overlay),
            overlay_checked: table.read("overlay_checked", Field::color)?.unwrap_or(default.overlay_checked),
            overlay_solid: table.read("overlay_solid", Field::color)?.unwrap_or(default.overlay_solid),
            overlay_hitbox: table.read("overlay_hitbox", Field::color)?.unwrap_or(default.overlay_hitbox),
        };
        table.finish().map(|()| display)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// From 0 to 1.
    pub volume: f32,
    /// `None` follows `volume`.
    pub music_volume: Option<f32>,
    pub mute: bool,
    /// Whether to ring the terminal's bell at big moments.
    pub bell: bool,
    /// The user's own sounds.
    pub files: BTreeMap<Cue, PathBuf>,
}

impl Default for Sound {
    fn default() -> Self {
        Self { volume: 0.5, music_volume: None, mute: false, bell: false, files: BTreeMap::new() }
    }
}

impl Sound {
    pub(super) fn read(field: &Field) -> Result<Self, Problem> {
        let (mut table, default) = (field.table()?, Self::default());
        let sound = Self {
            volume: table.read("volume", read_volume)?.unwrap_or(default.volume),
            music_volume: table.read("music_volume", read_volume)?,
            mute: table.read("mute", Field::flag)?.unwrap_or(default.mute),
            bell: table.read("bell", Field::flag)?.unwrap_or(default.bell),
            files: table.read("files", read_files)?.unwrap_or_default(),
        };
        table.finish().map(|()| sound)
    }
}

fn read_volume(field: &Field) -> Result<f32, Problem> {
    Ok(field.number(0.0, 1.0)? as f32)
}

fn read_files(field: &Field) -> Result<BTreeMap<Cue, PathBuf>, Problem> {
    let file = |entry: &Field| {
        let cue = entry.key_choice("sound", Cue::all().map(|cue| (cue.name(), cue)))?;
        Ok((cue, entry.raw_text()?.into()))
    };
    field.table()?.rest().iter().map(file).collect()
}
