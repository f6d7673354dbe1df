//! Layers, sprites and backdrops, and what they leave in the file.

use super::*;

const PLAIN: &str = "tiles = '''\n......\n@....F\n######\n'''\n";
const LAYERED: &str = "tiles = '''\n......\n@.o..F\n######\n'''\n\n[layers]\nback = [\n  # the wall\n  '''\n......\n./B...\n......\n''',\n  \
                       '''\n......\n..p...\n......\n''',\n]\n\n[legend]\np = { kind = 'scenery', sprite = 'tree' }\n";

#[test]
fn a_layer_is_added_painted_on_and_removed() {
    let painted = after(PLAIN, "/b ↓ ");
    assert_eq!(painted, format!("{PLAIN}\n[layers]\nback = '''\n......\n..#...\n..#...\n'''\n"));
    assert_eq!(after(&painted, "</x"), PLAIN);
    assert_eq!(after(&painted, "</xz"), painted);
    assert_eq!(
        after(PLAIN, "/f zz "),
        PLAIN.replace("@....", "@.#.."),
        "with the layer undone, the play is painted on"
    );
}

#[test]
fn erasing_on_a_layer_leaves_the_others_and_the_comments() {
    assert_eq!(after(LAYERED, "<⌫"), LAYERED.replace("..p...", "......"));
    assert_eq!(after(LAYERED, "⌫"), LAYERED.replace("@.o", "@.."));
    assert!(after(LAYERED, "/b").contains("# the wall"));
}

#[test]
fn flips_columns_and_the_clipboard_take_the_layers_along() {
    let flipped = after(LAYERED, "kf");
    assert!(["F..o.@", "...B\\.", "...p..", "facing = \"left\""].iter().all(|it| flipped.contains(it)), "{flipped}");
    assert_eq!(after(LAYERED, "kfkf"), LAYERED);
    let wider = after(LAYERED, "kc");
    assert!(["@..o..F", "./.B...", "...p..."].iter().all(|it| wider.contains(it)), "{wider}");
    assert_eq!(after(LAYERED, "kckx"), LAYERED);
    let moved = LAYERED.replace("@.o.", "@..o").replace("/B.", "/.B").replace("..p.", "...p");
    assert_eq!(after(LAYERED, "x→v "), moved);
    assert_eq!(after(LAYERED, "<<c→v "), LAYERED.replace("/B.", "/BB"));

    let home = Home::without_releases();
    home.write("a.toml", LAYERED);
    home.write("b.toml", PLAIN);
    open(&home, "a.toml").keys("c");
    open(&home, "b.toml").keys("v ^s");
    let pasted = read(&home, "b.toml");
    assert!(["@.o..F", "..B...", "..1...", "sprite = \"tree\""].iter().all(|it| pasted.contains(it)), "{pasted}");
}

#[test]
fn a_sprite_is_found_by_typing_and_can_be_picked() {
    let restyled = after(PLAIN, "↓\nice\n\x1bi↑ ");
    assert!(restyled.contains("@.1..F\n##1###") && restyled.contains("sprite = \"ice\""), "{restyled}");
    let home = Home::without_releases();
    home.write("level.toml", LAYERED);
    open(&home, "level.toml").keys("<i").sees("scenery: tree").sees("back 2");
}

#[test]
fn a_backdrop_gets_a_sky_and_a_far_sprite_which_keeps_its_column() {
    let home = Home::without_releases();
    home.write("level.toml", PLAIN);
    open(&home, "level.toml").keys("l").click_on("backdrops").keys("↓#102030, red\n↓↓\n\x1b←kc^s");
    let text = read(&home, "level.toml");
    assert!(text.contains("[backdrop]\nsky = [\"#102030\", \"#") && text.contains("keep_layers = true"), "{text}");
    assert!(text.contains("sprite = \"tree\", at = [3, 1]"), "{text}");
}
