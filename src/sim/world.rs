//! One attempt at a level, and the order in which a tick happens.

use std::sync::Arc;

use super::actor::Actor;
use super::channels::Countdown;
use super::course::{Course, PlacementId};
use super::cutscene::Director;
use super::kind::SpecId;
use super::kinds::{ball, door, level_door};
use super::talk::Conversation;
use super::terrain::Terrain;
use super::tiles::lock;
use super::wiring::WiringState;
use super::{
    BossBar, Category, Death, Entry, Event, Exit, Figure, Footing, Form, GridSize, Hero, HeroId, Heroes, Input,
    KindSettings, Layer, Level, Look, Looks, Motion, Moves, Outcome, Rect, Rules, Scene, TICKS_PER_SECOND, TickReport,
    Tile, TilePos, TileSpan, Vec2, Wire, ticks,
};

/// Holds only what has changed or is awake, so a clone is cheap whatever the level's size.
#[derive(Clone)]
pub struct World {
    pub(super) terrain: Terrain,
    pub(super) heroes: Heroes,
    pub(super) actors: Vec<Actor>,
    /// The placements that are awake or used up, in order.
    pub(super) taken: Arc<Vec<PlacementId>>,
    pub(super) tick: u32,
    pub(super) outcome: Outcome,
    /// The tick in which the attempt ended, and where the hitbox of the hero who ended it had its top left corner.
    pub(super) ended: (u32, Vec2),
    pub(super) coins: u32,
    pub(super) score: u32,
    /// The way that it was won.
    pub(super) exit: Option<Exit>,
    pub(super) bosses_left: usize,
    /// The bosses that have fallen.
    pub(super) fallen: Vec<PlacementId>,
    pub(super) countdowns: Vec<Countdown>,
    pub(super) wiring: Option<Box<WiringState>>,
    /// The view that an arena or a scroller has asked for in this tick.
    pub(super) held_view: Option<Rect>,
    /// How the heroes would come back after dying.
    pub(super) respawn: Entry,
    /// The last one passed.
    pub(super) checkpoint: Option<PlacementId>,
    pub(super) fighting: Option<Fight>,
    /// How many enemies made during play were awake as this tick began.
    pub(super) minions: usize,
    /// The same for actors of any kind.
    pub(super) made: usize,
    /// What a thing has said, and the tick at which that is no longer shown.
    pub(super) saying: Option<(Arc<str>, u32)>,
    pub(super) director: Director,
    pub(super) conversations: Vec<Conversation>,
    /// Empty between ticks.
    pub(super) events: Vec<Event>,
}

/// A boss that is fighting, with its health in hits.
#[derive(Clone, Copy)]
pub(super) struct Fight {
    pub boss: SpecId,
    pub health: f64,
    pub full_health: f64,
}

impl World {
    /// Advances a sixtieth of a second, with an input for each hero. A hero who is given none holds nothing.
    ///
    /// Once the attempt has ended, this only plays out its ending.
    pub fn step(&mut self, inputs: impl AsRef<[Input]>) -> TickReport {
        let course = self.terrain.course.clone();
        self.tick = self.tick.saturating_add(1);
        let motions = if self.is_playing() { self.play(&course, inputs.as_ref()) } else { self.play_out() };
        self.run_scenes(&course);
        TickReport { events: std::mem::take(&mut self.events), motions }
    }

    pub(super) fn play(&mut self, course: &Course, inputs: &[Input]) -> Vec<Motion> {
        for hero in self.heroes.ids() {
            self.heroes[hero].begin_tick(inputs.get(hero.index()).copied().unwrap_or_default());
            door::enter_if_asked(self, course, hero);
            level_door::enter_if_asked(self, course, hero);
            self.talk_if_asked(course, hero);
        }
        self.come_and_go();
        self.fighting = None;
        self.held_view = None;
        (self.made, self.minions) = self.count_made_in_play(course);

        self.count_run_times();
        self.move_platforms(course);
        let (mut starts, mut motions) =
            ([Rect::default(); Heroes::MOST], Vec::with_capacity(self.heroes.iter().count()));
        for hero in self.heroes.ids() {
            motions.push(self.move_hero(course, hero, &mut starts[hero.index()]));
        }
        self.carry_arrivals();
        self.bounce_off_heads(|hero| starts[hero.index()]);
        self.move_actors(course);
        self.resolve_attacks(course);
        for hero in self.heroes.ids() {
            self.meet_actors(course, hero, starts[hero.index()]);
            ball::throw_if_asked(self, hero);
            if self.heroes[hero].hitbox().y >= course.level.size.height.into() {
                self.die(hero, Death::Fall);
            } else if self.time_left() == Some(0) {
                self.die(hero, Death::TimeUp);
            }
        }
        self.run_channels(course);
        self.wake_actors(course);
        self.retire_actors(course);
        motions
    }

