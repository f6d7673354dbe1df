//! What stands between a player's level and the server's list: limits, and proof that it can be won.

mod clearing;
mod limits;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::atomic::AtomicBool;

pub use limits::{LARGEST_UPLOAD, PublishingLimits};

use crate::game::level::LoadedLevel;
use crate::game::run::{Inputs, Run};
use crate::game::store::{Player, TimedRun, Track};
use crate::online::database::{ClearedLevel, Code, Database, Failure, Listing};
use crate::sim::Rules;
use crate::support::jobs::{Job, Pool};
use crate::support::{FileError, Source, Waker};

/// What messages call a published level's file. It also names a level that gives no name.
const FILE_NAME: &str = "level.toml";

/// Its clones share everything.
#[derive(Clone)]
pub struct PublishService {
    pub database: Database,
    /// The host's.
    pub rules: Rules,
    pub limits: PublishingLimits,
    pub jobs: Pool,
}

/// Why a level does not go up.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// With the place in its file.
    Level(FileError),
    Other(String),
}

impl From<FileError> for Refusal {
    fn from(error: FileError) -> Self {
        Self::Level(error)
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        Self::Other(Failure::from(error).to_string())
    }
}

impl Refusal {
    /// A line for each cause, without quoting the file.
    pub fn in_brief(&self) -> String {
        match self {
            Self::Level(FileError { source, problems }) => {
                Vec::from_iter(problems.iter().map(|problem| problem.one_line(source))).join("\n")
            }
            Self::Other(reason) => format!("Sorry, {reason}."),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(error) => write!(f, "the level was not published\n{error}"),
            Self::Other(reason) => f.write_str(reason),
        }
    }
}

impl PublishService {
    /// Why a file past [`LARGEST_UPLOAD`] is refused.
    pub fn too_large() -> String {
        let (level, run) = (limits::LARGEST_LEVEL >> 10, LARGEST_UPLOAD >> 10);
        format!("the file is larger than the limit of {level} KiB for a level, or {run} KiB for a recording")
    }

    /// Checks all that is quick to check, so that nobody clears a level that cannot go up.
    pub fn precheck(&self, maker: &Player, text: &str) -> Result<LoadedLevel, Refusal> {
        limits::key_of(maker)?;
        self.limits.has_room(self.database.counts(maker)?)?;
        limits::load_within(Source::new(FILE_NAME, text))
    }

    /// Publishes a level's file, or the level in a recording. The job reports once, when the level is stored or refused.
    ///
    /// `own_run` or the recording is tried first, and then the solver.
    pub fn start(
        &self,
        maker: &Player,
        text: String,
        own_run: Option<Inputs>,
        waker: &Waker,
    ) -> Job<Result<Code, Refusal>> {
        let (publish_service, maker) = (self.clone(), maker.clone());
        self.jobs.start(waker, move |reporter| {
            reporter.report(publish_service.publish(&maker, text, own_run, reporter.cancelled()));
        })
    }

    fn publish(
        &self,
        maker: &Player,
        text: String,
        own_run: Option<Inputs>,
        cancel: &AtomicBool,
    ) -> Result<Code, Refusal> {
        let (text, own_run) = self.unpack_recording(&text)?.unwrap_or((text, own_run));
        limits::key_of(maker)?;
        if let Some(code) = self.database.same_level(maker, &text)? {
            return Ok(code);
        }
        let level = self.precheck(maker, &text)?;
        self.limits.count_try(&self.database, maker)?;
        let cleared = clearing::clear(&level, &self.rules, own_run, cancel)?;
        let winning_run = &TimedRun::new(&cleared.inputs);
        let new =
            ClearedLevel { maker, name: &level.level.name, text: &text, difficulty: cleared.difficulty, winning_run };
        let track_of =
            |code: &Code| Track::new(&level.clone().published_as(code.to_string()), &self.rules).key().to_owned();
        let code = self.database.add_level(&new, |counts| self.limits.has_room(counts), track_of)?;
        tracing::info!(%code, maker = maker.name(), "published");
        Ok(code)
    }

    /// The level's text and the inputs, if `text` is a run.
    fn unpack_recording(&self, text: &str) -> Result<Option<(String, Option<Inputs>)>, Refusal> {
        let source = Source::new("run.toml", text);
        if source.parse(|fields| Ok(fields.has("inputs"))) != Ok(true) {
            return Ok(None);
        }
        let Run { level, inputs, .. } = Run::parse(&source, &self.rules)?;
        let no_level = "this run holds no level; record one with `tilehop play LEVEL --record RUN`";
        Ok(Some((level.ok_or(Refusal::Other(no_level.into()))?.text().into(), Some(inputs))))
    }

    /// The file as its maker sent it.
    pub fn text(&self, code: &Code) -> Result<String, String> {
        found(self.database.level_text(code), code)
    }

    pub fn listing(&self, code: &Code) -> Result<Listing, String> {
        found(self.database.listing(code), code)
    }

    /// The level whose [text](Self::text) this is.
    pub fn level(code: &Code, text: &str) -> Result<LoadedLevel, String> {
        let loaded = LoadedLevel::parse(Source::new(FILE_NAME, text));
        Ok(loaded.map_err(|error| error.one_line())?.published_as(code.to_string()))
    }
}

fn found<T>(read: rusqlite::Result<Option<T>>, code: &Code) -> Result<T, String> {
    read.map_err(|error| Failure::from(error).to_string())?.ok_or_else(|| format!("no level has the code {code}"))
}
