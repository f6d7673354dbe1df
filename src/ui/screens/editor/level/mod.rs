//! The level editor.
//!
//! Keys and clicks become [`commands`]. The [`tools`] act at the cursor, whichever of the two moved
//! it. The [`canvas`] shows the level, the [`bars`] frame it, and [`panels`] open over it.

mod arranging;
mod backdrop_panel;
mod bars;
mod camera;
mod canvas;
mod commands;
mod help;
mod layers_panel;
mod level_pack;
mod logic_panel;
mod minimap;
mod mouse;
mod palette;
mod panels;
mod rules_panel;
mod scene_panel;
mod thing_panel;
mod tools;

use std::sync::Arc;
use std::time::Duration;

use arranging::Copied;
use camera::Camera;
use commands::Command;
use crossterm::event::KeyEventKind;
use level_pack::LevelPack;
use mouse::Drag;
use palette::Palette;
use panels::Panel;
use ratatui::layout::Rect as Area;
use tools::{Gesture, Tool};

use super::save_prompts::{Next, SavePrompts};
use crate::game::content::PackContent;
use crate::game::edit::{Draft, OpenFile, Review, Spot, cell};
use crate::game::level::{Layout, LoadedLevel};
use crate::sim::{Facing, JumpArc, Rules, START, TilePos, TileSpan, Vec2};
use crate::support::Source;
use crate::ui::prelude::*;
use crate::ui::screens::Play;

/// How long after an edit the level is checked, so that a burst of edits starts one search.
const REVIEW_DELAY: Duration = Duration::from_millis(60);

pub struct Editor {
    save_prompts: SavePrompts<Draft>,
    pack: LevelPack,
    /// The config's, with the pack's and the level's pins.
    level_rules: Rules,
    cursor: TilePos,
    camera: Camera,
    palette: Palette,
    tool: Tool,
    gesture: Option<Gesture>,
    /// Whether the gesture lasts only while Shift is held.
    by_shift: bool,
    drag: Option<Drag>,
    selection: Option<TileSpan>,
    clipboard: Option<Copied>,
    panel: Option<Panel>,
    review: Review,
    review_is_stale: bool,
    /// The last time at which the review was up to date.
    reviewed_until: Duration,
    shows_grid: bool,
    shows_route: bool,
    arcs: Option<(Facing, [JumpArc; 3])>,
    /// The rules that the arcs were traced under. They change as the cursor enters an area.
    arc_rules: Rules,
    /// Where the hero went in the last test.
    trail: Vec<Vec2>,
    test: Option<Play>,
    /// What can be clicked around the canvas, as last drawn.
    buttons: Vec<(Area, Command)>,
}

impl Editor {
    pub fn new(work: OpenFile<Draft>) -> Self {
        let draft = &work.document;
        let start = draft.spots_of(&START).first().and_then(|&spot: &Spot| draft.object(spot));
        let cursor = start.map_or(TilePos::new(0, draft.size().height - 1), |start| start.at.tile().offset(2, 0));
        let mut editor = Self {
            pack: LevelPack::default(),
            save_prompts: SavePrompts::new(work),
            level_rules: Rules::default(),
            cursor,
            camera: Camera::default(),
            palette: Palette::default(),
            tool: Tool::Brush,
            gesture: None,
            by_shift: false,
            drag: None,
            selection: None,
            clipboard: None,
            panel: None,
            review: Review::default(),
            review_is_stale: true,
            reviewed_until: Duration::ZERO,
            shows_grid: true,
            shows_route: true,
            arcs: None,
            arc_rules: Rules::default(),
            trail: Vec::new(),
            test: None,
            buttons: Vec::new(),
        };
        editor.cursor = editor.inside(cursor);
        editor.read_pack();
        editor
    }

    fn draft(&self) -> &Draft {
        &self.save_prompts.work.document
    }

