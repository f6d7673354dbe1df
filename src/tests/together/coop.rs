use super::*;
use crate::game::level::LoadedLevel;
use crate::game::run::{Ending, Run};
use crate::game::store::Player;
use crate::platform::terminal::{Application, Link};
use crate::sim::{Outcome, Rules};
use crate::support::Source;

fn recording(server: &Server) -> Run {
    let file = server.host.presence.recording(&"den".parse().unwrap(), &Player::new("zed", None)).unwrap().to_toml();
    Run::parse(&Source::new("run.toml", &file), &Rules::default()).unwrap()
}

#[test]
fn one_wins_for_all_with_or_without_releases_and_the_next_level_follows() {
    for home in [Home::new(), Home::without_releases()] {
        let mut server = Server::on(home, 2);
        server.begin("Co-op");
        for _ in 0..150 {
            server[1].press('d');
            server.ticks(2);
        }
        server.until(0, "Sprint clear!");
        server[0].sees("Coins 1").sees("Next: Stroll");
    }
}

#[test]
fn a_run_with_falls_pauses_and_latecomers_replays_exactly() {
    let mut server = Server::with(2);
    server.begin("Co-op");
    server[0].press('a');
    server.until(1, "ann is coming back");
    server[0].tap("a");
    server.connect().resize(120, 40);
    server.enter(2, "Co-op", "den");
    server[2].sees("Sprint").press(' ');
    server[1].tap("p");
    server.until(0, "bob paused");
    server.ticks(130);
    server[1].tap("p").press('d');
    server.until(0, "Sprint clear!");

    let run = recording(&server);
    let ending = Ending::of(&run.finish(LoadedLevel::parse(run.level.clone().unwrap()).unwrap().level));
    assert_eq!((run.ending, ending.outcome, run.players()), (Some(ending), Outcome::Won, 3));
    server[0].tap("r").sees("REPLAY");
    server.until(0, "Replay: level clear");
}

#[test]
fn nobody_waits_for_one_who_stalls_or_vanishes() {
    let ticks_to_win = |trouble: fn(&mut Server)| {
        let mut server = Server::with(2);
        server.begin("Co-op");
        server[0].press('d');
        server.ticks(10);
        trouble(&mut server);
        let waited = (0..600).position(|_| server[0].wait(TICK).app.next_wake().is_none());
        server[0].sees("Sprint clear!");
        (waited, recording(&server).ending.unwrap().ticks)
    };
    // In each case the other's thread gets no turn at all.
    let unhindered = ticks_to_win(|_| {});
    assert_eq!(ticks_to_win(|server| server[1].app.link_changed(Link::Stalled)), unhindered);
    assert_eq!(ticks_to_win(|server| drop(server.players.pop())), unhindered);
}

#[test]
fn a_restart_takes_everybody_who_is_playing() {
    let mut server = Server::with(2);
    server.begin("Co-op");
    server[0].tap("rr");
    server.until(1, "ann votes to restart");
    server[1].tap("rr");
    server.ticks(2);
    server[1].lacks("votes");
    assert_eq!(recording(&server).ending.unwrap().outcome, Outcome::Playing);
}

#[test]
fn one_who_drops_out_looks_on_and_can_drop_in_again() {
    let mut server = Server::with(2);
    server.begin("Co-op");
    server[1].tap("qq");
    server.until(1, "Watching ann");
    server.ticks(2);
    assert_eq!(server[0].sees("bob is watching").text().matches("bob").count(), 1);
    server[1].tap("\n");
    server.ticks(2);
    server[0].sees("bob").lacks("watching");
}

#[test]
fn levels_for_two_are_offered_in_co_op_and_not_in_a_race() {
    let mut server = Server::with(2);
    server.enter(0, "Co-op", "den");
    assert!(line_with(&mut server[0], "Leg Up").contains("for 2"));
    server.enter(1, "Race", "lair");
    server[1].sees("Stroll").lacks("Leg Up");
}

#[test]
fn a_scene_is_skipped_only_by_everybody_and_a_race_has_none() {
    let begun = |mode: &str| {
        let home = Home::new();
        home.write("pack/0.toml", crate::tests::scenes::STORY);
        let mut server = Server::on(home, 2);
        server.begin(mode);
        server.ticks(10);
        server
    };
    let mut server = begun("Co-op");
    server[0].sees("The wind has gone.").tap("\x1b");
    server.ticks(10);
    server[1].sees("The wind has gone.").tap("\x1b");
    server.ticks(3);
    server[0].lacks("The wind").lacks("Esc skips").press('d');
    server.until(1, "And so he did.");
    server.until(1, "Story clear!");
    assert_eq!(recording(&server).ending.unwrap().outcome, Outcome::Won);
    begun("Race")[0].sees("Story").lacks("The wind");
}
