use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::cli::check::content_problems;
use crate::game::level::{LoadedLevel, Pack};
use crate::game::run::{Inputs, Run};
use crate::game::sound::{Cue, SoundBank};
use crate::render::Art;
use crate::sim::{Entry, Input, Kind, Rules, Scene, Shape, Theme, Thing, Value, World};
use crate::support::Source;

const MOTH: &str = "[8 fly]\nrr\nrr\n";
const ENEMY: &str = "[enemies.moth]\nlike = 'walker'\nsymbol = 'm'\nspeed = 5\n";

fn pack(outline: &str, files: &[(&str, &[u8])]) -> Pack {
    let outline = format!("levels = ['a.toml']\n{outline}");
    let files = files.iter().copied().chain([("pack.toml", outline.as_bytes())]);
    let folder = Folder::in_memory(Path::new("p"), files.map(|(name, bytes)| (name.into(), bytes.into())));
    Pack::unpacked(Path::new("p"), folder).unwrap()
}

fn level(outline: &str, text: &str) -> LoadedLevel {
    let pack =
        pack(outline, &[("a.toml", text.as_bytes()), ("sprites/moth.txt", MOTH.as_bytes()), ("themes/dusk.toml", b"")]);
    pack.level(&pack.levels[0]).unwrap()
}

fn problems(name: &str, bytes: &[u8]) -> Vec<String> {
    content_problems(&pack("", &[(name, bytes)]).content()).iter().map(|it| it.one_line().replace('\\', "/")).collect()
}

fn after_a_second(level: &LoadedLevel) -> World {
    let mut world = World::new(level.level.clone(), &Rules::default(), Entry::default());
    (0..60).for_each(|_| drop(world.step(Input::default())));
    world
}

/// The sprite and the place of each figure.
fn figures(world: &World) -> Vec<(&'static str, f64)> {
    let mut figures = Vec::new();
    world.figures(world.level().size.span().rect(), &mut figures);
    figures.iter().map(|figure| (figure.sprite, figure.hitbox.x)).collect()
}

#[test]
fn the_starter_pack_uses_everything_and_has_no_mistake() {
    let pack = Pack::unpacked(Path::new("starter"), Folder::starter()).unwrap();
    let level = pack.level(&pack.levels[0]).unwrap();
    let content = &level.content;
    assert_eq!((content_problems(content), level.warnings.len()), (vec![], 0));
    assert_eq!((content.hero.as_deref(), level.level.look.theme), (Some("Wick"), Theme::Own("dusk")));
    assert!(
        Art::of(content).can_draw("moth")
            && Art::of(content).can_draw("slime")
            && SoundBank::of(content).music("dusk").is_some()
    );
    assert_ne!(SoundBank::of(content).effect(Cue::Jump), SoundBank::built_in().effect(Cue::Jump));
}

#[test]
fn an_enemy_plays_as_its_like_does_and_has_its_own_sprite() {
    let tiles = "tiles = '''\n@.......m.F\n###########\n'''\n";
    let own = level(ENEMY, tiles);
    let plain = level("", &format!("{tiles}legend.m = {{ kind = 'walker', speed = 5 }}"));
    let renamed = |(sprite, x)| (if sprite == "walker" { "moth" } else { sprite }, x);
    let expected = Vec::from_iter(figures(&after_a_second(&plain)).into_iter().map(renamed));
    assert!(expected.iter().any(|&(sprite, x)| sprite == "moth" && x < 5.0), "{expected:?}");
    assert_eq!(figures(&after_a_second(&own)), expected);
    assert_eq!(own.play_digest(&Rules::default()), plain.play_digest(&Rules::default()));
}

#[test]
fn a_recording_plays_without_its_pack() {
    let level = level(ENEMY, "theme = 'Dusk'\ntiles = '''\n@...m.F\n#######\n'''");
    let (inputs, world) = (Inputs::from_iter([Input::default(); 60]), after_a_second(&level));
    assert!(!world.is_playing());
    let text = Run::record(&level, Entry::default(), inputs, &world).to_toml();
    let run = Run::parse(&Source::new("run.toml", &text), &Rules::default()).unwrap();
    assert_eq!(run.finish(run.own_level().unwrap().unwrap().level).outcome(), world.outcome());
}

