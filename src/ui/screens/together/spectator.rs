//! Looking on at a room's round, or at one player's game.

use std::sync::Arc;
use std::time::Duration;

use super::signs::{Places, draw_countdown, draw_strip};
use super::viewer::{Feed, Role};
use crate::online::{Broadcast, CoopPlayer, LiveGame, Member, RaceState, Room, Round};
use crate::platform::terminal::Surface;
use crate::sim::HeroId;
use crate::ui::Context;
use crate::ui::widgets::{Nav, hints};

#[derive(Default)]
pub struct Spectator {
    /// Whom the camera is on, while they are playing.
    pub followed: Option<Arc<Member>>,
    /// Those that it could be on.
    players: Vec<Arc<Member>>,
    show: Option<(Feed, Show)>,
    places: Places,
}

enum Show {
    Alone(Arc<LiveGame>),
    Race(Arc<LiveGame>, RaceState),
    Coop(Vec<CoopPlayer>, Duration),
}

impl Spectator {
    pub fn is_showing(&self) -> bool {
        self.show.is_some()
    }

    /// Left and right go from one player to another.
    pub fn navigate(&mut self, nav: Nav) {
        let count = self.players.len();
        let Some(at) = self.players.iter().position(|player| Some(player) == self.followed.as_ref()) else { return };
        match nav {
            Nav::Left => self.followed = Some(self.players[(at + count - 1) % count].clone()),
            Nav::Right => self.followed = Some(self.players[(at + 1) % count].clone()),
            _ => {}
        }
    }

    /// Catches up with the round in `room`, or if there is no room, with whoever is followed.
    pub fn advance(&mut self, room: Option<&Room>, context: &Context) {
        let found = match room {
            Some(room) => self.find_round(room),
            None => self.live_game().map(|it| (it.broadcast.clone(), HeroId::FIRST, Show::Alone(it))),
        };
        let before = self.show.take().map(|(feed, _)| feed);
        let Some((broadcast, hero, show)) = found else { return };
        let feed = before.filter(|feed| feed.is_of(&broadcast)).or_else(|| Feed::open(&broadcast, hero, context));
        self.show = feed.map(|mut feed| {
            feed.catch_up(hero, context);
            (feed, show)
        });
    }

    fn live_game(&self) -> Option<Arc<LiveGame>> {
        self.followed.as_ref()?.live_game()
    }

    fn find_round(&mut self, room: &Room) -> Option<(Arc<Broadcast>, HeroId, Show)> {
        match room.state().round.as_ref()? {
            Round::Race(race) => {
                let racers = race.racers.iter().map(|racer| &racer.member);
                self.offer(racers.filter(|member| member.live_game().is_some()));
                let live_game = self.live_game()?;
                Some((live_game.broadcast.clone(), HeroId::FIRST, Show::Race(live_game, race.clone())))
            }
            Round::Coop(coop) => {
                self.offer(coop.players.iter().map(|player| &player.member));
                let hero = coop.player(self.followed.as_ref()?)?.hero;
                Some((coop.broadcast.clone(), hero, Show::Coop(coop.players.clone(), coop.starts_at)))
            }
        }
    }

    fn offer<'a>(&mut self, players: impl Iterator<Item = &'a Arc<Member>>) {
        self.players = players.cloned().collect();
        let kept = self.followed.take().filter(|followed| self.players.contains(followed));
        self.followed = kept.or_else(|| self.players.first().cloned());
    }

    /// `keys` are hints, for where the bottom row has room.
    pub fn draw(&mut self, keys: &[(&str, &str)], context: &Context, surface: &mut dyn Surface) {
        let (Some((feed, show)), Some(followed)) = (&mut self.show, &self.followed) else { return };
        let (styles, now) = (context.styles(), context.now);
        let others = match show {
            Show::Alone(live_game) | Show::Race(live_game, _) => live_game.others(now, |role| context.shows(role)),
            Show::Coop(players, _) => feed.viewer.friends(&feed.frame.world, &Role::cast(players, now), None),
        };
        feed.draw(&others, &[&format!("Watching {}", followed.name)], context, surface);
        match show {
            Show::Alone(_) => draw_strip(hints(keys, &styles), &styles, surface),
            Show::Race(_, race) => {
                self.places.draw(race, followed, &styles, surface);
                draw_countdown(race.starts_at, now, &styles, surface);
            }
            Show::Coop(_, starts_at) => {
                let switch = (styles.symbol("←→", "Left/Right"), "another hero");
                draw_strip(hints(&[&[switch], keys].concat(), &styles), &styles, surface);
                draw_countdown(*starts_at, now, &styles, surface);
            }
        }
    }
}
