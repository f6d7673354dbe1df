use super::*;

#[test]
fn a_hero_at_rest_never_moves() {
    let game = game(FLAT).play("600");
    assert!(
        game.path
            .iter()
            .all(|hero| hero.hitbox() == Rect::new(20.125, 0.0, 0.75, 1.0) && hero.touched() == Sides::BOTTOM)
    );
}

#[test]
fn seams_in_floors_and_ceilings_never_snag() {
    let game = game(
        "
        ####XB##?#X#########
        @...................
        ##XX=#B#?##==#X#####",
    )
    .play("30 right run, 90 right run");
    assert!(game.path[30..].iter().all(|hero| hero.velocity().x == 9.0 && hero.grounded()));
}

#[test]
fn sliding_down_a_wall_never_catches_on_it() {
    let game = game(&format!("@#{}\n##", "\n.#".repeat(8))).play("90 right");
    assert_eq!(game.count(|event| matches!(event, Event::Landed { .. })), 1);
    assert_eq!((game.feet().y, game.world.hero().touched()), (9.0, Sides::RIGHT | Sides::BOTTOM));
}

const FAST: &str = "[physics]\nwalk_speed = 200\nacceleration = 100000\nmax_fall_speed = 200\njump_height = 100\n";

#[test]
fn nothing_is_skipped_at_200_tiles_a_second() {
    let row = |middle: char| format!("@{0}{middle}{0}\n{1}", ".".repeat(30), "#".repeat(62));
    let dash = |middle| game_with(&row(middle), FAST).play("30 right");
    assert_eq!(dash('X').hitbox().right(), 31.0);
    assert_eq!(dash('o').world.coins, 1);
    assert_eq!(dash('^').death(), Some(Death::Spikes));
    assert_eq!(dash('e').death(), Some(Death::Enemy));
    assert_eq!(dash('F').world.outcome, Outcome::Won);

    let thin = format!("{FAST}[[objects]]\nkind = 'barrier'\nx = 20.3\ny = 0\nwidth = 0.01");
    assert_near(game_with(&row('.'), &thin).play("30 right").hitbox().right(), 20.3, 1e-9);
    assert_eq!(game_with(&format!("@{}\n=", "\n.".repeat(99)), FAST).play("90").feet().y, 100.0);
}

#[test]
fn the_sides_are_walls_the_top_is_open_and_below_is_a_fall() {
    let high = game("@..\n###").play("25 left jump");
    assert!(high.hitbox().x == 0.0 && high.hitbox().y < -3.0);
    assert_eq!(game("@..\n#..").play("90 right").death(), Some(Death::Fall));
}

const SHELF: &str = "
    ...
    ===
    ...
    .@.
    ###";

#[test]
fn a_one_way_platform_is_passed_going_up_and_dropped_through_with_down_and_jump() {
    let on_top = game(SHELF).play("60 jump");
    assert_eq!(on_top.feet().y, 1.0);
    let dropped = on_top.play("5 down, 40 down jump");
    assert_eq!((dropped.feet().y, dropped.jumps()), (4.0, 1));
}

#[test]
fn down_and_jump_on_solid_ground_is_a_jump() {
    assert_eq!(game(SHELF).play("5 down jump").jumps(), 1);
}

#[test]
fn a_barrier_is_solid_where_it_is_and_not_where_its_tiles_are() {
    let barrier = "[[objects]]\nkind = 'barrier'\nx = 3.5\ny = 1.25\nwidth = 2.0\nheight = 0.5";
    let level = || game_with("\n........\n@.......\n########", barrier);
    assert_eq!(level().play("90 right").hitbox().right(), 3.5);
    assert_eq!(level().play("90 right, 15 right jump, 60").feet().y, 1.25);
}

#[test]
fn scenery_is_not_solid() {
    assert_eq!(game("@\",THcl:.\n#########").play("200 right").hitbox().right(), 9.0);
}

#[test]
fn a_move_reports_each_axis_and_only_the_tiles_near() {
    let mut game = game("@.#\n###").play("30 right");
    let Motion { x, y, touched } = game.world.step(Input::RIGHT).motion(HeroId::FIRST);
    assert!(x.wanted.right() > 2.0 && x.resolved.right() == 2.0 && y.from == x.resolved);
    assert_eq!(x.checked, TileSpan { left: 1, top: 0, right: 2, bottom: 0 });
    assert_eq!(y.checked, TileSpan { left: 1, top: 0, right: 1, bottom: 1 });
    assert_eq!(touched, Sides::RIGHT | Sides::BOTTOM);
}

#[test]
fn a_reload_keeps_the_hero_in_place_or_moves_them_to_the_nearest_free_spot() {
    let world = game("\n@.....\n######").play("40 right, 40").world;
    let reloaded = |tiles: &str| world.reloaded(game(tiles).world.level().clone(), &Rules::default()).hero().hitbox();
    assert_eq!(reloaded("\n@....o\n######"), world.hero().hitbox());
    assert_eq!(reloaded("\n@.####\n######"), Rect::new(3.125, -1.0, 0.75, 1.0));
    assert_eq!(reloaded("\n@.\n##"), Rect::new(1.125, 0.0, 0.75, 1.0));
}
