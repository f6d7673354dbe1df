//! What pictures are drawn on: a [`BlockCanvas`] of block characters, a [`CharCanvas`] of plain ones, or a [`PixelCanvas`].

mod block_canvas;
mod block_cell;
mod cell_sprite;
mod char_canvas;
mod glyphs;
mod pixel_canvas;
mod resample;
mod strip;
mod two_colors;

pub use block_canvas::BlockCanvas;
pub use cell_sprite::CellSprites;
use char_canvas::CharCanvas;
pub use pixel_canvas::{Fused, PixelCanvas, Rasters, rgba};
use ratatui::layout::{Position, Rect as Area};
pub use strip::Strip;

use super::color::Shade;
use super::sprite::SpriteFrame;
use super::theme::Palette;
use super::viewport::{Dot, DotRect, Scale, Viewport};
use crate::platform::terminal::{BufferPool, PackedCell, Surface};
use crate::sim::Rgb;
use crate::support::ColorDepth;

/// A tint at least this strong still stands out where colours cannot be mixed.
const STRONG_TINT: f32 = 0.5;

/// How a frame is put down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Brush {
    pub mirrored: bool,
    pub upside_down: bool,
    /// A colour to mix in, and how much of it.
    pub wash: Option<(Rgb, f32)>,
    /// Draws real pixels see-through, every other pixel of blocks, or characters with no background and, lacking colour, dimmed.
    pub faint: bool,
}

impl Brush {
    fn washed(self, shade: Shade) -> Shade {
        self.wash.map_or(shade, |(color, amount)| shade.mixed(color, amount))
    }
}

/// Addressed by the level's dots. Whatever falls outside the viewport is dropped.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a picture has one, on the stack")]
pub enum Canvas {
    Blocks(BlockCanvas),
    Chars(CharCanvas),
    Pixels(PixelCanvas),
}

impl Canvas {
    /// In the darkest colour of `palette`, or under its sky where one `has_sky` and that can be shown.
    pub fn new(viewport: Viewport, depth: ColorDepth, palette: &Palette, has_sky: bool) -> Self {
        let bands = if has_sky && depth != ColorDepth::None { &palette.sky[..] } else { &[palette.night] };
        match viewport.scale {
            Scale::Blocks(blocks) => Self::Blocks(BlockCanvas::new(viewport, blocks, depth, bands)),
            Scale::Pixels(pixels) => Self::Pixels(PixelCanvas::new(viewport, pixels, bands)),
            Scale::Chars => Self::Chars(CharCanvas::new(viewport, depth, palette.night)),
        }
    }

    pub fn bounds(&self) -> DotRect {
        match self {
            Self::Blocks(block_canvas) => block_canvas.bounds,
            Self::Chars(char_canvas) => char_canvas.bounds,
            Self::Pixels(pixel_canvas) => pixel_canvas.bounds,
        }
    }

    /// Tells real pixels not to bake what comes next into the same images as what came before. The picture is the same either way.
    pub fn keep_apart(&mut self) {
        self.pixels().into_iter().for_each(PixelCanvas::keep_apart);
    }

    /// Itself, if it is of real pixels.
    pub fn pixels(&mut self) -> Option<&mut PixelCanvas> {
        if let Self::Pixels(pixel_canvas) = self { Some(pixel_canvas) } else { None }
    }

    pub fn fill(&mut self, rect: DotRect, shade: Shade) {
        match self {
            Self::Blocks(block_canvas) => block_canvas.fill(rect, shade),
            Self::Chars(char_canvas) => char_canvas.fill(rect, shade),
            Self::Pixels(pixel_canvas) => pixel_canvas.fill(rect, shade.rgb, 1.0),
        }
    }

    /// A pixel, or `character` under the character painter.
    pub fn plot(&mut self, dot: Dot, shade: Shade, character: u8) {
        let Some(under) = self.shade_at(dot) else { return };
        match self {
            Self::Blocks(block_canvas) => {
                block_canvas.fill(DotRect::new(dot, Dot::new(1, 1)), shade.with_lit(!under.lit))
            }
            Self::Chars(char_canvas) => char_canvas.write(dot, shade, character),
            Self::Pixels(pixel_canvas) => pixel_canvas.fill(DotRect::new(dot, Dot::new(1, 1)), shade.rgb, 1.0),
        }
    }

