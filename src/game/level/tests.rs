use super::*;
use crate::sim::{Content, Entry, Rules, Theme, Tile, Vec2, World};

const CLEAN: &str = "format = 1
name = \"Hill\"
theme = \"forest\"
tiles = '''
...?..
.@.oZF
###.##
'''

[legend]
Z = { kind = \"walker\", speed = 3 }

[physics]
jump_height = 5

[[objects]]
kind = \"barrier\"
x = 3.5
y = 0.25
width = 2
";

fn parse(text: &str) -> Result<LoadedLevel, FileError> {
    LoadedLevel::parse(Source::new("hill.toml", text))
}

fn level(text: &str) -> Arc<Level> {
    parse(text).unwrap_or_else(|error| panic!("{error}")).level
}

fn complaint(text: &str) -> String {
    parse(text).unwrap_err().one_line()
}

#[test]
fn a_file_as_people_save_it_is_the_same_level() {
    let indented: String = CLEAN.lines().map(|line| format!("\t  {line}  \n")).collect();
    for variant in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        indented,
        CLEAN.replace("...?..", "...?"),
        CLEAN.replace("...?..", "   ?"),
        CLEAN.replace("'''\n.", "'''\n\n  \n.").replace("#\n'''", "#\n\n\n'''"),
        CLEAN.replace("'''", "\"\"\""),
        CLEAN
            .replace("forest", "Forest")
            .replace("theme", "Theme")
            .replace("walker", "WALKER")
            .replace("[legend]", "[Legend]"),
        CLEAN.replace("= 5", "= 5.0").replace("format = 1", "format = 1.0"),
        CLEAN.replace("format = 1", ""),
    ] {
        assert_eq!(level(&variant), level(CLEAN), "{variant}");
    }
}

#[test]
fn only_tiles_are_required() {
    let level = level("tiles = '@F'");
    assert_eq!((level.name.as_str(), level.look.theme, level.start), ("hill", Theme::Fields, Vec2::ZERO));
}

#[test]
fn every_fixed_character_has_its_meaning() {
    let level = level("tiles = '. #=_^B?o@eF'");
    let (brick, block) = (Tile::Brick(Content::Nothing), Tile::Question(Content::Coins(1)));
    let expected =
        [Tile::Air, Tile::Air, Tile::Ground, Tile::Platform, Tile::Ice, Tile::Spikes, brick, block, Tile::Coin];
    assert_eq!(level.tiles[..9], expected);
    assert_eq!(
        Vec::from_iter(level.placed().map(|(thing, cell)| (thing.kind.name, cell.x))),
        [("walker", 10.0), ("flag", 11.0)]
    );
}

#[test]
fn a_mistake_gets_its_place_and_its_cause() {
    for (from, to, expected) in [
        ("oZF", "OZF", "6:4: unknown character `O`; did you mean `o` (coin)?"),
        ("oZF", "\tZF", "6:4: a tab has no width"),
        ("oZF", "éZ\u{a0}F", "6:4: unknown character `é` (U+00E9)"),
        ("@", ".", "4:9: the level has no start"),
        ("oZF", "@ZF", "6:4: the level already has a start"),
        ("F", ".", "4:9: the level has no flag"),
        ("x = 3.5", "x = 0.5", "6:2: the start is inside a wall"),
        ("theme", "them", "3:1: unknown key `them`; did you mean `theme`?"),
        ("tiles", "tils", "4:1: unknown key `tils`; did you mean `tiles`?"),
        ("forest", "forrest", "3:9: unknown theme `forrest`; did you mean `forest`?"),
        ("walker", "wlaker", "11:14: unknown kind `wlaker`; did you mean `walker`?"),
        ("speed", "sped", "11:24: unknown key `sped`; did you mean `speed`?"),
        ("Z =", "ZZ =", "11:1: a legend's key must be one visible character"),
        ("x = 3.5", "x = nan", "18:5: `x` must be a number from -4096 to 4096, not NaN"),
        ("width = 2", "width = -2", "20:9: `width` is out of range"),
        ("width = 2", "width = inf", "20:9: `width` is out of range"),
        ("width = 2", "width = '2'", "20:9: `width` must be a number, without quotes"),
        ("x = 3.5", "", "16:1: an object needs both `x` and `y`"),
        ("format = 1", "format = 2\nnovelty = true", "1:10: format 2 is newer"),
        ("name", "Name = 'x'\nname", "3:1: `name` is given twice"),
        ("\"Hill\"", "\"Hill", "2:13: this is not valid TOML"),
        ("\"Hill\"", "“Hill”", "2:8: this is a curly quote (U+201C)"),
        ("\"walker\", speed = 3", "\"warp\"", "6:5: a warp needs `to`"),
        ("\"walker\", speed = 3", "\"warp\", to = [9, 0]", "6:5: this warp's `to` is outside the level"),
    ] {
        let complaint = complaint(&CLEAN.replacen(from, to, 1));
        assert!(complaint.starts_with(&format!("hill.toml:{expected}")), "{complaint}");
    }
}

