//! One attempt at a level, and the order in which a tick happens.

use std::sync::Arc;

use super::actor::Actor;
use super::course::{Course, PlacementId};
use super::kind::SpecId;
use super::kinds::{ball, markers};
use super::terrain::Terrain;
use super::{
    BossBar, Category, Death, Event, Figure, Footing, Form, GridSize, Hero, Input, Level, Look, Motion, Outcome, Rect,
    Rules, Scene, Step, Sweep, TICKS_PER_SECOND, Tile, TilePos, TileSpan, Vec2, ticks,
};

/// Enemies placed this near a checkpoint stay away from a hero who returns to it.
const RESPAWN_CLEARING: f64 = 3.0;

/// Holds only what has changed or is awake, so a clone is cheap whatever the level's size.
#[derive(Clone)]
pub struct World {
    pub(super) terrain: Terrain,
    pub(super) hero: Hero,
    pub(super) actors: Vec<Actor>,
    /// The placements that are awake or used up, in order.
    pub(super) taken: Arc<Vec<PlacementId>>,
    pub(super) wake_zone: TileSpan,
    pub(super) tick: u32,
    pub(super) outcome: Outcome,
    /// The tick in which the attempt ended, and where the hero's hitbox had its top left corner.
    ended: (u32, Vec2),
    pub(super) coins: u32,
    pub(super) score: u32,
    pub(super) bosses_left: usize,
    /// How the hero would come back after dying.
    pub(super) respawn: Entry,
    pub(super) held: Input,
    /// The buttons that went down this tick and that nothing has used yet.
    pub(super) pressed: Input,
    /// The sign that the hero is at.
    pub(super) reading: Option<SpecId>,
    /// The boss that is fighting, and its health in hits.
    pub(super) fighting: Option<(SpecId, f64)>,
    /// How many enemies made during play were awake as this tick began.
    pub(super) minions: usize,
    /// Empty between ticks.
    pub(super) events: Vec<Event>,
}

/// What the hero brings into an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    pub form: Form,
    /// The top left corner of the cell to begin in, if not the level's start.
    pub checkpoint: Option<Vec2>,
    /// Set by a checkpoint reached after the last boss, which might otherwise lie behind a shut gate.
    pub bosses_beaten: bool,
}

impl World {
    /// A fresh attempt. The level's own pins are laid over `rules`.
    pub fn new(level: Arc<Level>, rules: &Rules, entry: Entry) -> Self {
        let course = Arc::new(Course::new(level, rules));
        let hero = Hero::new(entry.checkpoint.unwrap_or(course.level.start), entry.form, &course.rules.player);
        let mut world = Self::around(hero, &course, entry);
        if entry.checkpoint.is_some() {
            world.hero.make_safe(ticks(course.rules.player.safe_time));
            let clearing = hero.hitbox().grown(RESPAWN_CLEARING, RESPAWN_CLEARING);
            for (_, id) in course.sleepers.overlapping(clearing) {
                if course.spec(course.placed_spec(id)).kind.category == Category::Enemies
                    && !course.bosses.contains(&id)
                {
                    world.take(id);
                }
            }
        }
        world.settle(&course);
        world
    }

    /// This attempt carried into a changed level, with the hero where they were or at the nearest free spot.
    pub fn reloaded(&self, level: Arc<Level>, rules: &Rules) -> Self {
        if !self.is_playing() {
            return Self::new(level, rules, Entry::default());
        }
        let course = Arc::new(Course::new(level, rules));
        let mut hero = self.hero;
        hero.carrying = false;
        hero.keep_above(course.level.size.height.into());
        let respawn = self.respawn.checkpoint.filter(|&cell| markers::has_checkpoint(&course.level, cell));
        let fresh = Self::around(hero, &course, Entry { checkpoint: respawn, ..Entry::default() });
        let mut world = Self { tick: self.tick, coins: self.coins, score: self.score, held: self.held, ..fresh };
        world.settle(&course);
        world
    }

    /// Changes the rules in the middle of an attempt.
    pub fn retune(&mut self, rules: &Rules) {
        let course = Arc::new(Course::new(self.level().clone(), rules));
        self.terrain.course = course.clone();
        if self.is_playing() {
            self.hero.settle(&self.terrain, &course.rules.player);
        }
    }

    fn around(hero: Hero, course: &Arc<Course>, entry: Entry) -> Self {
        let mut world = Self {
            terrain: Terrain::new(course.clone()),
            hero,
            actors: Vec::new(),
            taken: Arc::default(),
            wake_zone: TileSpan::EMPTY,
            tick: 0,
            outcome: Outcome::Playing,
            ended: Default::default(),
            coins: 0,
            score: 0,
            bosses_left: course.bosses.len(),
            respawn: Entry { form: Form::Small, ..entry },
            held: Input::empty(),
            pressed: Input::empty(),
            reading: None,
            fighting: None,
            minions: 0,
            events: Vec::new(),
        };
        if entry.bosses_beaten {
            world.taken = Arc::new(course.bosses.clone());
            world.bosses_left = 0;
        }
        world.terrain.gates_open = world.bosses_left == 0;
        world
    }

    fn settle(&mut self, course: &Course) {
        self.wake_actors(course);
        self.gather_solids(course);
        self.hero.settle(&self.terrain, &course.rules.player);
    }

