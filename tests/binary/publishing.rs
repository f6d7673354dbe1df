//! Publishing levels on a server.

use crate::harness::{Home, Kind, Server, Terminal};

const LEVEL: &str = "name = 'Hop'\r\ntiles = '''\r\n@..F\r\n####\r\n'''";

struct Place {
    home: Home,
    server: Server,
}

impl Place {
    fn new(arguments: &[&str]) -> Self {
        let home = Home::new();
        ["ann", "bob"].into_iter().for_each(|key| home.make_key(key));
        Self { server: Server::start(&home, arguments), home }
    }

    fn open() -> Self {
        Self::new(&["--allow-publishing"])
    }

    /// What a command prints, or why it is refused.
    fn ssh(&self, key: Option<&str>, command: &str, input: &str) -> Result<String, String> {
        self.home.client(&self.server, key).user(key.unwrap_or("guest")).command(command).run(input).text()
    }

    fn publish(&self, text: &str) -> String {
        self.ssh(Some("ann"), "publish", text).unwrap().strip_suffix('\n').unwrap().into()
    }

    fn join(&self, key: &str, command: &str) -> Terminal {
        Terminal::connect(Kind::Kitty, (80, 24), self.home.client(&self.server, Some(key)).user(key).command(command))
    }

    /// With SIGKILL.
    fn restart(self) -> Self {
        drop(self.server);
        Self { server: Server::start(&self.home, &["--allow-publishing"]), home: self.home }
    }
}

#[test]
fn it_is_off_unless_the_host_allows_it() {
    let place = Place::new(&[]);
    for command in ["publish", "get K7M2QX", "play K7M2QX"] {
        assert!(place.ssh(Some("ann"), command, LEVEL).unwrap_err().contains("not allowed publishing"));
    }
}

#[test]
fn a_level_is_published_outlives_a_kill_is_played_and_is_removed() {
    let place = Place::open();
    let text = format!("{LEVEL}\r\n# {}", "long ".repeat(40_000));
    let code = place.publish(&text);
    assert!(code.len() == 6, "{code:?}");
    let place = place.restart();
    assert!(place.ssh(None, &format!("get {}", code.to_lowercase()), "") == Ok(text));

    let bob = place.join("bob", &format!("play {code}"));
    bob.wait_for("Hop");
    bob.press('d');
    bob.wait_for("The fastest on this server");
    bob.tap("q");
    bob.wait_for_line(&["Clear rate", "100.0% (1 of 1)"]);
    bob.wait_for_line(&["Maker", "ann"]);
    bob.wait_for_line(&["Record", "bob"]);

    assert_eq!(place.home.run(&["admin", "levels"]).1, format!("{code}  Hop by ann\n"));
    assert_eq!(place.home.run(&["admin", "remove", &code]).0, 0);
    bob.wait_for("No level has the code");
    for command in ["get", "play"] {
        assert!(place.ssh(None, &format!("{command} {code}"), "").unwrap_err().contains("no level has the code"));
    }
}

#[test]
fn each_refusal_reaches_the_maker() {
    let place = Place::open();
    for (key, text, reason) in [
        (None, LEVEL, "guests cannot publish"),
        (Some("ann"), "", "ssh HOST publish < level.toml"),
        (Some("ann"), "tiles = '''\n..XXX\n@.XFX\n#####\n'''", "level.toml:3:2"),
        (Some("ann"), &"#".repeat(8 << 20), "larger than the limit of 256 KiB"),
    ] {
        let refusal = place.ssh(key, "publish", text).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert!(place.ssh(None, "get ../host_key", "").unwrap_err().contains("6 letters and digits"));
}

#[test]
fn a_level_made_in_the_editor_survives_a_dropped_link_and_goes_up() {
    let place = Place::open();
    let ann = place.join("ann", "play");
    ["Your shelf", "Editor", "New level"].into_iter().for_each(|row| ann.choose(row));
    ann.wait_for("theme");
    ann.send("Secret\r\r");
    ann.wait_for("secret.toml");
    ann.send(" ");
    ann.wait_for("secret.toml*");
    ann.link().cut();
    Server::wait_for_log(&place.home, "closed");

    let bob = place.join("bob", "play");
    bob.choose("Your shelf");
    bob.wait_for("0 of 50 files");
    assert!(!bob.text().contains("unsaved"));

    let ann = place.join("ann", "play");
    ["Your shelf", "unsaved work", "secret.toml", "Recover it"].into_iter().for_each(|row| ann.choose(row));
    ann.send("\x13");
    ann.wait_for("Saved secret.toml");

    let place = place.restart();
    let ann = place.join("ann", "play");
    ["Your shelf", "secret.toml", "Publish", "Let the solver try"].into_iter().for_each(|row| ann.choose(row));
    ann.wait_for("Published!");
    assert!(place.home.run(&["admin", "levels"]).1.contains("Secret by ann"));
    assert!(!place.home.path("secret.toml").exists());
}
