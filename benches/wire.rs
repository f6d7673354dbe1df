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
#[path = "live/film.rs"]
#[expect(dead_code, reason = "the benchmark of real pixels uses the rest")]
mod film;

use std::cell::Cell;
use std::io::{self, Write};

use film::{Cost, Film};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use tilehop::internals::game::config::{Painter, View};
use tilehop::internals::platform::terminal::{Dialect, Encoder, Surface};
use tilehop::internals::sim::Theme;

const SIZES: [Size; 2] = [Size::new(80, 24), Size::new(200, 50)];

impl Film {
    fn ours(&self, size: Size, painter: Painter) -> Cost {
        let mut encoder = Encoder::new(size, Dialect::Xterm);
        self.measure(size, painter, View::Close, None, |frame_buffer| encoder.encode(frame_buffer))
    }

    fn stock(&self, size: Size) -> Cost {
        let written = Cell::default();
        let (mut backend, mut previous) = (CrosstermBackend::new(Tap(&written)), Buffer::empty(size.into()));
        self.measure(size, Painter::Blocks, View::Close, None, |frame_buffer| {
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

impl Cost {
    fn report(&self, name: &str, size: Size) {
        let (rate, micros) = (|bytes| self.rate(bytes), |time| self.micros(time));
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
        for painter in Painter::ALL.into_iter().filter(|&painter| painter != Painter::Pixels) {
            film.ours(SIZES[0], painter).report(&format!("{}, {}", film.name, painter.name()), SIZES[0]);
        }
    }
    for film in course().iter().filter(|_| wanted("stock")) {
        SIZES.into_iter().for_each(|size| film.stock(size).report(&format!("{}, ratatui", film.name), size));
    }
}