    /// The draft, to be changed.
    fn edit(&mut self) -> &mut Draft {
        self.review.cancel();
        self.review_is_stale = true;
        self.save_prompts.touch();
        &mut self.save_prompts.work.document
    }

    fn commit(&mut self) {
        self.save_prompts.work.document.commit(self.cursor);
        self.palette.set_level(self.save_prompts.work.document.file());
    }

    /// The nearest tile of the level.
    fn inside(&self, pos: TilePos) -> TilePos {
        let size = self.draft().size();
        TilePos::new(pos.x.clamp(0, size.width - 1), pos.y.clamp(0, size.height - 1))
    }

    /// Puts the cursor at `pos`, and brings it into view.
    fn go_to(&mut self, pos: TilePos) {
        self.cursor = self.inside(pos);
        self.camera.show(self.cursor);
        self.follow();
    }

    /// The selection, or else the tile under the cursor.
    fn chosen_span(&self) -> TileSpan {
        self.selection.unwrap_or(cell(self.cursor))
    }

    /// The rules in force, short of the level's own pins.
    fn rules(&self, context: &Context) -> Rules {
        context.config.rules.pinned(&self.pack.pins)
    }

    /// Plays the level as it stands, finished or not.
    fn play(&mut self, from: Option<TilePos>, context: &mut Context) {
        let (mut level, _) = self.draft().file().build_anyway();
        level.pins = self.pack.pins.overlaid(&level.pins);
        if let Some(Err(excess)) = context.library.is_limited.then(|| level.limit()) {
            return context.notices.warn(format!("Sorry, {excess}."));
        }
        if let Some(from) = from.or(self.draft().spots_of(&START).is_empty().then_some(self.cursor)) {
            level.start = from.corner();
        }
        let source = Source::new(&self.save_prompts.work.path().to_string_lossy(), "");
        let level = LoadedLevel {
            code: None,
            level: Arc::new(level),
            author: self.draft().file().author.clone(),
            description: self.draft().file().description.clone(),
            content: self.pack.content.clone(),
            medals: self.draft().file().medals,
            heroes: self.draft().file().heroes,
            source,
            layout: Layout::default(),
            warnings: Vec::new(),
        };
        // The solver would take a core from the game.
        self.review.cancel();
        self.test = Some(Play::test(level, Some(self.save_prompts.work.path().into()), context));
    }

    /// Passes on what the test run wants, unless that is to end.
    fn after_test(&mut self, transition: Transition, context: &Context) -> Transition {
        let Transition::Close = transition else { return transition };
        self.trail = self.test.take().map(|test| test.trail().to_vec()).unwrap_or_default();
        // The tuning panel may have changed the physics.
        self.review_is_stale = true;
        self.retrace_arcs(context);
        Transition::Stay
    }

    fn retrace_arcs(&mut self, context: &Context) {
        self.trace_arcs(self.arcs.as_ref().map(|(facing, _)| *facing), context);
    }

    fn proceed(&mut self, next: Next) -> Transition {
        if next == Next::StartAfresh {
            (self.selection, self.review_is_stale) = (None, true);
            self.review.cancel();
            self.camera.set_level(self.draft().size());
            self.go_to(self.cursor);
        }
        if next == Next::Leave { Transition::Close } else { Transition::Stay }
    }

    fn fit_window(&mut self, area: Area, context: &Context) {
        if self.camera.fit(bars::Areas::of(area).canvas, self.draft().size(), context.medium()) {
            self.camera.show(self.cursor);
        }
    }

    fn review_due(&self) -> Option<Duration> {
        (self.review_is_stale && self.gesture.is_none()).then_some(self.reviewed_until + REVIEW_DELAY)
    }

    /// Whether the level holds something that the author has not put down yet.
    fn is_previewing(&self) -> bool {
        self.gesture.as_ref().is_some_and(Gesture::is_preview)
    }
}

