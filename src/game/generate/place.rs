//! What a generated level of one theme looks like, and what lives in it, from `assets/places`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::strip::Strip;
use crate::game::solve::Rng;
use crate::support::Folder;

/// The fewest tiles between two pieces of scenery of one layer. Up to as many again are left at random.
const SPACING_BEHIND: u32 = 5;
const SPACING_IN_FRONT: u32 = 11;

/// It names the campaign's sprites and things.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// Sprites that stand on level ground.
    behind: Vec<String>,
    in_front: Vec<String>,
    /// Things that may take a walker's place.
    pub creatures: Vec<String>,
    /// For the kinds that look different here.
    #[serde(default)]
    pub sprites: BTreeMap<String, String>,
}

impl Place {
    pub fn load(theme: &str) -> anyhow::Result<Self> {
        Ok(toml::from_str(Folder::assets().source(&format!("places/{theme}.toml"))?.text())?)
    }

    /// The level's `objects`, one to a line.
    pub fn scenery(&self, strip: &Strip, rng: &mut Rng) -> String {
        let mut lines = String::new();
        for (layer, sprites, spacing) in
            [("back", &self.behind, SPACING_BEHIND), ("front", &self.in_front, SPACING_IN_FRONT)]
        {
            let mut next = 0;
            for (x, y) in strip.clearings() {
                if x >= next {
                    let sprite = rng.one_of(sprites);
                    lines += &format!(
                        "    {{ kind = \"scenery\", sprite = \"{sprite}\", x = {x}, y = {y}, layer = \"{layer}\" }},\n"
                    );
                    next = x + (spacing + rng.roll(spacing)) as usize;
                }
            }
        }
        lines
    }
}
