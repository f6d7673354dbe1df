//! Each thing in `packs/examples` does what its comment says, in its own level.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::game::solve::{Options, Verdict, solve};

fn level(name: &str) -> LoadedLevel {
    LoadedLevel::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("packs/examples/{name}.toml"))).unwrap()
}

/// With a hero who cannot be hurt, standing in the column `x` of the row that they start in.
fn example(name: &str, x: f64) -> Game {
    let mut level = Level::clone(&level(name).level);
    level.start.x = x;
    let mut world = World::new(level.into(), &Rules::default(), Entry::default());
    world.heroes[HeroId::FIRST].make_safe(u32::MAX);
    Game { world, events: Vec::new(), path: Vec::new() }.play("1")
}

#[test]
fn a_saw_goes_to_the_end_of_its_track_and_back() {
    let game = example("saw", 1.0).play("104");
    assert_near(game.actor("saw").body.hitbox.x, 16.0, 0.01);
    assert_near(game.play("105").actor("saw").body.hitbox.x, 9.0, 0.01);
}

#[test]
fn a_turret_fires_at_a_hero_in_range_and_at_no_other() {
    assert!(example("turret", 1.0).play("120").actors("pellet").is_empty());
    let game = example("turret", 13.0).until("", |game| !game.actors("pellet").is_empty());
    let pellet = game.actor("pellet");
    let way = game.hitbox().center() - pellet.center();
    assert!((pellet.body.velocity - way * (6.0 / way.length())).length() < 0.01);
}

#[test]
fn a_bird_swoops_on_the_hero_and_goes_back_to_its_perch() {
    let game = example("bird", 12.0).until("", |game| game.actor("bird").body.hitbox.overlaps(game.hitbox()));
    assert_eq!(game.state("bird"), "swoop");
    let bird = game.until("", |game| game.state("bird") == "perch").actor("bird");
    assert_eq!(bird.body.hitbox, bird.home);
}

#[test]
fn a_ghost_moves_only_while_the_hero_looks_away() {
    let watched = example("ghost", 5.0).play("60");
    let place = watched.actor("ghost").center();
    assert_eq!(place, watched.actor("ghost").home.center());
    let turned = watched.play("3 left, 60");
    assert_near((turned.actor("ghost").center() - place).length(), 3.0, 0.2);
    let again = turned.play("3 right, 2");
    let place = again.actor("ghost").center();
    assert_eq!(again.play("60").actor("ghost").center(), place);
}

#[test]
fn a_throwers_nut_goes_up_and_comes_down_on_the_hero() {
    let game = example("thrower", 12.0).until("", |game| !game.actors("nut").is_empty());
    assert!(game.actor("nut").body.velocity.y < 0.0);
    let game = game.until("", |game| game.actor("nut").body.hitbox.overlaps(game.hitbox()));
    assert!(game.actor("nut").body.velocity.y > 0.0);
}

#[test]
fn a_mole_waits_leaps_out_gives_chase_and_digs_in() {
    assert_eq!(example("mole", 1.0).play("200").state("mole"), "wait");
    let game = example("mole", 10.0).until("", |game| game.state("mole") == "run").play("15");
    let mole = game.actor("mole");
    assert!(mole.center().y < mole.home.y - 1.0 && mole.center().x < mole.home.center().x);
    assert_eq!(game.play("170").state("mole"), "wait");
}

#[test]
fn a_crate_is_pushed_onto_a_plate_and_holds_it_once_the_hero_has_gone() {
    let is_open = |game: &Game| game.world.progress().channels.contains(1);
    let game = example("crate", 1.0).play("60 right");
    assert!(!is_open(&game));
    let game = game.play("400 right, 120 left");
    assert_eq!((game.actor("crate").body.hitbox.x, is_open(&game)), (17.0, true));
}

#[test]
fn a_block_crumbles_under_a_hero_and_comes_back() {
    let count = |game: &Game, state| game.world.states().filter(|&(_, other)| other == state).count();
    let game = example("crumble", 11.0).play("30");
    assert_eq!((count(&game, "crack"), game.feet().y), (1, 7.0));
    assert!(game.play("20").feet().y > 7.0);
    let game = example("crumble", 11.0).play("5, 25 left run jump").until("left", |game| game.feet().x < 8.0);
    let game = game.play("60");
    assert_eq!(count(&game, "gone"), 1);
    assert_eq!(count(&game.play("160"), "gone"), 0);
}

#[test]
fn a_tortoise_carries_its_rider_over_spikes_the_way_that_they_face() {
    let game = example("tortoise", 8.0).play("10 jump").until("", |game| game.feet().x > 25.0);
    assert_eq!((game.feet().y, game.state("tortoise")), (6.0, "carry"));
    assert!(game.play("2 left, 60").feet().x < 22.0);
}

#[test]
fn the_toad_wakes_fights_three_phases_and_bursts() {
    let mut game = example("toad", 14.0);
    let mut states = vec![game.state("toad").to_owned()];
    while game.world.bosses_left > 0 && game.world.tick < 3600 {
        let state = game.state("toad");
        if states.last().is_some_and(|last| last != state) {
            states.push(state.into());
            if state == "pant" {
                let over = game.actor("toad").body.hitbox.corner() - Vec2::new(-0.4, 1.5);
                game.world.heroes[HeroId::FIRST].teleport(over, &game.world.terrain);
            }
        }
        game.step(Input::empty());
    }
    let wanted = "wake croak leap pant croak spit croak leap pant croak leap croak spit croak slam pant swell burst";
    assert_eq!((states.join(" ").as_str(), game.world.bosses_left), (wanted, 0));
}

#[test]
fn the_solver_wins_each_level_and_none_has_a_warning() {
    for name in ["saw", "turret", "bird", "ghost", "thrower", "mole", "crate", "crumble", "tortoise", "toad"] {
        let loaded = level(name);
        assert_eq!(loaded.warnings, [], "{name}");
        let report = solve(&loaded.level, &Rules::default(), &Options::default(), &AtomicBool::new(false));
        assert!(matches!(report.verdict, Verdict::Solved(_)), "{name}: {:?}", report.verdict);
    }
}
