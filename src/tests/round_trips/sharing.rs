//! Alone, in its pack, from its zip, from its recording, and from a server.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::*;
use crate::game::level::{PACK_FILE, Pack};
use crate::game::store::Player;
use crate::online::Host;
use crate::online::publishing::PublishingLimits;
use crate::sim::{Input, Kind, Outcome, Thing};
use crate::support::{Folder, Waker, write_atomically};
use crate::ui::screens::Play;

/// Every way but the server's, for each level of the pack in `folder`.
fn assert_same_by_every_way(home: &Home, folder: &Path, dice: &mut Dice) {
    let (rules, pack, zip) = (Rules::default(), Pack::load(folder).unwrap(), exported(home, folder, None));
    assert_eq!(zip.levels.len(), pack.levels.len());
    for (listing, zipped) in pack.levels.iter().zip(&zip.levels) {
        let (path, inputs) = (folder.join(&listing.file), dice.inputs());
        let alone = LoadedLevel::load(&path).unwrap();
        let (expected, run) = play(&alone, &rules, &inputs);
        let trace = |level: LoadedLevel| play(&level, &rules, &inputs).0;
        let ways = [
            ("in its pack", trace(pack.level(listing).unwrap())),
            ("from its pack's zip", trace(zipped.load().unwrap())),
            ("from its own zip", trace(exported(home, &path, None).levels[0].load().unwrap())),
            ("from its recording", trace_of_recording(&run, &rules_of(&dice.rules(&[])))),
        ];
        for (way, trace) in ways {
            assert!(trace == expected, "{} plays differently {way}:\n{}", path.display(), alone.source.text());
        }
    }
}

