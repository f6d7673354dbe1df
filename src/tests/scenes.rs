//! Talk, scenes and doors to other levels, on the screen.

use std::time::Duration;

use super::{Home, Rig, SHORT};
use crate::cli::check;
use crate::game::level::LoadedLevel;
use crate::game::load;
use crate::game::matches::{Match, Scenes};
use crate::platform::keyboard::KeyMode;
use crate::sim::{Entry, HeroId, Input, Outcome, Rules, World};
use crate::support::Source;
use crate::ui::screens::Play;

/// Holding right wins.
pub const STORY: &str = "name = 'Story'
tiles = '''
.............
.@..1......F.
#############
'''
legend.1 = { kind = 'character', name = 'Gran', lines = ['Mind the step.', 'Off you go.'] }

[[scenes]]
steps = [
  { say = 'The wind has gone.', who = 'Gran' },
  { walk = [2, 1], who = 'Gran' },
  { act = 0.5 },
  { say = 'I will fetch it.', who = 'hero' },
]

[[scenes]]
at = 'win'
steps = [{ say = 'And so he did.' }]
";

fn in_each_key_mode() -> [Home; 3] {
    let mut latch = Home::without_releases();
    latch.config.key_mode = Some(KeyMode::Latch);
    [Home::new(), Home::without_releases(), latch]
}

fn until<'a>(rig: &'a mut Rig, words: &str) -> &'a mut Rig {
    (0..100).any(|_| rig.ticks(6).shows(words));
    rig.sees(words)
}

#[test]
fn a_run_is_the_same_whether_its_scenes_are_watched_skipped_or_left_out() {
    let run = |is_left_out: bool, opening: fn(&mut Rig)| {
        let home = Home::new();
        let mut rig = if is_left_out { home.play_as(STORY, Play::without_scenes) } else { home.play(STORY) };
        opening(rig.ticks(1));
        rig.press('d').ticks(200).stop();
        let run = home.recording();
        (Vec::from_iter(run.inputs.entries()).split_off(1), run.ending.map(|it| (it.outcome, it.ticks)))
    };
    let left_out = run(true, |rig| _ = rig.lacks("The wind"));
    assert_eq!(left_out.1.unwrap().0, Outcome::Won);
    assert_eq!(run(false, |rig| _ = rig.ticks(5).sees("The wind").tap("\x1b").ticks(1)), left_out);
    let watched = run(false, |rig| {
        rig.ticks(300).sees("Gran").sees("The wind has gone.").tap(" ");
        until(rig, "I will fetch it.").sees("Pip").ticks(30).tap("\n").ticks(1);
    });
    assert_eq!(watched, left_out);
}

#[test]
fn the_keys_of_scenes_and_talk_make_no_jump_in_any_key_mode() {
    for home in in_each_key_mode() {
        let mut rig = home.play(STORY);
        until(&mut rig, "The wind").ticks(30).tap("w");
        until(&mut rig, "fetch it").ticks(30).tap(" ").ticks(60).sees("talk to Gran");
        rig.tap("w").ticks(60).sees("Mind the step.").tap("w").ticks(25).sees("Off you go.");
        rig.tap("w").ticks(60).lacks("Off you go.").lacks("Mind the step.").stop();
        let (run, mut has_jumped) = (home.recording(), false);
        let Ok(_) = run.play::<std::convert::Infallible>(run.own_level().unwrap().unwrap().level, |world| {
            has_jumped |= !world.hero().grounded();
            Ok(())
        });
        assert!(!has_jumped, "{:?}", Vec::from_iter(run.inputs.entries()));
    }
}

