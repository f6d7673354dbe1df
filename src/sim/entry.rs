//! How an attempt begins, and how one is carried into a level or rules that have changed under it.

use std::sync::Arc;

use super::course::{Course, PlacementId};
use super::cutscene::Director;
use super::kinds::checkpoint;
use super::terrain::Terrain;
use super::{
    BitSet, Category, Counters, Form, Hero, HeroId, Heroes, Level, LevelProgress, Outcome, Rules, Vec2, World,
};

/// Enemies placed this near a checkpoint stay away from a hero who returns to it, unless they are still to be beaten for a channel.
const RESPAWN_CLEARING: f64 = 3.0;

/// What a hero brings into an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Entry {
    pub form: Form,
    /// The top left corner of the cell to begin in, if not the level's start.
    pub checkpoint: Option<Vec2>,
    /// Whether every boss has fallen.
    pub bosses_beaten: bool,
    /// Those that have, by their order in the level.
    pub fallen_bosses: BitSet,
    pub progress: LevelProgress,
    #[serde(skip_serializing_if = "Counters::are_zero")]
    pub counters: Counters,
}

impl World {
    /// A fresh attempt by one hero. The level's own pins are laid over `rules`.
    pub fn new(level: Arc<Level>, rules: &Rules, entry: Entry) -> Self {
        Self::entering(&Arc::new(Course::new(level, rules)), entry)
    }

    /// A fresh attempt at the same level under the same rules. Unlike `new`, it is quick whatever the level's size.
    pub fn restarted(&self, entry: Entry) -> Self {
        Self::entering(&self.terrain.course, entry)
    }

    /// Puts another hero where a fallen one would come back, unless there are already [`Heroes::MOST`].
    pub fn add_hero(&mut self) -> Option<HeroId> {
        let course = self.terrain.course.clone();
        let id = self.heroes.add(arriving(&course, self.respawn))?;
        self.wake_actors(&course);
        self.heroes[id].settle(&self.terrain);
        Some(id)
    }

    /// This attempt carried into a changed level, with each hero where they were or at the nearest free spot.
    pub fn reloaded(&self, level: Arc<Level>, rules: &Rules) -> Self {
        if !self.is_playing() {
            return Self::new(level, rules, Entry::default());
        }
        let course = Arc::new(Course::new(level, rules));
        let mut heroes = self.heroes.clone();
        for hero in heroes.ids() {
            heroes[hero].leave_level(course.level.size.height.into());
        }
        let checkpoint = self.respawn.checkpoint.filter(|&cell| checkpoint::returning_to(&course, cell).is_some());
        // What is known by its place in the level comes back, as coins do.
        let none = BitSet::default();
        let progress = LevelProgress { gems: none, keys: none, locks: none, ..self.lasting_progress() };
        let entry = self.with_logic_kept(Entry { checkpoint, progress, ..Entry::default() }, &course.circuit);
        let fresh = Self::around(heroes, &course, entry);
        let mut world = Self { tick: self.tick, coins: self.coins, score: self.score, ..fresh };
        world.carry_run_times(self);
        world.director = self.director.reloaded();
        world.settle(&course);
        world
    }

    /// Changes the rules in the middle of an attempt. `level` may differ from this one in its pins alone.
    pub fn retune(&mut self, level: Arc<Level>, rules: &Rules) {
        self.terrain.course = Arc::new(Course::new(level, rules));
        self.rewire(&self.terrain.course.clone());
        self.settle_heroes();
    }

    fn entering(course: &Arc<Course>, entry: Entry) -> Self {
        let hero = arriving(course, entry);
        let mut world = Self::around(Heroes::new(hero), course, entry);
        if entry.checkpoint.is_some() {
            for (_, id) in course.sleepers.overlapping(hero.hitbox().grown(RESPAWN_CLEARING, RESPAWN_CLEARING)) {
                let is_enemy = course.spec(course.placed_spec(id)).kind.category == Category::Enemies;
                if is_enemy && !course.bosses.contains(&id) && course.channel_set_by(id).is_none() {
                    world.take(id);
                }
            }
        }
        world.settle(course);
        world
    }

    fn around(heroes: Heroes, course: &Arc<Course>, entry: Entry) -> Self {
        let is_beaten =
            |boss| course.channel_set_by(boss).is_some_and(|on| entry.progress.beaten.contains(on.number()));
        let has_fallen = |&(number, boss): &(usize, PlacementId)| {
            entry.bosses_beaten || entry.fallen_bosses.contains(number) || is_beaten(boss)
        };
        let fallen: Vec<_> =
            course.bosses.iter().copied().enumerate().filter(has_fallen).map(|(_, boss)| boss).collect();
        let mut world = Self {
            terrain: Terrain::new(course.clone(), entry.progress),
            heroes,
            actors: Vec::new(),
            taken: Arc::new(fallen.clone()),
            tick: 0,
            outcome: Outcome::Playing,
            ended: Default::default(),
            coins: 0,
            score: 0,
            exit: None,
            bosses_left: course.bosses.len() - fallen.len(),
            fallen,
            countdowns: Vec::new(),
            wiring: None,
            held_view: None,
            respawn: Entry { form: Form::Small, ..entry },
            checkpoint: entry.checkpoint.and_then(|cell| checkpoint::returning_to(course, cell)),
            fighting: None,
            minions: 0,
            made: 0,
            saying: None,
            director: Director::default(),
            conversations: Vec::new(),
            events: Vec::new(),
        };
        world.terrain.gates_open = world.bosses_left == 0;
        world.start_wiring(course);
        world
    }

    fn settle(&mut self, course: &Course) {
        for &id in &course.cast.offstage {
            self.take(id);
        }
        self.wake_actors(course);
        self.gather_solids(course);
        self.settle_heroes();
        self.catch_up_with_scenes(course);
    }

    fn settle_heroes(&mut self) {
        for hero in self.heroes.ids() {
            if self.is_in_play(hero) {
                self.heroes[hero].settle(&self.terrain);
            }
        }
    }
}

fn arriving(course: &Course, entry: Entry) -> Hero {
    let form = if entry.form == Form::Small { course.start_form } else { entry.form };
    let mut hero = Hero::new(entry.checkpoint.unwrap_or(course.level.start), form, &course.rules.player);
    if entry.checkpoint.is_some() {
        hero.make_safe_on_return(&course.rules.player);
    }
    hero
}
