//! Which painters suit a terminal.

use crate::game::config::Painter;
use crate::platform::terminal::{BlockSet, Capabilities};
use crate::support::ColorDepth;

/// The finest that is known to work.
pub fn automatic(terminal: &Capabilities, depth: ColorDepth) -> Painter {
    match (depth, terminal.blocks) {
        _ if !terminal.utf8 => Painter::Chars,
        (ColorDepth::None, _) => Painter::Chars,
        // Among 16 colours, small details run together.
        (ColorDepth::Ansi16, _) | (_, BlockSet::Halves) => Painter::Blocks,
        (_, BlockSet::Sextants) => Painter::Sextants,
        (_, BlockSet::Octants) => Painter::Octants,
    }
}

/// Those that can be tried without harm. A multiplexer may drop an octant, and shift the rest of its row.
pub fn offered(terminal: &Capabilities) -> Vec<Painter> {
    let is_safe = |painter: &Painter| match painter {
        Painter::Blocks | Painter::Chars => true,
        Painter::Quadrants | Painter::Sextants => terminal.utf8,
        Painter::Octants => terminal.utf8 && !terminal.multiplexer,
    };
    Painter::ALL.into_iter().filter(is_safe).collect()
}
