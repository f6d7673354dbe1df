//! Tables of states, word by word. `examples.rs` has whole things.

use std::sync::atomic::AtomicBool;

use super::*;
use crate::game::solve::{Options, Verdict, solve};

const YARD: &str = "
    #..................#
    #..................#
    #..................#
    #..................#
    #.@.....z..........#
    ####################";

/// `keys` are those of a thing `it`, whose symbol is `z`.
fn with(tiles: &str, keys: &str) -> Game {
    game_with(tiles, &format!("[things.it]\nsymbol = 'z'\n{keys}"))
}

fn is_on(game: &Game, channel: usize) -> bool {
    game.world.progress().channels.contains(channel)
}

fn with_friend_at(mut game: Game, x: f64) -> (Game, HeroId) {
    let friend = game.world.add_hero().unwrap();
    let mut game = game.play("2");
    game.world.heroes[friend].teleport(Vec2::new(x, 4.0), &game.world.terrain);
    (game, friend)
}

#[test]
fn a_state_changes_once_a_tick_at_most() {
    let ring = "when.go = 'next'\nstates = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]";
    let states = ["1", "2", "3"].map(|ticks| with(YARD, ring).play(ticks).state("it").to_owned());
    assert_eq!(states, ["b", "c", "a"]);
}

#[test]
fn a_thing_counts_turns_channels_and_obeys_them() {
    let keys = "states = [
        { name = 'a', when = [{ every = 1, add_count = 1 }, { count = 3, turn_on = 2 }, { channel_on = 2, go = 'b' }] },
        { name = 'b', when = { after = 1, turn_off = 2 } }]";
    let game = with(YARD, keys).play("120");
    assert_eq!((game.state("it"), is_on(&game, 2)), ("a", false));
    let game = game.play("1");
    assert_eq!((game.state("it"), is_on(&game, 2)), ("b", true));
    assert!(!is_on(&game.play("60"), 2));
}

#[test]
fn a_placement_and_a_thing_that_is_like_it_give_its_settings_other_values() {
    let keys = "settings.pace = 1\nstates = [{ name = 'a', move = 'walk', speed = '2 * pace' }]
        [things.quick]\nlike = 'it'\npace = 3\n[legend]\n1 = 'quick'\n2 = { kind = 'it', pace = 2 }";
    let game = with(&YARD.replace("z....", "z.1.2"), keys).play("5");
    let speeds = Vec::from_iter(game.world.actors.iter().map(|actor| actor.body.velocity.x));
    assert_eq!(speeds, [-2.0, -6.0, -4.0]);
}

#[test]
fn a_pickup_gives_to_the_hero_who_touches_it() {
    let keys = "role = 'pickup'\nstates = [{ name = 'a', when = { hit_by = 'touch', give = 'mushroom', die = true } }]";
    let (game, friend) = with_friend_at(with(YARD, keys), 8.0);
    let game = game.play("60");
    assert_eq!([HeroId::FIRST, friend].map(|id| game.world.heroes[id].form()), [Form::Small, Form::Big]);
    assert!(game.actors("it").is_empty());
}

#[test]
fn any_hero_meets_a_condition_and_the_nearest_is_chased() {
    let keys = "touch = 'none'
        states = [{ name = 'a', when = { hero_within = 4, go = 'b' } }, { name = 'b', move = 'chase' }]";
    assert_eq!(with(YARD, keys).play("30").state("it"), "a");
    let game = with_friend_at(with(YARD, keys), 11.0).0.play("30");
    assert!(game.actor("it").center().x > 9.0);
}

#[test]
fn two_heroes_who_push_against_each_other_move_nothing() {
    let (mut game, _) = with_friend_at(with(YARD, "role = 'crate'\nstates = [{ name = 'a' }]"), 9.0);
    game.world.heroes[HeroId::FIRST].teleport(Vec2::new(7.0, 4.0), &game.world.terrain);
    (0..120).for_each(|_| _ = game.world.step([Input::RIGHT, Input::LEFT]));
    assert_near(game.actor("it").body.hitbox.x, 8.0, 0.1);
}

#[test]
fn a_crate_that_is_pushed_into_a_pit_comes_back() {
    let tiles = "
        #.@..z........#
        ########.######";
    let game = with(tiles, "role = 'crate'\nstates = [{ name = 'a' }]");
    let game = game.until("right", |game| game.world.actors.first().is_some_and(|it| it.body.hitbox.y > 0.0));
    let it = game.play("120").actor("it");
    assert_eq!(it.body.hitbox, it.home);
}

#[test]
fn a_search_tells_apart_where_a_crate_is() {
    let start = with(YARD, "role = 'crate'\nstates = [{ name = 'a' }]").play("1");
    let before = start.world.situation().things;
    let walked = start.play("20 right");
    assert_eq!(walked.world.situation().things, before);
    assert_ne!(walked.play("120 right").world.situation().things, before);
}

#[test]
fn the_solver_stomps_a_bell_three_times_to_open_a_gate() {
    let keys = "role = 'friend'\nstomp = 'block'\nstates = [
        { name = 'a', when = [{ hit_by = 'stomp', add_count = 1, go = 'b' }, { count = 3, turn_on = 1 }] },
        { name = 'b', when = { after = 0.3, go = 'a' } }]
        [legend]\nG = { kind = 'gate', channel = 1 }";
    let tiles = format!("#############\n{}#.@..z...G.F#\n#############", "#........G..#\n".repeat(5));
    let level = with(&tiles, keys).world.level().clone();
    let options = Options { budget: 200_000, ..Options::default() };
    let report = solve(&level, &Rules::default(), &options, &AtomicBool::new(false));
    assert!(matches!(report.verdict, Verdict::Solved(_)), "{:?}", report.verdict);
}

