//! Watching a player or a room, by name, wherever they go.

use std::sync::Arc;
use std::time::Duration;

use super::lobby::LobbyView;
use super::spectator::Spectator;
use crate::online::{Login, Member, Room, Viewing};
use crate::platform::keyboard::Action;
use crate::support::{Subscription, printable};
use crate::ui::prelude::*;

pub struct Watching {
    login: Arc<Login>,
    name: String,
    player: Option<Arc<Member>>,
    room: Option<(Arc<Room>, LobbyView, Subscription)>,
    /// Why there is nothing to see of somebody who is here.
    refusal: Option<&'static str>,
    spectator: Spectator,
    viewing: Viewing,
}

impl Watching {
    /// If a player and a room have the same name, it is the player's.
    pub fn new(name: &str, login: Arc<Login>) -> Self {
        let (player, room, refusal, spectator, viewing) = Default::default();
        Self { login, name: printable(name), player, room, refusal, spectator, viewing }
    }

    /// The room to show, if there is one.
    fn find_room(&self) -> Result<Option<Arc<Room>>, &'static str> {
        let room = match &self.player {
            Some(player) if player.refuses_watchers() => return Err("does not want to be watched"),
            Some(player) => player.room(),
            None => self.name.parse().ok().and_then(|name| self.login.presence.room(&name)),
        };
        match room {
            Some(room) if self.player.is_some() && !room.name.is_public() => Err("is in a private room"),
            Some(room) if !room.may_be_watched_by(&self.login.member.player) => Err("cannot be watched just now"),
            room => Ok(room),
        }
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
        self.player = self.login.other_called(&self.name);
        let found = self.find_room();
        self.refusal = found.as_ref().err().copied();
        let (room, player) = (found.unwrap_or_default(), self.player.clone().filter(|_| self.refusal.is_none()));
        let seen = room.as_ref().map_or_else(|| Vec::from_iter(player.clone()), |room| room.members());
        self.viewing.set(&self.login.member, &seen);
        self.room.take_if(|(known, ..)| !room.as_ref().is_some_and(|room| Arc::ptr_eq(known, room)));
        if let Some(room) = &room {
            let open = || (room.clone(), LobbyView::new(room), room.listen(&context.waker));
            room.advance(context.now);
            self.room.get_or_insert_with(open).1.refresh(room, None, context.now);
        }
        if room.is_none() || !self.spectator.is_showing() {
            self.spectator.followed = player;
        }
        self.spectator.advance(room.as_deref(), context);
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        self.room.as_ref()?.1.next_wake()
    }

    fn is_waiting(&self) -> bool {
        self.refusal.is_none() && (self.player.is_some() || self.room.is_some())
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
        let text = match (&self.player, self.refusal) {
            (_, Some(refusal)) => format!("{} {refusal}.", self.name),
            (Some(player), None) => format!("{} is in the menus.\nYou will see their next game.", player.label()),
            (None, None) => {
                format!("No player or room called {} is here.\nYou will see them when they come.", self.name)
            }
        };
        MenuBackdrop::new(Look::default()).draw(context, buffer);
        Dialog::new("Watching", &context.styles()).text(text).hints(&keys).draw(buffer.area, buffer);
    }
}
