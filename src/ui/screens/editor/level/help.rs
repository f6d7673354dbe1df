//! Every key of the level editor, on one 80x24 screen.

use crossterm::event::MouseEventKind;
use ratatui::layout::Margin;
use ratatui::widgets::Clear;

use crate::ui::prelude::*;

const COLUMN_WIDTH: u16 = 38;

/// Keys and what they do. A line with no key is a heading.
const COLUMNS: [&[(&str, &str)]; 2] = [
    &[
        ("", "Paint"),
        ("Left click", "paint; drag for more"),
        ("Right click", "erase"),
        ("Space, Del", "paint, erase"),
        ("Shift-arrows", "paint while moving"),
        ("D", "pen down, pen up"),
        ("B E R F", "brush, erase, rect, fill"),
        ("Tab 1-0 [ ]", "category, thing, next"),
        ("I", "pick (middle click)"),
        ("Enter", "a thing's settings"),
        ("", "Arrange"),
        ("S, Ctrl-A", "select an area, or all"),
        ("K", "flip, rows, columns"),
        ("M", "move it, or one thing"),
        ("C X V", "copy, cut, paste"),
        ("Z Y", "undo, redo (Ctrl too)"),
        ("", "File"),
        ("Ctrl-S, F2", "save"),
        ("L", "name, size, physics..."),
        ("Esc", "cancel, or the menu"),
        ("Q", "leave"),
    ],
    &[
        ("", "Get about"),
        ("Arrows", "one tile; five with Ctrl"),
        ("PgUp PgDn", "one screen"),
        ("Home End", "the level's ends"),
        ("Wheel", "scroll; crosswise with Alt"),
        ("- +", "zoom out, zoom in"),
        ("O", "overview of the level"),
        ("G", "grid"),
        ("/ < >", "layers; farther, nearer"),
        ("", "Try it"),
        ("P", "play from the cursor"),
        ("T", "test from the start"),
        ("A", "jump arcs from the cursor"),
        ("N", "next problem, hardest spot"),
        ("J", "pin your config's rules"),
        ("W", "show or hide the marks"),
        ("", "Marks"),
        ("Green line", "the solver's route"),
        ("Green shade", "as far as it could get"),
        ("Orange dots", "wires; L has the logic"),
        ("Pink line", "your last test"),
        ("Red", "a problem; point to read"),
    ],
];

/// How far the help is scrolled after `event`, or `None` if that closes it.
pub fn scrolled(scroll: u16, event: &Event) -> Option<u16> {
    match event {
        Event::Key(key) if key.code == KeyCode::Up => Some(scroll.saturating_sub(1)),
        Event::Key(key) if key.code == KeyCode::Down => Some(scroll + 1),
        Event::Key(_) => None,
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::ScrollUp => Some(scroll.saturating_sub(1)),
            MouseEventKind::ScrollDown => Some(scroll + 1),
            MouseEventKind::Down(_) => None,
            _ => Some(scroll),
        },
        _ => Some(scroll),
    }
}

pub fn draw(scroll: &mut u16, styles: &Styles, buffer: &mut Buffer) {
    let lines = |column: &[(&'static str, &'static str)]| {
        let width = column.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
        let line = move |&(key, what): &(&str, &'static str)| match key {
            "" => Line::styled(what, styles.title),
            _ => Line::from(vec![Span::styled(format!("{key:width$} "), styles.accent), what.into()]),
        };
        column.iter().map(line).collect::<Vec<_>>()
    };
    let [left, right] = COLUMNS.map(lines);
    let columns =
        if buffer.area.width >= 2 * COLUMN_WIDTH + 4 { vec![left, right] } else { vec![[left, right].concat()] };
    let (width, height) = (columns.len() as u16 * (COLUMN_WIDTH + 1) + 2, columns[0].len() as u16 + 2);
    let frame = buffer.area.centered(Constraint::Length(width), Constraint::Length(height));
    *scroll = (*scroll).min(height - frame.height);

    let keys = [("Up Down", "scroll"), ("Esc", "close")];
    let hints = hints(&keys[usize::from(height == frame.height)..], styles);
    Clear.render(frame, buffer);
    styles
        .block()
        .title_top(Line::from(" Editor keys ").centered())
        .title_bottom(hints.centered())
        .render(frame, buffer);
    let inside = frame.inner(Margin::new(1, 1));
    for (index, column) in (0..).zip(columns) {
        let area = Rect { x: inside.x + index * (COLUMN_WIDTH + 1), width: COLUMN_WIDTH + 1, ..inside };
        Paragraph::new(column).scroll((*scroll, 0)).render(area.intersection(inside), buffer);
    }
}
