//! Puts a map's objects into a draft: shapes as tiles, and the rest where they stand, with their sizes and paths.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::choices::option;
use super::convert::is_dropped_whole;
use super::draft::Draft;
use super::map::{Object, Property};
use super::plan::Plan;
use super::settings::{PATH_ENDS, read_settings};
use super::shapes::{Cover, Geometry, Outline, clip, rounded};
use super::words::{AIR, GROUND, Meaning, SLOPE_DOWN, SLOPE_UP, SLOPES, Trust, is_among, run_together};
use crate::game::config::MOST_STOPS;
use crate::game::level::LARGEST;
use crate::sim::{Category, Kind, Setting, Shape, Thing, TilePos, Value, Vec2};

/// Enough to paint the largest level over many times.
const MOST_WORK: u64 = 64 * LARGEST.width as u64 * LARGEST.height as u64;

pub struct Objects<'a> {
    plans: &'a [Plan<'a>],
    /// From the map's places to the level's.
    shift: Vec2,
    by_id: HashMap<&'a str, &'a Object>,
    /// Lines and polygons that are nothing in themselves, by the tile that they start in.
    loose_paths: HashMap<TilePos, &'a Object>,
    /// Those that have become a path or a destination.
    followed: HashSet<*const Object>,
}

impl<'a> Objects<'a> {
    pub fn new(plans: &'a [Plan<'a>], shift: TilePos) -> Self {
        let by_id = each(plans).map(|(_, object, _)| (object.id.as_str(), object)).collect();
        let is_loose = |object: &Object, meaning: Option<Meaning>| {
            object.outline.form != Geometry::Body
                && meaning.is_none_or(|meaning| meaning.kind.setting("path").is_some())
        };
        let loose = each(plans).filter(|&(_, object, meaning)| is_loose(object, meaning));
        let loose_paths = loose.map(|(_, object, _)| (object.outline.points[0].tile(), object)).collect();
        Self { plans, shift: shift.corner(), by_id, loose_paths, followed: HashSet::new() }
    }

    pub fn add_all(mut self, draft: &mut Draft) -> Result<()> {
        let kept = || each(self.plans).filter_map(|(plan, object, meaning)| Some((plan, object, meaning?)));
        let shapes = kept().filter(|(.., meaning)| meaning.kind.is_tile());
        let work: u64 = shapes.map(|(_, object, _)| self.outline(object).cost(draft.size().span())).sum();
        ensure!(work <= MOST_WORK, "its shapes pass the limit of {MOST_WORK} tiles in all");

        // Boxes first: a line that one of them follows is no lift of its own.
        let (boxes, lines): (Vec<_>, Vec<_>) = kept().partition(|(_, object, _)| object.outline.form == Geometry::Body);
        for (plan, object, meaning) in boxes.into_iter().chain(lines) {
            let is_path = object.outline.form != Geometry::Body && self.followed.contains(&std::ptr::from_ref(object));
            if !meaning.is(AIR) && !is_path {
                self.add(plan, object, meaning, draft)?;
            }
        }
        for plan in self.plans.iter().filter(|plan| !is_dropped_whole(plan)) {
            for (_, object, meaning) in each(std::slice::from_ref(plan)) {
                if meaning.is_none() && !self.followed.contains(&std::ptr::from_ref(object)) {
                    let (label, remedy) = describe(plan, object);
                    draft.notes.add(format!("dropped {label}")).at(self.outline(object).foot()).keep_with(&remedy);
                }
            }
        }
        Ok(())
    }

    fn outline(&self, object: &Object) -> Outline {
        object.outline.moved(self.shift)
    }

    fn add(&mut self, plan: &Plan, object: &'a Object, meaning: Meaning, draft: &mut Draft) -> Result<()> {
        let (kind, outline) = (meaning.kind, self.outline(object));
        let (label, remedy) = describe(plan, object);
        if meaning.trust == Trust::Hint && !plan.role.is(kind.name) {
            draft.notes.add(format!("guessed that {label} is {}", kind.name)).at(outline.foot()).change_with(&remedy);
        }
        let tags = object.all_tags().chain(plan.layer.all_tags());
        let mut thing = read_settings(kind, tags, outline.foot(), &mut draft.notes);
        // One coin or tree is drawn as large as its maker likes.
        let is_single = matches!(kind.category, Category::Items | Category::Scenery) && !plan.role.is_decoration;
        if kind.is_tile() && !is_single {
            return fill(&outline, &thing, meaning, draft);
        }
        for setting in kind.settings().iter().filter(|setting| matches!(setting.shape, Shape::Place)) {
            let to = self.destination(object).filter(|&to| draft.size().span().contains(to));
            let Some(to) = to else {
                draft.add_dead_end(outline.foot(), format!("dropped {label}, which leads nowhere in this level"));
                return Ok(());
            };
            thing.settings.insert(setting.name, Value::Place(to.corner()));
        }
        if kind.setting("width").is_none() {
            return draft.place(outline.foot(), &thing);
        }
        let corner = fit(&mut thing, &outline);
        if let Some(setting) = kind.setting("path") {
            match self.path(object) {
                Some(stops) => _ = thing.settings.insert(setting.name, Value::Path(stops)),
                None => _ = draft.notes.add(format!("guessed the path of a {}", kind.name)).at(outline.foot()),
            }
        }
        draft.place_exactly(corner, thing)
    }

    /// The first object that one of its properties points to.
    fn linked(&mut self, object: &Object) -> Option<&'a Object> {
        let target = properties(object).find_map(|(_, property)| match property {
            Property::Link(id) => self.by_id.get(id.as_str()).copied(),
            _ => None,
        })?;
        self.followed.insert(target);
        Some(target)
    }

    fn destination(&mut self, object: &Object) -> Option<TilePos> {
        match points(object) {
            Some(points) => Some((*points.first()? + self.shift).tile()),
            None => self.linked(object).map(|target| self.outline(target).foot()),
        }
    }

    /// Stops, each measured from where it begins.
    fn path(&mut self, object: &'a Object) -> Option<Vec<Vec2>> {
        let area = object.outline.bounds();
        let route: Vec<Vec2> = if object.outline.form != Geometry::Body {
            route(&object.outline)
        } else if let Some(points) = points(object) {
            std::iter::once(area.center()).chain(points.iter().copied()).collect()
        } else if let Some(end) = end_of_path(object) {
            vec![object.anchor, end]
        } else {
            // Much wider than any lift, so that a huge box is not searched.
            let mut near = rounded(area.grown(1.0, 1.0)).iter().take(1000);
            let other = self.linked(object).or_else(|| near.find_map(|pos| self.loose_paths.get(&pos).copied()))?;
            self.followed.insert(other);
            match other.outline.form {
                Geometry::Body => vec![area.center(), other.outline.bounds().center()],
                _ => route(&other.outline),
            }
        };
        let farthest = f64::from(LARGEST.width);
        let stop = |&point: &Vec2| Vec2::new(short(point.x - route[0].x), short(point.y - route[0].y));
        let stops: Vec<Vec2> = route[1..].iter().map(stop).collect();
        let fits = stops.len() <= MOST_STOPS && stops.iter().all(|stop| stop.length() <= farthest);
        (fits && !stops.is_empty()).then_some(stops)
    }
}

