use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::online::database::tests::{database, player};
use crate::online::database::{ListOrder, PublishedFile};
use crate::sim::{Entry, Input, World};
use crate::support::{Folder, zip_up};

const EASY: &str = "name = 'Easy'\ntiles = '''\n@..F\n####\n'''\n";
/// The flag is walled in.
const SHUT: &str = "tiles = '''\n..XXX\n@.XFX\n#####\n'''\n";
/// Without its pack, `c` is a cloud.
const CACTUS_ROW: &str = "tiles = '''\n.......\nF.@..c.\n#######\n'''\n";
const CACTUS_PACK: &str = "levels = ['a.toml']\n[enemies.cactus]\nlike = 'spiked'\nsymbol = 'c'\nspeed = 0\n";
const PATIENCE: Duration = Duration::from_secs(120);

fn service_with(limits: PublishingLimits, jobs: Pool) -> (TempDir, PublishService) {
    let (home, database) = database();
    (home, PublishService::new(database, Rules::default(), limits, jobs, SharedLevels::default()))
}

fn publish_service(limits: PublishingLimits) -> (TempDir, PublishService) {
    service_with(limits, Pool::new(1))
}

fn finish(start: impl FnOnce(&Waker) -> Publishing) -> Result<Code, String> {
    let (wake, woken) = mpsc::channel();
    let job = start(&Waker::new(move || _ = wake.send(())));
    woken.recv_timeout(PATIENCE).unwrap();
    let result = job.reports().next().unwrap();
    result.map_err(|refusal| refusal.in_brief())
}

fn publish(publish_service: &PublishService, key: u8, file: impl AsRef<[u8]>) -> Result<Code, String> {
    finish(|waker| publish_service.start_file(&player("ann", key), file.as_ref().into(), waker))
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip_up(files.iter().map(|&(name, bytes)| Ok((name.into(), bytes.into())))).unwrap()
}

fn recording(level: &LoadedLevel, entry: Entry, inputs: Inputs) -> String {
    Run::record(level, entry, inputs, &World::new(level.level.clone(), &Rules::default(), entry)).to_toml()
}

fn parsed(text: &str) -> LoadedLevel {
    LoadedLevel::parse(Source::new("level.toml", text)).unwrap()
}

fn png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
    writer.write_image_data(&vec![0; (side * side) as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

fn numbered(number: u32) -> String {
    EASY.replace("Easy", &number.to_string())
}

fn hold_right(ticks: usize) -> Inputs {
    std::iter::repeat_n(Input::RIGHT, ticks).collect()
}

#[test]
fn a_file_comes_back_as_it_was_sent_and_keeps_its_code() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let text = format!("\u{feff}{}", EASY.replace('\n', "\r\n"));
    let code = publish(&publish_service, 1, &text).unwrap();
    assert_eq!(
        (publish_service.file(&code), publish(&publish_service, 1, &text)),
        (Ok(PublishedFile::Level(text)), Ok(code.clone()))
    );
    assert_eq!(publish_service.listing(&code).unwrap().name, "Easy");
}

#[test]
fn a_refusal_says_why_and_where() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    for (text, expected) in [
        (SHUT.into(), "level.toml:3:2: the solver found no winning run"),
        ("tiles = '@F'\nthem = 1".into(), "level.toml:2:1: unknown key `them`"),
        (format!("{EASY}# \u{9b}2J"), "level.toml:6:3: this is a control character (U+009B)"),
        (format!("{EASY}#{}", "x".repeat(256 << 10)), "larger than the limit of 256 KiB"),
        (format!("tiles = '''\n@{}F{}'''", ".".repeat(4000), "\n#".repeat(99)), "the limit is 262144"),
        ("inputs = ['9']\nlevel = '../tilehop.db'".into(), "a run cannot name a level's file"),
        ("inputs = ['9']".into(), "this run holds no level"),
    ] {
        let refusal = publish(&publish_service, 1, &text).unwrap_err();
        assert!(refusal.contains(expected), "{refusal}");
    }
    assert_eq!(publish_service.database.count_levels(ListOrder::Newest, None).unwrap(), 0);
}