#[test]
fn a_mistake_points_into_its_file() {
    let cases: [(&str, &[u8], &str); 13] = [
        ("sprites/a.txt", b"[8 walk]\nrz", "p/sprites/a.txt:2:2: there is no ink `z`"),
        ("sprites/a.txt", b"[8 walk]\nrr\nr", "p/sprites/a.txt:3:1: this row is not as wide"),
        ("sprites/a.txt", b"[800 walk]\nr", "p/sprites/a.txt:1:2: this must be"),
        ("sprites/a.txt", b"ink z marble", "p/sprites/a.txt:1:7: unknown material"),
        ("sprites/a.txt", b"like a", "p/sprites/a.txt:1:6: there is no such sprite"),
        ("sprites/a.txt", b"sheet ../../a.png 8x8", "p/sprites/a.txt:1:7: there is no such file"),
        ("sprites/a.txt", b"", "p/sprites/a.txt: there is no drawing"),
        ("sprites/a.png", b"GIF89a", "p/sprites/a.png: it cannot be read as a PNG"),
        ("sprites/a.png", &vec![0; 9 << 20], "p/sprites/a.png: cannot be read: it is larger than the limit of 8 MiB"),
        ("themes/a.toml", b"sky = []", "p/themes/a.toml:1:7: the sky needs a colour"),
        ("sounds/jmup.wav", b"", "p/sounds/jmup.wav: unknown sound `jmup`; did you mean `jump`?"),
        ("sounds/jump.wav", b"RIFF", "p/sounds/jump.wav: holds no WAV"),
        ("music/caev.toml", b"step = 1\n[[voices]]\nnotes = 'c4'", "p/music/caev.toml: music is named for its theme"),
    ];
    for (name, bytes, expected) in cases {
        let found = problems(name, bytes);
        assert!(matches!(&found[..], [only] if only.starts_with(expected)), "{found:?}");
    }
}

#[test]
fn a_broken_sprite_leaves_the_games_own() {
    let content = pack("", &[("sprites/walker.txt", b"[8 walk]\nz")]).content();
    assert!(Art::of(&content).can_draw("walker") && content.first_problem().is_some());
    let content = pack(ENEMY, &[("sprites/moth.txt", b"[8 walk]\nz")]).content();
    assert!(Art::of(&content).can_draw("moth") && content.first_problem().is_some());
}

#[test]
fn a_file_is_decoded_only_when_it_is_used_and_then_for_everybody() {
    let pack = pack("", &[("sprites/unused.png", b"junk"), ("sounds/jump.wav", b"junk")]);
    let content = pack.content();
    let (art, sounds) = (Art::of(&content), SoundBank::of(&content));
    assert!(art.can_draw("walker") && sounds.music("cave").is_some());
    assert_eq!(content.first_problem(), None);
    assert_eq!(sounds.effect(Cue::Jump), SoundBank::built_in().effect(Cue::Jump));
    assert!(!art.can_draw("unused"));
    assert!(pack.content().first_problem().unwrap().ends_with("Vorbis sound (and 1 more)"));
    assert!(Arc::ptr_eq(&sounds, &SoundBank::of(&pack.content())));
}

#[test]
fn files_may_be_saved_as_people_save_them() {
    assert_eq!(problems("Sprites/Moth.TXT", b"\xef\xbb\xbf  [8 Fly]\r\n  rr \r\n\trr\r\n\r\n"), [""; 0]);
    assert_eq!(problems("sprites/README.txt", b"Drawn by me."), [""; 0]);
    assert!(Art::of(&pack("", &[("Sprites/Moth.TXT", MOTH.as_bytes())]).content()).can_draw("moth"));
}

