//! What a frame costs: the time to paint and encode it, and the bytes that it takes.
//!
//!     cargo bench --features internals --bench wire [-- course | campaign | released | painters | stock]
//!
//! `course` is 20 s at full run with a jump every 1.5 s, in each theme. `campaign` is the stored winning run of each level,
//! and `released` the same for the levels of the first release. `painters` plays the course in each painter, and `stock`
//! sends it through ratatui's own backend. All are in truecolor at 60 Hz, and leave out the first frame.
//! Bytes on the socket are those of a plain `ssh`. `--bench live -- bytes` counts them on a real one.

#[path = "live/course.rs"]
mod course;

use std::cell::Cell;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use russh::compression::{Compress, Compression};
use tilehop::internals::game::config::{Config, Painter};
use tilehop::internals::game::level::LoadedLevel;
use tilehop::internals::game::run::Run;
use tilehop::internals::platform::terminal::{Dialect, Encoder, FrameBuffer, Surface};
use tilehop::internals::render::{Art, GameView, Hud, RenderOptions};
use tilehop::internals::sim::{Entry, Input, TICKS_PER_SECOND, Theme, World};
use tilehop::internals::support::{ColorDepth, Source};

const SIZES: [Size; 2] = [Size::new(80, 24), Size::new(200, 50)];

/// A level, and how it is played.
struct Film {
    name: String,
    start: World,
    art: Art,
    inputs: Vec<Input>,
}

impl Film {
    fn course(theme: Theme) -> Self {
        let name = theme.name();
        let level = LoadedLevel::parse(Source::new(name, &course::level(name))).unwrap().level;
        let jump = |tick| if tick % 90 < 20 { Input::JUMP } else { Input::empty() };
        let inputs = (0..1200).map(|tick| Input::RIGHT | Input::RUN | jump(tick)).collect();
        let start = World::new(level, &Config::default().rules, Entry::default());
        Self { name: name.into(), start, art: Art::load(), inputs }
    }

    /// Each run in the folder `runs`, on the level of its name in `levels`.
    fn stored(levels: &str, runs: &str) -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut paths = Vec::from_iter(root.join(runs).read_dir().unwrap().map(|entry| entry.unwrap().path()));
        paths.sort();
        let film = |path: &Path| {
            let name = path.file_name()?.to_str()?.strip_suffix(".run.toml")?;
            let level = LoadedLevel::load(&root.join(levels).join(format!("{name}.toml"))).unwrap();
            let run = Run::load(path, &Config::default().rules).unwrap();
            let art = Art::of(&level.content);
            Some(Self { name: name.into(), start: run.start(level.level), art, inputs: run.inputs.iter().collect() })
        };
        paths.iter().filter_map(|path| film(path)).collect()
    }

    /// Plays it, and has `send` turn each frame into bytes.
    fn measure(&self, size: Size, painter: Painter, mut send: impl FnMut(&mut FrameBuffer) -> Vec<u8>) -> Cost {
        let (config, mut world) = (Config::default(), self.start.clone());
        let mut game_view = GameView::new(self.art.clone(), &config.camera);
        let (mut cost, mut frames) = (Cost::default(), Vec::new());
        for &input in &self.inputs {
            let step = world.step(input);
            game_view.tick(&world, &step);
            let (title, coins, score) = (&*world.level().name, world.coins(), world.score());
            let hud = Some(Hud { title, lives: Some(3), coins, score, is_running: true, ..Hud::default() });
            let how = RenderOptions { hud, ..RenderOptions::new(painter, ColorDepth::TrueColor, &config.display) };
            let start = Instant::now();
            let frame_buffer = &mut *FrameBuffer::blank(size);
            game_view.draw(&world, &how, frame_buffer.area(), frame_buffer);
            let painted = Instant::now();
            frames.push(send(frame_buffer));
            cost.encoding += painted.elapsed();
            cost.painting += painted - start;
            if frames.len() == 1 {
                cost = Cost::default();
            }
        }
        Cost { frames: frames.split_off(1), ..cost }
    }

    fn ours(&self, size: Size, painter: Painter) -> Cost {
        let mut encoder = Encoder::new(size, Dialect::Xterm);
        self.measure(size, painter, |frame_buffer| encoder.encode(frame_buffer))
    }

    fn stock(&self, size: Size) -> Cost {
        let written = Cell::default();
        let (mut backend, mut previous) = (CrosstermBackend::new(Tap(&written)), Buffer::empty(size.into()));
        self.measure(size, Painter::Blocks, |frame_buffer| {
            backend.draw(previous.diff_iter(frame_buffer.buffer())).unwrap();
            previous.clone_from(frame_buffer.buffer());
            written.take()
        })
    }
}

