use super::*;
use crate::sim::{Form, Input};
use crate::support::FileError;

fn parse(text: &str) -> Result<Run, FileError> {
    Run::parse(&Source::new("run.toml", text), &Rules::default())
}

fn level(tiles: &str) -> LoadedLevel {
    LoadedLevel::parse(Source::new("level.toml", &format!("tiles = '''{tiles}'''"))).unwrap()
}

fn recording(level: &LoadedLevel) -> Run {
    let progress =
        crate::sim::LevelProgress { gems: vec![0, 63].into(), channels: vec![2].into(), ..Default::default() };
    let entry = Entry {
        form: Form::Ice,
        checkpoint: Some(Vec2::new(1.0, 0.0)),
        bosses_beaten: true,
        fallen_bosses: [1].into_iter().collect(),
        progress,
        counters: crate::sim::Counters {
            counts: std::array::from_fn(|place| place as u8 % 3),
            counted: vec![4].into(),
        },
    };
    let written = Run { entry, ..parse("inputs = ['90 right']\nphysics.walk_speed = 4.25").unwrap() };
    Run::record(level, entry, written.inputs.clone(), &written.finish(level.level.clone()))
}

#[test]
fn a_written_run_is_ticks_and_buttons() {
    let run = parse("inputs = ['2', '0 fire', ' 1  Right JUMP ']").unwrap();
    assert_eq!(Vec::from_iter(run.inputs.iter()), [Input::empty(), Input::empty(), Input::RIGHT | Input::JUMP]);
}

#[test]
fn a_mistake_gets_its_place_and_its_cause() {
    for (inputs, expected) in [
        ("'1', '5 rigth'", "1:16: unknown button `rigth`; did you mean `right`?"),
        ("'right'", "1:11: an input starts with a whole number of ticks"),
        ("'-1'", "1:11: an input starts with a whole number of ticks"),
        ("'99999999999999999999'", "1:11: the run is too long"),
        ("'5000000', '5000000'", "1:22: the run is too long"),
    ] {
        let complaint = parse(&format!("inputs = [{inputs}]")).unwrap_err().one_line();
        assert!(complaint.starts_with(&format!("run.toml:{expected}")), "{complaint}");
    }
}

#[test]
fn a_recording_reads_back_whole_whatever_the_config() {
    let run = Run { changed_midway: Some("tuned".into()), ..recording(&level("@...F\n#####")) };
    let config =
        crate::game::config::Config::parse(&Source::new("config", "kinds.walker.speed = 9\nphysics.skid = 3")).unwrap();
    assert_eq!(Run::parse(&Source::new("run.toml", &run.to_toml()), &config.rules), Ok(run));
}

#[test]
fn a_recording_says_when_it_no_longer_ends_the_same_way() {
    let run = recording(&level("@...F\n#####"));
    let notes = |run: &Run, tiles| run.notes(&run.finish(level(tiles).level));
    assert_eq!(notes(&run, "@...F\nXXXXX"), Vec::<String>::new());
    assert!(notes(&run, "@..^F\n##..#")[0].contains("it was won at tick"));
    assert!(
        notes(&Run { rules_version: RULES_VERSION + 1, ..run }, "@..#F\n#####")[0]
            .ends_with("rules have changed since")
    );
}

#[test]
fn a_run_with_partners_plays_them_all_and_reads_back_whole() {
    let run = parse("inputs = ['5']\npartners = [['90 right'], ['90 away']]").unwrap();
    let world = run.finish(level("@...F\n#####").level);
    assert_eq!((world.outcome(), world.heroes().present().count()), (Outcome::Won, 2));
    assert_eq!(parse(&run.to_toml()), Ok(run));
    assert!(parse("inputs = []\npartners = [[], [], [], []]").is_err());
}

#[test]
fn a_recording_from_before_spikes_hurt_a_returning_hero_keeps_to_its_rules() {
    let is_safe = |head: &str| {
        let run = Run::parse(&Source::new("run.toml", &format!("{head}inputs = ['1']")), &Rules::default()).unwrap();
        let again = Run::parse(&Source::new("run.toml", &run.to_toml()), &Rules::default()).unwrap();
        assert_eq!(again.rules, run.rules);
        run.rules.player.safe_on_spikes
    };
    assert_eq!(["rules_version = 1\n", "rules_version = 2\n", ""].map(is_safe), [true, false, false]);
}
