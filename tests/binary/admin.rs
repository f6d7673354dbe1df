//! `tilehop admin`, given to a server that is running.

use crate::harness::{Home, Kind, Server, Terminal};
use crate::hosting::{LEVEL, home, join, serve, win};

/// What the command prints, or why it is refused.
fn admin(home: &Home, arguments: &[&str]) -> Result<String, String> {
    let (status, output, errors) = home.run(&[&["admin"], arguments].concat());
    if status == 0 { Ok(output) } else { Err(errors) }
}

#[track_caller]
fn assert_dismissed(terminal: &mut Terminal, reason: &str) {
    assert!(!terminal.wait_for_exit().success());
    terminal.assert_restored();
    assert!(terminal.text().contains(reason), "{}", terminal.text());
}

#[test]
fn an_order_goes_to_exactly_who_is_named_and_a_purge_can_be_undone() {
    let home = home();
    let server = serve(&home);
    let bob2 = join(&home, &server, "bob2", Some("ann"));
    win(&bob2);
    for near_miss in ["bob#2", "Bob2", "b0b2", "bob-2"] {
        assert!(admin(&home, &["ban", near_miss, "--purge"]).unwrap_err().contains("nobody is called exactly"));
    }
    // A guest who came first has the plain name.
    let mut guest = join(&home, &server, "bob", None);
    let [mut first, mut second] = [(); 2].map(|()| join(&home, &server, "bob", Some("bob")));
    win(&first);
    let times = home.run(&["times"]).1;
    let said = admin(&home, &["ban", "bob#2", "--purge"]).unwrap();
    assert!(said.starts_with("Banned bob (SHA256:") && said.contains("times (1)"), "{said}");
    assert_dismissed(&mut first, "this key is banned");
    assert_dismissed(&mut second, "this key is banned");
    assert_eq!(home.run(&["times"]).1.lines().count(), 2);
    assert!(admin(&home, &["who"]).unwrap().contains("bob2  127.0.0.1  SHA256:"));
    assert!(admin(&home, &["kick", "bob (guest)"]).unwrap().starts_with("Kicked bob (guest)"));
    assert_dismissed(&mut guest, "the host has ended your game");

    assert!(admin(&home, &["restore", "bob"]).unwrap().contains("Restored its times (1)"));
    assert_eq!(home.run(&["times"]).1, times);
    join(&home, &server, "bob", Some("bob")).wait_for("Welcome, bob");
    assert!(admin(&home, &["restore", "bob"]).unwrap_err().contains("nothing has been purged"));
}

#[test]
fn a_name_that_a_guest_and_a_key_both_go_by_is_refused() {
    let home = home();
    let server = serve(&home);
    let mut guest = join(&home, &server, "bob", None);
    let _keyed = join(&home, &server, "bob", Some("bob"));
    assert!(admin(&home, &["kick", "bob"]).unwrap_err().contains("could be bob (SHA256:"));
    assert!(admin(&home, &["kick", "bob (guest)"]).unwrap().starts_with("Kicked bob (guest)"));
    assert_dismissed(&mut guest, "the host has ended your game");
    assert!(admin(&home, &["who"]).unwrap().contains("bob#2  127.0.0.1"));
}

#[test]
fn the_host_speaks_to_those_online_and_to_those_who_come() {
    let home = home();
    let server = serve(&home);
    let ann = join(&home, &server, "ann", Some("ann"));
    assert!(admin(&home, &["say", "Back", "in \x1b[2Jfive"]).unwrap().contains("(1)"));
    ann.wait_for("The host says: Back in ");
    assert!(ann.text().contains("Welcome, ann"));
    admin(&home, &["motd", "Races at eight"]).unwrap();
    join(&home, &server, "ann", Some("ann")).wait_for("Races at eight");
    let racer = home.client(&server, None).command("race");
    Terminal::connect(Kind::Kitty, (80, 24), racer).wait_for("Races at eight");
    assert!(admin(&home, &["motd", "--clear"]).unwrap().contains("no message"));
    drop(server);
    assert!(admin(&home, &["say", "hello"]).unwrap_err().contains("no server is running"));
}

#[test]
fn a_ban_on_an_address_keeps_out_its_guests_and_not_its_keys() {
    let home = home();
    let server = serve(&home);
    let (mut guest, ann) = (join(&home, &server, "cy", None), join(&home, &server, "ann", Some("ann")));
    assert!(admin(&home, &["ban", "cy", "--purge"]).is_err());
    assert_eq!(admin(&home, &["ban", "cy"]).unwrap(), "Banned the guests at 127.0.0.1\nEnded the game of cy (guest)\n");
    assert_dismissed(&mut guest, "guests from your address are banned");
    assert_dismissed(&mut join(&home, &server, "di", None), "guests from your address are banned");
    win(&ann);
    assert!(admin(&home, &["players"]).unwrap().contains("127.0.0.1  guests  (banned)"));
    admin(&home, &["unban", "127.0.0.1"]).unwrap();
    join(&home, &server, "cy", None).wait_for("Guest (no saves): cy");
}

#[test]
fn a_player_reports_a_level_and_the_host_reads_it() {
    let home = home();
    let server = Server::start(&home, &["--levels", "mine", "--allow-publishing"]);
    let code = home.client(&server, Some("ann")).command("publish").run(LEVEL).text().unwrap();
    let bob = join(&home, &server, "bob", Some("bob"));
    bob.choose("Published levels");
    bob.wait_for("Clear rate");
    bob.tap("p");
    bob.wait_for("Report this level");
    bob.send("A copy of mine\r");
    bob.wait_for("The host has your report");
    let reports = admin(&home, &["reports"]).unwrap();
    assert!(reports.starts_with(code.trim()) && reports.contains("bob: A copy of mine"), "{reports}");
    admin(&home, &["reports", "--dismiss", code.trim()]).unwrap();
    assert!(admin(&home, &["reports"]).unwrap().contains("no reports"));
}
