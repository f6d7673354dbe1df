//! Who a server takes a player to be: their name, and their keys.

use crate::harness::{Home, Kind, Server, Terminal};
use crate::hosting::{LEVEL, home, join, serve, win};

const CLEAR_FIELD: &str = "\x15";

fn arrive(home: &Home, server: &Server, user: &str, key: Option<&str>, command: &str) -> Terminal {
    let client = home.client(server, key).user(user).command(command).stopping_at_name();
    let terminal = Terminal::connect(Kind::Kitty, (80, 24), client);
    terminal.wait_for("Your name");
    terminal
}

fn answer(terminal: &Terminal, text: &str) {
    terminal.send(&format!("{CLEAR_FIELD}{text}\r"));
}

#[test]
fn nobody_sees_a_log_in_name_whichever_way_a_newcomer_comes() {
    let home = home();
    let server = Server::start(&home, &["--levels", "mine", "--allow-publishing"]);
    let watcher = join(&home, &server, "bob", Some("bob"));
    let upload = home.client(&server, Some("ann")).user("secret").command("publish").run(LEVEL);
    assert!(upload.stderr.contains("until you choose a name"), "{upload:?}");
    let code = upload.text().unwrap();
    assert!(home.run(&["admin", "levels"]).1.contains("by (no name yet)"));

    let ways = [
        ("play", None, "Guest"),
        ("race", None, "Race"),
        ("coop", None, "Co-op"),
        (&format!("play {code}"), Some("ann"), "0:0"),
    ];
    for (number, (command, key, destination)) in ways.into_iter().enumerate() {
        let terminal = arrive(&home, &server, "secret", key, command);
        assert!(home.run(&["admin", "who"]).1.contains("choosing a name"));
        answer(&terminal, &format!("Hopper{number}"));
        terminal.wait_for(destination);
        watcher.wait_for(&format!("Online: Hopper{number}"));
    }
    assert!(!String::from_utf8_lossy(&watcher.screen().received).contains("secret"));
    assert!(home.run(&["admin", "levels"]).1.contains("by Hopper3"));
    let back = home.client(&server, Some("ann")).user("secret").stopping_at_name();
    Terminal::connect(Kind::Kitty, (80, 24), back).wait_for("Welcome, Hopper3");
}

#[test]
fn a_forged_name_is_refused_with_the_reason() {
    let home = home();
    let server = serve(&home);
    join(&home, &server, "ann", Some("ann")).wait_for("Welcome, ann");
    let terminal = arrive(&home, &server, "ａｎｎ", Some("bob"), "play");
    terminal.wait_for("cannot have");
    for (name, reason) in [
        ("  ", "needs a letter"),
        ("ɑnn", "cannot have `ɑ`"),
        ("аnn", "belongs to another key"),
        ("ａｎｎ", "cannot have `ａ`"),
        ("ann (guest)", "cannot have `(`"),
    ] {
        answer(&terminal, name);
        terminal.wait_for(reason);
    }
    answer(&terminal, "Zoë");
    terminal.wait_for("Welcome, Zoë");
}

#[test]
fn a_name_can_be_changed_and_the_times_follow() {
    let home = home();
    let server = serve(&home);
    let (ann, bob) = (join(&home, &server, "ann", Some("ann")), join(&home, &server, "bob", Some("bob")));
    win(&ann);
    ann.tap("q");
    ann.wait_for("Best time");
    ann.tap("q");
    ann.choose("Name and keys");
    ann.choose("Change my name");
    ann.wait_for("Your name");
    answer(&ann, "Annie");
    ann.wait_for("Welcome, Annie");
    bob.wait_for("Online: Annie");
    bob.choose("Levels and times");
    bob.wait_for_line(&["1 0:0", "Annie"]);
    join(&home, &server, "ann", Some("ann")).wait_for("Welcome, Annie");
}

#[test]
fn a_code_adds_a_second_key_with_all_that_it_has_done() {
    let home = home();
    home.make_key("phone");
    let server = serve(&home);
    win(&join(&home, &server, "laptop", Some("bob")));
    let ann = join(&home, &server, "ann", Some("ann"));
    ann.choose("Name and keys");
    let new_code = || {
        ann.choose("Add another machine");
        ann.wait_for("for 10 minutes");
        let is_code =
            |word: &&str| word.len() == 6 && word.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
        let code = ann.text().split_whitespace().find(is_code).unwrap().to_lowercase();
        ann.tap("\r");
        code
    };

    let laptop = join(&home, &server, "laptop", Some("bob"));
    laptop.choose("Name and keys");
    laptop.choose("Type a code");
    laptop.wait_for("Never type");
    answer(&laptop, "AAAAAA");
    laptop.wait_for("that code is wrong");
    answer(&laptop, &new_code());
    laptop.wait_for("Welcome, ann");

    let phone = arrive(&home, &server, "secret", Some("phone"), "play");
    phone.send("\t");
    phone.wait_for("Never type");
    answer(&phone, &new_code());
    phone.wait_for("Welcome, ann");
    drop(server);

    let server = serve(&home);
    for key in ["ann", "bob", "phone"] {
        let terminal = join(&home, &server, "secret", Some(key));
        terminal.choose("Levels and times");
        terminal.wait_for_line(&["Best time", "0:0"]);
        terminal.wait_for_line(&["1 0:0", "ann"]);
    }
}
