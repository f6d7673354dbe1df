//! What a character says: a panel with their name and portrait, which never covers the hero.

use ratatui::layout::{Rect as Area, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Padding, Paragraph, Widget, Wrap};

use super::art::Art;
use super::hud::wrapped_height;
use super::icon::Icon;
use super::medium::Medium;
use super::styles::Styles;
use super::viewport::{Scale, TILE_SIZES};
use crate::platform::terminal::Surface;
use crate::sim::{Facing, Figure, Look};

/// With the portrait, this leaves a line that is easy to read.
const WIDEST: u16 = 72;
/// A narrower line would break too many words.
const SHORTEST_LINE: u16 = 12;
/// The border and the padding.
const FRAME: Size = Size::new(4, 2);
/// In cells.
const LARGEST_PORTRAIT: Size = Size::new(16, 6);

/// A line as this player reads it.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub speaker: Option<Figure>,
    /// Keys, each with what it does.
    pub hints: &'a [(&'a str, &'a str)],
}

/// The speaker's `portrait` pose, or else their own picture, as large as there is room for.
#[derive(Clone, Copy)]
pub struct Portrait<'a> {
    art: &'a Art,
    look: Look,
    figure: Figure,
    scale: Scale,
    size: Size,
}

impl<'a> Portrait<'a> {
    pub fn of(speaker: Figure, art: &'a Art, look: Look, medium: Medium) -> Option<Self> {
        let sprite = art.sprite(art.theme(look.theme), speaker.sprite)?;
        let drawn = |scale: Scale, pose| {
            let dots = scale.frame_dots(sprite.for_scale(scale).pose(scale.into(), pose)?.frame(0, 0).size);
            let figure = Figure { pose, facing: Facing::Right, effect: None, winged: false, ..speaker };
            Some(Self { art, look, figure, scale, size: scale.cells(dots) })
        };
        let fits = |it: &Self| it.size.width <= LARGEST_PORTRAIT.width && it.size.height <= LARGEST_PORTRAIT.height;
        ["portrait", "idle", speaker.pose].into_iter().find_map(|pose| {
            let sizes = TILE_SIZES.into_iter().rev().filter_map(|size| drawn(Scale::new(medium, size, 1), pose));
            // Of a picture that is too large at every size, the head shows.
            let cropped = |it: Self| {
                let Size { width, height } = LARGEST_PORTRAIT;
                Self { size: Size::new(it.size.width.min(width), it.size.height.min(height)), ..it }
            };
            sizes.clone().find(fits).or_else(|| sizes.clone().next_back().map(cropped))
        })
    }
}

/// The cells that the panel should not cover.
#[derive(Clone, Copy)]
pub struct Listeners {
    /// It never covers these.
    pub hero: Area,
    /// With room to move in.
    pub around_hero: Area,
    pub speaker: Area,
}

/// From the fullest to the barest, for a window with little room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    WithPortrait,
    Framed,
    Bare,
}

/// Where the panel is. It moves only if it gets in the way, so that it can be read.
#[derive(Clone, Debug, Default)]
pub struct SpeechPanel {
    text: String,
    view: Area,
    place: Option<(Area, Form)>,
}

impl SpeechPanel {
    pub fn place(&self) -> Option<Area> {
        self.place.map(|(area, _)| area)
    }

    pub fn hide(&mut self) {
        self.place = None;
    }

    pub fn draw(
        &mut self,
        words: &Words,
        portrait: Option<Portrait>,
        clear: Listeners,
        styles: &Styles,
        view: Area,
        surface: &mut dyn Surface,
    ) {
        let is_in_the_way = self.place().is_none_or(|area| area.intersects(clear.hero));
        if is_in_the_way || self.text != words.text || self.view != view {
            let place = best_place(words, portrait.map(|it| it.size), clear, styles, view);
            *self = Self { text: words.text.into(), view, place };
        }
        let Some((panel, form)) = self.place else { return };
        let buffer = surface.text(panel);
        Clear.render(panel, buffer);
        if form == Form::Bare {
            return paragraph(words, form, styles).style(styles.panel).render(panel, buffer);
        }
        let mut block = styles.block().padding(Padding::horizontal(1));
        if !words.name.is_empty() {
            block = block.title(format!(" {} ", words.name));
        }
        let hint = |&(key, does): &(&str, &str)| {
            [Span::styled(format!(" {key} "), styles.accent), Span::styled(format!("{does} "), styles.dim)]
        };
        let hints = Line::from_iter(words.hints.iter().flat_map(hint));
        if hints.width() + 2 <= usize::from(panel.width) {
            block = block.title_bottom(hints.right_aligned());
        }
        let mut inside = block.inner(panel);
        block.render(panel, buffer);
        if let Some(Portrait { art, look, figure, scale, size }) = portrait.filter(|_| form == Form::WithPortrait) {
            let area = Area { width: size.width, height: size.height, ..inside }.intersection(inside);
            Icon::Figure(figure).draw(art, look, scale, styles.depth, area, surface);
            inside =
                Area { x: inside.x + size.width + 2, width: inside.width.saturating_sub(size.width + 2), ..inside };
        }
        paragraph(words, form, styles).render(inside, surface.text(panel));
    }
}

