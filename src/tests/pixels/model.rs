//! A terminal's images, kept by the rules of <https://sw.kovidgoyal.net/kitty/graphics-protocol/>.
//!
//! It panics at whatever the protocol forbids, and at whatever terminals are known to do in different ways.
//! `tests/binary` uses it too, so it knows nothing of the crate.

use std::collections::BTreeMap;
use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const ESC: u8 = 0x1b;

struct Image {
    width: usize,
    height: usize,
    /// Red, green, blue and opacity.
    samples: Vec<u8>,
}

/// In pixels, across and down.
#[derive(Clone, Copy)]
struct Placement {
    z: i64,
    place: (usize, usize),
    from: (usize, usize),
    size: (usize, usize),
}

#[derive(Default)]
struct Keys(BTreeMap<String, String>);

impl Keys {
    fn read(text: &str) -> Self {
        let pairs = text.split(',').map(|pair| pair.split_once('=').unwrap());
        Self(pairs.map(|(key, value)| (key.into(), value.into())).collect())
    }

    fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    fn number(&self, key: &str) -> usize {
        self.0.get(key).map_or(0, |value| value.parse().unwrap())
    }
}

#[derive(Default)]
pub struct Model {
    /// The width and height of a cell.
    pub cell: (usize, usize),
    /// The images that have been sent, and how many of those were shown in the frame that brought them.
    pub sent: usize,
    pub sent_late: usize,
    pub freed: usize,
    images: BTreeMap<usize, Image>,
    /// By the ids of the image and the placement.
    placements: BTreeMap<(usize, usize), Placement>,
    new_in_frame: Vec<usize>,
    upload: Option<(Keys, Vec<u8>)>,
    /// The column and row. Text makes it unknown.
    cursor: Option<(usize, usize)>,
    unread: Vec<u8>,
}

impl Model {
    pub fn new(cell: (usize, usize)) -> Self {
        Self { cell, ..Self::default() }
    }

    pub fn bytes_held(&self) -> usize {
        self.images.values().map(|image| image.samples.len()).sum()
    }

    pub fn is_showing(&self) -> bool {
        !self.placements.is_empty()
    }

    /// How far across and down the images reach, in pixels.
    pub fn extent(&self) -> (usize, usize) {
        let corners = self.placements.values().map(|it| (it.place.0 + it.size.0, it.place.1 + it.size.1));
        corners.fold((0, 0), |(right, bottom), (x, y)| (right.max(x), bottom.max(y)))
    }

    /// The colours of a window of that many pixels, row by row. `None` is where no image shows.
    pub fn screenshot(&self, width: usize, height: usize) -> Vec<Option<[u8; 3]>> {
        assert!(self.extent().1 <= height, "an image below the window may scroll it");
        let mut pixels = vec![None; width * height];
        let mut placements = Vec::from_iter(&self.placements);
        placements.sort_by_key(|(_, placement)| placement.z);
        for ((id, _), &Placement { place, from, size, .. }) in placements {
            let image = &self.images[id];
            for y in 0..size.1 {
                let (row, _) = image.samples[4 * ((from.1 + y) * image.width + from.0)..][..4 * size.0].as_chunks();
                for (under, &[red, green, blue, opacity]) in
                    pixels[(place.1 + y) * width..][place.0..width].iter_mut().zip(row)
                {
                    match opacity {
                        0 => {}
                        u8::MAX => *under = Some([red, green, blue]),
                        _ => *under = Some(blend([red, green, blue], under.unwrap_or_default(), opacity.into())),
                    }
                }
            }
        }
        pixels
    }

    /// Takes output, cut anywhere, and gives kitty's answers to the questions in it that bear on images.
    pub fn feed(&mut self, bytes: &[u8]) -> String {
        let stream = [&std::mem::take(&mut self.unread), bytes].concat();
        let (mut rest, mut answers) = (&stream[..], String::new());
        while let Some(length) = first_length(rest) {
            let (first, text) = (&rest[..length], |part| str::from_utf8(part).unwrap());
            assert!(self.upload.is_none() || first.starts_with(b"\x1b_G"), "an upload was interrupted");
            match first {
                [ESC, b'_', b'G', command @ .., ESC, b'\\'] => answers += &self.command(text(command)),
                [ESC, b'[', parameters @ .., last] => answers += &self.control(text(parameters), *last),
                _ => self.cursor = None,
            }
            rest = &rest[length..];
        }
        self.unread = rest.into();
        answers
    }

    fn control(&mut self, parameters: &str, last: u8) -> String {
        let number = |index| parameters.split(';').nth(index).and_then(|it| it.parse().ok()).unwrap_or(1);
        match (parameters, last) {
            ("16", b't') => return format!("\x1b[6;{};{}t", self.cell.1, self.cell.0),
            (">0", b'q') => return "\x1bP>|kitty(0.26.5)\x1b\\".into(),
            ("?2026", b'l') => self.new_in_frame.clear(),
            // Terminals differ in whether this frees the images, so they are kept, and must be freed.
            ("2", b'J') => self.placements.clear(),
            (_, b'S' | b'T' | b'L' | b'M') => assert!(!self.is_showing(), "images would scroll with the text"),
            (_, b'P') => assert!(!self.is_showing(), "Konsole would leave a coloured gap over the picture"),
            (_, b'H') => self.cursor = Some((number(1) - 1, number(0) - 1)),
            (_, b'A') => self.cursor = self.cursor.map(|(x, y)| (x, y - number(0))),
            (_, b'B') => self.cursor = self.cursor.map(|(x, y)| (x, y + number(0))),
            (_, b'C') => self.cursor = self.cursor.map(|(x, y)| (x + number(0), y)),
            (_, b'D') => self.cursor = self.cursor.map(|(x, y)| (x - number(0), y)),
            _ => self.cursor = None,
        }
        String::new()
    }

