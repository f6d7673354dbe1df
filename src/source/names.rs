//! Users' words, made safe to show and matched against ours.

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

/// The message for a name that is none of `known`, with the nearest one that is.
pub fn unknown_name<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = printable(&typed.chars().take(60).collect::<String>());
    let lower = typed.to_lowercase();
    let known: Vec<&str> = known.into_iter().collect();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&lower, name) + strsim::jaro_winkler(&lower, name);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => format!("unknown {what} `{typed}`; there are none here"),
        Some(nearest) if likeness(nearest) > 1.0 => format!("unknown {what} `{typed}`; did you mean `{nearest}`?"),
        Some(_) => format!("unknown {what} `{typed}`; the choices are {}", known.join(", ")),
    }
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
    fn nothing_printable_can_start_an_escape_sequence() {
        assert_eq!(printable("a\x1b[2J\u{9b}1m\u{202e}\nb é"), "a?[2J?1m? b é");
    }
}