#[test]
fn a_carried_thing_is_thrown_and_hurts_an_enemy() {
    let keys = "role = 'pickup'\nstates = [{ name = 'a', carryable = true }]\n[kinds.walker]\nspeed = 0";
    let game = with(&YARD.replace("@.....z", "@z....e"), keys).play("5 right, 1 fire, 20");
    assert!(game.world.hero().carrying);
    assert!(game.play("1 fire, 60").actors("walker").is_empty());
}

#[test]
fn a_solid_thing_can_shoot_from_inside_itself() {
    let keys = "role = 'platform'\nstates = [{ name = 'a', enter = { spawn = 'dart', aim = 'up' } }]
        [things.dart]\nrole = 'missile'\nstates = [{ name = 'a', speed = 4 }]";
    assert_near(with(YARD, keys).play("30").actor("dart").center().y, 2.5, 0.1);
}

#[test]
fn what_spawns_itself_on_every_tick_stops_at_the_limit() {
    let keys = "touch = 'none'\nstates = [{ name = 'a', when = { spawn = 'it', aim = 'both-ways' } }]";
    assert_eq!(with(YARD, keys).play("30").world.actors.len(), 1 + 128);
}

#[test]
fn a_table_spawns_the_makers_missile_before_the_games_of_that_name() {
    let keys = "states = [{ name = 'a', enter = { spawn = 'spear' } }]
        [things.spear]\nrole = 'missile'\nstates = [{ name = 'own' }]";
    assert_eq!(with(YARD, keys).play("5").state("spear"), "own");
}

#[test]
fn a_copy_of_a_named_boss_fights_as_that_does() {
    let copy = include_str!("../../../assets/things/golem.toml").replace("things.golem", "things.twin");
    let [golem, twin] = ["golem", "twin"].map(|name| {
        let mut game = game_with(YARD, &format!("legend.z = '{name}'\n{copy}"));
        game.world.heroes[HeroId::FIRST].make_safe(u32::MAX);
        let game = game.play("20 right, 400");
        (game.actor(name).body.hitbox, game.events)
    });
    assert!(golem.1.iter().any(|event| matches!(event, Event::Slammed { .. })));
    assert_eq!(golem, twin);
}

#[test]
fn a_dying_boss_is_out_of_reach_and_does_its_defeat_once_at_the_end() {
    let keys = "role = 'boss'\nhealth = 1\nstomp = 'hurt'\nphases = [['a']]\ndying = ['b']\ndefeat = { give = 'coin' }
        states = [{ name = 'a' }, { name = 'b', when = { after = 2, go = 'next' } }]";
    let game = with(&YARD.replace("@", ".").replacen("#........", "#.......@", 1), keys).play("100");
    assert_eq!((game.state("it"), game.world.boss_bar().is_some(), game.world.bosses_left), ("b", false, 1));
    let game = game.play("100");
    assert_eq!((game.world.bosses_left, game.death()), (0, None));
    assert_eq!(game.count(|event| matches!(event, Event::Coin { .. })), 1);
}

#[test]
fn the_overlay_is_told_each_things_state() {
    let game = with(YARD, "states = [{ name = 'Lie low' }]").play("1");
    assert_eq!(Vec::from_iter(game.world.states()), [(game.actor("it").body.hitbox, "lie-low")]);
}

#[test]
fn the_overlay_marks_a_thing_as_a_danger_only_while_it_hurts() {
    let keys =
        "role = 'hazard'\nstates = [{ name = 'a', when = { after = 1, go = 'b' } }, { name = 'b', touch = 'none' }]";
    let dangers = |ticks| with(YARD, keys).play(ticks).world.dangers(Rect::new(0.0, 0.0, 20.0, 6.0)).len();
    assert_eq!((dangers("30"), dangers("90")), (1, 0));
}

#[test]
fn an_orbit_begins_at_the_top_and_goes_either_way_round() {
    for (clockwise, x) in [(true, 10.5), (false, 6.5)] {
        let keys = "role = 'hazard'\nstates = [{ name = 'a', move = 'orbit' }]";
        let game = with(YARD, &format!("{keys}\n[legend]\nz = {{ kind = 'it', clockwise = {clockwise} }}")).play("30");
        assert!((game.actor("it").center() - Vec2::new(x, 4.6)).length() < 0.01);
    }
}

#[test]
fn a_server_weighs_a_things_rules_and_its_largest_state() {
    let fits = |states: &str| {
        let tiles = format!("@{}\n#", "z".repeat(40)) + &format!("\n{}", "z".repeat(40)).repeat(4);
        Level::clone(with(&tiles, states).world.level()).limit().is_ok()
    };
    let busy = "{ after = 1, landed = true, count = 9, jump = 1 },".repeat(12);
    assert!(fits("states = [{ name = 'a' }]"));
    assert!(!fits(&format!("states = [{{ name = 'a', when = [{busy}] }}]")));
    assert!(!fits("states = [{ name = 'a' }, { name = 'b', size = [8, 8] }]"));
}

#[test]
fn a_ball_hits_the_solid_thing_that_stops_it() {
    let crate_that_feels = |hit: &str| {
        format!(
            "role = 'crate'\nsize = [1, 2]\nstates = [{{ name = 'a', when = {{ hit_by = '{hit}', turn_on = 2 }} }}]
            [legend]\n'@' = {{ kind = 'start', form = 'fire' }}"
        )
    };
    assert!(is_on(&with(YARD, &crate_that_feels("fire")).play("1 fire, 60"), 2));
    assert!(!is_on(&with(YARD, &crate_that_feels("ice")).play("1 fire, 60"), 2));
}
