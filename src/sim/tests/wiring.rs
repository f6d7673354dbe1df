//! Sensors, logic, things that work only while a channel is on, and enemies that share one.

use super::*;

fn channel(number: u32) -> Channel {
    Channel::numbered(number).unwrap()
}

impl Game {
    fn is_on(&self, number: u32) -> bool {
        self.world.terrain.is_on(channel(number))
    }

    fn switch(mut self, number: u32, on: bool) -> Self {
        self.world.set_channel(channel(number), on, None);
        self
    }

    fn returned(self) -> Self {
        let entry = self.world.respawn();
        self.entering(entry)
    }

    fn figure(&self, sprite: &str) -> Option<Figure> {
        let mut figures = Vec::new();
        self.world.figures(self.world.sight(), &mut figures);
        figures.into_iter().find(|figure| figure.sprite == sprite)
    }
}

/// Channel 9 after each tick, when channels 1 and 2 are as `inputs` draws them, a character to a tick.
fn output(logic: &str, inputs: [&str; 2]) -> String {
    let mut game = game_with(FLAT, &format!("logic = [{logic}]"));
    let tick = |tick: usize| {
        for (number, input) in (1..).zip(inputs) {
            game.world.set_channel(channel(number), input.as_bytes().get(tick) == Some(&b'#'), None);
        }
        game.step(Input::empty());
        if game.is_on(9) { '#' } else { '.' }
    };
    (0..inputs[0].len()).map(tick).collect()
}

#[test]
fn conditions_answer_in_the_same_tick_through_any_chain() {
    let inputs = [".#.#", "..##"];
    assert_eq!(output("{ channel = 9, all = [1, 2] }", inputs), "...#");
    assert_eq!(output("{ channel = 9, any = [1, 2] }", inputs), ".###");
    assert_eq!(output("{ channel = 9, not = [1, 2] }", inputs), "#...");
    assert_eq!(output("{ channel = 9, any = [1, 2], not = 20 }, { channel = 20, all = [1, 2] }", inputs), ".##.");
}

#[test]
fn a_delay_shifts_a_pulse_and_fills_a_short_gap() {
    let delay = "{ channel = 9, all = 1, delay = 0.05 }";
    assert_eq!(output(delay, [".#.....##......", ""]), "....#.....##...");
    assert_eq!(output(delay, [".#.#.......", ""]), "....###....");
    assert_eq!(output("{ channel = 9, all = 1, linger = 0.05 }", [".#......", ""]), ".####...");
    assert_eq!(output("{ channel = 9, delay = 0.05 }", ["......", ""]), "..####");
}

#[test]
fn a_clock_starts_with_its_condition_and_is_silent() {
    assert_eq!(output("{ channel = 9, all = 1, clock = 0.05 }", [".########..#####", ""]), ".###...##..###..");
    let game = game_with(FLAT, "logic = [{ channel = 1, clock = 0.5 }, { channel = 2, not = 1 }]");
    assert!(game.is_on(1) && !game.is_on(2));
    let game = game.play("30");
    assert!(!game.is_on(1) && game.is_on(2));
    assert_eq!(game.count(|event| matches!(event, Event::Switched { .. })), 0);
}

#[test]
fn blocks_blink_before_a_clock_changes_them_even_through_other_logic() {
    let mut game = game_with("\n@.x\n###", "logic = [{ channel = 1, not = 2 }, { channel = 2, clock = 2 }]");
    let blinks = |_| {
        game.step(Input::empty());
        game.world.tile(TilePos::new(2, 0)) != game.tile(2, 0)
    };
    let blinks = Vec::from_iter((0..119).map(blinks));
    assert!(!blinks[..70].contains(&true) && blinks[70..].contains(&true));
}

#[test]
fn a_counter_counts_each_rise_and_stays_on_until_it_is_reset() {
    let counter = "{ channel = 9, all = 1, counter = 2, reset = 2 }";
    assert_eq!(output(counter, [".##..#....#.#.", "........#"]), ".....###....##");
}

const SENSED: &str = "
    ................
    .@..1.....!.....
    ################";

