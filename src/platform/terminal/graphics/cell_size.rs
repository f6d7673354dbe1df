//! How large a terminal's cells are.

use std::ops::RangeInclusive;

use ratatui::layout::Rect as Area;

use super::PixelRect;

/// In the screen's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSize {
    pub width: u16,
    pub height: u16,
}

impl CellSize {
    /// The sides that a font may have.
    const SIDES: RangeInclusive<u32> = 2..=256;

    pub fn new(width: u32, height: u32) -> Option<Self> {
        let is_real = Self::SIDES.contains(&width) && Self::SIDES.contains(&height);
        is_real.then_some(Self { width: width as u16, height: height as u16 })
    }

    pub fn pixels_of(self, area: Area) -> PixelRect {
        let [x, y, columns, rows] = [area.x, area.y, area.width, area.height].map(i32::from);
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        PixelRect::new(x * width, y * height, columns * width, rows * height)
    }
}
