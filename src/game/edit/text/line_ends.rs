//! Puts back the BOM and the line ends that reading a file took out.

/// `text`, whose lines end in `\n`, with the BOM and line ends of `original`.
pub fn restored(text: &str, original: &str) -> String {
    let body = original.trim_start_matches('\u{feff}');
    let old = lines(body);
    let new: Vec<&str> = text.split('\n').collect();
    let count = |end: &&str| old.iter().filter(|line| line.1 == *end).count();
    let usual = ["\r", "\r\n", "\n"].into_iter().max_by_key(count).unwrap_or("\n");

    // In a file that mixes line ends, a line keeps its own if it can be told which line it was.
    let same = |(new, old): &(&&str, &(&str, &str))| **new == old.0;
    let head = if new.len() == old.len() { new.len() } else { new.iter().zip(&old).take_while(same).count() };
    let tail = new.iter().rev().zip(old.iter().rev()).take_while(same).count();

    let mut out = original[..original.len() - body.len()].to_owned();
    for (index, line) in new.iter().enumerate() {
        let from_end = new.len() - index;
        let was = if index < head { Some(index) } else { (from_end <= tail).then(|| old.len() - from_end) };
        out += line;
        if from_end > 1 {
            out += was.map(|was| old[was].1).filter(|end| !end.is_empty()).unwrap_or(usual);
        }
    }
    out
}

/// Each line and its end. The last has none, and may be empty.
fn lines(mut text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while let Some(at) = text.find(['\r', '\n']) {
        let next = at + if text[at..].starts_with("\r\n") { 2 } else { 1 };
        lines.push((&text[..at], &text[at..next]));
        text = &text[next..];
    }
    lines.push((text, ""));
    lines
}
