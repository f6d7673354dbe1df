//! Whose ghost is raced.

use anyhow::bail;

use super::Play;
use crate::game::level::LoadedLevel;
use crate::game::matches::{Ghost, MatchTick};
use crate::game::run::{Ending, Run};
use crate::game::store::{GhostChoice, Track};
use crate::online::database::{Pending, Standing};
use crate::sim::{Entry, Scene, World};
use crate::ui::prelude::*;

#[derive(Clone)]
pub struct Rival {
    pub ghost: Ghost,
    /// Whose run it is, and its time.
    pub label: String,
    /// Whether it was named by the player, and so is not replaced by a new best.
    pub is_guest: bool,
}

impl Play {
    /// Races `rival` in place of the player's usual ghost.
    pub fn racing(mut self, rival: Rival, context: &mut Context) -> Self {
        if let Some(usual) = self.rival.take() {
            context.notices.withdraw(&format!("Racing {}", usual.label));
        }
        context.notices.tell(format!("Racing {}", rival.label));
        if rival.ghost.rules() != self.game.world().rules() {
            context.notices.warn("That run was made under other physics than yours, and its ghost keeps to them.");
        }
        Self { rival: Some(rival), record: None, ..self }.without_scenes()
    }

    /// Sets the ghost off with an attempt that has just begun. After a return to a checkpoint, the race goes on.
    pub(super) fn start_rival(&mut self, context: &mut Context) {
        if self.game.attempt().entry().checkpoint.is_some() {
            return;
        }
        (self.is_racing, self.split) = (self.options.counts && self.game.attempt().head_start().is_none(), None);
        if self.is_racing && self.track.is_none() {
            self.load_rival(context);
        }
        if let Some(rival) = &mut self.rival {
            rival.ghost.rewind();
        }
    }

    /// It costs time in proportion to the level, so it is not done at every restart.
    fn load_rival(&mut self, context: &mut Context) {
        let track = self.track(context);
        if self.rival.as_ref().is_some_and(|rival| rival.is_guest) {
            return;
        }
        let leaderboard = context.leaderboard().filter(|_| context.settings().ghost == GhostChoice::Record);
        self.record = leaderboard.map(|leaderboard| leaderboard.record(&track));
        if self.record.is_none() {
            self.choose_rival(&track, None, context);
        }
    }

    /// Once the record has been read, its ghost joins the race as if it had set off with the hero.
    pub(super) fn take_record(&mut self, context: &mut Context) {
        let Some(answer) = self.record.as_ref().and_then(Pending::take) else { return };
        self.record = None;
        let (track, record) = (self.track(context), context.answer(Some(answer)).flatten());
        self.choose_rival(&track, record, context);
        if let Some(rival) = &mut self.rival {
            (0..self.game.world().tick()).for_each(|_| rival.ghost.step());
        }
    }

    fn choose_rival(&mut self, track: &Track, record: Option<Standing>, context: &mut Context) {
        let before = std::mem::replace(&mut self.rival, Rival::chosen(track, record, self.game.world(), context));
        if let Some(rival) = &self.rival
            && before.is_none_or(|before| before.label != rival.label)
        {
            context.notices.tell(format!("Racing {}", rival.label));
        }
    }

    pub(super) fn track(&mut self, context: &mut Context) -> Track {
        let track = self.track.get_or_insert_with(|| Track::new(self.game.level(), &context.config.rules));
        context.saves.refile(track);
        track.clone()
    }

    pub(super) fn step_rival(&mut self, tick: &MatchTick) {
        let Some(rival) = self.rival.as_mut().filter(|_| self.is_racing) else { return };
        rival.ghost.step();
        if let Some(ticks) = tick.step.events.iter().find_map(|event| rival.ghost.split(event)) {
            self.split = Some((ticks, self.game.clock()));
        }
    }
}

impl Rival {
    /// The run that the player has chosen to race on this track, if there is one.
    fn chosen(track: &Track, record: Option<Standing>, world: &World, context: &Context) -> Option<Self> {
        let own = || Some(("your best".to_owned(), context.saves.profile().bests.on(track)?.lap?));
        let record = record.map(|record| (format!("the record by {}", record.player), record.lap));
        let (whose, lap) = match context.settings().ghost {
            GhostChoice::Own => own(),
            GhostChoice::Record => record.or_else(own),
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
