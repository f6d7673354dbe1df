//! A clear's medal and gems as a picture. The medal drops in spinning, and then each new gem.

use ratatui::layout::Rect as Area;

use crate::game::level::Medal;
use crate::game::sound::Cue;
use crate::render::{Detail, Picture, Scale, Viewport};
use crate::sim::{BitSet, Figure, GridSize, Rect, Scene, Tile, TilePos, Vec2};
use crate::ui::prelude::*;

/// More than this are told only by their count.
const MOST_GEMS: usize = 5;

// In ticks.
const MEDAL_DROP: u32 = 32;
const GEM_DROP: u32 = 12;
const SPARKLING: u32 = 16;

// In tiles.
const HEIGHT: f64 = 2.5;
const MEDAL_WIDTH: f64 = 2.5;
const GEM_WIDTH: f64 = 1.5;
/// What each of those tiles takes of the character painter's small ones.
const IN_CHARACTERS: Vec2 = Vec2::new(8.0 / 3.0, 2.8);
/// The sizes and zooms to choose from, largest first.
const SIZES: [(u8, u8); 4] = [(8, 2), (8, 1), (6, 1), (4, 1)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Prize {
    /// `None` is one that was missed.
    Medal(Option<Medal>),
    NewGem,
    EarlierGem,
    MissedGem,
}

#[derive(Debug, Default)]
pub struct Prizes {
    /// From the left, each with the tick at which it is in its place.
    row: Vec<(Prize, u32)>,
    is_best_medal: bool,
}

impl Prizes {
    /// For a run that could have earned one. `is_best` if the player had none as good.
    pub fn add_medal(&mut self, medal: Option<Medal>, is_best: bool) {
        self.row.push((Prize::Medal(medal), medal.map_or(0, |_| MEDAL_DROP)));
        self.is_best_medal = is_best;
    }

    /// `earlier` are those that were found before this visit.
    pub fn add_gems(&mut self, total: usize, found: BitSet, earlier: BitSet) {
        for gem in (0..total).filter(|_| total <= MOST_GEMS) {
            let last = self.row.iter().map(|&(_, lands)| lands).max().unwrap_or(0);
            self.row.push(match (earlier.contains(gem), found.contains(gem)) {
                (true, _) => (Prize::EarlierGem, 0),
                (false, true) => (Prize::NewGem, last + GEM_DROP),
                (false, false) => (Prize::MissedGem, 0),
            });
        }
    }

    /// The sound of what lands `age` ticks after the panel has come up.
    pub fn cue(&self, age: u32) -> Option<Cue> {
        self.row.iter().filter(|&&(_, lands)| lands == age).find_map(|(prize, _)| match prize {
            Prize::Medal(_) if self.is_best_medal => Some(Cue::Medal),
            Prize::NewGem => Some(Cue::Gem),
            _ => None,
        })
    }

    /// The largest scale at which they fit in `room`, and the cells that they take.
    pub fn fit(&self, room: Size, context: &Context) -> Option<(Scale, Size)> {
        let sized = |(size, zoom)| {
            let scale = Scale::new(context.medium(), size, zoom);
            let tiles = stretched(Vec2::new(self.width(), HEIGHT), scale);
            let cells = Viewport::new(Area::new(0, 0, u16::MAX, u16::MAX / 2), scale, Vec2::ZERO);
            (scale, cells.cells_of(Rect::new(0.0, 0.0, tiles.x - 0.01, tiles.y - 0.01)).as_size())
        };
        // The largest is for windows in which play has the full art too.
        let sizes = SIZES.into_iter().skip(usize::from(room.height < 30)).filter(|_| !self.row.is_empty());
        sizes.map(sized).find(|(_, size)| size.width <= room.width && size.height <= room.height)
    }

    pub fn draw(&self, age: u32, look: Look, scale: Scale, area: Area, context: &Context, buffer: &mut Buffer) {
        let seen = Viewport::new(area, scale, Vec2::ZERO).visible();
        let left = (stretched(Vec2::new(self.width(), 0.0), scale).x - seen.w) / 2.0;
        let viewport = Viewport::new(area, scale, Vec2::new(left, 0.0));
        let showcase = Showcase { prizes: self, age, look, scale, sparkles: context.effects().flash };
        let detail = Detail { bare: true, ..Detail::default() };
        Picture::of(&context.art, &showcase, viewport, context.depth(), detail).show(&mut context.surface(buffer));
    }

    fn width(&self) -> f64 {
        self.row.iter().map(|(prize, _)| prize.width()).sum()
    }
}

impl Prize {
    fn width(self) -> f64 {
        if matches!(self, Self::Medal(_)) { MEDAL_WIDTH } else { GEM_WIDTH }
    }

    fn sprite(self) -> &'static str {
        match self {
            Self::Medal(Some(Medal::Gold)) => "medal-gold",
            Self::Medal(Some(Medal::Silver)) => "medal-silver",
            Self::Medal(Some(Medal::Bronze)) => "medal-bronze",
            Self::Medal(None) => "medal-none",
            Self::NewGem | Self::EarlierGem => "gem",
            Self::MissedGem => "gem-none",
        }
    }
}

fn stretched(tiles: Vec2, scale: Scale) -> Vec2 {
    if scale == Scale::Chars { Vec2::new(tiles.x * IN_CHARACTERS.x, tiles.y * IN_CHARACTERS.y) } else { tiles }
}

/// The prizes at one moment.
struct Showcase<'a> {
    prizes: &'a Prizes,
    age: u32,
    look: Look,
    scale: Scale,
    sparkles: bool,
}

impl Scene for Showcase<'_> {
    fn size(&self) -> GridSize {
        GridSize { width: 1, height: 1 }
    }

    fn look(&self) -> Look {
        self.look
    }

    fn tile(&self, _: TilePos) -> Tile {
        Tile::Air
    }

    fn tick(&self) -> u32 {
        self.age
    }

    fn figures(&self, _area: Rect, out: &mut Vec<Figure>) {
        let mut put = |sprite, pose, feet| {
            out.push(Figure::new(sprite, pose, Rect::standing(stretched(feet, self.scale), Vec2::new(1.0, 1.0))));
        };
        let mut left = 0.0;
        for &(prize, lands) in &self.prizes.row {
            let is_medal = matches!(prize, Prize::Medal(_));
            let (drop, floor) = if is_medal { (MEDAL_DROP, HEIGHT) } else { (GEM_DROP, HEIGHT - 0.25) };
            let place = Vec2::new(left + prize.width() / 2.0, floor);
            left += prize.width();
            if self.age < lands {
                // It slows as it comes down into its place.
                let to_go = f64::from(lands - self.age) / f64::from(drop);
                put(if is_medal { "medal-none" } else { "gem-none" }, "idle", place);
                put(
                    prize.sprite(),
                    if is_medal { "spin" } else { "prize" },
                    place - Vec2::new(0.0, floor * to_go.powi(3)),
                );
                continue;
            }
            let is_sparkling = self.sparkles && lands > 0 && self.age < lands + SPARKLING;
            let pose = match (is_medal, is_sparkling) {
                (true, true) => "shine",
                (true, false) => "idle",
                (false, _) => "prize",
            };
            put(prize.sprite(), pose, place);
            if is_sparkling {
                let reach = prize.width() * 0.4;
                [(-reach, -0.9), (reach, -1.2)]
                    .into_iter()
                    .for_each(|(x, y)| put("sparkle", "idle", place + Vec2::new(x, y)));
            }
        }
    }
}
