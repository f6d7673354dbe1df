//! What the painters with more than two dots in a cell must keep.

use std::collections::HashSet;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect as Area;
use ratatui::style::Color;

use crate::game::config::Painter;
use crate::render::{Art, Picture, Scale, Viewport};
use crate::sim::{Figure, Form, Look, Rect, Vec2};
use crate::support::ColorDepth;

const FINE: [Painter; 3] = [Painter::Quadrants, Painter::Sextants, Painter::Octants];

/// The cells that a figure standing at `feet` takes on an empty picture.
fn cells(art: &Art, painter: Painter, sprite: &'static str, feet: Vec2) -> Vec<Cell> {
    let viewport = Viewport::new(Area::new(0, 0, 24, 12), Scale::smallest(painter), Vec2::ZERO);
    let mut picture = Picture::blank(art, Look::default(), viewport, ColorDepth::TrueColor);
    picture.figure(&Figure::new(sprite, "idle", Rect::standing(feet, Vec2::new(0.75, 1.0))));
    let mut buffer = Buffer::empty(viewport.area);
    picture.show(&mut buffer);
    let empty = buffer.content[0].clone();
    buffer.content.into_iter().filter(|cell| *cell != empty).collect()
}

#[test]
fn a_figure_looks_the_same_wherever_it_moves() {
    let art = Art::load();
    for painter in FINE {
        let at = |step: i32| {
            cells(&art, painter, Form::Small.sprite(), Vec2::new(2.0, 3.0) + Vec2::new(0.07, 0.05) * step.into())
        };
        assert!(at(0).len() >= 6, "{painter:?}");
        (1..30).for_each(|step| assert_eq!(at(step), at(0), "{painter:?}"));
    }
}

#[test]
fn a_walker_keeps_the_whites_of_its_eyes() {
    let art = Art::load();
    for painter in FINE {
        let cells = cells(&art, painter, "walker", Vec2::new(2.0, 3.0));
        let colors: HashSet<_> = cells.iter().flat_map(|cell| [cell.fg, cell.bg]).collect();
        assert!(colors.iter().any(|color| matches!(color, Color::Rgb(230.., 230.., 200..))), "{painter:?} {colors:?}");
    }
}

#[test]
fn each_painter_keeps_to_the_characters_that_its_terminals_have() {
    let art = Art::load();
    let highest = |painter| {
        let cells = [Form::Small.sprite(), "walker"].map(|sprite| cells(&art, painter, sprite, Vec2::new(2.0, 3.0)));
        Vec::from_iter(cells.iter().flatten().flat_map(|cell| cell.symbol().chars()).filter(|&it| it > '\u{259f}'))
    };
    assert_eq!(highest(Painter::Quadrants), Vec::<char>::new());
    let sextants = highest(Painter::Sextants);
    assert!(!sextants.is_empty() && sextants.iter().all(|it| ('\u{1fb00}'..='\u{1fb3b}').contains(it)));
    assert!(highest(Painter::Octants).iter().any(|it| ('\u{1cd00}'..='\u{1cde5}').contains(it)));
}
