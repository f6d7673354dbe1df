//! Makes a maker's names `'static`, as the game's own are, so that a figure or a setting holds either without a count.
//!
//! Each distinct name is kept once, for good. A server reads strangers' files, so the room for them is limited.

use std::collections::BTreeSet;

use parking_lot::Mutex;

/// Bytes for all names: some 250,000 of them.
const ROOM: usize = 16 << 20;
/// What a name takes besides its letters: its place in the set, and the allocator's rounding.
const OVERHEAD: usize = 48;

static NAMES: Mutex<Interner> = Mutex::new(Interner::EMPTY);

struct Interner {
    names: BTreeSet<&'static str>,
    bytes: usize,
}

impl Interner {
    const EMPTY: Self = Self { names: BTreeSet::new(), bytes: 0 };

    /// `None` if the name is new, and would bring the total past `room`.
    fn intern(&mut self, name: &str, room: usize) -> Option<&'static str> {
        if let Some(known) = self.names.get(name) {
            return Some(known);
        }
        self.bytes = Some(self.bytes + name.len() + OVERHEAD).filter(|&bytes| bytes <= room)?;
        let name = &*name.to_owned().leak();
        self.names.insert(name);
        Some(name)
    }
}

/// For a name that play depends on, such as a kind's. `None` once there is no room for another.
pub fn try_lasting(name: &str) -> Option<&'static str> {
    NAMES.lock().intern(name, ROOM)
}

/// For a name that only changes the look, such as a sprite's. These get half of the room, and after that name nothing.
pub fn lasting(name: &str) -> &'static str {
    NAMES.lock().intern(name, ROOM / 2).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_kept_once_and_no_more_are_kept_than_there_is_room_for() {
        let (mut interner, room) = (Interner::EMPTY, 10 * (OVERHEAD + 4));
        let kept = Vec::from_iter((1000..2000).filter_map(|number| interner.intern(&number.to_string(), room)));
        assert_eq!((kept.len(), interner.bytes), (10, room));
        assert!(std::ptr::eq(interner.intern("1003", room).unwrap(), kept[3]));
    }
}
