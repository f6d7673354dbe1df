//! What the plainer terminals lack.

use ratatui::style::Modifier;

use super::imprint::{Glyph, Imprint};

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

    /// The nearest thing to `imprint` that the terminal can show.
    #[inline]
    pub(super) fn fit(self, imprint: Imprint) -> Imprint {
        let (glyph, modifier, Imprint { fg, bg, .. }) = (imprint.glyph(), imprint.modifier(), imprint);
        match self {
            Self::Linux if bg.is_bright() => with_dark_background(imprint),
            // The encoder must not be free to swap these two colours.
            Self::Linux if glyph == Glyph::PIXELS && fg.is_bright() => Imprint::block('▀', fg, bg),
            Self::Vt100 => Imprint::new(glyph, fg, bg, modifier & VT100_STYLES),
            _ => imprint,
        }
    }
}

/// A bright colour shows only as a block in the foreground. Of two in one cell, the lower is darkened.
fn with_dark_background(imprint: Imprint) -> Imprint {
    let Imprint { fg, bg: bright, .. } = imprint;
    let dark = bright.darkened();
    match imprint.glyph() {
        _ if imprint.is_solid() => Imprint::block('█', bright, dark),
        Glyph::PIXELS if fg.is_bright() => Imprint::block('▀', fg, dark),
        Glyph::PIXELS => Imprint::block('▄', bright, fg),
        // Text must not vanish into its darkened background.
        glyph if fg == dark => Imprint::new(glyph, bright, dark, imprint.modifier()),
        glyph => Imprint::new(glyph, fg, dark, imprint.modifier()),
    }
}