/// Every object, with what it is taken for.
fn each<'a>(plans: &'a [Plan<'a>]) -> impl Iterator<Item = (&'a Plan<'a>, &'a Object, Option<Meaning>)> {
    plans.iter().flat_map(|plan| {
        plan.layer.objects().iter().zip(&plan.objects).map(move |(object, &own)| (plan, object, plan.role.settle(own)))
    })
}

/// What a note calls it, and the option that would say what it is.
fn describe(plan: &Plan, object: &Object) -> (String, String) {
    let layer = &plan.layer.name;
    match object.names().next().or_else(|| object.all_tags().find_map(|tags| tags.picture.as_ref())) {
        Some(name) => (format!("the object `{name}` in `{layer}`"), option(name, "KIND")),
        None => (format!("an unnamed object in `{layer}`"), option(layer, "KIND")),
    }
}

fn properties(object: &Object) -> impl Iterator<Item = &(String, Property)> {
    object.all_tags().flat_map(|tags| &tags.properties)
}

fn points(object: &Object) -> Option<&[Vec2]> {
    properties(object)
        .find_map(|(_, property)| if let Property::Points(points) = property { Some(&**points) } else { None })
}

fn end_of_path(object: &Object) -> Option<Vec2> {
    let [x, y] =
        PATH_ENDS.map(|ends| properties(object).find(|(name, _)| is_among(&run_together(name), ends))?.1.number());
    let along = |pixels: Option<f64>, tile: f64, start: f64| pixels.map_or(start, |pixels| pixels / tile);
    x.or(y).map(|_| {
        Vec2::new(along(x, object.tile_size.x, object.anchor.x), along(y, object.tile_size.y, object.anchor.y))
    })
}

