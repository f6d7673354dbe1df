//! What a thing tells the rest of the game: the painters, the editor, the solver and a server.

use super::ThingRole;
use super::actions::Action;
use super::conditions::Condition;
use super::machine::Machine;
use super::motion::Move;
use crate::sim::prelude::*;
use crate::sim::track::MOST_LANDMARKS;
use crate::sim::waking::SLEEP_MARGIN;
use crate::sim::{LARGEST_VIEW, weight_of};

/// How far a search supposes that a solid thing may be pushed or ridden, in tiles.
const ROAMING: f64 = 20.0;

/// A search tells apart the states of things this near to the hero, in tiles.
const NEAR: f64 = 6.0;

/// A longer track is drawn only in part.
const MOST_TRACK_PIECES: usize = 256;

/// Testing so many conditions, or doing so many actions, weighs 1.
const WORDS_TO_A_WEIGHT: usize = 8;

impl Machine {
    pub fn draw(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let (state, hitbox) = (self.state(actor), actor.body.hitbox);
        let look = &state.look;
        let is_waiting = actor.activity == Activity::Idle && !self.script.has_entrance();
        if let Some(track) = self.runs_on.filter(|_| actor.status == Status::Active) {
            let piece = |offset| Figure::new(track, "idle", actor.home.moved(offset)).in_layer(Layer::Props);
            out.extend(self.track.stations().take(MOST_TRACK_PIECES).map(piece));
        }
        if look.is_hidden {
            return;
        }
        if self.is_boss() && (actor.status != Status::Active || is_waiting) {
            return out.push(actor.figure(sprite, if actor.health == 0 { "stunned" } else { "idle" }));
        }
        let mut figure = actor.figure(look.sprite.unwrap_or(sprite), look.pose);
        figure.usual = look.sprite.map(|_| self.role.kind().sprite);
        if matches!(self.role, ThingRole::Platform | ThingRole::Crate) {
            figure.facing = Facing::Right;
        }
        if actor.activity == Activity::Emerging {
            figure.layer = Layer::BehindTiles;
        }
        if actor.status != Status::Active {
            return out.push(figure);
        }
        if let Some(rope) = self.hangs_by.filter(|_| hitbox.y < actor.home.y) {
            let line = Rect::standing(hitbox.center(), Vec2::new(0.25, LARGEST_VIEW.y));
            out.push(Figure::new(rope, "idle", line).in_layer(Layer::BehindTiles));
        }
        let is_ending = |last: u32| state.duration().is_some_and(|ticks| actor.age.saturating_add(last) > ticks);
        if self.is_boss() && actor.grace > 0 {
            figure.effect = Some(Effect::Blinking);
        } else if look.flashes || look.flash_last.is_some_and(is_ending) {
            figure.effect = Some(Effect::Flashing);
        }
        out.push(figure);
        if let Some(weakness) = self.open_weakness(actor) {
            out.push(Figure::new("hint", weakness.name(), hitbox.moved(Vec2::new(0.0, -hitbox.h - 1.0))));
        }
    }

    /// All that its path and its orbit take it over. What can be ridden there wakes before anything that rides it.
    pub fn beat(&self, home: Rect) -> Rect {
        let orbits = self.states.iter().filter(|state| state.motion.way == Move::Orbit);
        let radius = orbits.map(|state| state.motion.radius).fold(0.0, f64::max);
        let margin = if self.role == ThingRole::Platform { SLEEP_MARGIN } else { 0.0 };
        self.track.bounds(home).grown(radius + margin, radius + margin)
    }

    fn channels_set(&self) -> impl Iterator<Item = Channel> {
        self.states.iter().flat_map(|state| state.actions()).chain(&self.defeat).filter_map(|action| match *action {
            Action::Turn(channel, _) | Action::Hold(channel) => Some(channel),
            _ => None,
        })
    }

    /// If it works a channel, the highest count that it waits for.
    pub fn count_that_matters(&self) -> Option<u32> {
        let counts = self.conditions().map(|it| if let Condition::CountAtLeast(count) = it { count } else { 0 });
        self.channels_set().next().map(|_| counts.max().unwrap_or(0))
    }

    fn conditions(&self) -> impl Iterator<Item = Condition> {
        self.states.iter().flat_map(|state| &state.rules).flat_map(|rule| &rule.conditions).copied()
    }

