//! The canvas of real pixels. It paints nothing itself: it lists what is drawn, for the terminal to put together.
//!
//! What is drawn stands still in the level, and will be baked into chunks, unless it is drawn [in motion](PixelCanvas::motion).

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use ratatui::layout::Position;

use super::Brush;
use crate::platform::terminal::graphics::{CLEAR, Drawing, Layer, Loose, PixelRect, Raster, Rgba, Stamp};
use crate::platform::terminal::{PackedCell, Surface};
use crate::render::color::Shade;
use crate::render::medium::Pixels;
use crate::render::shared_cache::SharedCache;
use crate::render::sprite::{Dots, SpriteFrame};
use crate::render::theme::Palette;
use crate::render::viewport::{Dot, DotRect, Viewport};
use crate::sim::Rgb;

/// The rasters of one frame, by the fingerprint of the palette, the brush, and how many copies they have across and down.
pub type Rasters = SharedCache<(u64, Brush, Dot), Raster>;

/// Whole figures that were made from a frame and its edges, by a hash of the parts.
pub type Fused = SharedCache<u64, Raster>;

/// In tiles. The parts of a larger figure are moved one by one, since it may fill the view.
const LARGEST_FUSED: i32 = 32;
const FAINT: u8 = 110;
const RECENT_FRAMES: usize = 128;

#[derive(Debug)]
pub struct PixelCanvas {
    /// Whole chunks, from some way outside the view.
    pub bounds: DotRect,
    pub pixels: Pixels,
    /// The part of the level that shows, in the screen's pixels.
    pub view: DotRect,
    /// While something that moves is drawn: how many of the screen's pixels it is off the art's grid.
    pub motion: Option<Dot>,
    drawing: Drawing,
    layer: Layer,
    /// Whether that layer is to have chunks of its own.
    is_apart: bool,
    /// The rasters lately used, each after the address of its frame. Tiles are the same few over and over.
    recent: Vec<Option<(usize, Brush, usize)>>,
    /// The same for small fills.
    solids: Vec<(Dot, Rgba, usize)>,
}

impl PixelCanvas {
    /// Its `background` is bands of equal height, which stay where they are on the screen.
    pub fn new(viewport: Viewport, pixels: Pixels, background: &[Shade]) -> Self {
        let (area, bounds, corner) = (viewport.area, viewport.surroundings(), viewport.finest().origin);
        let size = pixels.cell.pixels_of(area);
        let (width, height, count) = (size.width(), size.height(), background.len() as i32);
        let band = |(index, shade): (i32, &Shade)| {
            let place =
                PixelRect { left: 0, top: index * height / count, right: width, bottom: (index + 1) * height / count };
            Loose::Fill(place, rgba(shade.rgb, u8::MAX))
        };
        let layer = Layer { stamps: Vec::new(), loose: (0..).zip(background).map(band).collect() };
        let drawing = Drawing {
            area,
            cell: pixels.cell,
            zoom: pixels.zoom.into(),
            tile: pixels.size.into(),
            reach: bounds.into(),
            corner: (corner.x, corner.y),
            rasters: Vec::new(),
            layers: Vec::new(),
        };
        let (view, recent) = (DotRect::new(corner, Dot::new(width, height)), vec![None; RECENT_FRAMES]);
        Self { bounds, pixels, view, motion: None, drawing, layer, is_apart: true, recent, solids: Vec::new() }
    }

    pub fn keep_apart(&mut self) {
        self.end_layer();
        self.is_apart = true;
    }

    fn end_layer(&mut self) {
        self.drawing.push(std::mem::take(&mut self.layer), std::mem::take(&mut self.is_apart));
    }

    #[inline]
    fn stamp(&mut self, stamp: Stamp) {
        if !self.layer.loose.is_empty() {
            self.end_layer();
        }
        self.layer.stamps.push(stamp);
    }