#[test]
fn an_enemy_may_not_take_what_a_level_needs() {
    for (table, expected) in [
        ("enemies.ground.like = 'walker'", "already a kind called `ground`"),
        ("enemies.a = { like = 'walker', symbol = '@' }", "`@` already stands for start"),
        ("enemies.a.like = 'coyn'", "unknown kind `coyn`; did you mean `coin`?"),
        ("things.a.like = 'b'\nthings.b.like = 'c'\nthings.c.like = 'b'", "goes round in a circle: a, b, c, b"),
        (
            "things.a.like = 'coin'\nenemies.A.like = 'walker'",
            "pack.toml:2:9: `a` is already defined, at pack.toml:1:8",
        ),
        ("enemies.a = { like = 'walker', sped = 1 }", "did you mean `speed`?"),
    ] {
        let error = Pack::parse(&Source::new("pack.toml", table)).unwrap_err().one_line();
        assert!(error.contains(expected), "{error}");
    }
}

const QUEEN: &str = "[enemies.queen]\nlike = 'boss'\nphases = ['summon']\nsummons = 'moth'\n";

/// A pack's outline and the rest of a level, in each of which something lets out a moth.
const MOTH_SOURCES: [(&str, &str); 7] = [
    ("", "legend.1 = 'spawner'\nkinds.spawner = { enemy = 'homemade', interval = 0.5 }\nthings.homemade.like = 'moth'"),
    ("", "legend.1 = { kind = 'spawner', enemy = 'Moth', interval = 0.5 }"),
    ("", "legend.1 = 'spawner'\nkinds.spawner = { enemy = 'moth', interval = 0.5 }"),
    ("kinds.spawner = { enemy = 'moth', interval = 0.5 }\n", "legend.1 = 'spawner'"),
    ("", "legend.1 = { kind = 'boss', phases = ['summon'], summons = 'moth' }"),
    (QUEEN, "legend.1 = 'queen'"),
    ("", "legend.1 = 'air'\nobjects = [{ kind = 'question', x = 0, y = 1, contains = 'moth' }]"),
];
const ROOM: &str = "tiles = '''\n..............\n..............\n..............\n@.......1....F\n##############\n'''\n";

#[test]
fn blocks_spawners_and_bosses_let_out_a_packs_own_enemy_also_in_a_recording() {
    let inputs = || (0..130).map(|tick| if tick < 20 { Input::JUMP } else { Input::default() });
    for (outline, rest) in MOTH_SOURCES {
        let level = level(&format!("{outline}{ENEMY}"), &format!("{ROOM}{rest}"));
        let mut world = World::new(level.level.clone(), &Rules::default(), Entry::default());
        let mut has_shown = false;
        for input in inputs() {
            world.step(input);
            has_shown |= figures(&world).iter().any(|figure| figure.0 == "moth");
        }
        assert!(has_shown, "{outline}{rest}");

        let text = Run::record(&level, Entry::default(), Inputs::from_iter(inputs()), &world).to_toml();
        let run = Run::parse(&Source::new("run.toml", &text), &Rules::default()).unwrap();
        let mut replayed = World::new(run.own_level().unwrap().unwrap().level, &run.rules, Entry::default());
        inputs().for_each(|input| drop(replayed.step(input)));
        assert_eq!(replayed.actor_boxes(), world.actor_boxes(), "{outline}{rest}");
    }
}

#[test]
fn a_change_to_an_enemy_that_is_only_let_out_makes_it_another_level() {
    let digest = |outline: &str, rest: &str, speed: &str| {
        level(&format!("{outline}{}", ENEMY.replace('5', speed)), &format!("{ROOM}{rest}"))
            .play_digest(&Rules::default())
    };
    for (outline, rest) in MOTH_SOURCES {
        assert_ne!(digest(outline, rest, "5"), digest(outline, rest, "6"), "{outline}{rest}");
    }
    assert_eq!(digest("", "legend.1 = 'spawner'", "5"), digest("", "legend.1 = 'spawner'", "6"));
}

