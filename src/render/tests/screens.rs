//! Whole frames of play.

use std::collections::HashSet;

use insta::assert_snapshot;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Color;

use super::{DEPTHS, inputs, world};
use crate::game::config::{Config, Painter};
use crate::render::{Art, GameView, Hud, Other, Phase, PlayerRole, RenderOptions, Tint};
use crate::sim::{ColorRole, Figure, Theme, Vec2, World};
use crate::support::ColorDepth;

const MEADOW: &str = r#"
name = "Meadow"
tiles = '''
..................ooo...................
.................=====..................
.......B?B..............................
.......................||...............
.............X.........||......C........
.T..@...o....X..e......||.^^...C.S..!..F
###################..#######~~##########
###################..###################
'''
[legend]
T = "tree"
"#;

struct Game {
    world: World,
    game_view: GameView,
    config: Config,
}

impl Game {
    fn new(level: &str, run: &str) -> Self {
        let config = Config::default();
        let mut game = Self { world: world(level), game_view: GameView::new(Art::load(), &config.camera), config };
        game.play(run);
        game
    }

    fn play(&mut self, run: &str) {
        for input in inputs(run) {
            let step = self.world.step(input);
            self.game_view.tick(&self.world, &step);
        }
    }

    fn frame(
        &mut self,
        size: (u16, u16),
        painter: Painter,
        depth: ColorDepth,
        adjust: impl Fn(&mut RenderOptions),
    ) -> Buffer {
        let (title, coins, score) = (&self.world.level().name, self.world.coins(), self.world.score());
        let hud = Hud { title, lives: Some(3), coins, score, badges: &["RUN"], ..Hud::default() };
        let mut how = RenderOptions { hud: Some(hud), ..RenderOptions::new(painter, depth, &self.config.display) };
        adjust(&mut how);
        let mut buffer = Buffer::empty(Area::new(0, 0, size.0, size.1));
        self.game_view.draw(&self.world, &how, buffer.area, &mut buffer);
        buffer
    }

    fn plain(&mut self, size: (u16, u16), painter: Painter) -> String {
        text(&self.frame(size, painter, ColorDepth::None, |_| {}))
    }

    fn colored(&mut self, adjust: impl Fn(&mut RenderOptions)) -> Buffer {
        self.frame((80, 24), Painter::Blocks, ColorDepth::TrueColor, adjust)
    }
}

