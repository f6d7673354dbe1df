//! Edits to a level's `[[logic]]` tables.

use super::tables::{ListEntry, Tables};
use crate::game::level::logic_entries;
use crate::sim::Logic;

/// A table keeps its comments if its logic has kept its channel, or else its place in the list.
pub fn change_logic(tables: &mut Tables, old: &[Logic], new: &[Logic]) {
    if old == new {
        return;
    }
    let (mut is_taken, kept) = (vec![false; old.len()], Logic::channels(new));
    let entry = |(place, logic): (usize, &Logic)| {
        let same_channel = (0..old.len()).find(|&origin| old[origin].channel == logic.channel && !is_taken[origin]);
        let same_place = || old.get(place).filter(|old| !kept.contains(old.channel.number())).map(|_| place);
        let origin = same_channel.or_else(same_place);
        origin.inspect(|&origin| is_taken[origin] = true);
        let text = |value: &Option<toml_edit::Value>| value.as_ref().map(ToString::to_string);
        let before = origin.map(|origin| logic_entries(&old[origin]));
        let is_changed = |&(key, ref now): &(&str, _)| {
            text(now) != before.iter().flatten().find(|entry| entry.0 == key).and_then(|entry| text(&entry.1))
        };
        ListEntry { origin, changes: logic_entries(logic).into_iter().filter(|entry| is_changed(entry)).collect() }
    };
    tables.rewrite_list("logic", "channel", new.iter().enumerate().map(entry).collect());
}
