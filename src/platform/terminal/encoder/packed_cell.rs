//! What a cell leaves on the screen. Two cells that look alike have equal packed cells.

use ratatui::buffer::{Cell, CellWidth};
use ratatui::style::{Color, Modifier, Style};

/// A colour in four bytes: its kind, then its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink(u32);

/// In the order of their numbers.
const NAMED: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

pub enum InkKind {
    Default,
    Named(u8),
    Indexed(u8),
    Rgb([u8; 3]),
}

impl Ink {
    pub const DEFAULT: Self = Self(0);

    #[inline]
    pub fn rgb([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([3, red, green, blue]))
    }

    /// The colour at that place in the terminal's palette, by its shortest name.
    #[inline]
    pub fn numbered(number: u8) -> Self {
        Self(u32::from_le_bytes([if number < 16 { 1 } else { 2 }, 0, 0, number]))
    }

    /// Whether it is one of the eight bright colours among the 16.
    pub(super) fn is_bright(self) -> bool {
        matches!(self.kind(), InkKind::Named(8..))
    }

    /// Whether it takes several numbers to name, and means the same in front as behind.
    pub(super) fn is_long(self) -> bool {
        matches!(self.kind(), InkKind::Indexed(_) | InkKind::Rgb(_))
    }

    /// The dark partner of a bright colour.
    pub(super) fn darkened(self) -> Self {
        match self.kind() {
            InkKind::Named(bright @ 8..) => Self::numbered(bright - 8),
            _ => self,
        }
    }

    pub(super) fn kind(self) -> InkKind {
        match self.0.to_le_bytes() {
            [1, .., number] => InkKind::Named(number),
            [2, .., index] => InkKind::Indexed(index),
            [3, rgb @ ..] => InkKind::Rgb(rgb),
            _ => InkKind::Default,
        }
    }
}

impl From<Ink> for Color {
    fn from(ink: Ink) -> Self {
        match ink.kind() {
            InkKind::Default => Self::Reset,
            InkKind::Named(number) => NAMED[usize::from(number)],
            InkKind::Indexed(index) => Self::Indexed(index),
            InkKind::Rgb(rgb) => rgb.into(),
        }
    }
}

