//! The picture of a room between rounds: its players on the left, and the vote on the right.

use std::sync::Arc;
use std::time::Duration;

use super::roster;
use crate::online::{Emote, Lobby, Member, Room, RoomKind, RoundResults, Series};
use crate::ui::prelude::*;
use crate::ui::widgets::{draw_frame, next_clock_check, seconds_until};

const VOTE_WIDTH: u16 = 28;

/// A copy of what the room last had, so that nothing is drawn under its lock.
pub struct LobbyView {
    pub lobby: Lobby,
    pub results: Option<Arc<RoundResults>>,
    series: Series,
    is_under_way: bool,
    levels: Menu<usize>,
    next_wake: Option<Duration>,
}

impl LobbyView {
    pub fn new(room: &Room) -> Self {
        let lobby = room.state().lobby.clone();
        let (results, series, is_under_way, next_wake) = Default::default();
        Self { lobby, results, series, is_under_way, levels: Menu::new([]), next_wake }
    }

    /// The cursor is on the vote of `own`, or else on the favourite.
    pub fn refresh(&mut self, room: &Room, own: Option<&Member>, now: Duration) {
        let state = room.state();
        (self.lobby, self.results, self.series) = (state.lobby.clone(), state.results.clone(), state.series.clone());
        self.is_under_way = state.round.is_some();
        drop(state);
        let is_anyone_talking = self.lobby.players.iter().any(|player| !player.member.speech(now).is_empty());
        let is_timed = self.is_under_way || self.lobby.deadline.is_some() || is_anyone_talking;
        self.next_wake = is_timed.then(|| next_clock_check(now));

        self.levels.set_items(self.lobby.listings.iter().enumerate().map(|(index, listing)| {
            let note = match (self.lobby.votes_for(index), listing.heroes) {
                (0, 1) => String::new(),
                (0, heroes) => format!("for {heroes}"),
                (1, _) => "1 vote".into(),
                (votes, _) => format!("{votes} votes"),
            };
            Item::new(index, &listing.name).value(note)
        }));
        let vote = own.and_then(|own| self.lobby.player(own)?.vote).unwrap_or(self.lobby.favourite());
        self.levels.select(|&index| index == vote);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.next_wake
    }

    pub fn is_ready(&self, member: &Member) -> bool {
        self.lobby.player(member).is_some_and(|player| player.ready)
    }

    /// Gives the listing that the cursor comes to.
    pub fn navigate(&mut self, nav: Nav) -> Option<usize> {
        self.levels.navigate(nav);
        self.levels.current().copied()
    }

    pub fn draw(&mut self, room: &Room, keys: &[(&str, &str)], context: &Context, buffer: &mut Buffer) {
        let styles = context.styles();
        let next = self.lobby.listings[self.lobby.favourite()].clone();
        MenuBackdrop::new(next.look).draw(context, buffer);
        let lock = if self.lobby.door.is_locked { ", locked" } else { "" };
        let title = format!("{} room {}{lock}", room.mode.name(), room.name);
        let inner = draw_frame(&title, keys, Size::new(90, 22), &styles, buffer);

        let is_wide = inner.width >= 70;
        let rows = [Constraint::Fill(1), Constraint::Length(2), Constraint::Length(is_wide.into())];
        let [body, status, emotes] = Layout::vertical(rows).areas(inner);
        let columns = [Constraint::Fill(1), Constraint::Length(if is_wide { VOTE_WIDTH } else { 0 })];
        let [left, right] = Layout::horizontal(columns).areas(body);
        let players = roster::table(room.mode, &self.lobby, self.results.as_deref(), &self.series, context);
        let [top, below] =
            Layout::vertical([Constraint::Length(players.height() as u16 + 1), Constraint::Fill(1)]).areas(left);
        players.render(top, buffer);
        let story = Paragraph::new(self.story(room, &styles)).wrap(Wrap { trim: true });
        story.render(
            Rect { width: below.width.saturating_sub(2), height: below.height.saturating_sub(1), ..below },
            buffer,
        );

        let [heading, list] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(right);
        Line::styled("  Vote for a level", styles.title).render(heading, buffer);
        self.levels.draw(&styles, Rect { height: list.height.saturating_sub(1), ..list }, buffer);
        let next = Line::from(vec!["Next: ".into(), Span::styled(&next.name, styles.title)]);
        Text::from(vec![next, Line::styled(self.wait(context.now), styles.accent)]).centered().render(status, buffer);
        let numbers = ["1", "2", "3", "4", "5", "6"];
        let pairs = Vec::from_iter(numbers.into_iter().zip(Emote::ALL.map(Emote::words)));
        hints(&pairs, &styles).centered().render(emotes, buffer);
    }

    fn wait(&self, now: Duration) -> String {
        let ready = self.lobby.players.iter().filter(|player| player.ready).count();
        match (self.lobby.deadline, self.lobby.players.len()) {
            _ if self.is_under_way => "A round is under way.".into(),
            (Some(deadline), _) => format!("It starts in {} s for those who are ready.", seconds_until(deadline, now)),
            (None, ..=1) => "Waiting for another player.".into(),
            (None, all) => format!("{ready} of {all} ready."),
        }
    }

    /// How to invite a friend, or what a pack tells between its levels.
    fn story(&self, room: &Room, styles: &Styles) -> Text<'_> {
        let listings = &self.lobby.listings;
        if self.lobby.players.len() == 1 {
            let command = format!("ssh -t HOST {} {}", room.mode.word(), room.name);
            return Text::from(vec![
                Line::styled("Friends join with", styles.dim),
                Line::styled(command, styles.accent),
            ]);
        }
        let ending = match self.results.as_deref() {
            Some(RoundResults::Coop(clear)) => clear.room_level.entry.ending(),
            _ => None,
        };
        match room.mode {
            RoomKind::Coop => Text::styled(ending.unwrap_or(listings[self.lobby.favourite()].story()), styles.dim),
            RoomKind::Race => Text::default(),
        }
    }
}
