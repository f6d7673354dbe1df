use super::*;

fn under(block: &str) -> Game {
    game_with("\n.......\n...Z...\n.......\n.......\n...@...\n#######", &format!("[legend]\nZ = {block}"))
}

#[test]
fn a_coin_is_taken_once() {
    let game = game("@.o..\n#####").play("60 right, 60 left");
    assert_eq!((game.world.coins, game.world.score, game.tile(2, 0)), (1, 50, Tile::Air));
}

#[test]
fn a_block_gives_its_coins_one_bump_at_a_time() {
    let twice = under("{ kind = 'question', count = 3 }").play("30 jump, 10, 30 jump, 10");
    assert_eq!((twice.world.coins, twice.tile(3, 1)), (2, Tile::Question(Content::Coins(1))));
    let emptied = twice.play("30 jump, 10, 30 jump");
    assert_eq!((emptied.world.coins, emptied.tile(3, 1)), (3, Tile::Spent));
}

#[test]
fn a_block_can_hold_each_item() {
    for item in ["mushroom", "fire-flower", "ice-flower", "star", "life"] {
        let game = under(&format!("{{ kind = 'question', contains = '{item}' }}")).play("32 jump");
        assert!((0.5..=1.0).contains(&game.actor(item).body.hitbox.bottom()), "{item} is not on the block");
    }
}

#[test]
fn an_item_comes_out_underneath_a_covered_block() {
    assert_eq!(game("#\nM\n.\n.\n@\n#").play("20 jump, 90").world.hero().form(), Form::Big);
}

#[test]
fn only_a_big_hero_breaks_a_brick_and_only_an_empty_one() {
    assert_eq!(under("'brick'").play("30 jump").tile(3, 1), Tile::Brick(Content::Nothing));
    assert_eq!(under("'brick'").form(Form::Big).play("30 jump").tile(3, 1), Tile::Air);
    assert_eq!(under("{ kind = 'brick', contains = 'coin' }").form(Form::Big).play("30 jump").tile(3, 1), Tile::Spent);
}

#[test]
fn a_hidden_block_is_only_there_from_below() {
    assert_eq!(game("@.h..\n#####").play("90 right").hitbox().right(), 5.0);
    assert_eq!(game("@\nh\n.\n#").play("60").feet().y, 3.0);
    assert_eq!(Scene::tile(&under("'hidden'").world, TilePos::new(3, 1)), Tile::Air);
    assert_eq!(under("'hidden'").play("30 jump").tile(3, 1), Tile::Spent);
}

#[test]
fn a_bump_knocks_off_what_stands_above() {
    let bumped = |top| game_with(&format!("#{top}#\n#B#\n...\n.@.\n###"), "").play("5, 20 jump");
    assert!(bumped('y').actors("spiked").is_empty());
    assert_eq!(bumped('o').world.coins, 1);
}

#[test]
fn a_spring_throws_the_hero_to_its_height() {
    assert_near(game("@\n.\nS").play("90").height_over(2.0), 7.5, 1e-9);
}

#[test]
fn spikes_cost_a_big_hero_one_hit_and_lava_everything() {
    let onto = |tile| game(&format!(".\n@\n.\n{tile}\n#")).form(Form::Big).play("60");
    assert_eq!((onto('^').world.hero().form(), onto('^').death()), (Form::Small, None));
    assert_eq!(onto('~').death(), Some(Death::Lava));
    assert_eq!(game("@.^\n###").play("60 right").death(), Some(Death::Spikes));
}

#[test]
fn a_sign_is_read_from_nearby() {
    let level = || game_with("@....Z.....\n###########", "[legend]\nZ = { kind = 'sign', text = 'Mind the gap' }");
    assert_eq!(level().play("1").world.sign(), None);
    assert_eq!(level().play("60 right").world.sign(), Some("Mind the gap"));
}

#[test]
fn down_on_a_warp_takes_the_hero_there() {
    let game = game_with("@Z...#..\n#||#####", "[legend]\nZ = { kind = 'warp', to = [7, 0] }").play("25 right, 30");
    assert!(game.feet().x < 3.0);
    assert_eq!(game.play("1 down").feet(), Vec2::new(7.5, 1.0));
}

#[test]
fn a_carried_rock_comes_through_a_warp() {
    let level = format!("@q{}\n{}", ".".repeat(98), "#".repeat(100));
    let warp = "[[objects]]\nkind = 'warp'\nx = 0\ny = 0\nto = [90, 0]";
    assert_eq!(game_with(&level, warp).play("1 fire, 1, 1 down, 1").actor("rock").center().x, 90.5);
}
