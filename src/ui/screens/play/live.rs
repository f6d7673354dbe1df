//! Changes that reach a game in play: a saved level or config file, and the tuning panel.

use std::path::{Path, PathBuf};

use super::Play;
use crate::game::config::{self, Config};
use crate::game::level::is_level_name;
use crate::game::library::Watch;
use crate::sim::Pins;
use crate::ui::Context;
use crate::ui::screens::tuning::TunedLevel;

impl Play {
    /// Only a local player has files to change, and a replay keeps to those it was made with.
    pub(super) fn watch_files(&mut self, context: &mut Context) {
        if !context.is_local() || !self.options.is_live {
            return;
        }
        let configs = match &context.config.path {
            Some(path) => vec![path.clone()],
            None => Vec::from_iter([Some(config::FILE_NAME.into()), Config::user_path()].into_iter().flatten()),
        };
        let level = self.path.iter().flat_map(|path| [vec![path.clone()], context.library.pack_files(path)].concat());
        match context.library.watch(&configs.into_iter().chain(level).collect::<Vec<PathBuf>>(), &context.waker) {
            Ok(watch) => self.watch = Some(watch),
            Err(error) => context.notices.warn(format!("Saved files will not be reloaded: {error}")),
        }
        // Nothing was watching while the menus were up.
        if context.config.path.is_some() {
            self.broken_file = reload_config(context).err().or(self.broken_file.take());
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
        let loaded = context.library.level(path).map_err(|error| error.one_line())?;
        let (is_same, was_over) = (loaded.level == *self.game.world().level(), self.is_over());
        // A game that has gone on from this level has no more use for it.
        if was_over && !is_same && self.options.guards_restart {
            return Ok(());
        }
        self.tuning.pin_changes.saved = None;
        let has_new_content = loaded.content != self.game.level().content;
        self.game.reload(loaded, &self.assisted_rules(context));
        if has_new_content {
            self.view.reset(&self.game, context);
        }
        if !is_same {
            self.leave_track();
            if was_over {
                let _ = self.restart(context);
            }
            context.notices.tell("Level reloaded.");
        }
        Ok(())
    }

    /// Brings the match into line with the player's config.
    pub(super) fn follow_config(&mut self, context: &Context) {
        let (world, rules) = (self.game.world(), self.assisted_rules(context));
        self.view.game_view.tune(&context.config.camera);
        if rules.pinned(&world.level().pins) != *world.rules() {
            self.game.retune(&rules);
            self.leave_track();
        }
    }

    /// The level or the rules have changed, so times and ghosts from before do not apply.
    pub(super) fn leave_track(&mut self) {
        self.track = None;
        self.rival.take_if(|rival| !rival.is_guest);
    }

    pub(super) fn tuned_level(&self, context: &Context) -> TunedLevel {
        let draft = self.mode.draft();
        TunedLevel {
            level: self.game.level().level.clone(),
            path: draft
                .or(self.path.as_deref().filter(|_| context.is_local()))
                .filter(|path| is_level_name(path))
                .map(Into::into),
            is_draft: draft.is_some(),
            pack: self.mode.position().map(|position| position.pack.clone()),
        }
    }

    /// Offers an event to the tuning panel. Gives `true` if it was taken.
    pub(super) fn tune(&mut self, event: &crossterm::event::Event, context: &mut Context) -> bool {
        if !self.tuning.handle(event, &self.tuned_level(context), context) {
            return false;
        }
        if let Some(pins) = self.tuning.pin_changes.changed.take() {
            self.game.repin(pins, &self.assisted_rules(context));
            self.leave_track();
        }
        self.follow_config(context);
        true
    }

    /// What the tuning panel has just saved to the level of a test.
    pub fn take_tuning(&mut self) -> Option<Pins> {
        self.tuning.pin_changes.for_the_draft.take()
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
