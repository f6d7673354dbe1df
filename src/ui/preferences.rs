//! What a player's flags, saved settings, config and terminal come to between them.

use super::{Context, painters};
use crate::game::config::{Effects, Painter, View};
use crate::game::level::reworded;
use crate::game::sound::Loudness;
use crate::game::store::Settings;
use crate::platform::keyboard::{Action, Bindings, KeyMode};
use crate::platform::terminal::X11Releases;
use crate::render::{GameView, Medium, PlayerRole, RenderOptions, Styles};
use crate::support::ColorDepth;

/// Choices that last for this session only, and outrank the saved settings, which outrank the
/// config, which outranks what was detected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    pub painter: Option<Painter>,
    /// `Some(None)` asks for what was detected.
    pub color: Option<Option<ColorDepth>>,
    pub key_mode: Option<Option<KeyMode>>,
    pub overlay: Option<bool>,
    pub view: Option<View>,
    /// The painter to go back to from characters.
    pub pixel_painter: Option<Painter>,
}

impl Context {
    pub fn settings(&self) -> &Settings {
        &self.saves.profile().settings
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        self.saves.change(move |profile| change(&mut profile.settings));
    }

    pub fn depth(&self) -> ColorDepth {
        let chosen = self.flags.color.unwrap_or(self.settings().color.or(self.config.display.color));
        chosen.unwrap_or(self.terminal.capabilities.color)
    }

    pub fn painter(&self) -> Painter {
        let chosen = self.flags.painter.or(self.settings().painter).or(self.config.display.render);
        // A save or a config may come from another terminal.
        let possible = |&painter: &Painter| {
            painter != Painter::Pixels || painters::shows_pixels(&self.terminal.capabilities, self.depth())
        };
        chosen.filter(possible).unwrap_or_else(|| self.automatic_painter())
    }

    fn automatic_painter(&self) -> Painter {
        let choose = if self.terminal.has_room_for_pixels { painters::automatic } else { painters::in_cells };
        choose(&self.terminal.capabilities, self.depth())
    }

    /// The painter, for a picture that is shown on a [surface](Self::surface).
    pub fn medium(&self) -> Medium {
        Medium::new(self.painter(), self.terminal.capabilities.images.usable_cell(), &self.art)
    }

    /// Between characters and the pixel painter that was last in use.
    pub fn switch_painter(&mut self) {
        let finest = || match self.automatic_painter() {
            Painter::Chars => Painter::Blocks,
            pixels => pixels,
        };
        let now = self.painter();
        let next = if now == Painter::Chars { self.flags.pixel_painter.unwrap_or_else(finest) } else { Painter::Chars };
        self.flags.pixel_painter = (now != Painter::Chars).then_some(now);
        self.flags.painter = Some(next);
        self.notices.dismiss();
        if next == Painter::Chars {
            self.notices.tell(format!(
                "Drawn as characters. {} brings the picture back.",
                self.bindings().hint(Action::Renderer)
            ));
        }
    }

    pub fn view(&self) -> View {
        self.flags.view.or(self.settings().view).unwrap_or(self.config.display.view)
    }

    /// `None` leaves it to the config.
    pub fn choose_view(&mut self, view: Option<View>) {
        self.flags.view = None;
        self.change_settings(move |settings| settings.view = view);
    }

    /// How many tiles `view` shows in this window.
    pub fn tiles_in(&self, view: View) -> (u32, u32) {
        let visible = GameView::viewport_in(self.terminal.window.into(), true, view, self.medium()).visible();
        (visible.w as u32, visible.h as u32)
    }

    /// Between close and wide, where they differ.
    pub fn switch_view(&mut self) {
        let [now, close, wide] = [self.view(), View::Close, View::Wide].map(|view| self.tiles_in(view));
        self.notices.dismiss();
        if close != wide {
            let (view, (across, down)) = if now == wide { (View::Close, close) } else { (View::Wide, wide) };
            self.choose_view(Some(view));
            self.notices.tell(format!("The view is {}: {across} by {down} tiles.", view.name()));
        } else if self.painter() == Painter::Chars {
            self.notices.tell("Characters always show the widest view.");
        } else {
            let key = self.bindings().hint(Action::Renderer);
            self.notices.tell(format!("This window has room for one view only. {key} shows more, as characters."));
        }
    }

    pub fn switch_mute(&mut self) {
        let muted = !self.loudness().muted;
        self.change_settings(move |settings| settings.muted = Some(muted));
        self.notices.dismiss();
        self.notices.tell(if muted { "Sound is muted." } else { "Sound is no longer muted." });
    }

    pub fn effects(&self) -> Effects {
        let (settings, config) = (self.settings(), self.config.display.effects);
        Effects { shake: settings.shake.unwrap_or(config.shake), flash: settings.flash.unwrap_or(config.flash) }
    }

    pub fn overlay(&self) -> bool {
        self.flags.overlay.unwrap_or(self.config.display.overlay)
    }

    pub fn key_mode(&self) -> KeyMode {
        // A save or a config may come from another terminal, and waiting for releases here would jam every key.
        let possible = |&mode: &KeyMode| mode != KeyMode::Release || self.terminal.capabilities.key_releases;
        let chosen = self.flags.key_mode.unwrap_or(self.settings().key_mode.or(self.config.key_mode).filter(possible));
        chosen.unwrap_or(KeyMode::automatic(self.terminal.capabilities.key_releases))
    }

    /// The config's keys, with those that the player has rebound.
    pub fn bindings(&self) -> Bindings {
        let mut bindings = self.config.keys.clone();
        for (&action, name) in &self.settings().keys {
            if let Ok(key) = name.parse() {
                bindings.rebind(action, key);
            }
        }
        let hears_shift = self.terminal.capabilities.x11_releases != X11Releases::InUse;
        bindings.on_layout(&self.terminal.layout).with_shift(hears_shift && self.key_mode() == KeyMode::Release)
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
            view: self.view(),
            effects: self.effects(),
            cell: self.terminal.capabilities.images.usable_cell(),
            decoration: self.terminal.has_room_for_decoration,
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

    /// Whether the player sees others of this role. A slow link has no room for passers-by.
    pub fn shows(&self, role: PlayerRole) -> bool {
        match role {
            PlayerRole::Passerby => self.terminal.has_room_for_decoration && !self.settings().hides_others,
            PlayerRole::Rival => !self.settings().hides_others,
            PlayerRole::Friend | PlayerRole::Hero => true,
        }
    }
}
