//! The things that can be painted, by category, and the one on the brush.

use std::collections::HashSet;

use ratatui::layout::Rect as Area;

use super::commands::Command;
use crate::game::content::Vocabulary;
use crate::game::level::LevelFile;
use crate::render::{Icon, Scale};
use crate::sim::{Category, Kind, Piece, SPRITE, Thing, Tile, Vec2};
use crate::ui::prelude::*;
use crate::ui::screens::editor::sheet_view::LineWriter;

/// A picture, and a column for its number.
const SLOT_WIDTH: u16 = 6;
/// Room for the fullest category.
pub const PALETTE_WIDTH: u16 = 10 * SLOT_WIDTH + 1;

pub struct Palette {
    pub brush: Thing,
    /// A plain thing of each kind and then the level's own looks, by category. Commands name one by its index.
    things: Vec<Thing>,
}

impl Default for Palette {
    fn default() -> Self {
        let ground = Kind::named("ground").expect("ground is in the catalog");
        let mut palette = Self { brush: Thing::plain(ground), things: Vec::new() };
        palette.fill(&Vocabulary::default(), Vec::new());
        palette
    }
}

impl Palette {
    /// Besides the kinds, it offers each sprite that the level has given to one.
    pub fn set_level(&mut self, file: &LevelFile) {
        let (things, mut seen) = (file.legend.values().chain(file.objects.iter().map(|it| &it.thing)), HashSet::new());
        let looks = things.filter(|thing| thing.settings.contains_key(SPRITE.name) && seen.insert(Piece::of(thing)));
        self.fill(&file.vocabulary, looks.cloned().collect());
    }

    fn fill(&mut self, vocabulary: &Vocabulary, looks: Vec<Thing>) {
        // Air is left out, since the eraser paints that.
        self.things = vocabulary.kinds().filter(|thing| thing.name() != "air").chain(looks).collect();
        self.things.sort_by_key(|thing| Category::PLACEABLE.iter().position(|&it| it == thing.category()));
        self.brush = vocabulary.current(&self.brush).unwrap_or_else(|| self.things[0].clone());
    }

    /// The brush stands in for one that has gone since its button was drawn.
    pub fn thing(&self, index: usize) -> Thing {
        self.things.get(index).unwrap_or(&self.brush).clone()
    }

    fn indices_in(&self, category: Category) -> impl Iterator<Item = usize> {
        (0..self.things.len()).filter(move |&index| self.things[index].category() == category)
    }

    pub fn in_slot(&self, slot: usize) -> Option<usize> {
        self.indices_in(self.brush.category()).nth(slot)
    }

    /// The index of the brush's look, or else of its kind.
    fn chosen(&self) -> usize {
        let is_kind = |thing: &Thing| thing.is_same_kind(&self.brush);
        let look = self.things.iter().position(|thing| is_kind(thing) && Piece::of(thing) == Piece::of(&self.brush));
        look.or_else(|| self.things.iter().position(is_kind)).unwrap_or(0)
    }

    /// The kind `steps` along from the brush's, running on into the next category.
    pub fn beside(&self, steps: isize) -> usize {
        (self.chosen() as isize + steps).rem_euclid(self.things.len() as isize) as usize
    }

    /// The first kind of the category `steps` along from the brush's.
    pub fn in_category_beside(&self, steps: isize) -> Option<usize> {
        let all = Category::PLACEABLE;
        let index = all.iter().position(|&category| category == self.brush.category())?;
        self.indices_in(all[(index as isize + steps).rem_euclid(all.len() as isize) as usize]).next()
    }

    /// Draws the categories' names, or only the brush's if they do not fit.
    pub fn draw_tabs(&self, context: &Context, writer: &mut LineWriter, buttons: &mut Vec<(Area, Command)>) {
        let (styles, roomy) = (context.styles(), writer.rest.width >= 70);
        for category in Category::PLACEABLE {
            let is_open = category == self.brush.category();
            let name = if roomy || is_open { category.name() } else { &category.name()[..1] };
            let area = writer.write(&format!(" {name} "), if is_open { styles.selected } else { styles.dim });
            buttons.extend(self.indices_in(category).next().map(|kind| (area, Command::Browse(kind))));
        }
    }

    pub fn draw(
        &self,
        look: Look,
        context: &Context,
        area: Area,
        buffer: &mut Buffer,
        buttons: &mut Vec<(Area, Command)>,
    ) {
        let styles = context.styles();
        let (scale, width) =
            if area.height < 3 { (Scale::Chars, 4) } else { (Scale::smallest(context.medium()), SLOT_WIDTH) };
        let kinds: Vec<_> = self.indices_in(self.brush.category()).collect();
        let chosen = kinds.binary_search(&self.chosen()).unwrap_or(0);
        let room = usize::from(area.width / width).max(1);
        let first = (chosen + 2).min(kinds.len()).saturating_sub(room);

        for (place, (slot, &kind)) in kinds.iter().enumerate().skip(first).take(room).enumerate() {
            let whole = Area { x: area.x + place as u16 * width, width, ..area };
            let (number, picture) = (Area { width: 1, ..whole }, Area { x: whole.x + 1, width: width - 1, ..whole });
            let thing = if slot == chosen { self.brush.clone() } else { self.thing(kind) };
            if let Some(icon) = icon(&thing) {
                icon.draw(&context.art, look, scale, context.depth(), picture, &mut context.surface(buffer));
            }
            if slot < 10 {
                buffer.set_string(number.x, number.y, ((slot + 1) % 10).to_string(), styles.dim);
            }
            if slot == chosen {
                buffer.set_style(number, styles.selected);
                buffer.set_style(
                    Area { x: whole.right(), y: number.y + 1, ..number }.intersection(area),
                    styles.selected,
                );
            }
            buttons.push((whole, Command::Take(kind)));
        }
    }
}

fn icon(thing: &Thing) -> Option<Icon> {
    let mut figures = Vec::new();
    thing.preview(Vec2::ZERO, &|_| Tile::Air, &mut figures);
    let own = Piece::of(thing).and_then(|piece| piece.sprite);
    thing
        .tile()
        .map(|tile| own.map_or(Icon::Tile(tile), |sprite| Icon::OwnTile(tile, sprite)))
        .or(figures.pop().map(Icon::Figure))
}
