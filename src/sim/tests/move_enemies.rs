//! Enemies made for the dash, the pound and swimming.

use super::*;
use crate::sim::Move;

#[test]
fn a_burr_hurts_unless_it_is_dashed_through_and_then_gives_the_dash_back() {
    let level = || game_with("@..u.......\n###########", "moves.dash = true\nkinds.burr.sway = 0");
    assert_eq!(level().play("60 right").death(), Some(Death::Enemy));
    let through = level().play("2 right, 10 right dash, 1 right, 2 right dash");
    assert_eq!(
        (through.death(), through.count(|event| matches!(event, Event::UsedMove { which: Move::Dash, .. }))),
        (None, 2)
    );
}

#[test]
fn an_ironback_shrugs_off_a_stomp_and_cracks_under_a_pound() {
    let level = || game_with("@\n.\n.\n.\nA\n#", "moves.pound = true\nkinds.ironback.speed = 0");
    let stomped = level().play("120");
    assert_eq!((stomped.actors("ironback").len(), stomped.death()), (1, None));
    let pounded = level().play("2, 60 down");
    assert_eq!((pounded.actors("ironback").len(), pounded.death()), (0, None));
}

const POND: &str = "
    @.........
    #;;;;;;;;#
    #;;;;;;n;#
    ##########";

#[test]
fn a_fish_keeps_to_its_water_and_lunges_at_a_swimmer() {
    let mut pond = game(POND);
    for _ in 0..900 {
        pond.step(Input::empty());
        assert!(pond.world.terrain.is_water(pond.actor("fish").center()));
    }
    assert_eq!(pond.death(), None);
    let lunges = |game: &Game| game.actor("fish").body.velocity.length() > 7.9;
    assert_eq!(game(POND).play("20 right").until("", lunges).play("120").death(), Some(Death::Enemy));
}

#[test]
fn a_hero_swims_in_a_flood_of_water() {
    let game = game_with("1.\n..\n.@\n##", "legend.1 = { kind = 'flood', liquid = 'water', height = 3, rise = 0 }");
    assert!(game.play("5").world.hero().is_swimming());
}
