//! Paints the cells that differ from what is shown.
//!
//! A colour costs up to 19 bytes and a cursor move about 5, so cells are painted colour by colour
//! and not in reading order.

use std::ops::Range;

use ratatui::style::Modifier;

use super::grid::Grid;
use super::imprint::{Clusters, Glyph, Imprint, Ink, SHOWS_ON_SPACE};
use super::pen::Pen;

/// How many brushes are weighed for the next turn. It bounds the time on a very colourful frame.
const LOOKAHEAD: usize = 48;
/// How many strokes are weighed for the next to paint.
const NEIGHBOURS: usize = 12;
/// A stroke further than this many bytes away is left for the next pass down the screen.
const NEAR: usize = 5;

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
    fn of(imprint: Imprint) -> Self {
        let Imprint { fg, bg, .. } = imprint;
        if imprint.glyph() == Glyph::PIXELS {
            Self::Pixels(fg.min(bg), fg.max(bg))
        } else if imprint.is_solid() {
            Self::Solid(bg)
        } else {
            let modifier = imprint.modifier().bits();
            Self::Text { bg, fg, modifier }
        }
    }

    fn inks(self) -> [Ink; 2] {
        match self {
            Self::Pixels(a, b) | Self::Text { fg: a, bg: b, .. } => [a, b],
            Self::Solid(ink) => [ink; 2],
        }
    }

    /// The style nearest to the pen's that paints with this brush.
    fn style(self, pen: &Pen, has_solids: impl Fn(Ink) -> bool) -> (Ink, Ink, Modifier) {
        match self {
            Self::Pixels(a, b) if pen.fg == b || pen.bg == a => (b, a, Modifier::empty()),
            Self::Pixels(a, b) if pen.fg != a && pen.bg != b && has_solids(a) => (b, a, Modifier::empty()),
            Self::Pixels(a, b) => (a, b, Modifier::empty()),
            Self::Text { bg, fg, modifier } => (fg, bg, Modifier::from_bits_retain(modifier)),
            Self::Solid(bg) if bg == pen.fg && pen.can_flip() => (pen.bg, bg, pen.modifier),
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
    pub fn add_row(&mut self, y: usize, wanted: &[Imprint], shown: &[Imprint]) {
        for (x, (&imprint, &old)) in wanted.iter().zip(shown).enumerate() {
            if imprint == old {
                continue;
            }
            let brush = Brush::of(imprint);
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
            let has_solids = |ink| find_solid(&solids, ink).is_some();
            // Solid cells go first if the pen has their colour, and else ride along with a brush that has.
            let mut in_hand = [Some(pen.bg), pen.can_flip().then_some(pen.fg)].into_iter().flatten();
            let ready = in_hand.find(|&ink| has_solids(ink)).map(Brush::Solid);
            let main = if ready.is_none() { cheapest(&others, pen).map(|next| others.remove(next)) } else { None };
            let Some(brush) = ready.or(main.or(solids.last().copied()).map(|group| group[0].brush)) else { return };
            let (main, style) = (main.unwrap_or_default(), brush.style(pen, has_solids));
            pen.set_style(style.0, style.1, style.2);
            let riders = find_solid(&solids, pen.bg)
                .filter(|_| !pen.modifier.intersects(SHOWS_ON_SPACE))
                .map_or(&[][..], |index| solids.remove(index));
            paint_nearest_first(main.iter().chain(riders).collect(), wanted, pen);
        }
    }
}

fn find_solid(solids: &[&[Stroke]], ink: Ink) -> Option<usize> {
    solids.binary_search_by_key(&Brush::Solid(ink), |group| group[0].brush).ok()
}

/// The group that needs the fewest new colours. Among those it takes a dead end first, so as not to
/// give up a colour that leads to more.
fn cheapest(groups: &[&[Stroke]], pen: &Pen) -> Option<usize> {
    let weighed = groups.len().saturating_sub(LOOKAHEAD)..groups.len();
    let inks = |index: usize| groups[index][0].brush.inks();
    let uses = |ink: Ink| weighed.clone().filter(|&index| inks(index).contains(&ink)).count();
    let is_held = |ink: Ink| ink == pen.fg || ink == pen.bg;
    weighed.clone().min_by_key(|&index| match inks(index) {
        [a, b] if is_held(a) && is_held(b) => 0,
        [held, new] | [new, held] if is_held(held) => uses(new),
        _ => usize::MAX,
    })
}

/// Paints strokes that all suit the pen, each time going on to the nearest of the next few. That
/// follows an edge down the screen, where reading order would hop from one edge to another.
fn paint_nearest_first(mut strokes: Vec<&Stroke>, wanted: &Grid, pen: &mut Pen) {
    strokes.sort_by_key(|stroke| (stroke.y, stroke.columns.start));
    let mut last = 0;
    while !strokes.is_empty() {
        let distance = |&index: &usize| pen.distance_to(strokes[index].columns.start, strokes[index].y);
        let near = last..strokes.len().min(last + NEIGHBOURS);
        last = near.min_by_key(distance).filter(|index| distance(index) <= NEAR).unwrap_or(0);
        let stroke = strokes.remove(last);
        paint_stroke(stroke, wanted.row(stroke.y), pen);
    }
}

fn paint_stroke(stroke: &Stroke, row: &[Imprint], pen: &mut Pen) {
    let Range { mut start, end } = stroke.columns;
    // Printing a few spaces again is shorter than jumping over them.
    if let Some(cursor) = pen.column_on(stroke.y)
        && (cursor..=cursor + 3).contains(&start)
        && !pen.modifier.intersects(SHOWS_ON_SPACE)
        && row[cursor..start].iter().all(|&it| it == Imprint::solid(pen.bg))
    {
        start = cursor;
    } else {
        pen.move_to(start, stroke.y);
    }
    for &imprint in &row[start..end] {
        pen.print(character(imprint, pen));
    }
}

fn character(imprint: Imprint, pen: &Pen) -> char {
    match imprint.glyph().char() {
        Some(character) => character,
        None if imprint.fg == pen.fg => '▀',
        None => '▄',
    }
}

/// Paints a row that holds or held clusters, from left to right, because writing over either half
/// of a wide symbol erases the other.
pub fn paint_row_with_clusters(y: usize, wanted: &[Imprint], shown: &[Imprint], clusters: &Clusters, pen: &mut Pen) {
    let width_at = |row: &[Imprint], x: usize| clusters.width(row[x].glyph());
    let mut erased_until = 0;
    let mut x = 0;
    while x < wanted.len() {
        let (imprint, width) = (wanted[x], width_at(wanted, x));
        let covered = x..wanted.len().min(x + width);
        if x < erased_until || wanted[covered.clone()] != shown[covered.clone()] {
            let (fg, bg, modifier) = Brush::of(imprint).style(pen, |_| false);
            pen.set_style(fg, bg, modifier);
            pen.move_to(x, y);
            if imprint.glyph().is_cluster() {
                // Spaces go first, in case the terminal draws the symbol narrower than we think.
                covered.clone().for_each(|_| pen.print(' '));
                if covered.len() == width {
                    pen.move_to(x, y);
                    pen.print_cluster(clusters.text(imprint.glyph()));
                }
            } else {
                pen.print(character(imprint, pen));
            }
            for old in covered.filter(|&old| shown[old].glyph().is_cluster()) {
                erased_until = erased_until.max(old + width_at(shown, old));
            }
        }
        x += width;
    }
}
