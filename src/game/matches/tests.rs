use std::sync::Arc;

use super::*;
use crate::game::run::Inputs;
use crate::sim::Event;
use crate::support::Source;

/// Holding right passes a checkpoint, takes two lives and a coin, and ends in lava.
const FARM: &str = "tiles = '''\n.@.!.+o+..........F.\n#########~~~########\n'''";
const STROLL: &str = "tiles = '''\n@...!...F\n#########\n'''";

fn start(text: &str) -> Match {
    let level = LoadedLevel::parse(Source::new("level.toml", text)).unwrap();
    let world = World::new(level.level.clone(), &Rules::default(), Entry::default());
    Match::new(level, &world, Entry::default())
}

/// Gives how many ticks it took.
#[track_caller]
fn hold(game: &mut Match, inputs: &[Input], until: impl Fn(&MatchTick) -> bool) -> u32 {
    (1..2000).find(|_| until(&game.step(inputs))).expect("it never came")
}

fn has_ended(turn: &MatchTick) -> bool {
    turn.ended.is_some()
}

#[test]
fn a_fallen_hero_is_back_at_the_checkpoint_within_a_second_and_the_clock_goes_on() {
    let mut game = start(FARM);
    let lived = hold(&mut game, &[Input::RIGHT], has_ended);
    let waited = hold(&mut game, &[], |turn| turn.returned);
    assert!(waited < 60, "{waited}");
    assert_eq!((game.clock(), game.deaths(), game.world().elapsed()), (lived + waited, 1, 0));
    assert_eq!(game.world().hero().hitbox().center().tile().x, 3);
}

#[test]
fn a_press_of_jump_comes_back_at_once_and_is_not_a_jump() {
    let mut game = start(FARM);
    hold(&mut game, &[Input::RIGHT], has_ended);
    assert!(game.step(Input::JUMP).returned);
    let jumps = |turn: MatchTick| turn.step.events.iter().any(|event| matches!(event, Event::Jumped { .. }));
    assert!(!jumps(game.step(Input::JUMP)));
    game.step(Input::empty());
    assert!(jumps(game.step(Input::JUMP)));
}

#[test]
fn nothing_is_gained_twice() {
    let mut game = start(FARM);
    let gains = |game: &mut Match| {
        hold(game, &[Input::RIGHT], has_ended);
        (game.collected().lives(), game.collected().coins(), game.score())
    };
    let first = gains(&mut game);
    assert_eq!((first.0, first.1), (2, 1));
    assert_eq!([gains(&mut game), gains(&mut game)], [first; 2]);
}

#[test]
fn a_restart_forgets_everything_and_builds_nothing() {
    let mut game = start(FARM);
    hold(&mut game, &[Input::RIGHT], has_ended);
    let before = game.world().clone();
    game.restart(Entry::default());
    assert_eq!((game.clock(), game.deaths(), game.collected().coins()), (0, 0, 0));
    assert!(Arc::ptr_eq(before.level(), game.world().level()) && std::ptr::eq(before.rules(), game.world().rules()));
}

#[test]
fn heroes_come_back_together_once_all_have_fallen() {
    let mut game = start(FARM).with_heroes(2);
    hold(&mut game, &[Input::RIGHT], |turn| turn.step.events.iter().any(|event| matches!(event, Event::Died(_))));
    assert_eq!(game.deaths(), 0);
    hold(&mut game, &[Input::empty(), Input::RIGHT], |turn| turn.returned);
    assert_eq!((game.deaths(), game.world().heroes().living().count()), (1, 2));
}

#[test]
fn the_clock_stops_at_a_win_and_the_recording_ends_the_same_way() {
    let mut game = start(STROLL);
    let took = hold(&mut game, &[Input::RIGHT], has_ended);
    game.step(Input::LEFT);
    let run = game.run();
    assert_eq!((game.clock(), run.inputs.ticks()), (took, took));
    assert_eq!(run.finish(game.level().level.clone()).outcome(), Outcome::Won);
}

#[test]
fn a_ghost_gives_splits_whether_it_is_ahead_or_behind() {
    let late_by = |ticks| std::iter::repeat_n(Input::empty(), ticks).chain([Input::RIGHT; 200]);
    for (dawdle, expected) in [(10, -20), (45, 15)] {
        let mut game = start(STROLL);
        let mut ghost = Ghost::new(game.world().clone(), &Inputs::from_iter(late_by(30)));
        let mut splits = Vec::new();
        for input in late_by(dawdle) {
            ghost.step();
            splits.extend(game.step(input).step.events.iter().filter_map(|event| ghost.split(event)));
        }
        assert_eq!(splits, [expected; 2]);
    }
}
