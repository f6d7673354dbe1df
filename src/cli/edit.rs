//! `tilehop edit`.

use std::path::{Path, PathBuf};

use super::play::{Appearance, launch};
use crate::game::config::Config;
use crate::game::edit::Template;
use crate::game::library::Library;
use crate::game::store;
use crate::ui::screens::editor::open_editor;

#[derive(clap::Args)]
pub struct Args {
    /// A level's file, or a pack's folder or pack.toml. It is created on the first save
    #[arg(value_name = "LEVEL|PACK")]
    what: PathBuf,
    /// How large a new level starts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    size: Template,
    #[command(flatten)]
    appearance: Appearance,
}

pub fn run(args: Args, config: Option<&Path>) -> anyhow::Result<()> {
    let config = Config::find(config)?;
    let editor = open_editor(&args.what, args.size, &Library::local(store::data_dir().ok()))?;
    launch(config, args.appearance.flags(), |_| editor)
}
