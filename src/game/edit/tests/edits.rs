use super::*;
use crate::game::edit::history::Change;
use crate::game::edit::{DraftScene, Full, Spot, Template, between, cell};
use crate::game::level::{LoadedLevel, MOST_OBJECTS, Object};
use crate::sim::{GridSize, Scene, Theme, Tile, Vec2};
use crate::support::Source;

#[test]
fn every_new_level_can_be_played() {
    for template in Template::ALL {
        let loaded = LoadedLevel::parse(Source::new("new", &template.text("A \"new\" one", Theme::Cave))).unwrap();
        assert_eq!((loaded.level.size, loaded.level.name.as_str()), (template.size(), "A \"new\" one"));
    }
}

#[test]
fn a_stroke_is_one_step() {
    let mut draft = level(&["....", "####"]);
    (0..3).for_each(|x| draft.paint(cell(at(x, 0)), &thing("coin")));
    draft.commit(at(2, 0));
    assert_eq!(draft.undo(), Some(at(2, 0)));
    assert_eq!((rows(&draft), draft.version(), draft.undo()), (vec!["....".into(), "####".into()], Some(0), None));
    draft.redo();
    assert_eq!(rows(&draft), ["ooo.", "####"]);
}

#[test]
fn painting_what_is_already_there_is_no_step() {
    let mut draft = level(&["@  F", "####"]);
    draft.paint(cell(at(1, 1)), &thing("ground"));
    draft.erase(cell(at(1, 0)));
    draft.commit(at(0, 0));
    assert_eq!(draft.version(), Some(0));
}

#[test]
fn a_run_of_the_history_is_small() {
    assert_eq!(size_of::<Change>(), 16);
}

#[test]
fn fill_goes_round_corners_and_takes_spaces_for_air() {
    let mut draft = level(&[".#. #.", ".#.##.", ". ..#."]);
    draft.fill(at(0, 0), &thing("lava"));
    assert_eq!(rows(&draft), ["~#~~#.", "~#~##.", "~~~~#."]);
}

#[test]
fn the_start_and_an_only_flag_move() {
    let mut draft = level(&["@...F"]);
    draft.place(at(1, 0), &thing("start")).unwrap();
    draft.place(at(3, 0), &thing("flag")).unwrap();
    assert_eq!(rows(&draft), [".@.F."]);
}

#[test]
fn settings_put_a_block_in_the_legend_and_an_enemy_among_the_objects() {
    let mut draft = level(&["....."]);
    draft.place(at(0, 0), &with("question", "contains", Value::Choice("star"))).unwrap();
    draft.place(at(1, 0), &with("question", "contains", Value::Choice("mushroom"))).unwrap();
    let spot = draft.place(at(2, 0), &with("walker", "points", Value::Number(500.0)));
    assert_eq!((rows(&draft), spot), (vec!["1M...".into()], Ok(Spot::Object(0))));
    assert!(text(&draft).contains("[legend]\n1 = { kind = \"question\", contains = \"star\" }\n"));
}

#[test]
fn a_thing_is_found_wherever_it_is_drawn() {
    let draft = level(&[".......", "L....W.", "#######"]);
    assert_eq!(draft.find(at(2, 1)), Some(Spot::Cell(at(0, 1))));
    assert_eq!(draft.find(at(5, 0)), Some(Spot::Cell(at(5, 1))));
    assert_eq!(draft.find(at(2, 0)), None);
}

#[test]
fn a_tile_among_the_objects_shows_and_is_painted_over() {
    let mut draft = draft("tiles = '...'\nobjects = [{ kind = 'ice', x = 1, y = 0 }]");
    assert_eq!(DraftScene::new(draft.file()).tile(at(1, 0)), Tile::Ice);
    draft.paint(cell(at(1, 0)), &thing("ground"));
    assert_eq!(DraftScene::new(draft.file()).tile(at(1, 0)), Tile::Ground);
}

#[test]
fn pasting_lets_air_through_and_leaves_out_a_second_start() {
    let mut draft = level(&["@o.ccc", "#.#ccc"]);
    draft.place(at(1, 1), &with("sign", "text", Value::Text("Hi".into()))).unwrap();
    let clip = draft.copy(between(at(0, 0), at(2, 1)));
    draft.paste(&clip, at(3, 0)).unwrap();
    assert_eq!(rows(&draft), ["@o.coc", "#.##c#"]);
    assert_eq!(draft.file().objects[1].at, Vec2::new(4.0, 1.0));
}

#[test]
fn a_clip_outlives_the_legend_it_came_from() {
    let mut draft = level(&["..."]);
    let starry = with("brick", "contains", Value::Choice("star"));
    draft.paint(cell(at(0, 0)), &starry);
    let clip = draft.copy(cell(at(0, 0)));
    draft.roll_back();
    draft.paint(cell(at(1, 0)), &with("brick", "contains", Value::Choice("life")));
    draft.paste(&clip, at(2, 0)).unwrap();
    assert_eq!(draft.object(Spot::Cell(at(2, 0))).unwrap().thing, starry);
}

#[test]
fn resizing_displaces_nothing_not_even_a_warps_far_end() {
    let mut draft = draft(UNTIDY);
    draft.resize(GridSize { width: 14, height: 6 }, at(3, 2)).unwrap();
    let read = super::draft(&text(&draft));
    assert_eq!(rows(&read)[4..], ["...@.....e...F", "...###..######"]);
    let [lift, warp] = &read.file().objects[..] else { panic!() };
    assert_eq!((lift.at, warp.at), (Vec2::new(6.5, 3.0), Vec2::new(4.0, 4.0)));
    assert_eq!(warp.thing.settings["to"], Value::Place(Vec2::new(12.0, 4.0)));
}

#[test]
fn a_full_level_refuses_another_object() {
    let mut draft = level(&["..."]);
    (0..MOST_OBJECTS).for_each(|_| _ = draft.push(Object { thing: thing("sign"), at: Vec2::ZERO }).unwrap());
    assert_eq!(draft.place(at(1, 0), &thing("sign")), Err(Full::Objects));
}