fn paragraph<'a>(words: &Words<'a>, form: Form, styles: &Styles) -> Paragraph<'a> {
    let has_name = form == Form::Bare && !words.name.is_empty();
    let name = has_name.then(|| Span::styled(format!("{}: ", words.name), styles.title));
    Paragraph::new(Line::from_iter(name.into_iter().chain([words.text.trim().into()]))).wrap(Wrap { trim: true })
}

/// Among the rooms over, under and beside the hero, the place that shows all of the line and covers the least.
fn best_place(
    words: &Words,
    portrait: Option<Size>,
    clear: Listeners,
    styles: &Styles,
    view: Area,
) -> Option<(Area, Form)> {
    let hero = clear.hero.intersection(view);
    let rooms = if hero.is_empty() {
        vec![view]
    } else {
        vec![
            Area { height: hero.y - view.y, ..view },
            Area { y: hero.bottom(), height: view.bottom() - hero.bottom(), ..view },
            Area { width: hero.x - view.x, ..view },
            Area { x: hero.right(), width: view.right() - hero.right(), ..view },
        ]
    };
    let mut places = Vec::new();
    for form in [Form::WithPortrait, Form::Framed, Form::Bare] {
        let (frame, picture) = match (form, portrait) {
            (Form::WithPortrait, None) => continue,
            (Form::WithPortrait, Some(size)) => (FRAME, Size { width: size.width + 2, ..size }),
            (Form::Framed, _) => (FRAME, Size::ZERO),
            (Form::Bare, _) => (Size::ZERO, Size::ZERO),
        };
        for room in rooms.iter().filter(|room| !room.is_empty()) {
            let width = room.width.min(WIDEST);
            let Some(line) = width.checked_sub(frame.width + picture.width).filter(|&it| it >= SHORTEST_LINE) else {
                continue;
            };
            let rows = wrapped_height(&paragraph(words, form, styles), Size::new(line, view.height));
            let needed = rows.max(picture.height).max(1) + frame.height;
            let (height, lost) = (needed.min(room.height), needed.saturating_sub(room.height) * line);
            for y in [room.y, room.bottom() - height] {
                let area = Area::new(room.x + (room.width - width) / 2, y, width, height);
                let covers = |other: Area| area.intersects(other);
                let is_off_the_edge = y != view.y && area.bottom() != view.bottom();
                let is_cut = lost > 0;
                let order =
                    (is_cut, is_cut && form != Form::Bare, lost, form == Form::Bare, covers(clear.speaker), form);
                places.push(((order, covers(clear.around_hero), is_off_the_edge), (area, form)));
            }
        }
    }
    places.into_iter().min_by_key(|&(order, _)| order).map(|(_, place)| place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::config::Painter;
    use crate::platform::terminal::FrameBuffer;
    use crate::sim::LONGEST_LINE;
    use crate::support::ColorDepth;

    #[test]
    fn the_longest_line_is_shown_whole_and_never_over_the_hero_at_80_by_24() {
        let text = format!("{:>LONGEST_LINE$}", "some words ".repeat(14) + "end.").replace("  ", "a ");
        let (words, styles) = (
            Words { name: "Gran", text: &text, speaker: None, hints: &[] },
            Styles::new(ColorDepth::TrueColor, Painter::Blocks),
        );
        let view = Area::new(0, 1, 80, 23);
        for (x, y) in [0, 20, 36, 72].into_iter().flat_map(|x| (0..24).map(move |y| (x, y))) {
            let hero = Area::new(x, y, 8, 8);
            let clear = Listeners { hero, around_hero: hero, speaker: Area::ZERO };
            let (area, _) = best_place(&words, Some(LARGEST_PORTRAIT), clear, &styles, view).unwrap();
            assert!(!area.intersects(hero) && view.union(area) == view, "{area} for {hero}");

            let screen = &mut *FrameBuffer::blank(Size::new(80, 24));
            SpeechPanel::default().draw(&words, None, clear, &styles, view, screen);
            assert!(String::from_iter(screen.buffer().content.iter().map(|cell| cell.symbol())).contains("end."));
        }
    }
}
