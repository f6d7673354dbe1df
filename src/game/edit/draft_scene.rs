//! An unfinished level as a [`Scene`], for the game's own painters.

use std::collections::HashMap;

use super::paint::symbols;
use crate::game::level::{LevelFile, Object};
use crate::sim::{
    Backdrop, Figure, GridSize, KindSettings, Look, Looks, MOST_PLACED_WEIGHT, Piece, Plane, Rect, Role, SPRITE, Scene,
    Setting, Shape, Thing, Tile, TilePos, Value, Vec2, sprite_of_kind, weight_of,
};

/// No plain thing is drawn farther than this from its cell, in tiles. The flag's pole is the tallest.
const USUAL_REACH: f64 = 9.0;

/// On a server, no more than this is drawn. The editor shows several times as much of a level as play does.
const MOST_DRAWN_WEIGHT: u32 = 4 * MOST_PLACED_WEIGHT;

/// Made afresh for each frame, at a cost that does not grow with the grid.
pub struct DraftScene<'a> {
    file: &'a LevelFile,
    ascii_tiles: [Tile; 128],
    meanings: HashMap<char, (Thing, Tile)>,
    /// The objects that are tiles, which win over the grid.
    placed_tiles: HashMap<TilePos, &'a Thing>,
    most_weight: u32,
    /// How each character is drawn.
    pieces: HashMap<char, Piece>,
    placed_pieces: HashMap<TilePos, Option<Piece>>,
    scenery: Vec<(Vec2, Piece)>,
    kinds: KindSettings,
}

impl<'a> DraftScene<'a> {
    pub fn new(file: &'a LevelFile) -> Self {
        let meaning = |symbol| {
            let thing = file.meaning(symbol)?;
            let tile = file.tile_of(&thing).unwrap_or_default();
            Some((symbol, (thing, tile)))
        };
        let meanings: HashMap<_, _> = symbols(file).filter_map(meaning).collect();
        let ascii_tiles =
            std::array::from_fn(|code| meanings.get(&char::from(code as u8)).map_or(Tile::Air, |it| it.1));
        let tiles = file.objects.iter().filter(|object| object.thing.kind.is_tile());
        let placed_tiles: HashMap<_, _> = tiles.map(|object| (object.at.tile(), &object.thing)).collect();
        let pieces = meanings.iter().filter_map(|(&symbol, (thing, _))| Some((symbol, Piece::of(thing)?))).collect();
        let placed_pieces = placed_tiles.iter().map(|(&pos, thing)| (pos, Piece::of(thing))).collect();
        let (scenery, kinds) = (file.scenery_objects(), file.pins.kinds.clone());
        Self { file, ascii_tiles, meanings, placed_tiles, most_weight: u32::MAX, pieces, placed_pieces, scenery, kinds }
    }

    /// With what its pack sets for whole kinds as well.
    pub fn with_kinds(self, kinds: KindSettings) -> Self {
        Self { kinds, ..self }
    }

    /// The smallest area around `pos` that names one of the level's backdrops, and that backdrop.
    fn area_backdrop(&self, pos: Vec2) -> Option<(Rect, &Backdrop)> {
        let named = self.file.objects.iter().filter_map(|Object { thing, at }| {
            let Value::Text(name) = &*thing.value(thing.kind.setting("backdrop")?, &self.kinds) else { return None };
            Some((thing.footprint(*at, &self.kinds), &**self.file.backdrops.find(name)?))
        });
        named.filter(|(area, _)| area.contains(pos)).min_by(|(a, _), (b, _)| (a.w * a.h).total_cmp(&(b.w * b.h)))
    }

    fn has_actor(&self, pos: TilePos) -> bool {
        self.meanings.get(&self.file.grid.get(pos)).is_some_and(|(thing, _)| thing.kind.is_actor())
    }

    /// If it `is_limited`, it leaves out the figures of a crowd that a server would never play.
    pub fn limited(self, is_limited: bool) -> Self {
        Self { most_weight: if is_limited { MOST_DRAWN_WEIGHT } else { u32::MAX }, ..self }
    }

    /// Whether the character at `pos` means nothing.
    pub fn is_unknown(&self, pos: TilePos) -> bool {
        let symbol = self.file.grid.get(pos);
        symbol != ' ' && !self.meanings.contains_key(&symbol)
    }

    /// The enemies, items and markers in the grid that may show in `area`, each with its cell's corner.
    fn actors_in_grid(&self, area: Rect) -> impl Iterator<Item = (&Thing, Vec2)> {
        let cells = super::clipped(area.grown(USUAL_REACH, USUAL_REACH).tiles(), self.size());
        let things =
            cells.iter().filter_map(|pos| Some((&self.meanings.get(&self.file.grid.get(pos))?.0, pos.corner())));
        things.filter(|(thing, _)| thing.kind.is_actor())
    }

    /// At least those things whose path or destination may show in `area`, each with its cell's corner.
    pub fn linked(&self, area: Rect) -> impl Iterator<Item = (&Thing, Vec2)> {
        let is_link = |setting: &Setting| matches!(setting.shape, Shape::Path { .. } | Shape::Place);
        let objects = self.file.objects.iter().filter(move |object| reach(object).overlaps(area));
        let things = self.actors_in_grid(area).chain(objects.map(|object| (&object.thing, object.at)));
        things.filter(move |(thing, _)| thing.known_settings().iter().any(is_link))
    }
}

