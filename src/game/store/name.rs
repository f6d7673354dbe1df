//! Which names a player may choose, and which look alike. Both follow Unicode's security mechanisms (UTS #39).

use unicode_normalization::UnicodeNormalization;
use unicode_security::GeneralSecurityProfile;
use unicode_width::UnicodeWidthStr;

use super::NAME_WIDTH;

/// The others would let a name pass for what the game adds to one, such as `#2` or `(guest)`.
const MARKS: &str = " -_.'";

/// The name that was meant by `typed`, or why it cannot be one.
pub fn check_name(typed: &str) -> Result<String, String> {
    let words = Vec::from_iter(typed.split_whitespace());
    let name = String::from_iter(words.join(" ").nfc());
    let is_allowed =
        |c: char| MARKS.contains(c) || c.is_ascii_alphanumeric() || !c.is_ascii() && c.identifier_allowed();
    if let Some(c) = name.chars().find(|&c| !is_allowed(c)) {
        return Err(format!(
            "a name cannot have `{}` in it; use ordinary letters, digits and - _ . '",
            c.escape_debug()
        ));
    }
    if !name.chars().any(|c| c.is_alphanumeric() && c.to_string().width() > 0) {
        return Err("a name needs a letter or a digit".into());
    }
    if name.width() > NAME_WIDTH {
        return Err(format!("a name is at most {NAME_WIDTH} columns wide"));
    }
    if matches!(words[..], [_, .., last] if skeleton(last) == skeleton("guest")) {
        return Err("a name cannot end in the word that marks guests".into());
    }
    Ok(name)
}

/// What is left of a name without its case, its punctuation and the choice among letters that look alike.
pub fn skeleton(name: &str) -> String {
    // A letter may have a double in one case only, so both are tried.
    let fold = |text: String| String::from_iter(unicode_security::skeleton(&text)).to_lowercase();
    let folded = fold(fold(name.nfkc().collect()));
    // A capital I passes for an l, and case does not count.
    let letters = folded.replace('i', "l").replace(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric(), "");
    if letters.is_empty() { name.to_owned() } else { letters }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_names_of_any_script_are_accepted() {
        for name in ["ann", "Zoë", "Вова", "あいう", "O'Neil", "mary-jo_2.0", "guest", "Ann Lee"] {
            assert_eq!(check_name(name).as_deref(), Ok(name));
        }
        assert_eq!(check_name("  Zoe\u{308}   Lee ").as_deref(), Ok("Zoë Lee"));
    }

    #[test]
    fn a_name_that_hides_or_passes_for_something_else_is_refused() {
        let hidden = ["", "  ", "\u{3164}", "\u{2800}", "-", "a\u{200b}nn", "\x1b[2J"];
        let forged = ["ａｎｎ", "ɑnn", "𝐚nn", "ann (guest)", "ann guest", "ann#2", "abcdefghijklmnopq"];
        for name in hidden.into_iter().chain(forged) {
            assert!(check_name(name).is_err(), "{name:?}");
        }
    }

    #[test]
    fn names_that_look_alike_have_one_skeleton() {
        for forged in ["OLLI", "0lli", "OIIi", "Оlli", "O.l li", "Ｏlli", "o11i"] {
            assert_eq!(skeleton(forged), skeleton("Olli"), "{forged}");
        }
        assert_eq!([skeleton("ɑnn"), skeleton("Torn"), skeleton("ВОВ")], ["ann", "TOM", "bob"].map(skeleton));
        assert_ne!(skeleton("bob"), skeleton("bob2"));
    }
}
