use super::*;
use crate::sim::actor::Activity;

/// The hero drops onto an enemy that stands still.
fn drop_onto(enemy: &str) -> Game {
    game_with("\n..@..\n.....\n.....\n..Z..\n#####", &format!("[legend]\nZ = {{ speed = 0, flight = 0, {enemy} }}"))
}

fn stomps(game: &Game) -> usize {
    game.count(|event| matches!(event, Event::Stomped { .. }))
}

#[test]
fn a_walker_kills_from_the_side_and_is_stomped_from_above() {
    assert_eq!(game("@...e\n#####").play("200").death(), Some(Death::Enemy));
    let stomped = drop_onto("kind = 'walker'").play("90");
    assert_eq!((stomped.death(), stomped.actors("walker").len(), stomped.world.score), (None, 0, 100));
}

#[test]
fn holding_jump_bounces_higher() {
    let bounce = |buttons| {
        let mut game = drop_onto("kind = 'walker'").until(buttons, |game| stomps(game) == 1);
        let from = game.feet().y;
        game.path.clear();
        game.play(&format!("30 {buttons}")).height_over(from)
    };
    assert_near(bounce(""), 1.5, 1e-9);
    assert_near(bounce("jump"), 4.0, 1e-9);
}

#[test]
fn a_spiked_enemy_cannot_be_stomped() {
    assert_eq!(drop_onto("kind = 'spiked'").play("90").death(), Some(Death::Enemy));
}

#[test]
fn wings_and_toughness_each_take_a_stomp() {
    let game = drop_onto("kind = 'winged-walker', toughness = 2").play("300");
    assert_eq!((stomps(&game), game.death(), game.actors("winged-walker").len()), (3, None, 0));
}

#[test]
fn winged_enemies_hop_and_winged_sentries_hover() {
    let mut game = game("\n.#..#.\n.#..#.\n.#..#.\n@#.w#R\n#####.");
    let mut highest = [f64::MAX; 2];
    for _ in 0..100 {
        game = game.play("1");
        highest =
            [0, 1].map(|i| highest[i].min(game.actor(["winged-walker", "winged-sentry"][i]).body.hitbox.bottom()));
    }
    assert_near(highest[0], 1.5, 0.05);
    assert_near(highest[1], 1.5, 0.05);
}

#[test]
fn stomping_two_enemies_in_one_tick_does_not_hurt_and_counts_as_a_chain() {
    let pair = "kinds.walker.speed = 0\n[[objects]]\nkind = 'walker'\nx = 2.3\ny = 3";
    let game = game_with("\n..@..\n.....\n.....\n..e..\n#####", pair).play("90");
    assert_eq!((game.death(), stomps(&game), game.world.score), (None, 2, 100 + 200));
}

#[test]
fn a_long_chain_earns_lives_and_landing_ends_it() {
    let heap = "[[objects]]\nkind = 'walker'\nspeed = 0\nx = 0\ny = 3\n".repeat(8);
    let game = game_with("@\n.\n.\n.\n#", &heap).play("90");
    assert_eq!(game.world.score, 100 + 200 + 400 + 800 + 1600 + 3200);
    assert_eq!((game.count(|event| matches!(event, Event::ExtraLife { .. })), game.world.hero().chain), (2, 0));
}

#[test]
fn a_kicked_shell_fells_others_and_comes_back_to_hurt() {
    let level = "
        .@............
        ..............
        ..............
        .k......e.y..#
        ##############";
    let still = "[kinds]\nshelled.speed = 0\nwalker.speed = 0\nspiked.speed = 0";
    let kicked = game_with(level, still)
        .until("", |game| stomps(game) == 1)
        .play("40 left")
        .until("right", |game| game.actor("shelled").activity == Activity::Moving);
    let game = kicked.play("60");
    assert_eq!(
        (game.actors("walker").len(), game.actors("spiked").len(), game.world.score),
        (0, 0, 100 + 100 + 2 * 200)
    );
    assert_eq!(game.play("200").death(), Some(Death::Enemy));
}

