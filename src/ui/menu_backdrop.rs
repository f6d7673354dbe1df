//! The still landscape behind the menus, and the game's name over it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::Context;
use crate::render::{Detail, Picture, Scale, Styles, Viewport};
use crate::sim::{Content, Figure, Form, GridSize, Look, Rect, Rgb, Scene, Scenery, Tile, TilePos, Vec2};

/// What stands on the ground: how far across the window, how many tiles up, and what.
const PROPS: [(f64, i32, Tile); 9] = [
    (0.02, 1, Tile::Scenery(Scenery::Tree)),
    (0.26, 1, Tile::Scenery(Scenery::Flower)),
    (0.36, 1, Tile::Scenery(Scenery::Bush)),
    (0.58, 1, Tile::Scenery(Scenery::Flower)),
    (0.76, 1, Tile::Scenery(Scenery::Bush)),
    (0.97, 1, Tile::Scenery(Scenery::Tree)),
    (0.16, 5, Tile::Question(Content::Coins(1))),
    (0.82, 4, Tile::Coin),
    (0.87, 5, Tile::Coin),
];

const LOGO: [&str; 8] = [
    "######  ##  ##     ######  ##  ##   ####   ##### ",
    "######  ##  ##     ######  ##  ##  ######  ######",
    "  ##    ##  ##     ##      ##  ##  ##  ##  ##  ##",
    "  ##    ##  ##     #####   ######  ##  ##  ##  ##",
    "  ##    ##  ##     #####   ######  ##  ##  ######",
    "  ##    ##  ##     ##      ##  ##  ##  ##  ##### ",
    "  ##    ##  #####  ######  ##  ##  ######  ##    ",
    "  ##    ##  #####  ######  ##  ##   ####   ##    ",
];
/// The columns from which the letters of HOP leave the line, and by how much.
const HOPS: [(i32, i32); 3] = [(27, 1), (35, 2), (43, 1)];
const TILE_INKS: [Rgb; 2] = [Rgb(255, 255, 255), Rgb(255, 244, 220)];
const HOP_INKS: [Rgb; 2] = [Rgb(255, 216, 61), Rgb(255, 180, 43)];
const OUTLINE: Rgb = Rgb(31, 22, 51);

const TEXT_LOGO: [&str; 5] = [
    "###### ## ##    ##### ##  ##  ####  ##### ",
    "  ##   ## ##    ##    ##  ## ##  ## ##  ##",
    "  ##   ## ##    ####  ###### ##  ## ##### ",
    "  ##   ## ##    ##    ##  ## ##  ## ##    ",
    "  ##   ## ##### ##### ##  ##  ####  ##    ",
];

pub struct MenuBackdrop {
    look: Look,
    hero: Option<(Form, &'static str)>,
    logo: bool,
    /// The window's width, in tiles.
    width: f64,
}

/// The row of the ground's top. Tall enough for any window.
const GROUND: i32 = 100;

impl MenuBackdrop {
    pub fn new(look: Look) -> Self {
        Self { look, hero: None, logo: false, width: 0.0 }
    }

    pub fn with_hero(self, form: Form, pose: &'static str) -> Self {
        Self { hero: Some((form, pose)), ..self }
    }

    pub fn with_logo(self) -> Self {
        Self { logo: true, ..self }
    }

