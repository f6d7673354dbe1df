//! Heroes who can take several hits.

use super::*;

const THREE: &str = "[player]\nhit_points = 3\nsafe_time = 0.5";

fn hits(game: &Game) -> usize {
    game.count(|event| *event == Event::Hurt)
}

fn left(game: &Game) -> u32 {
    game.world.hit_points_of(HeroId::FIRST)
}

/// Three hit points, and one lost to a walker who has since gone by.
fn hurt_once(tiles: &str) -> Game {
    game_with(tiles, "[player]\nhit_points = 3").until("right", |game| hits(game) == 1)
}

#[test]
fn a_power_up_goes_first_and_then_each_hit_point() {
    let pen = "\n......\n#@.e.#\n######";
    let shrunk = game_with(pen, THREE).form(Form::Big).until("", |game| hits(game) == 1);
    assert_eq!((shrunk.world.hero().form(), left(&shrunk)), (Form::Small, 3));
    let dead = shrunk.until("", |game| game.death().is_some());
    assert_eq!((hits(&dead), left(&dead)), (3, 0));
    assert_eq!(dead.world.restarted(dead.world.respawn()).hit_points_of(HeroId::FIRST), 3);
}

#[test]
fn a_pit_takes_them_all() {
    assert_eq!(game_with("\n@....\n#...#", THREE).play("120 right").death(), Some(Death::Fall));
}

#[test]
fn a_mushroom_gives_one_back_and_a_new_checkpoint_all() {
    let mushroom = "[player]\nhit_points = 3\n[[objects]]\nkind = 'mushroom'\nx = 12\ny = 1";
    let hurt =
        game_with("\n..............\n@..e.........#\n##############", mushroom).until("right", |game| hits(game) == 1);
    assert_eq!(left(&hurt), 2);
    assert_eq!(left(&hurt.until("right", |game| game.world.hero().form() == Form::Big)), 3);
    assert_eq!(left(&hurt_once("\n@..e....!..\n###########").play("120 right")), 3);
    let at_checkpoint = game_with("\n#@!#\n####", THREE).play("60 right");
    let mut world = at_checkpoint.world;
    world.hurt(HeroId::FIRST, Death::Enemy);
    world.step(Input::empty());
    assert_eq!(world.hit_points_of(HeroId::FIRST), 2);
}

#[test]
fn a_fallen_friend_comes_back_whole_but_stepping_out_heals_nothing() {
    let mut world = game_with(FLAT, THREE).world;
    let second = world.add_hero().unwrap();
    world.hurt(second, Death::Enemy);
    world.step([Input::empty(), Input::AWAY]);
    (0..5).for_each(|_| drop(world.step([Input::empty(); 2])));
    assert_eq!((world.hit_points_of(HeroId::FIRST), world.hit_points_of(second)), (3, 2));
    world.die(second, Death::Fall);
    (0..200).for_each(|_| drop(world.step([Input::empty(); 2])));
    assert_eq!(world.hit_points_of(second), 3);
}
