//! The picture of a game in play: a camera that follows the hero, particles, and the HUD.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area};

use super::art::Art;
use super::camera::{Camera, Subject};
use super::color::Shade;
use super::hud::{self, Hud, SMALLEST_WINDOW};
use super::overlay::{self, Phase};
use super::particles::Particles;
use super::picture::{Detail, Picture};
use super::styles::Styles;
use super::viewport::{DotRect, Viewport};
use crate::config::{Camera as CameraSettings, Display, Painter};
use crate::sim::{Figure, HeroId, Motion, Outcome, Scene, Step, Vec2, World};
use crate::term::ColorDepth;

/// How to draw one frame.
#[derive(Clone, Copy, Debug)]
pub struct Presentation<'a> {
    pub painter: Painter,
    pub depth: ColorDepth,
    /// Gives the overlay's colours, and whether parallax and particles are wanted.
    pub display: &'a Display,
    /// False leaves out parallax, particles and tile animation, to spare a slow link.
    pub decoration: bool,
    pub overlay: bool,
    /// Shows the last tick only as far as this phase. It brings the overlay with it.
    pub phase: Option<Phase>,
    /// The hero of the run being raced.
    pub ghost: Option<Figure>,
    /// Shown in place of a sign's own text, which may stand for the player's keys by name.
    pub sign: Option<&'a str>,
    /// Without one, the picture has the whole area and signs stay silent.
    pub hud: Option<Hud<'a>>,
}

impl<'a> Presentation<'a> {
    /// The world alone, fully decorated.
    pub fn new(painter: Painter, depth: ColorDepth, display: &'a Display) -> Self {
        Self {
            painter,
            depth,
            display,
            decoration: true,
            overlay: false,
            phase: None,
            ghost: None,
            sign: None,
            hud: None,
        }
    }
}

/// Make a new one for each attempt, [`tick`](Self::tick) it after every step of the world, and
/// [`draw`](Self::draw) it as often as there is room to.
#[derive(Clone, Debug)]
pub struct Stage {
    art: Art,
    settings: CameraSettings,
    /// Unknown until the first frame says how large the view is.
    camera: Option<(Viewport, Camera)>,
    particles: Particles,
    motion: Motion,
}

impl Stage {
    pub fn new(art: Art, settings: &CameraSettings) -> Self {
        Self { art, settings: *settings, camera: None, particles: Particles::default(), motion: Motion::default() }
    }

    /// Takes new camera settings without a jump in the picture.
    pub fn tune(&mut self, settings: &CameraSettings) {
        self.settings = *settings;
    }

    /// Hears of a tick that `world` has just made.
    pub fn tick(&mut self, world: &World, step: &Step) {
        self.motion = step.motion(HeroId::FIRST);
        self.particles.tick(&step.events, world.hero().hitbox());
        if let Some((viewport, camera)) = &mut self.camera
            && world.outcome() != Outcome::Dead
        {
            let subject = Subject::of(world);
            if camera.suits(viewport, &subject) {
                camera.follow(&subject, &self.settings);
            } else {
                *camera = Camera::new(viewport, &subject, &self.settings);
            }
        }
    }

    /// Paints all of `area`, or says there that it is too small.
    pub fn draw(&mut self, world: &World, how: &Presentation, area: Area, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if hud::draw_if_too_small(SMALLEST_WINDOW, area, buffer) {
            return;
        }
        let styles = Styles::new(how.depth, how.painter);
        let hud_height = Constraint::Length(how.hud.is_some().into());
        let [_, below_hud] = Layout::vertical([hud_height, Constraint::Fill(1)]).areas(area);
        let viewport = self.aim(world, Viewport::for_play(below_hud, how.painter));
        if viewport.area != below_hud {
            buffer.set_style(area, styles.panel);
        }
        self.picture(world, how, viewport).show(buffer);

        let mut view = viewport.area;
        if let Some(hud) = how.hud {
            hud.draw(world, &styles, Area { y: view.y - 1, height: 1, ..view }, buffer);
        }
        if how.overlay || how.phase.is_some() {
            for line in overlay::readout(world, &self.motion, how.phase, &styles) {
                buffer.set_line(view.x, view.y, &line, view.width);
                (view.y, view.height) = (view.y + 1, view.height - 1);
            }
        }
        if let Some(text) = how.sign.or(world.sign()).filter(|_| how.hud.is_some()) {
            let hero_row = viewport.cell_at(world.hero().hitbox().corner()).map_or(view.y, |cell| cell.y);
            hud::draw_sign(text, hero_row, &styles, view, buffer);
        }
    }

    /// Points `viewport` where the camera looks.
    fn aim(&mut self, world: &World, viewport: Viewport) -> Viewport {
        let subject = Subject::of(world);
        let kept = self.camera.take().filter(|(old, camera)| {
            camera.suits(&viewport, &subject) || *old == viewport && world.outcome() == Outcome::Dead
        });
        let camera = kept.map_or_else(|| Camera::new(&viewport, &subject, &self.settings), |(_, camera)| camera);
        let origin = camera.origin();
        self.camera = Some((viewport, camera));
        Viewport { origin, ..viewport }
    }

    fn picture(&self, world: &World, how: &Presentation, viewport: Viewport) -> Picture<'_> {
        let hero = world.hero_figure();
        let detail = Detail {
            parallax: how.decoration && how.display.parallax,
            animated_tiles: how.decoration,
            secrets: false,
            bumps: &self.particles.bumps(),
            except: Some(hero),
        };
        let mut picture = Picture::of(&self.art, world, viewport, how.depth, detail);
        if let Some(ghost) = &how.ghost {
            picture.ghost(ghost);
        }
        self.particles.draw(&mut picture, how.decoration && how.display.particles);
        // Neither may hide the hero.
        let nudge = self.camera.as_ref().map_or(Vec2::ZERO, |(_, camera)| camera.nudge());
        picture.figure(&Figure { hitbox: hero.hitbox.moved(nudge), ..hero });
        let (feet, top) = (hero.hitbox.feet(), viewport.visible().y);
        if feet.y <= top {
            picture.label(Vec2::new(feet.x, top), "/\\", Shade::WHITE.rgb);
        }

        // A level narrower than the view ends in walls, and should look it.
        let (view, level) = (picture.canvas.bounds(), viewport.scale.rect(world.size().span().rect()));
        for beyond in [DotRect { right: level.left, ..view }, DotRect { left: level.right, ..view }] {
            picture.canvas.fill(beyond, Shade::BLACK);
        }
        if how.overlay || how.phase.is_some() {
            overlay::draw(&mut picture, world, &self.motion, how.phase, how.display);
        }
        picture
    }
}
