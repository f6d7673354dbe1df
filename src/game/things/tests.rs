use std::fmt::Write;

use super::*;
use crate::game::level::LoadedLevel;
use crate::sim::{Names, Shape};
use crate::support::{Folder, Source, setting_value};

fn parse(text: &str) -> Result<(StateTable, Vec<Problem>), String> {
    let read = Source::new("a.toml", text).parse(|table| read_state_table(table, &["seed"]));
    read.map(|read| (read.table, read.warnings)).map_err(|error| error.one_line())
}

fn table(text: &str) -> StateTable {
    parse(text).unwrap().0
}

#[test]
fn the_games_own_tables_are_just_what_the_parser_would_make_of_them() {
    let names = Folder::assets().list("things");
    assert_eq!(names.len(), 8);
    for file in names {
        let text = std::fs::read_to_string(format!("{}/assets/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let raw = text.parse::<Table>().unwrap()["things"][Folder::stem(&file)].as_table().unwrap().clone();
        let (table, warnings) = parse(&raw.to_string()).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_eq!((table.data(), warnings), (&raw, Vec::new()), "{file}");
    }
}

#[test]
fn a_mistake_is_named_at_its_place() {
    for (text, wanted) in [
        ("[[states]]\nname = 'a'\nmove = 'wlak'", "3:8: unknown name `wlak`; did you mean `walk`?"),
        ("[[states]]\nname = 'a'\nsped = 3", "3:1: unknown key `sped`; did you mean `speed`?"),
        ("[[states]]\nname = 'wait'\nwhen = [{ go = 'wiat' }]", "3:16: unknown state `wiat`"),
        ("[[states]]\nname = 'a'\nwhen = [{ aftr = 1, go = 'a' }]", "3:11: unknown key `aftr`; did you mean `after`?"),
        ("[[states]]\nname = 'a'\nwhen = [{ after = 1 }]", "3:9: this rule does nothing"),
        ("[[states]]\nname = 'a'\nwhen = [{ speed = 1, go = 'a' }]", "3:9: in a rule, `speed` says how a `spawn`"),
        ("[[states]]\nname = 'a'\nenter = [{ go = 'a' }]", "3:10: only a rule in `when`"),
        (
            "[[states]]\nname = 'a'\nenter = { spawn = 'sead' }",
            "3:19: unknown kind to spawn `sead`; did you mean `seed`?",
        ),
        ("[[states]]\nname = 'a'\nenter = { spawn = 'king' }", "3:19: a king cannot be spawned"),
        ("[[states]]\nname = 'a'\n[[states]]\nname = 'A'", "4:8: there is already a state called `a`"),
        ("[[states]]\nname = 'next'", "2:8: `go = \"next\"` has a meaning of its own"),
        ("[[states]]\nname = 'a'\nsize = [1, 99]", "3:12: `size` is out of range"),
        ("[[states]]\nname = 'a'\nspeed = '3'", "3:9: `speed` must be a number, without quotes"),
        ("states = []", "1:10: `states` cannot have an empty list"),
        ("phases = [['b']]\n[[states]]\nname = 'a'", "1:12: unknown state `b`"),
        ("role = 'boss'\n[[states]]\nname = 'a'\nsolid = 'top'", "4:1: a boss cannot be `solid`"),
        ("dying = ['a']\n[[states]]\nname = 'a'", "1:1: only a boss has `dying`"),
        ("entrance = ['a']\n[[states]]\nname = 'a'", "1:1: a thing with `entrance` needs `phases` too"),
        ("settings.x = 1\n[[states]]\nname = 'a'", "1:10: `x` already means something"),
        (
            "settings.pace = 1\n[[states]]\nname = 'a'\nspeed = 'pase'",
            "4:9: unknown setting `pase`; did you mean `pace`?",
        ),
        ("settings.on = true\n[[states]]\nname = 'a'\nspeed = 'on'", "4:9: `speed` must be a number"),
        ("settings.a = { default = 9, max = 5 }\n[[states]]\nname = 'a'", "1:26: `default` is out of range"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.starts_with(&format!("a.toml:{wanted}")), "{text}\n{error}");
    }
}

#[test]
fn a_table_past_a_limit_is_refused() {
    let states = |count| (0..count).map(|number| format!("[[states]]\nname = 's{number}'\n")).collect::<String>();
    assert!(parse(&states(32)).is_ok());
    assert!(parse(&states(33)).unwrap_err().ends_with("`states` has 33 entries; the limit is 32"));
    let rules = format!("when = [{}]\n{}", "{ die = true },".repeat(13), states(1));
    assert!(parse(&rules).unwrap_err().ends_with("the limit is 12"));
}

#[test]
fn only_a_state_that_nothing_leads_to_gets_a_warning() {
    let unreached = |top: &str, rules: [&str; 3]| {
        let states = ["a", "b", "c"].iter().zip(rules).map(|(name, go)| {
            format!(
                "[[states]]\nname = '{name}'\n{}\n",
                if go.is_empty() { go.into() } else { format!("when.go = '{go}'") }
            )
        });
        let warnings = parse(&format!("{top}\n{}", states.collect::<String>())).unwrap().1;
        assert!(warnings.iter().all(|warning| warning.is_warning && warning.span.is_some()));
        warnings.iter().filter_map(|warning| warning.message.split('`').nth(1)).collect::<String>()
    };
    assert_eq!(unreached("", ["next", "next", ""]), "");
    assert_eq!(unreached("", ["a", "c", "b"]), "bc");
    assert_eq!(unreached("when.go = 'c'", ["", "", ""]), "b");
    assert_eq!(unreached("phases = [['b'], ['c']]", ["", "next", "next"]), "a");
}

#[test]
fn spelling_and_looks_make_no_difference_to_play() {
    let plain = table(
        "settings.top_speed = 2\n[[states]]\nname = 'a-b'\nspeed = '2 * top_speed'\nwhen = [{ after = 1, go = 'a-b' }]",
    );
    let typed = "Settings.'Top Speed' = { default = 2.0 }\n[[STATES]]\nName = 'A_B'\nspeed = '2.0*top-speed'\nwhen = { go = 'a b', after = 1.0 }";
    assert_eq!(table(typed), plain);
    assert_eq!(table(&format!("{typed}\npose = 'x'\nflash = true")).play_text(), plain.play_text());
    assert_ne!(table(&format!("{typed}\ngravity = 2")).play_text(), plain.play_text());
}

/// The keys of a part, as a table of the manual.
fn vocabulary(part: Part) -> String {
    let mut text = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n".to_owned();
    for word in part.words() {
        let value = match (word.names, word.setting.shape) {
            (Some(Names::State), _) => "a state".into(),
            (Some(Names::Kind), _) => "a kind".into(),
            (Some(Names::Sprite | Names::Pose), _) => "a name".into(),
            (_, Shape::Number { min, max, .. }) => format!("{min} to {max}"),
            (_, Shape::Flag { .. }) => "true or false".into(),
            (_, Shape::Choice { options, .. }) => options().join(", "),
            (_, Shape::Pair { .. }) => "two numbers".into(),
            _ => "text".to_owned(),
        };
        let default =
            if word.is_optional { String::new() } else { setting_value(&word.setting.default_value()).to_string() };
        writeln!(
            text,
            "| `{}` | {value} | {} | {} |",
            word.setting.name,
            default.trim_matches('"'),
            word.setting.summary
        )
        .unwrap();
    }
    text
}

#[test]
fn the_manual_has_a_reference_of_every_word() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/things.md");
    let manual = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (prose, _) = manual.split_once("### Keys of a thing\n").unwrap();
    let titles = ["Keys of a thing", "Keys of a state", "Conditions", "Actions"];
    let tables = titles.iter().zip(Part::ALL).map(|(title, part)| format!("### {title}\n\n{}", vocabulary(part)));
    let wanted = format!("{prose}{}", Vec::from_iter(tables).join("\n"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &wanted).unwrap();
    } else {
        assert!(manual == wanted, "docs/things.md is out of date: run `UPDATE_DOCS=1 cargo test reference`");
    }
}

fn level(things: &str) -> Result<LoadedLevel, String> {
    let text = format!("tiles = '@zF'\n[things.it]\nsymbol = 'z'\n{things}");
    LoadedLevel::parse(Source::new("a.toml", &text)).map_err(|error| error.one_line())
}

#[test]
fn a_level_is_warned_of_a_state_never_reached_and_of_a_sprite_that_it_lacks() {
    let loaded = level("role = 'hazard'\nstates = [{ name = 'a', sprite = 'nope' }, { name = 'b' }]").unwrap();
    let warnings = Vec::from_iter(loaded.warnings.iter().map(|it| it.one_line(&loaded.source))).join("\n");
    assert!(warnings.contains("5:34: ") && warnings.contains("there is no sprite `nope`"), "{warnings}");
    assert!(warnings.contains("5:53: ") && warnings.contains("`b` is never reached"), "{warnings}");
}

#[test]
fn a_thing_has_like_or_states_and_not_both() {
    assert!(level("").unwrap_err().ends_with("a thing needs either `like` or `states`"));
    assert!(level("role = 'boss'").unwrap_err().ends_with("`states` is missing"));
    assert!(level("like = 'golem'\nstates = [{ name = 'a' }]").unwrap_err().ends_with("copy its table"));
}

#[test]
fn a_levels_identity_follows_its_tables_and_what_they_spawn() {
    let digest = |it: &str, seed: &str| {
        let seed = format!("[things.seed]\nrole = 'missile'\nstates = [{{ name = 'a', {seed} }}]");
        let things = format!("states = [{{ name = 'a', enter.spawn = 'seed', {it} }}]\n{seed}");
        level(&things).unwrap().play_digest(&crate::sim::Rules::default())
    };
    let plain = digest("speed = 1", "speed = 1");
    assert_eq!(digest("speed = 1, pose = 'x'", "speed = 1, flash = true"), plain);
    assert_ne!(digest("speed = 2", "speed = 1"), plain);
    assert_ne!(digest("speed = 1", "speed = 2"), plain);
}

#[test]
fn many_objects_of_a_large_table_are_refused() {
    let states = String::from_iter((0..32).map(|number| format!("{{ name = 's{number}' }},")));
    let table = format!("when = [{}]\nstates = [{states}]\n", "{ go = 'next' },".repeat(12));
    let with = |objects| level(&(table.clone() + &"[[objects]]\nkind = 'it'\nx = 1\ny = 0\n".repeat(objects)));
    assert!(with(10).is_ok());
    assert!(with(120).unwrap_err().contains("more than 50000 states and rules"));
}

#[test]
fn the_manuals_examples_load_and_reach_every_state() {
    let manual = include_str!("../../../docs/things.md").replace("\r\n", "\n");
    let examples =
        Vec::from_iter(manual.split("```toml").skip(1).filter_map(|rest| rest.split_once('\n')?.1.split("```").next()));
    assert_eq!(examples.len(), 5);
    let golem = include_str!("../../../assets/things/golem.toml").replace("things.golem", "things.old-golem");
    for example in examples {
        let example = example.replace("# The rest of golem.toml goes here.", golem.split_once("old-golem]").unwrap().1);
        let text = if example.starts_with("tiles") { example } else { format!("tiles = '@F'\n{example}") };
        let loaded = LoadedLevel::parse(Source::new("", &text)).unwrap_or_else(|error| panic!("{error}"));
        assert!(loaded.warnings.iter().all(|warning| warning.code == "unused-legend"), "{:?}", loaded.warnings);
    }
}
