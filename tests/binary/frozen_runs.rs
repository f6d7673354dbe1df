//! Every release's runs play as they did, tick for tick. `tests/frozen/README.md` describes the files.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::harness::Home;

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");
const TICKS_A_DIGEST: usize = 60;

/// A line of `traces.jsonl`.
#[derive(Deserialize)]
struct Case {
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
    fn trace(&self, release: &Path, home: &Home) -> String {
        let frozen = |file: &str| release.join(file).to_str().unwrap().to_owned();
        let (status, trace, warnings) = match &self.run {
            CaseRun::Recorded { recording } => home.run(&["replay", &frozen(recording), "--trace"]),
            CaseRun::Written { written, level } => {
                home.write("run.toml", written);
                home.run(&["replay", "run.toml", "--level", &frozen(level), "--trace"])
            }
        };
        assert_eq!((status, warnings.as_str()), (0, ""), "{}", self.name);
        trace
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
            let (name, last) = (&self.name, &self.last);
            format!("{name} differs within {TICKS_A_DIGEST} ticks of tick {first}\n  ended {last}\n  ends  {end}")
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

fn assert_exact(chosen: impl Fn(&Case) -> bool) {
    let home = Home::new();
    let releases = fs::read_dir(FROZEN).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let (mut played, mut divergences) = (0, Vec::new());
    for release in releases {
        let cases = fs::read_to_string(release.join("traces.jsonl")).unwrap();
        for case in cases.lines().map(|line| serde_json::from_str(line).unwrap()).filter(&chosen) {
            divergences.extend(case.divergence(&case.trace(&release, &home)));
            played += 1;
        }
    }
    assert!(played > 0);
    assert!(divergences.is_empty(), "{} of {played} runs differ:\n{}", divergences.len(), divergences.join("\n"));
}

#[test]
fn recordings_play_and_end_as_they_did() {
    assert_exact(|case| matches!(case.run, CaseRun::Recorded { .. }));
}

#[test]
fn random_runs_play_as_they_did() {
    assert_exact(|case| matches!(case.run, CaseRun::Written { .. }));
}
