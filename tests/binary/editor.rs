//! No lost work, through the real editor in a pty.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use rustix::process::Signal;

use crate::harness::{Home, Kind, TILEHOP, Terminal, eventually};

const LEVEL: &str = "\u{feff}# Mine\r\nName = 'Mine' # really\r\ntiles = '''\r\n  @     F\r\n  #######\r\n'''\r\n";
/// After Space, which paints ground two tiles right of the start.
const PAINTED: &str = "\u{feff}# Mine\r\nName = 'Mine' # really\r\ntiles = '''\r\n  @ #   F\r\n  #######\r\n'''\r\n";

const CTRL_S: &str = "\x13";
const CTRL_U: &str = "\x15";

fn home() -> Home {
    let home = Home::new();
    home.write("a.toml", LEVEL);
    home
}

fn edit(home: &Home) -> Terminal {
    let terminal = Terminal::start(Kind::Xterm, (80, 24), home.tilehop(&["edit", "a.toml"]));
    terminal.wait_for("Brush");
    terminal
}

fn painted(home: &Home) -> Terminal {
    let terminal = edit(home);
    terminal.send(" ");
    terminal.wait_for("a.toml*");
    terminal
}

fn save(terminal: &Terminal, outcome: &str) {
    terminal.send(CTRL_S);
    terminal.wait_for(outcome);
}

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.path(name)).unwrap()
}

#[test]
fn a_new_level_is_painted_by_mouse_and_created_on_the_first_save() {
    for kind in [Kind::Kitty, Kind::Xterm] {
        let home = Home::new();
        let mut terminal = Terminal::start(kind, (80, 24), home.tilehop(&["edit", "new.toml", "--size", "small"]));
        terminal.wait_for("can be finished");
        assert!(!home.path("new.toml").exists());
        // A drag with the left button, a click with the right, an undo and a redo.
        terminal.send("\x1b[<0;22;8M\x1b[<32;38;8M\x1b[<0;38;8m\x1b[<2;30;8M\x1b[<2;30;8m\x1a\x19");
        save(&terminal, "Saved");
        assert!(read(&home, "new.toml").contains("\n.....##.##..........\n"));
        terminal.send("\x03");
        assert!(terminal.wait_for_exit().success());
        terminal.assert_restored();
        assert_eq!(home.run(&["check", "new.toml"]).0, 0);
    }
}

#[test]
fn an_unchanged_level_saves_byte_for_byte() {
    let home = home();
    let terminal = painted(&home);
    save(&terminal, "Saved");
    terminal.send("\x1a");
    terminal.wait_for("a.toml*");
    save(&terminal, "Saved");
    assert_eq!(read(&home, "a.toml"), LEVEL);
}

#[test]
fn a_save_swaps_in_a_file_with_one_line_changed_and_the_same_permissions() {
    let home = home();
    fs::set_permissions(home.path("a.toml"), fs::Permissions::from_mode(0o640)).unwrap();
    let before = fs::metadata(home.path("a.toml")).unwrap();
    save(&painted(&home), "Saved");
    let after = fs::metadata(home.path("a.toml")).unwrap();
    assert_eq!(read(&home, "a.toml"), PAINTED);
    assert_eq!(after.mode(), before.mode());
    assert_ne!(after.ino(), before.ino());
}

#[test]
fn an_unfinished_level_is_saved_and_opened_again() {
    let home = home();
    let terminal = edit(&home);
    terminal.send("\x1b[H\x1b[3~");
    save(&terminal, "Saved");
    edit(&home).wait_for("the level has no start");
}

#[test]
fn a_read_only_file_says_so_and_offers_another_place() {
    let home = home();
    fs::set_permissions(home.path("a.toml"), fs::Permissions::from_mode(0o444)).unwrap();
    let terminal = painted(&home);
    save(&terminal, "read-only");
    terminal.send("\r");
    terminal.wait_for("Saved");
    assert_eq!([read(&home, "a.toml"), read(&home, "data/tilehop/levels/a.toml")], [LEVEL, PAINTED]);
}

#[test]
fn a_full_disk_says_so_and_leaves_the_file_whole() {
    let home = home();
    // A limit on the size of files fails a write as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 0; exec '{TILEHOP}' edit a.toml");
    let terminal = Terminal::start(Kind::Xterm, (80, 24), home.command("sh", &["-c", &script]));
    terminal.wait_for("Brush");
    terminal.send(" ");
    terminal.wait_for("No recovery copy");
    save(&terminal, "Could not save a.toml");
    terminal.wait_for("Save as");
    assert_eq!(read(&home, "a.toml"), LEVEL);
    let names = fs::read_dir(home.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != "data").collect::<Vec<_>>(), ["a.toml"]);
}

#[test]
fn leaving_with_unsaved_work_asks() {
    for (leave, answer, expected) in [("q", "s", PAINTED), ("\x03", "d", LEVEL)] {
        let home = home();
        let mut terminal = painted(&home);
        terminal.send(leave);
        terminal.wait_for("Save before leaving?");
        terminal.send(answer);
        assert!(terminal.wait_for_exit().success());
        assert_eq!(read(&home, "a.toml"), expected);
        assert!(!edit(&home).text().contains("Recover"));
    }
}

#[test]
fn work_is_recovered_after_a_kill_a_signal_or_a_dropped_connection() {
    for signal in [Some(Signal::KILL), Some(Signal::TERM), None] {
        let home = home();
        let mut terminal = painted(&home);
        if signal == Some(Signal::KILL) {
            let is_copy = |entry: fs::DirEntry| entry.path().extension().is_some_and(|it| it == "json");
            eventually(|| fs::read_dir(home.path("data/tilehop/recovery")).ok()?.flatten().any(is_copy).then_some(()))
                .unwrap();
        }
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.hang_up(),
        }
        terminal.wait_for_exit();
        assert_eq!(read(&home, "a.toml"), LEVEL);

        let terminal = edit(&home);
        terminal.wait_for("Recover unsaved work?");
        terminal.send("\r");
        save(&terminal, "Saved");
        assert_eq!(read(&home, "a.toml"), PAINTED);
    }
}

#[test]
fn a_file_changed_outside_is_never_silently_overwritten() {
    let home = home();
    let terminal = painted(&home);
    home.write("a.toml", "tiles = '@.F' # theirs");
    save(&terminal, "a.toml was changed outside");
    terminal.send("\r");
    terminal.wait_for("Save there");
    terminal.send(&format!("{CTRL_U}mine.toml\r"));
    terminal.wait_for("Saved mine.toml");
    assert_eq!([read(&home, "a.toml"), read(&home, "mine.toml")], ["tiles = '@.F' # theirs", PAINTED]);
}

#[test]
fn a_file_that_is_not_a_level_is_refused_with_its_place() {
    let home = Home::new();
    home.write("a.toml", "tiles = '@F'\nthem = 'cave'\n");
    let (status, _, errors) = home.run(&["edit", "a.toml"]);
    assert!(status == 1 && errors.contains("a.toml:2:1") && errors.contains("`theme`"), "{errors}");
}