impl From<Color> for Ink {
    #[inline]
    fn from(color: Color) -> Self {
        match color {
            Color::Rgb(red, green, blue) => Self::rgb([red, green, blue]),
            Color::Indexed(index) => Self(u32::from_le_bytes([2, 0, 0, index])),
            Color::Reset => Self::DEFAULT,
            _ => {
                (0..).zip(NAMED).find(|&(_, named)| named == color).map_or(Self::DEFAULT, |(it, _)| Self::numbered(it))
            }
        }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedCell {
    pub(super) fg: Ink,
    pub(super) bg: Ink,
    /// The modifiers over the glyph. Frames are mostly copied and compared, so the two share a word.
    shape: u32,
}

const GLYPH_BITS: u32 = 22;

impl PackedCell {
    pub const BLANK: Self = Self::solid(Ink::DEFAULT);
    pub(super) const UNKNOWN: Self = Self::plain(Glyph::UNKNOWN, Ink::DEFAULT, Ink::DEFAULT);

    /// A cell of one colour. It is sent as a space, because some fonts leave a seam around `█`.
    pub const fn solid(ink: Ink) -> Self {
        Self::plain(Glyph::SPACE, ink, ink)
    }

    /// One pixel above another. Neither may have the default colour.
    #[inline]
    pub fn pixels(upper: Ink, lower: Ink) -> Self {
        Self::plain(if upper == lower { Glyph::SPACE } else { Glyph::PIXELS }, upper, lower)
    }

    /// A block character, other than a space or a half block in colour.
    pub fn block(character: char, fg: Ink, bg: Ink) -> Self {
        Self::plain(character.into(), fg, bg)
    }

    const fn plain(glyph: Glyph, fg: Ink, bg: Ink) -> Self {
        Self { fg, bg, shape: glyph.0 }
    }

    pub(super) fn new(glyph: Glyph, fg: Ink, bg: Ink, modifier: Modifier) -> Self {
        if glyph == Glyph::SPACE && !modifier.intersects(SHOWS_ON_SPACE) {
            return Self::solid(bg);
        }
        Self { fg, bg, shape: u32::from(modifier.bits()) << GLYPH_BITS | glyph.0 }
    }

    pub(super) fn glyph(self) -> Glyph {
        Glyph(self.shape % (1 << GLYPH_BITS))
    }

    pub(super) fn modifier(self) -> Modifier {
        Modifier::from_bits_retain((self.shape >> GLYPH_BITS) as u16)
    }

    pub(super) fn is_solid(self) -> bool {
        self.shape == Glyph::SPACE.0
    }

    #[inline]
    pub(super) fn of(cell: &Cell, clusters: &mut Clusters) -> Self {
        let (fg, bg, modifier) = (Ink::from(cell.fg), Ink::from(cell.bg), cell.modifier);
        // The default colour differs between text and background, so it cannot change places.
        let swappable = modifier.is_empty() && fg != Ink::DEFAULT && bg != Ink::DEFAULT;
        let glyph = match cell.symbol() {
            symbol if let [ascii @ b' '..=b'~'] = *symbol.as_bytes() => Glyph(ascii.into()),
            "▀" if swappable => return Self::pixels(fg, bg),
            "▄" if swappable => return Self::pixels(bg, fg),
            "█" if modifier.is_empty() && fg != Ink::DEFAULT => return Self::solid(fg),
            symbol => clusters.glyph(symbol),
        };
        Self::new(glyph, fg, bg, modifier)
    }

    /// `None` for what only a cell can hold: a symbol that is wide or of many characters, or a block.
    pub fn of_text(cell: &Cell) -> Option<Self> {
        let character = cell.symbol().parse::<char>().ok().filter(|it| !it.is_control() && !"▀▄█".contains(*it))?;
        (cell.cell_width() == 1).then(|| Self::new(character.into(), cell.fg.into(), cell.bg.into(), cell.modifier))
    }

    /// A character of printable ASCII. Any other is a question mark.
    pub fn letter(ascii: u8, style: Style) -> Self {
        let ink = |color: Option<Color>| color.unwrap_or_default().into();
        Self::inked_letter(ascii, ink(style.fg), ink(style.bg), style.add_modifier)
    }

    /// The same from colours alone, for drawing many: a [`Style`] is slow to make and to read.
    #[inline]
    pub fn inked_letter(ascii: u8, fg: Ink, bg: Ink, modifier: Modifier) -> Self {
        let character = if ascii.is_ascii_graphic() || ascii == b' ' { ascii.into() } else { '?' };
        Self::new(character.into(), fg, bg, modifier)
    }

    /// Makes `cell` look the same. It must not be a cluster.
    #[inline]
    pub(super) fn write(self, cell: &mut Cell) {
        // A constant is much quicker to store than a character.
        match self.glyph().char() {
            Some(' ') => cell.reset(),
            Some(character) => *cell = character.into(),
            None => *cell = const { Cell::new("▀") },
        }
        (cell.bg, cell.modifier) = (self.bg.into(), self.modifier());
        if !self.is_solid() {
            cell.fg = self.fg.into();
        }
    }

    /// As `==` for two of one length. Having no early return lets the processor compare several at once.
    #[inline]
    pub(super) fn are_equal(these: &[Self], those: &[Self]) -> bool {
        let difference = |(a, b): (&Self, &Self)| (a.fg.0 ^ b.fg.0) | (a.bg.0 ^ b.bg.0) | (a.shape ^ b.shape);
        these.iter().zip(those).map(difference).fold(0, |all, one| all | one) == 0
    }

    /// A short hash, for guessing quickly how rows have moved. A collision only wastes bytes.
    #[inline]
    pub(super) fn digest(self) -> u16 {
        let half = |ink: Ink| (ink.0 >> 16) as u16;
        half(self.fg).rotate_left(7).wrapping_add(half(self.bg)).wrapping_add(self.shape as u16)
    }
}
