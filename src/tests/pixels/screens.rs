//! The whole application, frame after frame.

use ratatui::layout::Size;
use ratatui::style::Color;

use super::{SAMPLER, Window, assert_same};
use crate::game::config::Painter;
use crate::platform::terminal::{Application, Capabilities, CellSize, ImageSupport, Link};
use crate::support::ColorDepth;
use crate::tests::tour::pack;
use crate::tests::{Home, Rig, SHORT, editor};

const CELL: CellSize = CellSize { width: 6, height: 11 };
const KITTY: ImageSupport = ImageSupport { has_protocol: true, is_proven: true, cell: Some(CELL) };

fn kitty() -> Home {
    let mut home = Home::new();
    home.capabilities.images = KITTY;
    home
}

impl Window {
    fn usual() -> Self {
        Self::new(Size::new(80, 24), CELL)
    }

    fn of(rig: &mut Rig) -> Self {
        let mut window = Self::usual();
        window.follow(rig);
        window
    }

    fn follow(&mut self, rig: &mut Rig) -> usize {
        self.show(|frame| rig.app.draw(frame))
    }

    /// Checks that no earlier frame has left a trace, and that no picture lies where text has a background.
    #[track_caller]
    fn check(&mut self, rig: &mut Rig, what: &str) {
        self.follow(rig);
        assert!(self.model.is_showing(), "{what} has no images");
        let (shown, buffer) = (self.screenshot(), rig.buffer());
        assert_same(&shown, &Self::of(rig).screenshot(), self.width(), what);
        for cell in buffer.area.positions().filter(|&cell| buffer[cell].symbol().chars().all(char::is_alphanumeric)) {
            let Color::Rgb(red, green, blue) = buffer[cell].bg else { panic!("{what} has bare text at {cell}") };
            let place = CELL.pixels_of((cell, Size::new(1, 1)).into());
            for (x, y) in [(place.left, place.top), (place.right - 1, place.bottom - 1)] {
                let under = shown[y as usize * self.width() + x as usize];
                assert!(under.is_none_or(|under| under == [red, green, blue]), "{what} has a picture at {cell}");
            }
        }
    }
}

/// A run of `stretches` times 16 tiles, no two of which look alike.
fn long_level(stretches: usize) -> String {
    let bricks = String::from_iter((0..stretches).map(|number| format!("{:.<16}", "B".repeat(1 + number % 13))));
    let (air, ground) = (".".repeat(16 * stretches), "#".repeat(16 * stretches));
    let sky = format!("..{air}.\n").repeat(4);
    format!("tiles = '''\n..{bricks}.\n{sky}.@{air}F\n##{ground}#\n##{ground}#\n'''")
}

#[test]
fn play_leaves_no_trace_and_text_stays_readable() {
    let mut rig = kitty().play(SAMPLER);
    let mut window = Window::of(&mut rig);
    rig.press('d');
    for turn in 0..6 {
        rig.press(' ');
        (0..24).for_each(|_| _ = window.follow(rig.ticks(1)));
        rig.key(' ', crossterm::event::KeyEventKind::Release);
        window.check(&mut rig, &format!("turn {turn}"));
    }
    for (keys, what) in [("o", "the overlay"), ("ot", "the tuning panel"), ("tp", "the pause menu")] {
        let before = rig.text();
        assert_ne!(rig.tap(keys).ticks(1).text(), before);
        window.check(&mut rig, what);
    }
    assert!((0..30).any(|_| window.follow(&mut rig) == 0), "a still picture sends what lies ahead, and then nothing");
}

#[test]
fn the_title_the_map_the_painters_and_the_editor_use_it() {
    let home = pack(kitty(), SHORT, SHORT);
    let (mut rig, mut window) = (home.title(), Window::usual());
    window.check(&mut rig, "the title");
    window.check(rig.choose("World map"), "the map");
    window.check(rig.tap("\x1b").choose("Settings").choose("Painter").sees("auto (pixels)"), "the painters");

    home.write("a.toml", SAMPLER);
    let mut rig = editor::open(&home, "a.toml");
    let mut window = Window::of(&mut rig);
    window.check(rig.tap("+"), "the editor");
}

#[test]
fn the_level_is_sent_ahead_and_freed_behind() {
    let mut rig = kitty().play(&long_level(60));
    let mut window = Window::of(&mut rig);
    rig.press('d').press('x');
    let mut run = |ticks| {
        (0..ticks / 6).for_each(|_| _ = window.follow(rig.ticks(6)));
        (window.model.sent, window.model.sent_late, window.model.bytes_held())
    };
    let (start, end) = (run(600), run(1200));
    assert!(end.0 > start.0 + 10, "{start:?} and then {end:?}");
    assert_eq!(end.1, start.1, "these were sent only as they came into view");

    // In a large window, that much of the level takes more than the terminal is asked to hold.
    let cell = CellSize { width: 24, height: 45 };
    rig.app.set_cell_size(cell);
    let mut large = Window::new(Size::new(80, 24), cell);
    for _ in 0..60 {
        large.follow(rig.ticks(50));
        assert!(large.model.bytes_held() <= 64_000_000);
    }
    assert!(large.model.freed > 0);
}

#[test]
fn another_painter_frees_every_image() {
    let mut rig = kitty().play(SAMPLER);
    let mut window = Window::of(&mut rig);
    window.follow(rig.tap("v"));
    assert_eq!(window.model.bytes_held(), 0);
    window.check(rig.tap("v"), "the picture that came back");
}

#[test]
fn auto_takes_it_only_where_it_is_known_to_be_right_and_a_choice_wherever_it_can_be() {
    let usual = Capabilities { images: KITTY, ..Home::new().capabilities };
    let with = |images| Capabilities { images, ..usual.clone() };
    for (capabilities, by_itself, if_chosen) in [
        (usual.clone(), true, true),
        (with(ImageSupport { is_proven: false, ..KITTY }), false, true),
        (with(ImageSupport { has_protocol: false, ..KITTY }), false, false),
        (with(ImageSupport { cell: None, ..KITTY }), false, false),
        (Capabilities { color: ColorDepth::None, ..usual.clone() }, false, false),
    ] {
        let mut home = Home::new();
        home.capabilities = capabilities;
        assert_eq!(Window::of(&mut home.play(SHORT)).model.is_showing(), by_itself, "{:?}", home.capabilities);
        home.config.display.render = Some(Painter::Pixels);
        assert_eq!(Window::of(&mut home.play(SHORT)).model.is_showing(), if_chosen, "{:?}", home.capabilities);
    }
}

#[test]
fn auto_goes_back_to_cells_on_a_link_that_falls_behind_but_a_choice_stands() {
    for chosen in [None, Some(Painter::Pixels)] {
        let mut home = kitty();
        home.config.display.render = chosen;
        let mut rig = home.play(SAMPLER);
        let mut window = Window::of(&mut rig);
        rig.app.link_changed(Link::Behind);
        rig.app.link_changed(Link::Clear);
        window.follow(&mut rig);
        assert_eq!((window.model.is_showing(), rig.shows("too slow")), (chosen.is_some(), chosen.is_none()));
    }
}
