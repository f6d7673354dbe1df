//! Who may watch whom, and who may have a room's recording.

use super::*;
use crate::game::store::Player;
use crate::platform::terminal::Application;

fn watch(server: &mut Server, viewer: usize, name: &str) {
    server[viewer].choose("Play together").choose("Watch a player").tap(name).tap("\n");
    server.ticks(2);
}

#[test]
fn a_private_room_is_watched_only_by_its_name() {
    for mode in ["Race", "Co-op"] {
        let mut server = Server::with(2);
        server.begin(mode);
        (0..2).for_each(|_| _ = server.connect());
        watch(&mut server, 2, "ann");
        server[2].sees("ann is in a private room").lacks("den").lacks("bob");
        server[0].lacks("watching");
        watch(&mut server, 3, "den");
        server[3].sees("Watching ann");
        server[0].sees("dan is watching");
    }
}

#[test]
fn a_player_sees_who_is_watching_and_can_refuse_for_good() {
    let mut server = Server::with(3);
    server[0].choose("Levels").choose("Sprint");
    (1..3).for_each(|viewer| watch(&mut server, viewer, "ann"));
    server[0].sees("2 are watching").tap("p").sees("Watched by bob, cat").choose("Refuse watchers");
    server.ticks(2);
    server[1].sees("ann does not want to be watched").lacks("Sprint");
    server[0].lacks("Watched by").lacks("watching").stop();

    drop(server.reconnect(0));
    server.ticks(1);
    server[1].sees("does not want");
    server[0].choose("Settings").choose("Watchers");
    server.until(1, "ann is in the menus");
}

#[test]
fn one_who_refuses_closes_their_room_to_watchers() {
    let mut server = Server::with(3);
    (0..2).for_each(|player| server.enter(player, "Co-op", "den"));
    watch(&mut server, 2, "den");
    server[1].sees("Watched by cat").tap("o").choose("Refuse watchers");
    server.ticks(2);
    server[2].sees("den cannot be watched").lacks("bob");
    server[0].lacks("Watched by");
}

#[test]
fn watching_and_waiting_in_a_lobby_are_not_idle() {
    let mut server = Server::with(4);
    server.enter(0, "Race", "den");
    watch(&mut server, 1, "den");
    watch(&mut server, 2, "nobody");
    assert_eq!(Vec::from_iter(server.players.iter().map(|it| it.app.is_waiting())), [true, true, false, false]);
}

#[test]
fn a_recording_stays_with_its_party_and_names_no_path() {
    let mut server = Server::with(2);
    server.begin("Co-op");
    server[0].press('d');
    server.until(0, "Sprint clear!");
    server.connect();
    let recording = |server: &Server, player: usize| {
        let asker = Player::new(NAMES[player], Some([player as u8; 32]));
        server.host.presence.recording(&"den".parse().unwrap(), &asker)
    };
    let file = recording(&server, 2).expect("whoever knows the name may have it").to_toml();
    assert!(!file.contains(server.home.path("").to_str().unwrap()), "{file}");

    (0..2).for_each(|player| _ = server[player].tap("\x1b"));
    assert_eq!([0, 1, 2].map(|player| recording(&server, player).is_some()), [true, true, false]);
    server.enter(2, "Co-op", "den");
    assert_eq!([0, 1, 2].map(|player| recording(&server, player).is_some()), [true, true, false]);
}
