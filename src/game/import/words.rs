//! What other people's names mean. A name is first looked for in the catalog, so a new kind needs nothing here.

use crate::sim::Kind;

/// What a layer, a tile or an object is taken for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    pub kind: &'static Kind,
    pub trust: Trust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// From part of a name, or from a picture's.
    Hint,
    /// A usual word for it.
    Usual,
    /// Our own word for it.
    Exact,
    /// The user said so.
    Chosen,
}

pub const AIR: &str = "air";
pub const GROUND: &str = "ground";
pub const PLATFORM: &str = "platform";
pub const BACKWALL: &str = "backwall";
pub const SLOPE_UP: &str = "slope-up";
pub const SLOPE_DOWN: &str = "slope-down";

/// Each slope, with how high it is at its left and its right, in half tiles.
pub const SLOPES: [(&str, [u8; 2]); 6] = [
    (SLOPE_UP, [0, 2]),
    (SLOPE_DOWN, [2, 0]),
    ("gentle-up-low", [0, 1]),
    ("gentle-up-high", [1, 2]),
    ("gentle-down-high", [2, 1]),
    ("gentle-down-low", [1, 0]),
];

pub fn slope_between(heights: [u8; 2]) -> Option<&'static Kind> {
    Kind::named(SLOPES.iter().find(|(_, known)| *known == heights)?.0)
}

/// The same slope facing the other way. `None` for any other kind.
pub fn mirrored_slope(kind: &Kind) -> Option<&'static Kind> {
    let &(_, [left, right]) = SLOPES.iter().find(|(name, _)| *name == kind.name)?;
    slope_between([right, left])
}

/// Other people's words for our kinds, in the singular and run together.
#[rustfmt::skip]
const USUAL: &[(&str, &str)] = &[
    (GROUND, "wall solid collision collide collider collidable colision colisao blocked blocker blocking impassable \
              obstacle terrain floor ceiling block dirt earth grass sand snow land geometry"),
    (AIR, "empty none nothing nonsolid notsolid passable nocollision nocollide noncollide"),
    (PLATFORM, "oneway onewayplatform semisolid jumpthrough jumpthru passthrough dropthrough fallthrough ledge"),
    ("spikes", "hazard hazardous danger dangerous damage hurt harm harmful trap thorn saw donttouch"),
    ("lava", "lethal deadly death dead die kill killer instakill instantdeath acid magma"),
    ("ladder", "climb climbable rope"),
    ("water", "swim swimmable liquid"),
    ("ice", "slippery icy"),
    (SLOPE_UP, "slope ramp"),
    ("brick", "breakable destructible smashable"),
    ("question", "questionblock mysteryblock itemblock coinblock coinbrick bonusblock"),
    ("spring", "trampoline bouncer bouncy bounce jumppad springboard"),
    ("lift", "movingplatform moving elevator mover"),
    ("falling-platform", "crumbling crumble crumblingplatform"),
    ("conveyor", "conveyorbelt belt"),
    ("lock", "lockeddoor"),
    ("key", "doorkey"),
    ("gem", "jewel"),
    ("switch", "lever button"),
    ("coin", "collectible collectable pickup item gold money ring fruit cherry diamond treasure"),
    ("mushroom", "powerup"),
    ("life", "extralife oneup heart"),
    ("walker", "enemy monster mob creature baddie goomba slime"),
    ("shelled", "turtle koopa"),
    ("start", "player hero spawn begin entrance playerstart herostart levelstart"),
    ("flag", "goal exit finish end final win victory flagpole levelend endlevel nextlevel finishline"),
    ("checkpoint", "save respawn"),
    ("warp", "teleport teleporter portal"),
    (BACKWALL, "background"),
];

/// Words that add nothing to those beside them.
const FILLER: &str =
    "layer tile object obj entity character zone area trigger point pos position spawn spawner is has can";
/// Words that mean something only as a whole name: `level_end` is a goal, and `bridge_end` is not.
const ONLY_ALONE: &str = "start player hero spawn begin entrance end final win save item dead moving air empty none";
/// Words for what steers a game's own code. `enemy_stopper` is no enemy.
const MACHINERY: &str = "camera path patrol waypoint stopper limit bound boundary sensor";
/// Our words that others use more loosely: a platform is anything to stand on, and a crab is seldom a boss.
const LOOSELY_USED: &str = "platform area bramble scorpion crab golem king";
const DECORATION: &str =
    "background bg back backdrop sky parallax decor deco decoration detail cosmetic scenery prop shadow light overlay";

impl Meaning {
    /// `None` if the catalog has no such kind.
    pub fn new(kind: &str, trust: Trust) -> Option<Self> {
        Some(Self { kind: Kind::named(kind)?, trust })
    }

