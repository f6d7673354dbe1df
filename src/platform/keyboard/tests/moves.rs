//! Every move, made with key presses alone.

use super::*;
use crate::game::level::LoadedLevel;
use crate::sim::{Entry, Event, Hero, Move, Rules, World};
use crate::support::Source;

/// The hero after each tick of five seconds, and all that happened.
struct Film {
    heroes: Vec<Hero>,
    events: Vec<Event>,
}

impl Film {
    fn shoot(mode: KeyMode, moves: &str, tiles: &str, arrivals: &[(u32, char)]) -> Self {
        let moves = String::from_iter(moves.split_whitespace().map(|name| format!("{name} = true\n")));
        let text = format!("tiles = '''{tiles}'''\n[moves]\n{moves}");
        let level = LoadedLevel::parse(Source::new("test", &text)).unwrap().level;
        let mut world = World::new(level, &Rules::default(), Entry::default());
        let mut keyboard = Script::new(mode, X11, arrivals);
        let mut film = Film { heroes: Vec::new(), events: Vec::new() };
        for tick in 0..TICKS {
            film.events.extend(world.step(keyboard.input(tick, &world.footing())).events);
            film.heroes.push(*world.hero());
        }
        film
    }

    fn count(&self, is_it: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_it(event)).count()
    }

    fn ticks(&self, is_so: impl Fn(&Hero) -> bool) -> usize {
        self.heroes.iter().filter(|hero| is_so(hero)).count()
    }

    fn height(&self) -> f64 {
        let start = self.heroes[0].hitbox().y;
        self.heroes.iter().map(|hero| start - hero.hitbox().y).fold(0.0, f64::max)
    }

    fn last(&self) -> &Hero {
        self.heroes.last().unwrap()
    }
}

fn in_both_modes(moves: &str, tiles: &str, arrivals: &[(u32, char)]) -> [Film; 2] {
    [KeyMode::Hold, KeyMode::Latch].map(|mode| Film::shoot(mode, moves, tiles, arrivals))
}

const FIELD: &str = "
    .@.......................................F
    ##########################################";

/// `row` over and over, above `bottom`.
fn tower(row: &str, bottom: &str) -> String {
    format!("\n{}{bottom}", format!("{row}\n").repeat(24))
}

#[test]
fn a_second_press_is_a_double_jump_early_or_late_and_a_hold_is_not() {
    let doubles = |film: &Film| film.count(|event| matches!(event, Event::UsedMove { which: Move::DoubleJump, .. }));
    for (key, time) in [(' ', 300), (' ', 600), ('w', 300)] {
        for film in in_both_modes("double_jump", FIELD, &[(100, key), (100 + time, key)]) {
            assert!(doubles(&film) == 1 && film.height() > 5.0, "{key:?} after {time} ms: {}", film.height());
        }
    }
    assert_eq!(in_both_modes("double_jump", FIELD, &held(' ', 0, 3000, X11)).each_ref().map(doubles), [0, 0]);
}

#[test]
fn a_second_press_glides_from_the_full_height_until_a_hop() {
    for film in in_both_modes("glide", FIELD, &[(100, ' '), (300, ' ')]) {
        assert!(film.height() > 3.9 && film.ticks(Hero::is_gliding) > 80);
    }
    for film in in_both_modes("glide", FIELD, &[(100, ' '), (300, ' '), (900, 'e')]) {
        assert!((10..30).contains(&film.ticks(Hero::is_gliding)));
    }
}

#[test]
fn jump_alone_climbs_a_shaft() {
    let jumps = (300..4000).step_by(450).map(|time| (time, ' '));
    let arrivals = Vec::from_iter([(0, 'd')].into_iter().chain(jumps));
    for film in in_both_modes("wall_jump", &tower("#...#.", "#@..#F\n######"), &arrivals) {
        assert!(film.height() > 15.0, "{}", film.height());
    }
}

