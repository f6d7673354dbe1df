//! A screen that is made only when its turn comes.

use crate::ui::{Context, Screen, Transition};

type Open = Box<dyn FnOnce(&mut Context) -> Option<Box<dyn Screen>>>;

pub struct NextScreen {
    open: Open,
    /// Whether it is a story that leaving would lose.
    pub is_story: bool,
}

impl NextScreen {
    /// `open` gives `None`, after a notice, if it cannot make the screen.
    pub fn new(open: impl FnOnce(&mut Context) -> Option<Box<dyn Screen>> + 'static) -> Self {
        Self { open: Box::new(open), is_story: false }
    }

    /// No new screen, but the one beneath.
    pub fn back() -> Self {
        Self::new(|_| None)
    }

    pub fn into_story(self) -> Self {
        Self { is_story: true, ..self }
    }

    pub fn open(self, context: &mut Context) -> Option<Box<dyn Screen>> {
        (self.open)(context)
    }

    pub fn push(self, context: &mut Context) -> Transition {
        self.open(context).map_or(Transition::Stay, Transition::Push)
    }

    pub fn replace(self, context: &mut Context) -> Transition {
        self.open(context).map_or(Transition::Close, Transition::Replace)
    }
}
