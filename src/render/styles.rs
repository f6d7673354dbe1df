//! The look of menus, panels and messages, at each colour depth.

use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::widgets::Block;

use super::color::Shade;
use crate::game::config::Painter;
use crate::sim::Rgb;
use crate::support::ColorDepth;

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// Only `panel` and `selected` set a background; the rest are meant to be drawn on a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Styles {
    pub depth: ColorDepth,
    /// Whether to keep to ASCII, as the character painter does.
    pub ascii: bool,
    /// Ordinary text, and the background of every panel.
    pub panel: Style,
    pub border: Style,
    pub title: Style,
    /// Hints, and whatever cannot be chosen.
    pub dim: Style,
    /// The names of keys, and values.
    pub accent: Style,
    /// The line that the cursor is on.
    pub selected: Style,
    pub good: Style,
    pub warning: Style,
    pub error: Style,
}

impl Styles {
    pub fn new(depth: ColorDepth, painter: Painter) -> Self {
        let pick = |rgb: u32, indexed, named| match depth {
            ColorDepth::TrueColor => Color::from_u32(rgb),
            ColorDepth::Ansi256 => Color::Indexed(indexed),
            ColorDepth::Ansi16 => named,
            ColorDepth::None => Color::Reset,
        };
        let without_color = |modifier| if depth == ColorDepth::None { modifier } else { Modifier::empty() };
        let (night, gold) = (pick(0x1f1633, 234, Color::Black), pick(0xffd83d, 220, Color::LightYellow));
        let text = |color| Style::new().fg(color);
        Self {
            depth,
            ascii: painter == Painter::Chars,
            panel: text(pick(0xfff4dc, 230, Color::White)).bg(night),
            border: text(pick(0x8570c2, 97, Color::Magenta)),
            title: text(gold).bold(),
            dim: text(pick(0xa59cc4, 103, Color::Gray)).add_modifier(without_color(Modifier::DIM)),
            accent: text(pick(0x5fe3cb, 80, Color::LightCyan)).add_modifier(without_color(Modifier::BOLD)),
            selected: text(night).bg(gold).add_modifier(without_color(Modifier::REVERSED)),
            good: text(pick(0x8be04f, 113, Color::LightGreen)),
            warning: text(pick(0xffa94d, 215, Color::Yellow)).add_modifier(without_color(Modifier::BOLD)),
            error: text(pick(0xff6478, 204, Color::LightRed)).bold(),
        }
    }

    /// Any colour, as near as this terminal can show it.
    pub fn color(&self, rgb: Rgb) -> Color {
        Shade::from(rgb).color(self.depth)
    }

    /// A bordered panel. Draw `Clear` first if it lies over a picture.
    pub fn block(&self) -> Block<'static> {
        let lines = if self.ascii { ASCII_BORDER } else { border::ROUNDED };
        Block::bordered().border_set(lines).style(self.panel).border_style(self.border).title_style(self.title)
    }

    /// `fancy`, or `plain` where only ASCII will do.
    pub fn symbol(&self, fancy: &'static str, plain: &'static str) -> &'static str {
        if self.ascii { plain } else { fancy }
    }
}
