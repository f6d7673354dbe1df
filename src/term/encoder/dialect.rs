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
    pub(super) fn fit(self, imprint: Imprint) -> Imprint {
        match self {
            Self::Linux if imprint.bg.is_bright() => with_dark_background(imprint),
            // The encoder must not be free to swap these two colours.
            Self::Linux if imprint.glyph == Glyph::PIXELS && imprint.fg.is_bright() => {
                Imprint { glyph: '▀'.into(), ..imprint }
            }
            Self::Vt100 => Imprint { modifier: imprint.modifier & VT100_STYLES, ..imprint },
            _ => imprint,
        }
    }
}

/// A bright colour shows only as a block in the foreground. Of two in one cell, the lower is darkened.
fn with_dark_background(imprint: Imprint) -> Imprint {
    let Imprint { fg, bg: bright, .. } = imprint;
    let dark = bright.darkened();
    match imprint.glyph {
        _ if imprint.is_solid() => Imprint { glyph: '█'.into(), fg: bright, bg: dark, ..imprint },
        Glyph::PIXELS if fg.is_bright() => Imprint { glyph: '▀'.into(), bg: dark, ..imprint },
        Glyph::PIXELS => Imprint { glyph: '▄'.into(), fg: bright, bg: fg, ..imprint },
        // Text must not vanish into its darkened background.
        _ if fg == dark => Imprint { fg: bright, bg: dark, ..imprint },
        _ => Imprint { bg: dark, ..imprint },
    }
}
