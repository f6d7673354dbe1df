//! The editors, driven by keys and the mouse.

mod arranging;
mod layers;
mod level;
mod pack;
mod rules;
mod scenes;
mod wiring;

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use crate::game::edit::Template;
use crate::support::Waker;
use crate::tests::{Home, Rig};
use crate::ui::screens::editor::open_editor;
use crate::ui::{App, Context};

pub fn open(home: &Home, name: &str) -> Rig {
    let context =
        Context::local(home.config.clone(), Some(home.path("data")), home.capabilities.clone(), Waker::default());
    let editor = open_editor(&home.path(name), Template::Small, &context.library).unwrap();
    Rig::new(App::new(context, editor), home)
}

fn read(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path(name)).unwrap()
}

/// The file, after `keys` and a save. The cursor starts two tiles right of the start.
fn after(level: &str, keys: &str) -> String {
    let home = Home::without_releases();
    home.write("level.toml", level);
    open(&home, "level.toml").keys(keys).keys("^s");
    read(&home, "level.toml")
}

impl Rig {
    /// As `tap`, with `←↑→↓` for the arrows, `⇐⇑⇒⇓` for them with Shift, `⌫` for Delete and `^` before a Ctrl key.
    fn keys(&mut self, keys: &str) -> &mut Self {
        let arrows = [KeyCode::Left, KeyCode::Up, KeyCode::Right, KeyCode::Down];
        let mut keys = keys.chars();
        while let Some(key) = keys.next() {
            let event = match (key, "←↑→↓⇐⇑⇒⇓".chars().position(|arrow| arrow == key)) {
                (_, Some(index @ ..4)) => arrows[index].into(),
                (_, Some(index)) => KeyEvent::new(arrows[index - 4], KeyModifiers::SHIFT),
                ('^', _) => KeyEvent::new(KeyCode::Char(keys.next().unwrap()), KeyModifiers::CONTROL),
                ('\t', _) => KeyCode::Tab.into(),
                ('\n', _) => KeyCode::Enter.into(),
                ('\x1b', _) => KeyCode::Esc.into(),
                ('⌫', _) => KeyCode::Delete.into(),
                _ => KeyCode::Char(key).into(),
            };
            self.send(Event::Key(event));
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn drag(&mut self, button: MouseButton, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.buffer();
        self.mouse(MouseEventKind::Down(button), from).mouse(MouseEventKind::Drag(button), to);
        self.mouse(MouseEventKind::Up(button), to)
    }

    #[track_caller]
    fn click_on(&mut self, words: &str) -> &mut Self {
        let text = self.sees(words).text();
        let place = |(line, row): (&str, u16)| Some((line[..line.find(words)?].chars().count() as u16, row));
        let cell = text.lines().zip(0..).find_map(place).unwrap();
        self.drag(MouseButton::Left, cell, cell)
    }

    /// Waits for a background thread to have its say.
    #[track_caller]
    fn comes_to_see(&mut self, words: &str) -> &mut Self {
        self.comes_to(|rig| rig.shows(words)).sees(words)
    }

    fn comes_to(&mut self, is_done: impl Fn(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !is_done(self.wait(Duration::from_millis(100))) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
        }
        self
    }
}
