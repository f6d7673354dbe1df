//! The folders of `src/` are layers: each uses only those before it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 8] = ["sim", "support", "platform", "game", "render", "online", "ui", "cli"];

/// What a folder must do without, although its layer could use it.
const KEPT_APART: [(&str, &str); 4] = [
    ("game", "platform::terminal"),
    ("game/config", "platform::audio"),
    ("online", "platform::terminal"),
    ("online", "platform::audio"),
];

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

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

/// The layers after `layer` that `code` uses.
fn later_layers_used(layer: &str, code: &str) -> Vec<&'static str> {
    assert!(!code.contains("crate::{"), "in {layer}, give each folder a `use` of its own, so that this test sees it");
    let later = LAYERS.into_iter().skip_while(|&other| other != layer).skip(1);
    later.filter(|other| code.contains(&format!("crate::{other}"))).collect()
}

#[test]
fn every_folder_is_a_layer() {
    let entries = fs::read_dir(src()).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    let folders: BTreeSet<_> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
    assert_eq!(folders, LAYERS.into_iter().chain(["tests"]).map(String::from).collect());
}

#[test]
fn each_layer_uses_only_those_before_it() {
    for layer in LAYERS {
        assert_eq!(later_layers_used(layer, &code(&src().join(layer))), [""; 0], "in {layer}");
    }
}

#[test]
fn a_use_of_a_later_layer_would_be_caught() {
    assert_eq!(later_layers_used("game", "use crate::sim::World;\nuse crate::ui::App;"), ["ui"]);
}

#[test]
fn files_and_storage_know_no_terminal_or_sound_device() {
    for (folder, module) in KEPT_APART {
        assert!(!code(&src().join(folder)).contains(&format!("crate::{module}")), "{folder} uses {module}");
    }
}
