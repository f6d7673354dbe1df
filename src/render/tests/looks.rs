//! Sprites of a level's own, its layers and backdrops, and what shows behind a tile.

use std::path::Path;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect as Area;
use ratatui::style::{Color, Modifier};

use super::{DEPTHS, inputs};
use crate::game::config::Painter;
use crate::game::level::{LoadedLevel, Pack};
use crate::render::{Art, Detail, Picture, Scale, Viewport};
use crate::sim::{Entry, HeroId, Kind, Rules, Shape, TilePos, Vec2, World};
use crate::support::{ColorDepth, Folder, Source};

const RED: Color = Color::Rgb(255, 0, 0);
const GREEN: Color = Color::Rgb(0, 255, 0);
const BLUE: Color = Color::Rgb(0, 0, 255);

/// Each pose is a square of one colour, and a pair of letters.
fn sprite(poses: &[(&str, char, &str)], (width, height): (usize, usize)) -> Vec<u8> {
    let pose = |&(pose, ink, text): &(&str, char, &str)| {
        let pixels = format!("{}\n", ink.to_string().repeat(4 * width)).repeat(4 * height);
        format!("[4 {pose}]\n{pixels}\n[text {pose}]\n{}\n", format!("{}\n", text.repeat(width)).repeat(height))
    };
    format!("ink r #ff0000\nink g #00ff00\nink b #0000ff\ntext r on g\n\n{}", String::from_iter(poses.iter().map(pose)))
        .into()
}

struct Shown {
    art: Art,
    world: World,
    warnings: Vec<String>,
}

fn shown(level: &str) -> Shown {
    let hull = [("fill", 'r', "ff"), ("top", 'r', "tt"), ("corner", 'r', "cc"), ("slope-up", 'g', "/s")];
    let files = [
        ("pack.toml", Vec::new()),
        ("sprites/red.txt", sprite(&[("idle", 'r', "rr")], (1, 1))),
        ("sprites/hull.txt", [sprite(&hull, (1, 1)), b"[text side]\n[.\n".into()].concat()),
        ("sprites/box.txt", sprite(&[("idle", 'r', "bx"), ("spent", 'g', "sp"), ("opened", 'b', "op")], (1, 1))),
        ("sprites/tower.txt", sprite(&[("idle", 'b', "<t")], (16, 16))),
    ];
    let folder = Folder::in_memory(Path::new("p"), files.map(|(name, bytes)| (name.to_owned(), bytes)));
    let content = Pack::unpacked(Path::new("p"), folder).unwrap().content();
    let (art, loaded) = (Art::of(&content), LoadedLevel::parse_with(Source::new("a", level), content).unwrap());
    assert_eq!(art.decode_all(), []);
    let warnings = loaded.warnings.iter().map(|warning| warning.one_line(&loaded.source)).collect();
    Shown { art, world: World::new(loaded.level, &Rules::default(), Entry::default()), warnings }
}

impl Shown {
    fn play(mut self, run: &str) -> Self {
        inputs(run).for_each(|input| _ = self.world.step(input));
        self
    }

    /// Of 20 by 8 tiles.
    fn frame(&self, scale: Scale, depth: ColorDepth, corner: Vec2) -> Buffer {
        let (columns, rows) = scale.tile_cells();
        let viewport = Viewport::new(Area::new(0, 0, 20 * columns, 8 * rows), scale, corner);
        let detail = Detail { parallax: true, area: self.world.area_of(HeroId::FIRST), ..Detail::default() };
        let mut buffer = Buffer::empty(viewport.area);
        Picture::of(&self.art, &self.world, viewport, depth, detail).show(&mut buffer);
        buffer
    }

    fn blocks(&self) -> Buffer {
        self.frame(Scale::smallest(Painter::Blocks), ColorDepth::TrueColor, Vec2::ZERO)
    }

    /// The two characters of each of the first `count` tiles of a row.
    fn row(&self, y: u16, count: u16) -> String {
        let text = self.frame(Scale::Chars, ColorDepth::TrueColor, Vec2::ZERO);
        (0..2 * count).map(|x| text[(x, y)].symbol()).collect()
    }
}

/// The cells of one tile, in a frame of `size` columns a tile.
fn tile(frame: &Buffer, size: u16, (x, y): (u16, u16)) -> Vec<Cell> {
    Area::new(x * size, y * size / 2, size, size / 2).positions().map(|cell| frame[cell].clone()).collect()
}

