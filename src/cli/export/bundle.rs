//! What goes into a zip: the levels, all that they use, and their licences.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use foldhash::HashMap;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, DocumentMut, Formatted, Item, KeyMut};

use super::documents;
use crate::cli::check::{self, RUN_EXTENSION};
use crate::game::content::Vocabulary;
use crate::game::level::{FORMAT, LevelFile, PACK_FILE, Pack, Unpinned, folder_entry};
use crate::game::load::{self, LevelEntry, Loaded, Usage};
use crate::sim::{Pins, Rules};
use crate::support::{Folder, LARGEST_UNPACKED, Source, same_name, zip_up};

/// The keys of a pack.toml that make no sense for some levels out of the pack.
const WHOLE_PACK_KEYS: [&str; 5] = ["title", "intro", "ending", "credits", "levels"];

pub struct Bundle {
    manifest: DocumentMut,
    vocabulary: Vocabulary,
    /// By their names in the zip.
    levels: BTreeMap<String, BundledLevel>,
    /// The stored runs that prove its levels, to `check` and to a server.
    runs: BTreeMap<String, String>,
    /// Where the art, sound and documents come from.
    folder: Folder,
    /// Those of them that go along.
    copied: BTreeSet<String>,
    /// What the maker may expect in it and will not find, each with the reason.
    pub left_out: Vec<String>,
}

struct BundledLevel {
    source: Source,
    /// Its own over its pack's, as its maker plays it.
    pins: Pins,
}

impl Bundle {
    pub fn of(loaded: &Loaded) -> Result<Self> {
        loaded.ensure_levels()?;
        let first = &loaded.levels[0];
        let pack = first.pack.as_ref().or(loaded.pack.as_ref());
        let mut bundle = Self {
            manifest: DocumentMut::new(),
            vocabulary: first.content().vocabulary.clone(),
            levels: BTreeMap::new(),
            runs: BTreeMap::new(),
            folder: pack.map_or_else(|| Folder::in_memory(Path::new(""), []), |pack| pack.files()),
            copied: BTreeSet::new(),
            left_out: Vec::new(),
        };
        let mut title = String::new();
        for entry in &loaded.levels {
            title = bundle.add_level(entry)?;
        }
        if let Some(pack) = loaded.pack.as_ref().filter(|_| !loaded.is_one_level) {
            title.clone_from(&pack.title);
        }
        let is_whole_pack = pack == loaded.pack.as_ref();
        bundle.write_manifest(loaded, title, is_whole_pack)?;

        let files = &first.content().files;
        let unreadable = Vec::from_iter(files.problems().iter().map(ToString::to_string));
        ensure!(unreadable.is_empty(), "its art or sound has problems\n{}", unreadable.join("\n"));
        let thing_files = first.pack.as_ref().map(|pack| pack.characters.thing_files.clone()).unwrap_or_default();
        let texts = bundle.levels.values().map(|level| level.source.clone());
        let things = thing_files.iter().filter_map(|file| files.source(file).ok());
        let usage = Usage::of(files, texts.chain([bundle.manifest_source()]).chain(things));
        bundle.copied = usage.used;
        bundle.copied.extend(thing_files);
        let all = bundle.folder.list("");
        let taken = Vec::from_iter(bundle.names());
        let documents =
            Vec::from_iter(all.into_iter().filter(|file| documents::goes_along(file, taken.iter().copied())));
        bundle.copied.extend(documents);

        let unlisted = loaded.unlisted().into_iter();
        bundle
            .left_out
            .extend(unlisted.map(|file| format!("{file} is left out, because {PACK_FILE} does not list it")));
        let unused = usage.unused.keys().filter(|_| is_whole_pack);
        bundle.left_out.extend(unused.map(|file| format!("{file} is left out, because nothing uses it")));
        Ok(bundle)
    }

    /// Gives the level's name.
    fn add_level(&mut self, entry: &LevelEntry) -> Result<String> {
        let (loaded, name) = (entry.load()?, name_in_zip(entry));
        if let Ok(run) = entry.source_beside(RUN_EXTENSION) {
            let run_name = Path::new(&name).with_extension(RUN_EXTENSION).to_string_lossy().into();
            self.runs.insert(run_name, without_folder(&run));
        }
        self.levels.insert(name, BundledLevel { source: loaded.source, pins: loaded.level.pins.clone() });
        Ok(loaded.level.name.clone())
    }

