//! An image hides the backgrounds of the cells that it lies under. So they are laid over it, as boxes of one colour.

use ratatui::layout::Rect as Area;

use super::grid::Grid;
use super::packed_cell::{Glyph, Ink, InkKind, PackedCell};
use super::{Drawing, PixelRect, Rgba};

pub fn under_text(cells: &Grid, drawings: &[Drawing]) -> Vec<(PixelRect, Rgba)> {
    let mut boxes: Vec<(PixelRect, Rgba)> = Vec::new();
    let Some(cell) = drawings.first().map(|drawing| drawing.cell) else { return boxes };
    let window = Area::new(0, 0, cells.width as u16, cells.height as u16);
    let area = drawings.iter().map(|drawing| drawing.area).reduce(Area::union).unwrap_or_default().intersection(window);
    for y in area.top()..area.bottom() {
        let row = &cells.row(y.into())[area.left().into()..area.right().into()];
        if row.iter().fold(true, |is_bare, cell| is_bare & (cell.bg == Ink::DEFAULT)) {
            continue;
        }
        let mut x = area.x;
        for run in row.chunk_by(|a, b| halves(*a) == halves(*b)) {
            let (place, (upper, lower)) = (cell.pixels_of(Area::new(x, y, run.len() as u16, 1)), halves(run[0]));
            let middle = if upper == lower { place.bottom } else { place.top.midpoint(place.bottom) };
            for (place, ink) in
                [(PixelRect { bottom: middle, ..place }, upper), (PixelRect { top: middle, ..place }, lower)]
            {
                let Some(color) = color(ink).filter(|_| !place.is_empty()) else { continue };
                let mut recent = boxes.iter_mut().rev().take(4 * cells.width);
                match recent.find(|(other, its)| *its == color && other.joined(place).is_some()) {
                    Some((other, _)) => *other = other.union(place),
                    None => boxes.push((place, color)),
                }
            }
            x += run.len() as u16;
        }
    }
    boxes
}

/// Either half of a half-block may be the one that is sent as its background.
fn halves(cell: PackedCell) -> (Ink, Ink) {
    (if cell.glyph() == Glyph::PIXELS { cell.fg } else { cell.bg }, cell.bg)
}

/// Only the terminal knows its first 16 colours, and images are not used with so few.
fn color(ink: Ink) -> Option<Rgba> {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match ink.kind() {
        InkKind::Rgb(rgb) => rgb,
        InkKind::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        InkKind::Indexed(cube @ 16..) => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        _ => return None,
    };
    Some([red, green, blue, u8::MAX])
}
