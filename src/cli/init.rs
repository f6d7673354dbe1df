//! `tilehop init`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::game::config::{self, Config};
use crate::game::level::{Pack, PackLevel};
use crate::support::{Folder, LARGEST_FILE, printable, same_name, unknown_name};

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
    /// Write a small pack with its own art, sound and enemies, as a new folder [default: my-pack]
    #[arg(long, conflicts_with_all = ["level", "user"])]
    pack: bool,
    /// List the built-in levels
    #[arg(long, conflicts_with_all = ["file", "level", "user", "pack"])]
    list: bool,
}

pub fn run(args: Args) -> Result<()> {
    if args.pack {
        return create_pack(&args.file.unwrap_or("my-pack".into()));
    }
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

fn create_pack(folder: &Path) -> Result<()> {
    let is_free = !folder.is_file() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    ensure!(is_free, "{} is already there, and was left alone", folder.display());
    let starter = Folder::starter();
    for name in starter.list("") {
        create(&folder.join(&name), starter.read(&name, LARGEST_FILE)?)?;
    }
    Ok(writeln!(std::io::stdout(), "Try it with: tilehop play {}", printable(&folder.to_string_lossy()))?)
}

fn create(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        File::create_new(path)?.write_all(bytes.as_ref())
    };
    match write() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} is already there, and was left alone", path.display())
        }
        result => result.with_context(|| format!("cannot write {}", path.display()))?,
    }
    Ok(writeln!(std::io::stdout(), "Wrote {}", printable(&path.to_string_lossy()))?)
}
