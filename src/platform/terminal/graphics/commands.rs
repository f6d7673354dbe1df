//! The protocol's escape sequences. See <https://sw.kovidgoyal.net/kitty/graphics-protocol/>.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// Asks whether an image of one pixel could be loaded.
pub const ASK_SUPPORT: &[u8] = b"\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
pub const SUPPORT_ANSWER: &[u8] = b"_Gi=31;OK";
pub const ASK_CELL_SIZE: &[u8] = b"\x1b[16t";

const END: &[u8] = b"\x1b\\";
/// The most that one sequence may carry, which is 4096 bytes once encoded.
const PAYLOAD: usize = 3072;

/// Where a part of an image shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The column and row of its top left corner, and how many pixels into that cell it is.
    pub cell: (i32, i32),
    pub offset: (i32, i32),
    /// The pixel of the image that is there.
    pub from: (i32, i32),
    /// 0 for as far as the image goes.
    pub width: i32,
    pub height: i32,
    pub z: i32,
}

/// Frees the images with ids from 1 to `highest`.
pub fn free_images(highest: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes);
    (1..=highest).for_each(|id| writer.free(id));
    bytes
}

/// Every command has `q=2`, so that the terminal answers none.
pub struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    cursor: Option<(i32, i32)>,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, cursor: None }
    }

    pub fn transmit(&mut self, id: u32, png: &[u8]) {
        let last = png.len().div_ceil(PAYLOAD);
        for (number, payload) in (1..).zip(png.chunks(PAYLOAD)) {
            self.bytes.extend(b"\x1b_Gq=2");
            if number == 1 {
                self.key(b",a=t,f=100,i=", id as i32);
            }
            self.bytes.extend(if number < last { b",m=1;" } else { b",m=0;" });
            self.bytes.extend(STANDARD.encode(payload).bytes());
            self.bytes.extend(END);
        }
    }

    /// Shows an image, or moves the placement of that `number` if it has one.
    ///
    /// What changes from frame to frame comes first. The rest follows an id that no other placement has, by which a compressor
    /// finds it in the frame before.
    pub fn put(&mut self, id: u32, number: usize, placement: Placement) {
        let Placement { cell, offset, from, width, height, z } = placement;
        self.move_to(cell);
        self.key(b"\x1b_GX=", offset.0);
        self.keys([(b",x=", from.0), (b",w=", width)]);
        self.key(b",a=p,C=1,q=2,p=", placement_id(id, number));
        self.key(b",i=", id as i32);
        self.keys([(b",z=", z), (b",h=", height), (b",y=", from.1), (b",Y=", offset.1)]);
        self.bytes.extend(END);
    }

    /// Takes a placement away, and keeps its image.
    pub fn remove(&mut self, id: u32, number: usize) {
        self.key(b"\x1b_Ga=d,d=i,q=2,i=", id as i32);
        self.key(b",p=", placement_id(id, number));
        self.bytes.extend(END);
    }

    /// Konsole keeps the pixels of a deleted image, so they are first replaced by a single one.
    pub fn free(&mut self, id: u32) {
        self.key(b"\x1b_Ga=t,q=2,f=24,s=1,v=1,i=", id as i32);
        self.key(b";AAAA\x1b\\\x1b_Ga=d,d=I,q=2,i=", id as i32);
        self.bytes.extend(END);
    }

    /// By steps from the last place, since those stay the same between images that scroll together.
    fn move_to(&mut self, (column, row): (i32, i32)) {
        let Some(cursor) = self.cursor.replace((column, row)) else {
            self.key(b"\x1b[", row + 1);
            self.key(b";", column + 1);
            return self.bytes.push(b'H');
        };
        for (step, back, on) in [(row - cursor.1, b'A', b'B'), (column - cursor.0, b'D', b'C')] {
            if step != 0 {
                self.key(b"\x1b[", step.abs());
                self.bytes.push(if step < 0 { back } else { on });
            }
        }
    }

    /// Leaves out those that are 0, which is every key's default.
    fn keys<const N: usize>(&mut self, keys: [(&[u8; 3], i32); N]) {
        keys.into_iter().filter(|&(_, value)| value != 0).for_each(|(name, value)| self.key(name, value));
    }

    /// A frame has hundreds of numbers, and `write!` would take longer over them than the frame takes to paint.
    fn key(&mut self, name: &[u8], value: i32) {
        self.bytes.extend(name);
        if value < 0 {
            self.bytes.push(b'-');
        }
        let (start, mut rest) = (self.bytes.len(), value.unsigned_abs());
        while rest > 0 || self.bytes.len() == start {
            self.bytes.push(b'0' + (rest % 10) as u8);
            rest /= 10;
        }
        self.bytes[start..].reverse();
    }
}

/// It differs for each `number` up to 9000, and neighbours differ in their first digits.
fn placement_id(image: u32, number: usize) -> i32 {
    (1000 + (image as usize * 3701 + number * 3119) % 9000) as i32
}