    fn command(&mut self, command: &str) -> String {
        let (keys, payload) = command.split_once(';').unwrap_or((command, ""));
        let keys = Keys::read(keys);
        if keys.text("a") == "q" {
            return format!("\x1b_Gi={};OK\x1b\\", keys.number("i"));
        }
        assert_eq!(keys.number("q"), 2, "an answer would be typed into the game");
        match (keys.text("a"), self.upload.take()) {
            ("t", None) => self.receive(keys.number("m") == 1, keys, Vec::new(), payload),
            ("", Some((first, data))) => self.receive(keys.number("m") == 1, first, data, payload),
            ("p", None) => self.put(&keys),
            ("d", None) => self.delete(&keys),
            _ => panic!("`{command}` is out of place"),
        }
        String::new()
    }

    fn receive(&mut self, has_more: bool, keys: Keys, mut data: Vec<u8>, payload: &str) {
        assert!(payload.len() <= 4096 && payload.len().is_multiple_of(4));
        data.extend(STANDARD.decode(payload).unwrap());
        if has_more {
            return self.upload = Some((keys, data));
        }
        let image = match keys.number("f") {
            100 => decode(&data),
            24 => {
                let (width, height) = (keys.number("s"), keys.number("v"));
                assert_eq!(data.len(), 3 * width * height);
                Image { width, height, samples: data.chunks(3).flat_map(|it| [it[0], it[1], it[2], 255]).collect() }
            }
            format => panic!("no format {format}"),
        };
        assert!(image.width.max(image.height) <= 10_000, "kitty refuses it");
        let id = keys.number("i");
        assert!(id > 0);
        self.placements.retain(|&(of, _), _| of != id);
        self.images.insert(id, image);
        self.new_in_frame.push(id);
        self.sent += usize::from(keys.number("f") == 100);
    }

    fn put(&mut self, keys: &Keys) {
        let (id, number) = (keys.number("i"), keys.number("p"));
        let image = self.images.get(&id).expect("the image has been sent");
        assert!(number > 0, "a placement with no id cannot be moved");
        assert_eq!(keys.number("C"), 1, "the cursor would move, and might scroll the screen");
        assert_eq!((keys.number("c"), keys.number("r")), (0, 0), "what the terminal scales is blurred");
        let (column, row) = self.cursor.expect("the cursor has been put somewhere");
        let (offset, from) = ((keys.number("X"), keys.number("Y")), (keys.number("x"), keys.number("y")));
        assert!(offset.0 < self.cell.0 && offset.1 < self.cell.1, "an offset stays inside its cell");
        assert!(from.0 < image.width && from.1 < image.height);
        let length = |key, most: usize| if keys.number(key) == 0 { most } else { keys.number(key).min(most) };
        let size = (length("w", image.width - from.0), length("h", image.height - from.1));
        let z = keys.text("z").parse().unwrap();
        assert!((-(1 << 30)..0).contains(&z), "it would cover the text, or lie under backgrounds in some terminals");
        let place = (column * self.cell.0 + offset.0, row * self.cell.1 + offset.1);
        self.placements.insert((id, number), Placement { z, place, from, size });
        self.sent_late += self.new_in_frame.extract_if(.., |new| *new == id).count();
    }

    fn delete(&mut self, keys: &Keys) {
        let (id, number) = (keys.number("i"), keys.number("p"));
        match (keys.text("d"), number) {
            ("i", 1..) => assert!(self.placements.remove(&(id, number)).is_some()),
            ("I", 0) => {
                self.placements.retain(|&(of, _), _| of != id);
                self.freed += usize::from(self.images.remove(&id).is_some());
            }
            _ => panic!("no such way to delete"),
        }
    }
}

/// Of the sequence or the byte of text that `bytes` start with, if it is whole.
fn first_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [] | [ESC] => None,
        [ESC, b'[', rest @ ..] => Some(rest.iter().position(|byte| (0x40..0x7f).contains(byte))? + 3),
        [ESC, b'_' | b'P', rest @ ..] => Some(rest.iter().position(|&byte| byte == b'\\')? + 3),
        _ => Some(1),
    }
}

fn decode(png: &[u8]) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut samples).unwrap();
    assert_eq!((info.color_type, info.bit_depth), (png::ColorType::Rgba, png::BitDepth::Eight));
    Image { width: info.width as usize, height: info.height as usize, samples }
}

fn blend(top: [u8; 3], under: [u8; 3], opacity: u32) -> [u8; 3] {
    [0, 1, 2].map(|index| ((u32::from(top[index]) * opacity + u32::from(under[index]) * (255 - opacity)) / 255) as u8)
}
