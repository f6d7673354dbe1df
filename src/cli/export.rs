//! `tilehop export`.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut};

use crate::game::config::Config;
use crate::game::level::{FORMAT, LoadedLevel, PACK_FILE, Pack, PackLevel, Unpinned};
use crate::game::library::pack_at;
use crate::support::{LARGEST_UNPACKED, Source, printable, same_name, write_atomically, zip_up};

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

/// What else goes along from a pack's folder, by how its name begins. Nothing private or half done does.
const BELONGINGS: [&str; 9] =
    ["sprites/", "themes/", "sounds/", "music/", "readme", "license", "licence", "copying", "credits"];

/// The keys of a pack.toml that make no sense for one level out of the pack.
const OF_THE_WHOLE: [&str; 4] = ["title", "intro", "ending", "levels"];

pub fn run(args: Args, config: Option<&Path>) -> Result<()> {
    let output = &args.output;
    let exists = output.symlink_metadata().is_ok();
    ensure!(args.force || !exists, "{} already exists; pass --force to replace it", output.display());
    let is_pack = args.what.is_dir() || Pack::is_at(&args.what);
    let mut bundle = if is_pack { Bundle::of_pack(&args.what)? } else { Bundle::of_level(&args.what)? };

    let unpinned = Unpinned::of(&bundle.pack.pins, &Config::find(config)?.rules);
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

    let levels = match bundle.pack.levels.len() {
        1 => "1 level".into(),
        count => format!("{count} levels"),
    };
    println!("wrote {} ({levels}, {} kB)", printable(&output.to_string_lossy()), bytes.len().div_ceil(1000));
    Ok(())
}

/// What goes into the zip. Every level in it is known to load.
struct Bundle {
    pack: Pack,
    /// Its pack.toml.
    manifest: DocumentMut,
    /// Files besides that and the levels.
    belongings: Vec<String>,
}

impl Bundle {
    fn of_pack(path: &Path) -> Result<Self> {
        let pack = pack_at(path)?;
        for level in &pack.levels {
            pack.level(level)?;
        }
        let mut bundle = Self::around(pack)?;
        bundle.fill_in();
        Ok(bundle)
    }

    fn of_level(path: &Path) -> Result<Self> {
        let title = LoadedLevel::load(path)?.level.name.clone();
        let whole_path = std::path::absolute(path)?;
        let mut bundle = match Pack::around(path) {
            Some(mut pack) => {
                let files = pack.files();
                pack.levels.retain(|level| files.shown(&level.file) == whole_path);
                pack.levels.truncate(1);
                Self::around(pack)?
            }
            None => {
                let file = whole_path.file_name().unwrap_or_default().to_string_lossy().into();
                let levels = vec![PackLevel { file, ..PackLevel::default() }];
                let pack = Pack { levels, folder: whole_path.parent().map(Path::to_path_buf), ..Pack::default() };
                Self { pack, manifest: DocumentMut::new(), belongings: Vec::new() }
            }
        };
        bundle.pack.title = title;
        bundle.manifest.retain(|key, _| !OF_THE_WHOLE.iter().any(|name| same_name(key, name)));
        bundle.fill_in();
        Ok(bundle)
    }

    fn around(pack: Pack) -> Result<Self> {
        let files = pack.files();
        let manifest = if files.has(PACK_FILE) { files.source(PACK_FILE)?.text().parse()? } else { DocumentMut::new() };
        let mut belongings = files.list("");
        belongings.retain(|name| BELONGINGS.iter().any(|opening| name.to_lowercase().starts_with(opening)));
        Ok(Self { pack, manifest, belongings })
    }

    /// Says in the manifest what had been taken from the folder.
    fn fill_in(&mut self) {
        let levels = Array::from_iter(self.pack.levels.iter().map(|level| &level.file));
        let entries = [
            ("format", i64::from(FORMAT).into()),
            ("title", (&self.pack.title).into()),
            ("levels", toml_edit::value(levels)),
        ];
        for (name, value) in entries {
            if !self.manifest.iter().any(|(key, _)| same_name(key, name)) {
                self.manifest.insert(name, value);
            }
        }
    }

    fn zip(&self) -> io::Result<Vec<u8>> {
        let files = self.pack.files();
        let is_level = |name: &String| self.pack.levels.iter().any(|level| level.file == *name);
        let levels = self.pack.levels.iter().map(|level| &level.file);
        let names = BTreeSet::from_iter(levels.chain(&self.belongings));
        let read = |name: &String| {
            let contents = match is_level(name) {
                true => self.pack.source(name).map(|it| it.text().into()).map_err(|error| error.one_line()),
                false => files.read(name, LARGEST_UNPACKED).map(Vec::from).map_err(|error| format!("{name}: {error}")),
            };
            Ok((name.clone(), contents.map_err(io::Error::other)?))
        };
        let manifest = Ok((PACK_FILE.to_owned(), self.manifest.to_string().into()));
        zip_up(std::iter::once(manifest).chain(names.into_iter().map(read)))
    }
}
