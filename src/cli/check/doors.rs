//! Doors that lead to no level, and levels that no door leads to.

use foldhash::{HashMap, HashSet};

use crate::game::level::{LoadedLevel, Pack};
use crate::game::load::Loaded;
use crate::support::{Problem, unknown_name};

/// A warning for each door of `loaded` that names no level of its pack. Going into one counts as clearing it.
pub fn dead_ends(loaded: &LoadedLevel, pack: Option<&Pack>) -> Vec<Problem> {
    let problem = |(file, cell): (String, crate::sim::Vec2)| {
        let at = |message: String| Problem::at(loaded.locate(cell.tile()), message).coded("no-such-level").warning();
        let Some(pack) = pack else {
            return Some(at(format!("this door leads to {file}, but the level is in no pack")));
        };
        let files = pack.levels.iter().map(|level| level.file.as_str());
        let unknown =
            || at(format!("this door leads to no level of the pack: {}", unknown_name("level", &file, files)));
        pack.place_of(&file).is_none().then(unknown)
    };
    loaded.level.level_doors().filter_map(problem).take(20).collect()
}

/// An error for each level that is `behind_door`, though no door of the pack leads to it.
pub fn unreached(loaded: &Loaded) -> HashMap<String, Problem> {
    let pack = loaded.pack.as_ref().filter(|pack| !loaded.is_one_level && pack.levels.iter().any(|it| it.behind_door));
    let levels = pack.and_then(|_| loaded.levels.iter().map(|entry| entry.load().ok()).collect::<Option<Vec<_>>>());
    // Nobody can say what doors a broken level will have once it is mended.
    let Some((pack, levels)) = pack.zip(levels) else { return HashMap::default() };
    let doors = levels.iter().flat_map(|loaded| loaded.level.level_doors());
    let reached = HashSet::from_iter(doors.filter_map(|(file, _)| pack.place_of(&file)));
    let shut = pack.levels.iter().enumerate().filter(|(index, level)| level.behind_door && !reached.contains(index));
    let error = || Problem::whole("this level can never be opened: no door leads to it").coded("locked-out");
    shut.map(|(_, level)| (level.file.clone(), error())).collect()
}
