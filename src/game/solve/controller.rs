//! How the bot's intents become buttons, on each kind of keyboard.

use crate::platform::keyboard::{Action, Bindings, HeldKeys, Key, KeyMode, RepeatRate};
use crate::sim::{Facing, Input, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Go(Facing),
    Stop,
    Jump,
    /// Cut a jump short, or end a glide.
    Cut,
    /// Walk if running, and run if walking.
    ChangePace,
    /// Climb, swim up, go through a door, or aim a dash.
    Up,
    /// Crouch, slide, climb down, dive, pound, or aim a dash.
    Down,
    Drop,
    Fire,
    Dash,
}

pub trait Controller: Clone {
    /// Whether another intent can be acted on in this tick.
    fn is_ready(&self) -> bool;
    fn is_running(&self) -> bool;
    fn act(&mut self, intent: Intent);
    /// The buttons for the next tick.
    fn input(&mut self, world: &World) -> Input;
}

/// Any buttons at any time.
#[derive(Clone, Copy, Default)]
pub struct Gamepad {
    held: Input,
    /// Buttons to press anew, which may first need a tick of being up.
    pressing: Input,
    previous: Input,
}

impl Controller for Gamepad {
    fn is_ready(&self) -> bool {
        true
    }

    fn is_running(&self) -> bool {
        self.held.contains(Input::RUN)
    }

    fn act(&mut self, intent: Intent) {
        let lasting = self.held & (Input::RUN | Input::JUMP);
        match intent {
            Intent::Go(Facing::Left) => self.held = lasting | Input::LEFT,
            Intent::Go(Facing::Right) => self.held = lasting | Input::RIGHT,
            Intent::Stop => self.held = lasting,
            Intent::Jump => self.pressing |= Input::JUMP,
            Intent::Cut => self.held -= Input::JUMP,
            Intent::ChangePace => self.held ^= Input::RUN,
            Intent::Up => (self.held, self.pressing) = (self.held - Input::DOWN, self.pressing | Input::UP),
            Intent::Down => (self.held, self.pressing) = (self.held - Input::UP, self.pressing | Input::DOWN),
            Intent::Dash => self.pressing |= Input::DASH,
            Intent::Drop => self.pressing |= Input::DOWN | Input::JUMP,
            Intent::Fire => self.pressing |= Input::FIRE,
        }
    }

    fn input(&mut self, world: &World) -> Input {
        if world.hero().grounded() {
            self.held -= Input::JUMP;
        }
        self.held -= Input::FIRE | Input::DASH | self.pressing;
        if !self.previous.intersects(self.pressing) {
            self.held |= std::mem::take(&mut self.pressing);
        }
        self.previous = self.held;
        self.held
    }
}

/// A tenth of a second.
const TICKS_BETWEEN_KEYS: u16 = 6;

/// That of X11, whose long delay makes a tap go furthest.
const REPEAT_RATE: RepeatRate = RepeatRate { delay_ms: 660, interval_ms: 40 };

/// One finger on a keyboard that reports no releases, through the game's own held keys.
#[derive(Clone, Copy)]
pub struct PressOnlyController {
    keys: HeldKeys,
    layout: [(Action, Key); Self::ACTIONS.len()],
    /// The key that the finger rests on, which repeats.
    down: Option<Action>,
    since_press: u16,
    /// Copied from the last tick's footing.
    can_pound: bool,
}

impl Default for PressOnlyController {
    fn default() -> Self {
        let bindings = Bindings::default();
        Self {
            keys: HeldKeys::new(KeyMode::Hold, REPEAT_RATE),
            layout: Self::ACTIONS.map(|action| (action, bindings.keys(action)[0])),
            down: None,
            since_press: TICKS_BETWEEN_KEYS,
            can_pound: false,
        }
    }
}

impl PressOnlyController {
    const ACTIONS: [Action; 10] = {
        use Action::*;
        [Left, Right, LookUp, Down, Jump, Hop, Run, Drop, Fire, Dash]
    };

    fn send(&mut self, action: Action) {
        if let Some(&(_, key)) = self.layout.iter().find(|(bound, _)| *bound == action) {
            self.keys.press(key, Some(action));
        }
    }
}

impl Controller for PressOnlyController {
    fn is_ready(&self) -> bool {
        self.since_press >= TICKS_BETWEEN_KEYS
    }

    fn is_running(&self) -> bool {
        self.keys.is_running()
    }

    fn act(&mut self, intent: Intent) {
        let action = match intent {
            Intent::Go(Facing::Left) => Action::Left,
            Intent::Go(Facing::Right) => Action::Right,
            Intent::Up => Action::LookUp,
            Intent::Down if self.can_pound => Action::Drop,
            Intent::Stop | Intent::Down => Action::Down,
            Intent::Dash => Action::Dash,
            Intent::Jump => Action::Jump,
            Intent::Cut => Action::Hop,
            Intent::ChangePace => Action::Run,
            Intent::Drop => Action::Drop,
            Intent::Fire => Action::Fire,
        };
        if self.down != Some(action) {
            self.send(action);
            self.down = matches!(intent, Intent::Go(_)).then_some(action);
            self.since_press = 0;
        }
    }

    fn input(&mut self, world: &World) -> Input {
        let repeating_for = self.since_press.checked_sub(REPEAT_RATE.delay());
        if let Some(action) = self.down
            && repeating_for.is_some_and(|ticks| ticks % REPEAT_RATE.interval() == 0)
        {
            self.send(action);
        }
        self.since_press = self.since_press.saturating_add(1);
        let footing = world.footing();
        self.can_pound = footing.can_pound;
        self.keys.tick(&footing)
    }
}