    pub fn is(self, kind: &str) -> bool {
        self.kind.name == kind
    }

    pub fn as_hint(self) -> Self {
        Self { trust: Trust::Hint, ..self }
    }
}

/// In lower case, without digits: `PlayerStart_2` gives `player` and `start`.
fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (after_lower && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        after_lower = letter.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// `turnsAtLedges` and `turns_at_ledges` give the same.
pub fn run_together(name: &str) -> String {
    split(name).concat()
}

/// Whether the two differ at most in number.
fn same_word(a: &str, b: &str) -> bool {
    let is_plural = |many: &str, one: &str| {
        matches!(many.strip_prefix(one), Some("s" | "es"))
            || many.strip_suffix("ies").is_some_and(|stem| one.strip_suffix('y') == Some(stem))
    };
    a == b || is_plural(a, b) || is_plural(b, a)
}

pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| same_word(word, listed))
}

pub fn our_kind(name: &str) -> Option<&'static Kind> {
    let word = run_together(name);
    Kind::placeable().find(|kind| same_word(&word, &kind.name.replace('-', "")))
}

fn meaning_of_word(word: &str) -> Option<Meaning> {
    match our_kind(word) {
        Some(kind) if is_among(kind.name, LOOSELY_USED) => Some(Meaning { kind, trust: Trust::Hint }),
        Some(kind) => Some(Meaning { kind, trust: Trust::Exact }),
        None => Meaning::new(USUAL.iter().find(|(_, words)| is_among(word, words))?.0, Trust::Usual),
    }
}

/// What the name means as a whole.
pub fn meaning_of_whole(name: &str) -> Option<Meaning> {
    let words = split(name);
    let telling = || words.iter().filter(|word| !is_among(word, FILLER)).map(String::as_str).collect::<String>();
    let is_spawn_point = || words.len() == 2 && words[0] == "spawn" && telling().is_empty();
    meaning_of_word(&words.concat())
        .or_else(|| meaning_of_word(&telling()))
        .or_else(|| meaning_of_word(words.concat().strip_suffix("layer")?))
        .or_else(|| is_spawn_point().then(|| meaning_of_word("spawn"))?)
}

/// The same, or else what its most telling part does.
pub fn meaning_of_name(name: &str) -> Option<Meaning> {
    meaning_of_whole(name).or_else(|| {
        let words = split(name);
        if words.iter().any(|word| is_among(word, MACHINERY) || is_among(word, DECORATION)) {
            return None;
        }
        let pairs = words.windows(2).map(<[String]>::concat);
        let singles = words.iter().rev().filter(|word| !is_among(word, ONLY_ALONE) && !is_among(word, FILLER)).cloned();
        let found: Vec<Meaning> = pairs.chain(singles).filter_map(|part| meaning_of_word(&part)).collect();
        // `ice_block` is ice, but `enemy_walls` are for enemies alone.
        let particular = found.iter().find(|meaning| !meaning.is(GROUND));
        match particular {
            Some(meaning) if !meaning.kind.is_tile() && found[0].is(GROUND) => None,
            _ => particular.or(found.first()).map(|meaning| meaning.as_hint()),
        }
    })
}

pub fn is_decoration(name: &str) -> bool {
    split(name).iter().any(|word| is_among(word, DECORATION))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_known_by_its_name_however_it_is_spelt() {
        for kind in Kind::placeable() {
            let plural = if kind.name.ends_with('s') { kind.name.into() } else { format!("{}s", kind.name) };
            for name in [kind.name.to_uppercase().replace('-', "_"), plural, format!("{} layer 2", kind.name)] {
                assert_eq!(meaning_of_name(&name).map(|meaning| meaning.kind), Some(kind), "{name}");
            }
        }
    }

    #[test]
    fn names_are_read_as_people_write_them() {
        let cases = [
            ("Player Start", Some("start")),
            ("PlayerCharacter", Some("start")),
            ("spawn_point", Some("start")),
            ("playerSpawn", Some("start")),
            ("EnemySpawns", Some("walker")),
            ("isOneWay", Some("platform")),
            ("Moving Platforms", Some("lift")),
            ("Don't Touch", Some("spikes")),
            ("coinGold", Some("coin")),
            ("ice_block", Some("ice")),
            ("level_end", Some("flag")),
            ("bridge_end", None),
            ("secret_area", None),
            ("meteor-spawns", None),
            ("Enemy-Stopper", None),
            ("enemy walls", None),
            ("bg_walls", None),
            ("Tile Layer 1", None),
            ("", None),
        ];
        for (name, kind) in cases {
            assert_eq!(meaning_of_name(name).map(|meaning| meaning.kind.name), kind, "{name}");
        }
    }
}
