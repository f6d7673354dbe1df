//! A server's limits on a level.

use std::sync::Arc;

use crate::game::level::{LoadedLevel, Pack};
use crate::sim::{Death, Entry, Event, Input, Kind, Level, Rules, Shape, World};
use crate::support::Source;

fn level(rows: &str, legend: &str) -> Level {
    let text = format!("tiles = '''\n{rows}\n'''\n[legend]\n{legend}");
    Arc::unwrap_or_clone(LoadedLevel::parse(Source::new("a.toml", &text)).unwrap().level)
}

#[test]
fn the_shipped_levels_are_within_the_limits() {
    for pack in [Pack::built_in().unwrap(), Pack::two_by_two().unwrap()] {
        pack.levels.iter().for_each(|level| _ = pack.level(level).unwrap().limited().unwrap());
    }
}

#[test]
fn a_crowd_of_any_kind_is_refused() {
    for kind in Kind::placeable().filter(|kind| kind.is_actor() && !["start", "gem", "key"].contains(&kind.name)) {
        let places = kind.settings().iter().filter(|setting| matches!(setting.shape, Shape::Place));
        let place = String::from_iter(places.map(|setting| format!(", {} = [0, 0]", setting.name)));
        let legend = format!("1 = {{ kind = '{}'{place} }}", kind.name);
        assert_eq!(level("@F1", &legend).limit(), Ok(()), "{}", kind.name);
        let crowd = format!("\n{}", "1".repeat(20)).repeat(16);
        assert!(level(&format!("@F{crowd}"), &legend).limit().is_err(), "{}", kind.name);
    }
}

#[test]
fn only_what_is_awake_together_counts() {
    let row = |count: usize, gap: usize| format!("@F{}", format!("1{}", ".".repeat(gap)).repeat(count));
    assert_eq!(level(&row(4000, 0), "1 = 'walker'").limit(), Ok(()));
    assert_eq!(level(&row(40, 100), "1 = { kind = 'wind', width = 40, height = 24 }").limit(), Ok(()));
    assert!(level(&row(7, 0), "1 = { kind = 'wind', width = 40, height = 24 }").limit().is_err());
    assert!(level(&row(400, 8), "1 = { kind = 'area', width = 4000, height = 1 }").limit().is_err());
}

#[test]
fn an_attempt_ends_once_too_much_is_awake_but_only_on_a_server() {
    let cannons = "\n........1.".repeat(20);
    let legend = "1 = { kind = 'cannon', direction = 'down', interval = 0.3, reach = 24, power = 0.1 }";
    let rows = format!("@.F\n###{}", cannons.replace("1.", "1.1.1.1.").replace('\n', "\n.\n"));
    let mut rules = Rules::default();
    rules.assists.invincible = true;
    for is_limited in [false, true] {
        let mut level = level(&rows, legend);
        assert_eq!(is_limited.then(|| level.limit()), is_limited.then_some(Ok(())));
        let mut world = World::new(level.into(), &rules, Entry::default());
        let is_ended = (0..400).any(|_| world.step(Input::empty()).events.contains(&Event::Died(Death::Crowded)));
        assert_eq!((is_ended, world.is_playing()), (is_limited, !is_limited));
    }
}
