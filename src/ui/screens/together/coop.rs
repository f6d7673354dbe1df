//! Playing in co-op: this player's keys go to the room's world, and its frames come back.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use crossterm::event::{Event, KeyEventKind};
use ratatui::text::{Line, Span};

use super::signs::{draw_countdown, draw_strip, next_glance};
use super::viewer::{Feed, Role};
use crate::game::sound::Cue;
use crate::online::{CoopPlayer, Seat};
use crate::platform::keyboard::{Action, HeldKeys, KeyMode};
use crate::platform::terminal::Surface;
use crate::render::Styles;
use crate::sim::{HeroId, Scene};
use crate::ui::screens::{Help, SettingsMenu, emote, explain_keys};
use crate::ui::widgets::{Dialog, Item, Menu, Nav};
use crate::ui::{Context, Screen, Transition};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Resume,
    Restart,
    Help,
    Settings,
    Leave,
}

pub struct Coop {
    seat: Rc<Seat>,
    hero: HeroId,
    feed: Feed,
    starts_at: Duration,
    /// As they were last seen.
    players: Vec<CoopPlayer>,
    is_running: bool,
    next_wake: Option<Duration>,
    /// With the keys, which the room has given back.
    paused: Option<(Menu<Choice>, HeldKeys)>,
}

impl Coop {
    /// `None` unless the player has a hero in a game that is under way.
    pub fn enter(seat: &Rc<Seat>, context: &mut Context) -> Option<Self> {
        let (hero, broadcast, starts_at) =
            seat.with_coop(|coop, member| Some((coop.player(member)?.hero, coop.broadcast.clone(), coop.starts_at)))??;
        let feed = Feed::open(&broadcast, hero, context)?;
        let keys = HeldKeys::new(context.key_mode(), context.settings().repeat_rate.unwrap_or_default());
        seat.with_coop(|coop, member| coop.resume(member, keys));
        context.notices.dismiss();
        explain_keys(context);
        let (players, is_running, next_wake, paused) = Default::default();
        Some(Self { seat: seat.clone(), hero, feed, starts_at, players, is_running, next_wake, paused })
    }

    fn with_keys(&mut self, act: impl FnOnce(&mut HeldKeys)) {
        match &mut self.paused {
            Some((_, keys)) => act(keys),
            None => _ = self.seat.with_coop(|coop, member| coop.keys(member).map(act)),
        }
    }

    fn open_menu(&mut self, cursor: Choice) {
        if let Some(keys) = self.seat.with_coop(|coop, member| coop.pause(member)).flatten() {
            let menu = Menu::new([
                Item::new(Choice::Resume, "Resume"),
                Item::new(Choice::Restart, "Vote to restart"),
                Item::new(Choice::Help, "Help"),
                Item::new(Choice::Settings, "Settings"),
                Item::new(Choice::Leave, "Drop out"),
            ]);
            self.paused = Some((menu, keys));
        }
        if let Some((menu, _)) = &mut self.paused {
            menu.select(|&choice| choice == cursor);
        }
    }

