//! `tilehop init`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::config::{self, Config};
use crate::game::level::{Pack, PackLevel};
use crate::game::output::OutputGuard;
use crate::support::{Folder, LARGEST_FILE, printable, real_path, same_name, unknown_name};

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
    /// Write a small pack with its own art, sound and things, as a new folder [default: my-pack]
    #[arg(long, conflicts_with_all = ["level", "user"])]
    pack: bool,
    /// List the built-in levels
    #[arg(long, conflicts_with_all = ["file", "level", "user", "pack"])]
    list: bool,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    if args.pack {
        return create_pack(&args.file.unwrap_or("my-pack".into()), args.force);
    }
    let pack = Pack::built_in()?;
    if args.list {
        let lines = pack.levels.iter().zip(1..).map(|(level, number)| format!("{number:>2}  {}\n", stem(level)));
        return Ok(std::io::stdout().write_all(lines.collect::<String>().as_bytes())?);
    }
    if let Some(wanted) = &args.level {
        let level = find(&pack, wanted)?;
        let path = args.file.unwrap_or(format!("{}.toml", stem(level)).into());
        return create(&[(path, pack.text_to_copy(level)?)], args.force);
    }
    let path = match args.file {
        None if args.user => Config::user_path().context("there is no config folder")?,
        file => file.unwrap_or(config::FILE_NAME.into()),
    };
    create(&[(path, config::DEFAULT_TEXT)], args.force)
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

fn create_pack(folder: &Path, force: bool) -> Result<()> {
    let real = real_path(folder)?;
    let is_free = !real.is_file() && !real.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    ensure!(is_free || force, "{} already exists; pass --force to write into it", folder.display());
    let starter = Folder::starter();
    let read = |name: String| Ok((folder.join(&name), starter.read(&name, LARGEST_FILE)?));
    create(&starter.list("").into_iter().map(read).collect::<Result<Vec<_>>>()?, force)?;
    Ok(writeln!(std::io::stdout(), "Try it with: tilehop play {}", printable(&folder.to_string_lossy()))?)
}

fn create(files: &[(PathBuf, impl AsRef<[u8]>)], force: bool) -> Result<()> {
    OutputGuard::without_inputs(force).write_all(files)?;
    for (path, _) in files {
        writeln!(std::io::stdout(), "Wrote {}", printable(&path.to_string_lossy()))?;
    }
    Ok(())
}
