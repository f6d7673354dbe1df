//! The settings that change how running and falling feel, and the presets made of them.

use super::*;

fn preset(name: &str) -> Game {
    let Preset { physics, moves, .. } = Preset::all().into_iter().find(|preset| preset.name == name).unwrap();
    let tall = format!("{}{}", "\n#".repeat(30), FLAT.replace(' ', "").trim_end().replace('\n', "\n#"));
    let mut game = game(&tall);
    game.world.retune(game.world.level().clone(), &Rules { physics, moves, ..Rules::default() });
    game
}

/// The floor of [`preset`]'s level.
const FLOOR: f64 = 31.0;

#[test]
fn without_air_friction_a_jump_keeps_its_speed() {
    let speed = |physics| game_with(FLAT, physics).play("60 right run, 50 jump").velocity().x;
    assert_eq!(speed("[physics]\nair_friction = 0"), 9.0);
    assert_near(speed("[physics]\nair_friction = 6"), 4.0, 0.2);
    assert_eq!(speed(""), 0.0);
}

#[test]
fn run_has_its_own_acceleration_once_that_is_set() {
    let speed = |physics, buttons| game_with(FLAT, &format!("[physics]\n{physics}")).play(buttons).velocity().x;
    assert_near(speed("acceleration = 6", "10 right run"), 1.0, 1e-9);
    assert_near(speed("acceleration = 6\nrun_acceleration = 12", "10 right run"), 2.0, 1e-9);
    assert_near(speed("acceleration = 6\nrun_acceleration = 12", "10 right"), 1.0, 1e-9);
}

#[test]
fn apex_hang_lengthens_a_held_jump_but_not_its_height() {
    let jump = |physics| game_with(FLAT, physics).play("1 jump").until("jump", |game| game.world.hero().grounded());
    let (plain, hanging) = (jump(""), jump("[physics]\napex_hang = 0.5"));
    assert_eq!(hanging.height_over(1.0), plain.height_over(1.0));
    assert!(hanging.path.len() >= plain.path.len() + 4);
}

#[test]
fn standing_still_with_down_held_looks_down() {
    assert_eq!(game(FLAT).play("10 down").world.hero().looking(), 0.0);
    assert_eq!(game(FLAT).play("30 down").world.hero().looking(), 1.0);
    assert_eq!(game(FLAT).play("30 up").world.hero().looking(), -1.0);
    assert_eq!(game(FLAT).play("30 up right").world.hero().looking(), 0.0);
}

/// The figures are those of the game's disassembly, in pixels a frame. A tile is 16 pixels.
#[test]
fn classic_has_the_speeds_and_heights_of_super_mario_bros() {
    let tiles_a_second = |pixels: f64| pixels * 60.0 / 16.0;
    let classic = || preset("classic");
    assert_near(classic().play("60 right").velocity().x, tiles_a_second(1.5625), 0.01);
    assert_near(classic().play("60 right run").velocity().x, tiles_a_second(2.5625), 0.01);
    assert_near(classic().play("10 right").velocity().x, tiles_a_second(10.0 * 0.0371), 0.01);
    assert_near(classic().play("10 right run").velocity().x, tiles_a_second(10.0 * 0.0557), 0.01);
    assert_near(classic().play("60 jump").height_over(FLOOR), 4.0, 0.01);
    assert_near(classic().play("60 right run, 60 right run jump").height_over(FLOOR), 5.0, 0.01);
    assert_near(classic().play("1 jump, 60").height_over(FLOOR), 1.3, 0.15);
    assert_near(classic().play("60 right run, 40 jump").velocity().x, tiles_a_second(2.5625), 0.01);
}

/// The figures are those of the game's published player code, in pixels a second. A tile is 8 pixels.
#[test]
fn climber_has_the_speeds_of_celeste() {
    let climber = || preset("climber");
    assert_eq!(climber().play("6 right").velocity().x, 90.0 / 8.0);
    assert_near(climber().play("3 right dash").velocity().x, 240.0 / 8.0, 1e-9);
    assert_eq!(climber().play("9 right dash").velocity().x, 160.0 / 8.0);
    assert_near(climber().play("60 jump").height_over(FLOOR), 28.0 / 8.0, 0.01);
    let high = || climber().play("20 jump, 15 up dash");
    assert_eq!(high().play("25").velocity().y, 160.0 / 8.0);
    assert_eq!(high().play("27 down").velocity().y, 240.0 / 8.0);
    let sliding = climber().play("150 left, 35 left jump, 1 left");
    assert_eq!(sliding.velocity().y, 20.0 / 8.0);
    let kicked = sliding.play("1 left jump");
    assert_near(kicked.velocity().x, 130.0 / 8.0, 0.6);
    assert!(kicked.play("9 left jump").velocity().x >= 90.0 / 8.0);
}
