//! The one way that anything moves: swept along x, then along y, stopping at the first thing in the way.

use super::terrain::Terrain;
use super::tiles::Solidity;
use super::{Motion, Rect, Sides, SolidKind, Sweep, TICK, TileSpan, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Left,
    Right,
    Up,
    Down,
}

/// What stops a sweep, besides what is solid all round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mover {
    /// Lands on one-way platforms.
    Plain,
    /// Also finds hidden blocks with its head.
    Hero,
    /// Falls through one-way platforms.
    Dropping,
}

impl Heading {
    pub fn along_x(distance: f64) -> Self {
        if distance < 0.0 { Self::Left } else { Self::Right }
    }

    pub fn along_y(distance: f64) -> Self {
        if distance < 0.0 { Self::Up } else { Self::Down }
    }

    pub fn unit(self) -> Vec2 {
        match self {
            Self::Left => Vec2::new(-1.0, 0.0),
            Self::Right => Vec2::new(1.0, 0.0),
            Self::Up => Vec2::new(0.0, -1.0),
            Self::Down => Vec2::new(0.0, 1.0),
        }
    }

    /// How far `hitbox` must go this way to leave `obstacle` behind.
    pub fn escape(self, hitbox: Rect, obstacle: Rect) -> f64 {
        match self {
            Self::Left => hitbox.right() - obstacle.x,
            Self::Right => obstacle.right() - hitbox.x,
            Self::Up => hitbox.bottom() - obstacle.y,
            Self::Down => obstacle.bottom() - hitbox.y,
        }
    }

    /// Whether `hitbox`, going this way, has yet to pass the middle of `obstacle`.
    pub fn is_ahead(self, hitbox: Rect, obstacle: Rect) -> bool {
        let (way, apart) = (self.unit(), obstacle.center() - hitbox.center());
        way.x * apart.x + way.y * apart.y > 0.0
    }

    /// `hitbox`, brought exactly up against `obstacle`, so that a resting body never jitters.
    pub fn stop_at(self, hitbox: Rect, obstacle: Rect) -> Rect {
        match self {
            Self::Left => Rect { x: obstacle.right(), ..hitbox },
            Self::Right => Rect { x: obstacle.x - hitbox.w, ..hitbox },
            Self::Up => Rect { y: obstacle.bottom(), ..hitbox },
            Self::Down => Rect { y: obstacle.y - hitbox.h, ..hitbox },
        }
    }

    /// Grows `span` by one column or row towards `goal` and gives the tiles added, unless it is already there.
    fn extend(self, span: &mut TileSpan, goal: TileSpan) -> Option<TileSpan> {
        match self {
            Self::Left if span.left > goal.left => span.left -= 1,
            Self::Right if span.right < goal.right => span.right += 1,
            Self::Up if span.top > goal.top => span.top -= 1,
            Self::Down if span.bottom < goal.bottom => span.bottom += 1,
            _ => return None,
        }
        Some(match self {
            Self::Left => TileSpan { right: span.left, ..*span },
            Self::Right => TileSpan { left: span.right, ..*span },
            Self::Up => TileSpan { bottom: span.top, ..*span },
            Self::Down => TileSpan { top: span.bottom, ..*span },
        })
    }
}

