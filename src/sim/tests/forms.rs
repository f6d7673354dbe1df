use super::*;

#[test]
fn a_mushroom_doubles_the_height_and_down_halves_it_again() {
    let big = game("\n.....\n@m...\n#####").play("30 right");
    assert_eq!((big.world.hero().form(), big.hitbox().h, big.feet().y), (Form::Big, 2.0, 2.0));
    assert_eq!(big.play("1 down").hitbox().h, 1.0);
}

#[test]
fn growing_in_a_one_tile_gap_does_not_trap_the_hero() {
    let inside = game("\n######....\n@.m.......\n##########").play("40 right");
    assert_eq!((inside.world.hero().form(), inside.hitbox().h), (Form::Big, 1.0));
    let outside = inside.play("200 right");
    assert_eq!((outside.hitbox().right(), outside.hitbox().h), (10.0, 2.0));
}

#[test]
fn a_hit_shrinks_with_a_moment_of_safety_and_the_next_one_kills() {
    let hit = game("\n.....\n@...e\n#####").form(Form::Big).until("", |game| game.events.contains(&Event::Hurt));
    let safe = hit.play("119");
    assert_eq!((safe.world.hero().form(), safe.death()), (Form::Small, None));
    assert_eq!(safe.play("400").death(), Some(Death::Enemy));
}

#[test]
fn a_mushroom_does_not_take_a_flower_away() {
    assert_eq!(game("\n....\n@$m.\n####").play("60 right").world.hero().form(), Form::Fire);
}

#[test]
fn fire_runs_faster_and_jumps_higher() {
    assert_near(game(FLAT).form(Form::Fire).play("60 right run").velocity().x, 9.0 * 1.15, 1e-9);
    assert_near(game(FLAT).form(Form::Fire).play("60 jump").height_over(1.0), 4.5, 1e-9);
}

fn facing(enemy: char) -> String {
    format!("\n............\n@..........{enemy}\n############")
}

#[test]
fn fireballs_bounce_and_defeat_even_spiked_enemies() {
    let game = game(&facing('y'))
        .form(Form::Fire)
        .play("1 fire")
        .until("", |game| game.actor("fireball").body.velocity.y < 0.0);
    let game = game.play("60");
    assert_eq!((game.actors("spiked").len(), game.actors("fireball").len(), game.world.score), (0, 0, 200));
}

#[test]
fn a_fireproof_enemy_shrugs_them_off() {
    assert_eq!(
        game_with(&facing('e'), "kinds.walker.fireproof = true")
            .form(Form::Fire)
            .play("1 fire, 70")
            .actors("walker")
            .len(),
        1
    );
}

#[test]
fn only_two_balls_are_out_at_once() {
    assert_eq!(game(FLAT).form(Form::Fire).play("1 fire, 1, 1 fire, 1, 1 fire").actors("fireball").len(), 2);
}

#[test]
fn an_ice_ball_makes_a_block_to_stand_on_until_it_thaws() {
    let frozen = game(&facing('y')).form(Form::Ice).play("1 fire, 60, 130 right");
    let block = frozen.actor("spiked").body.hitbox;
    assert_near(frozen.hitbox().right(), block.x, 1e-9);
    let standing = frozen.play("6 jump, 14 right, 40");
    assert_near(standing.feet().y, block.y, 1e-9);
    assert!(standing.play("120").events.contains(&Event::Hurt));
}

#[test]
fn a_star_defeats_what_it_touches_until_it_runs_out() {
    let game = game("@*..y.e....\n###########").play("120 right");
    assert_eq!((game.death(), game.world.score), (None, 1000 + 200 + 2 * 100));
    assert_eq!(game.play("500").world.hero().star_ticks(), 0);
}

#[test]
fn an_extra_life_is_reported() {
    assert_eq!(game("@+\n##").play("20 right").count(|event| matches!(event, Event::ExtraLife { .. })), 1);
}
