use std::path::Path;
use std::time::{Duration, Instant};

use insta::assert_snapshot;

use super::tour::pack;
use super::{Home, PIT, Rig, SHORT};
use crate::game::library::Shelf;
use crate::game::run::Inputs;
use crate::game::store::{Player, TimedRun};
use crate::online::Host;
use crate::online::database::{ClearedLevel, Code, ListOrder};
use crate::online::publishing::{PublishingLimits, Refusal};

fn server() -> (Home, Host) {
    let home = pack(Home::new(), SHORT, PIT);
    let host = home.host().allowing_publishing(PublishingLimits::default());
    (home, host)
}

fn ann() -> Player {
    Player::new("ann", Some([1; 32]))
}

/// Puts a level of Ann's straight into the list.
fn add(host: &Host, name: &str, text: &str, difficulty: u8) -> Code {
    let text = &format!("# {name}\n{text}");
    let new = ClearedLevel { maker: &ann(), name, text, difficulty, winning_run: &TimedRun::new(&Inputs::default()) };
    host.database.add_level::<Refusal>(&new, |_| Ok(()), Code::to_string).unwrap()
}

/// Ann, about to choose who clears a level from her shelf.
fn about_to_publish(home: &Home, host: &Host, text: &str) -> Rig {
    host.database.shelf(ann().key().unwrap(), 1).unwrap().write(Path::new("mine.toml"), text).unwrap();
    let mut rig = home.visit(host, "ann", Some(1));
    rig.choose("Your shelf").sees("1 of 50 files").choose("mine.toml").choose("Publish");
    rig
}

fn after_the_check(rig: &mut Rig) -> &mut Rig {
    let deadline = Instant::now() + Duration::from_secs(60);
    while rig.ticks(1).shows("Checking") && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
    rig
}

#[test]
fn the_menus_offer_publishing_only_where_it_is_allowed() {
    let (home, host) = server();
    home.visit(&home.host(), "ann", Some(1)).lacks("Published levels").lacks("Your shelf");
    home.visit(&host, "guest", None).sees("Published levels").lacks("Your shelf");
}

#[test]
fn a_maker_clears_a_level_and_it_goes_up() {
    let (home, host) = server();
    let mut rig = about_to_publish(&home, &host, PIT.replace("##....###", "###..####").as_str());
    rig.choose("Clear it myself").finish("d").sees("Not cleared");
    assert_eq!(host.database.count_levels(ListOrder::Newest, None).unwrap(), 0);
    rig.tap("\n").press('d').ticks(20).finish("d ").sees("Cleared!").tap("\n");
    after_the_check(&mut rig).sees("Published!");
    let code = host.database.browse(ListOrder::Newest, None, 0, 1).unwrap().remove(0).code.to_string();
    rig.sees(&code).tap("\n").sees(&code).sees("not yet tried").sees("withdraw");
}

#[test]
fn a_level_that_nobody_clears_stays_on_the_shelf() {
    let (home, host) = server();
    let mut rig = about_to_publish(&home, &host, "tiles = '''\n..XXX\n@.XFX\n#####\n'''");
    after_the_check(rig.choose("Let the solver try")).sees("Not published").sees("level.toml:3:2");
    rig.tap("\x1b").choose("mine.toml").choose("Delete").choose("Delete it for good").sees("0 of 50 files");
}

#[test]
fn others_attempts_make_the_clear_rate_and_their_likes_the_order() {
    let (home, host) = server();
    add(&host, "Older", SHORT, 2);
    add(&host, "Newer", PIT, 4);
    let mut maker = home.visit(&host, "ann", Some(1));
    maker.choose("Published levels").choose("Older").ticks(60).finish("d").tap("q").sees("not yet tried");

    let mut rig = home.visit(&host, "bob", Some(2));
    rig.choose("Published levels").choose("Older").press('d').ticks(5).tap("dr").finish("d").tap("q");
    rig.sees("50.0% (1 of 2)").tap("f").sees("1, with yours").tap("x").lacks("Withdraw this");
    let code = host.database.browse(ListOrder::MostLiked, None, 0, 1).unwrap().remove(0).code.to_string();
    assert_snapshot!(rig.tap("d").text().replace(&code, "K7M2QX"));
    rig.tap("r").finish("").sees("0:01.");
    maker.ticks(1).sees("bob");
}

