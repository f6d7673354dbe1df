//! Whether a verdict holds for other players, who do not have this one's config.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use toml_edit::DocumentMut;

use crate::game::level::{LoadedLevel, Unpinned};
use crate::game::load::LevelEntry;
use crate::game::solve::{Options, Verdict, solve};
use crate::sim::Rules;
use crate::support::{LARGEST_FILE, Problem, Source, read_text, write_atomically};

/// `verdict` was reached with the help, or the hindrance, of `unpinned`. Gives a warning if it rests on that.
pub fn warning(
    loaded: &LoadedLevel,
    unpinned: &Unpinned,
    verdict: &Verdict,
    options: &Options,
    cancel: &AtomicBool,
) -> Option<Problem> {
    let by_default = || solve(&loaded.level, &Rules::default(), options, cancel).verdict;
    let message = match verdict {
        _ if unpinned.is_empty() => return None,
        Verdict::Unsolved(_) => format!("the search used your config's {unpinned}"),
        Verdict::Solved(_) if matches!(by_default(), Verdict::Unsolved(_)) => format!(
            "it was solved only with your config's {unpinned}, which other players do not have; \
             `tilehop check --pin` writes that into the level"
        ),
        _ => return None,
    };
    Some(Problem::whole(message).coded("needs-config").warning())
}

/// Keeps the file's comments, BOM and line ends.
pub fn pin(entry: &LevelEntry, unpinned: &Unpinned) -> Result<()> {
    let path = &entry.path;
    let original = read_text(path, LARGEST_FILE)?;
    let mut file: DocumentMut = Source::new("", &original).text().parse()?;
    unpinned.pin_into(&mut file);
    let text = file.to_string();
    entry.build(Source::new(&path.to_string_lossy(), &text))?;
    let bom = if original.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(write_atomically(path, format!("{bom}{}", text.replace('\n', line_end)))?)
}
