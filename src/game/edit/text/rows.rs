//! Rewrites the `tiles` string, or a layer, a row at a time, keeping its quotes, indentation and ragged ends.

use crate::game::edit::history::Content;
use crate::game::edit::paint::known_symbol;
use crate::game::level::{Grid, Rows};

/// What pads a short row, and may stand for air within one.
const BLANK: char = ' ';

/// The value for the `new` grid, given the old one as the file has it. `None` if it is written in a way
/// that has no line for each row.
///
/// With `spelled_out`, all air is visible, so that none can be taken for indentation or padding.
pub fn rewritten(
    quoted: &str,
    layout: &Rows,
    (old, new): (&Grid, &Grid),
    now: &Content,
    spelled_out: bool,
) -> Option<String> {
    let value: toml_edit::Value = quoted.parse().ok()?;
    let lines: Vec<&str> = value.as_str()?.split('\n').collect();
    let quotes = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quotes| quoted.starts_with(quotes))?;
    let inside = &quoted[quotes.len()..quoted.len() - quotes.len()];
    let (opening, inside) = inside.strip_prefix('\n').map_or(("", inside), |rest| ("\n", rest));
    let line_break = if inside.contains('\n') || quotes != "\"" { "\n" } else { "\\n" };
    let typed: Vec<&str> = inside.split(line_break).collect();
    if typed.len() != lines.len() {
        return None;
    }

    let old_rows: Vec<&[char]> = old.rows().collect();
    let (first, end) = (layout.skipped, layout.skipped + old_rows.len());
    // A layer may be typed with fewer rows than it has.
    if lines.len() < end || lines[end - 1].trim_ascii().is_empty() {
        return None;
    }
    let indent = &lines[first][..layout.indent];
    let air = known_symbol(&now.file, &crate::game::edit::air()).unwrap_or(BLANK);
    let row_text = |(row, y): (&[char], i32)| {
        let was = usize::try_from(y - now.shift.y).ok().filter(|&was| was < old_rows.len());
        if let Some(was) = was.filter(|&was| old_rows[was] == row && !spelled_out) {
            return typed[first + was].to_owned();
        }
        let line = was.map_or("", |was| lines[first + was]);
        let (marked, trailing) = line.split_at(line.trim_ascii_end().len());
        let (own_blanks, length) = match spelled_out {
            true => (0, row.len()),
            false => (
                marked.chars().count().saturating_sub(layout.indent),
                row.iter().rposition(|&symbol| symbol != BLANK).map_or(0, |last| last + 1),
            ),
        };
        let visible = |(x, &symbol): (usize, &char)| if symbol == BLANK && x >= own_blanks { air } else { symbol };
        let row: String = row[..length].iter().enumerate().map(visible).collect();
        escaped(&[indent, &row, if marked.is_empty() { "" } else { trailing }].concat(), quotes)
    };

    let rows: Vec<String> = new.rows().zip(0..).map(row_text).collect();
    let all = typed[..first].iter().copied().chain(rows.iter().map(String::as_str)).chain(typed[end..].iter().copied());
    Some([quotes, opening, &all.collect::<Vec<_>>().join(line_break), quotes].concat())
}

fn escaped(line: &str, quotes: &str) -> String {
    match quotes {
        "\"" => line.replace('\\', "\\\\").replace('"', "\\\""),
        "\"\"\"" => line.replace('\\', "\\\\").replace("\"\"\"", "\"\"\\\""),
        _ => line.to_owned(),
    }
}
