//! The stack of screens, as a terminal sees it.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::widgets::pressed;
use super::{Context, Screen, Transition};
use crate::sim::TICKS_PER_SECOND;
use crate::term::{Application, Link};
use crate::view::{SMALLEST_WINDOW, draw_if_too_small};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND as u64));

pub struct App {
    context: Context,
    screens: Vec<Box<dyn Screen>>,
    changed: bool,
}

impl App {
    pub fn new(context: Context, first: impl Into<Box<dyn Screen>>) -> Self {
        Self { context, screens: vec![first.into()], changed: true }
    }

    /// Waits until everything is saved, and reports a recording that could not be.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.context.flush();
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
}

impl Application for App {
    fn handle(&mut self, event: Event, at: Duration) {
        // Ticks that were overdue before the event must not see it. The latest one does.
        if self.next_wake().is_some_and(|due| self.context.now < due && due + TICK <= at) {
            self.advance(at - TICK);
        }
        self.context.now = at;
        if let Event::Resize(columns, rows) = event {
            self.context.window = Size::new(columns, rows);
        }
        // A terminal that was too slow to answer at the start shows here what it can do.
        self.context.capabilities.key_releases |= event.is_key_release();
        if pressed(&event).is_some_and(|key| key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL) {
            self.quit();
        } else {
            self.with_top(|top, context| top.handle(&event, context));
        }
        if self.context.window.width < SMALLEST_WINDOW.width || self.context.window.height < SMALLEST_WINDOW.height {
            self.pause();
        }
        // In play the next tick is near enough, and painting twice for it would be waste.
        self.changed |= self.wants_mouse() || self.next_wake().is_none_or(|due| due > at + TICK);
    }

    fn advance(&mut self, now: Duration) {
        self.context.now = now;
        self.changed |= self.context.take_news() | self.next_wake().is_some_and(|due| due <= now);
        self.with_top(|top, context| top.advance(context));
        self.update_sound();
    }

    fn next_wake(&self) -> Option<Duration> {
        self.screens.last()?.next_wake()
    }

    fn needs_redraw(&self) -> bool {
        self.changed
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.changed = false;
        let Some(top) = self.screens.last_mut() else { return };
        if draw_if_too_small(SMALLEST_WINDOW, buffer.area, buffer) {
            return;
        }
        top.draw(&self.context, buffer);
        let styles = self.context.styles();
        self.context.notices.draw(self.context.now, &styles, buffer);
        if styles.ascii && !self.context.capabilities.utf8 {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char('?');
            }
        }
    }

    fn is_finished(&self) -> bool {
        self.screens.is_empty()
    }

    fn link_changed(&mut self, link: Link) {
        self.context.set_link(link);
        if link == Link::Stalled {
            self.pause();
            self.changed = true;
        }
    }

    fn wants_mouse(&self) -> bool {
        self.top_wants(|top| top.wants_mouse())
    }

    fn wants_text(&self) -> bool {
        self.top_wants(|top| top.wants_text())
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
        self.context.flush();
    }
}
