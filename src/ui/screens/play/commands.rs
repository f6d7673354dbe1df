//! What keys do on the play screen, besides steering.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEventKind};

use super::{Play, Results, State, emote, switch_watchers, watchers_label};
use crate::game::matches::Irregularity;
use crate::online::Stops;
use crate::platform::keyboard::Action;
use crate::render::Phase;
use crate::sim::Scene;
use crate::ui::screens::assists::AssistsMenu;
use crate::ui::screens::help::Help;
use crate::ui::screens::settings::SettingsMenu;
use crate::ui::widgets::{Item, Menu, Nav, cycled, pressed};
use crate::ui::{Context, Transition};

/// How long Q and R wait for their second press.
const SECOND_PRESS: Duration = Duration::from_secs(3);

/// A row of the pause menu.
#[derive(Clone, Copy)]
pub enum Choice {
    Resume,
    Restart,
    Skip,
    Assists,
    Help,
    Settings,
    Watchers,
    Quit,
}

impl Play {
    pub(super) fn handle_event(&mut self, event: &Event, context: &mut Context) -> Transition {
        if *event == Event::FocusLost {
            self.keys.lock().release_all();
            self.view.stop_looking();
        }
        // The pause menu needs the arrows, and an ending needs Enter.
        let is_enter = pressed(event).is_some_and(|key| key.code == KeyCode::Enter);
        let is_in_menu = matches!(self.state, State::Paused(_));
        let needed = is_in_menu || (is_enter && self.is_over());
        if (self.tuning.is_typing() || !needed) && self.tune(event, context) {
            return Transition::Stay;
        }
        let Event::Key(key) = event else { return Transition::Stay };
        self.follow_key_mode(context);
        if self.steer_scene(key, context) {
            return Transition::Stay;
        }
        emote(event, context);
        let bindings = context.bindings();
        if key.kind == KeyEventKind::Release || !is_in_menu {
            self.keys.lock().key(key, &bindings);
        }
        let command = bindings.action(key).filter(|action| !action.steers());
        if command == Some(Action::LookAhead) {
            self.view.look_ahead(key.kind, context.key_mode());
        }
        if key.kind == KeyEventKind::Press {
            let asked = self.asked.take().map(|(action, _)| action);
            if self.options.esc_quits && key.code == KeyCode::Esc {
                return self.quit(context);
            }
            if key.code == KeyCode::Enter && self.options.has_summary && self.is_over() && !is_in_menu {
                return self.carry_on(context);
            }
            if let Some(action) = command {
                return self.command(action, asked == command, context);
            }
            if !self.has_keys() && !is_in_menu {
                self.follow_another_hero(Nav::of(event), context);
            }
        }
        match (&mut self.state, command) {
            (State::Paused(menu), None) => match Nav::of(event).and_then(|nav| menu.navigate(nav)) {
                Some(&choice) => self.choose(choice, context),
                None => Transition::Stay,
            },
            (State::Inspecting(_), Some(action @ (Action::NextTick | Action::NextPhase)))
                if key.kind == KeyEventKind::Repeat =>
            {
                self.command(action, false, context)
            }
            _ => Transition::Stay,
        }
    }

    /// In a recording of several heroes, left and right go from one to another.
    fn follow_another_hero(&mut self, nav: Option<Nav>, context: &Context) {
        let heroes = Vec::from_iter(self.mode.labels(context.now).into_iter().map(|label| label.hero));
        if let Some(nav @ (Nav::Left | Nav::Right)) = nav.filter(|_| !heroes.is_empty()) {
            self.view.wanted = cycled(&heroes, self.view.wanted, nav == Nav::Right);
            self.view.reset(&self.game, context);
        }
    }

