//! Squash and stretch, made from whatever frame is showing, so that any pack's hero has them.

use std::sync::Arc;

use super::sprite::{Bare, Dots, Ink, SpriteFrame};
use super::viewport::Dot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Squash {
    Flat,
    Tall,
}

impl SpriteFrame {
    /// `None` for characters, which have no shape to change.
    pub fn squashed(&self, squash: Squash) -> Option<Arc<Self>> {
        let Dots::Pixels(pixels) = &self.dots else { return None };
        Some(self.squashes.get(squash, || {
            // The width changes by an even number, to keep the middle where it is.
            let (across, down) = match squash {
                Squash::Flat => (2 * ((self.size.x + 6) / 12), -((self.size.y + 2) / 5)),
                Squash::Tall => (-2 * (self.size.x / 12), (self.size.y + 3) / 6),
            };
            let at = |x: i32, y: i32| pixels[(y * self.size.x + x) as usize];
            let columns = lines(self.size.x, self.size.y, across, at);
            let rows = lines(self.size.y, self.size.x, down, |y, x| at(x, y));
            let dots = rows.iter().flat_map(|&y| columns.iter().map(move |&x| at(x, y))).collect();
            let size = Dot::new(columns.len() as i32, rows.len() as i32);
            let bare = self.bare.as_ref().and_then(|Bare { frame, first }| {
                Some(Bare { frame: frame.squashed(squash)?, first: first.squashed(squash)? })
            });
            Self { bare, ..Self::new(size, Dots::Pixels(dots)) }
        }))
    }
}

/// Which of `count` lines to draw, for there to be `change` more. Those most like the one before are doubled or dropped,
/// so that eyes and outlines stay as they are.
fn lines(count: i32, length: i32, change: i32, at: impl Fn(i32, i32) -> Option<Ink>) -> Vec<i32> {
    let mut plainest = Vec::from_iter((1..count - 1).filter(|&line| (0..length).any(|dot| at(line, dot).is_some())));
    plainest.sort_by_cached_key(|&line| (0..length).filter(|&dot| at(line, dot) != at(line - 1, dot)).count());
    plainest.truncate(change.unsigned_abs() as usize);
    let copies = |line| if plainest.contains(&line) { (1 + change.signum()) as usize } else { 1 };
    (0..count).flat_map(|line| std::iter::repeat_n(line, copies(line))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plainest_lines_are_dropped_or_doubled() {
        let ink = |shade| Some(Ink::Themed(crate::render::theme::Material::Brick, shade));
        let shades = [0, 1, 1, 2, 0];
        let changed = |change| lines(5, 1, change, |line, _| ink(shades[line as usize]));
        assert_eq!([changed(-1), changed(1)], [vec![0, 1, 3, 4], vec![0, 1, 2, 2, 3, 4]]);
        assert_eq!(lines(1, 1, -1, |_, _| ink(0)), [0]);
    }
}