#[test]
fn a_makers_run_counts_only_from_the_start_and_under_the_hosts_physics() {
    // With no solver to fall back on.
    let for_two = |text: &str| parsed(&format!("heroes = 2\n{text}"));
    let (_home, mut publish_service) = publish_service(PublishingLimits::default());
    let easy = recording(&for_two(EASY), Entry::default(), hold_right(90));
    let code = publish(&publish_service, 1, &easy).unwrap();
    assert_eq!(publish_service.file(&code), Ok(PublishedFile::Level(for_two(EASY).source.text().into())));
    let inside = Entry { checkpoint: Some(crate::sim::Vec2::new(3.0, 1.0)), ..Entry::default() };
    let refusal = publish(&publish_service, 1, recording(&for_two(SHUT), inside, hold_right(90))).unwrap_err();
    assert!(refusal.contains("your run ends here without a win"), "{refusal}");

    publish_service.rules.physics.walk_speed = 0.1;
    assert!(publish(&publish_service, 2, &easy).unwrap_err().contains("under this server's physics"));
}

#[test]
fn a_level_that_needs_its_pack_is_refused_by_itself() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let left = || Inputs::from_iter([Input::LEFT; 90]);
    for (manifest, needs) in [
        (CACTUS_PACK, Some("from its pack")),
        ("levels = ['a.toml']\n[physics]\njump_height = 2.2", Some("jump_height = 2.2")),
        ("levels = ['a.toml']\n[enemies.unused]\nlike = 'walker'", None),
    ] {
        let files = [("pack.toml", manifest), ("a.toml", CACTUS_ROW)].map(|(name, text)| (name.into(), text.into()));
        let pack = crate::game::load::open_files(Path::new("p"), Folder::in_memory(Path::new("p"), files)).unwrap();
        let level = pack.levels[0].load().unwrap();
        let uploaded = publish(&publish_service, 1, recording(&level, Entry::default(), left()));
        let from_shelf = publish_service.precheck(&player("ann", 1), &level).map_err(|refusal| refusal.in_brief());
        match needs {
            Some(reason) => {
                let refusal = uploaded.unwrap_err();
                assert!(refusal.contains(reason) && refusal.contains("tilehop export"), "{refusal}");
                assert!(from_shelf.unwrap_err().contains("publish the whole pack"));
            }
            None => assert!(uploaded.is_ok() && from_shelf.is_ok(), "{uploaded:?}"),
        }
    }
}

#[test]
fn a_recording_of_an_earlier_version_is_not_taken_for_one_under_other_rules() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let run = format!("rules_version = 1\ninputs = ['90 right']\n[level]\nfile = 'a.toml'\ntext = {EASY:?}");
    publish(&publish_service, 1, run).unwrap();
}

#[test]
fn a_pack_comes_back_as_it_was_sent_and_its_players_share_it() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let zip = zipped(&[("pack.toml", CACTUS_PACK.as_bytes()), ("a.toml", CACTUS_ROW.as_bytes())]);
    let code = publish(&publish_service, 1, &zip).unwrap();
    assert_eq!(publish(&publish_service, 1, &zip), Ok(code.clone()));
    assert_eq!(publish_service.file(&code), Ok(PublishedFile::Pack(zip)));
    let listing = publish_service.listing(&code).unwrap();
    assert_eq!((listing.name.as_str(), listing.pack_levels, listing.difficulty), ("a", Some(1), 1));

    let published = publish_service.load(&code).unwrap();
    assert!(Arc::ptr_eq(&published, &publish_service.load(&code).unwrap()));
    let level = publish_service.levels.level(&published.pack, &published.pack.levels[0]).unwrap();
    assert!(Arc::ptr_eq(&level.level, &published.levels[0].level));
    assert!(level.level.things.iter().any(|thing| thing.kind.name == "spiked"));
    assert_eq!(level.code, Some(code.to_string()));
}

#[test]
fn a_pack_is_liked_reported_purged_restored_and_withdrawn() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let (database, zip) = (&publish_service.database, zipped(&[("a.toml", EASY.as_bytes())]));
    let (code, ann, bob) = (publish(&publish_service, 1, &zip).unwrap(), player("ann", 1), player("bob", 2));
    let track = Track::new(&publish_service.load(&code).unwrap().levels[0], &publish_service.rules);
    database.submit(&track, &bob, &TimedRun::new(&hold_right(50))).unwrap();
    database.set_like(&code, bob.key().unwrap(), true).unwrap();
    database.report(&code, bob.key().unwrap(), "dull").unwrap();
    let state = || {
        let (likes, file) = (publish_service.listing(&code).ok().map(|it| it.likes), publish_service.file(&code).ok());
        (likes, file, database.board(&track, 9).unwrap().len(), database.reports().unwrap().len())
    };
    let whole = (Some(1), Some(PublishedFile::Pack(zip)), 1, 1);
    assert_eq!(state(), whole);
    database.purge(ann.key().unwrap()).unwrap();
    assert_eq!(state(), (None, None, 0, 0));
    database.restore(ann.key().unwrap()).unwrap();
    assert_eq!(state(), whole);
    let _playing = publish_service.load(&code).unwrap();
    database.remove_level(&code).unwrap();
    assert_eq!((state(), database.counts(&ann).unwrap().all_packs), ((None, None, 0, 0), 0));
    assert!(publish_service.load(&code).is_err());
}

