//! The level as the game draws it, under the marks that only its author sees.

use std::collections::HashSet;

use super::Editor;
use super::panels::Panel;
use super::tools::Gesture;
use crate::game::edit::{DraftScene, between, clipped};
use crate::game::solve::Verdict;
use crate::render::{Detail, Picture, Scale};
use crate::sim::{
    Content, Figure, KindSettings, OwnKinds, Rect, Rgb, Scene, Shape, Thing, Tile, TilePos, TileSpan, Value, Vec2,
};
use crate::support::ColorDepth;
use crate::ui::prelude::*;

const WHITE: Rgb = Rgb(255, 255, 255);
const OUTSIDE: Rgb = Rgb(16, 12, 28);
const GRID: Rgb = Rgb(96, 94, 116);
const SELECTED: Rgb = Rgb(95, 227, 203);
const TRAIL: Rgb = Rgb(255, 90, 200);
const WIRE: Rgb = Rgb(255, 170, 60);
const PATH: Rgb = Rgb(255, 244, 220);
pub const CURSOR: Rgb = Rgb(255, 216, 61);
pub const ROUTE: Rgb = Rgb(90, 255, 110);
pub const PROBLEM: Rgb = Rgb(255, 50, 70);
/// Each pace's name, colour and character.
pub const ARCS: [(&str, Rgb, u8); 3] =
    [("standing", WHITE, b'.'), ("walking", Rgb(255, 200, 0), b'o'), ("running", Rgb(255, 70, 40), b'*')];

/// How many lines and ghosts of paths are drawn at once. More would hide the level.
const MOST_LINKS: usize = 400;

const MIDDLE: Vec2 = Vec2::new(0.5, 0.5);

impl Editor {
    pub(super) fn draw_canvas(&self, draft_scene: &DraftScene, context: &Context, buffer: &mut Buffer) {
        let viewport = match self.panel {
            Some(Panel::Thing(_)) => self.camera.viewport_showing(self.cursor, self.sheet_and_rest(buffer.area).1),
            _ => self.camera.viewport(),
        };
        let (view, is_text) = (viewport.visible(), viewport.scale == Scale::Chars);
        let detail = Detail { secrets: true, area: Some(self.cursor.rect()), ..Detail::default() };
        let mut picture = Picture::of(&context.art, draft_scene, viewport, context.depth(), detail);
        if self.draft().is_on_layer() {
            picture.tint(view.grown(1.0, 1.0), OUTSIDE, 0.45);
            picture.layer_alone(draft_scene, self.draft().plane());
        }
        let shown = clipped(view.tiles(), draft_scene.size());

        // In characters a mark would hide half of a tile, so marks are drawn only on empty ones.
        let mut figures = Vec::new();
        if is_text {
            draft_scene.figures(view, &mut figures);
        }
        let tiles_in_view = |figure: &Figure| {
            let (tiles, view) = (figure.hitbox.tiles(), view.tiles());
            let (right, bottom) = (tiles.right.min(view.right), tiles.bottom.min(view.bottom));
            TileSpan { left: tiles.left.max(view.left), top: tiles.top.max(view.top), right, bottom }.iter()
        };
        let covered: HashSet<TilePos> = figures.iter().flat_map(tiles_in_view).collect();
        let is_clear = |at: Vec2| {
            let is_covered = || covered.contains(&at.tile());
            view.tiles().contains(at.tile()) && !(is_text && (draft_scene.tile(at.tile()) != Tile::Air || is_covered()))
        };
        let mut marks = Marks { picture: &mut picture, is_clear: &is_clear, scale: viewport.scale, view };
        if self.shows_grid {
            marks.grid(draft_scene, shown, context.depth());
        }
        marks.links(draft_scene, self.cursor.corner());
        let wires = &self.review.marks.wires;
        wires.lines.iter().for_each(|&(from, to)| _ = marks.dotted(from + MIDDLE, to + MIDDLE, WIRE));
        wires.labels.iter().for_each(|(cell, label)| marks.picture.label(*cell + MIDDLE, label, WIRE));
        self.mark_findings(&mut marks, shown);
        marks.line(&self.trail, TRAIL, b'+');
        self.mark_arcs(&mut marks, draft_scene);

        for pos in shown.iter() {
            if draft_scene.is_unknown(pos) {
                flag_problem(&mut picture, pos, "?");
            } else if let Some(label) =
                contents_label(draft_scene.tile(pos), self.draft().file().vocabulary.own_kinds())
            {
                picture.label(pos.rect().center(), label, WHITE);
            }
        }
        for pos in self.review.problems.iter().filter_map(|problem| problem.at) {
            flag_problem(&mut picture, self.inside(pos), "!");
        }
        shade_outside(&mut picture, draft_scene.size().span().rect(), view);
        if !matches!(self.panel, Some(Panel::Thing(_))) {
            self.mark_cursor(&mut picture, is_text);
        }
        picture.show(&mut context.surface(buffer));
    }

