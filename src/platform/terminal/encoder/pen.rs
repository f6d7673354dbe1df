//! The terminal's cursor and colours, and the shortest bytes that change them.

use std::ops::Range;

use ratatui::style::Modifier;

use super::Dialect;
use super::packed_cell::{Ink, InkKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    At(usize),
    /// The last column has just been written. Terminals disagree on where that leaves the cursor.
    Edge,
    Unknown,
}

/// A way to move the cursor along one axis.
#[derive(Clone, Copy)]
enum CursorMove {
    Repeat(u8, usize),
    Command(usize, u8),
    /// A step to the right, which settles the cursor on the last column, and then some back.
    BackFromEdge(usize),
    /// To the first column, and then some to the right.
    FromMargin(usize),
}

impl CursorMove {
    const STAY: Self = Self::Repeat(0, 0);

    fn bytes(self) -> usize {
        match self {
            Self::Repeat(_, count) => count,
            Self::Command(count, _) => 3 + parameter_bytes(count),
            Self::BackFromEdge(count) => 3 + count,
            Self::FromMargin(count) => 4 + parameter_bytes(count),
        }
    }

    fn or_shorter(self, other: Self) -> Self {
        if other.bytes() < self.bytes() { other } else { self }
    }
}

/// A parameter of 1 can be left out.
fn parameter_bytes(number: usize) -> usize {
    match number {
        1 => 0,
        ..10 => 1,
        10..100 => 2,
        _ => 3,
    }
}

const BACKSPACE: u8 = 0x08;

const MODIFIER_CODES: [(Modifier, usize); 9] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::SLOW_BLINK, 5),
    (Modifier::RAPID_BLINK, 6),
    (Modifier::REVERSED, 7),
    (Modifier::HIDDEN, 8),
    (Modifier::CROSSED_OUT, 9),
];

pub struct Pen {
    pub bytes: Vec<u8>,
    pub fg: Ink,
    pub bg: Ink,
    pub modifier: Modifier,
    /// Whether the terminal is known to end where the picture does.
    pub fills_terminal: bool,
    /// The foreground and the background as the terminal was told them.
    held: (Ink, Ink),
    /// Whether those are `fg` and `bg` the other way round, under reverse video.
    is_flipped: bool,
    dialect: Dialect,
    width: usize,
    column: Column,
    row: Option<usize>,
}

impl Pen {
    pub fn new(width: usize, dialect: Dialect) -> Self {
        Self {
            bytes: Vec::new(),
            fg: Ink::DEFAULT,
            bg: Ink::DEFAULT,
            modifier: Modifier::empty(),
            fills_terminal: true,
            held: (Ink::DEFAULT, Ink::DEFAULT),
            is_flipped: false,
            dialect,
            width,
            column: Column::Unknown,
            row: None,
        }
    }

    /// For when something else has moved it.
    pub fn forget_cursor(&mut self) {
        (self.column, self.row) = (Column::Unknown, None);
    }

    /// The cursor's column, if it is known to be on row `y`.
    pub fn column_on(&self, y: usize) -> Option<usize> {
        match self.column {
            Column::At(x) if self.row == Some(y) => Some(x),
            _ => None,
        }
    }

    /// The bytes that [`Pen::move_to`] would take, unless a jump straight there is shorter.
    #[inline]
    pub fn distance_to(&self, x: usize, y: usize) -> usize {
        self.distance_to_row(y).saturating_add(self.horizontal(x).bytes())
    }

    #[inline]
    pub fn distance_to_row(&self, y: usize) -> usize {
        self.row.map_or(usize::MAX, |row| vertical(row, y).bytes())
    }

    pub fn move_to(&mut self, x: usize, y: usize) {
        let jump = 3 + parameter_bytes(y + 1) + if x > 0 { 1 + parameter_bytes(x + 1) } else { 0 };
        match (self.row.map(|row| vertical(row, y)), self.horizontal(x)) {
            (Some(down), across) if down.bytes() + across.bytes() < jump => {
                self.take(down);
                self.take(across);
            }
            _ => {
                self.bytes.extend(b"\x1b[");
                self.parameter(y + 1);
                if x > 0 {
                    self.bytes.push(b';');
                    self.number(x + 1);
                }
                self.bytes.push(b'H');
            }
        }
        (self.column, self.row) = (Column::At(x), Some(y));
    }

