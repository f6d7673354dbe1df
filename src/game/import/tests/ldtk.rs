//! LDtk's projects.

use serde_json::{Value, json};

use super::*;

fn entity(name: &str, px: [i32; 2], fields: Value) -> Value {
    json!({"__identifier": name, "__pivot": [0.5, 1], "iid": name, "px": px, "width": 16, "height": 16, "fieldInstances": fields})
}

/// Five tiles by two.
fn level(name: &str, values: [u8; 10], entities: &[Value]) -> Value {
    json!({"identifier": name, "pxWid": 80, "pxHei": 32, "layerInstances": [
        {"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "entityInstances": entities},
        {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 5, "__cHei": 2,
         "layerDefUid": 1, "intGridCsv": values},
    ]})
}

fn project(levels: &[Value]) -> String {
    let values = json!([{"value": 1, "identifier": "dirt"}, {"value": 3, "identifier": "Spikes"}, {"value": 4, "identifier": "jam"}]);
    json!({"defs": {"layers": [{"uid": 1, "intGridValues": values}]}, "levels": levels}).to_string()
}

fn only(level: Value) -> Imported {
    import_files(&[("a.ldtk", &project(&[level]))], &Choices::default()).unwrap()
}

const FLOOR: [u8; 10] = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1];

#[test]
fn values_go_by_their_names_and_entities_stand_by_their_pivots() {
    let entities = [entity("Player", [72, 16], json!([])), entity("Exit", [8, 16], json!([]))];
    let imported = only(level("Mill_Pond", [0, 0, 3, 0, 0, 1, 1, 1, 4, 1], &entities));
    assert_eq!(rows(&imported), ["F.^.@", "#####"]);
    assert_eq!(imported.level.name, "Mill Pond");
    let guess = "guessed that the tile `jam` in `Collisions` is ground, at x 3, y 1; change it with --layer jam=KIND";
    assert_eq!(imported.notes, [guess]);
}

#[test]
fn fields_become_settings_paths_and_destinations() {
    let field = |name: &str, value: Value| json!([{"__identifier": name, "__value": value}]);
    let entities = [
        entity("Lift", [24, 16], field("route", json!([{"cx": 3, "cy": 0}]))),
        entity("Teleporter", [40, 16], field("target", json!({"entityIid": "Mob"}))),
        entity("Mob", [56, 16], field("HP", json!(3))),
    ];
    let expected = [
        r#"1 0 { kind = "lift", path = [[2, 0]], width = 1 }"#,
        r#"2 0 { kind = "warp", to = [3, 0] }"#,
        r#"3 0 { kind = "walker", toughness = 3 }"#,
    ];
    assert_eq!(objects(&only(level("A", FLOOR, &entities))), expected);
}

#[test]
fn several_levels_become_a_pack_even_from_files_of_their_own() {
    let outside = json!({"identifier": "Pack", "layerInstances": null, "externalRelPath": "a/Pack.ldtkl"});
    let text = project(&[level("One", FLOOR, &[]), level("Menu", [0; 10], &[]), outside]);
    let spiked = level("Pack", [0, 0, 3, 0, 0, 1, 1, 1, 1, 1], &[]).to_string();
    let project = import_project(&[("a.ldtk", &text), ("a/Pack.ldtkl", &spiked)], &Choices::default()).unwrap();
    assert!(project.notes[0].starts_with("dropped the level `Menu`"), "{:?}", project.notes);

    let pack = project.pack(Path::new("a.ldtk")).unwrap();
    assert_eq!(Vec::from_iter(pack.levels.iter().map(|level| &level.file)), ["one.toml", "pack-2.toml"]);
    assert_eq!(pack.level(&pack.levels[1]).unwrap().level.tile(TilePos::new(2, 0)), Tile::Spikes);

    let alone = import_files(&[("a/Pack.ldtkl", &spiked), ("a.ldtk", &text)], &Choices::default()).unwrap();
    assert_eq!(alone.level, project.levels[1].level);
}

#[test]
fn spikes_on_a_finer_grid_are_kept_wherever_in_a_tile_they_are() {
    let mut level = level("A", FLOOR, &[]);
    let mut values = [0; 40];
    values[4] = 1;
    level["layerInstances"][0] = json!({"__identifier": "Spikes", "__type": "IntGrid", "__gridSize": 8, "__cWid": 10, "__cHei": 4, "intGridCsv": values.to_vec()});
    assert_eq!(rows(&only(level))[0], "@.^.F");
}

#[test]
fn an_unknown_entity_that_patrols_is_an_enemy() {
    let patrol = json!([{"__identifier": "patrol", "__value": [{"cx": 3, "cy": 0}]}]);
    assert_eq!(rows(&only(level("A", FLOOR, &[entity("Turnip", [40, 16], patrol)])))[0], "@.e.F");
}

#[test]
fn a_layer_with_parallax_is_dropped() {
    let mut project: Value = serde_json::from_str(&project(&[level("A", FLOOR, &[])])).unwrap();
    project["defs"]["layers"].as_array_mut().unwrap().push(json!({"uid": 2, "parallaxFactorX": 0.4}));
    project["levels"][0]["layerInstances"][0] = json!({"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 5, "__cHei": 1, "layerDefUid": 2, "intGridCsv": [0, 1, 1, 1, 0]});
    assert_eq!(rows(&import_files(&[("a.ldtk", &project.to_string())], &Choices::default()).unwrap())[0], "@...F");
}

#[test]
fn an_unknown_value_that_an_enemy_is_inside_is_a_wall_behind() {
    let entities = [entity("Player", [8, 16], json!([])), entity("Mob", [40, 16], json!([]))];
    let imported = only(level("A", [0, 4, 4, 4, 0, 1, 1, 1, 1, 1], &entities));
    assert_eq!(rows(&imported)[0], "@:e:F");
    assert!(has_note(&imported, "guessed that the tile `jam` in `Collisions` is backwall"));
}