    /// Gives the hero's motion, and notes in `start` where they set out from once lifts had carried them.
    fn move_hero(&mut self, course: &Course, id: HeroId, start: &mut Rect) -> Motion {
        let hero = &mut self.heroes[id];
        if !hero.is_alive() {
            return hero.play_out(&self.terrain);
        }
        if hero.is_carried() {
            return Motion::at_rest(hero.hitbox(), hero.touched());
        }
        if !hero.ride(&self.terrain) {
            self.die(id, Death::Crushed);
        }
        let hero = &mut self.heroes[id];
        *start = hero.hitbox();
        let motion = hero.step(&self.terrain, &mut self.events);
        if hero.has_just_pounded() {
            self.pound(course, id);
        }
        self.touch_tiles(id, &motion);
        lock::try_keys(self, id);
        motion
    }

    /// All of them, and the enemies among them.
    fn count_made_in_play(&self, course: &Course) -> (usize, usize) {
        let made_in_play = self.actors.iter().filter(|actor| actor.placement.is_none());
        let is_enemy = |actor: &Actor| course.spec(actor.spec).kind.category == Category::Enemies;
        made_in_play.fold((0, 0), |(all, enemies), actor| (all + 1, enemies + usize::from(is_enemy(actor))))
    }

    /// A hero tumbles away, or takes the flag down and waves. Nothing else moves.
    fn play_out(&mut self) -> Vec<Motion> {
        for actor in &mut self.actors {
            actor.age = actor.age.saturating_add(1);
        }
        self.heroes.ids().map(|hero| self.heroes[hero].play_out(&self.terrain)).collect()
    }

    /// A hit: unless the hero is safe, it takes their power-up, or else a hit point. With the last of those they die.
    pub(super) fn hurt(&mut self, id: HeroId, cause: Death) {
        if self.heroes[id].is_safe_from(cause) || self.rules().assists.invincible || !self.is_in_play(id) {
            return;
        }
        let hero = &mut self.heroes[id];
        if hero.form() == Form::Small && !hero.lose_hit_point(&self.terrain.course.rules.player) {
            return self.die(id, cause);
        }
        hero.change_form(Form::Small, &self.terrain);
        hero.make_safe(ticks(self.terrain.course.rules.player.safe_time));
        self.events.push(Event::Hurt);
    }

    /// The attempt goes on while any hero lives.
    pub(super) fn die(&mut self, hero: HeroId, cause: Death) {
        if !self.is_in_play(hero) {
            return;
        }
        if self.rules().assists.invincible {
            return self.rescue(hero, cause);
        }
        self.heroes[hero].die();
        self.events.push(Event::Died(cause));
        if self.heroes.living().next().is_none() {
            self.end(hero, Outcome::Dead);
        }
    }

    /// One hero wins for all. Gives `false` if the attempt had already ended: the first ending in a tick stands.
    pub(super) fn win(&mut self, hero: HeroId) -> bool {
        let in_time = self.is_in_play(hero) && !self.director.is_running();
        if in_time {
            self.events.push(Event::Won);
            self.end(hero, Outcome::Won);
        }
        in_time
    }

    fn end(&mut self, hero: HeroId, outcome: Outcome) {
        self.outcome = outcome;
        self.ended = (self.tick, self.heroes[hero].hitbox().corner());
    }

    /// Whether the attempt goes on, with this hero in it.
    pub(super) fn is_in_play(&self, hero: HeroId) -> bool {
        self.is_playing() && self.heroes[hero].is_alive() && !self.heroes[hero].is_carried()
    }

