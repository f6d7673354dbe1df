//! Characters, and doors to other levels.

use super::*;

const MILL: &str = "
    ..%...............
    ..................
    ..@1..............
    ##################";

fn mill() -> Game {
    let miller = "lines = ['One', 'Two'], turns_on = 2, later_on = 1, later = 'Thanks', later_turns_on = 3";
    game_with(MILL, &format!("legend.1 = {{ kind = 'character', name = 'Miller', {miller} }}")).play("2")
}

impl Game {
    fn line(&self) -> Option<&str> {
        self.world.speech(HeroId::FIRST).map(|speech| speech.text)
    }

    fn ask(self) -> Self {
        self.play("1 up jump, 20")
    }

    pub(super) fn channels_on(&self) -> Vec<usize> {
        self.world.progress().channels.iter().collect()
    }
}

#[test]
fn each_press_gives_a_line_and_no_jump_and_the_last_turns_a_channel_on() {
    assert_eq!(mill().world.could_talk_to(HeroId::FIRST), Some("Miller"));
    let game = mill().ask();
    assert_eq!((game.line(), game.channels_on()), (Some("One"), vec![]));
    let game = game.ask();
    assert_eq!((game.line(), game.channels_on()), (Some("Two"), vec![2]));
    let game = game.ask();
    assert_eq!((game.line(), game.jumps()), (None, 0));
    assert_eq!(game.ask().line(), Some("One"));
}

#[test]
fn a_channel_brings_the_later_lines_which_turn_on_both_channels() {
    let game = mill().play("20 jump, 40").ask();
    assert_eq!((game.line(), game.channels_on()), (Some("Thanks"), vec![1, 2, 3]));
}

#[test]
fn a_repeating_key_loses_no_line_and_walking_away_ends_the_talk() {
    let game = mill().play("1 up, 1, 1 up, 1, 1 up, 1");
    assert_eq!(game.line(), Some("One"));
    assert_eq!(game.play("90 right").line(), None);
}

#[test]
fn a_hero_on_their_way_jumps_past() {
    let game = mill().play("5 up jump right");
    assert_eq!((game.line(), game.jumps()), (None, 1));
}

#[test]
fn a_level_door_counts_as_cleared_unless_it_is_locked_or_the_hero_turns_back() {
    let at_door = |more: &str| {
        game_with(FLAT, &format!("[[objects]]\nkind = 'level-door'\nx = 20\ny = 0\nlevel = 'b'\nturns_on = 2\n{more}"))
    };
    let entries = |game: &Game| game.count(|event| matches!(event, Event::EnteredLevelDoor { .. }));
    let cleared = at_door("").play("2, 1 up jump, 30");
    assert_eq!((entries(&cleared), cleared.channels_on(), cleared.jumps()), (1, vec![2], 0));
    assert!(cleared.world.respawn().progress.channels.contains(2));
    let back = at_door("").play("2, 1 up, 1 down, 30");
    assert_eq!((entries(&back), back.channels_on()), (1, vec![]));
    assert_eq!(entries(&at_door("channel = 1").play("2, 1 up, 30")), 0);
}
