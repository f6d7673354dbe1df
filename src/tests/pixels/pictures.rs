//! Single pictures, against those that half-blocks make of the same scene.

use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect as Area, Size};
use ratatui::style::Color;

use super::{SAMPLER, Screenshot, Window, assert_same};
use crate::game::config::{Painter, View};
use crate::game::level::{LoadedLevel, Pack};
use crate::platform::terminal::CellSize;
use crate::render::{Art, Detail, GameView, Medium, Picture, Scale, Viewport};
use crate::sim::{Entry, Input, Rules, Theme, Vec2, World};
use crate::support::{ColorDepth, Folder, Source};

/// In tiles.
const VIEW: Size = Size::new(20, 12);

struct Shot {
    art: Art,
    world: World,
    detail: Detail<'static>,
}

impl Shot {
    fn of(level: &str, sprites: &[(&str, &str)]) -> Self {
        let files = sprites.iter().map(|(name, text)| (format!("sprites/{name}.txt"), text.as_bytes().into()));
        let folder = Folder::in_memory(Path::new("p"), files.chain([("pack.toml".into(), Vec::new())]));
        let content = Pack::unpacked(Path::new("p"), folder).unwrap().content();
        let (art, loaded) = (Art::of(&content), LoadedLevel::parse_with(Source::new("a", level), content).unwrap());
        assert_eq!(art.decode_all(), []);
        let detail = Detail { parallax: true, animated_tiles: true, ..Detail::default() };
        Self { art, world: World::new(loaded.level, &Rules::default(), Entry::default()), detail }
    }

    /// With `tile` of the screen's pixels to a tile.
    fn in_pixels(&self, tile: u16, corner: Vec2) -> Screenshot {
        let cell = CellSize { width: tile / 4, height: tile / 2 };
        let scale = Scale::smallest(Medium::new(Painter::Pixels, Some(cell), &self.art));
        let mut window = Window::new(Size::new(4 * VIEW.width, 2 * VIEW.height), cell);
        let viewport = Viewport::new(window.size.into(), scale, corner);
        window.show(|frame| {
            Picture::of(&self.art, &self.world, viewport, ColorDepth::TrueColor, self.detail).show(frame)
        });
        window.screenshot()
    }

    /// With 8 pixels to a tile, each of `zoom` half-blocks.
    fn in_half_blocks(&self, zoom: u16, corner: Vec2) -> Screenshot {
        let area = Area::new(0, 0, 8 * zoom * VIEW.width, 4 * zoom * VIEW.height);
        let viewport = Viewport::new(area, Scale::new(Painter::Blocks, 8, zoom as u8), corner);
        let mut buffer = Buffer::empty(area);
        Picture::of(&self.art, &self.world, viewport, ColorDepth::TrueColor, self.detail).show(&mut buffer);
        let pixel = |x: u16, y: u16| {
            let cell = &buffer[(x * zoom, y * zoom / 2)];
            let is_ink = matches!((cell.symbol(), y * zoom % 2), ("█", _) | ("▀", 0) | ("▄", 1));
            let Color::Rgb(red, green, blue) = (if is_ink { cell.fg } else { cell.bg }) else { return None };
            Some([red, green, blue])
        };
        (0..8 * VIEW.height).flat_map(|y| (0..8 * VIEW.width).map(move |x| pixel(x, y))).collect()
    }
}

#[test]
fn it_draws_what_half_blocks_draw() {
    let flood = format!("objects = [{{ kind = 'flood', x = 0, y = 10 }}]\n{SAMPLER}");
    for (name, level) in [("the sampler", SAMPLER), ("the flood", &flood)] {
        let mut shot = Shot::of(level, &[]);
        for x in [0.0, 3.25, 11.0, 27.5] {
            (0..25).for_each(|_| _ = shot.world.step(Input::empty()));
            let corner = Vec2::new(x, 0.0);
            assert_same(&shot.in_pixels(8, corner), &shot.in_half_blocks(2, corner), 160, &format!("{name} at {x}"));
        }
    }
}

