//! Sprites and themes: those in `assets/`, and a pack's own laid over them. Each is decoded when it is first drawn.

use std::borrow::Cow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use foldhash::HashMap;

use super::pixel_art::FINEST_ART;
use super::sprite::{Sheet, Sprite};
use super::sprite_file::{Neighbours, SpriteFile};
use super::sprite_png::png_pixels;
use super::sprite_survey::Survey;
use super::theme::ThemeFile;
use super::viewport::FULL_ART;
use crate::game::content::{ContentFiles, DecodedCache, PackContent, SPRITE_FOLDER, THEME_FOLDER};
use crate::game::level::Pack;
use crate::sim::{Kind, Role, Theme, Thing, Tile, Vec2};
use crate::support::{FileError, Folder, Source};

/// How many sprites may follow one from another by `like`.
const LONGEST_LIKE_CHAIN: usize = 4;

/// Clones share one copy.
#[derive(Clone, Debug)]
pub struct Art(Arc<Library>);

#[derive(Debug)]
struct Library {
    files: Arc<ContentFiles>,
    sprites: HashMap<String, Asset<Sprite>>,
    /// Of those that are text.
    surveys: HashMap<String, Survey>,
    themes: HashMap<String, Asset<ThemeFile>>,
    /// For the sprite of each of a pack's things, that of the kind it is like, in case its own is broken.
    fallbacks: HashMap<&'static str, &'static str>,
    /// A thing of each kind that its sprites may be for.
    kinds: Vec<Thing>,
    /// Has whatever this lacks.
    beneath: Option<Art>,
    /// Of PNGs, so far. A sheet counts once for each sprite that reads it.
    pixels_read: AtomicUsize,
    finest_size: OnceLock<u8>,
}

/// What a sprite has cost to decode.
pub struct SpriteCost {
    pub name: String,
    /// Of all its frames, at every size.
    pub dots: usize,
    /// Those of them that are at 8 to a tile.
    pub full_art_dots: usize,
    /// Of its largest frame, in tiles.
    pub longest_side: i32,
    /// Of the PNGs that it and the sprites before it were cut from.
    pub pixels_read: usize,
}

/// A file that is parsed when it is first needed, since one level uses only a part of the art.
#[derive(Debug)]
struct Asset<T> {
    /// `None` for a sprite of the art beneath that is `like` one of these, and so changes with it.
    file: Option<String>,
    /// `None` if it has a problem, which has been reported.
    parsed: OnceLock<Option<T>>,
}

impl<T> Asset<T> {
    /// By name. Of two files with one name, that with the later extension counts.
    fn all(files: &ContentFiles, folder: &str, extensions: &[&str]) -> HashMap<String, Self> {
        let having = |extension| files.names_in(folder).filter(move |file| has_extension(file, extension));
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
        Self::list(ContentFiles::built_in().into(), Vec::new(), None)
    }

    /// A pack's sprites and themes over the game's own. Its levels and players share one copy.
    pub fn of(content: &PackContent) -> Self {
        static PACKS: DecodedCache<Art> = DecodedCache::empty();
        PACKS.get(content, || {
            if [SPRITE_FOLDER, THEME_FOLDER].iter().all(|folder| content.files.names_in(folder).next().is_none()) {
                return Self::load();
            }
            Self::of_afresh(content)
        })
    }

