//! How sprites come out in quadrants, sextants and octants, read back from the characters on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Color;
use ratatui::symbols::pixel::{OCTANTS, QUADRANTS, SEXTANTS};

use super::art::with_sprite;
use crate::game::config::Painter;
use crate::render::canvas::Brush;
use crate::render::dot_grid::DotGrid;
use crate::render::sprite::{Dots, Sheet, Sprite, SpriteFrame};
use crate::render::viewport::Dot;
use crate::render::{Art, Picture, Scale, Viewport};
use crate::sim::{Form, Look, Rgb, Theme, Vec2};
use crate::support::ColorDepth;

const FINE: [Painter; 3] = [Painter::Quadrants, Painter::Sextants, Painter::Octants];
/// Some inks of the palette. Any other colour is read as `?`.
const LETTERS: [(char, Rgb); 5] = [
    ('k', Rgb(0x1f, 0x16, 0x33)),
    ('f', Rgb(0xff, 0xf4, 0xdc)),
    ('p', Rgb(0xff, 0x8f, 0xab)),
    ('r', Rgb(0xf0, 0x30, 0x4a)),
    ('y', Rgb(0xff, 0xd8, 0x3d)),
];

type Grid = Vec<Vec<Option<Rgb>>>;

fn sprite<'a>(art: &'a Art, name: &str) -> &'a Sprite {
    art.sprite(art.theme(Theme::Fields), name).unwrap()
}

fn frames<'a>(art: &'a Art, name: &str, pose: &str, painter: Painter) -> &'a [SpriteFrame] {
    &sprite(art, name).pose_or_first(Scale::smallest(painter).into(), pose).unwrap().frames
}

/// The dots of a frame on an empty picture. Half-blocks are read as quadrants.
fn shown(art: &Art, frame: &SpriteFrame, painter: Painter, brush: Brush) -> Grid {
    let viewport = Viewport::new(Area::new(0, 0, 24, 12), Scale::smallest(painter), Vec2::ZERO);
    let mut picture = Picture::blank(art, Look::default(), viewport, ColorDepth::TrueColor);
    picture.stand(frame, Dot::new(12, 22), brush);
    let mut buffer = Buffer::empty(viewport.area);
    picture.show(&mut buffer);
    let (glyphs, rows): (&[char], u16) = match painter {
        Painter::Octants => (&OCTANTS, 4),
        Painter::Sextants => (&SEXTANTS, 3),
        _ => (&QUADRANTS, 2),
    };
    let color = |x: u16, y: u16| {
        let cell = &buffer[(x / 2, y / rows)];
        let bits = glyphs.iter().position(|&glyph| cell.symbol().starts_with(glyph)).unwrap();
        if bits >> (y % rows * 2 + x % 2) & 1 == 1 { cell.fg } else { cell.bg }
    };
    let dot = |x, y| match color(x, y) {
        Color::Rgb(red, green, blue) if color(x, y) != color(0, 12 * rows - 1) => Some(Rgb(red, green, blue)),
        _ => None,
    };
    (0..12 * rows).map(|y| (0..48).map(|x| dot(x, y)).collect()).collect()
}

fn trimmed(mut grid: Grid) -> Grid {
    grid.retain(|row| row.iter().any(Option::is_some));
    let is_used = |x: &usize| grid.iter().any(|row| row[*x].is_some());
    let used = Vec::from_iter((0..grid.first().map_or(0, Vec::len)).filter(is_used));
    grid.iter().map(|row| row[used[0]..=used[used.len() - 1]].to_vec()).collect()
}

fn lettered(grid: Grid) -> Vec<String> {
    let letter = |rgb| LETTERS.iter().find(|(_, ink)| *ink == rgb).map_or('?', |(letter, _)| *letter);
    trimmed(grid).iter().map(|row| row.iter().map(|dot| dot.map_or('.', letter)).collect()).collect()
}

/// The first frame of a pose of the sprite `name`, written as `text`.
fn cut(name: &str, text: &str, pose: &str, painter: Painter) -> Vec<String> {
    let art = with_sprite(name, text);
    lettered(shown(&art, &frames(&art, name, pose, painter)[0], painter, Brush::default()))
}

/// Every frame of the hero, with words that say which.
fn hero_frames(art: &Art, painter: Painter) -> Vec<(String, &SpriteFrame)> {
    let mut all = Vec::new();
    for name in Form::ALL.map(Form::sprite) {
        let animations = sprite(art, name).animations.iter().filter(|it| it.sheet == Sheet::Pixels(8));
        for pose in animations.flat_map(|it| &it.poses) {
            all.extend(frames(art, name, pose, painter).iter().map(|it| (format!("{name} {pose} {painter:?}"), it)));
        }
    }
    all
}

#[test]
fn the_hero_has_two_eyes_two_ears_and_no_blots_in_every_form_and_pose() {
    let art = Art::load();
    for painter in [Painter::Sextants, Painter::Octants] {
        for (which, frame) in hero_frames(&art, painter) {
            for mirrored in [false, true] {
                let rows = lettered(shown(&art, frame, painter, Brush { mirrored, ..Brush::default() }));
                let seen = format!("{which}\n{}", rows.join("\n"));
                let eyes = Vec::from_iter(rows.iter().filter(|row| row.contains('k')));
                assert!((1..=2).contains(&eyes.len()), "{seen}");
                assert!(eyes.iter().all(|row| row.contains("fkfkf") && row.matches('k').count() == 2), "{seen}");
                let furs = |row: &String| row.split(|dot| !"fp".contains(dot)).filter(|run| run.len() >= 2).count();
                let ears = rows.iter().take_while(|row| !row.contains('k')).filter(|row| furs(row) == 2);
                assert!(ears.count() >= 2, "{seen}");
            }
        }
    }
}

