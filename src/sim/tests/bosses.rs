use super::*;
use crate::sim::actor::Activity;

/// The hero watches from a ledge that the boss cannot reach.
fn arena(settings: &str) -> Game {
    let tiles = "
        .@................
        ###...............
        #.................
        #.................
        #.................
        #.................
        #.................
        #........W....G.F.
        ##################";
    game_with(tiles, &format!("[legend]\nW = {{ kind = 'boss', {settings} }}"))
}

fn hits(game: &Game) -> usize {
    game.count(|event| matches!(event, Event::BossHit { .. }))
}

fn first_skill(settings: &str) -> Game {
    let winding = arena(settings).until("", |game| game.actor("boss").activity == Activity::WindingUp);
    let place = winding.actor("boss").body.hitbox;
    let warned = winding.play("47");
    assert_eq!((warned.actor("boss").activity, warned.actor("boss").body.hitbox), (Activity::WindingUp, place));
    warned.play("3")
}

#[test]
fn every_skill_comes_after_a_wind_up() {
    assert_eq!(first_skill("phases = [['charge']]").actor("boss").body.velocity.x, -8.0);
    assert!(first_skill("phases = [['leap']]").actor("boss").body.velocity.y < -15.0);
    assert_eq!(first_skill("phases = [['summon']], summons = 'spiked'").actors("spiked").len(), 1);
    for weapon in ["boulder", "flame", "spear"] {
        assert_eq!(first_skill(&format!("phases = [['throw']], weapon = '{weapon}'")).actors(weapon).len(), 1);
    }
}

#[test]
fn each_weapon_can_kill_a_hero_who_stands_still() {
    for weapon in ["boulder", "flame", "spear"] {
        let boss = format!("kinds.boss = {{ phases = ['throw'], weapon = '{weapon}', speed = 0 }}");
        assert_eq!(game_with("@......W.\n#########", &boss).play("300").death(), Some(Death::Enemy), "{weapon}");
    }
}

#[test]
fn it_summons_only_a_few_at_a_time() {
    assert_eq!(arena("phases = [['summon']]").play("2000").actors("walker").len(), 3);
}

#[test]
fn it_keeps_to_its_floor() {
    let game = game_with("@.....W..\n#...#####", "kinds.boss.phases = [['charge', 'leap']]").play("2000");
    assert_eq!(game.actors("boss").len(), 1);
}

const STILL: &str = "kinds.boss = { speed = 0, windup = 10, health = 2, phases = ['charge', 'throw'] }";
const DUEL: &str = "
    ..........
    ..........
    @q..W..G.F
    ##########";

#[test]
fn thrown_things_hurt_it_and_come_back_and_the_exit_opens_when_it_falls() {
    let throw = |game: Game| game.play("1 fire, 5, 1 fire, 200");
    let once = throw(game_with(DUEL, STILL));
    assert_eq!(once.world.boss_bar(), Some(BossBar { name: "Boss", health: 1.0, full_health: 2.0 }));
    assert_eq!(once.tile(7, 2), Tile::Gate);
    let twice = throw(once);
    assert_eq!((twice.world.boss_bar(), twice.tile(7, 2)), (None, Tile::Air));
    assert_eq!(twice.play("200 right").world.outcome, Outcome::Won);
}

#[test]
fn a_torch_is_worth_two_hits_and_four_fireballs_one() {
    let torched = game_with(&DUEL.replace('q', "t"), STILL).play("1 fire, 5, 1 fire, 60");
    assert!(torched.events.contains(&Event::ExitOpened));
    let burnt = game_with(&DUEL.replace('q', "."), STILL).form(Form::Fire).play(&["1 fire, 30"; 4].join(","));
    assert_eq!(burnt.world.boss_bar().unwrap().health, 1.0);
}

#[test]
fn losing_health_moves_it_to_its_next_phase() {
    let quick = STILL.replace("windup = 10", "windup = 1");
    let game = game_with(DUEL, &quick)
        .play("1 fire, 5, 1 fire")
        .until("", |game| game.actor("boss").activity == Activity::Acting);
    assert_eq!(game.actors("boulder").len(), 1);
}

#[test]
fn a_stomp_hurts_it_only_if_it_is_set_to() {
    let drop = |stomp: &str| {
        game_with(".@.\n...\n...\n.W.\n###", &format!("kinds.boss = {{ speed = 0, stomp = '{stomp}' }}")).play("40")
    };
    assert_eq!(
        ["always", "resting", "never"].map(|stomp| (hits(&drop(stomp)), drop(stomp).death())),
        [(1, None), (0, None), (0, None)]
    );
}

#[test]
fn the_flag_is_shut_while_it_lives() {
    assert_eq!(game("@F.#..W.\n########").play("60 right").world.outcome, Outcome::Playing);
}

#[test]
fn a_checkpoint_behind_the_gate_remembers_that_it_fell() {
    let past = game_with("\n@t..W..G.!.....F\n################", STILL).play("1 fire, 5, 1 fire, 60, 130 right");
    let entry = past.world.respawn();
    assert_eq!(past.entering(entry).play("120 right").world.outcome, Outcome::Won);
}

#[test]
fn each_beaten_boss_stays_beaten_through_a_death_with_no_checkpoint() {
    let mut game = game_with("@...W....W..G.F\n###############", "kinds.boss.speed = 0").play("1");
    for left in [1, 0] {
        let boss = game.world.terrain.course.bosses[left];
        game.world.note_fall(boss);
        game.world = game.world.restarted(game.world.respawn());
        game = game.play("1");
        assert_eq!((game.actors("boss").len(), game.world.terrain.gates_open), (left, left == 0));
    }
}
