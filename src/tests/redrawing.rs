//! What a player keeps when levels are redrawn.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Home, Rig};
use crate::game::level::{LoadedLevel, Medal, Pack};
use crate::game::run::Run;
use crate::game::store::{MedalLevel, PackId, Profile, TimedRun, Track, parse_stored};
use crate::sim::Rules;
use crate::ui::screens::menus::Title;

const OUTLINE: &str = "title = 'Pond'\nlevels = [{ file = 'a.toml', world = 'Reeds' }]";

/// Holding right wins it, in a fifth of a second for each tile.
fn level(length: usize, gold: f64) -> String {
    let (way, floor) = (".".repeat(length), "#".repeat(length + 3));
    format!("name = 'Ford'\nmedals.gold = {gold}\nlegend.g = 'gem'\ntiles = '''\n@g{way}F\n{floor}\n'''")
}

fn with_pack() -> Home {
    let home = Home::new();
    home.write("pack/pack.toml", OUTLINE);
    home.write("pack/a.toml", &level(2, 5.0));
    home
}

fn redraw(home: &Home) {
    home.write("pack/a.toml", &level(8, 0.5));
}

fn win(rig: &mut Rig) -> &mut Rig {
    rig.choose("New game").tap("\n").finish("d")
}

#[track_caller]
fn assert_kept(rig: &mut Rig) {
    rig.choose("World map").sees("Cleared").sees("Gems 1 of 1").sees("● gold").sees("Earlier version 0:0");
    rig.tap("\n").lacks("Racing").finish("d").sees("new best!").lacks("was 0:").tap("q").sees("● gold").tap("q");
    rig.choose("Levels").sees("earlier version").sees("Medal       gold");
}

/// As a release that kept only times would have left it.
fn forget_medals(home: &Home) {
    let mut save: toml::Table = fs::read_to_string(home.path("data/save.toml")).unwrap().parse().unwrap();
    save["progress"][0].as_table_mut().unwrap().remove("medals").unwrap();
    home.write("data/save.toml", &save.to_string());
}

#[test]
fn a_medal_outlives_its_layout_and_the_old_time_is_neither_record_nor_ghost() {
    let home = with_pack();
    win(&mut home.title()).stop();
    redraw(&home);
    assert_kept(&mut home.title());
}

#[test]
fn a_medal_is_not_carried_to_other_physics() {
    let mut home = with_pack();
    win(&mut home.title()).stop();
    home.config.rules.physics.jump_height += 1.0;
    home.title().choose("World map").sees("Cleared").lacks("● gold");
}

#[test]
fn a_medal_that_was_only_a_time_is_written_down_by_the_map() {
    let home = with_pack();
    win(&mut home.title()).stop();
    forget_medals(&home);
    home.title().choose("World map").stop();
    redraw(&home);
    assert_kept(&mut home.title());
}

#[test]
fn or_else_is_judged_by_the_times_that_the_pack_gives_for_that_version() {
    let home = with_pack();
    let old = Track::new(&LoadedLevel::load(&home.path("pack/a.toml")).unwrap(), &Rules::default());
    win(&mut home.title()).stop();
    forget_medals(&home);
    redraw(&home);
    let give = |track: &str| {
        let earlier = format!(", earlier_medals = {{ track = '{track}', gold = 5 }} }}");
        home.write("pack/pack.toml", &OUTLINE.replace(" }", &earlier));
    };
    give("0123");
    home.title().choose("World map").lacks("● gold");
    give(old.key());
    assert_kept(&mut home.title());
}

#[test]
fn a_whole_game_is_timed_afresh_in_a_new_edition() {
    let home = with_pack();
    win(&mut home.title()).stop();
    home.title().choose("New game").stop();
    redraw(&home);
    home.write("pack/pack.toml", &format!("edition = '2'\n{OUTLINE}"));
    let mut rig = home.title();
    rig.choose("Continue").tap("\n").finish("d").tap("\n").sees("Victory").lacks("fastest").lacks("Best time");
    rig.tap("\n").sees("Earlier game 0:00").tap("q");
    win(&mut rig).tap("\n").sees("Your fastest game!").tap("\n").sees("Best game 0:02");
}

