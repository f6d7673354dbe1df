//! The hit points and the dashes that a hero has left, for the status line.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::styles::Styles;
use crate::sim::{HeroId, World};

/// More than this are shown as a count.
const MOST_PIPS: u32 = 5;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Gauges {
    hit_points: Gauge,
    dashes: Gauge,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
struct Gauge {
    left: u32,
    full: u32,
}

impl Gauges {
    pub fn of(world: &World, hero: HeroId) -> Self {
        let dashes = if world.moves_of(hero).dash { world.rules_of(hero).dashes() } else { 0 };
        Self {
            hit_points: Gauge::new(world.hit_points_of(hero), world.rules().player.hit_points),
            dashes: Gauge::new(world.available_moves(hero).dashes, dashes),
        }
    }

    pub(super) fn line(self, styles: &Styles) -> Line<'static> {
        let hit_points = self.hit_points.spans("HP ", styles.symbol("■", "#"), styles.error, styles);
        let dashes = self.dashes.spans("dash ", styles.symbol("»", ">"), styles.accent, styles);
        Line::from([hit_points, dashes].concat())
    }
}

impl Gauge {
    /// One of anything needs no gauge.
    fn new(left: u32, full: u32) -> Self {
        if full > 1 { Self { left, full } } else { Self::default() }
    }

    fn spans(self, label: &'static str, pip: &str, style: Style, styles: &Styles) -> Vec<Span<'static>> {
        let (left, rest) = match self.full {
            0 => return Vec::new(),
            1..=MOST_PIPS => {
                (pip.repeat(self.left as usize), styles.symbol("·", "-").repeat((self.full - self.left) as usize))
            }
            _ => (self.left.to_string(), format!("/{}", self.full)),
        };
        vec![label.into(), Span::styled(left, style), Span::styled(rest, styles.dim), "  ".into()]
    }
}
