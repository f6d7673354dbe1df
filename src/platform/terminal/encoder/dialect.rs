//! What the plainer terminals lack.

use ratatui::style::Modifier;

use super::packed_cell::{Glyph, PackedCell};

/// The control sequences that a terminal understands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Every terminal emulator and multiplexer.
    #[default]
    Xterm,
    /// The Linux console has no command to scroll, and only the eight dark colours as backgrounds.
    Linux,
    /// A VT100 also cannot shift a row or go to a column, and has four text styles.
    Vt100,
}

const VT100_STYLES: Modifier =
    Modifier::BOLD.union(Modifier::UNDERLINED).union(Modifier::SLOW_BLINK).union(Modifier::REVERSED);

impl Dialect {
    /// From the value of `TERM`.
    pub fn of(term: &str) -> Self {
        match term.split('-').next() {
            Some("linux") => Self::Linux,
            Some("vt100" | "vt101" | "vt102" | "vt220" | "dumb") => Self::Vt100,
            _ => Self::Xterm,
        }
    }

    /// The nearest thing to `cell` that the terminal can show.
    #[inline]
    pub(super) fn fit(self, cell: PackedCell) -> PackedCell {
        let (glyph, modifier, PackedCell { fg, bg, .. }) = (cell.glyph(), cell.modifier(), cell);
        match self {
            Self::Linux if bg.is_bright() => with_dark_background(cell),
            // The encoder must not be free to swap these two colours.
            Self::Linux if glyph == Glyph::PIXELS && fg.is_bright() => PackedCell::block('▀', fg, bg),
            Self::Vt100 => PackedCell::new(glyph, fg, bg, modifier & VT100_STYLES),
            _ => cell,
        }
    }
}

/// A bright colour shows only as a block in the foreground. Of two in one cell, the lower is darkened.
fn with_dark_background(cell: PackedCell) -> PackedCell {
    let PackedCell { fg, bg: bright, .. } = cell;
    let dark = bright.darkened();
    match cell.glyph() {
        _ if cell.is_solid() => PackedCell::block('█', bright, dark),
        Glyph::PIXELS if fg.is_bright() => PackedCell::block('▀', fg, dark),
        Glyph::PIXELS => PackedCell::block('▄', bright, fg),
        // Text must not vanish into its darkened background.
        glyph if fg == dark => PackedCell::new(glyph, bright, dark, cell.modifier()),
        glyph => PackedCell::new(glyph, fg, dark, cell.modifier()),
    }
}
