//! Every sprite and theme, read from the files embedded from `assets/`.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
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
    palette: Asset<SpriteFile<'static>>,
    sprites: HashMap<&'static str, Asset<Sprite>>,
    themes: HashMap<&'static str, Asset<ThemeFile>>,
}

/// A file that is parsed when it is first needed, since one level uses only a part of the art.
#[derive(Debug)]
struct Asset<T> {
    text: &'static str,
    parsed: OnceLock<T>,
}

impl<T> Asset<T> {
    fn new(text: &'static str) -> Self {
        Self { text, parsed: OnceLock::new() }
    }

    /// The files in `folders`, by name.
    fn all(folders: impl Iterator<Item = &'static Dir<'static>>) -> HashMap<&'static str, Self> {
        let files = folders.flat_map(Dir::files);
        files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, Self::new(file.contents_utf8()?)))).collect()
    }

    /// A mistake is a bug, and a test reads every file to find it.
    fn get(&self, name: &str, parse: impl FnOnce(&'static str) -> Result<T>) -> &T {
        self.parsed.get_or_init(|| parse(self.text).unwrap_or_else(|error| panic!("in assets, {name}: {error:#}")))
    }
}

impl Art {
    pub fn load() -> Self {
        let (sprites, themes) = (Asset::all(SPRITES.dirs()), Asset::all([&THEMES].into_iter()));
        Self(Arc::new(Library { palette: Asset::new(PALETTE), sprites, themes }))
    }

    pub(super) fn theme(&self, theme: Theme) -> &ThemeFile {
        self.0.themes[theme.name()].get(theme.name(), ThemeFile::parse)
    }

    /// The sprite of that name, or the one that the theme has in its place.
    pub(super) fn sprite(&self, theme: &ThemeFile, name: &str) -> Option<&Sprite> {
        let name = theme.sprites.get(name).map_or(name, String::as_str);
        Some(self.0.sprites.get(name)?.get(name, |text| self.parse_sprite(text)))
    }

    pub(super) fn parse_sprite(&self, text: &'static str) -> Result<Sprite> {
        let palette = self.0.palette.get("palette", |text| SpriteFile::default().extended(text, &|_| None));
        palette.clone().extended(text, &|name| Some(self.0.sprites.get(name)?.text))?.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_parses_and_has_a_name_of_its_own() {
        let art = Art::load();
        assert_eq!(art.0.sprites.len(), SPRITES.dirs().flat_map(Dir::files).count());
        for theme in Theme::ALL.map(|theme| art.theme(theme)) {
            for name in art.0.sprites.keys().copied().chain(theme.sprites.keys().map(String::as_str)) {
                assert!(art.sprite(theme, name).is_some_and(|sprite| !sprite.animations.is_empty()), "{name}");
            }
        }
    }
}
