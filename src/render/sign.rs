//! A sign's text, in a panel that keeps clear of the hero and of where they are going.

use ratatui::layout::{Rect as Area, Size};
use ratatui::text::Text;
use ratatui::widgets::{Clear, Padding, Paragraph, Widget, Wrap};

use super::hud::wrapped_height;
use super::styles::Styles;
use crate::platform::terminal::Surface;

/// The longest line that is easy to read.
const LINE: u16 = 56;
/// A narrower line would break too many words.
const SHORTEST_LINE: u16 = 14;
/// The border and the padding.
const FRAME: Size = Size::new(4, 2);

/// The cells that words should not cover, from the most important to the least.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeepClear {
    pub hero: Area,
    /// From the hero to the edge of the view ahead, and down to the ground that they are heading for.
    pub way: Area,
    /// What a jump would pass through.
    pub jump: Area,
}

impl KeepClear {
    fn covered_by(&self, panel: Area) -> [u32; 3] {
        [self.hero, self.way, self.jump].map(|area| area.intersection(panel).area())
    }
}

/// Where a sign's panel is. It moves only if it gets in the way, so that it can be read.
#[derive(Clone, Debug, Default)]
pub struct SignPanel {
    text: String,
    view: Area,
    /// Those that it could have, in order of preference.
    places: Vec<Area>,
    place: Option<Area>,
}

impl SignPanel {
    pub fn place(&self) -> Option<Area> {
        self.place
    }

    pub fn hide(&mut self) {
        self.place = None;
    }

    pub fn draw(&mut self, text: &str, clear: &KeepClear, styles: &Styles, view: Area, surface: &mut dyn Surface) {
        if self.text != text || self.view != view {
            *self = Self { text: text.into(), view, places: places(text, view), place: None };
        }
        let best = self.places.iter().copied().min_by_key(|&place| clear.covered_by(place));
        let harm = |place: Area| {
            let [hero, way, _] = clear.covered_by(place);
            (hero > 0, way > 0)
        };
        self.place = self.place.filter(|&place| best.is_some_and(|best| harm(place) <= harm(best))).or(best);
        let Some(panel) = self.place else { return };
        let buffer = surface.text(panel);
        Clear.render(panel, buffer);
        paragraph(text).block(styles.block().padding(Padding::horizontal(1))).render(panel, buffer);
    }
}

fn paragraph(text: &str) -> Paragraph<'_> {
    Paragraph::new(text.trim()).centered().wrap(Wrap { trim: true })
}

/// Along the top and the bottom, then wider and so lower, then narrower in the corners.
fn places(text: &str, view: Area) -> Vec<Area> {
    let widest = view.width.saturating_sub(FRAME.width);
    let longest = Text::from(text.trim()).width().min(widest.into()) as u16;
    let narrow = |share: u16| (view.width / share).saturating_sub(FRAME.width).max(SHORTEST_LINE);
    let mut places = Vec::new();
    for (line, is_centred) in [(LINE, true), (widest, true), (narrow(3), false), (narrow(5), false)] {
        let line = line.min(longest);
        let height = wrapped_height(&paragraph(text), Size::new(line, view.height)) + FRAME.height;
        if height > view.height && !is_centred {
            continue;
        }
        let (width, spare) = (line + FRAME.width, widest - line);
        let columns: &[u16] = if is_centred { &[spare / 2] } else { &[0, spare] };
        for y in [view.height.saturating_sub(height), 0] {
            places.extend(columns.iter().map(|x| Area::new(view.x + x, view.y + y, width, height).intersection(view)));
        }
    }
    places
}