struct Tap<'a>(&'a Cell<Vec<u8>>);

impl Write for Tap<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = self.0.take();
        written.extend(bytes);
        self.0.set(written);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
struct Cost {
    frames: Vec<Vec<u8>>,
    painting: Duration,
    encoding: Duration,
}

impl Cost {
    fn bytes(&self) -> usize {
        self.frames.iter().map(Vec::len).sum()
    }

    /// The bytes that SSH makes of the frames, and the time that the server's compressor takes.
    fn on_the_socket(&self) -> (usize, Duration) {
        const CHANNEL_DATA: u8 = 94;
        let (mut stream, mut packet) = (Compress::None, Vec::new());
        Compression::Zlib.init_compress(&mut stream);
        let start = Instant::now();
        let sizes = self.frames.iter().filter(|frame| !frame.is_empty()).map(|frame| {
            let payload = [&[CHANNEL_DATA, 0, 0, 0, 0][..], &(frame.len() as u32).to_be_bytes(), frame].concat();
            let compressed = stream.compress(&payload, &mut packet).unwrap().len();
            // With ChaCha20-Poly1305: the length, blocks of eight with at least five bytes for padding, and the tag.
            4 + (compressed + 5).next_multiple_of(8) + 16
        });
        (sizes.sum(), start.elapsed())
    }

    fn report(&self, name: &str, size: Size) {
        let seconds = self.frames.len() as f64 / f64::from(TICKS_PER_SECOND);
        let rate = |bytes: usize| bytes as f64 / seconds / 1000.0;
        let micros = |time: Duration| time.as_secs_f64() / self.frames.len() as f64 * 1e6;
        let (compressed, compressing) = self.on_the_socket();
        println!(
            "{name:28}{:>7}{:9.1}{:9.0}{:9.0}{:9.0}{:12.1}{:9.0}",
            size.to_string(),
            rate(self.bytes()),
            micros(self.painting),
            micros(self.encoding),
            micros(self.painting + self.encoding),
            rate(compressed),
            micros(compressing),
        );
    }
}

fn main() {
    // Under NO_COLOR the stock backend would send no colours at all.
    crossterm::style::force_color_output(true);
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let wanted = |part: &str| chosen.is_empty() || chosen.iter().any(|chosen| chosen == part);
    let course = || Vec::from(Theme::ALL.map(Film::course));
    let parts: [(&str, &dyn Fn() -> Vec<Film>); 3] = [
        ("course", &course),
        ("campaign", &|| Film::stored("levels", "tests/runs/release")),
        ("released", &|| Film::stored("tests/frozen/66fa0e0/levels", "tests/frozen/66fa0e0/runs/release")),
    ];
    println!("{:28}   size     kB/s µs paint   encode     both socket kB/s  µs zlib", "");
    println!("Targets for the course, on the socket: 12 kB/s at 80x24, and 30 at 200x50.");
    for film in parts.iter().filter(|(part, _)| wanted(part)).flat_map(|(_, films)| films()) {
        SIZES.into_iter().for_each(|size| film.ours(size, Painter::Blocks).report(&film.name, size));
    }
    for film in course().iter().filter(|_| wanted("painters")) {
        for painter in Painter::ALL {
            film.ours(SIZES[0], painter).report(&format!("{}, {}", film.name, painter.name()), SIZES[0]);
        }
    }
    for film in course().iter().filter(|_| wanted("stock")) {
        SIZES.into_iter().for_each(|size| film.stock(size).report(&format!("{}, ratatui", film.name), size));
    }
}
