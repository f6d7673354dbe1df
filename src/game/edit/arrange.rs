//! Edits to whole areas: pasting, moving, flipping, resizing, and inserting or deleting rows and columns.

use foldhash::HashMap;

use super::history::{Change, Reframe};
use super::mirror::mirrored;
use super::paint::Full;
use super::rearrange::Rearrangement;
use super::stretch::Splice;
use super::{Axis, Clip, Draft, clipped, shifted};
use crate::game::level::{LARGEST, Object};
use crate::sim::{GridSize, Plane, Rect, START, Thing, TilePos, TileSpan, Vec2};

impl Draft {
    pub fn copy(&self, span: TileSpan) -> Clip {
        Clip::of(self.file(), span, self.plane())
    }

    /// Lays `clip` over the level with its top left at `corner`. A second start is left out.
    /// Doors that led into the copied area lead into the copy. A layer takes only the clip's main grid.
    pub fn paste(&mut self, clip: &Clip, corner: TilePos) -> Result<(), Full> {
        let clip = &clip.linked_at(corner);
        if self.is_on_layer() {
            self.stamp(clip, Plane::Tiles, corner, |_| true);
            return Ok(());
        }
        for &plane in clip.runs.keys().filter(|&&plane| plane != Plane::Tiles) {
            self.add_layers_up_to(plane)?;
            self.on_plane(plane, |draft| draft.stamp(clip, plane, corner, |_| true));
        }
        let is_start = |thing: &Thing| *thing.kind == START;
        let mut things = clip.meanings.values().flatten().chain(clip.objects.iter().map(|object| &object.thing));
        let skip_start = things.any(is_start) && !self.spots_of(&START).is_empty();
        let wanted = |thing: &Thing| !(skip_start && is_start(thing));
        self.stamp(clip, Plane::Tiles, corner, wanted);
        for Object { thing, at } in clip.objects.iter().filter(|object| wanted(&object.thing)) {
            let at = moved(*at, corner);
            if self.size().span().contains(at.tile()) {
                self.push(Object { thing: thing.clone(), at })?;
            }
        }
        let mut header = super::Header::of(self.file());
        let has_logic = |channel| self.file().logic.iter().any(|logic| logic.channel == channel);
        header.logic.extend(clip.logic.iter().filter(|logic| !has_logic(logic.channel)));
        self.set_header(header);
        Ok(())
    }

    /// Moves what is in `span`, which must end up inside the level. Doors that lead into it follow.
    pub fn shift_span(&mut self, span: TileSpan, by: TilePos) {
        if by == TilePos::default() {
            return;
        }
        let follow = |place: Vec2| if span.contains(place.tile()) { moved(place, by) } else { place };
        self.shift_grids(span, by);
        if self.is_on_layer() {
            return;
        }
        self.relink(&follow);
        for index in 0..self.file().objects.len() {
            let old = &self.file().objects[index];
            if span.contains(old.at.tile()) {
                self.apply(Change::Replace(Box::new((index, Object { at: moved(old.at, by), ..old.clone() }))));
            }
        }
    }

    /// Gives the level a new size, with its old top left tile at `offset`. All that stays keeps its place among the
    /// rest, and what falls outside is lost. Regions are trimmed, and those that went from edge to edge still do.
    pub fn resize(&mut self, size: GridSize, offset: TilePos) -> Result<(), Full> {
        let (old, kinds) = (self.size(), self.kind_settings());
        if size == old && offset == TilePos::default() {
            return Ok(());
        }
        self.check_room_for(size)?;
        let splices =
            [(Axis::Across, old.width, size.width, offset.x), (Axis::Down, old.height, size.height, offset.y)].map(
                |(axis, old, new, offset)| {
                    let [old, new, offset] = [old, new, offset].map(f64::from);
                    let far = Splice { axis, seam: old.min(new - offset), added: new - offset - old, length: old };
                    [far, Splice { axis, seam: 0.0, added: offset, length: new - offset }]
                },
            );
        let keep = |pos: TilePos| Some(pos.offset(offset.x, offset.y)).filter(|&pos| size.span().contains(pos));
        let thing = |object: &Object| {
            if object.thing.kind.is_region() {
                return splices
                    .iter()
                    .flatten()
                    .try_fold(object.clone(), |object, splice| splice.resized(&object, &kinds));
            }
            let is_cut_off = old.span().contains(object.at.tile()) && keep(object.at.tile()).is_none();
            (!is_cut_off).then(|| Object { at: moved(object.at, offset), ..object.clone() })
        };
        self.rearrange(Rearrangement {
            place: &|place| moved(place, offset),
            thing: &thing,
            cell: &keep,
            move_grid: &|draft| draft.reframe(size, offset),
        })
    }

