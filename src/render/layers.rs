//! A level's layers and its `scenery`: how they are kept quieter than the play, and thinned out over heroes.

use smallvec::SmallVec;

use super::behind::WALL;
use super::canvas::Brush;
use super::nearby_tiles::NearbyTiles;
use super::picture::{Detail, Picture};
use super::sprite::SpriteFrame;
use super::tiles::{Ends, PlacedTile, variant};
use super::viewport::{Dot, DotRect, FULL_ART, Scale};
use crate::sim::{LARGEST_VIEW, Piece, Plane, Rgb, Scene, Tile, TilePos, USUAL_SPRITE, Vec2};
use crate::support::ColorDepth;

/// How many tiles the largest sprite reaches beside and above its own.
pub const LARGEST_SPRITE_REACH: Vec2 = Vec2::new(8.0, 16.0);

/// What is in front thins out this near a hero, in tiles.
const CLEARING: Vec2 = Vec2::new(1.25, 1.0);

/// One pass paints the view over at most this many times, so that no level can make a frame slow.
const MOST_COATS: f64 = 12.0;

/// The one quiet colour that all terminals of 16 have.
const DARK_GRAY: Rgb = Rgb(100, 100, 100);

/// When the part of the front that is near a hero is drawn. The fewer dots there are, the less it may cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    BehindTiles,
    /// The rest of the front is always drawn here.
    BehindHeroes,
    OverHeroes,
}

/// One go over some of the layers.
pub struct Pass<'a, 'b> {
    nearby_tiles: &'b NearbyTiles<'a>,
    detail: Detail<'b>,
    tick: u32,
    in_front: bool,
    /// How many more dots it may paint.
    room: i32,
    clearings: SmallVec<[DotRect; 4]>,
    /// Whether it draws what lies in a clearing, and whether it draws the rest.
    draws: (bool, bool),
    /// For the editor's current layer.
    at_full_strength: bool,
}

impl<'a, 'b> Pass<'a, 'b> {
    pub fn behind(picture: &Picture, nearby_tiles: &'b NearbyTiles<'a>, detail: Detail<'b>) -> Self {
        let (view, tile) = (picture.canvas.bounds().size(), picture.viewport.scale.tile_dots());
        // A small window leaves out no more than a large one does.
        let dots = (LARGEST_VIEW.x * LARGEST_VIEW.y * f64::from(tile.x * tile.y)).max((view.x * view.y).into());
        Self {
            nearby_tiles,
            detail,
            tick: if detail.animated_tiles { picture.tick } else { 0 },
            in_front: false,
            room: (MOST_COATS * dots) as i32,
            clearings: SmallVec::new(),
            draws: (true, true),
            at_full_strength: false,
        }
    }

    fn put(&mut self, picture: &mut Picture, frame: &SpriteFrame, feet: Dot, brush: Brush) {
        let size = picture.viewport.scale.frame_dots(frame.size);
        let rect = DotRect::new(feet - Dot::new(size.x / 2, size.y), size);
        let shared = |other: DotRect| {
            let DotRect { left, top, right, bottom } = rect.intersection(other);
            (right - left).max(0) * (bottom - top).max(0)
        };
        let (shown, is_near) = (shared(picture.canvas.bounds()), self.clearings.iter().any(|&it| shared(it) > 0));
        if shown > 0 && shown <= self.room && if is_near { self.draws.0 } else { self.draws.1 } {
            self.room -= shown;
            picture.stand(frame, feet, Brush { faint: brush.faint || is_near, ..brush });
        }
    }
}

