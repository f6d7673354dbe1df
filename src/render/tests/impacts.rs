//! The weight of blows, and the settings that turn shaking and flashing off.

use std::collections::HashSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::{inputs, world};
use crate::game::config::{Config, Effects, Painter};
use crate::render::{Art, GameView, RenderOptions};
use crate::support::ColorDepth;

const ALL: Effects = Effects { shake: true, flash: true };
const NO_SHAKE: Effects = Effects { shake: false, ..ALL };
const NONE: Effects = Effects { shake: false, flash: false };

const FLOOR: &str = "########################################";

/// Every frame of a run.
fn film(level: &str, run: &str, painter: Painter, effects: Effects) -> Vec<Buffer> {
    let (mut world, mut config) = (world(level), Config::default());
    config.display.particles = false;
    let mut view = GameView::new(Art::load(), &config.camera);
    let how = RenderOptions { effects, ..RenderOptions::new(painter, ColorDepth::TrueColor, &config.display) };
    let frame = |input| {
        let step = world.step(input);
        view.tick(&world, &step);
        let mut buffer = Buffer::empty(Area::new(0, 0, 40, 14));
        view.draw(&world, &how, buffer.area, &mut buffer);
        buffer
    };
    inputs(run).map(frame).collect()
}

fn level(rows: &str, more: &str) -> String {
    format!("tiles = '''\n{rows}\n{FLOOR}\n'''\n{more}")
}

fn frames_that_shake(level: &str, run: &str) -> usize {
    let [shaken, still] = [ALL, NO_SHAKE].map(|effects| film(level, run, Painter::Blocks, effects));
    shaken.iter().zip(&still).filter(|(shaken, still)| shaken != still).count()
}

#[test]
fn a_long_fall_and_a_hit_shake_the_view_briefly_and_a_jump_does_not() {
    let far_flag = ".".repeat(36) + "F";
    let standing = level(&format!("..@{far_flag}"), "");
    assert_eq!(frames_that_shake(&standing, "5, 40 jump, 40"), 0);
    assert_eq!(frames_that_shake(&level(&format!("..@{}...{far_flag}", "\n.".repeat(14)), ""), "100"), 6);
    assert_eq!(frames_that_shake(&level(&format!(".@e{far_flag}"), ""), "40"), 6);
}

#[test]
fn a_landing_squashes_the_hero_for_a_moment() {
    let frames = film(&level(&format!("..@{}F", ".".repeat(36)), ""), "5, 40 jump, 44", Painter::Blocks, NONE);
    let width = |frame: &Buffer| {
        let is_scarf =
            |x, y| [frame[(x, y)].fg, frame[(x, y)].bg].contains(&ratatui::style::Color::Rgb(0xf0, 0x30, 0x4a));
        (0..40).filter(|&x| (0..14).any(|y| is_scarf(x, y))).count()
    };
    let (widths, at_rest) = (Vec::from_iter(frames.iter().map(width)), width(&frames[2]));
    assert!(widths[45..].iter().any(|&width| width > at_rest) && widths[88] == at_rest, "{widths:?}");
}

#[test]
fn without_flashing_a_star_and_the_safety_after_a_hit_are_steady() {
    let far_flag = ".".repeat(30) + "F";
    let star = level(&format!("@*{far_flag}"), "legend.'*' = 'star'");
    let hit = level(&format!("@.e#{far_flag}"), "player.hit_points = 3\nkinds.walker.speed = 8");
    for (level, run, painter) in [(&star, "10 right, 70", Painter::Blocks), (&hit, "80", Painter::Chars)] {
        let looks = |effects| {
            let frames = film(level, run, painter, effects);
            let hero_colors = |frame: &Buffer| match painter {
                Painter::Chars => frame.content.iter().any(|cell| cell.symbol() == "@").to_string(),
                _ => format!("{:?}", Vec::from_iter(frame.content.iter().map(|cell| cell.fg))),
            };
            HashSet::<String>::from_iter(frames[62..74].iter().map(hero_colors)).len()
        };
        assert!(looks(NO_SHAKE) > 1 && looks(NONE) == 1, "{painter:?}: {} and {}", looks(NO_SHAKE), looks(NONE));
    }
}
