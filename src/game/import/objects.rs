//! Puts a map's objects into a draft: shapes as tiles, and the rest where they stand, with their sizes and paths.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::art::{Owner, Stamp};
use super::choices::option;
use super::convert::is_dropped_whole;
use super::draft::Draft;
use super::map::{Object, Property};
use super::paths::{self, Route, Tracks, short};
use super::plan::Plan;
use super::settings::{is_blank_sign, read_settings};
use super::shapes::{Cover, Geometry, Outline, clip, rounded};
use super::words::{AIR, GROUND, Meaning, SLOPE_DOWN, SLOPE_UP, SLOPES, Trust, run_together};
use crate::game::level::LARGEST;
use crate::sim::{Category, Kind, START, Setting, Shape, Thing, TilePos, Value, Vec2};

/// Enough to paint the largest level over many times.
const MOST_WORK: u64 = 64 * LARGEST.width as u64 * LARGEST.height as u64;

pub struct Objects<'a> {
    plans: &'a [Plan<'a>],
    /// From the map's places to the level's.
    shift: Vec2,
    by_id: HashMap<&'a str, &'a Object>,
    by_name: HashMap<&'a str, &'a Object>,
    /// Lines and polygons that are nothing in themselves.
    tracks: Tracks<'a>,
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
        let tracks = Tracks::new(loose.map(|(_, object, _)| object));
        let named = |(_, object, _): (_, &'a Object, _)| Some((object.tags.names.last()?.as_str(), object));
        let by_name = each(plans).filter_map(named).collect();
        Self { plans, shift: shift.corner(), by_id, by_name, tracks, followed: HashSet::new() }
    }

    pub fn add_all(mut self, draft: &mut Draft) -> Result<()> {
        let kept = || each(self.plans).filter_map(|(plan, object, meaning)| Some((plan, object, meaning?)));
        let shapes = kept().filter(|(.., meaning)| meaning.kind.is_tile());
        let work: u64 = shapes.map(|(_, object, _)| self.outline(object).cost(draft.size().span())).sum();
        ensure!(work <= MOST_WORK, "its shapes pass the limit of {MOST_WORK} tiles in all");

        // Boxes first: a line that one of them follows is no lift of its own.
        // Only the first start is kept, so one that is guessed comes after any that is not.
        let mut ordered: Vec<_> = kept().collect();
        ordered.sort_by_key(|(_, object, meaning)| {
            (object.outline.form != Geometry::Body, *meaning.kind == START && meaning.is_guess())
        });
        for (plan, object, meaning) in ordered {
            let is_path = object.outline.form != Geometry::Body && self.followed.contains(&std::ptr::from_ref(object));
            if !meaning.is(AIR) && !is_path {
                self.add(plan, object, meaning, draft);
            }
        }
        for plan in self.plans.iter().filter(|plan| !is_dropped_whole(plan)) {
            let owner = |stamp: &Stamp| if let Owner::Object(index) = stamp.owner { Some(index) } else { None };
            let drawn = HashSet::<usize>::from_iter(plan.layer.stamps.iter().filter_map(owner));
            for (index, (object, meaning)) in plan.settled_objects().enumerate() {
                if meaning.is_none() && !self.followed.contains(&std::ptr::from_ref(object)) {
                    let (label, remedy) = describe(plan, object);
                    let loss = if drawn.contains(&index) { plan.layer.loss() } else { "dropped" };
                    draft.notes.add(format!("{loss} {label}")).at(self.outline(object).foot()).keep_with(&remedy);
                }
            }
        }
        Ok(())
    }

    fn outline(&self, object: &Object) -> Outline {
        object.outline.moved(self.shift)
    }

    fn add(&mut self, plan: &Plan, object: &'a Object, meaning: Meaning, draft: &mut Draft) {
        let (kind, outline) = (meaning.kind, self.outline(object));
        let (label, remedy) = describe(plan, object);
        if meaning.is_guess() && !plan.role.is(kind.name) {
            draft.notes.add(format!("guessed that {label} is {}", kind.name)).at(outline.foot()).change_with(&remedy);
        }
        let tags = object.all_tags().chain(plan.layer.all_tags());
        let mut thing = read_settings(kind, meaning, tags, outline.foot(), draft);
        if is_blank_sign(&thing, meaning) {
            draft.notes.add(format!("dropped {label}, which has no text")).at(outline.foot());
            return;
        }
        // One coin or tree is drawn as large as its maker likes.
        let is_single = matches!(kind.category, Category::Items | Category::Scenery) && !plan.role.is_decoration;
        if kind.is_tile() && !is_single {
            return fill(&outline, &thing, meaning, draft);
        }
        for setting in kind.settings().iter().filter(|setting| matches!(setting.shape, Shape::Place)) {
            let to = self.destination(object).filter(|&to| draft.size().span().contains(to));
            let Some(to) = to else {
                draft.add_dead_end(outline.foot(), format!("dropped {label}, which leads nowhere in this level"));
                return;
            };
            thing.settings.insert(setting.name, Value::Place(to.corner()));
        }
        if kind.setting("width").is_none() {
            return draft.place(outline.foot(), &thing);
        }
        let corner = match kind.setting("path") {
            Some(_) => self.lay_path(plan, object, &mut thing, draft),
            None => fit(&mut thing, &outline, draft),
        };
        draft.place_exactly(corner, thing);
    }

    /// Gives a lift its path and its size. Returns where its corner goes.
    fn lay_path(&mut self, plan: &Plan, object: &'a Object, thing: &mut Thing, draft: &mut Draft) -> Vec2 {
        let (outline, name) = (self.outline(object), thing.kind.name);
        let floor = f64::from(draft.size().height) - self.shift.y;
        let route = self.drawn_route(object).or_else(|| paths::route_by_properties(object, floor));
        if let (None, Some((corner, end))) = (&route, paths::box_as_track(outline.bounds(), thing)) {
            draft.notes.add(format!("guessed that a long box is the track of a {name}")).at(outline.foot());
            thing.settings.insert("path", Value::Path(vec![end]));
            return corner;
        }
        let corner = fit(thing, &outline, draft);
        let by_direction = || Route::towards(object, object.all_tags().chain(plan.layer.all_tags()));
        let route = route.or_else(by_direction).filter(Route::fits);
        if route.as_ref().is_none_or(|route| route.is_guess) {
            draft.notes.add(format!("guessed the path of a {name}")).at(outline.foot());
        }
        let Some(route) = route else { return corner };
        if route.start != Vec2::ZERO {
            draft.notes.add(format!("moved a {name} to the start of its track")).at(outline.foot());
        }
        let corner = corner + route.start;
        route.give_to(thing);
        Vec2::new(short(corner.x), short(corner.y))
    }

    /// The first object that one of its properties points to or names.
    fn linked(&mut self, object: &Object) -> Option<&'a Object> {
        let target = object.properties().find_map(|(name, property)| match property {
            Property::Link(id) => self.by_id.get(id.as_str()).copied(),
            _ if paths::names_an_object(&run_together(name)) => self.by_name.get(property.text()?).copied(),
            _ => None,
        });
        let target = target.filter(|&target| !std::ptr::eq(target, object))?;
        self.followed.insert(target);
        Some(target)
    }

    fn destination(&mut self, object: &Object) -> Option<TilePos> {
        match points(object) {
            Some((_, stops)) => Some((*stops.first()? + self.shift).tile()),
            None => self.linked(object).map(|target| self.outline(target).foot()),
        }
    }

    /// Its own line, its points, what it points to, or the line that it lies on.
    fn drawn_route(&mut self, object: &'a Object) -> Option<Route> {
        let area = object.outline.bounds();
        if object.outline.form != Geometry::Body {
            return Some(Route::along(&object.outline, None));
        }
        if let Some((from, stops)) = points(object) {
            return Some(Route::through(from, stops));
        }
        let other = self.linked(object).or_else(|| self.tracks.near(area))?;
        self.followed.insert(other);
        Some(match other.outline.form {
            Geometry::Body => Route::through(area.center(), &[other.outline.bounds().center()]),
            _ => Route::along(&other.outline, Some(area)),
        })
    }
}

