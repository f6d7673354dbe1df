use super::*;
use crate::platform::terminal::{Application, Link};

fn result(server: &mut Server, name: &str) -> Vec<String> {
    server.until(0, "Results");
    line_with(&mut server[0], name).split_whitespace().skip_while(|word| word.contains('│')).map(Into::into).collect()
}

#[test]
fn a_race_starts_when_all_are_ready_on_the_level_with_most_votes() {
    let mut server = Server::with(3);
    (0..3).for_each(|player| server.enter(player, "Race", "Den"));
    server[0].sees("Players, 3 of 8").sees("Next: Sprint");
    server[1].tap("s\n");
    server.ticks(1);
    server[0].sees("1 of 3 ready").sees("Next: Stroll");
    server.ready();
    server[2].sees("Stroll").sees("Go!");
}

#[test]
fn one_who_is_never_ready_is_left_to_look_on() {
    let mut server = Server::with(3);
    (0..3).for_each(|player| server.enter(player, "Race", "den"));
    (0..2).for_each(|player| _ = server[player].tap("\n"));
    server.until(2, "It starts in 30 s");
    server.wait(Duration::from_secs(30));
    server.until(2, "Watching ann");
}

#[test]
fn places_are_live_and_a_series_keeps_points() {
    let mut server = Server::with(2);
    server.begin("Race");
    for race in 1..=5 {
        server[1].press('d');
        server.ticks(30);
        server[0].sees(" 2nd ").press('d');
        assert_eq!(result(&mut server, "bob")[..2], ["1st", "bob"]);
        assert!(result(&mut server, "ann").contains(&(8 * race).to_string()));
        if race < 5 {
            server.ready();
        }
    }
    server[0].sees("bob won the series!");
}

#[test]
fn a_slow_link_costs_only_picture() {
    let mut server = Server::with(2);
    server.begin("Race");
    (0..2).for_each(|player| _ = server[player].press('d'));
    server.ticks(20);
    server[1].app.link_changed(Link::Repainting);
    server.ticks(200);
    server[1].app.link_changed(Link::Clear);
    let (ann, bob) = (result(&mut server, "ann"), result(&mut server, "bob"));
    assert_eq!((&*ann[0], &ann[2]), ("1st", &bob[2]));
}

#[test]
fn a_runner_up_has_a_while_to_finish_and_then_is_out() {
    let mut server = Server::with(2);
    server.begin("Race");
    server[0].press('d');
    server.until(1, "s left");
    server.until(1, "28 s left");
    server.until(0, "Watching bob");
    server.ticks(30 * 60);
    assert_eq!(result(&mut server, "bob")[..3], ["-", "bob", "out"]);
}

#[test]
fn one_who_vanishes_holds_up_no_result() {
    let mut server = Server::with(2);
    server.begin("Race");
    server.players.pop();
    server[0].press('d');
    assert!(result(&mut server, "bob").contains(&"left".into()));
}

#[test]
fn a_ninth_is_turned_away_from_a_named_room() {
    let mut server = Server::with(9);
    (0..9).for_each(|player| server.enter(player, "Race", "den"));
    server[8].sees("the room den is full");
}

#[test]
fn a_public_room_is_listed_until_its_last_player_leaves_and_a_named_one_never() {
    let mut server = Server::with(3);
    server[0].choose("Play together").choose("Race anybody");
    server.enter(1, "Race", "den");
    server[2].choose("Play together").sees("Join public-1").lacks("den");
    server[0].tap("\x1b");
    server.ticks(1);
    server[2].lacks("public-1").choose("Watch bob").sees("in a private room").lacks("den");
}