    pub fn fill(&mut self, rect: DotRect, color: Rgb, opacity: f32) {
        let (color, rect) = (rgba(color, (opacity * 255.0).round() as u8), rect.intersection(self.bounds));
        let size = rect.size();
        if size.x <= 0 || size.y <= 0 {
            return;
        }
        if self.motion.is_none() && size.x.max(size.y) <= i32::from(self.pixels.size) {
            let raster = self.solid(size, color);
            return self.stamp(Stamp { raster, place: rect.into(), cycle: 0 });
        }
        // A shape that is plotted dot by dot becomes a box or two.
        let mut place = self.on_screen(rect);
        while let Some(&Loose::Fill(last, its)) = self.layer.loose.last()
            && let Some(joined) = last.joined(place).filter(|_| its == color)
        {
            self.layer.loose.pop();
            place = joined;
        }
        self.layer.loose.push(Loose::Fill(place, color));
    }

    pub fn stand(&mut self, frame: &SpriteFrame, feet: Dot, palette: &Palette, brush: Brush) {
        let place = DotRect::new(feet - Dot::new(frame.size.x / 2, frame.size.y), frame.size);
        if PixelRect::from(place.intersection(self.bounds)).is_empty() {
            return;
        }
        let address = std::ptr::from_ref(frame).addr();
        let slot = (2 * (address / size_of::<SpriteFrame>()) + usize::from(brush.mirrored)) % RECENT_FRAMES;
        let raster = match self.recent[slot] {
            Some((known, its, raster)) if (known, its) == (address, brush) => raster,
            _ => {
                let raster = self.add(raster_of(frame, Dot::new(1, 1), palette, brush));
                self.recent[slot] = Some((address, brush, raster));
                raster
            }
        };
        // What is faint is so only for a moment.
        if self.motion.is_none() && !brush.faint {
            self.stamp(Stamp { raster, place: place.into(), cycle: frame.cycle });
        } else {
            let PixelRect { left, top, .. } = self.on_screen(place);
            self.layer.loose.push(Loose::Image { raster, left, top, clip: None });
        }
    }

    /// Repeats `frame` over `area`, from its top left corner. Many copies make one image, since a flood may fill the view.
    pub fn repeat(&mut self, frame: &SpriteFrame, area: DotRect, palette: &Palette, brush: Brush) {
        let shown = area.intersection(self.bounds);
        if PixelRect::from(shown).is_empty() {
            return;
        }
        let copies = |length: i32, side: i32, most: i32| ((length + side - 1) / side).min(most / side).max(1);
        let (size, most) = (area.size(), self.drawing.chunk());
        let copies = Dot::new(copies(size.x, frame.size.x, most.0), copies(size.y, frame.size.y, most.1));
        let (raster, clip) = (self.add(raster_of(frame, copies, palette, brush)), Some(self.on_screen(shown)));
        let step = Dot::new(copies.x * frame.size.x, copies.y * frame.size.y);
        let first = |start: i32, shown: i32, size: i32| shown - (shown - start) % size;
        for y in (first(area.top, shown.top, step.y)..shown.bottom).step_by(step.y as usize) {
            for x in (first(area.left, shown.left, step.x)..shown.right).step_by(step.x as usize) {
                let PixelRect { left, top, .. } = self.on_screen(DotRect::new(Dot::new(x, y), step));
                self.layer.loose.push(Loose::Image { raster, left, top, clip });
            }
        }
    }

    /// How many things in motion have been drawn, for [`fuse`](Self::fuse).
    pub fn mark(&self) -> usize {
        self.layer.loose.len()
    }

