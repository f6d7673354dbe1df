//! Weighs what a tile or an object says about itself against what its layer says.

use super::choices::Choices;
use super::map::{Collider, Layer, Object, Property, Tags};
use super::paths;
use super::words::{self, AIR, BACKWALL, GROUND, Meaning, PLATFORM, SLOPE_UP, Trust};
use crate::sim::{Category, Rect};

/// Properties whose value is a name.
const NAMING: &str = "type class kind name tag entity tiletype objecttype entitytype enemytype itemtype collision collisiontype trigger action";

fn is_naming(property: &str) -> bool {
    words::is_among(&words::run_together(property), NAMING)
}

/// What a property says that its owner is, if it says that at all.
pub fn meaning_of_property(name: &str, value: &Property) -> Option<Meaning> {
    let text = value.text()?;
    // Some games look only at whether a property is there, and some give an amount, such as of damage.
    let is_on = value.flag().or(value.number().map(|amount| amount > 0.0)).or(text.is_empty().then_some(true));
    match is_on {
        None if is_naming(name) => words::meaning_of_name(text),
        None => None,
        Some(true) => {
            let meaning = words::meaning_of_whole(name)?;
            let is_amount = value.flag().is_none() && !text.is_empty();
            let can_be = !is_amount || matches!(meaning.kind.name, "spikes" | "lava");
            can_be.then_some(Meaning {
                trust: if meaning.trust == Trust::Loose { Trust::Loose } else { Trust::Usual },
                ..meaning
            })
        }
        Some(false) => words::meaning_of_whole(name).filter(|it| it.is(GROUND)).and(Meaning::new(AIR, Trust::Usual)),
    }
}

/// What a tile or an object says that it is. Of several things, the most particular.
fn own_meaning<'a>(all_tags: impl Iterator<Item = &'a Tags> + Clone, choices: &Choices) -> Option<Meaning> {
    if let Some(chosen) = all_tags.clone().find_map(|tags| choices.of_tags(tags)) {
        return Some(chosen);
    }
    // An object that has a name of its own often borrows some other thing's picture.
    let heeds_pictures = all_tags.clone().all(|tags| tags.picture.is_some() || tags.names.is_empty());
    // What an object says hides what its template or its tile says on the same matter.
    let (mut is_named, mut is_solidity_known) = (false, false);
    let mut seen: Vec<&str> = Vec::new();
    let mut said: Vec<Meaning> = Vec::new();
    for tags in all_tags.clone() {
        let names: Vec<_> =
            tags.names.iter().filter(|_| !is_named).filter_map(|it| words::meaning_of_name(it)).collect();
        // An `Item` whose `type` is `key` is a key, but a `walker` that does `damage` is still a walker.
        let properties = |naming: bool| {
            let fresh = tags.properties.iter().filter(|(name, _)| !seen.contains(&name.as_str()));
            let chosen = fresh.filter(move |(name, _)| is_naming(name) == naming);
            chosen.filter_map(|(name, value)| meaning_of_property(name, value))
        };
        let picture = tags.picture.iter().filter(|_| heeds_pictures).filter_map(|name| meaning_of_picture(name));
        let collider = tags.collider.iter().filter_map(|collider| match collider {
            Collider::Block => Meaning::new(GROUND, Trust::Hint),
            Collider::Slope(_) => Meaning::new(SLOPE_UP, Trust::Hint),
        });
        let is_solidity = |meaning: &Meaning| meaning.is(GROUND) || meaning.is(AIR);
        let all = properties(true).chain(names.iter().copied()).chain(properties(false)).chain(picture).chain(collider);
        said.extend(all.filter(|meaning| !(is_solidity_known && is_solidity(meaning))));
        is_named |= names.iter().any(|meaning| !meaning.is_guess());
        is_solidity_known = said.iter().any(|meaning| is_solidity(meaning) && !meaning.is_guess());
        seen.extend(tags.properties.iter().map(|(name, _)| name.as_str()));
    }
    // A `spawn` that is named `potion` is where a potion appears.
    if all_tags.flat_map(|tags| &tags.names).any(|name| !words::could_be_start(name)) {
        said.retain(|meaning| !meaning.is_bare_spawn());
    }
    said.into_iter().min_by_key(|meaning| match (meaning.kind.name, meaning.trust) {
        (AIR, _) => 1,
        (GROUND, Trust::Hint) => 6,
        (GROUND, _) => 3,
        (_, Trust::Hint) if meaning.kind.category == Category::Scenery => 5,
        (PLATFORM, Trust::Hint) => 4,
        (_, Trust::Hint) => 2,
        _ => 0,
    })
}

/// A picture of bricks or of a rock is only what a wall looks like.
fn meaning_of_picture(name: &str) -> Option<Meaning> {
    let meaning = words::meaning_of_name(name)?;
    let is_material = matches!(meaning.kind.name, "brick" | "rock" | "stone" | "torch" | "mushroom" | "sign" | "plant");
    (!is_material).then_some(meaning.as_hint())
}

