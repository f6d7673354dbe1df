//! How a player's assists reach a game in play.

use std::time::Duration;

use super::Play;
use crate::game::matches::TICK;
use crate::game::store::Assistance;
use crate::platform::keyboard::{HeldKeys, RepeatRate};
use crate::sim::{Assists, Rules};
use crate::ui::Context;

impl Play {
    /// Takes up the assists as they are now chosen. A replay or a race keeps to its own rules.
    pub(super) fn follow_assists(&mut self, context: &Context) {
        if !self.options.is_live {
            return;
        }
        let chosen = context.settings().assists;
        if std::mem::replace(&mut self.assistance, chosen) != chosen {
            *self.keys.lock() = held_keys(chosen, context);
        }
        let assists = chosen.over(context.config.rules.assists);
        if assists != self.game.world().rules().assists {
            self.game.retune(&Rules { assists, ..self.game.world().rules().clone() });
            self.leave_track();
        }
    }

    /// The player's own rules, with their assists.
    pub(super) fn assisted_rules(&self, context: &Context) -> Rules {
        Rules { assists: self.assistance.over(context.config.rules.assists), ..context.config.rules.clone() }
    }

    pub(super) fn is_assisted(&self) -> bool {
        self.assistance.changes_play() || self.game.world().rules().assists != Assists::default()
    }

    /// A slower game makes the same ticks, further apart.
    pub(super) fn tick_length(&self) -> Duration {
        TICK * u32::from(Assistance::FULL_SPEED) / u32::from(self.assistance.speed())
    }
}

pub(super) fn held_keys(assistance: Assistance, context: &Context) -> HeldKeys {
    // Keys are timed in ticks, so to a slower game they seem to repeat sooner.
    let seeming = |ms: u16| (u32::from(ms) * u32::from(assistance.speed()) / u32::from(Assistance::FULL_SPEED)) as u16;
    let RepeatRate { delay_ms, interval_ms } = context.settings().repeat_rate.unwrap_or_default();
    let rate = RepeatRate { delay_ms: seeming(delay_ms), interval_ms: seeming(interval_ms) };
    let keys = HeldKeys::new(context.key_mode(), rate);
    if assistance.always_run { keys.always_running() } else { keys }
}