/// A polygon's route comes back to its start.
fn route(outline: &Outline) -> Vec<Vec2> {
    outline.points.iter().chain(outline.points.first().filter(|_| outline.form == Geometry::Polygon)).copied().collect()
}

/// To a hundredth of a tile.
fn short(tiles: f64) -> f64 {
    (tiles * 100.0).round() / 100.0 + 0.0
}

/// Gives the thing the size of its box, as far as it can have it. Gives where its corner goes.
fn fit(thing: &mut Thing, outline: &Outline) -> Vec2 {
    let area = outline.bounds();
    if outline.form != Geometry::Body || area.w == 0.0 {
        return outline.foot().corner();
    }
    for (name, side) in [("width", area.w), ("height", area.h)] {
        if let Some(&Setting { name, shape: Shape::Number { min, max, whole, .. }, .. }) = thing.kind.setting(name) {
            let side = if whole { side.round() } else { short(side) };
            thing.settings.insert(name, Value::Number(side.clamp(min, max)));
        }
    }
    Vec2::new(short(area.x), short(area.y))
}

fn fill(outline: &Outline, thing: &Thing, meaning: Meaning, draft: &mut Draft) -> Result<()> {
    let level = draft.size().span();
    if !outline.bounds().grown(0.01, 0.01).overlaps(level.rect()) {
        draft.notes.add("dropped something that lies outside the map").at(outline.foot());
        return Ok(());
    }
    let plain = |name: &str| Kind::named(name).map_or(thing.clone(), Thing::plain);
    let is_slope = meaning.is(SLOPE_UP) || meaning.is(SLOPE_DOWN);
    if is_slope && outline.form == Geometry::Body && meaning.trust < Trust::Exact {
        clip(rounded(outline.bounds()), level).iter().for_each(|pos| draft.add_slope(pos));
        return Ok(());
    }
    // A triangle that is called a slope is ground, with slopes along its top.
    let body = if is_slope && outline.form != Geometry::Body { plain(GROUND) } else { thing.clone() };
    let has_slopes = body.kind.name == GROUND;
    let brush = draft.brush(&body)?;
    let mut slopes = HashMap::new();
    for (name, heights) in SLOPES.into_iter().filter(|_| has_slopes) {
        slopes.insert(heights, draft.brush(&plain(name))?.under_ground());
    }
    outline.cover(level, &mut |cover| match cover {
        Cover::Block(span) => draft.paint_all(span, brush),
        Cover::Slope(pos, heights) => draft.paint(pos, slopes.get(&heights).copied().unwrap_or(brush)),
    });
    Ok(())
}
