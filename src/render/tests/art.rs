//! Everything that the simulation can show has been drawn, at every size and in characters.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use crate::game::config::Painter;
use crate::game::content::{ContentFiles, PackContent};
use crate::render::sprite::{Dots, Sheet};
use crate::render::{Art, Icon, Scale, TILE_SIZES};
use crate::sim::{Figure, Form, Kind, Look, Move, Shape, Theme, Thing, Tile, Value, Vec2};
use crate::support::{ColorDepth, Folder};

fn scales() -> impl Iterator<Item = Scale> {
    let others = [Painter::Quadrants, Painter::Sextants, Painter::Octants, Painter::Chars].map(Scale::smallest);
    TILE_SIZES.map(|size| Scale::new(Painter::Blocks, size, 1)).into_iter().chain(others)
}

/// Each kind as it comes, and again with each option of each of its choices, such as a boss's look.
fn things() -> Vec<Thing> {
    let mut things: Vec<_> = Kind::all().map(Thing::plain).collect();
    for kind in Kind::all() {
        for setting in kind.settings() {
            if let Shape::Choice { options, .. } = setting.shape {
                let choosing = |option| Thing::new(kind, [(setting.name, Value::Choice(option))].into());
                things.extend(options().into_iter().map(choosing));
            }
        }
    }
    things
}

fn icons(thing: &Thing) -> Vec<Icon> {
    let mut figures: Vec<Figure> = Vec::new();
    thing.preview(Vec2::new(5.0, 20.0), &|_| Tile::Air, &mut figures);
    let tile = thing.tile().filter(|&tile| tile != Tile::Air);
    // The line along an area's edge has no thickness, and would lie just outside an icon.
    figures.iter_mut().for_each(|Figure { hitbox, .. }| (hitbox.w, hitbox.h) = (hitbox.w.max(1.0), hitbox.h.max(1.0)));
    figures.into_iter().map(Icon::Figure).chain(tile.map(Icon::Tile)).collect()
}

fn drawn(art: &Art, icon: Icon, theme: Theme, scale: Scale, depth: ColorDepth) -> Buffer {
    let mut buffer = Buffer::empty(Area::new(0, 0, 16, 8));
    icon.draw(art, Look::of(theme), scale, depth, buffer.area, &mut buffer);
    buffer
}

#[test]
fn everything_in_the_catalog_shows_in_every_theme_at_every_scale_and_depth() {
    let art = Art::load();
    for thing in things().iter().filter(|thing| thing.tile() != Some(Tile::Air)) {
        let icons = icons(thing);
        assert!(!icons.is_empty(), "{:?} has no look", thing.kind);
        for (icon, theme) in icons.into_iter().flat_map(|icon| Theme::ALL.map(|theme| (icon, theme))) {
            for (scale, depth) in scales().flat_map(|scale| super::DEPTHS.map(|depth| (scale, depth))) {
                let is_scenery = matches!(icon, Icon::Tile(Tile::Scenery(_)));
                let may_fade = is_scenery && scale != Scale::Chars && depth == ColorDepth::Ansi16;
                let blank = drawn(&art, Icon::Tile(Tile::Air), theme, scale, depth);
                let shows = drawn(&art, icon, theme, scale, depth) != blank;
                assert!(shows || may_fade, "{icon:?} is invisible in {theme:?} at {scale:?}, {depth:?}");
            }
        }
    }
}

