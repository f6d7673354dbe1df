//! `tilehop doctor`.

use std::io::{self, Write};

use crate::screens::{Diagnosis, Doctor};
use crate::term;

/// Shows the live screen if there is a terminal, and leaves the report behind either way.
pub fn run() -> anyhow::Result<()> {
    let diagnosis = if term::is_terminal() {
        term::run(|capabilities, _| Doctor::new(capabilities))?.diagnosis
    } else {
        let capabilities = term::environment();
        Diagnosis { capabilities, size: None }
    };
    let (findings, advice) = (diagnosis.findings().join("\n"), diagnosis.advice().join("\n- "));
    Ok(writeln!(io::stdout(), "{findings}\n\n- {advice}")?)
}
