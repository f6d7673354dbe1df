//! Where a lift goes: along a line, between the limits that its properties give, or the way that its name says.

use std::collections::HashMap;

use super::map::{Object, Tags};
use super::shapes::{Geometry, Outline, rounded};
use super::words::{is_among, run_together, split};
use crate::game::config::MOST_STOPS;
use crate::game::level::LARGEST;
use crate::sim::{Rect, Thing, TilePos, Value, Vec2};

/// How far a lift goes if only its direction is known, in tiles.
pub const USUAL_LENGTH: f64 = 4.0;
/// Of all the tracks together. A lift finds those past this only by a link.
const MOST_TRACK_TILES: usize = 1_000_000;

// Other people's names for properties, across and then down.
const ENDS: [&str; 2] = ["endx targetx tox destx xend", "endy targety toy desty yend"];
const OFFSETS: [&str; 2] = [
    "dx movex distancex xdistance rangex xrange travelx offsetx deltax",
    "dy movey distancey ydistance rangey yrange travely offsety deltay",
];
const SPEEDS: [&str; 2] = [
    "changex speedx xspeed velocityx velx vx dirx directionx",
    "changey speedy yspeed velocityy vely vy diry directiony",
];
const LIMITS: [[&str; 2]; 2] = [
    ["boundaryleft minx xmin leftlimit leftbound", "boundaryright maxx xmax rightlimit rightbound"],
    ["boundarytop miny ymin toplimit topbound", "boundarybottom maxy ymax bottomlimit bottombound"],
];
const DIRECTION: &str =
    "direction dir axis orientation movement move movedirection vertical isvertical horizontal ishorizontal";
const LENGTH: &str = "distance range travel movedistance moverange";
const OBJECT_NAME: &str = "path track route target destination to";

/// Whether a property of this name, run together, says how its owner moves.
pub fn is_about_path(word: &str) -> bool {
    let lists = [ENDS, OFFSETS, SPEEDS, LIMITS[0], LIMITS[1], [DIRECTION, LENGTH]];
    lists.as_flattened().iter().any(|list| is_among(word, list)) || names_an_object(word)
}

/// Whether a property of this name, run together, may hold another object's name.
pub fn names_an_object(word: &str) -> bool {
    is_among(word, OBJECT_NAME)
}

/// Whether its properties give it a speed or somewhere to go.
pub fn is_moving(object: &Object) -> bool {
    let mut lists = [ENDS, OFFSETS, SPEEDS].into_iter().flatten();
    lists.any(|list| number(object.all_tags(), list).is_some_and(|number| number != 0.0))
}

pub struct Route {
    /// From where the lift is drawn to where its path begins.
    pub start: Vec2,
    /// Each measured from where it begins.
    stops: Vec<Vec2>,
    loops: bool,
    pub is_guess: bool,
}

impl Route {
    pub fn through(from: Vec2, points: &[Vec2]) -> Self {
        let stop = |&point: &Vec2| Vec2::new(short(point.x - from.x), short(point.y - from.y));
        // One more than fits, so that a huge line is not copied for each lift.
        let stops = points.iter().take(MOST_STOPS + 1).map(stop).collect();
        Self { start: Vec2::ZERO, stops, loops: false, is_guess: false }
    }

    /// Along a line or round a polygon. A `rider` sets off from the end that it is at, or is moved to the first.
    pub fn along(track: &Outline, rider: Option<Rect>) -> Self {
        let mut points: Vec<Vec2> = track.points.iter().copied().take(MOST_STOPS + 2).collect();
        let loops = track.form == Geometry::Polygon;
        let mut start = Vec2::ZERO;
        if let Some(rider) = rider {
            let is_at = |point: &Vec2| rider.grown(1.0, 1.0).contains(*point);
            match points.iter().position(is_at) {
                Some(0) => {}
                Some(corner) if loops => points.rotate_left(corner),
                _ if !loops && points.last().is_some_and(is_at) => points.reverse(),
                _ => {
                    start = stations(&points)
                        .take(MOST_STOPS * 10)
                        .filter(is_at)
                        .min_by(|&a, &b| (a - rider.center()).length().total_cmp(&(b - rider.center()).length()))
                        .map_or(Vec2::ZERO, |nearest| points[0] - nearest)
                }
            }
        }
        Self { start, loops, ..Self::through(points[0], &points[1..]) }
    }

