//! What a cell leaves on the screen. Two cells that look alike have equal imprints.

use ratatui::buffer::{Cell, CellWidth};
use ratatui::style::{Color, Modifier};

/// A colour in four bytes: its kind, then its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink(u32);

pub enum InkKind {
    Default,
    Named(u8),
    Indexed(u8),
    Rgb([u8; 3]),
}

impl Ink {
    pub const DEFAULT: Self = Self(0);

    /// Whether it is one of the eight bright colours among the 16.
    pub fn is_bright(self) -> bool {
        matches!(self.kind(), InkKind::Named(8..))
    }

    /// Whether it takes several numbers to name, and means the same in front as behind.
    pub fn is_long(self) -> bool {
        matches!(self.kind(), InkKind::Indexed(_) | InkKind::Rgb(_))
    }

    /// The dark partner of a bright colour.
    pub fn darkened(self) -> Self {
        if self.is_bright() { Self(self.0 - 8) } else { self }
    }

    pub fn kind(self) -> InkKind {
        match self.0.to_be_bytes() {
            [1, .., number] => InkKind::Named(number),
            [2, .., index] => InkKind::Indexed(index),
            [3, rgb @ ..] => InkKind::Rgb(rgb),
            _ => InkKind::Default,
        }
    }
}

impl From<Color> for Ink {
    #[inline]
    fn from(color: Color) -> Self {
        if let Color::Rgb(red, green, blue) = color {
            return Self(u32::from_be_bytes([3, red, green, blue]));
        }
        let (kind, value) = match color {
            Color::Reset | Color::Rgb(..) => (0, 0),
            Color::Black => (1, 0),
            Color::Red => (1, 1),
            Color::Green => (1, 2),
            Color::Yellow => (1, 3),
            Color::Blue => (1, 4),
            Color::Magenta => (1, 5),
            Color::Cyan => (1, 6),
            Color::Gray => (1, 7),
            Color::DarkGray => (1, 8),
            Color::LightRed => (1, 9),
            Color::LightGreen => (1, 10),
            Color::LightYellow => (1, 11),
            Color::LightBlue => (1, 12),
            Color::LightMagenta => (1, 13),
            Color::LightCyan => (1, 14),
            Color::White => (1, 15),
            Color::Indexed(index) => (2, index),
        };
        Self(u32::from_be_bytes([kind, 0, 0, value]))
    }
}

/// The modifiers that can be seen on a space.
pub const SHOWS_ON_SPACE: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED).union(Modifier::CROSSED_OUT);

/// What is drawn in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(u32);

impl Glyph {
    pub const SPACE: Self = Self(' ' as u32);
    /// Two pixels: `fg` above `bg`. It can be sent as either half block.
    pub const PIXELS: Self = Self(0x11_0000);
    /// What an erased or half-overwritten cell holds. It equals no wanted glyph.
    const UNKNOWN: Self = Self(0x11_0001);
    /// Glyphs from here on are indexes into [`Clusters`].
    const FIRST_CLUSTER: u32 = 0x20_0000;

    /// The character, if it is a single one a single column wide.
    pub fn char(self) -> Option<char> {
        char::from_u32(self.0)
    }

    pub fn is_cluster(self) -> bool {
        self.0 >= Self::FIRST_CLUSTER
    }
}

/// For a character one column wide.
impl From<char> for Glyph {
    fn from(character: char) -> Self {
        Self(character.into())
    }
}

/// The wide or many-character symbols seen since the screen was last cleared.
#[derive(Default)]
pub struct Clusters(Vec<Box<str>>);

impl Clusters {
    const MAX_COUNT: usize = 4096;
    const MAX_BYTES: usize = 64;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn text(&self, glyph: Glyph) -> &str {
        &self.0[(glyph.0 - Glyph::FIRST_CLUSTER) as usize]
    }

    pub fn width(&self, glyph: Glyph) -> usize {
        if glyph.is_cluster() { self.text(glyph).cell_width().into() } else { 1 }
    }

