//! The level that is being tuned, and where each changed value goes.
//!
//! A value that the level or its pack pins is changed in those pins. Any other is changed in the player's own copy of the
//! config. The play screen follows both.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result};

use super::solvability::Subject;
use crate::game::config::{Config, TunedValues, save_tuning, with_tuning};
use crate::game::level::{PACK_FILE, Pack};
use crate::sim::{Level, Pins};
use crate::ui::Context;

pub struct TunedLevel {
    pub level: Arc<Level>,
    /// The level's file, if it is the player's to change.
    pub path: Option<PathBuf>,
    /// Whether that file is open in the editor, which then takes what is saved to it.
    pub is_draft: bool,
    pub pack: Option<Arc<Pack>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Level,
    Pack,
    Config,
}

impl Destination {
    pub fn label(self) -> &'static str {
        match self {
            Self::Level => "This level",
            Self::Pack => "Its pack",
            Self::Config => "Your config, for every game",
        }
    }
}

/// What the panel has done to a level's pins.
#[derive(Default)]
pub struct PinChanges {
    /// For the play screen to take up.
    pub changed: Option<Pins>,
    /// As the files have them, while those in play differ.
    pub saved: Option<Pins>,
    /// For the editor to add to its level.
    pub for_the_draft: Option<Pins>,
}

impl TunedLevel {
    pub fn feel(&self, context: &Context) -> TunedValues {
        context.config.feel().pinned(&self.level.pins)
    }

    pub fn saved_feel(&self, pin_changes: &PinChanges, context: &Context) -> TunedValues {
        context.saved_config.feel().pinned(pin_changes.saved.as_ref().unwrap_or(&self.level.pins))
    }

    /// Makes the game feel as `wanted`, as far as the player may.
    pub fn tune(&self, wanted: TunedValues, pin_changes: &mut PinChanges, context: &mut Context) {
        let pins = &self.level.pins;
        context.config.set_feel(wanted.except(pins, &context.config.feel()));
        let rest = wanted.changes_from(&self.feel(context));
        if rest == Pins::default() {
            return;
        }
        if self.path.is_none() {
            let names = Vec::from_iter(rest.tables().into_iter().flat_map(|(_, settings)| settings.keys().copied()));
            return context.notices.tell(format!("This level pins {}, so that stays.", names.join(", ")));
        }
        let (saved, changed) = (pin_changes.saved.take().unwrap_or_else(|| pins.clone()), pins.overlaid(&rest));
        pin_changes.saved = (saved != changed).then_some(saved);
        pin_changes.changed = Some(changed);
    }

    pub fn destinations(&self, context: &Context) -> Vec<Destination> {
        let is_local = context.is_local();
        let choices = [
            (Destination::Level, self.path.is_some()),
            (Destination::Pack, self.pack_file(context).is_some()),
            (Destination::Config, is_local),
        ];
        choices.into_iter().filter_map(|(destination, is_open)| is_open.then_some(destination)).collect()
    }

    fn pack_around(&self, context: &Context) -> Option<Pack> {
        context.library.pack_of(self.path.as_deref()?).ok()?
    }

    fn pack_file(&self, context: &Context) -> Option<PathBuf> {
        self.pack_around(context)?.files().on_disk(PACK_FILE)
    }

    /// The levels that a save to `destination` bears on.
    pub fn subject(&self, destination: Destination, context: &Context) -> Subject {
        let pack =
            self.pack_around(context).map(Arc::new).or(self.pack.clone()).filter(|_| destination != Destination::Level);
        pack.map_or_else(|| Subject::Level(self.level.clone()), Subject::Pack)
    }

    /// Gives a word on how it went.
    pub fn save(
        &self,
        destination: Destination,
        pin_changes: &mut PinChanges,
        context: &mut Context,
    ) -> Result<String> {
        let (before, after) = (self.saved_feel(pin_changes, context), self.feel(context));
        let path = match destination {
            Destination::Config => return save_config(pin_changes.saved.is_some(), context),
            Destination::Level => self.path.clone(),
            Destination::Pack => self.pack_file(context),
        };
        let path = path.context("it has no file")?;
        if destination == Destination::Level && self.is_draft {
            pin_changes.for_the_draft = Some(after.changes_from(&before));
        } else {
            rewrite(&path, &before, &after, context).with_context(|| path.display().to_string())?;
        }
        // The values are the file's now, and no other game's.
        context.config.set_feel(context.saved_config.feel());
        (pin_changes.changed, pin_changes.saved) = (Some(self.level.pins.overlaid(&after.changes_from(&before))), None);
        let caveat = if destination == Destination::Pack { " A level's own pins still win." } else { "" };
        Ok(format!("Saved to {}.{caveat}", path.display()))
    }
}

fn rewrite(path: &Path, before: &TunedValues, after: &TunedValues, context: &Context) -> Result<()> {
    let original = context.library.read(path)?.context("it is gone")?;
    Ok(context.library.write(path, &with_tuning(&original, &[], before, after)?)?)
}

pub fn config_path(context: &Context) -> Result<PathBuf> {
    context.config.path.clone().or_else(Config::user_path).context("there is no config folder")
}

fn save_config(has_changed_pins: bool, context: &mut Context) -> Result<String> {
    let path = config_path(context)?;
    save_tuning(&path, &context.config.feel()).with_context(|| path.display().to_string())?;
    let caveat = if has_changed_pins { " The values that this level pins were left out." } else { "" };
    context.config.path = Some(path.clone());
    context.saved_config = context.config.clone();
    Ok(format!("Saved to {}.{caveat}", path.display()))
}
