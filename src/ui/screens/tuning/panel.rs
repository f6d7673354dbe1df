//! Draws the tuning panel, and notes where each thing that can be clicked is.

use ratatui::widgets::{Borders, Clear, Padding};

use super::plot::Figures;
use super::{Command, PRESET_KEYS, TunedLevel, Tuning, Typed};
use crate::platform::keyboard::Action;
use crate::render::SMALLEST_WINDOW;
use crate::sim::{AreaRules, HeroId, Pace, Preset, World};
use crate::ui::prelude::*;

const WIDTH: u16 = 36;
/// Of a value with its two arrows.
const VALUE_WIDTH: u16 = 12;

/// A key, a label, a command, and whether it is on.
type Button = (String, &'static str, Command, bool);

impl Tuning {
    /// The part of `window` that is left for the game. In a narrow one the panel lies over it.
    pub fn game_area(&self, window: Rect) -> Rect {
        let beside = self.is_open && window.width >= SMALLEST_WINDOW.width + WIDTH;
        if beside { Rect { width: window.width - WIDTH, ..window } } else { window }
    }

    pub fn draw(&mut self, world: &World, tuned_level: &TunedLevel, context: &Context, buffer: &mut Buffer) {
        self.buttons.clear();
        let styles = &context.styles();
        let [_, area] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(WIDTH)]).areas(buffer.area);
        let block = styles.block().borders(Borders::LEFT).padding(Padding::horizontal(1));
        let inner = block.inner(area);
        Clear.render(area, buffer);
        block.render(area, buffer);

        let plot_height = (inner.height.saturating_sub(9) / 2).min(14);
        let plot_height = if plot_height < 4 { 0 } else { plot_height };
        let lengths = [Some(1), None, Some(2), Some(plot_height), Some(2), Some(2), Some(1), Some(1)];
        let [title, list, summary, plot, derived, presets, actions, hint] =
            Layout::vertical(lengths.map(|length| length.map_or(Constraint::Fill(1), Constraint::Length))).areas(inner);

        let key = |action| context.bindings().hint(action);
        let set = self.other.map_or("", |(_, other_is_a)| if other_is_a { ": set B" } else { ": set A" });
        Line::styled(format!("Tuning{set}"), styles.title).render(title, buffer);
        let close = Rect { x: title.right().saturating_sub(12).max(title.x), width: 12, ..title }.intersection(title);
        self.draw_buttons(&[(key(Action::Tuning), "close", Command::Close, false)], styles, close, buffer);
        let (rules, area_rules) = (world.rules_of(HeroId::FIRST), world.area_rules_of(HeroId::FIRST));
        self.draw_list(tuned_level, area_rules, context, list, buffer);
        let wrapped = |text: String| Paragraph::new(text).wrap(Wrap { trim: true });
        let slider = self.sliders[self.selected];
        let pinned = match area_rules.and_then(|area| slider.shown_in(area)) {
            Some(value) => format!("In this area it is {value}. "),
            None if slider.is_pinned(&tuned_level.level.pins) => "Pinned by this level. ".into(),
            None => String::new(),
        };
        wrapped(format!("{pinned}{}", slider.summary())).style(styles.dim).render(summary, buffer);

        let pace = if slider.name().starts_with("run_") { Pace::Running } else { Pace::Walking };
        let kept = self.figures.take().filter(|figures| figures.rules == *rules && figures.pace == pace);
        let figures = self.figures.insert(kept.unwrap_or_else(|| Figures::of(rules, pace)));
        match &self.solvability {
            Some(solvability) if self.shows_solvability => {
                let style = if solvability.broken().is_empty() { styles.good } else { styles.warning };
                wrapped(format!("Saved. {}", solvability.report())).style(style).render(plot, buffer);
            }
            _ => figures.plot(styles, plot, buffer),
        }
        draw_derived(figures, styles, derived, buffer);
        self.draw_question(styles, summary.union(derived), buffer);

        let last_preset = self.draw_presets(world, styles, presets, buffer);
        let overlay = (key(Action::Overlay), "overlay", Command::Overlay, context.overlay());
        let save = (context.is_local() || tuned_level.is_draft).then(|| ("^S".into(), "save", Command::Save, false));
        let others = [last_preset, Some(("0".into(), "reset", Command::Reset, false)), Some(overlay), save];
        self.draw_buttons(&Vec::from_iter(others.into_iter().flatten()), styles, actions, buffer);
        let arrows = if self.has_arrows { "arrows: tune" } else { "arrows: play" };
        self.draw_buttons(
            &[("Tab".into(), arrows, Command::SwapArrows, false), ("Enter".into(), "type", Command::Type, false)],
            styles,
            hint,
            buffer,
        );
    }

    /// In the order of their keys. Gives the last, which begins the next row.
    fn draw_presets(&mut self, world: &World, styles: &Styles, area: Rect, buffer: &mut Buffer) -> Option<Button> {
        let button = |(index, (preset, key)): (usize, (Preset, char))| {
            (key.to_string(), preset.name, Command::Preset(index), preset.physics == world.rules().physics)
        };
        let mut buttons = Vec::from_iter(Preset::all().into_iter().zip(PRESET_KEYS.chars()).enumerate().map(button));
        let last = buttons.pop();
        buttons.extend([("7".into(), "mine", Command::OwnPresets, false), ("8".into(), "A/B", Command::Swap, false)]);
        for (buttons, row) in buttons.chunks(4).zip(area.rows()) {
            self.draw_buttons(buttons, styles, row, buffer);
        }
        last
    }

    /// A menu, or the name that is being typed.
    fn draw_question(&mut self, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let title = match (&self.menu, &self.typing) {
            (Some((title, _)), _) => title,
            (_, Some((Typed::PresetName, _))) => "The preset's name",
            _ => return,
        };
        let [heading, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        Clear.render(area, buffer);
        buffer.set_style(area, styles.panel);
        Line::styled(title, styles.title).render(heading, buffer);
        self.menu.iter_mut().for_each(|(_, menu)| menu.draw(styles, body, buffer));
        self.typing
            .iter()
            .for_each(|(_, field)| field.draw(styles, Rect { height: 1, ..body }.intersection(body), buffer));
    }

    fn draw_list(
        &mut self,
        tuned_level: &TunedLevel,
        area_rules: Option<&AreaRules>,
        context: &Context,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (styles, shown) = (&context.styles(), usize::from(area.height));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(shown.max(1)), self.selected);
        self.top = self.top.min(self.sliders.len().saturating_sub(shown));
        let (now, saved) = (tuned_level.feel(context), tuned_level.saved_feel(&self.pin_changes, context));
        for (row, index) in area.rows().zip(self.top..self.sliders.len()) {
            let slider = self.sliders[index];
            let (mark, style) =
                match (slider.is_pinned(&tuned_level.level.pins), slider.get(&now) != slider.get(&saved)) {
                    _ if area_rules.is_some_and(|area| slider.is_pinned(&area.pins)) => ("area", styles.dim),
                    (true, true) => ("pin*", styles.warning),
                    (true, false) => ("pin", styles.dim),
                    (false, true) => ("*", styles.warning),
                    (false, false) => ("", styles.accent),
                };
            let more = match index {
                _ if index == self.top && index > 0 => styles.symbol("↑", "^"),
                _ if index + 1 == self.top + shown && index + 1 < self.sliders.len() => styles.symbol("↓", "v"),
                _ => " ",
            };
            let [name, field, edge] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(VALUE_WIDTH), Constraint::Length(1)])
                    .areas(row);
            Line::from(vec![slider.name().into(), Span::styled(format!(" {mark}"), style)]).render(name, buffer);
            Line::styled(format!("< {:^8} >", slider.shown(&now)), style).render(field, buffer);
            Line::styled(more, styles.dim).render(edge, buffer);
            if index == self.selected {
                buffer.set_style(name.union(field), styles.selected);
                if let Some((Typed::Value, typing)) = &self.typing {
                    Clear.render(field, buffer);
                    typing.draw(styles, field, buffer);
                }
            }
            let arrow = |x| Rect { x, width: 3, ..field };
            self.buttons.push((arrow(field.x), Command::MatchTick(index, -1.0)));
            self.buttons.push((arrow(field.right().saturating_sub(3)), Command::MatchTick(index, 1.0)));
            self.buttons.push((row, Command::Select(index)));
        }
    }

    fn draw_buttons(&mut self, buttons: &[Button], styles: &Styles, mut area: Rect, buffer: &mut Buffer) {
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
