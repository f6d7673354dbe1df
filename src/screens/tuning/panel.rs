//! Draws the tuning panel, and notes where each thing that can be clicked is.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Borders, Clear, Padding, Paragraph, Widget, Wrap};

use super::plot::Figures;
use super::{Command, Tuning};
use crate::input::Action;
use crate::sim::{Pace, World};
use crate::ui::Context;
use crate::view::{SMALLEST_WINDOW, Styles};

const WIDTH: u16 = 36;
/// Of a value with its two arrows.
const VALUE_WIDTH: u16 = 12;

impl Tuning {
    /// The part of `window` that is left for the game. In a narrow one the panel lies over it.
    pub fn game_area(&self, window: Rect) -> Rect {
        let beside = self.is_open && window.width >= SMALLEST_WINDOW.width + WIDTH;
        if beside { Rect { width: window.width - WIDTH, ..window } } else { window }
    }

    pub fn draw(&mut self, world: &World, context: &Context, buffer: &mut Buffer) {
        self.buttons.clear();
        if !self.is_open {
            return;
        }
        let styles = &context.styles();
        let [_, area] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(WIDTH)]).areas(buffer.area);
        let block = styles.block().borders(Borders::LEFT).padding(Padding::horizontal(1));
        let inner = block.inner(area);
        Clear.render(area, buffer);
        block.render(area, buffer);

        let plot_height = (inner.height.saturating_sub(8) / 2).min(14);
        let plot_height = if plot_height < 4 { 0 } else { plot_height };
        let lengths = [Some(1), None, Some(2), Some(plot_height), Some(2), Some(1), Some(1), Some(1)];
        let [title, list, summary, plot, derived, presets, actions, hint] =
            Layout::vertical(lengths.map(|length| length.map_or(Constraint::Fill(1), Constraint::Length))).areas(inner);

        let key = |action| context.bindings().hint(action);
        Line::styled("Tuning", styles.title).render(title, buffer);
        let close = Rect { x: title.right().saturating_sub(12).max(title.x), width: 12, ..title }.intersection(title);
        self.draw_buttons(&[(key(Action::Tuning), "close", Command::Close, false)], styles, close, buffer);
        self.draw_list(world, context, list, buffer);
        let wrapped = |text: String| Paragraph::new(text).wrap(Wrap { trim: true });
        let pinned = if self.is_pinned(self.selected, world, context) { "Pinned by this level. " } else { "" };
        wrapped(format!("{pinned}{}", self.dials[self.selected].summary())).style(styles.dim).render(summary, buffer);

        let pace = if self.dials[self.selected].name().starts_with("run_") { Pace::Running } else { Pace::Walking };
        let kept = self.figures.take().filter(|figures| figures.rules == *world.rules() && figures.pace == pace);
        let figures = self.figures.insert(kept.unwrap_or_else(|| Figures::of(world.rules(), pace)));
        match &self.audit {
            Some(audit) if self.shows_audit => {
                let style = if audit.broken().is_empty() { styles.good } else { styles.warning };
                wrapped(format!("Saved. {}", audit.report())).style(style).render(plot, buffer);
            }
            _ => figures.plot(styles, plot, buffer),
        }
        draw_derived(figures, styles, derived, buffer);

        let physics = context.config.rules.physics;
        let button = |index: usize| {
            let preset = crate::sim::Preset::all()[index];
            ((index + 1).to_string(), preset.name, Command::Preset(index), preset.physics == physics)
        };
        self.draw_buttons(&[0, 1, 2, 3].map(button), styles, presets, buffer);
        let overlay = (key(Action::Overlay), "overlay", Command::Overlay, context.overlay());
        let save = context.visit.is_none().then(|| ("^S".into(), "save", Command::Save, false));
        let others = [Some(("0".into(), "reset", Command::Reset, false)), Some(overlay), save];
        self.draw_buttons(&Vec::from_iter(others.into_iter().flatten()), styles, actions, buffer);
        let arrows = if self.has_arrows { "arrows: tune" } else { "arrows: play" };
        self.draw_buttons(
            &[("Tab".into(), arrows, Command::SwapArrows, false), ("Enter".into(), "type", Command::Type, false)],
            styles,
            hint,
            buffer,
        );
    }

    fn is_pinned(&self, index: usize, world: &World, context: &Context) -> bool {
        let (dial, config) = (self.dials[index], &context.config);
        world.level().pins.physics.contains_key(dial.name())
            || dial.get(&world.rules().physics, &config.camera) != dial.get(&config.rules.physics, &config.camera)
    }

    fn draw_list(&mut self, world: &World, context: &Context, area: Rect, buffer: &mut Buffer) {
        let (styles, shown) = (&context.styles(), usize::from(area.height));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(shown.max(1)), self.selected);
        self.top = self.top.min(self.dials.len().saturating_sub(shown));
        for (row, index) in area.rows().zip(self.top..self.dials.len()) {
            let (dial, saved) = (self.dials[index], &context.saved_config);
            let value = dial.get(&world.rules().physics, &context.config.camera);
            let (mark, style) = match () {
                () if self.is_pinned(index, world, context) => ("pin", styles.dim),
                () if value != dial.get(&saved.rules.physics, &saved.camera) => ("*", styles.warning),
                () => ("", styles.accent),
            };
            let more = match index {
                _ if index == self.top && index > 0 => styles.symbol("↑", "^"),
                _ if index + 1 == self.top + shown && index + 1 < self.dials.len() => styles.symbol("↓", "v"),
                _ => " ",
            };
            let [name, field, edge] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(VALUE_WIDTH), Constraint::Length(1)])
                    .areas(row);
            Line::from(vec![dial.name().into(), Span::styled(format!(" {mark}"), style)]).render(name, buffer);
            let number = ((value * 1e3).round() / 1e3).to_string();
            Line::styled(format!("< {number:^8} >"), style).render(field, buffer);
            Line::styled(more, styles.dim).render(edge, buffer);
            if index == self.selected {
                buffer.set_style(name.union(field), styles.selected);
                if let Some(typing) = &self.typing {
                    Clear.render(field, buffer);
                    typing.draw(styles, field, buffer);
                }
            }
            let arrow = |x| Rect { x, width: 3, ..field };
            self.buttons.push((arrow(field.x), Command::Turn(index, -1.0)));
            self.buttons.push((arrow(field.right().saturating_sub(3)), Command::Turn(index, 1.0)));
            self.buttons.push((row, Command::Select(index)));
        }
    }

    /// Each is a key, a label, a command, and whether it is on.
    fn draw_buttons(
        &mut self,
        buttons: &[(String, &str, Command, bool)],
        styles: &Styles,
        mut area: Rect,
        buffer: &mut Buffer,
    ) {
        for (key, label, command, on) in buttons {
            let label = Span::styled(*label, if *on { styles.good.underlined() } else { styles.panel });
            let line = Line::from(vec![Span::styled(key, styles.accent), " ".into(), label]);
            let place = Rect { width: line.width() as u16, ..area }.intersection(area);
            line.render(place, buffer);
            self.buttons.push((place, *command));
            area = Rect { x: place.right() + 1, ..area }.intersection(area);
        }
    }
}

fn draw_derived(figures: &Figures, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let physics = &figures.rules.physics;
    let pair =
        |label: &'static str, value: String| [Span::styled(label, styles.dim), Span::styled(value, styles.title)];
    let ([walk_gap, run_gap], [walk_wall, run_wall]) = (figures.gaps, figures.walls);
    let lines = [
        [
            pair("gravity ", format!("{:.1}", physics.gravity())),
            pair("  launch speed ", format!("{:.1}", physics.jump_velocity())),
        ],
        [pair("walk/run: gap ", format!("{walk_gap}/{run_gap}")), pair("  wall ", format!("{walk_wall}/{run_wall}"))],
    ];
    Paragraph::new(Vec::from(lines.map(|pairs| Line::from(pairs.concat())))).render(area, buffer);
}
