//! Nothing in a readable map stops an import, and `check` loads whatever is written. The kinds come from the catalog.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;
use crate::game::level::{MOST_ACTORS, MOST_OBJECTS};

const VALUES: &[&str] = &[
    "", "0", "1", "2", "-3", "0.5", "64", "1e300", "NaN", "true", "false", "left", "lava", "big", "[1, 2]", "&#27;[2J",
];
const FOREIGN: &[&str] =
    &["solid", "deadly", "type", "endX", "dy", "change_y", "min_x", "max_x", "direction", "distance", "mood"];
const SHAPES: &[&str] = &[
    "",
    "<point/>",
    "<ellipse/>",
    r#"<polygon points="0,0 32,-32 48,0"/>"#,
    r#"<polyline points="0,0 64,0 64,-900"/>"#,
    r#"<polyline points="0,0"/>"#,
];

/// Each is one of the kind's settings or of other people's, with a value or with a link to an object.
fn any_properties(kind: &'static Kind) -> impl Strategy<Value = String> {
    let names: Vec<&str> = kind.settings().iter().map(|setting| setting.name).chain(FOREIGN.iter().copied()).collect();
    let property = (select(names), select(VALUES), select(&["string", "string", "object"][..]))
        .prop_map(|(name, value, sort)| format!(r#"<property name="{name}" type="{sort}" value="{value}"/>"#));
    prop::collection::vec(property, 0..5).prop_map(|list| format!("<properties>{}</properties>", list.concat()))
}

/// A map in which a tile and two objects are of `kind`, anywhere in it or near it.
fn any_map(kind: &'static Kind) -> impl Strategy<Value = String> {
    let object = |id: u8| {
        (
            -20..150,
            -20..80,
            select(&[0, 3, 16, 40, 900][..]),
            select(&[0, 4, 16, 70][..]),
            select(SHAPES),
            any_properties(kind),
        )
            .prop_map(move |(x, y, w, h, shape, properties)| {
                let place = format!(r#"x="{x}" y="{y}" width="{w}" height="{h}""#);
                format!(r#"<object id="{id}" class="{}" {place}>{properties}{shape}</object>"#, kind.name)
            })
    };
    let ends = select(&["", r#"<object class="start" x="24" y="40"/><object class="flag" x="104" y="40"/>"#][..]);
    let cells = prop::collection::vec(any::<Index>(), 1..4);
    (any_properties(kind), cells, select(vec!["walls", "trim", kind.name]), object(1), object(2), ends).prop_map(
        move |(properties, cells, layer, first, second, ends)| {
            let mut tiles = ['.'; 32];
            cells.iter().for_each(|cell| tiles[cell.index(32)] = '2');
            let tiles: Vec<String> = tiles.chunks(8).map(String::from_iter).collect();
            let tiles: Vec<&str> = tiles.iter().map(String::as_str).collect();
            let tileset =
                format!(r#"<tileset firstgid="1"><tile id="1" class="{}">{properties}</tile></tileset>"#, kind.name);
            let floor = ["........", "........", "........", "11111111"];
            drawn(
                &[("walls", &floor), (layer, &tiles)],
                &format!("{tileset}<objectgroup>{first}{second}{ends}</objectgroup>"),
            )
        },
    )
}

#[test]
fn any_kind_with_any_properties_gives_a_level_that_loads() {
    for (kind, seed) in Kind::all().zip(0..) {
        let config = ProptestConfig {
            cases: 16,
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            ..Default::default()
        };
        let outcome = TestRunner::new(config).run(&any_map(kind), |text| {
            let imported = from_map(&text).map_err(|error| TestCaseError::fail(format!("{error:#}")))?;
            prop_assert_eq!(fault(&imported), None);
            Ok(())
        });
        outcome.unwrap_or_else(|error| panic!("{}: {error}", kind.name));
    }
}

/// Apart, so that each is counted alone, and side by side with no room left for a start.
#[test]
fn a_map_full_of_any_kind_gives_a_level_that_loads() {
    let (apart, gap, full) = ("1.".repeat(40), ".".repeat(80), "1".repeat(80));
    for kind in Kind::placeable() {
        for picture in [&[&*apart, &*gap, &*apart][..], &[&*full]] {
            let imported = from_map(&drawn(&[(kind.name, picture)], ""));
            assert_eq!(
                fault(&imported.unwrap_or_else(|error| panic!("{}: {error:#}", kind.name))),
                None,
                "{}",
                kind.name
            );
        }
    }
}

#[test]
fn what_is_past_a_levels_limits_is_dropped_with_a_note() {
    let row = "1".repeat(1000);
    let crowd = |kind, count: usize| from_map(&drawn(&[(kind, &vec![&*row; count / 1000 + 1])], "")).unwrap();
    for (imported, note) in [
        (crowd("gems", 0), "dropped gems past the limit of 64, at x 64, y 0"),
        (crowd("barriers", MOST_OBJECTS), "dropped enemies and items past what a level can hold"),
        (crowd("fire bars", MOST_ACTORS), "dropped enemies, items and markers past the limit"),
    ] {
        assert!(has_note(&imported, note), "{:?}", imported.notes);
        assert_eq!(fault(&imported), None);
    }
}

#[test]
fn tiles_lose_their_settings_once_the_legend_is_full() {
    let spring = |n| {
        format!(r#"<object class="spring" x="64" y="96">{}</object>"#, properties(&[("height", &format!("1.{n:03}"))]))
    };
    let imported = from_map(&field(&String::from_iter((0..400).map(spring)))).unwrap();
    assert!(has_note(&imported, "dropped the settings of a spring"), "{:?}", imported.notes);
    assert_eq!(fault(&imported), None);
}

#[test]
fn a_door_tile_is_dropped_with_a_note() {
    let imported = fixture("door-tile.tmx").unwrap();
    assert_eq!(rows(&imported)[6], ".@............F.");
    assert_eq!(imported.notes, ["dropped a door tile in `trim`, which leads nowhere, at x 8, y 6"]);
}