#[test]
fn an_area_takes_a_packs_own_theme() {
    let level = level("", "tiles = '@F'\nobjects = [{ kind = 'area', x = 0, y = 0, theme = 'dusk' }]");
    let world = World::new(level.level, &Rules::default(), Entry::default());
    assert_eq!(world.look_of(crate::sim::HeroId::FIRST).theme, Theme::Own("dusk"));
}

fn digest(level: &LoadedLevel) -> [u8; 32] {
    level.play_digest(&Rules::default())
}

#[test]
fn a_thing_like_any_kind_plays_as_that_kind_whether_a_pack_or_a_level_has_it() {
    for kind in Kind::placeable().filter(|kind| kind.name != "start") {
        let place = kind.settings().iter().find(|setting| matches!(setting.shape, Shape::Place));
        let place = place.map_or(String::new(), |setting| format!(", {} = [2, 3]", setting.name));
        let thing = format!("things.homemade = {{ like = '{}', symbol = '1'{place} }}\n", kind.name);
        let plain = level("", &format!("{ROOM}legend.1 = {{ kind = '{}'{place} }}", kind.name));
        for own in [level(&thing, ROOM), level("", &format!("{ROOM}{thing}"))] {
            assert_eq!((digest(&own), &own.level.tiles), (digest(&plain), &plain.level.tiles), "{kind:?}");
            assert_eq!(figures(&after_a_second(&own)), figures(&after_a_second(&plain)), "{kind:?}");
        }
    }
}

#[test]
fn a_levels_thing_wins_over_its_packs_and_may_be_like_it() {
    let own = level(ENEMY, &format!("{}things.moth = {{ like = 'moth', points = 7 }}", ROOM.replace('1', "m")));
    let plain = level("", &format!("{ROOM}legend.1 = {{ kind = 'walker', speed = 5, points = 7 }}"));
    assert_eq!(digest(&own), digest(&plain));
    assert!(figures(&after_a_second(&own)).iter().any(|figure| figure.0 == "moth"));
}

#[test]
fn files_of_things_name_each_other_and_a_name_given_twice_is_shown_in_both() {
    let outline = "kinds.spawner.enemy = 'fast'\nkinds.area.theme = 'dusk'";
    let mut files: Vec<(&str, &[u8])> = vec![
        ("things/a.toml", b"[things.fast]\nlike = 'moth'\nspeed = 9\n[things.box]\nlike = 'brick'\ncontains = 'fast'"),
        ("Things/B.TOML", b"\xef\xbb\xbf[things.moth]\r\nlike = 'walker'\r\npoints = 7"),
        ("things/draft.toml", b"tiles = '@F'"),
        ("sprites/moth.txt", MOTH.as_bytes()),
        ("themes/dusk.toml", b""),
    ];
    let vocabulary = pack(outline, &files).content().vocabulary;
    let fast = vocabulary.own_kind("fast").unwrap();
    let settings = [("points", Value::Number(7.0)), ("speed", Value::Number(9.0))];
    assert_eq!((fast.base.name, fast.sprite, &fast.settings), ("walker", "moth", &settings.into()));

    files.extend([("things/c.toml", &b"\n[things.Box]\nlike = 'coin'"[..]), ("pack.toml", b"")]);
    let folder = Folder::in_memory(Path::new("p"), files.into_iter().map(|(name, bytes)| (name.into(), bytes.into())));
    let error = Pack::unpacked(Path::new("p"), folder).unwrap_err().one_line().replace('\\', "/");
    assert_eq!(error, "p/things/c.toml:2:9: `box` is already defined, at p/things/a.toml:4:9");
}

#[test]
fn the_last_of_the_most_things_comes_out_of_a_block() {
    let things = |count| String::from_iter((0..count).map(|n| format!("things.t{n}.like = 'walker'\n")));
    let block = "legend.1 = 'air'\nobjects = [{ kind = 'question', x = 0, y = 1, contains = 't255' }]";
    let mut world =
        World::new(level(&things(256), &format!("{ROOM}{block}")).level, &Rules::default(), Entry::default());
    (0..20).for_each(|_| drop(world.step(Input::JUMP)));
    assert!(world.actor_boxes().iter().any(|&(name, _)| name == "t255"));
    assert!(Pack::parse(&Source::new("", &things(257))).unwrap_err().one_line().contains("the limit is 256"));
}