    pub fn is_playing(&self) -> bool {
        self.outcome == Outcome::Playing
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn heroes(&self) -> &Heroes {
        &self.heroes
    }

    /// The first hero, who in solo play is the only one. No rule of the game asks for them.
    pub fn hero(&self) -> &Hero {
        &self.heroes[HeroId::FIRST]
    }

    pub fn hero_figure(&self) -> Figure {
        self.figure_of(HeroId::FIRST)
    }

    pub fn figure_of(&self, hero: HeroId) -> Figure {
        let figure = self.heroes[hero].figure();
        self.posed_hero(hero, Figure { hitbox: self.terrain.seated(figure.hitbox), ..figure })
    }

    /// The moves that the heroes have just now, where no area says otherwise.
    pub fn moves(&self) -> Moves {
        self.terrain.moves()
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.terrain.course.level
    }

    /// The rules in force, with the level's pins. An area may have [its own](Self::rules_of).
    pub fn rules(&self) -> &Rules {
        &self.terrain.course.rules
    }

    pub fn coins(&self) -> u32 {
        self.coins
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    /// How long the attempt has lasted, in ticks. It stops when the attempt ends, and counts no scene.
    pub fn elapsed(&self) -> u32 {
        (if self.is_playing() { self.tick } else { self.ended.0 }) - self.director.unclocked
    }

    /// Where the first hero is, or where the attempt ended.
    pub fn final_place(&self) -> Vec2 {
        if self.is_playing() { self.hero().hitbox().corner() } else { self.ended.1 }
    }

    /// In seconds, rounded up.
    pub fn time_left(&self) -> Option<u32> {
        Some(self.level().time_limit?.saturating_sub(self.elapsed() / TICKS_PER_SECOND))
    }

    /// The entry for the next attempt after dying in this one.
    pub fn respawn(&self) -> Entry {
        self.respawn
    }

    /// The text of the sign that the first hero is at.
    pub fn sign(&self) -> Option<&str> {
        self.sign_at(HeroId::FIRST)
    }

    pub fn sign_at(&self, hero: HeroId) -> Option<&str> {
        self.heroes[hero].reading.map(|sign| self.terrain.course.spec(sign).behavior.caption()).or(self.line_said())
    }

    pub fn boss_bar(&self) -> Option<BossBar<'_>> {
        let Fight { boss, health, full_health } = self.fighting?;
        Some(BossBar { name: self.terrain.course.spec(boss).behavior.caption(), health, full_health })
    }

    /// The first hero's footing.
    pub fn footing(&self) -> Footing {
        self.footing_of(HeroId::FIRST)
    }

    pub fn footing_of(&self, hero: HeroId) -> Footing {
        self.heroes[hero].footing(&self.terrain, self.rules_of(hero), self.moves_of(hero))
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
            Tile::SwitchBlock(wire) if self.is_running_out(wire.channel) => {
                Tile::SwitchBlock(Wire { solid: !wire.solid, ..wire })
            }
            tile => tile,
        }
    }

    fn tiles(&self, span: TileSpan, out: &mut Vec<Tile>) {
        self.level().tiles_in(span, out);
        let width = span.right - span.left + 1;
        // Air and ground, the commonest tiles, never change.
        for (index, tile) in (0..).zip(out).filter(|(_, tile)| !matches!(tile, Tile::Air | Tile::Ground)) {
            *tile = self.tile(TilePos::new(span.left + index % width, span.top + index / width));
        }
    }

    fn has_pools(&self) -> bool {
        !self.terrain.course.pools.is_empty()
    }

    fn is_wet(&self, pos: TilePos) -> bool {
        self.terrain.course.pools.cover(self.level(), pos)
    }

    fn first_tile(&self, pos: TilePos) -> Tile {
        self.level().tile(pos)
    }

    fn is_starting_place(&self, pos: TilePos) -> bool {
        let (level, sleepers) = (self.level(), &self.terrain.course.sleepers);
        let mut cells = sleepers.overlapping(pos.rect()).map(|(_, id)| level.placements[id as usize].cell);
        level.start == pos.corner() || cells.any(|cell| cell == pos.corner())
    }

    fn looks(&self) -> Option<&dyn Looks> {
        Some(self.level().looks.as_deref()?)
    }

    fn kind_settings(&self) -> Option<&KindSettings> {
        Some(&self.rules().kinds)
    }

    fn clearings(&self) -> Vec<Rect> {
        self.heroes.present().map(|hero| self.heroes[hero].hitbox()).collect()
    }

    fn tick(&self) -> u32 {
        self.shown_tick()
    }

    fn figures(&self, _area: Rect, out: &mut Vec<Figure>) {
        let first = out.len();
        for actor in &self.actors {
            let spec = self.terrain.course.spec(actor.spec);
            let its_first = out.len();
            spec.behavior.figures(actor, spec.sprite, out);
            spec.restyle(&mut out[its_first..]);
            self.pose_actor(actor, &mut out[its_first..]);
            out.extend(self.bubble_over(actor));
        }
        for figure in out[first..].iter_mut().filter(|figure| figure.layer == Layer::Actors) {
            figure.hitbox = self.terrain.seated(figure.hitbox);
        }
        out.extend(self.heroes.present().map(|hero| self.figure_of(hero)));
        out[first..].sort_by_key(|figure| figure.layer);
    }
}