    /// Makes `span` its own mirror image. Doors that lead into it follow.
    pub fn flip(&mut self, span: TileSpan, axis: Axis) -> Result<(), Full> {
        let (span, level, kinds) = (clipped(span, self.size()), self.size().span().rect(), self.kind_settings());
        if self.is_on_layer() {
            self.flip_grids(span, axis);
            return Ok(());
        }
        let (start, end) = axis.ends(span.rect());
        // This gives the same answer for a thing and its image, so that a second flip takes it back.
        let holds = |footprint: Rect| {
            [axis, axis.other()].into_iter().all(|axis| {
                let ((start, end), (from, to)) = (axis.ends(span.rect()), axis.ends(footprint));
                (start, end) == axis.ends(level)
                    || to - from <= end - start && (start..=end).contains(&from.midpoint(to))
            })
        };
        let image = |at: Vec2, footprint: Rect| {
            let limit = f64::from(LARGEST.width);
            axis.map(at, |_| (start + end - axis.ends(footprint).1).clamp(-limit, limit))
        };
        let place = |place: Vec2| {
            let cell = Rect::new(place.x, place.y, 1.0, 1.0);
            if holds(cell) { image(place, cell) } else { place }
        };
        let thing = |object: &Object| {
            let footprint = object.thing.footprint(object.at, &kinds);
            let flipped = || Object { thing: mirrored(&object.thing, axis, &kinds), at: image(object.at, footprint) };
            Some(if holds(footprint) { flipped() } else { object.clone() })
        };
        if axis == Axis::Across && (start, end) == axis.ends(level) {
            let mut header = super::Header::of(self.file());
            header.scenes.iter_mut().for_each(|scene| scene.reverse_facings());
            self.set_header(header);
        }
        self.rearrange(Rearrangement {
            place: &place,
            thing: &thing,
            cell: &|pos| Some(if span.contains(pos) { axis.opposite(pos, span) } else { pos }),
            move_grid: &|draft| draft.flip_grids(span, axis),
        })
    }

    /// Makes room where `span` is, by moving it and all that follows it along `axis`. The level grows by as much.
    pub fn insert(&mut self, span: TileSpan, axis: Axis) -> Result<(), Full> {
        let (old, by) = (self.size(), extent(span, axis));
        let size = GridSize { width: old.width + by.x, height: old.height + by.y };
        self.check_room_for(size)?;
        self.splice(span, axis, 1.0, &|draft| {
            draft.reframe(size, TilePos::default());
            draft.shift_grids(onwards(old, TilePos::new(span.left, span.top), axis), by);
        })
    }

    /// Takes out the whole columns or rows that `span` lies in. Some must be left.
    pub fn delete(&mut self, span: TileSpan, axis: Axis) -> Result<(), Full> {
        let (old, by) = (self.size(), extent(span, axis));
        let rest = onwards(old, TilePos::new(span.right + 1, span.bottom + 1), axis);
        self.splice(span, axis, -1.0, &|draft| {
            let lines = match axis {
                Axis::Across => TileSpan { left: span.left, right: span.right, ..old.span() },
                Axis::Down => TileSpan { top: span.top, bottom: span.bottom, ..old.span() },
            };
            draft.on_selected_planes(|draft| draft.erase_grid(lines));
            if rest.left <= rest.right && rest.top <= rest.bottom {
                draft.shift_grids(rest, TilePos::new(-by.x, -by.y));
            }
            draft.reframe(GridSize { width: old.width - by.x, height: old.height - by.y }, TilePos::default());
        })
    }

