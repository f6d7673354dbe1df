//! A table made ready to play, with the settings of one placement.

use std::collections::BTreeSet;

use parking_lot::Mutex;
use toml::Value as Toml;

use super::actions::{self, Action};
use super::hits::{Guard, Hit, Weakness};
use super::keys::{Keys, Scope};
use super::motion::Move;
use super::own_settings::OwnSetting;
use super::script::Script;
use super::state::State;
use super::tick::ThingTick;
use super::{StateTable, ThingRole, list_in};
use crate::sim::kinds::boss;
use crate::sim::kinds::enemy::EnemyStats;
use crate::sim::lasting;
use crate::sim::prelude::*;
use crate::sim::track::Track;

pub(super) struct Machine {
    pub role: ThingRole,
    pub class: ActorClass,
    /// At least one.
    pub states: Vec<State>,
    pub script: Script,
    pub defeat: Vec<Action>,
    pub stats: EnemyStats,
    pub squashes: bool,
    winged: bool,
    facing: Option<Facing>,
    pub track: Track,
    /// How far round its path or its orbit it starts.
    pub phase: f64,
    pub is_clockwise: bool,
    pub hangs_by: Option<&'static str>,
    pub runs_on: Option<&'static str>,
    /// Set if it works a channel. A search then tells apart its states, and its counts up to this.
    pub counts_to: Option<u32>,
    // A boss's.
    name: String,
    weakness: Vec<Weakness>,
}

/// The keys of a table that are not those of a state, nor lists.
pub(super) struct Traits<'a> {
    pub role: ThingRole,
    health: Option<u32>,
    points: Option<u32>,
    squashes: bool,
    winged: bool,
    name: Option<&'a str>,
    hangs_by: Option<&'static str>,
    runs_on: Option<&'static str>,
}

const LONGEST_BOSS_NAME: usize = 40;

impl<'a> Traits<'a> {
    pub fn read(keys: &mut Keys<'a>) -> Self {
        Self {
            role: keys.choice("role", ThingRole::Enemy, "what it is to the rest of the game"),
            health: keys.maybe_whole("health", 1..=99, "the hits that it takes: 1, or 3 for a boss"),
            points: keys.maybe_whole("points", 0..=1_000_000, "for defeating it: 100, or 5000 for a boss"),
            squashes: keys.flag("squashes", false, "a stomp leaves it flat, in the pose `squashed`"),
            winged: keys.flag("winged", false, "its `walk` hops, or hovers if it turns at ledges, until a stomp"),
            name: keys.text("name", LONGEST_BOSS_NAME, "shown over a boss's health bar"),
            hangs_by: keys.sprite("hangs_by", "the sprite of a rope that is drawn while it is above its place"),
            runs_on: keys.sprite("runs_on", "a sprite that is drawn all along its `path`, as a track"),
        }
    }
}

impl Machine {
    /// Asks `reader` for all that a placement may set.
    pub fn new(table: &StateTable, reader: &mut SettingsReader) -> Self {
        let data = table.data();
        let declared = data.get("settings").and_then(Toml::as_table).into_iter().flatten();
        let settings =
            Vec::from_iter(declared.filter_map(|(name, setting)| {
                Some((name.as_str(), OwnSetting(setting.as_table()?).ask(name, reader)))
            }));
        let names = Vec::from_iter(table.states().map(|state| state.get("name").and_then(Toml::as_str).unwrap_or("")));
        let kinds = Vec::from_iter(table.spawns().into_iter().filter_map(|name| Some((name, reader.sendable(name)?))));
        let scope = Scope { settings: &settings, states: &names, kinds: &kinds };
        let Traits { role, health, points, squashes, winged, name, hangs_by, runs_on } =
            Traits::read(&mut Keys::of(data, &scope));
        let states =
            Vec::from_iter(table.states().zip(&names).map(|(it, name)| State::new(name, it, data, &scope, role)));

        let is_boss = role == ThingRole::Boss;
        let mut stats = EnemyStats {
            toughness: health.unwrap_or(if is_boss { 3 } else { 1 }),
            points: points.unwrap_or(if is_boss { 5000 } else { 100 }),
            fireproof: false,
        };
        // A placement may change these two, unless the table has tied them to settings of its own.
        let is_free = |key| (is_boss || role == ThingRole::Enemy) && !data.get(key).is_some_and(Toml::is_str);
        if is_free("health") {
            let summary = if is_boss { "hits it takes; four fire or ice balls make one" } else { "hits it takes" };
            stats.toughness = reader.whole("health", stats.toughness, 1..=99, summary);
        }
        if is_free("points") {
            stats.points = reader.points(stats.points);
        }
        let mut machine = Self {
            role,
            class: match states.iter().any(|state| state.solid.is_some()) {
                _ if is_boss => ActorClass::Boss,
                true => ActorClass::Body,
                false => ActorClass::Ordinary,
            },
            states,
            script: Script::read(data, &scope),
            defeat: actions::read_list(data, "defeat", &scope),
            stats,
            squashes,
            winged,
            facing: None,
            track: Track::default(),
            phase: 0.0,
            is_clockwise: true,
            hangs_by,
            runs_on,
            counts_to: None,
            name: String::new(),
            weakness: Vec::new(),
        };
        machine.ask_of_role(reader, name, list_in(data, "weakness"));
        machine.ask_of_motions(reader);
        machine.counts_to = machine.count_that_matters();
        machine
    }

