//! What a search may know about a world: where things are, and how far the attempt has got.

use super::actor::Status;
use super::behavior::ActorClass;
use super::course::PlacementId;
use super::kinds::markers::SIGN;
use super::{BitSet, Category, Channel, Exit, Form, LevelProgress, Moves, Rect, Vec2, World};

/// Something placed that shapes the way through a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landmark {
    /// Touching it wins.
    Goal(Rect, Exit),
    Boss {
        id: u32,
        home: Rect,
    },
    Warp {
        from: Rect,
        to: Vec2,
    },
    Wall(Rect),
    /// Its top can be stood on, at least at times.
    Foothold(Rect),
    /// The same, while a channel is on.
    WiredFoothold(Rect, Channel),
    /// Air that may carry the hero up, while its channel is on.
    Updraft(Rect, Option<Channel>),
    /// Entered with up, from the ground, while its channel is on.
    Door {
        from: Rect,
        to: Vec2,
        channel: Option<Channel>,
    },
    /// Pressing up here, often enough and while `needs` is on, turns a channel on.
    Talk {
        at: Rect,
        channel: Channel,
        needs: Option<Channel>,
    },
    /// Its channel is on only while something stands there, which a crate can do.
    Plate {
        channel: Channel,
        at: Rect,
    },
    /// A hero who comes there turns its channel on: for a time, or `once` and for good.
    Sensor {
        channel: Channel,
        at: Rect,
        once: bool,
    },
    /// An enemy, but no boss, that must fall for its channel to come on.
    Guard {
        id: u32,
        channel: Channel,
        home: Rect,
    },
    /// It can be pushed or carried, and holds a plate down.
    Crate {
        id: u32,
        home: Rect,
    },
    /// What happens there depends on these channels.
    Obeys {
        at: Rect,
        channels: BitSet,
    },
    /// By its number in [`LevelProgress::gems`].
    Gem {
        number: usize,
        at: Rect,
    },
    /// By its number in [`LevelProgress::keys`].
    Key {
        number: usize,
        at: Rect,
    },
    /// It bursts for a hero who is near, once its channel is on or else the bosses have fallen.
    Jar {
        at: Rect,
        channel: Option<Channel>,
        gives: Moves,
    },
    /// A dash through it is given back.
    Refill(Rect),
    /// Water may rise to fill it.
    Pool(Rect),
}

/// What, beside the hero's own place and speed, decides what can happen next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation {
    /// The nearest boss still standing, by its [`Landmark`].
    pub boss: Option<u32>,
    pub bosses_left: usize,
    /// The hits that standing bosses have taken.
    pub boss_damage: f64,
    /// How far through its phase a boss that follows a table has come.
    pub boss_step: u32,
    /// Where such a boss is, while it can be hurt.
    pub open_boss: Option<Rect>,
    pub progress: LevelProgress,
    /// The ticks until the next channel turns off by itself.
    pub countdown: Option<u32>,
    /// How far the hero has come in a conversation, or 0.
    pub line: usize,
    pub carrying: bool,
    /// Whether the hero is against something that they could push.
    pub at_crate: bool,
    /// Whether the fire button would do anything.
    pub can_fire: bool,
    /// Whether enemies cannot hurt just now.
    pub safe: bool,
    /// Whether the path of a lift is near, so that it may be worth waiting.
    pub near_lift: bool,
    /// The place of a power-up on the move or a frozen enemy, if one is near.
    pub opportunity: Option<Vec2>,
    /// The place of a shell that is near.
    pub shell: Option<Vec2>,
    /// A digest of the cells and states of the things that can be pushed or carried, that work a channel, or that
    /// are solid and near.
    pub things: u64,
}

impl Situation {
    /// The order in which things are noted makes no difference.
    pub(super) fn note_thing(&mut self, facts: [i32; 3]) {
        let mix = |digest: u64, fact: i32| {
            (digest ^ u64::from(fact as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        self.things = self.things.wrapping_add(facts.into_iter().fold(1, mix));
    }
}

/// In tiles.
pub(super) const NEAR: f64 = 10.0;

impl World {
    pub fn landmarks(&self) -> Vec<Landmark> {
        let course = &self.terrain.course;
        let mut landmarks = Vec::new();
        for (id, actor) in course.placements().map(|id| (id, course.actor(id))) {
            let spec = course.spec(actor.spec);
            spec.behavior.landmarks(&actor, &mut landmarks);
            let channel = spec.fall_channel.filter(|_| spec.class != ActorClass::Boss);
            landmarks.extend(channel.map(|channel| Landmark::Guard { id, channel, home: actor.home }));
            let channels = spec.behavior.links().inputs();
            if !channels.is_empty() && *spec.kind != SIGN {
                landmarks.push(Landmark::Obeys { at: course.ranges[id as usize], channels });
            }
        }
        let places =
            |ids: &[PlacementId]| ids.iter().map(|&id| course.ranges[id as usize]).enumerate().collect::<Vec<_>>();
        landmarks.extend(places(&course.gems).into_iter().map(|(number, at)| Landmark::Gem { number, at }));
        landmarks.extend(places(&course.keys).into_iter().map(|(number, at)| Landmark::Key { number, at }));
        landmarks
    }

    /// For the first hero.
    pub fn situation(&self) -> Situation {
        let hero = self.hero();
        let mut situation = Situation {
            boss: self.nearest_boss(),
            bosses_left: self.bosses_left,
            progress: self.progress(),
            countdown: self.countdowns.iter().map(|countdown| countdown.ticks_left).min(),
            line: self.line_reached(super::HeroId::FIRST),
            carrying: hero.carrying,
            can_fire: hero.carrying || matches!(hero.form(), Form::Fire | Form::Ice),
            safe: hero.is_safe(),
            ..Situation::default()
        };
        for actor in &self.actors {
            let spec = self.terrain.course.spec(actor.spec);
            if actor.status == Status::Active {
                spec.behavior.report(actor, self, hero.hitbox(), &mut situation);
            }
            let is_opportunity = match actor.status {
                Status::Active => actor.placement.is_none() && spec.kind.category == Category::Items,
                Status::Frozen(_) => true,
                _ => false,
            };
            if is_opportunity && (actor.center() - hero.hitbox().center()).length() < NEAR {
                situation.opportunity = Some(actor.center());
            }
        }
        situation
    }

    /// Where the actor of a [`Landmark`] is, unless it is asleep or gone.
    pub fn awake_at(&self, id: PlacementId) -> Option<Rect> {
        self.actors.iter().find(|actor| actor.placement == Some(id)).map(|actor| actor.body.hitbox)
    }

    pub fn bosses_left(&self) -> usize {
        self.bosses_left
    }

    /// Roughly the time and memory that this world costs, where one with few actors counts as 1.
    pub fn bulk(&self) -> usize {
        1 + self.actors.len() / 8 + (self.terrain.changes().len() + self.taken.len()) / 256
    }

    fn nearest_boss(&self) -> Option<PlacementId> {
        let course = &self.terrain.course;
        let is_standing = |id: &PlacementId| {
            self.taken.binary_search(id).is_err()
                || course.cast.offstage.contains(id) && !self.fallen.contains(id)
                || self.actors.iter().any(|actor| actor.placement == Some(*id) && actor.status == Status::Active)
        };
        let distance =
            |id: &PlacementId| (course.ranges[*id as usize].center() - self.hero().hitbox().center()).length();
        course.bosses.iter().copied().filter(is_standing).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