    /// The way that `all_tags` say, as far as the object says or else as far as usual.
    pub fn towards<'a>(object: &Object, all_tags: impl Iterator<Item = &'a Tags> + Clone) -> Option<Self> {
        let length = number(all_tags.clone(), LENGTH).map(|length| in_tiles(length, object.tile_size.x));
        let way = direction(all_tags).or(length.map(|_| Vec2::new(1.0, 0.0)))?;
        Some(Self::through(Vec2::ZERO, &[way * length.unwrap_or(USUAL_LENGTH)]).guessed())
    }

    fn guessed(self) -> Self {
        Self { is_guess: true, ..self }
    }

    pub fn fits(&self) -> bool {
        let is_near = |stop: &Vec2| stop.length() <= f64::from(LARGEST.width);
        (1..=MOST_STOPS).contains(&self.stops.len()) && self.stops.iter().all(is_near)
    }

    pub fn give_to(self, thing: &mut Thing) {
        thing.settings.insert("path", Value::Path(self.stops));
        if self.loops && thing.setting("loop").is_some() {
            thing.settings.entry("loop").or_insert(Value::Flag(true));
        }
    }
}

/// By an end, an offset or two limits. `floor` is the bottom of the map, in tiles.
pub fn route_by_properties(object: &Object, floor: f64) -> Option<Route> {
    let tile = object.tile_size;
    let [x, y] = ENDS.map(|names| number(object.all_tags(), names));
    if x.or(y).is_some() {
        let end = Vec2::new(x.map_or(object.anchor.x, |x| x / tile.x), y.map_or(object.anchor.y, |y| y / tile.y));
        return Some(Route::through(object.anchor, &[end]));
    }
    let [x, y] = OFFSETS.map(|names| number(object.all_tags(), names).unwrap_or(0.0));
    if x != 0.0 || y != 0.0 {
        return Some(Route::through(Vec2::ZERO, &[Vec2::new(in_tiles(x, tile.x), in_tiles(y, tile.y))]).guessed());
    }
    between_limits(object, floor)
}

/// From where it is to one limit, then to the other, and back.
fn between_limits(object: &Object, floor: f64) -> Option<Route> {
    let (area, tile) = (object.outline.bounds(), object.tile_size);
    let [across, down] = LIMITS.map(|pair| {
        let [first, last] = pair.map(|names| number(object.all_tags(), names));
        first.zip(last).filter(|(first, last)| first != last)
    });
    let way = direction(object.all_tags());
    let mut ends = match (across, down) {
        (Some((left, right)), _) if down.is_none() || way.is_none_or(|way| way.y == 0.0) => {
            [left / tile.x - area.x, right / tile.x - area.right()].map(|x| Vec2::new(x, 0.0))
        }
        (_, Some((top, bottom))) => {
            // A top that is the greater is measured up from the bottom of the map.
            let row = |pixels: f64| if top > bottom { floor - pixels / tile.y } else { pixels / tile.y };
            [row(top) - area.y, row(bottom) - area.bottom()].map(|y| Vec2::new(0.0, y))
        }
        _ => return None,
    };
    if way.is_some_and(|way| way.x + way.y > 0.0) {
        ends.reverse();
    }
    Some(Route { loops: true, ..Route::through(Vec2::ZERO, &ends) }.guessed())
}

/// One tile in the direction that a speed, a property or a name gives.
pub fn direction<'a>(all_tags: impl Iterator<Item = &'a Tags> + Clone) -> Option<Vec2> {
    let sign = |speed: f64| if speed == 0.0 { 0.0 } else { speed.signum() };
    let [x, y] = SPEEDS.map(|names| number(all_tags.clone(), names).map_or(0.0, sign));
    if x != 0.0 || y != 0.0 {
        // `change_y` is the Arcade library's, whose y points up.
        let is_upward = number(all_tags, "changey").is_some();
        return Some(Vec2::new(x, if is_upward { -y } else { y }));
    }
    let properties = all_tags.clone().flat_map(|tags| &tags.properties);
    let mut stated = properties.filter(|(name, _)| is_among(&run_together(name), DIRECTION));
    let by_property = stated.find_map(|(name, value)| match value.flag() {
        Some(true) => direction_in(name),
        Some(false) => direction_in(name).map(|way| Vec2::new(-way.y, -way.x)),
        None => direction_in(value.text()?),
    });
    by_property.or_else(|| all_tags.flat_map(|tags| &tags.names).find_map(|name| direction_in(name)))
}

