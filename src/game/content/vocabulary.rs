//! The themes, sprites and kinds that a level may name: the game's, its pack's and its own.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use toml::Table;
use toml_edit::Value as Toml;

use super::SPRITE_FOLDER;
use super::carrying::{portable_table, used_by};
use super::things::{Definition, ENEMIES_KEY, SpriteChoice, THINGS_KEY, Things, own_names};
use crate::game::level::without_pose;
use crate::sim::{
    Category, Kind, KindSettings, OwnKind, OwnKinds, OwnNames, Theme, Thing, USUAL_SPRITE, Value, lasting,
};
use crate::support::{Field, FileError, Folder, Problem, Source, inline_table, same_name};

const MOST_THEMES: usize = 1024;
const LONGEST_THEME: usize = 255;

/// Cheap to clone. The default has only the game's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vocabulary {
    pack: Arc<PackVocabulary>,
    level_things: Arc<[Definition]>,
    /// The level's, then those of the pack's that it has not replaced.
    own_kinds: OwnKinds,
    own_names: Arc<OwnNames>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct PackVocabulary {
    themes: Vec<&'static str>,
    sprites: BTreeSet<String>,
    things: Arc<[Definition]>,
    /// One for each of `things`, which all its levels share.
    kinds: Vec<Arc<OwnKind>>,
}

static BUILT_IN_SPRITES: LazyLock<BTreeSet<String>> = LazyLock::new(|| sprites_in(&Folder::assets()));
static CAMPAIGN_SPRITES: LazyLock<BTreeSet<String>> = LazyLock::new(|| sprites_in(&Folder::campaign()));

fn sprites_in(folder: &Folder) -> BTreeSet<String> {
    folder.list(SPRITE_FOLDER).iter().map(|file| Folder::stem(file)).collect()
}

impl PackVocabulary {
    fn has_sprite(&self, name: &str) -> bool {
        let name = without_pose(name);
        let known = [&self.sprites, &*BUILT_IN_SPRITES, &*CAMPAIGN_SPRITES];
        name == USUAL_SPRITE || known.iter().any(|sprites| sprites.contains(name))
    }

    /// A sprite of the campaign must be asked for, so that one which it gains changes no other pack's look.
    fn kind(&self, thing: &Definition) -> Arc<OwnKind> {
        thing.kind(|sprite| match sprite {
            SpriteChoice::Named(name) => self.has_sprite(name),
            SpriteChoice::Namesake(name) => self.sprites.contains(*name) || BUILT_IN_SPRITES.contains(*name),
        })
    }
}

impl Vocabulary {
    /// That of a pack.
    pub(super) fn new(themes: Vec<&'static str>, sprites: BTreeSet<String>, things: Arc<[Definition]>) -> Self {
        let mut pack = PackVocabulary { themes, sprites, things, kinds: Vec::new() };
        pack.kinds = pack.things.iter().map(|thing| pack.kind(thing)).collect();
        Self { pack: pack.into(), ..Self::default() }.with_level_things(Arc::default())
    }

    /// Its pack's, with these things of a level in place of any that it had.
    pub fn with_level_things(&self, level_things: Arc<[Definition]>) -> Self {
        let of_level = level_things.iter().map(|thing| self.pack.kind(thing));
        let is_kept = |kind: &&Arc<OwnKind>| !level_things.iter().any(|own| same_name(own.name, kind.name));
        let own_kinds: OwnKinds = of_level.chain(self.pack.kinds.iter().filter(is_kept).cloned()).collect();
        let own_names = own_names(own_kinds.iter().map(|kind| (kind.name, kind.base)), &self.pack.themes).into();
        Self { pack: self.pack.clone(), level_things, own_kinds, own_names }
    }

    /// Reads the `things` of a level of this pack.
    pub fn read_level_things(&self, field: &Field, source: &Source) -> Result<Things, Problem> {
        Things::read(&[(field.clone(), source)], &self.pack.things, &self.pack.themes).map_err(first_problem)
    }

    /// Its pack's, with the things of the level whose text is `source`. The rest of that is not looked at.
    pub fn of_level(&self, source: &Source) -> Result<Self, FileError> {
        let things = source.parse(|mut file| file.read(THINGS_KEY, |field| self.read_level_things(field, source)))?;
        Ok(self.with_level_things(things.unwrap_or_default().definitions))
    }

