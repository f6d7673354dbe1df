//! The editor on the largest level: how soon a stroke shows, and how much memory undo takes. Then how soon a key shows
//! among many long lifts, which `-- lifts` measures alone.

use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Size;
use tilehop::internals::game::config::Config;
use tilehop::internals::game::edit::{Document, Draft, Template, between, cell};
use tilehop::internals::game::level::{Grid, LARGEST, LevelFile, MOST_OBJECTS, Object};
use tilehop::internals::platform::terminal::{Application, Capabilities, Dialect, Encoder, FrameBuffer};
use tilehop::internals::sim::{GridSize, Kind, Thing, TilePos, Value, Vec2};
use tilehop::internals::support::Waker;
use tilehop::internals::ui::screens::editor::open_editor;
use tilehop::internals::ui::{App, Context};

const STEPS: i32 = 1000;
const STROKES: u16 = 40;
const FRAME: Duration = Duration::from_micros(16_667);

fn thing(name: &str) -> Thing {
    Thing::plain(Kind::named(name).expect("it is in the catalog"))
}

/// A floor, ledges with coins all the way up, and as many objects as a level may have.
fn largest_level() -> String {
    let (mut grid, floor) = (Grid::filled(LARGEST, '.'), LARGEST.height - 2);
    for pos in LARGEST.span().iter() {
        match ((pos.x + 5 * pos.y) % 23, (floor - pos.y) % 4) {
            _ if pos.y >= floor => grid.set(pos, '#'),
            (..5, 0) => grid.set(pos, '='),
            (..2, 2) => grid.set(pos, 'o'),
            _ => {}
        }
    }
    grid.set(TilePos::new(2, floor - 1), '@');
    grid.set(TilePos::new(LARGEST.width - 3, floor - 1), 'F');
    let walker = |index| Object {
        thing: thing("walker"),
        at: Vec2::new(f64::from(index % 400 * 10 + 12), f64::from(floor - 1 - index / 400 * 20)),
    };
    LevelFile { objects: (0..MOST_OBJECTS as i32).map(walker).collect(), ..LevelFile::new(grid) }.to_toml()
}

/// In megabytes, where the system tells.
fn resident() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// Each in a process of its own, so that it cannot reuse memory that another has freed.
fn undo_memory(kind: &str, path: &Path) {
    let mut draft =
        Draft::parse("largest", &std::fs::read_to_string(path).expect("it was written")).expect("it is valid");
    let brushes = ["ground", "ice", "brick"].map(thing);
    // Takes up what the parser left free, which would otherwise hide the growth.
    let ballast: Vec<Vec<u8>> = (0..200_000).map(|_| vec![1; 256]).collect();
    let before = resident();
    for step in 0..STEPS {
        let (from, brush) = (TilePos::new(step * 37 % 3900, step * 11 % 400), &brushes[step as usize % 3]);
        match kind {
            "strokes" => (0..100).for_each(|along| draft.paint(cell(from.offset(along, along / 2)), brush)),
            "rectangles" => draft.paint(between(from, from.offset(79, 23)), brush),
            _ => draft.paint(LARGEST.span(), brush),
        }
        draft.commit(from);
    }
    let added = resident().zip(before).map_or("unknown".into(), |(after, before)| format!("{:.1} MB", after - before));
    println!("{STEPS} undo steps, {kind:<12} {added} (target: under 10 MB)");
    std::hint::black_box(ballast);
}