/// Whether an object of no known kind has what only an enemy would: health, or a beat to walk.
fn is_alive(object: &Object) -> bool {
    let is_small = |area: Rect| area.w <= 3.0 && area.h <= 4.0;
    let says_so = |(name, value): &(String, Property)| {
        let name = words::run_together(name);
        matches!(value, Property::Points { .. }) && words::is_among(&name, "path patrol patrolpoint waypoint")
            || words::is_among(&name, "health hp hitpoint") && value.number().is_some_and(|health| health > 0.0)
    };
    is_small(object.outline.bounds()) && object.properties().any(says_so)
}

/// What a layer says of all that is in it.
#[derive(Clone, Copy, Default)]
pub struct Role {
    pub meaning: Option<Meaning>,
    /// Whether it is there only to be seen.
    pub is_decoration: bool,
}

impl Role {
    pub fn of(layer: &Layer, choices: &Choices) -> Self {
        if let Some(chosen) = layer.all_tags().find_map(|tags| choices.of_tags(tags)) {
            return Self { meaning: Some(chosen), is_decoration: chosen.is(BACKWALL) };
        }
        if layer.all_tags().any(|tags| tags.has_parallax) {
            return Self { meaning: None, is_decoration: true };
        }
        // The nearest of the layer and its groups that says anything.
        let said = layer.all_tags().map(|tags| {
            let meaning = own_meaning(std::iter::once(tags), choices);
            let is_seen = tags.names.iter().any(|name| words::is_decoration(name));
            match meaning {
                Some(meaning) if meaning.is(AIR) => Self { meaning: None, is_decoration: true },
                Some(meaning) => Self { meaning: Some(meaning), is_decoration: meaning.is(BACKWALL) },
                None => Self { meaning: None, is_decoration: is_seen },
            }
        });
        let role = said.into_iter().find(|role| role.meaning.is_some() || role.is_decoration).unwrap_or_default();
        Self { meaning: role.meaning.filter(|&meaning| !choices.replaces(meaning)), ..role }
    }

    pub fn is(self, kind: &str) -> bool {
        self.meaning.is_some_and(|meaning| meaning.is(kind))
    }

    /// What something in the layer says that it is. Among walls, what is called a platform is a one-way one.
    pub fn own_meaning<'a>(
        self,
        all_tags: impl Iterator<Item = &'a Tags> + Clone,
        choices: &Choices,
    ) -> Option<Meaning> {
        let own = own_meaning(all_tags.clone(), choices)?;
        let is_called_so = || all_tags.flat_map(|tags| &tags.names).any(|name| words::our_kind(name) == Some(own.kind));
        let is_one_way = self.is(GROUND) && own.is(PLATFORM) && own.trust == Trust::Hint && is_called_so();
        Some(if is_one_way { Meaning { trust: Trust::Usual, ..own } } else { own })
    }

    /// What something in the layer is, given what it says itself.
    pub fn settle(self, own: Option<Meaning>) -> Option<Meaning> {
        own.filter(|&own| self.yields_to(own)).or(self.meaning)
    }

    /// The same for an object, which may also move, or have a name that its layer does not account for.
    pub fn settle_object(self, object: &Object, own: Option<Meaning>) -> Option<Meaning> {
        let Some(meaning) = self.settle(own) else {
            return Meaning::new("walker", Trust::Hint).filter(|_| !self.is_decoration && is_alive(object));
        };
        if meaning.is(PLATFORM) && meaning.trust != Trust::Chosen && paths::is_moving(object) {
            return Meaning::new("lift", Trust::Loose);
        }
        let is_other_spawn = meaning.is_bare_spawn() && !object.names().all(|name| words::could_be_start(name));
        (!is_other_spawn).then_some(meaning)
    }

    fn yields_to(self, own: Meaning) -> bool {
        let is_vague = own.trust == Trust::Hint;
        match self.meaning {
            _ if own.trust == Trust::Chosen => true,
            Some(layer) if layer.trust == Trust::Chosen && !layer.is(GROUND) => false,
            _ if self.is_decoration => !is_vague && !own.is(GROUND) && !own.is(AIR),
            None => true,
            Some(layer) if layer.is(GROUND) => {
                let could_be_ground =
                    own.is(PLATFORM) || matches!(own.kind.category, Category::Scenery | Category::Markers);
                !(own.is(GROUND) || is_vague && could_be_ground)
            }
            // A tile that does not collide is still a coin, and one that does is still a brick.
            Some(layer) if own.is(AIR) => layer.is(PLATFORM),
            Some(layer) if layer.is("lift") && own.is(PLATFORM) => false,
            Some(_) if own.is(GROUND) || (is_vague && own.is(PLATFORM)) => false,
            // `lava` in `hazards` is lava, and so is `hazard` in `lava`.
            Some(layer) if layer.kind.category == own.kind.category => {
                layer.trust < Trust::Exact || own.trust == Trust::Exact
            }
            Some(layer) => !is_vague || layer.trust < Trust::Exact && !layer.is("lift"),
        }
    }
}
