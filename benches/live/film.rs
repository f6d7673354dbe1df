//! Plays a level with no terminal, and counts what its frames cost.

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use russh::compression::{Compress, Compression};
use tilehop::internals::game::config::{Config, Painter, View};
use tilehop::internals::game::level::LoadedLevel;
use tilehop::internals::game::run::Run;
use tilehop::internals::platform::terminal::{CellSize, FrameBuffer, Surface};
use tilehop::internals::render::{Art, GameView, Hud, RenderOptions};
use tilehop::internals::sim::{Entry, Input, TICKS_PER_SECOND, Theme, World};
use tilehop::internals::support::{ColorDepth, Source};

use crate::course;

/// A level, and how it is played.
pub struct Film {
    pub name: String,
    art: Art,
    start: World,
    inputs: Vec<Input>,
}

impl Film {
    pub fn course(theme: Theme) -> Self {
        let name = theme.name();
        let level = LoadedLevel::parse(Source::new(name, &course::level(name))).unwrap().level;
        let jump = |tick| if tick % 90 < 20 { Input::JUMP } else { Input::empty() };
        let inputs = (0..1200).map(|tick| Input::RIGHT | Input::RUN | jump(tick)).collect();
        Self {
            name: name.into(),
            art: Art::load(),
            start: World::new(level, &Config::default().rules, Entry::default()),
            inputs,
        }
    }

    /// Each run in the folder `runs`, on the level of its name in `levels`.
    pub fn stored(levels: &str, runs: &str) -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut paths = Vec::from_iter(root.join(runs).read_dir().unwrap().map(|entry| entry.unwrap().path()));
        paths.sort();
        let film = |path: &Path| {
            let name = path.file_name()?.to_str()?.strip_suffix(".run.toml")?;
            let loaded = LoadedLevel::load(&root.join(levels).join(format!("{name}.toml"))).unwrap();
            let run = Run::load(path, &Config::default().rules).unwrap();
            Some(Self {
                name: name.into(),
                art: Art::of(&loaded.content),
                start: run.start(loaded.level),
                inputs: run.inputs.iter().collect(),
            })
        };
        paths.iter().filter_map(|path| film(path)).collect()
    }

    /// Plays it, and has `send` turn each frame into bytes.
    pub fn measure(
        &self,
        size: Size,
        painter: Painter,
        view: View,
        cell: Option<CellSize>,
        mut send: impl FnMut(&mut FrameBuffer) -> Vec<u8>,
    ) -> Cost {
        let (config, mut world) = (Config::default(), self.start.clone());
        let mut game_view = GameView::new(self.art.clone(), &config.camera);
        let (mut cost, mut frames) = (Cost::default(), Vec::new());
        for &input in &self.inputs {
            let step = world.step(input);
            game_view.tick(&world, &step);
            let (title, coins, score) = (&*world.level().name, world.coins(), world.score());
            let hud = Some(Hud { title, lives: Some(3), coins, score, is_running: true, ..Hud::default() });
            let how = RenderOptions {
                hud,
                view,
                cell,
                ..RenderOptions::new(painter, ColorDepth::TrueColor, &config.display)
            };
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
        Cost { first: frames.remove(0), frames, ..cost }
    }
}

#[derive(Default)]
pub struct Cost {
    /// The rest leave this frame out.
    pub first: Vec<u8>,
    pub frames: Vec<Vec<u8>>,
    pub painting: Duration,
    pub encoding: Duration,
}

impl Cost {
    pub fn bytes(&self) -> usize {
        self.frames.iter().map(Vec::len).sum()
    }

    /// The bytes that `tilehop serve` makes of the frames, and the time that its compressor takes.
    pub fn on_the_socket(&self) -> (usize, Duration) {
        let mut stream = Compress::None;
        Compression::Zlib.init_compress(&mut stream);
        self.compressed(stream)
    }

    /// The bytes that OpenSSH's server would make of them for `ssh -C`. It compresses harder.
    pub fn through_openssh(&self) -> usize {
        self.compressed(Compress::Zlib(flate2::Compress::new(flate2::Compression::new(6), true))).0
    }

    fn compressed(&self, mut stream: Compress) -> (usize, Duration) {
        const CHANNEL_DATA: u8 = 94;
        let mut packet = Vec::new();
        let start = Instant::now();
        let sizes = self.frames.iter().filter(|frame| !frame.is_empty()).map(|frame| {
            let payload = [&[CHANNEL_DATA, 0, 0, 0, 0][..], &(frame.len() as u32).to_be_bytes(), frame].concat();
            let compressed = stream.compress(&payload, &mut packet).unwrap().len();
            // With ChaCha20-Poly1305: the length, blocks of eight with at least five bytes for padding, and the tag.
            4 + (compressed + 5).next_multiple_of(8) + 16
        });
        (sizes.sum(), start.elapsed())
    }

    /// In kB/s.
    pub fn rate(&self, bytes: usize) -> f64 {
        bytes as f64 * f64::from(TICKS_PER_SECOND) / self.frames.len() as f64 / 1000.0
    }

    /// For each frame.
    pub fn micros(&self, time: Duration) -> f64 {
        time.as_secs_f64() / self.frames.len() as f64 * 1e6
    }
}
