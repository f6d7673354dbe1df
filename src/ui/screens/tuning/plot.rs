//! The jump, plotted from the real simulation beside the default one.

use ratatui::layout::Position;

use crate::sim::{JumpArc, Pace, Rules, Vec2};
use crate::ui::prelude::*;

/// About this many dots mark an arc.
const DOTS: usize = 16;

/// All that the panel works out from the rules, kept until they change.
pub struct Figures {
    pub rules: Rules,
    pub pace: Pace,
    arc: JumpArc,
    default: JumpArc,
    /// Walking, then running.
    pub gaps: [u32; 2],
    pub walls: [u32; 2],
}

impl Figures {
    pub fn of(rules: &Rules, pace: Pace) -> Self {
        let paces = [Pace::Walking, Pace::Running];
        Self {
            rules: rules.clone(),
            pace,
            arc: shortened(JumpArc::trace(rules, pace)),
            default: shortened(JumpArc::trace(&Rules::default(), pace)),
            gaps: paces.map(|pace| JumpArc::widest_gap(rules, pace)),
            walls: paces.map(|pace| JumpArc::highest_wall(rules, pace)),
        }
    }

    /// The plot, over a line that explains its marks.
    pub fn plot(&self, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        if area.height < 4 || area.width < 8 {
            return;
        }
        let all = || self.arc.points.iter().chain(&self.default.points);
        let (top, bottom) =
            (all().map(|point| point.y).fold(-1.0, f64::min), all().map(|point| point.y).fold(0.0, f64::max));
        let right = all().map(|point| point.x).fold(1.0, f64::max);
        let cell = |point: Vec2| Position {
            x: area.x + (point.x / right * f64::from(area.width - 1)).round() as u16,
            y: area.y + ((point.y - top) / (bottom - top) * f64::from(area.height - 2)).round() as u16,
        };
        let mut mark = |at: Position, symbol: &str, style| buffer.set_string(at.x, at.y, symbol, style);

        mark(cell(Vec2::ZERO), &styles.symbol("─", "_").repeat(area.width.into()), styles.border);
        for at in self.default.points.iter().map(|&point| cell(point)).filter(|at| (at.x - area.x).is_multiple_of(2)) {
            mark(at, "-", styles.dim);
        }
        let (dot, every) = (styles.symbol("•", "o"), self.arc.points.len().div_ceil(DOTS));
        for &point in self.arc.points.iter().step_by(every) {
            mark(cell(point), dot, styles.accent);
        }
        if let Some(&point) = self.arc.capped_at.and_then(|index| self.arc.points.get(index)) {
            mark(cell(point), "X", styles.error);
        }
        let pace = if self.pace == Pace::Running { "run" } else { "walk" };
        mark(area.as_position(), &format!("{:.1}", self.arc.height()), styles.accent);
        mark(Position::new(area.right() - 4, area.y), &format!("{pace:>4}"), styles.dim);
        let key = Line::from(vec![
            Span::styled(dot, styles.accent),
            Span::styled(format!(" {every} ticks  - default  "), styles.dim),
            Span::styled("X", styles.error),
            Span::styled(" fall cap", styles.dim),
        ]);
        buffer.set_line(area.x, area.bottom() - 1, &key, area.width);
    }
}

/// As far as the ground, or on to where the fall reaches its cap.
fn shortened(mut arc: JumpArc) -> JumpArc {
    let landing = arc.points.iter().rposition(|point| point.y <= 0.0).unwrap_or(0);
    arc.points.truncate(landing.max(arc.capped_at.unwrap_or(0)) + 1);
    arc
}