    #[inline(always)]
    fn horizontal(&self, to: usize) -> CursorMove {
        let absolute = match to {
            0 => CursorMove::Repeat(b'\r', 1),
            _ if self.dialect == Dialect::Vt100 => CursorMove::FromMargin(to),
            _ => CursorMove::Command(to + 1, b'G'),
        };
        match self.column {
            Column::At(from) if from == to => CursorMove::STAY,
            Column::At(from) if from < to => absolute.or_shorter(CursorMove::Command(to - from, b'C')),
            Column::At(from) => absolute
                .or_shorter(CursorMove::Command(from - to, b'D'))
                .or_shorter(CursorMove::Repeat(BACKSPACE, from - to)),
            // No terminal wraps on a tab. Some mark the cell with it, so that must be the one to be painted.
            Column::Edge if to == self.width - 1 => CursorMove::Repeat(b'\t', 1),
            Column::Edge => absolute.or_shorter(CursorMove::BackFromEdge(self.width - 1 - to)),
            Column::Unknown => absolute,
        }
    }

    #[inline(always)]
    fn take(&mut self, step: CursorMove) {
        match step {
            CursorMove::Repeat(byte, count) => (0..count).for_each(|_| self.bytes.push(byte)),
            CursorMove::Command(count, name) => self.command(count, name),
            CursorMove::BackFromEdge(count) => {
                self.command(1, b'C');
                self.bytes.extend(std::iter::repeat_n(BACKSPACE, count));
            }
            CursorMove::FromMargin(count) => {
                self.bytes.push(b'\r');
                self.command(count, b'C');
            }
        }
    }

