//! What all of one player's screens share.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::layout::Size;

use super::notices::Notices;
use super::painters;
use crate::game::config::{Config, Painter};
use crate::game::level::reworded;
use crate::game::library::{Library, Memory};
use crate::game::matches::Recorder;
use crate::game::sound::{Cue, Loudness, Sound};
use crate::game::store::{Disk, Player, Saves, Settings};
use crate::online::database::{Database, PrivateShelf};
use crate::online::publishing::PublishService;
use crate::online::{Host, Login, ServedPack};
use crate::platform::keyboard::{Action, Bindings, KeyMode, Layout};
use crate::platform::terminal::{Capabilities, Link};
use crate::render::{Art, PlayerRole, RenderOptions, Styles};
use crate::sim::Rules;
use crate::support::jobs::Pool;
use crate::support::{ColorDepth, Waker};

/// Choices that last for this session only, and outrank the saved settings, which outrank the
/// config, which outranks what was detected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    pub painter: Option<Painter>,
    /// `Some(None)` asks for what was detected.
    pub color: Option<Option<ColorDepth>>,
    pub key_mode: Option<Option<KeyMode>>,
    pub overlay: Option<bool>,
}

/// A player's place on a server.
pub struct Account {
    pub player: Player,
    pub database: Database,
    pub served: Arc<ServedPack>,
    pub login: Login,
    /// `None` unless the host allows publishing.
    pub publish_service: Option<PublishService>,
    /// What the player's library keeps its levels on, where it keeps any.
    pub shelf: Option<PrivateShelf>,
    /// The only rules under which a time counts.
    pub host_rules: Rules,
}

pub struct Context {
    /// Since the session began.
    pub now: Duration,
    pub window: Size,
    pub link: Link,
    /// This player's own copy.
    pub config: Config,
    /// As its file has it, without unsaved tuning.
    pub saved_config: Config,
    pub flags: Flags,
    pub capabilities: Capabilities,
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
    /// `None` for a local player, who alone may touch files.
    pub account: Option<Account>,
    pub(super) layout: Layout,
    decoration: bool,
    /// The painter to go back to from characters.
    pixel_painter: Option<Painter>,
    woken: Arc<AtomicBool>,
}

impl Context {
    /// For a player on this machine. With no `data_dir`, nothing is saved.
    pub fn local(config: Config, data_dir: Option<PathBuf>, capabilities: Capabilities, waker: Waker) -> Self {
        let (library, jobs) = (Library::local(data_dir.clone()), Pool::for_this_machine());
        let mut context = Self::new(config, Art::load(), library, jobs, capabilities, waker);
        if let Some(data_dir) = data_dir {
            context.saves = Saves::local(&data_dir, Disk::start(), context.waker.clone());
        }
        if !context.capabilities.remote {
            context.sound = Sound::with_speaker();
        }
        context
    }

    /// For a player on a server, under the name that they ask for if they may have it.
    pub fn visiting(host: &Host, asking: Player, capabilities: Capabilities, waker: Waker) -> Self {
        let (config, database) = (Config { path: None, ..host.config.clone() }, &host.database);
        let player = database.admit(&asking);
        let shelf =
            player.key().filter(|_| host.publish_service.is_some()).map(|key| database.shelf(key, host.most_saves));
        let library = match shelf.clone() {
            Some(shelf) => Library::new(shelf, host.levels.clone()),
            None => Library::new(Memory::default(), host.levels.clone()),
        };
        let mut context = Self::new(config, host.art.clone(), library, host.jobs.clone(), capabilities, waker);
        context.saves = database.saves(&player, host.most_saves, context.waker.clone());
        if player != asking {
            let is_taken = database.key_named(asking.name()).is_ok_and(|owner| owner.is_some());
            let reason = if is_taken { "That name belongs to another key" } else { "Your key can take no new name" };
            context.notices.tell(format!("{reason}, so you are {}.", player.name()));
        }
        context.account = Some(Account {
            login: host.presence.admit(player.clone(), context.waker.clone()),
            player,
            database: database.clone(),
            served: host.served.clone(),
            publish_service: host.publish_service.clone(),
            shelf,
            host_rules: host.config.rules.clone(),
        });
        context
    }

    fn new(config: Config, art: Art, library: Library, jobs: Pool, capabilities: Capabilities, waker: Waker) -> Self {
        let woken = Arc::new(AtomicBool::new(false));
        let flag = woken.clone();
        Self {
            now: Duration::ZERO,
            window: Size::ZERO,
            link: Link::Clear,
            saved_config: config.clone(),
            config,
            flags: Flags::default(),
            capabilities,
            art,
            waker: Waker::new(move || {
                flag.store(true, Ordering::Release);
                waker.wake();
            }),
            notices: Notices::default(),
            library,
            jobs,
            saves: Saves::in_memory(),
            sound: Sound::default(),
            recorder: None,
            account: None,
            layout: Layout::default(),
            decoration: true,
            pixel_painter: None,
            woken,
        }
    }

