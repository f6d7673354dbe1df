use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::edit::{Axis, Header, Template, between, cell, clipped};
use crate::game::level::Object;
use crate::sim::{GridSize, Plane, Theme, Vec2};

fn brushes() -> Vec<Thing> {
    let special = [
        with("question", "contains", Value::Choice("star")),
        with("brick", "count", Value::Number(3.0)),
        with("warp", "to", Value::Place(Vec2::new(2.0, 1.0))),
        with("sign", "text", Value::Text("It's \"here\" \\ #1".into())),
        with("boss", "phases", Value::Phases(vec![vec!["leap"]])),
        with("ground", "sprite", Value::Choice("ice")),
        with("scenery", "sprite", Value::Choice("tree")),
    ];
    ["air", "ground", "bush", "start", "flag", "walker", "barrier"].map(thing).into_iter().chain(special).collect()
}

fn edit(draft: &mut Draft, (action, brush, [x, y, other_x, other_y]): (u8, Thing, [i32; 4])) {
    let size = draft.size();
    let (pos, other) = (at(x % size.width, y % size.height), at(other_x % size.width, other_y % size.height));
    let span = between(pos, other);
    let axis = if other_x % 2 == 0 { Axis::Across } else { Axis::Down };
    match action {
        0 => _ = draft.place(pos, &brush).unwrap(),
        1 => draft.paint(span, &brush),
        2 => draft.erase(span),
        3 => draft.fill(pos, &brush),
        4 => draft.paste(&draft.copy(span), at(x - 5, other_y - 5)).unwrap(),
        5 => draft.shift_span(clipped(span, size), at(-span.left, size.height - 1 - span.bottom)),
        6 => draft.resize(GridSize { width: x + 1, height: y + 1 }, at(other_x % 5 - 2, other_y % 5 - 2)).unwrap(),
        7 => draft.set_header(Header {
            time_limit: Some(x as u32 + 1),
            name: format!("#{y}'"),
            ..Header::of(draft.file())
        }),
        8 => draft.flip(span, axis).unwrap(),
        9 => draft.insert(cell(pos), axis).unwrap(),
        10 if size.width > 1 && size.height > 1 => draft.delete(cell(pos), axis).unwrap(),
        12 => {
            let plane = if other_x % 2 == 0 { Plane::Back(0) } else { Plane::Front(0) };
            if draft.add_layer(plane).is_ok() {
                draft.set_plane(plane);
            }
        }
        13 | 14 => draft.set_plane(draft.planes()[x as usize % draft.planes().len()]),
        15 => draft.remove_layer(),
        _ => {
            if let Some((spot, old)) = draft.find(pos).and_then(|spot| Some((spot, draft.object(spot)?))) {
                let nudge = if old.thing.kind.is_tile() || draft.is_on_layer() { 0.0 } else { 0.1 };
                draft.revise(spot, Object { at: other.corner() + Vec2::new(nudge, 0.0), ..old }).unwrap();
            }
        }
    }
    draft.commit(pos);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_read_back_and_undo_to_the_same_bytes(
        original in prop::sample::select(vec![
            UNTIDY.to_owned(),
            Template::Small.text("New", Theme::Fields),
            "tiles = \"\"\"\n@ .F\n#\n\"\"\"\nlegend = { '.' = 'ice' }\nobjects = [ # few\n { kind = 'coin', x = 1, y = 1 } ]".into(),
            "layers.front = '''\n\n  T\n\n'''\nlayers.back = ['', \"/p\\n.B\\n.\"]\ntiles = '''\n  ...\n  @pF\n  ###\n'''\n\
             legend.p = { kind = 'scenery', sprite = 'tree' }\nbackdrop.layer = [{ sprite = 'tree', speed = 0.5, at = [1, 1] }]".into(),
        ]),
        edits in prop::collection::vec((0..16u8, prop::sample::select(brushes()), prop::array::uniform4(0..24)), 1..10),
    ) {
        let mut edited = draft(&original);
        for one in edits {
            edit(&mut edited, one);
            let (read, meant) = (draft(&text(&edited)), edited.file());
            prop_assert_eq!(read.file().build_anyway().0, meant.build_anyway().0);
            prop_assert_eq!(&read.file().objects, &meant.objects);
        }
        let last = text(&edited);
        while edited.undo().is_some() {}
        prop_assert_eq!(text(&edited), original);
        while edited.redo().is_some() {}
        prop_assert_eq!(text(&edited), last);
    }
}
