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
    place.join("ann", "play").wait_for("Welcome");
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

#[test]
fn a_pack_is_published_fetched_and_played_with_its_art() {
    let place = Place::open();
    let manifest =
        "title = 'Cactus Row'\nlevels = ['a.toml']\n[enemies.cactus]\nlike = 'spiked'\nsymbol = 'c'\nspeed = 0";
    place.home.write("p/pack.toml", manifest);
    place.home.write("p/a.toml", "name = 'Prickle'\ntiles = '''\nc..@..F\n#######\n'''");
    place.home.write("p/a.run.toml", "inputs = ['90 right']");
    place.home.write("p/sprites/cactus.txt", "text k on w\n[text idle]\nZQ\n");
    // It hardly compresses, so the zip takes many packets.
    let noise = (0..100_000_u64).map(|number| format!("{:x}", number.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    place.home.write("p/README.txt", &String::from_iter(noise));
    assert_eq!(place.home.run(&["export", "p", "-o", "p.zip"]).0, 0);
    let zip = std::fs::read(place.home.path("p.zip")).unwrap();
    assert!(zip.len() > 600_000 && zip.windows(10).any(|name| name == b"a.run.toml"));
    let code = place.home.client(&place.server, Some("ann")).command("publish").run(&zip).text().unwrap();
    let (code, place) = (code.trim(), place.restart());
    assert!(place.home.client(&place.server, None).command(&format!("get {code}")).run("").stdout == zip);

    let bob = place.join("bob", &format!("play {code}"));
    bob.wait_for("Cactus Row");
    bob.choose("Levels");
    bob.wait_for("Prickle");
    bob.tap("\r");
    bob.tap("v");
    bob.wait_for("ZQ");
    bob.press('d');
    bob.wait_for("The fastest on this server");
    assert_eq!(place.home.run(&["admin", "remove", code]).0, 0);
    assert!(place.ssh(None, &format!("play {code}"), "").unwrap_err().contains("no level has the code"));
}

#[test]
fn a_costly_level_is_refused_before_it_is_played() {
    let place = Place::open();
    let crowd = format!("{}\n", "1".repeat(500)).repeat(190);
    for thing in ["kind = 'area', width = 240, height = 112", "kind = 'wind', width = 4096, height = 512"] {
        let level = format!("tiles = '''\n{crowd}.@..F\n######\n'''\nlegend.1 = {{ {thing} }}");
        let run = format!("inputs = ['107000', '120 right']\n[level]\nfile = 'a'\ntext = \"\"\"\n{level}\"\"\"");
        for file in [level, run] {
            let refusal = place.ssh(Some("ann"), "publish", &file).unwrap_err();
            assert!(refusal.contains("too crowded for a server"), "{refusal}");
        }
    }
}