    pub fn channels(&self) -> Links {
        let asked = |condition| if let Condition::Channel(channel, _) = condition { channel } else { None };
        Links {
            switches: self.channels_set().map(Channel::number).collect(),
            watches: self.conditions().filter_map(asked).map(Channel::number).collect(),
            ..Links::default()
        }
    }

    /// What its busiest and largest state costs beyond a plain enemy.
    pub fn weight(&self) -> u32 {
        let weights = self.states.iter().map(|state| {
            let words = state.actions().count() + state.rules.iter().map(|rule| rule.conditions.len()).sum::<usize>();
            let drawn = weight_of(&[Figure::new("", "", Rect::standing(Vec2::ZERO, state.size))]) - weight_of(&[]);
            // An attack is tried on every other actor.
            (words / WORDS_TO_A_WEIGHT) as u32 + drawn + state.attack.map_or(0, |_| weight_of(&[]))
        });
        // A solid is in the way of everything else that moves.
        weights.max().unwrap_or(0) + if self.class == ActorClass::Body { weight_of(&[]) } else { 0 }
    }

    pub fn list_landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        let home = actor.home;
        if self.is_boss() {
            return out.extend(actor.placement.map(|id| Landmark::Boss { id, home }));
        }
        let mut channels = Vec::from_iter(self.channels_set());
        channels.sort_unstable();
        channels.dedup();
        out.extend(channels.into_iter().map(|channel| Landmark::Sensor { channel, at: home, once: false }));
        if self.is_heavy() && self.states.iter().any(|state| state.is_pushable || state.is_carryable) {
            out.extend(actor.placement.map(|id| Landmark::Crate { id, home }));
        }
        for state in self.states.iter().filter(|state| state.solid.is_some()) {
            let motion = &state.motion;
            let room = MOST_LANDMARKS.saturating_sub(out.len());
            let stations: Vec<Vec2> = match motion.way {
                Move::Path => self.track.stations().take(room).collect(),
                Move::Orbit => {
                    let steps = (7.0 * motion.radius) as u32 + 1;
                    let hand = |step| crate::sim::directions::clock_hand(f64::from(step) / f64::from(steps));
                    (0..steps).take(room).map(|step| hand(step) * motion.radius).collect()
                }
                Move::Still | Move::Home if !state.is_pushable && !state.is_carryable => vec![Vec2::ZERO],
                _ => {
                    out.push(Landmark::Foothold(home.grown(ROAMING, 0.0)));
                    continue;
                }
            };
            out.extend(stations.into_iter().map(|offset| Landmark::Foothold(home.moved(offset))));
        }
    }

    pub fn add_to(&self, situation: &mut Situation, actor: &Actor, hero: Rect) {
        let (state, hitbox) = (self.state(actor), actor.body.hitbox);
        if self.is_boss() {
            situation.boss_damage += f64::from(self.stats.toughness) - self.health(actor);
            if actor.activity != Activity::Idle {
                situation.boss_step = self.script.steps_done(actor).map_or(0, |steps| steps + 1);
            }
            if state.answers.is_open() && !self.is_dying(actor) {
                situation.open_boss = Some(hitbox);
            }
            return;
        }
        let is_near = hitbox.grown(NEAR, NEAR).overlaps(hero);
        let is_handled = (state.is_pushable || state.is_carryable) && hitbox.grown(ROAMING, ROAMING).overlaps(hero);
        situation.at_crate |= state.is_pushable && hitbox.grown(0.75, 0.0).overlaps(hero);
        situation.can_fire |= state.is_carryable && hitbox.grown(1.5, 1.5).overlaps(hero);
        if is_handled || self.class == ActorClass::Body && is_near {
            let place = if actor.activity == Activity::Carried { TilePos::default() } else { actor.center().tile() };
            situation.note_thing([place.x, place.y, actor.cursor.state.into()]);
        }
        if let (Some(most), Some(id)) = (self.counts_to, actor.placement) {
            let progress = actor.count.min(most) << 8 | actor.health;
            situation.note_thing([!(id as i32), progress as i32, actor.cursor.state.into()]);
        }
        let goes_by_time = state.duration().is_some() || state.motion.way != Move::Still;
        situation.near_lift |= self.class == ActorClass::Body && goes_by_time && self.beat(hitbox).overlaps(hero);
    }
}
