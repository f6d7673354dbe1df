//! A level's place in its pack: whether it is open, what has been found in it, and its stories.

use std::path::PathBuf;
use std::sync::Arc;

use super::play::{DoorTrail, Trial};
use super::story::Story;
use super::{Credits, NextScreen, Play};
use crate::game::level::{LoadedLevel, Medals, Pack, PackLevel};
use crate::game::matches::{Match, MatchTick};
use crate::game::store::{MedalLevel, PackId, Progress, Track};
use crate::sim::{BitSet, Event, Exit, Look, Outcome};
use crate::support::FileError;
use crate::ui::Context;

#[derive(Clone, PartialEq)]
pub struct PackPosition {
    pub pack: Arc<Pack>,
    pub pack_id: Arc<PackId>,
    pub index: usize,
}

/// What keeps a level shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    Unreached,
    Gems { needed: u32, found: u32 },
    Secret,
    Door,
}

impl Lock {
    /// What a secret level is called until it is found.
    pub const SECRET_NAME: &str = "A secret level";

    pub fn explanation(self) -> String {
        match self {
            Self::Unreached => "Clear the level before this one to open it.".into(),
            Self::Gems { needed, found } => format!("It opens with {needed} gems. You have {found}."),
            Self::Secret => "A secret exit leads here.".into(),
            Self::Door => "A door in another level leads here.".into(),
        }
    }
}

impl PackPosition {
    /// Each level of `pack`, in order.
    pub fn all(pack: &Arc<Pack>) -> Vec<Self> {
        let pack_id = Arc::new(PackId::of(pack));
        (0..pack.levels.len()).map(|index| Self { pack: pack.clone(), pack_id: pack_id.clone(), index }).collect()
    }

    pub fn at(&self, index: usize) -> Self {
        Self { index, ..self.clone() }
    }

    pub fn listing(&self) -> &PackLevel {
        &self.pack.levels[self.index]
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.pack.path(self.listing())
    }

    pub fn load(&self, context: &Context) -> Result<LoadedLevel, FileError> {
        context.library.shared.level(&self.pack, self.listing())
    }

    /// `None`, after a notice, if it cannot be read.
    pub fn load_or_warn(&self, context: &mut Context) -> Option<LoadedLevel> {
        self.load(context).map_err(|error| context.notices.warn(error.one_line())).ok()
    }

    pub fn look(&self, context: &Context) -> Look {
        self.load(context).map_or(Look::default(), |loaded| loaded.level.look)
    }

    /// The name of the world that it is in.
    pub fn world_name(&self) -> Option<&str> {
        self.pack.levels[..=self.index].iter().map(|level| level.world.as_str()).rfind(|name| !name.is_empty())
    }