    /// Its pack's, with a level's things that are given as the table that [`written`](Self::written) makes.
    pub fn with_written(&self, things: &Table) -> Result<Self, FileError> {
        self.of_level(&Source::new("", &format!("{THINGS_KEY} = {}", inline_table(things))))
    }

    /// What a file's `things` key would hold in order to define these.
    pub fn written(things: &[Definition]) -> Table {
        things.iter().map(|thing| (thing.name.to_owned(), thing.written.clone().into())).collect()
    }

    pub fn level_things(&self) -> &Arc<[Definition]> {
        &self.level_things
    }

    /// The pack's things, each with its kind.
    pub(super) fn pack_things(&self) -> impl Iterator<Item = (&Definition, &OwnKind)> {
        self.pack.things.iter().zip(self.pack.kinds.iter().map(|kind| &**kind))
    }

    /// The level's and the pack's kinds alone.
    pub fn own_kinds(&self) -> &OwnKinds {
        &self.own_kinds
    }

    /// What they add to the options of a setting.
    pub fn own_names(&self) -> &OwnNames {
        &self.own_names
    }

    pub fn themes(&self) -> impl Iterator<Item = Theme> {
        Theme::ALL.into_iter().chain(self.pack.themes.iter().map(|name| Theme::Own(name)))
    }

    /// Whether the pack, the game or its campaign has the sprite that a `sprite` setting names.
    pub fn has_sprite(&self, name: &str) -> bool {
        self.pack.has_sprite(name)
    }

    /// A plain thing of each kind that can be placed, the maker's first. One of those hides the game's of its name.
    pub fn kinds(&self) -> impl Iterator<Item = Thing> {
        let own = self.own_kinds.iter().filter(|kind| kind.category() != Category::Missiles).map(Thing::of_own);
        own.chain(Kind::placeable().filter(|kind| self.own_kind(kind.name).is_none()).map(Thing::plain))
    }

    pub fn own_kind(&self, name: &str) -> Option<&Arc<OwnKind>> {
        self.own_kinds.iter().find(|kind| kind.name == name)
    }

    pub fn with_symbol(&self, symbol: char) -> Option<Thing> {
        let own = self.own_kinds.iter().find(|kind| kind.symbol == Some(symbol));
        own.map(Thing::of_own).or_else(|| Kind::with_symbol(symbol).map(Thing::plain))
    }

    /// `thing` with its kind as that is defined now, and the settings that still apply. `None` if the kind is gone.
    pub fn current(&self, thing: &Thing) -> Option<Thing> {
        let Some(own) = &thing.own else { return Some(thing.clone()) };
        let own = self.own_kind(own.name)?;
        let mut current = Thing::of_own(own);
        let applies = |name: &str, value: &Value| {
            own.base == thing.kind && current.setting(name).is_some_and(|setting| setting.admits(value))
        };
        let mut settings = thing.settings.clone();
        settings.retain(|name, value| applies(name, value));
        current.settings = settings;
        Some(current)
    }

    /// What a recording needs in order to play `level` without the pack, under the settings `kinds`.
    pub fn entries(&self, level: Option<&Source>, kinds: &KindSettings) -> impl Iterator<Item = (&'static str, Toml)> {
        let carried = |(thing, kind): (&Definition, &OwnKind)| (thing.name.into(), portable_table(thing, kind).into());
        let (things, themes) =
            (Table::from_iter(used_by(self, level, kinds).into_iter().map(carried)), &self.pack.themes);
        let things = (!things.is_empty()).then(|| inline_table(&things).into());
        let themes = (!themes.is_empty()).then(|| themes.iter().copied().collect());
        [(THINGS_KEY, things), ("themes", themes)].into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    /// Reads [`entries`](Self::entries) back.
    pub fn read(field: &Field, source: &Source) -> Result<Self, Problem> {
        let mut table = field.table()?;
        let theme = |field: &Field| Ok(lasting(&field.text(LONGEST_THEME)?));
        let themes = table.read("themes", |field| field.list(MOST_THEMES)?.iter().map(theme).collect())?;
        let themes: Vec<_> = themes.unwrap_or_default();
        let tables = [THINGS_KEY, ENEMIES_KEY].into_iter().filter_map(|key| Some((table.take(key)?, source)));
        let things = Things::read(&Vec::from_iter(tables), &[], &themes).map_err(first_problem)?;
        table.finish()?;
        Ok(Self::new(themes, BTreeSet::new(), things.definitions))
    }
}

/// For an error that can only be in the file that is being read.
fn first_problem(mut error: FileError) -> Problem {
    error.problems.swap_remove(0)
}