fn shows(cells: &[Cell], color: Color) -> bool {
    cells.iter().any(|cell| cell.bg == color || cell.fg == color && cell.symbol() != " ")
}

#[test]
fn every_kind_that_is_seen_takes_a_sprite_in_three_ways_and_does_without_one_that_is_missing() {
    for kind in Kind::placeable().filter(|kind| !["air", "start"].contains(&kind.name)) {
        let places = kind.settings().iter().filter(|setting| matches!(setting.shape, Shape::Place));
        let thing =
            format!("kind = '{}'{}", kind.name, String::from_iter(places.map(|it| format!(", {} = [1, 1]", it.name))));
        let level = |symbol: char, rest: String| {
            let rows =
                format!("{}@.......{symbol}..........F\n{}", "\n".repeat(5).replace('\n', ".\n"), "#".repeat(20));
            shown(&format!(
                "tiles = '''\n{}\n'''\n{rest}",
                rows.replace('#', if kind.name == "stone" { "#" } else { "X" })
            ))
            .play("2")
        };
        // A flag's cloth is above the level.
        let seen = |level: &Shown| {
            [level.blocks(), level.frame(Scale::smallest(Painter::Blocks), ColorDepth::TrueColor, Vec2::new(0.0, -8.0))]
        };
        let plain = seen(&level('1', format!("legend.1 = {{ {thing} }}")));
        if plain == seen(&level('.', String::new())) {
            continue;
        }
        let ways = [
            level('1', format!("legend.1 = {{ {thing}, sprite = 'Red' }}")),
            level('.', format!("objects = [{{ {thing}, sprite = 'red', x = 8, y = 5 }}]")),
            level('1', format!("legend.1 = {{ {thing} }}\nkinds.{}.sprite = 'red'", kind.name)),
        ];
        // These change the picture without being in it.
        let is_unseen = ["scroller", "spawner"].contains(&kind.name);
        assert!(ways.iter().all(|way| seen(way) != plain) || is_unseen, "{kind:?}");
        let missing = level('1', format!("legend.1 = {{ {thing}, sprite = 'nothing' }}"));
        assert!(seen(&missing) == plain || kind.is_scenery(), "{kind:?}");
    }
}

#[test]
fn an_unknown_sprite_is_named_where_it_is_written() {
    let level = "tiles = '''\n@1F\n###\n'''\nlegend.1 = { kind = 'walker', sprite = 'towre' }\nkinds.ground.sprite = 'moon:a'\n\
                 backdrop.layer = [{ sprite = 'sun', speed = 0, at = [0, 0] }]\nkinds.coin.sprite = 'usual'";
    let expected =
        [":5:40: there is no sprite `towre`; did you mean `tower`?", ":6:23: there is no sprite `moon`", ":7:30:"];
    let warnings = shown(level).warnings;
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert!(expected.iter().all(|it| warnings.iter().any(|warning| warning.contains(it))), "{warnings:?}");
}

#[test]
fn two_looks_of_ground_share_a_surface_and_are_edged_at_the_seam() {
    let legend = "[legend]\nw = { kind = 'ground', sprite = 'hull' }\nx = { kind = 'ground', sprite = 'hull:top' }\n\
                  u = { kind = 'slope-up', sprite = 'hull' }\nd = { kind = 'slope-down', sprite = 'hull' }";
    let level = shown(&format!("tiles = '''\n@...........F\n##ww.uwd.x.##\n##ww.www.x.##\n'''\n{legend}"));
    assert_eq!(level.row(1, 10), "####ttcc  /stts\\  tt");
    assert_eq!(level.row(2, 10), "####[ff]  [ffff]  tt");
}

#[test]
fn a_block_that_is_spent_and_a_gate_that_is_open_look_it() {
    let level = |sprite: &str| {
        let legend = format!(
            "legend.1 = {{ kind = 'question', sprite = '{sprite}' }}\nlegend.2 = {{ kind = 'lock', sprite = '{sprite}' }}"
        );
        shown(&format!("tiles = '''\n.....\n1.D..\n.....\n@f2.F\n#####\n'''\n{legend}"))
    };
    assert_eq!((level("box").row(1, 1), &level("box").row(3, 3)[4..]), ("bx".into(), "bx"));
    let run = "20 jump, 40, 25 right, 40 left";
    let (own, plain) = (level("box").play(run), level("red").play(run));
    assert_eq!((own.row(1, 1), &own.row(3, 3)[4..]), ("sp".into(), "op"));
    assert_eq!((&plain.row(1, 1)[..], &plain.row(3, 3)[4..]), (&plain.row(1, 3)[4..], "  "));
}