    pub fn login(&self) -> Option<&Login> {
        Some(&self.account.as_ref()?.login)
    }

    /// Whether the player sees others of this role. A slow link has no room for passers-by.
    pub fn shows(&self, role: PlayerRole) -> bool {
        match role {
            PlayerRole::Passerby => self.decoration && !self.settings().hides_others,
            PlayerRole::Rival => !self.settings().hides_others,
            PlayerRole::Friend | PlayerRole::Hero => true,
        }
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

    pub fn settings(&self) -> &Settings {
        &self.saves.profile().settings
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        self.saves.change(move |profile| change(&mut profile.settings));
    }

    pub fn depth(&self) -> ColorDepth {
        let chosen = self.flags.color.unwrap_or(self.settings().color.or(self.config.display.color));
        chosen.unwrap_or(self.capabilities.color)
    }

    pub fn painter(&self) -> Painter {
        let chosen = self.flags.painter.or(self.settings().painter).or(self.config.display.render);
        chosen.unwrap_or_else(|| painters::automatic(&self.capabilities, self.depth()))
    }

    /// Between characters and the pixel painter that was last in use.
    pub fn switch_painter(&mut self) {
        let finest = || match painters::automatic(&self.capabilities, self.depth()) {
            Painter::Chars => Painter::Blocks,
            pixels => pixels,
        };
        let now = self.painter();
        let next = if now == Painter::Chars { self.pixel_painter.unwrap_or_else(finest) } else { Painter::Chars };
        self.pixel_painter = (now != Painter::Chars).then_some(now);
        self.flags.painter = Some(next);
        self.notices.dismiss();
        if next == Painter::Chars {
            self.notices.tell(format!(
                "Drawn as characters. {} brings the picture back.",
                self.bindings().hint(Action::Renderer)
            ));
        }
    }

    pub fn switch_mute(&mut self) {
        let muted = !self.loudness().muted;
        self.change_settings(move |settings| settings.muted = Some(muted));
        self.notices.dismiss();
        self.notices.tell(if muted { "Sound is muted." } else { "Sound is no longer muted." });
    }

    pub fn overlay(&self) -> bool {
        self.flags.overlay.unwrap_or(self.config.display.overlay)
    }

    pub fn key_mode(&self) -> KeyMode {
        // A save or a config may come from another terminal, and waiting for releases here would jam every key.
        let possible = |&mode: &KeyMode| mode != KeyMode::Release || self.capabilities.key_releases;
        let chosen = self.flags.key_mode.unwrap_or(self.settings().key_mode.or(self.config.key_mode).filter(possible));
        chosen.unwrap_or(KeyMode::automatic(self.capabilities.key_releases))
    }

    /// The config's keys, with those that the player has rebound.
    pub fn bindings(&self) -> Bindings {
        let mut bindings = self.config.keys.clone();
        for (&action, name) in &self.settings().keys {
            if let Ok(key) = name.parse() {
                bindings.rebind(action, key);
            }
        }
        bindings.on_layout(&self.layout).in_mode(self.key_mode())
    }

    /// An author's text as it applies to this player's keys and key mode.
    pub fn name_keys(&self, text: &str) -> String {
        reworded(text, self.key_mode(), &self.bindings())
    }

    pub fn styles(&self) -> Styles {
        Styles::new(self.depth(), self.painter())
    }

    /// How to draw a world for this player, with nothing laid over it.
    pub fn render_options(&self) -> RenderOptions<'_> {
        RenderOptions {
            decoration: self.decoration,
            ..RenderOptions::new(self.painter(), self.depth(), &self.config.display)
        }
    }

    pub fn loudness(&self) -> Loudness {
        let (settings, config) = (self.settings(), &self.config.sound);
        let share = |percent: u8| f32::from(percent.min(100)) / 100.0;
        Loudness {
            volume: settings.volume.map_or(config.volume, share),
            music_volume: settings.music_volume.map_or(config.music_volume.unwrap_or(config.volume), share),
            muted: settings.muted.unwrap_or(config.mute),
            bell: settings.bell.unwrap_or(config.bell),
        }
    }

    pub fn play(&mut self, cue: Cue) {
        self.sound.play(cue, self.loudness());
    }

    pub(super) fn set_link(&mut self, link: Link) {
        self.link = link;
        if let Link::Clear | Link::Behind = link {
            self.decoration = link == Link::Clear;
        }
    }

    /// Whether a background thread has called since last time.
    pub(super) fn take_news(&mut self) -> bool {
        let woken = self.woken.swap(false, Ordering::Acquire);
        while woken && let Some(message) = self.saves.take_message() {
            self.notices.warn(message);
        }
        if let Some(account) = self.account.as_ref().filter(|_| woken) {
            account.login.member.take_news().into_iter().for_each(|news| self.notices.tell(news));
        }
        woken
    }

    /// Waits for the player's saves.
    pub(super) fn flush(&self) {
        self.saves.flush();
    }
}