impl Terrain {
    /// Moves `from` by `distance`, looking at each line of tiles it enters, so that no speed can skip a wall.
    ///
    /// What the box already overlaps never stops it. That is all a one-way platform needs: it only
    /// counts when entered from above.
    pub fn sweep(&self, from: Rect, heading: Heading, distance: f64, mover: Mover) -> Sweep {
        let wanted = from.moved(heading.unit() * distance);
        let mut sweep = Sweep { from, wanted, resolved: wanted, blocked: false, checked: from.tiles() };
        let lands = heading == Heading::Down && mover != Mover::Dropping;
        let stops = |pos| match self.tile_or_wall(pos).traits().solidity {
            Solidity::Open | Solidity::Sloped => false,
            Solidity::Topped => lands && self.is_ladder_top(pos),
            Solidity::Solid => true,
            Solidity::FromAbove => lands,
            Solidity::FromBelow => heading == Heading::Up && mover == Mover::Hero,
        };

        let goal = wanted.tiles();
        while let Some(line) = heading.extend(&mut sweep.checked, goal) {
            if line.iter().any(stops) {
                (sweep.resolved, sweep.blocked) = (heading.stop_at(from, line.rect()), true);
                break;
            }
        }
        self.each_off_grid(from.union(sweep.resolved), |rect, solid_kind| {
            let counts = (solid_kind == SolidKind::Solid || lands) && !from.overlaps(rect);
            if counts && from.union(sweep.resolved).overlaps(rect) {
                (sweep.resolved, sweep.blocked) = (heading.stop_at(from, rect), true);
            }
        });
        if self.course.has_slopes {
            self.stop_at_slopes(&mut sweep, heading);
        }
        sweep
    }

    pub fn sweep_x(&self, from: Rect, dx: f64) -> Sweep {
        self.sweep_along(from, dx, false)
    }

    /// Along x, and over any slopes. A box that is to `keep_to_ground` does not fly off a crest.
    pub fn sweep_along(&self, from: Rect, dx: f64, keep_to_ground: bool) -> Sweep {
        if self.course.has_slopes {
            return self.follow_slopes(from, dx, keep_to_ground);
        }
        self.sweep(from, Heading::along_x(dx), dx.abs(), Mover::Plain)
    }

    pub fn sweep_y(&self, from: Rect, dy: f64, mover: Mover) -> Sweep {
        self.sweep(from, Heading::along_y(dy), dy.abs(), mover)
    }
}

/// The hero, an enemy, an item or a shot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub hitbox: Rect,
    pub velocity: Vec2,
    /// The sides that were stopped in the last move.
    pub touched: Sides,
}

impl Body {
    pub fn at(hitbox: Rect) -> Self {
        Self { hitbox, ..Self::default() }
    }

    pub fn grounded(&self) -> bool {
        self.touched.contains(Sides::BOTTOM)
    }

    pub fn hit_wall(&self) -> bool {
        self.touched.intersects(Sides::LEFT | Sides::RIGHT)
    }

    /// Applies a tick of gravity and gives the distance to move down.
    ///
    /// The mean of the speeds before and after is exact under constant gravity. A tick that would
    /// pass over the top of a jump stops on it instead, so a jump of four tiles really reaches four.
    pub fn fall(&mut self, gravity: f64, fastest: f64) -> f64 {
        let before = self.velocity.y;
        let after = (before + gravity * TICK).min(fastest);
        if before < 0.0 && after >= 0.0 {
            self.velocity.y = 0.0;
            return -before * before / (2.0 * gravity);
        }
        self.velocity.y = after;
        (before + after) / 2.0 * TICK
    }

    pub fn travel(&mut self, terrain: &Terrain, by: Vec2) -> Motion {
        let x = terrain.sweep_along(self.hitbox, by.x, self.grounded() && by.y > 0.0);
        let y = terrain.sweep_y(x.resolved, by.y, Mover::Plain);
        self.arrive(x, y, by)
    }

    /// Takes up the result of two sweeps, losing the speed that ran into something.
    pub fn arrive(&mut self, x: Sweep, y: Sweep, by: Vec2) -> Motion {
        self.hitbox = y.resolved;
        self.touched = Sides::empty();
        if x.blocked {
            self.touched |= if by.x < 0.0 { Sides::LEFT } else { Sides::RIGHT };
            self.velocity.x = 0.0;
        }
        if y.blocked {
            self.touched |= if by.y < 0.0 { Sides::TOP } else { Sides::BOTTOM };
            self.velocity.y = 0.0;
        }
        Motion { x, y, touched: self.touched }
    }
}
