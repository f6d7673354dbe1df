//! `tilehop` with no command, and `tilehop play`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use clap::ValueEnum;

use crate::game::config::{Config, Painter};
use crate::game::level::{LoadedLevel, Pack};
use crate::game::library::pack_at;
use crate::game::matches::Recorder;
use crate::game::run::Run;
use crate::game::{import, store};
use crate::platform::keyboard::KeyMode;
use crate::platform::terminal::{self};
use crate::support::{ColorDepth, printable};
use crate::ui::screens::menus::Title;
use crate::ui::screens::{Play, Rival};
use crate::ui::{App, Context, Flags, Screen};

#[derive(clap::Args)]
pub struct Args {
    /// A level's file, which starts at once; a pack's folder or zip; or a Tiled or LDtk map [default: the campaign]
    #[arg(value_name = "LEVEL|PACK")]
    what: Option<PathBuf>,
    /// Race the ghost of a recorded run. With no LEVEL, on the level that the run holds
    #[arg(long, value_name = "RUN")]
    ghost: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub fn campaign(options: Options) -> Self {
        Self { what: None, ghost: None, options }
    }
}

// The flags of `play`, which `tilehop` with no command takes too.
#[derive(clap::Args, Default, PartialEq)]
pub struct Options {
    #[command(flatten)]
    appearance: Appearance,
    /// How the game knows that a key is still down [default: auto]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    keys: Option<Keys>,
    /// Keep the last attempt in RUN, for `tilehop replay`
    #[arg(long, value_name = "RUN")]
    record: Option<PathBuf>,
}

/// The flags of every command that shows a level.
#[derive(clap::Args, Default, PartialEq)]
pub struct Appearance {
    /// How to draw the game
    #[arg(long, value_name = "PAINTER", ignore_case = true)]
    render: Option<Painter>,
    /// How many colours to use [default: auto]
    #[arg(long, value_name = "DEPTH", ignore_case = true)]
    color: Option<Color>,
    /// Start with the collision overlay on
    #[arg(long)]
    overlay: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Color {
    Auto,
    Truecolor,
    #[value(name = "256")]
    Ansi256,
    #[value(name = "16")]
    Ansi16,
    None,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Keys {
    /// Release where the terminal allows it, and else hold
    Auto,
    /// The terminal reports releases
    Release,
    /// A key is down while its repeats keep coming
    Hold,
    /// A direction runs until another key changes it
    Latch,
}

impl Appearance {
    pub fn flags(&self) -> Flags {
        let color = self.color.map(|color| match color {
            Color::Auto => None,
            Color::Truecolor => Some(ColorDepth::TrueColor),
            Color::Ansi256 => Some(ColorDepth::Ansi256),
            Color::Ansi16 => Some(ColorDepth::Ansi16),
            Color::None => Some(ColorDepth::None),
        });
        Flags { painter: self.render, color, overlay: self.overlay.then_some(true), ..Flags::default() }
    }
}

pub fn run(Args { what, ghost, options }: Args, config: Option<&Path>) -> anyhow::Result<()> {
    let config = Config::find(config)?;
    let key_mode = options.keys.map(|keys| match keys {
        Keys::Auto => None,
        Keys::Release => Some(KeyMode::Release),
        Keys::Hold => Some(KeyMode::Hold),
        Keys::Latch => Some(KeyMode::Latch),
    });
    let flags = Flags { key_mode, ..options.appearance.flags() };
    let recorder = options.record.map(Recorder::new).transpose()?;
    if let Some(ghost) = ghost {
        let (level, rival) = race(&ghost, what.as_deref(), &config)?;
        return launch(config, flags, |context| {
            context.recorder = recorder;
            Play::level(level, what, context).racing(rival, context)
        });
    }
    let pack = match what {
        None => Pack::built_in()?,
        Some(path) if path.is_dir() || Pack::is_at(&path) => pack_at(&path)?,
        Some(path) if import::is_map(&path) && import::open(&path)?.levels.len() > 1 => pack_at(&path)?,
        Some(path) => {
            let level = import::load_level(&path)?;
            return launch(config, flags, |context| {
                context.recorder = recorder;
                Play::level(level, Some(path), context)
            });
        }
    };
    launch(config, flags, |context| {
        context.recorder = recorder;
        Title::new(Arc::new(pack), context)
    })
}

/// The level at `path`, or else the run's own, and the run's ghost on it.
fn race(run_path: &Path, path: Option<&Path>, config: &Config) -> anyhow::Result<(LoadedLevel, Rival)> {
    let run = Run::load(run_path, &config.rules)?;
    let name = printable(&run_path.file_name().unwrap_or_default().to_string_lossy());
    let level = match (path, run.own_level()) {
        (Some(path), _) if path.is_dir() || Pack::is_at(path) => bail!("--ghost races one level, not a whole pack"),
        (Some(path), _) => import::load_level(path)?,
        (None, Some(level)) => level?,
        (None, None) => bail!("{name} holds no level, so name the level to race on"),
    };
    let rival = Rival::guest(&name, &run, &level)?;
    Ok((level, rival))
}

/// Runs the game on this terminal, from the screen that `first` makes until that screen closes.
pub fn launch<S: Into<Box<dyn Screen>>>(
    config: Config,
    flags: Flags,
    first: impl FnOnce(&mut Context) -> S,
) -> anyhow::Result<()> {
    let app = terminal::run(|capabilities, waker| {
        let mut context = Context::local(config, store::data_dir().ok(), capabilities, waker);
        context.flags = flags;
        let screen = first(&mut context);
        App::new(context, screen)
    })?;
    app.finish()
}
