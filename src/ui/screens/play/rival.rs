//! Whose ghost is raced.

use anyhow::bail;

use crate::game::level::LoadedLevel;
use crate::game::matches::Ghost;
use crate::game::run::{Ending, Run};
use crate::game::store::{GhostChoice, Track};
use crate::sim::{Entry, World};
use crate::ui::Context;
use crate::ui::widgets::stopwatch;

#[derive(Clone)]
pub struct Rival {
    pub ghost: Ghost,
    /// Whose run it is, and its time.
    pub label: String,
    /// Whether it was named by the player, and so is not replaced by a new best.
    pub is_guest: bool,
}

impl Rival {
    /// The run that the player has chosen to race on this track, if there is one.
    pub(super) fn chosen(track: &Track, world: &World, context: &Context) -> Option<Self> {
        let own = || Some(("your best".to_owned(), context.saves.profile().bests.on(track)?.lap?));
        let record = || {
            let record = context.account.as_ref()?.database.board(track, 1).pop()?;
            Some((format!("the record by {}", record.player), record.lap))
        };
        let (whose, lap) = match context.settings().ghost {
            GhostChoice::Own => own(),
            GhostChoice::Record => record().or_else(own),
            GhostChoice::Off => None,
        }?;
        let ghost = Ghost::new(world.restarted(Entry::default()), &lap.inputs()?);
        Some(Self { ghost, label: format!("{whose}, {}", stopwatch(lap.ticks)), is_guest: false })
    }

    /// Somebody's run, under its own rules. One that does not play on `level` as it was recorded is refused.
    pub fn guest(name: &str, run: &Run, level: &LoadedLevel) -> anyhow::Result<Self> {
        let ending = Ending::of(&run.finish(level.level.clone()));
        if let Some(recorded) = run.ending.filter(|&recorded| recorded != ending) {
            let cause = match &run.changed_midway {
                Some(what) => format!("it was changed midway ({what})"),
                None => "it was recorded on another level, or another version of this one".into(),
            };
            bail!("{name} cannot be raced: {cause}. It was {recorded}, and here it is {ending}");
        }
        let ghost = Ghost::new(run.start(level.level.clone()), &run.inputs);
        let time = ghost.finish().map_or("which does not finish".into(), stopwatch);
        Ok(Self { ghost, label: format!("{name}, {time}"), is_guest: true })
    }
}
