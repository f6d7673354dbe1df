//! What a large pack costs: the first frame beside unused art, and `tilehop check`. Each is shown at two sizes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::event::Event;
use ratatui::layout::Size;
use tilehop::internals::game::config::Config;
use tilehop::internals::game::level::LoadedLevel;
use tilehop::internals::platform::terminal::{Application, Capabilities, Dialect, Encoder, FrameBuffer};
use tilehop::internals::support::Waker;
use tilehop::internals::ui::screens::Play;
use tilehop::internals::ui::{App, Context};

const LEVEL: &str = "tiles = '''\n....?B?.............\n@...o.e....o.e.....F\n####################\n'''\n";
const WINDOW: Size = Size::new(80, 24);
/// Each figure is the least of this many tries.
const TRIES: usize = 3;

/// Gives the paths of its levels.
fn write_pack(folder: &Path, levels: usize, sprites: usize) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder.join("sprites"))?;
    let names = Vec::from_iter((0..levels).map(|number| format!("{number}.toml")));
    fs::write(folder.join("pack.toml"), format!("levels = {names:?}"))?;
    for name in &names {
        fs::write(folder.join(name), LEVEL)?;
    }
    // A strip of four frames.
    let pixels = Vec::from_iter((0..64 * 16 * 3).map(|sample| (sample % 7 * 36) as u8));
    for number in 0..sprites {
        let mut png = png::Encoder::new(File::create(folder.join(format!("sprites/unused-{number}.png")))?, 64, 16);
        png.set_color(png::ColorType::Rgb);
        png.write_header()?.write_image_data(&pixels)?;
    }
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// From the level's path to the frame's bytes. Each try has a pack of its own, so that nothing of it is cached.
fn first_frame(sprites: usize) -> Result<Duration> {
    let folder = tempfile::tempdir()?;
    let path = write_pack(folder.path(), 1, sprites)?.remove(0);
    let start = Instant::now();
    let capabilities = Capabilities { remote: true, ..Capabilities::default() };
    let mut context = Context::local(Config::default(), None, capabilities, Waker::default());
    let screen = Play::level(LoadedLevel::load(&path)?, Some(path), &mut context);
    let mut app = App::new(context, screen);
    app.handle(Event::Resize(WINDOW.width, WINDOW.height), Duration::ZERO);
    app.advance(Duration::ZERO);
    let frame_buffer = &mut *FrameBuffer::blank(WINDOW);
    app.draw(frame_buffer);
    ensure!(!Encoder::new(WINDOW, Dialect::Xterm).encode(frame_buffer).is_empty(), "nothing was drawn");
    Ok(start.elapsed())
}

/// The whole command, given the pack's folder or else each level's file. The pack has a sprite for every ten levels.
fn check(levels: usize, by_file: bool) -> Result<Duration> {
    let folder = tempfile::tempdir()?;
    let files = write_pack(folder.path(), levels, levels / 10)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilehop"));
    command.arg("check").args(if by_file { files } else { vec![folder.path().into()] });
    let start = Instant::now();
    ensure!(command.stdout(Stdio::null()).stderr(Stdio::null()).status()?.success(), "the check failed");
    Ok(start.elapsed())
}

fn compare(what: &str, usual: usize, measure: impl Fn(usize) -> Result<Duration>) -> Result<()> {
    let least = |size| (0..TRIES).try_fold(Duration::MAX, |least, _| measure(size).map(|time| least.min(time)));
    let (small, large) = (least(usual)?, least(10 * usual)?);
    let growth = large.as_secs_f64() / small.as_secs_f64();
    println!("{what}: {usual} in {small:.1?}, {} in {large:.1?}; {growth:.1} times (target: at most 10)", 10 * usual);
    Ok(())
}

fn main() -> Result<()> {
    compare("the first frame, by unused PNG sprites", 50, first_frame)?;
    compare("check of a pack, by levels", 100, |levels| check(levels, false))?;
    compare("check of each of its files, by levels", 100, |levels| check(levels, true))
}
