//! Other players in the picture: their colours, and the names over their heads.

use std::borrow::Cow;

use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};
use smallvec::SmallVec;

use super::picture::Picture;
use super::styles::Styles;
use super::viewport::Viewport;
use crate::platform::terminal::Surface;
use crate::sim::{Figure, Rect, Rgb, Vec2};

/// None is near the hero's own orange, and neighbours differ even among sixteen colours.
const TINTS: [Rgb; 8] = [
    Rgb(70, 225, 255),
    Rgb(255, 95, 215),
    Rgb(110, 255, 90),
    Rgb(255, 245, 90),
    Rgb(120, 135, 255),
    Rgb(255, 80, 90),
    Rgb(245, 245, 245),
    Rgb(40, 185, 155),
];

/// How far over a hitbox its sprite may reach, in tiles.
const HEADROOM: f64 = 0.6;

/// A player's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tint(usize);

impl Tint {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TINTS.len()).map(Self)
    }

    pub(super) fn rgb(self) -> Rgb {
        TINTS[self.0]
    }

    /// For their name, on a panel.
    pub fn style(self, styles: &Styles) -> Style {
        styles.panel.fg(styles.color(self.rgb()))
    }
}

#[derive(Clone, Debug)]
pub struct Other {
    pub figure: Figure,
    pub tint: Tint,
    /// The words over their head.
    pub tag: String,
    pub role: PlayerRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerRole {
    /// In a world of their own: pale, and touching nothing.
    Passerby,
    /// A passer in a race, who stays in view for long: one flat colour, which is cheaper to send.
    Rival,
    /// In this world. While they are out of view, their tag points the way.
    Friend,
    /// The hero of this picture, who is drawn already.
    Hero,
}

impl Other {
    pub(super) fn draw(&self, picture: &mut Picture) {
        match self.role {
            PlayerRole::Passerby => picture.tinted(&self.figure, self.tint.rgb(), true),
            PlayerRole::Rival => picture.silhouette(&self.figure, self.tint.rgb()),
            PlayerRole::Friend => picture.tinted(&self.figure, self.tint.rgb(), false),
            PlayerRole::Hero => {}
        }
    }
}

/// A tag that would cover the `hero` or another tag moves up a row.
pub(super) fn draw_tags(others: &[Other], hero: Rect, viewport: &Viewport, styles: &Styles, surface: &mut dyn Surface) {
    let cell_at = |point| viewport.cell_at(point).map(|cell| Area::new(cell.x, cell.y, 1, 1));
    let corners = cell_at(hero.corner()).zip(cell_at(hero.corner() + Vec2::new(hero.w, hero.h * 0.9)));
    let mut taken = SmallVec::<[Area; 8]>::from_iter(corners.map(|(first, last)| first.union(last)));
    for other in others.iter().filter(|other| !other.tag.is_empty()) {
        let Some((text, mut place)) = lay_out(other, viewport) else { continue };
        while place.y > viewport.area.y && taken.iter().any(|area| area.intersects(place)) {
            place.y -= 1;
        }
        taken.push(place);
        let style = other.tint.style(styles);
        if text.is_ascii() {
            surface.put_ascii(place, &text, style);
        } else {
            Clear.render(place, surface.text(place));
            Span::styled(text, style).render(place, surface.text(place));
        }
    }
}

fn lay_out<'a>(other: &'a Other, viewport: &Viewport) -> Option<(Cow<'a, str>, Area)> {
    let (seen, body, tag) = (viewport.visible().grown(-0.3, -0.3), other.figure.hitbox, &other.tag);
    let text = match () {
        _ if seen.overlaps(body) => Cow::from(tag),
        _ if other.role != PlayerRole::Friend => return None,
        _ if body.right() <= seen.x => format!("< {tag}").into(),
        _ if body.x >= seen.right() => format!("{tag} >").into(),
        _ if body.y < seen.y => format!("^ {tag}").into(),
        _ => format!("v {tag}").into(),
    };
    let x = body.center().x.min(seen.right()).max(seen.x);
    let y = (body.y - HEADROOM).min(seen.bottom()).max(seen.y);
    let cell = viewport.cell_at(Vec2::new(x, y))?;
    let width = Span::raw(&*text).width() as u16;
    Some((text, Area::new(cell.x.saturating_sub(width / 2), cell.y, width, 1).clamp(viewport.area)))
}
