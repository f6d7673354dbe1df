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
        let cursor_row = || self.text().lines().find_map(after_cursor).map(|row| row.trim_start().to_owned());
        // A row is known by its name and not by its place, since a notice can move the whole menu.
        let name = |row: &str| row.split("  ").next().map(str::to_owned);
        self.wait_for(label);
        let mut previous = None;
        for _ in 0..30 {
            let row = eventually(|| cursor_row().filter(|row| name(row) != previous));
            let row = row.unwrap_or_else(|| panic!("stuck:\n{}", self.text()));
            if row.contains(label) {
                // An Enter soon after another waits to be told from a repeat, and the old menu must not be read meanwhile.
                let before = self.text();
                self.tap("\r");
                return self.wait_until("an answer to Enter", |screen| screen.text() != before);
            }
            previous = name(&row);
            self.send(DOWN);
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
