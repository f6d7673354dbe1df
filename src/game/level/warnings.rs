//! Warnings: things that do not stop a level from being played, but are almost surely mistakes.

use super::build::Finding;
use super::logic::wiring_warnings;
use super::wording::unknown_in_braces;
use super::{LevelFile, Place};
use crate::platform::keyboard::Action;
use crate::sim::{Category, KEY, Level, Needs, Shape, Thing, Tile, TilePos, Value, Vec2};
use crate::support::{ProblemCode, unknown_name};

impl LevelFile {
    /// `level` is what this file builds. Each is found only when it is asked for.
    pub(super) fn warnings<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = Finding> + 'a {
        let placed = level.placed().filter(|(_, cell)| level.size.span().contains(cell.tile()));
        let has_barriers = level.things.iter().any(|thing| thing.kind.name == "barrier");
        let misplaced = placed.filter_map(move |(thing, cell)| {
            let (code, message) = warning_for(thing, cell, level, has_barriers)?;
            Some((self.place_of(thing, cell), code, message))
        });
        never_opening(level).into_iter().chain(wiring_warnings(level)).chain(misplaced)
    }

    pub(super) fn place_of(&self, thing: &Thing, cell: Vec2) -> Place {
        let object = self.objects.iter().position(|object| object.at == cell && *object.thing.resolved() == *thing);
        object.map_or(Place::Tile(cell.tile()), Place::Object)
    }
}

fn warning_for(thing: &Thing, cell: Vec2, level: &Level, has_barriers: bool) -> Option<(ProblemCode, String)> {
    let (name, pos) = (thing.name(), middle(cell));
    let is_loose = matches!(thing.kind.category, Category::Enemies | Category::Items) && !thing.kind.is_tile();
    if is_loose && level.tile(pos).is_solid() {
        return Some((
            "inside-solid",
            format!("this {name} is inside a solid tile; rows count down from 0 at the top"),
        ));
    }
    let bad_arrival = thing.settings.values().find_map(|value| {
        let Value::Place(to) = value else { return None };
        let arrival = level.tile(middle(*to));
        let fault = if arrival.is_solid() { "a solid tile" } else { "a tile that hurts" };
        let message = || format!("this {name} leads into {fault}, at column {}, row {}", to.x, to.y);
        (arrival.is_solid() || arrival.is_hazard()).then(|| ("bad-arrival", message()))
    });
    let bad_line = || {
        let mut lists = thing.known_settings().iter().filter(|setting| matches!(setting.shape, Shape::Lines));
        lists.find_map(|setting| match &*thing.value(setting, &level.pins.kinds) {
            Value::Lines(lines) => Some(("unknown-action", lines.iter().find_map(|line| unknown_action(name, line))?)),
            _ => None,
        })
    };
    bad_arrival.or_else(bad_line).or_else(|| match thing.kind.needs {
        Needs::Nothing => None,
        Needs::Pipe => (level.tile(pos.offset(0, 1)) != Tile::Pipe)
            .then(|| ("no-pipe", format!("this {name} has no pipe under it to hide in"))),
        Needs::SafeGround => (!has_barriers && !has_safe_landing(pos, level)).then(|| {
            let message = format!("this {name} has no safe ground under it, so the hero will come back somewhere else");
            ("unsafe-checkpoint", message)
        }),
        Needs::Text => {
            let mut texts = thing.known_settings().iter().filter(|setting| matches!(setting.shape, Shape::Text { .. }));
            texts.find_map(|setting| match &*thing.value(setting, &level.pins.kinds) {
                Value::Text(text) if !text.is_empty() => Some(("unknown-action", unknown_action(name, text)?)),
                _ => Some(("empty-sign", format!("this {name} has no `{}`", setting.name))),
            })
        }
    })
}

/// The tile that most of a cell is in. An object's cell may lie between tiles.
fn middle(cell: Vec2) -> TilePos {
    (cell + Vec2::new(0.5, 0.5)).tile()
}

fn has_safe_landing(pos: TilePos, level: &Level) -> bool {
    let below = (pos.y..level.size.height).map(|y| level.tile(TilePos::new(pos.x, y)));
    below.take_while(|tile| !tile.is_hazard()).any(Tile::is_floor)
}

pub(super) fn unknown_action(name: &str, text: &str) -> Option<String> {
    let actions = Action::ALL.iter().map(|action| action.name());
    let unknown = unknown_in_braces(text)?;
    Some(format!("this {name} will show `{{{unknown}}}` as it stands: {}", unknown_name("action", unknown, actions)))
}

