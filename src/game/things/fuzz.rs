//! Seeded tables made from the vocabulary, so that a new word joins by itself.

use crate::game::level::{LevelFile, LoadedLevel};
use crate::game::solve::Rng;
use crate::sim::{Entry, Input, Names, Part, Rules, Scene, Shape, Word, World};
use crate::support::Source;

const TILES: &str = "tiles = '''
#.....z....?...#
#..===.....;;..#
#.@.z.e.y./#.zF#
######~~###.####
'''\n";

fn value(word: &Word, rng: &mut Rng) -> String {
    match (word.names, word.setting.shape) {
        (Some(Names::State), _) => format!("'{}'", rng.one_of(&["a", "b", "c", "next", "first"])),
        (Some(Names::Kind), _) => format!("'{}'", rng.one_of(&["other", "walker", "shot", "drip", "mushroom"])),
        (_, Shape::Number { min, max, .. }) => {
            rng.one_of(&[min, max, 1_f64.clamp(min, max), 3_f64.clamp(min, max)]).to_string()
        }
        (_, Shape::Flag { .. }) => rng.chance(50).to_string(),
        (_, Shape::Choice { options, .. }) => format!("'{}'", rng.one_of(&options())),
        (_, Shape::Pair { .. }) => format!("[{}, {}]", rng.one_of(&[0.1, 1.0, 16.0]), rng.one_of(&[0.1, 2.0])),
        _ => "'walker'".into(),
    }
}

/// About so many `percent` of a part's keys, leaving out those in `except`.
fn keys(part: Part, percent: u32, except: &[&str], rng: &mut Rng) -> Vec<String> {
    let words = part.words().iter().filter(|word| !except.contains(&word.setting.name));
    let chosen = Vec::from_iter(words.filter(|word| word.setting.name == "move" || rng.chance(percent)));
    chosen.into_iter().map(|word| format!("{} = {}", word.setting.name, value(word, rng))).collect()
}

fn rule(rng: &mut Rng) -> String {
    let mut actions = keys(Part::Action, 12, &["score"], rng);
    if !actions.iter().any(|key| key.starts_with("spawn")) {
        actions.retain(|key| !["from", "aim", "speed", "height"].iter().any(|of_spawn| key.starts_with(of_spawn)));
    }
    format!("{{ score = 1, {} }}", [keys(Part::Condition, 4, &[], rng), actions].concat().join(", "))
        .replace(",  }", "}")
}

fn thing(name: &str, symbol: char, role: &str, rng: &mut Rng) -> String {
    let refused: &[_] = if role == "boss" { &["solid", "pushable", "carryable"] } else { &[] };
    let mut text = format!("[things.{name}]\nsymbol = '{symbol}'\nrole = '{role}'\n");
    text += &keys(Part::Thing, 20, &["role", "name"], rng).join("\n");
    if rng.chance(40) {
        text += "\nentrance = ['c']\nphases = [['a', 'b'], ['b']]";
        text += if role == "boss" { "\ndying = ['c', 'a']" } else { "" };
    }
    for state in ["a", "b", "c"] {
        let (keys, rules) = (keys(Part::State, 15, refused, rng).join("\n"), [rule(rng), rule(rng)].join(", "));
        let rules = format!("[{rules}, {{ after = 0.4, go = 'next' }}]");
        text += &format!("\n[[things.{name}.states]]\nname = '{state}'\n{keys}\nwhen = {rules}\n");
    }
    text
}

fn level(seed: u64) -> String {
    let rng = &mut Rng::seeded(seed);
    let roles = Vec::from_iter(crate::sim::Kind::roles().map(|(role, _)| role));
    let placed = Vec::from_iter(roles.iter().copied().filter(|&role| role != "missile"));
    let spawned = ["enemy", "hazard", "platform", "crate", "pickup", "friend"];
    let text = format!("{TILES}{}", thing("it", 'z', rng.one_of::<&str>(&placed), rng));
    if rng.chance(50) {
        text.replacen(".y.", "...", 1) + &thing("other", 'y', "missile", rng)
    } else {
        text + &thing("other", 'y', rng.one_of::<&str>(&spawned), rng)
    }
}

fn load(text: &str) -> LoadedLevel {
    LoadedLevel::parse(Source::new("a.toml", text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn any_table_plays_within_bounds_and_the_same_once_its_level_is_written_again() {
    for seed in 0..120 {
        let text = level(seed);
        let levels = [load(&text), load(&LevelFile::parse(&Source::new("", &text)).unwrap().0.to_toml())];
        assert_eq!(levels[0].play_digest(&Rules::default()), levels[1].play_digest(&Rules::default()), "{text}");
        let mut worlds = levels.map(|loaded| World::new(loaded.level, &Rules::default(), Entry::default()));
        worlds.iter_mut().for_each(|world| _ = world.add_hero());
        worlds[0].landmarks();
        let (mut rng, mut inputs) = (Rng::seeded(seed), [Input::RIGHT; 2]);
        for _ in 0..200 {
            if rng.chance(15) {
                inputs =
                    [inputs[1], *rng.one_of(&[Input::LEFT, Input::RIGHT]) | *rng.one_of(&[Input::JUMP, Input::FIRE])];
            }
            let [first, second] = worlds.each_mut().map(|world| (world.step(inputs), world.situation()));
            assert_eq!(first, second, "{text}");
            let (boxes, mut figures) = (worlds[0].actor_boxes(), Vec::new());
            worlds[0].figures(worlds[0].sight(), &mut figures);
            assert!(boxes.len() < 400 && boxes.iter().all(|(_, it)| (it.x + it.y).is_finite()), "{text}");
        }
    }
}

#[test]
fn a_damaged_table_is_played_or_refused_with_a_place() {
    let pieces = ["", "[", "]", "{", "}", "'", "=", ",", "-1", "nan", "1e99", "0", "'9 * x'", "[]", "true", "\n", "é"];
    let (mut rng, mut refused) = (Rng::seeded(1), 0);
    for seed in 0..600 {
        let text = level(seed % 40);
        let mut words = Vec::from_iter(text[TILES.len()..].split(' '));
        let place = rng.roll(words.len() as u32) as usize;
        words[place] = *rng.one_of(&pieces);
        match LoadedLevel::parse(Source::new("a.toml", &format!("{TILES}{}", words.join(" ")))) {
            Ok(loaded) => _ = World::new(loaded.level, &Rules::default(), Entry::default()).step(Input::RIGHT),
            Err(error) => {
                assert!(error.problems[0].span.is_some(), "{error}");
                refused += 1;
            }
        }
    }
    assert!((300..600).contains(&refused), "{refused}");
}