    fn mark_findings(&self, marks: &mut Marks, shown: TileSpan) {
        let Some(report) = self.review.report.as_ref().filter(|_| self.shows_route) else { return };
        match &report.verdict {
            Verdict::Solved(solution) => marks.line(&solution.route, ROUTE, b'\''),
            Verdict::Unsolved(stuck) => {
                shown
                    .iter()
                    .filter(|&pos| report.reached.contains(pos))
                    .for_each(|pos| marks.picture.tint(pos.rect(), ROUTE, 0.3));
                if !self.review.is_still_searching {
                    flag_problem(marks.picture, self.inside(stuck.at), "x");
                }
            }
            Verdict::Cancelled => {}
        }
    }

    /// Each arc from the floor of the cursor's tile, or from on top of it if it is solid, to where it is stopped.
    fn mark_arcs(&self, marks: &mut Marks, draft_scene: &DraftScene) {
        let Some((facing, arcs)) = &self.arcs else { return };
        let on_top = draft_scene.tile(self.cursor).is_floor();
        let feet = self.cursor.corner() + Vec2::new(0.5, if on_top { 0.0 } else { 1.0 } - 0.01);
        for (arc, (_, color, glyph)) in arcs.iter().zip(ARCS) {
            let points: Vec<Vec2> =
                arc.points.iter().map(|point| feet + Vec2::new(point.x * facing.sign(), point.y)).collect();
            for pair in points.windows(2).take_while(|pair| !is_stopped(draft_scene, pair[0], pair[1])) {
                marks.dot(pair[1], color, glyph);
            }
        }
    }

    fn mark_cursor(&self, picture: &mut Picture, is_text: bool) {
        let rectangle = match self.gesture {
            Some(Gesture::Rect { anchor, .. }) => Some(between(anchor, self.cursor)),
            _ => None,
        };
        if let Some(span) = self.selection.or(rectangle) {
            if is_text || rectangle.is_none() {
                picture.tint(span.rect(), SELECTED, if is_text { 0.5 } else { 0.2 });
            }
            if !is_text {
                picture.outline(span.rect(), SELECTED);
            }
        }
        // Around the tile rather than on it, which would leave little of a small one to see.
        let dot = if is_text { 0.0 } else { 1.0 / f64::from(self.camera.scale().tile_dots().x) };
        picture.outline(self.cursor.rect().grown(dot, dot), if is_text { CURSOR } else { WHITE });
    }
}

struct Marks<'a, 'art> {
    picture: &'a mut Picture<'art>,
    is_clear: &'a dyn Fn(Vec2) -> bool,
    scale: Scale,
    view: Rect,
}

impl Marks<'_, '_> {
    fn dot(&mut self, at: Vec2, color: Rgb, glyph: u8) {
        if (self.is_clear)(at) {
            self.picture.point(at, color, glyph);
        }
    }

    /// Only the part in view is walked, so a long line costs no more than a short one. Gives whether there was any.
    fn dotted(&mut self, from: Vec2, to: Vec2, color: Rgb) -> bool {
        let Some((first, last)) = part_within(from, to, self.view.grown(1.0, 1.0)) else { return false };
        let steps = (2.0 * (to - from).length()).ceil().max(1.0);
        for step in ((first * steps) as u32).max(1)..(last * steps).ceil() as u32 {
            self.dot(from + (to - from) * (f64::from(step) / steps), color, b'.');
        }
        true
    }

    /// See-through, so that it is not taken for a row of things.
    fn line(&mut self, points: &[Vec2], color: Rgb, glyph: u8) {
        let mut drawn = HashSet::new();
        for &at in points.iter().filter(|&&at| (self.is_clear)(at)) {
            let dot = self.scale.floor(at);
            if self.scale == Scale::Chars {
                self.picture.point(at, color, glyph);
            } else if drawn.insert((dot.x, dot.y)) {
                let corner = self.scale.tiles(dot);
                self.picture.tint(Rect::new(corner.x, corner.y, 0.01, 0.01), color, 0.5);
            }
        }
    }

    /// A faint dot at the corner of each empty tile.
    fn grid(&mut self, draft_scene: &DraftScene, shown: TileSpan, depth: ColorDepth) {
        // With few colours a pixel cannot be faint, so only every other tile has one.
        let is_sparse = depth != ColorDepth::TrueColor;
        let color = if matches!(depth, ColorDepth::Ansi16) { GRID } else { WHITE };
        for pos in shown.iter().filter(|&pos| draft_scene.tile(pos) == Tile::Air) {
            if self.scale == Scale::Chars {
                self.dot(pos.corner(), GRID, b'.');
            } else if !is_sparse || (pos.x % 2, pos.y % 2) == (0, 0) {
                self.picture.tint(Rect::new(pos.x.into(), pos.y.into(), 0.01, 0.01), color, 0.16);
            }
        }
    }