    pub fn progress<'a>(&self, context: &'a Context) -> Option<&'a Progress> {
        context.saves.profile().progress(&self.pack_id)
    }

    pub fn is_cleared(&self, context: &Context) -> bool {
        self.progress(context).is_some_and(|progress| progress.cleared.contains(&self.listing().file))
    }

    /// Levels open as they are reached. On a server the main path is open, so that anyone can race on it.
    pub fn lock(&self, context: &Context) -> Option<Lock> {
        let nothing = Progress::default();
        let (listing, progress) = (self.listing(), self.progress(context).unwrap_or(&nothing));
        if self.pack.all_open || progress.has_passed(&listing.file) {
            return None;
        }
        if let Some(entrance) = &listing.secret_of {
            return (!progress.secret_exits.contains(entrance)).then_some(Lock::Secret);
        }
        let is_main = |level: &&PackLevel| !level.is_extra();
        let before = self.pack.levels[..self.index].iter().rfind(is_main);
        let mut later = self.pack.levels[self.index..].iter().filter(is_main);
        let is_reached = !context.is_local()
            || before.is_none_or(|level| progress.has_passed(&level.file))
            || later.any(|level| progress.has_passed(&level.file));
        let found = progress.gems_in(&self.pack);
        match listing.gems {
            Some(needed) if found < needed => Some(Lock::Gems { needed, found }),
            _ if listing.behind_door => Some(Lock::Door),
            _ => (!is_reached).then_some(Lock::Unreached),
        }
    }

    pub fn gems_found(&self, context: &Context) -> BitSet {
        let found = self.progress(context).and_then(|progress| progress.gems.get(&self.listing().file));
        found.into_iter().flatten().map(|&gem| gem as usize).collect()
    }

    /// `track` and `medals` are those of its level.
    pub fn for_medals<'a>(&'a self, track: &'a Track, medals: Medals) -> MedalLevel<'a> {
        MedalLevel { pack: &self.pack_id, listing: self.listing(), track, medals }
    }

    /// The level that this one's secret exit leads to.
    pub fn secret(&self) -> Option<Self> {
        let is_beyond = |level: &PackLevel| level.secret_of.as_ref() == Some(&self.listing().file);
        self.pack.levels.iter().position(is_beyond).map(|index| self.at(index))
    }

    /// Saves what a tick of a match here has made safe. A gem must be carried to a checkpoint or an exit.
    pub fn save_progress(&self, game: &Match, tick: &MatchTick, context: &mut Context) {
        let is_won = tick.ended == Some(Outcome::Won);
        if !is_won && !tick.step.events.iter().any(|event| matches!(event, Event::Checkpoint { .. })) {
            return;
        }
        let (file, gems, exit) = (self.listing().file.clone(), game.world().gems().taken, game.world().exit());
        context.saves.change_progress(&self.pack_id, move |progress, _| {
            for gem in gems.iter() {
                progress.gems.entry(file.clone()).or_default().insert(gem as u32);
            }
            progress.cleared.extend(is_won.then(|| file.clone()));
            progress.secret_exits.extend((exit == Some(Exit::Secret)).then(|| file.clone()));
        });
    }

    pub fn skip(&self, context: &mut Context) {
        let file = self.listing().file.clone();
        context.saves.change_progress(&self.pack_id, move |progress, _| _ = progress.skipped.insert(file.clone()));
    }

    /// A time trial here. An extra level has no other place for its stories, so they are told until it is cleared.
    pub fn trial(self, then: Option<NextScreen>) -> NextScreen {
        self.visit(Trial { next_screen: then, ..Trial::default() }, DoorTrail::default())
    }

    /// The same, for a hero who may have come by a door.
    pub fn visit(self, trial: Trial, trail: DoorTrail) -> NextScreen {
        NextScreen::new(move |context| {
            let level = self.load_or_warn(context)?;
            let is_known = self.is_cleared(context);
            let tells = self.listing().is_extra() && !is_known;
            let next_screen = if tells { self.clone().ending(trial.next_screen) } else { trial.next_screen };
            let trial = Trial { position: Some(self.clone()), next_screen, is_known, returns: trial.returns };
            let path = self.path();
            let play =
                NextScreen::new(move |context| Some(Play::trial(level, path, trial, context).behind(trail).into()));
            if tells { self.story("", "", play) } else { play }.open(context)
        })
    }

    /// `level`, after whatever story comes before it.
    pub fn story(self, opening: &str, greeting: &str, level: NextScreen) -> NextScreen {
        let PackLevel { story, world, .. } = self.listing();
        if [opening, greeting, story, world].iter().all(|text| text.is_empty()) {
            return level;
        }
        let (opening, greeting) = (opening.to_owned(), greeting.to_owned());
        NextScreen::new(move |context| {
            let loaded = self.load_or_warn(context)?.level;
            let title = Some(&self.listing().world).filter(|world| !world.is_empty()).unwrap_or(&loaded.name);
            let caption = format!("Level {}: {}", self.index + 1, loaded.name);
            Some(
                Story::new(title, &opening, loaded.look, self.pack.content())
                    .followed_by(&self.listing().story)
                    .greeting(greeting)
                    .before(caption, level)
                    .into(),
            )
        })
    }

    /// The story and the credits after this level, if it has them, and `then`.
    pub fn ending(self, then: Option<NextScreen>) -> Option<NextScreen> {
        let then = if self.listing().has_credits { Credits::before(&self.pack, then) } else { then };
        if self.listing().ending.is_empty() {
            return then;
        }
        let next_screen = NextScreen::new(move |context| {
            let level = self.load_or_warn(context)?.level;
            Some(Story::new(&level.name, &self.listing().ending, level.look, self.pack.content()).then(then).into())
        });
        Some(next_screen.into_story())
    }
}
