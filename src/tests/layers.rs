//! The folders of `src/` are layers: no two use each other, directly or round a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The folders that each folder uses.
type Uses = BTreeMap<String, BTreeSet<String>>;

/// The code under `path`, without comments or tests. A test may use any layer.
fn code(path: &Path) -> String {
    if path.file_stem().unwrap().to_string_lossy().ends_with("tests") {
        return String::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

fn uses() -> Uses {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
    let folders = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let uses_of = |folder: &Path| {
        let (name, code) = (folder.file_name().unwrap().to_str().unwrap().to_owned(), code(folder));
        assert!(
            !code.contains("crate::{"),
            "in {name}, give each folder a `use` of its own, so that this test sees it"
        );
        let first_word = |path: &str| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>();
        let used = code.split("crate::").skip(1).map(first_word).filter(|used| *used != name).collect();
        (name, used)
    };
    folders.map(|folder| uses_of(&folder)).collect()
}

/// What is left once the bottom and top layers have been taken away, over and over.
fn circles(mut uses: Uses) -> Uses {
    loop {
        let before = uses.clone();
        uses.retain(|folder, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|others| others.contains(folder))
        });
        if uses == before {
            return uses;
        }
    }
}

#[test]
fn no_folders_use_each_other_round_a_circle() {
    assert_eq!(circles(uses()), Uses::new());
}

#[test]
fn the_simulation_uses_nothing_and_a_use_by_it_would_be_caught() {
    let mut uses = uses();
    assert_eq!(uses["sim"], BTreeSet::new());
    uses.insert("sim".into(), ["level".into()].into());
    assert!(circles(uses).contains_key("level"));
}