#[test]
fn a_sensor_is_on_while_any_hero_is_inside_or_for_good() {
    let sensor = |more: &str| game_with(SENSED, &format!("legend.1 = {{ kind = 'sensor', height = 1{more} }}"));
    let inside = sensor("").until("right", |game| game.is_on(1));
    assert_near(inside.hitbox().right(), 4.0, 0.15);
    assert_near(inside.until("right", |game| !game.is_on(1)).hitbox().x, 6.0, 0.2);
    assert!(sensor(", once = true").play("120 right").returned().is_on(1));
    assert!(!sensor(", linger = 9").play("120 right").returned().is_on(1));

    let mut pair = sensor("");
    pair.world.add_hero();
    (0..40).for_each(|_| drop(pair.world.step([Input::empty(), Input::RIGHT])));
    assert!(pair.is_on(1) && pair.hitbox().x < 2.0);
}

#[test]
fn a_checkpoint_and_a_reload_keep_a_count_and_do_not_add_to_it() {
    let more = "legend.1 = { kind = 'sensor', height = 1 }\nobjects = [{ kind = 'sensor', x = 9, y = 1, width = 3 }]
        logic = [{ channel = 9, all = 1, counter = 3 }]";
    let count = |game: &Game| game.world.logic().last().unwrap().1.count;
    let at_checkpoint = |game: &Game| game.world.respawn().checkpoint.is_some();
    let tiles = SENSED.replace("!.....", "!....F");
    let game = game_with(&tiles, more).until("right", at_checkpoint);
    assert_eq!(count(&game), 2);
    let mut game = game.returned().play("5").returned().play("5");
    assert_eq!(count(&game), 2);

    let edited = game_with(&tiles, &more.replace("logic = [", "logic = [{ channel = 2, all = 3, counter = 5 }, "));
    game.world = game.world.reloaded(edited.world.level().clone(), &Rules::default());
    let game = game.play("5");
    assert_eq!(count(&game), 2);
    assert!(game.play("60 left").is_on(9));
}

#[test]
fn a_return_does_not_wait_again_for_a_delay_that_had_run_out() {
    let more = |delay| {
        format!("legend.1 = {{ kind = 'sensor', once = true }}\nlogic = [{{ channel = 9, all = 1, delay = {delay} }}]")
    };
    assert!(game_with(SENSED, &more(0.5)).play("120 right").returned().is_on(9));
    let waiting = game_with(SENSED, &more(3.0)).play("120 right").returned().play("170");
    assert!(!waiting.is_on(9) && waiting.play("20").is_on(9));
}

#[test]
fn a_wired_lift_stops_where_it_is_and_goes_on_from_there_even_asleep() {
    let tiles = format!("\n..L\n\n@\n{}", "#".repeat(100));
    let lift = "kinds.lift = { path = [[10, 0]], speed = 1, wait = 0, channel = 1 }";
    let place = |game: &Game| game.actor("lift").body.hitbox.x;
    let game = game_with(&tiles, lift).play("60");
    assert_eq!((place(&game), game.figure("lift").unwrap().effect), (2.0, Some(Effect::Off)));
    let game = game.switch(1, true).play("60").switch(1, false).play("30");
    assert_near(place(&game), 3.0, 1e-9);
    assert_eq!(game.actor("lift").body.velocity, Vec2::ZERO);

    let away = game.until("right run", |game| game.actors("lift").is_empty());
    let mut back =
        away.switch(1, true).play("120").switch(1, false).until("left", |game| !game.actors("lift").is_empty());
    assert_near(place(&back), 5.0, 1e-9);
    back.world = back.world.reloaded(back.world.level().clone(), &Rules::default());
    back.world.retune(back.world.level().clone(), &Rules::default());
    let game = back.switch(1, true).play("60 left");
    assert_near(place(&game), 6.0, 1e-9);
    assert_eq!(game.figure("lift").unwrap().effect, None);
}

