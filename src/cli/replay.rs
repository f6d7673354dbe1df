//! `tilehop replay`.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use ratatui::layout::Size;
use serde::Serialize;

use super::play::{Appearance, launch};
use crate::cli::film::Film;
use crate::game::config::{Config, Painter, View};
use crate::game::level::LoadedLevel;
use crate::game::load;
use crate::game::output::{Output, OutputGuard};
use crate::game::run::Run;
use crate::render::{Framing, GameView, SMALLEST_WINDOW};
use crate::sim::{Hero, HeroId, Rect, Scene, World};
use crate::support::printable;
use crate::ui::screens::Play;

#[derive(clap::Args)]
pub struct Args {
    /// A run file, from `play --record`, `check --save-runs` or your own hand
    run: PathBuf,
    /// Play it on this level instead of the one that it holds
    #[arg(long)]
    level: Option<PathBuf>,
    /// Print one line of JSON after each tick instead of showing it
    #[arg(long)]
    trace: bool,
    /// Add to each line the view that half-blocks would show in a window of this size, such as 80x24
    #[arg(long, value_name = "COLUMNSxROWS", requires = "trace", value_parser = parse_window)]
    window: Option<Size>,
    /// Write it to FILE as an animated GIF instead of showing it
    #[arg(long, value_name = "FILE", group = "film", conflicts_with_all = ["trace", "render", "color"])]
    gif: Option<PathBuf>,
    /// Write it to FILE as an asciicast instead of showing it
    #[arg(long, value_name = "FILE", group = "film", conflicts_with = "trace")]
    cast: Option<PathBuf>,
    /// Begin the GIF or the asciicast this far into the run
    #[arg(long, value_name = "SECONDS", requires = "film")]
    from: Option<f64>,
    /// End it there
    #[arg(long, value_name = "SECONDS", requires = "film")]
    to: Option<f64>,
    /// Replace FILE even if it is another kind of file
    #[arg(long, requires = "film")]
    force: bool,
    #[command(flatten)]
    appearance: Appearance,
}

pub fn run(args: Args, config: Option<&Path>) -> Result<()> {
    let config = Config::find(config)?;
    let (run, level) = load::run(&args.run, args.level.as_deref(), &config.rules)?;
    if let Some(path) = args.gif.as_ref().or(args.cast.as_ref()) {
        let guard = OutputGuard::new(args.force, args.level.iter().chain(&config.path).chain([&args.run]));
        let output = if args.gif.is_some() { Output::Gif } else { Output::Cast };
        guard.check(path, output)?;
        let film = Film::new(&run, &level, &config, args.from.unwrap_or(0.0)..args.to.unwrap_or(f64::INFINITY))?;
        let flags = args.appearance.flags();
        let bytes = if args.gif.is_some() {
            film.to_gif(flags.overlay.is_some(), flags.view.unwrap_or(View::Close))?
        } else {
            film.to_cast(flags).into()
        };
        guard.write(path, output, &bytes)?;
        run.notes(&run.finish(level.level.clone())).iter().for_each(|note| eprintln!("warning: {note}"));
        println!("wrote {} ({} kB)", printable(&path.to_string_lossy()), bytes.len().div_ceil(1000));
        return Ok(());
    }
    if !args.trace {
        let notes = run.notes(&run.finish(level.level.clone()));
        launch(config, args.appearance.flags(), |context| Play::replay(run, level, context))?;
        notes.iter().for_each(|note| eprintln!("warning: {note}"));
        return Ok(());
    }
    let framing = args.window.map(|window| {
        let view = args.appearance.flags().view.unwrap_or(config.display.view);
        let viewport = GameView::viewport_in(window.into(), true, view, Painter::Blocks);
        Framing::new(viewport, &run.start(level.level.clone()), HeroId::FIRST, &config.camera)
    });
    match trace(&run, &level, framing) {
        Ok(world) => run.notes(&world).iter().for_each(|note| eprintln!("warning: {note}")),
        // As in `tilehop replay --trace | head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

fn parse_window(text: &str) -> Result<Size, String> {
    let sides = text.split_once(['x', 'X']).and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
    match sides.map(Size::from) {
        Some(size) if size.width >= SMALLEST_WINDOW.width && size.height >= SMALLEST_WINDOW.height => Ok(size),
        Some(_) => Err(format!("the game needs a window of at least {SMALLEST_WINDOW}")),
        None => Err("give the columns and the rows, such as 80x24".into()),
    }
}

fn trace(run: &Run, level: &LoadedLevel, mut framing: Option<Framing>) -> io::Result<World> {
    let mut out = BufWriter::new(io::stdout().lock());
    let world = run.play(level.level.clone(), |world| {
        let view = framing.as_mut().map(|framing| {
            framing.tick(world, false);
            framing.viewport().visible()
        });
        serde_json::to_writer(&mut out, &TraceLine::of(world, view))?;
        out.write_all(b"\n")
    })?;
    out.flush().map(|()| world)
}

/// Scripts depend on these names.
#[derive(Serialize)]
struct TraceLine {
    tick: u32,
    #[serde(flatten)]
    hero: TracedHero,
    coins: u32,
    score: u32,
    outcome: &'static str,
    /// The other heroes of a co-op run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    partners: Vec<TracedHero>,
    /// What the first hero's player sees.
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<TracedView>,
}

#[derive(Serialize)]
struct TracedView {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

#[derive(Serialize)]
struct TracedHero {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
    vx: f64,
    vy: f64,
    grounded: bool,
    state: &'static str,
    form: &'static str,
}

impl TraceLine {
    fn of(world: &World, view: Option<Rect>) -> Self {
        Self {
            tick: world.tick(),
            hero: TracedHero::of(world.hero()),
            coins: world.coins(),
            score: world.score(),
            outcome: world.outcome().name(),
            partners: world.heroes().ids().skip(1).map(|id| TracedHero::of(&world.heroes()[id])).collect(),
            view: view.map(|Rect { x, y, w, h }| TracedView { x, y, w, h }),
        }
    }
}

impl TracedHero {
    fn of(hero: &Hero) -> Self {
        let (hitbox, velocity) = (hero.hitbox(), hero.velocity());
        Self {
            x: hitbox.x,
            y: hitbox.y,
            w: hitbox.w,
            h: hitbox.h,
            vx: velocity.x,
            vy: velocity.y,
            grounded: hero.grounded(),
            state: if hero.is_away() { "away" } else { hero.state().name() },
            form: hero.form().name(),
        }
    }
}
