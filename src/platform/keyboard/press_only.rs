//! Buttons worked out from key presses alone.

use super::auto_jump::AutoJump;
use super::horizontal_hold::HorizontalHold;
use super::pound_filter::PoundFilter;
use super::repeat::{Arrival, RepeatRate, Ticks};
use super::vertical_hold::VerticalHold;
use super::{Action, KeyMode};
use crate::sim::{Facing, Footing, Input};

/// Keys that come within this time of each other were meant to be pressed together.
const CHORD: Ticks = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PressOnlyKeys {
    horizontal_hold: HorizontalHold,
    auto_jump: AutoJump,
    vertical_hold: VerticalHold,
    running: bool,
    /// Fire and dash, which are down for one tick.
    triggers: Input,
    /// Down was pressed to stop, so a jump after it must not drop through the floor.
    crouched_to_stop: bool,
    /// The direction last pressed, and for how much longer down would make a chord with it.
    steered: (Facing, Ticks),
    /// The direction of such a chord, which down has stopped but which still aims a dash.
    chord: Option<Facing>,
    /// A press that happens unless a repeat follows in time to show that it was one too.
    doubtful: Option<(Action, Ticks)>,
    /// This and `wall_kick` are copied from the last tick's footing.
    is_climbing: bool,
    wall_kick: Option<Facing>,
}

impl PressOnlyKeys {
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Lets go of everything but the run toggle.
    pub fn let_go(&mut self) {
        *self = PressOnlyKeys { running: self.running, ..PressOnlyKeys::default() };
    }

    pub fn key(&mut self, action: Option<Action>, arrival: Arrival, mode: KeyMode, rate: RepeatRate) {
        // Any other key shows that the doubtful one is no longer repeating, and so was a press.
        if let Some((doubtful, _)) = self.doubtful.take()
            && arrival != Arrival::Repeat
        {
            self.act(doubtful, rate);
        }
        let Some(action) = action else {
            return self.horizontal_hold.interrupt(rate);
        };
        match action {
            Action::Left => self.steer(Facing::Left, arrival, mode, rate),
            Action::Right => self.steer(Facing::Right, arrival, mode, rate),
            Action::Down => {
                self.chord = (self.steered.1 > 0).then_some(self.steered.0);
                self.crouched_to_stop = self.horizontal_hold.stop();
                self.vertical_hold.press(Input::DOWN, arrival, self.is_climbing, rate);
            }
            Action::Up | Action::LookUp => {
                self.crouched_to_stop = false;
                self.vertical_hold.press(Input::UP, arrival, self.is_climbing, rate);
                self.act_once(action, arrival, rate);
            }
            Action::StepLeft | Action::StepRight | Action::Fire => self.act(action, rate),
            _ => self.act_once(action, arrival, rate),
        }
    }

    fn act_once(&mut self, action: Action, arrival: Arrival, rate: RepeatRate) {
        match arrival {
            Arrival::Press => self.act(action, rate),
            Arrival::Ambiguous => self.doubtful = Some((action, rate.interval() + 2)),
            Arrival::Repeat => {}
        }
    }

    fn steer(&mut self, side: Facing, arrival: Arrival, mode: KeyMode, rate: RepeatRate) {
        self.stop_leaning();
        (self.steered, self.chord) = ((side, if arrival == Arrival::Repeat { 0 } else { CHORD }), None);
        match mode {
            KeyMode::Latch => self.horizontal_hold.latch(side),
            _ => self.horizontal_hold.hold(side, arrival, rate),
        }
    }

    /// Does what one press of a key does, for keys that are not held.
    pub fn act(&mut self, action: Action, rate: RepeatRate) {
        match action {
            Action::Jump => self.jump(AutoJump::JUMP),
            Action::Up if !self.is_climbing => self.jump(AutoJump::JUMP),
            Action::Hop => self.jump(AutoJump::HOP),
            Action::Drop => self.auto_jump = AutoJump::DROP,
            Action::StepLeft => self.step(Facing::Left),
            Action::StepRight => self.step(Facing::Right),
            Action::Run => self.running = !self.running,
            Action::Fire => self.triggers |= Input::FIRE,
            Action::Dash => {
                self.triggers |= Input::DASH;
                if let Some(side) = self.chord.take().filter(|_| self.vertical_hold.aims_down()) {
                    self.horizontal_hold.hold(side, Arrival::Press, rate);
                }
                self.horizontal_hold.jump();
                self.vertical_hold.aim_dash();
            }
            _ => {}
        }
        self.horizontal_hold.interrupt(rate);
    }

    fn jump(&mut self, auto_jump: AutoJump) {
        self.auto_jump = auto_jump;
        self.horizontal_hold.jump();
        if std::mem::take(&mut self.crouched_to_stop) {
            self.vertical_hold.forget_down();
        }
    }

    fn step(&mut self, side: Facing) {
        self.stop_leaning();
        self.horizontal_hold.step(side);
    }

    /// A direction ends a crouch or a climb. Up lasts, to catch a ladder further on.
    fn stop_leaning(&mut self) {
        if self.is_climbing || self.vertical_hold.held() == Input::DOWN {
            self.vertical_hold.let_go();
        }
    }

    /// This tick's buttons, given the last tick's.
    pub fn tick(
        &mut self,
        footing: &Footing,
        previous: Input,
        mode: KeyMode,
        rate: RepeatRate,
        pound_filter: &mut PoundFilter,
    ) -> Input {
        match &mut self.doubtful {
            Some((action, 0)) => {
                let action = *action;
                self.doubtful = None;
                self.act(action, rate);
            }
            Some((_, wait)) => *wait -= 1,
            None => {}
        }
        if mode != KeyMode::Release {
            self.follow_hero(footing);
        }
        self.steered.1 = self.steered.1.saturating_sub(1);
        if footing.can_pound && self.auto_jump == AutoJump::DROP {
            self.auto_jump = AutoJump::None;
            self.horizontal_hold.stop();
            self.vertical_hold.only_aim_down();
            pound_filter.ask();
        } else if footing.can_pound && self.crouched_to_stop && self.vertical_hold.is_fresh() {
            // Or the brake would reach the simulation as a press on landing, and go down a pipe.
            self.vertical_hold.only_aim_down();
        }
        // A jump that came before its up would leave a door unopened.
        let leap_waits = self.auto_jump.is_starting() && self.vertical_hold.is_pressing_again(footing, previous);
        let mut input = if leap_waits { Input::empty() } else { self.auto_jump.tick(footing, previous) };
        input |= self.vertical_hold.tick(footing, previous, mode);
        let is_launching = matches!(self.auto_jump, AutoJump::Asked { .. }) || self.triggers.contains(Input::DASH);
        input |= self.horizontal_hold.tick(footing, is_launching);
        input.set(Input::RUN, self.running && !self.horizontal_hold.is_careful());
        // The simulation sees a press only after a tick with the button up.
        input |= self.triggers - previous;
        self.triggers &= previous;
        input
    }

    fn follow_hero(&mut self, footing: &Footing) {
        if let Some(side) = footing.wall_kick.filter(|_| footing.wall_kick != self.wall_kick) {
            self.horizontal_hold.rebound(side);
        }
        // Or the hero would walk off the side of the ladder when the climb ends.
        if footing.climbing && !self.vertical_hold.held().is_empty() {
            self.horizontal_hold.stop();
        }
        (self.is_climbing, self.wall_kick) = (footing.climbing, footing.wall_kick);
    }
}
