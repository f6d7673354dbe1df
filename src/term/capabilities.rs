//! What a terminal can do.

use serde::{Deserialize, Serialize};

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ColorDepth {
    #[serde(rename = "truecolor")]
    TrueColor,
    #[serde(rename = "256")]
    Ansi256,
    #[serde(rename = "16")]
    Ansi16,
    #[serde(rename = "none")]
    None,
}

/// What was detected about one player's terminal, before their own settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// [`ColorDepth::None`] under `NO_COLOR`.
    pub color: ColorDepth,
    /// Whether letting go of a key is reported.
    pub key_releases: bool,
    /// False when the locale is set and is not UTF-8.
    pub utf8: bool,
    /// Whether `NO_COLOR` is set.
    pub no_color: bool,
    /// Whether the player is at the far end of an SSH connection.
    pub remote: bool,
    /// Whether tmux, screen or zellij stands between the game and the terminal.
    pub multiplexer: bool,
    /// The value of `TERM`, in printable ASCII.
    pub term: String,
}

impl Capabilities {
    /// Whether the character painter suits this terminal better than half-blocks do.
    pub fn prefers_characters(&self) -> bool {
        self.color == ColorDepth::None || !self.utf8
    }
}

/// A local terminal that can do everything.
impl Default for Capabilities {
    fn default() -> Self {
        Self {
            color: ColorDepth::TrueColor,
            key_releases: true,
            utf8: true,
            no_color: false,
            remote: false,
            multiplexer: false,
            term: String::new(),
        }
    }
}
