//! A co-op run, watched.

use std::time::Duration;

use crossterm::event::Event;
use ratatui::text::Span;

use super::signs::draw_strip;
use super::viewer::{Role, Viewer};
use crate::game::level::LoadedLevel;
use crate::game::run::Run;
use crate::platform::terminal::Surface;
use crate::render::{Hud, Tint};
use crate::sim::{HeroId, Heroes, Input, Outcome, Scene, TICKS_PER_SECOND, World};
use crate::ui::screens::Play;
use crate::ui::widgets::{Nav, hints};
use crate::ui::{Context, Screen, TICK, Transition};

/// How many ticks an ending plays for.
const ENDING_TICKS: u32 = 2 * TICKS_PER_SECOND;
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

pub struct CoopReplay {
    start: World,
    turns: Vec<[Input; Heroes::MOST]>,
    world: World,
    cast: Vec<Role>,
    /// An index into the cast.
    followed: usize,
    viewer: Viewer,
    is_paused: bool,
    next_tick: Option<Duration>,
}

/// The screen that shows a run, of one hero or of several.
pub fn replay_screen(run: Run, level: LoadedLevel, context: &mut Context) -> Box<dyn Screen> {
    if run.partners.is_empty() {
        Play::replay(run, level, context).into()
    } else {
        CoopReplay::new(run, &level, context).into()
    }
}

impl CoopReplay {
    pub fn new(run: Run, level: &LoadedLevel, context: &Context) -> Self {
        let start = run.start(level.level.clone());
        let turns = Vec::from_iter(run.turns());
        let takes_part = |&(hero, _): &(HeroId, Tint)| {
            hero == HeroId::FIRST || turns.iter().any(|inputs| !inputs[hero.index()].contains(Input::AWAY))
        };
        let role =
            |(hero, tint): (HeroId, Tint)| Role { hero, tint, tag: format!("P{}", hero.index() + 1), speech: "" };
        Self {
            world: start.clone(),
            cast: start.heroes().ids().zip(Tint::all()).filter(takes_part).map(role).collect(),
            turns,
            followed: 0,
            viewer: Viewer::new(&start, HeroId::FIRST, context),
            is_paused: false,
            next_tick: None,
            start,
        }
    }

    fn is_over(&self) -> bool {
        match self.world.outcome() {
            Outcome::Playing => self.world.tick() as usize >= self.turns.len(),
            _ => self.world.tick() >= self.world.elapsed() + ENDING_TICKS,
        }
    }
}

impl Screen for CoopReplay {
    fn handle(&mut self, event: &Event, _: &mut Context) -> Transition {
        match Nav::of(event) {
            Some(Nav::Back) => return Transition::Close,
            Some(Nav::Left) => self.followed = (self.followed + self.cast.len() - 1) % self.cast.len(),
            Some(Nav::Right) => self.followed = (self.followed + 1) % self.cast.len(),
            Some(Nav::Confirm) if self.is_over() => (self.world, self.next_tick) = (self.start.clone(), None),
            Some(Nav::Confirm) => (self.is_paused, self.next_tick) = (!self.is_paused, None),
            _ => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let mut due = self.next_tick.unwrap_or(context.now).max(context.now.saturating_sub(LONGEST_CATCH_UP));
        while due <= context.now && !self.is_paused && !self.is_over() {
            due += TICK;
            let inputs = self.turns.get(self.world.tick() as usize).copied().unwrap_or_default();
            let step = self.world.step(inputs);
            self.viewer.tick(&self.world, &step, self.cast[self.followed].hero, context);
        }
        self.next_tick = Some(due);
        Transition::Stay
    }

    fn next_wake(&self) -> Option<Duration> {
        (!self.is_paused && !self.is_over()).then_some(self.next_tick.unwrap_or_default())
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let (world, styles) = (&self.world, context.styles());
        let (title, coins, score) = (&world.level().name, world.coins(), world.score());
        let friends = self.viewer.friends(world, &self.cast, None);
        self.viewer.draw(
            world,
            &friends,
            Hud { title, coins, score, is_running: true, badges: &["REPLAY"], ..Hud::default() },
            context,
            surface,
        );
        let (state, enter) = match () {
            _ if self.is_over() && world.outcome() == Outcome::Won => (" Replay: level clear ", "watch again"),
            _ if self.is_over() => (" End of the replay ", "watch again"),
            _ if self.is_paused => (" Paused ", "resume"),
            _ => ("", "pause"),
        };
        let switch = (styles.symbol("←→", "Left/Right"), "another hero");
        let mut line = hints(&[("Enter", enter), switch, ("Esc", "quit")], &styles);
        line.spans.insert(0, Span::styled(state, styles.title));
        draw_strip(line, &styles, surface);
    }
}
