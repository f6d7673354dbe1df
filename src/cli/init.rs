//! `tilehop init`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::config::{self, Config};
use crate::level::{Pack, PackLevel};
use crate::source::{printable, same_name, unknown_name};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write [default: config.toml, or the level's own file name, in this folder]
    file: Option<PathBuf>,
    /// Copy this built-in level, by number or name, instead of writing the config
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// Write the config to your config folder, where every game finds it
    #[arg(long, conflicts_with_all = ["file", "level"])]
    user: bool,
    /// List the built-in levels
    #[arg(long, conflicts_with_all = ["file", "level", "user"])]
    list: bool,
}

pub fn run(args: Args) -> Result<()> {
    let pack = Pack::built_in()?;
    if args.list {
        let lines = pack.levels.iter().zip(1..).map(|(level, number)| format!("{number:>2}  {}\n", stem(level)));
        return Ok(std::io::stdout().write_all(lines.collect::<String>().as_bytes())?);
    }
    if let Some(wanted) = &args.level {
        let level = find(&pack, wanted)?;
        return create(&args.file.unwrap_or(format!("{}.toml", stem(level)).into()), pack.source(&level.file)?.text());
    }
    let path = match args.file {
        None if args.user => Config::user_path().context("there is no config folder")?,
        file => file.unwrap_or(config::FILE_NAME.into()),
    };
    create(&path, config::DEFAULT_TEXT)
}

fn stem(level: &PackLevel) -> &str {
    level.file.rsplit('/').next().unwrap_or_default().trim_end_matches(".toml")
}

fn find<'a>(pack: &'a Pack, wanted: &str) -> Result<&'a PackLevel> {
    match wanted.parse::<usize>() {
        Ok(number) => (pack.levels.get(number.wrapping_sub(1)))
            .with_context(|| format!("the levels go from 1 to {}", pack.levels.len())),
        Err(_) => (pack.levels.iter().find(|level| same_name(wanted.trim_end_matches(".toml"), stem(level))))
            .with_context(|| unknown_name("level", wanted, pack.levels.iter().map(stem))),
    }
}

fn create(path: &Path, text: &str) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        File::create_new(path)?.write_all(text.as_bytes())
    };
    match write() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} is already there, and was left alone", path.display())
        }
        result => result.with_context(|| format!("cannot write {}", path.display()))?,
    }
    Ok(writeln!(std::io::stdout(), "Wrote {}", printable(&path.to_string_lossy()))?)
}
