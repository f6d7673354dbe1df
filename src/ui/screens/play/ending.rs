//! What is kept when an attempt ends, or is given up.

use super::{Play, Results};
use crate::game::matches::MatchTick;
use crate::sim::{Death, Event, Outcome};
use crate::ui::Context;

impl Play {
    /// Saves all that follows from an ending in the tick that it comes, so that no way of leaving loses it.
    pub(super) fn conclude(&mut self, outcome: Outcome, tick: &MatchTick, context: &mut Context) {
        self.keep(context);
        let cause = |event: &Event| if let Event::Died(cause) = event { Some(*cause) } else { None };
        self.death = tick.step.events.iter().find_map(cause);
        // The picture shows every other cause.
        if self.death == Some(Death::TimeUp) {
            context.notices.tell("Time ran out.");
        }
        if outcome != Outcome::Won {
            return;
        }
        self.asked = None;
        context.notices.dismiss();
        if self.options.counts || self.options.is_race {
            // A race is run by the host's rules, whatever the player has tuned.
            let hosts = context.leaderboard().filter(|_| self.options.is_race).map(|it| it.track(self.game.level()));
            let track = hosts.unwrap_or_else(|| self.track(context));
            self.results = Results::keep(&self.game, &track, &self.stops, self.mode.position(), context);
            // There may be a new best to race.
            self.track = None;
        }
        self.results.gems = self.gems_found(context).union(self.game.world().gems().taken);
        let earlier = std::mem::replace(&mut self.earlier_gems, self.results.gems);
        self.results.prizes.add_gems(self.game.world().gems().total, self.results.gems, earlier);
        let is_guest = self.rival.as_ref().is_some_and(|rival| rival.is_guest);
        self.results.split = self.split.filter(|&(_, at)| is_guest && at == self.game.clock()).map(|(ticks, _)| ticks);
    }

    /// An attempt in which nothing was pressed does not replace the recording of the one before.
    pub(super) fn abandon(&mut self, context: &mut Context) {
        let none_kept = context.recorder.as_ref().is_some_and(|recorder| recorder.result.is_none());
        if self.game.world().is_playing() && (none_kept || !self.game.attempt().is_untouched()) {
            self.keep(context);
        }
    }

    /// Writes the recording, and remembers the keyboard's repeat rate.
    fn keep(&self, context: &mut Context) {
        if let Some(recorder) = &mut context.recorder
            && let Err(error) = recorder.keep(&self.game.run())
        {
            context.notices.warn(format!("{error:#}"));
        }
        let rate = self.keys.lock().rate();
        if !self.assistance.is_slowed() && rate != context.settings().repeat_rate.unwrap_or_default() {
            context.change_settings(move |settings| settings.repeat_rate = Some(rate));
        }
    }
}
