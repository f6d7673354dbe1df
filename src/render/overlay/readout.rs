//! The overlay in numbers.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{AT_ONCE, Overlay, Phase};
use crate::render::styles::Styles;
use crate::sim::{Rect, Scene, ticks};

pub const READOUT_ROWS: u16 = 2;
const GAUGE_WIDTH: u32 = 3;

/// A name and its value.
type Field = (&'static str, String);

impl Overlay<'_> {
    pub fn write(&self, styles: &Styles, area: Area, buffer: &mut Buffer) {
        let line = |fields: &[Field], style: Style| {
            let spans = fields.iter().flat_map(|(name, value)| {
                [Span::styled(format!(" {name} "), styles.dim), Span::styled(format!("{value} "), style)]
            });
            Line::from_iter(spans)
        };
        let lines = if self.phase == Some(Phase::Compared) {
            let [ours, theirs] = self.comparison();
            let colored = |color| Style::new().fg(styles.color(color));
            [line(&ours, colored(self.colors.overlay_hitbox)), line(&theirs, colored(AT_ONCE))]
        } else {
            [line(&self.movement(styles), styles.accent), line(&self.contact(), styles.accent)]
        };
        buffer.set_style(area, styles.panel);
        for (line, row) in lines.iter().zip(area.rows()) {
            buffer.set_line(row.x, row.y, line, row.width);
        }
    }

    fn movement(&self, styles: &Styles) -> Vec<Field> {
        let (hitbox, velocity) = (self.moment().hitbox, self.world.heroes()[self.hero].velocity());
        let (left, rules) = (self.world.available_moves(self.hero), self.world.rules_of(self.hero));
        let pips = |full: u32, all: u32| {
            let full = full.min(all);
            styles.symbol("■", "#").repeat(full as usize) + &styles.symbol("·", "-").repeat((all - full) as usize)
        };
        let gauge = |left: u32, seconds| pips((left * GAUGE_WIDTH).div_ceil(ticks(seconds).max(1)), GAUGE_WIDTH);
        let mut fields = vec![
            ("x", format!("{:7.3}", hitbox.x)),
            ("y", format!("{:7.3}", hitbox.y)),
            ("vx", format!("{:+6.2}", velocity.x)),
            ("vy", format!("{:+6.2}", velocity.y)),
            ("coyote", gauge(left.coyote, rules.physics.coyote_time)),
            ("buffer", gauge(left.jump_buffer, rules.physics.jump_buffer)),
        ];
        if self.world.moves_of(self.hero).dash {
            let ready = if left.dash_cooldown == 0 { left.dashes } else { 0 };
            fields.push(("dash", pips(ready, rules.dashes().min(GAUGE_WIDTH))));
        }
        fields
    }

    fn contact(&self) -> Vec<Field> {
        let sides = Vec::from_iter(self.moment().touched.iter_names().map(|(name, _)| name.to_lowercase()));
        let (tick, reach) = (self.world.tick(), self.trail.reach());
        vec![
            ("tick", self.phase.map_or(tick.to_string(), |phase| format!("{tick}: {}", phase.name()))),
            ("state", self.world.heroes()[self.hero].state().name().into()),
            ("touching", if sides.is_empty() { "nothing".into() } else { sides.join(" ") }),
            ("jump", format!("{:.1} up {:.1} far", reach.y, reach.x)),
        ]
    }

    fn comparison(&self) -> [Vec<Field>; 2] {
        let (ours, theirs) = (self.motion.y.resolved, self.world.with_both_axes_at_once(self.motion));
        let place = |hitbox: Rect| format!("x {:7.3}  y {:7.3}", hitbox.x, hitbox.y);
        let apart = format!("{:.3} tiles", (ours.corner() - theirs.corner()).length());
        [vec![("one axis at a time", place(ours))], vec![("both axes at once ", place(theirs)), ("apart by", apart)]]
    }
}