    fn resume(&mut self, context: &mut Context) {
        let Some((_, mut keys)) = self.paused.take() else { return };
        if keys.mode() != context.key_mode() {
            keys = HeldKeys::new(context.key_mode(), keys.rate());
            explain_keys(context);
        } else if keys.mode() != KeyMode::Release {
            keys.release_all();
        }
        self.seat.with_coop(|coop, member| coop.resume(member, keys));
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Transition {
        let look = self.feed.frame.world.look();
        match choice {
            Choice::Resume => self.resume(context),
            Choice::Restart => {
                self.resume(context);
                self.seat.with_coop(|coop, member| coop.ask_to_restart(member));
            }
            Choice::Help => return Transition::push(Help::new(look)),
            Choice::Settings => return Transition::push(SettingsMenu::new(look, context)),
            Choice::Leave => return Transition::Close,
        }
        Transition::Stay
    }

    fn command(&mut self, action: Action, context: &mut Context) -> Transition {
        let cursor = self.paused.as_ref().and_then(|(menu, _)| menu.current().copied());
        match action {
            Action::Pause if cursor.is_some() => self.resume(context),
            Action::Pause => self.open_menu(Choice::Resume),
            // A second press guards against a slip.
            Action::Quit if cursor == Some(Choice::Leave) => return Transition::Close,
            Action::Quit => self.open_menu(Choice::Leave),
            Action::Restart if cursor == Some(Choice::Restart) => return self.choose(Choice::Restart, context),
            Action::Restart => self.open_menu(Choice::Restart),
            Action::Help => {
                self.open_menu(Choice::Resume);
                return self.choose(Choice::Help, context);
            }
            Action::Renderer => context.switch_painter(),
            Action::Mute => context.switch_mute(),
            _ => {}
        }
        Transition::Stay
    }

    /// Everybody's name, and what they are waiting for.
    fn party_line(&self, styles: &Styles) -> Line<'static> {
        let world = &self.feed.frame.world;
        let mut line = Line::default();
        for player in &self.players {
            let state = match () {
                _ if player.is_paused() => " paused",
                _ if player.wants_restart => " votes to restart",
                _ if world.is_playing() && !world.heroes()[player.hero].is_alive() => " is coming back",
                _ => "",
            };
            let name = Span::styled(format!(" {}", player.member.name), player.tint.style(styles));
            line.extend([name, Span::styled(format!("{state} "), styles.warning)]);
        }
        line
    }
}

impl Screen for Coop {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if *event == Event::FocusLost {
            self.with_keys(HeldKeys::release_all);
        }
        let Event::Key(key) = event else { return Transition::Stay };
        let bindings = context.bindings();
        if key.kind == KeyEventKind::Release || self.paused.is_none() {
            self.with_keys(|keys| keys.key(key, &bindings));
        }
        emote(event, context);
        match (bindings.action(key).filter(|action| !action.steers()), &mut self.paused) {
            (Some(action), _) if key.kind == KeyEventKind::Press => self.command(action, context),
            (None, Some((menu, _))) => match Nav::of(event).and_then(|nav| menu.navigate(nav)) {
                Some(&choice) => self.choose(choice, context),
                None => Transition::Stay,
            },
            _ => Transition::Stay,
        }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let is_on = self.seat.with_coop(|coop, member| {
            self.players.clone_from(&coop.players);
            self.is_running = coop.keys(member).is_some_and(|keys| keys.is_running());
            self.next_wake = coop.next_tick();
            self.feed.is_of(&coop.broadcast)
        });
        if context.now < self.starts_at {
            self.next_wake = Some(next_glance(context.now).min(self.starts_at));
        }
        let events = self.feed.catch_up(self.hero, context);
        for cue in BTreeSet::from_iter(events.iter().filter_map(Cue::of)) {
            context.play(cue);
        }
        if is_on == Some(true) { Transition::Stay } else { Transition::Close }
    }

    fn next_wake(&self) -> Option<Duration> {
        self.next_wake
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let styles = context.styles();
        let cast = Role::cast(&self.players, context.now);
        let friends = self.feed.viewer.friends(&self.feed.frame.world, &cast, Some(self.hero));
        self.feed.draw(&friends, if self.is_running { &["RUN"] } else { &[] }, context, surface);
        draw_strip(self.party_line(&styles), &styles, surface);
        draw_countdown(self.starts_at, context.now, &styles, surface);
        if let Some((menu, _)) = &mut self.paused {
            let buffer = surface.buffer();
            let text = Line::styled("The others play on.", styles.dim).centered();
            let resume = context.bindings().hint(Action::Pause);
            let dialog = Dialog::new("Paused", &styles).text(text).body(menu.size());
            let body = dialog.hints(&[(&resume, "resume")]).draw(buffer.area, buffer);
            menu.draw(&styles, body, buffer);
        }
    }

    fn uncovered(&mut self, _: &mut Context) {
        self.with_keys(HeldKeys::release_all);
    }

    fn pause(&mut self, _: &mut Context) {
        self.with_keys(HeldKeys::release_all);
        if self.paused.is_none() {
            self.open_menu(Choice::Resume);
        }
    }
}
