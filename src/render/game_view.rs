//! The picture of a game in play: a camera that follows the hero, particles, and the HUD.

use ratatui::layout::Rect as Area;

use super::afterimages::Afterimages;
use super::art::Art;
use super::color::Shade;
use super::framing::Framing;
use super::gauges::Gauges;
use super::hud::{self, Hud, SMALLEST_WINDOW};
use super::impacts::Impacts;
use super::layers::Stage;
use super::medium::Medium;
use super::others::{self, Other};
use super::overlay::{Overlay, Phase, READOUT_ROWS, Trail};
use super::particles::Particles;
use super::picture::{Detail, Picture};
use super::sign::{KeepClear, SignPanel};
use super::speech::{Listeners, Portrait, SpeechPanel, Words};
use super::status_line::StatusLine;
use super::styles::Styles;
use super::viewport::{DotRect, Viewport};
use crate::game::camera::panned;
use crate::game::config::{Camera as CameraSettings, Display, Effects, Painter, View};
use crate::platform::terminal::{CellSize, Surface};
use crate::sim::{Figure, HeroId, Motion, Rgb, Scene, TickReport, Tile, Vec2, World};
use crate::support::ColorDepth;

/// Of blocks that are about to change, where they may not blink.
const WARNING: Rgb = Rgb(255, 255, 255);

/// How to draw one frame.
#[derive(Clone, Copy, Debug)]
pub struct RenderOptions<'a> {
    pub painter: Painter,
    /// The size of a cell, without which real pixels cannot be drawn.
    pub cell: Option<CellSize>,
    pub depth: ColorDepth,
    pub view: View,
    /// Gives the overlay's colours, and whether parallax and particles are wanted.
    pub display: &'a Display,
    pub effects: Effects,
    /// False leaves out the backdrop, scenery, particles and tile animation, to spare a slow link.
    pub decoration: bool,
    pub overlay: bool,
    /// Shows the last tick only as far as this phase. It brings the overlay with it.
    pub phase: Option<Phase>,
    /// The hero of the run being raced.
    pub ghost: Option<Figure>,
    /// Other people's heroes. One of this world's that is not among them is drawn plain.
    pub others: &'a [Other],
    /// Shown in place of a sign's own text, which may stand for the player's keys by name.
    pub sign: Option<&'a str>,
    /// What somebody is saying. It is shown in place of any sign.
    pub words: Option<Words<'a>>,
    /// Without one, the picture has the whole area and signs stay silent.
    pub hud: Option<Hud<'a>>,
}

impl<'a> RenderOptions<'a> {
    /// The world alone, fully decorated, in the close view.
    pub fn new(painter: Painter, depth: ColorDepth, display: &'a Display) -> Self {
        Self {
            painter,
            cell: None,
            depth,
            view: View::Close,
            display,
            effects: display.effects,
            decoration: true,
            overlay: false,
            phase: None,
            ghost: None,
            others: &[],
            sign: None,
            words: None,
            hud: None,
        }
    }

    fn has_overlay(&self) -> bool {
        self.overlay || self.phase.is_some()
    }
}

/// Make a new one for each attempt, [`tick`](Self::tick) it after every step of the world, and
/// [`draw`](Self::draw) it as often as there is room to.
#[derive(Clone, Debug)]
pub struct GameView {
    art: Art,
    settings: CameraSettings,
    hero: HeroId,
    /// Unknown until the first frame says how large the view is.
    framing: Option<Framing>,
    /// Whether the player is looking ahead.
    pub looks_ahead: bool,
    sign: SignPanel,
    speech: SpeechPanel,
    particles: Particles,
    impacts: Impacts,
    motion: Motion,
    trail: Trail,
    afterimages: Afterimages,
    status_line: StatusLine,
}

impl GameView {
    pub fn new(art: Art, settings: &CameraSettings) -> Self {
        let (particles, motion, trail, afterimages, status_line) = Default::default();
        Self {
            art,
            settings: *settings,
            hero: HeroId::FIRST,
            framing: None,
            looks_ahead: false,
            sign: SignPanel::default(),
            speech: SpeechPanel::default(),
            particles,
            impacts: Impacts::default(),
            motion,
            trail,
            afterimages,
            status_line,
        }
    }

    /// Turns to another of the world's heroes.
    pub fn follow(&mut self, hero: HeroId) {
        (self.hero, self.framing) = (hero, None);
    }

    /// Takes new camera settings without a jump in the picture.
    pub fn tune(&mut self, settings: &CameraSettings) {
        self.settings = *settings;
        self.framing.iter_mut().for_each(|framing| framing.camera.tune(settings));
    }

    /// Where the picture of a game goes in `area`, under the status line if it has one.
    pub fn viewport_in(area: Area, has_hud: bool, view: View, medium: impl Into<Medium>) -> Viewport {
        Viewport::for_view(view, split(area, has_hud.into()).1, medium)
    }

