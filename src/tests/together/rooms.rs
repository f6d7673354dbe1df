//! What a room's owner can do, and the levels that a room can play.

use super::*;
use crate::online::database::ClearedPack;
use crate::online::database::tests::{player, publish};
use crate::online::publishing::PublishingLimits;
use crate::support::zip_up;

/// Lets background work finish.
#[track_caller]
fn eventually(server: &mut Server, player: usize, words: &str) {
    let deadline = std::time::Instant::now() + Duration::from_secs(300);
    while !server[player].shows(words) && std::time::Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
        server.ticks(1);
    }
    server[player].sees(words);
}

#[test]
fn only_the_owner_locks_the_room_and_puts_somebody_out() {
    let mut server = Server::with(4);
    (0..3).for_each(|player| server.enter(player, "Race", "den"));
    server[1].tap("o").lacks("Lock").lacks("Put ann out");
    server[0].tap("o").choose("Put bob out");
    server.ticks(1);
    server[0].sees("Players, 2 of 8");
    server[1].sees("has put you out").tap("\x1b").tap("\nden\n").sees("the room den has put you out");
    server[1].choose("Watch a player").tap("den\n").sees("cannot be watched");

    server[0].tap("o").choose("Lock the room").tap("\x1b");
    server.enter(3, "Race", "den");
    server[3].sees("the room den is locked");
    server[0].tap("\x1b");
    server[2].tap("o").choose("Unlock the room");
    server[3].tap("\nden\n").sees("Players, 2 of 8");
}

#[test]
fn a_locked_public_room_is_passed_over() {
    let mut server = Server::with(2);
    server[0].choose("Play together").choose("Race anybody").tap("o").choose("Lock the room");
    server[1].choose("Play together").sees("locked").choose("Race anybody").sees("public-2");
}

#[test]
fn the_owner_starts_co_op_alone_and_a_friend_drops_in() {
    let mut server = Server::with(2);
    server.enter(0, "Co-op", "den");
    server[0].tap("\n").sees("start now").tap("\n");
    server.until(0, "Go!");
    server.enter(1, "Co-op", "den");
    server[1].press('d');
    server.until(0, "Sprint clear!");
}

#[test]
fn co_op_moves_each_saved_game_on_and_a_new_room_opens_there() {
    let mut server = Server::with(2);
    server.begin("Co-op");
    server[0].press('d');
    server.until(1, "Sprint clear!");
    for player in 0..2 {
        server[player].tap("\x1b").stop();
        drop(server.reconnect(player));
        assert!(line_with(&mut server[player], "Continue").contains("Stroll"));
    }
    server.enter(1, "Co-op", "lair");
    server[1].sees("Next: Stroll");
}

#[test]
fn a_level_that_is_won_out_of_turn_skips_nothing_in_a_saved_game() {
    let mut server = Server::with(2);
    server[0].choose("New game").stop();
    drop(server.reconnect(0));
    (0..2).for_each(|player| server.enter(player, "Co-op", "den"));
    server[1].tap("s");
    server.ready();
    server[1].press('d');
    server.until(0, "Stroll clear!");
    server[0].stop();
    drop(server.reconnect(0));
    assert!(line_with(&mut server[0], "Continue").contains("Sprint"));
}

#[test]
fn a_published_level_is_raced_by_its_code_or_from_the_list_and_its_board_gets_the_time() {
    for is_by_code in [true, false] {
        let mut server = Server::with(0);
        server.host = server.host.clone().allowing_publishing(PublishingLimits::default());
        let maker = player("zed", 99);
        let (code, track) = publish(&server.host.database, &maker, "Homemade");
        (0..2).for_each(|_| _ = server.connect());
        (0..2).for_each(|player| server.enter(player, "Race", "den"));
        server[1].tap("o");
        if is_by_code {
            server[1].choose("by its code").tap("ZZZZZZ\n").sees("no level has the code");
            server[1].choose("by its code").tap(&code.to_string().to_lowercase()).tap("\n");
        } else {
            server[1].choose("a published level").sees("by zed").choose("Homemade");
        }
        server.until(0, "Next: Homemade");
        server.ready();
        (0..2).for_each(|player| _ = server[player].press('d'));
        server.until(0, "Results: Homemade");
        server[0].sees("Next: Sprint");
        assert_eq!(server.host.database.board(&track, 9).unwrap().len(), 2);
    }
}

#[test]
fn the_daily_level_is_played_in_a_room() {
    let mut server = Server::with(2);
    (0..2).for_each(|player| server.enter(player, "Co-op", "den"));
    server[0].tap("o").choose("daily level");
    eventually(&mut server, 1, "1 vote");
    server[1].sees("Next: 2");
    server.ready();
    server[1].sees("Go!").lacks("Sprint");
}

#[test]
fn one_level_of_a_published_pack_is_chosen_from_its_own_list() {
    let mut server = Server::with(0);
    server.host = server.host.clone().allowing_publishing(PublishingLimits::default());
    let files = [("a.toml", SPRINT), ("b.toml", STROLL)];
    let files = files.map(|(name, text)| Ok((name.into(), text.replace("name = '", "name = 'Zed ").into_bytes())));
    let zip = &zip_up(files.into_iter()).unwrap();
    let pack = ClearedPack { maker: &player("zed", 99), title: "Pair", zip, difficulty: 1, levels: 2 };
    server.host.database.add_pack::<rusqlite::Error>(&pack, |_| Ok(())).unwrap();
    (0..2).for_each(|_| _ = server.connect());
    (0..2).for_each(|player| server.enter(player, "Co-op", "den"));
    server[1].tap("o").choose("a published level").choose("Pair").choose("Zed Stroll");
    server.ready();
    server[0].press('d');
    server.until(1, "Zed Stroll clear!");
    server[1].sees("Number 1 among teams");
}