/// Every object, with what it is taken for.
fn each<'a>(plans: &'a [Plan<'a>]) -> impl Iterator<Item = (&'a Plan<'a>, &'a Object, Option<Meaning>)> {
    plans.iter().flat_map(|plan| plan.settled_objects().map(move |(object, meaning)| (plan, object, meaning)))
}

/// What a note calls it, and the option that would say what it is.
fn describe(plan: &Plan, object: &Object) -> (String, String) {
    let layer = &plan.layer.name;
    match object.names().next().or_else(|| object.all_tags().find_map(|tags| tags.picture.as_ref())) {
        Some(name) => (format!("the object `{name}` in `{layer}`"), option(name, "KIND")),
        None => (format!("an unnamed object in `{layer}`"), option(layer, "KIND")),
    }
}

fn points(object: &Object) -> Option<(Vec2, &[Vec2])> {
    object.properties().find_map(|(_, property)| match property {
        Property::Points { from, stops } => Some((*from, &**stops)),
        _ => None,
    })
}

/// Gives the thing the size of its box, as far as it can have it. Gives where its corner goes.
fn fit(thing: &mut Thing, outline: &Outline, draft: &mut Draft) -> Vec2 {
    let area = outline.bounds();
    if outline.form != Geometry::Body || area.w == 0.0 {
        return outline.foot().corner();
    }
    for (name, side) in [("width", area.w), ("height", area.h)] {
        if let Some(&Setting { name, shape: Shape::Number { min, max, whole, .. }, .. }) = thing.setting(name) {
            let side = if whole { side.round() } else { short(side) };
            if !(min..=max).contains(&side) {
                let note = format!("changed the {name} of a {} to fit from {min} to {max}", thing.kind.name);
                draft.notes.add(note).at(outline.foot());
            }
            thing.settings.insert(name, Value::Number(side.clamp(min, max)));
        }
    }
    Vec2::new(short(area.x), short(area.y))
}

