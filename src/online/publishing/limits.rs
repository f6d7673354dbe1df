//! How large, how many and how often.

use super::Refusal;
use crate::game::level::LoadedLevel;
use crate::game::store::Player;
use crate::online::database::{Database, LevelCounts};
use crate::support::{Problem, Source};

/// In bytes.
pub(super) const LARGEST_LEVEL: usize = 256 << 10;
/// Room for a recording of the largest level.
pub const LARGEST_UPLOAD: usize = 2 * LARGEST_LEVEL;
/// A short text can describe a vast level, since rows may be ragged.
const MOST_TILES: usize = 262_144;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Publishing")]
pub struct PublishingLimits {
    /// How many published levels to keep
    #[arg(long, value_name = "N", default_value_t = Self::default().max_published)]
    pub max_published: u32,
    /// How many of them may be one key's
    #[arg(long, value_name = "N", default_value_t = Self::default().max_published_per_key)]
    pub max_published_per_key: u32,
    /// How many levels a key may have checked in an hour
    #[arg(long, value_name = "N", default_value_t = Self::default().max_publish_rate)]
    pub max_publish_rate: u32,
}

impl Default for PublishingLimits {
    fn default() -> Self {
        Self { max_published: 20_000, max_published_per_key: 100, max_publish_rate: 20 }
    }
}

impl PublishingLimits {
    pub(super) fn has_room(&self, LevelCounts { all, own }: LevelCounts) -> Result<(), Refusal> {
        let reason = if own >= self.max_published_per_key {
            format!("you have published {own} levels, which is the limit; withdraw one under Published levels")
        } else if all >= self.max_published {
            format!("the server has {all} published levels, which is its limit")
        } else {
            return Ok(());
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

pub(super) fn load_within(source: Source) -> Result<LoadedLevel, Refusal> {
    let refuse = |problem| Err(source.error(problem).into());
    if source.text().len() > LARGEST_LEVEL {
        return refuse(Problem::whole(format!("is larger than the limit of {} KiB", LARGEST_LEVEL >> 10)));
    }
    // TOML lets some control characters through, and `get` may print the file on a terminal.
    if let Some((at, c)) = source.text().char_indices().find(|&(_, c)| c.is_control() && !matches!(c, '\n' | '\t')) {
        let message = format!("this is a control character (U+{:04X}); delete it", u32::from(c));
        return refuse(Problem::at(at..at + c.len_utf8(), message));
    }
    let loaded = LoadedLevel::parse(source.clone())?;
    let (size, tiles) = (loaded.level.size, loaded.level.tiles.len());
    if tiles > MOST_TILES {
        let message =
            format!("is {} by {} tiles, which is {tiles}; the limit is {MOST_TILES}", size.width, size.height);
        return refuse(Problem::whole(message));
    }
    Ok(loaded)
}
