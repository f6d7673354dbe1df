use super::*;
use crate::platform::terminal::{Application, Link};

fn play(server: &mut Server, player: usize, level: &str) {
    server[player].choose("Levels").choose(level);
    server.ticks(2);
}

#[test]
fn the_title_says_who_else_is_online() {
    let mut server = Server::with(1);
    server[0].lacks("Online");
    server.connect().sees("Online: ann");
    server[0].sees("Online: bob");
    server.players.pop();
    server[0].lacks("Online");
}

#[test]
fn the_nearest_three_in_the_same_level_are_seen() {
    let mut server = Server::with(6);
    (0..5).for_each(|player| play(&mut server, player, "Sprint"));
    play(&mut server, 5, "Stroll");
    for player in 1..5 {
        server[player].press('d');
        server.ticks(22);
    }
    server[0].sees("eve").sees("dan").sees("cat").lacks("bob").lacks("fay");
}

#[test]
fn a_setting_hides_the_others() {
    let mut server = Server::with(2);
    server[0].choose("Settings").choose("Other players").tap("\x1b");
    (0..2).for_each(|player| play(&mut server, player, "Sprint"));
    server[0].lacks("bob");
    server[1].sees("ann");
}

#[test]
fn an_emote_is_seen_for_a_while() {
    let mut server = Server::with(2);
    (0..2).for_each(|player| play(&mut server, player, "Sprint"));
    server[1].tap("1");
    server[0].sees("bob: Hi!");
    server.wait(Duration::from_secs(3));
    server[0].sees("bob").lacks("Hi!");
}

#[test]
fn a_board_follows_play_and_its_record_can_be_watched_and_lost() {
    let mut server = Server::with(3);
    server[2].choose("Boards").choose("Sprint").sees("No times yet");
    play(&mut server, 0, "Sprint");
    server[0].press('d');
    server.until(2, "1 ann");

    play(&mut server, 1, "Sprint");
    server[1].press('x').press('d');
    server.until(0, "bob has beaten your record on Sprint");
    server[2].sees("1 bob").sees("2 ann").tap("\n\n").sees("REPLAY");
    server.until(2, "Replay: level clear");

    server[2].tap("q\x1bw");
    assert!(line_with(&mut server[2], "1 bob").contains("25"));
}

#[test]
fn a_watcher_follows_a_player_into_a_level_and_out() {
    let mut server = Server::with(2);
    server[1].choose("Play together").choose("Watch ann").sees("ann is in the menus");
    play(&mut server, 0, "Sprint");
    server[1].sees("Watching ann").sees("Sprint");
    server.players.remove(0);
    server.ticks(1);
    server[0].sees("No player or room called ann");
}

#[test]
fn a_slow_link_is_spared_the_passers_by() {
    let mut server = Server::with(2);
    (0..2).for_each(|player| play(&mut server, player, "Sprint"));
    server[0].app.link_changed(Link::Behind);
    server[0].lacks("bob").app.link_changed(Link::Clear);
    server[0].sees("bob");
}
