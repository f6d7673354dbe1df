//! A door to another level of the pack.
//!
//! The world knows no other level. It reports that the door was entered, and takes the hero to be back a moment later
//! with that level cleared, unless they turn back by pressing down. Whoever plays the other level holds this world
//! meanwhile, and presses down for a hero who has not cleared it. So a run of a hub is still just its inputs.

use crate::sim::Entry;
use crate::sim::course::Course;
use crate::sim::prelude::*;

pub static LEVEL_DOOR: Kind =
    Kind::actor("level-door", Category::Puzzles, "Pressing up here leads to another level of the pack", |reader| {
        Box::new(LevelDoor {
            level: reader.text(LEVEL, "", 240, "the level's file, as pack.toml lists it"),
            text: reader.text("text", "", 240, "what it says to a hero who stands at it"),
            channel: reader.channel_if_any("the one that it waits for, or 0 for none"),
            turns_on: Channel::numbered(reader.whole(
                "turns_on",
                0,
                0..=Channel::LAST,
                "the channel that comes on once its level is cleared, or 0 for none",
            )),
        })
    })
    .drawn_as("door");

/// The setting that names the level.
pub const LEVEL: &str = "level";

/// From going in to being back, in ticks.
const VISIT: u32 = 20;

/// `Resting` while its channel keeps it shut, and `Acting` during a visit.
struct LevelDoor {
    level: String,
    text: String,
    channel: Option<Channel>,
    turns_on: Option<Channel>,
}

/// The same key asks for a jump, and gets none.
pub(in crate::sim) fn enter_if_asked(world: &mut World, course: &Course, id: HeroId) {
    let hero = &mut world.heroes[id];
    if !hero.pressed.contains(Input::UP) || !hero.grounded() || !hero.is_alive() {
        return;
    }
    let is_open_door = |actor: &&mut Actor| {
        course.spec(actor.spec).behavior.leads_to_level().is_some() && actor.activity != Activity::Resting
    };
    let mut doors = world.actors.iter_mut().filter(is_open_door);
    let Some(door) = doors.find(|door| door.home.overlaps(hero.hitbox())) else { return };
    hero.pressed.remove(Input::UP | Input::JUMP);
    if let Some(placement) = door.placement.filter(|_| door.activity == Activity::Idle) {
        door.begin(Activity::Acting);
        door.owner = id;
        world.events.push(Event::EnteredLevelDoor { door: placement });
    }
}

impl LevelDoor {
    /// The door becomes a checkpoint, so that no fall takes away what was won behind it.
    fn come_back(&self, actor: &Actor, world: &mut World) {
        if let Some(channel) = self.turns_on {
            world.set_channel(channel, true, None);
        }
        let cell = actor.home.feet() - Vec2::new(0.5, 1.0);
        let entry = Entry { checkpoint: Some(cell), progress: world.lasting_progress(), ..world.respawn };
        world.respawn = world.with_logic_kept(entry, &world.terrain.course.circuit);
        world.checkpoint = None;
        world.events.push(Event::Checkpoint { at: actor.center() });
    }
}

impl Behavior for LevelDoor {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::in_cell(cell, Vec2::new(1.0, 2.0))
    }

    fn wake(&self, actor: &mut Actor, world: &World) {
        actor.follow(self.channel, world);
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        if actor.activity == Activity::Acting && !world.heroes[actor.owner].held.contains(Input::DOWN) {
            if actor.age < VISIT {
                return;
            }
            self.come_back(actor, world);
        }
        actor.follow(self.channel, world);
    }

    fn touch(&self, actor: &mut Actor, world: &mut World, meeting: Meeting) -> Touch {
        if !self.text.is_empty() {
            world.heroes[meeting.hero].reading = Some(actor.spec);
        }
        Touch::Nothing
    }

    fn caption(&self) -> &str {
        &self.text
    }

    fn leads_to_level(&self) -> Option<&str> {
        Some(&self.level)
    }

    fn links(&self) -> Links {
        Links { sets: self.turns_on, obeys: self.channel, ..Links::default() }
    }

    fn landmarks(&self, actor: &Actor, out: &mut Vec<Landmark>) {
        out.extend(self.turns_on.map(|channel| Landmark::Talk { at: actor.home, channel, needs: self.channel }));
    }

    fn report(&self, actor: &Actor, _: &World, _: Rect, situation: &mut Situation) {
        situation.line += usize::from(actor.activity == Activity::Acting);
    }

    fn figures(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        let pose = if actor.activity == Activity::Resting { "locked" } else { "idle" };
        out.push(Figure::new(sprite, pose, actor.home).in_layer(Layer::Props));
    }
}

impl World {
    /// The file that the door of an [`Event::EnteredLevelDoor`] names.
    pub fn level_behind(&self, door: u32) -> Option<&str> {
        let course = &self.terrain.course;
        course.spec(course.placed_spec(door)).behavior.leads_to_level()
    }
}
