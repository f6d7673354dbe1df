use crossterm::event::{Event, KeyCode};
use insta::assert_snapshot;

use super::tour::pack;
use super::{Home, PIT, Rig, SHORT};
use crate::game::level::LoadedLevel;
use crate::game::store::Player;
use crate::ui::screens::Play;
use crate::ui::{App, Context};

#[test]
fn a_best_is_raced_as_a_ghost_and_only_a_faster_run_replaces_it() {
    let home = Home::new();
    home.play(SHORT).lacks("Racing").ticks(60).finish("d").sees("0:02.").sees("new best!").stop();
    home.play(SHORT).sees("Racing your best, 0:02.").finish("d").sees("new best! was 0:02.").stop();
    home.play(SHORT).ticks(60).finish("d").sees("best 0:01.").lacks("new best").stop();

    let alone = Home::new().play(SHORT).ticks(600).buffer();
    let raced = home.play(SHORT).sees("Racing your best, 0:01.").ticks(600).lacks("Racing").buffer();
    assert_ne!(alone, raced, "the ghost should be waiting at the flag");
}

#[test]
fn a_best_belongs_to_its_level_and_physics_however_they_are_written() {
    let mut home = Home::new();
    home.play(SHORT).finish("d").stop();
    home.play(&format!("# A comment\ntheme = 'cave'\n{SHORT}")).sees("Racing your best");
    home.play(&SHORT.replace("@.o", "@..")).lacks("Racing");
    home.config.rules.physics.walk_speed = 6.0;
    home.play(SHORT).lacks("Racing").finish("d").stop();
    home.config = Default::default();
    home.play(SHORT).sees("Racing your best, 0:01.");
}

#[test]
fn a_run_from_a_checkpoint_is_not_timed() {
    let level = "tiles = '''\n@.%......F\n####..####\n'''\n[legend]\n'%' = 'checkpoint'";
    let home = Home::new();
    let mut rig = home.play(level);
    rig.hold_until("d", "✕ 1").tap(" ").ticks(1).press('d').ticks(12).finish("d ");
    rig.sees("No best time: it began at a checkpoint").tap("\n").lacks("Racing");
    assert!(home.recording().entry.checkpoint.is_some());
}

#[test]
fn a_run_played_tick_by_tick_is_not_timed() {
    Home::new().play(SHORT).tap("pnp").finish("d").sees("tick by tick").tap("\n").lacks("Racing");
}

#[test]
fn a_run_tuned_midway_is_not_timed_and_its_recording_says_so() {
    let home = Home::new();
    let mut rig = home.play(SHORT);
    rig.ticks(1).tap("t").send(Event::Key(KeyCode::Right.into())).tap("t").finish("d").sees("changed midway");
    assert!(home.recording().changed_midway.is_some());
    rig.tap("\n").lacks("Racing");
}

#[test]
fn a_recording_changed_midway_says_so_when_watched() {
    let home = Home::new();
    home.play(SHORT).finish("d");
    let mut run = home.recording();
    run.changed_midway = Some("tuning".into());
    let level = LoadedLevel::load(&home.path("level.toml")).unwrap();
    home.start(|context| Play::replay(run, level, context))
        .sees("changed midway")
        .finish("")
        .sees("Note: this run was changed");
}

fn race(rig: &mut Rig, dawdle: u32) -> &mut Rig {
    rig.choose("Levels and times").tap("\n").ticks(dawdle).finish("d")
}

#[test]
fn a_server_keeps_a_table_and_its_record_can_be_raced() {
    let home = pack(Home::new(), SHORT, PIT);
    let host = home.host();
    race(&mut home.visit(&host, "ann", Some(1)), 30).sees("fastest on this server");
    race(&mut home.visit(&host, "\x1b[31mbob", None), 60).sees("Number 2");

    let host = home.host();
    let mut rig = home.visit(&host, "cy", Some(2));
    assert_snapshot!(rig.choose("Levels and times").tap("g").text());
    rig.tap("\n").sees("Racing the record by ann").tap("qq");

    let board = host.database.boards().unwrap().remove(0);
    host.database.remove_time(&board.track, &board.standings[0]).unwrap();
    rig.tap("\n").sees("Racing the record by [31mbob");
}

#[test]
fn a_key_keeps_its_saves_and_a_guest_has_none() {
    let home = pack(Home::new(), SHORT, PIT);
    let host = home.host();
    for key in [Some(1), None] {
        home.visit(&host, "ann", key).lacks("Saved levels").tap("\n\n").finish("d");
    }
    home.visit(&host, "renamed", Some(1)).sees("Continue");
    home.visit(&host, "ann", Some(2)).lacks("Continue");
    home.visit(&host, "ann", None).lacks("Continue").sees("Guest");
}

#[test]
fn only_the_hosts_physics_count() {
    let home = pack(Home::new(), SHORT, PIT);
    let host = home.host();
    let (visit, data) = host.admit(&Player::new("ann", Some([1; 32])));
    let mut context = Context::remote(&host, home.capabilities.clone(), Default::default());
    context.log_in(&host, visit, data);
    context.config.rules.physics.walk_speed = 9.0;
    let play = Play::level(LoadedLevel::load(&home.path("pack/one.toml")).unwrap(), None, &mut context);
    Rig::new(App::new(context, play), &home).finish("d").sees("not the host's");
    assert!(host.database.boards().unwrap().is_empty());
}