    /// Draws `frame` with the middle of its bottom edge at `feet`.
    pub fn stand(&mut self, frame: &SpriteFrame, feet: Dot, palette: &Palette, brush: Brush) {
        match self {
            Self::Blocks(block_canvas) => block_canvas.stand(frame, feet, palette, brush),
            Self::Pixels(pixel_canvas) => pixel_canvas.stand(frame, feet, palette, brush),
            Self::Chars(char_canvas) => {
                char_canvas.cell_sprite(
                    frame,
                    feet - Dot::new(frame.size.x / 2, frame.size.y),
                    char_canvas.bounds,
                    palette,
                    brush,
                );
            }
        }
    }

    /// Repeats `frame` over `area`, from its top left corner.
    pub fn repeat(&mut self, frame: &SpriteFrame, area: DotRect, palette: &Palette, brush: Brush) {
        let step = match self {
            Self::Blocks(block_canvas) => block_canvas.blocks.pattern_dots(frame.size),
            Self::Chars(_) => frame.size,
            Self::Pixels(pixel_canvas) => return pixel_canvas.repeat(frame, area, palette, brush),
        };
        let shown = area.intersection(self.bounds());
        let first = |start: i32, shown: i32, size: i32| shown - (shown - start) % size;
        for y in (first(area.top, shown.top, step.y)..shown.bottom).step_by(step.y as usize) {
            for x in (first(area.left, shown.left, step.x)..shown.right).step_by(step.x as usize) {
                match self {
                    Self::Blocks(block_canvas) => block_canvas.pattern(frame, Dot::new(x, y), shown, palette, brush),
                    Self::Chars(char_canvas) => char_canvas.cell_sprite(frame, Dot::new(x, y), shown, palette, brush),
                    Self::Pixels(_) => {}
                }
            }
        }
    }

    /// Mixes `color` into what is there. With too few colours to mix, pixels are dithered, and
    /// characters get a plain background from a strong tint and dots in their gaps from a weak one.
    pub fn tint(&mut self, rect: DotRect, color: Rgb, strength: f32) {
        let tint = TintMixer { color, strength, last: None };
        match self {
            Self::Blocks(block_canvas) => block_canvas.tint(rect, tint),
            Self::Chars(char_canvas) => char_canvas.tint(rect, tint),
            Self::Pixels(pixel_canvas) => pixel_canvas.fill(rect, color, strength),
        }
    }

    pub fn show(&self, surface: &mut dyn Surface) {
        match self {
            Self::Blocks(block_canvas) => block_canvas.show(surface),
            Self::Chars(char_canvas) => char_canvas.show(surface),
            Self::Pixels(pixel_canvas) => pixel_canvas.show(surface),
        }
    }

    /// The colour behind text that is written over `dot`.
    pub fn shade_at(&self, dot: Dot) -> Option<Shade> {
        self.bounds().contains(dot).then(|| match self {
            Self::Blocks(block_canvas) => block_canvas.shade_at(dot),
            Self::Chars(char_canvas) => char_canvas.shade_at(dot),
            Self::Pixels(_) => Shade::BLACK,
        })
    }
}

/// One colour, to be mixed into many. Neighbouring dots are mostly alike, so it remembers the last.
struct TintMixer {
    color: Rgb,
    strength: f32,
    last: Option<(Shade, Shade)>,
}

impl TintMixer {
    fn is_strong(&self) -> bool {
        self.strength >= STRONG_TINT
    }

    fn mix(&mut self, shade: Shade) -> Shade {
        let known = self.last.filter(|&(before, _)| before == shade);
        self.last.insert(known.unwrap_or_else(|| (shade, shade.mixed(self.color, self.strength)))).1
    }
}

/// Lays `cells` over `area`, in reading order.
fn show_rows<C: Copy>(area: Area, cells: &[C], packed_cell: impl Fn(C) -> PackedCell, surface: &mut dyn Surface) {
    static POOL: BufferPool<Vec<PackedCell>> = BufferPool::empty();
    let mut packed_cells = POOL.lend();
    for (y, row) in (area.y..).zip(cells.chunks(area.width.max(1).into())) {
        packed_cells.clear();
        packed_cells.extend(row.iter().map(|&cell| packed_cell(cell)));
        surface.put(Position::new(area.x, y), &packed_cells);
    }
}

fn can_mix(depth: ColorDepth) -> bool {
    matches!(depth, ColorDepth::TrueColor | ColorDepth::Ansi256)
}
