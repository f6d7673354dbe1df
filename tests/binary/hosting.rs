//! What a server keeps, and what its host can do while it runs.

use std::fs;

use crate::harness::{Home, Kind, Server, Terminal, eventually};

pub const LEVEL: &str = "tiles = '''\n@..F\n####\n'''";

pub fn home() -> Home {
    let home = Home::new();
    home.write("mine/dash.toml", &format!("name = 'Dash'\n{LEVEL}"));
    ["ann", "bob"].into_iter().for_each(|key| home.make_key(key));
    home
}

pub fn serve(home: &Home) -> Server {
    Server::start(home, &["--levels", "mine"])
}

pub fn join(home: &Home, server: &Server, name: &str, key: Option<&str>) -> Terminal {
    Terminal::connect(Kind::Kitty, (80, 24), home.client(server, key).user(name))
}

/// Starts the level from the title, and holds Right.
pub fn dash(terminal: &Terminal) {
    terminal.choose("Levels and times");
    terminal.choose("Dash");
    terminal.wait_for("000000");
    terminal.press('d');
}

/// Returns once the time is on the board.
pub fn win(terminal: &Terminal) {
    dash(terminal);
    terminal.wait_for("new best!");
    terminal.wait_for("on this server");
}

#[test]
fn nobody_sets_a_record_as_somebody_else() {
    let home = home();
    let server = serve(&home);
    for (name, key) in [("ann", Some("ann")), ("ann", Some("bob")), ("Ann", None)] {
        let terminal =
            Terminal::connect(Kind::Kitty, (80, 24), home.client(&server, key).user(name).stopping_at_name());
        if key != Some("ann") {
            terminal.wait_for("belongs to another key");
        }
        terminal.accept_name();
        win(&terminal);
    }
    let times = home.run(&["times"]).1;
    let mut names = Vec::from_iter(times.lines().skip(1).map(|line| line.rsplit("  ").next().unwrap()));
    names.sort();
    assert_eq!(names, ["Ann-3 (guest)", "ann", "ann-2"]);
}

#[test]
fn a_kill_loses_nothing_that_a_player_has_been_told_of() {
    let home = home();
    let server = serve(&home);
    let terminal = join(&home, &server, "ann", Some("ann"));
    win(&terminal);
    drop(server);

    let server = serve(&home);
    let terminal = join(&home, &server, "ann", Some("ann"));
    terminal.choose("Levels and times");
    terminal.wait_for_line(&["Best time", "0:0"]);
    terminal.wait_for_line(&["1 0:0", "ann"]);
}

#[test]
fn a_ban_ends_a_game_at_once_and_can_be_lifted() {
    let home = home();
    let server = serve(&home);
    let (mut bob, ann) = (join(&home, &server, "bob", Some("bob")), join(&home, &server, "ann", Some("ann")));
    win(&bob);
    let (status, output, _) = home.run(&["admin", "ban", "bob", "--purge"]);
    assert!(status == 0 && output.contains("times (1)"), "{output}");
    let mut renamed = join(&home, &server, "rob", Some("bob"));
    for terminal in [&mut bob, &mut renamed] {
        assert!(!terminal.wait_for_exit().success());
        terminal.assert_restored();
        assert!(terminal.text().contains("this key is banned"), "{}", terminal.text());
    }
    win(&ann);
    assert!(home.run(&["admin", "players"]).1.contains("bob  (banned)"));
    assert_eq!(home.run(&["admin", "unban", "bob"]).0, 0);
    join(&home, &server, "bob", Some("bob")).wait_for("Welcome, bob");
}

#[test]
fn files_come_and_go_while_it_runs_and_a_bad_one_is_skipped() {
    let home = home();
    home.write("mine/broken.toml", "tiles = 3");
    let server = serve(&home);
    assert!(Server::log(&home).contains("skipped mine/broken.toml:1:9"), "{}", Server::log(&home));
    let terminal = join(&home, &server, "ann", None);
    terminal.wait_for("Levels and times");
    home.write("mine/later.toml", &format!("name = 'Latecomer'\n{LEVEL}"));
    fs::remove_file(home.path("mine/dash.toml")).unwrap();
    Server::wait_for_log(&home, "the levels have changed, and there are 1 now");
    terminal.choose("Levels and times");
    terminal.wait_for("Latecomer");
    assert!(!terminal.text().contains("Dash") && !terminal.text().contains("broken"), "{}", terminal.text());
    assert_eq!(Server::log(&home).matches("skipped").count(), 1);
}

#[test]
fn a_served_pack_is_played_from_memory_with_its_own_art_and_enemies() {
    let home = home();
    assert_eq!(home.run(&["init", "--pack", "own"]).0, 0);
    let server = Server::start(&home, &["--levels", "own"]);
    fs::remove_dir_all(home.path("own")).unwrap();
    Server::wait_for_log(&home, "the list of levels stays as it was");
    let terminal = join(&home, &server, "ann", Some("ann"));
    terminal.choose("Levels and times");
    terminal.wait_for("No times on this server yet");
    assert!(!Server::log(&home).contains("skipped"), "{}", Server::log(&home));
}

#[test]
fn an_older_servers_times_are_on_its_boards_and_one_damaged_table_costs_no_other() {
    let home = Home::frozen("66fa0e0");
    home.write("server/times/damaged.toml", "format = 1\n[[entr");
    let (status, times, warnings) = home.run(&["times", "--data-dir", "server"]);
    // Its three times on Dash are equal, and that release gave them different places.
    let listed =
        fs::read_to_string(home.path("times.txt")).unwrap().replace(" 2  id", " 1  id").replace(" 3  id", " 1  id");
    assert_eq!((status, times), (0, listed));
    assert!(warnings.contains("damaged.toml: it is damaged"), "{warnings}");

    let server = Server::start(&home, &["--data-dir", "server", "--levels", "served"]);
    let terminal = join(&home, &server, "ann", Some("bob"));
    terminal.wait_for("belongs to another key");
    terminal.choose("Levels and times");
    terminal.wait_for_line(&["Best time", "0:02.15"]);
    terminal.wait_for_line(&["1 0:02.15", "cat", "guest"]);
    assert_eq!(home.run(&["times", "--data-dir", "server", "--remove", "43401b03"]).0, 0);
    eventually(|| (!terminal.text().contains("cat")).then_some(())).expect("the open board follows");
}
