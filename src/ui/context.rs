//! What all of one player's screens share. What only some need is handed to them when they open.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::Flags;
use super::notices::Notices;
use crate::game::config::Config;
use crate::game::content::PackContent;
use crate::game::library::{Library, Memory};
use crate::game::matches::Recorder;
use crate::game::sound::{Cue, Sound};
use crate::game::store::{Disk, Saves};
use crate::online::{Account, Host, Leaderboard, Login};
use crate::platform::keyboard::Layout;
use crate::platform::terminal::{Capabilities, Link};
use crate::render::Art;
use crate::support::Waker;
use crate::support::jobs::Pool;

pub struct Context {
    /// Since the session began.
    pub now: Duration,
    pub terminal: Terminal,
    /// This player's own copy.
    pub config: Config,
    /// As its file has it, without unsaved tuning.
    pub saved_config: Config,
    pub flags: Flags,
    pub art: Art,
    /// For background threads: it causes an `advance` and a redraw.
    pub waker: Waker,
    pub notices: Notices,
    pub library: Library,
    /// For slow work, which no screen does itself.
    pub jobs: Pool,
    pub saves: Saves,
    pub sound: Sound,
    pub recorder: Option<Recorder>,
    /// The two parts of a server that any level which is played there has to do with.
    server: Option<(Arc<Login>, Leaderboard)>,
}

/// What is known of the player's terminal just now.
pub struct Terminal {
    pub capabilities: Capabilities,
    pub window: Size,
    pub link: Link,
    pub(super) layout: Layout,
    /// False from when the link falls behind until it is clear again.
    pub(super) has_room_for_decoration: bool,
}

impl Terminal {
    pub(super) fn set_link(&mut self, link: Link) {
        self.link = link;
        if let Link::Clear | Link::Behind = link {
            self.has_room_for_decoration = link == Link::Clear;
        }
    }
}

impl Context {
    /// For a player on this machine. With no `data_dir`, nothing is saved.
    pub fn local(config: Config, data_dir: Option<PathBuf>, capabilities: Capabilities, waker: Waker) -> Self {
        let (library, jobs) = (Library::local(data_dir.clone()), Pool::for_this_machine());
        let mut context = Self::new(config, Art::load(), library, jobs, capabilities, waker);
        if let Some(data_dir) = data_dir {
            context.saves = Saves::local(&data_dir, Disk::start(), context.waker.clone());
        }
        if !context.terminal.capabilities.remote {
            context.sound = Sound::with_speaker();
        }
        context
    }

    /// For a player on a server. `waker` is the one that they were admitted with.
    pub fn remote(host: &Host, account: &Account, capabilities: Capabilities, waker: Waker) -> Self {
        let config = Config { path: None, ..host.config.clone() };
        let library = match account.shelf.clone() {
            Some(shelf) => Library::new(shelf, host.levels.clone()),
            None => Library::new(Memory::default(), host.levels.clone()),
        };
        Self {
            saves: host.database.saves(&account.player, host.most_saves, waker.clone()),
            server: Some((account.login.clone(), account.leaderboard.clone())),
            ..Self::new(config, host.art.clone(), library, host.jobs.clone(), capabilities, waker)
        }
    }

    fn new(config: Config, art: Art, library: Library, jobs: Pool, capabilities: Capabilities, waker: Waker) -> Self {
        let (window, link, layout) = (Size::ZERO, Link::Clear, Layout::default());
        Self {
            now: Duration::ZERO,
            terminal: Terminal { capabilities, window, link, layout, has_room_for_decoration: true },
            saved_config: config.clone(),
            config,
            flags: Flags::default(),
            art,
            waker,
            notices: Notices::default(),
            library,
            jobs,
            saves: Saves::in_memory(),
            sound: Sound::default(),
            recorder: None,
            server: None,
        }
    }

    /// Only a local player may touch this machine's files.
    pub fn is_local(&self) -> bool {
        self.server.is_none()
    }

    /// How the others on a server see this player.
    pub fn login(&self) -> Option<&Login> {
        self.server.as_ref().map(|(login, _)| &**login)
    }

    pub fn leaderboard(&self) -> Option<&Leaderboard> {
        self.server.as_ref().map(|(_, leaderboard)| leaderboard)
    }

    pub fn art_of(&self, content: &PackContent) -> Art {
        Art::of(content)
    }

    /// The packs and levels in the player's own folder, then those that they made elsewhere.
    pub fn own_paths(&self) -> Vec<PathBuf> {
        let mut paths = self.library.contents();
        let known = Vec::from_iter(paths.iter().map(|path| self.library.identity(path)));
        let is_elsewhere = |path: &PathBuf| self.library.exists(path) && !known.contains(&self.library.identity(path));
        paths.extend(self.saves.profile().remembered_files().filter(is_elsewhere));
        paths
    }

    /// Has the title menu offer a level file or a pack's folder, wherever it is.
    pub fn remember_level(&mut self, path: &Path) {
        if let Ok(path) = self.library.identity(path).into_os_string().into_string() {
            self.saves.change(move |profile| profile.remember_file(&path));
        }
    }

    pub fn play(&mut self, cue: Cue) {
        self.sound.play(cue, self.loudness());
    }

    /// Shows what background threads have to say, and gives whether any has called since last time.
    pub(super) fn take_news(&mut self) -> bool {
        if !self.waker.take_woken() {
            return false;
        }
        while let Some(message) = self.saves.take_message() {
            self.notices.warn(message);
        }
        for news in self.login().map_or(Vec::new(), |login| login.member.take_news()) {
            self.notices.tell(news);
        }
        true
    }
}
