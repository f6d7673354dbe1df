//! What a key can be bound to.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Key;
use crate::support::unknown_name;

/// Declares [`Action`] from one table: variant, name in `[keys]`, label, default keys.
macro_rules! actions {
    ($($variant:ident, $name:literal, $label:literal, $keys:literal;)*) => {
        /// Something a key does during play.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "&'static str")]
        pub enum Action {
            $(#[doc = $label] $variant,)*
        }

        impl Action {
            /// Every action, in the order a help screen lists them.
            pub const ALL: &[Action] = &[$(Action::$variant),*];

            /// Its name in the config's `[keys]` table.
            pub fn name(self) -> &'static str {
                match self { $(Action::$variant => $name),* }
            }

            /// A few words for a help or settings screen.
            pub fn label(self) -> &'static str {
                match self { $(Action::$variant => $label),* }
            }

            pub(super) fn default_keys(self) -> impl Iterator<Item = Key> {
                let names = match self { $(Action::$variant => $keys),* }.split(' ');
                names.map(|name| name.parse().expect("default keys have valid names"))
            }
        }
    };
}

actions! {
    Left, "left", "Move left", "a left";
    Right, "right", "Move right", "d right";
    Jump, "jump", "Jump", "space";
    Up, "up", "Jump, climb, enter", "w up";
    Down, "down", "Crouch", "s down";
    Run, "run", "Run", "x shift";
    Fire, "fire", "Fire, pick up, throw", "f z";
    Dash, "dash", "Dash", "j g";
    LookUp, "look_up", "Look, aim or climb up", "i";
    Hop, "hop", "Short hop", "e";
    StepLeft, "step_left", "Small step left", ",";
    StepRight, "step_right", "Small step right", ".";
    Drop, "drop", "Drop through, pound", "c";
    LookAhead, "look_ahead", "Look ahead", "l";
    View, "view", "Close or wide view", "u";
    Pause, "pause", "Pause", "p esc";
    Restart, "restart", "Restart", "r";
    Overlay, "overlay", "Collision overlay", "o";
    Renderer, "renderer", "Switch painter", "v";
    Tuning, "tuning", "Tune the physics", "t";
    Mute, "mute", "Mute", "m";
    NextTick, "next_tick", "Paused: next tick", "n";
    NextPhase, "next_phase", "Paused: next phase", "b";
    Help, "help", "Help", "? f1";
    Quit, "quit", "Quit", "q";
}

impl Action {
    /// Whether it steers the hero, as opposed to commanding the game.
    pub fn steers(self) -> bool {
        self <= Action::Drop
    }

    /// Whether it is for making and studying levels, and not for playing them.
    pub fn is_tool(self) -> bool {
        matches!(self, Action::Overlay | Action::Renderer | Action::Tuning | Action::NextTick | Action::NextPhase)
    }
}

impl FromStr for Action {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = Action::ALL.iter().copied();
        all.clone()
            .find(|action| action.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown_name("action", name, all.map(Action::name)))
    }
}

impl TryFrom<String> for Action {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Action> for &'static str {
    fn from(action: Action) -> Self {
        action.name()
    }
}
