//! What follows a clear: its prizes, the map and its wind, and the credits.

use std::time::Duration;

use super::{Home, Rig, SHORT};
use crate::game::config::Painter;
use crate::platform::terminal::Application;

/// Holding right takes the first of its two gems.
const PRIZED: &str = "name = 'Prized'\nmedals = { gold = 0.1, silver = 30 }\nlegend.g = 'gem'\ntiles = '''\ng.....\n......\n......\n@.g..F\n######\n'''";
const JAR: &str = "name = 'Jar'\nlegend.J = 'jar'\ntiles = '''\n@.J..F\n######\n'''";

fn in_characters() -> Home {
    let mut home = Home::new();
    home.config.display.render = Some(Painter::Chars);
    home
}

fn pack(home: Home, outline: &str, levels: &[&str]) -> Home {
    home.write("pack/pack.toml", outline);
    for (name, level) in ["a", "b", "c"].iter().zip(levels) {
        home.write(&format!("pack/{name}.toml"), level);
    }
    home
}

/// Holds right to the flag, and goes on from the clear panel.
fn clear(rig: &mut Rig) -> &mut Rig {
    rig.finish("d").sees("Level clear").tap("\n")
}

#[test]
fn a_clear_shows_its_medal_and_then_its_gems() {
    let (gem, hollow) = (r"/_/\_\", r"/    \");
    let mut rig = in_characters().play(PRIZED);
    rig.hold_until("d", "Level clear").lacks("(S)").lacks(gem);
    rig.ticks(33).sees("(S)").lacks(gem);
    rig.finish("").sees("(S)").sees(gem).sees(hollow).sees("1 of 2");
}

#[test]
fn the_prizes_move_in_every_painter_and_never_push_the_figures_out() {
    for (painter, (columns, rows)) in
        Painter::ALL.into_iter().flat_map(|it| [(40, 14), (80, 24), (160, 45)].map(|size| (it, size)))
    {
        let mut home = Home::new();
        home.config.display.render = Some(painter);
        let mut rig = home.play(PRIZED);
        let first = rig.resize(columns, rows).press('d').ticks(110).hold_until("", "Level clear").buffer();
        let last = rig.finish("d").sees("silver").sees("Coins").buffer();
        let top = rig.text().lines().position(|line| line.contains("Level clear")).unwrap() as u16;
        let is_changed = |y| (columns / 2 - 15..columns / 2 + 15).any(|x| first[(x, y)] != last[(x, y)]);
        assert!(columns == 40 || (top + 1..top + 10).any(is_changed), "{painter:?} at {columns}x{rows}");
    }
}

#[test]
fn a_game_returns_to_one_map_and_one_press_goes_on() {
    let outline = "levels = [{ file = 'a.toml', world = 'Hills' }, 'b.toml', 'c.toml']";
    let mut rig = pack(Home::new(), outline, &[SHORT, PRIZED, JAR]).title();
    clear(rig.tap("\n\n")).sees("Levels 1/3").sees("Prized").sees("Enter continue");
    clear(rig.tap("\n")).sees("Levels 2/3").sees("─ Jar ─");
    rig.tap("\x1b").sees("New game");
}

#[test]
fn a_pack_without_a_map_goes_straight_on() {
    let mut rig = pack(Home::new(), "levels = ['a.toml', 'b.toml']", &[SHORT, PRIZED]).title();
    clear(rig.tap("\n")).sees("Prized").sees("♥ 5");
}

#[test]
fn a_secret_level_is_on_the_way_and_then_a_time_trial() {
    let outline = "levels = ['a.toml', { file = 'b.toml', secret_of = 'a.toml' }, 'c.toml']";
    let secret_exit = format!("{SHORT}\nlegend.F = {{ kind = 'flag', secret = true }}");
    let mut rig = pack(Home::new(), outline, &[&secret_exit, PRIZED, JAR]).title();
    clear(rig.tap("\n")).sees("─ Prized ─").sees("Enter play");
    clear(rig.tap("\n")).sees("─ Jar ─").sees("Enter continue");
    rig.tap("a\n").finish("d").sees("play again").tap("q").sees("─ Prized ─");
}

#[test]
fn the_map_is_still_until_a_jar_is_opened_and_again_once_it_is_left_alone() {
    let outline = "levels = [{ file = 'a.toml', world = 'Hills' }, 'b.toml', 'c.toml']";
    let mut rig = pack(in_characters(), outline, &[SHORT, JAR, JAR]).title();
    assert_eq!(clear(rig.tap("\n\n")).ticks(60).sees("Jars 0/2").sees("F ").app.next_wake(), None);
    let before = clear(rig.tap("\n")).ticks(60).sees("Jars 1/2").text();
    assert_ne!(rig.ticks(30).text(), before);
    assert_eq!(rig.wait(Duration::from_secs(61)).app.next_wake(), None);
    assert!(rig.tap("x").app.next_wake().is_some());
}

#[test]
fn credits_follow_the_ending_and_any_level_that_asks_for_them() {
    let outline = "ending = 'Home.'\nlevels = ['a.toml', { file = 'b.toml', gems = 0, credits = true }]\n\
        credits = [{ heading = 'Cast', text = 'A walker', sprite = ['flag', 'king:walk'] }, { heading = 'The end' }]";
    let mut rig = pack(in_characters(), outline, &[SHORT, PRIZED]).title();
    clear(rig.lacks("Credits").tap("\n")).sees("Home.").tap("\n").sees("A walker").sees("<F");
    rig.finish("").sees("The end").tap("a").sees("Cast").tap("\n\n").sees("- Prized -");
    clear(rig.tap("\n")).sees("Cast").tap("\x1b").sees("Levels 2/2").tap("\x1b").sees("Credits");
}
