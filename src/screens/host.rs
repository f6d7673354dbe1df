//! What every player on a server shares.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, ensure};

use super::{App, Context, Title};
use crate::config::Config;
use crate::level::{Pack, PackLevel};
use crate::source::printable;
use crate::store::{Disk, Player, toml_files};
use crate::term::{Capabilities, Waker};
use crate::view::Art;

pub struct Host {
    pub(super) config: Config,
    pub(super) art: Art,
    pub(super) data_dir: PathBuf,
    pub(super) disk: Disk,
    pub(super) most_saves: usize,
    pack: Arc<Pack>,
}

impl Host {
    /// Serves the pack or the folder of levels at `levels`, or else the campaign.
    /// A level that cannot be played is an error now, rather than a player's surprise later.
    pub fn open(config: Config, levels: Option<&Path>, data_dir: &Path, most_saves: usize) -> anyhow::Result<Self> {
        let pack = levels.map_or_else(|| Ok(Pack::campaign()?), pack_at)?;
        for level in &pack.levels {
            pack.level(level)?;
        }
        let (art, disk) = (Art::load(), Disk::start());
        Ok(Self { config, art, data_dir: data_dir.into(), disk, most_saves, pack: Arc::new(pack) })
    }

    /// Waits until every save and time so far is on disk.
    pub fn flush(&self) {
        self.disk.flush();
    }
}

impl App {
    pub fn for_visitor(host: &Host, player: Player, capabilities: Capabilities, waker: Waker) -> Self {
        let context = Context::visiting(host, player, capabilities, waker);
        let title = Title::new(host.pack.clone(), &context);
        Self::new(context, title)
    }
}

/// A pack, or a folder's level files in order of name.
pub fn pack_at(path: &Path) -> anyhow::Result<Pack> {
    let shown = printable(&path.to_string_lossy());
    let pack = if Pack::is_at(path) {
        Pack::load(path)?
    } else {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let files = level_files(path).with_context(|| format!("cannot read {shown}"))?;
        Pack {
            title: printable(&name(&std::path::absolute(path)?)),
            levels: files.iter().map(|file| PackLevel { file: name(file), ..PackLevel::default() }).collect(),
            folder: Some(path.into()),
            ..Pack::default()
        }
    };
    ensure!(!pack.levels.is_empty(), "there are no levels in {shown}");
    Ok(pack)
}

/// The files in `folder` that, going by their names, are levels.
pub(super) fn level_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = toml_files(folder)?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let other_kind = name.ends_with(".run.toml") || matches!(&*name, "config.toml" | "pack.toml");
        file.is_file() && !name.starts_with('.') && !other_kind
    });
    Ok(files)
}
