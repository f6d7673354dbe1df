//! How a level asks to look. The simulation only carries this; the view gives it meaning.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Theme {
    #[default]
    Fields,
    Forest,
    Desert,
    Village,
    Cave,
    Castle,
    Sky,
    /// One of a pack's own, by its name.
    Own(&'static str),
}

impl Theme {
    pub const ALL: [Self; 7] =
        [Self::Fields, Self::Forest, Self::Desert, Self::Village, Self::Cave, Self::Castle, Self::Sky];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fields => "fields",
            Self::Forest => "forest",
            Self::Desert => "desert",
            Self::Village => "village",
            Self::Cave => "cave",
            Self::Castle => "castle",
            Self::Sky => "sky",
            Self::Own(name) => name,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// A part of a theme that a level's `[colors]` table may recolour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ColorRole {
    Sky,
    Backdrop,
    Ground,
    /// The top of the ground: grass, sand, moss.
    Surface,
    Brick,
}

impl ColorRole {
    pub const ALL: [Self; 5] = [Self::Sky, Self::Backdrop, Self::Ground, Self::Surface, Self::Brick];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sky => "sky",
            Self::Backdrop => "backdrop",
            Self::Ground => "ground",
            Self::Surface => "surface",
            Self::Brick => "brick",
        }
    }
}

/// A theme with a level's own colours laid over it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub theme: Theme,
    colors: [Option<Rgb>; ColorRole::ALL.len()],
}

impl Look {
    pub fn of(theme: Theme) -> Self {
        Self { theme, ..Self::default() }
    }

    pub fn color(&self, role: ColorRole) -> Option<Rgb> {
        self.colors[role as usize]
    }

    pub fn set_color(&mut self, role: ColorRole, color: Option<Rgb>) {
        self.colors[role as usize] = color;
    }
}
