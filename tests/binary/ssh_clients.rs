//! The server as real SSH clients find it: OpenSSH, Dropbear and PuTTY, which share no code.

use std::fs::File;

use portable_pty::CommandBuilder;

use crate::harness::{Home, Kind, Server, Terminal, without_terminal};

/// The type and its bits, as `ssh-keygen` takes them.
const KEY_TYPES: [(&str, &str); 5] =
    [("ed25519", "256"), ("ecdsa", "256"), ("ecdsa", "384"), ("ecdsa", "521"), ("rsa", "2048")];

/// Plays with a listed key of each type. `client` is given the server's port and the key's file.
fn every_key_type_plays(client: impl Fn(&Home, u16, &str) -> CommandBuilder) {
    let home = Home::new();
    let keys = KEY_TYPES.map(|(kind, bits)| {
        let name = format!("{kind}-{bits}");
        home.succeed("ssh-keygen", &["-q", "-t", kind, "-b", bits, "-N", "", "-f", &name]);
        name
    });
    let listed = keys.each_ref().map(|key| std::fs::read_to_string(home.path(&format!("{key}.pub"))).unwrap());
    home.write("listed", &listed.concat());
    let server = Server::start(&home, &["--authorized-keys", "listed"]);
    for key in &keys {
        let mut terminal = Terminal::start(Kind::Xterm, (80, 24), client(&home, server.port, key));
        terminal.accept_name();
        terminal.send("\x03");
        assert!(terminal.wait_for_exit().success(), "{key}");
        Server::wait_for_log(&home, &format!("key={}", fingerprint(&home, key)));
    }
}

