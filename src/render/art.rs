//! Sprites and themes: those in `assets/`, and a pack's own laid over them.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use foldhash::HashMap;

use super::sprite::Sprite;
use super::sprite_file::{Neighbours, SpriteFile};
use super::theme::ThemeFile;
use crate::sim::Theme;
use crate::support::{FileError, Folder, Problem, Source};

pub const SPRITE_FOLDER: &str = "sprites";
pub const THEME_FOLDER: &str = "themes";

/// How many sprites may follow one from another by `like`.
const LONGEST_LINEAGE: usize = 4;

/// Clones share one copy.
#[derive(Clone, Debug)]
pub struct Art(Arc<Library>);

#[derive(Debug)]
struct Library {
    files: Folder,
    sprites: HashMap<String, Asset<Sprite>>,
    themes: HashMap<String, Asset<ThemeFile>>,
    /// Has whatever this lacks.
    beneath: Option<Art>,
}

/// A file that is parsed when it is first needed, since one level uses only a part of the art.
#[derive(Debug)]
struct Asset<T> {
    /// `None` for a sprite of the art beneath that is `like` one of these, and so changes with it.
    file: Option<String>,
    parsed: OnceLock<Result<T, FileError>>,
}

impl<T> Asset<T> {
    /// By name. Of two files with one name, that with the later extension counts.
    fn all(files: &Folder, folder: &str, extensions: &[&str]) -> HashMap<String, Self> {
        let names = files.list(folder);
        let having = |extension| names.iter().filter(move |file| has_extension(file, extension));
        let asset = |file: &String| (Folder::stem(file), Self { file: Some(file.clone()), parsed: OnceLock::new() });
        extensions.iter().copied().flat_map(having).map(asset).collect()
    }
}

impl Art {
    /// The game's own, of which there is one copy.
    pub fn load() -> Self {
        static BUILT_IN: LazyLock<Art> = LazyLock::new(Art::load_afresh);
        BUILT_IN.clone()
    }

    pub fn load_afresh() -> Self {
        Self::read(Folder::assets(), None)
    }

    /// This art, with the sprites and themes among `files` in place of its own.
    pub fn under(&self, files: Folder) -> Self {
        Self::read(files, Some(self.clone()))
    }

    fn read(files: Folder, beneath: Option<Self>) -> Self {
        let mut sprites = Asset::all(&files, SPRITE_FOLDER, &["png", "txt"]);
        // A sheet that a sprite cuts up is no sprite itself.
        if beneath.is_some() {
            let sheets = Vec::from_iter(sprites.values().filter_map(|asset| named_by(&files, asset, "sheet")));
            let is_png = |asset: &Asset<_>| asset.file.as_ref().is_some_and(|file| has_extension(file, "png"));
            sprites.retain(|name, asset| !(is_png(asset) && sheets.contains(name)));
        }
        for library in beneath.iter().map(|art| &art.0).filter(|_| !sprites.is_empty()).collect::<Vec<_>>() {
            let follows = |asset| named_by(&library.files, asset, "like").is_some_and(|it| sprites.contains_key(&it));
            let followers = library.sprites.iter().filter(|(_, asset)| follows(asset));
            for (name, _) in Vec::from_iter(followers) {
                sprites.entry(name.clone()).or_insert(Asset { file: None, parsed: OnceLock::new() });
            }
        }
        let themes = Asset::all(&files, THEME_FOLDER, &["toml"]);
        Self(Arc::new(Library { files, sprites, themes, beneath }))
    }

    /// Parses every file that is this art's own, and gives what is wrong. Such a file is passed over when drawing.
    pub fn mistakes(&self) -> Vec<FileError> {
        let own = self.0.sprites.iter().filter(|(_, asset)| asset.file.is_some());
        let sprites = own.filter_map(|(name, _)| self.own_sprite(name)?.as_ref().err());
        let themes = self.0.themes.keys().filter_map(|name| self.own_theme(name)?.as_ref().err());
        let mut mistakes = Vec::from_iter(sprites.chain(themes).cloned());
        mistakes.sort_by_key(FileError::one_line);
        mistakes.dedup();
        mistakes
    }

