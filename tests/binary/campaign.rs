//! The campaign can be won: `tests/runs` holds a winning run of every level in each key mode.
//!
//! A stored run is inputs alone, so it plays against today's level and rules. When a change to
//! either makes one lose, have the solver find new ones with `UPDATE_RUNS=1 cargo test campaign`.
//! That is slow, and quicker with `--release`. A changed level should also leave room for a
//! person's timing, which `tilehop check levels --keys hold --slack 20` shows.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use toml::Table;

use crate::harness::Home;

const LEVELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels");
const RUNS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runs");

#[derive(Deserialize)]
struct Listed {
    file: String,
    world: Option<String>,
}

impl Listed {
    fn path(&self) -> String {
        format!("{LEVELS}/{}", self.file)
    }

    fn run_file(&self) -> PathBuf {
        Path::new(&self.file).with_extension("run.toml")
    }

    fn has_boss(&self) -> bool {
        let level = read(self.path());
        let legend = level.get("legend").and_then(toml::Value::as_table);
        let mut things = legend.into_iter().flat_map(Table::values);
        things.any(|thing| thing.get("kind") == Some(&"boss".into()))
    }
}

fn read(path: impl AsRef<Path>) -> Table {
    fs::read_to_string(path).unwrap().parse().unwrap()
}

fn campaign() -> Vec<Listed> {
    read(format!("{LEVELS}/pack.toml"))["levels"].clone().try_into().unwrap()
}

/// What `check` says of each level, all of which must pass.
fn check(home: &Home, options: &[&str]) -> Vec<Value> {
    let (status, out, err) = home.run(&[&["check", LEVELS, "--json"], options].concat());
    assert_eq!(status, 0, "{out}{err}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn store_new_runs(home: &Home, keys: &str, folder: &Path) {
    check(home, &["--keys", keys, "--save-runs", "found"]);
    fs::create_dir_all(folder).unwrap();
    for level in campaign() {
        let mut run = read(home.path("found").join(level.run_file()));
        run.retain(|key, _| matches!(key, "format" | "inputs"));
        fs::write(folder.join(level.run_file()), run.to_string()).unwrap();
    }
}

fn assert_stored_runs_win(keys: &str) {
    let (home, folder) = (Home::new(), Path::new(RUNS).join(keys));
    if std::env::var_os("UPDATE_RUNS").is_some() {
        store_new_runs(&home, keys, &folder);
    }
    for level in campaign() {
        let run = folder.join(level.run_file());
        let (status, trace, err) = home.run(&["replay", run.to_str().unwrap(), "--level", &level.path(), "--trace"]);
        assert_eq!(status, 0, "{err}run `UPDATE_RUNS=1 cargo test campaign`");
        let end: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
        assert_eq!(end["outcome"], "won", "{} ends at {end}: run `UPDATE_RUNS=1 cargo test campaign`", run.display());
    }
}

#[test]
fn every_level_is_won_with_key_releases() {
    assert_stored_runs_win("release");
}

#[test]
fn every_level_is_won_without_key_releases() {
    assert_stored_runs_win("hold");
}

#[test]
fn no_level_has_a_warning_or_pins_physics() {
    let findings = check(&Home::new(), &[]);
    assert_eq!(findings.len(), campaign().len());
    for finding in findings {
        assert_eq!(finding["problems"], serde_json::json!([]), "{finding}");
        assert_eq!(finding["pins_physics"], false, "{finding}");
    }
}

#[test]
fn the_worlds_use_all_six_themes_and_each_ends_with_a_boss() {
    let levels = campaign();
    let themes: BTreeSet<String> = levels.iter().map(|level| read(level.path())["theme"].to_string()).collect();
    assert_eq!(themes.len(), 6, "{themes:?}");
    for world in levels.chunk_by(|_, next| next.world.is_none()) {
        assert!(world.last().unwrap().has_boss(), "{:?} ends with no boss", world[0].world);
    }
}
