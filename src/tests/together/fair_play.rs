//! No way of stopping the game wins a race or sets a record.

use super::*;
use crate::platform::terminal::{Application, Link};

type Stop = fn(&mut Rig);

/// Each way to stop the game, with the way to go on.
const STOPS: [(Stop, Stop); 5] = [
    (|rig| _ = rig.tap("p"), |rig| _ = rig.tap("p")),
    (|rig| _ = rig.tap("?"), |rig| _ = rig.tap("\x1b").tap("p")),
    (|rig| _ = rig.tap("p").choose("Settings"), |rig| _ = rig.tap("\x1b").tap("p")),
    (|rig| _ = rig.resize(5, 3), |rig| _ = rig.resize(80, 24).tap("p")),
    (|rig| rig.app.link_changed(Link::Stalled), |rig| rig.tap("p").app.link_changed(Link::Clear)),
];

fn stop_for(server: &mut Server, player: usize, (stop, go_on): (Stop, Stop), ticks: u32) {
    stop(&mut server[player]);
    server.ticks(ticks);
    go_on(&mut server[player]);
    server[player].press('d');
}

fn board(server: &mut Server) -> &mut Rig {
    server.connect().choose("Boards").choose("Sprint")
}

#[test]
fn a_race_s_clock_runs_through_every_stop() {
    for stop in STOPS {
        let mut server = Server::with(2);
        server.begin("Race");
        server[1].press('d');
        server.ticks(60);
        server[0].press('d');
        stop_for(&mut server, 1, stop, 12 * 60);
        server.until(0, "Results");
        assert!(line_with(&mut server[0], "2nd bob").contains(":14."), "{}", server[0].text());
    }
}

#[test]
fn a_racer_who_stays_paused_holds_up_nobody() {
    let mut server = Server::with(2);
    server.begin("Race");
    server[1].tap("p").sees("The clock runs on");
    server[0].press('d');
    server.until(1, "s left");
    server.wait(Duration::from_secs(31));
    server.until(0, "Results");
}

#[test]
fn one_long_stop_keeps_a_time_on_the_board_and_many_short_ones_do_not() {
    for stop in STOPS {
        let mut server = Server::with(2);
        for (player, stops, ticks, verdict) in [(0, 1, 600, "fastest on this server"), (1, 6, 5, "Not on the board")] {
            server[player].choose("Levels").choose("Sprint").press('d');
            for _ in 0..stops {
                server.ticks(10);
                stop_for(&mut server, player, stop, ticks);
            }
            server.until(player, verdict);
        }
        board(&mut server).sees("1 ann").lacks(" 2 bob").lacks(" 1 bob");
    }
}

#[test]
fn a_link_that_is_always_repainting_gives_no_slow_motion_and_keeps_its_time() {
    let mut server = Server::with(1);
    server[0].choose("Levels").choose("Sprint").press('d');
    for _ in 0..18 {
        server[0].app.link_changed(Link::Repainting);
        server.ticks(8);
        server[0].app.link_changed(Link::Clear);
        server.ticks(2);
    }
    server[0].sees("0:02.5");
    server.until(0, "fastest on this server");
}

#[test]
fn stepping_or_a_thread_that_is_kept_busy_sets_no_time() {
    let mut server = Server::with(2);
    (0..2).for_each(|player| _ = server[player].choose("Levels").choose("Sprint").press('d'));
    server[0].tap("pnp").press('d');
    (0..20).for_each(|_| _ = server[1].wait(Duration::from_secs(1)));
    server.until(0, "tick by tick");
    server.until(1, "Not on the board");
    board(&mut server).sees("No times yet");
}

#[test]
fn a_clean_race_goes_on_the_level_s_board() {
    let mut server = Server::with(2);
    server.begin("Race");
    (0..2).for_each(|player| _ = server[player].press('d'));
    for _ in 0..6 {
        server.ticks(10);
        stop_for(&mut server, 1, STOPS[0], 2);
    }
    server.until(0, "Results");
    board(&mut server).sees("1 ann").lacks(" 2 bob").lacks(" 1 bob").tap("\n").sees("REPLAY");
    server.until(2, "Replay: level clear");
}

#[test]
fn a_team_has_a_board_unless_it_keeps_stopping_the_world() {
    for (stops, verdict) in [(1, "Number 1 among teams"), (6, "Not on the board")] {
        let mut server = Server::with(2);
        server.begin("Co-op");
        server.ticks(5);
        server[1].tap("p");
        for _ in 0..stops {
            server.ticks(10);
            stop_for(&mut server, 0, STOPS[0], 5);
        }
        server.until(0, verdict);
        assert_eq!(board(&mut server).shows("1 ann, bob"), stops == 1);
    }
}
