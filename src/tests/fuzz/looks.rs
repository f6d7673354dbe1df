use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::*;
use crate::game::config::{Camera, Display, Painter};
use crate::game::level::{LevelFile, LoadedLevel};
use crate::render::{Art, GameView, RenderOptions};
use crate::sim::{Entry, Rules, World};
use crate::support::{ColorDepth, Source};

const LEVELS: &[&str] = &[
    "tiles = '''\n....\n@w.F\n####\n'''\n[layers]\nback = ['''\nBB/.\nBpB~\n....\n''', '''\n.\n.e\n.\n''']\nfront = '''\n.\nT\n.\n'''\n\
     [legend]\nw = { kind = 'ground', sprite = 'ice:fill' }\np = { kind = 'scenery', sprite = 'tree', facing = 'left' }\n",
    "tiles = '@..F'\n[backdrop]\nsky = ['#102030 17 blue', 'red']\nkeep_layers = true\nlayer = [\n\
     { sprite = 'tree', speed = 0.5, at = [3, 1.5], width = 9, haze = 0.3 },\n\
     { color = '#fff', speed = 0.2, width = 4, height = 3, shapes = ['box 0,0 1,1', 'oval 1,1 2,0.5'] },\n]\n",
    "tiles = '@..F'\nbackdrops.hold.layer = [{ sprite = 'house', speed = 0, at = [1, 2], width = 1 }]\nobjects = [\n\
     { kind = 'area', x = 0, y = 0, backdrop = 'hold' },\n{ kind = 'scenery', x = 1.5, y = 0.25, layer = 'front' },\n]\n",
];
const WORDS: &[&str] =
    &["back", "front", "'''", "sprite", ":", "[]", "{}", "usual", "§", "B", "~", "@", "poly ", "....."];

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn scenery_is_explained_or_drawn_and_written_back(text in mistyped(LEVELS, WORDS), painter in select(&Painter::ALL[..])) {
        let source = Source::new("level.toml", &text);
        match LoadedLevel::parse(source.clone()) {
            Err(error) => assert_explained(&error),
            Ok(loaded) => {
                let rewritten = LevelFile::parse(&source).unwrap().0.to_toml();
                let again = LoadedLevel::parse(Source::new("level.toml", &rewritten)).unwrap();
                prop_assert_eq!(&again.level.looks, &loaded.level.looks);

                let (world, display) = (World::new(loaded.level, &Rules::default(), Entry::default()), Display::default());
                let mut buffer = Buffer::empty(Area::new(0, 0, 40, 14));
                let how = RenderOptions::new(painter, ColorDepth::TrueColor, &display);
                GameView::new(Art::load(), &Camera::default()).draw(&world, &how, buffer.area, &mut buffer);
                prop_assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
            }
        }
    }
}