#[test]
fn quadrants_show_the_hero_as_half_blocks_do() {
    let art = Art::load();
    let [halves, quadrants] = [Painter::Blocks, Painter::Quadrants].map(|painter| hero_frames(&art, painter));
    assert_eq!(halves.len(), quadrants.len());
    for ((_, halves), (which, quadrants)) in halves.into_iter().zip(quadrants) {
        let usual = shown(&art, halves, Painter::Blocks, Brush::default());
        assert!(shown(&art, quadrants, Painter::Quadrants, Brush::default()) == usual, "{which}");
    }
}

#[test]
fn every_drawing_for_a_painter_shows_dot_for_dot() {
    let art = Art::load();
    let palette = art.theme(Theme::Fields).palette(Look::default());
    for name in art.sprite_costs().map(|cost| cost.name) {
        for (painter, dropped) in FINE.into_iter().zip([&[1, 2][..], &[1], &[]]) {
            let sheet = Sheet::Fine(DotGrid::of(painter).unwrap());
            for animation in sprite(&art, &name).animations.iter().filter(|it| it.sheet == sheet) {
                for frame in &animation.frames {
                    let Dots::Pixels(inks) = &frame.dots else { panic!("{name} is text") };
                    let colors = Vec::from_iter(inks.iter().map(|ink| ink.map(|ink| palette.shade(ink).rgb)));
                    let rows = colors.chunks(frame.size.x as usize).enumerate();
                    let drawn = rows.filter(|(y, _)| !dropped.contains(&(y % 4))).map(|(_, row)| row.to_vec());
                    let is_same = trimmed(shown(&art, frame, painter, Brush::default())) == trimmed(drawn.collect());
                    assert!(is_same, "a cell of {name} {:?} has three colours in {painter:?}", animation.poses);
                }
            }
        }
    }
}

#[test]
fn an_outline_takes_no_colour_from_a_cell_and_fills_no_gap() {
    let drawing = ["ff..ff", "fp..fp", "fp..fp", "ff..ff"];
    assert_eq!(cut("moth", &format!("outline 8\n[8 idle]\n{}", drawing.join("\n")), "idle", Painter::Octants), drawing);
}

#[test]
fn a_dark_dot_on_the_edge_of_a_figure_is_kept_as_an_eye() {
    let rows = cut("moth", "outline 8\n[8 idle]\nfkfk\nfkfk\nf.f.\nf.f.", "idle", Painter::Octants);
    assert_eq!(rows[..2], ["fkfk", "fkfk"]);
}

#[test]
fn a_figure_moves_aside_to_suit_the_cells_and_its_frames_move_together() {
    // Alone, the second frame would suit the cells where it is.
    let text = format!("outline 8\n[8 idle]\n{}", ".ffrr... ..fffr..\n.fkry... ..fffy..\n".repeat(2));
    assert_eq!(cut("moth", &text, "idle", Painter::Octants), ["ffrr", "fkry", "ffrr", "fkry"]);
    let art = with_sprite("moth", &text);
    let left = |frame| shown(&art, frame, Painter::Octants, Brush::default())[43].iter().position(Option::is_some);
    assert_eq!(Vec::from_iter(frames(&art, "moth", "idle", Painter::Octants).iter().map(left)), [Some(22), Some(23)]);
}

#[test]
fn every_sprite_is_the_same_when_flipped() {
    let art = Art::load();
    for name in art.sprite_costs().filter(|cost| cost.longest_side <= 3).map(|cost| cost.name) {
        for painter in FINE {
            let frame = &frames(&art, &name, "idle", painter)[0];
            let flipped = Brush { mirrored: true, upside_down: true, ..Brush::default() };
            let mut turned_back = trimmed(shown(&art, frame, painter, flipped));
            turned_back.reverse();
            turned_back.iter_mut().for_each(|row| row.reverse());
            assert!(turned_back == trimmed(shown(&art, frame, painter, Brush::default())), "{name} in {painter:?}");
        }
    }
}

#[test]
fn a_drawing_for_one_painter_is_used_there_alone() {
    let text = "[8 idle]\nrr\n\n[8 fly]\nyy\n\n[sextants fly]\nff\nfk\nkf\nff";
    assert_eq!(cut("moth", text, "fly", Painter::Sextants), ["ff", "fk", "kf", "ff"]);
    assert_eq!(cut("moth", text, "fly", Painter::Octants), ["yy"]);
    assert_eq!(cut("moth", text, "undrawn", Painter::Sextants), ["rr"]);
}

#[test]
fn a_pose_that_is_drawn_again_replaces_the_old_one_in_every_painter() {
    let text = format!("like walker\n[8 walk]\n{}", "yyyy\n".repeat(4));
    for painter in FINE {
        assert!(cut("walker", &text, "walk", painter).iter().all(|row| row == "yyyy"), "{painter:?}");
    }
}

#[test]
fn a_sprite_for_one_painter_alone_is_refused() {
    let problems = with_sprite("moth", "[octants idle]\nrr").decode_all();
    assert!(problems[0].one_line().contains("add a drawing for the rest"), "{problems:?}");
}
