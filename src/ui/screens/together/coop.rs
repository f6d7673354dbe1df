//! Playing in co-op: this player's keys go to the room's match, and its ticks come back.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::campaign::keep_wins;
use crate::game::matches::Match;
use crate::online::{Broadcast, CoopPlayer, Member, SceneVote, Seat, SharedKeys};
use crate::sim::{Entry, HeroId};
use crate::ui::prelude::*;
use crate::ui::screens::{GameMode, HeroLabel, ModeOptions, Play};
use crate::ui::widgets::draw_strip;

pub struct Coop {
    seat: Rc<Seat>,
    hero: HeroId,
    /// Tells this round from the next.
    broadcast: Arc<Broadcast>,
    starts_at: Duration,
    /// These two are as they were last seen, so that nothing is drawn under the room's lock.
    players: Vec<CoopPlayer>,
    next_tick: Option<Duration>,
}

impl Coop {
    /// `None` unless the player has a hero in a game that is under way.
    pub fn play(seat: &Rc<Seat>, context: &mut Context) -> Option<Play> {
        let mode = seat.with_coop(|coop, member| {
            Some(Self {
                seat: seat.clone(),
                hero: coop.player(member)?.hero,
                broadcast: coop.broadcast.clone(),
                starts_at: coop.starts_at,
                players: coop.players.clone(),
                next_tick: Some(Duration::ZERO),
            })
        })??;
        let (game, mirror) = mode.broadcast.mirror(&context.waker);
        Some(Play::mirrored(game, mirror, mode, context))
    }
}

/// Over one's `own` hero there is no name, only what one is saying.
pub fn labels(players: &[CoopPlayer], own: Option<&Member>, now: Duration) -> Vec<HeroLabel> {
    let label = |&CoopPlayer { ref member, tint, hero, .. }| HeroLabel {
        hero,
        tint,
        tag: if Some(&**member) == own { member.speech(now).into() } else { member.tag(now) },
    };
    players.iter().map(label).collect()
}

impl GameMode for Coop {
    fn options(&self) -> ModeOptions {
        ModeOptions {
            hero: self.hero,
            starts_at: Some(self.starts_at),
            pause_note: Some("The others play on."),
            restart_label: "Vote to restart",
            restart_hint: "vote for a restart",
            quit_label: "Drop out",
            quit_hint: "drop out",
            ..ModeOptions::IN_A_ROOM
        }
    }

    fn advance(&mut self, context: &mut Context) -> ControlFlow<()> {
        self.seat.room.advance(context.now);
        keep_wins(&self.seat, context);
        let is_on = self.seat.with_coop(|coop, member| {
            self.players.clone_from(&coop.players);
            self.next_tick = coop.next_tick();
            Arc::ptr_eq(&coop.broadcast, &self.broadcast) && coop.player(member).is_some()
        });
        if is_on == Some(true) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn next_wake(&self, _: Duration) -> Option<Duration> {
        self.next_tick
    }

    fn set_keys(&mut self, keys: Option<&SharedKeys>) {
        self.seat.with_coop(|coop, member| coop.set_keys(member, keys.cloned()));
    }

    fn restart(&mut self, _: &Match, _: &mut Context) -> Option<Entry> {
        self.seat.with_coop(|coop, member| coop.ask_to_restart(member));
        None
    }

    fn vote(&mut self, vote: SceneVote) {
        self.seat.with_coop(|coop, member| coop.vote(member, vote));
    }

    fn quit(&mut self, _: &Match, _: &mut Context) -> Transition {
        self.seat.leave_round();
        Transition::Close
    }

    fn labels(&self, now: Duration) -> Vec<HeroLabel> {
        labels(&self.players, Some(&self.seat.member), now)
    }

    /// Everybody's name, and what they are waiting for.
    fn draw_strip(&mut self, game: &Match, context: &Context, surface: &mut dyn Surface) {
        let (world, styles, mut line) = (game.world(), context.styles(), Line::default());
        for player in &self.players {
            let state = match () {
                _ if player.is_paused() => " paused",
                _ if player.wants_restart => " votes to restart",
                _ if player.vote == Some(SceneVote::Skip) => " votes to skip",
                _ if world.is_playing() && !world.heroes()[player.hero].is_alive() => " is coming back",
                _ => "",
            };
            let name = Span::styled(format!(" {}", player.member.name), player.tint.style(&styles));
            line.extend([name, Span::styled(format!("{state} "), styles.warning)]);
        }
        draw_strip(line, &styles, surface);
    }
}
