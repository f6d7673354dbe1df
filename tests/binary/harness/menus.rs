//! Finding one's way through the game's menus by what they say.

use super::{Terminal, eventually};

/// Pressed and let go, in the kitty protocol.
const DOWN: &str = "\x1b[B\x1b[1;1:3B";

/// The rest of a line that has a menu's cursor, in pixels or in characters.
fn after_cursor(line: &str) -> Option<&str> {
    Some(line.split_once('▸').or(line.split_once("|  > "))?.1)
}

impl Terminal {
    /// Moves down a menu to the row that says `label`, and presses Enter. It needs a kitty.
    #[track_caller]
    pub fn choose(&self, label: &str) {
        let cursor_row = || self.text().lines().position(|line| after_cursor(line).is_some());
        let is_there = || self.text().lines().any(|line| after_cursor(line).is_some_and(|row| row.contains(label)));
        self.wait_for(label);
        for _ in 0..30 {
            if is_there() {
                return self.tap("\r");
            }
            let row = cursor_row();
            self.send(DOWN);
            eventually(|| (cursor_row() != row).then_some(())).unwrap_or_else(|| panic!("stuck:\n{}", self.text()));
        }
        panic!("no row says {label:?}:\n{}", self.text());
    }

    /// Waits for a line that has all of `parts`.
    #[track_caller]
    pub fn wait_for_line(&self, parts: &[&str]) {
        let has_all = |line: &str| parts.iter().all(|part| line.contains(part));
        self.wait_until(&format!("{parts:?}"), |screen| screen.text().lines().any(has_all));
    }
}