impl Picture<'_> {
    /// Draws them all or, once water has been painted over them, only the pictures that stand `in_water`.
    pub(super) fn back_layers(&mut self, pass: &mut Pass, in_water: bool) {
        let Some(looks) = pass.nearby_tiles.looks else { return };
        for plane in (0..looks.layer_counts().0).map(Plane::Back) {
            if !in_water {
                self.layer_tiles(pass, plane);
            }
            let nearby_tiles = pass.nearby_tiles;
            self.layer_pictures(pass, plane, |pos| !in_water || nearby_tiles.is_submerged(pos));
        }
    }

    /// Draws as much of what is in front as belongs to this `stage`. Gives `false` if there is no front to draw.
    pub(super) fn front(&mut self, scene: &dyn Scene, detail: Detail, stage: Stage) -> bool {
        let Some(looks) = scene.looks().filter(|_| !detail.bare && !detail.sparse) else { return false };
        let draws = (stage == self.thinning_stage(), stage == Stage::BehindHeroes);
        let layers = looks.layer_counts().1;
        if draws == (false, false) || layers == 0 && !looks.objects().iter().any(|(_, piece)| piece.in_front) {
            return false;
        }
        let (nearby_tiles, scale) = (self.nearby_tiles(scene), self.viewport.scale);
        let clearings = scene.clearings().into_iter().map(|it| scale.rect(it.grown(CLEARING.x, CLEARING.y))).collect();
        let mut pass = Pass { in_front: true, clearings, draws, ..Pass::behind(self, &nearby_tiles, detail) };
        for plane in (0..layers).map(Plane::Front) {
            self.layer_tiles(&mut pass, plane);
            self.layer_pictures(&mut pass, plane, |_| true);
        }
        self.scenery_objects(&mut pass);
        true
    }

    /// Draws one layer over everything and in its own colours, for the editor.
    pub fn layer_alone(&mut self, scene: &dyn Scene, plane: Plane) {
        let (nearby_tiles, detail) = (self.nearby_tiles(scene), Detail { secrets: true, ..Detail::default() });
        let in_front = plane > Plane::Tiles;
        let mut pass = Pass { in_front, at_full_strength: true, ..Pass::behind(self, &nearby_tiles, detail) };
        self.layer_tiles(&mut pass, plane);
        self.layer_pictures(&mut pass, plane, |_| true);
    }

    fn thinning_stage(&self) -> Stage {
        let scale = self.viewport.scale;
        match scale {
            Scale::Chars => Stage::BehindTiles,
            _ if scale.tile_dots().y < i32::from(FULL_ART) || self.depth == ColorDepth::None => Stage::BehindHeroes,
            _ => Stage::OverHeroes,
        }
    }

    fn layer_tiles(&mut self, pass: &mut Pass, plane: Plane) {
        let (nearby_tiles, is_back) = (pass.nearby_tiles, !pass.in_front);
        let Some(looks) = nearby_tiles.looks else { return };
        // With no colour and no letters, a whole wall would drown the play.
        if is_back && self.depth == ColorDepth::None && !self.is_text() && !pass.at_full_strength {
            return;
        }
        let tile_at = |pos| looks.piece(plane, pos).filter(|piece| piece.tile.is_some());
        // A wall runs on behind a picture that hangs on it.
        let wall_at = |pos: TilePos| {
            let piece = looks.piece(plane, pos)?;
            let between =
                |x: i32, y: i32| tile_at(pos.offset(-x, -y)).filter(|&it| Some(it) == tile_at(pos.offset(x, y)));
            let is_exact = |piece: &Piece| piece.sprite.is_some_and(|sprite| sprite.contains(':'));
            let behind = || between(1, 0).or_else(|| between(0, 1)).filter(|wall| !is_exact(wall));
            if piece.tile.is_some() { Some(piece) } else { behind() }
        };
        let visible = self.viewport.visible();
        for pos in looks.occupied(plane, visible.union(visible.moved(Vec2::new(0.0, 1.0))).tiles()) {
            let Some((piece, tile)) = wall_at(pos).and_then(|piece| Some((piece, piece.tile?))) else { continue };
            let runs_on = |next: TilePos| match wall_at(next) {
                Some(other) if tile == Tile::Ground && matches!(other.tile, Some(Tile::Slope(_))) => true,
                Some(other) if (other.sprite, other.usual) == (piece.sprite, piece.usual) => true,
                _ => !nearby_tiles.level.contains(next) || is_back && nearby_tiles.tile(next) == Tile::Ground,
            };
            let own = self.if_drawn(piece.sprite.or_else(|| nearby_tiles.sprite_of_kind(piece.kind)));
            // In characters, a dimmed brick would still read as one that can be stood on.
            let as_wall = is_back && self.is_text() && tile.is_solid() && own.is_none() && !pass.at_full_strength;
            let tile = if as_wall { WALL } else { tile };
            let ends = if tile == WALL && own.is_none() { Ends::NONE } else { Ends::of(pos, |next| !runs_on(next)) };
            let (brush, tick) = (self.quiet_brush(pass, piece), pass.tick);
            self.lay(&PlacedTile::new(pos, tile, own, ends), tick, brush, &mut |picture, frame, feet, brush| {
                pass.put(picture, frame, feet, brush);
            });
        }
    }

    fn layer_pictures(&mut self, pass: &mut Pass, plane: Plane, is_wanted: impl Fn(TilePos) -> bool) {
        let Some(looks) = pass.nearby_tiles.looks.filter(|_| !pass.detail.sparse) else { return };
        for pos in looks.occupied(plane, pass.nearby_tiles.span) {
            if let Some(piece) = looks.piece(plane, pos).filter(|piece| piece.tile.is_none() && is_wanted(pos)) {
                self.picture(pass, piece, pos.corner());
            }
        }
    }

    pub(super) fn scenery_objects(&mut self, pass: &mut Pass) {
        let Some(looks) = pass.nearby_tiles.looks.filter(|_| !pass.detail.sparse) else { return };
        let near = pass.nearby_tiles.span.rect().grown(1.0, 1.0);
        for (cell, piece) in looks.objects() {
            if piece.in_front == pass.in_front && near.contains(*cell) {
                self.picture(pass, piece, *cell);
            }
        }
    }

    /// Draws a piece standing on the cell whose corner is `cell`.
    pub(super) fn picture(&mut self, pass: &mut Pass, piece: &Piece, cell: Vec2) {
        let wanted = piece.sprite.or_else(|| pass.nearby_tiles.sprite_of_kind(piece.kind));
        let wanted = wanted.filter(|&sprite| sprite != USUAL_SPRITE);
        let name = match self.if_drawn(wanted) {
            Some(own) => own,
            // A bush is no stand-in for a mast, except in the editor, where it must be found.
            None if wanted.is_some() && piece.kind == "scenery" && !pass.detail.secrets => return,
            None => piece.usual,
        };
        let Some(animation) = self.animation(name, "idle") else { return };
        let (scale, pos) = (self.viewport.scale, cell.tile());
        let feet =
            if cell == pos.corner() { self.feet(pos) } else { scale.feet(pos.rect().moved(cell - pos.corner())) };
        let brush = Brush { mirrored: piece.mirrored, upside_down: piece.upside_down, ..self.quiet_brush(pass, piece) };
        pass.put(self, animation.frame(pass.tick, variant(pos)), feet, brush);
    }

    /// Tones a piece down. A tile behind the play is toned down most, since it could be taken for one to stand on.
    fn quiet_brush(&self, pass: &Pass, piece: &Piece) -> Brush {
        if pass.at_full_strength {
            return Brush::default();
        }
        let (is_wall, night) = (piece.tile.is_some() && !pass.in_front, self.palette.night.rgb);
        let wash = match (self.depth, self.is_text()) {
            (ColorDepth::None, _) => None,
            (ColorDepth::Ansi16, true) => Some((DARK_GRAY, 1.0)),
            (_, true) => Some((night, 0.45)),
            _ if !piece.dim => None,
            (ColorDepth::Ansi16, _) => Some((night, if is_wall { 0.85 } else { 0.3 })),
            _ => Some((night, if is_wall { 0.5 } else { 0.2 })),
        };
        Brush { wash, faint: self.is_text() || self.depth == ColorDepth::None, ..Brush::default() }
    }
}
