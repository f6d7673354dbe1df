//! A pack: a folder of levels, with a pack.toml that orders them and tells their story.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::{Credit, EarlierMedals, FORMAT, LoadedLevel};
use crate::game::config::read_pins;
use crate::game::content::{ContentFiles, PackCharacters, PackContent};
use crate::game::import;
use crate::sim::Pins;
use crate::support::{Field, Fields, FileError, Folder, Problem, Source, printable, same_file_name};

pub const PACK_FILE: &str = "pack.toml";

pub const MOST_LEVELS: usize = 1000;
/// The most gems that it may take to open a level.
const MOST_GEMS: u32 = 100_000;
/// How many folders below its pack.toml a level may be.
pub const DEEPEST: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack {
    pub title: String,
    /// What the hero says as a new game begins.
    pub greeting: String,
    /// The story before the first level.
    pub intro: String,
    /// The story after the last.
    pub ending: String,
    /// They follow the ending.
    pub credits: Vec<Credit>,
    /// The times of whole games are compared only within an edition. The first has no name.
    pub edition: String,
    pub levels: Vec<PackLevel>,
    pub pins: Pins,
    pub characters: PackCharacters,
    /// Whether a game has lives to lose, if the pack says. Without them it counts deaths.
    pub count_lives: Option<bool>,
    /// Whether its levels may be played in any order, as those of a plain folder may.
    pub all_open: bool,
    /// Its folder, or the one file that holds it all. `None` for the campaign built into the binary.
    pub folder: Option<PathBuf>,
    /// What that one file held.
    pub unpacked: Option<Folder>,
    /// For a plain folder inside a pack, that pack, whose content it has.
    pub outer: Option<Arc<Pack>>,
    /// Whether its levels are a player's on a server, and so are [limited](LoadedLevel::limited).
    pub is_limited: bool,
    /// The code under which a server has published it.
    pub code: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackLevel {
    /// From the pack's folder, which it never leaves, with `/` between its parts.
    pub file: String,
    /// The name of the world that begins with this level, or nothing.
    pub world: String,
    /// The story before this level, or nothing.
    pub story: String,
    /// The story after it, or nothing.
    pub ending: String,
    /// Whether the pack's credits follow that story.
    pub has_credits: bool,
    pub earlier_medals: Vec<EarlierMedals>,
    /// How many of the pack's gems it takes to open it.
    pub gems: Option<u32>,
    /// The file of the level whose secret exit leads to it.
    pub secret_of: Option<String>,
    /// Whether it is reached only by a door in another level.
    pub behind_door: bool,
}

impl PackLevel {
    /// Whether it lies off the main path, which a game follows to the pack's ending.
    pub fn is_extra(&self) -> bool {
        self.gems.is_some() || self.is_hidden()
    }

    /// Whether the way to it is found inside another level.
    pub fn is_hidden(&self) -> bool {
        self.secret_of.is_some() || self.behind_door
    }
}

impl Pack {
    pub const LONGEST_LINE: usize = 200;
    pub const LONGEST_STORY: usize = 10_000;

    /// The campaign.
    pub fn built_in() -> Result<Self, FileError> {
        static CAMPAIGN: LazyLock<Result<Pack, FileError>> =
            LazyLock::new(|| Pack::parse_in(&Folder::campaign().source(PACK_FILE)?, &Folder::campaign()));
        CAMPAIGN.clone()
    }

    /// The levels that take two heroes, which every server offers in co-op.
    pub fn two_by_two() -> Result<Self, FileError> {
        Self::unpacked(Path::new("two-by-two"), Folder::two_by_two())
    }

    /// The pack that the one file at `path` held. Without a pack.toml, it is its levels in order of name.
    pub fn unpacked(path: &Path, files: Folder) -> Result<Self, FileError> {
        let mut pack = if files.has(PACK_FILE) {
            Self::parse_in(&files.source(PACK_FILE)?, &files)?
        } else {
            let names = files.list("").into_iter().filter(|name| is_level_name(name) && !name.starts_with("themes/"));
            let levels = names.take(MOST_LEVELS).map(|file| PackLevel { file, ..PackLevel::default() });
            Self { levels: levels.collect(), all_open: true, ..Self::default() }
        };
        if pack.title.is_empty() {
            pack.title = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        }
        Ok(Self { folder: Some(path.into()), unpacked: Some(files), ..pack })
    }

    /// A pack.toml by itself, with no file of things and no theme beside it.
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        Self::parse_in(source, &Folder::in_memory(Path::new(""), []))
    }

    /// A pack.toml, with the things that `files` add to it.
    pub fn parse_in(source: &Source, files: &Folder) -> Result<Self, FileError> {
        let document = source.document()?;
        let mut fields = document.fields();
        let mut pack = Self::read_story_and_levels(&mut fields).map_err(|problem| source.error(problem))?;
        pack.characters = PackCharacters::read(&mut fields, source, files, |name| pack.lists(name))?;
        pack.pins = read_pins(&mut fields, &pack.characters.own_names).map_err(|problem| source.error(problem))?;
        fields.finish().map(|()| pack).map_err(|problem| source.error(problem))
    }

    fn read_story_and_levels(fields: &mut Fields) -> Result<Self, Problem> {
        fields.format(FORMAT)?;
        let levels = fields.read("levels", |field| field.list(MOST_LEVELS))?.unwrap_or_default();
        let pack = Self {
            title: fields.read("title", read_line)?.unwrap_or_default(),
            greeting: fields.read("greeting", read_line)?.unwrap_or_default(),
            intro: fields.read("intro", read_story)?.unwrap_or_default(),
            ending: fields.read("ending", read_story)?.unwrap_or_default(),
            credits: fields.read("credits", Credit::read_all)?.unwrap_or_default(),
            edition: fields.read("edition", read_line)?.unwrap_or_default(),
            levels: levels.iter().map(read_entry).collect::<Result<_, _>>()?,
            count_lives: fields.read("count_lives", Field::flag)?,
            ..Self::default()
        };
        pack.check_entrances(&levels).map(|()| pack)
    }

    /// The title that its pack.toml gives, which may be empty. `None` if that cannot be read.
    pub fn written_title(&self) -> Option<String> {
        let manifest = self.source(PACK_FILE).ok()?;
        manifest.parse(|mut fields| Self::read_story_and_levels(&mut fields)).ok().map(|pack| pack.title)
    }

    /// `entries` are where its levels were listed.
    fn check_entrances(&self, entries: &[Field]) -> Result<(), Problem> {
        for (index, (level, entry)) in self.levels.iter().zip(entries).enumerate() {
            if let Some(entrance) = &level.secret_of
                && !self.levels[..index].iter().any(|earlier| earlier.file == *entrance)
            {
                let message =
                    format!("`secret_of` must name a level that is listed before this one, and {entrance} is not");
                return Err(entry.table()?.require("secret_of")?.problem(message));
            }
        }
        Ok(())
    }

    pub fn lists(&self, file: &str) -> bool {
        self.levels.iter().any(|level| level.file == file || !file.is_ascii() && same_file_name(&level.file, file))
    }

    /// The place among its levels of the one that a door names, with or without the file's extension.
    pub fn place_of(&self, file: &str) -> Option<usize> {
        let file = folder_entry(file)?;
        let place =
            |name: fn(&str) -> &str| self.levels.iter().position(|level| same_file_name(name(&level.file), &file));
        fn stem(file: &str) -> &str {
            file.rsplit_once('.').map_or(file, |(stem, _)| stem)
        }
        // A zip has `cave.tmx` as `cave.tmx.toml`.
        place(|file| file).or_else(|| place(stem)).or_else(|| place(|file| stem(stem(file))))
    }

    /// Where one of its levels is on disk, unless it is built in or zipped.
    pub fn path(&self, level: &PackLevel) -> Option<PathBuf> {
        self.files().on_disk(&level.file)
    }

    /// All that it holds: levels, art and sounds.
    pub fn files(&self) -> Folder {
        match (&self.unpacked, &self.folder) {
            (Some(files), _) => files.clone(),
            (None, Some(folder)) => Folder::Disk(folder.clone()),
            (None, None) => Folder::campaign(),
        }
    }

    /// Reads one of its levels, under its pins.
    pub fn level(&self, level: &PackLevel) -> Result<LoadedLevel, FileError> {
        self.build(self.source(&level.file)?)
    }

    /// The text of one of its levels, followed by those of its things that the level uses, so that it opens by itself.
    pub fn text_to_copy(&self, level: &PackLevel) -> Result<String, FileError> {
        Ok(self.with_things_used(&self.source(&level.file)?))
    }

    /// The same for the text of any level.
    pub fn with_things_used(&self, level: &Source) -> String {
        level.text().to_owned() + &self.characters.things.text_for(level, &self.content().vocabulary)
    }

    /// Its art, sound and things, as its files have them now. A plain folder of levels has none of its own.
    pub fn content(&self) -> PackContent {
        let files = self.files();
        if self.unpacked.is_none() && !files.has(PACK_FILE) {
            return self.outer.as_deref().map(Self::content).unwrap_or_default();
        }
        PackContent::of(ContentFiles::list(files, |name| self.lists(name)), &self.characters)
    }

    /// The text of one of its files. That of a map is what `import` would write.
    pub fn source(&self, file: &str) -> Result<Source, FileError> {
        match self.files() {
            Folder::Disk(folder) if import::is_map(&folder.join(file)) => Ok(map_as_level(&folder.join(file))?.0),
            // A level may be a link to one that is kept elsewhere.
            Folder::Disk(folder) => Source::read(&folder.join(file)),
            files => match files.source(file)? {
                source if source.text().trim_start().starts_with(['<', '{']) => {
                    let message = "a map cannot be read inside a zip; unzip it, or make the zip with `tilehop export`";
                    Err(source.error(Problem::whole(message)))
                }
                source => Ok(source),
            },
        }
    }

    /// Reads a level with the pack's content, and lays its own pins over the pack's.
    pub fn build(&self, source: Source) -> Result<LoadedLevel, FileError> {
        self.build_with(source, self.content())
    }

    /// The same, for one who builds many levels and so keeps its [`content`](Self::content).
    pub fn build_with(&self, source: Source, content: PackContent) -> Result<LoadedLevel, FileError> {
        let mut loaded = LoadedLevel::parse_with(source, content)?;
        let level = Arc::make_mut(&mut loaded.level);
        level.pins = self.pins.overlaid(&level.pins);
        loaded.code.clone_from(&self.code);
        if self.is_limited { loaded.limited() } else { Ok(loaded) }
    }
}

