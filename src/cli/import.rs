//! `tilehop import`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::level::import::{self, LayerNames};
use crate::source::printable;
use crate::store::write_atomically;

#[derive(clap::Args)]
pub struct Args {
    /// A Tiled map (.tmx), or a text level of the VGLC or the Mario AI Framework
    file: PathBuf,
    /// The level file to write
    #[arg(short, long, value_name = "LEVEL")]
    output: PathBuf,
    /// Replace LEVEL if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "Tiled layers (each option can be given more than once)")]
    layers: LayerNames,
}

pub fn run(args: Args) -> Result<()> {
    let output = &args.output;
    let exists = output.symlink_metadata().is_ok();
    ensure!(args.force || !exists, "{} already exists; pass --force to replace it", output.display());
    let imported =
        import::import(&args.file, &args.layers).with_context(|| format!("cannot import {}", args.file.display()))?;
    write_atomically(output, imported.level.to_toml()).with_context(|| format!("cannot write {}", output.display()))?;

    let size = imported.level.grid.size();
    println!("wrote {} ({} by {} tiles)", printable(&output.to_string_lossy()), size.width, size.height);
    for note in &imported.notes {
        println!("  {}", printable(note));
    }
    Ok(())
}
