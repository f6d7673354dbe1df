use super::*;

fn lift(tiles: &str, settings: &str) -> Game {
    game_with(tiles, &format!("[legend]\nL = {{ kind = 'lift', wait = 0, {settings} }}"))
}

#[test]
fn a_lift_carries_the_hero_every_way_without_a_gap() {
    let game = lift(
        "\n........\n........\n.@......\nL.......\n........\n........",
        "loop = true, speed = 6, path = [[4, -2], [4, 2]]",
    );
    let game = game.play("600");
    assert!(game.path.iter().all(Hero::grounded));
    assert_near(game.hitbox().x - game.actor("lift").body.hitbox.x, 1.125, 1e-6);
}

#[test]
fn a_lift_carries_enemies_too() {
    let game = game_with("\n@..e.....\n#.L......", "kinds.walker.speed = 0").play("120");
    assert_near(game.actor("walker").center().x - game.actor("lift").body.hitbox.x, 1.5, 1e-6);
}

#[test]
fn landing_on_a_fast_rising_lift_does_not_kill() {
    for height in 5..25 {
        let game = lift(&format!(".@.{}\nL..", "\n...".repeat(height)), "speed = 30, path = [[0, -40]]").play("60");
        assert_eq!((game.death(), game.world.hero().grounded()), (None, true));
    }
}

#[test]
fn a_jump_gets_clear_of_a_fast_rising_lift() {
    let game = lift(".@.\nL..", "speed = 25, path = [[0, -200]]").play("10, 15 jump");
    assert!(game.feet().y < game.actor("lift").body.hitbox.y - 2.0);
}

#[test]
fn a_lift_pushes_sideways_instead_of_passing_through() {
    for speed in [2, 30] {
        let game = lift("L...@.........\n##############", &format!("speed = {speed}, path = [[6, 0]]")).play("400");
        assert_near(game.hitbox().x, 9.0, 0.5);
    }
}

#[test]
fn a_squeeze_nudges_where_it_can_and_crushes_only_where_it_cannot() {
    let press = |x: f64| {
        let lift = format!("[[objects]]\nkind = 'lift'\nx = {x}\ny = 0\npath = [[0, 2.5]]");
        game_with("\n......\n......\n..@...\n######", &lift).play("200")
    };
    assert_eq!(press(2.5).death(), None);
    assert_near(press(2.5).hitbox().right(), 2.5, 1e-9);
    assert_eq!(press(1.0).death(), Some(Death::Crushed));
}

#[test]
fn a_big_hero_ducks_under_a_lift_that_leaves_room() {
    let game = lift("\nL..\n...\n...\n.@.\n###", "path = [[0, 2.25]]").form(Form::Big).play("300");
    assert_eq!((game.death(), game.world.hero().form()), (None, Form::Big));
}

#[test]
fn a_one_way_lift_lets_go_at_a_ceiling() {
    assert_eq!(lift("\n###\n...\n.@.\nL..\n###", "one_way = true, path = [[0, -3]]").play("100").death(), None);
}

#[test]
fn a_lift_is_on_time_however_long_it_slept() {
    let level = format!("..L{}\n@\n{}", ".".repeat(120), "#".repeat(123));
    let away = game(&level).play("500 right run");
    assert!(away.actors("lift").is_empty());
    assert_eq!(
        away.play("500 left run").actor("lift").body.hitbox,
        game(&level).play("1000").actor("lift").body.hitbox
    );
}

#[test]
fn a_fallen_platform_comes_back() {
    let dropped = game(&format!("@.\n-#{}", "\n..".repeat(9))).play("45, 40 right jump");
    assert!(dropped.actor("falling-platform").body.hitbox.y > 3.0);
    let later = dropped.play("180");
    assert_eq!((later.actor("falling-platform").body.hitbox.y, later.death()), (1.0, None));
}

#[test]
fn lifts_that_close_on_the_hero_crush_them_in_either_order_along_either_axis() {
    let room = format!("\n{}....@...........\n{}", "................\n".repeat(6), "................\n".repeat(3));
    let lift = |x: f64, y: f64, width: u32, path: &str| {
        format!("[[objects]]\nkind = 'lift'\nx = {x}\ny = {y}\nwidth = {width}\npath = [{path}]\n")
    };
    let floor = "[[objects]]\nkind = 'barrier'\nx = 0\ny = 7\nwidth = 16\n";
    // Each side is a stack, too tall to be slid out of.
    let stack = |x, path| [5.5, 6.0, 6.5].map(|y| lift(x, y, 1, path)).concat();
    let vertical = [lift(2.0, 2.0, 5, "[0, 5]"), lift(2.0, 7.0, 5, "[0, -5]")];
    let horizontal = [stack(1.0, "[5, 0]") + floor, stack(7.0, "[-5, 0]")];
    for [one, other] in [vertical, horizontal] {
        for lifts in [format!("{one}{other}"), format!("{other}{one}")] {
            assert_eq!(game_with(&room, &lifts).play("200").death(), Some(Death::Crushed), "{lifts}");
        }
    }
}

#[test]
fn the_longest_lifts_give_a_search_a_bounded_number_of_landmarks() {
    let path = "[4000, 0], [0, 0], ".repeat(32);
    let tiles = format!("\n{}\n@\n#", "a".repeat(40));
    let world = game_with(&tiles, &format!("legend.a = {{ kind = 'lift', path = [{path}] }}")).world;
    assert!(world.landmarks().len() <= 250_001);
}

#[test]
fn a_belt_never_carries_the_hero_into_an_oncoming_lift() {
    let lift = "[[objects]]\nkind = 'lift'\nx = 8\ny = 0\npath = [[-4, 0]]\nspeed = 1";
    let mut game = game_with("....@.......\n>>>>>>>>>>>>", lift);
    for _ in 0..200 {
        game = game.play("1");
        assert!(game.world.terrain.is_free(game.world.hero().hitbox()), "{:?}", game.world.hero());
    }
}

#[test]
fn a_lift_that_passes_inside_the_floor_leaves_a_standing_hero_there() {
    let lift = "[[objects]]\nkind = 'lift'\nx = 1\ny = 1\nwidth = 2\npath = [[11, 0]]";
    for floor in ["#########.......", "=========......."] {
        let game = game_with(&format!(".....@..........\n{floor}"), lift).play("600");
        assert!(game.path.iter().all(|hero| hero.hitbox() == game.path[0].hitbox()), "{floor}");
    }
}
