//! Scenes: what their steps do, when they begin, and that watching them changes nothing.

use super::*;

const YARD: &str = "
    ..............................
    ..............................
    .@....1.......e.....2.........
    ##########..##################";

const CAST: &str = "
legend.1 = { kind = 'character', name = 'Gran' }
legend.2 = { kind = 'character', name = 'King' }";

fn yard(steps: &str) -> Game {
    game_with(YARD, &format!("{CAST}\n[[scenes]]\nsteps = [{steps}]"))
}

impl Game {
    fn characters(&self) -> Vec<(f64, f64)> {
        let rounded = |number: f64| (number * 10.0).round() / 10.0;
        let feet = self.actors("character").into_iter().map(|actor| actor.body.hitbox.feet());
        feet.map(|feet| (rounded(feet.x), rounded(feet.y))).collect()
    }
}

/// The lines of a scene, in order.
fn watch(stage: &mut Stage) -> Vec<String> {
    let mut lines = Vec::new();
    while !stage.is_over() {
        stage.tick(true);
        lines.extend(stage.world().speech(HeroId::FIRST).map(|it| format!("{}: {}", it.name, it.text)));
    }
    lines.dedup();
    lines
}

#[test]
fn a_scene_is_done_in_one_tick_that_the_clock_counts_as_one() {
    let game = yard("{ walk = [3, 2], who = 'Gran' }, { act = 1 }, { turn_on = 4 }, { walk = [2, 2], who = 'hero' }");
    let walker = game.actor("walker").center().x;
    let game = game.play("1");
    assert_eq!((game.world.elapsed(), game.channels_on(), game.characters()[0]), (1, vec![4], (3.5, 3.0)));
    assert_near(game.feet().x, 2.5, 0.02);
    assert_ne!(game.actor("walker").center().x.round(), walker.round());
    assert!(game.play("1").world.scene_just_begun().is_none());
}

#[test]
fn a_walk_stops_at_a_drop_and_a_flight_does_not() {
    let (x, _) = yard("{ walk = [15, 2], who = 'Gran' }").play("1").characters()[0];
    assert_near(x, 9.6, 0.15);
    assert_eq!(yard("{ fly = [15, 0], who = 'Gran' }").play("1").characters()[0], (15.5, 1.0));
}

#[test]
fn who_appears_is_not_there_before_and_who_leaves_is_gone_even_after_a_checkpoint() {
    let game = yard("{ leave = 'Gran' }, { appear = 'King' }");
    assert_eq!(game.characters(), [(6.5, 3.0)]);
    let game = game.play("1");
    assert_eq!(game.characters(), [(20.5, 3.0)]);
    let entry = Entry { checkpoint: Some(Vec2::new(4.0, 2.0)), progress: game.world.progress(), ..Entry::default() };
    let game = game.entering(entry).play("1");
    assert_eq!((game.characters(), game.world.scene_just_begun().is_some()), (vec![(20.5, 3.0)], false));
}

#[test]
fn nothing_hurts_a_held_hero() {
    let game = game_with(".@..e...\n########", "[[scenes]]\nsteps = [{ act = 3 }]").play("1");
    assert!(game.world.is_playing() && game.world.hero().is_alive());
}

#[test]
fn a_stage_ends_as_the_world_did_whatever_the_steps() {
    let steps = [
        "{ say = 'Hello', who = 'Gran' }",
        "{ show = 'King' }",
        "{ camera = [28, 0] }",
        "{ wait = 0.25 }",
        "{ act = 0.5 }",
        "{ turn_on = 1 }",
        "{ turn_off = 1 }",
        "{ walk = [8, 2], who = 'hero' }",
        "{ walk = [25, 2], who = 'walker' }",
        "{ fly = [12, 0], who = 'Gran' }",
        "{ face = 'right', who = 'King' }",
        "{ pose = 'bow', who = 'hero' }",
        "{ appear = 'King' }",
        "{ leave = 'walker' }",
        "{ sound = 'door' }",
    ];
    let state = |world: &World| {
        let actors = Vec::from_iter(world.actors.iter().map(|it| (it.placement, it.body.hitbox, it.facing)));
        (world.hero().hitbox(), world.progress(), world.elapsed(), world.taken.clone(), actors)
    };
    // Each stride gives another order of them.
    for (first, stride) in (0..steps.len()).flat_map(|first| [1, 4, 7].map(|stride| (first, stride))) {
        let chosen = Vec::from_iter((0..8).map(|count| steps[(first + count * stride) % steps.len()])).join(", ");
        let world = yard(&chosen).play("1").world;
        let (mut watched, mut skipped) = (world.scene_just_begun().unwrap(), world.scene_just_begun().unwrap());
        watch(&mut watched);
        (0..40).for_each(|_| drop(skipped.tick(false)));
        skipped.finish();
        assert_eq!(state(watched.world()), state(&world), "{chosen}");
        assert_eq!(state(skipped.world()), state(&world), "{chosen}");
    }
}

#[test]
fn a_boss_has_an_entrance_and_last_words_and_stays_beaten() {
    let scenes = "
        legend.W = { kind = 'boss', name = 'Thorn', health = 1, channel = 2 }
        legend.1 = { kind = 'sensor', channel = 1, once = true }
        [[scenes]]
        channel = 1
        steps = [{ appear = 'Thorn' }, { say = 'Boo', who = 'Thorn' }]
        [[scenes]]
        channel = 2
        steps = [{ say = 'Ow', who = 'Thorn' }, { turn_on = 3 }]";
    let has_begun = |game: &Game| game.world.scene_just_begun().is_some();
    let game = game_with("..............\n..............\n.@...1......W.\n##############", scenes).play("30");
    assert!(game.actors("boss").is_empty() && game.world.situation().boss.is_some());
    let mut game = game.until("right", has_begun);
    assert_eq!(watch(&mut game.world.scene_just_begun().unwrap()), ["Thorn: Boo"]);

    let over_boss = game.actor("boss").body.hitbox.corner() + Vec2::new(0.4, -2.0);
    game.world.heroes[HeroId::FIRST].teleport(over_boss, &game.world.terrain);
    let game = game.play("1").until("", has_begun);
    assert_eq!(watch(&mut game.world.scene_just_begun().unwrap()), ["Thorn: Ow"]);

    let entry = game.world.respawn();
    let game = game.entering(entry).play("60 right");
    assert_eq!((game.actors("boss").len(), game.channels_on()), (0, vec![1, 2, 3]));
}

#[test]
fn the_scene_at_the_win_leaves_the_won_world_alone() {
    let closing = "[[scenes]]\nat = 'win'\nsteps = [{ act = 1 }, { turn_on = 1 }, { say = 'The end' }]";
    let game = game_with(".@..F.\n######", closing).until("right", |game| !game.world.is_playing());
    let mut stage = game.world.closing_scene().unwrap();
    assert_eq!(watch(&mut stage), [": The end"]);
    assert_eq!((stage.world().elapsed(), game.channels_on()), (game.world.elapsed(), vec![]));
}
