//! What power-ups make of a hero.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    #[default]
    Small,
    Big,
    Fire,
    Ice,
}

impl Form {
    pub const ALL: [Self; 4] = [Self::Small, Self::Big, Self::Fire, Self::Ice];

    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Big => "big",
            Self::Fire => "fire",
            Self::Ice => "ice",
        }
    }

    pub fn sprite(self) -> &'static str {
        match self {
            Self::Small => "hero-small",
            Self::Big => "hero-big",
            Self::Fire => "hero-fire",
            Self::Ice => "hero-ice",
        }
    }
}