    fn glyph(&mut self, symbol: &str) -> Glyph {
        let unprintable = Glyph('?'.into());
        if symbol.len() > Self::MAX_BYTES || symbol.contains(char::is_control) {
            return unprintable;
        }
        match (symbol.parse::<char>(), symbol.cell_width()) {
            (_, 0) => return Glyph::SPACE,
            (Ok(single), 1) => return Glyph(single.into()),
            _ => {}
        }
        let index = match self.0.iter().position(|known| **known == *symbol) {
            Some(index) => index,
            None if self.0.len() == Self::MAX_COUNT => return unprintable,
            None => {
                self.0.push(symbol.into());
                self.0.len() - 1
            }
        };
        Glyph(Glyph::FIRST_CLUSTER + index as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Imprint {
    pub glyph: Glyph,
    pub fg: Ink,
    pub bg: Ink,
    pub modifier: Modifier,
}

impl Imprint {
    pub const BLANK: Self = Self::solid(Ink::DEFAULT);
    pub const UNKNOWN: Self = Self { glyph: Glyph::UNKNOWN, ..Self::BLANK };

    /// A cell of one colour. It is sent as a space, because some fonts leave a seam around `█`.
    pub const fn solid(ink: Ink) -> Self {
        Self { glyph: Glyph::SPACE, fg: Ink::DEFAULT, bg: ink, modifier: Modifier::empty() }
    }

    pub fn is_solid(self) -> bool {
        self.glyph == Glyph::SPACE && self.modifier.is_empty()
    }

    /// Nearly every cell is a space or an upper half block in RGB, so those are taken first.
    #[inline]
    pub fn of(cell: &Cell, clusters: &mut Clusters) -> Self {
        match (cell.symbol(), cell.fg, cell.bg) {
            _ if !cell.modifier.is_empty() => Self::of_any(cell, clusters),
            (" ", _, bg) => Self::solid(bg.into()),
            ("▀", fg @ Color::Rgb(..), bg @ Color::Rgb(..)) if fg != bg => {
                Self { glyph: Glyph::PIXELS, fg: fg.into(), bg: bg.into(), modifier: Modifier::empty() }
            }
            _ => Self::of_any(cell, clusters),
        }
    }

    fn of_any(cell: &Cell, clusters: &mut Clusters) -> Self {
        let (fg, bg, modifier) = (Ink::from(cell.fg), Ink::from(cell.bg), cell.modifier);
        // The default colour differs between text and background, so it cannot change places.
        let swappable = modifier.is_empty() && fg != Ink::DEFAULT && bg != Ink::DEFAULT;
        let symbol = cell.symbol();
        let (glyph, fg, bg) = match symbol {
            " " if !modifier.intersects(SHOWS_ON_SPACE) => return Self::solid(bg),
            "▀" | "▄" if swappable && fg == bg => return Self::solid(bg),
            "▀" if swappable => (Glyph::PIXELS, fg, bg),
            "▄" if swappable => (Glyph::PIXELS, bg, fg),
            "█" if modifier.is_empty() && fg != Ink::DEFAULT => return Self::solid(fg),
            _ => match *symbol.as_bytes() {
                [ascii @ b' '..=b'~'] => (Glyph(ascii.into()), fg, bg),
                _ => (clusters.glyph(symbol), fg, bg),
            },
        };
        Self { glyph, fg, bg, modifier }
    }

    /// A short hash, for guessing quickly how rows have moved. A collision only wastes bytes.
    #[inline]
    pub fn digest(self) -> u16 {
        let mixed = (self.glyph.0 ^ u32::from(self.modifier.bits()) << 22).wrapping_mul(0x9E37_79B1)
            ^ self.fg.0.wrapping_mul(0x85EB_CA6B)
            ^ self.bg.0.wrapping_mul(0xC2B2_AE35);
        (mixed >> 16) as u16
    }
}
