//! Other programs' levels, turned into ours. `docs/importing.md` lists what becomes what.
//!
//! `tiled` and `ldtk` each read their format into a [`Map`], which holds what was drawn and what it is called.
//! `words`, `roles` and `plan` work out what those names mean, and `ground` what is solid where no name says.
//! `convert`, `objects` and `paths` put that into a `Draft`, and `limits` drops what a level cannot hold.
//! If asked to, `art` then gives the level the map's own pictures.

mod art;
mod choices;
mod convert;
mod draft;
mod ends;
mod ground;
mod ldtk;
mod limits;
mod map;
mod notes;
mod objects;
mod paths;
mod plan;
mod profile;
mod reader;
mod roles;
mod settings;
mod shapes;
#[cfg(test)]
mod tests;
mod text;
mod tiled;
mod words;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub use choices::Choices;
use serde::Deserialize;
use serde::de::IgnoredAny;

use self::art::{Art, Pictures};
use self::map::{Listed, Map};
use self::reader::Reader;
use crate::game::level::{FORMAT, LevelFile, MOST_LEVELS, PACK_FILE, Pack};
use crate::sim::TilePos;
use crate::support::{FileError, Folder, printable, text_value};

/// All that one file held.
pub struct Project {
    pub title: String,
    /// At least one.
    pub levels: Vec<Imported>,
    /// The files of its art, each with its name in a pack. None unless it was [kept](import_with_art).
    pub art: Vec<(String, Vec<u8>)>,
    /// What concerns no one level, such as the levels that were left out.
    pub notes: Vec<String>,
}

pub struct Imported {
    /// It builds without errors.
    pub level: LevelFile,
    /// The name of the world that it is in, or nothing.
    pub world: String,
    /// From the map's places to the level's.
    shift: TilePos,
    /// Whether there is any tile to stand on.
    has_floor: bool,
    /// What was dropped or guessed.
    pub notes: Vec<String>,
}

/// Whether the file is XML or JSON. No TOML file begins as those do.
pub fn is_map(path: &Path) -> bool {
    let mut opening = Vec::new();
    let is_read = path.is_file() && File::open(path).and_then(|file| file.take(1024).read_to_end(&mut opening)).is_ok();
    is_read && String::from_utf8_lossy(&opening).trim_start_matches('\u{feff}').trim_start().starts_with(['<', '{'])
}

/// A map as `play` and `check` take it, with no file written.
pub fn open(path: &Path) -> Result<Project, FileError> {
    import(path, &Choices::default()).map_err(|error| FileError::whole(path, format!("cannot be imported: {error:#}")))
}

pub fn import(path: &Path, choices: &Choices) -> Result<Project> {
    read(path, choices, None)
}

/// Keeps the map's own pictures, which must lie in or below `folder`.
pub fn import_with_art(path: &Path, choices: &Choices, folder: &Path) -> Result<Project> {
    read(path, choices, Some(Pictures::within(folder)?))
}

fn read(path: &Path, choices: &Choices, pictures: Option<Pictures>) -> Result<Project> {
    let title = stem(path);
    let mut reader = Reader::new(pictures);
    let text = reader.read(path)?;
    let mut left_out = Vec::new();
    let maps = match Format::of(path, &text)? {
        Format::Tiled => vec![tiled::read(path, &text, &mut reader)?],
        Format::TiledWorld => readable(tiled::read_world(path, &text, &mut reader)?, &mut left_out),
        Format::Ldtk => readable(ldtk::read_project(path, &text, &mut reader)?, &mut left_out),
        Format::LdtkLevel => vec![ldtk::read_level(path, &text, &mut reader)?],
        Format::Text => {
            ensure!(reader.pictures.is_none(), "a text level has no pictures; leave out --art");
            let mut level = text::read(&text)?.finish(&title)?;
            choices.keep_symbols(&mut level.level);
            return Ok(Project { title, levels: vec![level], art: Vec::new(), notes: Vec::new() });
        }
    };
    ensure!(
        !maps.is_empty(),
        "it has no levels{}",
        left_out.first().map_or(String::new(), |why| format!(" left; {why}"))
    );
    if let Some(refusal) = reader.pictures.as_mut().and_then(|pictures| pictures.refusal.take()) {
        return Err(refusal);
    }
    choices.ensure_all_apply(&maps)?;
    let (mut levels, mut art) = (Vec::new(), Art::default());
    for (map, mut imported) in convert_all(&maps, choices, &mut left_out)? {
        choices.keep_symbols(&mut imported.level);
        if reader.pictures.is_some() {
            art.dress(&mut imported, map, choices).with_context(|| format!("in the level `{}`", map.name))?;
        }
        levels.push(imported);
    }
    left_out.extend(reader.pictures.into_iter().flat_map(|pictures| pictures.notes));
    Ok(Project { title, levels, art: art.files()?, notes: left_out })
}

