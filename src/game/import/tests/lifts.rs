//! Lifts follow their tracks and directions.

use super::*;

/// A lift two tiles wide at column 4, row 3.
fn lift(class: &str, list: &[(&str, &str)], beside: &str) -> String {
    let lift = format!(r#"<object class="{class}" x="64" y="48" width="32" height="8">{}</object>"#, properties(list));
    objects(&from_map(&field(&(lift + beside))).unwrap()).concat()
}

#[test]
fn a_long_thin_box_is_a_track() {
    let imported = fixture("moving-track.tmx").unwrap();
    assert_eq!(objects(&imported), [r#"4 3 { kind = "lift", path = [[5, 0]] }"#]);
    assert!(has_note(&imported, "guessed that a long box is the track of a lift"));
    let upright = from_map(&field(r#"<object class="lift" x="64" y="16" width="16" height="80"/>"#)).unwrap();
    assert_eq!(objects(&upright), [r#"3 1 { kind = "lift", path = [[0, 5]] }"#]);
}

#[test]
fn a_lift_goes_between_its_limits() {
    let expected = r#"7 5 { kind = "lift", path = [[0, -4], [0, 0.5]], width = 2, loop = true }"#;
    assert_eq!(objects(&fixture("vertical-lift.tmx").unwrap()), [expected]);
    let limits = [("change_x", "2"), ("boundary_left", "32"), ("boundary_right", "160")];
    assert!(lift("platform", &limits, "").contains("path = [[4, 0], [-2, 0]]"));
}

#[test]
fn a_wide_entity_measures_its_points_from_its_own_cell() {
    assert_eq!(objects(&fixture("wide-lift.ldtk").unwrap()), [r#"6 7 { kind = "lift", path = [[0, -5]], width = 4 }"#]);
}

#[test]
fn a_lift_goes_the_way_that_its_name_or_properties_say() {
    for (class, list, path) in [
        ("elevator", &[][..], "[[0, -4]]"),
        ("VerticalLift", &[], "[[0, -4]]"),
        ("lift", &[("direction", "Down"), ("distance", "48")], "[[0, 3]]"),
        ("lift", &[("axis", "x"), ("range", "6")], "[[6, 0]]"),
        ("lift", &[("isHorizontal", "false")], "[[0, -4]]"),
        ("lift", &[("dx", "-32"), ("dy", "16")], "[[-2, 1]]"),
        ("lift", &[("endY", "16")], "[[0, -2]]"),
    ] {
        assert_eq!(lift(class, list, ""), format!(r#"4 3 {{ kind = "lift", path = {path}, width = 2 }}"#), "{list:?}");
    }
}

#[test]
fn a_lift_takes_its_track_from_either_end_the_middle_or_a_name() {
    let track = |x, shape: &str| format!(r#"<object name="rail" x="{x}" y="52"><{shape}/></object>"#);
    let expected = |x, path: &str, more: &str| format!(r#"{x} 3 {{ kind = "lift", path = {path}, width = 2{more} }}"#);
    assert_eq!(lift("lift", &[], &track(208, r#"polyline points="0,0 -128,0""#)), expected(4, "[[8, 0]]", ""));
    assert_eq!(lift("lift", &[], &track(16, r#"polyline points="0,0 160,0""#)), expected(0, "[[10, 0]]", ""));
    assert_eq!(
        lift("lift", &[("path", "rail")], &track(208, r#"polyline points="0,0 0,32""#)),
        expected(4, "[[0, 2]]", "")
    );
    let round = track(80, r#"polygon points="0,0 64,0 64,32""#);
    assert_eq!(lift("lift", &[], &round), expected(4, "[[4, 0], [4, 2]]", ", loop = true"));
}
