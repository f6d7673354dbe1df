//! Sloping ground.

use super::*;

const HILLS: &str = r"
    .............................................
    ............./\..............................
    ....../##\../##\.....({##})..../})...........
    .@.../####\/####\..({######})./####\.........
    #############################################";

#[test]
fn the_hero_keeps_to_the_ground_over_crests_and_joins_at_any_speed() {
    for speed in [0.7, 4.7, 9.0, 31.0, 200.0] {
        let physics = format!("[physics]\nwalk_speed = {speed}\nacceleration = 100000");
        for form in [Form::Small, Form::Big] {
            let there = game_with(HILLS, &physics).form(form).until("right", |game| game.feet().x > 40.0);
            let back = there.until("left", |game| game.feet().x < 2.0);
            assert!(back.path.iter().all(Hero::grounded), "at {speed}");
            assert!(back.path.iter().all(|hero| back.world.terrain.is_free(hero.hitbox())), "at {speed}");
        }
    }
}

#[test]
fn enemies_keep_to_the_ground_too() {
    for (kind, more) in [("walker", "speed = 3"), ("sentry", "speed = 3"), ("walker", "speed = 30")] {
        let object = format!("[[objects]]\nkind = '{kind}'\nx = 18\ny = 3\n{more}");
        let mut game = game_with(&HILLS.replace(".@..", ".@#."), &object).play("5");
        let mut highest = f64::MAX;
        for _ in 0..400 {
            game.step(Input::empty());
            let body = game.actor(kind).body;
            assert!(body.grounded() && game.world.terrain.is_free(body.hitbox), "{kind} at {:?}", body.hitbox);
            highest = highest.min(body.hitbox.bottom());
        }
        assert!(highest < 2.1, "{kind} never climbed");
    }
}

#[test]
fn so_do_items_and_shells() {
    let block = "[[objects]]\nkind = 'power-block'\nx = 1\ny = 1";
    let mushroom = game_with(HILLS, block).play("20 jump, 130");
    let shelled = "[[objects]]\nkind = 'shelled'\nx = 1\ny = 3\nspeed = 0";
    let shell =
        game_with(&HILLS.replace(".@..", "....").replacen("..", ".@", 1), shelled).play("60, 20 left, 30 right");
    for (kind, mut game) in [("mushroom", mushroom), ("shelled", shell)] {
        for _ in 0..600 {
            game.step(Input::empty());
            let body = game.actor(kind).body;
            assert!(body.grounded(), "{kind} at {:?}", body.hitbox);
            if body.hitbox.x > 24.0 {
                break;
            }
        }
        assert!(game.actor(kind).center().x > 24.0, "{kind} stopped short");
    }
}

#[test]
fn the_hero_stands_still_on_a_slope_and_is_drawn_with_their_feet_on_it() {
    let standing = game("\n.@.\n./#\n###").play("30");
    assert_eq!(standing.feet(), Vec2::new(1.5, 1.125));
    assert_near(standing.world.hero_figure().hitbox.bottom(), 1.5, 0.01);
}

#[test]
fn the_back_and_the_underside_of_a_slope_are_solid() {
    assert_eq!(game("\n./..@\n#####").play("90 left").hitbox().x, 2.0);
    assert_eq!(game("\n./.\n...\n.@.\n###").play("40 jump").height_over(3.0), 1.0);
}

const RAMP: &str = r"
    .@............................
    #\............................
    ##\...........................
    ###\..........................
    ####\...../...................
    ##############################";

#[test]
fn a_crouch_slides_down_faster_than_a_run() {
    let slid = game(RAMP).play("20").until("down", |game| game.feet().x > 5.5);
    assert!(slid.velocity().x > 14.0, "{:?}", slid.velocity());
    assert_eq!(slid.world.hero().figure().pose, "slide");
    assert!(slid.play("30 right run jump").velocity().x > 11.0);
}

#[test]
fn a_jump_turns_a_run_up_a_slope_into_height() {
    let slid = game(RAMP).play("20").until("down", |game| game.feet().x > 9.9);
    let take_off = slid.feet().y;
    assert!(take_off - slid.play("1 jump").until("jump", |game| game.velocity().y >= 0.0).feet().y > 6.0);
}

#[test]
fn a_slope_is_no_ledge_to_someone_without_key_releases() {
    assert_eq!(game(RAMP).play("20").world.footing().ledge_right, f64::INFINITY);
}

const PLATEAU: &str = r"
    ............/#############################...
    .@........./##############################...
    #############################################";

#[test]
fn a_hero_who_is_fast_enough_flies_off_a_crest_along_the_slope() {
    let over = |buttons| game_with(PLATEAU, "physics.crest_launch = 8").until(buttons, |game| game.feet().x > 25.0);
    assert!(over("right").path.iter().all(Hero::grounded));
    assert_near(over("right run").height_over(0.0), Physics::default().height_of(9.0), 0.01);
}

#[test]
fn a_jump_just_past_a_crest_keeps_what_the_slope_gave() {
    let flying =
        game_with(PLATEAU, "physics.crest_launch = 8").until("right run", |game| !game.world.hero().grounded());
    let height = flying.play("2 right run, 60 right run jump").height_over(0.0);
    assert_near(height, 5.0 + Physics::default().height_of(9.0), 0.05);
}

#[test]
fn crests_never_put_the_hero_in_the_ground() {
    for speed in [2.0, 9.0, 31.0, 200.0] {
        let physics = format!("[physics]\nwalk_speed = {speed}\nacceleration = 100000\ncrest_launch = 1");
        let there = game_with(HILLS, &physics).until("right", |game| game.feet().x > 40.0);
        let back = there.until("left", |game| game.feet().x < 2.0);
        assert!(!back.path.iter().all(Hero::grounded), "at {speed}");
        assert!(back.path.iter().all(|hero| back.world.terrain.is_free(hero.hitbox())), "at {speed}");
    }
}
