//! The picture of a world that is stepped elsewhere.

use std::sync::Arc;
use std::time::Duration;

use crate::online::{Broadcast, CoopPlayer, WorldSnapshot};
use crate::platform::terminal::Surface;
use crate::render::{GameView, Hud, Other, PlayerRole, RenderOptions, Tint};
use crate::sim::{Event, HeroId, Outcome, Scene, TickReport, World};
use crate::support::Subscription;
use crate::ui::Context;

/// How many ticks a hero is seen to fall for. The view then goes to a friend.
const FALL_TICKS: u32 = 40;

/// Who a hero is.
pub struct Role {
    pub hero: HeroId,
    pub tint: Tint,
    pub tag: String,
    /// Shown in place of the tag to the hero's own player.
    pub speech: &'static str,
}

impl Role {
    pub fn cast(players: &[CoopPlayer], now: Duration) -> Vec<Self> {
        let role = |&CoopPlayer { ref member, tint, hero, .. }| Self {
            hero,
            tint,
            tag: member.tag(now),
            speech: member.speech(now),
        };
        players.iter().map(role).collect()
    }
}

pub struct Viewer {
    game_view: GameView,
    /// Whom the camera is on.
    hero: HeroId,
    /// The world's last tick, and the last in which that hero was alive.
    tick: u32,
    alive_at: u32,
}

impl Viewer {
    pub fn new(world: &World, hero: HeroId, context: &Context) -> Self {
        let mut game_view = GameView::new(context.art.clone(), &context.config.camera);
        game_view.follow(hero);
        Self { game_view, hero, tick: world.tick(), alive_at: world.tick() }
    }

    /// Hears of a tick. The camera is on `wanted` while they are to be seen.
    pub fn tick(&mut self, world: &World, step: &TickReport, wanted: HeroId, context: &Context) {
        let (heroes, followed) = (world.heroes(), &world.heroes()[self.hero]);
        let is_falling = !followed.is_away() && world.tick() < self.alive_at + FALL_TICKS;
        let hero = match () {
            _ if heroes[wanted].is_alive() => wanted,
            _ if followed.is_alive() || is_falling || world.outcome() == Outcome::Dead => self.hero,
            _ => heroes.nearest(followed.hitbox().center()),
        };
        if hero != self.hero || world.tick() < self.tick {
            *self = Self::new(world, hero, context);
        }
        self.tick = world.tick();
        if heroes[hero].is_alive() {
            self.alive_at = self.tick;
        }
        self.game_view.tick(world, step);
    }

    /// The `cast` of `world`, as the player of `own` sees them.
    pub fn friends(&self, world: &World, cast: &[Role], own: Option<HeroId>) -> Vec<Other> {
        let other = |role: &Role| Other {
            figure: world.figure_of(role.hero),
            tint: role.tint,
            tag: if Some(role.hero) == own { role.speech.into() } else { role.tag.clone() },
            role: if role.hero == self.hero { PlayerRole::Hero } else { PlayerRole::Friend },
        };
        cast.iter().filter(|role| !world.heroes()[role.hero].is_away()).map(other).collect()
    }

    pub fn draw(&mut self, world: &World, others: &[Other], hud: Hud, context: &Context, surface: &mut dyn Surface) {
        let sign = world.sign_at(self.hero).map(|text| context.name_keys(text));
        let how = RenderOptions { others, sign: sign.as_deref(), hud: Some(hud), ..context.render_options() };
        self.game_view.draw(world, &how, surface.area(), surface);
    }
}

/// A [`Viewer`] of a [`Broadcast`].
pub struct Feed {
    broadcast: Arc<Broadcast>,
    pub viewer: Viewer,
    pub frame: Arc<WorldSnapshot>,
    _subscription: Subscription,
}

impl Feed {
    /// `None` if nothing has been sent yet.
    pub fn open(broadcast: &Arc<Broadcast>, hero: HeroId, context: &Context) -> Option<Self> {
        let _subscription = broadcast.listen(&context.waker);
        let frame = broadcast.frames_after(0).pop()?;
        let mut viewer = Viewer::new(&frame.world, hero, context);
        viewer.tick(&frame.world, &TickReport::default(), hero, context);
        Some(Self { broadcast: broadcast.clone(), viewer, frame, _subscription })
    }

    pub fn is_of(&self, broadcast: &Arc<Broadcast>) -> bool {
        Arc::ptr_eq(&self.broadcast, broadcast)
    }

    /// Takes the new frames, and gives what happened in them.
    pub fn catch_up(&mut self, hero: HeroId, context: &Context) -> Vec<Event> {
        let mut events = Vec::new();
        for frame in self.broadcast.frames_after(self.frame.number) {
            self.viewer.tick(&frame.world, &frame.step, hero, context);
            events.extend(&frame.step.events);
            self.frame = frame;
        }
        events
    }

    pub fn draw(&mut self, others: &[Other], badges: &[&str], context: &Context, surface: &mut dyn Surface) {
        let WorldSnapshot { world, clock, coins, score, .. } = &*self.frame;
        let title = &world.level().name;
        let hud = Hud {
            title,
            coins: *coins,
            score: *score,
            clock: Some(*clock),
            is_running: true,
            badges,
            ..Hud::default()
        };
        self.viewer.draw(world, others, hud, context, surface);
    }
}
