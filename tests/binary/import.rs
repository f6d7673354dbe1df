//! `tilehop import`.

use std::fs;

use crate::harness::Home;

#[test]
fn writes_a_level_that_can_be_finished_and_overwrites_only_when_asked() {
    let home = Home::new();
    home.write("theirs.txt", "---------\n----E----\nXXXXXX-XX\n");
    let import = ["import", "theirs.txt", "-o", "ours.toml"];

    let (status, notes, _) = home.run(&import);
    assert_eq!(status, 0);
    assert!(notes.contains("guessed the flag"));
    assert_eq!(home.run(&["check", "--solve", "ours.toml"]).0, 0);

    let edited = home.write("ours.toml", "my edits");
    let (status, _, errors) = home.run(&import);
    assert_eq!(status, 1);
    assert!(errors.contains("--force"));
    assert_eq!(fs::read_to_string(&edited).unwrap(), "my edits");

    assert_eq!(home.run(&[&import[..], &["--force"]].concat()).0, 0);
    assert!(fs::read_to_string(&edited).unwrap().contains("@...e...F"));
}