/// The levels as a player is given them, once their maker has uploaded `file`.
fn published_and_fetched(host: &Host, file: Vec<u8>) -> Vec<LoadedLevel> {
    let (service, maker) = (host.publish_service.as_ref().unwrap(), Player::new("ann", Some([1; 32])));
    let job = service.start_file(&maker, file, &Waker::default());
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(code) = job.reports().next() {
            let code = code.unwrap_or_else(|refusal| panic!("{refusal}"));
            let levels = service.load(&code).unwrap().levels.clone();
            service.database.remove_level(&code).unwrap();
            return levels;
        }
        assert!(Instant::now() < deadline, "the level was never published");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Calls `write` until the level whose path it gives is won by going left. A wind, for one, may prevent that.
fn won_by_going_left(mut write: impl FnMut() -> PathBuf) -> (LoadedLevel, Run) {
    let played = (0..20).map(|_| {
        let level = LoadedLevel::load(&write()).unwrap();
        let (_, run) = play(&level, &Rules::default(), &Inputs::from_iter([Input::LEFT; 90]));
        (level, run)
    });
    let mut won = played.filter(|(_, run)| run.ending.is_some_and(|ending| ending.outcome == Outcome::Won));
    won.find(|(level, _)| level.clone().limited().is_ok()).expect("one of the levels is won")
}

#[test]
fn the_shipped_levels_play_the_same_by_every_way() {
    for folder in ["levels", "packs/two-by-two", "packs/examples", "starter"] {
        assert_same_by_every_way(&Home::new(), &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut Dice(1));
    }
}

#[test]
fn every_kind_plays_the_same_by_every_way_under_random_pins() {
    let (home, dice) = (Home::new(), &mut Dice(2));
    for kind in Kind::placeable() {
        let kinds = [vec![kind], dice.kinds(2)].concat();
        let own_enemy = "\n[enemies.moth]\nlike = 'walker'\nspeed = 3\n";
        let moth = "\n[[objects]]\nkind = 'moth'\nx = 16\ny = 5\n";
        home.write("p/a.toml", &(dice.level(&kinds) + moth + &dice.rules(&kinds)));
        home.write(&format!("p/{PACK_FILE}"), &format!("levels = ['a.toml']\n{own_enemy}{}", dice.rules(&kinds)));
        assert_same_by_every_way(&home, &home.path("p"), dice);
    }
}

#[test]
fn a_thing_like_any_kind_plays_as_that_kind_does_wherever_it_is_defined() {
    let (home, dice) = (Home::new(), &mut Dice(5));
    home.write(&format!("p/{PACK_FILE}"), "levels = ['a.toml']");
    for (index, kind) in Kind::placeable().enumerate() {
        let (mut plain, inputs) = (dice.level(&[kind]), dice.inputs());
        // A scene would call it by its kind's name.
        plain.truncate(plain.find("\n[[scenes]]").unwrap_or(plain.len()));
        let (placed, settings) = plain.split_at(plain.find("\ny = ").unwrap() + "\ny = 5\n".len());
        let placed = placed.replace(&format!("kind = '{}'", kind.name), "kind = 'mine'");
        let thing = format!("\n[things.mine]\nlike = '{}'\n{settings}", kind.name);
        let (in_level, in_file) = if index % 2 == 0 { (&*thing, "") } else { ("", &*thing) };
        home.write("p/things/mine.toml", in_file);
        let own = LoadedLevel::load(&home.write("p/a.toml", &(placed + in_level))).unwrap();
        let plain = LoadedLevel::parse(Source::new("a.toml", &plain)).unwrap();
        let seen = |level| (play(level, &Rules::default(), &inputs).0, level.play_digest(&Rules::default()));
        assert!(seen(&own) == seen(&plain), "{thing}");
        assert_same_by_every_way(&home, &home.path("p"), dice);
    }
}

#[test]
fn every_kind_but_the_bosses_plays_the_same_once_published_and_fetched() {
    let (home, dice) = (Home::new(), &mut Dice(3));
    let limits = PublishingLimits { max_published_per_key: 10_000, max_publish_rate: 10_000, ..Default::default() };
    home.write("pack/a.toml", "tiles = '@F'");
    let host = home.host().allowing_publishing(limits);
    // A boss keeps the flag shut, so a level with one would need a search for its winning run.
    for kind in Kind::placeable().filter(|&kind| !Thing::plain(kind).is_boss()) {
        let alone = won_by_going_left(|| home.write("a.toml", &(dice.level(&[kind]) + &dice.rules(&[kind]))));
        let in_pack = won_by_going_left(|| {
            home.write("p/things/moth.toml", "[things.moth]\nlike = 'walker'\nspeed = 3\n");
            home.write(&format!("p/{PACK_FILE}"), &format!("levels = ['a.toml']\n{}", dice.rules(&[kind])));
            home.write("p/a.toml", &(dice.level(&[kind]) + "\n[[objects]]\nkind = 'moth'\nx = 16\ny = 5\n"))
        });
        home.write("p/a.run.toml", &in_pack.1.to_toml());
        let zip = Bundle::of(&load::open(&home.path("p")).unwrap()).unwrap().zip(&Rules::default()).unwrap();
        for (way, level, file) in [("alone", alone.0, alone.1.to_toml().into()), ("in a pack", in_pack.0, zip)] {
            let inputs = dice.inputs();
            let [at_home, on_the_server] = [level, published_and_fetched(&host, file).remove(0)]
                .map(|level| play(&level, &Rules::default(), &inputs).0);
            assert!(at_home == on_the_server, "{} plays differently {way}", kind.name);
        }
    }
}

#[test]
fn check_reports_whatever_play_would_complain_of() {
    let starter = Folder::starter();
    let files = starter.list("");
    let (dice, mut complaints) = (&mut Dice(4), 0);
    for round in 0..10 * files.len() {
        // One byte of one file is wrong.
        let home = Home::new();
        for (index, name) in files.iter().enumerate() {
            let mut bytes = starter.read(name, u64::MAX).unwrap().to_vec();
            if index == round % files.len() {
                let at = dice.below(bytes.len());
                bytes[at] = b"z#=[\n9"[dice.below(6)];
            }
            write_atomically(&home.path("p").join(name), bytes).unwrap();
        }
        let Ok(loaded) = load::open(&home.path("p")) else { continue };
        let complaint = complaint_of_play(&home, &loaded);
        let errors = check::errors(loaded, &Rules::default()).unwrap();
        complaints += usize::from(complaint.is_some());
        assert!(complaint.is_none() || !errors.is_empty(), "check passes over {complaint:?}");
        let is_exported = Bundle::of(&load::open(&home.path("p")).unwrap()).and_then(|it| it.zip(&Rules::default()));
        assert!(is_exported.is_ok() || !errors.is_empty(), "export refuses what check accepts");
    }
    assert!(complaints >= 10, "only {complaints} of the slips were met in play");
}

/// Plays the first level on the screen for a moment.
fn complaint_of_play(home: &Home, loaded: &Loaded) -> Option<String> {
    let level = match loaded.levels.first()?.load() {
        Ok(level) => level,
        Err(error) => return Some(error.one_line()),
    };
    let content = level.content.clone();
    home.start(|context| Play::level(level, None, context)).ticks(2).buffer();
    content.first_problem()
}

#[test]
fn scenery_and_its_art_reach_a_player_by_every_way() {
    let home = Home::new();
    home.write("pack/a.toml", "tiles = '@F'");
    let host = home.host().allowing_publishing(PublishingLimits::default());
    home.write(
        &format!("p/{PACK_FILE}"),
        "levels = ['a.toml']\n[things.deck]\nlike = 'ground'\nsymbol = 'w'\nsprite = 'hull:top'",
    );
    let sprites = ["hull", "mast", "isle"];
    sprites.iter().for_each(|name| _ = home.write(&format!("p/sprites/{name}.txt"), "[4 top]\nrrrr\n"));
    let text = "tiles = '''\nF.@.\nwwww\n'''\nlayers.back = '''\n.m\nw\n'''\nlegend.m = { kind = 'scenery', sprite = 'mast' }\n\
                backdrop.layer = [{ sprite = 'isle', speed = 0.2, at = [1, 1] }]";
    let (level, run) = won_by_going_left(|| home.write("p/a.toml", text));
    home.write("p/a.run.toml", &run.to_toml());
    let zip = Bundle::of(&load::open(&home.path("p")).unwrap()).unwrap().zip(&Rules::default()).unwrap();
    let own_zip = exported(&home, &home.path("p/a.toml"), None).levels[0].load().unwrap();
    for arrived in [own_zip, published_and_fetched(&host, zip).remove(0)] {
        assert_eq!((&arrived.level.looks, &arrived.warnings[..]), (&level.level.looks, &[][..]));
        assert!(sprites.iter().all(|name| arrived.content.vocabulary.has_sprite(name)));
    }
    let recorded = Run::parse(&Source::new("run.toml", &run.to_toml()), &Rules::default()).unwrap();
    let layers = |level: &LoadedLevel| level.level.looks.as_ref().map(|it| (it.back.len(), it.backdrop.clone()));
    assert_eq!(layers(&recorded.own_level().unwrap().unwrap()), layers(&level));
}
