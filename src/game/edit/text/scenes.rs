//! A draft's scenes in its file's text. Only what differs is rewritten, so comments stay with their steps.

use toml_edit::Value as Toml;

use super::tables::{Changes, ListEntry, Tables};
use crate::game::level::{WrittenStep, lay_out_steps, trigger_entry};
use crate::sim::{Cutscene, SceneStep};

pub fn change_scenes(tables: &mut Tables, old: &[Cutscene], new: &[Cutscene]) {
    if old == new {
        return;
    }
    let origins = origins(old, new, |old, new| old.trigger == new.trigger);
    let trigger = |scene: &Cutscene| vec![trigger_entry(scene.trigger)];
    tables.rewrite_list("scenes", "at", entries(old, new, &origins, trigger));
    for (index, (scene, origin)) in new.iter().zip(origins).enumerate() {
        let before = origin.map_or(&[][..], |origin| &old[origin].steps);
        if before != scene.steps || origin.is_none() {
            let verb = |step: &SceneStep| WrittenStep::of(step).verb.name;
            let origins = self::origins(before, &scene.steps, |old, new| verb(old) == verb(new));
            let steps = entries(before, &scene.steps, &origins, |step| WrittenStep::of(step).entries());
            tables.rewrite_inner_list(("scenes", index), "steps", steps, lay_out_steps);
        }
    }
    tables.keep_inner_tables_together("scenes");
}

/// Which old entry each new one was: one that is the same, or else one that is left and `is_like` it, or else any.
fn origins<T: PartialEq>(old: &[T], new: &[T], is_like: impl Fn(&T, &T) -> bool) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.len()];
    type Test<'a, T> = &'a dyn Fn(&T, &T) -> bool;
    let tests: [Test<T>; 3] = [&|old, new| old == new, &is_like, &|_, _| true];
    for matches in tests {
        for (index, entry) in new.iter().enumerate() {
            let found = || (0..old.len()).find(|&at| !origins.contains(&Some(at)) && matches(&old[at], entry));
            origins[index] = origins[index].or_else(found);
        }
    }
    origins
}

fn entries<T>(
    old: &[T],
    new: &[T],
    origins: &[Option<usize>],
    keys: impl Fn(&T) -> Vec<(&'static str, Toml)>,
) -> Vec<ListEntry> {
    let entry = |(new, &origin): (&T, &Option<usize>)| {
        let (before, now) = (origin.map(|origin| keys(&old[origin])).unwrap_or_default(), keys(new));
        let was =
            |(key, value): &(&str, Toml)| before.iter().any(|it| it.0 == *key && it.1.to_string() == value.to_string());
        let gone = before.iter().filter(|(key, _)| now.iter().all(|(other, _)| other != key));
        let mut changes: Changes = gone.map(|&(key, _)| (key, None)).collect();
        changes.extend(now.iter().filter(|entry| !was(entry)).map(|(key, value)| (*key, Some(value.clone()))));
        ListEntry { origin, changes }
    };
    new.iter().zip(origins).map(entry).collect()
}
