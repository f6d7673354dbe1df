//! Rounds the camera's view to whole dots.
//!
//! Were the view and the hero each rounded by itself, the hero would shimmer by a dot. So the picture moves only the
//! way that the camera does, and the hero moves across it only the way that they truly do.
//!
//! Up and down it moves by whole rows of cells where it can. A terminal can scroll those, whereas half a row means
//! sending the whole picture again.

use super::viewport::{Dot, Scale, Viewport};
use crate::game::camera::Camera;
use crate::game::config::Camera as Settings;
use crate::sim::{EPSILON, HeroId, Rect, Vec2, World};

/// A camera, and the viewport that shows its view.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub camera: Camera,
    hero: HeroId,
    /// At the finest scale, which for real pixels is the screen's.
    viewport: Viewport,
    scale: Scale,
    x: Rounding,
    y: Rounding,
    /// Whether the view last moved with a hero on a lift or a slope, who would shimmer if it kept to whole rows.
    is_exact: bool,
    was_grounded: bool,
    nudge: i32,
}

impl Framing {
    /// Settled on the hero. Of `viewport` it takes the area and the scale.
    pub fn new(viewport: Viewport, world: &World, hero: HeroId, settings: &Settings) -> Self {
        let (scale, viewport) = (viewport.scale, viewport.finest());
        let camera = Camera::new(world, hero, viewport.scale.tiles(viewport.size()), settings);
        let [x, y] = Rounding::plain(camera.view(), world.heroes()[hero].hitbox(), viewport.scale);
        let mut framing = Self { camera, hero, viewport, scale, x, y, is_exact: false, was_grounded: false, nudge: 0 };
        framing.place(world);
        framing
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport.with_scale(self.scale)
    }

    /// How far from their true place to draw an airborne hero: at most a dot, which hides the view's moving by whole rows.
    pub fn nudge(&self) -> Vec2 {
        self.viewport.scale.tiles(Dot::new(0, self.nudge))
    }

    /// Moves it to another place in the window. Gives `false` if that takes a new one, for another scale or size.
    pub fn move_to(&mut self, viewport: Viewport) -> bool {
        let fits = (self.scale, self.viewport.size()) == (viewport.scale, viewport.finest().size());
        if fits {
            self.viewport.area = viewport.area;
        }
        fits
    }

    /// Follows the tick that `world` has just made.
    pub fn tick(&mut self, world: &World, looks_ahead: bool) {
        let hero = &world.heroes()[self.hero];
        if !hero.is_alive() {
            return;
        }
        self.camera.tick(world, looks_ahead);
        let [x, y] = Rounding::plain(self.camera.view(), hero.hitbox(), self.viewport.scale);
        let is_moving = (y.edge - self.y.edge).abs() > EPSILON;
        if is_moving {
            self.is_exact = hero.grounded() && (y.feet - self.y.feet).abs() > EPSILON && self.was_grounded;
        }
        (self.x, self.y, self.was_grounded) = (x.after(self.x), y.after(self.y), hero.grounded());
        self.place(world);
        let is_nudged = is_moving && !hero.grounded();
        self.nudge = if is_nudged { (self.viewport.origin.y - self.y.edge_dot).clamp(-1, 1) } else { 0 };
    }

    fn place(&mut self, world: &World) {
        let (scale, size, hitbox) = (self.viewport.scale, self.viewport.size(), world.heroes()[self.hero].hitbox());
        // Rounding must not take any of the hero out of view, unless they are falling out of the level.
        let bottom = hitbox.bottom().min(world.level().size.height.into());
        let (first, last) =
            (scale.floor(hitbox.corner()), Dot::default() - scale.floor(Vec2::new(-hitbox.right(), -bottom)));
        let two_to_a_row = matches!(scale, Scale::Blocks(blocks) if blocks.zoom == 1);
        let step = if scale.is_fine() || two_to_a_row && !self.is_exact { 2 } else { 1 };
        let whole = |y: i32| y - y.rem_euclid(step);
        self.viewport.origin = Dot::new(
            self.x.edge_dot.max(last.x - size.x).min(first.x),
            whole(self.y.edge_dot.max(last.y - size.y + step - 1).min(first.y)),
        );
    }
}

/// The view's first edge and the hero's feet along one axis, in tiles and in dots.
#[derive(Clone, Copy, Debug)]
struct Rounding {
    edge: f64,
    feet: f64,
    edge_dot: i32,
    feet_dot: i32,
}

impl Rounding {
    /// Across and down, with the edge rounded as the feet are.
    fn plain(view: Rect, hitbox: Rect, scale: Scale) -> [Self; 2] {
        let (feet, feet_dot) = (hitbox.feet(), scale.feet(hitbox));
        let edge_dot = scale.feet(Rect::standing(view.corner(), Vec2::ZERO));
        [
            Self { edge: view.x, feet: feet.x, edge_dot: edge_dot.x, feet_dot: feet_dot.x },
            Self { edge: view.y, feet: feet.y, edge_dot: edge_dot.y, feet_dot: feet_dot.y },
        ]
    }

    /// With the edge as near to its plain rounding as it can be, if nothing is to step backwards since `last`.
    fn after(self, last: Self) -> Self {
        let (moved, feet_step) = (self.edge - last.edge, self.feet_dot - last.feet_dot);
        if moved.abs() < EPSILON {
            return self;
        }
        let gained = self.feet - last.feet - moved;
        let step = self.edge_dot - last.edge_dot;
        let step = match gained {
            _ if gained.abs() < EPSILON => feet_step,
            ..0.0 => step.max(feet_step),
            _ => step.min(feet_step),
        };
        let step = if moved < 0.0 { step.min(0) } else { step.max(0) };
        let edge_dot = last.edge_dot + step;
        // Farther than a row from the truth, the view has cut to another place.
        if (edge_dot - self.edge_dot).abs() > 2 { self } else { Self { edge_dot, ..self } }
    }
}
