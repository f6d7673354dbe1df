//! How long a frame takes to paint, and what each theme's art costs to send.

use std::hint::black_box;

use criterion::Criterion;
use ratatui::backend::Backend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tilehop::internals::config::{Config, Painter};
use tilehop::internals::level::LoadedLevel;
use tilehop::internals::sim::{Entry, Input, TICKS_PER_SECOND, Theme, World};
use tilehop::internals::source::Source;
use tilehop::internals::term::{ColorDepth, Encoder};
use tilehop::internals::view::{Art, Hud, Presentation, Stage};

/// A stretch of ordinary level with nothing in a runner's way. Levels are made by repeating it.
const STRETCH: [&str; 9] = [
    "..................ooo...................",
    ".................=====..................",
    "..............................e.........",
    ".......B?B?B................XXXXX.......",
    "........................................",
    "........................................",
    "..T..f......b......o.o.....f........b...",
    "########################################",
    "########################################",
];

struct Game {
    world: World,
    stage: Stage,
    config: Config,
    buffer: Buffer,
}

impl Game {
    /// The hero at full speed in a level `stretches` long.
    fn running(art: &Art, theme: Theme, stretches: usize, (width, height): (u16, u16)) -> Self {
        let rows = STRETCH.map(|row| {
            let [start, end] = if row.contains('T') { ['@', 'F'] } else { [row.as_bytes()[0].into(); 2] };
            format!("{start}{}{end}\n", row.repeat(stretches))
        });
        let legend = "[legend]\nT = 'tree'\nf = 'flower'\nb = 'bush'";
        let text = format!("theme = '{}'\ntiles = '''\n{}'''\n{legend}", theme.name(), rows.concat());
        let level = LoadedLevel::parse(Source::new("bench", &text)).expect("the level is valid").level;
        let config = Config::default();
        let (world, stage) =
            (World::new(level, &config.rules, Entry::default()), Stage::new(art.clone(), &config.camera));
        let mut game = Self { world, stage, config, buffer: Buffer::empty(Rect::new(0, 0, width, height)) };
        (0..3 * TICKS_PER_SECOND).for_each(|_| game.step());
        game
    }

    fn step(&mut self) {
        let step = self.world.step(Input::RIGHT | Input::RUN);
        self.stage.tick(&self.world, &step);
    }

    fn paint(&mut self, painter: Painter, decoration: bool) {
        let hud = Hud { title: "Bench", coins: self.world.coins(), score: self.world.score(), ..Hud::default() };
        let usual = Presentation::new(painter, ColorDepth::TrueColor, &self.config.display);
        let how = Presentation { hud: Some(hud), decoration, ..usual };
        self.stage.draw(&self.world, &how, self.buffer.area, &mut self.buffer);
    }

    fn kilobytes_a_second(mut self, decoration: bool) -> f64 {
        const SECONDS: u32 = 20;
        let mut encoder = Encoder::new(self.buffer.area.as_size());
        let frames = (0..=SECONDS * TICKS_PER_SECOND).map(|_| {
            self.step();
            self.paint(Painter::Blocks, decoration);
            let cells = self.buffer.area.positions().zip(&self.buffer.content);
            let Ok(()) = encoder.draw(cells.map(|(at, cell)| (at.x, at.y, cell))).and_then(|()| encoder.flush());
            encoder.take_bytes().len()
        });
        // The first frame paints the whole screen.
        frames.skip(1).sum::<usize>() as f64 / 1000.0 / f64::from(SECONDS)
    }
}

fn main() {
    let art = Art::load();
    println!("kB/s at full run in truecolor, with decoration (and without)");
    for theme in Theme::ALL {
        let [small, large] = [(80, 24), (200, 50)].map(|size| {
            let [with, without] = [true, false].map(|on| Game::running(&art, theme, 10, size).kilobytes_a_second(on));
            format!("{}x{}: {with:5.1} ({without:5.1})", size.0, size.1)
        });
        println!("{:8} {small}   {large}", theme.name());
    }

    let mut criterion = Criterion::default().configure_from_args();
    criterion.bench_function("load the art", |bencher| bencher.iter(Art::load));
    let cases = [
        ("200x50, level 400 wide", 10, (200, 50), Painter::Blocks),
        ("200x50, level 4000 wide", 100, (200, 50), Painter::Blocks),
        ("80x24", 10, (80, 24), Painter::Blocks),
        ("80x24 in characters", 10, (80, 24), Painter::Chars),
    ];
    for (name, stretches, size, painter) in cases {
        let mut game = Game::running(&art, Theme::Fields, stretches, size);
        criterion.bench_function(&format!("paint {name}"), |bencher| {
            bencher.iter(|| black_box(&mut game).paint(painter, true));
        });
    }
    criterion.final_summary();
}
