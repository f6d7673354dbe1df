//! Paints the cells that differ from what is shown.
//!
//! A colour costs from 5 to 19 bytes and a cursor move about 4, so cells are painted colour by colour
//! and not in reading order.

use std::ops::Range;

use ratatui::style::Modifier;

use super::buffer_pool::{BufferPool, Pooled};
use super::grid::Grid;
use super::packed_cell::{Clusters, Glyph, Ink, PackedCell, SHOWS_ON_SPACE};
use super::pen::Pen;

/// How many brushes are weighed for the next turn. It bounds the time on a very colourful frame.
const LOOKAHEAD: usize = 48;
/// How many strokes are weighed for the next to paint.
const NEIGHBOURS: usize = 12;
/// A stroke further than this many bytes away is left for the next pass down the screen.
const NEAR: usize = 5;

/// What the pen must hold to paint a cell: its colours and modifiers, without those that would not show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Brush(PackedCell);

impl Brush {
    fn of(cell: PackedCell) -> Self {
        let PackedCell { fg, bg, .. } = cell;
        Self(match cell.glyph() {
            _ if cell.is_solid() => cell,
            Glyph::PIXELS => PackedCell::pixels(fg.min(bg), fg.max(bg)),
            _ => PackedCell::new('?'.into(), fg, bg, cell.modifier()),
        })
    }

    fn inks(self) -> [Ink; 2] {
        [self.0.fg, self.0.bg]
    }

    /// The style nearest to the pen's that paints with this brush.
    fn style(self, pen: &Pen, has_solids: impl Fn(Ink) -> bool) -> (Ink, Ink, Modifier) {
        let [a, b] = self.inks();
        match self.0.glyph() {
            Glyph::PIXELS if pen.fg == b || pen.bg == a => (b, a, Modifier::empty()),
            Glyph::PIXELS if pen.fg != a && pen.bg != b && has_solids(a) => (b, a, Modifier::empty()),
            Glyph::SPACE if b == pen.fg && pen.can_flip() => (pen.bg, b, pen.modifier),
            Glyph::SPACE => (pen.fg, b, pen.modifier.difference(SHOWS_ON_SPACE)),
            _ => (a, b, self.0.modifier()),
        }
    }
}

/// Neighbouring cells of one row that take the same brush. They sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stroke {
    y: u16,
    x: u16,
    length: u16,
}

/// The strokes that take one brush.
struct Group {
    brush: Brush,
    strokes: Vec<Stroke>,
}

/// The cells waiting to be painted.
#[derive(Default)]
pub struct Strokes {
    /// In the order of their brushes.
    solids: Vec<Group>,
    others: Vec<Group>,
    /// Emptied lists, to be used again.
    spare: Vec<Vec<Stroke>>,
}

impl Strokes {
    pub fn none() -> Pooled<Self> {
        static STOCK: BufferPool<Strokes> = BufferPool::empty();
        let mut strokes = STOCK.lend();
        strokes.solids.clear();
        strokes.others.clear();
        strokes
    }

    /// Cells must come in reading order, and none may be a cluster or lie over one.
    pub fn add(&mut self, x: u16, y: u16, cell: PackedCell) {
        let strokes = self.taking(Brush::of(cell));
        match strokes.last_mut() {
            Some(last) if (last.y, last.x + last.length) == (y, x) => last.length += 1,
            _ => strokes.push(Stroke { y, x, length: 1 }),
        }
    }

    fn taking(&mut self, brush: Brush) -> &mut Vec<Stroke> {
        let groups = if brush.0.is_solid() { &mut self.solids } else { &mut self.others };
        let index = groups.binary_search_by_key(&brush, |group| group.brush).unwrap_or_else(|index| {
            groups.insert(index, Group { brush, strokes: self.spare.pop().unwrap_or_default() });
            index
        });
        &mut groups[index].strokes
    }

    pub fn paint(&mut self, wanted: &Grid, pen: &mut Pen) {
        let Self { solids, others, spare } = self;
        loop {
            let has_solids = |ink| find_solid(solids, ink).is_some();
            // Solid cells go first if the pen has their colour. Otherwise they join a brush that has it.
            let mut in_hand = [Some(pen.bg), pen.can_flip().then_some(pen.fg)].into_iter().flatten();
            let ready = in_hand.find(|&ink| has_solids(ink)).map(|ink| Brush(PackedCell::solid(ink)));
            let main = if ready.is_none() { cheapest(others, pen).map(|next| others.remove(next)) } else { None };
            let Some(brush) = ready.or(main.as_ref().or(solids.last()).map(|group| group.brush)) else { return };
            let (fg, bg, modifier) = brush.style(pen, has_solids);
            pen.set_style(fg, bg, modifier);

            let mut strokes = main.map_or_else(|| spare.pop().unwrap_or_default(), |group| group.strokes);
            if let Some(index) = find_solid(solids, bg).filter(|_| !modifier.intersects(SHOWS_ON_SPACE)) {
                let Group { strokes: mut riders, .. } = solids.remove(index);
                strokes.append(&mut riders);
                strokes.sort_unstable();
                spare.push(riders);
            }
            paint_nearest_first(&mut strokes, wanted, pen);
            spare.push(strokes);
        }
    }
}

