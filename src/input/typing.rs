//! Buttons worked out from key presses alone.

use super::leap::Leap;
use super::repeat::{RepeatRate, Stroke, Ticks};
use super::steering::Steering;
use super::{Action, KeyMode};
use crate::sim::{Facing, Footing, Input};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Typing {
    steering: Steering,
    leap: Leap,
    running: bool,
    firing: bool,
    crouch: Ticks,
    /// Down was pressed to stop, so a jump after it must not drop through the floor.
    crouched_to_stop: bool,
    /// A press that happens unless a repeat follows in time to show that it was one too.
    doubtful: Option<(Action, Ticks)>,
}

impl Typing {
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Everything but the run toggle.
    pub fn let_go(&mut self) {
        *self = Typing { running: self.running, ..Typing::default() };
    }

    pub fn key(&mut self, action: Option<Action>, stroke: Stroke, mode: KeyMode, rate: RepeatRate) {
        // Any other key shows that the doubtful one is no longer repeating, and so was a press.
        if let Some((doubtful, _)) = self.doubtful.take()
            && stroke != Stroke::Repeat
        {
            self.act(doubtful, rate);
        }
        let Some(action) = action else {
            return self.steering.interrupt(rate);
        };
        match action {
            Action::Left => self.steer(Facing::Left, stroke, mode, rate),
            Action::Right => self.steer(Facing::Right, stroke, mode, rate),
            Action::Down => {
                self.crouched_to_stop = self.steering.stop();
                self.crouch = match stroke {
                    Stroke::Press => rate.patience_after_press(),
                    _ => rate.patience_after_repeat(),
                };
            }
            Action::StepLeft | Action::StepRight | Action::Fire => self.act(action, rate),
            _ => match stroke {
                Stroke::Press => self.act(action, rate),
                Stroke::Ambiguous => self.doubtful = Some((action, rate.interval() + 2)),
                Stroke::Repeat => {}
            },
        }
    }

    fn steer(&mut self, side: Facing, stroke: Stroke, mode: KeyMode, rate: RepeatRate) {
        self.crouch = 0;
        match mode {
            KeyMode::Latch => self.steering.latch(side),
            _ => self.steering.hold(side, stroke, rate),
        }
    }

    /// Does what one press of a key does, for keys that are not held.
    pub fn act(&mut self, action: Action, rate: RepeatRate) {
        match action {
            Action::Jump => self.jump(Leap::JUMP),
            Action::Hop => self.jump(Leap::HOP),
            Action::Drop => self.leap = Leap::DROP,
            Action::StepLeft => self.step(Facing::Left),
            Action::StepRight => self.step(Facing::Right),
            Action::Run => self.running = !self.running,
            Action::Fire => self.firing = true,
            _ => {}
        }
        self.steering.interrupt(rate);
    }

    fn jump(&mut self, leap: Leap) {
        self.leap = leap;
        self.steering.jump();
        if std::mem::take(&mut self.crouched_to_stop) {
            self.crouch = 0;
        }
    }

    fn step(&mut self, side: Facing) {
        self.crouch = 0;
        self.steering.step(side);
    }

    /// This tick's buttons, given the last tick's.
    pub fn tick(&mut self, footing: &Footing, previous: Input, rate: RepeatRate) -> Input {
        match &mut self.doubtful {
            Some((action, 0)) => {
                let action = *action;
                self.doubtful = None;
                self.act(action, rate);
            }
            Some((_, wait)) => *wait -= 1,
            None => {}
        }
        let mut input = self.leap.tick(footing, previous);
        let about_to_jump = matches!(self.leap, Leap::Asked { .. });
        input |= self.steering.tick(footing, about_to_jump);
        input.set(Input::RUN, self.running && !self.steering.is_stepping());
        if self.crouch > 0 {
            self.crouch -= 1;
            input |= Input::DOWN;
        }
        if !previous.contains(Input::FIRE) && std::mem::take(&mut self.firing) {
            input |= Input::FIRE;
        }
        input
    }
}