    /// The names of its own themes, in order.
    pub fn theme_names(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.0.themes.keys().map(String::as_str));
        names.sort_unstable();
        names
    }

    /// The built-in theme that one starts from.
    pub fn origin(&self, theme: Theme) -> Theme {
        self.theme(theme).like
    }

    pub fn has_sprite(&self, name: &str) -> bool {
        self.0.sprites.contains_key(name) || self.0.beneath.as_ref().is_some_and(|art| art.has_sprite(name))
    }

    /// Whether it has such a sprite, without a mistake.
    pub fn can_draw(&self, name: &str) -> bool {
        self.find_sprite(name).is_some()
    }

    /// A theme that it lacks is drawn as the default one.
    pub(super) fn theme(&self, theme: Theme) -> &ThemeFile {
        match (self.own_theme(theme.name()), &self.0.beneath) {
            (Some(Ok(file)), _) => file,
            (_, Some(beneath)) => beneath.theme(theme),
            (None, None) => self.theme(Theme::default()),
            (Some(Err(error)), None) => panic!("a test reads every built-in theme, but: {error}"),
        }
    }

    /// The sprite of that name, or the one that the theme has in its place.
    pub(super) fn sprite(&self, theme: &ThemeFile, name: &str) -> Option<&Sprite> {
        self.find_sprite(theme.sprites.get(name).map_or(name, String::as_str))
    }

    fn find_sprite(&self, name: &str) -> Option<&Sprite> {
        let own = self.own_sprite(name).and_then(|sprite| sprite.as_ref().ok());
        own.or_else(|| self.0.beneath.as_ref()?.find_sprite(name))
    }

    fn own_theme(&self, name: &str) -> Option<&Result<ThemeFile, FileError>> {
        let Asset { file: Some(file), parsed } = self.0.themes.get(name)? else { return None };
        Some(parsed.get_or_init(|| {
            let base = |like| self.0.beneath.as_ref().map(|art| art.theme(like));
            let namesake = Theme::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or_default();
            ThemeFile::parse(&self.0.files.source(file)?, namesake, &base, &|sprite| self.has_sprite(sprite))
        }))
    }

    fn own_sprite(&self, name: &str) -> Option<&Result<Sprite, FileError>> {
        let asset = self.0.sprites.get(name)?;
        Some(asset.parsed.get_or_init(|| {
            let lineage = Lineage { art: self, files: &self.0.files, folder: "", names: Vec::new() };
            let sprite = lineage.extend(palette(), name).unwrap_or_else(|| Ok(palette()))?.finish()?;
            if sprite.animations.is_empty() {
                let shown = self.0.files.shown(asset.file.as_deref().unwrap_or(name));
                let problem = Problem::whole("there is no drawing here; one begins with a heading such as `[8 idle]`");
                return Err(Source::new(&shown.to_string_lossy(), "").error(problem));
            }
            Ok(sprite.completed(name, self.0.beneath.as_ref().and_then(|art| art.find_sprite(name))))
        }))
    }
}

/// The sprites that are being read, each of which is `like` the next.
struct Lineage<'a> {
    art: &'a Art,
    /// Where the last of them is.
    files: &'a Folder,
    folder: &'a str,
    names: Vec<String>,
}

impl Neighbours for Lineage<'_> {
    fn extend(&self, file: SpriteFile, name: &str) -> Option<Result<SpriteFile, FileError>> {
        let name = name.to_lowercase();
        // A pack's sprite that is like its own name starts from the one that it replaces.
        let is_own = |art: &Art| art.0.beneath.is_none() || !self.names.contains(&name);
        let mut arts = std::iter::successors(Some(self.art), |art| art.0.beneath.as_ref()).filter(|art| is_own(art));
        let (files, path) = arts.find_map(|art| Some((&art.0.files, art.0.sprites.get(&name)?.file.as_ref()?)))?;
        if has_extension(path, "png") {
            let source = Source::new(&files.shown(path).to_string_lossy(), "");
            return Some(file.with_png(&source, &files.read(path, u64::MAX).ok()?));
        }
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let next =
            Lineage { art: self.art, files, folder, names: [&self.names[..], std::slice::from_ref(&name)].concat() };
        (self.names.len() <= LONGEST_LINEAGE).then(|| file.extended(&files.source(path)?, &next))
    }

    fn png(&self, name: &str) -> Result<Cow<'_, [u8]>, String> {
        let missing = |_| "there is no such file beside this one".to_owned();
        self.files.read(&format!("{}/{name}", self.folder), u64::MAX).map_err(missing)
    }
}

/// The inks that every sprite has.
fn palette() -> SpriteFile {
    static PALETTE: LazyLock<SpriteFile> = LazyLock::new(|| {
        let read = |source| SpriteFile::of_inks(&source);
        Folder::assets().source("palette.txt").and_then(read).expect("a test reads the palette")
    });
    PALETTE.clone()
}

/// The name that follows `word` at the start of a line of a sprite's file.
fn named_by(files: &Folder, asset: &Asset<Sprite>, word: &str) -> Option<String> {
    let source = files.source(asset.file.as_ref()?).ok()?;
    source.text().lines().find_map(|line| {
        let mut words = line.split_whitespace();
        words.next().filter(|first| *first == word).and(words.next()).map(Folder::stem)
    })
}

fn has_extension(file: &str, wanted: &str) -> bool {
    Path::new(file).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
