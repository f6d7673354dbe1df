//! What other people's names mean. A name is first looked for in the catalog, so a new kind needs nothing here.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::sim::Kind;

/// What a layer, a tile or an object is taken for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    pub kind: &'static Kind,
    /// The name of the pack's own kind that was chosen, which behaves as `kind`.
    pub own: Option<&'static str>,
    pub trust: Trust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// From part of a name, or from a picture's.
    Hint,
    /// A word for many things, of which this is one: an `enemy` need not be a walker.
    Loose,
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
              obstacle terrain floor ceiling block dirt earth grass sand snow land geometry geom"),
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
    ("lift", "movingplatform elevator mover"),
    ("falling-platform", "crumbling crumble crumblingplatform"),
    ("conveyor", "conveyorbelt belt"),
    ("lock", "lockeddoor"),
    ("key", "doorkey"),
    ("gem", "jewel"),
    ("switch", "lever button"),
    ("coin", "gold money"),
    ("life", "extralife oneup"),
    ("start", "player hero playerstart herostart levelstart"),
    ("flag", "goal exit finish victory flagpole levelend endlevel nextlevel finishline"),
    ("checkpoint", "savepoint respawn"),
    ("warp", "teleport teleporter portal"),
    (BACKWALL, "background"),
];

/// The same for words that only narrow it down.
#[rustfmt::skip]
const LOOSE: &[(&str, &str)] = &[
    ("coin", "collectible collectable pickup item ring fruit cherry diamond treasure chest"),
    ("mushroom", "powerup potion"),
    ("life", "heart"),
    ("walker", "enemy monster mob creature baddie goomba slime blob zombie skeleton goblin orc warrior knight soldier \
                trooper guard robot spider snake rat boar snail frog"),
    ("winged-walker", "flyer flier bat bee wasp"),
    ("spikes", "mine landmine"),
    ("sign", "text message dialog dialogue tutorial hint"),
    ("shelled", "turtle koopa"),
    ("lift", "moving"),
    ("start", "spawn begin entrance"),
    ("flag", "end final win"),
    ("checkpoint", "save"),
];

/// Words that add nothing to those beside them.
const FILLER: &str = "layer tile object obj entity character zone area trigger point pos position spawn spawner is has can box plane location marker";
/// Words that tell one start from another.
const WHICH_START: &str = "main default initial first one p level";
/// What a start or a goal may be drawn as.
const DOORWAY: &str = "door gate warp flag sign";
/// Words that mean something only as a whole name: `level_end` is a goal, and `bridge_end` is not.
const ONLY_ALONE: &str =
    "start player hero spawn begin entrance end final win save item dead moving air empty none rope mine";
/// Words for what steers a game's own code. `enemy_stopper` is no enemy.
const MACHINERY: &str = "camera path patrol waypoint stopper limit bound boundary sensor";
/// Our words that others use more loosely: a platform is anything to stand on, and a crab is seldom a boss.
const LOOSELY_USED: &str = "platform area torch bramble scorpion crab golem king";
const DECORATION: &str =
    "background bg back backdrop sky parallax decor deco decoration detail cosmetic scenery prop shadow light overlay";

impl Meaning {
    /// `None` if the catalog has no such kind.
    pub fn new(kind: &str, trust: Trust) -> Option<Self> {
        Some(Self { kind: Kind::named(kind)?, own: None, trust })
    }

    pub fn is(self, kind: &str) -> bool {
        self.kind.name == kind
    }

    /// Whether it calls for a note.
    pub fn is_guess(self) -> bool {
        self.trust <= Trust::Loose
    }

    /// Whether it is the start only by a word such as `spawn`, which does not say of what.
    pub fn is_bare_spawn(self) -> bool {
        self.is("start") && self.trust == Trust::Loose
    }

    pub fn as_hint(self) -> Self {
        Self { trust: Trust::Hint, ..self }
    }
}

/// In lower case, without digits: `PlayerStart_2` gives `player` and `start`.
pub fn split(name: &str) -> Vec<String> {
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

/// Every word that means something, in the singular and the plural.
static VOCABULARY: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| {
    let ours = Kind::placeable().map(|kind| {
        let trust = if is_among(kind.name, LOOSELY_USED) { Trust::Hint } else { Trust::Exact };
        (kind.name.replace('-', ""), Meaning { kind, own: None, trust })
    });
    let theirs = [(USUAL, Trust::Usual), (LOOSE, Trust::Loose)].into_iter().flat_map(|(table, trust)| {
        let words = table.iter().flat_map(|&(kind, words)| words.split_whitespace().map(move |word| (word, kind)));
        words.filter_map(move |(word, kind)| Some((word.to_owned(), Meaning::new(kind, trust)?)))
    });
    let mut vocabulary = HashMap::new();
    for (word, meaning) in ours.chain(theirs) {
        let other =
            word.strip_suffix('y').map(|stem| format!("{stem}ies")).or(word.strip_suffix('s').map(String::from));
        for form in [format!("{word}s"), format!("{word}es"), word].into_iter().chain(other) {
            vocabulary.entry(form).or_insert(meaning);
        }
    }
    vocabulary
});

