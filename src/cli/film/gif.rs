//! The picture alone, in its own colours, with each dot a sharp square.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use gif::{Encoder, Frame, Repeat};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect as Area;
use ratatui::style::Color;

use super::Film;
use crate::game::config::{Painter, View};
use crate::render::{Art, GameView, RenderOptions};
use crate::sim::TICKS_PER_SECOND;
use crate::support::ColorDepth;

/// In half-block cells: the close view is twenty tiles by twelve, in the most detailed art.
const WINDOW: Area = Area::new(0, 0, 160, 48);
/// The side of a dot, in pixels.
const ZOOM: u16 = 3;
const TICKS_PER_FRAME: u32 = 2;
/// One of a frame's 256 colours is kept for the dots that have not changed.
const MOST_COLORS: usize = 255;

type Rgb = [u8; 3];

impl Film<'_> {
    pub fn to_gif(&self, overlay: bool, view: View) -> Result<Vec<u8>> {
        let mut encoder = Encoder::new(Vec::new(), WINDOW.width * ZOOM, 2 * WINDOW.height * ZOOM, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let how = RenderOptions {
            overlay,
            view,
            ..RenderOptions::new(Painter::Blocks, ColorDepth::TrueColor, &self.config.display)
        };
        let mut world = self.run.start(self.level.level.clone());
        let mut game_view = GameView::new(Art::of(&self.level.content), &self.config.camera);
        let mut turns = self.run.turns();
        let mut shown = Vec::new();
        for tick in 0..self.ticks.end {
            if self.ticks.contains(&tick) && (tick - self.ticks.start).is_multiple_of(TICKS_PER_FRAME) {
                let mut buffer = Buffer::empty(WINDOW);
                game_view.draw(&world, &how, WINDOW, &mut buffer);
                let dots = dots(&buffer);
                // Which is smaller depends on how much has moved.
                let (whole, changes) = (frame(&dots, &[]), frame(&dots, &shown));
                let mut frame = if changes.buffer.len() < whole.buffer.len() { changes } else { whole };
                frame.delay = (hundredths(tick + TICKS_PER_FRAME) - hundredths(tick)) as u16;
                encoder.write_lzw_pre_encoded_frame(&frame)?;
                shown = dots;
            }
            let step = world.step(turns.next().unwrap_or_default());
            game_view.tick(&world, &step);
        }
        Ok(encoder.into_inner()?)
    }
}

/// A GIF's clock is coarser than ours. Rounding each frame's time, and not its length, keeps the two in step.
fn hundredths(ticks: u32) -> u32 {
    ticks * 100 / TICKS_PER_SECOND
}

/// Row by row. Each cell is two dots, one above the other, and a letter leaves only its background.
fn dots(buffer: &Buffer) -> Vec<Rgb> {
    let dot = |cell: &Cell, half: &str| match if [half, "█"].contains(&cell.symbol()) { cell.fg } else { cell.bg } {
        Color::Rgb(red, green, blue) => [red, green, blue],
        _ => [0; 3],
    };
    let rows = buffer.content.chunks(WINDOW.width.into()).flat_map(|row| [(row, "▀"), (row, "▄")]);
    rows.flat_map(|(row, half)| row.iter().map(move |cell| dot(cell, half))).collect()
}

/// A frame, already compressed, that lets the dots of `shown` through wherever they are right.
fn frame(dots: &[Rgb], shown: &[Rgb]) -> Frame<'static> {
    let (palette, indices) = index_colors(dots);
    let clear = palette.len() as u8;
    let index = |(place, dot): (usize, &Rgb)| if shown.get(place) == Some(dot) { clear } else { indices[dot] };
    let small: Vec<u8> = dots.iter().enumerate().map(index).collect();
    let mut pixels = Vec::new();
    for row in small.chunks(WINDOW.width.into()) {
        let wide: Vec<u8> = row.iter().flat_map(|&index| [index; ZOOM as usize]).collect();
        pixels.extend(wide.repeat(ZOOM.into()));
    }
    let palette = [palette.as_flattened(), &[0; 3]].concat();
    let mut frame =
        Frame::from_palette_pixels(WINDOW.width * ZOOM, 2 * WINDOW.height * ZOOM, pixels, palette, Some(clear));
    frame.make_lzw_pre_encoded();
    frame
}

/// The commonest colours, and for every colour the index of the nearest of those.
fn index_colors(dots: &[Rgb]) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for run in dots.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut palette: Vec<Rgb> = counts.keys().copied().collect();
    palette.sort_by_key(|color| (Reverse(counts[color]), *color));
    palette.truncate(MOST_COLORS);
    let distance = |a: Rgb, b: Rgb| a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    let nearest = |color: Rgb| (0..palette.len()).min_by_key(|&index| distance(palette[index], color)).unwrap_or(0);
    let indices = counts.into_keys().map(|color| (color, nearest(color) as u8)).collect();
    (palette, indices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_colour_past_the_limit_takes_the_nearest() {
        let mut dots: Vec<Rgb> = (0..255).flat_map(|red| [[red, 0, 0]; 2]).collect();
        dots.push([7, 1, 0]);
        let (palette, indices) = index_colors(&dots);
        assert_eq!(palette[usize::from(indices[&[7, 1, 0]])], [7, 0, 0]);
        assert!(dots[..510].iter().all(|dot| palette[usize::from(indices[dot])] == *dot));
    }
}
