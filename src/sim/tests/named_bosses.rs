//! The five bosses with fights of their own, and the jars that they keep.

use super::*;

const BOSSES: [&str; 5] = ["bramble", "scorpion", "crab", "golem", "king"];
const ALL_MOVES: &str = "moves = { wall_jump = true, dash = true, double_jump = true, pound = true, glide = true }";

/// A fight that has begun, with the hero put down in `column`.
fn fight(boss: &str, column: u32) -> Game {
    let tiles = format!("{}#..@...........W...#\n{}", "#..................#\n".repeat(9), "#".repeat(20));
    let more = format!("{ALL_MOVES}\nlegend.W = '{boss}'\n[[objects]]\nkind = 'arena'\nx = 0\ny = 0");
    let mut game = game_with(&tiles, &more).play("3");
    game.world.take_to(HeroId::FIRST, Vec2::new(column.into(), 9.0));
    game
}

fn hits(game: &Game) -> usize {
    game.count(|event| matches!(event, Event::BossHit { .. }))
}

#[test]
fn there_is_no_place_to_stand_still_in_safety() {
    for (boss, column) in BOSSES.into_iter().flat_map(|boss| (1..=18).map(move |column| (boss, column))) {
        let game = fight(boss, column).play("900");
        assert_eq!((game.death(), hits(&game)), (Some(Death::Enemy), 0), "{boss}, from column {column}");
    }
}

#[test]
fn jumping_on_the_spot_never_lands_a_hit_even_for_a_hero_who_cannot_be_hurt() {
    for (boss, column) in BOSSES.into_iter().flat_map(|boss| [1, 6, 10, 15, 18].map(|column| (boss, column))) {
        let mut game = fight(boss, column);
        game.world.heroes[HeroId::FIRST].make_safe(u32::MAX);
        assert_eq!(hits(&game.play(&["30 jump, 7"; 50].join(","))), 0, "{boss}, from column {column}");
    }
}

/// Waits unharmed for a rest, then comes at the boss from `offset` with `script`.
fn strike(mut game: Game, boss: &str, offset: Vec2, script: &str) -> Game {
    game.world.heroes[HeroId::FIRST].make_safe(u32::MAX);
    let mut game = game.until("", |game| game.state(boss) == "rest");
    let at = game.actor(boss).center();
    let inwards = Facing::of(10.0 - at.x);
    game.world.take_to(HeroId::FIRST, at + Vec2::new(offset.x * inwards.sign() - 0.5, offset.y));
    game.play(&script.replace("ahead", if inwards == Facing::Left { "right" } else { "left" }))
}

const STOMP: (Vec2, &str) = (Vec2::new(0.0, -3.0), "30");
const DASH: (Vec2, &str) = (Vec2::new(2.5, 0.0), "2 ahead, 10 ahead dash, 20");
const POUND: (Vec2, &str) = (Vec2::new(0.0, -4.0), "2, 40 down");

#[test]
fn each_falls_to_its_own_moves_in_turn() {
    let plans: [&[_]; 5] = [&[STOMP; 3], &[DASH; 3], &[STOMP; 3], &[POUND; 4], &[STOMP, DASH, POUND, STOMP, DASH]];
    for (boss, blows) in BOSSES.into_iter().zip(plans) {
        let game = blows.iter().fold(fight(boss, 3), |game, &(offset, script)| strike(game, boss, offset, script));
        assert_eq!((hits(&game), game.world.bosses_left), (blows.len(), 0), "{boss}");
    }
}

#[test]
fn the_wrong_move_does_nothing() {
    for (boss, (offset, script)) in [("bramble", DASH), ("scorpion", STOMP), ("golem", STOMP), ("king", DASH)] {
        assert_eq!(hits(&strike(fight(boss, 3), boss, offset, script)), 0, "{boss}");
    }
}

#[test]
fn a_jar_waits_for_the_boss_then_gives_its_move_which_a_checkpoint_keeps() {
    let game = game_with("@qJ..W..!\n#########", "kinds.boss = { speed = 0, windup = 10, health = 1 }").play("100");
    assert!(!game.world.moves().dash);
    let game = game.play("1 fire, 5, 1 fire, 100");
    assert_eq!(game.count(|event| matches!(event, Event::JarBurst { .. })), 1);
    assert!(game.world.sign().is_some_and(|text| text.contains("{dash}")));
    let game = game.play("2 right dash");
    assert!(game.world.hero().is_dashing());
    let game = game.play("120 right");
    let entry = game.world.respawn();
    assert!(game.entering(entry).world.moves().dash);
}
