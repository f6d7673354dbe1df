//! `[[logic]]` tables: reading, writing, and what can be wrong with a level's wiring.

use std::collections::HashSet;

use toml_edit::Value as Toml;

use super::Place;
use super::build::Finding;
use crate::game::config::write_table;
use crate::sim::{BitSet, Channel, Level, Links, Logic, Tile, TilePos};
use crate::support::{Field, Problem, number_value};

pub(super) fn read_logic(field: &Field) -> Result<Logic, Problem> {
    let mut table = field.table()?;
    let channel = read_channel(&table.require("channel")?)?;
    let mut channels = |name| table.read(name, read_channels).map(Option::unwrap_or_default);
    let (all, any, not, reset) = (channels("all")?, channels("any")?, channels("not")?, channels("reset")?);
    let mut seconds = |name| table.read(name, |it| it.number(0.0, Logic::LONGEST_TIME)).map(Option::unwrap_or_default);
    let (delay, linger, clock) = (seconds("delay")?, seconds("linger")?, seconds("clock")?);
    let counter = table.read("counter", |it| it.whole(0, Logic::HIGHEST_COUNT.into()))?.unwrap_or(0) as u8;
    table.finish().map(|()| Logic { channel, all, any, not, counter, reset, delay, linger, clock })
}

fn read_channel(field: &Field) -> Result<Channel, Problem> {
    Ok(Channel::numbered(field.whole(1, Channel::LAST)?).expect("it is in range"))
}

/// A list, or one channel by itself.
fn read_channels(field: &Field) -> Result<BitSet, Problem> {
    let items = if field.is_list() { field.list(Logic::MOST)? } else { vec![field.clone()] };
    items.iter().map(|item| read_channel(item).map(Channel::number)).collect()
}

