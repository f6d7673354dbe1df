//! Going through a door to another level of the pack, and coming back.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Play, Trial};
use crate::game::matches::MatchTick;
use crate::sim::Event;
use crate::ui::screens::PackPosition;
use crate::ui::screens::position::Lock;
use crate::ui::{Context, Transition};

/// The levels that wait, one under another, for a hero who has gone through their doors.
#[derive(Clone, Default)]
pub struct DoorTrail {
    /// By their places in the pack. All of their screens share it.
    waiting: Rc<RefCell<Vec<usize>>>,
    /// How many of them were waiting when this screen opened.
    depth: usize,
}

impl DoorTrail {
    /// Whether a door has led back to a level that waits under this one.
    fn is_cut_short(&self) -> bool {
        self.waiting.borrow().len() < self.depth
    }
}

/// What a play screen knows of its doors.
#[derive(Default)]
pub(super) struct Doors {
    trail: DoorTrail,
    /// The level that the hero is in, while this one waits.
    visited: Option<PackPosition>,
    /// Whether the hero turns back in the doorway in the next tick, so that the door does not count as cleared.
    pub turns_back: bool,
}

impl Play {
    /// For a level that was entered by a door.
    pub fn behind(mut self, trail: DoorTrail) -> Self {
        self.doors.trail = trail;
        self
    }

    /// Where a door leads that was entered in this tick, if one was.
    pub(super) fn follow_door(&mut self, tick: &MatchTick, context: &mut Context) -> Option<Transition> {
        let door = |event: &Event| if let Event::EnteredLevelDoor { door } = *event { Some(door) } else { None };
        let file = self.game.world().level_behind(tick.step.events.iter().find_map(door)?)?.to_owned();
        let ends = |here: &PackPosition| Some((here.clone(), here.at(here.pack.place_of(&file)?)));
        let Some((here, there)) = self.mode.position().and_then(ends) else {
            if self.has_keys() {
                context.notices.tell(format!("This door leads to {file}. Here it counts as cleared."));
            }
            return None;
        };
        self.doors.turns_back = true;
        if let Some(lock @ (Lock::Gems { .. } | Lock::Secret)) = there.lock(context) {
            context.notices.tell(lock.explanation());
            return None;
        }
        let trail = self.doors.trail.clone();
        let earlier = trail.waiting.borrow().iter().position(|&index| index == there.index);
        if let Some(earlier) = earlier {
            trail.waiting.borrow_mut().truncate(earlier);
            return Some(self.quit(context));
        }
        if there.index == here.index {
            return None;
        }
        trail.waiting.borrow_mut().truncate(trail.depth);
        trail.waiting.borrow_mut().push(here.index);
        self.doors.visited = Some(there.clone());
        let trial = Trial { returns: true, ..Trial::default() };
        let screen = there.visit(trial, DoorTrail { depth: trail.depth + 1, ..trail }).open(context)?;
        self.stops.pause();
        Some(Transition::Push(screen))
    }

    /// Takes the hero back from a visit. Gives `false` if they are on their way to a level under this one.
    pub(super) fn come_back(&mut self, context: &Context) -> bool {
        if let Some(visited) = self.doors.visited.take() {
            self.doors.turns_back = !visited.is_cleared(context);
        }
        !self.doors.trail.is_cut_short()
    }
}
