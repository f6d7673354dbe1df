//! `tilehop export`.

mod bundle;
mod documents;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use self::bundle::Bundle;
use crate::game::config::{self, Config};
use crate::game::level::Unpinned;
use crate::game::load;
use crate::game::output::{Output, OutputGuard};
use crate::support::{printable, real_path};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, or one level, which takes the physics and art of its pack along
    #[arg(value_name = "LEVEL|PACK")]
    what: PathBuf,
    /// The zip to write
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
    /// Put your rules into the zip, so that it plays for everybody as it does for you
    #[arg(long)]
    pin: bool,
    /// Replace FILE.zip if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, config: Option<&Path>) -> Result<()> {
    let config = Config::find(config)?;
    let guard = OutputGuard::new(args.force, config.path.iter().chain([&args.what]));
    guard.check(&args.output, Output::Work)?;
    let mut bundle = Bundle::of(&load::open(&args.what)?)?;
    let warn = |warning: &str| eprintln!("warning: {}", printable(warning));
    bundle.left_out.iter().chain(&other_config_warning(&bundle, &config)).for_each(|warning| warn(warning));
    if args.pin {
        bundle.pin(&config.rules)?;
    } else if let Some(unpinned) = bundle.unpinned(&config.rules) {
        warn(&format!("others will play it without your config's {unpinned}; pass --pin to keep that"));
    }
    let bytes = bundle.zip(&config.rules).with_context(|| format!("cannot export {}", args.what.display()))?;
    guard.write(&args.output, Output::Work, &bytes)?;

    let levels = match bundle.level_count() {
        1 => "1 level".into(),
        count => format!("{count} levels"),
    };
    let mut report =
        format!("wrote {} ({levels}, {} kB)\n", printable(&args.output.to_string_lossy()), bytes.len().div_ceil(1000));
    report.extend(bundle.names().map(|name| format!("  {}\n", printable(name))));
    // The zip is written, whether or not anybody is still reading.
    std::io::stdout().write_all(report.as_bytes()).ok();
    Ok(())
}

/// A maker who tunes inside the pack's folder and exports from outside it has another config in force.
fn other_config_warning(bundle: &Bundle, in_force: &Config) -> Option<String> {
    let path = bundle.folder()?.join(config::FILE_NAME);
    if in_force.path.as_deref().is_some_and(|own| real_path(own).ok() == real_path(&path).ok()) {
        return None;
    }
    let tuned: Unpinned = match Config::in_folder(bundle.folder()?)? {
        Ok(config) => bundle.unpinned(&config.rules)?,
        Err(error) => return Some(format!("{} is left out, and has a mistake: {}", path.display(), error.one_line())),
    };
    let path = path.display();
    Some(format!(
        "{path} is not the config in force, so its {tuned} is left out; pass --config {path} --pin to keep that"
    ))
}
