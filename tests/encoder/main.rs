//! The encoder's bytes go to Alacritty's emulator, and its screen must equal the buffer.
//!
//! This is a crate of its own because linking the emulator into the library's tests adds
//! comparisons to `usize`, which breaks type inference in unrelated code.

#[path = "../../src/platform/terminal/encoder/mod.rs"]
#[allow(dead_code, unused_imports, reason = "some of it is for the painters")]
mod encoder;
#[path = "../../src/platform/terminal/graphics/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the encoder needs it to build")]
mod graphics;
mod plain_terminals;

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term};
use alacritty_terminal::vte::ansi::{Color as Shown, Processor};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use encoder::{Dialect, Encoder, FrameBuffer, Surface};

/// In the order of their numbers.
const NAMED: [Color; 16] = {
    use Color::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

const FLAGS: [(Modifier, Flags); 6] = [
    (Modifier::BOLD, Flags::BOLD),
    (Modifier::DIM, Flags::DIM),
    (Modifier::ITALIC, Flags::ITALIC),
    (Modifier::UNDERLINED, Flags::UNDERLINE),
    (Modifier::REVERSED, Flags::INVERSE),
    (Modifier::CROSSED_OUT, Flags::STRIKEOUT),
];

/// What the eye sees in a cell. A default colour remembers which layer it is the default of.
#[derive(Debug, PartialEq)]
enum Seen {
    Pixels([(Color, bool); 2]),
    Text(String, Color, Color, Modifier),
}

fn seen(symbol: &str, fg: Color, bg: Color, modifier: Modifier) -> Seen {
    if modifier == Modifier::REVERSED && fg != Color::Reset && bg != Color::Reset {
        return seen(symbol, bg, fg, Modifier::empty());
    }
    let (front, back) = ((fg, fg == Color::Reset), (bg, false));
    match symbol {
        " " if !modifier.intersects(Modifier::UNDERLINED | Modifier::REVERSED | Modifier::CROSSED_OUT) => {
            Seen::Pixels([back, back])
        }
        "▀" if modifier.is_empty() => Seen::Pixels([front, back]),
        "▄" if modifier.is_empty() => Seen::Pixels([back, front]),
        "█" if modifier.is_empty() => Seen::Pixels([front, front]),
        _ => Seen::Text(symbol.into(), fg, bg, modifier),
    }
}

fn encode(encoder: &mut Encoder, buffer: &Buffer) -> Vec<u8> {
    let mut frame_buffer = FrameBuffer::blank(buffer.area.as_size());
    frame_buffer.buffer().clone_from(buffer);
    encoder.encode(&mut frame_buffer)
}

struct Rig {
    encoder: Encoder,
    dialect: Dialect,
    size: Size,
    emulator: Term<VoidListener>,
    parser: Processor,
}

impl Rig {
    fn new(size: Size) -> Self {
        Self::speaking(Dialect::Xterm, size)
    }

    fn speaking(dialect: Dialect, size: Size) -> Self {
        let emulator = Term::new(Config::default(), &TermSize::new(9, 9), VoidListener);
        let mut rig = Self { encoder: Encoder::new(size, dialect), dialect, size, emulator, parser: Processor::new() };
        rig.parser.advance(&mut rig.emulator, b"\x1b[?1049h\x1b[?25l\x1b[?7l");
        rig.resize(size);
        rig
    }

    fn resize(&mut self, size: Size) {
        (self.encoder, self.size) = (Encoder::new(size, self.dialect), size);
        self.emulator.resize(TermSize::new(size.width.into(), size.height.into()));
    }

    /// Draws a frame, checks every cell, and returns the bytes that it took.
    fn show(&mut self, paint: impl FnOnce(&mut Buffer)) -> Vec<u8> {
        let mut buffer = Buffer::empty(self.size.into());
        paint(&mut buffer);
        let bytes = encode(&mut self.encoder, &buffer);
        let heard = match self.dialect {
            Dialect::Xterm => bytes.clone(),
            Dialect::Linux => plain_terminals::as_the_linux_console_hears(&bytes),
            Dialect::Vt100 => plain_terminals::as_a_vt100_hears(&bytes),
        };
        self.check(&heard, &buffer);
        bytes
    }

    fn check(&mut self, bytes: &[u8], buffer: &Buffer) {
        self.parser.advance(&mut self.emulator, bytes);
        for y in 0..buffer.area.height {
            let mut x = 0;
            while let Some(cell) = buffer.cell((x, y)) {
                let wanted = seen(cell.symbol(), cell.fg, cell.bg, cell.modifier);
                assert_eq!(self.seen_at(x, y), wanted, "at {x}, {y}");
                x += cell.cell_width();
            }
        }
    }

    fn seen_at(&self, x: u16, y: u16) -> Seen {
        let cell = &self.emulator.grid()[Line(y.into())][Column(x.into())];
        let color = |shown| match shown {
            Shown::Spec(rgb) => Color::Rgb(rgb.r, rgb.g, rgb.b),
            Shown::Indexed(index) => Color::Indexed(index),
            Shown::Named(name) => NAMED.get(name as usize).copied().unwrap_or(Color::Reset),
        };
        let marks = cell.zerowidth().unwrap_or_default();
        let symbol = String::from_iter([&cell.c].into_iter().chain(marks));
        let modifier = FLAGS.iter().filter(|it| cell.flags.contains(it.1)).map(|it| it.0);
        let (mut fg, mut modifier) = (color(cell.fg), Modifier::from_iter(modifier));
        // On the Linux console, bold is what makes a colour bright.
        if self.dialect == Dialect::Linux && modifier.contains(Modifier::BOLD) {
            fg = NAMED.iter().position(|&named| named == fg).map_or(Color::White, |dark| NAMED[dark + 8]);
            modifier -= Modifier::BOLD;
        }
        seen(&symbol, fg, color(cell.bg), modifier)
    }
}

/// Endless ground, mostly of the palette's first colour.
fn paint_ground(buffer: &mut Buffer, area: Rect, (left, top): (i32, i32), palette: &[Color]) {
    let pixel = |x: i32, y: i32| {
        let noise = (x.wrapping_mul(73_856_093) ^ y.wrapping_mul(19_349_663)) as u32;
        let index = (noise.wrapping_mul(0x9E37_79B1) >> 16) as usize % (palette.len() + 2);
        *palette.get(index).unwrap_or(&palette[0])
    };
    for place in area.intersection(buffer.area).positions() {
        let (x, y) = (left + i32::from(place.x), 2 * (top + i32::from(place.y)));
        let glyph = ['▀', '▀', '▀', '▄', '█', ' '][(x + y).rem_euclid(6) as usize];
        buffer[place].set_char(glyph).set_fg(pixel(x, y)).set_bg(pixel(x, y + 1));
    }
}

#[derive(Clone, Debug)]
struct Step {
    resize: Option<(u16, u16)>,
    pan: (i32, i32),
    /// A patch that moves at half the speed.
    backdrop: (u16, u16, u16, u16),
    labels: Vec<(u16, u16, String, Style)>,
}

fn color() -> impl Strategy<Value = Color> {
    prop_oneof![
        Just(Color::Reset),
        prop::sample::select(&NAMED[..]),
        any::<u8>().prop_map(Color::Indexed),
        any::<[u8; 3]>().prop_map(Color::from),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    let modifiers = prop::sample::subsequence(FLAGS.map(|it| it.0).to_vec(), 0..3);
    let style = (color(), color(), modifiers)
        .prop_map(|(fg, bg, all)| Style::new().fg(fg).bg(bg).add_modifier(all.into_iter().collect()));
    let label = (0..60u16, 0..8u16, "([a-c ]|é|e\u{301}|─|▀|漢|字|🍄){1,8}", style);
    (
        prop::option::weighted(0.05, (2..130u16, 1..20u16)),
        (prop_oneof![-3..=3, -50..=50], prop_oneof![Just(0), -3..=3]),
        (0..40u16, 0..10u16, 0..60u16, 0..10u16),
        prop::collection::vec(label, 0..4),
    )
        .prop_map(|(resize, pan, backdrop, labels)| Step { resize, pan, backdrop, labels })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_screen_equals_the_buffer(
        palette in prop::collection::vec(color(), 1..6),
        steps in prop::collection::vec(step(), 1..20),
    ) {
        let mut rig = Rig::new(Size::new(48, 12));
        let mut camera = (0, 0);
        let mut backdrop = Rect::ZERO;
        for (index, step) in steps.into_iter().enumerate() {
            if let Some(size) = step.resize {
                rig.resize(size.into());
            }
            if index % 4 == 0 {
                let (x, y, width, height) = step.backdrop;
                backdrop = Rect::new(x, y, width, height);
            }
            camera = (camera.0 + step.pan.0, camera.1 + step.pan.1);
            rig.show(|buffer| {
                paint_ground(buffer, buffer.area, camera, &palette);
                paint_ground(buffer, backdrop, (camera.0 / 2, 99), &palette);
                for (x, y, text, style) in step.labels {
                    if buffer.area.contains((x, y).into()) {
                        buffer.set_string(x, y, text, style);
                    }
                }
            });
        }
    }
}

const PALETTE: [Color; 3] = [Color::Rgb(90, 160, 250), Color::Rgb(120, 80, 40), Color::Rgb(60, 180, 75)];

/// The bytes for the first frame, and for the next after the ground has moved under a status line.
fn bytes_to_pan(pan: (i32, i32)) -> [usize; 2] {
    let mut rig = Rig::new(Size::new(80, 24));
    [(0, 0), pan].map(|camera| {
        let bytes = rig.show(|buffer| {
            buffer.set_string(0, 0, "Coins 12", Style::new());
            paint_ground(buffer, Rect::new(0, 1, 80, 23), camera, &PALETTE);
        });
        bytes.len()
    })
}

#[test]
fn a_picture_that_has_moved_is_not_sent_again() {
    for pan in [(1, 0), (-1, 0), (3, 0), (0, 1), (0, -1), (2, 1), (-1, -1)] {
        let [whole, moved] = bytes_to_pan(pan);
        assert!(moved * 8 < whole, "{pan:?} took {moved} of {whole} bytes");
    }
}

#[test]
fn an_unchanged_frame_takes_no_bytes() {
    assert_eq!(bytes_to_pan((0, 0))[1], 0);
}

#[test]
fn a_changed_cell_sends_only_the_colour_that_changed() {
    let mut rig = Rig::new(Size::new(10, 2));
    let [_, second] = [Color::Indexed(3), Color::Indexed(4)].map(|bottom| {
        rig.show(|buffer| {
            buffer[(2, 1)].set_char('▀').set_fg(Color::Indexed(1)).set_bg(bottom);
        })
    });
    assert_eq!(second, "\x1b[?2026h\x1b[48;5;4m\x08▀\x1b[?2026l".as_bytes());
}

#[test]
fn a_cells_text_never_becomes_a_control_sequence() {
    for symbol in ["\x07", "\n", "\x7f", "\u{9b}", "a\x1b]0;title\x07"] {
        let frame = Buffer::filled(Rect::new(0, 0, 1, 1), Cell::new(symbol));
        let bytes = encode(&mut Encoder::new(Size::new(1, 1), Dialect::Xterm), &frame);
        assert_eq!(bytes, b"\x1b[?2026h\x1b[m\x1b[2J\x1b[H?\x1b[?2026l");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs tmux"]
fn tmux_shows_the_same_picture() {
    let size = Size::new(60, 16);
    let (mut encoder, mut buffer) = (Encoder::new(size, Dialect::Xterm), Buffer::empty(size.into()));
    let mut bytes = b"\x1b[?7l".to_vec();
    for camera in [(0, 0), (1, 0), (3, 0), (4, 1), (2, 1), (1, -1), (0, -1), (2, 0), (3, 0)] {
        buffer.reset();
        paint_ground(&mut buffer, Rect::new(0, 1, 60, 15), camera, &PALETTE);
        paint_ground(&mut buffer, Rect::new(20, 4, 15, 6), (0, 99), &PALETTE);
        buffer.set_string(0, 0, format!("{camera:?} 漢字"), Style::new());
        bytes.extend(encode(&mut encoder, &buffer));
    }
    // The answer to this question tells the script that tmux has read everything.
    bytes.extend(b"\x1b[6n");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("frames"), bytes).unwrap();
    let script = "stty raw -echo; cat frames; head -c 1 > answer; tmux -S socket wait-for -S shown; sleep 60";
    let tmux = std::process::Command::new("tmux")
        .args("-u -S socket -f /dev/null new-session -d -x 60 -y 16".split(' '))
        .arg(script)
        .args("; wait-for shown ; capture-pane -p -e -N ; kill-server".split(' '))
        .current_dir(folder.path())
        .env_remove("TMUX")
        .env("SHELL", "/bin/sh")
        .output()
        .unwrap();
    let screen = String::from_utf8(tmux.stdout).unwrap();
    Rig::new(size).check(screen.trim_end_matches('\n').replace('\n', "\r\n").as_bytes(), &buffer);
}