    /// `sign` is 1 to insert the rows or columns of `span`, and -1 to delete them.
    fn splice(&mut self, span: TileSpan, axis: Axis, sign: f64, move_grid: &dyn Fn(&mut Self)) -> Result<(), Full> {
        let ((seam, end), kinds) = (axis.ends(span.rect()), self.kind_settings());
        let splice = Splice { axis, seam, added: sign * (end - seam), length: axis.ends(self.size().span().rect()).1 };
        self.rearrange(Rearrangement {
            place: &|place| splice.place(place),
            thing: &|object| splice.spliced(object, &kinds),
            cell: &|pos| splice.cell(pos.corner()).map(Vec2::tile),
            move_grid,
        })
    }

    /// Air in `span` lets what it lands on through.
    fn shift_grids(&mut self, span: TileSpan, by: TilePos) {
        let (clip, air, current) = (self.copy(span), self.air(), self.plane());
        for (&in_clip, runs) in &clip.runs {
            self.on_plane(if in_clip == Plane::Tiles { current } else { in_clip }, |draft| {
                runs.iter().for_each(|&(run, _)| draft.write(shifted(run, TilePos::new(span.left, span.top)), air));
                draft.stamp(&clip, in_clip, by.offset(span.left, span.top), |_| true);
            });
        }
    }

    fn flip_grids(&mut self, span: TileSpan, axis: Axis) {
        let (air, mirror_symbols) = (self.air(), self.mirror_symbols(span, axis));
        self.on_selected_planes(|draft| {
            let (before, is_layer) = (draft.grid().clone(), draft.is_on_layer());
            let turned = |symbol: char| mirror_symbols.get(&symbol).filter(|_| is_layer).map_or(symbol, |&image| image);
            // A blank that moved to the start of a row could be taken for indentation.
            let image = |pos| Some(turned(before.get(axis.opposite(pos, span)))).filter(|&symbol| symbol != ' ');
            for pos in span.iter().filter(|&pos| image(pos).unwrap_or(' ') != before.get(pos)) {
                draft.write(super::cell(pos), image(pos).unwrap_or(air));
            }
        });
    }

    /// Gives the grids alone a new size.
    fn reframe(&mut self, size: GridSize, offset: TilePos) {
        let (old, kept) = (self.size().span(), shifted(size.span(), TilePos::new(-offset.x, -offset.y)));
        let filler = self.air();
        self.on_selected_planes(|draft| {
            draft.write(TileSpan { bottom: kept.top - 1, ..old }, filler);
            draft.write(TileSpan { top: kept.bottom + 1, ..old }, filler);
            draft.write(TileSpan { right: kept.left - 1, ..old }, filler);
            draft.write(TileSpan { left: kept.right + 1, ..old }, filler);
        });
        self.apply(Change::Reframe(Box::new(Reframe { size, offset, filler })));
    }

    /// Writes one of the clip's planes on the one that is painted on.
    fn stamp(&mut self, clip: &Clip, from: Plane, corner: TilePos, wanted: impl Fn(&Thing) -> bool) {
        let mut symbols = HashMap::default();
        for &(run, symbol) in clip.runs.get(&from).into_iter().flatten() {
            let symbol = *symbols.entry(symbol).or_insert_with(|| match &clip.meanings[&symbol] {
                Some(thing) if !wanted(thing) => None,
                Some(thing) if self.file().meaning(symbol).as_ref() != Some(thing) => Some(self.symbol_for(thing)),
                _ => Some(symbol),
            });
            if let Some(symbol) = symbol {
                self.write(shifted(run, corner), symbol);
            }
        }
    }
}

/// How far `span` reaches along `axis`.
pub fn extent(span: TileSpan, axis: Axis) -> TilePos {
    match axis {
        Axis::Across => TilePos::new(span.right - span.left + 1, 0),
        Axis::Down => TilePos::new(0, span.bottom - span.top + 1),
    }
}

/// The columns or the rows from that of `first` on.
fn onwards(level: GridSize, first: TilePos, axis: Axis) -> TileSpan {
    match axis {
        Axis::Across => TileSpan { left: first.x, ..level.span() },
        Axis::Down => TileSpan { top: first.y, ..level.span() },
    }
}

/// Rounded, so that 0.1 moved by 3 is written 3.1, and held to what a file may say.
pub fn moved(point: Vec2, by: TilePos) -> Vec2 {
    let limit = f64::from(LARGEST.width);
    let add =
        |value: f64, by: i32| if by == 0 { value } else { super::rounded(value + f64::from(by)).clamp(-limit, limit) };
    Vec2::new(add(point.x, by.x), add(point.y, by.y))
}
