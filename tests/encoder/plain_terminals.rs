//! The Linux console and the VT100, as models: each refuses a sequence that it lacks, and hands the rest to the emulator.

use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use super::{Buffer, Dialect, Encoder, Rig, encode, paint_ground};

/// Rewrites each control sequence, which `hear` is given as its parameters and its last letter.
fn rewrite(bytes: &[u8], hear: impl Fn(&str, char) -> String) -> Vec<u8> {
    let mut pieces = str::from_utf8(bytes).unwrap().split("\x1b[");
    let mut heard = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (parameters, rest) = piece.split_at(piece.find(|it| it >= '@').unwrap());
        let (letter, text) = rest.split_at(1);
        heard += &format!("\x1b[{}{letter}{text}", hear(parameters, letter.parse().unwrap()));
    }
    heard.into()
}

/// After `csi_ECMA` and `csi_m` in the kernel's drivers/tty/vt/vt.c.
pub fn as_the_linux_console_hears(bytes: &[u8]) -> Vec<u8> {
    rewrite(bytes, |parameters, letter| {
        assert!("@ABCDEFGHJKLMPXdefmr".contains(letter), "no {parameters}{letter} on the Linux console");
        let style = |code: &str| match code.parse::<u8>() {
            Ok(bright @ 90..=97) if letter == 'm' => format!("1;{}", bright - 60),
            Ok(100..=107) if letter == 'm' => panic!("no bright background on the Linux console"),
            _ => code.into(),
        };
        Vec::from_iter(parameters.split(';').map(style)).join(";")
    })
}

/// After chapter 3 of the VT100 User Guide.
pub fn as_a_vt100_hears(bytes: &[u8]) -> Vec<u8> {
    rewrite(bytes, |parameters, letter| {
        let known_style = parameters.split(';').all(|code| ["", "0", "1", "4", "5", "7"].contains(&code));
        assert!("ABCDHJKfr".contains(letter) || letter == 'm' && known_style, "no {parameters}{letter} on a VT100");
        parameters.into()
    })
}

const CAMERAS: [(i32, i32); 9] = [(0, 0), (1, 0), (3, 0), (4, 1), (2, 3), (1, -1), (0, -2), (2, 0), (3, 0)];

#[test]
fn the_linux_console_shows_a_moving_picture_with_a_bright_colour() {
    assert_eq!(Dialect::of("linux"), Dialect::Linux);
    let mut rig = Rig::speaking(Dialect::Linux, Size::new(60, 16));
    let palette = [Color::LightBlue, Color::Red, Color::Green, Color::Black];
    let frames = CAMERAS.map(|camera| {
        rig.show(|buffer| {
            buffer.set_string(0, 0, format!("{camera:?}"), Style::new());
            paint_ground(buffer, Rect::new(0, 1, 60, 15), camera, &palette);
        })
    });
    assert!(frames[1..].iter().all(|frame| frame.len() * 2 < frames[0].len()), "the console scrolls too");
}

#[test]
fn on_the_linux_console_a_second_bright_colour_is_darkened_and_text_stays_legible() {
    let row = |cells: [(char, Color, Color); 2]| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 2, 1));
        for (cell, (symbol, fg, bg)) in buffer.content.iter_mut().zip(cells) {
            cell.set_char(symbol).set_fg(fg).set_bg(bg);
        }
        buffer
    };
    let wanted = row([('▀', Color::White, Color::LightBlue), ('a', Color::Black, Color::DarkGray)]);
    let shown = row([('▀', Color::White, Color::Blue), ('a', Color::DarkGray, Color::Black)]);
    let bytes = encode(&mut Encoder::new(Size::new(2, 1), Dialect::Linux), &wanted);
    Rig::speaking(Dialect::Linux, Size::new(2, 1)).check(&as_the_linux_console_hears(&bytes), &shown);
}

#[test]
fn a_vt100_shows_a_moving_picture() {
    assert_eq!(Dialect::of("vt100-am"), Dialect::Vt100);
    let mut rig = Rig::speaking(Dialect::Vt100, Size::new(60, 16));
    for (left, top) in CAMERAS {
        rig.show(|buffer| {
            for place in buffer.area.positions() {
                let (x, y) = (left + i32::from(place.x), top + i32::from(place.y));
                buffer[place]
                    .set_char(['#', ' ', ' ', 'o', ' ', ' ', '='][(x * x + 3 * y * y + y).rem_euclid(7) as usize]);
            }
            buffer.set_string(20, 0, "Coins", Style::new().add_modifier(Modifier::REVERSED));
        });
    }
}
