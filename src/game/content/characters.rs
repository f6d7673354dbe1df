//! The things of a pack: those in its pack.toml, and those in the files of its `things` folder.

use super::files::{THEME_FOLDER, THING_FOLDER, files_in, own_themes};
use super::things::{ENEMIES_KEY, THINGS_KEY, Things, own_names};
use crate::game::level::FORMAT;
use crate::sim::OwnNames;
use crate::support::{Field, Fields, FileError, Folder, Problem, Source};

const MOST_FILES: usize = 64;

/// What a pack.toml says of the pack's content.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackCharacters {
    pub hero: Option<String>,
    pub things: Things,
    /// The files of its `things` folder that are not levels.
    pub thing_files: Vec<String>,
    /// What the rest of the pack.toml may name.
    pub own_names: OwnNames,
}

impl PackCharacters {
    pub const LONGEST_HERO: usize = 16;

    /// Takes its keys from `file`, which is the top table of `manifest`. `folder` has the pack's other files.
    pub fn read(
        file: &mut Fields,
        manifest: &Source,
        folder: &Folder,
        is_level: impl Fn(&str) -> bool,
    ) -> Result<Self, FileError> {
        let hero = file.read("hero", |field| field.text(Self::LONGEST_HERO)).map_err(|it| manifest.error(it))?;
        let names = Vec::from_iter(files_in(folder, THING_FOLDER).filter(|(name, _)| !is_level(name)));
        if let Some((name, _)) = names.get(MOST_FILES) {
            let message = format!("there are too many files of things; the limit is {MOST_FILES}");
            return Err(FileError::whole(&folder.shown(name), message).coded("too-large"));
        }
        let read = |(name, largest): &(String, u64)| {
            Source::from_bytes(&folder.shown(name), folder.read(name, *largest).map(Vec::from))
        };
        let sources = names.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let documents = sources.iter().map(Source::document).collect::<Result<Vec<_>, _>>()?;

        let own = [THINGS_KEY, ENEMIES_KEY].into_iter().filter_map(|key| file.take(key));
        let (mut tables, mut thing_files) = (Vec::from_iter(own.map(|field| (field, manifest))), Vec::new());
        for (((name, _), source), document) in names.iter().zip(&sources).zip(&documents) {
            // A level that is not listed yet may lie in any folder.
            if !document.fields().has("tiles") {
                let things = read_file(document.fields()).map_err(|problem| source.error(problem))?;
                tables.extend(things.map(|field| (field, source)));
                thing_files.push(name.clone());
            }
        }
        let themes = own_themes(files_in(folder, THEME_FOLDER).map(|(name, _)| name).filter(|name| !is_level(name)));
        let things = Things::read(&tables, &[], &themes)?;
        let own_names = own_names(things.definitions.iter().map(|it| (it.name, it.base)), &themes);
        Ok(Self { hero: hero.filter(|name| !name.is_empty()), things, thing_files, own_names })
    }
}

fn read_file(mut file: Fields) -> Result<Option<Field>, Problem> {
    file.format(FORMAT)?;
    let things = file.take(THINGS_KEY);
    file.finish().map(|()| things)
}
