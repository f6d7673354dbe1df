//! config.toml: where it is found, its defaults and its validation.

mod feel;
mod preferences;
mod recognize;
mod save;
mod tables;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
pub use feel::{TunedValues, short};
pub use preferences::{Camera, Display, Effects, Painter, Sound, View};
use recognize::is_tilehops;
pub use save::{save_preset, save_tuning, with_tuning};
pub use tables::{
    MOST_PHASES, MOST_STOPS, read_coordinate, read_pins, read_point, read_rules, read_setting, read_settings,
    write_changed_rules, write_pins, write_rules, write_table,
};

use crate::platform::keyboard::{Action, Bindings, KeyMode};
use crate::sim::{OwnNames, Rules, SettingTable};
use crate::support::{Expected, Field, FileError, Problem, Source, printable};

/// Every default, with comments: the file that `tilehop init` writes.
pub const DEFAULT_TEXT: &str = include_str!("../../../config.toml");

pub const FILE_NAME: &str = "config.toml";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub rules: Rules,
    /// Whether a game has lives to lose. `None` leaves it to the pack.
    pub count_lives: Option<bool>,
    pub camera: Camera,
    /// The player's own, for the tuning panel, by name.
    pub presets: Vec<(String, TunedValues)>,
    pub keys: Bindings,
    /// `None` chooses by the terminal.
    pub key_mode: Option<KeyMode>,
    pub display: Display,
    pub sound: Sound,
    /// The file it was read from, if any.
    pub path: Option<PathBuf>,
}

impl Config {
    /// Reads `chosen` if given, else ./config.toml if it is Tilehop's, else the user's, else takes the defaults.
    pub fn find(chosen: Option<&Path>) -> Result<Self, FileError> {
        let here = Path::new(FILE_NAME);
        let found = chosen.or_else(|| is_tilehops(here).then_some(here)).map(Path::to_path_buf);
        match found.or_else(|| Self::user_path().filter(|path| path.exists())) {
            Some(path) => Self::load(&path),
            None => Ok(Self::default()),
        }
    }

    /// The config.toml in `folder`, if it has one that is Tilehop's.
    pub fn in_folder(folder: &Path) -> Option<Result<Self, FileError>> {
        let path = folder.join(FILE_NAME);
        is_tilehops(&path).then(|| Self::load(&path))
    }

    /// Where this user's own config is, or would be.
    pub fn user_path() -> Option<PathBuf> {
        Some(etcetera::choose_base_strategy().ok()?.config_dir().join("tilehop").join(FILE_NAME))
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        let mut config = Self::parse(&Source::read(path)?)?;
        for file in config.sound.files.values_mut() {
            *file = path.with_file_name("").join(&file);
        }
        Ok(Self { path: Some(path.into()), ..config })
    }

    pub fn parse(source: &Source) -> Result<Self, FileError> {
        source.parse(|mut file| {
            file.format(FORMAT)?;
            let pins = tables::read_values(&mut file, &OwnNames::default())?;
            let mut config = Self { rules: Rules::default().pinned(&pins), ..Self::default() };
            config.camera = config.camera.with(&pins.camera);
            (config.keys, config.key_mode) = file.read("keys", read_keys)?.unwrap_or_default();
            config.count_lives = file.read("game", read_count_lives)?.flatten();
            config.presets = file.read("presets", read_presets)?.unwrap_or_default();
            config.display = file.read("display", Display::read)?.unwrap_or_default();
            config.sound = file.read("sound", Sound::read)?.unwrap_or_default();
            file.finish().map(|()| config)
        })
    }
}

/// Each is laid over the defaults.
fn read_presets(field: &Field) -> Result<Vec<(String, TunedValues)>, Problem> {
    let preset = |entry: &Field| {
        let mut table = entry.table()?;
        let feel = TunedValues::default().pinned(&tables::read_feel(&mut table)?);
        table.finish().map(|()| (printable(entry.key), feel))
    };
    field.table()?.rest().iter().map(preset).collect()
}

fn read_count_lives(field: &Field) -> Result<Option<bool>, Problem> {
    let mut table = field.table()?;
    let count_lives = table.read("count_lives", Field::flag)?;
    table.finish().map(|()| count_lives)
}

fn read_keys(field: &Field) -> Result<(Bindings, Option<KeyMode>), Problem> {
    let modes = [
        ("auto", None),
        ("release", Some(KeyMode::Release)),
        ("hold", Some(KeyMode::Hold)),
        ("latch", Some(KeyMode::Latch)),
    ];
    let mode = field.table()?.read("mode", |mode| mode.choice("key mode", modes))?;
    let names = || Action::ALL.iter().map(|action| action.name()).chain(["mode"]).collect();
    let bindings = field.deserialize(&["mode"]).map_err(|problem| problem.wanting(Expected::OneOfKeys(names())))?;
    Ok((bindings, mode.flatten()))
}
