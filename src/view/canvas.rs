//! A grid of dots to draw on, and the two painters that turn it into terminal cells.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Modifier;

use super::color::Shade;
use super::sprite::{Dots, Frame, Ink};
use super::theme::Palette;
use super::viewport::{Dot, DotRect, Scale, Viewport};
use crate::sim::Rgb;
use crate::term::ColorDepth;

/// A tint at least this strong still stands out where colours cannot be mixed.
const STRONG_TINT: f32 = 0.5;

/// How a frame is put down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Brush {
    pub mirrored: bool,
    pub upside_down: bool,
    /// A colour to mix in, and how much of it.
    pub wash: Option<(Rgb, f32)>,
    /// Draws every other pixel, or characters with no background and, lacking colour, dimmed.
    pub faint: bool,
}

#[derive(Clone, Copy, Debug)]
struct Glyph {
    character: u8,
    shade: Shade,
}

/// Addressed by the level's dots. Whatever falls outside the viewport is dropped.
#[derive(Debug)]
pub struct Canvas {
    viewport: Viewport,
    depth: ColorDepth,
    bounds: DotRect,
    /// Pixels, or the backgrounds of characters.
    shades: Vec<Shade>,
    /// Empty under the half-block painter.
    glyphs: Vec<Glyph>,
}

impl Canvas {
    pub fn new(viewport: Viewport, depth: ColorDepth, background: Shade) -> Self {
        let size = viewport.size();
        let count = size.x as usize * size.y as usize;
        let blank = Glyph { character: b' ', shade: background };
        Self {
            viewport,
            depth,
            bounds: DotRect::new(viewport.origin, size),
            shades: vec![background; count],
            glyphs: if viewport.scale == Scale::Chars { vec![blank; count] } else { Vec::new() },
        }
    }

    pub fn bounds(&self) -> DotRect {
        self.bounds
    }

    fn index(&self, dot: Dot) -> usize {
        (dot.y - self.bounds.top) as usize * (self.bounds.right - self.bounds.left) as usize
            + (dot.x - self.bounds.left) as usize
    }

    pub fn fill(&mut self, rect: DotRect, shade: Shade) {
        let rect = rect.intersection(self.bounds);
        if rect.left < rect.right {
            for y in rect.top..rect.bottom {
                let start = self.index(Dot::new(rect.left, y));
                self.shades[start..][..(rect.right - rect.left) as usize].fill(shade);
            }
        }
    }

    /// A pixel, or `character` under the character painter.
    pub fn plot(&mut self, dot: Dot, shade: Shade, character: u8) {
        for dot in DotRect::new(dot, Dot::new(1, 1)).intersection(self.bounds).dots() {
            let index = self.index(dot);
            match self.glyphs.get_mut(index) {
                Some(glyph) => *glyph = Glyph { character, shade },
                None => self.shades[index] = shade.with_lit(!self.shades[index].lit),
            }
        }
    }

    /// Draws the part of `frame` that falls within `clip`, with its top left at `corner`.
    pub fn stamp(&mut self, frame: &Frame, corner: Dot, clip: DotRect, palette: &Palette, brush: Brush) {
        let rect = DotRect::new(corner, frame.size).intersection(clip).intersection(self.bounds);
        let mut wash = brush.wash.map(|(color, amount)| Mixer::new(color, amount));
        let mut shade = |ink: Ink| wash.as_mut().map_or(palette.shade(ink), |wash| wash.mix(palette.shade(ink)));
        for y in rect.top..rect.bottom {
            let row = if brush.upside_down { corner.y + frame.size.y - 1 - y } else { y - corner.y };
            for (x, to) in (rect.left..rect.right).zip(self.index(Dot::new(rect.left, y))..) {
                let column = if brush.mirrored { corner.x + frame.size.x - 1 - x } else { x - corner.x };
                let from = (row * frame.size.x + column) as usize;
                match &frame.dots {
                    Dots::Pixels(_) if brush.faint && (row + column) % 2 == 1 => {}
                    Dots::Pixels(pixels) => {
                        if let Some(ink) = pixels[from] {
                            self.shades[to] = shade(ink);
                        }
                    }
                    Dots::Text { glyphs, ink, paper } => {
                        let Some(character) = glyphs[from] else { continue };
                        let character = if brush.mirrored { mirrored(character) } else { character };
                        self.glyphs[to] = Glyph { character, shade: shade(*ink).with_lit(!brush.faint) };
                        if let Some(paper) = paper.filter(|_| !brush.faint) {
                            self.shades[to] = shade(paper).with_lit(palette.shade(paper).is_pale());
                        }
                    }
                }
            }
        }
    }

