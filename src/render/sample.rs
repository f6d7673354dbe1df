//! One small scene under each painter, side by side, so that a player can choose by eye.

use ratatui::layout::{Rect as Area, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{Art, Detail, Medium, Picture, Scale, Styles, Viewport};
use crate::game::config::Painter;
use crate::platform::terminal::{CellSize, Surface};
use crate::sim::{Content, Facing, Figure, Form, GridSize, Look, Rect, Scene, Tile, TilePos, Vec2};

/// A picture with its painter's name under it, and a gap to its right.
const SLOT: Size = Size::new(14, 6);
const GROUND: i32 = 8;

pub struct Samples<'a> {
    pub art: &'a Art,
    pub styles: &'a Styles,
    pub painters: &'a [Painter],
    pub chosen: Painter,
    /// For real pixels.
    pub cell: Option<CellSize>,
}

impl Samples<'_> {
    /// What players know a painter as.
    pub fn caption(painter: Painter) -> &'static str {
        match painter {
            Painter::Blocks => "half-blocks",
            Painter::Chars => "characters",
            finer => finer.name(),
        }
    }

    pub fn size(&self) -> Size {
        Size::new((self.painters.len() as u16 * SLOT.width).saturating_sub(1), SLOT.height)
    }

    /// Draws as many as fit, the chosen one among them.
    pub fn draw(&self, area: Area, surface: &mut dyn Surface) {
        if area.height < SLOT.height {
            return;
        }
        let room = usize::from((area.width + 1) / SLOT.width);
        let chosen = self.painters.iter().position(|&painter| painter == self.chosen).unwrap_or(0);
        let shown = self.painters.iter().skip((chosen + 1).saturating_sub(room)).take(room);
        for (&painter, x) in shown.zip((area.x..).step_by(SLOT.width.into())) {
            let frame = Area::new(x, area.y, SLOT.width - 1, SLOT.height - 1);
            let scale = Scale::smallest(Medium::new(painter, self.cell, self.art));
            let top = f64::from(GROUND) - f64::from(frame.height - 1) / scale.tile_span().y;
            let viewport = Viewport::new(frame, scale, Vec2::new(0.0, top));
            Picture::of(self.art, &Meeting, viewport, self.styles.depth, Detail::default()).show(surface);
            let style = if painter == self.chosen { self.styles.selected } else { self.styles.panel };
            Line::styled(Self::caption(painter), style)
                .centered()
                .render(Area { y: frame.bottom(), height: 1, ..frame }, surface.buffer());
        }
    }
}

/// The hero meets a walker under a question block.
struct Meeting;

impl Scene for Meeting {
    fn size(&self) -> GridSize {
        GridSize { width: 8, height: GROUND + 2 }
    }

    fn look(&self) -> Look {
        Look::default()
    }

    fn tile(&self, pos: TilePos) -> Tile {
        match (pos.x, GROUND - pos.y) {
            (_, ..=0) => Tile::Ground,
            (1, 2) => Tile::Question(Content::Nothing),
            _ => Tile::Air,
        }
    }

    fn tick(&self) -> u32 {
        0
    }

    fn figures(&self, _area: Rect, out: &mut Vec<Figure>) {
        let standing = |x| Rect::standing(Vec2::new(x, GROUND.into()), Vec2::new(0.75, 1.0));
        out.push(Figure::new(Form::Small.sprite(), "idle", standing(0.5)));
        out.push(Figure { facing: Facing::Left, ..Figure::new("walker", "walk", standing(2.5)) });
    }
}
