//! The character painter's canvas, on which a dot is a cell.

use ratatui::layout::Rect as Area;
use ratatui::style::Modifier;

use super::{Brush, TintMixer, can_mix, show_rows};
use crate::platform::terminal::{Ink, PackedCell, Surface};
use crate::render::color::Shade;
use crate::render::sprite::{Dots, SpriteFrame};
use crate::render::theme::Palette;
use crate::render::viewport::{Dot, DotRect, Viewport};
use crate::support::ColorDepth;

#[derive(Clone, Copy, Debug)]
struct Letter {
    character: u8,
    ink: Shade,
    paper: Shade,
}

#[derive(Debug)]
pub struct CharCanvas {
    pub bounds: DotRect,
    area: Area,
    depth: ColorDepth,
    letters: Vec<Letter>,
}

impl CharCanvas {
    pub fn new(viewport: Viewport, depth: ColorDepth, paper: Shade) -> Self {
        let letters = vec![Letter { character: b' ', ink: paper, paper }; viewport.area.area() as usize];
        Self { bounds: DotRect::new(viewport.origin, viewport.size()), area: viewport.area, depth, letters }
    }

    fn index(&self, dot: Dot) -> usize {
        (dot.y - self.bounds.top) as usize * usize::from(self.area.width) + (dot.x - self.bounds.left) as usize
    }

    fn letter(&mut self, dot: Dot) -> &mut Letter {
        let index = self.index(dot);
        &mut self.letters[index]
    }

    pub fn shade_at(&self, dot: Dot) -> Shade {
        self.letters[self.index(dot)].paper
    }

    pub fn fill(&mut self, rect: DotRect, paper: Shade) {
        rect.intersection(self.bounds).dots().for_each(|dot| self.letter(dot).paper = paper);
    }

    pub fn write(&mut self, dot: Dot, ink: Shade, character: u8) {
        let letter = self.letter(dot);
        (letter.character, letter.ink) = (character, ink);
    }

    /// Draws the part of `frame` that falls within `clip`, with its top left at `corner`.
    pub fn cell_sprite(&mut self, frame: &SpriteFrame, corner: Dot, clip: DotRect, palette: &Palette, brush: Brush) {
        let Dots::Text { glyphs, ink, paper } = &frame.dots else { return };
        let ink = brush.washed(palette.shade(*ink)).with_lit(!brush.faint);
        let paper = paper.filter(|_| !brush.faint).map(|paper| palette.shade(paper));
        let paper = paper.map(|paper| brush.washed(paper).with_lit(paper.is_pale()));
        for dot in DotRect::new(corner, frame.size).intersection(clip).dots() {
            let Some(character) = glyphs[frame.index(dot - corner, brush)] else { continue };
            let letter = self.letter(dot);
            let character = if brush.mirrored { mirrored(character) } else { character };
            *letter = Letter { character, ink, paper: paper.unwrap_or(letter.paper) };
        }
    }

    pub(super) fn tint(&mut self, rect: DotRect, mut tint: TintMixer) {
        let (mixes, solid) = (can_mix(self.depth), Shade::from(tint.color));
        for dot in rect.intersection(self.bounds).dots() {
            let letter = self.letter(dot);
            if mixes {
                letter.paper = tint.mix(letter.paper);
            } else if tint.is_strong() {
                letter.paper = solid.with_lit(true);
            } else if letter.character == b' ' {
                (letter.character, letter.ink) = (b':', solid);
            }
            if tint.is_strong() {
                letter.ink = letter.paper.contrasting();
            }
        }
    }

    pub fn show(&self, surface: &mut dyn Surface) {
        show_rows(self.area, &self.letters, |letter| letter.packed_cell(self.depth), surface);
    }
}

impl Letter {
    fn packed_cell(self, depth: ColorDepth) -> PackedCell {
        let Self { character, ink, paper } = self;
        let fg = match character {
            b' ' => Ink::DEFAULT,
            _ if ink.ink(depth) == paper.ink(depth) => paper.contrasting().ink(depth),
            _ => ink.ink(depth),
        };
        let mut modifier = Modifier::empty();
        if depth == ColorDepth::None {
            modifier.set(Modifier::REVERSED, paper.lit);
            modifier.set(Modifier::DIM, !paper.lit && !ink.lit && character != b' ');
        }
        PackedCell::inked_letter(character, fg, paper.ink(depth), modifier)
    }
}

fn mirrored(character: u8) -> u8 {
    const PAIRS: &[u8] = b"<>()[]{}/\\";
    PAIRS.iter().position(|&other| other == character).map_or(character, |index| PAIRS[index ^ 1])
}
