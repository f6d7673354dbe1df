//! Bytes and CPU time of our encoder beside ratatui's `CrosstermBackend`, on the same frames.
//!
//!     cargo bench --features internals --bench wire [-- course | campaign]
//!
//! `course` is 20 s at full run with a jump every 1.5 s, in each theme. `campaign` is the solver's
//! run of each level. Both are in truecolor at 60 Hz, and leave out the first frame.

#[path = "live/course.rs"]
mod course;

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use tilehop::internals::config::{Config, Painter};
use tilehop::internals::level::{LoadedLevel, Pack};
use tilehop::internals::sim::{Entry, Input, TICKS_PER_SECOND, Theme, World};
use tilehop::internals::solve::{Options, Verdict, solve};
use tilehop::internals::source::Source;
use tilehop::internals::term::{ColorDepth, Dialect, Encoder};
use tilehop::internals::view::{Art, Hud, Presentation, Stage};

const SIZES: [Size; 2] = [Size::new(80, 24), Size::new(200, 50)];

struct Counter<'a>(&'a Cell<usize>);

impl Write for Counter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.set(self.0.get() + bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
struct Cost {
    bytes: usize,
    time: Duration,
}

impl Cost {
    /// Adds a frame, whose sending gives its size.
    fn add(&mut self, send: impl FnOnce() -> usize) {
        let start = Instant::now();
        self.bytes += send();
        self.time += start.elapsed();
    }
}

/// Our cost, then the stock backend's.
fn measure(level: &LoadedLevel, inputs: &[Input], size: Size, decoration: bool) -> [Cost; 2] {
    let config = Config::default();
    let mut world = World::new(level.level.clone(), &config.rules, Entry::default());
    let mut stage = Stage::new(Art::load(), &config.camera);
    let area = Rect::from(size);
    let stock_bytes = Cell::new(0);
    let mut stock = CrosstermBackend::new(Counter(&stock_bytes));
    let mut previous = Buffer::empty(area);
    let mut ours = Encoder::new(size, Dialect::Xterm);
    let mut costs = [Cost::default(), Cost::default()];
    for (tick, &input) in inputs.iter().enumerate() {
        let step = world.step(input);
        stage.tick(&world, &step);
        let (coins, score) = (world.coins(), world.score());
        let hud = Some(Hud { title: &level.level.name, lives: Some(3), coins, score, ..Hud::default() });
        let plain = Presentation::new(Painter::Blocks, ColorDepth::TrueColor, &config.display);
        let mut frame = Buffer::empty(area);
        stage.draw(&world, &Presentation { decoration, hud, ..plain }, area, &mut frame);

        costs[0].add(|| ours.encode(&frame).len());
        costs[1].add(|| {
            stock.draw(previous.diff_iter(&frame)).unwrap();
            stock_bytes.take()
        });
        previous = frame;
        if tick == 0 {
            costs = Default::default();
        }
    }
    costs
}

fn report(name: &str, level: &LoadedLevel, inputs: &[Input]) {
    let frames = (inputs.len() - 1) as f64;
    let rate = |cost: &Cost| cost.bytes as f64 / frames * f64::from(TICKS_PER_SECOND) / 1000.0;
    let micros = |cost: &Cost| cost.time.as_secs_f64() / frames * 1e6;
    for size in SIZES {
        let [ours, stock] = measure(level, inputs, size, true);
        let [undecorated, _] = measure(level, inputs, size, false);
        println!(
            "{name:28}{:>7}{:9.1}{:9.0}{:8.1}{:13.1}{:9.0}{:9.0}",
            size.to_string(),
            rate(&ours),
            rate(&stock),
            rate(&stock) / rate(&ours),
            rate(&undecorated),
            micros(&ours),
            micros(&stock),
        );
    }
}

fn main() {
    // Under NO_COLOR the stock backend would send no colours at all.
    crossterm::style::force_color_output(true);
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let wanted = |part| chosen.as_deref().is_none_or(|chosen| chosen == part);
    println!("{:28}   size     kB/s    stock   ratio  undecorated  µs/frame   stock", "");
    if wanted("course") {
        let jump = |tick| if tick % 90 < 20 { Input::JUMP } else { Input::empty() };
        let inputs: Vec<Input> = (0..1200).map(|tick| Input::RIGHT | Input::RUN | jump(tick)).collect();
        for theme in Theme::ALL.map(Theme::name) {
            report(theme, &LoadedLevel::parse(Source::new(theme, &course::level(theme))).unwrap(), &inputs);
        }
    }
    if wanted("campaign") {
        let (pack, rules) = (Pack::built_in().unwrap(), Config::default().rules);
        for entry in &pack.levels {
            let level = pack.level(entry).unwrap();
            match solve(&level.level, &rules, &Options::default(), &AtomicBool::new(false)).verdict {
                Verdict::Solved(solution) => report(&entry.file, &level, &solution.inputs),
                _ => println!("{:28}no run was found", entry.file),
            }
        }
    }
}
