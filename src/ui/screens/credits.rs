//! A pack's credits. The hero runs from card to card, and waves to whoever is there.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect as Area;

use super::NextScreen;
use crate::game::content::PackContent;
use crate::game::level::{Credit, Pack};
use crate::game::matches::TICK;
use crate::render::{Detail, Picture, Scale, Viewport};
use crate::sim::{Facing, Figure, Form, GridSize, Rect, Scene, Tile, TilePos, Vec2};
use crate::ui::prelude::*;

const FRAME_TICKS: u32 = 3;
/// How long the hero takes to run in, and to run out.
const RUN_TICKS: u32 = 45;
/// A card stays for this long, and longer for each character.
const LEAST_TICKS: u32 = 220;
const TICKS_A_CHARACTER: u32 = 2;

/// The fewest tiles that show: half as many each way as in play, so that the cast is seen close up.
const STAGE: Vec2 = Vec2::new(10.0, 6.0);
/// The row of the ground's top. Tall enough for any window.
const GROUND: i32 = 100;
/// The most tiles from one of the cast to the next.
const WIDEST_STRIDE: f64 = 3.25;

pub struct Credits {
    pack: Arc<Pack>,
    content: PackContent,
    card: usize,
    /// Of this card, in ticks.
    age: u32,
    next_frame: Duration,
    then: Option<NextScreen>,
    top: u16,
}

impl Credits {
    /// The pack's credits, if it has any, and `then`.
    pub fn before(pack: &Arc<Pack>, then: Option<NextScreen>) -> Option<NextScreen> {
        if pack.credits.is_empty() {
            return then;
        }
        let pack = pack.clone();
        let credits = NextScreen::new(move |context| {
            Some(Self { content: pack.content(), pack, card: 0, age: 0, next_frame: context.now, then, top: 0 }.into())
        });
        Some(credits.into_story())
    }

    fn is_on_last_card(&self) -> bool {
        self.card + 1 == self.pack.credits.len()
    }

    fn ticks_left(&self) -> u32 {
        let length = self.pack.credits[self.card].text.chars().count() as u32;
        (LEAST_TICKS + TICKS_A_CHARACTER * length).saturating_sub(self.age)
    }

    fn turn_to(&mut self, card: usize) {
        (self.card, self.age, self.top) = (card, 0, 0);
    }

    /// Gives the cells above the heads of the cast.
    fn draw_stage(&self, context: &Context, buffer: &mut Buffer) -> Area {
        let Viewport { area, scale, .. } = Viewport::for_play(buffer.area, context.medium());
        let scale = Scale::showing(STAGE, context.medium(), area).unwrap_or(scale);
        let seen = Viewport::new(area, scale, Vec2::ZERO).visible();
        let soil = if scale == Scale::Chars { 3.0 } else { 0.75 };
        let viewport = Viewport::new(area, scale, Vec2::new(0.0, f64::from(GROUND) + soil - seen.h));
        let ticks_left = (!self.is_on_last_card()).then(|| self.ticks_left());
        let stage = Stage { credit: &self.pack.credits[self.card], width: seen.w, age: self.age, ticks_left };
        Picture::of(&context.art, &stage, viewport, context.depth(), Detail::default())
            .show(&mut context.surface(buffer));
        let heads = viewport.cells_of(Rect::new(0.0, f64::from(GROUND) - 2.5, seen.w, 1.0));
        Area { height: heads.y - area.y, ..area }
    }
}

impl Screen for Credits {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match Nav::of(event) {
            Some(Nav::Confirm | Nav::Right) if !self.is_on_last_card() => self.turn_to(self.card + 1),
            Some(Nav::Left) => self.turn_to(self.card.saturating_sub(1)),
            Some(Nav::Confirm | Nav::Back) => {
                return self.then.take().map_or(Transition::Close, |then| then.replace(context));
            }
            Some(nav) => self.top = self.top.saturating_add_signed(nav.rows(context.terminal.window.height / 2)),
            None => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.next_wake().is_some_and(|due| due <= context.now) {
            (self.age, self.next_frame) = (self.age + FRAME_TICKS, context.now + FRAME_TICKS * TICK);
            if self.ticks_left() == 0 && !self.is_on_last_card() {
                self.turn_to(self.card + 1);
            }
        }
        Transition::Stay
    }

    /// The last card stays, and comes to rest.
    fn next_wake(&self) -> Option<Duration> {
        (self.ticks_left() > 0).then_some(self.next_frame)
    }

    fn is_waiting(&self) -> bool {
        self.ticks_left() > 0
    }

    fn content(&self) -> Option<&PackContent> {
        Some(&self.content)
    }

    fn music(&self) -> Option<&str> {
        Some(self.pack.credits[0].theme.name())
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let (buffer, styles) = (surface.buffer(), context.styles());
        buffer.set_style(buffer.area, styles.panel);
        let sky = self.draw_stage(context, buffer);
        let Credit { heading, text, .. } = &self.pack.credits[self.card];
        let text = Text::from_iter(text.trim().lines().map(|line| Line::from(line.trim()).centered()));
        let hints: &[_] =
            if self.is_on_last_card() { &[("Enter", "go on")] } else { &[("Enter", "next"), ("Esc", "skip")] };
        Dialog::new(heading, &styles).text(text).hints(hints).scrolled(&mut self.top).draw(sky, buffer);
    }
}

/// The picture under one card.
struct Stage<'a> {
    credit: &'a Credit,
    /// In tiles.
    width: f64,
    age: u32,
    /// `None` where the hero stays.
    ticks_left: Option<u32>,
}

impl Stage<'_> {
    /// The column of the hero, who is first, or of one of the cast.
    fn place(&self, number: usize) -> f64 {
        let others = self.credit.sprites.len() as f64;
        let stride = (self.width / (others + 1.0)).min(WIDEST_STRIDE);
        self.width / 2.0 + stride * (number as f64 - others / 2.0)
    }

    fn hero(&self) -> (&'static str, f64) {
        let (place, share) = (self.place(0), |ticks: u32| f64::from(ticks) / f64::from(RUN_TICKS));
        match (self.age, self.ticks_left) {
            (age @ ..RUN_TICKS, _) => ("run", -1.0 + (place + 1.0) * share(age)),
            (_, Some(left @ ..RUN_TICKS)) => ("run", place + (self.width + 1.0 - place) * (1.0 - share(left))),
            _ => ("wave", place),
        }
    }
}

impl Scene for Stage<'_> {
    fn size(&self) -> GridSize {
        GridSize { width: self.width as i32 + 2, height: GROUND + 1 }
    }

    fn look(&self) -> Look {
        Look::of(self.credit.theme)
    }

    fn tile(&self, pos: TilePos) -> Tile {
        if pos.y >= GROUND { Tile::Ground } else { Tile::Air }
    }

    fn tick(&self) -> u32 {
        self.age
    }

    fn figures(&self, _area: Rect, out: &mut Vec<Figure>) {
        let standing = |x| Rect::standing(Vec2::new(x, GROUND.into()), Vec2::new(1.0, 1.0));
        for (number, &sprite) in (1..).zip(&self.credit.sprites) {
            out.push(Figure { facing: Facing::Left, ..Figure::new(sprite, "idle", standing(self.place(number))) });
        }
        let (pose, x) = self.hero();
        out.push(Figure::new(Form::Small.sprite(), pose, standing(x)));
    }
}