fn direction_in(name: &str) -> Option<Vec2> {
    const WAYS: [(&str, Vec2); 5] = [
        ("up vertical vert updown v y", Vec2::new(0.0, -1.0)),
        ("down", Vec2::new(0.0, 1.0)),
        ("left", Vec2::new(-1.0, 0.0)),
        ("right horizontal horiz leftright h x", Vec2::new(1.0, 0.0)),
        ("elevator", Vec2::new(0.0, -1.0)),
    ];
    let words = split(name);
    WAYS.iter().find(|(names, _)| words.iter().any(|word| is_among(word, names))).map(|&(_, way)| way)
}

/// A box too tall or too thin to be a lift is where one goes. Gives the lift's corner and the end of its path.
pub fn box_as_track(area: Rect, lift: &Thing) -> Option<(Vec2, Vec2)> {
    let width = lift.settings.get("width").cloned().or_else(|| Some(lift.kind.setting("width")?.default_value()));
    let width = width?.number()?;
    let (corner, end) = if area.h >= 2.0 && area.h >= 2.0 * area.w {
        (Vec2::new((area.center().x - width / 2.0).max(area.x.min(0.0)), area.y), Vec2::new(0.0, short(area.h)))
    } else if area.w >= width + 1.0 && area.h < 0.5 && area.w >= 12.0 * area.h {
        (area.corner(), Vec2::new(short(area.w - width), 0.0))
    } else {
        return None;
    };
    (end.length() <= f64::from(LARGEST.width)).then(|| (Vec2::new(short(corner.x), short(corner.y)), end))
}

/// Lines and polygons, by the tiles that they start in and pass through.
pub struct Tracks<'a> {
    starts: HashMap<TilePos, &'a Object>,
    passing: HashMap<TilePos, &'a Object>,
}

impl<'a> Tracks<'a> {
    pub fn new(tracks: impl Iterator<Item = &'a Object>) -> Self {
        let tracks: Vec<&Object> = tracks.collect();
        let tiles = |&track: &&'a Object| stations(&track.outline.points).map(move |point| (point.tile(), track));
        Self {
            starts: tracks.iter().map(|&track| (track.outline.points[0].tile(), track)).collect(),
            passing: tracks.iter().flat_map(tiles).take(MOST_TRACK_TILES).collect(),
        }
    }

    pub fn near(&self, area: Rect) -> Option<&'a Object> {
        // Much wider than any lift, so that a huge box is not searched.
        let find = |tracks: &HashMap<TilePos, &'a Object>, margin| {
            rounded(area.grown(margin, margin)).iter().take(1000).find_map(|pos| tracks.get(&pos).copied())
        };
        find(&self.starts, 1.0).or_else(|| find(&self.passing, 0.5))
    }
}

/// Places along a line, at most a tile apart.
fn stations(points: &[Vec2]) -> impl Iterator<Item = Vec2> {
    points.windows(2).flat_map(|ends| {
        let (from, to) = (ends[0], ends[1]);
        let steps = ((to - from).length().ceil() as u32).max(1);
        (0..=steps).map(move |step| from + (to - from) * (f64::from(step) / f64::from(steps)))
    })
}

/// The first property that has one of `names`.
fn number<'a>(all_tags: impl Iterator<Item = &'a Tags>, names: &str) -> Option<f64> {
    all_tags.flat_map(|tags| &tags.properties).find(|(name, _)| is_among(&run_together(name), names))?.1.number()
}

/// Nobody moves a lift by less than a tile's worth of pixels, so a small distance is in tiles already.
fn in_tiles(distance: f64, tile: f64) -> f64 {
    if distance.abs() < tile { distance } else { distance / tile }
}

/// To a hundredth of a tile.
pub fn short(tiles: f64) -> f64 {
    (tiles * 100.0).round() / 100.0 + 0.0
}
