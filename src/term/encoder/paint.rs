//! Paints the cells that differ from what is shown.
//!
//! A colour costs up to 19 bytes and a cursor move about 5, so cells are painted colour by colour
//! and not in reading order.

use std::ops::Range;

use ratatui::style::Modifier;

use super::grid::Grid;
use super::look::{Clusters, Glyph, Ink, Look, SHOWS_ON_SPACE};
use super::pen::Pen;

/// How many brushes are weighed for the next turn. It bounds the time on a very colourful frame.
const LOOKAHEAD: usize = 48;

/// What the pen must hold to paint a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Brush {
    /// Two colours, either way round.
    Pixels(Ink, Ink),
    Text {
        bg: Ink,
        fg: Ink,
        modifier: u16,
    },
    Solid(Ink),
}

impl Brush {
    fn of(look: Look) -> Self {
        let Look { fg, bg, .. } = look;
        if look.glyph == Glyph::PIXELS {
            Self::Pixels(fg.min(bg), fg.max(bg))
        } else if look.is_solid() {
            Self::Solid(bg)
        } else {
            let modifier = look.modifier.bits();
            Self::Text { bg, fg, modifier }
        }
    }

    /// The style nearest to the pen's that paints with this brush.
    fn style(self, pen: &Pen) -> (Ink, Ink, Modifier) {
        match self {
            Self::Pixels(a, b) if pen.fg == b || pen.bg == a => (b, a, Modifier::empty()),
            Self::Pixels(a, b) => (a, b, Modifier::empty()),
            Self::Text { bg, fg, modifier } => (fg, bg, Modifier::from_bits_retain(modifier)),
            Self::Solid(bg) => (pen.fg, bg, pen.modifier.difference(SHOWS_ON_SPACE)),
        }
    }
}

/// Neighbouring cells of one row that take the same brush.
struct Stroke {
    brush: Brush,
    y: usize,
    columns: Range<usize>,
}

/// The cells waiting to be painted.
#[derive(Default)]
pub struct Strokes(Vec<Stroke>);

impl Strokes {
    /// Notes where a row differs. Neither version of it may hold a cluster.
    pub fn add_row(&mut self, y: usize, wanted: &[Look], shown: &[Look]) {
        for (x, (&look, &old)) in wanted.iter().zip(shown).enumerate() {
            if look == old {
                continue;
            }
            let brush = Brush::of(look);
            match self.0.last_mut() {
                Some(last) if (last.y, last.columns.end) == (y, x) && last.brush == brush => {
                    last.columns.end += 1;
                }
                _ => self.0.push(Stroke { brush, y, columns: x..x + 1 }),
            }
        }
    }

    pub fn paint(mut self, wanted: &Grid, pen: &mut Pen) {
        self.0.sort_by_key(|stroke| stroke.brush);
        let (mut solids, mut others): (Vec<&[Stroke]>, Vec<_>) =
            self.0.chunk_by(|a, b| a.brush == b.brush).partition(|group| matches!(group[0].brush, Brush::Solid(_)));
        loop {
            // Solid cells ride along with any brush that has their colour as its background.
            let mut main = &[][..];
            if let Some(next) = cheapest(&others, &solids, pen) {
                main = others.remove(next);
            }
            let style = match (main.first(), solids.last()) {
                (Some(stroke), _) => stroke.brush.style(pen),
                (None, Some(_)) if find_solid(&solids, pen.bg).is_some() => Brush::Solid(pen.bg).style(pen),
                (None, Some(group)) => group[0].brush.style(pen),
                (None, None) => return,
            };
            pen.set_style(style.0, style.1, style.2);
            let riders = find_solid(&solids, pen.bg)
                .filter(|_| !pen.modifier.intersects(SHOWS_ON_SPACE))
                .map_or(&[][..], |index| solids.remove(index));
            for stroke in in_reading_order(main, riders) {
                paint_stroke(stroke, wanted.row(stroke.y), pen);
            }
        }
    }
}

fn find_solid(solids: &[&[Stroke]], ink: Ink) -> Option<usize> {
    solids.binary_search_by_key(&Brush::Solid(ink), |group| group[0].brush).ok()
}

/// The group that needs the fewest new colours, or `None` if solid cells need none.
fn cheapest(groups: &[&[Stroke]], solids: &[&[Stroke]], pen: &Pen) -> Option<usize> {
    let cost = |index: &usize| {
        let (fg, bg, modifier) = groups[*index][0].brush.style(pen);
        let changes = [fg != pen.fg, bg != pen.bg, modifier != pen.modifier];
        let shared = bg != pen.bg && find_solid(solids, bg).is_some();
        2 * changes.into_iter().filter(|&changed| changed).count() - usize::from(shared)
    };
    let best = (groups.len().saturating_sub(LOOKAHEAD)..groups.len()).min_by_key(cost)?;
    let keeps_background = groups[best][0].brush.style(pen).1 == pen.bg;
    (keeps_background || find_solid(solids, pen.bg).is_none()).then_some(best)
}

fn in_reading_order<'a>(mut a: &'a [Stroke], mut b: &'a [Stroke]) -> impl Iterator<Item = &'a Stroke> {
    let place = |strokes: &[Stroke]| strokes.first().map(|it| (it.y, it.columns.start));
    std::iter::from_fn(move || match (place(a), place(b)) {
        (Some(first), Some(second)) if second < first => b.split_off_first(),
        (Some(_), _) => a.split_off_first(),
        (None, _) => b.split_off_first(),
    })
}

fn paint_stroke(stroke: &Stroke, row: &[Look], pen: &mut Pen) {
    let Range { mut start, end } = stroke.columns;
    // Printing a few spaces again is shorter than jumping over them.
    if let Some(cursor) = pen.column_on(stroke.y)
        && (cursor..=cursor + 3).contains(&start)
        && !pen.modifier.intersects(SHOWS_ON_SPACE)
        && row[cursor..start].iter().all(|&it| it == Look::solid(pen.bg))
    {
        start = cursor;
    } else {
        pen.move_to(start, stroke.y);
    }
    for &look in &row[start..end] {
        pen.print(character(look, pen));
    }
}

fn character(look: Look, pen: &Pen) -> char {
    match look.glyph.char() {
        Some(character) => character,
        None if look.fg == pen.fg => '▀',
        None => '▄',
    }
}

/// Paints a row that holds or held clusters, from left to right, because writing over either half
/// of a wide symbol erases the other.
pub fn paint_row_with_clusters(y: usize, wanted: &[Look], shown: &[Look], clusters: &Clusters, pen: &mut Pen) {
    let width_at = |row: &[Look], x: usize| clusters.width(row[x].glyph);
    let mut erased_until = 0;
    let mut x = 0;
    while x < wanted.len() {
        let (look, width) = (wanted[x], width_at(wanted, x));
        let covered = x..wanted.len().min(x + width);
        if x < erased_until || wanted[covered.clone()] != shown[covered.clone()] {
            let (fg, bg, modifier) = Brush::of(look).style(pen);
            pen.set_style(fg, bg, modifier);
            pen.move_to(x, y);
            if look.glyph.is_cluster() {
                // Spaces go first, in case the terminal draws the symbol narrower than we think.
                covered.clone().for_each(|_| pen.print(' '));
                if covered.len() == width {
                    pen.move_to(x, y);
                    pen.print_cluster(clusters.text(look.glyph));
                }
            } else {
                pen.print(character(look, pen));
            }
            for old in covered.filter(|&old| shown[old].glyph.is_cluster()) {
                erased_until = erased_until.max(old + width_at(shown, old));
            }
        }
        x += width;
    }
}
