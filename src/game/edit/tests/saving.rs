//! What saving does to a file's text.

use super::*;
use crate::game::edit::{Header, PackDraft, Spot, cell};
use crate::game::level::Object;
use crate::sim::{ColorRole, GridSize, Rgb, Theme, Vec2};

/// The same level, in every way that its grid can be written.
const SPELLINGS: [&str; 8] = [
    "tiles = '''\n.o..\n@..F\n####\n'''\n",
    "tiles='''.o..\n@..F\n####'''",
    "tiles = \"\"\"\n o\n@  F\n####\n\"\"\" # done\n",
    "tiles = \"\"\"\n\\u002eo..\n@..F\n####\n\"\"\"\n",
    "tiles = \".o..\\n@..F\\n####\"\n",
    "tiles = '''\r\n\t.o..  \r\n\t@..F\r\n\t####\r\n\t'''\r\n",
    "# mixed\r\ntiles = '''\n.o..\r\n@..F\n####\r\n'''\n",
    "\u{feff}tiles = '''\n\n\n   o\n  @  F\n  ####\n\n'''\n\n\n",
];

#[test]
fn an_unchanged_level_saves_byte_for_byte() {
    for original in SPELLINGS.into_iter().chain([UNTIDY, "tiles = '''\r@F\r##\r'''\r"]) {
        assert_eq!(text(&draft(original)), original);
    }
}

#[test]
fn one_changed_tile_is_one_changed_line() {
    for original in SPELLINGS.into_iter().chain([UNTIDY]) {
        for pos in draft(original).size().span().iter() {
            for name in ["spikes", "bush", "air"] {
                let mut edited = draft(original);
                edited.paint(cell(pos), &thing(name));
                let saved = text(&edited);
                assert!(changed_lines(original, &saved).len() <= 1, "{saved:?}");
                assert_eq!(draft(&saved).file().build_anyway().0, edited.file().build_anyway().0, "{saved:?}");
            }
        }
    }
}

#[test]
fn a_row_keeps_its_indentation_spaces_and_line_end() {
    let mut edited = draft(UNTIDY);
    edited.paint(cell(at(7, 0)), &thing("coin"));
    edited.paint(cell(at(2, 1)), &thing("brick"));
    assert_eq!(changed_lines(UNTIDY, &text(&edited)), ["      o o..o  \r\n", "    ..B\r\n"]);
}

#[test]
fn three_bushes_do_not_end_a_string() {
    let mut edited = draft("tiles = \"\"\"\n\"\".F\n####\n\"\"\"\n");
    edited.paint(cell(at(2, 0)), &thing("bush"));
    assert_eq!(text(&edited), "tiles = \"\"\"\n\"\"\\\"F\n####\n\"\"\"\n");
}

#[test]
fn settings_keep_their_keys_spelling_and_comments() {
    let mut edited = draft(UNTIDY);
    let mut header = Header { name: "Tidy".into(), ..Header::of(edited.file()) };
    header.look.theme = Theme::Desert;
    edited.set_header(header);
    edited.revise(Spot::Object(0), Object { thing: thing("lift"), at: Vec2::new(4.0, 1.0) }).unwrap();
    let expected = ["Name   = \"Tidy\"   # for now\r\n", "THEME = \"desert\"\r\n", "X = 4  # half a tile in\r\n"];
    assert_eq!(changed_lines(UNTIDY, &text(&edited)), expected);
}

#[test]
fn deleting_an_object_deletes_no_comment() {
    for index in [0, 1] {
        let mut edited = draft(UNTIDY);
        edited.remove(Spot::Object(index));
        let saved = text(&edited);
        assert_eq!(draft(&saved).file().objects, edited.file().objects);
        for comment in ["# The lift over the pit", "# half a tile in", "# A secret", "# The end"] {
            assert_eq!(saved.matches(comment).count(), 1, "{comment} in {saved}");
        }
    }
}

#[test]
fn new_tables_take_the_files_line_ends() {
    let mut edited = draft(UNTIDY);
    let mut header = Header { time_limit: Some(90), ..Header::of(edited.file()) };
    header.look.set_color(ColorRole::Sky, Some(Rgb(1, 2, 3)));
    edited.set_header(header);
    edited.place(at(4, 0), &with("boss", "health", Value::Number(5.0))).unwrap();
    let saved = text(&edited);
    assert_eq!(saved.matches('\n').count(), saved.matches("\r\n").count());
    assert_eq!(draft(&saved).file(), edited.file());
    assert!(saved.contains("\"Cave\"\r\ntime = 90\r\n"), "{saved}");
    let mut lines = saved.lines();
    assert!(UNTIDY.lines().all(|old| lines.any(|new| new == old)), "{saved}");
}

#[test]
fn growing_upwards_only_adds_lines() {
    let mut edited = draft(UNTIDY);
    edited.resize(GridSize { width: 11, height: 5 }, at(0, 1)).unwrap();
    assert!(text(&edited).contains("'''\r\n\r\n    ...........\r\n      o o  \r\n\r\n    @     e   F\r\n"));
}

#[test]
fn cutting_down_to_blanks_does_not_lose_them() {
    let mut edited = draft("tiles = '''\n#   #\n#  @\n#\n'''");
    edited.resize(GridSize { width: 3, height: 3 }, at(-1, 0)).unwrap();
    assert_eq!(text(&edited), "tiles = '''\n...\n..@\n...\n'''");
}

#[test]
fn an_unfinished_level_saves_and_opens_again() {
    let mut edited = level(&["@§F"]);
    edited.erase(cell(at(0, 0)));
    edited.erase(cell(at(2, 0)));
    edited.place(at(2, 0), &thing("warp")).unwrap();
    let read = draft(&text(&edited));
    assert_eq!((read.file(), read.file().build().1.len()), (edited.file(), 4));
}

#[test]
fn a_packs_levels_take_their_comments_along() {
    let original =
        "title = 'Mine' # short\n\n# first\n[[levels]]\nfile = 'a.toml'\n\n# second\n[[levels]]\nfile = 'b.toml'\n";
    let mut pack = PackDraft::parse("pack.toml", original).unwrap();
    pack.edit(|outline| {
        outline.reorder(1, 0);
        outline.add("c.toml".into());
        outline.reorder(2, 1);
    });
    let order = "# second\n[[levels]]\nfile = 'b.toml'\n\n[[levels]]\nfile = \"c.toml\"\n\n# first\n[[levels]]\nfile = 'a.toml'\n";
    assert_eq!(text(&pack), format!("title = 'Mine' # short\n\n{order}"));
    pack.undo();
    assert_eq!(text(&pack), original);
}

#[test]
fn a_short_list_of_levels_can_be_given_a_story() {
    let mut pack = PackDraft::parse("pack.toml", "levels = [\n  'a.toml',\n  'b.toml',\n]\n").unwrap();
    pack.edit(|outline| {
        outline.pack.levels[1].story = "Once.\n\n\"Twice.\"".into();
        outline.add("c.toml".into());
    });
    assert!(text(&pack).starts_with("levels = [\n  'a.toml',\n  {"), "{}", text(&pack));
    assert_eq!(PackDraft::parse("pack.toml", &text(&pack)).unwrap().pack(), pack.pack());
}
