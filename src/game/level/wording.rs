//! Signs and stories that fit their reader: `{jump}` is their key, and `{if release}..{else}..{end}` their key mode.

use crate::platform::keyboard::{Action, Bindings, KeyMode};

enum Piece<'a> {
    Words(&'a str),
    Key(Action),
    If(KeyMode),
    Else,
    End,
}

impl<'a> Piece<'a> {
    /// What is between a pair of braces, if it means anything.
    fn named(name: &str) -> Option<Self> {
        match Vec::from_iter(name.to_lowercase().split_whitespace())[..] {
            ["if", "release"] => Some(Self::If(KeyMode::Release)),
            ["if", "hold"] => Some(Self::If(KeyMode::Hold)),
            ["if", "latch"] => Some(Self::If(KeyMode::Latch)),
            ["else"] => Some(Self::Else),
            ["end"] => Some(Self::End),
            [name] => Action::ALL.iter().find(|action| action.name() == name).map(|&action| Self::Key(action)),
            _ => None,
        }
    }

    /// Braces that mean nothing are words like any other.
    fn all(text: &'a str) -> Vec<Self> {
        let mut parts = text.split('{');
        let mut pieces = Vec::from_iter(parts.next().map(Self::Words));
        for part in parts {
            match part.split_once('}').and_then(|(name, rest)| Some((Self::named(name)?, rest))) {
                Some((piece, rest)) => pieces.extend([piece, Self::Words(rest)]),
                None => pieces.extend([Self::Words("{"), Self::Words(part)]),
            }
        }
        pieces
    }
}

/// The first name in braces that means nothing, and so is shown as it stands.
pub(super) fn unknown_in_braces(text: &str) -> Option<&str> {
    let mut names = text.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0));
    names.find(|name| Piece::named(name).is_none())
}

/// `text` as a player with these keys reads it.
pub fn reworded(text: &str, mode: KeyMode, bindings: &Bindings) -> String {
    // Whether each `{if}` that is still open applies.
    let mut open: Vec<bool> = Vec::new();
    let mut result = String::new();
    for piece in Piece::all(text) {
        match (piece, open.last_mut()) {
            (Piece::If(wanted), _) => open.push(wanted == mode),
            (Piece::Else, Some(applies)) => *applies = !*applies,
            (Piece::End, Some(_)) => _ = open.pop(),
            (Piece::Else, None) => result += "{else}",
            (Piece::End, None) => result += "{end}",
            (Piece::Words(words), _) => result += if open.contains(&false) { "" } else { words },
            (Piece::Key(action), _) => result.extend((!open.contains(&false)).then(|| bindings.hint(action))),
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_each_mode(text: &str) -> [String; 3] {
        [KeyMode::Release, KeyMode::Hold, KeyMode::Latch].map(|mode| reworded(text, mode, &Bindings::default()))
    }

    #[test]
    fn each_key_mode_reads_its_own_words() {
        let text = "{if release}Hold {jump}{else}Tap {if latch}once{else}{hop}{end}{end}!";
        assert_eq!(in_each_mode(text), ["Hold Space!", "Tap E!", "Tap once!"]);
    }

    #[test]
    fn braces_that_mean_nothing_stay() {
        let text = "{ {jmp} {end} {if} }{";
        assert_eq!(in_each_mode(text), [text; 3]);
    }
}
