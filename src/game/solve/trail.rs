//! The inputs that led to a state. States share the beginnings of their trails.

use std::rc::Rc;

use crate::sim::Input;

/// The latest stretch of unchanged input, and what came before it.
#[derive(Clone, Default)]
pub struct Trail {
    earlier: Option<Rc<Trail>>,
    input: Input,
    ticks: u32,
}

impl Trail {
    pub fn push(&mut self, input: Input) {
        if input != self.input {
            *self = Self { earlier: Some(Rc::new(std::mem::take(self))), input, ticks: 0 };
        }
        self.ticks += 1;
    }

    /// That of the latest tick.
    pub fn last(&self) -> Input {
        self.input
    }

    /// One input for each tick, from the start.
    pub fn inputs(&self) -> Vec<Input> {
        let stretches = std::iter::successors(Some(self), |trail| trail.earlier.as_deref());
        let mut inputs: Vec<_> =
            stretches.flat_map(|trail| std::iter::repeat_n(trail.input, trail.ticks as usize)).collect();
        inputs.reverse();
        inputs
    }
}

impl Drop for Trail {
    /// A loop, because dropping a long trail by recursion would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut unshared) = next.and_then(Rc::into_inner) {
            next = unshared.earlier.take();
        }
    }
}
