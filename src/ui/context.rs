//! What all of one player's screens share. What only some need is handed to them when they open.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use super::Flags;
use super::notices::Notices;
use crate::game::config::Config;
use crate::game::content::PackContent;
use crate::game::library::{Library, Memory, WriteState};
use crate::game::matches::Recorder;
use crate::game::sound::{Cue, Sound};
use crate::game::store::{Disk, Saves};
use crate::online::database::Answer;
use crate::online::{Account, Host, Leaderboard, Login, PlayerData, Visit};
use crate::platform::keyboard::Layout;
use crate::platform::terminal::graphics::Drawing;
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
    /// The pictures of real pixels in the frame that is being drawn.
    pub(super) drawings: RefCell<Vec<Drawing>>,
    /// The two parts of a server that any level which is played there has to do with.
    server: Option<(Arc<Login>, Leaderboard)>,
    is_local: bool,
    /// Whether the player has been told that their shelf cannot be written.
    is_shelf_failing: bool,
}

/// What is known of the player's terminal just now.
pub struct Terminal {
    pub capabilities: Capabilities,
    pub window: Size,
    pub link: Link,
    pub(super) layout: Layout,
    /// False from when the link falls behind until it is clear again.
    pub(super) has_room_for_decoration: bool,
    /// False for good once it has fallen behind, so that the picture does not change back and forth.
    pub(super) has_room_for_pixels: bool,
}

impl Terminal {
    pub(super) fn set_link(&mut self, link: Link) {
        self.link = link;
        self.has_room_for_pixels &= link != Link::Behind;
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

    /// For a player on a server, who has yet to [log in](Self::log_in).
    pub fn remote(host: &Host, capabilities: Capabilities, waker: Waker) -> Self {
        let config = Config { path: None, ..host.config.clone() };
        let library = Library::on_server(Memory::default(), host.levels.clone());
        Self { is_local: false, ..Self::new(config, host.art.clone(), library, host.jobs.clone(), capabilities, waker) }
    }

    /// Brings the player online. One who has only changed their name keeps the saves and the shelf that they have.
    pub fn log_in(&mut self, host: &Host, visit: Arc<Visit>, data: PlayerData) -> Account {
        let is_same = self.server.take().is_some_and(|(login, _)| login.member.player.key() == data.player.key());
        let (account, saves) = host.log_in(visit, data, &self.waker);
        self.jobs = host.jobs.owned_by(account.player.key());
        if !is_same {
            self.saves = saves;
            if let Some(shelf) = account.shelf.clone() {
                self.library = Library::on_server(shelf, host.levels.clone());
            }
        }
        account.login.refuse_watchers(self.settings().refuses_watchers);
        self.server = Some((account.login.clone(), account.leaderboard.clone()));
        account
    }

    fn new(config: Config, art: Art, library: Library, jobs: Pool, capabilities: Capabilities, waker: Waker) -> Self {
        let (window, link, layout) = (Size::ZERO, Link::Clear, Layout::default());
        Self {
            now: Duration::ZERO,
            terminal: Terminal {
                capabilities,
                window,
                link,
                layout,
                has_room_for_decoration: true,
                has_room_for_pixels: true,
            },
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
            drawings: RefCell::default(),
            server: None,
            is_local: true,
            is_shelf_failing: false,
        }
    }

    /// Only a local player may touch this machine's files.
    pub fn is_local(&self) -> bool {
        self.is_local
    }

    /// How the others on a server see this player.
    pub fn login(&self) -> Option<&Login> {
        self.server.as_ref().map(|(login, _)| &**login)
    }

    pub fn leaderboard(&self) -> Option<&Leaderboard> {
        self.server.as_ref().map(|(_, leaderboard)| leaderboard)
    }

    /// What the database has answered, if it has. The player is told of an error.
    pub fn answer<T>(&mut self, answer: Option<Answer<T>>) -> Option<T> {
        answer?.inspect_err(|failure| self.notices.warn(format!("Sorry, {failure}."))).ok()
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
        let state = self.library.write_state();
        match (std::mem::replace(&mut self.is_shelf_failing, matches!(state, WriteState::Failing(_))), state) {
            (false, WriteState::Failing(why)) => self.notices.warn(format!("Your shelf is not saved yet: {why}.")),
            (true, WriteState::Written) => self.notices.tell("Your shelf is saved now."),
            _ => {}
        }
        for news in self.login().map_or(Vec::new(), |login| login.member.take_news()) {
            self.notices.tell(news);
        }
        true
    }
}