fn find_solid(solids: &[Group], ink: Ink) -> Option<usize> {
    solids.binary_search_by_key(&ink, |group| group.brush.0.fg).ok()
}

/// The group that needs the fewest new colours. Among those it takes a dead end first, so as not to
/// give up a colour that leads to more.
fn cheapest(groups: &[Group], pen: &Pen) -> Option<usize> {
    let first = groups.len().saturating_sub(LOOKAHEAD);
    let weighed = groups[first..].iter().map(|group| group.brush.inks());
    let uses = |ink: Ink| weighed.clone().filter(|&[a, b]| (a == ink) | (b == ink)).count();
    let is_held = |ink: Ink| ink == pen.fg || ink == pen.bg;
    let cost = |inks: [Ink; 2]| match inks {
        [a, b] if is_held(a) && is_held(b) => 0,
        [held, new] | [new, held] if is_held(held) => uses(new),
        _ => usize::MAX,
    };
    (first..).zip(weighed.clone()).min_by_key(|&(_, inks)| cost(inks)).map(|(index, _)| index)
}

/// Paints and removes strokes that all suit the pen, each time going on to the nearest of the next few. That
/// follows an edge down the screen, where reading order would hop from one edge to another.
fn paint_nearest_first(strokes: &mut Vec<Stroke>, wanted: &Grid, pen: &mut Pen) {
    let mut last = 0;
    while !strokes.is_empty() {
        let (mut nearest, mut least) = (0, NEAR + 1);
        for (index, stroke) in strokes.iter().enumerate().skip(last).take(NEIGHBOURS) {
            if pen.distance_to_row(stroke.y.into()) >= least {
                break;
            }
            let distance = pen.distance_to(stroke.x.into(), stroke.y.into());
            if distance < least {
                (nearest, least) = (index, distance);
            }
        }
        last = nearest;
        let Stroke { y, x, length } = strokes.remove(last);
        paint_stroke(y.into(), x.into()..(x + length).into(), wanted.row(y.into()), pen);
    }
}

fn paint_stroke(y: usize, columns: Range<usize>, row: &[PackedCell], pen: &mut Pen) {
    let Range { mut start, end } = columns;
    // Printing a few spaces again is shorter than jumping over them.
    if let Some(cursor) = pen.column_on(y)
        && (cursor..=cursor + 3).contains(&start)
        && !pen.modifier.intersects(SHOWS_ON_SPACE)
        && row[cursor..start].iter().all(|&it| it == PackedCell::solid(pen.bg))
    {
        start = cursor;
    } else {
        pen.move_to(start, y);
    }
    for &cell in &row[start..end] {
        pen.print(character(cell, pen));
    }
}

fn character(cell: PackedCell, pen: &Pen) -> char {
    match cell.glyph().char() {
        Some(character) => character,
        None if cell.fg == pen.fg => '▀',
        None => '▄',
    }
}

/// Paints a row that holds or held clusters, from left to right, because writing over either half
/// of a wide symbol erases the other.
pub fn paint_row_with_clusters(
    y: usize,
    wanted: &[PackedCell],
    shown: &[PackedCell],
    clusters: &Clusters,
    pen: &mut Pen,
) {
    let width_at = |row: &[PackedCell], x: usize| clusters.width(row[x].glyph());
    let mut erased_until = 0;
    let mut x = 0;
    while x < wanted.len() {
        let (cell, width) = (wanted[x], width_at(wanted, x));
        let covered = x..wanted.len().min(x + width);
        if x < erased_until || wanted[covered.clone()] != shown[covered.clone()] {
            let (fg, bg, modifier) = Brush::of(cell).style(pen, |_| false);
            pen.set_style(fg, bg, modifier);
            pen.move_to(x, y);
            if cell.glyph().is_cluster() {
                // Spaces go first, in case the terminal draws the symbol narrower than we think.
                covered.clone().for_each(|_| pen.print(' '));
                if covered.len() == width {
                    pen.move_to(x, y);
                    pen.print_cluster(clusters.text(cell.glyph()));
                }
            } else {
                pen.print(character(cell, pen));
            }
            for old in covered.filter(|&old| shown[old].glyph().is_cluster()) {
                erased_until = erased_until.max(old + width_at(shown, old));
            }
        }
        x += width;
    }
}
