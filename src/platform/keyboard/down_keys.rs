//! The keys that are down, on a terminal that reports releases.

use super::{Action, Key};
use crate::sim::Input;

/// More keys than there are fingers.
const MOST_KEYS: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
pub struct DownKeys {
    /// Oldest first, with no holes.
    down: [Option<(Key, Action)>; MOST_KEYS],
    /// Buttons pressed since the last tick, which count even if they are up again.
    pressed: Input,
}

const SIDES: Input = Input::LEFT.union(Input::RIGHT);

fn button(action: Action) -> Input {
    match action {
        Action::Left => Input::LEFT,
        Action::Right => Input::RIGHT,
        Action::Down => Input::DOWN,
        Action::Jump => Input::JUMP,
        Action::Up => Input::UP | Input::JUMP,
        Action::LookUp => Input::UP,
        Action::Dash => Input::DASH,
        Action::Run => Input::RUN,
        Action::Fire => Input::FIRE,
        _ => Input::empty(),
    }
}

impl DownKeys {
    /// Whether the key was up. Windows reports each repeat as another press.
    pub fn press(&mut self, key: Key, action: Action) -> bool {
        if self.down.iter().flatten().any(|&(down, _)| down == key) {
            return false;
        }
        let button = button(action);
        if SIDES.intersects(button) {
            self.pressed -= SIDES;
        }
        self.pressed |= button - self.held();
        if let Some(free) = self.down.iter_mut().find(|slot| slot.is_none()) {
            *free = Some((key, action));
        }
        true
    }

    pub fn release(&mut self, key: Key) {
        let is_key = |slot: &Option<(Key, Action)>| slot.is_some_and(|(down, _)| down == key);
        if let Some(index) = self.down.iter().position(is_key) {
            self.down[index] = None;
            self.down[index..].rotate_left(1);
        }
    }

    /// This tick's buttons, given the last tick's.
    pub fn tick(&mut self, previous: Input) -> Input {
        let input = with_newer(self.held(), self.pressed);
        // The simulation sees a press only after a tick with the button up.
        self.pressed &= previous & (Input::JUMP | Input::UP | Input::FIRE | Input::DASH);
        input - self.pressed
    }

    fn held(&self) -> Input {
        let buttons = self.down.iter().flatten().map(|&(_, a)| button(a));
        buttons.fold(Input::empty(), with_newer)
    }
}

/// Of left and right, the newer wins.
fn with_newer(older: Input, newer: Input) -> Input {
    if newer.intersects(SIDES) { (older - SIDES) | newer } else { older | newer }
}
