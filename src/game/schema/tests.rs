//! The schemas, in the hands of a real validator.

use std::path::Path;

use super::*;
use crate::game::content::is_content_path;
use crate::game::level::{PACK_FILE, is_level_name};
use crate::support::Folder;

/// Gives the validator's complaint about a file's text, if it has one.
fn validator(kind: FileKind) -> impl Fn(&str) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:tilehop", schema(kind)).unwrap();
    let index = compiler.compile("urn:tilehop", &mut schemas).unwrap();
    move |text| {
        let file: Json = toml::from_str(text).unwrap();
        schemas.validate(&file, index).map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn every_shipped_file_is_valid() {
    let [level, pack, config] = [FileKind::Level, FileKind::Pack, FileKind::Config].map(validator);
    assert_eq!(config(crate::game::config::DEFAULT_TEXT), Ok(()));
    for folder in ["levels", "tests/levels"] {
        let files = Folder::Disk(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        let names = files.list("");
        assert!(names.len() > 10);
        for name in names {
            let validate = match &name {
                name if name.ends_with(PACK_FILE) || name.starts_with("things/") => &pack,
                name if is_content_path(name) => continue,
                name if is_level_name(name) => &level,
                _ => continue,
            };
            assert_eq!(validate(files.source(&name).unwrap().text()), Ok(()), "{name}");
        }
    }
}

#[test]
fn so_is_every_shipped_table_of_states() {
    let validate = validator(FileKind::Pack);
    for folder in ["assets/things", "packs/examples/things"] {
        let files = Folder::Disk(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        for name in files.list("") {
            assert_eq!(validate(files.source(&name).unwrap().text()), Ok(()), "{name}");
        }
    }
}

#[test]
fn a_level_is_held_to_what_its_parser_takes() {
    let validate = validator(FileKind::Level);
    let cases = [
        "colors.sky = '#abc'",
        "colors.sky = 'teal'",
        "colours.sky = 'red'",
        "theme = 'cave'",
        "time = 1.5",
        "physics.gravity = 40",
        "physics.jump_height = 900",
        "kinds.walker.speed = 3",
        "kinds.walker.path = [[1, 0]]",
        "legend.a = 'coin'",
        "legend.a = { kind = 'boss', phases = ['charge', ['leap', 'throw']] }",
        "legend.a = { kind = 'boss', phases = [['sulk']] }",
        "legend.a = { speed = 1 }",
        "objects = [{ kind = 'lift', x = 1, y = 0.5, path = [[4, 0]], loop = true }]",
        "objects = [{ kind = 'lift', x = 1, y = 0, path = [[4]] }]",
        "objects = [{ kind = 'coin', x = 1, y = 0, loop = true }]",
        "objects = [{ kind = 'coin', x = 1 }]",
        "things.a = { role = 'crate', states = [{ name = 'b', move = 'hop', when = [{ after = 1, go = 'b' }] }] }",
        "things.a = { settings = { on = true, pace = 2 }, states = [{ name = 'b', speed = 'pace' }] }",
        "things.a = { states = [{ name = 'b', move = 'skip' }] }",
        "things.a = { states = [{ name = 'b', when = { aftr = 1, go = 'b' } }] }",
        "things.a = { states = [{ move = 'hop' }] }",
        "things.a = { like = 'walker', states = [{ name = 'b' }] }",
        "things.a = { role = 'boss' }",
    ];
    for case in cases {
        let text = format!("tiles = '@F'\n{case}");
        assert_eq!(validate(&text).is_ok(), LevelFile::parse(&Source::new("", &text)).is_ok(), "{case}");
    }
    assert!(validate("name = 'No tiles'").is_err());
}

#[test]
fn so_are_a_pack_and_a_config() {
    let (pack, config) = (validator(FileKind::Pack), validator(FileKind::Config));
    for text in ["levels = ['a.toml', { file = 'b.toml', world = 'B' }]", "levels = [{ world = 'B' }]", "title = 1"] {
        assert_eq!(pack(text).is_ok(), Pack::parse(&Source::new("", text)).is_ok(), "{text}");
    }
    let cases = [
        "keys = { mode = 'hold', jump = 'k', fire = ['j', 'l'] }",
        "keys.jupm = 'k'",
        "display.color = 256",
        "display.render = 'paint'",
        "sound.files.jump = 'a.wav'",
        "sound.files.jupm = 'a.wav'",
        "player.lives = 0",
    ];
    for text in cases {
        assert_eq!(config(text).is_ok(), Config::parse(&Source::new("", text)).is_ok(), "{text}");
    }
}

#[test]
fn a_setting_brings_its_words_and_its_default() {
    let speed = &schema(FileKind::Pack)["properties"]["kinds"]["properties"]["walker"]["properties"]["speed"];
    assert_eq!((&speed["description"], &speed["default"]), (&json!("tiles/s"), &json!(2)));
}

#[test]
fn a_packs_own_names_are_valid() {
    let (level, pack, starter) = (validator(FileKind::Level), validator(FileKind::Pack), Folder::starter());
    let outline = starter.source(PACK_FILE).unwrap();
    assert_eq!(pack(outline.text()), Ok(()));
    for listed in Pack::parse(&outline).unwrap().levels {
        assert_eq!(level(starter.source(&listed.file).unwrap().text()), Ok(()));
    }
    for (case, is_valid) in [
        ("legend.a = 'moth'", true),
        ("legend.a = { kind = 'question', contains = 'moth' }", true),
        (
            "objects = [{ kind = 'moth', x = 1, y = 0, speed = 3 }, { kind = 'area', x = 0, y = 0, theme = 'dusk' }]",
            true,
        ),
        ("kinds = { spawner.enemy = 'moth', boss.summons = 'moth' }", true),
        ("objects = [{ kind = 'moth', x = 1 }]", false),
        ("kinds.spawner.enemy = 'ground'", false),
        ("things.turret = { like = 'cannon', symbol = 't', sprite = 'turret' }", true),
        ("things.fast = { like = 'moth', speed = 9 }", true),
        ("things.turret = { like = 'cannon', turns_at_ledges = true }", false),
    ] {
        assert_eq!(level(&format!("tiles = '@F'\n{case}")).is_ok(), is_valid, "{case}");
    }
    assert_eq!(pack("enemies.queen = { like = 'boss', symbol = 'q', summons = 'moth' }"), Ok(()));
    assert!(pack("enemies.moth = { like = 'walker', sped = 1 }").is_err());
}
