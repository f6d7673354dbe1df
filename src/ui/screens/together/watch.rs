//! Watching a player or a room, by name, wherever they go.

use std::sync::Arc;
use std::time::Duration;

use super::lobby::LobbyView;
use super::spectator::Spectator;
use crate::online::{Login, Member, Room};
use crate::platform::keyboard::Action;
use crate::support::{Subscription, printable};
use crate::ui::prelude::*;

pub struct Watching {
    login: Arc<Login>,
    name: String,
    player: Option<Arc<Member>>,
    room: Option<(Arc<Room>, LobbyView, Subscription)>,
    spectator: Spectator,
}

impl Watching {
    /// If a player and a room have the same name, it is the player's.
    pub fn new(name: &str, login: Arc<Login>) -> Self {
        Self { login, name: printable(name), player: None, room: None, spectator: Spectator::default() }
    }
}

impl Screen for Watching {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match pressed(event).and_then(|key| context.bindings().action(key)) {
            Some(Action::Renderer) => context.switch_painter(),
            Some(Action::View) if self.spectator.is_showing() => context.switch_view(),
            _ => {}
        }
        match Nav::of(event) {
            Some(Nav::Back) => return Transition::Close,
            Some(nav) => self.spectator.navigate(nav),
            None => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let login = &self.login;
        self.player = login.presence.member(&self.name).filter(|member| *member != login.member);
        let room = match &self.player {
            Some(player) => player.room(),
            None => self.name.parse().ok().and_then(|name| login.presence.room(&name)),
        };
        self.room.take_if(|(known, ..)| !room.as_ref().is_some_and(|room| Arc::ptr_eq(known, room)));
        if let Some(room) = &room {
            // A name is all that it takes to join a room, so following a player must not give it away.
            let is_named = self.player.is_none() || room.name.is_public();
            let open = || (room.clone(), LobbyView::new(room, is_named), room.listen(&context.waker));
            room.advance(context.now);
            self.room.get_or_insert_with(open).1.refresh(room, None, context.now);
        }
        if room.is_none() || !self.spectator.is_showing() {
            self.spectator.followed = self.player.clone();
        }
        self.spectator.advance(room.as_deref(), context);
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        self.room.as_ref()?.1.next_wake()
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let keys = [("Esc", "stop watching")];
        if self.spectator.is_showing() {
            return self.spectator.draw(&keys, context, surface);
        }
        let buffer = surface.buffer();
        if let Some((room, lobby, _)) = &mut self.room {
            return lobby.draw(room, &keys, context, buffer);
        }
        let text = match &self.player {
            Some(player) => format!("{} is in the menus.\nYou will see their next game.", player.label()),
            None => format!("No player or room called {} is here.\nYou will see them when they come.", self.name),
        };
        MenuBackdrop::new(Look::default()).draw(context, buffer);
        Dialog::new("Watching", &context.styles()).text(text).hints(&keys).draw(buffer.area, buffer);
    }
}
