//! What a sprite keeps for quadrants, sextants and octants. Their frames are all in pixels of the
//! largest art, so that they are measured alike.

use std::sync::Arc;

use super::dot_grid::DotGrid;
use super::sprite::{Animation, Bare, CELL_PIXELS, Dots, Sheet, SpriteFrame};
use super::viewport::{Dot, DotRect};

/// A drawing in the dots of `dot_grid`, with rows repeated to fill its cells. The painter drops just those again.
pub fn from_dots(animation: &Animation, dot_grid: DotGrid) -> Animation {
    widened(animation, dot_grid, 1)
}

/// The smallest half-block drawing, for quadrants to show as it is.
pub fn from_halves(animation: &Animation) -> Animation {
    widened(animation, DotGrid::Quadrants, CELL_PIXELS.x)
}

fn widened(animation: &Animation, dot_grid: DotGrid, times: i32) -> Animation {
    let rows = dot_grid.rows();
    let frame = |frame: &SpriteFrame| {
        let Dots::Pixels(inks) = &frame.dots else { return frame.clone() };
        let size = Dot::new(frame.size.x * times, (frame.size.y + rows - 1) / rows * CELL_PIXELS.y);
        let ink = |dot: Dot| {
            let up = (2 * (size.y - dot.y) - 1) * rows / (2 * CELL_PIXELS.y);
            (up < frame.size.y).then(|| inks[((frame.size.y - 1 - up) * frame.size.x + dot.x / times) as usize])?
        };
        SpriteFrame::new(size, Dots::Pixels(DotRect::new(Dot::default(), size).dots().map(ink).collect()))
    };
    let frames = keeping_bare(&Vec::from_iter(animation.frames.iter().map(frame)), SpriteFrame::clone);
    Animation { sheet: Sheet::Fine(dot_grid), poses: animation.poses.clone(), frames, interval: animation.interval }
}

/// Redraws the frames of a pose for half-blocks, while the finer painters still show them as they were.
pub fn keeping_bare(frames: &[SpriteFrame], redraw: impl Fn(&SpriteFrame) -> SpriteFrame) -> Vec<SpriteFrame> {
    let bare = Vec::from_iter(frames.iter().cloned().map(Arc::new));
    let redrawn = |frame: &Arc<SpriteFrame>| SpriteFrame {
        bare: Some(Bare { frame: frame.clone(), first: bare[0].clone() }),
        ..redraw(frame)
    };
    bare.iter().map(redrawn).collect()
}