#[test]
fn the_results_wait_for_the_scene_at_the_win_and_a_second_try_has_no_scenes() {
    let home = Home::new();
    let mut rig = home.play(STORY);
    rig.ticks(5).tap("\x1b").hold_until("d", "And so he did.").ticks(300).lacks("play again").tap(" ");
    until(&mut rig, "play again").ticks(60).tap("\n").ticks(20).lacks("The wind").lacks("play again");

    let run = home.recording();
    let level = run.own_level().unwrap().unwrap();
    let mut replay = home.start(|context| Play::replay(run, level, context));
    for words in ["The wind has gone.", "I will fetch it.", "And so he did.", "Replay: level clear"] {
        until(&mut replay, words);
    }
}

#[test]
fn a_reload_keeps_what_a_scene_did_and_a_restart_shows_it_only_if_it_has_changed() {
    let load = |text: &str| LoadedLevel::parse(Source::new("", text)).unwrap();
    let (level, rules) = (load(STORY), Rules::default());
    let mut game = Match::new(level.clone(), &World::new(level.level, &rules, Entry::default()), Entry::default());
    game.show_scenes(Scenes::Paced);
    let line_after_restart = |game: &mut Match| {
        game.restart(Entry::default());
        (0..2).for_each(|_| drop(game.step(Input::empty())));
        game.shown().speech(HeroId::FIRST).map(|speech| speech.text.to_owned())
    };
    assert_eq!(line_after_restart(&mut game).as_deref(), Some("The wind has gone."));

    let wider = STORY.replace("F.", "F..");
    game.reload(load(&wider), &rules);
    game.step(Input::empty());
    assert_eq!((game.scene().is_some(), game.world().could_talk_to(HeroId::FIRST)), (false, Some("Gran")));
    assert_eq!(line_after_restart(&mut game), None);

    game.reload(load(&wider.replace("has gone", "is lost")), &rules);
    assert_eq!(line_after_restart(&mut game).as_deref(), Some("The wind is lost."));
}

#[test]
fn check_refuses_a_level_that_no_door_leads_to() {
    let errors = |door: &str| {
        let home = Home::new();
        home.write("p/pack.toml", "levels = ['a.toml', { file = 'b.toml', behind_door = true }]");
        home.write("p/a.toml", &format!("tiles = '@1F'\nlegend.1 = {{ kind = 'level-door', level = '{door}' }}"));
        home.write("p/b.toml", SHORT);
        check::errors(load::open(&home.path("p")).unwrap(), &Rules::default()).unwrap().join("\n")
    };
    assert_eq!((errors("b"), errors("B.toml")), (String::new(), String::new()));
    assert!(errors("../b.toml").contains("no door leads to it"));
}

#[test]
fn a_line_stays_text() {
    let level = "tiles = '''\n@..F\n####'''\n[[scenes]]\nsteps = [{ say = \"a\\u001b[2Jb\" }]";
    assert!(!Home::new().play(level).ticks(5).sees("[2Jb").text().contains('\x1b'));
}

#[test]
fn a_door_leads_to_another_level_and_opens_a_gate_only_once_that_is_cleared() {
    let hall = "name = 'Hall'\ntiles = '''\n...G..\n@..G.F\n######\n'''\nlegend.G = { kind = 'gate', channel = 1 }\n\
                objects = [{ kind = 'level-door', x = 0, y = 1, level = 'cellar', turns_on = 1 }]";
    for clears in [false, true] {
        let home = Home::new();
        home.write("pack/hall.toml", hall);
        home.write("pack/cellar.toml", SHORT);
        home.write("pack/pack.toml", "levels = ['hall.toml', { file = 'cellar.toml', behind_door = true }]");
        let mut rig = home.title();
        rig.choose("New game").wait(Duration::from_secs(3));
        until(&mut rig, "Hall").ticks(200).tap("w");
        until(&mut rig, "Short");
        if clears {
            rig.finish("d").tap("\n");
        } else {
            rig.tap("qq");
        }
        until(&mut rig, "Hall").ticks(40).press('d').ticks(240);
        assert_eq!(rig.shows("Level clear"), clears, "{}", rig.text());
    }
}