fn fill(outline: &Outline, thing: &Thing, meaning: Meaning, draft: &mut Draft) {
    let level = draft.size().span();
    if !outline.bounds().grown(0.01, 0.01).overlaps(level.rect()) {
        draft.notes.add("dropped something that lies outside the map").at(outline.foot());
        return;
    }
    let plain = |name: &str| Kind::named(name).map_or(thing.clone(), Thing::plain);
    let is_slope = meaning.is(SLOPE_UP) || meaning.is(SLOPE_DOWN);
    if is_slope && outline.form == Geometry::Body && meaning.trust < Trust::Exact {
        clip(rounded(outline.bounds()), level).iter().for_each(|pos| draft.add_slope(pos));
        return;
    }
    // A triangle that is called a slope is ground, with slopes along its top.
    let body = if is_slope && outline.form != Geometry::Body { plain(GROUND) } else { thing.clone() };
    let has_slopes = body.kind.name == GROUND;
    let brush = draft.brush(&body);
    let mut slopes = HashMap::new();
    for (name, heights) in SLOPES.into_iter().filter(|_| has_slopes) {
        slopes.insert(heights, draft.brush(&plain(name)).under_ground());
    }
    outline.cover(level, &mut |cover| match cover {
        Cover::Block(span) => draft.paint_all(span, brush),
        Cover::Slope(pos, heights) => draft.paint(pos, slopes.get(&heights).copied().unwrap_or(brush)),
    });
}