    /// Advances a sixtieth of a second. Once the attempt has ended, this only plays out its ending.
    pub fn step(&mut self, input: Input) -> Step {
        let course = &*self.terrain.course.clone();
        self.tick = self.tick.saturating_add(1);
        if !self.is_playing() {
            return self.play_out(course);
        }
        (self.pressed, self.held) = (input - self.held, input);
        (self.reading, self.fighting) = (None, None);
        let is_minion =
            |actor: &&Actor| actor.placement.is_none() && course.spec(actor.spec).kind.category == Category::Enemies;
        self.minions = self.actors.iter().filter(is_minion).count();

        self.move_platforms(course);
        if !self.hero.ride(&self.terrain, &course.rules) {
            self.die(Death::Crushed);
        }
        let before = self.hero.hitbox();
        let motion = self.hero.step(&self.terrain, &course.rules, (self.held, self.pressed), &mut self.events);
        self.touch_tiles(&motion);
        self.move_actors(course);
        self.resolve_attacks(course);
        self.meet_actors(course, before);
        ball::throw_if_asked(self);

        if self.hero.hitbox().y >= course.level.size.height.into() {
            self.die(Death::Fall);
        } else if self.time_left() == Some(0) {
            self.die(Death::TimeUp);
        }
        self.wake_actors(course);
        self.retire_actors(course);
        Step { events: std::mem::take(&mut self.events), motion }
    }

    /// The hero tumbles away, or takes the flag down and waves. Nothing else moves.
    fn play_out(&mut self, course: &Course) -> Step {
        self.hero.play_out(&self.terrain, course.level.size.height.into());
        self.actors.iter_mut().for_each(|actor| actor.age = actor.age.saturating_add(1));
        let still = Sweep::at_rest(self.hero.hitbox());
        Step { events: Vec::new(), motion: Motion { x: still, y: still, ..Motion::default() } }
    }

    /// A hit: it shrinks a big hero and kills a small one, unless they are safe.
    pub(super) fn hurt(&mut self, cause: Death) {
        if self.hero.is_safe() || !self.is_playing() {
            return;
        }
        if self.hero.form() == Form::Small {
            return self.die(cause);
        }
        let player = self.rules().player;
        self.hero.change_form(Form::Small, &self.terrain, &player);
        self.hero.make_safe(ticks(player.safe_time));
        self.events.push(Event::Hurt);
    }

    pub(super) fn die(&mut self, cause: Death) {
        if self.end(Outcome::Dead, Event::Died(cause)) {
            self.hero.die();
        }
    }

    /// Gives `false` if the attempt had already ended: the first ending in a tick stands.
    pub(super) fn end(&mut self, outcome: Outcome, event: Event) -> bool {
        let playing = self.is_playing();
        if playing {
            self.outcome = outcome;
            self.ended = (self.tick, self.hero.hitbox().corner());
            self.events.push(event);
        }
        playing
    }

    pub fn is_playing(&self) -> bool {
        self.outcome == Outcome::Playing
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn hero(&self) -> &Hero {
        &self.hero
    }

    pub fn hero_figure(&self) -> Figure {
        self.hero.figure()
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.terrain.course.level
    }

    /// The rules in force, with the level's pins.
    pub fn rules(&self) -> &Rules {
        &self.terrain.course.rules
    }

    pub fn coins(&self) -> u32 {
        self.coins
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    /// How long the attempt has lasted, in ticks. It stops when the attempt ends.
    pub fn elapsed(&self) -> u32 {
        if self.is_playing() { self.tick } else { self.ended.0 }
    }

    /// Where the hero is, or was when the attempt ended.
    pub fn final_place(&self) -> Vec2 {
        if self.is_playing() { self.hero.hitbox().corner() } else { self.ended.1 }
    }

    /// In seconds, rounded up.
    pub fn time_left(&self) -> Option<u32> {
        Some(self.level().time_limit?.saturating_sub(self.elapsed() / TICKS_PER_SECOND))
    }

    /// The entry for the next attempt after dying in this one.
    pub fn respawn(&self) -> Entry {
        self.respawn
    }

    /// The text of the sign that the hero is at.
    pub fn sign(&self) -> Option<&str> {
        self.reading.map(|sign| self.terrain.course.spec(sign).text("text"))
    }

    pub fn boss_bar(&self) -> Option<BossBar<'_>> {
        let (boss, health) = self.fighting?;
        let spec = self.terrain.course.spec(boss);
        Some(BossBar { name: spec.text("name"), health, full_health: spec.number("health") })
    }

    pub fn footing(&self) -> Footing {
        self.hero.footing(&self.terrain, &self.rules().physics)
    }
}

impl Scene for World {
    fn size(&self) -> GridSize {
        self.level().size
    }

    fn look(&self) -> Look {
        self.level().look
    }

    fn tile(&self, pos: TilePos) -> Tile {
        match self.terrain.tile(pos) {
            Tile::Hidden(_) => Tile::Air,
            tile => tile,
        }
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn figures(&self, _area: Rect, out: &mut Vec<Figure>) {
        let first = out.len();
        for actor in &self.actors {
            let spec = self.terrain.course.spec(actor.spec);
            spec.behavior().figures(actor, spec, out);
        }
        // Signs and poles are furniture: whatever moves passes in front of them.
        out[first..]
            .sort_by_key(|figure| !matches!(figure.sprite, "barrier" | "sign" | "checkpoint" | "pole" | "flag"));
        out.push(self.hero.figure());
    }
}