/// Every key of a `[[logic]]` table, with a value unless it is left out.
pub fn logic_entries(logic: &Logic) -> [(&'static str, Option<Toml>); 9] {
    let channels = |set: BitSet| (!set.is_empty()).then(|| set.iter().map(|number| number as i64).collect());
    let number = |number: f64| (number > 0.0).then(|| number_value(number));
    [
        ("channel", number(logic.channel.number() as f64)),
        ("all", channels(logic.all)),
        ("any", channels(logic.any)),
        ("not", channels(logic.not)),
        ("counter", number(logic.counter.into())),
        ("reset", channels(logic.reset)),
        ("delay", number(logic.delay)),
        ("linger", number(logic.linger)),
        ("clock", number(logic.clock)),
    ]
}

/// A `[[logic]]` table, after a blank line.
pub(super) fn logic_text(logic: &Logic) -> String {
    write_table("[logic]", logic_entries(logic).into_iter().filter_map(|(key, value)| Some((key, value?))))
}

/// Where each different wired tile and thing first is, with its links.
pub(super) fn wired_parts(level: &Level) -> Vec<(TilePos, Links)> {
    let is_wired = |links: &Links| !links.inputs().union(links.outputs()).is_empty();
    let (mut tiles, mut things) = (HashSet::<Tile>::new(), HashSet::new());
    let cells = level.size.span().iter().zip(&level.tiles);
    let in_grid = cells.filter(|&(_, &tile)| is_wired(&tile.links()) && tiles.insert(tile));
    let placed = level.placements.iter().filter(|placement| things.insert(placement.thing));
    let placed = placed.map(|it| (it.cell.tile(), level.things[it.thing as usize].links(&level.pins.kinds)));
    in_grid.map(|(pos, tile)| (pos, tile.links())).chain(placed.filter(|(_, links)| is_wired(links))).collect()
}

/// What leaves a channel undecided: a loop, or two things that would each have the last word on it.
pub(super) fn wiring_errors(level: &Level) -> Vec<Finding> {
    let (list, mut errors) = (&level.logic, Vec::new());
    if list.is_empty() {
        return errors;
    }
    let place_of = |channel| list.iter().position(|logic| logic.channel == channel).map_or(Place::Level, Place::Logic);
    if let Some(way) = Logic::find_loop(list) {
        let steps = Vec::from_iter(way[1..].iter().chain(&way[..1]).map(|channel| channel.number().to_string()));
        let message = format!(
            "this logic is a loop: channel {} depends on {}",
            way[0].number(),
            steps.join(", which depends on ")
        );
        errors.push((place_of(way[0]), "logic-loop", message));
    }
    let parts = wired_parts(level);
    for (index, logic) in list.iter().enumerate() {
        let number = logic.channel.number();
        let other = match parts.iter().find(|(_, links)| links.outputs().contains(number)) {
            Some((pos, _)) => format!("the thing at column {}, row {}", pos.x, pos.y),
            None if Logic::channels(&list[..index]).contains(number) => "earlier logic".into(),
            None if level.scenes.iter().any(|scene| scene.links().outputs().contains(number)) => "a scene".into(),
            None => continue,
        };
        let message = format!("channel {number} is also set by {other}; give each its own, and join them with `any`");
        errors.push((Place::Logic(index), "channel-set-twice", message));
    }
    let mut counters = list.iter().enumerate().filter(|(_, logic)| logic.counter > 0);
    if let Some((index, _)) = counters.nth(Logic::MOST_COUNTERS) {
        let message = format!("the level has too many counters; the limit is {}", Logic::MOST_COUNTERS);
        errors.push((Place::Logic(index), "too-large", message));
    }
    errors
}

/// What waits for a channel that never comes on. Each cause is named once.
pub(super) fn wiring_warnings(level: &Level) -> Vec<Finding> {
    let parts = wired_parts(level);
    let mut set = parts.iter().fold(Logic::channels(&level.logic), |set, (_, links)| set.union(links.outputs()));
    set = level.scenes.iter().fold(set, |set, scene| set.union(scene.links().outputs()));
    let scenes = level.scenes.iter().enumerate().map(|(index, it)| (Place::Scene(index, None), it.links().inputs()));
    let things = parts.iter().map(|&(pos, links)| (Place::Tile(pos), links.inputs()));
    let logic = level.logic.iter().enumerate().map(|(index, logic)| (Place::Logic(index), logic.inputs()));
    let mut warnings = Vec::new();
    for (place, inputs) in things.chain(logic).chain(scenes) {
        for number in inputs.without(set).iter() {
            warnings.push((place, "idle-channel", format!("this waits for channel {number}, which nothing turns on")));
        }
        set = set.union(inputs);
    }
    for (index, logic) in level.logic.iter().enumerate() {
        if let Some(why) = why_never_on(logic) {
            let message = format!("channel {} never comes on: {why}", logic.channel.number());
            warnings.push((Place::Logic(index), "never-opens", message));
        } else if logic.counter == 0 && !logic.reset.is_empty() {
            warnings.push((Place::Logic(index), "idle-channel", "`reset` does nothing without a `counter`".into()));
        }
    }
    warnings
}

fn why_never_on(logic: &Logic) -> Option<&'static str> {
    let is_blocked_by =
        |off: BitSet| logic.all.meets(off) || !logic.any.is_empty() && logic.any.without(off).is_empty();
    match logic.counter {
        _ if is_blocked_by(logic.not) => Some("it needs a channel to be both on and off"),
        1.. if is_blocked_by(logic.reset) => Some("what it counts also resets it"),
        2.. if logic.inputs() == logic.reset => Some("its counter has no `all`, `any` or `not` to count"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::game::level::{LevelFile, LoadedLevel};
    use crate::sim::Rules;
    use crate::support::Source;

    /// A switch on channel 1, and a gate on channel 2.
    fn source(logic: &str) -> Source {
        Source::new("", &format!("tiles = '@%GF'\nlegend.G = {{ kind = 'gate', channel = 2 }}\n{logic}"))
    }

    fn problems(logic: &str) -> Vec<String> {
        let source = source(&format!("logic = [\n{logic}]"));
        let found = LoadedLevel::parse(source.clone()).map_or_else(|error| error.problems, |loaded| loaded.warnings);
        found.iter().map(|problem| format!("{} {}", problem.code, problem.one_line(&source))).collect()
    }

    #[test]
    fn each_mistake_is_named_at_its_place() {
        let counters = String::from_iter((2..19).map(|channel| format!("{{ channel = {channel}, counter = 1 }},\n")));
        let cases = [
            ("{ channel = 2, not = 2 }", "logic-loop", ":4:1: this logic is a loop: channel 2 depends on 2"),
            (
                "{ channel = 2, all = 3 },\n{ channel = 3, all = [1, 4] },\n{ channel = 4, any = 3, delay = 1 }",
                "logic-loop",
                ":5:1: this logic is a loop: channel 3 depends on 4, which depends on 3",
            ),
            ("{ channel = 2 },\n{ channel = 2 }", "channel-set-twice", ":5:1: channel 2 is also set by earlier logic"),
            ("{ channel = 2 },\n{ channel = 1 }", "channel-set-twice", "by the thing at column 1, row 0"),
            (&counters, "too-large", ":20:1: the level has too many counters"),
            ("{ channel = 2, all = [1, 5] }", "idle-channel", ":4:1: this waits for channel 5"),
            ("{ channel = 3, all = 1 }", "idle-channel", ":1:12: this waits for channel 2"),
            ("{ channel = 2, reset = 1 }", "idle-channel", "without a `counter`"),
            ("{ channel = 2, all = 1, not = 1 }", "never-opens", "both on and off"),
            ("{ channel = 2, any = 1, reset = 1, counter = 2 }", "never-opens", "also resets it"),
            ("{ channel = 2, counter = 2 }", "never-opens", "to count"),
            ("{ channel = 2, all = [64] }", "out-of-range", "from 1 to 63"),
            ("{ channel = 2, dealy = 1 }", "unknown-key", "did you mean `delay`?"),
            ("{ all = 1 }", "missing-key", "`channel` is missing"),
        ];
        for (logic, code, expected) in cases {
            let found = problems(logic);
            assert!(
                found.len() == 1 && found[0].starts_with(code) && found[0].contains(expected),
                "{expected}: {found:?}"
            );
        }
        assert_eq!(problems("{ channel = 2, not = 3 },\n{ channel = 3, all = 1, clock = 1 }"), [""; 0]);
    }

    #[test]
    fn logic_is_written_as_it_was_read_and_is_part_of_the_identity() {
        let whole = "{ channel = 2, all = 1, any = [3, 4], not = 5, counter = 2, reset = 6, delay = 0.5, linger = 1, clock = 2 }";
        let (file, _) = LevelFile::parse(&source(&format!("logic = [{whole}]"))).unwrap();
        assert_eq!(LevelFile::parse(&Source::new("", &file.to_toml())).unwrap().0.logic, file.logic);

        let digest = |logic: &str| {
            LoadedLevel::parse(source(&format!("logic = [{logic}]"))).unwrap().play_digest(&Rules::default())
        };
        assert_eq!(
            digest("{ channel = 2, all = 1 }, { channel = 3 }"),
            digest("{ channel = 3 }, { channel = 2, all = [1] }")
        );
        assert_ne!(digest("{ channel = 2, all = 1 }"), digest("{ channel = 2, all = 1, delay = 1 }"));
    }
}
