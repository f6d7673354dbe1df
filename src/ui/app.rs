//! The stack of screens, as a terminal sees it.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Size;

use super::widgets::{Nav, pressed};
use super::{Context, Screen, Transition};
use crate::game::matches::TICK;
use crate::game::sound::SoundBank;
use crate::platform::keyboard::{Action, Keycap, RepeatDetector, is_foreign};
use crate::platform::terminal::{Application, CellSize, KeyReports, Link, Surface, X11Releases};
use crate::render::{SMALLEST_WINDOW, draw_if_too_small};

pub struct App {
    context: Context,
    screens: Vec<Box<dyn Screen>>,
    repeat_detector: RepeatDetector,
    changed: bool,
}

impl App {
    pub fn new(context: Context, first: impl Into<Box<dyn Screen>>) -> Self {
        Self { context, screens: vec![first.into()], repeat_detector: RepeatDetector::default(), changed: true }
    }

    /// Waits until everything is saved, and reports a recording that could not be.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.context.saves.flush();
        self.context.recorder.take().and_then(|recorder| recorder.result).unwrap_or(Ok(()))
    }

    fn with_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Transition) {
        let Some(top) = self.screens.last_mut() else { return };
        match act(top.as_mut(), &mut self.context) {
            Transition::Stay => return,
            Transition::Push(screen) => self.screens.push(screen),
            Transition::Replace(screen) => *top = screen,
            Transition::Close => {
                self.screens.pop();
                if let Some(top) = self.screens.last_mut() {
                    top.uncovered(&mut self.context);
                }
            }
        }
        self.changed = true;
    }

    fn pause(&mut self) {
        if let Some(top) = self.screens.last_mut() {
            top.pause(&mut self.context);
        }
    }

    /// Closes screens from the top, as far as one that has something to ask.
    fn quit(&mut self) {
        while let Some(top) = self.screens.last_mut()
            && top.may_quit(&mut self.context)
        {
            top.interrupt(&mut self.context);
            self.screens.pop();
        }
    }

    /// The art and the sounds are those of the pack that was last opened.
    fn follow_content(&mut self) {
        if let Some(content) = self.screens.iter().rev().find_map(|screen| screen.content()) {
            (self.context.art, self.context.sound.sound_bank) = (self.context.art_of(content), SoundBank::of(content));
        }
    }

    fn update_sound(&mut self) {
        let context = &mut self.context;
        for error in context.sound.use_files(&context.config.sound.files) {
            context.notices.warn(error.one_line());
            self.changed = true;
        }
        context.sound.set_music(self.screens.last().and_then(|top| top.music()), context.loudness());
    }

    fn top_wants(&self, ask: impl Fn(&dyn Screen) -> bool) -> bool {
        self.screens.last().is_some_and(|top| ask(top.as_ref()))
    }

    fn top_wake(&self) -> Option<Duration> {
        self.screens.last()?.next_wake()
    }

    /// Evens out keyboards and terminals, so that no screen has to. Text is left as it was typed.
    fn hear(&mut self, typed: KeyEvent, cap: Option<Keycap>, at: Duration) {
        let key = self.context.terminal.layout.hear(typed, cap);
        // A terminal that was too slow to answer at the start shows here what it can do.
        self.context.terminal.capabilities.key_releases |= key.is_release();
        let reports = self.key_reports();
        if reports == KeyReports::Text {
            self.repeat_detector.follow(key, at);
            return self.deliver(Event::Key(typed), at);
        }
        let action = self.context.bindings().action(&key);
        if action.is_none() && key.is_press() && key.code.as_char().is_some_and(is_foreign) {
            self.context.notices.tell("This terminal does not say where that key is. Use the arrows and Space.");
        }
        let marks_repeats = reports == KeyReports::Releases && self.context.terminal.capabilities.key_releases;
        let keys = if marks_repeats || !key.is_press() {
            self.repeat_detector.follow(key, at)
        } else {
            self.repeat_detector.hear(key, self.acts_once(key, action), at)
        };
        for key in keys {
            self.deliver(Event::Key(key), at);
        }
    }

    /// Whether holding the key must not repeat what it does. A key that steers a game in motion never waits to find out.
    fn acts_once(&self, key: KeyEvent, action: Option<Action>) -> bool {
        let answers_a_menu = matches!(Nav::of(&Event::Key(key)), Some(Nav::Confirm | Nav::Back));
        match action {
            Some(action) if action.steers() => answers_a_menu && self.top_wake().is_none(),
            Some(Action::NextTick | Action::NextPhase) | None => answers_a_menu,
            Some(_) => true,
        }
    }

    fn deliver(&mut self, event: Event, at: Duration) {
        // Ticks that were overdue before the event must not see it. The latest one does.
        if self.top_wake().is_some_and(|due| self.context.now < due && due + TICK <= at) {
            self.advance(at - TICK);
        }
        self.context.now = at;
        if let Event::Resize(columns, rows) = event {
            self.context.terminal.window = Size::new(columns, rows);
        }
        if pressed(&event).is_some_and(|key| key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL) {
            self.quit();
        } else {
            let had_releases = self.key_reports() == KeyReports::Releases;
            self.with_top(|top, context| top.handle(&event, context));
            if !had_releases && self.key_reports() == KeyReports::Releases {
                // Whatever was down has been let go unheard, or will show itself by repeating.
                self.with_top(|top, context| top.handle(&Event::FocusLost, context));
            }
        }
        if self.context.terminal.window.width < SMALLEST_WINDOW.width
            || self.context.terminal.window.height < SMALLEST_WINDOW.height
        {
            self.pause();
        }
        // In play the next tick is near enough, and painting twice for it would be waste.
        self.changed |= self.wants_mouse() || self.top_wake().is_none_or(|due| due > at + TICK);
    }

    fn deliver_late_presses(&mut self, now: Duration) {
        for key in self.repeat_detector.expire(now) {
            self.deliver(Event::Key(key), now);
        }
    }
}

