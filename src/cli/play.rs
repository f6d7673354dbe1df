//! `tilehop` with no command, and `tilehop play`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;

use crate::game::config::{Config, Painter, View};
use crate::game::level::Pack;
use crate::game::matches::Recorder;
use crate::game::output::{KeptBetterRun, OutputGuard};
use crate::game::{load, store};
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
    /// Keep the last attempt in RUN, for `tilehop replay`, unless RUN holds a better win
    #[arg(long, value_name = "RUN")]
    record: Option<PathBuf>,
    /// Record over RUN whatever it holds
    #[arg(long, requires = "record")]
    force: bool,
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
    /// How much of the level shows [default: auto]
    #[arg(long, value_name = "VIEW", ignore_case = true)]
    view: Option<View>,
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
        Flags {
            painter: self.render,
            color,
            view: self.view,
            overlay: self.overlay.then_some(true),
            ..Flags::default()
        }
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
    let guard = OutputGuard::new(options.force, [&what, &ghost, &config.path].into_iter().flatten());
    let recorder = options.record.map(|path| Recorder::new(path, guard)).transpose()?;
    if let Some(ghost) = ghost {
        let (run, level) = load::run(&ghost, what.as_deref(), &config.rules)?;
        let rival = Rival::guest(&printable(&ghost.file_name().unwrap_or_default().to_string_lossy()), &run, &level)?;
        return launch(config, flags, |context| {
            context.recorder = recorder;
            Play::level(level, what, context).racing(rival, context)
        });
    }
    let pack = match what.as_deref().map(load::open).transpose()? {
        None => Pack::built_in()?,
        Some(loaded) if !loaded.is_one_level => loaded.into_pack()?,
        Some(loaded) => {
            let level = loaded.level()?;
            return launch(config, flags, |context| {
                context.recorder = recorder;
                Play::level(level, what, context)
            });
        }
    };
    launch(config, flags, |context| {
        context.recorder = recorder;
        Title::new(Arc::new(pack), context)
    })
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
        if flags.painter == Some(Painter::Pixels) && context.painter() != Painter::Pixels {
            context.notices.tell("This terminal cannot show real pixels, or has too few colours for them.");
        }
        App::new(context, screen)
    })?;
    match app.finish() {
        Err(kept) if kept.is::<KeptBetterRun>() => eprintln!("warning: {}", printable(&kept.to_string())),
        finished => finished?,
    }
    Ok(())
}
