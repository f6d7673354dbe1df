//! A key that connects again. Its first connection stays, and gets no turn, as when a link has died.

use super::*;
use crate::platform::terminal::{Application, Link};

#[test]
fn a_key_takes_back_its_seat_name_and_points_in_a_full_locked_room() {
    let mut server = Server::with(8);
    server.begin("Race");
    (0..8).for_each(|player| _ = server[player].press('d'));
    server.until(0, "Results");
    server[0].tap("o").choose("Lock the room").tap("\x1b");
    server.ticks(70);

    let mut old = server.reconnect(2);
    server[2].sees("Your seat in den").choose("Play together").choose("Return to den");
    assert!(line_with(&mut server[2], "cat").contains("10 pts"));
    server[2].lacks("left").lacks("cat#2");
    old.ticks(1).sees("Your seat has gone to your newer connection");
    drop(old);
    server.ready();
    server[2].sees("Go!");
}

#[test]
fn a_seat_is_kept_for_a_key_that_was_cut_off_but_not_for_one_that_left() {
    let mut server = Server::with(5);
    (0..4).for_each(|player| server.enter(player, "Co-op", "den"));
    server[0].tap("o").choose("Lock the room");
    drop(server.reconnect(0));
    server[1].tap("o").choose("Unlock the room");
    server.enter(4, "Co-op", "den");
    server[4].sees("the room den is full");
    server[1].choose("Lock the room");
    server.enter(0, "Co-op", "den");
    server[0].sees("Players, 4 of 4").tap("o").choose("Unlock the room");

    server[3].tap("\x1b");
    server[4].tap("\nden\n").sees("Players, 4 of 4");
}

#[test]
fn a_racer_who_returns_runs_on_under_the_same_clock() {
    for is_cut in [false, true] {
        let mut server = Server::with(2);
        server.begin("Race");
        let mut old = Some(server.reconnect(1));
        if let Some(mut old) = old.take_if(|_| is_cut) {
            old.stop();
        }
        server.ticks(600);
        server.enter(1, "Race", "den");
        server[1].press('d');
        server.until(0, "s left");
        server[0].tap("qq");
        server.until(0, "Results");
        assert!(line_with(&mut server[0], "1st bob").contains(":12."));
    }
}

#[test]
fn in_co_op_the_hero_goes_to_the_new_connection() {
    let mut server = Server::with(2);
    server.begin("Co-op");
    let mut old = server.reconnect(1);
    server.enter(1, "Co-op", "den");
    old.ticks(3).sees("newer connection").stop();
    drop(old);
    server[1].press('d');
    server.until(0, "Sprint clear!");
    server[0].sees("Players, 2 of 4");
}

#[test]
fn a_key_with_two_live_connections_is_one_player_who_can_watch_themselves() {
    let mut server = Server::with(2);
    let first = server.reconnect(0);
    server.players.push(first);
    server[1].sees("Online: ann").lacks("ann, ");
    server[2].choose("Levels").choose("Sprint");
    server[0].choose("Play together").choose("Watch a player").tap("ann\n");
    server.until(0, "Watching ann");
}

#[test]
fn a_lobby_does_not_wait_for_a_stalled_link() {
    let mut server = Server::with(3);
    (0..3).for_each(|player| server.enter(player, "Race", "den"));
    server[2].app.link_changed(Link::Stalled);
    (0..2).for_each(|player| _ = server[player].tap("\n"));
    server.ticks(3);
    server[0].sees("Starting in 3");
}
