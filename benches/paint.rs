//! How long a frame takes to paint. It should not depend on the level's width.
//!
//!     cargo bench --features internals --bench paint

#[path = "live/course.rs"]
mod course;

use criterion::{Criterion, criterion_group, criterion_main};
use ratatui::layout::Rect;
use tilehop::internals::game::config::{Config, Painter};
use tilehop::internals::game::level::LoadedLevel;
use tilehop::internals::platform::terminal::FrameBuffer;
use tilehop::internals::render::{Art, GameView, Hud, RenderOptions};
use tilehop::internals::sim::{Entry, Input, TICKS_PER_SECOND, World};
use tilehop::internals::support::{ColorDepth, Source};

/// The hero three seconds into a run.
fn running(level: &str, config: &Config) -> World {
    let level = LoadedLevel::parse(Source::new("course", level)).expect("the course is valid").level;
    let mut world = World::new(level, &config.rules, Entry::default());
    for _ in 0..3 * TICKS_PER_SECOND {
        world.step(Input::RIGHT | Input::RUN);
    }
    assert!(world.is_playing());
    world
}

/// The course before a wall of bricks and a row of trees, with bushes in front and houses far away.
fn decorated() -> String {
    let layer = |row: &dyn Fn(usize) -> &'static str| String::from_iter((0..12).map(|y| row(y).repeat(25) + "\n"));
    let wall = layer(&|y| if y > 3 { "BBB." } else { "." });
    let [trees, bushes] = ["T...", "..\"."].map(|row| layer(&|y| if y == 9 { row } else { "." }));
    let layers = format!("[layers]\nback = ['''\n{wall}''', '''\n{trees}''']\nfront = '''\n{bushes}'''\n");
    let backdrop =
        "[backdrop]\nkeep_layers = true\nlayer = [{ sprite = 'house', speed = 0.3, at = [0, 4], width = 9 }]";
    course::repeated("fields", 2) + &layers + backdrop
}

fn paint(criterion: &mut Criterion) {
    let config = Config::default();
    let [short, long] = [course::repeated("fields", 2), course::level("fields")].map(|level| running(&level, &config));
    let decorated = running(&decorated(), &config);
    let how = |painter| RenderOptions {
        hud: Some(Hud::default()),
        ..RenderOptions::new(painter, ColorDepth::TrueColor, &config.display)
    };
    let (small, large) = (Rect::new(0, 0, 80, 24), Rect::new(0, 0, 200, 50));
    let cases = [
        ("200x50", &short, large, how(Painter::Blocks)),
        ("200x50, in a level eleven times as wide", &long, large, how(Painter::Blocks)),
        ("80x24", &short, small, how(Painter::Blocks)),
        ("200x50, with three layers", &decorated, large, how(Painter::Blocks)),
        ("80x24, with three layers", &decorated, small, how(Painter::Blocks)),
        ("80x24, in characters", &short, small, how(Painter::Chars)),
    ];
    for (name, world, area, how) in cases {
        let (mut game_view, mut frame_buffer) =
            (GameView::new(Art::load(), &config.camera), FrameBuffer::blank(area.as_size()));
        criterion
            .bench_function(name, |bencher| bencher.iter(|| game_view.draw(world, &how, area, &mut *frame_buffer)));
    }
    criterion.bench_function("200x50, the first frame, reading the art it needs", |bencher| {
        let mut frame_buffer = FrameBuffer::blank(large.as_size());
        bencher.iter(|| {
            GameView::new(Art::load_afresh(), &config.camera).draw(
                &short,
                &how(Painter::Blocks),
                large,
                &mut *frame_buffer,
            )
        });
    });
}

criterion_group!(benches, paint);
criterion_main!(benches);