    /// Makes one image of those that were drawn since `mark`, in one motion, so that a lift is one thing to move and not three.
    pub fn fuse(&mut self, mark: usize, fused: &Fused) {
        let Self { drawing, layer, .. } = &*self;
        let (zoom, parts) = (drawing.zoom, layer.loose.get(mark..).unwrap_or_default());
        let Some(whole) = parts.iter().map(|part| drawing.shown(part)).reduce(PixelRect::union) else { return };
        let in_dots = |rect: PixelRect| {
            let PixelRect { left, top, right, bottom } = rect.moved(-whole.left, -whole.top);
            PixelRect { left: left / zoom, top: top / zoom, right: right / zoom, bottom: bottom / zoom }
        };
        let placed = |part: &Loose| {
            let Loose::Image { raster, left, top, .. } = *part else { return None };
            let corner = in_dots(PixelRect::new(left, top, 0, 0));
            Some((&drawing.rasters[raster], (corner.left, corner.top), in_dots(drawing.shown(part))))
        };
        let rect = in_dots(whole);
        let is_worth_it = parts.len() > 1 && !rect.is_empty() && rect.area() <= LARGEST_FUSED * drawing.tile.pow(2);
        let Some(parts) = parts.iter().map(placed).collect::<Option<Vec<_>>>().filter(|_| is_worth_it) else { return };
        let key = Vec::from_iter(parts.iter().map(|(raster, corner, clip)| (raster.key(), corner, clip)));
        let raster = fused.get(FixedState::default().hash_one(key), || {
            let mut pixels = vec![CLEAR; rect.area() as usize];
            parts.iter().for_each(|&(raster, corner, clip)| raster.draw(corner, clip, rect, &mut pixels));
            Raster::new(rect.width(), &pixels)
        });
        self.layer.loose.truncate(mark);
        self.put(raster, whole.left, whole.top);
    }

    /// Puts a raster's top left that many of the screen's pixels from the view's.
    pub fn put(&mut self, raster: Arc<Raster>, left: i32, top: i32) {
        let raster = self.add(raster);
        self.layer.loose.push(Loose::Image { raster, left, top, clip: None });
    }

    /// Fills a box that is measured in the same way.
    pub fn put_fill(&mut self, place: PixelRect, color: Rgba) {
        self.layer.loose.push(Loose::Fill(place, color));
    }

    /// The picture shows through cells that have no background.
    pub fn show(&self, surface: &mut dyn Surface) {
        let mut drawing = self.drawing.clone();
        drawing.push(self.layer.clone(), self.is_apart);
        let blanks = vec![PackedCell::BLANK; drawing.area.width.into()];
        (drawing.area.top()..drawing.area.bottom())
            .for_each(|y| surface.put(Position::new(drawing.area.x, y), &blanks));
        surface.put_drawing(drawing);
    }

    fn on_screen(&self, rect: DotRect) -> PixelRect {
        let motion = self.motion.unwrap_or_default();
        self.drawing.on_screen(rect.into()).moved(motion.x, motion.y)
    }

    fn add(&mut self, raster: Arc<Raster>) -> usize {
        self.drawing.rasters.push(raster);
        self.drawing.rasters.len() - 1
    }

    fn solid(&mut self, size: Dot, color: Rgba) -> usize {
        if let Some(&(.., raster)) = self.solids.iter().rfind(|known| (known.0, known.1) == (size, color)) {
            return raster;
        }
        let raster = self.add(Raster::solid(size.x, size.y, color).into());
        self.solids.push((size, color, raster));
        raster
    }
}

impl From<DotRect> for PixelRect {
    fn from(DotRect { left, top, right, bottom }: DotRect) -> Self {
        Self { left, top, right, bottom }
    }
}

pub fn rgba(Rgb(red, green, blue): Rgb, opacity: u8) -> Rgba {
    [red, green, blue, opacity]
}

fn raster_of(frame: &SpriteFrame, copies: Dot, palette: &Palette, brush: Brush) -> Arc<Raster> {
    let colors = if frame.is_themed { palette.fingerprint } else { 0 };
    frame.rasters.get((colors, brush, copies), || {
        let pixel = |dot: Dot| {
            let Dots::Pixels(inks) = &frame.dots else { return None };
            let ink = inks[frame.index(Dot::new(dot.x % frame.size.x, dot.y % frame.size.y), brush)]?;
            Some(rgba(brush.washed(palette.shade(ink)).rgb, if brush.faint { FAINT } else { u8::MAX }))
        };
        let size = Dot::new(copies.x * frame.size.x, copies.y * frame.size.y);
        let pixels = DotRect::new(Dot::default(), size).dots().map(|dot| pixel(dot).unwrap_or_default());
        Raster::new(size.x, &Vec::from_iter(pixels))
    })
}
