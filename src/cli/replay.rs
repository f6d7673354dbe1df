//! `tilehop replay`.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;

use super::play::{Appearance, launch};
use crate::config::Config;
use crate::level::LoadedLevel;
use crate::run::Run;
use crate::screens::Play;
use crate::sim::{Scene, World};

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
    #[command(flatten)]
    appearance: Appearance,
}

pub fn run(args: Args, config: Option<&Path>) -> Result<()> {
    let config = Config::find(config)?;
    let run = Run::load(&args.run, &config.rules)?;
    let level = match (&args.level, &run.level) {
        (Some(path), _) => LoadedLevel::load(path)?,
        (None, Some(source)) => LoadedLevel::parse(source.clone())?,
        (None, None) => bail!("{} holds no level; name one with --level", args.run.display()),
    };
    if !args.trace {
        let notes = run.notes(&run.finish(level.level.clone()));
        launch(config, args.appearance.flags(), |context| Play::replay(run, level, context))?;
        notes.iter().for_each(|note| eprintln!("warning: {note}"));
        return Ok(());
    }
    match trace(&run, &level) {
        Ok(world) => run.notes(&world).iter().for_each(|note| eprintln!("warning: {note}")),
        // As in `tilehop replay --trace | head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

fn trace(run: &Run, level: &LoadedLevel) -> io::Result<World> {
    let mut out = BufWriter::new(io::stdout().lock());
    let world = run.play(level.level.clone(), |world| {
        serde_json::to_writer(&mut out, &TraceLine::of(world))?;
        out.write_all(b"\n")
    })?;
    out.flush().map(|()| world)
}

/// Scripts depend on these names.
#[derive(Serialize)]
struct TraceLine {
    tick: u32,
    x: f64,
    y: f64,
    w: f64,
    h: f64,
    vx: f64,
    vy: f64,
    grounded: bool,
    state: &'static str,
    form: &'static str,
    coins: u32,
    score: u32,
    outcome: &'static str,
}

impl TraceLine {
    fn of(world: &World) -> Self {
        let hero = world.hero();
        let (hitbox, velocity) = (hero.hitbox(), hero.velocity());
        Self {
            tick: world.tick(),
            x: hitbox.x,
            y: hitbox.y,
            w: hitbox.w,
            h: hitbox.h,
            vx: velocity.x,
            vy: velocity.y,
            grounded: hero.grounded(),
            state: hero.state().name(),
            form: hero.form().name(),
            coins: world.coins(),
            score: world.score(),
            outcome: world.outcome().name(),
        }
    }
}
