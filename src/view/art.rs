//! Every sprite and theme, read from the files embedded from `assets/`.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use super::sprite::Sprite;
use super::sprite_file::SpriteFile;
use super::theme::ThemeFile;
use crate::sim::Theme;

static SPRITES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sprites");
static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/themes");
const PALETTE: &str = include_str!("../../assets/palette.txt");

/// The game's art. Load it once and clone it freely: clones share one copy.
#[derive(Clone, Debug)]
pub struct Art(Arc<Library>);

#[derive(Debug)]
struct Library {
    sprites: HashMap<String, Sprite>,
    themes: Vec<ThemeFile>,
}

impl Art {
    pub fn load() -> Self {
        let files = SPRITES.dirs().chain([&THEMES]).flat_map(Dir::files);
        let texts = files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?)));
        Self::parse(&texts.collect()).unwrap_or_else(|error| panic!("the built-in art is broken: {error:#}"))
    }

    /// Reads sprites (`NAME.txt`) and themes (`NAME.toml`) from their texts, by file name.
    pub fn parse(files: &HashMap<&str, &str>) -> Result<Self> {
        let find = |name: &str| files.get(format!("{name}.txt").as_str()).copied();
        let palette = SpriteFile::default().extended(PALETTE, &find).context("palette.txt")?;
        let mut sprites = HashMap::new();
        for (file, text) in files {
            if let Some(name) = file.strip_suffix(".txt") {
                let sprite = palette.clone().extended(text, &find).and_then(|file| file.finish());
                sprites.insert(name.to_owned(), sprite.with_context(|| file.to_string())?);
            }
        }
        let theme = |theme: &Theme| {
            let file = format!("{}.toml", theme.name());
            files.get(file.as_str()).context("it is missing").and_then(|text| ThemeFile::parse(text)).context(file)
        };
        let themes = Theme::ALL.iter().map(theme).collect::<Result<_>>()?;
        Ok(Self(Arc::new(Library { sprites, themes })))
    }

    pub(super) fn theme(&self, theme: Theme) -> &ThemeFile {
        &self.0.themes[theme as usize]
    }

    /// The sprite of that name, or the one that the theme has in its place.
    pub(super) fn sprite(&self, theme: Theme, name: &str) -> Option<&Sprite> {
        self.0.sprites.get(self.theme(theme).sprites.get(name).map_or(name, String::as_str))
    }
}