    fn command(&mut self, action: Action, confirmed: bool, context: &mut Context) -> Transition {
        let is_guarded = match action {
            Action::Quit => self.options.guards_quit,
            Action::Restart => self.options.guards_restart,
            _ => false,
        };
        let running = matches!(self.state, State::Running);
        match action {
            _ if is_guarded && !confirmed && !self.shows_summary() => {
                self.asked = Some((action, context.now + SECOND_PRESS));
            }
            Action::Quit => return self.quit(context),
            Action::Restart => return self.restart(context),
            Action::Pause if !running => return self.choose(Choice::Resume, context),
            Action::Pause if self.is_over() => {}
            Action::Pause if context.overlay() => self.inspect(None, context),
            Action::Pause => self.open_menu(context),
            Action::Help => {
                if running && !self.is_over() {
                    self.open_menu(context);
                }
                return self.choose(Choice::Help, context);
            }
            Action::Overlay => {
                context.flags.overlay = Some(!context.overlay());
                if !running {
                    if context.overlay() { self.inspect(None, context) } else { self.open_menu(context) }
                }
            }
            Action::Tuning if self.options.is_live => {
                self.tuning.is_open = !self.tuning.is_open;
                if matches!(self.state, State::Paused(_)) {
                    self.resume();
                }
            }
            Action::Renderer => context.switch_painter(),
            Action::View => context.switch_view(),
            Action::Mute => context.switch_mute(),
            Action::NextTick | Action::NextPhase if !running && self.options.allows_steps => {
                self.step(action == Action::NextPhase, context)
            }
            _ => {}
        }
        Transition::Stay
    }

    pub(super) fn open_menu(&mut self, context: &Context) {
        self.set_state(State::Paused(Menu::new(self.menu_items(context))));
    }

    /// An assist may have added a row.
    pub(super) fn refresh_menu(&mut self, context: &Context) {
        let items = self.menu_items(context);
        if let State::Paused(menu) = &mut self.state {
            menu.set_items(items);
        }
    }

    fn menu_items(&self, context: &Context) -> Vec<Item<Choice>> {
        let items = [
            Some(Item::new(Choice::Resume, "Resume")),
            Some(Item::new(Choice::Restart, self.options.restart_label)),
            Some(Item::new(Choice::Help, "Help")),
            Some(Item::new(Choice::Settings, "Settings")),
            self.can_be_watched().then(|| Item::new(Choice::Watchers, watchers_label(context))),
            self.options.is_live.then(|| Item::new(Choice::Assists, "Assists")),
            (self.assistance.skipping && self.mode.can_skip()).then(|| Item::new(Choice::Skip, "Skip this level")),
            Some(Item::new(Choice::Quit, self.options.quit_label)),
        ];
        items.into_iter().flatten().collect()
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Transition {
        let look = self.game.world().look();
        match choice {
            Choice::Resume => {
                self.resume();
                Transition::Stay
            }
            Choice::Restart => self.restart(context),
            Choice::Skip => {
                self.abandon(context);
                self.mode.skip(&self.game, context)
            }
            Choice::Assists => Transition::push(AssistsMenu::new(look, context)),
            Choice::Help => Transition::push(Help::new(look)),
            Choice::Settings => Transition::push(SettingsMenu::new(look, context)),
            Choice::Watchers => {
                switch_watchers(context);
                self.refresh_menu(context);
                Transition::Stay
            }
            Choice::Quit => self.quit(context),
        }
    }

    fn inspect(&mut self, phase: Option<Phase>, context: &mut Context) {
        context.notices.dismiss();
        self.set_state(State::Inspecting(phase));
    }

    /// A tick is made whole and then shown in phases, so stepping cannot change how a run goes.
    fn step(&mut self, by_phase: bool, context: &mut Context) {
        let shown = if let State::Inspecting(phase) = self.state { phase } else { None };
        let next = shown.and_then(Phase::next);
        if next.is_some() {
            return self.inspect(next.filter(|_| by_phase), context);
        }
        if self.is_over() {
            return self.resume();
        }
        self.game.mark(Irregularity::Stepped);
        let tick = self.step_match();
        self.follow_tick(&tick, context);
        self.inspect(by_phase.then_some(Phase::FIRST), context);
    }

    pub(super) fn restart(&mut self, context: &mut Context) -> Transition {
        if let Some(entry) = self.mode.restart(&self.game, context) {
            self.abandon(context);
            self.game.restart(entry);
            if self.options.repeats_scenes {
                self.game.forget_scenes();
            }
            (self.asked, self.results, self.stops) = (None, Results::default(), Stops::default());
            self.view.reset(&self.game, context);
            self.start_rival(context);
        }
        self.resume();
        Transition::Stay
    }

    /// What Enter does once the match is over.
    fn carry_on(&mut self, context: &mut Context) -> Transition {
        self.mode.go_on(&self.game, context).unwrap_or_else(|| self.restart(context))
    }

    pub(super) fn quit(&mut self, context: &mut Context) -> Transition {
        self.abandon(context);
        context.notices.dismiss();
        self.mode.quit(&self.game, context)
    }
}
