//! Changes that reach a game in play: a saved level or config file, and the tuning panel.

use std::path::{Path, PathBuf};

use super::{Play, Purpose};
use crate::config::{self, Config};
use crate::level::{LoadedLevel, PACK_FILE, Pack};
use crate::screens::tuning::Subject;
use crate::store::Watch;
use crate::ui::Context;

impl Play {
    /// Only a local player has files to change, and a replay keeps to those it was made with.
    pub(super) fn watch_files(&mut self, context: &mut Context) {
        if context.visit.is_some() || matches!(self.purpose, Purpose::Replay { .. }) {
            return;
        }
        let configs = match &context.config.path {
            Some(path) => vec![path.clone()],
            None => Vec::from_iter([Some(config::FILE_NAME.into()), Config::user_path()].into_iter().flatten()),
        };
        let level = self.path.iter().flat_map(|path| [path.clone(), path.with_file_name(PACK_FILE)]);
        match Watch::start(&configs.into_iter().chain(level).collect::<Vec<PathBuf>>(), context.waker.clone()) {
            Ok(watch) => self.watch = Some(watch),
            Err(error) => context.notices.warn(format!("Saved files will not be reloaded: {error}")),
        }
        // Nothing was watching while the menus were up.
        if context.config.path.is_some() {
            self.broken_file = reload_config(context).err();
            self.follow_config(context);
        }
    }

    /// Takes up saved files. One that is broken is named on the screen, and the last good one plays on.
    pub(super) fn reload(&mut self, context: &mut Context) {
        if self.watch.as_ref().is_some_and(Watch::take_change) {
            let level = self.path.clone().map_or(Ok(()), |path| self.reload_level(&path, context));
            self.broken_file = level.and(reload_config(context)).err();
            self.follow_config(context);
        }
    }

    fn reload_level(&mut self, path: &Path, context: &mut Context) -> Result<(), String> {
        let loaded = LoadedLevel::load(path).map_err(|error| error.one_line())?;
        if std::mem::replace(&mut self.level, loaded).level == self.level.level {
            return Ok(());
        }
        if self.attempt.world.is_playing() {
            self.attempt.world = self.attempt.world.reloaded(self.level.level.clone(), &context.config.rules);
            self.attempt.changed_midway = Some("the level was reloaded");
        } else if let Purpose::Practice(_) = self.purpose {
            self.begin(self.entry, context);
        }
        context.notices.tell("Level reloaded.");
        Ok(())
    }

    /// Brings the attempt into line with the player's config.
    pub(super) fn follow_config(&mut self, context: &Context) {
        let (attempt, config) = (&mut self.attempt, &context.config);
        attempt.stage.tune(&config.camera);
        if attempt.world.is_playing() && config.rules.pinned(&self.level.level.pins) != *attempt.world.rules() {
            self.ghost = None;
            if attempt.inputs.ticks() == 0 {
                *attempt = self.purpose.attempt(&self.level, attempt.entry, context);
            } else {
                attempt.world.retune(&config.rules);
                attempt.changed_midway.get_or_insert("the physics were changed");
            }
        }
    }

    /// Offers an event to the tuning panel. Gives `true` if it was taken.
    pub(super) fn tune(&mut self, event: &crossterm::event::Event, context: &mut Context) -> bool {
        let subject = || {
            let pack = match &self.purpose {
                Purpose::Practice(Some((pack, _))) => Some(pack.clone()),
                Purpose::Tour(tour) => Some(tour.pack.clone()),
                _ => self.path.as_deref().and_then(Pack::around).map(Into::into),
            };
            pack.map_or_else(|| Subject::Level(self.level.level.clone()), Subject::Pack)
        };
        let taken = self.tuning.handle(event, subject, context);
        if taken {
            self.follow_config(context);
        }
        taken
    }
}

/// Unsaved tuning is replaced only when the file really says something new.
fn reload_config(context: &mut Context) -> Result<(), String> {
    let config = Config::find(context.config.path.as_deref()).map_err(|error| error.one_line())?;
    if config != context.saved_config {
        context.saved_config = config.clone();
        context.config = config;
        context.notices.tell("Settings reloaded.");
    }
    Ok(())
}