    fn write_manifest(&mut self, loaded: &Loaded, title: String, is_whole_pack: bool) -> Result<()> {
        if self.folder.has(PACK_FILE) {
            self.manifest = self.folder.source(PACK_FILE)?.text().parse()?;
        }
        if !is_whole_pack {
            self.manifest.retain(|key, _| !WHOLE_PACK_KEYS.iter().any(|name| same_name(key, name)));
        }
        let maps = loaded.levels.iter().filter(|entry| entry.is_listed_map());
        RenameLevels(maps.map(|entry| (entry.file.clone(), name_in_zip(entry))).collect())
            .visit_document_mut(&mut self.manifest);
        let files = Array::from_iter(loaded.levels.iter().map(name_in_zip));
        let defaults =
            [("format", i64::from(FORMAT).into()), ("title", title.into()), ("levels", toml_edit::value(files))];
        for (name, value) in defaults {
            if !self.manifest.iter().any(|(key, _)| same_name(key, name)) {
                self.manifest.insert(name, value);
            }
        }
        Ok(())
    }

    fn manifest_source(&self) -> Source {
        Source::new(PACK_FILE, &self.manifest.to_string())
    }

    /// The folder on the disk that its pack came from.
    pub fn folder(&self) -> Option<&Path> {
        if let Folder::Disk(path) = &self.folder { Some(path) } else { None }
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Of its files, in the zip's order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let others = BTreeSet::from_iter(self.levels.keys().chain(self.runs.keys()).chain(&self.copied));
        std::iter::once(PACK_FILE).chain(others.into_iter().map(String::as_str))
    }

    /// What the first level that takes anything from the rules `mine` takes.
    pub fn unpinned(&self, mine: &Rules) -> Option<Unpinned> {
        self.levels.values().map(|level| Unpinned::of(&level.pins, mine)).find(|unpinned| !unpinned.is_empty())
    }

    /// Makes every level play for everybody as it does under the rules `mine`.
    pub fn pin(&mut self, mine: &Rules) -> Result<()> {
        Unpinned::of(&Pack::parse_in(&self.manifest_source(), &self.folder)?.pins, mine).pin_into(&mut self.manifest);
        let pack_pins = Pack::parse_in(&self.manifest_source(), &self.folder)?.pins;
        for BundledLevel { source, pins } in self.levels.values_mut() {
            let own_pins = LevelFile::parse_with(source, &self.vocabulary)?.0.pins;
            // The pack's pins do not reach all: a level that gives its jump by a force sets the pack's jump aside.
            let rest = Unpinned::towards(&pack_pins.overlaid(&own_pins), &mine.pinned(pins));
            if !rest.is_all_pinned() {
                let mut file: DocumentMut = source.text().parse()?;
                rest.pin_into(&mut file);
                *source = Source::new(source.name(), &file.to_string());
            }
        }
        Ok(())
    }

    /// The zip, if `check` accepts it both with no config and under the rules `mine`.
    pub fn zip(&self, mine: &Rules) -> Result<Vec<u8>> {
        let bytes = zip_up(self.names().map(|name| Ok((name.to_owned(), self.read(name)?))))?;
        // Only a stored run can pass under one config and fail under another.
        let defaults = Rules::default();
        for rules in std::iter::once(&defaults).chain((!self.runs.is_empty()).then_some(mine)) {
            // It is called by its folder, so that a message names the maker's own file.
            let errors = check::errors(load::open_zip(&self.folder.shown(""), &bytes)?, rules)?;
            ensure!(errors.is_empty(), "`tilehop check` would not accept it\n{}", errors.join("\n"));
        }
        Ok(bytes)
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        Ok(match (self.levels.get(name), self.runs.get(name)) {
            _ if name == PACK_FILE => self.manifest.to_string().into(),
            (Some(level), _) => level.source.text().into(),
            (_, Some(run)) => run.clone().into(),
            _ => (self.folder.read(name, LARGEST_UNPACKED))
                .map_err(|error| io::Error::other(format!("{name}: {error}")))?
                .into(),
        })
    }
}

/// A map goes in as the level that it stands for, since it may need tilesets from anywhere on its maker's disk.
fn name_in_zip(entry: &LevelEntry) -> String {
    if entry.is_listed_map() { format!("{}.toml", entry.file) } else { entry.file.clone() }
}

/// The text of a run. One that an earlier version recorded names its level by a whole path.
fn without_folder(run: &Source) -> String {
    let Ok(mut document) = run.text().parse::<DocumentMut>() else { return run.text().into() };
    let level = document.get_mut("level").and_then(Item::as_table_like_mut);
    if let Some(file) = level.and_then(|level| level.get_mut("file")) {
        *file = toml_edit::value(Source::new(file.as_str().unwrap_or_default(), "").without_folder().name());
    }
    document.to_string()
}

/// Changes the names of files in a pack.toml's `levels`.
struct RenameLevels(HashMap<String, String>);

impl VisitMut for RenameLevels {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut, item: &mut Item) {
        if ["levels", "file", "secret_of"].iter().any(|name| same_name(&key, name)) {
            visit_mut::visit_table_like_kv_mut(self, key, item);
        }
    }

    fn visit_string_mut(&mut self, text: &mut Formatted<String>) {
        if let Some(name) = folder_entry(text.value()).and_then(|file| self.0.get(&file)) {
            *text = Formatted::new(name.clone());
        }
    }
}
