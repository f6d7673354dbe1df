//! How large, how many and how often.

use std::path::Path;

use super::Refusal;
use crate::game::level::LoadedLevel;
use crate::game::load::{self, Loaded};
use crate::game::store::Player;
use crate::online::database::{Database, LevelCounts};
use crate::support::{FileError, Folder, Problem, Source};

/// What messages call a published level's file. It also names a level that gives no name.
const FILE_NAME: &str = "level.toml";

// In bytes.
pub(super) const LARGEST_LEVEL: usize = 256 << 10;
/// Room for a recording of the largest level.
pub(super) const LARGEST_RUN: usize = 2 * LARGEST_LEVEL;
pub const LARGEST_ZIP: usize = 4 << 20;

const MOST_PACKS_PER_KEY: u32 = 10;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Publishing")]
pub struct PublishingLimits {
    /// How many published levels to keep
    #[arg(long, value_name = "N", default_value_t = Self::default().max_published)]
    pub max_published: u32,
    /// How many of them may be one key's
    #[arg(long, value_name = "N", default_value_t = Self::default().max_published_per_key)]
    pub max_published_per_key: u32,
    /// How many of them may be packs, each of up to 4 MiB
    #[arg(long, value_name = "N", default_value_t = Self::default().max_published_packs)]
    pub max_published_packs: u32,
    /// How many levels a key may have checked in an hour
    #[arg(long, value_name = "N", default_value_t = Self::default().max_publish_rate)]
    pub max_publish_rate: u32,
}

impl Default for PublishingLimits {
    fn default() -> Self {
        Self { max_published: 20_000, max_published_per_key: 100, max_published_packs: 500, max_publish_rate: 20 }
    }
}

impl PublishingLimits {
    pub(super) fn has_room(&self, LevelCounts { all, own, .. }: LevelCounts) -> Result<(), Refusal> {
        let reason = if own >= self.max_published_per_key {
            format!("you have published {own} levels, which is the limit; withdraw one under Published levels")
        } else if all >= self.max_published {
            format!("the server has {all} published levels, which is its limit")
        } else {
            return Ok(());
        };
        Err(Refusal::Other(reason))
    }

    pub(super) fn has_room_for_pack(&self, counts: LevelCounts) -> Result<(), Refusal> {
        let reason = if counts.own_packs >= MOST_PACKS_PER_KEY {
            format!(
                "you have published {} packs, which is the limit; withdraw one under Published levels",
                counts.own_packs
            )
        } else if counts.all_packs >= self.max_published_packs {
            format!("the server has {} published packs, which is its limit", counts.all_packs)
        } else {
            return self.has_room(counts);
        };
        Err(Refusal::Other(reason))
    }

    pub(super) fn count_try(&self, database: &Database, maker: &Player) -> Result<(), Refusal> {
        let most = self.max_publish_rate;
        let Some(seconds) = database.count_try(key_of(maker)?, most)? else { return Ok(()) };
        let minutes = seconds.div_ceil(60);
        Err(Refusal::Other(format!("the limit is {most} tries at publishing an hour; try again in {minutes} min")))
    }
}

pub(super) fn key_of(maker: &Player) -> Result<&str, Refusal> {
    maker.key().ok_or(Refusal::Other("guests cannot publish; connect with an SSH key (`ssh-keygen` makes one)".into()))
}

pub(super) fn is_zip(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04")
}

pub(super) fn check_upload(file: &[u8]) -> Result<(), Refusal> {
    if file.len() <= if is_zip(file) { LARGEST_ZIP } else { LARGEST_RUN } {
        return Ok(());
    }
    let (level, run, zip) = (LARGEST_LEVEL >> 10, LARGEST_RUN >> 10, LARGEST_ZIP >> 20);
    Err(Refusal::Other(format!(
        "the file is larger than the limit of {level} KiB for a level, {run} KiB for a recording, or {zip} MiB for a zip"
    )))
}

/// A level's text, as a pack that has nothing else.
pub(super) fn open_alone(text: &str) -> Result<Loaded, FileError> {
    let nowhere = Path::new("");
    load::open_files(nowhere, Folder::in_memory(nowhere, [(FILE_NAME.into(), text.into())]))
}

pub(super) fn load_alone(text: &str) -> Result<LoadedLevel, FileError> {
    open_alone(text)?.levels[0].load()
}

pub(super) fn check_length(source: &Source) -> Result<(), FileError> {
    let too_long = || Problem::whole(format!("is larger than the limit of {} KiB", LARGEST_LEVEL >> 10));
    if source.text().len() > LARGEST_LEVEL { Err(source.error(too_long())) } else { Ok(()) }
}

pub(super) fn load_within(text: &str) -> Result<LoadedLevel, Refusal> {
    let source = Source::new(FILE_NAME, text);
    check_length(&source)?;
    // TOML lets some control characters through, and `get` may print the file on a terminal.
    if let Some((at, c)) = source.text().char_indices().find(|&(_, c)| c.is_control() && !matches!(c, '\n' | '\t')) {
        let message = format!("this is a control character (U+{:04X}); delete it", u32::from(c));
        return Err(source.error(Problem::at(at..at + c.len_utf8(), message)).into());
    }
    Ok(load_alone(text)?.limited()?)
}
