use tempfile::TempDir;

use super::*;
use crate::online::database::ListOrder;
use crate::online::database::tests::{database, player};
use crate::sim::{Entry, Input, World};

const EASY: &str = "name = 'Easy'\ntiles = '''\n@..F\n####\n'''\n";
/// The flag is walled in.
const SHUT: &str = "tiles = '''\n..XXX\n@.XFX\n#####\n'''\n";

fn publish_service(limits: PublishingLimits) -> (TempDir, PublishService) {
    let (home, database) = database();
    (home, PublishService { database, rules: Rules::default(), limits, jobs: Pool::new(1) })
}

fn publish(publish_service: &PublishService, key: u8, text: &str) -> Result<Code, String> {
    let result = publish_service.publish(&player("ann", key), text.into(), None, &AtomicBool::new(false));
    result.map_err(|refusal| refusal.in_brief())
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
    assert_eq!((publish_service.text(&code), publish(&publish_service, 1, &text)), (Ok(text), Ok(code.clone())));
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
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let publish_run = |text: &str, entry: Entry| {
        let level = LoadedLevel::parse(Source::new("mine.toml", text)).unwrap();
        let world = World::new(level.level.clone(), &Rules::default(), entry);
        let run = Run::record(&level, entry, hold_right(90), &world).to_toml();
        publish_service.publish(&player("ann", 1), run, None, &AtomicBool::new(false))
    };
    assert_eq!(publish_service.text(&publish_run(EASY, Entry::default()).unwrap()).unwrap(), EASY);
    let easy = LoadedLevel::parse(Source::new("mine.toml", EASY)).unwrap();
    let cleared =
        super::clearing::clear(&easy, &Rules::default(), Some(hold_right(90)), &AtomicBool::new(false)).unwrap();
    assert!(cleared.inputs.iter().all(|input| input == crate::sim::Input::RIGHT), "the solver would have run");
    let inside = Entry { checkpoint: Some(crate::sim::Vec2::new(3.0, 1.0)), ..Entry::default() };
    assert!(publish_run(SHUT, inside).unwrap_err().in_brief().contains("your run ends here without a win"));

    let mut slow = publish_service.clone();
    slow.rules.physics.walk_speed = 0.1;
    let refusal = slow.publish(&player("bob", 2), EASY.into(), Some(hold_right(90)), &AtomicBool::new(true));
    assert!(refusal.unwrap_err().in_brief().contains("under this server's physics"));
}

#[test]
fn count_and_rate_have_limits() {
    let (_home, publish_service) =
        publish_service(PublishingLimits { max_published: 3, max_published_per_key: 2, max_publish_rate: 3 });
    let first = publish(&publish_service, 1, &numbered(1)).unwrap();
    let second = publish(&publish_service, 1, &numbered(2)).unwrap();
    assert!(publish(&publish_service, 1, &numbered(3)).unwrap_err().contains("you have published 2 levels"));
    publish(&publish_service, 2, &numbered(3)).unwrap();
    assert!(publish(&publish_service, 3, &numbered(4)).unwrap_err().contains("the server has 3 published levels"));
    publish_service.database.remove_level(&first).unwrap();
    publish(&publish_service, 1, &numbered(4)).unwrap();
    publish_service.database.remove_level(&second).unwrap();
    assert!(publish(&publish_service, 1, &numbered(5)).unwrap_err().contains("3 tries at publishing an hour"));
    assert!(
        publish_service.precheck(&Player::new("guest", None), EASY).unwrap_err().in_brief().contains("guests cannot")
    );
}

#[test]
fn a_copy_has_a_board_of_its_own_which_goes_with_it() {
    let (_home, publish_service) = publish_service(PublishingLimits::default());
    let codes = [1, 2].map(|key| publish(&publish_service, key, EASY).unwrap());
    let tracks =
        codes.each_ref().map(|code| Track::new(&PublishService::level(code, EASY).unwrap(), &publish_service.rules));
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
