//! What real pixels cost, on the course in each theme and on the stored run of each of the campaign's levels.
//!
//!     cargo bench --features internals --bench pixels [-- course | campaign | start | NAME]
//!
//! Each is played at 60 Hz in the view that `auto` gives, in three windows. Bytes in play are those on the socket of `tilehop serve`,
//! and of OpenSSH's server with `ssh -C`. The first frame's are before compression. Times are for painting and encoding at 200x50.
//! `start` runs the real binary in a pty, and its time includes that of the emulated terminal at the other end.

#[path = "live/course.rs"]
mod course;
#[path = "live/film.rs"]
mod film;
#[cfg(unix)]
#[path = "../tests/binary/harness/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
mod harness;
#[cfg(unix)]
#[path = "live/measure.rs"]
#[expect(dead_code, reason = "the benchmark `live` uses the rest")]
mod measure;

use film::{Cost, Film};
use ratatui::layout::Size;
use tilehop::internals::game::config::{Painter, View};
use tilehop::internals::platform::terminal::{CellSize, Dialect, Encoder};
use tilehop::internals::sim::Theme;

/// 800x504, 1920x1080 and 3800x2100 pixels.
const WINDOWS: [(Size, CellSize); 3] = [
    (Size::new(80, 24), CellSize { width: 10, height: 21 }),
    (Size::new(192, 54), CellSize { width: 10, height: 20 }),
    (Size::new(200, 50), CellSize { width: 19, height: 42 }),
];
const TIMED: (Size, CellSize) = (Size::new(200, 50), CellSize { width: 9, height: 20 });

/// With the most bytes that the terminal held.
fn play(film: &Film, painter: Painter, (size, cell): (Size, CellSize)) -> (Cost, usize) {
    let (mut encoder, mut held) = (Encoder::new(size, Dialect::Xterm), 0);
    let cost = film.measure(size, painter, View::Auto, Some(cell), |frame_buffer| {
        let bytes = encoder.encode(frame_buffer);
        held = held.max(encoder.graphics().bytes_held());
        bytes
    });
    (cost, held)
}

fn figures(film: &Film) -> [f64; 9] {
    let [small, full_hd, large] = WINDOWS.map(|window| play(film, Painter::Pixels, window));
    let on_socket = |(cost, _): &(Cost, usize)| cost.rate(cost.on_the_socket().0);
    let [pixels, blocks] = [Painter::Pixels, Painter::Blocks].map(|painter| {
        let (cost, _) = play(film, painter, TIMED);
        cost.micros(cost.painting + cost.encoding)
    });
    let (raw, first, held) =
        (full_hd.0.rate(full_hd.0.bytes()), small.0.first.len() as f64 / 1e3, full_hd.1 as f64 / 1e6);
    let openssh = large.0.rate(large.0.through_openssh());
    [raw, on_socket(&small), on_socket(&full_hd), on_socket(&large), openssh, first, held, pixels, blocks]
}

fn report<'a>(films: impl Iterator<Item = &'a Film>) {
    let print = |name: &str, row: [f64; 9]| println!("{name:22}{}", row.map(|it| format!("{it:10.1}")).concat());
    let rows = films.map(|film| (film, figures(film))).inspect(|(film, row)| print(&film.name, *row));
    if let Some(worst) = rows.map(|(_, row)| row).reduce(|a, b| std::array::from_fn(|index| a[index].max(b[index]))) {
        print("  at worst", worst);
    }
}

#[cfg(unix)]
fn start() {
    use harness::{Home, Kind, Terminal};

    let home = Home::new();
    home.write("course.toml", &course::level("fields"));
    let first_level = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/first-steps.toml");
    let starts =
        [("the title", &[][..]), ("the course", &["play", "course.toml"]), ("the campaign", &["play", first_level])];
    for ((name, arguments), size) in starts.into_iter().flat_map(|start| [(start, (80, 24)), (start, (240, 67))]) {
        let first_frame = |_| {
            let start = std::time::Instant::now();
            let terminal = Terminal::start(Kind::KittyWithImages, size, home.tilehop(arguments));
            let time = measure::time_until(start, || terminal.screen().frames() > 0);
            assert!(terminal.screen().images.is_showing());
            time
        };
        println!(
            "First frame of {name} at {}x{}: {}",
            size.0,
            size.1,
            measure::spread((0..9).map(first_frame).collect())
        );
    }
}

fn main() {
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let wanted = |part: &str| chosen.is_empty() || chosen.iter().any(|chosen| chosen == part);
    println!(
        "Targets: 12 kB/s on the course and 20 at worst, a first frame of 100 kB in 100 ms, 64 MB, and half-blocks' time."
    );
    let headings = [
        ["raw kB/s", "kB/s at", "kB/s at", "kB/s at", "OpenSSH", "first kB", "held MB", "µs in", "µs in"],
        ["1920x1080", "800x504", "1920x1080", "3800x2100", "3800x2100", "80x24", "1920x1080", "pixels", "blocks"],
    ];
    headings.iter().for_each(|row| println!("{:22}{}", "", row.map(|heading| format!("{heading:>10}")).concat()));
    let parts =
        [("course", Theme::ALL.map(Film::course).into()), ("campaign", Film::stored("levels", "tests/runs/release"))];
    for (part, films) in parts {
        report(films.iter().filter(|film| wanted(part) || wanted(&film.name)));
    }
    #[cfg(unix)]
    if wanted("start") {
        start();
    }
}