    /// Prints a character one column wide.
    #[inline]
    pub fn print(&mut self, character: char) {
        match character {
            ' '..='~' => self.bytes.push(character as u8),
            _ => self.bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        self.column = match self.column {
            Column::At(x) if x + 1 < self.width => Column::At(x + 1),
            Column::At(_) if self.fills_terminal => Column::Edge,
            _ => Column::Unknown,
        };
    }

    /// Prints a symbol on whose width the terminal may disagree with us.
    pub fn print_cluster(&mut self, text: &str) {
        self.bytes.extend(text.as_bytes());
        self.column = Column::Unknown;
    }

    /// Deletes `cells` at the cursor, or inserts blanks if that is negative.
    pub fn shift(&mut self, cells: isize) {
        self.command(cells.unsigned_abs(), if cells > 0 { b'P' } else { b'@' });
    }

    /// Moves `rows` up by `lines`, or down if that is negative.
    pub fn scroll(&mut self, rows: Range<usize>, lines: isize) {
        if !self.fills_terminal {
            // The rows that come in take the background colour, beyond the picture too.
            self.reset_style();
        }
        self.bytes.extend(b"\x1b[");
        self.number(rows.start + 1);
        self.bytes.push(b';');
        self.number(rows.end);
        self.bytes.push(b'r');
        if self.dialect == Dialect::Xterm {
            self.command(lines.unsigned_abs(), if lines > 0 { b'S' } else { b'T' });
        } else {
            // A step past the margin scrolls by one line.
            let (margin, step) = if lines > 0 { (rows.end, b"\x1bD") } else { (rows.start + 1, b"\x1bM") };
            self.command(margin, b'H');
            self.bytes.extend(step.repeat(lines.unsigned_abs()));
        }
        self.bytes.extend(b"\x1b[r");
        (self.column, self.row) = (Column::Unknown, None);
    }

    /// Whether its two colours can change places, for a quarter of the bytes that one of them takes.
    pub fn can_flip(&self) -> bool {
        self.may_flip(self.fg, self.bg, self.modifier)
    }

    fn may_flip(&self, fg: Ink, bg: Ink, modifier: Modifier) -> bool {
        self.dialect == Dialect::Xterm && fg.is_long() && bg.is_long() && modifier.is_empty()
    }

    /// Sends only what differs from the pen's present style.
    pub fn set_style(&mut self, fg: Ink, bg: Ink, modifier: Modifier) {
        if (fg, bg, modifier) == (self.fg, self.bg, self.modifier) {
            return;
        }
        self.bytes.extend(b"\x1b[");
        // The Linux console makes a colour bright by turning bold on, and a dark colour leaves it on.
        let stays_bold = self.dialect == Dialect::Linux && self.fg.is_bright() && !fg.is_bright();
        if stays_bold || !modifier.contains(self.modifier) {
            self.code(0);
            self.forget_style();
        }
        let merit = |(front, back): (Ink, Ink), flips: bool| {
            (u8::from(front == self.held.0) + u8::from(back == self.held.1), flips == self.is_flipped)
        };
        let flips = self.may_flip(fg, bg, modifier) && merit((bg, fg), true) > merit((fg, bg), false);
        if flips != std::mem::replace(&mut self.is_flipped, flips) {
            self.code(if flips { 7 } else { 27 });
        }
        if modifier != self.modifier {
            let added = modifier.difference(self.modifier);
            MODIFIER_CODES.iter().filter(|(flag, _)| added.contains(*flag)).for_each(|&(_, code)| self.code(code));
        }
        let (front, back) = if flips { (bg, fg) } else { (fg, bg) };
        if front != self.held.0 {
            self.color(front, 30);
        }
        if back != self.held.1 {
            self.color(back, 40);
        }
        self.bytes.pop();
        self.bytes.push(b'm');
        (self.fg, self.bg, self.modifier, self.held) = (fg, bg, modifier, (front, back));
    }

    pub fn reset_style(&mut self) {
        self.bytes.extend(b"\x1b[m");
        self.forget_style();
    }

    fn forget_style(&mut self) {
        (self.fg, self.bg, self.modifier) = (Ink::DEFAULT, Ink::DEFAULT, Modifier::empty());
        (self.held, self.is_flipped) = ((Ink::DEFAULT, Ink::DEFAULT), false);
    }

    /// `black` is the code for black in the layer to be set.
    fn color(&mut self, ink: Ink, black: usize) {
        let codes: &[usize] = match ink.kind() {
            InkKind::Default => &[black + 9],
            InkKind::Named(number @ ..8) => &[black + usize::from(number)],
            InkKind::Named(bright) => &[black + 60 + usize::from(bright - 8)],
            InkKind::Indexed(index) => &[black + 8, 5, index.into()],
            InkKind::Rgb([red, green, blue]) => &[black + 8, 2, red.into(), green.into(), blue.into()],
        };
        codes.iter().for_each(|&code| self.code(code));
    }

    fn code(&mut self, code: usize) {
        self.number(code);
        self.bytes.push(b';');
    }

    fn command(&mut self, count: usize, name: u8) {
        self.bytes.extend(b"\x1b[");
        self.parameter(count);
        self.bytes.push(name);
    }

    fn parameter(&mut self, number: usize) {
        if number != 1 {
            self.number(number);
        }
    }

    #[inline]
    fn number(&mut self, number: usize) {
        let digit = |place: usize| b'0' + (number / place % 10) as u8;
        match number {
            ..10 => self.bytes.push(digit(1)),
            10..100 => self.bytes.extend([digit(10), digit(1)]),
            100..1000 => self.bytes.extend([digit(100), digit(10), digit(1)]),
            _ => self.bytes.extend(number.to_string().bytes()),
        }
    }
}

fn vertical(from: usize, to: usize) -> CursorMove {
    match to.checked_sub(from) {
        Some(0) => CursorMove::STAY,
        // On Windows a line feed also returns to the first column.
        Some(down @ ..=3) if !cfg!(windows) => CursorMove::Repeat(b'\n', down),
        Some(down) => CursorMove::Command(down, b'B'),
        None => CursorMove::Command(from - to, b'A'),
    }
}