impl Screen for Editor {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if let Some(test) = &mut self.test {
            let transition = test.handle(event, context);
            if let Some(pins) = test.take_tuning() {
                self.add_pins(&pins);
                // The test ends if saving has something to ask.
                if self.save_prompts.save(context) == Next::CarryOn && self.save_prompts.is_asking() {
                    context.notices.dismiss();
                    return self.after_test(Transition::Close, context);
                }
            }
            return self.after_test(transition, context);
        }
        self.fit_window(context.terminal.window.into(), context);
        if !self.review_is_stale {
            self.reviewed_until = context.now;
        }
        match event {
            _ if self.save_prompts.is_asking() => {
                let next = self.save_prompts.handle(event, context);
                self.proceed(next)
            }
            Event::Key(key) if key.kind == KeyEventKind::Release => Transition::Stay,
            _ if self.panel.is_some() => self.use_panel(event, context),
            Event::Key(key) => self.key(key, context),
            Event::Mouse(mouse) => self.mouse(mouse, context),
            _ => Transition::Stay,
        }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if let Some(test) = &mut self.test {
            let transition = test.advance(context);
            let _ = self.save_prompts.advance(context, false);
            return self.after_test(transition, context);
        }
        self.scroll_at_edge(context.now);
        self.follow_pack(context);
        if self.arcs.is_some() && self.rules_at_cursor(context) != self.arc_rules {
            self.retrace_arcs(context);
        }
        self.review.update();
        if self.review_due().is_some_and(|due| due <= context.now) {
            self.review_is_stale = false;
            self.level_rules = self.rules(context).pinned(&self.draft().file().pins);
            let (rules, pack) = (context.config.rules.clone(), self.pack.pins.clone());
            let (draft, is_limited) = (&self.save_prompts.work.document, context.library.is_limited);
            self.review.start(draft, rules, pack, is_limited, &context.jobs, &context.waker);
        }
        if self.is_previewing() {
            return Transition::Stay;
        }
        let next = self.save_prompts.advance(context, self.gesture.is_none() && self.panel.is_none());
        self.proceed(next)
    }

    fn next_wake(&self) -> Option<Duration> {
        let save_prompts = self.save_prompts.next_wake().filter(|_| !self.is_previewing());
        let others = match &self.test {
            Some(test) => [test.next_wake(), None],
            None => [self.review_due(), self.drag.and_then(Drag::next_scroll)],
        };
        others.into_iter().chain([save_prompts]).flatten().min()
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        if let Some(test) = &mut self.test {
            return test.draw(context, surface);
        }
        let buffer = surface.buffer();
        self.fit_window(buffer.area, context);
        self.draw_all(context, buffer);
        self.draw_panel(context, buffer);
        self.save_prompts.draw(context, buffer);
    }

    fn busy_cells(&self) -> Option<Rect> {
        self.test.as_ref()?.busy_cells()
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.test.iter_mut().for_each(|test| test.uncovered(context));
    }

    fn pause(&mut self, context: &mut Context) {
        self.test.iter_mut().for_each(|test| test.pause(context));
    }

    fn may_quit(&mut self, context: &mut Context) -> bool {
        let _ = self.after_test(Transition::Close, context);
        self.settle();
        self.save_prompts.leave() == Next::Leave
    }

    fn interrupt(&mut self, _context: &mut Context) {
        self.settle();
        self.save_prompts.work.interrupt();
    }

    fn content(&self) -> Option<&PackContent> {
        Some(&self.pack.content)
    }

    fn music(&self) -> Option<&str> {
        self.test.as_ref()?.music()
    }

    fn wants_mouse(&self) -> bool {
        self.test.as_ref().is_none_or(Play::wants_mouse)
    }

    fn wants_text(&self) -> bool {
        self.test.as_ref().is_none_or(Play::wants_text)
    }

    fn wants_releases(&self) -> bool {
        self.test.as_ref().is_some_and(Play::wants_releases)
    }

    fn wants_ctrl_z(&self) -> bool {
        true
    }
}