#[test]
fn places_are_those_of_the_file_however_it_is_indented() {
    assert!(
        complaint("\u{feff}tiles = '''\r\n\r\n    @.\r\n    .5F'''")
            .starts_with("hill.toml:4:6: unknown character `5`")
    );
}

#[test]
fn the_limits_are_reached_but_not_passed() {
    let tiles = |width: usize, height: usize| {
        format!("tiles = '''@F{}{}'''\n", ".".repeat(width - 2), "\n#".repeat(height - 1))
    };
    let objects = |count| tiles(2, 1) + &"[[objects]]\nkind = 'walker'\nx = 0\ny = 0\n".repeat(count);
    assert_eq!(level(&tiles(4096, 512)).size, LARGEST);
    assert_eq!(level(&objects(MOST_OBJECTS)).placements.len(), MOST_OBJECTS + 1);
    assert!(complaint(&tiles(4097, 1)).ends_with("the limit is 4096"));
    assert!(complaint(&tiles(2, 513)).ends_with("the limit is 512 rows"));
    assert!(complaint(&objects(MOST_OBJECTS + 1)).ends_with("the limit is 10000"));
    assert!(
        complaint(&format!("tiles = '''@F{}'''", format!("\n{}", "e".repeat(4000)).repeat(26)))
            .ends_with("the limit is 100000")
    );
}

#[test]
fn a_file_past_8_mib_or_not_in_utf_8_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |bytes: &[u8]| {
        std::fs::write(folder.path().join("a.toml"), bytes).unwrap();
        LoadedLevel::load(&folder.path().join("a.toml")).unwrap_err().to_string()
    };
    assert!(refusal(&vec![b'\n'; (8 << 20) + 1]).contains("limit of 8 MiB"));
    assert!(refusal(b"\xff\xfet\0").contains("UTF-8"));
}

#[test]
fn control_characters_reach_neither_a_level_nor_a_message() {
    assert_eq!(level("name = \"a\\u001b[2J\\u009b\"\ntiles = '@F'").name, "a?[2J?");
    for text in
        ["tiles = '@F\x1b[2J'", "tiles = '@F\u{9b}2J'", "\"\\u001b[2J\" = 1\ntiles = '@F'", "tiles = \"@F\\u001b\""]
    {
        let report = parse(text).unwrap_err().to_string();
        assert!(!report.contains(|c: char| c.is_control() && c != '\n'), "{report:?}");
    }
}

#[test]
fn ignored_blanks_draw_a_warning_only_where_there_are_objects() {
    let object = "\n[[objects]]\nkind = 'coin'\nx = 1\ny = 0";
    let warnings = |tiles: &str, more: &str| parse(&format!("tiles = '''\n{tiles}'''{more}")).unwrap().warnings.len();
    assert_eq!(
        [warnings("  @.F", object), warnings("\n@.F", object), warnings("  @.F", ""), warnings("@.F\n\n", object)],
        [1, 1, 0, 0]
    );
}

#[test]
fn a_written_level_reads_back_the_same() {
    let more = "[colors]\nsky = '#123'\n[kinds.boss]\nphases = [['leap'], 'throw']\n[[objects]]\nkind = 'lift'\nx = 1\ny = 0\npath = [[1, 2.5]]";
    let (file, _) = LevelFile::parse(&Source::new("a", &format!("time = 90\n{CLEAN}{more}"))).unwrap();
    assert_eq!(LevelFile::parse(&Source::new("b", &file.to_toml())).unwrap().0, file);
}

#[test]
fn a_level_in_a_pack_plays_under_the_packs_pins_and_then_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "levels = ['hill.toml']\n[physics]\njump_height = 2\nwalk_speed = 3";
    std::fs::write(folder.path().join(PACK_FILE), pack).unwrap();
    std::fs::write(folder.path().join("hill.toml"), CLEAN).unwrap();
    let loaded = LoadedLevel::load(&folder.path().join("hill.toml")).unwrap();
    let physics = World::new(loaded.level, &Rules::default(), Entry::default()).rules().physics;
    assert_eq!((physics.jump_height, physics.walk_speed), (5.0, 3.0));
}

#[test]
fn a_pack_cannot_name_a_file_outside_its_folder() {
    for file in ["../a.toml", "/a.toml", "a/../../a.toml", "..\\a.toml", ""] {
        let error = Pack::parse(&Source::new(PACK_FILE, &format!("levels = ['{file}']"))).unwrap_err();
        assert!(error.one_line().contains("must be a file in the pack's folder"), "{file}");
    }
}

#[test]
fn the_built_in_levels_load_without_a_warning_or_pinned_physics() {
    let pack = Pack::built_in().unwrap();
    for entry in &pack.levels {
        let loaded = pack.level(entry).unwrap_or_else(|error| panic!("{error}"));
        assert!(loaded.warnings.is_empty() && loaded.level.pins.physics.is_empty(), "{}", entry.file);
    }
}
