//! Scenarios: a picture of a level, a few inputs, and what must come of them.

mod area_rules;
mod areas;
mod blocks;
mod bosses;
mod collision;
mod cost;
mod enemies;
mod examples;
mod feel;
mod forms;
mod goal;
mod hazards;
mod heroes;
mod hit_points;
mod jumping;
mod move_enemies;
mod moves;
mod named_bosses;
mod party;
mod platforms;
mod properties;
mod puzzles;
mod running;
mod scenes;
mod slopes;
mod surroundings;
mod talk;
mod things;
mod wiring;

use super::actor::{Actor, Status};
use super::*;
use crate::game::level::LoadedLevel;
use crate::game::run::Inputs;
use crate::support::Source;

struct Game {
    world: World,
    events: Vec<Event>,
    /// The hero after each tick.
    path: Vec<Hero>,
}

fn game(tiles: &str) -> Game {
    game_with(tiles, "")
}

/// `more` is the rest of the level's file. A picture without a flag gets one where nobody can reach it.
fn game_with(tiles: &str, more: &str) -> Game {
    let flag = if tiles.contains('F') { "" } else { "[[objects]]\nkind = 'flag'\nx = 0\ny = 0" };
    let source = Source::new("test", &format!("tiles = '''{tiles}'''\n{more}\n{flag}"));
    let mut level = Level::clone(&LoadedLevel::parse(source).unwrap_or_else(|error| panic!("{error}")).level);
    if !flag.is_empty() {
        level.placements.pop();
    }
    Game { world: World::new(level.into(), &Rules::default(), Entry::default()), events: Vec::new(), path: Vec::new() }
}

impl Game {
    fn entering(self, entry: Entry) -> Self {
        Self {
            world: World::new(self.world.level().clone(), &Rules::default(), entry),
            events: Vec::new(),
            path: Vec::new(),
        }
    }

    fn form(self, form: Form) -> Self {
        self.entering(Entry { form, ..Entry::default() })
    }

    /// Plays inputs written as in a run file, with commas between them.
    fn play(mut self, script: &str) -> Self {
        let mut inputs = Inputs::default();
        script.split(',').for_each(|entry| inputs.push_entry(entry).unwrap());
        inputs.iter().for_each(|input| self.step(input));
        self
    }

    /// Holds `buttons` until `done`, which must come within a minute.
    fn until(mut self, buttons: &str, done: impl Fn(&Self) -> bool) -> Self {
        for _ in 0..3600 {
            if done(&self) {
                return self;
            }
            self = self.play(&format!("1 {buttons}"));
        }
        panic!("it never happened; the hero is {:?}", self.world.hero());
    }

    fn step(&mut self, input: Input) {
        if self.world.is_playing() {
            self.events.extend(self.world.step(input).events);
            self.path.push(*self.world.hero());
        }
    }

    fn hitbox(&self) -> Rect {
        self.world.hero().hitbox()
    }

    fn feet(&self) -> Vec2 {
        self.hitbox().feet()
    }

    fn velocity(&self) -> Vec2 {
        self.world.hero().velocity()
    }

    /// How far above `floor` the hero's feet have been.
    fn height_over(&self, floor: f64) -> f64 {
        self.path.iter().map(|hero| floor - hero.hitbox().bottom()).fold(f64::MIN, f64::max)
    }

    fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    fn jumps(&self) -> usize {
        self.count(|event| matches!(event, Event::Jumped { .. }))
    }

    fn death(&self) -> Option<Death> {
        self.events.iter().find_map(|event| if let Event::Died(cause) = event { Some(*cause) } else { None })
    }

    fn tile(&self, x: i32, y: i32) -> Tile {
        self.world.terrain.tile(TilePos::new(x, y))
    }

    /// The undefeated actors of a kind.
    fn actors(&self, kind: &str) -> Vec<Actor> {
        let alive = |actor: &Actor| matches!(actor.status, Status::Active | Status::Frozen(_));
        let is_kind = |actor: &Actor| self.world.terrain.course.spec(actor.spec).name == kind;
        self.world.actors.iter().copied().filter(alive).filter(is_kind).collect()
    }

    /// The state of the first thing of a kind that follows a table.
    fn state(&self, kind: &str) -> &str {
        let actor = self.actor(kind);
        self.world.terrain.course.spec(actor.spec).behavior.state_name(&actor).expect("it follows a table")
    }

    fn actor(&self, kind: &str) -> Actor {
        *self.actors(kind).first().unwrap_or_else(|| panic!("there is no {kind}"))
    }
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

const FLAT: &str = "
    ....................@.......................................
    ############################################################";
