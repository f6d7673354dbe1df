//! Looking on at a room's round, or at one player's game.

use std::sync::Arc;
use std::time::Duration;

use super::coop::labels;
use super::places::Places;
use crate::game::matches::Match;
use crate::online::{Broadcast, CoopPlayer, LiveGame, Member, Mirror, RaceState, Room, Round, Viewing};
use crate::render::{Hud, RenderOptions};
use crate::sim::HeroId;
use crate::ui::prelude::*;
use crate::ui::screens::MatchView;
use crate::ui::widgets::{cycled, draw_countdown, draw_strip};

#[derive(Default)]
pub struct Spectator {
    /// Whom the camera is on, while they are playing.
    pub followed: Option<Arc<Member>>,
    /// Those that it could be on.
    players: Vec<Arc<Member>>,
    watched: Option<Watched>,
    places: Places,
    viewing: Viewing,
}

struct Watched {
    game: Match,
    mirror: Mirror,
    view: MatchView,
    kind: GameKind,
}

enum GameKind {
    Alone(Arc<LiveGame>),
    Race(Arc<LiveGame>, RaceState),
    Coop(Vec<CoopPlayer>, Duration),
}

impl Spectator {
    pub fn is_showing(&self) -> bool {
        self.watched.is_some()
    }

    /// Left and right go from one player to another.
    pub fn navigate(&mut self, nav: Nav) {
        if let (Some(followed), Nav::Left | Nav::Right) = (&self.followed, nav)
            && self.players.contains(followed)
        {
            self.followed = Some(cycled(&Vec::from_iter(&self.players), followed, nav == Nav::Right).clone());
        }
    }

    /// Catches up with the round in `room`, or if there is no room, with whoever is followed.
    pub fn advance(&mut self, room: Option<&Room>, context: &Context) {
        let found = match room {
            Some(room) => self.find_round(room),
            None => self.live_game().map(|it| (it.broadcast.clone(), HeroId::FIRST, GameKind::Alone(it))),
        };
        if let Some(login) = context.login() {
            let seen = match &found {
                Some((.., GameKind::Coop(..))) => &self.players[..],
                Some(_) => self.followed.as_slice(),
                None => &[],
            };
            self.viewing.set(&login.member, seen);
        }
        let before = self.watched.take();
        let Some((broadcast, hero, kind)) = found else { return };
        let mut watched = match before.filter(|watched| watched.mirror.is_of(&broadcast)) {
            Some(watched) => Watched { kind, ..watched },
            None => {
                let (game, mirror) = broadcast.mirror(&context.waker);
                Watched { view: MatchView::new(&game, hero, context), game, mirror, kind }
            }
        };
        watched.view.wanted = hero;
        while let Some(tick) = watched.mirror.next_tick(&mut watched.game) {
            watched.view.tick(&watched.game, &tick, context);
        }
        self.watched = Some(watched);
    }

    fn live_game(&self) -> Option<Arc<LiveGame>> {
        self.followed.as_ref()?.live_game()
    }

    fn find_round(&mut self, room: &Room) -> Option<(Arc<Broadcast>, HeroId, GameKind)> {
        match room.state().round.as_ref()? {
            Round::Race(race) => {
                let racers = race.racers.iter().map(|racer| &racer.member);
                self.offer(racers.filter(|member| member.live_game().is_some() && !member.refuses_watchers()));
                let live_game = self.live_game()?;
                Some((live_game.broadcast.clone(), HeroId::FIRST, GameKind::Race(live_game, race.clone())))
            }
            Round::Coop(coop) => {
                self.offer(coop.players.iter().map(|player| &player.member));
                let hero = coop.player(self.followed.as_ref()?)?.hero;
                Some((coop.broadcast.clone(), hero, GameKind::Coop(coop.players.clone(), coop.starts_at)))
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
        let (Some(Watched { game, view, kind, .. }), Some(followed)) = (&mut self.watched, &self.followed) else {
            return;
        };
        let (styles, now) = (context.styles(), context.now);
        let others = match kind {
            GameKind::Alone(live_game) | GameKind::Race(live_game, _) => {
                live_game.others(now, |role| context.shows(role))
            }
            GameKind::Coop(players, _) => view.friends(game, labels(players, None, now)).collect(),
        };
        let badge = format!("Watching {}", followed.name);
        let clock = match kind {
            GameKind::Race(_, race) => race.racer(followed).map(|racer| racer.ticks),
            _ => Some(game.clock()),
        };
        let hud = Some(Hud { badges: &[&badge], clock, ..MatchView::hud(game) });
        view.draw(
            game,
            RenderOptions { others: &others, hud, ..context.render_options() },
            surface.area(),
            context,
            surface,
        );
        match kind {
            GameKind::Alone(_) => draw_strip(hints(keys, &styles), &styles, surface),
            GameKind::Race(_, race) => {
                self.places.draw(race, followed, context, surface);
                draw_countdown(race.starts_at, now, &styles, surface);
            }
            GameKind::Coop(_, starts_at) => {
                let switch = (styles.symbol("←→", "Left/Right"), "another hero");
                draw_strip(hints(&[&[switch], keys].concat(), &styles), &styles, surface);
                draw_countdown(*starts_at, now, &styles, surface);
            }
        }
    }
}
