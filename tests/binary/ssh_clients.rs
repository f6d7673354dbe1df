//! Every type of key, through three SSH clients that share no code.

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
        terminal.wait_for_picture();
        terminal.send("\x03");
        assert!(terminal.wait_for_exit().success(), "{key}");
        Server::wait_for_log(&home, &format!("key={}", fingerprint(&home, key)));
    }
}

fn fingerprint(home: &Home, key: &str) -> String {
    home.succeed("ssh-keygen", &["-l", "-f", key]).split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn openssh_plays_with_every_key_type() {
    every_key_type_plays(|home, port, key| home.ssh(port, Some(key), &[]));
}

#[test]
fn dropbear_plays_with_every_key_type() {
    every_key_type_plays(|home, port, key| {
        let converted = format!("{key}.dropbear");
        home.succeed("dropbearconvert", &["openssh", "dropbear", key, &converted]);
        home.command("dbclient", &["-y", "-y", "-i", &converted, "-p", &port.to_string(), "ann@127.0.0.1"])
    });
}

#[test]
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

/// paramiko has only AES, and OpenSSH from 10.1 warns unless the key exchange is post-quantum.
#[test]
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
