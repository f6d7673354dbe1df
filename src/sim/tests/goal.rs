use super::*;
use crate::sim::hero::HeroState;

#[test]
fn the_pole_is_worth_more_the_higher_it_is_caught_in_the_winning_tick() {
    for (height, points) in [(0, 100), (2, 400), (4, 800), (5, 2000), (7, 5000), (15, 5000)] {
        let (start, base) = if height == 0 { ("", "@F.") } else { ("@..\n", "#F.") };
        let game = game(&format!("{start}{}{base}\n###", "#..\n".repeat(height.max(1) - 1))).play("60 right");
        assert_eq!((game.world.outcome, game.world.score), (Outcome::Won, points), "from {height} up");
    }
}

#[test]
fn a_roof_over_the_flag_keeps_it_from_being_won_from_above() {
    assert_eq!(game("\n@....\n#####\n.#F#.\n#####").play("120 right").world.outcome, Outcome::Playing);
}

#[test]
fn a_flag_is_won_by_jumping_over_it_but_not_from_a_floor_or_from_far_above() {
    let crossing = |floor: &str, height: usize, inputs: &str| {
        let tiles = format!("\n@..........\n{floor}\n{}#...F...###\n###########", "#.......###\n".repeat(height - 2));
        game(&tiles).play(inputs).world.outcome
    };
    let (ledge, gap, leap) = ("#=======###", "####.######", "25 right, 60 right jump");
    assert_eq!([9, 22].map(|height| crossing(ledge, height, "120 right")), [Outcome::Playing; 2]);
    assert_eq!([9, 22].map(|height| crossing(ledge, height, leap)), [Outcome::Playing; 2]);
    assert_eq!([9, 22].map(|height| crossing(gap, height, leap)), [Outcome::Won, Outcome::Playing]);
}

#[test]
fn the_safety_of_a_return_is_no_bridge_over_spikes_but_that_of_a_hit_is() {
    let tiles = "@!..^^^^....\n############";
    let returned = Entry { checkpoint: Some(Vec2::new(1.0, 0.0)), ..Entry::default() };
    assert_eq!(game(tiles).entering(returned).play("90 right").death(), Some(Death::Spikes));
    let big = game(tiles).entering(Entry { form: Form::Big, ..returned }).play("100 right");
    assert_eq!((big.death(), big.world.hero().form()), (None, Form::Small));
}

#[test]
fn the_hero_takes_the_flag_down_and_waves() {
    let mut world = game("\n@..\n#..\n#..\n#F.\n###").play("60 right").world;
    let cloth = |world: &World| {
        let mut figures = Vec::new();
        world.figures(world.sight(), &mut figures);
        figures.iter().find(|figure| figure.sprite == "flag").unwrap().hitbox.bottom()
    };
    assert!(world.hero().state() == HeroState::Climb && cloth(&world) < 0.0);
    let (time, score) = (world.elapsed(), world.score);
    (0..90).for_each(|_| drop(world.step(Input::all())));
    assert_eq!((world.hero().state(), world.hero().hitbox().bottom(), cloth(&world)), (HeroState::Wave, 4.0, 4.0));
    assert_eq!((world.elapsed(), world.score), (time, score));
}

#[test]
fn a_time_limit_kills() {
    let game = game_with(FLAT, "time = 2").play("200");
    assert_eq!((game.death(), game.world.elapsed()), (Some(Death::TimeUp), 120));
}

#[test]
fn a_hero_never_comes_back_on_an_enemy() {
    let still = "kinds.walker.speed = 0\n[[objects]]\nkind = 'walker'\nx = 3\ny = 0";
    let died = game_with("@..!......e\n###########", still).play("200 right");
    assert_eq!(died.death(), Some(Death::Enemy));
    let entry = died.world.respawn();
    let back = died.entering(entry).play("600");
    assert_eq!((back.feet().x, back.death(), back.actors("walker").len()), (3.5, None, 1));
}

#[test]
fn jumping_over_a_checkpoint_counts() {
    let game = game("@..!...\n#######").play("20 right, 60 right jump");
    assert_eq!(game.world.respawn().checkpoint, Some(Vec2::new(3.0, 0.0)));
}

#[test]
fn a_checkpoint_over_lava_returns_the_hero_to_safe_ground() {
    let passed = game(
        "
        ................
        ................
        .@....!.......F.
        #####~~~########",
    )
    .play("200 right");
    assert_eq!(passed.death(), Some(Death::Lava));
    let entry = passed.world.respawn();
    assert!(entry.checkpoint.is_some());
    assert_eq!(passed.entering(entry).play("300").death(), None);
}