fn readable(listed: Vec<Listed>, left_out: &mut Vec<String>) -> Vec<Map> {
    let read = |Listed { name, map }| {
        map.map_err(|error| left_out.push(format!("dropped the level `{name}`: {error:#}"))).ok()
    };
    listed.into_iter().filter_map(read).collect()
}

/// A project often has a menu or a sketch among its levels, which must not cost it the rest.
fn convert_all<'a>(maps: &'a [Map], choices: &Choices, left_out: &mut Vec<String>) -> Result<Vec<(&'a Map, Imported)>> {
    if let [map] = maps {
        return Ok(vec![(map, convert::convert(map, choices)?)]);
    }
    let converted: Vec<_> = maps.iter().map(|map| convert::convert(map, choices)).collect();
    let some_have_floors = converted.iter().flatten().any(|level| level.has_floor);
    let mut levels = Vec::new();
    for (map, level) in maps.iter().zip(converted) {
        match level {
            Ok(level) if level.has_floor || !some_have_floors => levels.push((map, level)),
            Ok(_) => left_out.push(format!("dropped the level `{}`: it has no ground", map.name)),
            Err(error) => left_out.push(format!("dropped the level `{}`: {error:#}", map.name)),
        }
    }
    ensure!(!levels.is_empty(), "none of its {} levels can be played; {}", maps.len(), left_out[0]);
    Ok(levels)
}

fn ensure_few_levels(count: usize) -> Result<()> {
    ensure!(count <= MOST_LEVELS, "it has {count} levels, and the limit is {MOST_LEVELS}");
    Ok(())
}

fn stem(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}

enum Format {
    Tiled,
    TiledWorld,
    Ldtk,
    LdtkLevel,
    Text,
}

impl Format {
    fn of(path: &Path, text: &str) -> Result<Self> {
        /// The keys that tell one kind of JSON file from another.
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Keys {
            defs: Option<IgnoredAny>,
            layer_instances: Option<IgnoredAny>,
            layers: Option<IgnoredAny>,
            tilewidth: Option<IgnoredAny>,
            maps: Option<IgnoredAny>,
            patterns: Option<IgnoredAny>,
        }
        let opens_with = |opening: &str| text.trim_start().starts_with(opening);
        let is_tmx = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx"));
        if !opens_with("{") {
            let is_xml = is_tmx || ["<?xml", "<!", "<map", "<tileset"].into_iter().any(opens_with);
            return Ok(if is_xml { Self::Tiled } else { Self::Text });
        }
        Ok(match serde_json::from_str(text).context("it is not valid JSON")? {
            Keys { defs: Some(_), .. } => Self::Ldtk,
            Keys { layer_instances: Some(_), .. } => Self::LdtkLevel,
            Keys { layers: Some(_), tilewidth: Some(_), .. } => Self::Tiled,
            Keys { maps: Some(_), .. } | Keys { patterns: Some(_), .. } => Self::TiledWorld,
            Keys { tilewidth: Some(_), .. } => bail!("it is a tileset; import a map that uses it"),
            _ => bail!("it is JSON, but neither a Tiled map, which has `layers` and `tilewidth`, nor an LDtk project"),
        })
    }
}

impl Project {
    /// As a pack that is in the one file at `path`.
    pub fn pack(&self, path: &Path) -> Result<Pack, FileError> {
        let files = self.pack_files().into_iter().map(|(name, text)| (name, text.into_bytes()));
        Pack::unpacked(path, Folder::in_memory(path, files))
    }

    /// The names and texts of the files of a pack: each level's in order, and then pack.toml.
    pub fn pack_files(&self) -> Vec<(String, String)> {
        let line = |text: &str| text_value(&printable(text).chars().take(Pack::LONGEST_LINE).collect::<String>());
        let mut manifest = format!("format = {FORMAT}\ntitle = {}\n", line(&self.title));
        let mut taken = BTreeSet::from([PACK_FILE.to_string(), crate::game::config::FILE_NAME.to_string()]);
        let (mut files, mut world) = (Vec::new(), "");
        for imported in &self.levels {
            let file = free_file_name(&imported.level.name, &mut taken);
            manifest += &format!("\n[[levels]]\nfile = {}\n", text_value(&file));
            if std::mem::replace(&mut world, &imported.world) != imported.world {
                manifest += &format!("world = {}\n", line(world));
            }
            files.push((file, imported.level.to_toml()));
        }
        files.push((PACK_FILE.into(), manifest));
        files
    }
}

/// Only letters and digits of the name are kept, so it cannot become a path.
fn free_file_name(name: &str, taken: &mut BTreeSet<String>) -> String {
    let name: String = name.to_lowercase().chars().take(50).collect();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "level".into() } else { words.join("-") };
    let mut file = format!("{stem}.toml");
    for number in 2.. {
        if taken.insert(file.clone()) {
            break;
        }
        file = format!("{stem}-{number}.toml");
    }
    file
}