#[test]
fn a_server_keeps_the_medal_and_lists_the_old_board_under_the_new() {
    let home = with_pack();
    win(&mut home.visit(&home.host(), "ann", Some(1))).sees("fastest on this server").stop();
    redraw(&home);
    let host = home.host();
    win(&mut home.visit(&host, "bob", Some(2))).sees("fastest on this server").stop();
    let mut rig = home.visit(&host, "ann", Some(1));
    rig.choose("Boards").choose("Ford").sees("1 bob").sees("On an earlier version").sees("1 ann");
    rig.tap("s").tap("s").lacks("watch this run").tap("qq");
    assert_kept(&mut rig);
}

fn frozen(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/7d01540").join(path)
}

#[test]
fn the_campaign_gives_the_tracks_and_medal_times_of_its_last_release() {
    let (released, today) = (Pack::load(&frozen("levels")).unwrap(), Pack::built_in().unwrap());
    for listing in &released.levels {
        let level = released.level(listing).unwrap();
        let track = Track::new(&level, &Rules::default());
        let earlier = &today.levels.iter().find(|it| it.file == listing.file).unwrap().earlier_medals;
        assert!(earlier.iter().any(|it| it.track == track.key() && it.medals == level.medals), "{}", listing.file);
    }
    // The release itself wrote this one down.
    let save = fs::read_to_string(frozen("home/data/tilehop/save.toml")).unwrap();
    assert!(save.contains(&today.levels[1].earlier_medals[0].track));
}

/// The release's save, with the bests that its stored wins would have added, and the medal that it showed for each file.
fn released_profile() -> (Profile, BTreeMap<String, Option<Medal>>) {
    let mut profile: Profile = parse_stored(&fs::read(frozen("home/data/tilehop/save.toml")).unwrap()).unwrap();
    let (released, mut medals) = (Pack::load(&frozen("levels")).unwrap(), BTreeMap::new());
    for listing in &released.levels {
        let run = Run::load(&frozen("runs").join(&listing.file).with_extension("run.toml"), &Rules::default()).unwrap();
        let (level, lap) = (released.level(listing).unwrap(), TimedRun::new(&run.inputs));
        profile.bests.finish(&Track::new(&level, &Rules::default()), 100, Some(&lap));
        medals.insert(listing.file.clone(), level.medals.earned(lap.ticks));
    }
    (profile, medals)
}

#[test]
fn every_medal_of_the_last_release_is_kept_however_its_level_is_drawn() {
    let ((profile, medals), today, home) = (released_profile(), Pack::built_in().unwrap(), with_pack());
    let redrawn = LoadedLevel::load(&home.path("pack/a.toml")).unwrap();
    let (pack, track) = (&PackId::of(&today), &Track::new(&redrawn, &Rules::default()));
    assert!([Medal::Gold, Medal::Silver].iter().all(|&medal| medals.values().any(|&it| it == Some(medal))));
    for (file, &medal) in &medals {
        let listing = today.levels.iter().find(|it| it.file == *file).unwrap();
        let level = MedalLevel { pack, listing, track, medals: redrawn.medals };
        assert_eq!(profile.medal(level), medal, "{file}");
    }
}

#[test]
fn the_map_shows_them_with_the_rest_of_that_save() {
    let (home, (mut profile, medals), today) = (Home::new(), released_profile(), Pack::built_in().unwrap());
    profile.settings = Default::default();
    profile.progress_mut(&PackId::of(&today)).gems.insert("first-steps.toml".into(), [0, 2].into());
    home.write("data/save.toml", &format!("format = 2\n{}", toml::to_string(&profile).unwrap()));
    let mut rig = home.start(|context| Title::new(Arc::new(today), context));
    rig.choose("World map").sees("Skittle Lane").sees("Enter continue").sees("Gems 2/");
    // A level that still has its old layout may have easier times by now.
    let text = rig.text();
    let golds: usize = text.split_once("Medals ● ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    assert!(golds >= medals.values().filter(|&&medal| medal == Some(Medal::Gold)).count(), "{text}");
    rig.tap("a").sees("Skipped");
}
