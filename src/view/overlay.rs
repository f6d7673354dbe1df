//! The collision overlay: what the mover looked at and what it did, for one tick or one phase of it.

use ratatui::text::{Line, Span};

use super::color::Shade;
use super::picture::Picture;
use super::styles::Styles;
use super::viewport::Dot;
use crate::config::Display;
use crate::sim::{Motion, Rect, Rgb, Scene, Sides, Sweep, TileSpan, World};

const PREVIOUS: Rgb = Rgb(200, 200, 215);
const TOUCHED: Rgb = Rgb(255, 255, 255);

/// A quarter of a tick's movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    MoveX,
    ResolveX,
    MoveY,
    ResolveY,
}

impl Phase {
    pub const FIRST: Self = Self::MoveX;

    /// `None` when the tick is over.
    pub fn next(self) -> Option<Self> {
        match self {
            Self::MoveX => Some(Self::ResolveX),
            Self::ResolveX => Some(Self::MoveY),
            Self::MoveY => Some(Self::ResolveY),
            Self::ResolveY => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::MoveX => "move x",
            Self::ResolveX => "resolve x",
            Self::MoveY => "move y",
            Self::ResolveY => "resolve y",
        }
    }
}

/// What is known at the end of a phase, or of the whole tick.
struct Moment {
    hitbox: Rect,
    previous: Option<Rect>,
    checked: [TileSpan; 2],
    touched: Sides,
}

impl Moment {
    fn new(world: &World, motion: &Motion, phase: Option<Phase>) -> Self {
        let moved = |sweep: Sweep, touched| Self {
            hitbox: sweep.wanted,
            previous: Some(sweep.from),
            checked: [sweep.checked, TileSpan::EMPTY],
            touched,
        };
        let resolved = |sweep: Sweep, touched| Self {
            hitbox: sweep.resolved,
            previous: Some(sweep.wanted),
            ..moved(sweep, touched)
        };
        let walls = motion.touched & (Sides::LEFT | Sides::RIGHT);
        match phase {
            Some(Phase::MoveX) => moved(motion.x, Sides::empty()),
            Some(Phase::ResolveX) => resolved(motion.x, walls),
            Some(Phase::MoveY) => moved(motion.y, walls),
            Some(Phase::ResolveY) => resolved(motion.y, motion.touched),
            None => Self {
                hitbox: world.hero().hitbox(),
                previous: None,
                checked: [motion.x.checked, motion.y.checked],
                touched: motion.touched,
            },
        }
    }
}

pub fn draw(picture: &mut Picture, world: &World, motion: &Motion, phase: Option<Phase>, colors: &Display) {
    let moment = Moment::new(world, motion, phase);
    let [first, second] = moment.checked;
    for pos in first.iter().chain(second.iter().filter(|&pos| !first.contains(pos))) {
        if world.tile(pos).is_floor() {
            picture.tint(pos.rect(), colors.overlay_solid, 0.75);
        } else {
            picture.tint(pos.rect(), colors.overlay_checked, 0.45);
        }
    }

    match moment.previous {
        Some(previous) if picture.is_text() => {
            let around = picture.viewport.scale.rect(previous);
            for y in around.top..around.bottom {
                picture.canvas.plot(Dot::new(around.left - 1, y), PREVIOUS.into(), b'[');
                picture.canvas.plot(Dot::new(around.right, y), PREVIOUS.into(), b']');
            }
        }
        Some(previous) => picture.outline(previous, PREVIOUS),
        None => {}
    }
    picture.outline(moment.hitbox, colors.overlay_hitbox);

    if !picture.is_text() {
        let edges = picture.viewport.scale.rect(moment.hitbox).edges();
        for (side, edge) in [Sides::LEFT, Sides::RIGHT, Sides::TOP, Sides::BOTTOM].into_iter().zip(edges) {
            if moment.touched.contains(side) {
                picture.canvas.fill(edge, Shade::from(TOUCHED));
            }
        }
    }
}

/// The same in numbers: the hero's place and speed on one line, and the rest on another.
pub fn readout(world: &World, motion: &Motion, phase: Option<Phase>, styles: &Styles) -> [Line<'static>; 2] {
    let (moment, hero) = (Moment::new(world, motion, phase), world.hero());
    let sides: Vec<_> = moment.touched.iter_names().map(|(name, _)| name.to_lowercase()).collect();
    let line = |fields: &[(&str, String)]| {
        let spans = fields.iter().flat_map(|(name, value)| {
            [Span::styled(format!(" {name} "), styles.dim), Span::styled(format!("{value} "), styles.accent)]
        });
        Line::from_iter(spans).style(styles.panel)
    };
    [
        line(&[
            ("x", format!("{:7.3}", moment.hitbox.x)),
            ("y", format!("{:7.3}", moment.hitbox.y)),
            ("vx", format!("{:+6.2}", hero.velocity().x)),
            ("vy", format!("{:+6.2}", hero.velocity().y)),
        ]),
        line(&[
            ("tick", phase.map_or(world.tick().to_string(), |phase| format!("{}: {}", world.tick(), phase.name()))),
            ("state", hero.state().name().into()),
            ("touching", if sides.is_empty() { "nothing".into() } else { sides.join(" ") }),
        ]),
    ]
}
