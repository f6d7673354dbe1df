//! The picture of a match: whose hero the camera is on, the names over the heroes, and the status line.

use crossterm::event::KeyEventKind;

use crate::game::matches::{Match, MatchTick};
use crate::platform::keyboard::{Action, KeyMode};
use crate::render::{GameView, Hud, Other, PlayerRole, RenderOptions, Tint, Words};
use crate::sim::{HeroId, Outcome, Scene};
use crate::ui::prelude::*;

/// How many ticks a hero is seen to fall for. The view then goes to a friend.
const FALL_TICKS: u32 = 40;

/// For how many ticks a press looks ahead where the terminal reports no releases. It outlasts the wait for a repeat.
const LOOK_TICKS: u32 = 75;

/// Unless the pack gives another.
const HERO_NAME: &str = "Pip";

/// How one of several heroes is told from the rest.
#[derive(Clone)]
pub struct HeroLabel {
    pub hero: HeroId,
    pub tint: Tint,
    pub tag: String,
}

pub struct MatchView {
    /// The camera is on this hero whenever they are alive.
    pub wanted: HeroId,
    pub game_view: GameView,
    followed: HeroId,
    /// The last tick in which the followed hero was alive.
    alive_at: u32,
    /// For how many more ticks the player looks ahead.
    looking: u32,
}

impl MatchView {
    pub fn new(game: &Match, wanted: HeroId, context: &Context) -> Self {
        let is_present = game.world().heroes()[wanted].is_alive();
        let followed = game.world().heroes().living().next().filter(|_| !is_present).map_or(wanted, |(id, _)| id);
        Self { wanted, ..Self::following(game, followed, context) }
    }

    fn following(game: &Match, hero: HeroId, context: &Context) -> Self {
        let mut game_view = GameView::new(context.art_of(&game.level().content), &context.config.camera);
        game_view.follow(hero);
        Self { wanted: hero, game_view, followed: hero, alive_at: game.world().tick(), looking: 0 }
    }

    /// Cuts to the hero, as at the start of an attempt.
    pub fn reset(&mut self, game: &Match, context: &Context) {
        *self = Self::new(game, self.wanted, context);
    }

    /// Hears the key for looking ahead. With releases, the look lasts for as long as it is held.
    pub fn look_ahead(&mut self, kind: KeyEventKind, mode: KeyMode) {
        self.looking = match (kind, mode) {
            (KeyEventKind::Release, KeyMode::Release) => 0,
            (KeyEventKind::Release, _) => self.looking,
            (_, KeyMode::Release) => u32::MAX,
            _ => LOOK_TICKS,
        };
    }

    /// For when no release may follow.
    pub fn stop_looking(&mut self) {
        self.looking = 0;
    }

    /// Hears of a tick that `game` has just made.
    pub fn tick(&mut self, game: &Match, tick: &MatchTick, context: &Context) {
        if tick.returned {
            return self.reset(game, context);
        }
        let (world, heroes) = (game.shown(), game.shown().heroes());
        let followed = &heroes[self.followed];
        let is_falling = !followed.is_away() && world.tick() < self.alive_at + FALL_TICKS;
        let hero = match () {
            _ if heroes[self.wanted].is_alive() => self.wanted,
            _ if followed.is_alive() || is_falling || world.outcome() == Outcome::Dead => self.followed,
            _ => heroes.nearest(followed.hitbox().center()),
        };
        if hero != self.followed {
            *self = Self { wanted: self.wanted, ..Self::following(game, hero, context) };
        }
        if heroes[hero].is_alive() {
            self.alive_at = world.tick();
        }
        self.game_view.looks_ahead = self.looking > 0;
        self.looking = self.looking.saturating_sub(1);
        self.game_view.tick(world, &tick.step);
    }

    /// The labelled heroes who are in the world.
    pub fn friends(&self, game: &Match, labels: Vec<HeroLabel>) -> impl Iterator<Item = Other> {
        let (world, followed) = (game.shown(), self.followed);
        let present = labels.into_iter().filter(|label| !world.heroes()[label.hero].is_away());
        present.map(move |HeroLabel { hero, tint, tag }| {
            let role = if hero == followed { PlayerRole::Hero } else { PlayerRole::Friend };
            Other { figure: world.figure_of(hero), tint, tag, role }
        })
    }

    /// What the status line says of the match alone.
    pub fn hud(game: &Match) -> Hud<'_> {
        Hud {
            title: &game.level().level.name,
            hero: game.level().content.hero.as_deref(),
            deaths: Some(game.deaths()).filter(|&deaths| deaths > 0),
            coins: game.collected().coins(),
            score: game.score(),
            clock: Some(game.clock()),
            is_running: true,
            ..Hud::default()
        }
    }

    pub fn draw(&mut self, game: &Match, how: RenderOptions, area: Rect, context: &Context, surface: &mut dyn Surface) {
        let world = game.shown();
        let prompt = world.could_talk_to(self.followed).map(|name| {
            let key = context.bindings().hint(Action::Up);
            if name.is_empty() { format!("{key}: talk") } else { format!("{key}: talk to {name}") }
        });
        let sign = world.sign_at(self.followed).map(|text| context.name_keys(text)).or(prompt);
        let Some(speech) = world.speech(self.followed) else {
            return self.game_view.draw(world, &RenderOptions { sign: sign.as_deref(), ..how }, area, surface);
        };
        let [up, jump] = [Action::Up, Action::Jump].map(|action| context.bindings().hint(action));
        let hints = match speech.lines_left {
            _ if world.is_staged() => vec![(&*jump, "next"), ("Esc", "skip")],
            Some(left) => vec![(&*up, if left == 0 { "done" } else { "more" })],
            None => Vec::new(),
        };
        let hero = game.level().content.hero.as_deref().unwrap_or(HERO_NAME);
        let (name, text) = (if speech.is_hero { hero } else { speech.name }, &context.name_keys(speech.text));
        let words = Some(Words { name, text, speaker: speech.speaker, hints: &hints });
        self.game_view.draw(world, &RenderOptions { words, ..how }, area, surface);
    }
}
