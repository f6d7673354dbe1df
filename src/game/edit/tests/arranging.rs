//! Flips, splices, resizes and pastes, each with the result that an author expects.

use super::*;
use crate::game::edit::{Axis, Clip, Full, between, cell};
use crate::game::level::{LoadedLevel, MOST_OBJECTS, Object};
use crate::sim::{GridSize, Pins, Vec2};
use crate::support::Source;

const DOORS: &str = "{ kind = 'door', x = 3, y = 2, to = [12, 2] }, { kind = 'door', x = 12, y = 2, to = [3, 2] }";

/// Twenty columns and four rows, with these objects.
fn room(objects: &str) -> Draft {
    let air = ".".repeat(20);
    draft(&format!("tiles = '''\n{air}\n{air}\n.@................F.\n{}\n'''\nobjects = [{objects}]\n", "#".repeat(20)))
}

fn flip_all(draft: &mut Draft) {
    draft.flip(draft.size().span(), Axis::Across).unwrap();
}

#[track_caller]
fn assert_objects(edited: &Draft, expected: &str) {
    assert_eq!(draft(&text(edited)).file().objects, room(expected).file().objects);
}

#[test]
fn flipped_doors_lead_to_one_another() {
    let mut edited = room(DOORS);
    flip_all(&mut edited);
    assert_objects(
        &edited,
        "{ kind = 'door', x = 16, y = 2, to = [7, 2] }, { kind = 'door', x = 7, y = 2, to = [16, 2] }",
    );
    flip_all(&mut edited);
    assert_eq!(text(&edited), text(&room(DOORS)));
}

#[test]
fn a_door_follows_the_flipped_part_that_it_leads_into() {
    let mut edited = room(DOORS);
    edited.flip(between(at(10, 0), at(15, 3)), Axis::Across).unwrap();
    assert_objects(
        &edited,
        "{ kind = 'door', x = 3, y = 2, to = [13, 2] }, { kind = 'door', x = 13, y = 2, to = [3, 2] }",
    );
}

#[test]
fn wide_things_in_the_grid_cover_the_opposite_tiles() {
    let before = [".......Z............", ".@................F.", "###L............####"];
    let mut edited = level(&before);
    flip_all(&mut edited);
    assert_eq!(rows(&edited), ["...........Z........", ".F................@.", "####..........1..###"]);
    flip_all(&mut edited);
    assert_eq!(text(&edited), text(&level(&before)));
}

#[test]
fn a_flip_leaves_nothing_to_warn_of() {
    let legend = "legend.a = { kind = 'walker', facing = 'left' }\nlegend.b = { kind = 'door', to = [1, 0] }";
    let mut edited = draft(&format!("tiles = '''\n@.abF.L\n#######\n'''\n{legend}"));
    flip_all(&mut edited);
    assert_eq!(rows(&edited)[0], "..Fba.@");
    assert_eq!(LoadedLevel::parse(Source::new("", &text(&edited))).unwrap().warnings, []);
}

#[test]
fn a_flip_goes_by_what_the_pack_sets_for_a_kind() {
    let mut edited = room("{ kind = 'lift', x = 2, y = 0 }");
    let for_lifts = [("width", Value::Number(5.0)), ("path", Value::Path(vec![Vec2::new(-4.0, 0.0)]))];
    edited.set_pack_pins(Pins { kinds: [("lift", for_lifts.into())].into(), ..Pins::default() });
    flip_all(&mut edited);
    assert_objects(&edited, "{ kind = 'lift', x = 13, y = 0, path = [[4, 0]] }");
}

#[test]
fn a_flip_that_needs_too_many_objects_changes_nothing() {
    let mut edited = level(&["L#."]);
    (0..MOST_OBJECTS).for_each(|_| _ = edited.push(Object { thing: thing("sign"), at: Vec2::ZERO }).unwrap());
    edited.place(at(2, 0), &thing("coin")).unwrap();
    edited.commit(at(0, 0));
    assert_eq!(
        (edited.flip(edited.size().span(), Axis::Across), rows(&edited)),
        (Err(Full::Objects), vec!["L#o".into()])
    );
}

#[test]
fn inserted_columns_stretch_what_crosses_them_and_deleted_ones_shrink_it() {
    let objects = |far: i32, added: i32| {
        format!(
            "{{ kind = 'door', x = 3, y = 2, to = [{far}, 2] }}, {{ kind = 'area', x = 2, y = 0, width = {} }},
             {{ kind = 'wind', x = 1, y = 0, width = 5 }}, {{ kind = 'chaser', x = {far}, y = 1, distance = -{} }},
             {{ kind = 'lift', x = 4, y = 1, path = [[1, 0], [{}, -1]] }}",
            8 + added,
            10 + added,
            6 + added
        )
    };
    let (mut edited, columns) = (room(&objects(12, 0)), between(at(6, 0), at(7, 0)));
    edited.insert(columns, Axis::Across).unwrap();
    assert_objects(&edited, &objects(14, 2));
    edited.delete(columns, Axis::Across).unwrap();
    edited.delete(columns, Axis::Across).unwrap();
    assert_objects(&edited, &objects(10, -2));
}

#[test]
fn an_area_outlives_its_first_row_and_a_door_its_far_end() {
    let mut edited = room("{ kind = 'area', x = 2, y = 1, height = 2 }, { kind = 'door', x = 3, y = 2, to = [9, 1] }");
    edited.delete(cell(at(0, 1)), Axis::Down).unwrap();
    assert_objects(
        &edited,
        "{ kind = 'area', x = 2, y = 1, height = 1 }, { kind = 'door', x = 3, y = 1, to = [9, 1] }",
    );
}

#[test]
fn resizing_trims_areas_and_keeps_those_from_edge_to_edge() {
    let mut edited = room("{ kind = 'area', x = 0, y = 0, width = 10, height = 4 }");
    edited.resize(GridSize { width: 17, height: 7 }, at(-3, 2)).unwrap();
    assert_objects(&edited, "{ kind = 'area', x = 0, y = 0, width = 7, height = 7 }");
}

#[test]
fn pasted_doors_lead_to_one_another_and_others_to_where_they_did() {
    let away = "{ kind = 'warp', x = 4, y = 2, to = [18, 2] }";
    let source = room(&format!("{DOORS}, {away}"));
    let clip = source.copy(between(at(3, 1), at(12, 2)));
    let mut edited = room("");
    edited.paste(&clip, at(5, 0)).unwrap();
    let doors = "{ kind = 'door', x = 5, y = 1, to = [14, 1] }, { kind = 'door', x = 14, y = 1, to = [5, 1] }";
    let expected = format!("{doors}, {{ kind = 'warp', x = 6, y = 1, to = [18, 2] }}");
    assert_objects(&edited, &expected);

    let mut edited = room("");
    edited.paste(&Clip::parse(&clip.to_toml(), &Default::default()).unwrap(), at(5, 0)).unwrap();
    assert_objects(&edited, &expected);
}