fn meaning_of_word(word: &str) -> Option<Meaning> {
    VOCABULARY.get(word).copied()
}

/// The words of a name as the vocabulary has them: `killing` gives `kill`, and `killzone` gives `kill` and `zone`.
fn plain_words(name: &str) -> Vec<String> {
    let is_known = |word: &str| {
        VOCABULARY.contains_key(word)
            || [FILLER, WHICH_START, MACHINERY, DECORATION].iter().any(|list| is_among(word, list))
    };
    let stem = |word: &str| {
        let stem = word.strip_suffix("ing")?;
        let undoubled = &stem[..stem.char_indices().last()?.0];
        [stem.into(), format!("{stem}e"), undoubled.into()]
            .into_iter()
            .find(|stem: &String| VOCABULARY.contains_key(stem))
    };
    let halves = |word: &str| {
        let mut cuts = (3..word.len().saturating_sub(2)).filter_map(|at| word.split_at_checked(at));
        cuts.find(|(first, last)| is_known(first) && is_known(last))
            .map(|(first, last)| vec![first.into(), last.into()])
    };
    let plain = |word: String| match is_known(&word) {
        true => vec![word],
        false => match stem(&word) {
            Some(stem) => vec![stem],
            None => halves(&word).unwrap_or_else(|| vec![respelt(&word).unwrap_or(word)]),
        },
    };
    split(name).into_iter().flat_map(plain).collect()
}

/// The known word that this is one slip from. Short words are too often one slip from each other.
fn respelt(word: &str) -> Option<String> {
    let is_near = |known: &&String| {
        known.len() >= 7
            && known.len().abs_diff(word.len()) <= 1
            && known.bytes().next() == word.bytes().next()
            && !known.ends_with('s')
            && strsim::damerau_levenshtein(known, word) == 1
    };
    VOCABULARY.keys().filter(is_near).min().cloned()
}

/// The words of a name that mean nothing by themselves, such as `red` in `red_keys`.
pub fn qualifiers(name: &str) -> impl Iterator<Item = String> {
    plain_words(name).into_iter().filter(|word| meaning_of_word(word).is_none() && !is_among(word, FILLER))
}

/// Whether nothing in the name speaks of anything but the hero's start.
pub fn could_be_start(name: &str) -> bool {
    let is_start = |word: &str| meaning_of_word(word).is_some_and(|meaning| meaning.is("start"));
    plain_words(name).iter().all(|word| is_start(word) || is_among(word, FILLER) || is_among(word, WHICH_START))
}

/// `mainPlayer` and `start_door` are the start, and `exit_door` is the goal.
fn start_or_goal(words: &[String]) -> Option<Meaning> {
    let is_doorway = |word: &str| meaning_of_word(word).is_some_and(|meaning| is_among(meaning.kind.name, DOORWAY));
    let telling: Vec<&str> =
        words.iter().map(String::as_str).filter(|it| !is_among(it, FILLER) && !is_among(it, WHICH_START)).collect();
    let is_end = |word: &str| meaning_of_word(word).filter(|it| word != "flag" && (it.is("start") || it.is("flag")));
    match telling[..] {
        [.., last @ ("player" | "hero")] => meaning_of_word(last),
        [only] => is_end(only),
        [first, last] => is_end(first).filter(|_| is_doorway(last)).or(is_end(last).filter(|_| is_doorway(first))),
        _ => None,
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
        let words = plain_words(name);
        if words.iter().any(|word| is_among(word, MACHINERY) || is_among(word, DECORATION)) {
            return None;
        }
        if let Some(meaning) = start_or_goal(&words).or_else(|| meaning_of_whole(&words.join(" "))) {
            return Some(meaning.as_hint());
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
    plain_words(name).iter().any(|word| is_among(word, DECORATION))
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
            ("killing_floor", Some("lava")),
            ("DamagingWall", Some("spikes")),
            ("killzone", Some("lava")),
            ("mainPlayer", Some("start")),
            ("playerspawn", Some("start")),
            ("starting point", Some("start")),
            ("StartFlag", Some("start")),
            ("exit_door", Some("flag")),
            ("EndDoor", Some("flag")),
            ("player_bullet", None),
            ("potion_spawn", Some("mushroom")),
            ("trampolene", Some("spring")),
            ("Help_Text", Some("sign")),
            ("SkeletonArcher", Some("walker")),
            ("mine_cart", None),
            ("KiteRope", None),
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
