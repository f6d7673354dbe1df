//! What the painter of real pixels sends, as a model of the protocol shows it.

mod model;
mod pictures;
mod screens;

use ratatui::layout::Size;

use crate::platform::terminal::{CellSize, Dialect, Encoder, FrameBuffer};
use model::Model;

type Screenshot = Vec<Option<[u8; 3]>>;

/// An encoder, and the terminal at its other end.
struct Window {
    size: Size,
    cell: CellSize,
    encoder: Encoder,
    model: Model,
}

impl Window {
    fn new(size: Size, cell: CellSize) -> Self {
        let model = Model::new((cell.width.into(), cell.height.into()));
        Self { size, cell, encoder: Encoder::new(size, Dialect::Xterm), model }
    }

    /// Gives how many bytes the frame took.
    fn show(&mut self, draw: impl FnOnce(&mut FrameBuffer)) -> usize {
        let frame = &mut *FrameBuffer::blank(self.size);
        draw(frame);
        let bytes = self.encoder.encode(frame);
        self.model.feed(&bytes);
        assert_eq!(self.model.bytes_held(), self.encoder.graphics().bytes_held());
        bytes.len()
    }

    fn width(&self) -> usize {
        usize::from(self.size.width) * usize::from(self.cell.width)
    }

    fn screenshot(&self) -> Screenshot {
        self.model.screenshot(self.width(), usize::from(self.size.height) * usize::from(self.cell.height))
    }
}

#[track_caller]
fn assert_same(shown: &Screenshot, expected: &Screenshot, width: usize, what: &str) {
    assert_eq!(shown.len(), expected.len(), "{what}");
    if shown != expected {
        let wrong = Vec::from_iter((0..shown.len()).filter(|&index| shown[index] != expected[index]));
        let (first, count) = (wrong[0], wrong.len());
        let (x, y) = (first % width, first / width);
        panic!("{what}: {count} pixels differ, and {x},{y} is {:?} for {:?}", shown[first], expected[first]);
    }
}

/// A little of all that a picture has: what stands still, is animated, moves behind the tiles, lies in front and lies far off.
const SAMPLER: &str = r#"
name = "Sampler"
tiles = '''
................................................
................................................
.....c....--.......L............c...............
..............ooooooo...........................
.......B?B....=======.........ooo...............
................................................
.........................:......................
...........p.............:..........XX..........
..@..T.....11.....e....,.:...H......XX....T...F.
###########11#######;;;#########################
###########11#######;;;#########################
################################################
'''

[legend]
1 = "pipe"

[layers]
back = '''
................................................
................................................
................................................
................................................
................................................
................................................
..............BBBB..............................
..............BBBB..............................
..............BBBB..............................
'''
front = '''
................................................
................................................
................................................
................................................
................................................
................................................
................................................
............................##..................
..................T.........##..................
'''

[backdrop]
layer = [
    { sprite = "tree", speed = 0.5, at = [4, 4], width = 9 },
    { color = '#357', speed = 0.5, width = 7, shapes = ["box 0,0 7,2", "box 1,0 3,5"] },
]
"#;
