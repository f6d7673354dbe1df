//! Which block characters a terminal draws itself. Where it does not, the font usually lacks them.

/// Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum BlockSet {
    #[default]
    Halves,
    Sextants,
    Octants,
}

/// A terminal, in lower case, and the first version in which it draws a set.
const SINCE: [(&str, &[u32], BlockSet); 11] = [
    ("kitty", &[0, 19, 3], BlockSet::Sextants),
    ("kitty", &[0, 40], BlockSet::Octants),
    ("foot", &[], BlockSet::Sextants),
    ("foot", &[1, 20], BlockSet::Octants),
    ("ghostty", &[], BlockSet::Sextants),
    ("ghostty", &[1, 1, 1], BlockSet::Octants),
    ("vte", &[6000], BlockSet::Sextants),
    ("vte", &[7800], BlockSet::Octants),
    ("wezterm", &[20210814], BlockSet::Sextants),
    ("wezterm", &[20250301], BlockSet::Octants),
    ("konsole", &[22, 4], BlockSet::Sextants),
];

impl BlockSet {
    /// From what a terminal calls itself, such as `kitty(0.26.5)` or `Konsole 23.08.1`.
    pub fn of(identity: &str) -> Self {
        let known = SINCE.iter().filter(|(terminal, since, _)| is_at_least(identity, terminal, since));
        known.map(|&(.., set)| set).max().unwrap_or_default()
    }
}

/// Whether a terminal that calls itself `identity` is `terminal`, in that version or a later one.
pub fn is_at_least(identity: &str, terminal: &str, since: &[u32]) -> bool {
    let (name, version) = identity.split_once([' ', '(']).unwrap_or((identity, ""));
    let numbers = version.split(|it: char| !it.is_ascii_digit());
    let version = Vec::from_iter(numbers.map_while(|number| number.parse::<u32>().ok()));
    name.eq_ignore_ascii_case(terminal) && *version >= *since
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_set_follows_the_name_and_the_version() {
        for (identity, set) in [
            ("kitty(0.19.2)", BlockSet::Halves),
            ("kitty(0.26.5)", BlockSet::Sextants),
            ("kitty(0.40.0)", BlockSet::Octants),
            ("kitty(1.0)", BlockSet::Octants),
            ("foot(1.13.1)", BlockSet::Sextants),
            ("foot(1.20.2-14-gabc)", BlockSet::Octants),
            ("ghostty 1.1.0", BlockSet::Sextants),
            ("ghostty 1.2.0-main+abc", BlockSet::Octants),
            ("VTE(7600)", BlockSet::Sextants),
            ("VTE(8001)", BlockSet::Octants),
            ("WezTerm 20240203-110809-5046fc22", BlockSet::Sextants),
            ("Konsole 25.08.1", BlockSet::Sextants),
            ("XTerm(379)", BlockSet::Halves),
            ("tmux 3.6a", BlockSet::Halves),
            ("kitty(99999999999999)", BlockSet::Halves),
            ("", BlockSet::Halves),
        ] {
            assert_eq!(BlockSet::of(identity), set, "{identity}");
        }
    }
}