    /// The cells of the last frame that a notice should not cover: the hero, their way and any sign.
    pub fn busy_cells(&self, world: &World) -> Option<Area> {
        let KeepClear { hero, way, .. } = self.keep_clear(world, self.framing.as_ref()?);
        [Some(hero), Some(way), self.sign.place(), self.speech.place()]
            .into_iter()
            .flatten()
            .filter(|it| !it.is_empty())
            .reduce(Area::union)
    }

    fn keep_clear(&self, world: &World, framing: &Framing) -> KeepClear {
        let (heading, viewport) = (framing.camera.heading(world), framing.viewport());
        let [hero, way, jump] = [heading.hero, heading.way, heading.jump].map(|rect| viewport.cells_of(rect));
        KeepClear { hero, way, jump }
    }

    /// Hears of a tick that `world` has just made.
    pub fn tick(&mut self, world: &World, step: &TickReport) {
        let hero = &world.heroes()[self.hero];
        self.motion = step.motion(self.hero);
        self.particles.tick(&step.events, hero.hitbox());
        self.impacts.tick(world, self.hero, &step.events, &mut self.particles);
        self.afterimages.tick(world, self.hero);
        self.trail.tick(hero);
        if let Some(framing) = &mut self.framing {
            framing.tick(world, self.looks_ahead);
        }
    }

    /// Paints all of `area`, or says there that it is too small.
    pub fn draw(&mut self, world: &World, how: &RenderOptions, area: Area, surface: &mut dyn Surface) {
        let area = area.intersection(surface.area());
        if hud::draw_if_too_small(SMALLEST_WINDOW, area, surface) {
            return;
        }
        let styles = Styles::new(how.depth, how.painter);
        let (_, below_hud) = split(area, how.hud.is_some().into());
        let viewport =
            Self::viewport_in(area, how.hud.is_some(), how.view, Medium::new(how.painter, how.cell, &self.art));
        if viewport.area != below_hud {
            surface.text(area).set_style(area, styles.panel);
        }
        if let Some(hud) = how.hud {
            let row = Area { y: viewport.area.y - 1, height: 1, ..viewport.area };
            let hud = Hud { gauges: Gauges::of(world, self.hero), ..hud };
            self.status_line.draw(&hud, world, &styles, row, surface);
        }

        // The readout has rows of its own, and so covers nothing.
        let (readout, view) = split(viewport.area, if how.has_overlay() { READOUT_ROWS } else { 0 });
        let framing = self.frame(world, Viewport { area: view, ..viewport });
        let scene_view = self.scene_view(world, framing.viewport());
        let (world, viewport) = scene_view.as_ref().map_or((world, framing.viewport()), |(world, it)| (world, *it));
        if how.has_overlay() {
            let Self { hero, motion, trail, .. } = &*self;
            let (phase, zone) = (how.phase, viewport.scale.rect(framing.camera.dead_zone(world)));
            let overlay = Overlay { world, hero: *hero, motion, phase, trail, zone, colors: how.display };
            let mut picture = self.setting(world, how, overlay.viewport(viewport));
            picture.moving(Vec2::ZERO, |picture| overlay.draw_ground(picture));
            self.draw_heroes(world, how, Vec2::ZERO, &mut picture);
            overlay.draw_boxes(&mut picture);
            picture.show(surface);
            overlay.write(&styles, readout, surface.text(readout));
        } else {
            // A slow link has no room for a shake.
            let shakes = how.effects.shake && how.decoration;
            let viewport = if shakes { self.impacts.shaken(viewport, world.room_of(self.hero)) } else { viewport };
            let mut picture = self.setting(world, how, viewport);
            self.draw_heroes(world, how, framing.nudge(), &mut picture);
            picture.show(surface);
        }

        let hitbox = world.heroes()[self.hero].hitbox();
        if how.phase.is_none() {
            others::draw_tags(how.others, hitbox, &viewport, &styles, surface);
        }
        self.draw_speech(world, how, &viewport, &styles, surface);
        let has_signs = how.hud.is_some() && how.phase.is_none() && how.words.is_none() && !world.is_staged();
        match how.sign.or(world.sign_at(self.hero)).filter(|_| has_signs) {
            Some(text) => {
                let clear = self.keep_clear(world, &framing);
                self.sign.draw(text, &clear, &styles, view, surface);
            }
            None => self.sign.hide(),
        }
    }

    /// The world and the viewport to draw, while a scene has taken the camera from the hero.
    fn scene_view(&self, world: &World, own: Viewport) -> Option<(World, Viewport)> {
        let (corner, middle) = panned(world, self.hero, own.visible(), world.pan()?);
        let mut viewport = Viewport::new(own.area, own.scale, corner);
        // A terminal can scroll whole rows of cells.
        viewport.origin.y -= if let super::Scale::Blocks(_) = own.scale { viewport.origin.y.rem_euclid(2) } else { 0 };
        Some((world.seen_from(middle), viewport))
    }

