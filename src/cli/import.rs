//! `tilehop import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::import::{self, Choices, Imported, Project};
use crate::game::output::OutputGuard;
use crate::support::{folder_of, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A Tiled map or world, an LDtk project, or a text level of the VGLC or the Mario AI Framework
    file: PathBuf,
    /// The level file to write; for a project of several levels, the folder that becomes a pack
    #[arg(short, long, value_name = "LEVEL|FOLDER")]
    output: PathBuf,
    /// Keep the map's own pictures and decoration. The output is then always a pack's folder
    #[arg(long)]
    art: bool,
    /// The folder in or below which those pictures may lie [default: the map's own]
    #[arg(long, value_name = "FOLDER", requires = "art")]
    art_from: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "What a map's names mean (each option can be given more than once)")]
    choices: Choices,
}

pub fn run(args: Args) -> Result<()> {
    let choices = args.choices.writing_to(&args.output)?;
    let project = if args.art {
        import::import_with_art(&args.file, &choices, args.art_from.as_deref().unwrap_or(folder_of(&args.file)))
    } else {
        import::import(&args.file, &choices)
    };
    let project = project.with_context(|| format!("cannot import {}", args.file.display()))?;
    let files = files_for(&project, &args.output, args.art)?;
    OutputGuard::new(args.force, [&args.file]).write_all(&files)?;
    for (index, (path, _)) in files.iter().enumerate() {
        report(path, project.levels.get(index));
    }
    print_notes(&project.notes);
    Ok(())
}

/// The levels' come first, in order.
fn files_for(project: &Project, output: &Path, has_art: bool) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let names_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    if let ([only], false) = (project.levels.as_slice(), names_folder || has_art) {
        return Ok(vec![(output.into(), only.level.to_toml().into())]);
    }
    let count = project.levels.len();
    let reason = if has_art { "with --art it becomes".into() } else { format!("it has {count} levels, which become") };
    ensure!(
        names_folder || output.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("toml")),
        "{reason} a pack; name a folder, as in -o {}",
        output.with_extension("").display()
    );
    let texts = project.pack_files().into_iter().map(|(name, text)| (name, text.into()));
    Ok(texts.chain(project.art.iter().cloned()).map(|(name, bytes)| (output.join(name), bytes)).collect())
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