#[test]
fn a_level_is_found_by_its_code_and_withdrawn_by_its_maker() {
    let (home, host) = server();
    let code = add(&host, "Wanted", SHORT, 1).to_string();
    (0..40).for_each(|number| _ = add(&host, &format!("Other {number}"), SHORT, 1));
    let mut rig = home.visit(&host, "ann", Some(1));
    rig.choose("Published levels").lacks("Wanted").tap("w").sees("41 of 41").sees(&code);
    add(&host, "Latest", SHORT, 1);
    rig.ticks(1).sees("42 of 42").sees(&code);
    rig.tap("cAAAAAA\n").sees("no level has the code AAAAAA");
    rig.tap(&format!("c{}\n", code.to_lowercase())).lacks("Other").tap("x\n").sees("No level has the code");
    rig.tap("\x1b").sees("41 of 41").lacks("Wanted");
}

#[test]
fn the_list_fits_any_window() {
    let (home, host) = server();
    add(&host, &"長".repeat(40), SHORT, 5);
    let mut rig = home.visit(&host, "bob", Some(2));
    rig.choose("Published levels");
    let smallest = crate::render::SMALLEST_WINDOW;
    for (columns, rows) in [(smallest.width, smallest.height), (59, 24), (80, 24), (300, 90)] {
        rig.resize(columns, rows).sees("▸ 長");
    }
}

const GALES: &str = "tiles = '''\n@..F111111111\n####\n'''\nlegend.1 = { kind = 'wind', width = 99, height = 99 }";

fn with_shelf(home: &Home, host: &Host, files: &[(&str, &str)]) -> Rig {
    let shelf = host.database.shelf(ann().key().unwrap(), 1).unwrap();
    files.iter().for_each(|(path, text)| shelf.write(Path::new(path), text).unwrap());
    let mut rig = home.visit(host, "ann", Some(1));
    rig.choose("Your shelf");
    rig
}

#[test]
fn a_crowded_level_is_not_played_from_the_list_the_shelf_or_the_editor() {
    let (home, host) = server();
    add(&host, "Gales", GALES, 1);
    home.visit(&host, "bob", Some(2)).choose("Published levels").tap("\n").sees("cannot be played here");
    let shelved = || with_shelf(&home, &host, &[("gales.toml", GALES)]);
    shelved().choose("gales.toml").choose("Play").sees("too crowded");
    let mut rig = shelved();
    rig.choose("gales.toml").choose("Edit");
    let deadline = Instant::now() + Duration::from_secs(60);
    while !rig.ticks(10).shows("1 problem") && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
    rig.sees("1 problem").tap("p").sees("too crowded").sees("gales.toml");
}

#[test]
fn a_pack_goes_up_from_the_shelf_and_each_copy_has_its_own_progress() {
    let (home, host) = server();
    let manifest = "title = 'Low Hops'\nlevels = ['a.toml']\n[physics]\njump_height = 2";
    let mut rig = with_shelf(&home, &host, &[("p/pack.toml", manifest), ("p/a.toml", SHORT)]);
    rig.choose("a.toml").choose("Publish").sees("Not published").sees("pack.toml").tap("\x1b");
    after_the_check(rig.choose("pack.toml").choose("Publish")).sees("Published!");
    let copy = manifest.replace("Low", "Same");
    let mut rig = with_shelf(&home, &host, &[("p/pack.toml", &copy)]);
    after_the_check(rig.choose("pack.toml").choose("Publish")).sees("Published!");

    let mut rig = home.visit(&host, "bob", Some(2));
    rig.choose("Published levels").sees("Cleared    0").choose("Low Hops").choose("Levels").tap("\n").finish("d");
    rig.tap("q").sees("bob").tap("\x1b").choose("Back").sees("Cleared    1").tap("w").sees("Cleared    0");
}
