//! Players meet on a server.

use serde_json::Value;

use crate::harness::{Home, Kind, Server, Terminal, eventually};

const SPRINT: &str = "name = 'Sprint'\ntiles = '''\n.@.o......F.\n############\n'''";
const TWO_BY_TWO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/packs/two-by-two");

fn serve() -> (Home, Server) {
    let home = Home::new();
    home.write("levels/sprint.toml", SPRINT);
    let server = Server::start(&home, &["--levels", "levels"]);
    (home, server)
}

fn connect(home: &Home, server: &Server, kind: Kind, name: &str, command: &str) -> Terminal {
    Terminal::connect(kind, (80, 24), home.client(server, None).user(name).command(command))
}

/// Two in one room, past the countdown. The second's terminal reports no releases.
fn begin(home: &Home, server: &Server, command: &str) -> [Terminal; 2] {
    let players =
        [(Kind::Kitty, "ann"), (Kind::Xterm, "bob")].map(|(kind, name)| connect(home, server, kind, name, command));
    players.iter().for_each(|player| player.wait_for("Players, 2 of"));
    players.iter().for_each(|player| player.tap("\r"));
    for player in &players {
        player.wait_until("the start", |screen| {
            !["Players", "Starting"].iter().any(|words| screen.text().contains(words))
        });
    }
    players
}

#[test]
fn two_race_while_a_third_watches() {
    let (home, server) = serve();
    let watcher = connect(&home, &server, Kind::Kitty, "cat", "watch den");
    watcher.wait_for("No player or room called den");
    let [ann, bob] = begin(&home, &server, "race Den");
    watcher.wait_for("Watching ");
    ann.press('d');
    bob.wait_for("s left");
    bob.tap("qq");
    for player in [&ann, &bob, &watcher] {
        player.wait_for("1st ann");
    }
}

#[test]
fn co_op_goes_on_past_a_stalled_player_and_its_recording_replays() {
    let (home, server) = serve();
    let [ann, bob] = begin(&home, &server, "coop den");
    bob.tap("1");
    ann.wait_for("bob: Hi!");
    bob.link().stall();
    ann.press('d');
    ann.wait_for("Sprint clear!");
    bob.link().resume();
    bob.wait_for("Sprint clear!");

    let fetched = home.client(&server, None).command("recording den").run("");
    home.write("den.run.toml", &fetched.text().unwrap());
    let (status, trace, warnings) = home.run(&["replay", "den.run.toml", "--trace"]);
    let end: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!((status, &*warnings, &end["outcome"]), (0, "", &"won".into()));
    assert_eq!(end["partners"][2]["state"], "away");
    Terminal::start(Kind::Kitty, (80, 24), home.tilehop(&["replay", "den.run.toml"])).wait_for("Replay: level clear");
}

#[test]
fn a_player_who_is_cut_off_leaves_the_room() {
    let (home, server) = serve();
    let [ann, bob] = begin(&home, &server, "coop den");
    ann.wait_for("bob");
    bob.link().cut();
    assert!(eventually(|| (!ann.text().contains("bob")).then_some(())).is_some(), "{}", ann.text());
}

#[test]
fn a_bad_name_or_a_missing_recording_is_refused_in_words() {
    let (home, server) = serve();
    for (command, reason) in [("race a/b", "a room's name is"), ("recording den", "no recording")] {
        let refusal = home.client(&server, None).command(command).run("").text().unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn the_levels_for_two_are_proved_by_their_stored_runs() {
    let (status, out, err) = Home::new().run(&["check", TWO_BY_TWO]);
    assert_eq!((status, out.matches("a stored run").count(), &*err), (0, 3, ""), "{out}");
}

#[test]
fn check_says_what_is_wrong_with_the_proof_of_a_level_for_two() {
    let home = Home::new();
    home.write("a.toml", &format!("heroes = 2\n{SPRINT}"));
    let check = |options: &[&str], status, words: &str| {
        let (ended_with, _, err) = home.run(&[&["check", "a.toml"], options].concat());
        assert!(ended_with == status && err.contains(words), "{ended_with}: {err}");
    };
    check(&[], 0, "a.run.toml");
    check(&["--solve"], 1, "a.run.toml");
    home.write("a.run.toml", "inputs = ['9']\npartners = [['9 right']]");
    check(&[], 1, "does not win");
    home.write("a.run.toml", "inputs = ['9']\npartners = [['9'], ['200 right']]");
    check(&[], 1, "has 3");
    home.write("a.run.toml", "inputs = ['9']\npartners = [['200 right']]");
    check(&["--solve"], 0, "one hero can win it alone");
}
