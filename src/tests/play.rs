use std::time::Duration;

use crossterm::event::{Event, KeyEventKind};
use insta::assert_snapshot;

use super::{Home, PIT, PLAIN, SHORT};
use crate::game::level::LoadedLevel;
use crate::game::matches::{RETURN_DELAY, Recorder, TICK};
use crate::game::run::Run;
use crate::platform::terminal::{Application, Link};
use crate::sim::{Outcome, Rules};
use crate::support::Source;
use crate::ui::screens::Play;

fn recorded(home: &Home) -> Vec<String> {
    home.recording().inputs.entries().collect()
}

#[test]
fn a_second_is_sixty_ticks_whatever_the_frame_rate() {
    for frames in [5, 24, 60, 500] {
        let home = Home::new();
        let mut rig = home.play(PLAIN);
        (0..frames).for_each(|_| _ = rig.wait(Duration::from_millis(1001) / frames));
        rig.stop();
        assert_eq!(recorded(&home), ["60"], "at {frames} frames a second");
    }
}

#[test]
fn a_press_acts_in_the_tick_that_reads_it_and_not_in_overdue_ones() {
    let home = Home::new();
    let mut rig = home.play(PLAIN);
    rig.now += 5 * TICK;
    rig.press('d').stop();
    assert_eq!(recorded(&home), ["4", "1 right"]);
}

#[test]
fn a_long_hitch_is_not_played_out() {
    let home = Home::new();
    home.play(PLAIN).wait(Duration::from_secs(60)).stop();
    assert_eq!(recorded(&home), ["15"]);
}

#[test]
fn losing_focus_lets_go() {
    let home = Home::new();
    home.play(PLAIN).press('d').ticks(3).send(Event::FocusLost).ticks(2).stop();
    assert_eq!(recorded(&home), ["3 right", "2"]);
}

#[test]
fn a_pause_costs_nothing_and_its_menu_keys_do_not_steer() {
    let home = Home::new();
    let mut rig = home.play(PLAIN);
    assert_snapshot!(rig.press('d').ticks(2).tap("p").text());
    rig.wait(Duration::from_secs(9));
    assert_eq!((rig.app.next_wake(), rig.app.needs_redraw()), (None, false));
    // A pause hears no releases, so a key that is still down steers again only once it repeats.
    rig.tap("sw ").ticks(1).key('d', KeyEventKind::Repeat).ticks(1).stop();
    assert_eq!(recorded(&home), ["2 right", "1", "1 right"]);
}

#[test]
fn the_game_waits_for_a_repaint_and_pauses_for_a_stall() {
    let home = Home::new();
    let mut rig = home.play(PLAIN);
    rig.app.link_changed(Link::Repainting);
    rig.ticks(30).app.link_changed(Link::Clear);
    rig.ticks(2).app.link_changed(Link::Stalled);
    rig.app.link_changed(Link::Clear);
    rig.ticks(30).sees("Paused").stop();
    assert_eq!(recorded(&home), ["2"]);
}

#[test]
fn a_small_window_says_so_and_pauses() {
    let mut rig = Home::new().play(PLAIN);
    rig.resize(30, 8).sees("too small").tap("p");
    assert_eq!(rig.app.next_wake(), None);
    rig.resize(80, 24).sees("Paused");
}

#[test]
fn quit_asks_for_a_second_press_and_a_time_trial_restarts_at_one() {
    let home = Home::new();
    let mut rig = home.play(PLAIN);
    rig.tap("q").sees("Press Q again to quit").ticks(200).lacks("again");
    rig.key('r', KeyEventKind::Repeat).ticks(3).sees("0:03.38");
    rig.tap("qr").sees("0:00.00").press('d').ticks(7).tap("qdq");
    assert!(!rig.app.is_finished());
    assert!(rig.tap("q").app.is_finished());
    assert_eq!(recorded(&home), ["7 right"]);
}

#[test]
fn ctrl_c_quits_at_once_from_any_depth_and_keeps_the_recording() {
    let home = Home::new();
    assert!(home.play(PLAIN).ticks(4).tap("?").sees("Move left").tap("\x03").app.is_finished());
    assert_eq!(recorded(&home), ["4"]);
}

#[test]
fn a_death_is_counted_and_recorded_and_the_hero_comes_back_with_no_key() {
    let home = Home::new();
    let mut rig = home.play(PIT);
    rig.hold_until("d", "✕ 1");
    assert_eq!(home.recording().ending.unwrap().outcome, Outcome::Dead);
    rig.ticks(RETURN_DELAY + 1).press('d').ticks(3).stop();
    assert_eq!(recorded(&home), ["3 right"]);
}

