//! Which painters suit a terminal.

use crate::game::config::Painter;
use crate::platform::terminal::{BlockSet, Capabilities};
use crate::support::ColorDepth;

/// The finest that is known to work and looks no worse than half-blocks.
pub fn automatic(terminal: &Capabilities, depth: ColorDepth) -> Painter {
    if terminal.images.is_proven && shows_pixels(terminal, depth) { Painter::Pixels } else { in_cells(terminal, depth) }
}

/// Real pixels have every colour, so they are not for a player who has asked for few.
pub fn shows_pixels(terminal: &Capabilities, depth: ColorDepth) -> bool {
    let has_colors = matches!(depth, ColorDepth::TrueColor | ColorDepth::Ansi256);
    terminal.images.usable_cell().is_some() && terminal.utf8 && has_colors
}

/// The finest of those that draw with characters.
pub fn in_cells(terminal: &Capabilities, depth: ColorDepth) -> Painter {
    match (depth, terminal.blocks) {
        _ if !terminal.utf8 => Painter::Chars,
        (ColorDepth::None, _) => Painter::Chars,
        // Among 16 colours, small details run together.
        (ColorDepth::Ansi16, _) => Painter::Blocks,
        // Sextants drop one row in four, which muddles any face that was not drawn for them.
        (_, BlockSet::Halves | BlockSet::Sextants) => Painter::Blocks,
        (_, BlockSet::Octants) => Painter::Octants,
    }
}

/// Those that can be tried without harm. A multiplexer may drop an octant, and shift the rest of its row.
pub fn offered(terminal: &Capabilities) -> Vec<Painter> {
    let is_safe = |painter: &Painter| match painter {
        Painter::Blocks | Painter::Chars => true,
        Painter::Quadrants | Painter::Sextants => terminal.utf8,
        Painter::Octants => terminal.utf8 && !terminal.multiplexer,
        Painter::Pixels => shows_pixels(terminal, terminal.color),
    };
    Painter::ALL.into_iter().filter(is_safe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn auto_leaves_half_blocks_only_for_octants_in_enough_colours() {
        for (blocks, depth, painter) in [
            (BlockSet::Halves, ColorDepth::TrueColor, Painter::Blocks),
            (BlockSet::Sextants, ColorDepth::TrueColor, Painter::Blocks),
            (BlockSet::Octants, ColorDepth::TrueColor, Painter::Octants),
            (BlockSet::Octants, ColorDepth::Ansi256, Painter::Octants),
            (BlockSet::Octants, ColorDepth::Ansi16, Painter::Blocks),
        ] {
            let terminal = Capabilities { blocks, utf8: true, ..Capabilities::default() };
            assert_eq!(automatic(&terminal, depth), painter, "{blocks:?} in {depth:?}");
        }
    }
}