    fn ask_of_role(&mut self, reader: &mut SettingsReader, name: Option<&str>, weakness: &[Toml]) {
        if self.is_boss() {
            self.name =
                reader.text("name", name.map_or("Boss", lasting), LONGEST_BOSS_NAME, "shown over its health bar");
            let summary = "what hurts it while it rests, each in turn";
            self.weakness = reader.phases("weakness", lasting_weakness(weakness), summary).concat();
            return;
        }
        if self.role == ThingRole::Enemy {
            self.stats.fireproof = reader.flag("fireproof", false, "fireballs burst on it harmlessly");
        }
        self.facing = reader.facing();
    }

    fn ask_of_motions(&mut self, reader: &mut SettingsReader) {
        let follows_path = self.has(Move::Path);
        if follows_path {
            let stops = reader.path("path", const { &[Vec2::new(4.0, 0.0)] }, "stops, as [right, down] from its place");
            let loops = reader.flag("loop", false, "go on from the last stop to the first, instead of turning back");
            self.track = Track::new(&stops, loops, 0.0);
        }
        if self.has(Move::Orbit) {
            self.is_clockwise =
                reader.role(Role::Clockwise, |reader| reader.flag("clockwise", true, "the way it turns"));
        }
        if follows_path || self.has(Move::Orbit) {
            self.phase = reader.role(if follows_path { Role::PathPhase } else { Role::Angle }, |reader| {
                reader.number("phase", 0.0, 0.0..=1.0, "how far through its round it starts")
            });
        }
    }

    fn has(&self, way: Move) -> bool {
        self.states.iter().any(|state| state.motion.way == way)
    }

    pub fn is_boss(&self) -> bool {
        self.role == ThingRole::Boss
    }

    /// Whether it holds a plate down.
    pub fn is_heavy(&self) -> bool {
        self.role == ThingRole::Crate
    }

    pub fn keeps_time(&self) -> bool {
        self.states.len() == 1
    }

    pub fn state(&self, actor: &Actor) -> &State {
        &self.states[usize::from(actor.cursor.state)]
    }

    /// A boss's health is counted in parts of a hit.
    pub fn full_health(&self) -> u32 {
        self.stats.toughness * if self.is_boss() { boss::PARTS } else { 1 }
    }

    /// In hits.
    pub fn health(&self, actor: &Actor) -> f64 {
        if self.is_boss() { boss::health(actor) } else { actor.health.into() }
    }

    /// Never all of it.
    pub fn health_lost(&self, actor: &Actor) -> usize {
        self.full_health().saturating_sub(actor.health.max(1)) as usize
    }

    /// What would hurt a boss that is weak just now.
    pub fn open_weakness(&self, actor: &Actor) -> Option<Weakness> {
        let turn = (self.health_lost(actor) / boss::PARTS as usize).checked_rem(self.weakness.len())?;
        (self.state(actor).answers.touch == Guard::Weak && actor.health > 0).then(|| self.weakness[turn])
    }
}

