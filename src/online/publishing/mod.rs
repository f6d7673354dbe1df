//! What stands between a player's level or pack and the server's list: limits, and proof that it can be won.

mod clearing;
mod limits;
mod packs;
mod published;
mod standalone;
#[cfg(test)]
mod tests;

use std::fmt;

use clearing::Proof;
pub use limits::{LARGEST_ZIP, PublishingLimits};
use published::OpenFiles;
pub use published::Published;

use crate::game::level::LoadedLevel;
use crate::game::library::SharedLevels;
use crate::game::run::{Inputs, Run};
use crate::game::store::{Player, TimedRun, Track};
use crate::online::database::{ClearedLevel, Code, Database, Failure};
use crate::sim::Rules;
use crate::support::jobs::{Job, Pool, Reporter};
use crate::support::{FileError, Source, Waker};

/// Its clones share everything.
#[derive(Clone)]
pub struct PublishService {
    pub database: Database,
    /// The host's.
    pub rules: Rules,
    limits: PublishingLimits,
    jobs: Pool,
    levels: SharedLevels,
    open_files: OpenFiles,
}

/// Publishing under way. It reports once, when the work is stored or refused, and dropping it cancels it.
pub type Publishing = Job<Result<Code, Refusal>>;
type Turns = Reporter<Result<Code, Refusal>>;

/// Why a level or a pack does not go up.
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
            Self::Level(error) => write!(f, "nothing was published\n{error}"),
            Self::Other(reason) => f.write_str(reason),
        }
    }
}

impl PublishService {
    pub fn new(database: Database, rules: Rules, limits: PublishingLimits, jobs: Pool, levels: SharedLevels) -> Self {
        Self { database, rules, limits, jobs, levels, open_files: OpenFiles::default() }
    }

    pub fn ensure_may_publish(maker: &Player) -> Result<(), Refusal> {
        limits::key_of(maker).map(drop)
    }

    /// Checks all that is quick to check, so that nobody clears a level that cannot go up.
    ///
    /// `level` is as its maker plays it, with whatever it takes from a pack.
    pub fn precheck(&self, maker: &Player, level: &LoadedLevel) -> Result<LoadedLevel, Refusal> {
        standalone::check_shelf_level(level)?;
        self.load_if_room(maker, level.source.text())
    }

    fn load_if_room(&self, maker: &Player, text: &str) -> Result<LoadedLevel, Refusal> {
        limits::key_of(maker)?;
        self.limits.has_room(self.database.counts(maker)?)?;
        limits::load_within(text)
    }

    /// Publishes a level's file. `own_run` is tried first, and then the solver.
    pub fn start_level(&self, maker: &Player, text: String, own_run: Option<Inputs>, waker: &Waker) -> Publishing {
        let proof = own_run.map(|inputs| Proof { inputs, partners: Vec::new() });
        self.start(maker, waker, move |service, maker, turns| service.publish_level(maker, &text, proof, turns))
    }

    /// Publishes a pack's zip, a level's file, or the level in a recording.
    pub fn start_file(&self, maker: &Player, file: Vec<u8>, waker: &Waker) -> Publishing {
        self.start(maker, waker, move |service, maker, turns| {
            limits::check_upload(&file)?;
            if limits::is_zip(&file) {
                return service.publish_pack(maker, &file, turns);
            }
            let not_text = |error| Refusal::Other(format!("the file must be a zip, or saved as UTF-8 ({error})"));
            let text = str::from_utf8(&file).map_err(not_text)?;
            match service.unpack_recording(text)? {
                Some((level, proof)) => service.publish_level(maker, level.text(), Some(proof), turns),
                None => service.publish_level(maker, text, None, turns),
            }
        })
    }

    fn start(
        &self,
        maker: &Player,
        waker: &Waker,
        publish: impl FnOnce(&Self, &Player, &Turns) -> Result<Code, Refusal> + Send + 'static,
    ) -> Publishing {
        let (service, maker) = (self.clone(), maker.clone());
        self.jobs.owned_by(maker.key()).start(waker, move |turns| {
            let result = Self::ensure_may_publish(&maker).and_then(|()| publish(&service, &maker, turns));
            turns.report(result.inspect(|code| tracing::info!(%code, maker = maker.name(), "published")));
        })
    }

    fn publish_level(&self, maker: &Player, text: &str, proof: Option<Proof>, turns: &Turns) -> Result<Code, Refusal> {
        if let Some(code) = self.database.same_level(maker, text)? {
            return Ok(code);
        }
        let level = self.load_if_room(maker, text)?;
        self.limits.count_try(&self.database, maker)?;
        let proof = clearing::clear(&level, &self.rules, proof, turns)?;
        let difficulty = clearing::grade(&level, &self.rules, &proof, turns)?.unwrap_or(0);
        let new = ClearedLevel {
            maker,
            name: &level.level.name,
            text,
            difficulty,
            winning_run: &TimedRun::new(&proof.inputs),
        };
        let track_of =
            |code: &Code| Track::new(&level.clone().published_as(code.to_string()), &self.rules).key().to_owned();
        self.database.add_level(&new, |counts| self.limits.has_room(counts), track_of)
    }

    /// The level's text and the inputs, if `text` is a run.
    fn unpack_recording(&self, text: &str) -> Result<Option<(Source, Proof)>, Refusal> {
        let source = Source::new("run.toml", text);
        if source.parse(|fields| Ok(fields.has("inputs"))) != Ok(true) {
            return Ok(None);
        }
        let run = Run::parse(&source, &self.rules)?;
        let no_level = "this run holds no level; record one with `tilehop play LEVEL --record RUN`";
        let level = run.level.clone().ok_or(Refusal::Other(no_level.into()))?;
        standalone::check_recording(&run, &self.rules)?;
        Ok(Some((level, run.into())))
    }
}
