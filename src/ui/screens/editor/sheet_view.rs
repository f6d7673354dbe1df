//! How a [`Sheet`] looks.

use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::sheet::{Control, Page, Row, Sheet, SheetState, Target};
use crate::support::printable;
use crate::ui::prelude::*;

/// The width of a sheet's rows, in cells. The panel around them is six cells wider.
pub const SHEET_WIDTH: u16 = 48;
const HELP_ROWS: u16 = 2;

impl SheetState {
    /// Draws it in the middle of `area`.
    pub fn draw<T>(&mut self, sheet: &Sheet<T>, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        self.draw_page(&sheet.page, styles, area, buffer);
    }

    fn draw_page(&mut self, page: &Page, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        self.cursor.keep_within(page.rows.len());
        let current = &page.rows[self.cursor.row];
        let is_field = |row: &&Row<usize>| !matches!(row.control, Control::Button(_));
        let label_width = page.rows.iter().filter(is_field).map(|row| row.label.width() as u16 + 1).max();
        let explains = label_width.is_some() || page.rows.iter().any(|row| !row.help.is_empty());
        let help_rows = if explains { HELP_ROWS + 1 } else { 0 };
        let size = Size::new(SHEET_WIDTH, (page.rows.len().min(1000) as u16) + help_rows);

        let (title, text) = (printable(&page.title), Text::from_iter(page.text.lines().map(printable)));
        let dialog = Dialog::new(&title, styles).text(text).body(size).hints(&self.hints(current, styles));
        self.body = dialog.draw(area, buffer);
        let height = self.body.height.saturating_sub(help_rows).max(self.body.height.min(3));

        self.targets.clear();
        let list = Rect { height, ..self.body };
        for (line, index) in list.rows().zip(self.cursor.scroll(page.rows.len(), height)) {
            self.draw_row(&page.rows[index], label_width.unwrap_or(0), styles, line, buffer);
        }
        self.cursor.draw_marks(page.rows.len(), styles, styles.accent, Rect { x: list.right(), ..list }, buffer);

        let (help, style) = self.refusal.as_ref().map_or((&current.help, styles.dim), |why| (why, styles.error));
        let room = Rect { y: list.bottom() + 1, height: HELP_ROWS, ..list }.intersection(self.body);
        Paragraph::new(printable(help)).style(style).wrap(Wrap { trim: true }).render(room, buffer);
    }

    fn hints(&self, row: &Row<usize>, styles: &Styles) -> Vec<(&'static str, &'static str)> {
        let (sideways, close) = (styles.symbol("←→", "<>"), ("Esc", "close"));
        match &row.control {
            _ if self.is_typing() => vec![("Enter", "done")],
            Control::Button(_) => vec![("Enter", "choose"), close],
            Control::Number { .. } => vec![(sideways, "or type"), ("Del", "default"), close],
            searched if searched.is_searched() => vec![(sideways, "or type"), ("Del", "default"), close],
            Control::Choice { .. } => vec![(sideways, "change"), ("Del", "default"), close],
            Control::Text { presets: [], .. } | Control::Link(_) => vec![("Enter", "edit"), close],
            Control::Text { .. } => vec![(sideways, "or type"), ("Del", "default"), close],
            Control::Chips { .. } => vec![(sideways, "move"), ("Space", "on or off"), close],
        }
    }

    fn draw_row(&mut self, row: &Row<usize>, indent: u16, styles: &Styles, line: Rect, buffer: &mut Buffer) {
        let (index, is_current) = (row.id, row.id == self.cursor.row);
        self.targets.push((line, index, Target::Row));
        let mut writer = LineWriter { rest: line, buffer };
        writer.write(if is_current { styles.symbol("▸", ">") } else { " " }, styles.title);
        let label_style = if is_current { styles.selected } else { Style::new() };
        if let Control::Button(remark) = &row.control {
            let room = usize::from(writer.rest.width).saturating_sub(2);
            let remark = shortened(remark, room.saturating_sub(row.label.width().min(room / 2) + 2));
            let label = shortened(&row.label, room.saturating_sub(remark.width() + 1));
            let gap = " ".repeat(room.saturating_sub(label.width() + remark.width()));
            writer.write(&format!(" {label}{gap}"), label_style);
            writer.write(&format!("{remark} "), if is_current { label_style } else { styles.accent });
            return;
        }
        writer.write(&format!(" {:1$}", row.label, usize::from(indent)), label_style);
        if let Some(field) = self.typing.as_ref().filter(|_| is_current) {
            writer.write("  ", Style::new());
            return field.draw(styles, writer.rest, writer.buffer);
        }

        let value = match &row.control {
            Control::Number { value, .. } => value.to_string(),
            Control::Choice { chosen, .. } => (*chosen).into(),
            Control::Text { text, .. } | Control::Link(text) if text.is_empty() => "none".into(),
            Control::Text { text, .. } | Control::Link(text) | Control::Button(text) => text.clone(),
            Control::Chips { on, options } => {
                for (chip, option) in options.iter().enumerate() {
                    let place = on.iter().position(|other| other == option);
                    let style = if place.is_some() { styles.good } else { styles.dim };
                    writer.write(" ", Style::new());
                    let text = format!("{}{option}", place.map_or("  ".into(), |place| format!("{}.", place + 1)));
                    let area =
                        writer.write(&text, if is_current && chip == self.chip { styles.selected } else { style });
                    self.targets.push((area, index, Target::Chip(chip)));
                }
                return;
            }
        };
        let steps = !matches!(row.control, Control::Text { presets: [], .. } | Control::Link(_));
        let arrows =
            if steps && is_current { [styles.symbol("◂ ", "< "), styles.symbol(" ▸", " >")] } else { ["  "; 2] };
        let is_unset = row.is_default || value == "none";
        let left = writer.write(arrows[0], styles.title);
        // Padded, so that the right arrow stays under the pointer as the value changes.
        let value = format!("{:1$}", shortened(&value, usize::from(writer.rest.width.saturating_sub(2))), widest(row));
        writer.write(&value, if is_unset { styles.dim } else { styles.accent });
        let right = writer.write(arrows[1], styles.title);
        if steps {
            self.targets.extend([(left, index, Target::Arrow(-1)), (right, index, Target::Arrow(1))]);
        }
        if let Some(color) = row.swatch {
            writer.write(" ", Style::new());
            writer.write("    ", Style::new().bg(styles.color(color)));
        }
    }
}

fn widest(row: &Row<usize>) -> usize {
    match &row.control {
        Control::Choice { options, .. } => options.iter().map(|option| option.len()).max().unwrap_or(0),
        _ => "#rrggbb".len(),
    }
}

/// `text`, safe to show, and cut to `width` cells with a mark if it is longer.
pub fn shortened(text: &str, width: usize) -> String {
    let mut text = printable(&text.chars().take(4 * width + 1).collect::<String>());
    if text.width() > width {
        while text.width() + 2 > width && text.pop().is_some() {}
        text += &".."[..width.min(2)];
    }
    text
}

/// Writes along a line, and says where each piece went.
pub struct LineWriter<'a> {
    pub rest: Rect,
    pub buffer: &'a mut Buffer,
}

impl LineWriter<'_> {
    pub fn write(&mut self, text: &str, style: Style) -> Rect {
        if self.rest.is_empty() {
            return Rect::ZERO;
        }
        let (end, _) = self.buffer.set_stringn(self.rest.x, self.rest.y, text, self.rest.width.into(), style);
        let written = Rect { width: end - self.rest.x, height: 1, ..self.rest };
        self.rest = Rect { x: end, width: self.rest.width - written.width, ..self.rest };
        written
    }
}