    /// Mixes `color` into what is there. With too few colours to mix, pixels are dithered, and
    /// characters get a plain background from a strong tint and dots in their gaps from a weak one.
    pub fn tint(&mut self, rect: DotRect, color: Rgb, strength: f32) {
        let mixes = matches!(self.depth, ColorDepth::TrueColor | ColorDepth::Ansi256);
        let (strong, solid) = (strength >= STRONG_TINT, Shade::from(color));
        let mut mixer = Mixer::new(color, strength);
        for dot in rect.intersection(self.bounds).dots() {
            let index = self.index(dot);
            let under = &mut self.shades[index];
            let dithered = (dot.x + dot.y) % 2 == 0 && (strong || dot.y % 2 == 0);
            match self.glyphs.get_mut(index) {
                None if mixes => *under = mixer.mix(*under),
                None if dithered => *under = solid.with_lit(!under.lit),
                Some(glyph) if mixes || strong => {
                    *under = if mixes { mixer.mix(*under) } else { solid.with_lit(true) };
                    glyph.shade = if strong { under.contrasting() } else { glyph.shade };
                }
                Some(glyph) if glyph.character == b' ' => *glyph = Glyph { character: b':', shade: solid },
                _ => {}
            }
        }
    }

    pub fn show(&self, buffer: &mut Buffer) {
        let (area, width) = (self.viewport.area, self.viewport.size().x as usize);
        let shown = area.intersection(buffer.area);
        for y in shown.top()..shown.bottom() {
            let (start, row) = (buffer.index_of(shown.x, y), usize::from(y - area.y));
            let cells = (usize::from(shown.x - area.x)..).zip(&mut buffer.content[start..][..shown.width.into()]);
            match self.viewport.scale {
                Scale::Blocks { zoom, .. } => {
                    let zoom = usize::from(zoom);
                    let [upper, lower] = [2 * row, 2 * row + 1].map(|y| &self.shades[y / zoom * width..][..width]);
                    for (x, cell) in cells {
                        let x = if zoom == 1 { x } else { x / zoom };
                        *cell = half_block(upper[x], lower[x], self.depth);
                    }
                }
                Scale::Chars => {
                    for (x, cell) in cells {
                        *cell = character(self.glyphs[row * width + x], self.shades[row * width + x], self.depth);
                    }
                }
            }
        }
    }

    /// The colour behind text that is written over `dot`.
    pub fn shade_at(&self, dot: Dot) -> Option<Shade> {
        DotRect::new(dot, Dot::new(1, 1))
            .intersection(self.bounds)
            .dots()
            .next()
            .map(|dot| self.shades[self.index(dot)])
    }
}

fn half_block(upper: Shade, lower: Shade, depth: ColorDepth) -> Cell {
    const SPACE: Cell = Cell::new(" ");
    const UPPER: Cell = Cell::new("▀");
    if depth == ColorDepth::None {
        return Cell::new([[" ", "▄"], ["▀", "█"]][usize::from(upper.lit)][usize::from(lower.lit)]);
    }
    let (upper, lower) = (upper.color(depth), lower.color(depth));
    // Some fonts leave seams around block glyphs, and a space has none.
    let mut cell = SPACE;
    if upper != lower {
        cell = UPPER;
        cell.fg = upper;
    }
    cell.bg = lower;
    cell
}

fn character(glyph: Glyph, paper: Shade, depth: ColorDepth) -> Cell {
    let mut cell = Cell::EMPTY;
    cell.bg = paper.color(depth);
    if glyph.character != b' ' {
        let ink = glyph.shade.color(depth);
        cell.set_char(glyph.character.into());
        cell.fg = if ink == cell.bg { paper.contrasting().color(depth) } else { ink };
    }
    if depth == ColorDepth::None {
        cell.modifier.set(Modifier::REVERSED, paper.lit);
        cell.modifier.set(Modifier::DIM, !paper.lit && !glyph.shade.lit && glyph.character != b' ');
    }
    cell
}

fn mirrored(character: u8) -> u8 {
    const PAIRS: &[u8] = b"<>()[]{}/\\";
    PAIRS.iter().position(|&other| other == character).map_or(character, |index| PAIRS[index ^ 1])
}

/// Mixes one colour into many. Neighbouring dots are mostly alike, so it remembers the last.
struct Mixer {
    color: Rgb,
    amount: f32,
    last: Option<(Shade, Shade)>,
}

impl Mixer {
    fn new(color: Rgb, amount: f32) -> Self {
        Self { color, amount, last: None }
    }

    fn mix(&mut self, shade: Shade) -> Shade {
        let known = self.last.filter(|&(before, _)| before == shade);
        self.last.insert(known.unwrap_or_else(|| (shade, shade.mixed(self.color, self.amount)))).1
    }
}
