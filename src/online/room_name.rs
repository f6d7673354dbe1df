//! What a room is called.

use std::fmt;
use std::str::FromStr;

const LONGEST: usize = 24;
const PUBLIC: &str = "public";

/// In lower case. A room is listed for everybody if its name begins with `public`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomName(String);

impl RoomName {
    pub(super) fn public(number: u32) -> Self {
        Self(format!("{PUBLIC}-{number}"))
    }

    pub fn is_public(&self) -> bool {
        self.0.starts_with(PUBLIC)
    }
}

impl FromStr for RoomName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase();
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        if !is_plain || !(1..=LONGEST).contains(&name.chars().count()) {
            return Err(format!("a room's name is 1 to {LONGEST} letters, digits, dots, dashes or underscores"));
        }
        Ok(Self(name))
    }
}

impl fmt::Display for RoomName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
