//! Whether a terminal shows images.

use super::CellSize;
use super::block_set::is_at_least;

/// The oldest versions in which the picture has been compared with the expected one. Saying yes to the protocol's question is not
/// enough: some terminals that do so misplace images, or stack them wrongly.
const PROVEN: [(&str, &[u32]); 2] = [("kitty", &[0, 26, 5]), ("konsole", &[26, 8])];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImageSupport {
    /// Whether the terminal says that it has the protocol.
    pub has_protocol: bool,
    /// Whether it is one that is known to show the picture right.
    pub is_proven: bool,
    pub cell: Option<CellSize>,
}

impl ImageSupport {
    /// The size of a cell, if images can be shown.
    pub fn usable_cell(self) -> Option<CellSize> {
        self.cell.filter(|_| self.has_protocol)
    }

    pub(super) fn learn_identity(&mut self, identity: &str) {
        self.is_proven = PROVEN.iter().any(|(terminal, since)| is_at_least(identity, terminal, since));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_terminals_that_were_compared_are_proven() {
        let is_proven = |identity: &&str| {
            let mut support = ImageSupport::default();
            support.learn_identity(identity);
            support.is_proven
        };
        assert!(["kitty(0.26.5)", "kitty(0.48.2)", "Konsole 26.08.0"].iter().all(is_proven));
        let others = ["kitty(0.26.4)", "Konsole 25.12.3", "ghostty 1.2.0", "WezTerm 20240203", "tmux 3.6a", ""];
        assert!(!others.iter().any(is_proven));
    }
}
