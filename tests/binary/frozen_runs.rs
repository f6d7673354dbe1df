//! Every release's runs play as they did, tick for tick. `tests/frozen/README.md` describes the files.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::frozen_files::releases;
use crate::harness::Home;

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");
const TICKS_A_DIGEST: usize = 60;

/// From a run's name, as in `7d01540/levels/the-moat.toml 2`, to the reason that it has changed.
type Changed = BTreeMap<String, String>;

/// A line of `traces.jsonl`.
#[derive(Deserialize)]
struct Case {
    #[serde(skip)]
    release: String,
    name: String,
    #[serde(flatten)]
    run: CaseRun,
    digests: String,
    last: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CaseRun {
    Recorded { recording: String },
    Written { written: String, level: String },
}

impl Case {
    /// How today's game plays it differently, if it does.
    fn difference(&self, home: &Home) -> Option<String> {
        let frozen = |file: &str| format!("{FROZEN}/{}/{file}", self.release);
        let (status, trace, warnings) = match &self.run {
            CaseRun::Recorded { recording } => home.run(&["replay", &frozen(recording), "--trace"]),
            CaseRun::Written { written, level } => {
                home.write("run.toml", written);
                home.run(&["replay", "run.toml", "--level", &frozen(level), "--trace"])
            }
        };
        // Even a run that has changed must still open.
        assert_eq!(status, 0, "{}: {warnings}", self.name);
        let divergence = self.divergence(&trace);
        assert!(divergence.is_some() || warnings.is_empty(), "{}: {warnings}", self.name);
        divergence
    }

    /// Where `trace` leaves the frozen one, if it does.
    fn divergence(&self, trace: &str) -> Option<String> {
        let released_fields = self.last.split(',').count();
        let lines: Vec<String> = trace.lines().map(|line| first_fields(line, released_fields)).collect();
        let mut now = lines.chunks(TICKS_A_DIGEST).map(digest);
        let stretch = self.digests.split(' ').position(|then| now.next().as_deref() != Some(then));
        let end = lines.last().map_or("", String::as_str);
        (stretch.is_some() || end != self.last).then(|| {
            let first = stretch.map_or(lines.len(), |stretch| stretch * TICKS_A_DIGEST + 1);
            format!("differs within {TICKS_A_DIGEST} ticks of tick {first}\n  ended {}\n  ends  {end}", self.last)
        })
    }
}

/// A trace's line without the fields that later releases have added at its end.
fn first_fields(line: &str, count: usize) -> String {
    line.match_indices(',').nth(count - 1).map_or_else(|| line.to_owned(), |(end, _)| format!("{}}}", &line[..end]))
}

fn digest(lines: &[String]) -> String {
    Sha256::digest(lines.concat())[..3].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for release in releases() {
        for line in fs::read_to_string(format!("{FROZEN}/{release}/traces.jsonl")).unwrap().lines() {
            let case: Case = serde_json::from_str(line).unwrap();
            cases.push(Case { name: format!("{release}/{}", case.name), release: release.clone(), ..case });
        }
    }
    cases
}

fn changed() -> Changed {
    toml::from_str(&fs::read_to_string(format!("{FROZEN}/changed.toml")).unwrap()).unwrap()
}

/// A run must differ if it is listed as changed, and only then.
fn complaint(case: &Case, changed: &Changed, home: &Home) -> Option<String> {
    match (case.difference(home), changed.contains_key(&case.name)) {
        (Some(difference), false) => Some(format!("{} {difference}", case.name)),
        (None, true) => Some(format!("{} plays as it did, so take it out of changed.toml", case.name)),
        _ => None,
    }
}

fn assert_exact(chosen: impl Fn(&Case) -> bool) {
    let (home, changed) = (Home::new(), changed());
    let cases = Vec::from_iter(cases().into_iter().filter(chosen));
    assert!(!cases.is_empty());
    let complaints = Vec::from_iter(cases.iter().filter_map(|case| complaint(case, &changed, &home)));
    assert!(complaints.is_empty(), "{} of {} runs:\n{}", complaints.len(), cases.len(), complaints.join("\n"));
}

#[test]
fn recordings_play_and_end_as_they_did() {
    assert_exact(|case| matches!(case.run, CaseRun::Recorded { .. }));
}

#[test]
fn written_and_random_runs_play_as_they_did() {
    assert_exact(|case| matches!(case.run, CaseRun::Written { .. }));
}

#[test]
fn each_run_listed_as_changed_exists_and_has_a_reason() {
    let cases = cases();
    for (name, reason) in changed() {
        assert!(cases.iter().any(|case| case.name == name), "no frozen run is called {name:?}");
        assert!(!reason.trim().is_empty(), "{name} has no reason");
    }
}

#[test]
fn a_run_must_differ_if_it_is_listed_and_only_then() {
    let (home, unlisted) = (Home::new(), changed());
    let mut case = cases().into_iter().find(|case| !unlisted.contains_key(&case.name)).unwrap();
    let listed = Changed::from([(case.name.clone(), "A fault was mended.".into())]);
    assert!(complaint(&case, &listed, &home).unwrap().contains("take it out"));
    case.digests.replace_range(..6, "------");
    assert!(complaint(&case, &unlisted, &home).unwrap().contains("differs within 60 ticks of tick 1\n"));
    assert_eq!(complaint(&case, &listed, &home), None);
}
