use super::*;

#[test]
fn a_jump_has_the_height_and_time_that_were_set() {
    for height in [0.25, 1.0, 2.5, 4.0, 9.0, 60.0] {
        for time in [0.02, 0.05, 0.213, 0.44, 1.0, 3.0] {
            let game =
                game_with(FLAT, &format!("[physics]\njump_height = {height}\ntime_to_apex = {time}")).play("200 jump");
            let apex =
                game.path.iter().position(|hero| 1.0 - hero.hitbox().bottom() == game.height_over(1.0)).unwrap() + 1;
            assert_near(game.height_over(1.0), height, 1e-9);
            assert_near(apex as f64, time * 60.0, 1.0 + 1e-9);
        }
    }
}

#[test]
fn gravity_and_jump_velocity_may_stand_in() {
    let game = game_with(FLAT, "[physics]\ngravity = 50\njump_velocity = 20").play("60 jump");
    assert_near(game.height_over(1.0), 4.0, 1e-9);
}

fn wall(height: u32, run_up: usize) -> String {
    let row = |start: &str| format!("\n{start}{}########", ".".repeat(run_up));
    row(".").repeat(height as usize - 1) + &row("@") + "\n" + &"#".repeat(run_up + 9)
}

#[test]
fn a_jump_of_n_gets_onto_a_wall_of_n_and_no_higher_even_without_a_nudge() {
    for height in 1..=8 {
        let physics = format!("[physics]\njump_height = {height}\nledge_nudge = 0");
        assert_eq!(game_with(&wall(height, 0), &physics).play("10 right, 60 right jump").feet().y, 0.0);
        assert_eq!(game_with(&wall(height + 1, 0), &physics).play("10 right, 90 right jump").hitbox().right(), 1.0);
    }
}

#[test]
fn a_full_run_adds_the_bonus() {
    assert_near(game(FLAT).play("40 right run, 40 right run jump").height_over(1.0), 5.0, 1e-9);
    assert_near(game(FLAT).play("40 right, 40 right jump").height_over(1.0), 4.0, 1e-9);
}

#[test]
fn holding_jump_does_not_jump_again() {
    assert_eq!(game(FLAT).play("300 jump").jumps(), 1);
}

#[test]
fn letting_go_cuts_the_jump() {
    let height = |held: u32| game(FLAT).play(&format!("{held} jump, 60")).height_over(1.0);
    assert!((1.0..1.2).contains(&height(1)) && height(1) < height(10) && height(10) < 3.0);
    assert_near(game_with(FLAT, "physics.jump_cut = 0").play("1 jump, 60").height_over(1.0), 4.0, 1e-9);
}

const LEDGE: &str = "\n@.......\n###.....\n........\n........\n........";

#[test]
fn coyote_time_lasts_just_as_long_as_it_is_set_to() {
    let jumps = |setting: &str, wait: u32| {
        let off_the_edge = game_with(LEDGE, setting).until("right", |game| !game.world.hero().grounded());
        off_the_edge.play(&format!("{wait}, 1 jump")).jumps()
    };
    assert_eq!([jumps("", 5), jumps("", 6), jumps("physics.coyote_time = 0", 0)], [1, 0, 0]);
}

#[test]
fn a_jump_never_leaves_coyote_time_for_a_second() {
    assert_eq!(game(FLAT).play("1 jump, 1, 1 jump, 1, 1 jump").jumps(), 1);
}

#[test]
fn the_jump_buffer_lasts_just_as_long_as_it_is_set_to() {
    let drop = "\n@\n.\n.\n.\n#";
    let landing = game(drop).until("", |game| game.world.hero().grounded()).path.len();
    let jumps =
        |setting: &str, early: usize| game_with(drop, setting).play(&format!("{}, 20 jump", landing - early)).jumps();
    assert_eq!([jumps("", 6), jumps("", 7)], [1, 0]);
    assert_eq!([jumps("physics.jump_buffer = 0", 0), jumps("physics.jump_buffer = 0", 1)], [1, 0]);
}

#[test]
fn a_jump_that_clips_a_corner_is_slid_round_it() {
    let height = |setting: &str| {
        let corner = format!("{setting}\n[[objects]]\nkind = 'barrier'\nx = 1.7\ny = 0\nwidth = 2");
        game_with("\n....\n....\n.@..\n####", &corner).play("40 jump").height_over(3.0)
    };
    assert_near(height(""), 4.0, 1e-9);
    assert_eq!(height("physics.corner_nudge = 0"), 1.0);
}

#[test]
fn a_jump_that_falls_just_short_is_lifted_onto_the_ledge() {
    let ends_at = |nudge| {
        let physics = format!("[physics]\njump_height = 3.8\nledge_nudge = {nudge}");
        game_with(&wall(4, 0), &physics).play("10 right, 70 right jump").feet().y
    };
    assert_eq!([ends_at(0.25), ends_at(0.0)], [0.0, 4.0]);
}

#[test]
fn falling_is_capped() {
    let game = game(&format!("@{}", "\n.".repeat(40))).play("60");
    assert_eq!(game.velocity().y, 15.0);
}

#[test]
fn the_widest_gap_and_highest_wall_are_the_ones_that_play_clears() {
    for setting in ["", "physics.time_to_apex = 0.7", "[physics]\ncoyote_time = 0\nledge_nudge = 0\njump_height = 2.5"]
    {
        let rules = game_with(FLAT, setting).world.rules().clone();
        let clears = |tiles: &str, floor: f64, past: f64| {
            (90..190).any(|run_up| {
                let game = game_with(tiles, setting).play(&format!("{run_up} right run, 130 right run jump"));
                game.path
                    .iter()
                    .any(|hero| hero.grounded() && hero.hitbox().bottom() == floor && hero.hitbox().right() > past)
            })
        };
        let clears_gap = |gap: u32| {
            clears(&format!("@\n{}{}####", "#".repeat(20), ".".repeat(gap as usize)), 1.0, f64::from(20 + gap))
        };
        let (gap, height) = (JumpArc::widest_gap(&rules, Pace::Running), JumpArc::highest_wall(&rules, Pace::Running));
        assert_eq!([clears_gap(gap), clears_gap(gap + 1)], [true, false], "{setting}: gap of {gap}");
        assert_eq!(
            [clears(&wall(height, 20), 0.0, 21.0), clears(&wall(height + 1, 20), 0.0, 21.0)],
            [true, false],
            "{setting}"
        );
    }
}
