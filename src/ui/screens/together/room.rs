//! A player in a room: in its lobby, or looking on. A round that they play in opens over it.

use std::rc::Rc;
use std::time::Duration;

use super::campaign::{keep_wins, saved_place};
use super::coop::Coop;
use super::lobby::LobbyView;
use super::race::Race;
use super::room_menu::RoomMenu;
use super::spectator::Spectator;
use crate::online::{Account, RoomKind, RoomName, RoundResults, Seat, Unseated};
use crate::platform::keyboard::Action;
use crate::platform::terminal::Link;
use crate::ui::prelude::*;
use crate::ui::screens::{Play, emote};

pub struct RoomScreen {
    seat: Rc<Seat>,
    lobby: LobbyView,
    spectator: Spectator,
    menu: RoomMenu,
    /// Whether the room knows how far this player's saved game has come.
    has_told_place: bool,
}

impl RoomScreen {
    /// With no name, it is a public room that has space. The error is for the player.
    pub fn join(mode: RoomKind, name: Option<&RoomName>, account: &Account) -> Result<Self, String> {
        let seat = account.login.join(mode, name, &account.served.playlist())?;
        let lobby = LobbyView::new(&seat.room);
        let menu = RoomMenu::closed(account.clone());
        Ok(Self { seat: Rc::new(seat), lobby, spectator: Spectator::default(), menu, has_told_place: false })
    }

    fn refresh(&mut self, context: &Context) {
        if self.seat.lost().is_some() {
            self.menu.close();
            self.spectator = Spectator::default();
            return;
        }
        self.lobby.refresh(&self.seat.room, Some(&self.seat.member), context.now);
        self.spectator.advance(Some(&self.seat.room), context);
    }

    /// Whether Enter would begin co-op without waiting for the others.
    fn can_start(&self) -> bool {
        let member = &self.seat.member;
        self.seat.room.mode == RoomKind::Coop && self.lobby.is_ready(member) && self.lobby.lobby.is_owner(member)
    }

    fn leave(&self) -> Transition {
        self.seat.give_up();
        Transition::Close
    }

    fn draw_loss(&self, loss: Unseated, context: &Context, buffer: &mut Buffer) {
        let text = match loss {
            Unseated::Replaced => "Your seat has gone to your newer connection.",
            Unseated::PutOut => "The room's owner has put you out.",
        };
        MenuBackdrop::new(Look::default()).draw(context, buffer);
        Dialog::new("", &context.styles()).text(text).hints(&[("Esc", "leave")]).draw(buffer.area, buffer);
    }

    fn hints(&self, context: &Context) -> Vec<(&'static str, &'static str)> {
        if self.spectator.is_showing() {
            return vec![("Enter", "drop in"), ("O", "options"), ("Esc", "leave")];
        }
        let is_ready = self.lobby.is_ready(&self.seat.member);
        let has_replay = matches!(self.lobby.results.as_deref(), Some(RoundResults::Coop(_)));
        let hints = [
            (!is_ready).then_some(("Enter", "ready")),
            self.can_start().then_some(("Enter", "start now")),
            Some((context.styles().symbol("↑↓", "Up/Down"), "vote")),
            Some(("Esc", if is_ready { "not ready" } else { "leave" })),
            Some(("O", "options")),
            Some(("1-6", "emote")),
            has_replay.then_some(("R", "replay")),
        ];
        hints.into_iter().flatten().collect()
    }
}

impl Screen for RoomScreen {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if self.seat.lost().is_some() {
            return if Nav::of(event) == Some(Nav::Back) { Transition::Close } else { Transition::Stay };
        }
        if self.menu.is_open() {
            return self.menu.handle(event, &self.seat, context);
        }
        emote(event, context);
        let key = pressed(event);
        match key.and_then(|key| context.bindings().action(key)) {
            Some(Action::Renderer) => context.switch_painter(),
            Some(Action::View) if self.spectator.is_showing() => context.switch_view(),
            _ => {}
        }
        match (key.map(|key| key.code), Nav::of(event)) {
            (Some(KeyCode::Enter), _) if self.can_start() => self.seat.start_now(),
            (Some(KeyCode::Enter), _) => self.seat.set_ready(true),
            (Some(KeyCode::Char('o' | 'O')), _) => self.menu.open(&self.seat, context),
            (Some(KeyCode::Char('r' | 'R')), _) => {
                if let Some(RoundResults::Coop(win)) = self.lobby.results.as_deref() {
                    self.seat.set_ready(false);
                    return Transition::push(Play::replay(win.run.clone(), win.room_level.level.clone(), context));
                }
            }
            (_, Some(Nav::Back)) if self.lobby.is_ready(&self.seat.member) => self.seat.set_ready(false),
            (_, Some(Nav::Back)) => return self.leave(),
            (_, Some(nav)) if self.spectator.is_showing() => self.spectator.navigate(nav),
            (_, Some(nav)) if nav.rows(1) != 0 => self.seat.vote(self.lobby.navigate(nav)),
            _ => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.seat.room.mode == RoomKind::Coop && !std::mem::replace(&mut self.has_told_place, true) {
            self.seat.set_place(saved_place(&self.seat, context));
        }
        self.seat.set_away(context.terminal.link == Link::Stalled);
        self.seat.room.advance(context.now);
        keep_wins(&self.seat, context);
        if let Some(play) = Coop::play(&self.seat, context).or_else(|| Race::play(&self.seat, context)) {
            self.spectator = Spectator::default();
            self.menu.close();
            return Transition::push(play);
        }
        self.menu.advance(&self.seat, context);
        self.refresh(context);
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        self.lobby.next_wake().filter(|_| self.seat.lost().is_none())
    }

    fn is_waiting(&self) -> bool {
        self.seat.lost().is_none()
    }

    fn wants_text(&self) -> bool {
        self.menu.wants_text()
    }

    fn may_quit(&mut self, _: &mut Context) -> bool {
        self.seat.give_up();
        true
    }

    fn interrupt(&mut self, context: &mut Context) {
        keep_wins(&self.seat, context);
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        if let Some(loss) = self.seat.lost() {
            return self.draw_loss(loss, context, surface.buffer());
        }
        let hints = self.hints(context);
        if self.spectator.is_showing() {
            self.spectator.draw(&hints, context, surface);
        } else {
            self.lobby.draw(&self.seat.room, &hints, context, surface.buffer());
        }
        self.menu.draw(context, surface);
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
