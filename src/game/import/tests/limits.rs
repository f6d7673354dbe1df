//! Small files that ask for a great deal. Each must be refused for its limit, and not for what comes after.

use super::*;

#[test]
fn a_template_that_names_itself_is_done_without() {
    let notes = fixture("template-loop.tmx").unwrap().notes;
    assert!(notes[0].contains("itself made from a template"), "{notes:?}");
}

#[test]
fn deep_groups_are_refused() {
    let xml = map(&("<group>".repeat(10_000) + &"</group>".repeat(10_000)));
    assert!(refusal(from_map(&xml)).contains("limit of 100 deep"));
    let groups = r#"{"type": "group", "layers": ["#.repeat(10_000) + &"]}".repeat(10_000);
    assert!(refusal(from_map(&format!(r#"{{"tilewidth": 1, "layers": [{groups}]}}"#))).contains("recursion limit"));
}

#[test]
fn a_size_is_judged_before_the_tiles_are_unpacked() {
    let unreadable = |size: &str| format!(r#"<layer name="walls" {size}><data encoding="base64">!</data></layer>"#);
    let tall = map(&unreadable(r#"width="4" height="2""#)).replacen(r#"height="2""#, r#"height="4096""#, 1);
    assert!(refusal(from_map(&tall)).contains("4 by 4096 tiles, and the limit is 4096 by 512"));
    assert!(refusal(from_map(&map(&unreadable(r#"width="90000" height="90000""#)))).contains("tiles in all"));
}

#[test]
fn shapes_are_counted_before_they_are_painted() {
    let text = include_str!("../../../../tests/maps/big-boxes.tmx");
    let (head, boxes) = text.split_at(text.find("<object ").unwrap());
    let (boxes, tail) = boxes.split_at(boxes.find("</objectgroup>").unwrap());
    assert!(refusal(from_map(&format!("{head}{}{tail}", boxes.repeat(4)))).contains("its shapes pass the limit"));
}

#[test]
fn no_number_is_too_odd() {
    let odd = ["0", "-1", "1e308", "-1e308", "2147483647", "-2147483648", "4294967295", "1e-300"];
    let places = [
        r#"<objectgroup name="walls"><object x="N" y="N" width="N" height="N" rotation="45"/></objectgroup>"#,
        r#"<objectgroup name="walls"><object x="0" y="0"><polygon points="0,0 N,32 -9,N"/></object></objectgroup>"#,
        r#"<objectgroup name="walls"><object x="0" y="0"><polyline points="N,0 32,N"/></object></objectgroup>"#,
        r#"<objectgroup offsetx="N"><object type="lift" x="N" width="N"/><object type="start" y="N"/></objectgroup>"#,
        r#"<layer name="coins" offsetx="N"><data encoding="csv"><chunk x="N" y="N" width="2" height="1">1,1</chunk></data></layer>"#,
    ];
    for (number, place) in odd.iter().flat_map(|number| places.map(|place| (number, place))) {
        let fixed = map(&(floor("walls") + &place.replace('N', number)));
        for text in [fixed.replace("<map ", r#"<map infinite="1" "#), fixed] {
            if let Ok(imported) = from_map(&text) {
                assert!(LoadedLevel::parse(Source::new("saved", &imported.level.to_toml())).is_ok(), "{text}");
            }
        }
    }
}