impl Application for App {
    fn handle(&mut self, event: Event, at: Duration) {
        self.deliver_late_presses(at);
        match event {
            Event::Key(key) => self.hear(key, None, at),
            _ => self.deliver(event, at),
        }
    }

    fn handle_placed_key(&mut self, key: KeyEvent, cap: Keycap, at: Duration) {
        self.deliver_late_presses(at);
        self.hear(key, Some(cap), at);
    }

    fn advance(&mut self, now: Duration) {
        self.deliver_late_presses(now);
        self.context.now = now;
        self.changed |= self.context.take_news() | self.top_wake().is_some_and(|due| due <= now);
        self.follow_content();
        self.with_top(|top, context| top.advance(context));
        self.update_sound();
    }

    fn next_wake(&self) -> Option<Duration> {
        self.top_wake().into_iter().chain(self.repeat_detector.deadline()).min()
    }

    fn needs_redraw(&self) -> bool {
        self.changed
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        self.changed = false;
        self.follow_content();
        let Some(top) = self.screens.last_mut() else { return };
        if draw_if_too_small(SMALLEST_WINDOW, surface.area(), surface) {
            return;
        }
        top.draw(&self.context, surface);
        self.context.drawings.take().into_iter().for_each(|drawing| surface.put_drawing(drawing));
        let styles = self.context.styles();
        self.context.notices.draw(self.context.now, || top.busy_cells(), &styles, surface);
        if styles.ascii && !self.context.terminal.capabilities.utf8 {
            for cell in surface.buffer().content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char('?');
            }
        }
    }

    fn is_finished(&self) -> bool {
        self.screens.is_empty()
    }

    fn link_changed(&mut self, link: Link) {
        let painter = self.context.painter();
        self.context.terminal.set_link(link);
        if self.context.painter() != painter {
            self.context.notices.tell("This link is too slow for real pixels. Settings can bring them back.");
            self.changed = true;
        }
        if link == Link::Stalled {
            self.pause();
            self.changed = true;
        }
    }

    fn x11_releases_changed(&mut self, state: X11Releases) {
        self.context.terminal.capabilities.set_x11_releases(state);
        self.changed = true;
    }

    fn set_cell_size(&mut self, cell: CellSize) {
        self.context.terminal.capabilities.images.cell = Some(cell);
    }

    fn wants_mouse(&self) -> bool {
        self.top_wants(|top| top.wants_mouse())
    }

    fn key_reports(&self) -> KeyReports {
        match self.screens.last() {
            Some(top) if top.wants_text() => KeyReports::Text,
            Some(top) if top.wants_releases() => KeyReports::Releases,
            _ => KeyReports::Plain,
        }
    }

    fn is_waiting(&self) -> bool {
        self.top_wants(|top| top.is_waiting())
    }

    fn wants_ctrl_z(&self) -> bool {
        self.top_wants(|top| top.wants_ctrl_z())
    }

    fn take_bell(&mut self) -> bool {
        self.context.sound.take_bell()
    }

    fn interrupt(&mut self) {
        for screen in self.screens.iter_mut().rev() {
            screen.interrupt(&mut self.context);
        }
        self.context.saves.flush();
    }
}