/// A map that a pack lists, as the text of a level, with the importer's notes.
pub fn map_as_level(path: &Path) -> Result<(Source, Vec<String>), FileError> {
    let project = import::open(path)?;
    let [imported] = &project.levels[..] else {
        let count = project.levels.len();
        return Err(FileError::whole(path, format!("it has {count} levels; import it, and list each in {PACK_FILE}")));
    };
    let source = Source::new(&format!("{} as imported", path.display()), &imported.level.to_toml());
    Ok((source, [&imported.notes[..], &project.notes].concat()))
}

/// Whether a file, going by its name alone, is a level.
pub fn is_level_name(path: impl AsRef<Path>) -> bool {
    let name = path.as_ref().file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_other = name.starts_with('.') || name.ends_with(".run.toml") || matches!(&*name, "config.toml" | PACK_FILE);
    name.ends_with(".toml") && !is_other
}

/// Whether `path` is named as a pack.toml is, in any letter case.
pub fn is_pack_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PACK_FILE))
}

fn read_line(field: &Field) -> Result<String, Problem> {
    field.text(Pack::LONGEST_LINE)
}

fn read_story(field: &Field) -> Result<String, Problem> {
    field.prose(Pack::LONGEST_STORY)
}

/// A file's name alone, or a table with it.
fn read_entry(field: &Field) -> Result<PackLevel, Problem> {
    if !field.is_table() {
        return Ok(PackLevel { file: read_file_name(field)?, ..PackLevel::default() });
    }
    let mut table = field.table()?;
    let level = PackLevel {
        file: read_file_name(&table.require("file")?)?,
        world: table.read("world", read_line)?.unwrap_or_default(),
        story: table.read("story", read_story)?.unwrap_or_default(),
        ending: table.read("ending", read_story)?.unwrap_or_default(),
        has_credits: table.read("credits", Field::flag)?.unwrap_or_default(),
        earlier_medals: table.read("earlier_medals", EarlierMedals::read_all)?.unwrap_or_default(),
        gems: table.read("gems", |field| field.whole(0, MOST_GEMS))?,
        secret_of: table.read("secret_of", read_file_name)?,
        behind_door: table.read("behind_door", Field::flag)?.unwrap_or_default(),
    };
    table.finish().map(|()| level)
}

fn read_file_name(field: &Field) -> Result<String, Problem> {
    folder_entry(field.raw_text()?).ok_or_else(|| {
        field.problem(format!("a pack's level must be a file in the pack's folder, or at most {DEEPEST} folders down"))
    })
}

/// A path from a pack's folder as a pack.toml lists it, if it may.
pub fn folder_entry(path: &str) -> Option<String> {
    let name = path.trim().replace('\\', "/");
    let name = name.trim_start_matches("./");
    let mut parts = Path::new(name).components();
    let inside = parts.clone().all(|part| matches!(part, Component::Normal(_))) && parts.nth(DEEPEST + 1).is_none();
    (inside && !name.is_empty() && printable(name) == name).then(|| name.into())
}
