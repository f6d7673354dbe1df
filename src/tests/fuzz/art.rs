use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::*;
use crate::game::config::{Camera, Display, Painter};
use crate::game::level::Pack;
use crate::render::{Art, GameView, RenderOptions};
use crate::sim::{Entry, Rules, World};
use crate::support::{ColorDepth, Folder};

const SPRITES: &[&str] = &[
    "ink u r\ntext y on R\n\n[4 walk every 5]\n.u. ror\nueu oyo\n\n[text walk]\n<> ()\n",
    "[8 walk]\nrrrr\nr..r\n[8 squashed]\nrr\n",
    "# A comment\n[6 walk]\n.ww.\nwkkw\n",
];
const SPRITE_WORDS: &[&str] =
    &["[4 walk]", "[text walk]", "every", "ink ", "text ", " on ", "r", "..", "#ff0000", "ground", "png"];

const THEMES: &[&str] = &[
    "like = 'forest'\nsky = ['#79b896 72 black', '#102030']\n[materials]\nground = '#80543a 94 red'\n[sprites]\ntree = 'pine'\n",
    "[[layer]]\ncolor = '#589c88 66 blue'\nspeed = 0.25\nwidth = 34\nheight = 16\nshapes = ['poly 3.5,0 8,5.9 12.5,0', 'box 8,0 9,16', 'oval 8,1 3.6,2']\n",
];
const THEME_WORDS: &[&str] =
    &["poly ", "box ", "oval ", "0,0", "like = 'dusk'\n", "[[layer]]\n", "#fff", "red", "walker"];

/// Loads a pack that has the file, and draws a level that uses it.
fn draw_with(name: &str, text: &str, painter: Painter) {
    let level = "theme = 'dusk'\ntiles = '''\n@.e.TF\n######\n'''";
    let files = [("pack.toml", "levels = ['a.toml']"), ("a.toml", level), ("themes/dusk.toml", ""), (name, text)];
    let files = Folder::in_memory(Path::new("p"), files.map(|(name, text)| (name.into(), text.into())));
    let pack = Pack::unpacked(Path::new("p"), files).unwrap();
    let loaded = pack.level(&pack.levels[0]).unwrap();
    let art = Art::of(&loaded.content);
    art.decode_all().iter().for_each(assert_explained);

    let (world, display) = (World::new(loaded.level, &Rules::default(), Entry::default()), Display::default());
    let mut buffer = Buffer::empty(Area::new(0, 0, 40, 14));
    let how = RenderOptions::new(painter, ColorDepth::TrueColor, &display);
    GameView::new(art, &Camera::default()).draw(&world, &how, buffer.area, &mut buffer);
    assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_sprite_is_explained_or_drawn(text in mistyped(SPRITES, SPRITE_WORDS), painter in select(&Painter::ALL[..])) {
        draw_with("sprites/walker.txt", &text, painter);
    }

    #[test]
    fn a_theme_is_explained_or_drawn(text in mistyped(THEMES, THEME_WORDS), painter in select(&Painter::ALL[..])) {
        draw_with("themes/dusk.toml", &text, painter);
    }
}
