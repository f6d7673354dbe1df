//! What is wrong with a text as TOML, found without building its tables.

use toml_parser::lexer::{Token, TokenKind};

use super::{Problem, Span};

/// A parsed value takes about a hundred times its text in memory, and a key more.
/// These leave room for the fullest file that is otherwise valid.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    pub keys: usize,
    pub entries_of_a_list: usize,
    pub entries_in_all: usize,
}

impl Default for SizeLimit {
    fn default() -> Self {
        Self { keys: 200_000, entries_of_a_list: 100_000, entries_in_all: 2_000_000 }
    }
}

enum Open {
    List { entries: usize },
    Table,
}

/// Deeper than the parser goes, so that it is the one to refuse.
const DEEPEST: usize = 200;

fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, Span)> {
    toml_parser::Source::new(text).lex().map(|token: Token| (token.kind(), token.span().start()..token.span().end()))
}

/// Refuses a text that would take too much memory to parse.
pub(super) fn weigh(text: &str, most: SizeLimit) -> Result<(), Problem> {
    let (mut open, mut in_key) = (Vec::new(), true);
    let (mut keys, mut entries_in_all) = (0, 0);
    for (kind, span) in tokens(text) {
        let excess = |what: &str, limit: usize| Err(Problem::at(span.clone(), format!("{what}; the limit is {limit}")));
        match (kind, open.last_mut()) {
            (TokenKind::Whitespace | TokenKind::Comment | TokenKind::Dot, _) => {}
            (TokenKind::Newline, innermost) => in_key |= innermost.is_none(),
            (TokenKind::Equals, _) => in_key = false,
            (TokenKind::Comma, Some(Open::List { entries })) => {
                *entries += 1;
                entries_in_all += 1;
                if *entries > most.entries_of_a_list {
                    return excess("this list has too many entries", most.entries_of_a_list);
                }
            }
            (TokenKind::Comma, _) => in_key = true,
            (TokenKind::LeftCurlyBracket, _) => {
                open.push(Open::Table);
                in_key = true;
            }
            (TokenKind::LeftSquareBracket, _) if !in_key => open.push(Open::List { entries: 0 }),
            (TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket, Some(_)) => {
                open.pop();
                in_key = false;
            }
            (TokenKind::LeftSquareBracket | TokenKind::RightSquareBracket, _) => {}
            _ if in_key => keys += 1,
            _ => {}
        }
        if keys > most.keys {
            return excess("the file has too many keys", most.keys);
        }
        if entries_in_all > most.entries_in_all {
            return excess("the file's lists have too many entries in all", most.entries_in_all);
        }
        if open.len() > DEEPEST {
            return excess("lists and tables lie too deep within each other", DEEPEST);
        }
    }
    Ok(())
}

/// Pasted text brings characters that look like plain ones, or like nothing. One of those on the
/// error's line, outside strings and comments, is the real cause.
pub(super) fn explain(text: &str, error: &toml::de::Error) -> Problem {
    let stranger = error.span().and_then(|span| {
        let at = text.floor_char_boundary(span.start);
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[at..].find('\n').map_or(text.len(), |newline| at + newline);
        let on_line = tokens(text).skip_while(|(_, span)| span.start < start).take_while(|(_, span)| span.start < end);
        on_line.filter(|(kind, _)| *kind == TokenKind::Atom).find_map(|(_, span)| {
            text[span.clone()].char_indices().find_map(|(offset, c)| Some((span.start + offset, c, look_alike(c)?)))
        })
    });
    match stranger {
        Some((at, c, (name, remedy))) => {
            Problem::at(at..at + c.len_utf8(), format!("this is {name} (U+{:04X}); {remedy}", u32::from(c)))
        }
        None => {
            Problem { span: error.span(), ..Problem::whole(format!("this is not valid TOML: {}", error.message())) }
        }
    }
}

/// What the character is, and what to do about it.
fn look_alike(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        _ if c.is_ascii() => return None,
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "type a plain space instead"),
        '\u{85}' | '\u{2028}' | '\u{2029}' => ("an unusual line break", "type a plain one instead"),
        _ if c.is_whitespace() => ("a special space", "type a plain space instead"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => {
            ("an invisible character", "delete it")
        }
        '‘'..='‟' | '«' | '»' | '´' | '′' | '″' => ("a curly quote", "type a plain ' or \" instead"),
        '‐'..='―' | '−' => ("a dash", "type a plain - instead"),
        '！'..='～' => ("a full-width character", "type the plain one instead"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::super::Source;
    use super::*;

    fn refusal(text: &str) -> String {
        Source::new("a", text).parse(|_| Ok(())).unwrap_err().one_line()
    }

    #[test]
    fn a_look_alike_is_named_wherever_it_stands() {
        for (text, expected) in [
            ("name\u{a0}= 'A'", "a:1:5: this is a no-break space (U+00A0); type a plain space instead"),
            ("name =\u{a0}'A'", "a:1:7: this is a no-break space"),
            ("a = 1\n\u{a0}\u{a0}b = 2", "a:2:1: this is a no-break space"),
            ("a = 'é\u{a0}'\u{202f}# é", "a:1:9: this is a no-break space"),
            ("[physics]\u{3000}", "a:1:10: this is a special space"),
            ("a = [1,\u{200b} 2]", "a:1:8: this is an invisible character"),
            ("a = “A”", "a:1:5: this is a curly quote"),
            ("a = −1", "a:1:5: this is a dash"),
            ("a ＝ 1", "a:1:3: this is a full-width character"),
            ("a = été # \u{a0}", "a:1:5: this is not valid TOML: string values must be quoted"),
        ] {
            assert!(refusal(text).starts_with(expected), "{text:?} gave {}", refusal(text));
        }
    }

    #[test]
    fn bulk_is_refused_where_it_passes_a_limit() {
        let most = SizeLimit { keys: 8, entries_of_a_list: 3, entries_in_all: 5 };
        let cause = |text: &str| weigh(text, most).err().map(|problem| problem.message);
        assert_eq!(cause("[t]\na = [1.5, 2.5, { b = ',,,,' }] # ,,,,\nc = '''\n[,,,,\n'''"), None);
        for (text, expected) in [
            ("a = [1, 1, 1, 1, 1]", "this list has too many entries"),
            ("a = [[1, 1, 1], [1, 1, 1], [1, 1]]", "too many entries in all"),
            ("a.b.c.d.e.f.g.h.i = 1", "too many keys"),
            ("a = [{ b.c.d.e = 1, f.g.h.i = 1 }]", "too many keys"),
            (&"[[a]]\n".repeat(9), "too many keys"),
            (&format!("a = {}", "[".repeat(999)), "too deep"),
        ] {
            assert!(cause(text).is_some_and(|it| it.contains(expected)), "{text}: {:?}", cause(text));
        }
    }

    #[test]
    fn one_long_list_is_refused_before_it_is_parsed() {
        let text = format!("a = [{}oops", "1,".repeat(200_000));
        assert_eq!(refusal(&text), "a:1:200007: this list has too many entries; the limit is 100000");
    }
}
