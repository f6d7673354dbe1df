//! The sounds that a config names.

use std::path::Path;

use crate::game::sound::read_effect;
use crate::support::{Field, Problem, Source};

/// A warning for each file that cannot be played. `source` is the config at `path`, and is valid.
pub fn unplayable(source: &Source, path: &Path) -> Vec<Problem> {
    let warning = |entry: &Field| {
        let error = read_effect(&path.with_file_name("").join(entry.raw_text().ok()?)).err()?;
        Some(entry.problem(error.one_line()).coded("bad-sound").warning())
    };
    let warnings = source.parse(|mut file| {
        let files = file.read("sound", |sound| sound.table()?.read("files", Field::table))?.flatten();
        Ok(files.map(|files| files.rest().iter().filter_map(warning).collect()))
    });
    warnings.ok().flatten().unwrap_or_default()
}