#[test]
fn every_themes_backdrop_is_that_of_half_blocks() {
    for theme in Theme::ALL {
        let level = format!("theme = '{}'\ntiles = '''\n{}@.F\n###\n'''", theme.name(), "...\n".repeat(10));
        let mut shot = Shot::of(&level, &[]);
        shot.detail.parallax = false;
        for x in [10.0, 33.5] {
            let corner = Vec2::new(x, 0.0);
            assert_same(&shot.in_pixels(8, corner), &shot.in_half_blocks(1, corner), 160, theme.name());
        }
    }
}

#[test]
fn pixels_are_sharp_squares_and_the_view_moves_by_the_screens() {
    let mut shot = Shot::of(SAMPLER, &[]);
    shot.detail.parallax = false;
    let small = shot.in_pixels(8, Vec2::new(22.0, 0.0));
    for shift in 0..3 {
        let large = shot.in_pixels(24, Vec2::new(22.0 + shift as f64 / 24.0, 0.0));
        let shared = || (0..288).flat_map(|y| (0..477).map(move |x| (x, y)));
        let shown = shared().map(|(x, y)| large[y * 480 + x]).collect();
        assert_same(&shown, &shared().map(|(x, y)| small[y / 3 * 160 + (x + shift) / 3]).collect(), 477, "three times");
    }
}

#[test]
fn a_layer_slides_at_its_pixel_speed() {
    let layer = "{ color = '#f00', speed = 1, pixel_speed = 0.25, width = 40, shapes = ['box 10,0 11,20'] }";
    let shot = Shot::of(&format!("tiles = '''\n@.F\n###\n'''\nbackdrop.layer = [{layer}]"), &[]);
    let edge = |picture: Screenshot| picture.iter().position(|&pixel| pixel == Some([255, 0, 0])).unwrap();
    let corner = Vec2::new(4.5, -10.0);
    assert_eq!(edge(shot.in_pixels(24, corner)), 240 - 27);
    assert_eq!(edge(shot.in_half_blocks(1, corner)), 80 - 36);
}

#[test]
fn finer_art_shows_in_full_where_a_tile_has_room_for_it() {
    let checks =
        "ink r #ff0000\nink u #0000ff\n\n[16 idle]\n".to_owned() + &"rurururururururu\nurururururururur\n".repeat(8);
    let level = "tiles = '''\nB...@.F\n#######\n'''";
    let shot = Shot::of(level, &[("brick", &checks)]);
    for zoom in [1, 2] {
        let picture = shot.in_pixels(16 * zoom as u16, Vec2::ZERO);
        for (x, y) in (0..16 * zoom).flat_map(|y| (0..16 * zoom).map(move |x| (x, y))) {
            let color = if (x / zoom + y / zoom) % 2 == 0 { [255, 0, 0] } else { [0, 0, 255] };
            assert_eq!(picture[y * 320 * zoom + x], Some(color));
        }
    }
    let corner = Vec2::new(0.0, -10.0);
    let brick = |picture: Screenshot| picture[80 * 160..][..8].to_vec();
    assert_eq!(brick(shot.in_pixels(8, corner)), brick(shot.in_half_blocks(2, corner)));

    let plain = "like fine\nink g #00ff00\n\n[8 idle]\n".to_owned() + &"gggggggg\n".repeat(8);
    let replaced = Shot::of(level, &[("fine", &checks), ("brick", &plain)]);
    assert_eq!(replaced.in_pixels(16, Vec2::ZERO)[..16], [Some([0, 255, 0]); 16]);
}

#[test]
fn a_window_of_80x24_shows_26_by_14_tiles_wherever_a_tile_then_has_16_pixels() {
    let art = Art::load();
    for (width, height) in (6..=40).flat_map(|width| (10..=80).map(move |height| (width, height))) {
        let medium = Medium::new(Painter::Pixels, CellSize::new(width, height), &art);
        let viewport = GameView::viewport_in(Area::new(0, 0, 80, 24), true, View::Auto, medium);
        let (visible, tile) = (viewport.visible(), viewport.scale.finest().tile_dots().x);
        assert!(visible.w >= 26.0 && visible.h >= 14.0 && tile >= 16, "{width}x{height} shows {visible:?}");
        assert!(visible.w <= 40.0 && visible.h <= 24.0, "{width}x{height} shows {visible:?}");
    }
}