/// From a mouse event to the frame's bytes, with the solver and the spare copy at work behind.
fn stroke_latency((width, height): (u16, u16), path: &Path) {
    let data_dir = path.with_file_name(format!("data-{width}"));
    let capabilities = Capabilities { remote: true, ..Capabilities::default() };
    let context = Context::local(Config::default(), Some(data_dir), capabilities, Waker::default());
    let editor = open_editor(path, Template::default(), &context.library).expect("it is valid");
    let mut app = App::new(context, editor);
    let (size, began) = (Size::new(width, height), Instant::now());
    let mut encoder = Encoder::new(size, Dialect::Xterm);
    let mut show = |event| {
        let start = Instant::now();
        app.handle(event, began.elapsed());
        app.advance(began.elapsed());
        assert!(app.needs_redraw());
        let frame_buffer = &mut *FrameBuffer::blank(size);
        app.draw(frame_buffer);
        let (bytes, taken) = (encoder.encode(frame_buffer).len(), start.elapsed());
        std::thread::sleep(FRAME.saturating_sub(taken));
        (taken, bytes)
    };
    show(Event::Resize(width, height));

    let mut times = Vec::new();
    for stroke in 0..STROKES {
        let (button, row) = ([MouseButton::Left, MouseButton::Right][usize::from(stroke % 2)], 3 + stroke / 2 % 8);
        let mouse = |kind, column| Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE });
        for step in 1..10 {
            let kind = if step == 1 { MouseEventKind::Down(button) } else { MouseEventKind::Drag(button) };
            let (taken, bytes) = show(mouse(kind, 8 * step));
            assert!(bytes > 0, "the stroke did not show");
            times.push(taken);
        }
        // A pause, in which the level is looked over.
        (0..stroke % 8 + 1).for_each(|_| _ = show(mouse(MouseEventKind::Up(button), 72)));
    }
    app.interrupt();
    times.sort();
    let [median, high, worst] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "stroke to frame at {width}x{height}: median {median:.2?}, 99% {high:.2?}, worst {worst:.2?} (target: {FRAME:.1?})"
    );
}

/// Lifts that each cross the whole level and come back, several times, so that every one passes through any view.
fn level_of_lifts(count: i32) -> String {
    let size = GridSize { width: LARGEST.width, height: 16 };
    let mut grid = Grid::filled(size, '.');
    (0..size.width).for_each(|x| grid.set(TilePos::new(x, size.height - 1), '#'));
    grid.set(TilePos::new(2, size.height - 2), '@');
    grid.set(TilePos::new(size.width - 3, size.height - 2), 'F');
    let lift = |index: i32| {
        let at = TilePos::new(index * 37 % 4000, index % 10).corner();
        let stops = (0..8).map(|stop| Vec2::new(f64::from(stop % 2 * 4090) - at.x, f64::from(stop % 3)));
        Object { thing: Thing { settings: [("path", Value::Path(stops.collect()))].into(), ..thing("lift") }, at }
    };
    LevelFile { objects: (0..count).map(lift).collect(), ..LevelFile::new(grid) }.to_toml()
}

/// The median time from a key that moves or paints to its frame.
fn key_latency(lifts: i32, folder: &Path) -> std::io::Result<Duration> {
    let path = folder.join(format!("lifts-{lifts}.toml"));
    std::fs::write(&path, level_of_lifts(lifts))?;
    let context =
        Context::local(Config::default(), Some(folder.join("data")), Capabilities::default(), Waker::default());
    let editor = open_editor(&path, Template::default(), &context.library).expect("it is valid");
    let (mut app, size, began) = (App::new(context, editor), Size::new(80, 24), Instant::now());
    app.handle(Event::Resize(size.width, size.height), began.elapsed());
    let mut times = Vec::new();
    for key in [KeyCode::Right, KeyCode::Char(' ')].repeat(20) {
        let start = Instant::now();
        app.handle(Event::Key(key.into()), began.elapsed());
        app.advance(began.elapsed());
        app.draw(&mut *FrameBuffer::blank(size));
        times.push(start.elapsed());
        std::thread::sleep(FRAME);
    }
    app.interrupt();
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!("key to frame with {lifts:>6} long lifts: median {median:.2?}, worst {worst:.2?} (target: {FRAME:.1?})");
    Ok(median)
}

fn main() -> std::io::Result<()> {
    if let [_, flag, kind, path] = &Vec::from_iter(std::env::args())[..]
        && flag == "--undo"
    {
        undo_memory(kind, Path::new(path));
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let (few, many) = (key_latency(1_000, folder.path())?, key_latency(10_000, folder.path())?);
    println!("ten times the lifts take {:.1} times as long (target: at most 10)", many.div_duration_f64(few));
    if std::env::args().any(|word| word == "lifts") {
        return Ok(());
    }
    let path = folder.path().join("largest.toml");
    std::fs::write(&path, largest_level())?;
    println!("{} x {} tiles, {MOST_OBJECTS} objects", LARGEST.width, LARGEST.height);
    for size in [(80, 24), (200, 50)] {
        stroke_latency(size, &path);
    }
    for kind in ["strokes", "rectangles", "whole-level"] {
        std::process::Command::new(std::env::current_exe()?).args(["--undo", kind]).arg(&path).status()?;
    }
    Ok(())
}