/// A box around what is drawn of an object itself, without its path or destination.
pub(super) fn drawn_within(object: &Object) -> Rect {
    let (Object { thing, at }, kinds) = (object, KindSettings::new());
    let number = |role| thing.number(role, &kinds).unwrap_or(0.0);
    if number(Role::PathPhase) > 0.0 {
        return reach(object);
    }
    let footprint = thing.footprint(*at, &kinds);
    let reach = USUAL_REACH.max(number(Role::Reach) + 1.0);
    footprint.grown(reach, reach + number(Role::Rise))
}

/// A box around all that is drawn for an object, its path and destination included.
fn reach(Object { thing, at }: &Object) -> Rect {
    let footprint = thing.footprint(*at, &KindSettings::new());
    let widen = |all: Rect, value: &Value| match value {
        Value::Place(place) => all.union(footprint.moved(*place - *at)),
        Value::Path(stops) => stops.iter().fold(all, |all, &stop| all.union(footprint.moved(stop))),
        _ => all,
    };
    thing.settings.values().fold(footprint, widen).grown(USUAL_REACH, USUAL_REACH)
}

impl Looks for DraftScene<'_> {
    fn layer_counts(&self) -> (u8, u8) {
        (self.file.layers.back.len() as u8, self.file.layers.front.len() as u8)
    }

    fn piece(&self, plane: Plane, pos: TilePos) -> Option<&Piece> {
        let symbol = self.file.plane(plane)?.get(pos);
        let in_grid =
            || Some(symbol).filter(|symbol| !matches!(symbol, ' ' | '.') || self.file.legend.contains_key(symbol));
        let in_grid = || self.pieces.get(&in_grid()?);
        if plane != Plane::Tiles {
            return in_grid();
        }
        self.placed_pieces.get(&pos).map_or_else(in_grid, Option::as_ref).filter(|piece| piece.adds_to_tile())
    }

    fn objects(&self) -> &[(Vec2, Piece)] {
        &self.scenery
    }

    /// `place` is the cursor's tile.
    fn backdrop(&self, place: Option<Rect>) -> Option<(&Backdrop, i32)> {
        match place.and_then(|place| self.area_backdrop(place.center())) {
            Some((area, backdrop)) => Some((backdrop, area.tiles().bottom + 1)),
            None => Some((self.file.backdrops.level.as_deref()?, self.size().height)),
        }
    }
}

impl Scene for DraftScene<'_> {
    fn size(&self) -> GridSize {
        self.file.grid.size()
    }

    fn look(&self) -> Look {
        self.file.look
    }

    fn tile(&self, pos: TilePos) -> Tile {
        if let Some(thing) = self.placed_tiles.get(&pos).filter(|_| self.size().span().contains(pos)) {
            return self.file.tile_of(thing).unwrap_or_default();
        }
        let symbol = self.file.grid.get(pos);
        let other = || self.meanings.get(&symbol).map_or(Tile::Air, |meaning| meaning.1);
        self.ascii_tiles.get(symbol as usize).copied().unwrap_or_else(other)
    }

    fn has_pools(&self) -> bool {
        true
    }

    fn is_wet(&self, pos: TilePos) -> bool {
        let is_water = |x, y| self.tile(pos.offset(x, y)) == Tile::Water;
        is_water(0, 0) || (is_water(0, -1) || is_water(-1, 0) || is_water(1, 0)) && self.has_actor(pos)
    }

    fn is_starting_place(&self, pos: TilePos) -> bool {
        self.has_actor(pos)
    }

    fn looks(&self) -> Option<&dyn Looks> {
        let mut pieces = self.pieces.values().chain(self.placed_pieces.values().flatten());
        let has_layers = self.file.layers.count() > 0 || self.file.backdrops != Default::default();
        (has_layers || !self.scenery.is_empty() || pieces.any(Piece::adds_to_tile)).then_some(self)
    }

    fn kind_settings(&self) -> Option<&KindSettings> {
        Some(&self.kinds)
    }

    /// Nothing is hidden from the author.
    fn clearings(&self) -> Vec<Rect> {
        vec![self.size().span().rect()]
    }

    fn tick(&self) -> u32 {
        0
    }

    fn figures(&self, area: Rect, out: &mut Vec<Figure>) {
        let objects = self.file.objects.iter().filter(|it| it.thing.kind.is_actor() && drawn_within(it).overlaps(area));
        let mut room = self.most_weight;
        for (thing, cell) in self.actors_in_grid(area).chain(objects.map(|object| (&object.thing, object.at))) {
            let first = out.len();
            match sprite_of_kind(&self.kinds, thing.kind.name)
                .filter(|_| !thing.resolved().settings.contains_key(SPRITE.name))
            {
                Some(sprite) => {
                    let mut thing = thing.clone();
                    thing.settings.insert(SPRITE.name, Value::Choice(sprite));
                    thing.preview(cell, &|pos| self.tile(pos), out);
                }
                None => thing.preview(cell, &|pos| self.tile(pos), out),
            }
            let Some(left) = room.checked_sub(weight_of(&out[first..])) else { return };
            room = left;
        }
    }
}
