//! A stand-in for a terminal, with a home folder of its own.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use crate::game::config::Config;
use crate::game::level::{LoadedLevel, Pack};
use crate::game::matches::{Recorder, TICK};
use crate::game::output::OutputGuard;
use crate::game::run::Run;
use crate::game::store::Player;
use crate::online::Host;
use crate::online::database::Database;
use crate::platform::terminal::{Application, Capabilities, FrameBuffer, Surface};
use crate::sim::Rules;
use crate::support::{Waker, write_atomically};
use crate::ui::screens::Play;
use crate::ui::screens::menus::Title;
use crate::ui::{App, Context, Screen};

/// Holds a game's files, from one [`Rig`] to the next.
#[derive(Clone)]
pub struct Home {
    folder: Rc<TempDir>,
    pub config: Config,
    pub capabilities: Capabilities,
}

impl Home {
    pub fn new() -> Self {
        // Remote, so that no test makes a sound.
        let capabilities = Capabilities { remote: true, ..Capabilities::default() };
        Self { folder: Rc::new(TempDir::new().unwrap()), config: Config::default(), capabilities }
    }

    pub fn without_releases() -> Self {
        let mut home = Self::new();
        home.capabilities.key_releases = false;
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        write_atomically(&self.path(name), text).unwrap();
        self.path(name)
    }

    pub fn start<S: Screen + 'static>(&self, first: impl FnOnce(&mut Context) -> S) -> Rig {
        let data_dir = Some(self.path("data"));
        let mut context = Context::local(self.config.clone(), data_dir, self.capabilities.clone(), Waker::default());
        let screen = first(&mut context);
        Rig::new(App::new(context, screen), self)
    }

    /// As `tilehop play level.toml --record run.toml --force`.
    pub fn play(&self, level: &str) -> Rig {
        self.play_as(level, |play| play)
    }

    pub fn play_as(&self, level: &str, change: fn(Play) -> Play) -> Rig {
        let path = self.write("level.toml", level);
        self.start(|context| {
            context.recorder = Some(Recorder::new(self.path("run.toml"), OutputGuard::without_inputs(true)).unwrap());
            change(Play::level(LoadedLevel::load(&path).unwrap(), Some(path), context))
        })
    }

    /// As `tilehop play pack`.
    pub fn title(&self) -> Rig {
        self.start(|context| Title::new(Arc::new(Pack::load(&self.path("pack")).unwrap()), context))
    }

    /// As `tilehop serve --levels pack --data-dir server`, but the database answers on the spot.
    pub fn host(&self) -> Host {
        Host::open(self.config.clone(), Some(&self.path("pack")), Database::open(&self.path("server")).unwrap())
            .unwrap()
    }

    pub fn visit(&self, host: &Host, name: &str, key: Option<u8>) -> Rig {
        let player = Player::new(name, key.map(|byte| [byte; 32]));
        let (visit, data) = host.admit(&player);
        let mut context = Context::remote(host, self.capabilities.clone(), Waker::default());
        let account = context.log_in(host, visit, data);
        let title = Title::of_server(account, &context);
        Rig::new(App::new(context, title), self)
    }

    pub fn recording(&self) -> Run {
        Run::load(&self.path("run.toml"), &Rules::default()).unwrap()
    }
}

pub struct Rig {
    pub app: App,
    pub now: Duration,
    area: Rect,
    home: Home,
}

impl Rig {
    pub fn new(app: App, home: &Home) -> Self {
        let mut rig = Self { app, now: Duration::from_secs(1), area: Rect::ZERO, home: home.clone() };
        rig.resize(80, 24);
        rig
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(event, self.now);
        self.app.advance(self.now);
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.area = Rect::new(0, 0, columns, rows);
        self.send(Event::Resize(columns, rows))
    }

    pub fn key(&mut self, key: char, kind: KeyEventKind) -> &mut Self {
        let (code, modifiers) = match key {
            '\n' => (KeyCode::Enter, KeyModifiers::NONE),
            '\x1b' => (KeyCode::Esc, KeyModifiers::NONE),
            '\x03' => (KeyCode::Char('c'), KeyModifiers::CONTROL),
            key => (KeyCode::Char(key), KeyModifiers::NONE),
        };
        self.send(Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
    }

    pub fn press(&mut self, key: char) -> &mut Self {
        self.key(key, KeyEventKind::Press)
    }

    /// Presses and lets go of each key in turn. `\n` is Enter, `\x1b` Esc and `\x03` Ctrl-C.
    pub fn tap(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press(key);
            if self.home.capabilities.key_releases {
                self.key(key, KeyEventKind::Release);
            }
        }
        self
    }

    /// Lets time pass, with one turn of the driver at its end.
    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.now += time;
        self.app.advance(self.now);
        self
    }

    pub fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).fold(self, |rig, _| rig.wait(TICK))
    }

    /// Holds `keys` until the attempt has ended and the picture stands still.
    #[track_caller]
    pub fn finish(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|key| _ = self.press(key));
        let ended = (0..3000).any(|_| self.ticks(1).app.next_wake().is_none());
        assert!(ended, "still playing:\n{}", self.text());
        keys.chars().fold(self, |rig, key| rig.key(key, KeyEventKind::Release))
    }

    /// Holds `keys` until the screen shows `words`.
    #[track_caller]
    pub fn hold_until(&mut self, keys: &str, words: &str) -> &mut Self {
        keys.chars().for_each(|key| _ = self.press(key));
        let came = (0..600).any(|_| self.ticks(1).shows(words));
        assert!(came, "no {words:?} in:\n{}", self.text());
        keys.chars().fold(self, |rig, key| rig.key(key, KeyEventKind::Release))
    }

    /// Moves a menu's cursor to `label`, and presses Enter.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        let is_current =
            |text: String| text.lines().any(|line| line.split_once('▸').is_some_and(|(_, row)| row.contains(label)));
        let found = (0..30).any(|_| is_current(self.text()) || is_current(self.tap("s").text()));
        assert!(found, "no {label:?} in:\n{}", self.text());
        self.tap("\n")
    }

    pub fn buffer(&mut self) -> Buffer {
        let frame_buffer = &mut *FrameBuffer::blank(self.area.as_size());
        self.app.draw(frame_buffer);
        frame_buffer.buffer().clone()
    }

    /// The words and lines on the screen, without the pixel art.
    pub fn text(&mut self) -> String {
        let buffer = self.buffer();
        let row = |cells: &[ratatui::buffer::Cell]| {
            String::from_iter(cells.iter().map(|cell| cell.symbol()))
                .replace(['▀', '▄', '█'], " ")
                .trim_end()
                .to_owned()
        };
        Vec::from_iter(buffer.content.chunks(self.area.width.into()).map(row)).join("\n")
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.text().contains(words)
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(self.shows(words), "no {words:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, words: &str) -> &mut Self {
        assert!(!self.shows(words), "{words:?} in:\n{}", self.text());
        self
    }

    /// Ends the game as a signal does, with everything saved.
    pub fn stop(&mut self) {
        self.app.interrupt();
    }
}