#[test]
fn a_slide_down_a_wall_outlasts_the_tap() {
    let tiles = format!("\n.@#.{}", tower("..#.", "..#F\n####"));
    for film in in_both_modes("wall_jump", &tiles, &[(0, 'd')]) {
        assert!(film.last().is_sliding_on_wall());
    }
}

#[test]
fn a_dash_is_aimed_by_the_keys_just_before_it() {
    for (keys, aim) in [("", (1, 0)), ("a", (-1, 0)), ("i", (0, -1)), ("id", (1, -1)), ("di", (1, -1)), ("sd", (1, 1))]
    {
        let keys = format!(" {keys}j");
        let arrivals = Vec::from_iter((0..).step_by(120).zip(keys.chars()));
        for film in in_both_modes("dash", &FIELD.replace(".@......", ".......@"), &arrivals) {
            let velocity = film.heroes.iter().find(|hero| hero.is_dashing()).unwrap().velocity();
            let sign = |speed: f64| speed.clamp(-1.0, 1.0) as i32;
            assert_eq!((sign(velocity.x), sign(velocity.y)), aim, "{keys:?}");
        }
    }
}

#[test]
fn a_dash_from_a_ledge_goes_over_it_and_a_held_key_dashes_once() {
    let tiles = FIELD.replacen("######", "####..", 1);
    let film = Film::shoot(KeyMode::Hold, "dash", &tiles, &[vec![(0, 'd')], held('j', 600, 4000, X11)].concat());
    assert_eq!(film.count(|event| matches!(event, Event::UsedMove { which: Move::Dash, .. })), 1);
    assert!(film.last().is_alive() && film.last().hitbox().x > 6.0);
}

#[test]
fn drop_in_the_air_pounds_even_straight_after_a_crouch() {
    for film in in_both_modes("pound", FIELD, &[(0, 's'), (150, ' '), (450, 'c')]) {
        assert_eq!(film.count(|event| matches!(event, Event::UsedMove { which: Move::Pound, .. })), 1);
    }
}

#[test]
fn up_climbs_down_brakes_and_a_jump_leaves_the_ladder() {
    let tiles = tower("..E.......", ".@E......F\n##########");
    let climb = [vec![(0, 'd')], held('w', 150, 2000, X11), vec![(2000, 's')]].concat();
    for film in in_both_modes("", &tiles, &climb) {
        assert!(film.last().is_climbing() && film.height() > 5.0, "{}", film.height());
        assert_eq!(film.heroes[125].hitbox(), film.last().hitbox());
    }
    for film in in_both_modes("", &tiles, &[climb, vec![(2500, 'd'), (2550, ' ')]].concat()) {
        assert!(film.last().hitbox().x > 5.0);
    }
}

#[test]
fn up_is_pressed_anew_together_with_its_jump_as_a_door_needs() {
    let inputs = play(KeyMode::Hold, X11, &[(0, 'i'), (200, 'w')]).inputs;
    let jump = inputs.iter().position(|input| input.contains(Input::JUMP)).unwrap();
    assert_eq!(inputs[jump - 1..=jump], [NONE, UP_AND_JUMP]);
}

#[test]
fn a_tap_looks_up_and_a_latched_one_goes_on_looking() {
    let [hold, latch] = in_both_modes("", FIELD, &[(0, 'i')]);
    assert!(hold.ticks(|hero| hero.looking() < 0.0) > 15 && hold.last().looking() == 0.0);
    assert!(latch.last().looking() < 0.0);
}

#[test]
fn each_press_is_a_stroke_and_the_direction_ends_soon_after_the_last() {
    let water = ";".repeat(30);
    let tiles = tower(&water, &format!(";@{}F\n{}", &water[3..], "#".repeat(30)));
    let film = Film::shoot(KeyMode::Hold, "", &tiles, &[(0, 'd'), (200, ' '), (500, ' '), (800, ' ')]);
    assert!(film.count(|event| matches!(event, Event::Stroked { .. })) >= 2);
    assert!(film.heroes[80].velocity().x > 0.0 && film.heroes[130].velocity().x == 0.0);
}
