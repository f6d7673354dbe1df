//! From a code to the levels that it stands for, of which all players share one copy.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::{PublishService, limits, packs};
use crate::game::level::{LoadedLevel, Pack};
use crate::online::database::{Code, Failure, Listing, Pending, PublishedFile};
use crate::support::{FileError, Waker};

/// A published level or pack, within the server's limits and ready to play.
pub struct Published {
    pub code: Code,
    /// A single level is a pack of one. Its levels, wherever they are loaded, have the code and so their own boards.
    pub pack: Arc<Pack>,
    /// One for each of the pack's. There is at least one.
    pub levels: Vec<LoadedLevel>,
}

/// Those that somebody is using.
pub(super) type OpenFiles = Arc<Mutex<Vec<Weak<Published>>>>;

impl PublishService {
    /// Reads and loads in the background. The error is for the player.
    pub fn open(&self, code: &Code, waker: &Waker) -> Pending<Result<Arc<Published>, String>> {
        let (service, code) = (self.clone(), code.clone());
        self.database.ask(waker, move |_| Ok(service.load(&code)))
    }

    /// As [`open`](Self::open), but it waits for the disk.
    pub fn load(&self, code: &Code) -> Result<Arc<Published>, String> {
        let listing = self.listing(code)?;
        let mut open = self.open_files.lock();
        open.retain(|published| published.strong_count() > 0);
        if let Some(published) = open.iter().filter_map(Weak::upgrade).find(|published| published.code == *code) {
            return Ok(published);
        }
        let published = self.build(listing, &self.file(code)?);
        let published =
            Arc::new(published.map_err(|error| format!("{code} cannot be played here: {}", error.one_line()))?);
        open.push(Arc::downgrade(&published));
        Ok(published)
    }

    /// The limits are checked each time, since it may have been published under older ones.
    fn build(&self, Listing { code, name, .. }: Listing, file: &PublishedFile) -> Result<Published, FileError> {
        let loaded = match file {
            PublishedFile::Level(text) => limits::open_alone(text)?,
            PublishedFile::Pack(zip) => packs::open(zip)?,
        };
        let pack = Pack { title: name, code: Some(code.to_string()), is_limited: true, ..loaded.into_pack()? };
        let levels = pack.levels.iter().map(|level| self.levels.level(&pack, level)).collect::<Result<_, _>>()?;
        Ok(Published { code, pack: pack.into(), levels })
    }

    pub fn file(&self, code: &Code) -> Result<PublishedFile, String> {
        found(self.database.published_file(code), code)
    }

    pub fn listing(&self, code: &Code) -> Result<Listing, String> {
        found(self.database.listing(code), code)
    }
}

fn found<T>(read: rusqlite::Result<Option<T>>, code: &Code) -> Result<T, String> {
    read.map_err(|error| Failure::from(error).to_string())?.ok_or_else(|| format!("no level has the code {code}"))
}