#[test]
fn a_shell_left_alone_comes_out_again() {
    let hiding = drop_onto("kind = 'shelled'").until("", |game| stomps(game) == 1).play("60 left");
    assert_eq!(hiding.actor("shelled").activity, Activity::Resting);
    assert_eq!(hiding.play("430").actor("shelled").activity, Activity::Idle);
}

#[test]
fn a_sentry_turns_at_ledges_where_others_walk_off() {
    let game = game("@...r....k.\n#..###..###").play("600");
    assert_eq!((game.actors("sentry").len(), game.actors("shelled").len()), (1, 0));
}

#[test]
fn a_plant_bites_from_its_pipe_but_not_at_a_hero_who_stands_on_it() {
    let far = game("\n.....p.\n@....||\n#######").play("160");
    assert_eq!(far.actor("plant").body.hitbox, Rect::new(5.625, -0.5, 0.75, 1.5));
    assert_eq!(far.play("600").death(), None);
    assert_eq!(game("p@\n||").play("600").death(), None);
    assert_eq!(game("@...p.\n####||").play("140, 60 right").death(), Some(Death::Enemy));
}

#[test]
fn only_the_top_of_a_cannon_fires_and_its_shot_kills() {
    let fired = game("\n........C\n@.......C\n#########").play("185");
    assert_eq!(fired.actors("shot").len(), 1);
    assert_eq!(fired.play("400").death(), None);
    assert_eq!(game("@.......C\n#########").play("400").death(), Some(Death::Enemy));
}

#[test]
fn an_object_overrides_its_level_which_overrides_the_config() {
    let level = game_with("@.e.Z\n#####", "kinds.walker.speed = 3\nlegend.Z = { kind = 'walker', speed = 4 }")
        .world
        .level()
        .clone();
    let config =
        crate::game::config::Config::parse(&Source::new("config", "[kinds.walker]\nspeed = 1\npoints = 7")).unwrap();
    let world = World::new(level, &config.rules, Entry::default());
    let game = Game { world, events: Vec::new(), path: Vec::new() }.play("1");
    assert_eq!(Vec::from_iter(game.actors("walker").iter().map(|walker| walker.body.velocity.x)), [-3.0, -4.0]);
    let mut starred = game;
    starred.world.heroes[HeroId::FIRST].timers.star = 600;
    assert_eq!(starred.until("", |game| game.world.score() > 0).world.score(), 7);
}

fn corridor() -> Game {
    game(&format!("{}\n@{}#r#{}\n{}", ".".repeat(140), ".".repeat(59), ".".repeat(77), "#".repeat(140)))
}

#[test]
fn an_enemy_wakes_before_it_can_be_seen_sleeps_when_left_and_wakes_again() {
    let woken = corridor().until("right run", |game| !game.actors("sentry").is_empty());
    assert!(woken.world.sight().right() < 61.0);
    let left = woken.play("300 left run");
    assert!(left.actors("sentry").is_empty());
    assert_eq!(left.play("400 right run").actors("sentry").len(), 1);
}

#[test]
fn a_defeated_enemy_stays_defeated() {
    let level = format!("@{0}\n.{0}\ne{0}\n{1}", ".".repeat(99), "#".repeat(100));
    let game = game_with(&level, "kinds.walker.speed = 0").play("60, 600 right run, 700 left run");
    assert_eq!((game.hitbox().x, game.death()), (0.0, None));
}

#[test]
fn a_thrown_rock_hits_a_walker_near_or_far_whatever_the_heros_size() {
    for (form, gap) in [Form::Small, Form::Big].into_iter().flat_map(|form| (0..4).map(move |gap| (form, gap))) {
        let level = format!("\n.......\n@q{}e\n#######", ".".repeat(gap));
        let game = game_with(&level, "kinds.walker.speed = 0").form(form).play("1 fire, 1, 1 fire, 40");
        assert!(game.actors("walker").is_empty(), "{form:?}, {gap} tiles off");
    }
}
