//! `tilehop export`.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{Array, DocumentMut};

use super::check::content_problems;
use crate::game::config::Config;
use crate::game::content::is_content_path;
use crate::game::level::{FORMAT, PACK_FILE, Pack, Unpinned};
use crate::game::load::{self, LevelEntry, Loaded};
use crate::support::{Folder, LARGEST_UNPACKED, Source, printable, same_name, write_atomically, zip_up};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder, or one level, which takes the physics and art of its pack along
    #[arg(value_name = "LEVEL|PACK")]
    what: PathBuf,
    /// The zip to write
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
    /// Put the rules that your config changes into the zip, so that it plays for others as it does for you
    #[arg(long)]
    pin: bool,
    /// Replace FILE.zip if it exists
    #[arg(long)]
    force: bool,
}

/// How the names begin of the files that go along, besides levels, art and sound.
const DOCUMENTS: [&str; 5] = ["readme", "license", "licence", "copying", "credits"];

/// The keys of a pack.toml that make no sense for some levels out of the pack.
const WHOLE_PACK_KEYS: [&str; 4] = ["title", "intro", "ending", "levels"];

pub fn run(args: Args, config: Option<&Path>) -> Result<()> {
    let output = &args.output;
    let exists = output.symlink_metadata().is_ok();
    ensure!(args.force || !exists, "{} already exists; pass --force to replace it", output.display());
    let loaded = load::open(&args.what)?;
    for file in loaded.unlisted() {
        eprintln!("warning: {} is left out, because {PACK_FILE} does not list it", printable(&file));
    }
    let mut bundle = Bundle::of(loaded)?;

    let pins = bundle.pack.as_ref().map(|pack| pack.pins.clone()).unwrap_or_default();
    let unpinned = Unpinned::of(&pins, &Config::find(config)?.rules);
    if args.pin {
        unpinned.pin_into(&mut bundle.manifest);
    } else if !unpinned.is_empty() {
        eprintln!(
            "warning: others will play it without your config's {}; pass --pin to keep that",
            printable(&unpinned.to_string())
        );
    }
    Pack::parse(&Source::new(PACK_FILE, &bundle.manifest.to_string()))?;
    let bytes = bundle.zip().with_context(|| format!("cannot export {}", args.what.display()))?;
    write_atomically(output, &bytes).with_context(|| format!("cannot write {}", output.display()))?;

    let levels = match bundle.levels.len() {
        1 => "1 level".into(),
        count => format!("{count} levels"),
    };
    println!("wrote {} ({levels}, {} kB)", printable(&output.to_string_lossy()), bytes.len().div_ceil(1000));
    Ok(())
}

/// What goes into the zip. Every level in it is known to load, and its art and sound to decode.
struct Bundle {
    levels: Vec<LevelEntry>,
    /// Where their rules and content come from.
    pack: Option<Arc<Pack>>,
    /// The zip's pack.toml.
    manifest: DocumentMut,
}

impl Bundle {
    fn of(loaded: Loaded) -> Result<Self> {
        loaded.ensure_levels()?;
        let mut title = String::new();
        for entry in &loaded.levels {
            title.clone_from(&entry.load()?.level.name);
        }
        if let Some(pack) = loaded.pack.as_ref().filter(|_| !loaded.is_one_level) {
            title.clone_from(&pack.title);
        }
        let pack = loaded.levels[0].pack.clone().or(loaded.pack.clone());
        let mut manifest = DocumentMut::new();
        if let Some(pack) = &pack {
            let problems = Vec::from_iter(content_problems(&pack.content()).iter().map(ToString::to_string));
            if !problems.is_empty() {
                bail!("its art or sound has problems\n{}", problems.join("\n"));
            }
            if pack.files().has(PACK_FILE) {
                manifest = pack.source(PACK_FILE)?.text().parse()?;
            }
        }
        if pack != loaded.pack {
            manifest.retain(|key, _| !WHOLE_PACK_KEYS.iter().any(|name| same_name(key, name)));
        }
        let files = Array::from_iter(loaded.levels.iter().map(|level| &level.file));
        let defaults =
            [("format", i64::from(FORMAT).into()), ("title", title.into()), ("levels", toml_edit::value(files))];
        for (name, value) in defaults {
            if !manifest.iter().any(|(key, _)| same_name(key, name)) {
                manifest.insert(name, value);
            }
        }
        Ok(Self { levels: loaded.levels, pack, manifest })
    }

    fn zip(&self) -> io::Result<Vec<u8>> {
        let folder = self.pack.as_deref().map_or_else(|| Folder::in_memory(Path::new(""), []), Pack::files);
        let goes_along =
            |name: &String| is_content_path(name) || DOCUMENTS.iter().any(|it| name.to_lowercase().starts_with(it));
        let others = folder.list("").into_iter().filter(goes_along).map(|name| (name, None));
        let files =
            BTreeMap::from_iter(others.chain(self.levels.iter().map(|level| (level.file.clone(), Some(level)))));
        let read = |(name, level): (String, Option<&LevelEntry>)| {
            let bytes = match level {
                Some(level) => level.source().map(|it| it.text().into()).map_err(|error| error.one_line()),
                None => folder.read(&name, LARGEST_UNPACKED).map(Vec::from).map_err(|error| format!("{name}: {error}")),
            };
            Ok((name, bytes.map_err(io::Error::other)?))
        };
        let manifest = Ok((PACK_FILE.to_owned(), self.manifest.to_string().into()));
        zip_up(std::iter::once(manifest).chain(files.into_iter().map(read)))
    }
}
