//! What a thing is to the rest of the game.

use crate::sim::prelude::*;

choice! {
    /// It chooses the defaults of a thing's states.
    pub(super) enum ThingRole {
        Enemy = "enemy",
        Boss = "boss",
        Hazard = "hazard",
        Platform = "platform",
        Crate = "crate",
        Pickup = "pickup",
        Missile = "missile",
        Friend = "friend",
    }
}

/// One for each role, in their order. They are not in the catalog, since they do nothing without a table.
static KINDS: [Kind; 8] = [
    Kind::role("own enemy", Category::Enemies, "An enemy", "walker").spawnable(),
    Kind::role("own boss", Category::Enemies, "A boss", "bramble"),
    Kind::role("own hazard", Category::Hazards, "A hazard", "burr").spawnable(),
    Kind::role("own platform", Category::Terrain, "A platform", "lift").spawnable(),
    Kind::role("own crate", Category::Puzzles, "A crate", "crate").spawnable(),
    Kind::role("own pickup", Category::Items, "Something to pick up", "gem").spawnable(),
    Kind::role("own missile", Category::Missiles, "A missile", "cannonball"),
    Kind::role("own friend", Category::Puzzles, "A friend", "shelled").spawnable(),
];

impl ThingRole {
    pub fn kind(self) -> &'static Kind {
        &KINDS[self as usize]
    }
}

impl Kind {
    /// The name of each `role` that a table may have, with the kind that its things are of.
    pub fn roles() -> impl Iterator<Item = (&'static str, &'static Self)> {
        ThingRole::ALL.iter().map(|role| (role.name(), role.kind()))
    }

    pub fn default_role() -> &'static Self {
        ThingRole::Enemy.kind()
    }
}