const FIELD: &str =
    "tiles = '''\n.\n.\n.\n.\n.\n.\n.@.................................F\n####################################\n'''\n";

fn layer(rows: &[&str]) -> String {
    format!(
        "'''\n{}{}'''",
        ".\n".repeat(7 - rows.len()),
        String::from_iter(rows.iter().chain(&["."]).map(|row| format!("{row}\n")))
    )
}

#[test]
fn a_large_sprite_shows_though_its_cell_is_far_out_of_view() {
    let object = "objects = [{ kind = 'scenery', sprite = 'tower', x = 26.5, y = 21, dim = false, facing = 'left' }]";
    let level = shown(&format!("{FIELD}{object}"));
    assert!(shows(&tile(&level.blocks(), 4, (19, 6)), BLUE) && !shows(&tile(&level.blocks(), 4, (19, 5)), BLUE));
    assert!(level.row(6, 20).ends_with("  t>"));
    let legend = "legend.1 = { kind = 'scenery', sprite = 'tower', dim = false }\n";
    let far = format!("{}1", ".".repeat(27));
    for level in [
        format!("{FIELD}{legend}layers.back = {}", layer(&[&far])),
        FIELD.replacen("\n.\n", &format!("\n{far}\n"), 1) + legend,
    ] {
        assert!(shows(&tile(&shown(&level).blocks(), 4, (19, 0)), BLUE));
    }
}

#[test]
fn layers_stack_and_a_picture_hangs_on_a_wall() {
    let legend =
        "legend.w = { kind = 'ground', sprite = 'hull' }\nlegend.p = { kind = 'scenery', sprite = 'box:spent' }";
    let (wall, picture) = (layer(&["....www", "....www", "....www"]), layer(&[".....p", "."]));
    let level = shown(&format!("{FIELD}{legend}\nlayers.back = [{wall}, {picture}]"));
    assert_eq!([4, 5].map(|y| level.row(y, 7)), ["        ccttcc", "        [fspf]"]);
    let inset = shown(&format!("{FIELD}{legend}\nlayers.back = {}", layer(&["....www", "....wpw", "....www"])));
    assert_eq!(inset.blocks(), level.blocks());
}

#[test]
fn a_tile_in_a_layer_is_quieter_than_one_that_can_be_touched() {
    let tiles = FIELD.replacen("\n.\n", "\n....X\n", 1);
    let level = shown(&format!("{tiles}layers.back = '......X'\nlayers.front = '........X'"));
    for depth in DEPTHS {
        for (scale, size) in [(Scale::smallest(Painter::Blocks), 4), (Scale::Chars, 2)] {
            let frame = level.frame(scale, depth, Vec2::ZERO);
            let [solid, back, front] = [4, 6, 8].map(|x| tile(&frame, size, (x, 0)));
            assert!(solid != back && solid != front, "{scale:?} {depth:?}");
            if (scale, depth) == (Scale::Chars, ColorDepth::None) {
                assert!(back[0].modifier.contains(Modifier::DIM) && !solid[0].modifier.contains(Modifier::DIM));
            }
        }
    }
    assert_eq!(level.row(0, 7)[12..], *", ");
    let light = |x| match tile(&level.blocks(), 4, (x, 0))[1].bg {
        Color::Rgb(red, green, blue) => u32::from(red) + u32::from(green) + u32::from(blue),
        other => panic!("{other:?}"),
    };
    assert!(light(6) < light(8) && light(8) < light(4));
}

