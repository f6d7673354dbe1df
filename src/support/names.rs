//! Users' words, made safe to show and matched against ours.

use unicode_normalization::UnicodeNormalization;

/// `text` with everything that could steer a terminal or reorder a line replaced by a plain character.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        c if c.is_control() => '?',
        c => c,
    };
    text.chars().map(replace).collect()
}

/// Letter case never matters in a name, nor does the choice of `-`, `_` or a space.
pub fn same_name(typed: &str, name: &str) -> bool {
    let plain = |c: char| if matches!(c, '-' | ' ') { '_' } else { c.to_ascii_lowercase() };
    typed.trim().chars().map(plain).eq(name.chars().map(plain))
}

/// The message for a name that is none of `known`: with the one that was probably meant, or else with them all.
pub fn unknown_name<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = printable(&typed.chars().take(60).collect::<String>());
    let known: Vec<&str> = known.into_iter().collect();
    match probably_meant(&typed, &known) {
        Some(meant) => format!("unknown {what} `{typed}`; did you mean `{meant}`?"),
        None if known.is_empty() => format!("unknown {what} `{typed}`; there are none here"),
        None => format!("unknown {what} `{typed}`; the choices are {}", known.join(", ")),
    }
}

/// Whether `typed` is `name`, or differs in at most one letter in three.
pub fn is_slip_of(typed: &str, name: &str) -> bool {
    let (typed, name) = (letters(typed), letters(name));
    let length = typed.chars().count();
    // The first test spares a long text the second.
    length <= 2 * name.len() && 3 * strsim::damerau_levenshtein(&typed, &name) <= length
}

/// Whether two names of files differ at most in letter case, or in how an accent is stored: macOS keeps it apart.
pub fn same_file_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
        || !(a.is_ascii() || b.is_ascii())
            && a.nfd().map(|c| c.to_ascii_lowercase()).eq(b.nfd().map(|c| c.to_ascii_lowercase()))
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}

/// The nearest name, if at most one letter in three has slipped. Or else the only one that `typed` is part of.
fn probably_meant<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = letters(typed);
    let length = typed.chars().count();
    let slips = |name: &&str| strsim::damerau_levenshtein(&typed, &letters(name));
    let nearest = known.iter().copied().min_by_key(slips).filter(|name| 3 * slips(name) <= length);
    let mut wholes = known.iter().copied().filter(|name| length > 3 && letters(name).contains(&typed));
    nearest.or(wholes.next().filter(|_| wholes.next().is_none()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_the_nearest_name_and_a_guess_gets_them_all() {
        let known = ["fields", "forest", "cave"];
        assert_eq!(unknown_name("theme", "Feilds", known), "unknown theme `Feilds`; did you mean `fields`?");
        assert_eq!(unknown_name("theme", "moon", known), "unknown theme `moon`; the choices are fields, forest, cave");
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        let known = ["walker", "physics", "jump_height", "jump_cut", "coyote_time", "x"];
        let cases = [
            ("walkers", Some("walker")),
            ("fysics", Some("physics")),
            ("JumpHight", Some("jump_height")),
            ("coyote", Some("coyote_time")),
            ("water", None),
            ("music", None),
            ("jump", None),
            ("z", None),
            ("", None),
        ];
        for (typed, meant) in cases {
            assert_eq!(probably_meant(typed, &known), meant, "{typed}");
        }
    }

    #[test]
    fn nothing_printable_can_start_an_escape_sequence() {
        assert_eq!(printable("a\x1b[2J\u{9b}1m\u{202e}\nb é"), "a?[2J?1m? b é");
    }
}
