//! A player in a room: in its lobby, or looking on. A round that they play in opens over it.

use std::rc::Rc;
use std::time::Duration;

use super::coop::Coop;
use super::lobby::LobbyView;
use super::race::Race;
use super::spectator::Spectator;
use crate::online::{Account, RoomKind, RoomName, RoundResults, Seat};
use crate::platform::keyboard::Action;
use crate::ui::prelude::*;
use crate::ui::screens::{Play, emote};

pub struct RoomScreen {
    seat: Rc<Seat>,
    lobby: LobbyView,
    spectator: Spectator,
}

impl RoomScreen {
    /// With no name, it is a public room that has space. The error is for the player.
    pub fn join(mode: RoomKind, name: Option<&RoomName>, account: &Account) -> Result<Self, String> {
        let seat = account.login.join(mode, name, &account.served.playlist())?;
        let lobby = LobbyView::new(&seat.room, true);
        Ok(Self { seat: Rc::new(seat), lobby, spectator: Spectator::default() })
    }

    fn refresh(&mut self, context: &Context) {
        self.lobby.refresh(&self.seat.room, Some(&self.seat.member), context.now);
        self.spectator.advance(Some(&self.seat.room), context);
    }

    fn hints(&self, context: &Context) -> Vec<(&'static str, &'static str)> {
        if self.spectator.is_showing() {
            return vec![("Enter", "drop in"), ("Esc", "leave")];
        }
        let is_ready = self.lobby.is_ready(&self.seat.member);
        let has_replay = matches!(self.lobby.results.as_deref(), Some(RoundResults::Coop(_)));
        let hints = [
            (!is_ready).then_some(("Enter", "ready")),
            Some((context.styles().symbol("↑↓", "Up/Down"), "vote")),
            Some(("Esc", if is_ready { "not ready" } else { "leave" })),
            Some(("1-6", "emote")),
            has_replay.then_some(("R", "replay")),
        ];
        hints.into_iter().flatten().collect()
    }
}

impl Screen for RoomScreen {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        emote(event, context);
        let key = pressed(event);
        match key.and_then(|key| context.bindings().action(key)) {
            Some(Action::Renderer) => context.switch_painter(),
            Some(Action::View) if self.spectator.is_showing() => context.switch_view(),
            _ => {}
        }
        match (key.map(|key| key.code), Nav::of(event)) {
            (Some(KeyCode::Enter), _) => self.seat.set_ready(true),
            (Some(KeyCode::Char('r' | 'R')), _) => {
                if let Some(RoundResults::Coop(win)) = self.lobby.results.as_deref() {
                    self.seat.set_ready(false);
                    return Transition::push(Play::replay(win.run.clone(), win.room_level.level.clone(), context));
                }
            }
            (_, Some(Nav::Back)) if self.lobby.is_ready(&self.seat.member) => self.seat.set_ready(false),
            (_, Some(Nav::Back)) => return Transition::Close,
            (_, Some(nav)) if self.spectator.is_showing() => self.spectator.navigate(nav),
            (_, Some(nav)) if nav.rows(1) != 0 => self.seat.vote(self.lobby.navigate(nav)),
            _ => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.seat.room.advance(context.now);
        if let Some(play) = Coop::play(&self.seat, context).or_else(|| Race::play(&self.seat, context)) {
            self.spectator = Spectator::default();
            return Transition::push(play);
        }
        self.refresh(context);
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        self.lobby.next_wake()
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let hints = self.hints(context);
        if self.spectator.is_showing() {
            self.spectator.draw(&hints, context, surface);
        } else {
            self.lobby.draw(&self.seat.room, &hints, context, surface.buffer());
        }
    }

    fn uncovered(&mut self, context: &mut Context) {
        context.notices.dismiss();
        self.refresh(context);
        // The next round may have begun meanwhile.
        context.waker.wake();
    }

    fn pause(&mut self, _: &mut Context) {
        self.seat.set_ready(false);
    }
}
