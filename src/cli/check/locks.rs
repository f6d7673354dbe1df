//! The levels of a pack that no player could ever open.

use foldhash::{HashMap, HashSet};

use crate::game::level::{LoadedLevel, PackLevel};
use crate::game::load::Loaded;
use crate::sim::{Entry, Exit, Landmark, Rules, World};
use crate::support::Problem;

/// What playing a level can earn.
struct Rewards {
    gems: usize,
    has_secret_exit: bool,
}

impl Rewards {
    fn of(loaded: &LoadedLevel) -> Self {
        let world = World::new(loaded.level.clone(), &Rules::default(), Entry::default());
        let has_secret_exit = world.landmarks().iter().any(|it| matches!(it, Landmark::Goal(_, Exit::Secret)));
        Self { gems: world.gems().total, has_secret_exit }
    }
}

/// An error for each such level, by its file. It takes every gem and exit to be within reach.
pub fn locked_out(loaded: &Loaded) -> HashMap<String, Problem> {
    let Some(pack) = loaded.pack.as_ref().filter(|pack| pack.levels.iter().any(PackLevel::is_extra)) else {
        return HashMap::default();
    };
    let rewards = loaded.levels.iter().map(|entry| Some((entry.file.as_str(), Rewards::of(&entry.load().ok()?))));
    // Nobody can say what a broken level will give once it is mended.
    let Some(rewards) = rewards.collect::<Option<HashMap<_, _>>>() else { return HashMap::default() };

    let (mut open, mut gems) = (HashSet::default(), 0);
    let obstacle = |level: &PackLevel, open: &HashSet<&str>, gems: usize| match (&level.secret_of, level.gems) {
        (Some(entrance), _) if !rewards[entrance.as_str()].has_secret_exit => {
            Some(format!("{entrance} has no secret exit"))
        }
        (Some(entrance), _) => (!open.contains(entrance.as_str())).then(|| format!("neither can {entrance}")),
        (None, needed) => (needed.filter(|&needed| needed as usize > gems))
            .map(|needed| format!("it takes {needed} gems, and the levels that can be opened hold {gems}")),
    };
    loop {
        let (before, mut shut) = (open.len(), HashMap::default());
        for level in &pack.levels {
            if let Some(reason) = obstacle(level, &open, gems) {
                let error = Problem::whole(format!("this level can never be opened: {reason}"));
                shut.insert(level.file.clone(), error.coded("locked-out"));
            } else if open.insert(&level.file) {
                gems += rewards[level.file.as_str()].gems;
            }
        }
        if open.len() == before {
            return shut;
        }
    }
}
