//! Which state comes next: the lists of `entrance`, `phases` and `dying`, or else the order of the file.

use toml::{Table, Value as Toml};

use super::keys::{Scope, Target};
use super::list_in;
use super::machine::Machine;
use super::tick::ThingTick;
use crate::sim::prelude::*;

pub(super) struct Script {
    /// The lists, laid end to end. The entrance is first.
    steps: Vec<Step>,
    /// Where each list begins among the steps.
    phases: Vec<u8>,
    dying: Option<u8>,
}

#[derive(Clone, Copy)]
struct Step {
    state: u8,
    /// How many come before it in its list.
    number: u8,
}

impl Script {
    pub fn read(table: &Table, scope: &Scope) -> Self {
        let mut steps = Vec::new();
        let mut add = |names: &[Toml]| {
            let start = steps.len() as u8;
            let states = names.iter().filter_map(|name| scope.state(name.as_str()?));
            steps.extend(states.zip(0..).map(|(state, number)| Step { state, number }));
            (!names.is_empty()).then_some(start)
        };
        add(list_in(table, "entrance"));
        let phases = list_in(table, "phases").iter().filter_map(|phase| add(phase.as_array()?)).collect();
        let dying = add(list_in(table, "dying"));
        Self { steps, phases, dying }
    }

    pub fn has_phases(&self) -> bool {
        !self.phases.is_empty()
    }

    pub fn has_entrance(&self) -> bool {
        self.phases.first().is_some_and(|&start| start > 0)
    }

    /// How many steps of its list an actor has done.
    pub fn steps_done(&self, actor: &Actor) -> Option<u32> {
        self.steps.get(usize::from(actor.cursor.step)).map(|step| step.number.into())
    }
}

impl Machine {
    pub fn first_state(&self) -> u8 {
        self.script.steps.first().map_or(0, |step| step.state)
    }

    /// A boss that has taken its last hit, and is yet to fall.
    pub fn is_dying(&self, actor: &Actor) -> bool {
        actor.health == 0 && self.is_boss()
    }
}

impl ThingTick<'_> {
    pub fn go_to(&mut self, target: Target) {
        let (machine, cursor) = (self.machine, self.actor.cursor);
        match (target, machine.script.steps.get(usize::from(cursor.step) + 1)) {
            (Target::State(state), _) => self.enter(state),
            (Target::Next, Some(step)) if step.number > 0 => self.enter_step(cursor.step + 1),
            _ if machine.is_dying(self.actor) => self.die(),
            _ if machine.script.has_phases() => self.begin_phase(),
            (Target::Next, _) => self.enter((cursor.state + 1) % machine.states.len() as u8),
            (Target::First, _) => self.enter(0),
        }
    }

    /// Each phase is for an equal share of its health.
    pub fn begin_phase(&mut self) {
        let (machine, phases) = (self.machine, &self.machine.script.phases);
        if let Some(&step) = phases.get(machine.health_lost(self.actor) * phases.len() / machine.full_health() as usize)
        {
            self.enter_step(step);
        }
    }

    pub fn begin_dying(&mut self) {
        match self.machine.script.dying {
            Some(step) => self.enter_step(step),
            None => self.die(),
        }
    }

    fn enter_step(&mut self, step: u8) {
        self.actor.cursor.step = step;
        self.enter(self.machine.script.steps[usize::from(step)].state);
    }

    fn enter(&mut self, state: u8) {
        (self.actor.cursor.state, self.actor.age) = (state, 0);
        self.actor.body.hitbox = self.machine.state(self.actor).fit(self.actor.body.hitbox);
    }
}