#[test]
fn levels_for_two_are_proved_by_their_stored_runs() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let files = crate::game::level::Pack::two_by_two().unwrap().files();
    let zip = |left_out: &str| {
        let names = files.list("").into_iter().filter(|name| name != left_out);
        zip_up(names.map(|name| files.read(&name, u64::MAX).map(|bytes| (name, bytes.into())))).unwrap()
    };
    let refusal = publish(&publish_service, 1, zip("leg-up.run.toml")).unwrap_err();
    assert!(refusal.contains("leg-up.toml") && refusal.contains("proved by a run of theirs"), "{refusal}");
    let code = publish(&publish_service, 1, zip("")).unwrap();
    assert!(publish_service.load(&code).unwrap().levels.iter().all(|level| level.heroes == 2));
}

#[test]
fn a_pack_past_a_limit_is_refused_with_it() {
    let (_home, publish_service) = publish_service(PublishingLimits { max_published_packs: 1, ..Default::default() });
    let easy = ("a.toml", EASY.as_bytes());
    let many_levels = format!("levels = [{}]", "'a.toml',".repeat(65));
    let vast = format!("tiles = '''\n@{}F{}'''", ".".repeat(4000), "\n#".repeat(60));
    let crowded = format!("tiles = '''\n@F{}'''", "\neeeeeeeeeeeeeeeeeeee".repeat(20));
    let (small, large) = (png(48), png(1025));
    let sheets = Vec::from_iter((0..16).map(|number| format!("sprites/{number}.txt")));
    let long_strip = format!("sheet s.png 48x48 tile 8\n[sheet idle]\n{}\n", "1 ".repeat(28));
    let cut_from_one = sheets.iter().map(|name| (name.as_str(), long_strip.as_bytes()));
    for (zip, limit) in [
        (zipped(&[easy, ("music/a.wav", &vec![0; 7 << 20])]), "6 MiB, unpacked"),
        (zipped(&[easy, ("pack.toml", &vec![b'#'; 1 << 20])]), "512 KiB for a TOML file"),
        (zipped(&[easy, ("pack.toml", many_levels.as_bytes())]), "64 levels"),
        (zipped(&["1.toml", "2.toml", "3.toml", "4.toml", "5.toml"].map(|it| (it, vast.as_bytes()))), "1048576 tiles"),
        (zipped(&[("a.toml", crowded.as_bytes())]), "too crowded for a server"),
        (zipped(&[easy, ("sprites/walker.png", &large)]), "pixels for a PNG"),
        (zipped(&Vec::from_iter(cut_from_one.chain([easy, ("sprites/s.png", &small)]))), "sprites' frames"),
        (zipped(&[easy, ("sprites/walker.png", b"broken")]), "cannot be read as a PNG"),
        (zipped(&[("README.txt", b"")]), "there are no levels"),
        (b"PK\x03\x04".into(), "cannot be read as a zip"),
    ] {
        let refusal = publish(&publish_service, 1, zip).expect_err(limit);
        assert!(refusal.contains(limit), "{limit}: {refusal}");
    }
    publish(&publish_service, 1, zipped(&[easy])).unwrap();
    assert!(publish(&publish_service, 2, zipped(&[easy])).unwrap_err().contains("has 1 published packs"));
}

#[test]
fn a_level_from_before_the_limits_can_be_fetched_and_not_played() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let text = &format!("tiles = '@F{}'\nlegend.1 = {{ kind = 'wind', width = 99, height = 99 }}", "1".repeat(9));
    let (maker, winning_run) = (&player("ann", 1), &TimedRun::new(&hold_right(1)));
    let new = ClearedLevel { maker, name: "Windy", text, difficulty: 1, winning_run };
    let code = publish_service.database.add_level::<Refusal>(&new, |_| Ok(()), Code::to_string).unwrap();
    assert!(publish_service.load(&code).is_err_and(|reason| reason.contains("too crowded for a server")));
    assert_eq!(publish_service.file(&code), Ok(PublishedFile::Level(text.clone())));
}