/// What waits for a boss or a key that the level lacks. Each cause is named once.
fn never_opening(level: &Level) -> Vec<Finding> {
    let mut found = Vec::new();
    let first = |is_wanted: fn(Tile) -> bool| {
        level.size.span().iter().zip(&level.tiles).find(|&(_, &tile)| is_wanted(tile)).map(|(pos, _)| Place::Tile(pos))
    };
    if let Some(gate) = first(|tile| tile == Tile::Gate).filter(|_| !level.things.iter().any(Thing::is_boss)) {
        found.push((gate, "never-opens", "nothing opens this gate: the level has no boss".into()));
    }
    if let Some(lock) = first(|tile| matches!(tile, Tile::Lock(_))).filter(|_| level.placements_of(&KEY).is_empty()) {
        found.push((lock, "never-opens", "nothing opens this lock: the level has no key".into()));
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::game::level::LoadedLevel;
    use crate::support::Source;

    /// `row` is the second line of the file, and stands on ground.
    fn warnings(row: &str, rest: &str) -> Vec<String> {
        let text = format!("tiles = '''\n@F{row}\n###|~\n'''\n{rest}");
        let loaded = LoadedLevel::parse(Source::new("", &text)).unwrap();
        loaded.warnings.iter().map(|warning| warning.one_line(&loaded.source)).collect()
    }

    #[test]
    fn each_mistake_is_named_at_its_place() {
        let cases = [
            (
                "1",
                "legend.1 = { kind = 'warp', to = [1, 1] }",
                ":2:3: this warp leads into a solid tile, at column 1, row 1",
            ),
            ("1", "legend.1 = { kind = 'warp', to = [4, 1] }", ":2:3: this warp leads into a tile that hurts"),
            ("", "objects = [{ kind = 'walker', x = 2, y = 1 }]", ":5:12: this walker is inside a solid tile"),
            ("G", "", ":2:3: nothing opens this gate"),
            ("&", "", ":2:3: nothing opens this lock"),
            (
                "%11",
                "legend.1 = { kind = 'gate', channel = 2 }",
                ":2:4: this waits for channel 2, which nothing turns on",
            ),
            ("1", "legend.1 = { kind = 'door', to = [0, 0], channel = 3 }", ":2:3: this waits for channel 3"),
            ("1", "legend.1 = { kind = 'conveyor', channel = 3 }", ":2:3: this waits for channel 3"),
            ("L", "kinds.lift.channel = 4", ":2:3: this waits for channel 4"),
            ("C", "kinds.cannon.channel = 4", ":2:3: this waits for channel 4"),
            ("p", "", ":2:3: this plant has no pipe"),
            ("..!", "", ":2:5: this checkpoint has no safe ground"),
            ("1", "legend.1 = 'sign'", ":2:3: this sign has no `text`"),
            ("1", "legend.1 = { kind = 'sign', text = '{run} and {jupm}' }", "action `jupm`; did you mean `jump`?"),
            ("", "legend.1 = 'coin'", ":5:8: `1` is in the legend, but not in `tiles`"),
        ];
        for (row, rest, expected) in cases {
            let found = warnings(row, rest);
            assert!(found.len() == 1 && found[0].contains(expected), "{expected}: {found:?}");
        }
    }

    #[test]
    fn the_same_things_put_right_get_no_warning() {
        let cases = [
            ("1", "legend.1 = { kind = 'warp', to = [1, 0] }"),
            ("", "objects = [{ kind = 'walker', x = 2, y = 0.25 }]"),
            ("GW", ""),
            ("G1", "legend.1 = 'crab'"),
            ("f&", ""),
            ("%x", ""),
            ("1W", "legend.1 = { kind = 'gate', channel = 2 }\nkinds.boss.channel = 2"),
            ("xe", "kinds.walker.channel = 1"),
            ("x1", "legend.1 = 'sensor'"),
            ("!p", ""),
            ("1", "legend.1 = 'sign'\nkinds.sign.text = 'Hello'"),
            ("1", "legend.1 = { kind = 'sign', text = '{if release}Hold{else}Tap{end} {jump} :-{' }"),
        ];
        for (row, rest) in cases {
            assert_eq!(warnings(row, rest), [""; 0]);
        }
    }
}