#[test]
fn a_conveyor_and_wind_move_the_hero_only_while_their_channel_is_on() {
    for (tiles, more) in [
        ("\n.@....\n111111", "legend.1 = { kind = 'conveyor', channel = 1 }"),
        ("\n1@....\n######", "legend.1 = { kind = 'wind', channel = 1 }"),
    ] {
        let off = game_with(tiles, more).play("30");
        assert_near(off.feet().x, 1.5, 1e-9);
        assert!(off.figure("wind-right").is_none() && (off.tile(0, 1).is_off() || off.tile(0, 1) == Tile::Ground));
        let on = off.switch(1, true).play("30");
        assert!(on.feet().x > 2.5 && (on.figure("wind-right").is_some() || matches!(on.tile(0, 1), Tile::Conveyor(_))));
    }
}

#[test]
fn a_cannon_and_a_spawner_are_shut_until_their_channel_is_on() {
    for (kind, made) in [("cannon", "shot"), ("spawner", "walker")] {
        let more = format!("legend.1 = {{ kind = '{kind}', channel = 1 }}");
        let off = game_with("\n.........\n@.......1\n#########", &more).play("300");
        assert!(off.actors(made).is_empty() && off.figure("shutter").is_some());
        let on = off.switch(1, true).play("40");
        assert!(on.actors(made).len() == 1 && on.figure("shutter").is_none());
    }
}

#[test]
fn a_sign_is_dim_and_says_nothing_until_its_channel_is_on() {
    let off = game_with("\n@1\n##", "legend.1 = { kind = 'sign', text = 'Now', channel = 1 }").play("2");
    assert_eq!((off.world.sign(), off.figure("sign").unwrap().effect), (None, Some(Effect::Off)));
    assert_eq!(off.switch(1, true).play("2").world.sign(), Some("Now"));
}

const GUARDS: &str = "kinds.walker = { channel = 1, speed = 0 }\nkinds.shelled = { channel = 1, speed = 0 }";

impl Game {
    /// Drops the hero on the first enemy of a kind.
    fn stomp(mut self, kind: &str) -> Self {
        let above = self.actor(kind).home.corner() - Vec2::new(0.0, 2.0);
        self.world.take_to(HeroId::FIRST, above);
        let stomps = |game: &Game| game.count(|event| matches!(event, Event::Stomped { .. }));
        let before = stomps(&self);
        self.until("", |game| stomps(game) > before).play("1")
    }
}

#[test]
fn a_shared_channel_waits_for_every_enemy_even_one_that_sleeps() {
    let tiles = format!("\n.\n.\n.\n@..e{}k\n{}", ".".repeat(70), "#".repeat(80));
    let game = game_with(&tiles, GUARDS).stomp("walker");
    assert!(!game.is_on(1) && game.actors("shelled").is_empty());
    assert!(game.until("right", |game| !game.actors("shelled").is_empty()).stomp("shelled").is_on(1));
}

#[test]
fn an_enemy_that_walks_into_a_pit_has_fallen() {
    let game = game_with("\n@....e\n##..##", "kinds.walker.channel = 1");
    assert!(!game.is_on(1) && game.play("180").is_on(1));
}

#[test]
fn a_group_comes_back_whole_unless_a_checkpoint_has_seen_it_beaten() {
    let tiles = "\n.\n.\n.\n@.!.e....e......!..\n###################";
    let passed = || game_with(tiles, GUARDS).until("right", |game| game.world.respawn().checkpoint.is_some());
    let beaten = || passed().stomp("walker").stomp("walker");
    for game in [passed().stomp("walker").returned(), beaten().returned()] {
        assert!(game.actors("walker").len() == 2 && !game.is_on(1));
    }
    let game = beaten().play("120 right").returned();
    assert!(game.actors("walker").is_empty() && game.is_on(1));
}

#[test]
fn a_boss_and_enemies_may_share_a_channel() {
    let more = format!("{GUARDS}\nkinds.boss = {{ channel = 1, health = 1, speed = 0 }}");
    let mut game = game_with("\n.\n.\n.\n.\n@..e.......W..\n##############", &more);
    game.world.note_fall(game.actor("boss").placement.unwrap());
    let game = game.returned();
    assert!(!game.is_on(1) && game.actors("boss").is_empty());
    let game = game.stomp("walker").returned();
    assert!(game.is_on(1) && game.actors("walker").is_empty());
}
