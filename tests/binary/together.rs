//! Players meet on a server.

use std::thread::sleep;
use std::time::{Duration, Instant};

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
fn a_closed_room_s_recording_is_its_players_and_proves_a_level_for_two() {
    for key in [Some("ann"), None] {
        let home = Home::new();
        home.write("mine/bridge.toml", &format!("heroes = 2\n{SPRINT}"));
        ["ann", "eve"].into_iter().for_each(|name| home.make_key(name));
        let server = Server::start(&home, &["--levels", "mine"]);
        let join = |key, name| {
            Terminal::connect(Kind::Kitty, (80, 24), home.client(&server, key).user(name).command("coop test"))
        };
        let mut players = [join(key, "ann"), join(None, "bob")];
        players.iter().for_each(|player| player.wait_for("Players, 2 of"));
        players.iter().for_each(|player| player.tap("\r"));
        players[0].wait_until("the start", |screen| !screen.text().contains("Players"));
        players[0].press('d');
        for player in &mut players {
            player.wait_for("Sprint clear!");
            player.send("\x03");
            player.wait_for_exit();
        }
        let fetch = |key| home.client(&server, key).command("recording test").run("").text();
        let run = fetch(key).unwrap();
        assert!(!run.contains(home.path("").to_str().unwrap()) && !run.contains("mine/"), "{run}");
        home.write("mine/bridge.run.toml", &run);
        let (status, out, err) = home.run(&["check", "mine"]);
        assert!(status == 0 && out.contains("a stored run"), "{out}{err}");

        let next_party = join(Some("eve"), "eve");
        next_party.wait_for("Players, 1 of");
        assert!(fetch(Some("eve")).unwrap_err().contains("no recording"));
    }
}

#[test]
fn those_who_watch_or_wait_in_a_lobby_outlast_the_idle_limit() {
    let home = Home::new();
    home.write("levels/sprint.toml", SPRINT);
    let server = Server::start(&home, &["--levels", "levels", "--idle-timeout", "3"]);
    let ann = connect(&home, &server, Kind::Kitty, "ann", "race den");
    let cat = connect(&home, &server, Kind::Kitty, "cat", "watch den");
    ann.wait_for("Watched by cat");
    connect(&home, &server, Kind::Kitty, "dan", "play").wait_for("idle for too long");
    ann.tap("\r");
    cat.wait_for_line(&["ann", "ready"]);
}

/// With these, Sting in the Tail is won by hopping and dashing about, whenever the keys arrive.
const FORGIVING: &str = "
player = { safe_time = 60, safe_on_spikes = true }
physics = { jump_height = 3, wall_jump_lock = 0, stomp_bounce = 0.25 }
kinds.scorpion = { health = 1, rest = 10, windup = 0.1 }";
const BOSS: &str = "Madam Sting";

/// Holds `keys` for a while.
fn hold(player: &Terminal, keys: &str, milliseconds: u64) {
    keys.chars().for_each(|key| player.press(key));
    sleep(Duration::from_millis(milliseconds));
    keys.chars().for_each(|key| player.release(key));
}

/// Goes through `moves` again and again, until the screen shows one of `words`.
#[track_caller]
fn repeat_until(player: &Terminal, words: &[&str], moves: &[(&str, u64)]) {
    let deadline = Instant::now() + Duration::from_secs(300);
    for &(keys, milliseconds) in moves.iter().cycle() {
        let text = player.text();
        if words.iter().any(|words| text.contains(words)) {
            return;
        }
        assert!(Instant::now() < deadline, "played for {words:?}, and saw:\n{text}");
        // A loaded machine can pass for a stalled link.
        if text.contains("Paused") {
            player.tap("p");
        }
        hold(player, keys, milliseconds);
    }
}

#[test]
fn two_beat_a_campaign_boss_though_one_s_link_dies_and_they_return() {
    let home = Home::new();
    home.write("levels/sting.toml", include_str!("../frozen/7d01540/levels/sting-in-the-tail.toml"));
    home.write("forgiving.toml", FORGIVING);
    let server = Server::start(&home, &["--levels", "levels", "--config", "forgiving.toml"]);
    ["ann", "bob"].into_iter().for_each(|name| home.make_key(name));
    let join = |name| {
        Terminal::connect(Kind::Kitty, (80, 24), home.client(&server, Some(name)).user(name).command("coop den"))
    };
    let [ann, bob] = ["ann", "bob"].map(join);
    [&ann, &bob].into_iter().for_each(|player| player.wait_for("Players, 2 of"));
    [&ann, &bob].into_iter().for_each(|player| player.tap("\r"));
    ann.wait_until("the start", |screen| !["Players", "Starting"].iter().any(|it| screen.text().contains(it)));
    // One who comes back from a pause is safe for a while.
    ann.tap("p");
    bob.wait_for("ann paused");
    bob.link().stall();

    let hop = [("d ", 600), ("d", 200)];
    repeat_until(&ann, &[BOSS], &hop);
    let bob_again = join("bob");
    bob_again.wait_for(BOSS);
    ann.wait_until("bob's hero", |screen| !screen.text().contains("bob paused"));
    assert!(!ann.text().contains("bob#2"));

    // It is bob who fights. Walking back finds a flag that he has jumped over.
    let moves = [&[("aj", 450); 3][..], &[("dj", 450); 4], &hop.repeat(6), &[("d", 1500)]].concat();
    repeat_until(&bob_again, &["Sting in the Tail clear!"], &moves);
    ann.wait_for("Sting in the Tail clear!");
    ann.wait_for("Players, 2 of");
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