fn text(buffer: &Buffer) -> String {
    let rows = buffer.content.chunks(buffer.area.width.into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n").collect()
}

#[test]
fn characters() {
    assert_snapshot!(Game::new(MEADOW, "56 right").plain((80, 14), Painter::Chars));
}

#[test]
fn half_blocks() {
    assert_snapshot!(Game::new(MEADOW, "1").plain((80, 24), Painter::Blocks));
}

#[test]
fn a_sign_and_a_boss() {
    let level = r#"
        time = 90
        tiles = '''
        ..s@.....W.......G.F
        ####################
        '''
        [legend]
        s = { kind = "sign", text = "Bramble rests after each charge. That is the time to jump on its head." }
        W = { kind = "boss", name = "Bramble" }
    "#;
    assert_snapshot!(Game::new(level, "20 left, 50").plain((80, 14), Painter::Chars));
}

#[test]
fn a_window_too_small() {
    assert_snapshot!(Game::new(MEADOW, "1").plain((30, 6), Painter::Blocks));
}

#[test]
fn the_phases_of_a_tick_against_a_wall() {
    let mut game = Game::new("tiles = '''\n.....#F\n..@..##\n#######\n'''", "60 right");
    let phases = std::iter::successors(Some(Phase::FIRST), |phase| phase.next());
    let frames =
        phases.map(|phase| game.frame((56, 14), Painter::Chars, ColorDepth::None, |how| how.phase = Some(phase)));
    assert_snapshot!(frames.map(|frame| text(&frame).replace("\n\n", "")).collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_overlay_shows_its_three_colours_in_both_painters() {
    for painter in [Painter::Blocks, Painter::Chars] {
        let mut game = Game::new(MEADOW, "1");
        let mut added = HashSet::new();
        for input in ["1 right"; 20].into_iter().chain(["1 right jump"; 20]) {
            game.play(input);
            let [off, on] =
                [false, true].map(|on| game.frame((80, 24), painter, ColorDepth::Ansi16, |how| how.overlay = on));
            let changed = off.content.iter().zip(&on.content).skip(3 * 80).filter(|(off, on)| off != on);
            added.extend(changed.flat_map(|(_, on)| [on.fg, on.bg]));
        }
        let wanted = [Color::LightYellow, Color::LightRed, Color::LightBlue];
        assert!(added.is_superset(&wanted.into()), "{painter:?} {added:?}");
    }
}

#[test]
fn every_colour_suits_the_terminal_and_characters_are_ascii() {
    for theme in Theme::ALL {
        let mut game = Game::new(&format!("theme = '{}'\n{MEADOW}", theme.name()), "56 right");
        for (painter, depth) in DEPTHS.into_iter().flat_map(|depth| Painter::ALL.map(|painter| (painter, depth))) {
            for cell in game.frame((100, 30), painter, depth, |how| how.overlay = true).content {
                let suits = |color| match color {
                    Color::Reset => true,
                    Color::Rgb(..) => depth == ColorDepth::TrueColor,
                    Color::Indexed(index) => depth == ColorDepth::Ansi256 && index >= 16,
                    _ => depth == ColorDepth::Ansi16,
                };
                assert!(suits(cell.fg) && suits(cell.bg), "{cell:?} at {depth:?}");
                assert_eq!(cell.bg == Color::Reset, depth == ColorDepth::None, "the terminal's own colour shows");
                assert!(painter != Painter::Chars || cell.symbol().is_ascii(), "{cell:?}");
            }
        }
    }
}

#[test]
fn any_window_can_be_drawn_and_resized_in_play() {
    let mut game = Game::new(MEADOW, "1");
    for size in [(1, 1), (39, 50), (40, 14), (41, 15), (300, 14), (40, 120), (217, 62), (400, 111)] {
        for painter in [Painter::Blocks, Painter::Octants, Painter::Chars] {
            game.play("7 right jump");
            let frame = text(&game.frame(size, painter, ColorDepth::TrueColor, |how| how.overlay = true));
            assert_eq!(frame.contains("RUN"), size.0 >= 40, "{size:?}");
        }
    }
}

#[test]
fn a_level_can_recolour_each_part_of_each_theme() {
    for theme in Theme::ALL {
        let picture = |colors: &str| {
            Game::new(&format!("theme = '{}'\n{MEADOW}\n[colors]\n{colors}", theme.name()), "1").colored(|_| {})
        };
        let usual = picture("");
        for role in ColorRole::ALL.map(|role| role.name()) {
            let recolored = picture(&format!("{role} = '#12ab34'"));
            assert_ne!(recolored, usual, "{role} in {theme:?}");
        }
    }
}

#[test]
fn particles_come_and_go_and_a_slow_link_is_spared_them() {
    let level = "tiles = '''\n.@o..................F\n######################\n'''";
    let (mut game, mut bare) = (Game::new(level, "16 right"), Game::new(&level.replace('o', "."), "16 right"));
    assert_eq!(game.world.coins(), 1);
    let scene = |game: &mut Game, decoration| game.colored(|how| (how.hud, how.decoration) = (None, decoration));
    assert!(scene(&mut game, true) != scene(&mut bare, true));
    assert!(scene(&mut game, false) == scene(&mut bare, false));
    game.play("60");
    bare.play("60");
    assert!(scene(&mut game, true) == scene(&mut bare, true));
}

#[test]
fn a_slow_link_is_spared_the_backdrop_and_the_scenery() {
    let mut game = Game::new("tiles = '''\n.@..T....H....,.........................F\n#\n'''", "1");
    let picture = game.colored(|how| (how.hud, how.decoration) = (None, false));
    let is_flat = |y| (16..picture.area.width).all(|x| picture[(x, y)] == picture[(16, y)]);
    assert!((0..picture.area.height).all(is_flat), "{}", text(&picture));
}

#[test]
fn the_status_line_follows_the_game_from_frame_to_frame() {
    let mut game = Game::new("tiles = '''\n.@.o..................F\n#######################\n'''", "1");
    let mut status = |inputs, coins, title| {
        game.play(inputs);
        let picture = game.colored(|how| how.hud = Some(Hud { coins, title, ..Hud::default() }));
        text(&picture).lines().next().unwrap().to_owned()
    };
    assert!(status("1", 0, "Meadow").contains("00  "));
    assert!(status("1", 7, "Meadow").contains("07  "));
    assert!(status("57", 7, "Meadow").contains("0:01.00"));
    assert!(status("1", 7, "草原").contains('原'));
}

#[test]
fn a_status_line_whose_stopwatch_has_run_is_the_same_as_a_fresh_one() {
    const TEN_MINUTES: u32 = 36_000;
    let crowded: &[&str] = &["PRACTICE", "ASSIST", "REPLAY", "RUN"];
    for level in ["tiles = '''\n@.F\n###\n'''", "time = 90\ntiles = '''\n@.F\n###\n'''"] {
        for (width, badges) in (40..56).flat_map(|width| [(width, &[][..]), (width, crowded)]) {
            let mut running = Game::new(level, "1");
            for clock in [0, 7, 3599, 3600, 3700, TEN_MINUTES - 1, TEN_MINUTES, TEN_MINUTES + 99, 5] {
                let hud = Some(Hud { clock: Some(clock), badges, ..Hud::default() });
                let draw = |game: &mut Game| {
                    game.frame((width, 14), Painter::Blocks, ColorDepth::TrueColor, |how| how.hud = hud)
                };
                assert_eq!(draw(&mut running), draw(&mut Game::new(level, "1")), "{width} wide at {clock}");
            }
        }
    }
}

#[test]
fn a_stomp_shows_its_points() {
    let mut game = Game::new("tiles = '''\n.@\n.\n#e#......F\n##########\n'''", "28");
    assert!(game.world.score() > 0);
    let picture = text(&game.colored(|how| how.hud = None));
    assert!(picture.contains(&game.world.score().to_string()), "{picture}");
}

#[test]
fn a_bumped_block_rises_and_settles() {
    let mut game = Game::new("tiles = '''\n.B\n.\n.@.......F\n##########\n'''", "1");
    let mut brick_row = || {
        game.play("1 jump");
        game.plain((40, 14), Painter::Chars).lines().position(|line| line.contains("BB")).unwrap()
    };
    let mut rows: Vec<_> = (0..40).map(|_| brick_row()).collect();
    rows.dedup();
    assert_eq!(rows, [10, 9, 10]);
}

#[test]
fn a_ghost_shows_and_never_hides_the_hero() {
    let mut game = Game::new(MEADOW, "1");
    let hero = game.world.hero_figure();
    let ahead = Figure { hitbox: hero.hitbox.moved(Vec2::new(2.0, 0.0)), ..hero };
    let alone = game.colored(|_| {});
    assert_ne!(game.colored(|how| how.ghost = Some(ahead)), alone);
    assert_eq!(game.colored(|how| how.ghost = Some(hero)), alone);
}

#[test]
fn a_back_wall_runs_on_behind_what_interrupts_it() {
    let level = "tiles = '''\nwwwwwww\nww...ww\nww...ww\n@wwwwww.....F\n#############\n'''\n[legend]\nw = 'backwall'";
    let picture = Game::new(level, "1").plain((40, 14), Painter::Chars);
    assert_eq!(picture.matches(", , , , , , ,  ").count(), 3, "{picture}");
}

#[test]
fn others_are_named_and_a_friend_out_of_view_is_pointed_to() {
    let mut game = Game::new(MEADOW, "1");
    let hero = game.world.hero_figure();
    let other = |tag: &str, ahead, role| Other {
        figure: Figure { hitbox: hero.hitbox.moved(Vec2::new(ahead, 0.0)), ..hero },
        tint: Tint::default(),
        tag: tag.into(),
        role,
    };
    let others = [
        other("near", 5.0, PlayerRole::Passerby),
        other("gone", 30.0, PlayerRole::Passerby),
        other("far", 30.0, PlayerRole::Friend),
    ];
    let how = RenderOptions::new(Painter::Blocks, ColorDepth::TrueColor, &game.config.display);
    let mut buffer = Buffer::empty(Area::new(0, 0, 80, 24));
    game.game_view.draw(&game.world, &RenderOptions { others: &others, ..how }, buffer.area, &mut buffer);
    let picture = text(&buffer);
    assert!(picture.contains("near") && picture.contains("far >") && !picture.contains("gone"), "{picture}");
}

#[test]
fn a_dash_leaves_a_trail_that_fades() {
    let mut game = Game::new(&format!("{MEADOW}\n[moves]\ndash = true"), "1, 8 dash");
    let heroes = |game: &mut Game| game.plain((80, 14), Painter::Chars).matches('@').count();
    assert!(heroes(&mut game) > 1);
    game.play("40");
    assert_eq!(heroes(&mut game), 1);
}

#[test]
fn the_readout_shows_what_is_left_of_a_dash_and_covers_no_sign() {
    let level =
        "tiles = '''\n@s............F\n###############\n'''\n[legend]\ns = { kind = 'sign', text = 'Mind the gap' }";
    let mut game = Game::new(&format!("{level}\n[moves]\ndash = true"), "8 right");
    let shown =
        |game: &mut Game| text(&game.frame((80, 24), Painter::Chars, ColorDepth::None, |how| how.overlay = true));
    let standing = shown(&mut game);
    assert!(["coyote ###", "dash #", "Mind the gap"].iter().all(|words| standing.contains(words)), "{standing}");
    game.play("10 jump, 12 dash");
    let spent = shown(&mut game);
    assert!(spent.contains("coyote ---") && spent.contains("dash -"), "{spent}");
}

#[test]
fn an_area_has_its_own_theme_and_hides_what_lies_outside_it() {
    let rooms = |outside: &str, theme: &str| {
        let level = format!(
            "tiles = '''\n{outside}#1.........\n.F.#...@......\n##############\n'''\n\
             legend.1 = {{ kind = 'area', width = 10, height = 3, theme = '{theme}' }}"
        );
        Game::new(&level, "5").colored(|how| how.hud = None)
    };
    assert_eq!(rooms("BoB", "cave"), rooms("...", "cave"));
    assert_ne!(rooms("...", "cave"), rooms("...", "desert"));
}

#[test]
fn the_view_stands_still_in_an_area_of_its_own_width() {
    let floor = "#".repeat(80);
    let level = |lock: bool| {
        let arena = format!("legend.1 = {{ kind = 'area', width = {}, height = 3 }}", if lock { 20 } else { 60 });
        format!("tiles = '''\n{0}1\n{0}..@{0}{0}.F\n{floor}\n'''\n{arena}", ".".repeat(10))
    };
    let ground = |lock, run| {
        let mut game = Game::new(&level(lock), "1");
        game.colored(|_| {});
        game.play(run);
        game.colored(|_| {}).content.split_off(80 * 22)
    };
    assert_eq!(ground(true, "1"), ground(true, "130 right"));
    assert_ne!(ground(false, "1"), ground(false, "130 right"));
}

#[test]
fn water_runs_on_behind_a_coin() {
    let level = "legend.W = 'water'\ntiles = '''\n.......\n@#WWW#F\n##WoW##\n##WWW##\n#######\n'''";
    let colors = |level: &str| {
        let frame = Game::new(level, "1").colored(|how| how.hud = None);
        let middle = frame.content.chunks(80).skip(18).take(2).flat_map(|row| &row[36..44]);
        HashSet::<Color>::from_iter(middle.flat_map(|cell| [cell.fg, cell.bg]))
    };
    let (wet, dry) = (colors(level), colors(&level.replace("W = 'water'", "W = 'air'").replace('o', ".")));
    assert!(dry.iter().all(|color| *color == Color::Reset || !wet.contains(color)), "{wet:?} {dry:?}");
}

#[test]
fn the_status_line_counts_hit_points_and_dashes_in_every_painter() {
    let level = format!("{MEADOW}\n[player]\nhit_points = 3\n[moves]\ndash = true\ndashes = 2");
    let mut game = Game::new(&level, "10 jump, 2 up dash");
    assert!(game.plain((40, 14), Painter::Chars).starts_with(" HP ###  dash >-  "));
    for painter in [Painter::Blocks, Painter::Quadrants, Painter::Sextants, Painter::Octants] {
        assert!(text(&game.frame((80, 24), painter, ColorDepth::TrueColor, |_| {})).contains("HP ■■■  dash »·"));
    }
}