#[test]
fn poses_that_tell_the_player_something_are_drawn() {
    let art = Art::load();
    let moves = String::from_iter(Move::ALL.iter().flat_map(|which| [" ", which.traits().pose]));
    let hero = &*format!("idle walk run skid jump fall crouch throw climb wave dead slide swim clamber{moves}");
    let boss = "idle walk windup charge leap throw summon stunned";
    let Shape::Choice { options: looks, .. } = Kind::named("boss").unwrap().setting("look").unwrap().shape else {
        panic!("a boss's look is a choice");
    };
    let mut wanted: Vec<_> = Form::ALL.map(|form| (format!("hero-{}", form.name()), hero)).into();
    wanted.extend(looks().into_iter().map(|look| (look.into(), boss)));
    let others = [
        ("walker", "walk squashed"),
        ("shelled", "walk shell spin"),
        ("sentry", "walk shell spin"),
        ("checkpoint", "idle active"),
        ("flag", "idle locked"),
        ("wings", "flap"),
        ("alert", "idle"),
        ("daze", "idle"),
    ];
    wanted.extend(others.map(|(name, poses)| (name.into(), poses)));
    for (name, poses) in wanted {
        let sprite = art.sprite(art.theme(Theme::Fields), &name).unwrap_or_else(|| panic!("there is no {name}"));
        for (pose, scale) in poses.split(' ').flat_map(|pose| scales().map(move |scale| (pose, scale))) {
            assert!(sprite.pose(scale.into(), pose).is_some(), "{name} has no {pose} at {scale:?}");
        }
    }
}

#[test]
fn no_two_things_look_alike_in_characters_without_colour() {
    let art = Art::load();
    let mut seen = HashMap::new();
    for icon in things().iter().flat_map(icons) {
        let (name, pose) = match icon {
            Icon::Tile(Tile::Scenery(_)) => continue,
            Icon::Tile(tile) => (tile.sprite().unwrap(), "cap"),
            Icon::OwnTile(_, sprite) => (sprite, "cap"),
            Icon::Figure(figure) => (figure.sprite, figure.pose),
        };
        let frame =
            art.sprite(art.theme(Theme::Fields), name).unwrap().pose_or_first(Sheet::Text, pose).unwrap().frame(0, 0);
        let Dots::Text { glyphs, .. } = &frame.dots else { panic!("{name} is not text") };
        assert_eq!(*seen.entry(glyphs).or_insert(name), name);
    }
}

#[test]
fn the_manuals_example_is_a_whole_sprite() {
    let manual = include_str!("../../../docs/art.md");
    let example = manual.split("```").find_map(|block| block.strip_prefix("sprite")).unwrap();
    let art = with_sprite("moth", example);
    let moth = art.sprite(art.theme(Theme::Fields), "moth").unwrap();
    assert!(scales().all(|scale| moth.pose(scale.into(), "walk").is_some()));
}

pub fn with_sprite(name: &str, text: &str) -> Art {
    let folder = Folder::in_memory("".as_ref(), [(format!("sprites/{name}.txt"), text.into())]);
    Art::of(&PackContent::of(ContentFiles::list(folder, |_| false), &Default::default()))
}

#[test]
fn every_built_in_file_parses() {
    assert_eq!(Vec::from_iter(Art::load().decode_all().iter().map(|problem| problem.one_line())), [""; 0]);
}

#[test]
fn one_size_gives_them_all_and_frames_follow_the_clock() {
    let art = with_sprite("moth", &format!("[16 fly every 5]\n{}", "rrrrrrrrbbbbbbbb bbbbbbbbrrrrrrrr\n".repeat(16)));
    let moth = art.sprite(art.theme(Theme::Fields), "moth").unwrap();
    for size in TILE_SIZES {
        let fly = moth.pose(Sheet::Pixels(size), "fly").unwrap();
        let [Dots::Pixels(first), Dots::Pixels(second)] = [4, 5].map(|tick| &fly.frame(tick, 0).dots) else { panic!() };
        assert_eq!(first.len(), usize::from(size * size));
        assert!(first[0] != second[0] && first[0] == second[usize::from(size) - 1]);
    }
    assert!(moth.pose(Sheet::Text, "fly").is_some());
}

#[test]
fn a_sprite_that_is_like_a_replaced_one_changes_with_it() {
    let arts = [Art::load(), with_sprite("hero-big", "like hero-big\nink f b")];
    let [usual, dyed] = [0, 1].map(|index| arts[index].sprite(arts[index].theme(Theme::Fields), "hero-fire").unwrap());
    assert!(usual != dyed && usual.animations.len() == dyed.animations.len());
}
