//! All that players can say to each other.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emote {
    Hello,
    Go,
    Wait,
    Here,
    Nice,
    Oops,
}

impl Emote {
    /// In the order of their keys, from 1.
    pub const ALL: [Self; 6] = [Self::Hello, Self::Go, Self::Wait, Self::Here, Self::Nice, Self::Oops];

    pub fn words(self) -> &'static str {
        match self {
            Self::Hello => "Hi!",
            Self::Go => "Go!",
            Self::Wait => "Wait!",
            Self::Here => "Here!",
            Self::Nice => "Nice!",
            Self::Oops => "Oops!",
        }
    }

    pub fn on_key(key: char) -> Option<Self> {
        Self::ALL.get(key.to_digit(10)?.checked_sub(1)? as usize).copied()
    }
}