#[test]
fn a_check_that_outlasts_its_turn_is_refused() {
    let jobs = Pool::new(1).with_longest_turn(Duration::from_millis(20));
    let (_home, publish_service) = service_with(PublishingLimits::default(), jobs);
    let crowd = SHUT.replace("#####\n", &format!("#####\n{}\n{}\n", "e".repeat(40), "#".repeat(40)));
    let idle = std::iter::repeat_n(Input::empty(), 107_000).collect();
    let refusal = publish(&publish_service, 1, recording(&parsed(&crowd), Entry::default(), idle)).unwrap_err();
    assert!(refusal.contains("too long to play through") && refusal.contains("in its time"), "{refusal}");
}

#[test]
fn count_and_rate_have_limits() {
    let (_home, publish_service) = publish_service(PublishingLimits {
        max_published: 3,
        max_published_per_key: 2,
        max_published_packs: 0,
        max_publish_rate: 3,
    });
    let first = publish(&publish_service, 1, numbered(1)).unwrap();
    let second = publish(&publish_service, 1, numbered(2)).unwrap();
    assert!(publish(&publish_service, 1, numbered(3)).unwrap_err().contains("you have published 2 levels"));
    publish(&publish_service, 2, numbered(3)).unwrap();
    assert!(publish(&publish_service, 3, numbered(4)).unwrap_err().contains("the server has 3 published levels"));
    publish_service.database.remove_level(&first).unwrap();
    publish(&publish_service, 1, numbered(4)).unwrap();
    publish_service.database.remove_level(&second).unwrap();
    assert!(publish(&publish_service, 1, numbered(5)).unwrap_err().contains("3 tries at publishing an hour"));
    assert!(
        publish_service
            .precheck(&Player::new("guest", None), &parsed(EASY))
            .unwrap_err()
            .in_brief()
            .contains("guests cannot")
    );
}

#[test]
fn a_copy_has_a_board_of_its_own_which_goes_with_it() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let codes = [1, 2].map(|key| publish(&publish_service, key, EASY).unwrap());
    let tracks =
        codes.each_ref().map(|code| Track::new(&publish_service.load(code).unwrap().levels[0], &publish_service.rules));
    assert_eq!(tracks[0], Track::new(&parsed(EASY).published_as(codes[0].to_string()), &publish_service.rules));
    for track in &tracks {
        publish_service.database.submit(track, &player("bob", 2), &TimedRun::new(&hold_right(50))).unwrap();
    }
    publish_service.database.remove_level(&codes[0]).unwrap();
    assert_eq!(tracks.map(|track| publish_service.database.board(&track, 9).unwrap().len()), [0, 1]);
}

#[test]
fn each_order_lists_the_levels_and_knows_their_places() {
    let (_home, PublishService { database, .. }) = publish_service(PublishingLimits::default());
    let (ann, bob) = (player("ann", 1), player("bob", 2));
    let codes = [(&ann, "a", 3), (&bob, "b", 5), (&ann, "c", 1)].map(|(maker, name, difficulty)| {
        let new = ClearedLevel { maker, name, text: name, difficulty, winning_run: &TimedRun::new(&hold_right(1)) };
        database.add_level::<Refusal>(&new, |_| Ok(()), Code::to_string).unwrap()
    });
    for (code, key, liked) in
        [(0, "x", true), (0, "y", true), (1, "x", true), (1, "x", true), (2, "x", true), (2, "x", false)]
    {
        database.set_like(&codes[code], key, liked).unwrap();
    }
    let orders = [
        (ListOrder::Newest, "cba"),
        (ListOrder::MostLiked, "abc"),
        (ListOrder::Easiest, "cab"),
        (ListOrder::Hardest, "bac"),
        (ListOrder::Own, "ca"),
    ];
    for (order, names) in orders {
        let listings = database.browse(order, ann.key(), 0, 9).unwrap();
        assert_eq!(String::from_iter(listings.iter().map(|listing| listing.name.as_str())), names);
        for (place, listing) in (0..).zip(&listings) {
            assert_eq!(database.place_of(&listing.code, order, ann.key()).unwrap(), Some(place));
        }
    }
}