    fn draw_speech(
        &mut self,
        world: &World,
        how: &RenderOptions,
        viewport: &Viewport,
        styles: &Styles,
        surface: &mut dyn Surface,
    ) {
        let Some(words) = how.words.filter(|_| how.phase.is_none()) else { return self.speech.hide() };
        let hitbox = world.heroes()[self.hero].hitbox();
        // The hero's ears reach out of their hitbox.
        let [hero, around_hero] = [0.25, 1.0].map(|margin| viewport.cells_of(hitbox.grown(margin, margin)));
        let speaker = words.speaker.map(|it| viewport.cells_of(it.hitbox.grown(0.25, 0.25))).unwrap_or_default();
        let medium = Medium::new(how.painter, how.cell, &self.art);
        let portrait = words.speaker.and_then(|it| Portrait::of(it, &self.art, world.look_of(self.hero), medium));
        self.speech.draw(&words, portrait, Listeners { hero, around_hero, speaker }, styles, viewport.area, surface);
    }

    /// The framing for a viewport of this size. A new size, or a hero who has been put elsewhere, makes a cut.
    fn frame(&mut self, world: &World, viewport: Viewport) -> Framing {
        self.framing.take_if(|framing| !framing.move_to(viewport) || framing.camera.has_lost_hero(world));
        *self.framing.get_or_insert_with(|| Framing::new(viewport, world, self.hero, &self.settings))
    }

    /// All but the heroes.
    fn setting(&self, world: &World, how: &RenderOptions, viewport: Viewport) -> Picture<'_> {
        let detail = Detail {
            parallax: how.display.parallax,
            sparse: !how.decoration,
            animated_tiles: how.decoration,
            secrets: false,
            bumps: &self.particles.bumps(),
            without_heroes: true,
            bare: how.has_overlay(),
            effects: how.effects,
            look: Some(world.look_of(self.hero)),
            area: world.area_of(self.hero),
        };
        let steady = if how.effects.flash { None } else { world.without_blinking() };
        let mut picture = Picture::of(&self.art, steady.as_ref().unwrap_or(world), viewport, how.depth, detail);
        if steady.is_some() {
            let is_changing = |tile| matches!(tile, Tile::SwitchBlock(wire) if world.is_about_to_change(wire.channel));
            for pos in viewport.visible().tiles().iter().filter(|&pos| is_changing(world.tile(pos))) {
                picture.tint(pos.rect(), WARNING, 0.4);
            }
        }
        if let Some(ghost) = &how.ghost {
            picture.ghost(ghost);
        }
        let is_decorated = how.decoration && how.display.particles && !how.has_overlay();
        if is_decorated {
            self.afterimages.draw(&mut picture);
        }
        self.particles.draw(&mut picture, is_decorated);
        self.hide_beyond_room(world, &mut picture);
        picture
    }

    /// A room smaller than the view ends in walls, and should look it. Over the level's top there is only sky.
    fn hide_beyond_room(&self, world: &World, picture: &mut Picture) {
        let (view, room) = (picture.canvas.bounds(), picture.viewport.scale.rect(world.room_of(self.hero)));
        let above = DotRect { bottom: if room.top > 0 { room.top } else { view.top }, ..view };
        let below = DotRect { top: room.bottom, ..view };
        for beyond in [DotRect { right: room.left, ..view }, DotRect { left: room.right, ..view }, above, below] {
            picture.moving(Vec2::ZERO, |picture| picture.canvas.fill(beyond, Shade::BLACK));
        }
    }

    /// The player's own comes last, so that nothing hides it.
    fn draw_heroes(&self, world: &World, how: &RenderOptions, nudge: Vec2, picture: &mut Picture) {
        let is_tinted = |figure: &Figure| how.others.iter().any(|other| other.figure == *figure);
        let partners = world.heroes().present().filter(|&id| id != self.hero).map(|id| world.figure_of(id));
        partners.filter(|figure| !is_tinted(figure)).for_each(|figure| picture.figure(&figure));
        how.others.iter().for_each(|other| other.draw(picture));

        let hero = world.figure_of(self.hero);
        let hero = Figure { hitbox: hero.hitbox.moved(nudge), ..hero };
        if how.has_overlay() {
            picture.figure(&hero)
        } else {
            self.impacts.draw(&hero, picture)
        }
        let (sparse, bare) = (!how.decoration, how.has_overlay());
        if picture.front(world, Detail { sparse, bare, animated_tiles: true, ..Detail::default() }, Stage::OverHeroes) {
            self.hide_beyond_room(world, picture);
        }
    }
}

/// The first `rows` of `area`, and the rest.
fn split(area: Area, rows: u16) -> (Area, Area) {
    (Area { height: rows, ..area }, Area { y: area.y + rows, height: area.height - rows, ..area })
}
