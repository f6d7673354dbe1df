//! Keys, locks, channels and gems, and what a checkpoint keeps of them.

use super::*;
use crate::sim::progress::Gems;

#[test]
fn a_key_opens_one_lock_with_all_its_joined_tiles() {
    let level = "
        ....&...&..
        @.f.&&..&.F
        ###########";
    let locked_out = game(&level.replace('f', ".")).play("120 right");
    assert_eq!(locked_out.hitbox().right(), 4.0);

    let game = game(level).until("right", |game| game.world.keys() == 1).play("200 right");
    assert_eq!([game.tile(4, 0), game.tile(4, 1), game.tile(5, 1)], [Tile::Air; 3]);
    assert_eq!((game.hitbox().right(), game.world.keys()), (8.0, 0));
    assert_eq!(game.count(|event| matches!(event, Event::Unlocked { .. })), 1);
}

#[test]
fn one_heros_key_opens_a_lock_for_another() {
    let mut world = game("f..@..&F\n########").world;
    world.add_hero();
    (0..200).for_each(|_| drop(world.step([Input::LEFT, Input::RIGHT])));
    assert_eq!(world.outcome(), Outcome::Won);
}

#[test]
fn too_many_gems_keys_or_locks_are_refused() {
    for (symbol, name) in [("g.", "gems"), ("f.", "keys"), ("&.", "locks")] {
        let parse = |count| LoadedLevel::parse(Source::new("a", &format!("tiles = '@F{}'", symbol.repeat(count))));
        assert!(parse(64).is_ok());
        assert!(parse(65).err().unwrap().to_string().contains(&format!("too many {name}; the limit is 64")));
    }
}

const SWITCHED: &str = "
    %.......
    ........
    @..x.1.2
    ########";
const WIRING: &str =
    "[legend]\n1 = { kind = 'switch-block', solid = false }\n2 = { kind = 'switch-block', channel = 2 }";
const BUMP: &str = "10 jump, 30";

fn solid(game: &Game) -> [bool; 3] {
    [3, 5, 7].map(|x| game.tile(x, 2).is_solid())
}

#[test]
fn a_switch_flips_the_blocks_of_its_own_channel() {
    let game = game_with(SWITCHED, WIRING);
    assert_eq!(solid(&game), [true, false, true]);
    let game = game.play(BUMP);
    assert_eq!(solid(&game), [false, true, true]);
    assert_ne!(game.world.situation(), game_with(SWITCHED, WIRING).world.situation());
    assert_eq!(solid(&game.play(BUMP)), [true, false, true]);
}

#[test]
fn a_timed_switch_turns_itself_off() {
    let game = game_with(SWITCHED, &format!("{WIRING}\n'%' = {{ kind = 'switch', time = 2 }}"));
    let game = game.until("jump", |game| !solid(game)[0]).play("118");
    assert_eq!(solid(&game), [false, true, true]);
    assert!(game.events.contains(&Event::Ticked));
    assert_eq!(solid(&game.play("1")), [true, false, true]);
}

#[test]
fn a_block_waits_to_shut_until_the_hero_is_out_of_it() {
    let game = game_with(SWITCHED, &format!("{WIRING}\n'%' = {{ kind = 'switch', time = 2 }}")).play(BUMP);
    let game = game.until("right", |game| game.hitbox().x > 2.5).play("200");
    assert_eq!(solid(&game), [false, false, true]);
    assert_eq!(solid(&game.play("60 left")), [true, false, true]);
}

#[test]
fn an_enemy_in_a_block_that_shuts_is_gone() {
    let enemy = "\n[[objects]]\nkind = 'walker'\nx = 5\ny = 2\nspeed = 0";
    let game = game_with(SWITCHED, &(WIRING.to_owned() + enemy)).play("5");
    assert_eq!(game.actors("walker").len(), 1);
    assert_eq!(game.play(BUMP).actors("walker").len(), 0);
}

#[test]
fn a_plate_takes_two_heroes_unless_it_lingers() {
    let level = |linger: u32| {
        game_with("@1....x..F\n##########", &format!("legend.1 = {{ kind = 'plate', linger = {linger} }}"))
    };
    assert_eq!(level(0).play("200 right").world.outcome, Outcome::Playing);
    assert_eq!(level(2).play("200 right").world.outcome, Outcome::Won);

    let mut world = level(0).play("12 right, 30").world;
    world.add_hero();
    (0..200).for_each(|_| drop(world.step([Input::empty(), Input::RIGHT])));
    assert_eq!(world.outcome(), Outcome::Won);
}

const TWO_ARENAS: &str = "
    ......1...........2..
    @q..A.1.!....q..B.2.F
    #####################";
const TWINS: &str = "
    kinds.boss = { speed = 0, windup = 10, health = 1 }
    [legend]
    A = { kind = 'boss', channel = 1 }
    B = { kind = 'boss', channel = 2 }
    1 = { kind = 'gate', channel = 1 }
    2 = { kind = 'gate', channel = 2 }";

#[test]
fn two_arenas_in_a_row_can_be_won_and_a_checkpoint_between_remembers_the_first() {
    let throw = "1 fire, 5, 1 fire, 60";
    let first = game_with(TWO_ARENAS, TWINS).play(throw);
    assert_eq!((first.tile(6, 1), first.tile(18, 1)), (Tile::Air, Tile::Gate));
    let between = first.until("right", |game| game.hitbox().x > 8.0);

    let entry = between.world.respawn();
    let again = between.entering(entry);
    assert_eq!((again.actors("boss").len(), again.tile(6, 1)), (1, Tile::Air));
    let second = again.until("right", |game| game.hitbox().x > 12.0).play("20").play(throw);
    assert_eq!(second.play("200 right").world.outcome, Outcome::Won);
}

#[test]
fn a_death_keeps_every_gem_and_the_keys_from_before_the_checkpoint() {
    let game = game("@.f.!.f.g...g\n##########..#").until("right", |game| game.death().is_some());
    assert_eq!(game.world.keys(), 2);
    let entry = game.world.respawn();
    let again = game.entering(entry);
    assert_eq!((again.world.keys(), again.actors("key").len(), again.actors("gem").len()), (1, 1, 1));
    assert_eq!(again.world.gems(), Gems { taken: vec![0].into(), total: 2 });
}

#[test]
fn a_checkpoint_does_not_keep_a_channel_that_is_only_on_for_a_time() {
    let remembered = |time: u32| {
        let game = game_with("%...\n....\n@.!.\n####", &format!("legend.'%' = {{ kind = 'switch', time = {time} }}"));
        game.play(BUMP).play("40 right").world.respawn().progress.channels.len()
    };
    assert_eq!([remembered(0), remembered(9)], [1, 0]);
}

#[test]
fn a_win_tells_which_exit_it_was_by() {
    let exit =
        |script| game_with("1..@..F\n#######", "legend.1 = { kind = 'flag', secret = true }").play(script).world.exit();
    assert_eq!(["60", "60 right", "60 left"].map(exit), [None, Some(Exit::Main), Some(Exit::Secret)]);
}