    /// The campaign's sprites serve every level, so that one of its own looks the same in a recording or as a copy.
    fn campaign() -> &'static Self {
        static CAMPAIGN: LazyLock<Art> =
            LazyLock::new(|| Art::of(&Pack::built_in().map(|pack| pack.content()).unwrap_or_default()));
        &CAMPAIGN
    }

    /// As [`of`](Self::of), in a copy that nobody shares.
    pub fn of_afresh(content: &PackContent) -> Self {
        let kinds = content.vocabulary.own_kinds().iter().map(Thing::of_own).chain(Kind::all().map(Thing::plain));
        Self::list(content.files.clone(), kinds.collect(), Some(Self::load()))
    }

    /// Decodes its own sprites as they are asked for, so that the caller can stop at a limit.
    pub fn sprite_costs(&self) -> impl Iterator<Item = SpriteCost> {
        self.0.sprites.keys().map(|name| {
            let animations = self.own_sprite(name).into_iter().flat_map(|sprite| &sprite.animations);
            let frames = animations.flat_map(|it| it.frames.iter().map(|frame| (it.sheet, frame.size)));
            let (mut dots, mut full_art_dots, mut longest_side) = (0, 0, 0);
            for (sheet, size) in frames {
                dots += (size.x * size.y) as usize;
                full_art_dots += usize::from(sheet == Sheet::Pixels(FULL_ART)) * (size.x * size.y) as usize;
                let tile = match sheet {
                    Sheet::Pixels(tile) => tile,
                    Sheet::Fine(_) => FULL_ART,
                    Sheet::Text => continue,
                };
                longest_side = longest_side.max(size.x.max(size.y) / i32::from(tile));
            }
            SpriteCost {
                name: name.clone(),
                dots,
                full_art_dots,
                longest_side,
                pixels_read: self.0.pixels_read.load(Ordering::Relaxed),
            }
        })
    }

    fn count_pixels(&self, png: &[u8]) {
        self.0.pixels_read.fetch_add(png_pixels(png), Ordering::Relaxed);
    }

    fn list(files: Arc<ContentFiles>, kinds: Vec<Thing>, beneath: Option<Self>) -> Self {
        let fallbacks =
            kinds.iter().map(|thing| (thing.sprite(), thing.kind.sprite)).filter(|(own, base)| own != base).collect();
        let mut sprites = Asset::all(&files, SPRITE_FOLDER, &["png", "txt"]);
        let survey = |(name, asset): (&String, &Asset<_>)| {
            let file = asset.file.as_ref().filter(|file| has_extension(file, "txt"))?;
            Some((name.clone(), Survey::of(files.source(file).ok()?.text())))
        };
        let surveys = HashMap::from_iter(sprites.iter().filter_map(survey));
        // A sheet that a sprite cuts up is no sprite itself.
        if beneath.is_some() {
            let sheets = Vec::from_iter(surveys.values().flat_map(|survey| &survey.sheets));
            let is_png = |asset: &Asset<_>| asset.file.as_ref().is_some_and(|file| has_extension(file, "png"));
            sprites.retain(|name, asset| !(is_png(asset) && sheets.contains(&name)));
        }
        for library in beneath.iter().map(|art| &art.0).filter(|_| !sprites.is_empty()).collect::<Vec<_>>() {
            let follows = |survey: &Survey| survey.likes.iter().any(|it| sprites.contains_key(it));
            let followers = library.surveys.iter().filter(|(_, survey)| follows(survey));
            for (name, _) in Vec::from_iter(followers) {
                sprites.entry(name.clone()).or_insert(Asset { file: None, parsed: OnceLock::new() });
            }
        }
        let themes = Asset::all(&files, THEME_FOLDER, &["toml"]);
        Self(Arc::new(Library {
            files,
            sprites,
            surveys,
            themes,
            fallbacks,
            kinds,
            beneath,
            pixels_read: 0.into(),
            finest_size: OnceLock::new(),
        }))
    }

    /// Decodes every file that is this art's own, and gives the problems found among its files.
    pub fn decode_all(&self) -> Vec<FileError> {
        self.0.sprites.keys().for_each(|name| _ = self.own_sprite(name));
        self.0.themes.keys().for_each(|name| _ = self.own_theme(name));
        self.0.files.problems()
    }

    /// How many dots real pixels add to that many at 8 to a tile, by enlarging all of the art to match its finest.
    pub fn enlarged_dots(&self, dots: usize) -> usize {
        let (finest, full) = (usize::from(self.finest_size()), usize::from(FULL_ART));
        dots * (finest * finest - full * full) / (full * full)
    }

    /// The pixels to a tile at which real pixels show it: those of a pack's finest sprite, or half as many if that is too fine.
    pub(super) fn finest_size(&self) -> u8 {
        let size = |(name, asset): (&String, &Asset<Sprite>)| {
            let file = asset.file.as_ref()?;
            let survey = self.0.surveys.get(name);
            if has_extension(file, "png") || !survey?.sheets.is_empty() {
                return Some(self.own_sprite(name)?.finest_size());
            }
            survey?.finest_size
        };
        *self.0.finest_size.get_or_init(|| {
            let finest =
                self.0.sprites.iter().filter(|_| self.0.beneath.is_some()).filter_map(size).fold(FULL_ART, u8::max);
            if finest > FINEST_ART { finest / 2 } else { finest }
        })
    }

    fn has_sprite(&self, name: &str) -> bool {
        self.0.sprites.contains_key(name) || self.0.beneath.as_ref().is_some_and(|art| art.has_sprite(name))
    }

    /// Whether it has such a sprite, or one to show in its place.
    pub fn can_draw(&self, name: &str) -> bool {
        self.sprite_or_stand_in(name).is_some()
    }

    /// A theme that it lacks is drawn as the default one.
    pub(super) fn theme(&self, theme: Theme) -> &ThemeFile {
        match (self.own_theme(theme.name()), &self.0.beneath) {
            (Some(file), _) => file,
            (None, Some(beneath)) => beneath.theme(theme),
            (None, None) => self.own_theme(Theme::default().name()).expect("a test reads every built-in theme"),
        }
    }

    /// The sprite of that name, or the one that the theme has in its place.
    pub(super) fn sprite(&self, theme: &ThemeFile, name: &str) -> Option<&Sprite> {
        self.sprite_or_stand_in(theme.sprites.get(name).map_or(name, String::as_str))
    }

    fn find_sprite(&self, name: &str) -> Option<&Sprite> {
        self.own_sprite(name).or_else(|| self.0.beneath.as_ref()?.find_sprite(name))
    }

    fn sprite_or_stand_in(&self, name: &str) -> Option<&Sprite> {
        let of_base = || self.0.beneath.as_ref()?.find_sprite(self.0.fallbacks.get(name)?);
        self.find_sprite(name).or_else(|| Self::campaign().own_sprite(name)).or_else(of_base)
    }

    fn own_theme(&self, name: &str) -> Option<&ThemeFile> {
        let asset = self.0.themes.get(name)?;
        let file = asset.file.as_ref()?;
        self.decoded(asset, || {
            let base = |like| self.0.beneath.as_ref().map(|art| art.theme(like));
            let namesake = Theme::ALL.into_iter().find(|theme| theme.name() == name).unwrap_or_default();
            ThemeFile::parse(&self.0.files.source(file)?, namesake, &base, &|sprite| self.has_sprite(sprite))
        })
    }

    fn own_sprite(&self, name: &str) -> Option<&Sprite> {
        let asset = self.0.sprites.get(name)?;
        self.decoded(asset, || {
            let chain = LikeChain {
                art: self,
                files: &self.0.files,
                folder: "",
                names: Vec::new(),
                tiles_wide: self.tiles_wide(name),
            };
            let sprite = chain.extend(palette(), name).unwrap_or_else(|| Ok(palette()))?.finish()?;
            if sprite.animations.is_empty() {
                let shown = self.0.files.shown(asset.file.as_deref().unwrap_or(name));
                let message = "there is no drawing here; one begins with a heading such as `[8 idle]`";
                return Err(FileError::whole(&shown, message));
            }
            Ok(sprite.completed(name, self.0.beneath.as_ref().and_then(|art| art.find_sprite(name))))
        })
    }

    /// How many tiles wide the things are that a sprite is for, so that a boss's picture fills its hitbox.
    fn tiles_wide(&self, sprite: &str) -> i32 {
        let mut figures = Vec::new();
        // One with a width to set has its picture repeated, a tile at a time.
        for thing in
            self.0.kinds.iter().filter(|it| it.sprite() == sprite && it.kind.setting_for(Role::Width).is_none())
        {
            thing.preview(Vec2::ZERO, &|_| Tile::Air, &mut figures);
        }
        let widths =
            figures.iter().filter(|figure| figure.sprite == sprite).map(|figure| figure.hitbox.w.round() as i32);
        widths.min().unwrap_or(1).max(1)
    }

    fn decoded<'a, T>(&self, asset: &'a Asset<T>, decode: impl FnOnce() -> Result<T, FileError>) -> Option<&'a T> {
        asset.parsed.get_or_init(|| decode().map_err(|problem| self.0.files.report(problem)).ok()).as_ref()
    }
}