    /// The paths and destinations in view. If there are too many to tell apart, those of the things nearest `cursor`.
    fn links(&mut self, draft_scene: &DraftScene, cursor: Vec2) {
        let mut things = Vec::from_iter(draft_scene.linked(self.view).map(|it| ((it.1 - cursor).length(), it)));
        things.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let mut drawn = 0;
        for (_, (thing, cell)) in things {
            if drawn < MOST_LINKS {
                drawn += self.links_of(thing, cell);
            }
        }
    }

    /// A lift's path with a ghost of it at each stop, or where a warp or a door leads. Gives how many lines were in view.
    fn links_of(&mut self, thing: &Thing, cell: Vec2) -> usize {
        let (mut drawn, kinds) = (0, KindSettings::new());
        let near = self.view.grown(2.0 + thing.footprint(cell, &kinds).w, 2.0);
        for setting in thing.known_settings() {
            let stops: Vec<Vec2> = match *thing.value(setting, &kinds) {
                Value::Path(ref stops) => stops.iter().map(|&stop| cell + stop).collect(),
                Value::Place(place) if thing.settings.contains_key(setting.name) => vec![place],
                _ => continue,
            };
            if let Shape::Path { .. } = setting.shape {
                let mut figures = Vec::new();
                for &stop in stops.iter().filter(|&&stop| near.contains(stop)) {
                    thing.preview(stop, &|_| Tile::Air, &mut figures);
                    drawn += 1;
                }
                figures.iter().for_each(|figure| self.picture.ghost(figure));
            }
            let mut from = cell + MIDDLE;
            for (number, to) in (1..).zip(stops.into_iter().map(|stop| stop + MIDDLE)) {
                drawn += usize::from(self.dotted(from, to, PATH));
                if near.contains(to) {
                    self.picture.label(to, format!("{number}"), PATH);
                }
                from = to;
            }
        }
        drawn
    }
}

/// The part of the line between two points that is in `area`, as shares of the way. `None` if no part is.
fn part_within(from: Vec2, to: Vec2, area: Rect) -> Option<(f64, f64)> {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for (from, to, low, high) in [(from.x, to.x, area.x, area.right()), (from.y, to.y, area.y, area.bottom())] {
        if from.max(to) < low || from.min(to) > high {
            return None;
        }
        if from != to {
            let [a, b] = [low, high].map(|edge| (edge - from) / (to - from));
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
    }
    (first <= last).then_some((first, last))
}

fn flag_problem(picture: &mut Picture, pos: TilePos, sign: &str) {
    picture.tint(pos.rect(), PROBLEM, 0.6);
    picture.label(pos.rect().center(), sign, WHITE);
}

fn shade_outside(picture: &mut Picture, level: Rect, view: Rect) {
    let sides = [
        Rect { w: level.x - view.x, ..view },
        Rect { x: level.right(), w: view.right() - level.right(), ..view },
        Rect { h: level.y - view.y, ..view },
        Rect { y: level.bottom(), h: view.bottom() - level.bottom(), ..view },
    ];
    sides.into_iter().filter(|side| side.w > 0.0 && side.h > 0.0).for_each(|side| picture.tint(side, OUTSIDE, 0.85));
}

/// What a block holds, unless that is what its look suggests.
fn contents_label(tile: Tile, own_kinds: &OwnKinds) -> Option<String> {
    match tile {
        Tile::Brick(Content::Nothing) | Tile::Question(Content::Coins(1)) | Tile::Hidden(Content::Coins(1)) => None,
        Tile::Brick(content) | Tile::Question(content) | Tile::Hidden(content) => Some(match content {
            Content::Nothing => "0".into(),
            Content::Coins(count) => count.to_string(),
            Content::Item(id) => id.thing(own_kinds).and_then(|it| it.symbol().or(it.name().chars().next()))?.into(),
        }),
        _ => None,
    }
}

/// Whether feet going from one point to the next would land, or the head above them hit a ceiling.
/// A wall stops nothing, since the hero slides up it.
fn is_stopped(draft_scene: &DraftScene, from: Vec2, to: Vec2) -> bool {
    let lead = if to.y < from.y { Vec2::new(0.0, -0.9) } else { Vec2::ZERO };
    let (from, to) = ((from + lead).tile(), (to + lead).tile());
    let ahead = draft_scene.tile(TilePos::new(from.x, to.y));
    !draft_scene.tile(from).is_solid() && (to.y > from.y && ahead.is_floor() || to.y < from.y && ahead.is_solid())
}
