//! `tilehop doctor`.

use std::io::{self, Write};

use crate::platform::terminal;
use crate::ui::screens::{Diagnosis, Doctor};

/// Shows the live screen if there is a terminal, and leaves the report behind either way.
pub fn run() -> anyhow::Result<()> {
    let diagnosis = if terminal::is_terminal() {
        terminal::run(|capabilities, _| Doctor::new(capabilities))?.diagnosis
    } else {
        Diagnosis::new(terminal::environment())
    };
    let (findings, advice) = (diagnosis.findings().join("\n"), diagnosis.advice().join("\n- "));
    Ok(writeln!(io::stdout(), "{findings}\n\n- {advice}")?)
}