#[test]
fn a_levels_things_are_freed_with_it() {
    let level = level("", &format!("{ROOM}things.a = {{ like = 'sign', symbol = '1', text = 'Hello' }}"));
    let (kind, world) = (Arc::downgrade(&level.level.own_kinds[0]), after_a_second(&level));
    drop(level);
    assert!(kind.upgrade().is_some());
    drop(world);
    assert!(kind.upgrade().is_none());
}

const CAST: &str = "
[things.moth]
like = 'walker'
# Who lives here.
[things.nest]
like = 'question'
symbol = '1'
contains = 'fast'
[things.unused]
like = 'coin'
symbol = 'u'
[things]
fast = { like = 'moth', speed = 9 }
guard.like = 'spiked'
";

#[test]
fn a_recording_carries_only_the_things_that_its_level_uses() {
    let level = level(&format!("kinds.spawner.enemy = 'guard'\n{CAST}"), ROOM);
    let run = Run::record(&level, Entry::default(), Inputs::default(), &after_a_second(&level));
    let run = Run::parse(&Source::new("", &run.to_toml()), &Rules::default()).unwrap();
    let names = BTreeSet::from_iter(run.vocabulary.own_kinds().iter().map(|kind| kind.name));
    assert_eq!(names, ["fast", "guard", "moth", "nest"].into());
    assert!(run.own_level().unwrap().is_ok());
}

#[test]
fn a_copy_of_a_level_ends_with_the_things_that_it_uses() {
    let pack = pack(CAST, &[("a.toml", ROOM.as_bytes()), ("sprites/moth.txt", MOTH.as_bytes())]);
    let copy = pack.text_to_copy(&pack.levels[0]).unwrap();
    assert!(copy.contains("# Who lives here.\n[things.nest]") && !copy.contains("unused"), "{copy}");
    assert_eq!(copy.matches("sprite = \"moth\"").count(), 2, "{copy}");
    let alone = LoadedLevel::parse(Source::new("a.toml", &copy)).unwrap();
    assert_eq!(digest(&alone), digest(&pack.level(&pack.levels[0]).unwrap()));
}

#[test]
fn each_level_of_the_campaign_is_whole_as_a_copy_and_in_a_recording() {
    let pack = Pack::built_in().unwrap();
    for listed in &pack.levels {
        let original = pack.level(listed).unwrap();
        let copy = LoadedLevel::parse(Source::new(&listed.file, &pack.text_to_copy(listed).unwrap())).unwrap();
        assert_eq!((digest(&copy), copy.warnings.len()), (digest(&original), original.warnings.len()), "{listed:?}");

        let start = World::new(original.level.clone(), &Rules::default(), Entry::default());
        let run = Run::record(&original, Entry::default(), Inputs::default(), &start).to_toml();
        let recorded = Run::parse(&Source::new("", &run), &Rules::default()).unwrap().own_level().unwrap().unwrap();
        let sprites = |loaded: &LoadedLevel| Vec::from_iter(loaded.level.things.iter().map(Thing::sprite));
        assert_eq!([sprites(&copy), sprites(&recorded)], [sprites(&original), sprites(&original)], "{listed:?}");
    }
    for file in pack.files().list(SPRITE_FOLDER).iter().filter(|file| file.ends_with(".txt")) {
        assert!(Art::load().can_draw(&Folder::stem(file)), "{file}");
    }
}

#[test]
fn a_things_sprite_is_named_as_any_other_is() {
    let outline =
        "[things]\nmoth = { like = 'walker', sprite = 'usual' }\nwall = { like = 'ground', sprite = 'Moth:fly' }";
    let content = level(outline, &ROOM.replace('1', ".")).content;
    let sprites = ["moth", "wall"].map(|name| content.vocabulary.own_kind(name).unwrap().sprite);
    assert_eq!((sprites, content.first_problem()), (["walker", "moth:fly"], None));
}
