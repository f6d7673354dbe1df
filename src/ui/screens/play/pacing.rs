//! When the player's own game makes its ticks, and how that keeps a time on a server's board honest.

use super::{Feed, Play};
use crate::game::matches::MatchTick;
use crate::platform::terminal::Link;
use crate::ui::Context;

impl Play {
    /// Makes the next tick if it is due, or takes it from the room that has made it.
    pub(super) fn next_tick(&mut self, context: &mut Context) -> Option<MatchTick> {
        if let Feed::Room(mirror) = &mut self.feed {
            return mirror.next_tick(&mut self.game);
        }
        if !self.is_moving() || !self.timestep.take_tick(context.now, self.tick_length()) {
            return None;
        }
        let (due, were_too_many) = (self.timestep.next_tick() - self.tick_length(), self.stops.are_too_many());
        self.mode.tick_is_due(due);
        self.stops.tick(due);
        if self.stops.are_too_many() && !were_too_many && self.is_for_a_board(context) {
            context.notices.tell("This try has stood still too often for its time to go on the board.");
        }
        Some(self.step_match())
    }

    /// The game waits while a whole new picture crosses a slow link. A race does not, since its clock would run on.
    pub(super) fn wait_for_picture(&mut self, context: &Context) {
        if context.terminal.link == Link::Repainting
            && !self.options.is_race
            && (!self.is_for_a_board(context) || self.stops.wait_for_picture())
        {
            self.timestep.stop();
        }
    }

    fn is_for_a_board(&self, context: &Context) -> bool {
        let attempt = self.game.attempt();
        let is_timed = self.options.counts || self.options.is_race;
        let is_clean = attempt.irregularity().is_none() && attempt.head_start().is_none();
        context.leaderboard().is_some() && is_timed && is_clean && self.game.world().is_playing()
    }
}
