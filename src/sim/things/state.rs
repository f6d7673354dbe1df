//! One state of a table: how the thing moves, looks and answers while it is in it.

use toml::Table;

use super::actions::{self, Action};
use super::conditions::{self, Condition};
use super::hits::Answers;
use super::keys::{Keys, Scope, Target};
use super::motion::Motion;
use super::{ThingRole, tables_in};
use crate::sim::kinds::boss;
use crate::sim::prelude::*;

pub(super) struct State {
    pub name: String,
    pub size: Vec2,
    pub motion: Motion,
    pub face: Option<actions::Face>,
    pub solid: Option<SolidKind>,
    pub is_pushable: bool,
    pub is_carryable: bool,
    pub answers: Answers,
    pub attack: Option<Attack>,
    pub look: StateLook,
    pub enter: Vec<Action>,
    pub rules: Vec<Rule>,
}

pub(super) struct StateLook {
    pub sprite: Option<&'static str>,
    pub pose: &'static str,
    pub is_hidden: bool,
    pub flashes: bool,
    pub flash_last: Option<u32>,
}

/// Does its actions on each tick that all of its conditions hold.
pub(super) struct Rule {
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    pub target: Option<Target>,
}

choice! {
    enum Surface {
        None = "none",
        Top = "top",
        All = "all",
    }
}

choice! {
    enum Strike {
        None = "none",
        Fire = "fire",
        Ice = "ice",
        Shell = "shell",
        Thrown = "thrown",
    }
}

impl State {
    /// Everything but its name and its lists.
    pub fn read(keys: &mut Keys, role: ThingRole) -> Self {
        let motion = Motion::read(keys, role);
        let face = keys.maybe_choice("face", "the way that it turns on every tick");
        let size = keys.size("size", "the [width, height] of its hitbox, in tiles").unwrap_or(role.size());
        let solid = keys.maybe_choice("solid", "where it stops a hero; whoever stands on it rides it");
        let solid = match solid.unwrap_or(role.surface()) {
            Surface::None => None,
            Surface::Top => Some(SolidKind::OneWay),
            Surface::All => Some(SolidKind::Solid),
        };
        let is_pushable = keys.maybe_flag("pushable", "a hero who walks into it moves it along at its `speed`");
        let is_carryable = keys.flag("carryable", false, "fire picks it up, and fire again throws it");
        let answers = Answers::read(keys, role);
        let attack = match keys.choice("attack", Strike::None, "what it is to the enemies that it meets") {
            Strike::None => None,
            Strike::Fire => Some(Attack::Fire),
            Strike::Ice => Some(Attack::Ice),
            Strike::Shell => Some(Attack::Shell(0)),
            Strike::Thrown => Some(Attack::Thrown(1)),
        };
        let look = StateLook {
            sprite: keys.sprite("sprite", "another sprite than the thing's own"),
            pose: keys
                .pose("pose", "the pose of its sprite: `walk` while it walks, and otherwise `idle`")
                .unwrap_or(motion.pose()),
            is_hidden: keys.flag("hidden", false, "it is not drawn"),
            flashes: keys.flag("flash", false, "it flashes, as a warning"),
            flash_last: keys
                .maybe_ticks("flash_last", "it flashes for so many seconds before an `after` ends the state"),
        };
        let is_pushable = is_pushable.unwrap_or(role == ThingRole::Crate);
        let (name, enter, rules) = Default::default();
        Self { name, size, motion, face, solid, is_pushable, is_carryable, answers, attack, look, enter, rules }
    }

    /// `thing` gives the defaults of its states, and rules that come before their own.
    pub fn new(name: &str, state: &Table, thing: &Table, scope: &Scope, role: ThingRole) -> Self {
        // One of the thing's rules would otherwise begin this state again on every tick.
        let leads_away = |rule: &Rule| rule.target != scope.state(name).map(Target::State);
        let rules = |table| tables_in(table, "when").map(|rule| Rule::read(&mut Keys::of(rule, scope)));
        Self {
            name: name.into(),
            enter: actions::read_list(state, "enter", scope),
            rules: rules(thing).filter(leads_away).chain(rules(state)).collect(),
            ..Self::read(&mut Keys::of(state, scope).over(thing), role)
        }
    }

    /// The ticks after which a rule may first end it, if one goes by time.
    pub fn duration(&self) -> Option<u32> {
        let conditions = self.rules.iter().filter(|rule| rule.target.is_some()).flat_map(|rule| &rule.conditions);
        conditions
            .filter_map(|condition| if let Condition::After(ticks) = *condition { Some(ticks) } else { None })
            .min()
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.enter.iter().chain(self.rules.iter().flat_map(|rule| &rule.actions))
    }
}

impl Rule {
    fn read(keys: &mut Keys) -> Self {
        let (actions, target) = actions::read(keys);
        Self { conditions: conditions::read(keys), actions, target }
    }
}

impl ThingRole {
    fn size(self) -> Vec2 {
        match self {
            Self::Enemy | Self::Hazard | Self::Pickup => Vec2::new(0.8, 0.8),
            Self::Boss => boss::SIZE,
            Self::Platform | Self::Crate => Vec2::new(1.0, 1.0),
            Self::Missile => Vec2::new(0.5, 0.5),
            Self::Friend => Vec2::new(0.8, 1.0),
        }
    }

    fn surface(self) -> Surface {
        if matches!(self, Self::Platform | Self::Crate) { Surface::All } else { Surface::None }
    }
}
