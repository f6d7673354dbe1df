//! `tilehop import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::import::{self, Choices, Imported, Project};
use crate::game::output::OutputGuard;
use crate::support::printable;

#[derive(clap::Args)]
pub struct Args {
    /// A Tiled map or world, an LDtk project, or a text level of the VGLC or the Mario AI Framework
    file: PathBuf,
    /// The level file to write; for a project of several levels, the folder that becomes a pack
    #[arg(short, long, value_name = "LEVEL|FOLDER")]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "What a map's names mean (each option can be given more than once)")]
    choices: Choices,
}

pub fn run(args: Args) -> Result<()> {
    let choices = args.choices.writing_to(&args.output)?;
    let project =
        import::import(&args.file, &choices).with_context(|| format!("cannot import {}", args.file.display()))?;
    let files = files_for(&project, &args.output)?;
    OutputGuard::new(args.force, [&args.file]).write_all(&files)?;
    for (index, (path, _)) in files.iter().enumerate() {
        report(path, project.levels.get(index));
    }
    print_notes(&project.notes);
    Ok(())
}

/// The levels' come first, in order.
fn files_for(project: &Project, output: &Path) -> Result<Vec<(PathBuf, String)>> {
    let names_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    if let ([only], false) = (project.levels.as_slice(), names_folder) {
        return Ok(vec![(output.into(), only.level.to_toml())]);
    }
    ensure!(
        names_folder || output.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("toml")),
        "it has {} levels, which become a pack; name a folder, as in -o {}",
        project.levels.len(),
        output.with_extension("").display()
    );
    Ok(project.pack_files().into_iter().map(|(name, text)| (output.join(name), text)).collect())
}

fn report(path: &Path, imported: Option<&Imported>) {
    let path = printable(&path.to_string_lossy());
    let Some(imported) = imported else { return println!("wrote {path}") };
    let size = imported.level.grid.size();
    println!("wrote {path} ({} by {} tiles)", size.width, size.height);
    print_notes(&imported.notes);
}

fn print_notes(notes: &[String]) {
    for note in notes {
        println!("  {}", printable(note));
    }
}