fn fingerprint(home: &Home, key: &str) -> String {
    home.succeed("ssh-keygen", &["-l", "-f", key]).split(' ').nth(1).unwrap().to_owned()
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_plays_with_every_key_type() {
    every_key_type_plays(|home, port, key| home.ssh(port, Some(key), &[]));
}

#[test]
#[ignore = "needs Dropbear and ssh-keygen"]
fn dropbear_plays_with_every_key_type() {
    every_key_type_plays(|home, port, key| {
        let converted = format!("{key}.dropbear");
        home.succeed("dropbearconvert", &["openssh", "dropbear", key, &converted]);
        home.command("dbclient", &["-y", "-y", "-i", &converted, "-p", &port.to_string(), "ann@127.0.0.1"])
    });
}

#[test]
#[ignore = "needs PuTTY and ssh-keygen"]
fn putty_plays_with_every_key_type() {
    every_key_type_plays(|home, port, key| {
        let converted = format!("{key}.ppk");
        home.succeed("puttygen", &[key, "-o", &converted]);
        let log = Server::log(home);
        let host_key = log.split_once("host key ").unwrap().1.lines().next().unwrap();
        let port = port.to_string();
        let options = ["-batch", "-no-antispoof", "-t", "-hostkey", host_key, "-i", &converted, "-P", &port];
        home.command("plink", &[&options[..], &["ann@127.0.0.1"]].concat())
    });
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_plays_as_a_guest_and_leaves_its_terminal_as_it_was() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let mut terminal = Terminal::start(Kind::Kitty, (80, 24), home.ssh(server.port, None, &[]));
    terminal.accept_name();
    terminal.wait_for("New game");
    terminal.send("\x03");
    assert!(terminal.wait_for_exit().success());
    terminal.assert_restored();
    assert!(Server::log(&home).contains("key=none"));
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_publishes_from_standard_input_and_fetches_the_same_text() {
    let home = Home::new();
    home.make_key("ann");
    let server = Server::start(&home, &["--allow-publishing"]);
    let ssh = |command: &[&str]| without_terminal(home.ssh(server.port, Some("ann"), command));
    let level = format!("tiles = '''\r\n@..F\r\n####\r\n'''\r\n# {}", "long ".repeat(40_000));
    let published = ssh(&["publish"]).stdin(File::open(home.write("level.toml", &level)).unwrap()).output().unwrap();
    assert!(published.status.success(), "{published:?}");
    let code = String::from_utf8(published.stdout).unwrap();
    assert!(ssh(&["get", code.trim()]).output().unwrap().stdout == level.as_bytes());
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_shows_the_reason_for_each_refusal() {
    let home = Home::new();
    let assert_refused = |server: &Server, arguments: &[&str], reason: &str| {
        let output = without_terminal(home.ssh(server.port, None, arguments)).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    };
    let server = Server::start(&home, &[]);
    assert_refused(&server, &["ls"], "there is no command `ls`");
    assert_refused(&server, &["-s", "sftp"], "no file transfer");
    assert_refused(&server, &["-T"], "needs a terminal");
    drop(server);

    let server = Server::start(&home, &["--max-connections", "1"]);
    let _first = home.client(&server, None).log_in().unwrap();
    assert_refused(&server, &["-tt"], "the server is full");
}

/// paramiko has only AES, and OpenSSH from 10.1 warns unless the key exchange is post-quantum.
#[test]
#[ignore = "needs OpenSSH"]
fn the_server_offers_what_other_clients_insist_on() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    for cipher in ["aes128-ctr", "aes256-gcm@openssh.com"] {
        let ssh = home.ssh(server.port, None, &["-vv", "-c", cipher, "help"]);
        let output = without_terminal(ssh).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        let offer = log.split_once("peer server KEXINIT proposal").unwrap().1;
        assert!(output.status.success() && offer.contains("mlkem768x25519-sha256"), "{log}");
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_gets_compression_unasked_and_keeps_it_when_the_keys_change() {
    let home = Home::new();
    let server = Server::start(&home, &[]);
    let ssh = home.ssh(server.port, None, &["-v", "-o", "RekeyLimit=64", "help"]);
    let output = without_terminal(ssh).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    let agreed = log.lines().filter(|line| line.contains("server->client") && line.contains("compression: zlib"));
    assert!(output.status.success() && agreed.count() > 1, "{log}");
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_client_with_a_certificate_is_known_by_its_key() {
    let home = Home::new();
    ["ann", "authority"].into_iter().for_each(|key| home.make_key(key));
    let server = Server::start(&home, &[]);
    Terminal::connect(Kind::Kitty, (80, 24), home.client(&server, Some("ann")).user("ann")).wait_for("Welcome, ann");
    home.succeed("ssh-keygen", &["-q", "-s", "authority", "-I", "work", "-n", "staff", "ann.pub"]);
    let only_certificates = ["-o", "PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com"];
    Terminal::start(Kind::Kitty, (80, 24), home.ssh(server.port, Some("ann"), &only_certificates))
        .wait_for("Welcome, ann");
}

#[test]
#[ignore = "needs OpenSSH"]
fn games_and_commands_share_a_control_masters_connection() {
    let home = Home::new();
    home.make_key("ann");
    let server = Server::start(&home, &[]);
    let shared = ["-o", "ControlMaster=auto", "-o", "ControlPath=socket", "-o", "ControlPersist=20", "-l", "ann"];
    let ssh = |command: &[&str]| home.ssh(server.port, Some("ann"), &[&shared, command].concat());
    let help = || {
        let output = without_terminal(ssh(&["help"])).output().unwrap();
        assert!(
            output.status.success() && output.stdout.starts_with(b"Commands") && output.stderr.is_empty(),
            "{output:?}"
        );
    };
    let mut first = Terminal::start(Kind::Kitty, (80, 24), ssh(&[]));
    first.accept_name();
    help();
    let mut second = Terminal::start(Kind::Kitty, (80, 24), ssh(&[]));
    second.wait_for("Welcome, ann");
    for terminal in [&mut first, &mut second] {
        terminal.send("\x03");
        assert!(terminal.wait_for_exit().success());
        terminal.assert_restored();
        assert!(!terminal.text().contains("mux"), "{}", terminal.text());
    }
    help();
    assert_eq!(Server::log(&home).matches("logged in").count(), 1);
}