/// The sprites that are being read, each of which is `like` the next.
struct LikeChain<'a> {
    art: &'a Art,
    /// Where the last of them is.
    files: &'a ContentFiles,
    folder: &'a str,
    names: Vec<String>,
    /// Of the first of them.
    tiles_wide: i32,
}

impl Neighbours for LikeChain<'_> {
    fn extend(&self, file: SpriteFile, name: &str) -> Option<Result<SpriteFile, FileError>> {
        let name = name.to_lowercase();
        // A pack's sprite that is like its own name starts from the one that it replaces.
        let is_own = |art: &Art| art.0.beneath.is_none() || !self.names.contains(&name);
        let mut arts = std::iter::successors(Some(self.art), |art| art.0.beneath.as_ref()).filter(|art| is_own(art));
        let (files, path) = arts.find_map(|art| Some((&*art.0.files, art.0.sprites.get(&name)?.file.as_ref()?)))?;
        if has_extension(path, "png") {
            let source = Source::new(&files.shown(path).to_string_lossy(), "");
            let bytes = files.bytes(path).inspect(|bytes| self.art.count_pixels(bytes));
            return Some(bytes.and_then(|bytes| file.with_png(&source, &bytes, self.tiles_wide)));
        }
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let next = LikeChain { files, folder, names: [&self.names[..], std::slice::from_ref(&name)].concat(), ..*self };
        (self.names.len() <= LONGEST_LIKE_CHAIN).then(|| file.extended(&files.source(path)?, &next))
    }

    fn png(&self, name: &str) -> Result<Cow<'_, [u8]>, String> {
        let missing = |_| "there is no such file beside this one".to_owned();
        self.files
            .read(&format!("{}/{name}", self.folder))
            .inspect(|bytes| self.art.count_pixels(bytes))
            .map_err(missing)
    }

    fn tiles_wide(&self) -> i32 {
        self.tiles_wide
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

fn has_extension(file: &str, wanted: &str) -> bool {
    Path::new(file).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