#[test]
fn what_is_in_front_thins_out_over_the_hero_in_every_painter() {
    let hedge = "1".repeat(12);
    let legend = "legend.1 = { kind = 'scenery', sprite = 'box:opened', dim = false }";
    let (open, covered) =
        (shown(FIELD), shown(&format!("{FIELD}{legend}\nlayers.front = {}", layer(&[&hedge, &hedge]))));
    let painters = [Painter::Blocks, Painter::Quadrants, Painter::Octants, Painter::Chars].map(Scale::smallest);
    for scale in painters.into_iter().chain([Scale::new(Painter::Blocks, 8, 1)]) {
        let [open, covered] = [&open, &covered].map(|it| it.frame(scale, ColorDepth::TrueColor, Vec2::ZERO));
        let size = scale.tile_cells().0;
        let (hero, far) = (tile(&covered, size, (1, 6)), tile(&covered, size, (9, 6)));
        let sky = tile(&open, size, (9, 6));
        let is_heros = |color| shows(&tile(&open, size, (1, 6)), color) && !shows(&sky, color);
        assert!(hero.iter().any(|cell| is_heros(cell.fg) || is_heros(cell.bg)), "{scale:?}");
        assert!(far.iter().all(|cell| cell.bg == BLUE || "op".contains(cell.symbol())), "{scale:?}");
    }
}

#[test]
fn a_level_and_an_area_have_their_own_backdrops() {
    let backdrops = "[backdrop]\nsky = 'red'\nlayer = [{ sprite = 'box:spent', speed = 0.5, at = [30, 5], haze = 0 }]\n\
                     [backdrops.Cellar]\nsky = 'blue'\nlayer = []";
    let level = shown(&format!("{FIELD}{backdrops}"));
    assert_eq!(level.blocks()[(0, 0)].bg, RED);
    let among_16 = |backdrop: &str| {
        let frame = shown(&format!("{FIELD}{backdrop}")).frame(
            Scale::smallest(Painter::Blocks),
            ColorDepth::Ansi16,
            Vec2::ZERO,
        );
        frame[(0, 0)].bg
    };
    assert_eq!(among_16("backdrop.sky = '#ff00ff'"), among_16(""));
    assert_eq!(among_16("backdrop.sky = '#ff00ff black'"), Color::Black);
    // It is in the middle of a view of its column, and moves half as fast as the tiles.
    for (left, x) in [(20.0, 9), (12.0, 13)] {
        let frame = level.frame(Scale::smallest(Painter::Blocks), ColorDepth::TrueColor, Vec2::new(left, 0.0));
        let green = Area::new(0, 0, 20, 7).positions().filter(|at| shows(&tile(&frame, 4, (at.x, at.y)), GREEN));
        let green = Vec::from_iter(green.map(|at| TilePos::new(at.x.into(), at.y.into())));
        assert_eq!(green, [TilePos::new(x, 2), TilePos::new(x + 1, 2)]);
    }
    let area = |settings: &str| {
        shown(&format!("{FIELD}objects = [{{ kind = 'area', x = 0, y = 0, {settings} }}]\n{backdrops}"))
    };
    assert_eq!(area("backdrop = 'cellar'").blocks()[(0, 0)].bg, BLUE);
    assert_eq!(area("width = 20").blocks()[(0, 0)].bg, RED);
    assert_ne!(area("theme = 'cave'").blocks()[(0, 0)].bg, RED);
}

#[test]
fn no_sky_shows_through_what_stands_in_water_or_before_a_wall() {
    let room = [
        "####################",
        "#~~~~~~#^^#~~~~~E~~#",
        "#~~~~~~~~~~~===~E~~#",
        "#~oo~~~~~~~~~~~~E~~#",
        "#~oo~~~~~~/#\\~~~E~F#",
        "#@##e#^^#####1#^####",
        "####################",
        "####################",
    ];
    for filler in [";", ":"] {
        let rows = room.join("\n").replace('~', filler).replace('F', "o") + "F";
        let level =
            shown(&format!("tiles = '''\n{rows}\n'''\nlegend.1 = 'spring'\nbackdrop = {{ sky = 'red', layer = [] }}"));
        for level in [level.blocks(), level.play("30").blocks()] {
            let sky = Area::new(0, 1, 20, 6).positions().filter(|at| shows(&tile(&level, 4, (at.x, at.y)), RED));
            assert_eq!(Vec::from_iter(sky), [], "{filler}");
        }
    }
}

#[test]
fn what_stands_above_water_or_a_wall_keeps_the_sky() {
    for filler in [";", ":"] {
        let rows = "@.....#..F\n#.o.=.^..#\n#~~~~~~~~#\n#~~~~~~~~#\n##########".replace('~', filler);
        let level = shown(&format!("tiles = '''\n{rows}\n'''\nbackdrop = {{ sky = 'red', layer = [] }}")).blocks();
        assert!([2, 4, 6].iter().all(|&x| shows(&tile(&level, 4, (x, 1)), RED)), "{filler}");
    }
}
