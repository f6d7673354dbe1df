//! A player in a room: in its lobby, in its round, or looking on.

use std::rc::Rc;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};

use super::CoopReplay;
use super::coop::Coop;
use super::lobby::LobbyView;
use super::race::Race;
use super::spectator::Spectator;
use crate::online::{Racer, RoomKind, RoomName, Round, RoundResults, Seat};
use crate::platform::keyboard::Action;
use crate::platform::terminal::Surface;
use crate::ui::screens::emote;
use crate::ui::widgets::{Nav, pressed};
use crate::ui::{Context, Screen, Transition};

pub struct RoomScreen {
    seat: Rc<Seat>,
    lobby: LobbyView,
    spectator: Spectator,
    /// The round, while the player has a part in it.
    playing: Option<Box<dyn Screen>>,
}

impl RoomScreen {
    /// With no name, it is a public room that has space. The error is for the player.
    pub fn join(mode: RoomKind, name: Option<&RoomName>, context: &Context) -> Result<Self, String> {
        let account = context.account.as_ref().ok_or("rooms are on a server")?;
        let seat = account.login.join(mode, name, &account.served.playlist())?;
        let lobby = LobbyView::new(&seat.room, true);
        Ok(Self { seat: Rc::new(seat), lobby, spectator: Spectator::default(), playing: None })
    }

    fn take_part(&self, context: &mut Context) -> Option<Box<dyn Screen>> {
        if self.seat.room.mode == RoomKind::Coop {
            return Coop::enter(&self.seat, context).map(Into::into);
        }
        let race = match &self.seat.room.state().round {
            Some(Round::Race(race)) if race.racer(&self.seat.member).is_some_and(Racer::is_running) => race.clone(),
            _ => return None,
        };
        Some(Race::new(&self.seat, race, context).into())
    }

    fn hear_in_lobby(&mut self, event: &Event, context: &mut Context) -> Transition {
        emote(event, context);
        let key = pressed(event);
        if key.and_then(|key| context.bindings().action(key)) == Some(Action::Renderer) {
            context.switch_painter();
        }
        match (key.map(|key| key.code), Nav::of(event)) {
            (Some(KeyCode::Enter), _) => self.seat.set_ready(true),
            (Some(KeyCode::Char('r' | 'R')), _) => {
                if let Some(RoundResults::Coop(clear)) = self.lobby.results.as_deref() {
                    self.seat.set_ready(false);
                    return Transition::push(CoopReplay::new(clear.run.clone(), &clear.room_level.level, context));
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
        let Some(playing) = &mut self.playing else { return self.hear_in_lobby(event, context) };
        match playing.handle(event, context) {
            Transition::Close => {
                self.playing = None;
                self.seat.leave_round();
                Transition::Stay
            }
            transition => transition,
        }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let room = &self.seat.room;
        room.advance(context.now);
        if self.playing.take_if(|playing| matches!(playing.advance(context), Transition::Close)).is_some() {
            context.notices.dismiss();
        }
        if self.playing.is_none()
            && let Some(mut playing) = self.take_part(context)
        {
            let _ = playing.advance(context);
            (self.playing, self.spectator) = (Some(playing), Spectator::default());
        }
        if self.playing.is_none() {
            self.lobby.refresh(room, Some(&self.seat.member), context.now);
            self.spectator.advance(Some(room), context);
        }
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        self.playing.as_ref().map_or(self.lobby.next_wake(), |playing| playing.next_wake())
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        match &mut self.playing {
            Some(playing) => playing.draw(context, surface),
            None if self.spectator.is_showing() => self.spectator.draw(&self.hints(context), context, surface),
            None => self.lobby.draw(&self.seat.room, &self.hints(context), context, surface.buffer()),
        }
    }

    fn uncovered(&mut self, context: &mut Context) {
        if let Some(playing) = &mut self.playing {
            playing.uncovered(context);
        }
    }

    fn pause(&mut self, context: &mut Context) {
        match &mut self.playing {
            Some(playing) => playing.pause(context),
            None => self.seat.set_ready(false),
        }
    }
}