    /// Fills as much of the window as play would, and returns the part where a panel hides neither the logo nor the hero.
    pub fn draw(mut self, context: &Context, buffer: &mut Buffer) -> Area {
        let styles = context.styles();
        let Viewport { area, scale, .. } = Viewport::for_play(buffer.area, context.medium());
        if area != buffer.area {
            buffer.set_style(buffer.area, styles.panel);
        }
        let span = scale.tile_span();
        self.width = f64::from(area.width) / span.x;
        let soil = if scale == Scale::Chars { 2 } else { 1 };
        let corner = Vec2::new(0.0, f64::from(GROUND + soil) - f64::from(area.height) / span.y);
        let viewport = Viewport::new(area, scale, corner);
        let mut picture = Picture::of(&context.art, &self, viewport, context.depth(), Detail::default());
        if !self.logo {
            picture.show(&mut context.surface(buffer));
            return Area {
                height: area.height.saturating_sub((span.y * 2.5) as u16 + 1).max(area.height.min(14)),
                ..area
            };
        }
        let used = if scale == Scale::Chars { 0 } else { draw_logo(&mut picture, viewport) };
        picture.show(&mut context.surface(buffer));
        let used = if used > 0 { used } else { draw_text_logo(&styles, area, buffer) };
        Area { y: area.y + used, height: area.height - used, ..area }
    }
}

/// Returns how many rows it takes, which is none if there is no room for it.
fn draw_logo(picture: &mut Picture, viewport: Viewport) -> u16 {
    let (size, width, height) = (viewport.size(), LOGO[0].len() as i32, LOGO.len() as i32);
    let zoom = (size.x / (width + 6)).min(size.y / 40);
    if zoom == 0 {
        return 0;
    }
    let (left, top) = ((size.x - width * zoom) / 2, (size.y / 8).max(2 * zoom + 2));
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let pixels = pixels.filter(|&(x, y)| LOGO[y as usize].as_bytes()[x as usize] == b'#');
    let dot = viewport.scale.tile_dots();
    for outline in [true, false] {
        for (x, y) in pixels.clone() {
            let hop = HOPS.iter().rfind(|&&(from, _)| x >= from).map(|&(_, hop)| hop);
            let inks = if hop.is_some() { HOP_INKS } else { TILE_INKS };
            let (ink, reach) = if outline { (OUTLINE, -1..zoom + 1) } else { (inks[usize::from(y > 3)], 0..zoom) };
            let (x, y) = (left + x * zoom, top + (y - hop.unwrap_or(0)) * zoom);
            for down in reach.start..reach.end + if outline { zoom } else { 0 } {
                for across in reach.clone() {
                    let at =
                        Vec2::new(f64::from(x + across) / f64::from(dot.x), f64::from(y + down) / f64::from(dot.y));
                    picture.point(viewport.visible().corner() + at, ink, b'#');
                }
            }
        }
    }
    ((top + (height + 1) * zoom + 2) * i32::from(viewport.area.height) / size.y) as u16
}

/// The same in characters.
fn draw_text_logo(styles: &Styles, area: Area, buffer: &mut Buffer) -> u16 {
    let (width, height) = (TEXT_LOGO[0].len() as u16, TEXT_LOGO.len() as u16);
    if area.width < width || area.height < 18 {
        return 0;
    }
    let (left, top) = (area.x + (area.width - width) / 2, area.height / 10);
    for (y, row) in (area.y + top..).zip(TEXT_LOGO) {
        for (x, _) in (left..).zip(row.chars()).filter(|&(_, ink)| ink == '#') {
            buffer.set_string(x, y, "#", styles.selected);
        }
    }
    top + height
}

impl Scene for MenuBackdrop {
    fn size(&self) -> GridSize {
        GridSize { width: self.width as i32 + 2, height: GROUND + 2 }
    }

    fn look(&self) -> Look {
        self.look
    }

    fn tile(&self, pos: TilePos) -> Tile {
        if pos.y >= GROUND {
            return Tile::Ground;
        }
        let prop =
            PROPS.iter().find(|&&(across, up, _)| pos == TilePos::new((across * self.width) as i32, GROUND - up));
        prop.map_or(Tile::Air, |&(.., tile)| tile)
    }

    fn tick(&self) -> u32 {
        0
    }

    fn figures(&self, _area: Rect, out: &mut Vec<Figure>) {
        if let Some((form, pose)) = self.hero {
            let height = if form == Form::Small { 1.0 } else { 2.0 };
            let hitbox = Rect::standing(Vec2::new(0.18 * self.width, GROUND.into()), Vec2::new(0.75, height));
            out.push(Figure::new(form.sprite(), pose, hitbox));
        }
    }
}