#[test]
fn a_win_is_recorded_and_replays_on_screen() {
    let home = Home::new();
    assert_snapshot!(home.play(SHORT).finish("d").text());
    let watch = |level: &str| {
        let level = LoadedLevel::parse(Source::new("level.toml", level)).unwrap();
        home.start(|context| Play::replay(home.recording(), level, context))
    };
    watch(SHORT).sees("REPLAY").finish("a").sees("Replay: level clear").lacks("Note");
    watch(PLAIN).finish("").sees("End of the replay").sees("no longer ends the same way");
}

#[test]
fn a_replay_of_several_heroes_has_its_packs_art_and_its_sounds() {
    let mut home = Home::new();
    home.config.sound.bell = true;
    home.write("pack/pack.toml", "levels = ['a.toml']\n[enemies.moth]\nlike = 'walker'\nsymbol = 'm'\nspeed = 0");
    let path = home.write("pack/a.toml", "tiles = '''\n@...F..m\n########\n'''");
    let run = Source::new("run.toml", "inputs = ['120']\npartners = [['120 right']]");
    let watch = || {
        let (run, level) = (Run::parse(&run, &Rules::default()).unwrap(), LoadedLevel::load(&path).unwrap());
        let mut rig = home.start(|context| Play::replay(run, level, context));
        rig.ticks(2).sees("P1").sees("another hero");
        rig
    };
    let plain = watch().buffer();
    home.write("pack/sprites/moth.txt", "[8 walk]\nrrrr\nrrrr\n");
    let mut rig = watch();
    assert_ne!(rig.buffer(), plain);
    assert!(!rig.app.take_bell());
    assert!(rig.finish("").sees("Replay: level clear").app.take_bell());
}

#[test]
fn recording_never_replaces_another_kind_of_file() {
    let home = Home::new();
    let refusal = |path| Recorder::new(path, Default::default()).err().map(|error| error.to_string()).unwrap();
    assert!(refusal(home.write("level.toml", SHORT)).contains("is not a run"));
    assert!(refusal(home.path("level.toml/run.toml")).contains("cannot write"));
}

#[test]
fn stepping_goes_through_four_phases_a_tick_with_the_keys_held() {
    let home = Home::new();
    let mut rig = home.play(PLAIN);
    rig.tap("op").sees("next phase").press('d');
    for phase in ["move x", "resolve x", "move y", "resolve y", "move x"] {
        rig.tap("b").sees(phase);
    }
    // The first N only finishes the tick that is showing.
    rig.tap("nn").ticks(10).stop();
    assert_eq!(recorded(&home), ["3 right"]);
}

#[test]
fn v_switches_the_painter() {
    let mut rig = Home::new().play(PLAIN);
    assert!(rig.tap("v").buffer().content.iter().all(|cell| cell.symbol().is_ascii()));
    assert!(rig.tap("v").buffer().content.iter().any(|cell| cell.symbol() == "▀"));
}

#[test]
fn hold_mode_is_explained_once_and_shows_the_run_toggle() {
    let home = Home::without_releases();
    home.play(PLAIN).sees("Hold mode").lacks("RUN").tap("x").ticks(400).sees("RUN").lacks("Hold mode").stop();
    home.play(PLAIN).lacks("Hold mode");
}

#[test]
fn a_release_from_a_terminal_that_answered_late_ends_hold_mode() {
    let home = Home::without_releases();
    home.play(PLAIN).key('z', KeyEventKind::Release).press('d').ticks(100).stop();
    assert_eq!(recorded(&home), ["100 right"]);
}

#[test]
fn the_repeat_rate_is_remembered() {
    let home = Home::without_releases();
    let mut rig = home.play(PLAIN);
    rig.tap("d").ticks(15);
    (0..10).for_each(|_| _ = rig.tap("d").ticks(2));
    rig.stop();
    // A tap now ends with this keyboard's delay of 15 ticks, not the default's 40.
    home.play(PLAIN).tap("d").ticks(60).stop();
    let held = home.recording().inputs.iter().filter(|input| !input.is_empty()).count();
    assert!((15..25).contains(&held), "{held}");
}

#[test]
fn pinned_physics_are_announced() {
    Home::new().play(&format!("{PLAIN}\n[physics]\njump_height = 2")).sees("pins the physics: jump_height");
}

#[test]
fn a_sign_names_the_players_own_keys() {
    let mut home = Home::new();
    home.config.keys = toml::from_str("jump = 'k'").unwrap();
    let sign = "[[objects]]\nkind = 'sign'\nx = 0\ny = 0\ntext = 'Press {jump} to hop'";
    home.play(&format!("{PLAIN}\n{sign}")).ticks(1).sees("Press K to hop");
}

#[test]
fn a_test_run_saves_nothing_and_closes_at_one_press() {
    let home = Home::new();
    let level = LoadedLevel::parse(Source::new("level.toml", SHORT)).unwrap();
    let mut rig = home.start(|context| Play::test(level, None, context));
    rig.finish("d").sees("Level clear").lacks("best").tap("\nq").stop();
    assert!(rig.app.is_finished());
    assert!(!home.path("data").exists());
}