/// A setting's default must be `'static`. There are only so many short lists of three names, and each is leaked once.
fn lasting_weakness(names: &[Toml]) -> &'static [&'static [&'static str]] {
    static KNOWN: Mutex<BTreeSet<&[&[&str]]>> = Mutex::new(BTreeSet::new());
    let alone = |name: &Toml| -> Option<&'static [&'static str]> {
        Some(match Weakness::named(name.as_str()?)? {
            Weakness::Stomp => &["stomp"],
            Weakness::Dash => &["dash"],
            Weakness::Pound => &["pound"],
        })
    };
    let wanted = Vec::from_iter(names.iter().filter_map(alone));
    if wanted.is_empty() {
        return &[&["stomp"]];
    }
    let mut known = KNOWN.lock();
    let list = known.get(&wanted[..]).copied().unwrap_or_else(|| wanted.leak());
    known.insert(list);
    list
}

impl Behavior for Machine {
    fn class(&self) -> ActorClass {
        self.class
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        let size = self.states[usize::from(self.first_state())].size;
        if self.role == ThingRole::Platform {
            Rect::new(cell.x, cell.y, size.x, size.y)
        } else {
            Rect::in_cell(cell, size)
        }
    }

    fn set_up(&self, actor: &mut Actor) {
        (actor.health, actor.winged, actor.cursor.state) = (self.full_health(), self.winged, self.first_state());
        let motion = &self.state(actor).motion;
        match motion.way {
            Move::Coast => actor.body.velocity.x = motion.speed,
            Move::Path => actor.body.hitbox = actor.home.moved(self.track.offset(self.phase * self.track.round())),
            _ => {}
        }
    }

    fn range(&self, actor: &Actor) -> Rect {
        self.beat(actor.home)
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.facing = self.facing.unwrap_or_else(|| world.towards_hero(actor));
    }

    fn stays_awake(&self, actor: &Actor) -> bool {
        self.role == ThingRole::Crate && actor.body.hitbox.x != actor.home.x
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        ThingTick::new(self, actor, world).think();
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        ThingTick::new(self, actor, world).touch(meeting)
    }

    fn attack(&self, actor: &Actor) -> Option<Attack> {
        self.state(actor).attack.or((actor.activity == Activity::Moving).then_some(Attack::Thrown(1)))
    }

    fn struck(&self, actor: &mut Actor, world: &mut World) {
        actor.cursor.hits.add(Hit::Victim);
        if actor.activity == Activity::Moving {
            // A thrown thing hits once, and drops.
            actor.activity = Activity::Idle;
        } else if self.role == ThingRole::Missile && self.state(actor).attack != Some(Attack::Shell(0)) {
            ThingTick::new(self, actor, world).die();
        }
    }

    fn take_damage(&self, actor: &mut Actor, world: &mut World, attack: Attack) -> bool {
        ThingTick::new(self, actor, world).take_damage(attack)
    }

    fn solid_kind(&self, actor: &Actor) -> Option<SolidKind> {
        self.state(actor).solid.filter(|_| actor.status == Status::Active && actor.activity == Activity::Idle)
    }

    fn links(&self) -> Links {
        self.channels()
    }

    fn caption(&self) -> &str {
        &self.name
    }

    fn state_name(&self, actor: &Actor) -> Option<&str> {
        Some(&self.state(actor).name)
    }

    fn is_harmful(&self, actor: &Actor) -> Option<bool> {
        Some(self.state(actor).answers.touch == Guard::Harm && !self.is_dying(actor))
    }

    fn extra_weight(&self) -> u32 {
        self.weight()
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        self.draw(actor, sprite, out);
    }

    /// What begins hidden must still be seen in the editor.
    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let before = out.len();
        self.draw(actor, sprite, out);
        if out.len() == before {
            out.push(actor.figure(sprite, "idle"));
        }
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        self.list_landmarks(actor, out);
    }

    fn report(&self, actor: &Actor, _: &World, hero: Rect, situation: &mut Situation) {
        self.add_to(situation, actor, hero);
    }
}
